/* What the mantle remembers of the ledge that it holds. It is kept in the collider's axes, so that it moves with it. */
#ifndef FOOTHOLD_CHARACTER_MODES_GRIP_H
#define FOOTHOLD_CHARACTER_MODES_GRIP_H

#include "character/modes/ledge.h"

enum stage {
    IDLE,
    CLIMBING,
    CLIMBING_CROUCHED,
    HANGING,      /* Still with the press that caught the ledge. */
    HANGING_READY /* That press has ended, so the next one climbs. */
};

typedef struct mantle {
    uint64_t ledge_key;
    fh_vec3 target; /* Where the way onto the ledge ends. */
    fh_vec3 toward; /* This and the next two are as in `ledge`. */
    float rise, reach;
    float done; /* m of the path. */
    float rest; /* s */
    uint32_t stage;
    uint32_t unused;
} mantle;

static inline float mantle_speed_of(const fh_character_settings *settings) {
    return settings->parkour.mantle_speed > 0 ? settings->parkour.mantle_speed : settings->walk.speed;
}

void fh_take_hold(const fh_mode_step *step, const ledge *found, enum stage stage);
void fh_begin_climb(const fh_mode_step *step, const ledge *found);
/* Where the held ledge is now, in world axes. False if it is gone. */
bool fh_locate_grip(const fh_mode_step *step, fh_collider_id *collider, fh_vec3 *to_target, fh_vec3 *toward);

#endif
