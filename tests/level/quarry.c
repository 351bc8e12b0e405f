#include "quarry.h"

#include <stdlib.h>

#define CELLS 6 /* a side. Its 72 triangles need more than one node. */
#define LIFT_KEY (1ULL << 63)

static fh_vec3 floor_point(int x, int z) {
    return (fh_vec3){20.0F * (float)x / CELLS - 10, 0.05F * (float)((x + 2 * z) % 3), 20.0F * (float)z / CELLS - 10};
}

static fh_result create_floor(fh_world *world, fh_shape_id *shape) {
    fh_triangle triangles[2 * CELLS * CELLS];
    uint16_t materials[2 * CELLS * CELLS];
    for (int i = 0; i < 2 * CELLS * CELLS; i++) {
        int x = i / 2 % CELLS;
        int z = i / 2 / CELLS;
        triangles[i] =
            (fh_triangle){{floor_point(x, z), floor_point(x + i % 2, z + 1), floor_point(x + 1, z + 1 - i % 2)}};
        materials[i] = (uint16_t)(300 + i);
    }
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = triangles;
    def.vertex_count = 6 * CELLS * CELLS;
    def.materials = materials;
    return fh_shape_create_mesh(world, &def, shape);
}

static bool create_shapes(fh_world *world, fh_collider_def *defs) {
    static const fh_vec3 ROCK[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0.25F, 0.75F, 0}, {0, 0.25F, 0}};
    static const float HEIGHTS[] = {0, 0.25F, 0.5F, 0, 0.25F, 0.5F, 0, 0.5F, 1};
    static const uint8_t HOLES[] = {0, 0, 0, 1};
    static const uint16_t SANDS[] = {7, 8, 9, 10};
    fh_hull_def rock = {ROCK, 6, sizeof(fh_vec3)};
    fh_hull_def plate = {ROCK, 4, sizeof(fh_vec3)};
    fh_box_def crate = fh_default_box_def();
    fh_height_field_def dune = {HEIGHTS, 3, 3, 2, 4, HOLES, SANDS};
    bool done = create_floor(world, &defs[QUARRY_FLOOR].shape) == FH_OK &&
                fh_shape_create_hull(world, &rock, &defs[QUARRY_ROCK].shape) == FH_OK &&
                fh_shape_create_box(world, &crate, &defs[QUARRY_CRATE].shape) == FH_OK &&
                fh_shape_create_height_field(world, &dune, &defs[QUARRY_DUNE].shape) == FH_OK &&
                fh_shape_create_hull(world, &plate, &defs[QUARRY_PLATE].shape) == FH_OK;
    defs[QUARRY_POOL].shape = defs[QUARRY_LIFT].shape = defs[QUARRY_CRATE].shape;
    return done;
}

static void place_parts(fh_collider_def *defs) {
    static const fh_pos PLACES[QUARRY_PARTS] = {{0, 0, 0},  {4, 0, 0},    {-4, 0.5, 0.125}, {0, 1, 6},
                                                {20, 0, 0}, {0, 2, -6.1}, {7, 0.5, 7}};
    for (uint32_t i = 0; i < QUARRY_PARTS; i++) {
        defs[i] = fh_default_collider_def();
        defs[i].position = PLACES[i];
        defs[i].key = i == QUARRY_LIFT ? FH_KEY_AUTO : 10ULL * i;
        defs[i].fixed = i != QUARRY_LIFT;
    }
    defs[QUARRY_ROCK].rotation = (fh_quat){0, 0.6F, 0, 0.8F};
    defs[QUARRY_ROCK].settings.surface.grip = 0.1F;
    defs[QUARRY_ROCK].settings.surface.material = 65535;
    defs[QUARRY_CRATE].settings.scale = (fh_vec3){-2, 1, 3};
    defs[QUARRY_CRATE].settings.surface.conveyor = (fh_vec3){0.5F, 0, 0};
    defs[QUARRY_CRATE].settings.layers = 5;
    defs[QUARRY_POOL].settings.scale = (fh_vec3){3, 3, 3};
    defs[QUARRY_POOL].settings.trigger = true;
    defs[QUARRY_POOL].settings.volume = FH_VOLUME_WATER;
    defs[QUARRY_PLATE].settings.surface.one_way = true;
    defs[QUARRY_PLATE].settings.surface.launch = (fh_vec3){0, 3, 1};
    defs[QUARRY_LIFT].settings.passive = true;
    defs[QUARRY_LIFT].settings.mask = 0xFF;
}

fh_result quarry_build(fh_world *world, bool backwards, fh_level_collider parts[QUARRY_PARTS]) {
    static const char *const NAMES[QUARRY_PARTS] = {"floor", "rock", "crate", "pool", "d\303\274ne", "", "lift"};
    fh_collider_def defs[QUARRY_PARTS];
    place_parts(defs);
    fh_result result = create_shapes(world, defs) ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
    for (int turn = 0; result == FH_OK && turn < QUARRY_PARTS; turn++) {
        int i = backwards ? QUARRY_PARTS - 1 - turn : turn;
        parts[i].name = NAMES[i];
        result = fh_collider_create(world, &defs[i], &parts[i].collider);
    }
    return result;
}

uint8_t *quarry_bake(bool backwards, size_t *size) {
    fh_world *world = NULL;
    fh_level_collider parts[QUARRY_PARTS];
    bool sized = fh_world_create(NULL, &world) == FH_OK && quarry_build(world, backwards, parts) == FH_OK &&
                 fh_level_save(world, "quarry", parts, QUARRY_PARTS, NULL, 0, size) == FH_OK;
    uint8_t *bytes = sized ? malloc(*size) : NULL;
    if (bytes && fh_level_save(world, "quarry", parts, QUARRY_PARTS, bytes, *size, size) != FH_OK) {
        free(bytes);
        bytes = NULL;
    }
    fh_world_destroy(world);
    return bytes;
}

uint64_t quarry_walk(fh_world *world, int ticks) {
    static const fh_pos STARTS[] = {{1, 0.2, 1},    {3, 0.5, 0},  {-4, 1.1, 0}, {0, 0.2, 5},
                                    {21, 0.3, 3.5}, {0, 2.1, -6}, {7, 1.1, 7}};
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++) {
        fh_character_def def = fh_default_character_def();
        def.position = STARTS[i];
        fh_character_id character = {0};
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){0.5F, 0, 0.25F};
        fh_character_create(world, &def, &character);
        fh_character_set_input(world, character, &input);
    }
    fh_collider_id lift = {0};
    fh_collider_find(world, LIFT_KEY, &lift);
    for (int tick = 1; tick <= ticks; tick++) {
        fh_collider_move(world, lift, (fh_pos){7, 0.5 + 0.01 * tick, 7}, fh_quat_identity());
        fh_world_step(world, 1.0F / 60);
    }
    return fh_world_hash(world);
}
