/* Turns the survey's proofs into input files. Each is played in the real scene, where there are also props and other
 * characters: first along a route, which is smooth and corrects itself, and failing that exactly as it was surveyed. */
#include "check/check.h"

#include "model/vectors.h"
#include "sim/outputs.h"

#include <stdlib.h>

#define SPARE_TIME 60.0   /* s that a route is given, beyond... */
#define TIME_FACTOR 3.0   /* ...this many times its estimate */
#define LONGEST_FALL 10.0 /* s from below the level to the respawn */
#define PATH_STEP 0.3F    /* radii between the points that are kept of a path */
#define TRAP_REACH 0.5F   /* m */
#define RIM_REACH 2.0F    /* spacings, as seen from above, within which a fall must pass its finding */

struct take {
    const struct check *check;
    struct simulation *simulation;
    struct input_recorder recorder;
    struct proof *proof;
    fh_pos at;
    bool respawned;
    struct report *report;
};

/* What a proof must come to. */
struct claim {
    bool falls;
    fh_pos end; /* Of a fall, the rim that it passes. */
    float reach;
};

static bool note_position(struct take *take) {
    fh_character_state state = {0};
    fh_character_get_state(take->simulation->world, take->simulation->characters[0], &state);
    struct proof *proof = take->proof;
    take->at = state.position;
    float step = PATH_STEP * take->check->surveyor.character->def.settings.mover.radius;
    return take->respawned ||
           (proof->path.count > 0 && vector_length(vector_between(*LIST_LAST(proof->path), take->at)) < step) ||
           LIST_PUSH(proof->path, take->at) || FAIL_MEMORY(take->report, whole_file(NULL));
}

static bool play_tick(struct take *take, const fh_character_input *input) {
    struct simulation *simulation = take->simulation;
    if (!simulation_set_input(simulation, 0, input, take->report) ||
        !input_recorder_add(&take->recorder, simulation->tick, 0, input, take->report) ||
        !simulation_step(simulation, take->report)) {
        return false;
    }
    fh_character_events events = {0};
    fh_character_get_events(simulation->world, simulation->characters[0], &events);
    take->respawned = events.flags & FH_EVENT_RESPAWNED;
    return note_position(take);
}

/* `arrived` is whether the route came to its end. */
static bool play_route(struct take *take, const struct claim *claim, bool *arrived) {
    struct simulation *simulation = take->simulation;
    fh_route *route = NULL;
    if (fh_route_create(take->check->surveyor.survey, &route) != FH_OK) {
        return FAIL_MEMORY(take->report, whole_file(NULL));
    }
    fh_route_set_proof(route, take->proof->index);
    fh_follower follower = {{0}};
    fh_steering steering = {0};
    double limit = SPARE_TIME;
    bool done = true;
    while (done && simulation->tick < scene_tick_at(simulation->scene, limit)) {
        fh_route_steer(route, simulation->world, (uint64_t)simulation->tick, simulation->characters[0], &follower,
                       &steering);
        if (steering.status >= FH_ROUTE_ARRIVED || take->respawned) {
            break;
        }
        limit = limit > SPARE_TIME ? limit : SPARE_TIME + TIME_FACTOR * steering.time_left;
        done = play_tick(take, &steering.input);
    }
    fh_route_destroy(route);
    *arrived = steering.status == FH_ROUTE_ARRIVED;
    fh_character_input none = fh_default_character_input();
    for (int64_t left = scene_tick_at(simulation->scene, LONGEST_FALL);
         done && *arrived && claim->falls && !take->respawned && left > 0; left--) {
        done = play_tick(take, &none);
    }
    return done;
}

static bool play_exactly(struct take *take) {
    fh_survey *survey = take->check->surveyor.survey;
    uint32_t count = 0;
    fh_survey_get_proof(survey, take->proof->index, NULL, 0, &count, NULL);
    fh_character_input *inputs = calloc((size_t)count + 1, sizeof *inputs);
    bool done = (inputs && fh_survey_get_proof(survey, take->proof->index, inputs, count, &count, NULL) == FH_OK) ||
                FAIL_MEMORY(take->report, whole_file(NULL));
    for (uint32_t i = 0; done && i < count && !take->respawned; i++) {
        done = play_tick(take, &inputs[i]);
    }
    free(inputs);
    return done;
}

static bool passes_over(const struct proof *proof, const struct claim *claim, fh_vec3 up) {
    for (size_t i = 0; i < proof->path.count; i++) {
        if (vector_length(vector_across(vector_between(claim->end, proof->path.items[i]), up)) <= claim->reach) {
            return true;
        }
    }
    return false;
}

static bool bears_out(const struct take *take, const struct claim *claim) {
    const fh_character_settings *settings = &take->check->surveyor.character->def.settings;
    if (claim->falls) {
        fh_vec3 up = vector_unit(settings->mover.up);
        /* With a kill height that is far down, it is still on its way. */
        float depth = -vector_dot(vector_between(claim->end, take->at), up);
        return (take->respawned || depth > settings->air.gravity * LONGEST_FALL) && passes_over(take->proof, claim, up);
    }
    return !take->respawned && vector_length(vector_between(take->at, claim->end)) <= claim->reach;
}

/* The exact way is the last resort, so it is written even if the real scene takes it elsewhere. */
static bool try_proof(const struct check *check, struct proof *proof, const struct claim *claim, const char *path,
                      bool exactly, bool *written, struct report *report) {
    const struct scene *scene = check->simulation->scene;
    /* The scene's warnings have been given once. */
    struct report quiet = {0};
    struct take take = {
        .check = check, .simulation = simulation_create(scene, 1, &quiet), .proof = proof, .report = &quiet};
    bool arrived = exactly;
    proof->path.count = 0;
    if (take.simulation) {
        seekers_borrow(&take.simulation->seekers, &check->simulation->seekers);
    }
    bool done = take.simulation && input_recorder_open(&take.recorder, path, scene, &quiet) && note_position(&take) &&
                (exactly ? play_exactly(&take) : play_route(&take, claim, &arrived));
    bool holds = done && arrived && bears_out(&take, claim);
    *written = done && (holds || exactly);
    if (*written) {
        proof->duration = (double)take.simulation->tick / scene->world.tick_rate;
        done = input_recorder_commit(&take.recorder, take.simulation->tick, &quiet);
    }
    if (*written && !holds) {
        report_warning(report, whole_file(path),
                       "it ends elsewhere, since the survey leaves out what props, other "
                       "characters and motions that do not repeat can do");
    }
    input_recorder_abandon(&take.recorder);
    simulation_destroy(take.simulation);
    return done || FAIL(report, whole_file(NULL), "%s", quiet.error);
}

static bool write_proof(const struct check *check, struct proof *proof, const struct claim *claim, const char *folder,
                        const char *kind, size_t number, struct report *report) {
    if (proof->index == FH_SURVEY_NONE) {
        return true;
    }
    (void)snprintf(proof->name, sizeof proof->name, "%s-%zu.csv", kind, number);
    char *path = check_path_in(folder, proof->name);
    bool written = false;
    bool done = (path || FAIL_MEMORY(report, whole_file(folder))) &&
                outputs_prepare(check->simulation->scene, path, report) &&
                try_proof(check, proof, claim, path, false, &written, report) &&
                (written || try_proof(check, proof, claim, path, true, &written, report));
    free(path);
    return done;
}

bool check_write_proofs(struct check *check, const char *folder, struct report *report) {
    bool done = true;
    for (size_t i = 0; done && i < check->findings.count; i++) {
        struct finding *finding = &check->findings.items[i];
        bool falls = finding->kind == FINDING_FALL;
        struct claim claim = {falls, finding->position, falls ? RIM_REACH * check->info.spacing : TRAP_REACH};
        done = write_proof(check, &finding->own_proof, &claim, folder, finding_kind_name(finding->kind), i + 1, report);
    }
    for (size_t i = 0; done && i < check->goals.count; i++) {
        struct goal_result *goal = &check->goals.items[i];
        bool reached = goal->found.status == FH_GOAL_REACHED;
        struct claim claim = {false, reached ? check->simulation->scene->goals.items[i].position : goal->found.nearest,
                              fh_default_survey_def().goal_distance};
        done = write_proof(check, &goal->proof, &claim, folder, "goal", i + 1, report);
    }
    return done;
}
