#include "seeded_levels.h"

#include "chance.h"
#include "testing.h"

#include <math.h>

#define SLABS_ACROSS 3
#define SLAB_SPACING 3.5 /* m, where a slab is 2.4 to 4 wide */

static fh_quat turned(double heading) { return fh_quat_from_euler(0, heading, 0); }

static void add_box(fh_world *world, fh_vec3 size, fh_pos position, fh_quat rotation) {
    fh_box_def box = fh_default_box_def();
    box.size = size;
    fh_collider_def def = fh_default_collider_def();
    def.position = position;
    def.rotation = rotation;
    assert_ok(fh_shape_create_box(world, &box, &def.shape));
    assert_ok(fh_collider_create(world, &def, NULL));
}

void build_raft(fh_world *world, uint64_t *seed) {
    for (int i = 0; i < SLABS_ACROSS * SLABS_ACROSS; i++) {
        fh_vec3 size = {random_between(seed, 2.4F, 4), 0.5F, 0};
        size.z = random_between(seed, 2.4F, 4);
        double height = i > 0 ? random_between(seed, -1.2F, 0.8F) : -0.25;
        double tilt = i % 2 ? random_between(seed, -0.5F, 0.5F) : 0;
        int row = i / SLABS_ACROSS;
        add_box(world, size, (fh_pos){i % SLABS_ACROSS * SLAB_SPACING, height, row * SLAB_SPACING},
                fh_quat_from_euler(tilt, random_between(seed, 0, 3), 0));
    }
}

void build_ledge(fh_world *world, uint64_t *seed) {
    double heading = random_between(seed, 0, 1.5F);
    double out = 3 - random_between(seed, 0.3F, 0.5F);
    add_box(world, (fh_vec3){9, 0.5F, 6}, (fh_pos){0, -0.25, 0}, turned(heading));
    add_box(world, (fh_vec3){6, 6, 0.01F}, (fh_pos){out * fh_sin(heading), 3, out * fh_cos(heading)}, turned(heading));
}

void build_lumber_room(fh_world *world, uint64_t *seed) {
    add_box(world, (fh_vec3){14, 1, 14}, (fh_pos){0, -0.5, 0}, turned(0));
    add_box(world, (fh_vec3){15, 12, 1}, (fh_pos){0, 6, -7.5}, turned(0));
    add_box(world, (fh_vec3){15, 12, 1}, (fh_pos){0, 6, 7.5}, turned(0));
    add_box(world, (fh_vec3){1, 12, 15}, (fh_pos){7.5, 6, 0}, turned(0));
    add_box(world, (fh_vec3){1, 12, 15}, (fh_pos){-7.5, 6, 0}, turned(0));
    for (int i = 0; i < 16; i++) {
        fh_vec3 size = {random_between(seed, 0.3F, 2.5F), 0, 0};
        size.y = random_between(seed, 0.2F, 3);
        size.z = random_between(seed, 0.05F, 2.5F);
        fh_pos at = {random_between(seed, -6, 6), size.y / 2, 0};
        at.z = random_between(seed, -6, 6);
        if (at.x * at.x + at.z * at.z >= 5) {
            double lean = i % 4 ? 0 : random_between(seed, -0.6F, 0.6F);
            add_box(world, size, at, fh_quat_from_euler(lean, random_between(seed, 0, 3), 0));
        }
    }
}

static void add_maze_walls(fh_world *world, uint64_t *seed, double heading, bool along_z) {
    for (int row = 0; row <= 5; row++) {
        for (int room = 0; room < 5; room++) {
            float gap = row == 0 || row == 5 ? 0 : fmaxf(random_between(seed, -0.5F, 1.4F), 0);
            float thickness = random_between(seed, 0.02F, 0.3F);
            double across = -7.5 + 3 * row;
            double along = (float)(3 * room - 6) + gap / 2;
            double x = along_z ? across : along;
            double z = along_z ? along : across;
            fh_pos at = {x * fh_cos(heading) + z * fh_sin(heading), 3, -x * fh_sin(heading) + z * fh_cos(heading)};
            add_box(world, along_z ? (fh_vec3){thickness, 6, 3 - gap} : (fh_vec3){3 - gap, 6, thickness}, at,
                    turned(heading));
        }
    }
}

void build_maze(fh_world *world, uint64_t *seed) {
    double heading = random_between(seed, 0, 1.5F);
    add_box(world, (fh_vec3){15, 1, 15}, (fh_pos){0, -0.5, 0}, turned(heading));
    add_maze_walls(world, seed, heading, false);
    add_maze_walls(world, seed, heading, true);
}

void build_beams(fh_world *world, uint64_t *seed) {
    add_box(world, (fh_vec3){3, 1, 3}, (fh_pos){0, -0.5, 0}, turned(0));
    fh_pos start = {0, 0, 0};
    double heading = 0;
    for (int i = 0; i < 7; i++) {
        float length = random_between(seed, 3, 6);
        float width = random_between(seed, 0.3F, 1.6F);
        heading += random_between(seed, -1.6F, 1.6F);
        fh_pos end = {start.x + length * fh_sin(heading), start.y, start.z + length * fh_cos(heading)};
        add_box(world, (fh_vec3){width, 0.3F, length + width},
                (fh_pos){(start.x + end.x) / 2, start.y - 0.15, (start.z + end.z) / 2}, turned(heading));
        start = end;
        start.y += random_between(seed, -0.25F, 0.25F);
    }
}

void build_spiral_stair(fh_world *world, uint64_t *seed) {
    add_box(world, (fh_vec3){3, 1, 3}, (fh_pos){0, -0.5, 0}, turned(0));
    float radius = random_between(seed, 1.5F, 3);
    float rise = random_between(seed, 0.12F, 0.28F);
    float turn = random_between(seed, 0.3F, 0.45F) / radius;
    float width = random_between(seed, 0.8F, 1.8F);
    double first = random_between(seed, 0, 6);
    for (int i = 0; i < 40; i++) {
        double heading = first + (float)i * turn;
        fh_pos at = {radius * fh_sin(heading), rise * (float)i - 0.05, radius * fh_cos(heading)};
        add_box(world, (fh_vec3){0.6F, 0.1F, width}, at, turned(heading));
    }
}
