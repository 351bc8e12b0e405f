/* The search for a way through the map's nodes, and the corners of that way once it is pulled straight. */
#ifndef FOOTHOLD_NAVIGATION_PATH_H
#define FOOTHOLD_NAVIGATION_PATH_H

#include "foothold/route.h"
#include "navigation/guide.h"

#define FIRST_LABELS 512U /* A search has room for so many of its own, and allocates more. */

typedef struct material_cost {
    uint16_t material;
    float cost;
} material_cost;

typedef struct path_rules {
    fh_route_rules given;
    uint32_t cost_count;
    material_cost costs[FH_MAX_ROUTE_MATERIALS];
} path_rules;

/* A line across the floor that one follower has found it cannot pass. */
typedef struct barrier {
    fh_vec3 ends[2];
} barrier;

/* The best way that is known to one node. */
typedef struct path_label {
    uint32_t node;
    uint32_t parent, child;   /* Labels. `child` is set only along a way that was found. */
    uint32_t link;            /* What joins it to its parent: this, or with NONE... */
    const map_portal *portal; /* ...this, which is the parent's. */
    uint32_t heap_at;

    float cost;
    fh_vec3 at; /* Where the way comes into it. */
    bool is_settled;
} path_label;

typedef struct open_label {
    float rank;
    uint32_t label;
} open_label;

/* Begin it with fh_path_begin, change what is to differ, run it, and end it. It must stay where it is. */
typedef struct path_search {
    const nav_map *map;
    const path_rules *rules;
    map_location start, goal; /* With no node for a goal, it goes everywhere. */
    bool backward;            /* It goes against the links, and so finds the ways to its start. */
    float most_cost;
    bool is_exact; /* It takes the time to find the cheapest way, and not only a good one. */
    const barrier *barriers;
    uint32_t barrier_count;
    const uint32_t *banned; /* The serials of links. */
    uint32_t banned_count;
    const nav_guide *keeps_to_group_of; /* If it is not null, the search stays in the group that its start has there. */
    uint32_t turns_left;                /* Nodes that it may go through before it pauses. */

    const guide_row *home_row; /* The start's in `keeps_to_group_of`, or else the goal's in the map's guide, or null. */

    float cost; /* Of the way to the goal. */
    uint32_t count, open_count, capacity;
    path_label *labels;
    open_label *open;
    uint32_t *slots; /* Twice `capacity`: a hash table of labels, each plus one. */
    path_label own_labels[FIRST_LABELS];
    open_label own_open[FIRST_LABELS];
    uint32_t own_slots[2 * FIRST_LABELS];
} path_search;

/* ---- path.c ---- */

void fh_path_begin(path_search *search, const nav_map *map, const path_rules *rules, map_location start,
                   map_location goal);
/* FH_OK if it came to the goal, or had none; FH_ERROR_NOT_FOUND; FH_ERROR_OUT_OF_MEMORY; or FH_ERROR_LIMIT if
 * it has paused, and may be run on. */
fh_result fh_path_run(path_search *search);
void fh_path_end(path_search *search);
/* NONE if the search has not come to the node. */
uint32_t fh_path_label_of(const path_search *search, uint32_t node);
float fh_area_cost(const path_rules *rules, const map_area *area);
bool fh_rules_allow(const nav_map *map, const fh_route_rules *rules, const map_link *link);
bool fh_barriers_cross(const nav_map *map, const barrier *barriers, uint32_t count, fh_vec3 from, fh_vec3 to);

/* ---- corners.c ---- */

typedef struct way_corner {
    fh_vec3 at;
    uint32_t anchor; /* Or NONE, on the floor. */
    uint32_t link;   /* That it goes on by, or NONE. */
    float length;    /* Cells from the start, with each link counted by its time. */
} way_corner;

typedef void (*corner_fn)(const way_corner *corner, void *context);

/* Gives the corners after `from`, the last of which is `to`. A search that went forward must have found its goal. One
 * that went backward must have come to `from`. */
void fh_path_corners(const path_search *search, map_location from, map_location to, corner_fn give, void *context);
/* Whether to walk straight to a point is as good as any other way there. */
bool fh_is_shortcut(const nav_map *map, const path_rules *rules, map_location from, fh_vec3 to);

#endif
