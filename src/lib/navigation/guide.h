/* Tables that tell a search about how far a node is from its goal, round walls and from storey to storey.
 *
 * A group is a largest set of nodes that can all reach each other. Each large group has some landmarks, and each of its
 * nodes knows its cost to and from every one. A node that is much further from a landmark than the goal is must be far
 * from the goal too. The tables hold for every route, since rules and costs only make ways dearer. */
#ifndef FOOTHOLD_NAVIGATION_GUIDE_H
#define FOOTHOLD_NAVIGATION_GUIDE_H

#include "navigation/map.h"

#define LANDMARKS 8U

typedef struct guide_row {
    int16_t costs[2 * LANDMARKS]; /* Cells to each landmark, and the negative of those from it. */
    uint32_t group;               /* No way leads to a group with a higher number. */
} guide_row;

typedef struct nav_guide {
    ARRAY(uint32_t) tile_rows; /* That of each tile's first area, or NONE if the tile has changed. */
    ARRAY(uint32_t) spot_rows; /* By anchor, or NONE. */
    ARRAY(guide_row) rows;
    uint32_t revision;    /* Of the map that they were made for. */
    bool is_stale;        /* The map has gained ways that the tables do not know. Each passes through... */
    fh_vec3 lower, upper; /* ...this box, as seen from above. */
} nav_guide;

/* Null for a node that is newer than the tables. */
static inline guide_row *guide_row_of(const nav_guide *guide, uint32_t node) {
    if (is_spot(node)) {
        uint32_t anchor = node & ~SPOT_BIT;
        uint32_t row = anchor < guide->spot_rows.count ? guide->spot_rows.items[anchor] : NONE;
        return row == NONE ? NULL : &guide->rows.items[row];
    }
    uint32_t first = node >> AREA_BITS < guide->tile_rows.count ? guide->tile_rows.items[node >> AREA_BITS] : NONE;
    return first == NONE ? NULL : &guide->rows.items[first + (node & (MOST_AREAS - 1))];
}

/* About the least that the way costs, as the map was when the tables were made. FLT_MAX if there was none. */
static inline float guide_cost(const guide_row *from, const guide_row *to) {
    if (from->group != to->group) {
        return from->group < to->group ? FLT_MAX : 0;
    }
    int16_t most = 0;
    for (uint32_t i = 0; i < 2 * LANDMARKS; i++) {
        int16_t further = (int16_t)(from->costs[i] - to->costs[i]);
        most = (int16_t)(further > most ? further : most);
    }
    return most;
}

static inline float distance_to_change(const nav_guide *guide, fh_vec3 point) {
    return flat_length(vec_sub(point, vec_max(guide->lower, vec_min(point, guide->upper))));
}

/* ---- guide.c ---- */

/* The map calls these as it changes. To lose a way spoils no table. */
void fh_guide_note_tile(nav_map *map, uint32_t index);
void fh_guide_note_anchor(nav_map *map, uint32_t index);
void fh_guide_note_link(nav_map *map, const map_link *link);

bool fh_guide_is_current(const nav_map *map);
/* Works on tables for the map as it is, until they are done or `effort` has come to `last_effort`. It counts in steps
 * of the character. Searches use the old tables meanwhile. False if there is no memory. */
bool fh_guide_advance(nav_map *map, uint64_t *effort, uint64_t last_effort);
/* The same, all at once. */
bool fh_guide_finish(nav_map *map);
void fh_guide_release(nav_map *map);

#endif
