#ifndef FOOTHOLD_BENCH_ROUTES_H
#define FOOTHOLD_BENCH_ROUTES_H

#include "level.h"

/* It releases the level. */
void measure_routes(const char *name, level ground);
void measure_chase(const char *name, level ground);

#endif
