/* A scout is one character in a copy of the world. It carries out attempts, and changes nothing but itself. */
#ifndef FOOTHOLD_SURVEY_SCOUT_H
#define FOOTHOLD_SURVEY_SCOUT_H

#include "survey/survey.h"

#define SNAPSHOT_ROOM 1024U /* bytes */
#define FAR_OVER_EDGE 0.4F  /* radii. Any further out, its footing is not sure. */

typedef struct kept_state {
    uint32_t size; /* 0 if it did not fit. */
    uint8_t bytes[SNAPSHOT_ROOM];
} kept_state;

/* Takes the input of each tick, for a proof. */
typedef struct tape {
    fh_character_input *inputs;
    uint32_t capacity, count;
} tape;

typedef struct scout {
    const fh_survey *survey;
    fh_world *world;
    fh_character_id character;
    fh_collider_id *platforms;
    uint64_t *posed_at; /* For each body, the tick that it is posed for. Only those near the scout keep up. */
    senses now;
    uint32_t steps;
    tape *tape; /* Or null. */
    /* How the last wait for a platform ended, since the next attempt often waits for the same or longer. */
    uint32_t waited_at, waited_until;
    kept_state waited;
} scout;

/* ---- scout.c ---- */

/* It needs releasing even after a failure. */
fh_result fh_scout_create(const fh_survey *survey, fh_world *world, scout *s);
void fh_scout_release(scout *s);
/* Makes it a new character at a start, at tick 0. */
fh_result fh_scout_spawn(scout *s, uint32_t start);
void fh_scout_keep(const scout *s, kept_state *kept);
void fh_scout_restore(scout *s, const uint8_t *bytes, size_t size, uint32_t tick);
void fh_scout_step(scout *s, const fh_character_input *input);
/* Holds its place until a tick. False if something moved it off. */
bool fh_scout_wait(scout *s, const place_data *place, uint32_t until);
/* A snapshot has no events or contacts, so this forgets them, to make all starts alike. */
void fh_scout_begin_maneuver(scout *s);
/* Comes to rest after a maneuver that ended in this stage. False if it cannot. */
bool fh_scout_settle(scout *s, const place_data *from, const maneuver *how, pilot_stage end);
/* Walks or swims to a place. False if it cannot. */
bool fh_scout_go_to(scout *s, const place_data *place, uint32_t buttons);

#endif
