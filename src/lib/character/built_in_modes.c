/* The library's own modes. Each world registers them as it does a user's, but with their state in a store of its own.
 */
#include "character/mode_state.h"

#include <string.h>

extern const fh_mode_def fh_fly_mode, fh_climb_mode, fh_swim_mode, fh_mantle_mode, fh_wall_run_mode, fh_wall_slide_mode,
    fh_wall_jump_mode, fh_slide_mode;

typedef struct built_in_mode {
    const fh_mode_def *def;
    fh_locomotion locomotion; /* It is also the key that names the mode's state in snapshots. */
    uint32_t switch_at;
} built_in_mode;

/* The mode is off while this setting, a float, is zero. Then no step asks it anything, or touches its state. */
#define SWITCH(setting) offsetof(fh_character_settings, setting)
/* These must be known to may_have_mode. */
#define ALWAYS_ON UINT32_MAX

/* In the order in which they are asked. */
static const built_in_mode BUILT_IN[] = {
    {&fh_fly_mode, FH_LOCOMOTION_FLYING, ALWAYS_ON},
    {&fh_climb_mode, FH_LOCOMOTION_CLIMBING, ALWAYS_ON},
    {&fh_swim_mode, FH_LOCOMOTION_SWIMMING, ALWAYS_ON},
    {&fh_mantle_mode, FH_LOCOMOTION_MANTLING, SWITCH(parkour.mantle_height)},
    {&fh_wall_run_mode, FH_LOCOMOTION_WALL_RUNNING, SWITCH(parkour.wall_run_speed)},
    {&fh_wall_slide_mode, FH_LOCOMOTION_WALL_SLIDING, SWITCH(parkour.wall_slide_speed)},
    {&fh_wall_jump_mode, FH_LOCOMOTION_WALL_JUMPING, SWITCH(parkour.wall_jump_speed)},
    {&fh_slide_mode, FH_LOCOMOTION_SLIDING, SWITCH(parkour.slide_speed)},
};

#define BUILT_IN_COUNT (sizeof BUILT_IN / sizeof BUILT_IN[0])

_Static_assert(BUILT_IN_COUNT <= MAX_BUILT_IN_MODES, "each built-in mode needs a bit of modes_on");

bool fh_add_built_in_modes(fh_world *world) {
    character_layer *layer = characters_of(world);
    uint32_t offset = 0;
    uint32_t slot_count = 0;
    for (uint32_t i = 0; i < BUILT_IN_COUNT; i++) {
        const built_in_mode *row = &BUILT_IN[i];
        registered_mode *mode = &layer->built_in_modes[layer->built_in_count++];
        *mode = (registered_mode){*row->def, offset, row->locomotion, row->switch_at == ALWAYS_ON ? 0 : 1U << i};
        mode->def.key = row->locomotion;
        offset += room_for_state(mode->def.state_size);
        slot_count += mode->def.state_size > 0;
    }
    return offset <= MAX_BUILT_IN_STATE && slot_count <= MAX_BUILT_IN_SLOTS;
}

uint16_t fh_modes_switched_on(const fh_character_settings *settings) {
    uint32_t on = 0;
    for (uint32_t i = 0; i < BUILT_IN_COUNT; i++) {
        float setting = 0;
        if (BUILT_IN[i].switch_at != ALWAYS_ON) {
            memcpy(&setting, (const char *)settings + BUILT_IN[i].switch_at, sizeof setting);
        }
        on |= setting > 0 ? 1U << i : 0;
    }
    return (uint16_t)on;
}

void fh_clear_idle_modes(const fh_world *world, character_data *character) {
    for (uint32_t i = 0; i < characters_of(world)->built_in_count; i++) {
        const registered_mode *mode = &characters_of(world)->built_in_modes[i];
        if (!is_switched_on(character, mode) && character->locomotion != mode->locomotion) {
            memset(state_of_mode(character, mode), 0, mode->def.state_size);
        }
    }
}
