/* What one character remembers of its way along a route. */
#ifndef FOOTHOLD_SURVEY_FOLLOWER_H
#define FOOTHOLD_SURVEY_FOLLOWER_H

#include "survey/route.h"

#define SIGHT 1.5F     /* spacings */
#define CROWD_LOOK 0.2 /* s between two looks for a better way, in a crowd */

typedef enum follower_mode {
    MODE_LOST,
    MODE_TRAVEL,   /* To `place`. */
    MODE_SET_UP,   /* At it, to begin a link. */
    MODE_MANEUVER, /* Along `link`, or with NONE the proof's last maneuver. */
    MODE_GIVE_WAY, /* Toward `place`, for a moment, to loosen a jam. */
    MODE_GO_ROUND, /* To `place`, on a detour round others. */
    MODE_QUEUE,    /* Others stand on all of its way. */
    MODE_CLOSE_IN, /* From the last place to the goal. */
    MODE_OUT       /* It has shown a fall. */
} follower_mode;

typedef struct follower_data {
    uint32_t mode;
    uint32_t place, link;
    uint32_t ticks; /* In this mode. */
    uint32_t air_ticks;
    uint32_t careful; /* Places left that it cuts no corner at. */
    uint32_t mishaps; /* Since it last got nearer than ever. They vary what it tries. */
    float least_cost;
    uint32_t detour_end, detour_goal; /* Where its last detour led, and the route's last place then. */
    uint32_t detour_chances;          /* Since it last got there, or somebody else took the place. */
    uint32_t jams; /* They vary how it gives way. The tick cannot, since a game with no platforms may leave it at 0. */
    uint32_t wary_ticks;    /* Left in which it keeps clear of those ahead. */
    uint32_t jostled_ticks; /* Left in which it may be off the surveyed links, since it pressed on somebody. */
    headway watch;
    pilot pilot;
} follower_data;

_Static_assert(sizeof(follower_data) <= sizeof(fh_follower), "a follower's data must fit in the public struct");

typedef struct journey {
    const fh_route *route;
    const fh_survey *survey;
    const fh_world *world;
    fh_character_id character;
    senses now;
    follower_data own;
    fh_steering *out;
} journey;

static inline const place_data *place_at(const journey *j, uint32_t index) { return &j->survey->places.items[index]; }

static inline fh_vec3 offset_to_place(const journey *j, uint32_t index) {
    const place_data *place = place_at(j, index);
    return pos_between(j->now.at, fh_frame_to_world(j->survey, place->frame, j->now.tick, place->position));
}

static inline void enter_mode(journey *j, follower_mode mode, uint32_t place) {
    j->own.mode = mode;
    j->own.place = place;
    j->own.ticks = 0;
    j->own.watch = (headway){vec_zero(), 0};
}

static inline void steer_to(const journey *j, const target *to) { j->out->input = fh_steer(j->survey, &j->now, to); }

/* ---- follow.c ---- */

void fh_stand(const journey *j, fh_route_status status);
/* Takes the place in sight that is best for the goal. After a mishap it takes one of the nearest instead. */
void fh_find_self(journey *j);

/* ---- crowd.c ---- */

/* For one that presses on others: it goes on, goes round, queues, or gives way. */
void fh_look_in_crowd(journey *j);
/* Bends its input away from those who are ahead of it, so that no arch can stand in a doorway. */
void fh_keep_clear(journey *j);
/* Holds it back where others have turned it toward a drop. */
void fh_mind_edge(journey *j);
bool fh_is_end_taken(const journey *j, const link_data *link);
void fh_give_way(journey *j);
void fh_go_round(journey *j);
void fh_queue(journey *j);

#endif
