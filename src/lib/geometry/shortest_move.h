/* The shortest move that takes a body out of several half-spaces at once. */
#ifndef FOOTHOLD_GEOMETRY_SHORTEST_MOVE_H
#define FOOTHOLD_GEOMETRY_SHORTEST_MOVE_H

#include "geometry/kernel.h"
#include "geometry/overlap.h"

#define MAX_PUSH_PLANES 128U

/* The shortest move that separates along every axis to within `slack`, among those that end exactly on the last
 * axis's boundary. False if they leave no room. */
bool fh_shortest_move(const separating_axis *ways, uint32_t count, double slack, fh_pos *move);

/* The shortest push after which no gap is under `-tolerance`, for up to MAX_PUSH_PLANES contact planes. False, and
 * `push` unchanged, if there is none or if it is more than `longest_per_depth` times the deepest penetration. */
bool fh_shortest_push(const plane *planes, uint32_t count, float tolerance, float longest_per_depth, fh_vec3 *push);

#endif
