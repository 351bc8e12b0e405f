/* The shortest vector in an intersection of half-spaces, by Seidel's incremental method: if the best move so far
 * fails one more half-space, then the best move that meets it too lies on its boundary. */
#include "geometry/shortest_move.h"

/* Two planes have no common line, and a line runs along a plane, if the sine between them is under this. */
#define ALIGNED_SINE 1e-9

static double shortfall(const separating_axis *way, fh_pos move) { return way->depth - pos_dot(way->normal, move); }

/* The shortest move that meets the first `count` axes, on the line where the boundaries of `ways[count]` and `held`
 * cross. */
static bool shortest_move_on_line(const separating_axis *ways, uint32_t count, const separating_axis *held,
                                  double slack, fh_pos *move) {
    fh_pos across = pos_cross(held->normal, ways[count].normal);
    double sine = pos_length(across);
    if (sine < ALIGNED_SINE) {
        return false;
    }
    fh_pos along = pos_unit(across);
    fh_pos base = pos_scale(held->normal, held->depth);
    base = pos_along(base, pos_cross(along, held->normal), shortfall(&ways[count], base) / sine);
    *move = base;
    for (uint32_t i = 0; i < count; i++) {
        double gain = pos_dot(ways[i].normal, along);
        if (shortfall(&ways[i], *move) > slack && fabs(gain) >= ALIGNED_SINE) {
            *move = pos_along(base, along, shortfall(&ways[i], base) / gain);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&ways[i], *move) > slack) {
            return false;
        }
    }
    return true;
}

bool fh_shortest_move(const separating_axis *ways, uint32_t count, double slack, fh_pos *move) {
    const separating_axis *held = &ways[count - 1];
    *move = pos_scale(held->normal, held->depth);
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (shortfall(&ways[i], *move) > slack && !shortest_move_on_line(ways, i, held, slack, move)) {
            return false;
        }
    }
    return true;
}

bool fh_shortest_push(const plane *planes, uint32_t count, float tolerance, float longest_per_depth, fh_vec3 *push) {
    separating_axis ways[MAX_PUSH_PLANES];
    float depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        ways[i] = (separating_axis){pos_of(planes[i].normal), -(double)planes[i].gap};
        depth = max_float(depth, -planes[i].gap);
    }
    double longest = (double)longest_per_depth * (double)depth + (double)tolerance;
    fh_pos move = pos_zero();
    for (uint32_t i = 0; i < count; i++) {
        /* Each plane can only lengthen the move, so one that is too long already stays so. */
        if (shortfall(&ways[i], move) > (double)tolerance &&
            (!fh_shortest_move(ways, i + 1, (double)tolerance, &move) || pos_length(move) > longest)) {
            return false;
        }
    }
    *push = vec_of(move);
    return true;
}
