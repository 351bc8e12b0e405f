/* Characters that stand on characters. */
#include "stage.h"

#define JUMP_HEIGHT 2.5

static fh_character_settings mount_settings(void) {
    fh_character_settings settings = plain_settings();
    settings.mover.carries_characters = true;
    return settings;
}

static walker *add_rider(stage *s, const walker *mount) {
    walker *rider =
        add_walker(s, mount->at.x, mount->at.y + mount->state.height / s->variant.scale + 0.01, mount->at.z);
    assert_ok(fh_character_set_carried_velocity(s->world, rider->id, mount->state.carried_velocity));
    run(s, 0.2);
    assert_true(rider->state.on_ground);
    return rider;
}

static void assert_on_head(const stage *s, const walker *rider, const walker *mount) {
    assert_true(rider->state.on_ground);
    assert_at_most(hypot(rider->at.x - mount->at.x, rider->at.z - mount->at.z), 0.005);
    assert_near(rider->at.y - mount->at.y, mount->state.height / s->variant.scale + SKIN / 2, SKIN);
}

static void stays_on_the_head_of_a_mount_that_sprints_crouches_and_jumps_aboard_a_ship(stage *s) {
    add_floor(s)->velocity = (fh_pos){0, 0, 2};
    walker *mount = add_walker_with(s, 0, 0, 0, mount_settings());
    tick(s);
    walker *rider = add_rider(s, mount);
    head(mount, 0);
    mount->input.sprint = true;
    while (s->time < 3) {
        mount->input.crouch = s->time > 0.6 && s->time < 1;
        mount->input.jump = s->time > 1.4;
        s->tick % 16 == 0 ? tick_with_rollback(s) : tick(s);
        assert_on_head(s, rider, mount);
        assert_near(vector_from_world(s, rider->state.world_velocity).x,
                    vector_from_world(s, mount->state.world_velocity).x, 0.05);
    }
    assert_near(mount->seen.upper.y, JUMP_HEIGHT, 0.05);
}

static void a_jump_as_the_mount_stands_up_is_a_plain_jump(stage *s) {
    add_floor(s);
    for (int late = 0; late < 3; late++) {
        walker *mount = add_walker_with(s, 0, 0, 4.0 * late, mount_settings());
        mount->input.crouch = true;
        tick(s);
        walker *rider = add_rider(s, mount);
        mount->input.crouch = false;
        run(s, (double)late / s->variant.rate);
        jump(s, rider);
        run(s, 1.2);
        assert_between(rider->seen.upper.y, 0.95 + JUMP_HEIGHT, 1.82 + JUMP_HEIGHT);
    }
}

static void a_mount_on_stairs_gives_its_pace_and_no_rise(stage *s) {
    add_floor(s);
    add_stairs(s, 0.3, 0.8, 5);
    walker *mount = add_walker_with(s, 0, 0, 0, mount_settings());
    walker *rider = add_rider(s, mount);
    head(mount, 0);
    while (mount->at.x < 7) {
        tick(s);
        assert_on_head(s, rider, mount);
        assert_near(vector_from_world(s, rider->state.carried_velocity).x, PACE, 0.05 * PACE);
        assert_near(vector_from_world(s, rider->state.carried_velocity).y, 0, 0.1);
    }
}

static void a_jump_from_a_running_mount_lands_on_it_again(stage *s) {
    add_floor(s);
    walker *mount = add_walker_with(s, 0, 0, 0, mount_settings());
    walker *rider = add_rider(s, mount);
    head(mount, 0);
    run(s, 0.3);
    jump(s, rider);
    run(s, 1.2);
    assert_on_head(s, rider, mount);
}

static void a_puppet_carries_its_rider_but_not_across_the_level(stage *s) {
    add_floor(s);
    fh_character_settings settings = mount_settings();
    settings.mover.puppet = true;
    walker *mount = add_walker_with(s, 0, 0, 0, settings);
    walker *rider = add_rider(s, mount);
    assert_ok(fh_character_set_velocity(s->world, mount->id, vector_to_world(s, 3, 0, 0)));
    for (int i = 1; i <= s->variant.rate; i++) {
        /* Halfway there is a correction, which is no speed. */
        double x = 3.0 * i / s->variant.rate + (2 * i > s->variant.rate);
        assert_ok(fh_character_teleport(s->world, mount->id, stage_to_world(s, (fh_pos){x, 0, 0})));
        tick(s);
        assert_on_head(s, rider, mount);
        assert_near(vector_from_world(s, rider->state.carried_velocity).x, 3, 0.01);
    }
    assert_ok(fh_character_set_velocity(s->world, mount->id, (fh_vec3){0, 0, 0}));
    assert_ok(fh_character_teleport(s->world, mount->id, stage_to_world(s, (fh_pos){25, 0, 0})));
    run(s, 1);
    assert_stands_at(rider, 0);
    assert_between(rider->at.x, 4, 5.5);
}

static void a_beam_sweeps_a_rider_off(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 2, 4);
    walker *mount = add_walker_with(s, 0, 0, 0, mount_settings());
    walker *rider = add_rider(s, mount);
    head(mount, 0);
    while (s->time < 2) {
        tick(s);
        assert_true(rider->at.x < 1.701 || rider->at.y < 0.45);
    }
    assert_stands_at(rider, 0);
}

static void a_stack_gives_the_same_bits_in_any_order_of_steps(stage *s) {
    static uint8_t bytes[4096];
    add_floor(s);
    add_stairs(s, 0.2, 0.4, 5);
    walker *bottom = add_walker_with(s, 0, 0, 0, mount_settings());
    walker *middle = add_walker_with(s, 0, 1.81, 0, mount_settings());
    add_rider(s, middle);
    head(bottom, 0);
    middle->input.move.z = 0.001F;
    float dt = 1.0F / (float)s->variant.rate;
    while (s->time < 1.2) {
        tick(s);
        size_t size = 0;
        assert_ok(fh_world_save(s->world, bytes, sizeof bytes, &size));
        assert_ok(fh_world_step(s->world, dt));
        uint64_t hash = fh_world_hash(s->world);
        for (int order = 0; order < 6; order++) {
            assert_ok(fh_world_restore(s->world, bytes, size));
            assert_ok(fh_world_begin_tick(s->world, dt));
            for (int i = 0; i < 3; i++) {
                assert_ok(fh_character_step(s->world, s->walkers[(order + i * (1 + order / 3)) % 3].id, dt));
            }
            assert_int_equal(fh_world_hash(s->world), hash);
        }
        assert_ok(fh_world_restore(s->world, bytes, size));
    }
    assert_near(s->walkers[2].at.y, 4.62, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(stays_on_the_head_of_a_mount_that_sprints_crouches_and_jumps_aboard_a_ship),
        WALK(a_jump_as_the_mount_stands_up_is_a_plain_jump),
        WALK(a_mount_on_stairs_gives_its_pace_and_no_rise),
        WALK(a_jump_from_a_running_mount_lands_on_it_again),
        WALK(a_puppet_carries_its_rider_but_not_across_the_level),
        WALK(a_beam_sweeps_a_rider_off),
        WALK(a_stack_gives_the_same_bits_in_any_order_of_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
