/* Worlds for the queries' tests, each with a plain copy of all its geometry. */
#ifndef FOOTHOLD_TESTS_JUMBLE_H
#define FOOTHOLD_TESTS_JUMBLE_H

#include "brute.h"
#include "chance.h"

#define MAX_THINGS 48
#define JUMBLE_REACH 4.0F /* m from its origin, for the centre of each thing */

typedef struct thing {
    fh_collider_id collider;
    fh_mover_id mover;
    uint64_t key;
    uint32_t kind; /* Its bit among fh_query_kind. */
    uint32_t layers;
    uint16_t material;
    figure figure;
} thing;

typedef struct jumble {
    fh_world *world;
    uint64_t seed;
    fh_pos origin;
    uint32_t count;
    thing things[MAX_THINGS];
    uint64_t refused_key; /* The random filter's callback refuses the things that have it. */
} jumble;

/* Odd seeds put it 1,000 km out. */
jumble *empty_jumble(uint64_t seed, const fh_world_def *def);
/* Meshes, height fields, hulls, plates, boxes and triggers, turned, stretched and mirrored, and movers that have just
 * moved. */
jumble *random_jumble(uint64_t seed);
void destroy_jumble(jumble *j);

fh_shape_id random_hull_shape(jumble *j, bool flat);
/* Its shape is one of five sorts, in turn. */
fh_collider_def random_collider_def(jumble *j, uint32_t sort);
void shape_figure(const jumble *j, const fh_collider_def *def, figure *made);
thing *add_collider(jumble *j, const fh_collider_def *def);
thing *add_mover(jumble *j, const fh_mover_def *def);
/* Brings a mover's figure up to date. */
void copy_mover(const jumble *j, thing *mover);

fh_collider_def box_def_at(jumble *j, fh_pos center, fh_vec3 size);
thing *add_box_at(jumble *j, fh_pos center, fh_vec3 size);
thing *add_mesh(jumble *j, const fh_vec3 *corners, uint32_t corner_count);
/* A square of two triangles for each cell, in a mesh that begins at `corner` and spans `u` and `v`. */
uint32_t tile(fh_vec3 corner, fh_vec3 u, fh_vec3 v, int cells, fh_vec3 *corners);

fh_pos random_place(jumble *j);
fh_capsule random_capsule(jumble *j);
/* The default one half of the time. */
fh_filter random_filter(jumble *j);
bool filter_sees(const jumble *j, const fh_filter *filter, const thing *t);
const thing *thing_named(const jumble *j, fh_collider_id collider, fh_mover_id mover);

#define assert_close_to(a, b, tolerance) assert_at_most(distance_of(a, b), tolerance)
#define assert_vector(a, x, y, z) assert_close_to(widen(a), ((fh_pos){x, y, z}), 1e-5)
#define assert_result(call, wanted) assert_string_equal(fh_result_name(call), #wanted)

#endif
