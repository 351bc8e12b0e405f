/* bench --net */
#ifndef FOOTHOLD_BENCH_NET_NET_H
#define FOOTHOLD_BENCH_NET_NET_H

#include <stdint.h>

/* Returns the exit status: 1 if the bytes or the pops miss their targets, neither of which depends on the machine. */
int run_net_bench(const char *seed);
/* The time that a server's tick takes with many players. */
void measure_net_load(uint64_t seed);

#endif
