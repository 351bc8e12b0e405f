/* Runs a walk: the variants, the ticks and the record. */
#include "stage.h"

#include <stdlib.h>

static const variant VARIANTS[] = {
    {60, 0, true, 1, {0, 1, 0}, {0, 0, 0}},     {60, 37, false, 1, {0, 0, 1}, {0, 0, 0}},
    {15, 205, false, 1, {0, 1, 0}, {0, 0, 0}},  {500, 112, true, 1, {0, 1, 0}, {1e6, 2000, -1e6}},
    {30, 300, true, 0.1, {0, 1, 0}, {0, 0, 0}}, {120, 71, false, 0.1, {0, -1, 0}, {30, 20, 10}},
    {60, 160, false, 10, {0, 1, 0}, {0, 0, 0}}, {20, 15, true, 10, {0.48F, -0.6F, 0.64F}, {-500, 0, 900}},
};

static fh_pos turn_exactly(fh_quat q, fh_pos v) {
    double x = q.x;
    double y = q.y;
    double z = q.z;
    double twice = 2 / (x * x + y * y + z * z + (double)q.w * q.w);
    fh_pos t = {twice * (y * v.z - z * v.y), twice * (z * v.x - x * v.z), twice * (x * v.y - y * v.x)};
    return (fh_pos){v.x + q.w * t.x + y * t.z - z * t.y, v.y + q.w * t.y + z * t.x - x * t.z,
                    v.z + q.w * t.z + x * t.y - y * t.x};
}

static fh_pos scaled(fh_pos v, double by) { return (fh_pos){v.x * by, v.y * by, v.z * by}; }
static fh_pos sum(fh_pos a, fh_pos b) { return (fh_pos){a.x + b.x, a.y + b.y, a.z + b.z}; }

fh_pos stage_to_world(const stage *s, fh_pos at) {
    return sum(turn_exactly(s->rotation, scaled(at, s->variant.scale)), s->variant.origin);
}

fh_pos stage_from_world(const stage *s, fh_pos at) {
    return scaled(turn_exactly(fh_quat_inverse(s->rotation), sum(at, scaled(s->variant.origin, -1))),
                  1 / s->variant.scale);
}

fh_vec3 vector_to_world(const stage *s, double x, double y, double z) {
    fh_pos v = turn_exactly(s->rotation, scaled((fh_pos){x, y, z}, s->variant.scale));
    return (fh_vec3){(float)v.x, (float)v.y, (float)v.z};
}

fh_pos vector_from_world(const stage *s, fh_vec3 vector) {
    return scaled(turn_exactly(fh_quat_inverse(s->rotation), (fh_pos){vector.x, vector.y, vector.z}),
                  1 / s->variant.scale);
}

double tan_degrees(double degrees) { return tan(fh_radians(degrees)); }

fh_character_settings respawning_settings(void) {
    fh_character_settings settings = plain_settings();
    settings.respawn.enabled = true;
    return settings;
}

fh_character_settings default_settings(void) { return fh_default_character_def().settings; }

fh_character_settings plain_settings(void) {
    fh_character_settings settings = default_settings();
    settings.walk.speed = (float)PACE;
    settings.walk.response_time = 0;
    settings.walk.slope_drag = 0;
    settings.air.response_time = 0;
    settings.jump.coyote_time = 0;
    settings.jump.buffer_time = 0;
    return settings;
}

static fh_character_settings settings_in_world(const stage *s, fh_character_settings settings) {
    float *lengths[] = {&settings.mover.radius,
                        &settings.mover.height,
                        &settings.mover.step_height,
                        &settings.mover.snap_distance,
                        &settings.walk.speed,
                        &settings.walk.stop_speed,
                        &settings.air.gravity,
                        &settings.air.max_fall_speed,
                        &settings.jump.speed,
                        &settings.animation.run_threshold,
                        &settings.climb.speed,
                        &settings.swim.speed,
                        &settings.swim.float_speed,
                        &settings.fly.speed,
                        &settings.air.acceleration,
                        &settings.air.control_speed,
                        &settings.momentum.ramp_launch_speed,
                        &settings.parkour.mantle_height,
                        &settings.parkour.mantle_speed,
                        &settings.parkour.shimmy_speed,
                        &settings.parkour.wall_jump_speed,
                        &settings.parkour.wall_slide_speed,
                        &settings.parkour.wall_run_speed,
                        &settings.parkour.slide_speed,
                        &settings.parkour.slide_friction};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        *lengths[i] *= (float)s->variant.scale;
    }
    settings.walk.max_speed = fminf(settings.walk.max_speed * (float)s->variant.scale, FH_MAX_SPEED);
    fh_vec3 up = s->variant.up;
    fh_pos kill = stage_to_world(s, (fh_pos){0, settings.respawn.kill_height, 0});
    settings.mover.up = up;
    settings.respawn.kill_height = kill.x * up.x + kill.y * up.y + kill.z * up.z;
    return settings;
}

static void read_walker(const stage *s, walker *w) {
    assert_ok(fh_character_get_state(s->world, w->id, &w->state));
    w->at = stage_from_world(s, w->state.position);
}

walker *add_walker_with(stage *s, double x, double y, double z, fh_character_settings settings) {
    assert_true(s->walker_count < MAX_WALKERS);
    walker *w = &s->walkers[s->walker_count++];
    fh_character_def def = fh_default_character_def();
    def.position = stage_to_world(s, (fh_pos){x, y, z});
    def.settings = settings_in_world(s, settings);
    assert_ok(fh_character_create(s->world, &def, &w->id));
    assert_ok(fh_world_settle(s->world));
    w->input = fh_default_character_input();
    read_walker(s, w);
    watch(w);
    return w;
}

walker *add_walker(stage *s, double x, double y, double z) { return add_walker_with(s, x, y, z, plain_settings()); }

void change_settings(stage *s, const walker *w, fh_character_settings settings) {
    settings = settings_in_world(s, settings);
    assert_ok(fh_character_set_settings(s->world, w->id, &settings));
}

fh_move_result move_result(const stage *s, const walker *w) {
    fh_mover_id mover;
    fh_move_result result;
    assert_ok(fh_character_get_mover(s->world, w->id, &mover));
    assert_ok(fh_mover_get_result(s->world, mover, &result));
    return result;
}

void head(walker *w, double degrees) {
    w->input.move = (fh_vec3){(float)cos(fh_radians(degrees)), 0, (float)sin(fh_radians(degrees))};
}

void halt(walker *w) { w->input.move = (fh_vec3){0, 0, 0}; }

void watch(walker *w) { w->seen = (record){.lower = w->at, .upper = w->at, .slowest = HUGE_VAL}; }

int count_of_event(const walker *w, fh_event event) { return w->seen.events[ilogb((double)event)]; }

double record_span(const walker *w) {
    fh_pos size = sum(w->seen.upper, scaled(w->seen.lower, -1));
    return fmax(fmax(size.x, size.y), size.z);
}

static void pose_part(const stage *s, const part *p) {
    double rate = sqrt(p->spin.x * p->spin.x + p->spin.y * p->spin.y + p->spin.z * p->spin.z);
    double out = p->travel_time > 0 ? 1 - fabs(fmod(s->time / p->travel_time, 2) - 1) : 0;
    fh_pos at = sum(scaled(p->velocity, s->time), scaled(p->travel, out));
    if (rate == 0 && p->travel_time == 0 && at.x == 0 && at.y == 0 && at.z == 0) {
        return;
    }
    fh_quat spun =
        fh_quat_from_axis_angle((fh_vec3){(float)p->spin.x, (float)p->spin.y, (float)p->spin.z}, rate * s->time);
    assert_ok(fh_collider_move(s->world, p->id, stage_to_world(s, at), fh_quat_multiply(s->rotation, spun)));
}

static void record_tick(const stage *s, walker *w) {
    fh_pos before = w->at;
    read_walker(s, w);
    fh_character_events events;
    assert_ok(fh_character_get_events(s->world, w->id, &events));
    record *seen = &w->seen;
    double speed = hypot(w->at.x - before.x, w->at.z - before.z) * s->variant.rate;
    seen->lower = (fh_pos){fmin(seen->lower.x, w->at.x), fmin(seen->lower.y, w->at.y), fmin(seen->lower.z, w->at.z)};
    seen->upper = (fh_pos){fmax(seen->upper.x, w->at.x), fmax(seen->upper.y, w->at.y), fmax(seen->upper.z, w->at.z)};
    seen->fastest = fmax(seen->fastest, speed);
    seen->slowest = fmin(seen->slowest, speed);
    seen->air_ticks += !w->state.on_ground;
    seen->ground_ticks += w->state.on_ground;
    seen->stepped_height += events.stepped_height / s->variant.scale;
    seen->impact_speed = fmax(seen->impact_speed, events.impact_speed / s->variant.scale);
    for (int bit = 0; bit < EVENT_KINDS; bit++) {
        seen->events[bit] += (int)(events.flags >> bit & 1U);
    }
}

void tick(stage *s) {
    s->time = (double)++s->tick / s->variant.rate;
    for (int i = 0; i < s->part_count; i++) {
        pose_part(s, &s->parts[i]);
    }
    for (int i = 0; i < s->walker_count; i++) {
        fh_character_input input = s->walkers[i].input;
        input.move = fh_quat_rotate(s->rotation, input.move);
        input.root_displacement =
            vector_to_world(s, input.root_displacement.x, input.root_displacement.y, input.root_displacement.z);
        input.facing = fh_quat_rotate(s->rotation, input.facing);
        assert_ok(fh_character_set_input(s->world, s->walkers[i].id, &input));
    }
    assert_ok(fh_world_step(s->world, 1.0F / (float)s->variant.rate));
    for (int i = 0; i < s->walker_count; i++) {
        record_tick(s, &s->walkers[i]);
    }
}

void tick_with_rollback(stage *s) {
    static uint8_t bytes[1 << 16];
    static stage before;
    size_t size = 0;
    assert_ok(fh_world_save(s->world, bytes, sizeof bytes, &size));
    before = *s;
    uint64_t hashes[2];
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        run(s, 0.2);
        hashes[i] = fh_world_hash(s->world);
        assert_ok(fh_world_restore(s->world, bytes, size));
        *s = before;
    }
    assert_int_equal(hashes[0], hashes[1]);
    tick(s);
}

double run(stage *s, double seconds) {
    long ticks = lround(seconds * s->variant.rate);
    for (long i = 0; i < ticks; i++) {
        tick(s);
    }
    return (double)ticks / s->variant.rate;
}

void jump(stage *s, walker *w) {
    w->input.jump = true;
    tick(s);
    w->input.jump = false;
}

static void destroy_stage(walk_case *walk) {
    fh_world_destroy(walk->stage->world);
    free(walk->stage);
    walk->stage = NULL;
}

void run_in_every_variant(void **state) {
    walk_case *walk = *state;
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
        stage *s = calloc(1, sizeof *s);
        if (!s) {
            abort();
        }
        walk->stage = s;
        s->variant = VARIANTS[i];
        s->rotation = fh_quat_multiply(fh_quat_between((fh_vec3){0, 1, 0}, s->variant.up),
                                       fh_quat_from_euler(0, fh_radians(s->variant.yaw_degrees), 0));
        assert_ok(fh_world_create(NULL, &s->world));
        walk->walk(s);
        destroy_stage(walk);
    }
}

/* A stage is only left standing when its walk failed. */
int clear_stage(void **state) {
    walk_case *walk = *state;
    if (walk->stage) {
        const variant *v = &walk->stage->variant;
        print_error("at %.3f s of the variant with %d Hz, %s, scale %g and up (%g, %g, %g)\n", walk->stage->time,
                    v->rate, v->hulls ? "hulls" : "meshes", v->scale, v->up.x, v->up.y, v->up.z);
        destroy_stage(walk);
    }
    return 0;
}
