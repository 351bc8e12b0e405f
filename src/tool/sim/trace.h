/* Trace files: a row for each character at each tick, written as the simulation goes. */
#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "sim/simulation.h"

void trace_write_header(struct output *output);
bool trace_write_tick(struct output *output, const struct simulation *simulation, struct report *report);

#endif
