/* Navigation on the map that a survey leaves: paths, and the input that takes a character to a goal.
 *
 * A route is a goal with rules for the way there. It is small, so each character may have its own. Any number of
 * characters may also follow one route, on any threads. Each needs only an fh_follower of its own.
 * A search that is too long for the stack takes memory from the world's allocator, on the thread that calls. */
#ifndef FOOTHOLD_ROUTE_H
#define FOOTHOLD_ROUTE_H

#include "foothold/survey.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_ROUTE_COST 1000.0F
#define FH_MAX_ROUTE_MATERIALS 16 /* that have a cost other than 1, in one route */

typedef struct fh_route fh_route;

/* ---- Making one ---- */

typedef struct fh_route_rules {
    bool jumps;   /* true. If not, it takes no link that needs the jump button. */
    bool ladders; /* true */
    bool swims;   /* true */
    bool rides;   /* true. On platforms. */
    bool pads;    /* true */
    /* FH_MAX_DISPLACEMENT. The most metres by which a drop or a jump may end below its start. */
    float longest_drop;
    float water_cost; /* 1. Multiplies the cost of wading and swimming. From 1 to FH_MAX_ROUTE_COST. */
    /* false. fh_route_set_goal finds the way from everywhere at once, and followers only read it. That is quicker when
     * dozens share the route. */
    bool shared;
} fh_route_rules;

/* The survey must have ended, and must outlive the route. A new route has no goal, and so no way. */
FH_API fh_result fh_route_create(const fh_survey *survey, fh_route **route);
/* Null is allowed. */
FH_API void fh_route_destroy(fh_route *route);
FH_API fh_route_rules fh_default_route_rules(void);
FH_API fh_result fh_route_get_rules(const fh_route *route, fh_route_rules *rules);
FH_API fh_result fh_route_set_rules(fh_route *route, const fh_route_rules *rules);
/* A metre of floor that has this material then counts as `cost` metres, from 1 to FH_MAX_ROUTE_COST. */
FH_API fh_result fh_route_set_material_cost(fh_route *route, uint16_t material, float cost);

/* Below, `world` has the colliders that were surveyed, and `tick` ticks have gone by on the platforms' clock. */

/* ---- Questions. They keep to the route's rules, and ignore its goal. ---- */

typedef struct fh_path_corner {
    fh_pos position;
    fh_link_kind onward; /* How it goes on to the next corner. */
} fh_path_corner;

typedef struct fh_route_path {
    uint32_t corner_count; /* With both ends. */
    float length;          /* m, from corner to corner. */
    float duration;        /* s, roughly. */
} fh_route_path;

/* Writes the first `capacity` corners; `corners` may be null if that is 0. FH_ERROR_NOT_FOUND if there is no way. */
FH_API fh_result fh_route_find_path(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from, fh_pos to,
                                    fh_path_corner *corners, uint32_t capacity, fh_route_path *path);
/* Of all that can be reached from `from`, the point that is nearest to `point`. This and the next give
 * FH_ERROR_NOT_FOUND if `from` is not on the map. */
FH_API fh_result fh_route_find_nearest(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from,
                                       fh_pos point, fh_pos *nearest);
/* A point that can be reached from `from`, and is within `radius` metres of it. The same seed gives the same point,
 * and over many seeds the points spread evenly. */
FH_API fh_result fh_route_find_random(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from,
                                      float radius, uint64_t seed, fh_pos *point);
/* Whether a straight walk keeps to open floor, about a radius or more from every wall and drop. */
FH_API fh_result fh_route_is_walk_clear(const fh_route *route, fh_pos from, fh_pos to, bool *clear);

/* ---- Following one ---- */

/* How far one character has got. Begin with zeros. It is plain data, so copy it along with a snapshot. */
typedef struct fh_follower {
    uint64_t opaque[80];
} fh_follower;

/* With any but the first, it stands still. It goes on by itself when it can. */
typedef enum fh_route_status {
    FH_ROUTE_MOVING = 0,
    FH_ROUTE_WAITING = 1, /* For a platform, or for other characters who stand in its way. */
    FH_ROUTE_ARRIVED = 2,
    FH_ROUTE_NO_WAY = 3, /* The map has none from where it is to where the goal is. */
    FH_ROUTE_BLOCKED = 4 /* The map has one, but something that the map lacks is in the way, with no way round. */
} fh_route_status;

typedef struct fh_steering {
    fh_character_input input; /* For the next tick. */
    fh_route_status status;
    float time_left; /* s, roughly. 0 if there is no way. */
} fh_steering;

/* Followers stop within `distance` metres of the goal, or as near as they can stand. It is cheap, so call it on every
 * tick to chase. Gives FH_ERROR_NOT_FOUND, and keeps the last goal, if the survey has reached no floor at this one or
 * a jump below it. */
FH_API fh_result fh_route_set_goal(fh_route *route, const fh_world *world, uint64_t tick, fh_pos goal, float distance);
/* Leads to a finding or a goal of the survey. For a fall, a follower has arrived once it is out of the level. */
FH_API fh_result fh_route_set_proof(fh_route *route, uint32_t proof);
/* Call it once before each tick, and give the character the input. Gives FH_ERROR_INVALID for a character that cannot
 * go where the surveyed one did: fh_route_find_misfit says why. */
FH_API fh_result fh_route_steer(const fh_route *route, const fh_world *world, uint64_t tick, fh_character_id character,
                                fh_follower *follower, fh_steering *steering);
/* The name of a setting, such as "radius", in which these are less able than the survey's. Null if there is none. */
FH_API const char *fh_route_find_misfit(const fh_route *route, const fh_character_settings *settings);

/* ---- The survey's places ---- */

/* The survey's link from a place that leads best toward the goal. FH_ERROR_NOT_FOUND if none leads nearer. */
FH_API fh_result fh_route_get_next_link(const fh_route *route, uint32_t place, uint32_t *link);
/* The nearest place that a character with its feet at `position` could walk to, or FH_ERROR_NOT_FOUND. */
FH_API fh_result fh_survey_find_place(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos position,
                                      uint32_t *place);

#ifdef __cplusplus
}
#endif

#endif
