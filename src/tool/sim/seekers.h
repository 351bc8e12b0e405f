/* The characters that have a `goal`, and steer themselves to it. */
#ifndef SIM_SEEKERS_H
#define SIM_SEEKERS_H

#include "foothold/route.h"
#include "sim/surveyor.h"

/* All who have the same settings share a survey, and those of them who have the same goal share a route. */
struct seeker_route {
    size_t surveyor;
    const struct scene_character *character; /* The first that has this goal. */
    fh_route *route;                         /* Null until somebody needs it. */
    int64_t aimed_at;                        /* The tick on which its goal was last set. */
    size_t follower_count;
    bool warned;
};

struct seeker {
    size_t spawn, route;
    bool steered; /* By an input, which ends its seeking. */
    fh_follower follower;
};

/* All zeros in a scene that has none. */
struct seekers {
    LIST(struct seeker) all; /* In order of spawn. */
    LIST(struct seeker_route) routes;
    struct surveyor *surveyors;
    size_t surveyor_count;
    bool patient;  /* They wait for seekers_prepare to end a survey, and so no replay would match. */
    bool borrowed; /* The surveyors are another simulation's. */
};

/* It needs freeing even if this fails. The surveys are begun, but are run only when somebody has to move. */
bool seekers_create(struct simulation *simulation, struct report *report);
void seekers_free(struct seekers *seekers);
/* Before the first step, takes the surveys of another simulation of the same scene, which must outlive this one. */
void seekers_borrow(struct seekers *seekers, const struct seekers *lender);
/* Does a short stretch of the surveys ahead of need, which changes nothing but the time. False if none is left. */
bool seekers_prepare(struct seekers *seekers);
/* Tells of an input from outside. Any but an empty one takes the character over. */
void seekers_note_input(struct seekers *seekers, size_t spawn, const fh_character_input *input);
/* Call it before each step. */
bool seekers_steer(struct simulation *simulation, struct report *report);

#endif
