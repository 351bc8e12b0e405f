/* FootholdNavigation3D, a region that is surveyed, and FootholdNavigator, which steers a character on its map. */
#ifndef FOOTHOLD_GODOT_NAVIGATION_H
#define FOOTHOLD_GODOT_NAVIGATION_H

#include "nodes/character.h"

typedef struct navigation {
    instance base;
    fh_vec3 size;
    bool sprint, crouch, drop_through;
    uint32_t steps_per_frame;

    space *space; /* Null outside the tree, and in the editor. */
    watch watch;
    table navigators;
    fh_survey *survey;
    bool is_ready, has_failed;
} navigation;

typedef struct navigator {
    instance base;
    gd_path navigation_path;
    fh_route_rules rules;

    navigation *navigation;
    fh_route *route; /* Null until the survey has ended. */
    fh_follower follower;
    fh_steering steering;
    bool has_goal, goal_is_new, has_complained;
    fh_vec3 goal;
    float goal_distance;
    uint32_t cost_count;
    struct {
        uint16_t material;
        float cost;
    } costs[FH_MAX_ROUTE_MATERIALS];
} navigator;

/* ---- navigation.c ---- */

/* That of a node, or with null the first in the space. Null if there is none. */
navigation *navigation_find(gd_object *node, const space *s);

/* ---- navigator.c ---- */

/* Its parent, if that is a FootholdCharacter3D which the library is moving. */
character *navigator_character(const navigator *self);
void navigator_leave(navigator *self);

#endif
