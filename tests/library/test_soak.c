/* Random walkers on harsh ground, with every step judged by the oracle. */
#include "chance.h"
#include "oracle.h"
#include "testing.h"

#define MAX_TRIANGLES 60000
#define RATE 60
#define STRIDE (4.8 / RATE)

typedef struct level {
    fh_world *world;
    fh_triangle triangles[MAX_TRIANGLES];
    exact_triangle copies[MAX_TRIANGLES];
    uint32_t count;
} level;

static level ground;

static void add_triangle(fh_vec3 a, fh_vec3 b, fh_vec3 c) {
    assert_true(ground.count < MAX_TRIANGLES);
    ground.triangles[ground.count] = (fh_triangle){{a, b, c}};
    ground.copies[ground.count] = exact_copy(&ground.triangles[ground.count]);
    ground.count++;
}

static fh_vec3 field_point(int x, int z, int cells, float cell, float roughness) {
    uint64_t seed = (uint64_t)x * 7919 + (uint64_t)z * 104729;
    seed *= random_bits(&seed);
    bool rim = x == 0 || z == 0 || x == cells || z == cells;
    float half = (float)cells / 2;
    return (fh_vec3){((float)x - half) * cell, rim && roughness > 0 ? 9 : random_between(&seed, 0, roughness),
                     ((float)z - half) * cell};
}

/* A rough one is walled in. */
static void add_field(int cells, float cell, float roughness) {
    for (int i = 0; i < cells * cells; i++) {
        fh_vec3 c[4];
        for (int k = 0; k < 4; k++) {
            c[k] = field_point(i % cells + k % 2, i / cells + k / 2, cells, cell, roughness);
        }
        add_triangle(c[0], c[1], c[2]);
        add_triangle(c[1], c[2], c[3]);
    }
}

static void finish_level(void) {
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = ground.triangles;
    mesh.vertex_count = 3 * ground.count;
    fh_collider_def def = fh_default_collider_def();
    assert_ok(fh_world_create(NULL, &ground.world));
    assert_ok(fh_shape_create_mesh(ground.world, &mesh, &def.shape));
    assert_ok(fh_collider_create(ground.world, &def, NULL));
}

static int clear_level(void **state) {
    (void)state;
    fh_world_destroy(ground.world);
    ground.world = NULL;
    ground.count = 0;
    return 0;
}

static fh_pos above(fh_pos feet, double height) { return plus(feet, (fh_pos){0, 1, 0}, height); }

static void judge_step(const fh_character_state *before, const fh_character_state *after, bool idle) {
    fh_pos feet = after->position;
    fh_pos moved = minus(feet, before->position);
    double clearance = segment_to_triangles(above(feet, 0.3), above(feet, 1.5), ground.copies, ground.count, 0.32);
    assert_at_least(clearance, 0.3);
    assert_at_least(
        segment_to_triangles(above(before->position, 0.9), above(feet, 0.9), ground.copies, ground.count, 0.1), 0.1);
    if (after->on_ground) {
        assert_at_most(clearance, 0.31);
    }
    if (before->on_ground && after->on_ground) {
        assert_at_most(hypot(moved.x, moved.z), idle ? 0.001 : 1.1 * STRIDE);
    }
}

/* Returns the distance walked. */
static double roam_with(uint64_t seed, int ticks, float jumpiness, bool guarded) {
    fh_character_def def = fh_default_character_def();
    def.position.y = 4;
    def.settings.walk = (fh_walk_settings){.speed = 4.8F, .max_speed = FH_MAX_SPEED, .ledge_guard = guarded};
    def.settings.jump.speed = 8;
    fh_character_id id;
    fh_character_state before;
    fh_character_state after;
    assert_ok(fh_character_create(ground.world, &def, &id));
    assert_ok(fh_character_get_state(ground.world, id, &before));
    fh_character_input input = fh_default_character_input();
    double walked = 0;
    int hung = 0;
    for (int tick = 0; tick < ticks; tick++, before = after) {
        if (random_bits(&seed) % 40 == 0) {
            float heading = random_between(&seed, 0, 6.28F);
            input.move = random_bits(&seed) % 6 ? (fh_vec3){cosf(heading), 0, sinf(heading)} : (fh_vec3){0, 0, 0};
        }
        input.jump = random_between(&seed, 0, 1) < jumpiness;
        assert_ok(fh_character_set_input(ground.world, id, &input));
        assert_ok(fh_world_step(ground.world, 1.0F / RATE));
        assert_ok(fh_character_get_state(ground.world, id, &after));
        judge_step(&before, &after, input.move.x == 0);
        assert_false(guarded && before.on_ground && !after.on_ground && !input.jump);
        walked += hypot(after.position.x - before.position.x, after.position.z - before.position.z);
        hung = after.on_ground ? 0 : hung + 1;
        assert_at_most(hung, 3 * RATE);
    }
    assert_ok(fh_character_destroy(ground.world, id));
    return walked;
}

static double roam(uint64_t seed, int ticks, float jumpiness) { return roam_with(seed, ticks, jumpiness, false); }

static void roams_rocks(void **state) {
    (void)state;
    add_field(24, 0.7F, 1);
    finish_level();
    assert_at_least(roam(1, 10000, 0.01F), 0.4 * 10000 * STRIDE);
}

static void the_ledge_guard_never_lets_go_of_rocks(void **state) {
    (void)state;
    add_field(24, 0.7F, 1);
    finish_level();
    assert_at_least(roam_with(5, 30000, 0, true), 0.2 * 30000 * STRIDE);
}

static void roams_cobbles(void **state) {
    (void)state;
    add_field(50, 0.1F, 0.06F);
    finish_level();
    assert_at_least(roam(2, 1500, 0.005F), 0.3 * 1500 * STRIDE);
}

static void roams_loose_shards(void **state) {
    (void)state;
    add_field(6, 2, 0.01F);
    uint64_t seed = 3;
    for (int i = 0; i < 120; i++) {
        fh_vec3 center = random_vector(&seed, 4);
        fh_vec3 c[3];
        for (int k = 0; k < 3; k++) {
            c[k] = random_vector(&seed, 0.7F);
            c[k] = (fh_vec3){c[k].x + center.x, c[k].y + center.y / 8, c[k].z + center.z};
        }
        add_triangle(c[0], c[1], c[2]);
    }
    finish_level();
    assert_at_least(roam(4, 10000, 0.02F), 0.2 * 10000 * STRIDE);
}

/* Some twenty thousand triangles are within reach at once: many times what a batch holds. */
static void walks_and_is_stopped_by_more_triangles_than_it_can_hold(void **state) {
    (void)state;
    add_field(110, 0.006F, 0);
    uint32_t floor_count = ground.count;
    for (uint32_t i = 0; i < floor_count; i++) {
        fh_vec3 c[3];
        for (int k = 0; k < 3; k++) {
            fh_vec3 flat = ground.triangles[i].corners[k];
            c[k] = (fh_vec3){0.45F, flat.x + 0.5F, flat.z};
        }
        add_triangle(c[0], c[1], c[2]);
    }
    finish_level();
    fh_character_def def = fh_default_character_def();
    def.position = (fh_pos){-0.3, 3, 0};
    fh_character_id id;
    fh_character_state now;
    assert_ok(fh_character_create(ground.world, &def, &id));
    for (int tick = 0; tick < 40; tick++) {
        fh_character_input input = fh_default_character_input();
        input.move.x = tick < 15 ? 0 : 1;
        assert_ok(fh_character_set_input(ground.world, id, &input));
        assert_ok(fh_world_step(ground.world, 1.0F / 20));
    }
    assert_ok(fh_character_get_state(ground.world, id, &now));
    assert_true(now.on_ground);
    assert_between(now.position.y, 0, 0.01);
    assert_between(now.position.x, 0.14, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(roams_rocks, clear_level),
        cmocka_unit_test_teardown(the_ledge_guard_never_lets_go_of_rocks, clear_level),
        cmocka_unit_test_teardown(roams_cobbles, clear_level),
        cmocka_unit_test_teardown(roams_loose_shards, clear_level),
        cmocka_unit_test_teardown(walks_and_is_stopped_by_more_triangles_than_it_can_hold, clear_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
