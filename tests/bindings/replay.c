/* A replay that each binding writes again in its own language. All must print one hash.
 *
 *   replay save FILE      plays it all, and writes a snapshot of the world halfway
 *   replay restore FILE   starts halfway, from a snapshot that any of them wrote
 *   replay bake FILE      writes its colliders as a baked level, and prints the level's id
 *   replay level FILE     walks one character over any baked level
 *
 * Inputs depend only on the tick, and numbers are exact as floats or are rounded once, so no language can differ. */
#include "foothold/foothold.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICKS 1200U
#define HALFWAY 600U
#define TICKS_A_TURN 40U
#define WALKERS 12U
#define SAMPLES 17U /* along each side of the ground */
#define LIFT_KEY 4U
#define LEVEL_TICKS 600U
#define MOST_BYTES 4000000U /* in a snapshot or a level */

static fh_world *world;
static unsigned char bytes[MOST_BYTES];

static void require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "replay: %s failed. %s\n", what, world ? fh_world_error(world) : "");
        exit(1);
    }
}

#define TRY(call) require((call) == FH_OK, #call)

static fh_collider_def placed(uint64_t key, double x, double y, double z) {
    fh_collider_def def = fh_default_collider_def();
    def.key = key;
    def.position = (fh_pos){x, y, z};
    return def;
}

static void add_box(fh_collider_def def, fh_vec3 size) {
    fh_box_def box = fh_default_box_def();
    box.size = size;
    TRY(fh_shape_create_box(world, &box, &def.shape));
    TRY(fh_collider_create(world, &def, NULL));
}

static void add_ground(void) {
    float heights[SAMPLES * SAMPLES];
    for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        heights[i] = (float)(i * 7 % 5) / 16;
    }
    fh_height_field_def field = fh_default_height_field_def();
    field.heights = heights;
    field.columns = field.rows = SAMPLES;
    fh_collider_def def = placed(1, -8, 0, -8);
    TRY(fh_shape_create_height_field(world, &field, &def.shape));
    TRY(fh_collider_create(world, &def, NULL));
}

static void add_ramp_and_rock(void) {
    const float corners[] = {0, 0, 0, 3, 0, 0, 3, 1.5F, 4, 0, 1.5F, 4};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.index_count = 6;
    fh_collider_def ramp = placed(2, -6, 0, 2);
    TRY(fh_shape_create_mesh(world, &mesh, &ramp.shape));
    TRY(fh_collider_create(world, &ramp, NULL));

    const float points[] = {-1, 0, -1, 1, 0, -1, 0, 0, 1.5F, 0, 2, 0};
    fh_hull_def hull = fh_default_hull_def();
    hull.points = points;
    hull.point_count = 4;
    fh_collider_def rock = placed(3, 3, 0, 3);
    rock.settings.scale = (fh_vec3){1.5F, 1, -1};
    TRY(fh_shape_create_hull(world, &hull, &rock.shape));
    TRY(fh_collider_create(world, &rock, NULL));
}

static void build(fh_character_id walkers[WALKERS]) {
    TRY(fh_world_create(NULL, &world));
    add_ground();
    add_ramp_and_rock();
    add_box(placed(LIFT_KEY, 0, 0, 0), (fh_vec3){4, 0.5F, 3});
    fh_collider_def pool = placed(5, 0, 1, -6);
    pool.settings.trigger = true;
    pool.settings.volume = FH_VOLUME_WATER;
    add_box(pool, (fh_vec3){8, 3, 3});

    for (uint32_t i = 0; i < WALKERS; i++) {
        fh_character_def def = fh_default_character_def();
        def.key = 100 + i;
        def.position = (fh_pos){i - 5.5, 1, -1};
        def.settings.walk.speed = 3 + (float)i / 4;
        def.settings.jump.air_jumps = i % 2;
        def.settings.respawn.kill_height = -4;
        TRY(fh_character_create(world, &def, &walkers[i]));
    }
}

static void play(const fh_character_id walkers[WALKERS], uint32_t tick) {
    double time = tick / 60.0;
    fh_collider_id lift;
    TRY(fh_collider_find(world, LIFT_KEY, &lift));
    TRY(fh_collider_move(world, lift, (fh_pos){0, 0.5 - 0.5 * fh_cos(time), 0}, fh_quat_from_euler(0, time / 2, 0)));
    for (uint32_t i = 0; i < WALKERS; i++) {
        uint32_t dice = (tick / TICKS_A_TURN * WALKERS + i + 1) * 2654435761U;
        double heading = (dice >> 24) / 40.0;
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){(float)fh_sin(heading), 0, (float)fh_cos(heading)};
        input.jump = (dice >> 8) % 3 == 0;
        input.crouch = (dice >> 12) % 7 == 0;
        input.sprint = (dice >> 16) % 4 == 0;
        TRY(fh_character_set_input(world, walkers[i], &input));
    }
    TRY(fh_world_step(world, (float)(1.0 / 60)));
}

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    require(fclose(file) == 0, path);
    return size;
}

static void write_file(const char *path, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
}

static uint64_t replay(const char *path, bool restoring) {
    fh_character_id walkers[WALKERS];
    build(walkers);
    if (restoring) {
        TRY(fh_world_restore(world, bytes, read_file(path)));
    } else {
        for (uint32_t tick = 0; tick < HALFWAY; tick++) {
            play(walkers, tick);
        }
        size_t size = 0;
        TRY(fh_world_save(world, bytes, sizeof bytes, &size));
        write_file(path, size);
    }
    for (uint32_t tick = HALFWAY; tick < TICKS; tick++) {
        play(walkers, tick);
    }
    return fh_world_hash(world);
}

static uint64_t bake(const char *path) {
    fh_character_id walkers[WALKERS];
    build(walkers);
    fh_level_collider lift = {.name = "lift"};
    size_t size = 0;
    TRY(fh_collider_find(world, LIFT_KEY, &lift.collider));
    TRY(fh_level_save(world, "replay", &lift, 1, bytes, sizeof bytes, &size));
    write_file(path, size);
    return fh_level_id(world);
}

static uint64_t walk_level(const char *path) {
    fh_start start;
    TRY(fh_world_create(NULL, &world));
    TRY(fh_level_load(world, bytes, read_file(path), NULL, NULL, 0));
    TRY(fh_world_find_start(world, NULL, &start));
    fh_character_def def = fh_default_character_def();
    def.key = 1;
    def.position = start.position;
    def.yaw = start.yaw;
    fh_character_id hero;
    TRY(fh_character_create(world, &def, &hero));
    for (uint32_t tick = 0; tick < LEVEL_TICKS; tick++) {
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){(float)fh_sin(tick / 40.0), 0, (float)fh_cos(tick / 40.0)};
        input.jump = tick % 50 == 0;
        TRY(fh_character_set_input(world, hero, &input));
        TRY(fh_world_step(world, (float)(1.0 / 60)));
    }
    return fh_world_hash(world);
}

int main(int argc, char **argv) {
    const char *action = argc == 3 ? argv[1] : "";
    uint64_t hash = 0;
    if (strcmp(action, "save") == 0 || strcmp(action, "restore") == 0) {
        hash = replay(argv[2], strcmp(action, "restore") == 0);
    } else if (strcmp(action, "bake") == 0) {
        hash = bake(argv[2]);
    } else if (strcmp(action, "level") == 0) {
        hash = walk_level(argv[2]);
    } else {
        (void)fprintf(stderr, "usage: replay save|restore|bake|level FILE\n");
        return 2;
    }
    printf("%016" PRIx64 "\n", hash);
    fh_world_destroy(world);
    return 0;
}
