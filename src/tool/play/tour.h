/* The survey in `play`: it runs between frames, is drawn over the level, and takes the player to each finding. */
#ifndef PLAY_TOUR_H
#define PLAY_TOUR_H

#include "check/check.h"
#include "play/game.h"

/* All zeros at first. The check itself is the game's, so a reload begins it again. */
struct tour {
    bool shown;
    size_t visited; /* The number of the finding that the player was last taken to, or 0. */
    char status[DESCRIPTION_SIZE + 64];
};

/* Spends part of a frame on the surveys that are wanted: this one, and those of characters that have a goal. */
bool tour_update(struct tour *tour, struct game *game, double frame_seconds, struct report *report);
/* Puts the player by the next finding. False if there is none yet. */
bool tour_visit_next(struct tour *tour, struct game *game);
/* Null unless it is shown and has ended. */
const struct check *tour_result(const struct tour *tour, const struct game *game);

#endif
