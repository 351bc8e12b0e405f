/* The movers that the server has sent, and the colliders that it may move. */
#include "net/client/client.h"

#define STEP_FADE_TIME 0.06 /* s for the model to make up 63% of a stair's step */

figure *fh_find_figure(const fh_client *client, uint64_t key) {
    for (uint32_t i = 0; i < client->figure_count; i++) {
        if (client->figures[i].key == key) {
            return &client->figures[i];
        }
    }
    return NULL;
}

const figure *fh_own_figure(const fh_client *client) {
    const figure *own = fh_find_figure(client, client->session.own_key);
    return own && own->is_character && is_shown(client, own) ? own : NULL;
}

static void release_figure(const fh_allocator *allocator, const figure *f) {
    fh_release(allocator, f->trail.prints);
    fh_release(allocator, f->looks);
    fh_release(allocator, f->passages);
}

figure *fh_add_figure(fh_client *client, uint64_t key, bool is_character) {
    const fh_allocator *allocator = allocator_of(client->world);
    figure made = {
        .key = key,
        .is_character = is_character,
        .trail = {.prints = fh_allocate(allocator, HISTORY, sizeof(footprint)), .length = HISTORY, .stride = 1},
        .looks = fh_allocate(allocator, HISTORY, sizeof(look))};
    if (!made.trail.prints || !made.looks ||
        !fh_reserve(allocator, &client->figures, &client->figure_capacity, client->figure_count + 1, sizeof made)) {
        release_figure(allocator, &made);
        return NULL;
    }
    client->figures[client->figure_count] = made;
    return &client->figures[client->figure_count++];
}

/* A mover of the game's own that has this key gives way to the server's. */
bool fh_embody_figure(fh_client *client, figure *f, uint32_t tick) {
    fh_world *world = client->world;
    if (fh_mover_find(world, f->key, &f->mover) == FH_OK) {
        fh_mover_destroy(world, f->mover);
    }
    fh_character_def def = fh_default_character_def();
    def.key = f->key;
    fh_character_id character;
    fh_result result =
        f->is_character
            ? fh_character_create(world, &def, &character)
            : fh_mover_create(world, &(fh_mover_def){.key = f->key, .settings = def.settings.mover}, &f->mover);
    f->trail.first = tick;
    f->trail.last = tick - 1;
    f->smoothing = (smoothing){.turn = fh_quat_identity()};
    f->cut = true;
    f->teleported = false;
    f->told_tick = tick;
    memset(f->told, 0, sizeof f->told);
    return result == FH_OK && fh_mover_find(world, f->key, &f->mover) == FH_OK;
}

void fh_remove_figure(fh_client *client, figure *f) {
    if (figure_exists(client, f)) {
        fh_mover_destroy(client->world, f->mover);
    }
    release_figure(allocator_of(client->world), f);
    client->figure_count--;
    memmove(f, f + 1, (size_t)(client->figures + client->figure_count - f) * sizeof *f);
}

static void note_look(const fh_world *world, figure *f, uint32_t tick) {
    look now = tick == f->trail.first ? (look){0} : *look_at(f, tick - 1);
    const mover_data *mover = mover_at(world, f->mover.index);
    bool is_cut =
        tick > f->trail.first && print_at(&f->trail, tick)->teleports != print_at(&f->trail, tick - 1)->teleports;
    float step = mover->settings.step_height;
    now.step_offset = is_cut ? 0
                             : clamp_float(now.step_offset - mover->stepped_height, -step, step) *
                                   (float)fh_exp(-(double)space_of(world)->dt / STEP_FADE_TIME);
    fh_character_state state;
    if (fh_character_get_state(world, character_of(f), &state) == FH_OK) {
        const character_data *character = &characters_of(world)->characters[f->mover.index];
        now.rotation = state.rotation;
        now.animation = state.animation;
        now.phase = state.animation_phase;
        now.impact_speed = character->events & FH_EVENT_LANDED ? character->impact_speed : now.impact_speed;
        for (uint32_t kind = 0; kind < EVENT_KINDS; kind++) {
            now.events[kind] = (uint8_t)(now.events[kind] + (character->events >> kind & 1));
        }
    } else {
        now.rotation = fh_quat_between(vec_up(1), mover->up);
    }
    f->looks[tick % HISTORY] = now;
}

bool fh_note_figures(fh_client *client, uint32_t tick) {
    bool noted = true;
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        if (figure_exists(client, f)) {
            fh_trail_note(&f->trail, client->world, f->mover.index, tick, f->teleported);
            note_look(client->world, f, tick);
            noted = fh_note_passages(client, f, tick) && noted;
        }
    }
    return noted;
}

bool fh_track_platforms(fh_client *client) {
    const slot_table *slots = &space_of(client->world)->collider_slots;
    if (!fh_reserve(allocator_of(client->world), &client->platforms, &client->platform_capacity, slots->used,
                    sizeof(platform))) {
        return false;
    }
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        if (!slot_matches(slots, index, client->platforms[index].generation)) {
            client->platforms[index] =
                (platform){.generation = slots->slots[index].generation, .smoothing.turn = fh_quat_identity()};
        }
    }
    return true;
}
