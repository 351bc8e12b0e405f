#include "plaza.h"

#include "heat.h"

#include <math.h>
#include <stdlib.h>

#define PLAZA_ROUNDS 9

fh_collider_def plaza_box(const plaza *p, fh_vec3 size) {
    fh_box_def box = fh_default_box_def();
    box.size = size;
    fh_collider_def def = fh_default_collider_def();
    require(fh_shape_create_box(p->world, &box, &def.shape), p->world);
    return def;
}

void plaza_step(const plaza *p) { require(fh_world_step(p->world, BENCH_DT), p->world); }

plaza plaza_create(const fh_world_def *def, uint32_t count) {
    plaza p = {NULL, allocate(count, sizeof *p.crowd), count};
    require(fh_world_create(def, &p.world), NULL);
    fh_collider_def floor = plaza_box(&p, (fh_vec3){2000, 1, 2000});
    floor.position.y = -0.5;
    require(fh_collider_create(p.world, &floor, NULL), p.world);
    uint64_t seed = 1;
    uint32_t side = (uint32_t)ceil(sqrt(count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / side;
        float heading = 2 * (float)FH_PI * chance(&seed);
        fh_character_def walker = fh_default_character_def();
        walker.position = (fh_pos){2.0 * (i % side) - side, 0.01, 2.0 * row - side};
        walker.key = seed >> 2;
        fh_character_input input = {.move = {cosf(heading), 0, sinf(heading)}};
        require(fh_character_create(p.world, &walker, &p.crowd[i]), p.world);
        require(fh_character_set_input(p.world, p.crowd[i], &input), p.world);
    }
    plaza_step(&p);
    return p;
}

void plaza_destroy(plaza p) {
    fh_world_destroy(p.world);
    free(p.crowd);
}

double plaza_time(plaza p, void (*job)(const plaza *p)) {
    double least = HUGE_VAL;
    for (int round = 0; round < PLAZA_ROUNDS; round++) {
        double start = seconds_now();
        job(&p);
        least = fmin(least, seconds_now() - start);
    }
    plaza_destroy(p);
    return least;
}
