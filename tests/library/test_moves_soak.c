/* Random play with every move switched on, among boxes that slide, rise and turn. */
#include "chance.h"
#include "stage.h"

#define BOX_COUNT 40
#define SECONDS 12

static uint32_t locomotions_seen;

static fh_character_settings with_every_move(int kind) {
    fh_character_settings settings = default_settings();
    settings.walk.speed = 6;
    settings.jump.air_jumps = 1;
    settings.air.steps = kind & 1;
    settings.air.crouch_lifts_feet = true;
    settings.air.acceleration = kind & 2 ? 40 : 0;
    settings.air.knockback_time = 1;
    settings.momentum = (fh_momentum_settings){true, true, 1, 5};
    settings.parkour.mantle_height = 1.6F;
    settings.parkour.ledge_hang = kind & 1;
    settings.parkour.wall_jump_speed = 5;
    settings.parkour.wall_slide_speed = 2;
    settings.parkour.wall_run_speed = 7;
    settings.parkour.slide_speed = 8;
    return settings;
}

/* Takes all the state that modes may have, and leaves no byte of it zero. */
static void churn(const fh_mode_step *step) {
    uint8_t *bytes = step->state;
    for (uint32_t i = 0; i < FH_MAX_MODE_STATE; i++) {
        bytes[i] = (uint8_t)((bytes[i] + 2 * i + step->buttons_pressed) | 1U);
    }
}

static void build_yard(stage *s, uint64_t *dice) {
    add_floor(s);
    add_ramp(s, 4, 5, 25);
    add_ramp(s, 9, 2, 65);
    add_slab(s, -13, -12, 0, 30);
    for (int i = 0; i < BOX_COUNT; i++) {
        double x = random_between(dice, -12, 9);
        double z = random_between(dice, -12, 12);
        double height = random_between(dice, 0.2F, 7);
        double width = random_between(dice, 0.2F, 3);
        part *box = add_box(s, x, x + width, 0, height, z, z + random_between(dice, 0.2F, 5));
        box->travel = (fh_pos){i % 8 == 0, i % 8 == 1 ? -1 : 0, 0};
        box->travel_time = i % 8 < 2 ? 2 : 0;
        box->spin.y = i % 8 == 2 ? 0.05 : 0;
    }
    add_volume(s, FH_VOLUME_LADDER, 0, 0.1, 0, 2);
}

static void play(const stage *s, walker *w, uint64_t *dice) {
    if (random_between(dice, 0, (float)s->variant.rate) < 2) {
        head(w, hypot(w->at.x, w->at.z) > 12 ? fh_degrees(atan2(-w->at.z, -w->at.x)) : random_between(dice, 0, 360));
        w->input.crouch = random_between(dice, 0, 1) < 0.2;
        w->input.buttons = (uint32_t)random_between(dice, 0, 256);
    }
    w->input.jump = random_between(dice, 0, (float)s->variant.rate) < 1.5;
}

static void assert_survives_a_snapshot(const stage *s, const walker *w) {
    uint8_t bytes[FH_CHARACTER_SNAPSHOT_BUDGET];
    size_t size = 0;
    assert_ok(fh_character_save(s->world, w->id, bytes, sizeof bytes, &size));
    assert_ok(fh_character_restore(s->world, w->id, bytes, size));
}

static void assert_is_clear(const stage *s, const walker *w) {
    fh_character_settings settings;
    assert_ok(fh_character_get_settings(s->world, w->id, &settings));
    fh_capsule body = {w->state.position, settings.mover.up, settings.mover.radius * 0.9F, w->state.height * 0.99F};
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_COLLIDERS;
    bool fits = false;
    assert_ok(fh_world_capsule_fits(s->world, &body, &filter, &fits));
    assert_true(fits || w->state.crushed);
}

static void stays_clear_rolls_back_and_fits_its_snapshot(stage *s) {
    uint64_t *dice = &(uint64_t){(uint64_t)s->variant.yaw_degrees + 1};
    build_yard(s, dice);
    assert_ok(fh_world_add_mode(s->world, &(fh_mode_def){.key = 1, .state_size = FH_MAX_MODE_STATE, .update = churn}));
    for (int i = 0; i < 4; i++) {
        add_walker_with(s, -6 + 3 * i, 8, 0, with_every_move(i));
    }
    while (s->time < SECONDS) {
        for (int i = 0; i < s->walker_count; i++) {
            play(s, &s->walkers[i], dice);
        }
        if (s->tick % s->variant.rate == 0) {
            tick_with_rollback(s);
        } else {
            tick(s);
        }
        for (int i = 0; i < s->walker_count; i++) {
            const walker *w = &s->walkers[i];
            assert_is_clear(s, w);
            assert_survives_a_snapshot(s, w);
            assert_int_equal(count_of_event(w, FH_EVENT_MODE_FAILED), 0);
            assert_never_faster(w, 40);
            locomotions_seen |= 1U << w->state.locomotion;
        }
    }
}

static void made_every_move(void **state) {
    (void)state;
    for (int way = FH_LOCOMOTION_MANTLING; way <= FH_LOCOMOTION_SLIDING; way++) {
        assert_true(locomotions_seen >> way & 1U);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(stays_clear_rolls_back_and_fits_its_snapshot),
        cmocka_unit_test(made_every_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
