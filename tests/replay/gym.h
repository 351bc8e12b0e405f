/* A level in which each character makes one parkour move. The stored snapshot of it was saved at GYM_SAVED_TICK. */
#ifndef FOOTHOLD_TESTS_GYM_H
#define FOOTHOLD_TESTS_GYM_H

#include "yard.h"

#define GYM_SAVED_TICK 40

/* The characters' keys. */
enum gymnast {
    GYM_CLIMBER = 1,
    GYM_HANGER,
    GYM_WALL_RUNNER,
    GYM_WALL_JUMPER,
    GYM_SLIDER,
    GYM_END
};

static inline fh_character_id gymnast(const fh_world *world, uint64_t key) {
    fh_character_id id;
    assert_ok(fh_character_find(world, key, &id));
    return id;
}

static inline void add_gymnast(fh_world *world, uint64_t key, fh_pos at, const char *setting, double value) {
    assert_ok(fh_character_set_field(world, add_character(world, key, at), setting, &value, 1));
}

static inline fh_world *gym_create(void) {
    fh_world *world = new_world();
    add_collider(world, floor_def(world, 1));
    add_collider(world, wall_def(world, 2));
    add_gymnast(world, GYM_CLIMBER, (fh_pos){0.65, 3, -18}, "mantle_height", 1.5);
    add_gymnast(world, GYM_HANGER, (fh_pos){0.65, 2.7, -15}, "mantle_height", 1.5);
    add_gymnast(world, GYM_WALL_RUNNER, (fh_pos){0.65, 2, 0}, "wall_run_speed", 5);
    add_gymnast(world, GYM_WALL_JUMPER, (fh_pos){0.65, 0, -10}, "wall_jump_speed", 4);
    add_gymnast(world, GYM_SLIDER, (fh_pos){-5, 0, 0}, "slide_speed", 6);
    assert_ok(fh_character_set_field(world, gymnast(world, GYM_CLIMBER), "mantle_speed", &(double){1}, 1));
    assert_ok(fh_character_set_field(world, gymnast(world, GYM_HANGER), "ledge_hang", &(double){1}, 1));
    assert_ok(fh_character_set_velocity(world, gymnast(world, GYM_WALL_RUNNER), (fh_vec3){0, 0, 5}));
    return world;
}

static inline void gym_run(fh_world *world, int from, int to) {
    for (int now = from; now < to; now++) {
        const fh_character_input inputs[GYM_END] = {
            [GYM_CLIMBER] = {.move = {now < 10 ? 1.0F : 0.0F, 0, 0}},
            [GYM_HANGER] = {.move = {now < 10 ? 1.0F : 0.0F, 0, 0}},
            [GYM_WALL_RUNNER] = {.move = {0, 0, 1}},
            [GYM_WALL_JUMPER] = {.move = {1, 0, 0}, .jump = now == 15 || now == 35},
            [GYM_SLIDER] = {.move = {0, 0, 1}, .crouch = now >= 30},
        };
        for (uint64_t key = GYM_CLIMBER; key < GYM_END; key++) {
            assert_ok(fh_character_set_input(world, gymnast(world, key), &inputs[key]));
        }
        run(world, 1);
    }
}

#endif
