#include "play/play.h"

#include <string.h>

#define LEAST_RETRY_WAIT 1.0  /* s */
#define RETRY_COST_SHARE 0.05 /* The most of the time that retries may take. */

static bool is_standard_input(const char *path) { return path != NULL && strcmp(path, "-") == 0; }

/* Null if it may be reloaded. */
static const char *refusal(const struct session *session) {
    if (session->record != NULL) {
        return "Not reloaded: the recording would no longer replay";
    }
    if (is_standard_input(session->scene) || is_standard_input(session->input)) {
        return "Not reloaded: standard input cannot be read again";
    }
    return NULL;
}

static bool replace_game(struct play *play, bool restart, struct report *report) {
    struct game game = {0};
    bool loaded = game_load(&game, play->game.scene->path, play->session, report);
    /* A replay means nothing except from its start. */
    bool resume = !restart && play->session->input == NULL;
    if (loaded && resume) {
        game_resume(&game, &play->game);
    }
    if (!loaded || !game_stage(&game, report)) {
        game_destroy(&game);
        return false;
    }
    if (!restart) {
        viewpoint_inherit(&game.viewpoint, &play->game.viewpoint);
    }
    bool saved_meanwhile = watch_start(&play->game.scene->files).accepted != play->watch.accepted;
    game_destroy(&play->game);
    play->game = game;
    play->clock.tick_rate = game.scene->world.tick_rate;
    play->watch = watch_start(&game.scene->files);
    if (saved_meanwhile && !restart) {
        play->watch.accepted = ~play->watch.accepted;
    }
    return true;
}

void play_reload(struct play *play, bool restart, double seconds, struct report *report) {
    play->retry_wait -= seconds;
    bool asked = watch_poll(&play->watch, &play->game.scene->files, seconds) || restart;
    /* The fault may lie in a file that only the new scene names, which nothing watches yet. */
    bool retry = play->reload_error[0] != '\0' && play->retry_wait <= 0;
    if (!asked && !retry) {
        return;
    }
    if (refusal(play->session) != NULL) {
        play_give_notice(play, refusal(play->session));
        return;
    }
    struct report attempt = {.warn = asked ? report->warn : NULL, .context = report->context};
    Uint64 start = SDL_GetTicks64();
    if (replace_game(play, restart, &attempt)) {
        play->reload_error[0] = '\0';
        play_give_notice(play, restart ? "Restarted" : "Reloaded");
        return;
    }
    play->retry_wait = fmax(LEAST_RETRY_WAIT, (double)(SDL_GetTicks64() - start) / 1000 / RETRY_COST_SHARE);
    if (strcmp(play->reload_error, attempt.error) != 0) {
        report_warning(report, whole_file(NULL), "not reloaded: %s", attempt.error);
        memcpy(play->reload_error, attempt.error, sizeof play->reload_error);
    }
}
