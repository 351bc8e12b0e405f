/* Reads the server's frames, as net/frame.h describes, and replays if they are not what the client had guessed. */
#include "net/frame.h"

#include "net/client/entries.h"

/* The rest wait for the next call, so that no stream can hold a client up for long. */
#define MOST_FRAMES_AT_ONCE 1024U

/* Returns whether they are those that the tick was predicted with. */
static bool read_inputs(frame_reader *r) {
    fh_client *client = r->client;
    bool any_changed = fh_code_bool(&r->c, false);
    bool as_guessed = true;
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        wire_input last = f->input;
        wire_input guess = fh_guess_input(client, f, r->tick);
        if (any_changed) {
            fh_code_input(&r->c, &f->input, &last);
        }
        as_guessed = as_guessed && same_input(&f->input, &guess);
        f->coming_count = f->coming_tick + f->coming_count > r->tick + 1 ? f->coming_count : 0;
    }
    return as_guessed;
}

static void step_confirmed(frame_reader *r, bool has_changes) {
    if (has_changes) {
        fh_read_entries(r);
    }
    if (r->client->session.playing) {
        fh_run_tick(r->client, r->tick, false);
    }
    if (has_changes) {
        fh_read_entries(r);
    }
    if (r->has_all_state) {
        fh_end_all_state(r);
    }
    r->out_of_memory = !fh_note_figures(r->client, r->tick) || r->out_of_memory;
}

static void compare_hash(frame_reader *r, bool rewound) {
    session *s = &r->client->session;
    uint32_t hash = fh_code_bits(&r->c, 0, 32);
    if (s->desync_tick == 0) {
        bool agrees = hash == (rewound ? fh_hash_figures(r->client) : r->client->confirmed.hash);
        *(agrees ? &s->agreed_tick : &s->desync_tick) = r->tick;
    }
}

/* While `rewound`, the world is at the confirmed tick. */
static fh_result read_frame(fh_client *client, const uint8_t *bytes, uint32_t size, bool *rewound) {
    session *s = &client->session;
    frame_reader r = {.client = client, .c = fh_wire_reader(client->world, bytes, size)};
    r.tick = s->playing ? s->confirmed_tick + 1 : fh_code_up_to(&r.c, 0, LAST_SERVER_TICK + 1);
    if (r.tick == 0 || r.tick == LAST_TICK) {
        return FH_ERROR_INVALID;
    }
    saved_tick *predicted = &client->saved[r.tick % SAVED_TICKS];
    bool as_guessed = read_inputs(&r) && predicted->tick == r.tick && s->drifted_at != s->confirmed_tick;
    bool has_changes = fh_code_bool(&r.c, false);
    if (s->playing && !*rewound && (has_changes || !as_guessed)) {
        fh_begin_correction(client);
        fh_rewind(client);
    }
    *rewound = *rewound || has_changes || !as_guessed;
    if (*rewound) {
        step_confirmed(&r, has_changes);
    } else {
        saved_tick spare = client->confirmed;
        client->confirmed = *predicted;
        *predicted = spare;
        predicted->tick = 0;
    }
    s->confirmed_tick = r.tick;
    s->playing = true;
    if (fh_code_bool(&r.c, false)) {
        compare_hash(&r, *rewound);
    }
    return r.out_of_memory ? FH_ERROR_OUT_OF_MEMORY : r.c.problem || r.c.at != size ? FH_ERROR_INVALID : FH_OK;
}

/* Where the frame at `at` begins, and its size. False if it has not all arrived. */
static bool find_frame(const inbox *box, uint32_t *at, uint32_t *size) {
    uint32_t start = *at;
    *size = 0;
    for (uint32_t scale = 1; start < box->whole; scale *= SIZE_GOES_ON) {
        uint8_t byte = box->bytes[start++];
        *size += byte % SIZE_GOES_ON * scale;
        if (byte < SIZE_GOES_ON || start - *at == MOST_SIZE_BYTES) {
            bool is_whole = *size <= box->whole - start;
            *at = is_whole ? start : *at;
            return is_whole;
        }
    }
    return false;
}

static void discard(inbox *box, uint32_t size) {
    box->start += size;
    box->whole -= size;
    box->end -= size;
    memmove(box->bytes, box->bytes + size, box->end);
    memmove(box->arrived, box->arrived + size, box->end * sizeof(bool));
    memset(box->arrived + box->end, 0, size * sizeof(bool));
}

static bool replay(fh_client *client) {
    session *s = &client->session;
    bool saved = fh_save_tick(client, s->confirmed_tick, &client->confirmed);
    for (uint32_t tick = s->confirmed_tick + 1; saved && tick <= s->tick; tick++) {
        saved = fh_predict_tick(client, tick);
        client->replayed_ticks++;
    }
    /* A client that the server has overtaken has no picture to keep. */
    bool kept_up = s->tick >= s->confirmed_tick;
    s->tick = max_whole(s->tick, s->confirmed_tick);
    fh_end_correction(client, kept_up);
    return saved;
}

static fh_pos own_position(const fh_client *client, const figure *own) {
    return own ? mover_at(client->world, own->mover.index)->position : pos_zero();
}

fh_result fh_read_frames(fh_client *client) {
    session *s = &client->session;
    const figure *own = fh_own_figure(client);
    uint64_t own_key = own ? own->key : FH_KEY_AUTO;
    fh_pos predicted = own_position(client, own);
    uint32_t predicted_tick = s->tick;
    bool rewound = false;
    uint32_t at = 0;
    uint32_t size = 0;
    for (uint32_t count = 0; count < MOST_FRAMES_AT_ONCE && find_frame(&client->inbox, &at, &size); count++) {
        fh_result result = read_frame(client, client->inbox.bytes + at, size, &rewound);
        if (result != FH_OK) {
            return result;
        }
        at += size;
    }
    if (at > 0) {
        discard(&client->inbox, at);
    }
    if (rewound && !replay(client)) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    own = fh_own_figure(client);
    /* A client that the server has overtaken had predicted nothing for this tick. */
    client->stats.corrections +=
        own && s->own_key == own_key && s->tick == predicted_tick && !pos_equal(predicted, own_position(client, own));
    return FH_OK;
}
