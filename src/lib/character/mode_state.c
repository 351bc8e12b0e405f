/* A character has two stores of state: one for the user's modes, and one for the built-in ones. Each has slots, which
 * say whose state lies in it. So a snapshot opens in a world that keeps the same state in other places. */
#include "character/mode_state.h"

#include <string.h>

#define LARGEST_STORE (MAX_BUILT_IN_STATE > FH_MAX_MODE_STATE ? MAX_BUILT_IN_STATE : FH_MAX_MODE_STATE)

/* The modes that share a store, in the order in which their state lies in it. */
typedef struct mode_list {
    const registered_mode *modes;
    uint32_t count;
} mode_list;

static mode_list custom_modes(const fh_world *world) {
    return (mode_list){characters_of(world)->modes, characters_of(world)->mode_count};
}

static mode_list built_in_modes(const fh_world *world) {
    return (mode_list){characters_of(world)->built_in_modes, characters_of(world)->built_in_count};
}

static const registered_mode *find_in(mode_list list, uint32_t key) {
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.modes[i].def.key == key) {
            return &list.modes[i];
        }
    }
    return NULL;
}

const registered_mode *fh_find_mode(const fh_world *world, uint32_t key) { return find_in(custom_modes(world), key); }

static uint32_t words_in(const mode_slot *slots, uint32_t count) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        size += room_for_state(slots[i].size);
    }
    return size / MODE_STATE_ALIGNMENT;
}

/* Returns the new count of slots. */
static uint32_t lay_out(mode_list list, mode_slot *slots, uint32_t count, uint8_t *store, size_t store_size) {
    uint8_t moved[LARGEST_STORE] = {0};
    for (uint32_t i = 0, offset = 0; i < count; i++) {
        memcpy(moved + find_in(list, slots[i].key)->offset, store + offset, slots[i].size);
        offset += room_for_state(slots[i].size);
    }
    memcpy(store, moved, store_size);
    count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const fh_mode_def *def = &list.modes[i].def;
        if (def->state_size > 0) {
            slots[count++] = (mode_slot){def->key, def->state_size};
        }
    }
    return count;
}

/* While has_built_in_state is false, those rows of a snapshot have no value. */
static uint32_t built_in_slots_held(const character_data *character) {
    return character->has_built_in_state ? character->built_in_slot_count : 0;
}

void fh_lay_out_mode_state(const fh_world *world, character_data *character) {
    character->mode_slot_count = lay_out(custom_modes(world), character->mode_slots, character->mode_slot_count,
                                         character->mode_state, sizeof character->mode_state);
    character->built_in_slot_count =
        lay_out(built_in_modes(world), character->built_in_slots, built_in_slots_held(character),
                (uint8_t *)character->built_in_state, sizeof character->built_in_state);
    character->built_in_word_count = words_in(character->built_in_slots, character->built_in_slot_count);
}

static bool check_slots(fh_world *world, mode_list list, const char *kind, const mode_slot *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const registered_mode *mode = find_in(list, slots[i].key);
        bool fits = mode && mode->def.state_size == slots[i].size;
        for (uint32_t k = 0; k < i; k++) {
            fits = fits && slots[k].key != slots[i].key;
        }
        if (!fits) {
            fh_set_error(world, "it has %u bytes of state for %s %u, and this world has no such mode",
                         (unsigned)slots[i].size, kind, (unsigned)slots[i].key);
            return false;
        }
    }
    return true;
}

static bool check_built_in_state(fh_world *world, const character_data *character) {
    const mode_slot *slots = character->built_in_slots;
    uint32_t count = character->built_in_slot_count;
    if (!check_slots(world, built_in_modes(world), "built-in mode", slots, count)) {
        return false;
    }
    if (character->built_in_word_count != words_in(slots, count)) {
        fh_set_error(world, "the state of its built-in modes is not of the size that they need");
        return false;
    }
    return true;
}

bool fh_check_modes(fh_world *world, const character_data *character) {
    if (!check_slots(world, custom_modes(world), "mode", character->mode_slots, character->mode_slot_count) ||
        (character->has_built_in_state && !check_built_in_state(world, character))) {
        return false;
    }
    fh_locomotion way = character->locomotion;
    bool is_known = way == FH_LOCOMOTION_CUSTOM
                        ? fh_find_mode(world, character->mode) != NULL
                        : character->mode == 0 && (way == FH_LOCOMOTION_ON_FOOT || find_in(built_in_modes(world), way));
    if (!is_known) {
        fh_set_error(world, "it moves by mode %u, and this world has no such mode", (unsigned)character->mode);
    }
    return is_known;
}
