/* Gives each crossing of a trigger once. As in events.c, the game is told only when a figure has crossed more often
 * than the game has heard, so a replay that moves a crossing by a few ticks says nothing. */
#include "net/client/client.h"

static bool is_inside(const passage *p) { return p->count % 2 == 1; }

/* Past the limit, a crossing undoes the one before it, which leaves the figure on the right side. */
static void add_crossings(passage *p, uint32_t tick, uint32_t count) {
    for (; count > 0; count--) {
        if (p->count == MOST_CROSSINGS) {
            p->count--;
        } else {
            p->ticks[p->count++] = tick;
        }
    }
}

/* A whole visit is forgotten once it is confirmed and told, or if the game does not ask. */
static void forget_old_visits(passage *p, uint32_t confirmed_tick) {
    while (p->count >= 2 && p->ticks[1] <= confirmed_tick && (p->told >= 2 || confirmed_tick - p->ticks[1] > HISTORY)) {
        p->count -= 2;
        p->told -= p->told >= 2 ? 2 : 0;
        memmove(p->ticks, p->ticks + 2, p->count * sizeof *p->ticks);
    }
}

static const trigger_visit *visit_to(const trigger_log *log, uint64_t key) {
    const trigger_visit *found = NULL;
    for (const trigger_visit *visit = log->visits; visit < log->visits + log->count; visit++) {
        /* A trigger that has just been replaced shares its key with the new one. */
        found = visit->key == key && (!found || visit->inside) ? visit : found;
    }
    return found;
}

static bool add_passages(const fh_allocator *allocator, figure *f, const trigger_log *log) {
    for (const trigger_visit *visit = log->visits; visit < log->visits + log->count; visit++) {
        uint32_t at = 0;
        while (at < f->passage_count && f->passages[at].key != visit->key) {
            at++;
        }
        if (at == f->passage_count) {
            if (!fh_reserve(allocator, &f->passages, &f->passage_capacity, at + 1, sizeof(passage))) {
                return false;
            }
            f->passages[f->passage_count++] = (passage){.key = visit->key};
        }
    }
    return true;
}

bool fh_note_passages(const fh_client *client, figure *f, uint32_t tick) {
    const trigger_log *log = &mover_at(client->world, f->mover.index)->triggers;
    if (!add_passages(allocator_of(client->world), f, log)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < f->passage_count; i++) {
        passage *p = &f->passages[i];
        while (p->count > 0 && p->ticks[p->count - 1] >= tick) {
            p->count--;
        }
        const trigger_visit *visit = visit_to(log, p->key);
        /* State from the server can put a figure on the other side with no crossing in its log. */
        uint32_t changes_side = is_inside(p) != (visit && visit->inside);
        uint32_t round_trips = visit ? min_whole(visit->crossings, MOST_CROSSINGS) / 2 : 0;
        add_crossings(p, tick, changes_side + 2 * round_trips);
        p->trigger = visit ? visit->trigger : p->trigger;
        forget_old_visits(p, client->session.confirmed_tick);
        if (p->count > 0 || p->told > 0) {
            f->passages[kept++] = *p;
        }
    }
    f->passage_count = kept;
    return true;
}

/* If this returns true, the game has one more event to hear, and `told` is odd if it is an entry. */
static bool take_crossing(const session *s, const figure *f, passage *p) {
    if (p->told < p->count && p->ticks[p->told] <= f->told_tick) {
        p->told++;
        p->told_at = f->told_tick;
        return true;
    }
    if (p->told <= p->count || !is_settled(s, f, p->told_at)) {
        return false;
    }
    /* The prediction was wrong. If it has left the game on the wrong side, the opposite event undoes that. */
    bool is_misled = (p->told - p->count) % 2 == 1;
    p->told = p->count;
    return is_misled;
}

fh_result fh_client_next_trigger_event(fh_client *client, fh_trigger_event *event) {
    if (!client || !event) {
        return FH_ERROR_NULL;
    }
    const figure *own = fh_own_figure(client);
    for (; client->trigger_rank < client->figure_count; client->trigger_rank++) {
        figure *f = &client->figures[client->trigger_rank];
        if (f->passage_count == 0 || !is_shown(client, f)) {
            continue;
        }
        f->told_tick = max_whole(f->told_tick, fh_drawn_span(client, f, own).to);
        for (passage *p = f->passages; p < f->passages + f->passage_count; p++) {
            if (take_crossing(&client->session, f, p)) {
                *event = (fh_trigger_event){p->told % 2 == 1 ? FH_TRIGGER_ENTERED : FH_TRIGGER_LEFT, p->trigger,
                                            f->mover, p->key, f->key};
                return FH_OK;
            }
        }
    }
    return FH_ERROR_NOT_FOUND;
}
