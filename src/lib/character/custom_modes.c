/* The user's modes: adding them to a world, and reaching their state between steps. */
#include "character/mode_state.h"

#include <string.h>

static uint32_t state_used(const character_layer *layer) {
    const registered_mode *last = layer->mode_count ? &layer->modes[layer->mode_count - 1] : NULL;
    return last ? last->offset + room_for_state(last->def.state_size) : 0;
}

/* State lies in order of key, so that worlds agree in whatever order they were given their modes. */
static void insert_mode(fh_world *world, const fh_mode_def *def) {
    character_layer *layer = characters_of(world);
    uint32_t offset = state_used(layer);
    uint32_t at = layer->mode_count++;
    for (; at > 0 && layer->modes[at - 1].def.key > def->key; at--) {
        offset = layer->modes[at - 1].offset;
        layer->modes[at] = layer->modes[at - 1];
        layer->modes[at].offset += room_for_state(def->state_size);
    }
    layer->modes[at] = (registered_mode){.def = *def, .offset = offset, .locomotion = FH_LOCOMOTION_CUSTOM};
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        if (has_character(world, live_capsule(world, rank))) {
            fh_lay_out_mode_state(world, &layer->characters[live_capsule(world, rank)]);
        }
    }
}

fh_mode_def fh_default_mode_def(void) { return (fh_mode_def){.key = 0}; }

fh_result fh_world_add_mode(fh_world *world, const fh_mode_def *def) {
    if (!world || !def) {
        return fail_null(world, "def");
    }
    character_layer *layer = characters_of(world);
    if (!fh_check_range(world, "key", def->key, 1, UINT32_MAX)) {
        return FH_ERROR_INVALID;
    }
    if (fh_find_mode(world, def->key)) {
        fh_set_error(world, "key: another mode has %u", (unsigned)def->key);
        return FH_ERROR_DUPLICATE_KEY;
    }
    if (layer->mode_count == FH_MAX_MODES) {
        fh_set_error(world, "the world has FH_MAX_MODES modes already");
        return FH_ERROR_LIMIT;
    }
    if (def->state_size > FH_MAX_MODE_STATE - state_used(layer)) {
        fh_set_error(world, "state_size is %u, and %u of FH_MAX_MODE_STATE bytes are left", (unsigned)def->state_size,
                     (unsigned)(FH_MAX_MODE_STATE - state_used(layer)));
        return FH_ERROR_LIMIT;
    }
    insert_mode(world, def);
    return FH_OK;
}

static fh_result find_state(const fh_world *world, uint32_t key, uint32_t size, uint32_t *offset) {
    const registered_mode *mode = fh_find_mode(world, key);
    if (!mode) {
        return FH_ERROR_NOT_FOUND;
    }
    *offset = mode->offset;
    return size == mode->def.state_size ? FH_OK : FH_ERROR_INVALID;
}

fh_result fh_character_get_mode_state(const fh_world *world, fh_character_id character, uint32_t key, void *state,
                                      uint32_t size) {
    uint32_t offset = 0;
    fh_result result = find_character(world, character, state);
    result = result == FH_OK ? find_state(world, key, size, &offset) : result;
    if (result == FH_OK) {
        memcpy(state, characters_of(world)->characters[character.index].mode_state + offset, size);
    }
    return result;
}

fh_result fh_character_set_mode_state(fh_world *world, fh_character_id character, uint32_t key, const void *state,
                                      uint32_t size) {
    fh_result result = CHECK_CHARACTER(world, character, state);
    if (result != FH_OK) {
        return result;
    }
    uint32_t offset = 0;
    result = find_state(world, key, size, &offset);
    if (result == FH_OK) {
        memcpy(characters_of(world)->characters[character.index].mode_state + offset, state, size);
    } else {
        fh_set_error(world,
                     result == FH_ERROR_NOT_FOUND ? "key: no mode has %u" : "size is not the state_size of mode %u",
                     (unsigned)key);
    }
    return result;
}
