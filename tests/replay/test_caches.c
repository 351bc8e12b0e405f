/* A cache never changes a result: runs with caches, without them, and dropping them at random all give one history. */
#include "../library/chance.h"
#include "../library/testing.h"
#include "town.h"

#include "mover/mover.h"
#include "world/cache.h"

#include <string.h>

#define TICKS 400
#define WALKERS 30
#define FIELD_CELLS 24

typedef enum cache_use {
    KEEP,
    DROP_AT_RANDOM,
    DO_WITHOUT
} cache_use;

/* How many times each kind of cache was in use as a tick began. */
static struct { uint32_t listed, anchored, patched, resting, calm, in_clearing; } used;

static void drop_caches(fh_world *world, cache_use use, uint64_t *seed) {
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        const capsule_cache *cache = &space_of(world)->caches[index];
        used.listed += cache->near.listed;
        used.anchored += cache->near.listed && cache->near.anchor.generation;
        used.patched += cache->near.patch.collider && cache->near.patch.error < FLT_MAX;
        used.in_clearing += cache->air.found;
        used.resting += mover_at(world, index)->rests;
        used.calm += is_known_calm(world, cache->calm);
        if (use == DO_WITHOUT || (use == DROP_AT_RANDOM && random_bits(seed) % 8 == 0)) {
            fh_capsule_drop_cache(world, index, use == DO_WITHOUT ? UINT32_MAX : 0);
            movers_of(world)->movers[index].rests = false;
        }
        if (use == DO_WITHOUT) {
            space_of(world)->caches[index].calm = NOT_CALM;
        }
    }
}

static uint64_t history_of(fh_world *world, void (*prepare)(fh_world *, int), cache_use use) {
    uint64_t seed = 1;
    uint64_t history = 0;
    memset(&used, 0, sizeof used);
    for (int tick = 1; tick <= TICKS; tick++) {
        drop_caches(world, use, &seed);
        prepare(world, tick);
        assert_ok(fh_world_step(world, TOWN_DT));
        history = history * 31 + fh_world_hash(world);
    }
    assert_true(use == DO_WITHOUT ? used.listed <= capsule_count(world) : used.listed > TICKS);
    fh_world_destroy(world);
    return history;
}

static void the_town_runs_the_same(void **state) {
    (void)state;
    uint64_t kept = history_of(town_create(NULL, false), town_prepare, KEEP);
    assert_int_equal(history_of(town_create(NULL, false), town_prepare, DROP_AT_RANDOM), kept);
    assert_int_equal(history_of(town_create(NULL, false), town_prepare, DO_WITHOUT), kept);
}

/* Terraces, with walls, corners and many ties, and slivers strewn over them. Or else slopes that meet at every slight
 * angle, with fewer slivers. */
static fh_shape_id rubble_shape(fh_world *world, bool slopes, uint64_t *seed) {
    static fh_triangle triangles[3 * FIELD_CELLS * FIELD_CELLS];
    float heights[FIELD_CELLS + 1][FIELD_CELLS + 1];
    for (int i = 0; i < (FIELD_CELLS + 1) * (FIELD_CELLS + 1); i++) {
        uint32_t kind = random_bits(seed) % 16;
        float height = kind == 0 ? 4.0F : kind < 4 ? 0.3F : 0.0F;
        if (slopes) {
            height = kind < 4 ? 0 : powf(10, random_between(seed, kind < 10 ? -5 : -1.5F, -0.3F));
        }
        heights[i / (FIELD_CELLS + 1)][i % (FIELD_CELLS + 1)] = height;
    }
    for (size_t i = 0; i < (size_t)FIELD_CELLS * FIELD_CELLS; i++) {
        fh_vec3 c[4];
        for (size_t k = 0; k < 4; k++) {
            size_t x = i % FIELD_CELLS + k % 2;
            size_t z = i / FIELD_CELLS + k / 2;
            c[k] = vec((float)x - FIELD_CELLS / 2.0F, heights[x][z], (float)z - FIELD_CELLS / 2.0F);
        }
        fh_vec3 along = vec_mul(random_vector(seed, 1.5F), vec(1, 0.1F, 1));
        along = vec_scale(along, slopes && i % 8 != 0 ? 0.0F : 1.0F);
        fh_vec3 aside = random_vector(seed, powf(10, random_between(seed, -6, -2)));
        triangles[3 * i] = (fh_triangle){{c[0], c[2], c[3]}};
        triangles[3 * i + 1] = (fh_triangle){{c[0], c[3], c[1]}};
        triangles[3 * i + 2] =
            (fh_triangle){{c[0], vec_add(c[0], along), vec_along(vec_add(c[0], aside), along, 0.4F)}};
    }
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = triangles;
    mesh.vertex_count = 3 * COUNT_OF(triangles);
    fh_shape_id shape;
    assert_ok(fh_shape_create_mesh(world, &mesh, &shape));
    return shape;
}

/* The variant's bits choose a turn, a scale, a distant place, a size of walker, slopes and faces that are 40 m wide. */
static fh_world *rubble_create(uint32_t variant) {
    uint64_t seed = variant;
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    fh_collider_def ground = fh_default_collider_def();
    ground.shape = rubble_shape(world, variant & 16U, &seed);
    ground.rotation = variant & 1U ? random_rotation(&seed) : ground.rotation;
    ground.settings.scale = variant & 2U ? vec(1.7F, 0.9F, -1.2F) : ground.settings.scale;
    ground.position = variant & 4U ? (fh_pos){9e8, -3e7, 12345} : ground.position;
    ground.key = 0;
    fh_collider_def crate = ground;
    ground.settings.scale = vec_mul(ground.settings.scale, variant & 32U ? vec(40, 4, 40) : vec_all(1));
    assert_ok(fh_collider_create(world, &ground, NULL));
    fh_box_def box = fh_default_box_def();
    assert_ok(fh_shape_create_box(world, &box, &crate.shape));
    for (uint32_t i = 0; i < WALKERS; i++) {
        fh_character_def def = fh_default_character_def();
        def.settings.mover.radius = variant & 8U ? 0.15F : 0.3F;
        def.settings.mover.up = fh_quat_rotate(ground.rotation, vec_up(1));
        def.settings.mover.collide_movers = i % 4 == 0;
        def.settings.walk.ledge_guard = i % 5 == 0;
        def.settings.respawn.enabled = false;
        def.key = i;
        fh_vec3 spot = vec_flat(random_vector(&seed, 8));
        def.position = pos_offset(ground.position, fh_quat_rotate(ground.rotation, vec_add(spot, vec_up(3))));
        fh_character_id id;
        assert_ok(fh_character_create(world, &def, &id));
        crate.key = i + 1;
        crate.position = pos_offset(ground.position, fh_quat_rotate(ground.rotation, spot));
        crate.settings.surface.one_way = i % 10 == 1;
        crate.settings.surface.standable = i % 10 != 2;
        assert_ok(fh_collider_create(world, &crate, NULL));
    }
    return world;
}

/* Walkers keep a heading for long enough to stand pressed into corners. Crates come and go. */
static void rubble_prepare(fh_world *world, int tick) {
    for (uint32_t i = 0; i < WALKERS; i++) {
        uint64_t seed = scramble(((uint32_t)tick + 7 * i) / 50 * WALKERS + i);
        fh_character_input input = {.move = random_vector(&seed, i % 6 ? 1 : 0)};
        input.jump = random_bits(&seed) % 4 == 0;
        input.crouch = random_bits(&seed) % 4 == 0;
        fh_character_id id;
        assert_ok(fh_character_find(world, i, &id));
        assert_ok(fh_character_set_input(world, id, &input));
    }
    if (tick % 40 == 0) {
        fh_collider_id crate;
        fh_collider_settings settings;
        assert_ok(fh_collider_find(world, (uint64_t)tick / 80 + 1, &crate));
        assert_ok(fh_collider_get_settings(world, crate, &settings));
        settings.enabled = !settings.enabled;
        assert_ok(fh_collider_set_settings(world, crate, &settings));
    }
}

static void rubble_runs_the_same(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 16; variant++) {
        uint64_t kept = history_of(rubble_create(variant), rubble_prepare, KEEP);
        assert_int_equal(history_of(rubble_create(variant), rubble_prepare, DROP_AT_RANDOM), kept);
        assert_int_equal(history_of(rubble_create(variant), rubble_prepare, DO_WITHOUT), kept);
    }
}

static void slopes_run_the_same(void **state) {
    (void)state;
    const uint32_t variants[] = {16, 17, 22, 27, 31, 48, 53, 58};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        uint64_t kept = history_of(rubble_create(variants[i]), rubble_prepare, KEEP);
        assert_at_least(used.patched, TICKS);
        assert_int_equal(history_of(rubble_create(variants[i]), rubble_prepare, DO_WITHOUT), kept);
    }
}

static void move_by(fh_world *world, uint64_t key, fh_vec3 way, fh_vec3 turn) {
    fh_collider_id id;
    fh_collider_state now;
    assert_ok(fh_collider_find(world, key, &id));
    assert_ok(fh_collider_get_state(world, id, &now));
    fh_quat turned = fh_quat_multiply(now.rotation, fh_quat_from_axis_angle(turn, vec_length(turn)));
    assert_ok(fh_collider_move(world, id, pos_offset(now.position, fh_quat_rotate(now.rotation, way)), turned));
}

/* The rubble sails, turns and rocks under its walkers, and is stretched once. */
static void ship_prepare(fh_world *world, int tick) {
    rubble_prepare(world, tick);
    move_by(world, 0, vec(0.03F, 0, 0.01F), vec(tick / 50 % 2 ? 0.001F : -0.001F, 0.01F, 0));
    if (tick == TICKS / 2) {
        fh_collider_id ship;
        assert_ok(fh_collider_find(world, 0, &ship));
        assert_ok(fh_collider_set_field(world, ship, "scale", (double[]){1.1, 0.8, 1}, 3));
    }
}

/* Crates slide for a while, lie still, and are teleported. */
static void props_prepare(fh_world *world, int tick) {
    rubble_prepare(world, tick);
    for (uint64_t key = 7; key <= 16; key++) {
        uint64_t seed = scramble(((uint64_t)tick + 9 * key) / 40 * WALKERS + key);
        if (random_bits(&seed) % 3 == 0) {
            move_by(world, key, vec_flat(random_vector(&seed, 0.1F)), vec_zero());
        }
    }
    if (tick % 25 == 0) {
        fh_collider_id crate;
        fh_character_id walker;
        fh_character_state now;
        assert_ok(fh_collider_find(world, 20 + (uint64_t)tick / 100, &crate));
        assert_ok(fh_character_find(world, (uint64_t)tick / 25 * 6 % WALKERS, &walker));
        assert_ok(fh_character_get_state(world, walker, &now));
        assert_ok(fh_collider_teleport(world, crate, pos_offset(now.position, vec(0.6F, 0.2F, 0)), fh_quat_identity()));
    }
}

static void rubble_that_sails_runs_the_same(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 32; variant += 3) {
        uint64_t kept = history_of(rubble_create(variant), ship_prepare, KEEP);
        assert_at_least(used.anchored, TICKS);
        assert_at_least(used.patched, TICKS);
        assert_int_equal(history_of(rubble_create(variant), ship_prepare, DROP_AT_RANDOM), kept);
        assert_int_equal(history_of(rubble_create(variant), ship_prepare, DO_WITHOUT), kept);
    }
}

static void rubble_with_loose_props_runs_the_same(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 16; variant += 3) {
        uint64_t kept = history_of(rubble_create(variant), props_prepare, KEEP);
        assert_at_least(used.resting, TICKS);
        assert_at_least(used.calm, TICKS);
        assert_int_equal(history_of(rubble_create(variant), props_prepare, DROP_AT_RANDOM), kept);
        assert_int_equal(history_of(rubble_create(variant), props_prepare, DO_WITHOUT), kept);
    }
}

/* Each walker stands on its crate, which rises clear of the rubble and comes down into it again. */
static void lifts_prepare(fh_world *world, int tick) {
    for (uint64_t key = 1; key <= WALKERS; key++) {
        move_by(world, key, vec(0.004F, tick < TICKS / 2 ? 0.03F : -0.033F, 0), vec(0, (float)(key % 2) / 100, 0));
    }
    if (tick > TICKS - TICKS / 3) {
        rubble_prepare(world, tick);
    }
}

static void lifts_over_rubble_run_the_same(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 16; variant += 3) {
        uint64_t kept = history_of(rubble_create(variant), lifts_prepare, KEEP);
        assert_at_least(used.in_clearing, TICKS / 4.0);
        assert_int_equal(history_of(rubble_create(variant), lifts_prepare, DROP_AT_RANDOM), kept);
        assert_int_equal(history_of(rubble_create(variant), lifts_prepare, DO_WITHOUT), kept);
    }
}

static void distant_changes_spoil_no_cache(void **state) {
    (void)state;
    fh_world *world = rubble_create(0);
    fh_collider_def far = fh_default_collider_def();
    assert_ok(fh_shape_create_box(world, &(fh_box_def){{0, 0, 0}, {1, 1, 1}}, &far.shape));
    far.position.x = 5000;
    far.key = 100;
    assert_ok(fh_collider_create(world, &far, NULL));
    for (int tick = 0; tick < 120; tick++) {
        assert_ok(fh_world_step(world, TOWN_DT));
    }
    uint32_t resting = 0;
    for (far.key++; far.key < 140; far.key++) {
        assert_ok(fh_collider_create(world, &far, NULL));
        move_by(world, 100, vec(3, 0, 0), vec_zero());
        assert_ok(fh_world_begin_tick(world, TOWN_DT));
        for (uint32_t index = 0; index < WALKERS; index++) {
            assert_true(capsule_is_calm(world, index));
            assert_true(!mover_at(world, index)->rests || watch_holds(world, &space_of(world)->caches[index].rest));
            resting += mover_at(world, index)->rests;
        }
    }
    assert_at_least(resting, 10 * WALKERS);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_town_runs_the_same),
        cmocka_unit_test(rubble_runs_the_same),
        cmocka_unit_test(slopes_run_the_same),
        cmocka_unit_test(rubble_that_sails_runs_the_same),
        cmocka_unit_test(rubble_with_loose_props_runs_the_same),
        cmocka_unit_test(lifts_over_rubble_run_the_same),
        cmocka_unit_test(distant_changes_spoil_no_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
