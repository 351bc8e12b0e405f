/* Ways of moving that the user writes. */
#include "../replay/two_threads.h"
#include "stage.h"

#include <string.h>

enum {
    DASH = 7,
    TIMER = 3,
    OTHER = 9
};

#define DASH_BUTTON 4U
#define DASH_ANIMATION ((fh_animation)(FH_ANIMATION_CUSTOM + 1))

/* It goes along the facing for 0.4 s, at the first axis's speed, and then rests for a second. */
typedef struct dash {
    float rest;
    uint32_t count;
} dash;

static void dash_update(const fh_mode_step *step) {
    dash *state = step->state;
    state->rest = step->active ? 1 : fmaxf(state->rest - step->dt, 0);
}

static bool dash_begins(const fh_mode_step *step) {
    return step->buttons_pressed & DASH_BUTTON && ((const dash *)step->state)->rest == 0;
}

static void dash_move(const fh_mode_step *step, fh_motion *motion) {
    float speed = step->input->axes[0];
    ((dash *)step->state)->count += step->time == 0;
    motion->kind = FH_MOTION_COAST;
    motion->velocity = (fh_vec3){step->facing.x * speed, step->facing.y * speed, step->facing.z * speed};
    motion->gravity_scale = 0;
    motion->animation = DASH_ANIMATION;
    motion->clip_time = 0.8F;
}

static bool dash_ends(const fh_mode_step *step, fh_motion *parting) {
    parting->velocity = (fh_vec3){0, 0, 0};
    return step->time > 0.4F - step->dt / 2;
}

static const fh_mode_def DASH_MODE = {DASH, sizeof(dash), false, dash_update, dash_begins, dash_move, dash_ends, NULL};

static void count_steps(const fh_mode_step *step) { ++*(uint32_t *)step->state; }

static const fh_mode_def TIMER_MODE = {.key = TIMER, .state_size = sizeof(uint32_t), .update = count_steps};

static bool always(const fh_mode_step *step) { return step != NULL; }

static walker *add_dasher(stage *s) {
    assert_ok(fh_world_add_mode(s->world, &DASH_MODE));
    walker *w = add_walker(s, 0, 0, 0);
    w->input.facing.x = 1;
    w->input.axes[0] = 10 * (float)s->variant.scale;
    tick(s);
    return w;
}

static void press_dash(stage *s, walker *w) {
    w->input.buttons = DASH_BUTTON;
    tick_with_rollback(s);
    w->input.buttons = 0;
}

static void dashes_names_its_clip_and_rests(stage *s) {
    add_floor(s);
    walker *w = add_dasher(s);
    press_dash(s, w);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_CUSTOM);
    assert_int_equal(w->state.mode, DASH);
    assert_int_equal(w->state.animation, DASH_ANIMATION);
    assert_near(w->state.animation_phase, 1 / 0.8 / s->variant.rate, 1e-5);
    run(s, 0.8);
    press_dash(s, w);
    run(s, 0.8);
    assert_near(w->at.x, 4, 0.002);
    assert_int_equal(w->state.mode, 0);
    assert_int_equal(w->state.animation, FH_ANIMATION_IDLE);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 2);
    w->input.buttons = DASH_BUTTON;
    run(s, 2);
    assert_near(w->at.x, 8, 0.004);
    assert_stayed_down(w);
    dash state;
    assert_ok(fh_character_get_mode_state(s->world, w->id, DASH, &state, sizeof state));
    assert_int_equal(state.count, 2);
}

static bool is_first(const fh_mode_step *step) { return step->character.index == 0; }

static void walks_as_on_foot_if_it_changes_nothing(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.3, 5);
    assert_ok(fh_world_add_mode(s->world, &(fh_mode_def){.key = OTHER, .begins = is_first}));
    fh_character_settings settings = default_settings();
    settings.mover.collide_movers = false;
    walker *in_mode = add_walker_with(s, 0, 0, 0, settings);
    walker *on_foot = add_walker_with(s, 0, 0, 0, settings);
    head(on_foot, 20);
    for (int i = 0; i < 3 * s->variant.rate; i++) {
        on_foot->input.jump = i > s->variant.rate;
        in_mode->input = on_foot->input;
        tick(s);
        assert_memory_equal(&in_mode->state.position, &on_foot->state.position, sizeof(fh_pos));
        assert_int_equal(in_mode->state.animation, on_foot->state.animation);
    }
    assert_int_equal(in_mode->state.mode, OTHER);
    assert_int_equal(on_foot->state.mode, 0);
}

static void is_interrupted_by_a_lower_key_and_yields_to_a_ladder(stage *s) {
    add_floor(s);
    add_slab(s, 6, 9, 0, 9);
    add_volume(s, FH_VOLUME_LADDER, 5.9, 6, 0, 9);
    assert_ok(fh_world_add_mode(s->world, &(fh_mode_def){.key = 1, .yields = true, .begins = always}));
    walker *w = add_dasher(s);
    assert_int_equal(w->state.mode, 1);
    press_dash(s, w);
    assert_int_equal(w->state.mode, DASH);
    head(w, 0);
    run(s, 1.5);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_CLIMBING);
    assert_int_equal(w->state.mode, 0);
}

static void spoil(const fh_mode_step *step, fh_motion *motion) {
    float *numbers[] = {&motion->velocity.x, &motion->knockback.y,   &motion->offset.z,       &motion->move.x,
                        &motion->facing.y,   &motion->gravity_scale, &motion->max_fall_speed, &motion->clip_time};
    uint32_t turn = (*(uint32_t *)step->state)++ % (2 * COUNT_OF(numbers) + 2);
    if (turn < 2 * COUNT_OF(numbers)) {
        *numbers[turn / 2] = turn % 2 ? NAN : -INFINITY;
    } else if (turn % 2) {
        motion->kind = (fh_motion_kind)3;
    } else {
        motion->animation = (fh_animation)100;
    }
}

static void walks_on_when_a_mode_gives_nonsense(stage *s) {
    add_floor(s);
    assert_ok(fh_world_add_mode(s->world, &(fh_mode_def){.key = 1, .state_size = 4, .begins = always, .move = spoil}));
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 2);
    assert_kept_speed(w, PACE);
    assert_int_equal(count_of_event(w, FH_EVENT_MODE_FAILED), s->tick);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_ON_FOOT);
}

static void ends_at_a_respawn(stage *s) {
    walker *w = add_dasher(s);
    change_settings(s, w, respawning_settings());
    press_dash(s, w);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){0, -30, 0})));
    tick(s);
    assert_int_equal(count_of_event(w, FH_EVENT_RESPAWNED), 1);
    assert_int_equal(w->state.mode, 0);
}

/* ---- In worlds of their own ---- */

static fh_character_id add_character(fh_world *world, uint64_t key, double x) {
    fh_character_def def = fh_default_character_def();
    def.key = key;
    def.position.x = x;
    def.settings.air.gravity = 0;
    fh_character_id id;
    assert_ok(fh_character_create(world, &def, &id));
    return id;
}

static fh_world *create_world(const fh_mode_def *first, const fh_mode_def *second, fh_character_id *hero) {
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    assert_ok(fh_world_add_mode(world, first));
    *hero = add_character(world, 1, 0);
    if (second) {
        assert_ok(fh_world_add_mode(world, second));
    }
    return world;
}

static void step_world(fh_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(fh_world_step(world, 1.0F / 60));
    }
}

static void goes_on_in_a_world_that_got_its_modes_in_another_order(void **state) {
    (void)state;
    fh_character_id hero;
    fh_character_id twin;
    fh_world *here = create_world(&DASH_MODE, &TIMER_MODE, &hero);
    fh_world *there = create_world(&TIMER_MODE, &DASH_MODE, &twin);
    assert_ok(fh_character_set_input(here, hero, &(fh_character_input){.buttons = DASH_BUTTON, .axes = {10}}));
    step_world(here, 5);
    uint8_t bytes[512];
    size_t size = 0;
    assert_ok(fh_character_save(here, hero, bytes, sizeof bytes, &size));
    assert_ok(fh_character_restore(there, twin, bytes, size));
    step_world(here, 40);
    step_world(there, 40);
    assert_int_equal(fh_world_hash(here), fh_world_hash(there));
    uint32_t steps = 0;
    assert_ok(fh_character_get_mode_state(there, twin, TIMER, &steps, sizeof steps));
    assert_int_equal(steps, 45);
    steps++;
    assert_ok(fh_character_set_mode_state(there, twin, TIMER, &steps, sizeof steps));
    assert_int_not_equal(fh_world_hash(here), fh_world_hash(there));
    fh_world_destroy(here);
    fh_world_destroy(there);
}

static void opens_a_snapshot_after_a_mode_is_added_but_not_without_one(void **state) {
    (void)state;
    fh_character_id hero;
    fh_world *world = create_world(&DASH_MODE, NULL, &hero);
    dash rested = {.count = 5};
    assert_ok(fh_character_set_mode_state(world, hero, DASH, &rested, sizeof rested));
    uint8_t bytes[512];
    size_t size = 0;
    assert_ok(fh_character_save(world, hero, bytes, sizeof bytes, &size));
    assert_ok(fh_world_add_mode(world, &TIMER_MODE));
    for (int restored = 0; restored < 2; restored++) {
        dash found;
        assert_ok(fh_character_get_mode_state(world, hero, DASH, &found, sizeof found));
        assert_int_equal(found.count, 5);
        assert_ok(fh_character_restore(world, hero, bytes, size));
    }
    fh_world_destroy(world);
    world = create_world(&TIMER_MODE, NULL, &hero);
    assert_int_equal(fh_character_restore(world, hero, bytes, size), FH_ERROR_BAD_SNAPSHOT);
    assert_non_null(strstr(fh_world_error(world), "mode 7"));
    fh_world_destroy(world);
}

/* It keeps 2 m behind the mover that a ray finds ahead, so its path shows where queries see the others. */
static void follow(const fh_mode_step *step, fh_motion *motion) {
    fh_ray ray = {.origin = {step->capsule.feet.x, 1, 0}, .path = {9, 0, 0}};
    fh_hit hit;
    motion->kind = FH_MOTION_FREE;
    motion->offset.x = fh_world_cast_ray(step->world, &ray, &step->filter, &hit) == FH_OK ? hit.distance - 2 : 0.1F;
    fh_move_result tried;
    fh_move move = {.displacement = motion->offset, .mode = FH_MOVE_FLY};
    if (fh_mover_try_move(step->world, step->mover, &move, step->worker, &tried) != FH_OK || tried.hit_wall) {
        motion->offset.x = 0;
    }
}

static void gives_the_same_bits_when_stepped_one_by_one(void **state) {
    (void)state;
    fh_mode_def def = {.key = 1, .begins = always, .move = follow};
    fh_character_id rear;
    fh_world *together = create_world(&def, NULL, &rear);
    add_character(together, 2, 3);
    step_world(together, 10);
    fh_world *apart = create_world(&def, NULL, &rear);
    fh_character_id front = add_character(apart, 2, 3);
    for (int i = 0; i < 10; i++) {
        assert_ok(fh_world_begin_tick(apart, 1.0F / 60));
        assert_ok(fh_character_step(apart, front, 1.0F / 60));
        assert_ok(fh_character_step(apart, rear, 1.0F / 60));
    }
    assert_int_equal(fh_world_hash(together), fh_world_hash(apart));
    fh_character_state found;
    assert_ok(fh_character_get_state(apart, rear, &found));
    assert_near(found.position.x, 3.9 - 2.3, 1e-4);
    fh_world_destroy(together);
    fh_world_destroy(apart);
}

static void gives_the_same_bits_on_two_threads(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t workers = 1; workers <= 2; workers++) {
        fh_world_def def = fh_default_world_def();
        def.worker_count = workers;
        def.parallel_for = workers > 1 ? run_on_two_threads : NULL;
        fh_world *world = NULL;
        assert_ok(fh_world_create(&def, &world));
        assert_ok(fh_world_add_mode(world, &(fh_mode_def){.key = 1, .begins = always, .move = follow}));
        for (uint64_t key = 0; key < 40; key++) {
            add_character(world, key, 2.4 * (double)key);
        }
        step_world(world, 50);
        hashes[workers - 1] = fh_world_hash(world);
        fh_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void refuses_bad_modes_and_bad_sizes(void **state) {
    (void)state;
    fh_character_id hero;
    fh_world *world = create_world(&DASH_MODE, NULL, &hero);
    fh_mode_def def = fh_default_mode_def();
    assert_int_equal(fh_world_add_mode(world, NULL), FH_ERROR_NULL);
    assert_int_equal(fh_world_add_mode(world, &def), FH_ERROR_INVALID);
    assert_int_equal(fh_world_add_mode(world, &DASH_MODE), FH_ERROR_DUPLICATE_KEY);
    def = (fh_mode_def){.key = 100, .state_size = FH_MAX_MODE_STATE - 7};
    assert_int_equal(fh_world_add_mode(world, &def), FH_ERROR_LIMIT);
    def.state_size--;
    for (uint32_t count = 1; count < FH_MAX_MODES; count++) {
        assert_ok(fh_world_add_mode(world, &def));
        def = (fh_mode_def){.key = def.key + 1};
    }
    assert_int_equal(fh_world_add_mode(world, &def), FH_ERROR_LIMIT);
    dash found = {0, 0};
    assert_int_equal(fh_character_get_mode_state(world, hero, OTHER, &found, sizeof found), FH_ERROR_NOT_FOUND);
    assert_int_equal(fh_character_set_mode_state(world, hero, DASH, &found, 4), FH_ERROR_INVALID);
    assert_int_equal(fh_character_set_input(world, hero, &(fh_character_input){.axes = {0, 0, 0, NAN}}),
                     FH_ERROR_INVALID);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(dashes_names_its_clip_and_rests),
        WALK(walks_as_on_foot_if_it_changes_nothing),
        WALK(is_interrupted_by_a_lower_key_and_yields_to_a_ladder),
        WALK(walks_on_when_a_mode_gives_nonsense),
        WALK(ends_at_a_respawn),
        cmocka_unit_test(goes_on_in_a_world_that_got_its_modes_in_another_order),
        cmocka_unit_test(opens_a_snapshot_after_a_mode_is_added_but_not_without_one),
        cmocka_unit_test(gives_the_same_bits_when_stepped_one_by_one),
        cmocka_unit_test(gives_the_same_bits_on_two_threads),
        cmocka_unit_test(refuses_bad_modes_and_bad_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
