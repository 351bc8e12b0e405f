/* What all queries share: finding the colliders and movers on a path, and taking them apart into convex pieces. */
#ifndef FOOTHOLD_WORLD_QUERY_SEARCH_H
#define FOOTHOLD_WORLD_QUERY_SEARCH_H

#include "foothold/query.h"
#include "geometry/convex.h"
#include "world/collider.h"

/* A collider or a mover. */
typedef struct query_target {
    bool is_mover;
    uint32_t index;
} query_target;

typedef struct query_search {
    const fh_world *world;
    fh_filter filter;
    fh_pos origin;     /* In the world. The path and all the pieces are relative to it. */
    swept_box path;    /* A visitor may shorten it. A negative length ends the search. */
    bool whole_solids; /* A hull or box is one piece, and not its triangles. */
    void *context;
} query_search;

typedef void (*target_visit_fn)(query_search *search, query_target target);
typedef void (*piece_visit_fn)(query_search *search, query_target target, const convex *piece, uint32_t triangle);

static inline query_search search_begin(const fh_world *world, const fh_filter *filter, fh_pos origin, void *context) {
    return (query_search){
        .world = world, .filter = filter ? *filter : fh_default_filter(), .origin = origin, .context = context};
}

/* Visits at least what the path touches and the filter accepts, in no order that a result may depend on. */
void fh_search_targets(query_search *search, target_visit_fn visit);
/* Visits at least those of one target's pieces that the path touches. */
void fh_search_pieces(query_search *search, query_target target, piece_visit_fn visit);

/* False unless the target is a mover, or a collider whose shape is convex. */
bool fh_target_as_convex(const query_search *search, query_target target, convex *whole);

static inline uint64_t target_key(const fh_world *world, query_target target) {
    return (target.is_mover ? &space_of(world)->capsule_slots : &space_of(world)->collider_slots)
        ->slots[target.index]
        .key;
}

static inline bool target_equal(query_target a, query_target b) {
    return a.is_mover == b.is_mover && a.index == b.index;
}

/* The order that breaks ties. */
static inline bool target_precedes(const fh_world *world, query_target a, query_target b) {
    return a.is_mover != b.is_mover ? b.is_mover : target_key(world, a) < target_key(world, b);
}

static inline fh_collider_id target_collider(const fh_world *world, query_target target) {
    return target.is_mover ? (fh_collider_id){0, 0} : collider_id_at(world, target.index);
}

static inline fh_mover_id target_mover(const fh_world *world, query_target target) {
    return target.is_mover ? (fh_mover_id){target.index, space_of(world)->capsule_slots.slots[target.index].generation}
                           : (fh_mover_id){0, 0};
}

static inline uint16_t target_material(const fh_world *world, query_target target, uint32_t triangle) {
    return target.is_mover ? 0 : collider_material(collider_at(world, target.index), triangle);
}

static inline query_target target_of(fh_collider_id collider, fh_mover_id mover) {
    return mover.generation ? (query_target){true, mover.index} : (query_target){false, collider.index};
}

#endif
