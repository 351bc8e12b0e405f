/* The modes that a world has, and where each character keeps their state. */
#ifndef FOOTHOLD_CHARACTER_MODE_STATE_H
#define FOOTHOLD_CHARACTER_MODE_STATE_H

#include "character/character.h"

static inline uint32_t room_for_state(uint32_t size) {
    return (size + MODE_STATE_ALIGNMENT - 1) / MODE_STATE_ALIGNMENT * MODE_STATE_ALIGNMENT;
}

static inline uint8_t *state_of_mode(character_data *character, const registered_mode *mode) {
    bool is_custom = mode->locomotion == FH_LOCOMOTION_CUSTOM;
    return (is_custom ? character->mode_state : (uint8_t *)character->built_in_state) + mode->offset;
}

static inline bool is_switched_on(const character_data *character, const registered_mode *mode) {
    return (character->modes_on & mode->switch_bit) == mode->switch_bit;
}

/* ---- mode_state.c ---- */

/* Null if none of the user's modes has this key. */
const registered_mode *fh_find_mode(const fh_world *world, uint32_t key);
/* Moves each mode's state to where this world keeps it. A mode that the character had no state for gets zeros. */
void fh_lay_out_mode_state(const fh_world *world, character_data *character);
/* Whether this world has the modes that a restored character speaks of. */
bool fh_check_modes(fh_world *world, const character_data *character);

/* ---- built_in_modes.c ---- */

/* False if their state needs a larger MAX_BUILT_IN_STATE or MAX_BUILT_IN_SLOTS. */
bool fh_add_built_in_modes(fh_world *world);
/* The value of modes_on. */
uint16_t fh_modes_switched_on(const fh_character_settings *settings);
/* A mode that is off runs no timers, so its state is stale. This clears that, before new settings may switch it on. */
void fh_clear_idle_modes(const fh_world *world, character_data *character);

#endif
