/* Writes a tick into a client's stream, as net/frame.h describes. */
#include "net/frame.h"

#include "net/server/server.h"

/* A client is sent the inputs that are coming only for those who could run into its character before they are
 * confirmed: those within this distance, and as much again as two can close in a round trip. */
#define COMING_DISTANCE 2.5F /* m */
#define CLOSING_SPEED 8.0F   /* m/s */

typedef struct frame_writer {
    fh_server *server;
    player *p;
    codec c;
    bool ends_snapshot; /* A packet goes out after this frame. */
    bool has_all_state;
    uint32_t own_index;
    uint64_t own;
} frame_writer;

static void write_entry(frame_writer *f, entry_kind kind, uint64_t key) { code_entry(&f->c, kind, &key); }

static void write_blob(frame_writer *f, entry_kind kind, uint64_t key, const uint8_t *bytes, uint32_t size) {
    write_entry(f, kind, key);
    fh_code_blob(&f->c, bytes, &size);
}

static bool stays(const member *m) { return !m->leaves && !m->enters; }

static bool needs_record(const frame_writer *f, const member *m) {
    return !m->leaves && (m->enters || f->has_all_state || (m->unsure && f->ends_snapshot));
}

static bool needs_coming(const frame_writer *f, const member *m) {
    const watched_mover *movers = f->server->movers;
    return f->ends_snapshot && !m->leaves && movers[m->mover.index].coming_count > 0 && f->own_index != NO_SLOT &&
           f->own_index != m->mover.index &&
           vec_length(pos_between(movers[f->own_index].place, movers[m->mover.index].place)) <
               COMING_DISTANCE + CLOSING_SPEED * min_float(f->p->stats.round_trip, (float)STAND_IN_TIME);
}

static void write_inputs(frame_writer *f) {
    const member *members = f->p->members;
    bool any = false;
    for (uint32_t i = 0; i < f->p->member_count && !any; i++) {
        any = stays(&members[i]) && f->server->movers[members[i].mover.index].input_changed;
    }
    if (!fh_code_bool(&f->c, any)) {
        return;
    }
    for (uint32_t i = 0; i < f->p->member_count && !members[i].enters; i++) {
        watched_mover *w = &f->server->movers[members[i].mover.index];
        if (stays(&members[i]) && w->input_changed) {
            fh_code_input(&f->c, &w->input, &w->last_input);
        } else {
            fh_code_bool(&f->c, false);
        }
    }
}

static bool has_changes(const frame_writer *f) {
    bool any = f->has_all_state || f->server->change_count > 0 || f->own != f->p->told_own;
    for (uint32_t i = 0; i < f->p->member_count && !any; i++) {
        const member *m = &f->p->members[i];
        any = m->leaves || needs_record(f, m) || needs_coming(f, m) || f->server->movers[m->mover.index].edit.size > 0;
    }
    return any;
}

static void write_before_step(frame_writer *f) {
    const fh_server *server = f->server;
    for (uint32_t i = 0; i < server->change_count && f->p->has_had_frame; i++) {
        const collider_change *change = &server->changes[i];
        if (change->kind == ENTRY_COLLIDER_GONE) {
            write_entry(f, ENTRY_COLLIDER_GONE, change->key);
        } else {
            write_blob(f, (entry_kind)change->kind, change->key, server->edits + change->edit.at, change->edit.size);
        }
    }
    for (uint32_t i = 0; i < f->p->member_count; i++) {
        const member *m = &f->p->members[i];
        edit_span edit = server->movers[m->mover.index].edit;
        if (m->leaves) {
            write_entry(f, ENTRY_LEAVES, m->key);
        } else if (stays(m) && edit.size > 0) {
            write_blob(f, ENTRY_MOVER_EDIT, m->key, server->edits + edit.at, edit.size);
        }
    }
    write_entry(f, ENTRY_END, 0);
}

static void write_coming(frame_writer *f, const member *m) {
    const watched_mover *w = &f->server->movers[m->mover.index];
    const player *steerer = &f->server->players[w->player];
    write_entry(f, ENTRY_COMING, m->key);
    fh_code_bits(&f->c, w->coming_count - 1, COMING_COUNT_BITS);
    wire_input last = w->input;
    for (uint32_t tick = f->server->tick + 1; tick <= f->server->tick + w->coming_count; tick++) {
        const command *queued = queued_at(steerer, tick);
        wire_input next = queued->tick == tick ? queued->input : last;
        fh_code_input(&f->c, &next, &last);
        last = next;
    }
}

static void write_after_step(frame_writer *f) {
    const fh_server *server = f->server;
    const fh_world *world = server->world;
    uint8_t record[MOST_RECORD_BYTES];
    if (f->has_all_state) {
        write_entry(f, ENTRY_ALL_STATE, fh_hash_scenery(world));
    }
    for (uint32_t i = 0; i < server->watched_count && f->has_all_state; i++) {
        codec c = fh_wire_writer(world, record, sizeof record);
        fh_write_collider(&c, world, server->watched[i]);
        write_blob(f, ENTRY_COLLIDER, collider_key(world, server->watched[i]), record, (uint32_t)c.at);
    }
    for (uint32_t i = 0; i < f->p->member_count; i++) {
        const member *m = &f->p->members[i];
        if (m->enters) {
            write_entry(f, ENTRY_ENTERS, m->key);
            fh_code_bool(&f->c, has_character(world, m->mover.index));
            fh_code_input(&f->c, &server->movers[m->mover.index].input, &(wire_input){0});
        }
    }
    if (f->own != f->p->told_own) {
        write_entry(f, ENTRY_OWN, f->own);
    }
    for (uint32_t i = 0; i < f->p->member_count; i++) {
        const member *m = &f->p->members[i];
        if (needs_record(f, m)) {
            codec c = fh_wire_writer(world, record, sizeof record);
            fh_write_mover(&c, world, m->mover.index, m->enters || f->has_all_state);
            write_blob(f, ENTRY_MOVER, m->key, record, (uint32_t)c.at);
        }
        if (needs_coming(f, m)) {
            write_coming(f, m);
        }
    }
    write_entry(f, ENTRY_END, 0);
}

static uint32_t frame_hash(const frame_writer *f) {
    uint32_t hash = f->server->collider_hash;
    for (uint32_t i = 0; i < f->p->member_count; i++) {
        const member *m = &f->p->members[i];
        hash += m->leaves || needs_record(f, m) ? 0 : f->server->movers[m->mover.index].hash;
    }
    return hash;
}

static bool append(const fh_server *server, backlog *b, size_t size) {
    if (b->size + MOST_SIZE_BYTES + size > MOST_BACKLOG ||
        !fh_reserve(allocator_of(server->world), &b->bytes, &b->capacity, b->size + MOST_SIZE_BYTES + (uint32_t)size,
                    1)) {
        return false;
    }
    size_t rest = size;
    for (; rest >= SIZE_GOES_ON; rest /= SIZE_GOES_ON) {
        b->bytes[b->size++] = (uint8_t)(rest | SIZE_GOES_ON);
    }
    b->bytes[b->size++] = (uint8_t)rest;
    memcpy(b->bytes + b->size, server->frame, size);
    b->size += (uint32_t)size;
    return true;
}

bool fh_write_frame(fh_server *server, player *p) {
    frame_writer f = {.server = server, .p = p, .c = fh_wire_writer(server->world, server->frame, MOST_BACKLOG)};
    /* Players take turns, so that each tick costs about the same. */
    uint32_t turn = server->tick + (uint32_t)(p - server->players);
    f.ends_snapshot = !p->has_had_frame || turn % server->terms.snapshot_ticks == 0;
    f.has_all_state = f.ends_snapshot && p->wants_all_state;
    f.own_index = own_mover(server, p);
    f.own = f.own_index != NO_SLOT ? capsule_key(server->world, f.own_index) : FH_KEY_AUTO;
    if (!fh_plan_members(server, p, f.ends_snapshot || f.own != p->told_own)) {
        return false;
    }
    if (!p->has_had_frame) {
        fh_code_up_to(&f.c, server->tick, LAST_TICK);
    }
    write_inputs(&f);
    if (fh_code_bool(&f.c, has_changes(&f))) {
        write_before_step(&f);
        write_after_step(&f);
    }
    if (fh_code_bool(&f.c, f.ends_snapshot)) {
        fh_code_bits(&f.c, frame_hash(&f), 32);
    }
    if (!append(server, &p->backlog, f.c.at)) {
        return false;
    }
    fh_commit_members(p, f.ends_snapshot);
    p->told_own = f.own;
    p->has_had_frame = true;
    if (f.has_all_state) {
        p->wants_all_state = false;
        p->had_all_state_at = server->tick;
    }
    if (f.ends_snapshot) {
        fh_begin_snapshot(p);
    }
    return true;
}
