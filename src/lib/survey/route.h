/* What a route holds. */
#ifndef FOOTHOLD_SURVEY_ROUTE_H
#define FOOTHOLD_SURVEY_ROUTE_H

#include "foothold/route.h"
#include "survey/pilot.h"

/* The best way on from a place. */
typedef struct way_on {
    float cost; /* s, with what is added for risk. FLT_MAX if there is no way. */
    float time;
    uint32_t link;
} way_on;

typedef struct open_place {
    float cost;
    uint32_t place;
} open_place;

struct fh_route {
    const fh_survey *survey;
    way_on *ways;     /* One for each place. */
    open_place *heap; /* Room for one for each link, and the goal. */
    uint32_t last_place;
    target goal;
    float distance;
    const proof_data *proof; /* Or null. */
};

float fh_link_cost(const fh_survey *survey, const link_data *link);

#define MOST_NEARBY 8U

/* The places of a frame that one could walk to from a point in the world, the nearest first. */
uint32_t fh_places_in_sight(const fh_survey *survey, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point,
                            float reach, near_place found[MOST_NEARBY]);

#endif
