/* Characters with random keys who walk on a flat floor, 2 m apart: the scene for timing the calls round a step. */
#ifndef FOOTHOLD_BENCH_PLAZA_H
#define FOOTHOLD_BENCH_PLAZA_H

#include "contender.h"

typedef struct plaza {
    fh_world *world;
    fh_character_id *crowd;
    uint32_t count;
} plaza;

/* `def` may be null. */
plaza plaza_create(const fh_world_def *def, uint32_t count);
/* A box about the origin. */
fh_collider_def plaza_box(const plaza *p, fh_vec3 size);
void plaza_step(const plaza *p);
/* The least of several rounds, in seconds. It destroys the plaza. */
double plaza_time(plaza p, void (*job)(const plaza *p));
void plaza_destroy(plaza p);

/* ---- growth.c, server.c, town.c ---- */

void measure_growth(void);
void measure_server(void);
void measure_towns(void);

#endif
