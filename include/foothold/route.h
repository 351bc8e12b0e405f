/* Routes: the way to one goal from every place of a survey, and the input that takes a character along it.
 *
 * Any number of characters may follow one route, on any threads. Each needs only an fh_follower of its own. */
#ifndef FOOTHOLD_ROUTE_H
#define FOOTHOLD_ROUTE_H

#include "foothold/survey.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fh_route fh_route;

/* How far one character has got. Begin with zeros. It is plain data, so copy it along with a snapshot. */
typedef struct fh_follower {
    uint64_t opaque[16];
} fh_follower;

typedef enum fh_route_status {
    FH_ROUTE_MOVING = 0,
    FH_ROUTE_WAITING = 1, /* For a platform, or for room where others stand on all of its way. */
    FH_ROUTE_ARRIVED = 2,
    FH_ROUTE_NO_WAY = 3 /* From where it is, or to where the goal is. It stands still. */
} fh_route_status;

typedef struct fh_steering {
    fh_character_input input; /* For the next tick. */
    fh_route_status status;
    float time_left; /* s, roughly. 0 if there is no way. */
} fh_steering;

/* The survey must have ended, and must outlive the route. A new route has no goal, and so no way. */
FH_API fh_result fh_route_create(const fh_survey *survey, fh_route **route);
/* Null is allowed. */
FH_API void fh_route_destroy(fh_route *route);

/* Below, `world` has the colliders that were surveyed, and `tick` ticks have gone by on the platforms' clock. */

/* Followers stop within `distance` metres of the goal, or as near as they can stand. It searches only if the goal has
 * come to another place, so call it on every tick to chase. Gives FH_ERROR_NOT_FOUND, and keeps the last goal, if no
 * place is at this one or a jump below it. */
FH_API fh_result fh_route_set_goal(fh_route *route, const fh_world *world, uint64_t tick, fh_pos goal, float distance);
/* Leads to a finding or a goal of the survey. For a fall, a follower has arrived once it is out of the level. */
FH_API fh_result fh_route_set_proof(fh_route *route, uint32_t proof);
/* Call it once before each tick, and give the character the input. */
FH_API fh_result fh_route_steer(const fh_route *route, const fh_world *world, uint64_t tick, fh_character_id character,
                                fh_follower *follower, fh_steering *steering);
/* The link to take from a place: for drawing the way. FH_ERROR_NOT_FOUND at the goal's place, or if there is no way. */
FH_API fh_result fh_route_get_next_link(const fh_route *route, uint32_t place, uint32_t *link);
/* The nearest place that a character with its feet at `position` could walk to, or FH_ERROR_NOT_FOUND. */
FH_API fh_result fh_survey_find_place(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos position,
                                      uint32_t *place);

#ifdef __cplusplus
}
#endif

#endif
