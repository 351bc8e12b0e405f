#ifndef FOOTHOLD_BENCH_BAKING_H
#define FOOTHOLD_BENCH_BAKING_H

/* Prints the time to build a level, beside the time to load it once it is baked. */
void measure_baking(void);

#endif
