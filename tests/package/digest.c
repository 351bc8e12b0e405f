/* Walks a crowd through a heap of moving things, asks every kind of query, and prints a digest of it all for each
 * instruction set. Two builds of the library that print the same have given the same bits. */
#include "chance.h"
#include "foothold/foothold.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define THING_COUNT 60
#define CROWD 24
#define TICKS 300
#define REACH 9.0F /* m */

static uint64_t digest_number(uint64_t digest, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (digest ^ bits ^ bits >> 32) * 0x100000001B3ULL;
}

static uint64_t digest_place(uint64_t digest, fh_pos place) {
    return digest_number(digest_number(digest_number(digest, place.x), place.y), place.z);
}

static fh_pos place_on_ground(uint64_t *seed, double height) {
    fh_vec3 at = random_vector(seed, REACH);
    return (fh_pos){at.x, height, at.z};
}

static bool add_thing(fh_world *world, uint64_t *seed, int number, fh_collider_id *thing) {
    fh_vec3 points[12];
    for (int i = 0; i < 12; i++) {
        points[i] = random_vector(seed, 0.9F);
    }
    fh_mesh_def mesh = fh_default_mesh_def();
    fh_hull_def hull = fh_default_hull_def();
    mesh.vertices = hull.points = points;
    mesh.vertex_count = hull.point_count = 12;
    fh_collider_def def = fh_default_collider_def();
    def.position = place_on_ground(seed, 0);
    def.rotation = random_rotation(seed);
    def.settings.trigger = number % 7 == 0;
    fh_result made =
        number % 2 ? fh_shape_create_mesh(world, &mesh, &def.shape) : fh_shape_create_hull(world, &hull, &def.shape);
    return made == FH_OK && fh_collider_create(world, &def, thing) == FH_OK;
}

static bool populate(fh_world *world, uint64_t *seed, fh_collider_id *things, fh_character_id *crowd) {
    fh_collider_def ground = fh_default_collider_def();
    bool built = fh_shape_create_box(world, &(fh_box_def){{0, -1, 0}, {30, 2, 30}}, &ground.shape) == FH_OK &&
                 fh_collider_create(world, &ground, NULL) == FH_OK;
    for (int i = 0; i < THING_COUNT && built; i++) {
        built = add_thing(world, seed, i, &things[i]);
    }
    for (int i = 0; i < CROWD && built; i++) {
        fh_character_def def = fh_default_character_def();
        def.position = place_on_ground(seed, 2);
        built = fh_character_create(world, &def, &crowd[i]) == FH_OK;
    }
    return built;
}

static uint64_t digest_queries(uint64_t digest, const fh_world *world, uint64_t *seed) {
    fh_capsule capsule = fh_default_capsule();
    capsule.feet = place_on_ground(seed, 0.1);
    fh_vec3 path = random_vector(seed, REACH);
    fh_probe probe = fh_default_probe();
    probe.box.center = capsule.feet;
    probe.box.rotation = random_rotation(seed);
    fh_hit ray = {.triangle = 0};
    fh_hit sweep = {.triangle = 0};
    fh_probe_result ground = {.hit_count = 0};
    fh_overlap overlap = {.triangle = 0};
    fh_pos room = {0, 0, 0};
    uint32_t overlaps = 0;
    uint32_t events = 0;
    fh_world_cast_ray(world, &(fh_ray){capsule.feet, path, false}, NULL, &ray);
    fh_world_cast_capsule(world, &capsule, path, NULL, &sweep);
    fh_world_probe_ground(world, &probe, NULL, &ground);
    fh_world_overlap_box(world, &probe.box, capsule.up, NULL, &overlap, 1, &overlaps);
    fh_world_find_room(world, &capsule, REACH, NULL, &room);
    fh_world_get_trigger_events(world, NULL, 0, &events);
    digest = digest_place(digest_place(digest_place(digest, ray.point), sweep.point), ground.mean.point);
    return digest_place(digest_place(digest, room), (fh_pos){overlap.depth, overlap.way_up, events});
}

static bool print_digest(fh_world *world) {
    uint64_t seed = 1;
    uint64_t digest = 0;
    fh_collider_id things[THING_COUNT];
    fh_character_id crowd[CROWD];
    bool good = populate(world, &seed, things, crowd);
    for (int tick = 0; tick < TICKS && good; tick++) {
        fh_character_input input = {.move = random_vector(&seed, 2), .jump = tick % 5 == 0};
        good = fh_character_set_input(world, crowd[tick % CROWD], &input) == FH_OK;
        for (int i = 0; i < 6 && good; i++) {
            fh_pos at = {3 * i - 8, 0.2, 6 * fh_sin(i + tick / 200.0)};
            fh_quat turn = fh_quat_from_euler(i, tick / 100.0, 0);
            good = (tick ? fh_collider_move : fh_collider_teleport)(world, things[i], at, turn) == FH_OK;
        }
        good = good && fh_world_step(world, 1.0F / 60) == FH_OK;
        digest = digest_queries(digest, world, &seed);
    }
    printf("simd %d: world %016" PRIx64 ", queries %016" PRIx64 "\n", (int)fh_world_simd(world), fh_world_hash(world),
           digest);
    return good;
}

int main(void) {
    bool good = true;
    for (int simd = FH_SIMD_BEST; simd <= FH_SIMD_WASM; simd++) {
        fh_world_def def = fh_default_world_def();
        def.simd = (fh_simd)simd;
        fh_world *world = NULL;
        if (fh_world_create(&def, &world) == FH_OK) {
            good = print_digest(world) && good;
        }
        fh_world_destroy(world);
    }
    return !good;
}
