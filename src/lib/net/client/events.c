/* Gives each event once. A trail counts the events of each kind, and the game is told only when a count rises above
 * what it has heard. So a replay that moves a landing by a tick says nothing, and one that finds a new landing does. */
#include "net/client/client.h"

static uint32_t take_events(const fh_client *client, figure *f) {
    const session *s = &client->session;
    const look *now = look_at(f, f->told_tick);
    uint32_t flags = 0;
    for (uint32_t kind = 0; kind < EVENT_KINDS; kind++) {
        uint8_t untold = (uint8_t)(now->events[kind] - f->told[kind]);
        if (untold > 0 && untold <= INT8_MAX) {
            flags |= 1U << kind;
            f->told[kind]++;
            f->told_at[kind] = f->told_tick;
        } else if (is_settled(s, f, f->told_at[kind])) {
            f->told[kind] = now->events[kind];
        }
    }
    return flags;
}

fh_result fh_client_next_event(fh_client *client, fh_client_event *event) {
    if (!client || !event) {
        return FH_ERROR_NULL;
    }
    const figure *own = fh_own_figure(client);
    for (; client->event_rank < client->figure_count; client->event_rank++) {
        figure *f = &client->figures[client->event_rank];
        if (!is_shown(client, f)) {
            continue;
        }
        f->told_tick = max_whole(f->told_tick, fh_drawn_span(client, f, own).to);
        uint32_t flags = take_events(client, f);
        if (flags) {
            *event = (fh_client_event){f->key, character_of(f), f == own, flags,
                                       flags & FH_EVENT_LANDED ? look_at(f, f->told_tick)->impact_speed : 0};
            return FH_OK;
        }
    }
    return FH_ERROR_NOT_FOUND;
}
