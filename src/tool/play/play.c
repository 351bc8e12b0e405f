#include "play/play.h"

#include "io/interrupt.h"
#include "io/path.h"
#include "sim/outputs.h"
#include "sim/trace.h"
#include "view/framing.h"

#define SLOW_MOTION 0.2      /* of real time */
#define STEP_TIME_SHARE 0.05 /* That each tick has in the running mean. */
#define NOTICE_TIME 3.0      /* s */
#define SHORTEST_FRAME_MS 4  /* Without it, a display that does not pace the frames would have a whole core spin. */
#define TITLE_SIZE 256
#define PATH_SIZE 4096

void play_give_notice(struct play *play, const char *notice) {
    play->notice = notice;
    play->notice_wait = NOTICE_TIME;
}

static bool load_game(struct play *play, struct report *report) {
    const struct session *session = play->session;
    if (session->scene != NULL) {
        return game_load(&play->game, session->scene, session, report);
    }
    /* An installed tool has the playground beside it, and one that was just built has it in its sources. */
    char installed[PATH_SIZE];
    char *folder = SDL_GetBasePath();
    (void)snprintf(installed, sizeof installed, "%s%s", folder != NULL ? folder : "", FOOTHOLD_INSTALLED_PLAYGROUND);
    SDL_free(folder);
    return game_load(&play->game, path_exists(installed) ? installed : FOOTHOLD_SOURCE_PLAYGROUND, session, report);
}

static bool open_outputs(struct play *play, struct report *report) {
    const struct session *session = play->session;
    if (!outputs_prepare(play->game.scene, session->record, report) ||
        !outputs_prepare(play->game.scene, session->screenshot, report) ||
        !outputs_prepare(play->game.scene, session->trace, report)) {
        return false;
    }
    if ((session->record != NULL && !input_recorder_open(&play->recorder, session->record, play->game.scene, report)) ||
        (session->screenshot != NULL && !output_open(&play->screenshot, session->screenshot, report))) {
        return false;
    }
    if (session->trace == NULL) {
        return true;
    }
    if (!output_open(&play->trace, session->trace, report)) {
        return false;
    }
    trace_write_header(&play->trace);
    return trace_write_tick(&play->trace, play->game.simulation, report);
}

bool play_open(struct play *play, const struct session *session, struct report *report) {
    play->session = session;
    play->key_list = true;
    play->unattended =
        session->has_duration && session->screenshot != NULL && (session->input != NULL || session->record == NULL);
    if (!load_game(play, report)) {
        return false;
    }
    char title[TITLE_SIZE];
    (void)snprintf(title, sizeof title, "%s - foothold", path_last_part(play->game.scene->path));
    struct window_def window = {title, session->width, session->height, play->unattended};
    if (!display_open(&play->display, &window, report) || !game_stage(&play->game, report)) {
        return false;
    }
    if (!play->unattended) {
        controls_start(report);
        controls_capture_mouse(play->game.viewpoint.mode != SCENE_CAMERA_FIXED);
    }
    play->clock = fh_default_clock();
    play->clock.tick_rate = play->game.scene->world.tick_rate;
    play->watch = watch_start(&play->game.scene->files);
    return open_outputs(play, report);
}

void play_close(struct play *play) {
    input_recorder_abandon(&play->recorder);
    output_abandon(&play->trace);
    output_abandon(&play->screenshot);
    game_destroy(&play->game);
    display_close(&play->display);
}

static bool time_is_up(const struct play *play) {
    return play->session->has_duration &&
           play->game.simulation->tick >= scene_tick_at(play->game.scene, play->session->duration);
}

bool play_is_over(const struct play *play) { return play->quit || time_is_up(play); }

/* A scene that stands still shows its last tick as it is, not a blend on the way to it. */
static float blend_share(const struct play *play) {
    return play->paused || play->unattended || play_is_over(play) ? 1 : fh_clock_blend(&play->clock);
}

static bool give_input(struct play *play, struct report *report) {
    struct simulation *simulation = play->game.simulation;
    struct input_recorder *recorder = play->session->record != NULL ? &play->recorder : NULL;
    if (play->session->input != NULL || play->unattended) {
        return simulation_replay(simulation, &play->game.script, recorder, report);
    }
    struct intent intent = controls_take_intent(&play->controls);
    fh_character_input input =
        steering_take_input(&play->game.steering, &intent, play->game.viewpoint.camera.view.forward, simulation);
    return simulation_set_input(simulation, 0, &input, report) &&
           (recorder == NULL || input_recorder_add(recorder, simulation->tick, 0, &input, report));
}

static bool tick(struct play *play, struct report *report) {
    struct simulation *simulation = play->game.simulation;
    if (time_is_up(play)) {
        return true;
    }
    if (!give_input(play, report)) {
        return false;
    }
    Uint64 start = SDL_GetPerformanceCounter();
    if (!simulation_step(simulation, report)) {
        return false;
    }
    double cost = (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    play->step_seconds += (cost - play->step_seconds) * (play->step_seconds > 0 ? STEP_TIME_SHARE : 1);

    stage_follow(&play->game.stage);
    fh_character_events events = {0};
    fh_character_get_events(simulation->world, simulation->characters[0], &events);
    if (events.flags & FH_EVENT_RESPAWNED) {
        play->game.viewpoint.camera.following = false;
    }
    return play->session->trace == NULL || trace_write_tick(&play->trace, simulation, report);
}

static bool act(struct play *play, enum action action, struct report *report) {
    switch (action) {
    case ACTION_NONE:
        break;
    case ACTION_QUIT:
        play->quit = true;
        break;
    case ACTION_NEXT_VIEW:
        play->view_chosen = true;
        viewpoint_next_mode(&play->game.viewpoint);
        controls_capture_mouse(play->game.viewpoint.mode != SCENE_CAMERA_FIXED);
        break;
    case ACTION_COLLIDERS:
        play->colliders = !play->colliders;
        break;
    case ACTION_PAUSE:
        play->paused = !play->paused;
        break;
    case ACTION_STEP:
        play->paused = true;
        return tick(play, report);
    case ACTION_SLOW_MOTION:
        play->slow = !play->slow;
        break;
    case ACTION_RESTART:
        play_reload(play, true, 0, report);
        break;
    case ACTION_KEY_LIST:
        play->key_list = !play->key_list;
        break;
    case ACTION_SURVEY:
        play->tour.shown = !play->tour.shown;
        break;
    case ACTION_NEXT_FINDING:
        if (play->session->record != NULL || play->session->input != NULL) {
            play_give_notice(play, "Not moved: the input would no longer replay");
        } else if (!tour_visit_next(&play->tour, &play->game)) {
            play->tour.shown = true;
        }
        break;
    case ACTION_QUALITY:
        play->display.draft = !play->display.draft;
        play_give_notice(play, play->display.draft ? "Draft picture" : "Fine picture");
        break;
    case ACTION_FULL_SCREEN:
        window_toggle_full_screen(&play->display.window);
        break;
    }
    return true;
}

static bool attend(struct play *play, double seconds, struct report *report) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (!act(play, controls_handle(&play->controls, &event), report)) {
            return false;
        }
    }
    play->notice_wait -= seconds;
    play_reload(play, false, seconds, report);
    if (!tour_update(&play->tour, &play->game, seconds, report)) {
        return false;
    }
    viewpoint_look(&play->game.viewpoint, controls_take_look(&play->controls, (float)seconds));
    play->clock.time_scale = play->paused ? 0 : play->slow ? SLOW_MOTION : 1;
    uint32_t ticks = 0;
    fh_clock_advance(&play->clock, seconds, &ticks);
    for (; ticks > 0; ticks--) {
        if (!tick(play, report)) {
            return false;
        }
    }
    if (play->session->trace != NULL) {
        /* So that a plot at the end of a pipe keeps up. */
        (void)fflush(play->trace.file);
        return output_check(&play->trace, report);
    }
    return true;
}

/* A picture that is asked for keeps the scene's fixed camera, and so does a user who has gone back to it. */
static void frame_replay(struct play *play, fh_pos feet, float seconds) {
    struct viewpoint *viewpoint = &play->game.viewpoint;
    const fh_world *world = play->game.simulation->world;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(play->display.window.handle, &width, &height);
    if (viewpoint->mode == SCENE_CAMERA_FIXED && !play->session->screenshot && !play->view_chosen &&
        !framing_shows_player(viewpoint, world, feet, (float)width / (float)SDL_max(height, 1))) {
        viewpoint_next_mode(viewpoint);
        viewpoint_follow(viewpoint, world, feet, 0);
        controls_capture_mouse(true);
        play_give_notice(play, "Following the player. V changes the view");
    }
    framing_find_room(viewpoint, world, seconds);
}

bool play_update(struct play *play, double seconds, struct report *report) {
    seconds = play->unattended ? 1 / play->clock.tick_rate : fmin(seconds, play->clock.max_frame_time);
    if (!(play->unattended ? tick(play, report) : attend(play, seconds, report))) {
        return false;
    }
    struct game *game = &play->game;
    struct actor_pose player = actor_blend(&game->stage.actors.items[0], blend_share(play));
    game->viewpoint.is_replay = play->session->input != NULL;
    viewpoint_lean(&game->viewpoint, &player, (float)seconds);
    viewpoint_follow(&game->viewpoint, game->simulation->world, player.feet, (float)seconds);
    if (game->viewpoint.is_replay) {
        frame_replay(play, player.feet, (float)seconds);
    }
    return true;
}

static const char *status(const struct play *play) {
    if (play->notice_wait > 0) {
        return play->notice;
    }
    if (play->tour.status[0] != '\0') {
        return play->tour.status;
    }
    if (play->paused) {
        return "Paused";
    }
    if (play->slow) {
        return "Slow motion";
    }
    if (play->unattended) {
        return "";
    }
    return play->session->input != NULL ? "Replaying" : play->session->record != NULL ? "Recording" : "";
}

bool play_draw(struct play *play, struct report *report) {
    struct hud hud = {
        .key_list = play->key_list,
        .gamepad = !play->unattended && controls_have_gamepad(),
        .figures = play->colliders,
        .step_seconds = play->step_seconds,
        .survey = tour_result(&play->tour, &play->game),
        .status = status(play),
        .error = play->reload_error,
    };
    return display_draw(&play->display, &play->game.stage, &play->game.viewpoint, &hud, blend_share(play), report);
}

bool play_until_over(struct play *play, struct report *report) {
    if (play->display.draft && !play->unattended) {
        play_give_notice(play, "No graphics card, so this is a draft picture. F10 changes it");
    }
    Uint64 last = SDL_GetPerformanceCounter();
    while (!play_is_over(play) && !interrupted()) {
        Uint64 now = SDL_GetPerformanceCounter();
        Uint64 frame_end = SDL_GetTicks64() + SHORTEST_FRAME_MS;
        if (!play_update(play, (double)(now - last) / (double)SDL_GetPerformanceFrequency(), report)) {
            return false;
        }
        last = now;
        if (play->unattended) {
            continue;
        }
        if (!play_draw(play, report)) {
            return false;
        }
        display_show(&play->display);
        Uint64 drawn = SDL_GetTicks64();
        SDL_Delay(drawn < frame_end ? (Uint32)(frame_end - drawn) : 0);
    }
    /* Ctrl-C is one way to stop playing, but a picture of some other moment is not the one that was asked for. */
    return !play->unattended || play_is_over(play) ||
           FAIL(report, whole_file(NULL), "interrupted; nothing was written");
}

bool play_finish(struct play *play, struct report *report) {
    const struct session *session = play->session;
    play->display.draft = false;
    play->notice_wait = 0;
    return (session->record == NULL || input_recorder_commit(&play->recorder, play->game.simulation->tick, report)) &&
           (session->trace == NULL || output_commit(&play->trace, report)) &&
           (session->screenshot == NULL ||
            (play_draw(play, report) && target_write_png(&play->display.target, &play->screenshot, report) &&
             output_commit(&play->screenshot, report)));
}
