#include "level.h"

#include "model/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WALL_HEIGHT 12.0F
#define TRIES_PER_SPAWN 1000
/* A big triangle counts for no more than this, in m^2, so that one vast floor does not take all the walkers. */
#define LARGEST_WEIGHT 25.0

static void give_up(const char *why) {
    (void)fprintf(stderr, "bench: %s\n", why);
    exit(1);
}

void require(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        give_up(world ? fh_world_error(world) : fh_result_name(result));
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) {
        give_up("out of memory");
    }
    return memory;
}

static void add_triangle(level *ground, fh_vec3 a, fh_vec3 b, fh_vec3 c) {
    if (ground->triangle_count == ground->capacity) {
        ground->capacity = 2 * ground->capacity + 64;
        fh_triangle *larger = allocate(ground->capacity, sizeof *larger);
        if (ground->triangles) {
            memcpy(larger, ground->triangles, ground->triangle_count * sizeof *larger);
        }
        free(ground->triangles);
        ground->triangles = larger;
    }
    ground->triangles[ground->triangle_count++] = (fh_triangle){{a, b, c}};
    ground->lowest = fmin(ground->lowest, fminf(fminf(a.y, b.y), c.y));
}

/* Anticlockwise from outside, since Jolt's triangles have one side. */
static void add_block(level *ground, fh_vec3 lower, fh_vec3 upper) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    fh_vec3 c[8];
    for (int i = 0; i < 8; i++) {
        c[i] = (fh_vec3){i & 1 ? upper.x : lower.x, i & 2 ? upper.y : lower.y, i & 4 ? upper.z : lower.z};
    }
    for (int i = 0; i < 6; i++) {
        add_triangle(ground, c[sides[i][0]], c[sides[i][1]], c[sides[i][2]]);
        add_triangle(ground, c[sides[i][0]], c[sides[i][2]], c[sides[i][3]]);
    }
}

static void add_wall(level *ground, float x0, float z0, float x1, float z1) {
    add_triangle(ground, (fh_vec3){x0, -3, z0}, (fh_vec3){x1, -3, z1}, (fh_vec3){x1, WALL_HEIGHT, z1});
    add_triangle(ground, (fh_vec3){x0, -3, z0}, (fh_vec3){x1, WALL_HEIGHT, z1}, (fh_vec3){x0, WALL_HEIGHT, z0});
}

level level_field(uint32_t cells, float cell_size, float hills, float noise) {
    level ground = {.half_width = (float)cells * cell_size / 2};
    for (uint32_t i = 0; i < cells * cells; i++) {
        fh_vec3 c[4];
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t column = i % cells + k % 2;
            uint32_t row = i / cells + k / 2;
            uint64_t seed = ((uint64_t)column * 7919 + row) * ((uint64_t)row * 104729 + column + 13);
            float x = (float)column * cell_size - ground.half_width;
            float z = (float)row * cell_size - ground.half_width;
            c[k] = (fh_vec3){x, hills * sinf(x * 0.35F) * cosf(z * 0.27F) + noise * chance(&seed), z};
        }
        add_triangle(&ground, c[0], c[2], c[3]);
        add_triangle(&ground, c[0], c[3], c[1]);
    }
    float edge = ground.half_width - 0.1F;
    add_wall(&ground, -edge, -edge, edge, -edge);
    add_wall(&ground, edge, -edge, edge, edge);
    add_wall(&ground, edge, edge, -edge, edge);
    add_wall(&ground, -edge, edge, -edge, -edge);
    return ground;
}

level level_courtyard(void) {
    level ground = level_field(20, 3, 0, 0);
    for (int i = 0; i < 36; i++) {
        int row = i / 6;
        float x = (float)(i % 6) * 10 - 28;
        float z = (float)row * 10 - 28;
        for (int stair = 0; stair < 8 && i % 2 == row % 2; stair++) {
            float inset = 0.3F * (float)stair;
            add_block(&ground, (fh_vec3){x + inset, 0.18F * (float)stair, z},
                      (fh_vec3){x + 6 - inset, 0.18F * (float)(stair + 1), z + 4});
        }
        add_block(&ground, (fh_vec3){x + 1, 0, z + 6}, (fh_vec3){x + 2 + (float)(i % 4), 4, z + 7});
    }
    return ground;
}

level level_load(const char *path) {
    struct report report = {0};
    struct model *model = model_load(path, MODEL_GEOMETRY, &report);
    if (!model) {
        give_up(report.error);
    }
    level ground = {0};
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct model_mesh *mesh = &model->meshes.items[part->mesh];
        for (size_t k = 0; k < mesh->indices.count; k += 3) {
            const uint32_t *corners = &mesh->indices.items[k];
            add_triangle(&ground, model_rest_position(model, part, corners[0]),
                         model_rest_position(model, part, corners[1]), model_rest_position(model, part, corners[2]));
        }
    }
    model_destroy(model);
    return ground;
}

fh_shape_id level_shape(const level *ground, fh_world *world) {
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = ground->triangles;
    mesh.vertex_count = 3 * ground->triangle_count;
    fh_shape_id shape;
    require(fh_shape_create_mesh(world, &mesh, &shape), world);
    return shape;
}

/* The running total of the area that faces up. */
static double *level_weights(const level *ground) {
    double *totals = allocate(ground->triangle_count, sizeof *totals);
    double total = 0;
    for (uint32_t i = 0; i < ground->triangle_count; i++) {
        const fh_vec3 *c = ground->triangles[i].corners;
        fh_pos u = {c[1].x - c[0].x, c[1].y - c[0].y, c[1].z - c[0].z};
        fh_pos v = {c[2].x - c[0].x, c[2].y - c[0].y, c[2].z - c[0].z};
        double up = u.z * v.x - u.x * v.z;
        double side = hypot(u.y * v.z - u.z * v.y, u.x * v.y - u.y * v.x);
        totals[i] = total += side < 0.75 * up ? fmin(up / 2, LARGEST_WEIGHT) : 0;
    }
    return totals;
}

static fh_pos random_place(const level *ground, const double *totals, uint64_t *seed) {
    double wanted = chance(seed) * totals[ground->triangle_count - 1];
    uint32_t low = 0;
    for (uint32_t high = ground->triangle_count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        low = totals[middle] <= wanted ? middle + 1 : low;
        high = totals[middle] <= wanted ? high : middle;
    }
    const fh_vec3 *c = ground->triangles[low].corners;
    double a = sqrt((double)chance(seed));
    double b = a * chance(seed);
    return (fh_pos){c[0].x * (1 - a) + c[1].x * (a - b) + c[2].x * b,
                    c[0].y * (1 - a) + c[1].y * (a - b) + c[2].y * b + 0.15,
                    c[0].z * (1 - a) + c[1].z * (a - b) + c[2].z * b};
}

static bool is_taken(const fh_pos *spawns, uint32_t count, fh_pos at) {
    for (uint32_t i = 0; i < count; i++) {
        if (fabs(at.x - spawns[i].x) < 1 && fabs(at.z - spawns[i].z) < 1 && fabs(at.y - spawns[i].y) < 2) {
            return true;
        }
    }
    return false;
}

fh_pos *level_spawns(const level *ground, uint32_t count) {
    fh_world *world = NULL;
    require(fh_world_create(NULL, &world), NULL);
    fh_collider_def def = fh_default_collider_def();
    def.shape = level_shape(ground, world);
    require(fh_collider_create(world, &def, NULL), world);
    double *totals = level_weights(ground);
    fh_pos *spawns = allocate(count, sizeof *spawns);
    uint64_t seed = 1;
    for (uint32_t found = 0, tries = 0; found < count; tries++) {
        if (tries > TRIES_PER_SPAWN * count) {
            give_up("the level has no room for so many walkers");
        }
        fh_capsule capsule = fh_default_capsule();
        capsule.feet = random_place(ground, totals, &seed);
        bool fits = false;
        require(fh_world_capsule_fits(world, &capsule, NULL, &fits), NULL);
        if (fits && !is_taken(spawns, found, capsule.feet)) {
            spawns[found++] = capsule.feet;
        }
    }
    free(totals);
    fh_world_destroy(world);
    return spawns;
}

void level_release(level *ground) { free(ground->triangles); }
