#include "net/client/entries.h"

#include "net/frame.h"

/* One wrong thing makes others wrong, so a desync is blamed on a collider first, then on a setting, then on the
 * fixed colliders, and last on the mover that is furthest off. */
#define BLAME_FOR_COLLIDER 4.0
#define BLAME_FOR_SETTING 3.0
#define BLAME_FOR_SCENERY 2.5
#define BLAME_FOR_STATE 1.0
/* A collider that speeds up more sharply than these allow has been put somewhere, and will not go on like that. */
#define MOST_STRIDE_GROWTH 2.0F
#define LONGEST_FIRST_STRIDE 0.01F /* m */

static void suspect(frame_reader *r, bool of_collider, uint64_t key, difference found, double blame) {
    if (r->has_all_state && found.field && blame > r->blame) {
        r->blame = blame;
        r->cause = (fh_desync){.of_collider = of_collider,
                               .key = key,
                               .field = found.field,
                               .server_value = found.server_value,
                               .client_value = found.client_value};
    }
}

static codec open_blob(frame_reader *r) {
    uint32_t size = 0;
    const uint8_t *bytes = fh_code_blob(&r->c, NULL, &size);
    return fh_wire_reader(r->client->world, bytes, size);
}

/* NO_SLOT if the world has none that may change. */
static uint32_t find_shared_collider(const fh_client *client, uint64_t key) {
    uint32_t index = fh_slots_find(&space_of(client->world)->collider_slots, key);
    return index != NO_SLOT && platform_at(client, index) ? index : NO_SLOT;
}

static void switch_off(fh_world *world, uint32_t index) {
    fh_collider_settings settings = collider_at(world, index)->settings;
    if (settings.enabled) {
        settings.enabled = false;
        fh_collider_set_settings(world, collider_id_at(world, index), &settings);
    }
}

static void note_edit(platform *p, uint32_t tick, const collider_data *state) {
    float stride = vec_length(pos_between(state->now.position, state->target.position));
    p->is_steady = p->edited_at + 1 == tick && stride <= MOST_STRIDE_GROWTH * p->stride + LONGEST_FIRST_STRIDE;
    p->stride = stride;
    p->edited_at = tick;
}

/* State that cannot be taken is passed over, here and for movers. The hash then differs, and all state is sent. */
static void read_collider(frame_reader *r, uint64_t key, bool is_edit) {
    fh_client *client = r->client;
    codec c = open_blob(r);
    uint32_t index = find_shared_collider(client, key);
    if (index == NO_SLOT) {
        suspect(r, true, key, (difference){.field = "missing"}, BLAME_FOR_COLLIDER);
        return;
    }
    collider_data state;
    if (!fh_read_collider(&c, client->world, index, is_edit, &state)) {
        suspect(r, true, key, (difference){.field = "shape"}, BLAME_FOR_COLLIDER);
    }
    if (c.problem) {
        return;
    }
    if (is_edit) {
        note_edit(&client->platforms[index], r->tick, &state);
        client->session.drifted_at = r->tick;
    } else {
        client->platforms[index].listed_at = r->tick;
        suspect(r, true, key, fh_compare_collider(client->world, index, &state), BLAME_FOR_COLLIDER);
    }
    fh_take_collider(client->world, index, &state);
}

static void read_mover(frame_reader *r, uint64_t key, bool is_edit) {
    fh_client *client = r->client;
    fh_world *world = client->world;
    codec c = open_blob(r);
    figure *f = fh_find_figure(client, key);
    codec_require(&r->c, f, "it names no member");
    if (!f || (is_edit && !figure_exists(client, f))) {
        return;
    }
    if (!figure_exists(client, f)) {
        suspect(r, false, key, (difference){.field = "missing"}, BLAME_FOR_SETTING);
        r->out_of_memory = !fh_embody_figure(client, f, r->tick);
        if (r->out_of_memory) {
            return;
        }
    }
    mover_copy state;
    fh_read_mover(&c, world, f->mover.index, is_edit, &state);
    f->has_record = !is_edit;
    if (c.problem) {
        return;
    }
    if (f->trail.first < r->tick && r->has_all_state) {
        difference found = fh_compare_mover(world, f->mover.index, &state);
        double off = pos_length(pos_sub(state.mover.position, mover_at(world, f->mover.index)->position));
        suspect(r, false, key, found, found.in_settings ? BLAME_FOR_SETTING : BLAME_FOR_STATE + off / (1 + off));
    }
    if (f->trail.first < r->tick && f->is_character) {
        fh_keep_looks(&state.character, &characters_of(world)->characters[f->mover.index]);
    }
    fh_take_mover(world, f->mover.index, &state);
}

static void read_entrant(frame_reader *r, uint64_t key) {
    fh_client *client = r->client;
    bool is_character = fh_code_bool(&r->c, false);
    wire_input input;
    fh_code_input(&r->c, &input, &(wire_input){0});
    codec_require(&r->c, key != FH_KEY_AUTO && !fh_find_figure(client, key) && client->figure_count < FH_MAX_RELEVANT,
                  "it has a member too many");
    if (r->c.problem) {
        return;
    }
    figure *f = fh_add_figure(client, key, is_character);
    r->out_of_memory = !f || !fh_embody_figure(client, f, r->tick);
    if (f) {
        f->input = input;
    }
}

static void read_coming(frame_reader *r, uint64_t key) {
    figure *f = fh_find_figure(r->client, key);
    codec_require(&r->c, f, "it names no member");
    if (f) {
        f->coming_tick = r->tick + 1;
        f->coming_count = 1 + fh_code_bits(&r->c, 0, COMING_COUNT_BITS);
        for (uint32_t i = 0; i < f->coming_count; i++) {
            fh_code_input(&r->c, &f->coming[i], i > 0 ? &f->coming[i - 1] : &f->input);
        }
    }
}

static void read_entry(frame_reader *r, entry_kind kind, uint64_t key) {
    fh_client *client = r->client;
    figure *f = kind == ENTRY_LEAVES ? fh_find_figure(client, key) : NULL;
    uint32_t gone = kind == ENTRY_COLLIDER_GONE ? find_shared_collider(client, key) : NO_SLOT;
    if (f) {
        fh_remove_figure(client, f);
    } else if (gone != NO_SLOT) {
        switch_off(client->world, gone);
    } else if (kind == ENTRY_MOVER || kind == ENTRY_MOVER_EDIT) {
        read_mover(r, key, kind == ENTRY_MOVER_EDIT);
    } else if (kind == ENTRY_COLLIDER || kind == ENTRY_COLLIDER_EDIT) {
        read_collider(r, key, kind == ENTRY_COLLIDER_EDIT);
    } else if (kind == ENTRY_ENTERS) {
        read_entrant(r, key);
    } else if (kind == ENTRY_COMING) {
        read_coming(r, key);
    } else if (kind == ENTRY_OWN) {
        client->session.own_key = key;
    } else if (kind == ENTRY_ALL_STATE) {
        r->has_all_state = true;
        if (key != fh_hash_scenery(client->world)) {
            suspect(r, true, FH_KEY_AUTO, (difference){.field = "fixed"}, BLAME_FOR_SCENERY);
        }
    }
}

void fh_read_entries(frame_reader *r) {
    while (!r->c.problem && !r->out_of_memory) {
        uint64_t key = 0;
        entry_kind kind = code_entry(&r->c, ENTRY_END, &key);
        if (kind == ENTRY_END) {
            return;
        }
        read_entry(r, kind, key);
    }
}

void fh_end_all_state(frame_reader *r) {
    fh_client *client = r->client;
    session *s = &client->session;
    const slot_table *slots = &space_of(client->world)->collider_slots;
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        const platform *p = platform_at(client, index);
        if (p && p->listed_at != r->tick && collider_at(client->world, index)->settings.enabled) {
            suspect(r, true, collider_key(client->world, index), (difference){.field = "enabled", .client_value = 1},
                    BLAME_FOR_COLLIDER);
            switch_off(client->world, index);
        }
    }
    if (s->desync_tick) {
        client->desync = r->blame > 0 ? r->cause : (fh_desync){.field = ""};
        client->desync.agreed_tick = s->agreed_tick;
        client->desync.tick = s->desync_tick;
        client->desync.compared_tick = r->tick;
        client->has_desync = true;
        client->stats.desyncs++;
        s->desync_tick = 0;
    }
}
