/* What a route holds. */
#ifndef FOOTHOLD_NAVIGATION_ROUTE_H
#define FOOTHOLD_NAVIGATION_ROUTE_H

#include "navigation/path.h"
#include "navigation/pilot.h"

/* The maneuver that a proof ends with, from the route's goal. */
typedef struct route_finale {
    maneuver how;
    bool falls;
    bool touches; /* It ends within `reach` of `point`. */
    fh_pos point;
    float reach;
} route_finale;

struct fh_route {
    const nav_map *map;
    path_rules rules;
    uint32_t rules_revision;

    bool has_goal, has_finale;
    target goal;
    float distance;
    route_finale finale;
    fh_pos footing;       /* Where the goal meets the map, in its frame. */
    map_location located; /* The same, as of... */
    uint32_t located_in;  /* ...this revision of the map. */

    path_search *field; /* Null unless it is shared. It went backward from the goal's node. */
    bool has_field;
    uint32_t field_in; /* The revision of the map that it was found in. */
};

/* Where a goal is on the map, if it is at known floor or a jump above some. `goal` is moved if it has no floor. */
map_location fh_locate_goal(const nav_map *map, const fh_world *world, uint64_t tick, fh_pos *goal);
void fh_route_aim(fh_route *route, target goal, map_location located, float distance);
/* The goal's location in the map as it is now. The world may be null. */
map_location fh_route_goal_now(const fh_route *route, const fh_world *world, uint64_t tick);

static inline target target_of_anchor(const nav_map *map, const map_anchor *anchor) {
    return (target){world_point(map, anchor->at), anchor->frame, anchor->crouched ? FH_SURVEY_CROUCH : 0U,
                    anchor->swimming, false};
}

#endif
