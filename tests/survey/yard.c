#include "yard.h"

#include <stdlib.h>

#define WALL_HEIGHT 12
#define MOST_PROOF_TICKS 60000

static yard current;

fh_character_settings jumper_settings(void) {
    fh_character_settings settings = default_settings();
    settings.respawn.enabled = true;
    settings.jump.speed = (float)sqrt(2 * settings.air.gravity * JUMP_HEIGHT);
    return settings;
}

void add_walls(stage *s, double x0, double x1, double half_width) {
    add_box(s, x0 - 1, x0, -5, WALL_HEIGHT, -half_width - 1, half_width + 1);
    add_box(s, x1, x1 + 1, -5, WALL_HEIGHT, -half_width - 1, half_width + 1);
    add_box(s, x0, x1, -5, WALL_HEIGHT, -half_width - 1, -half_width);
    add_box(s, x0, x1, -5, WALL_HEIGHT, half_width, half_width + 1);
}

void add_room(stage *s, double x0, double x1, double half_width) {
    add_walls(s, x0, x1, half_width);
    add_box(s, x0, x1, -1, 0, -half_width, half_width);
}

void add_floor_round(stage *s, double x0, double x1, double z0, double z1) {
    add_box(s, -3, x0, -5, 0, -3, 3);
    add_box(s, x1, 3, -5, 0, -3, 3);
    add_box(s, x0, x1, -5, 0, -3, z0);
    add_box(s, x0, x1, -5, 0, z1, 3);
}

static double period_of(const part *p) { return p->spin.y != 0 ? 2 * FH_PI / p->spin.y : 2 * p->travel_time; }

static void pose_of_part(uint32_t body, uint64_t tick, fh_pos *position, fh_quat *rotation, void *context) {
    const stage *s = context;
    const part *p = &s->parts[body];
    double time = (double)tick / s->variant.rate;
    /* It rests for a third of the time at each end. */
    double out = p->travel_time > 0 ? fmin(fmax(2 - 3 * fabs(fmod(time / p->travel_time, 2) - 1), 0), 1) : 0;
    *position = stage_to_world(s, (fh_pos){p->travel.x * out, p->travel.y * out, p->travel.z * out});
    *rotation = fh_quat_multiply(s->rotation, fh_quat_from_euler(0, p->spin.y * time, 0));
}

int end_yard(void **state) {
    (void)state;
    fh_route_destroy(current.route);
    fh_survey_destroy(current.survey);
    current = (yard){0};
    return 0;
}

yard *begin_yard(stage *s, double x, double y, double z, fh_character_settings settings) {
    end_yard(NULL);
    yard *made = &current;
    made->stage = s;
    made->walker = add_walker_with(s, x, y, z, settings);
    made->start = stage_to_world(s, (fh_pos){x, y, z});
    fh_survey_def *def = &made->def;
    *def = fh_default_survey_def();
    assert_ok(fh_character_get_settings(s->world, made->walker->id, &def->settings));
    def->dt = 1.0F / (float)s->variant.rate;
    def->starts = &made->start;
    def->start_count = 1;
    def->goals = made->goals;
    def->goal_distance *= (float)s->variant.scale;
    def->platforms = made->platforms;
    def->pose = pose_of_part;
    def->context = s;
    for (int i = 0; i < s->part_count; i++) {
        if (period_of(&s->parts[i]) > 0) {
            made->platforms[def->platform_count++] =
                (fh_survey_platform){s->parts[i].id, (uint32_t)i, period_of(&s->parts[i]), 0};
        }
    }
    assert_ok(fh_world_save(s->world, made->first_state, sizeof made->first_state, &made->first_size));
    return made;
}

void add_goal(yard *y, double x, double height, double z) {
    assert_true(y->def.goal_count < MAX_GOALS);
    y->goals[y->def.goal_count++] = stage_to_world(y->stage, (fh_pos){x, height, z});
}

void survey_yard(yard *y) {
    fh_route_destroy(y->route);
    fh_survey_destroy(y->survey);
    y->route = NULL;
    y->survey = NULL;
    rewind_yard(y);
    assert_ok(fh_survey_create(y->stage->world, &y->def, &y->survey));
    do {
        assert_ok(fh_survey_advance(y->survey, &y->info));
    } while (y->info.status == FH_SURVEY_RUNNING);
    fh_survey_def usual = fh_default_survey_def();
    if (y->def.max_steps == usual.max_steps && y->def.max_bytes == usual.max_bytes) {
        assert_int_equal(y->info.status, FH_SURVEY_COMPLETE);
    }
    assert_ok(fh_route_create(y->survey, &y->route));
}

fh_finding finding_of(const yard *y, uint32_t index) {
    fh_finding finding;
    assert_ok(fh_survey_get_finding(y->survey, index, &finding));
    return finding;
}

fh_goal goal_of(const yard *y, uint32_t index) {
    fh_goal goal;
    assert_ok(fh_survey_get_goal(y->survey, index, &goal));
    return goal;
}

uint32_t count_links(const yard *y, fh_link_kind kind) {
    uint32_t count = 0;
    fh_link link;
    for (uint32_t i = 0; fh_survey_get_link(y->survey, i, &link) == FH_OK; i++) {
        count += link.kind == kind;
    }
    return count;
}

double distance_in_stage(const yard *y, fh_pos in_world, double x, double height, double z) {
    fh_pos at = stage_from_world(y->stage, in_world);
    return hypot(hypot(at.x - x, at.z - z), at.y - height);
}

fh_pos walker_position(const yard *y) {
    fh_character_state state;
    assert_ok(fh_character_get_state(y->stage->world, y->walker->id, &state));
    return state.position;
}

void rewind_yard(yard *y) {
    assert_ok(fh_world_restore(y->stage->world, y->first_state, y->first_size));
    y->stage->tick = 0;
    y->follower = (fh_follower){{0}};
}

uint32_t step_yard(yard *y, const fh_character_input *input) {
    stage *s = y->stage;
    s->time = (double)++s->tick / s->variant.rate;
    for (uint32_t i = 0; i < y->def.platform_count; i++) {
        fh_pos position;
        fh_quat rotation;
        pose_of_part(y->platforms[i].body, (uint64_t)s->tick, &position, &rotation, s);
        assert_ok(fh_collider_move(s->world, y->platforms[i].collider, position, rotation));
    }
    assert_ok(fh_character_set_input(s->world, y->walker->id, input));
    assert_ok(fh_world_step(s->world, y->def.dt));
    fh_character_events events;
    assert_ok(fh_character_get_events(s->world, y->walker->id, &events));
    return events.flags;
}

uint32_t replay_proof(yard *y, uint32_t proof) {
    static fh_character_input inputs[MOST_PROOF_TICKS];
    uint32_t count = 0;
    assert_ok(fh_survey_get_proof(y->survey, proof, inputs, MOST_PROOF_TICKS, &count, NULL));
    rewind_yard(y);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_false(flags & FH_EVENT_RESPAWNED);
        flags = step_yard(y, &inputs[i]);
    }
    return flags;
}

fh_route_status follow_route(yard *y, double seconds) {
    stage *s = y->stage;
    fh_steering steering = {.status = FH_ROUTE_MOVING};
    for (long left = lround(seconds * s->variant.rate); left > 0; left--) {
        assert_ok(fh_route_steer(y->route, s->world, (uint64_t)s->tick, y->walker->id, &y->follower, &steering));
        if (steering.status >= FH_ROUTE_ARRIVED) {
            break;
        }
        assert_false(step_yard(y, &steering.input) & FH_EVENT_RESPAWNED);
    }
    return steering.status;
}

void aim_route(yard *y, double x, double height, double z) {
    const stage *s = y->stage;
    assert_ok(fh_route_set_goal(y->route, s->world, (uint64_t)s->tick, stage_to_world(s, (fh_pos){x, height, z}),
                                0.2F * (float)s->variant.scale));
}

void assert_travelled(yard *y, uint32_t goal) {
    fh_goal found = goal_of(y, goal);
    assert_int_equal(found.status, FH_GOAL_REACHED);
    replay_proof(y, found.proof);
    fh_pos end = walker_position(y);
    assert_memory_equal(&end, &found.nearest, sizeof end);
    fh_pos at = stage_from_world(y->stage, y->goals[goal]);
    assert_at_most(distance_in_stage(y, end, at.x, at.y, at.z), 0.5);
    rewind_yard(y);
    aim_route(y, at.x, at.y, at.z);
    assert_int_equal(follow_route(y, 40), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), at.x, at.y, at.z), 0.5);
}

static void (*chosen_walk)(stage *s);
static bool wants_fast_ticks;

static void walk_if_chosen(stage *s) {
    if ((s->variant.rate > 30) == wants_fast_ticks) {
        chosen_walk(s);
    }
}

static void run_in_some_variants(void **state, bool fast_ticks) {
    walk_case *walk = *state;
    chosen_walk = walk->walk;
    wants_fast_ticks = fast_ticks;
    walk->walk = walk_if_chosen;
    run_in_every_variant(state);
}

void run_at_slow_ticks(void **state) { run_in_some_variants(state, false); }

void run_at_fast_ticks(void **state) {
    if (!getenv("FOOTHOLD_ALL_VARIANTS")) {
        skip();
    }
    run_in_some_variants(state, true);
}
