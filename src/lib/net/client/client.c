/* A client's life, and the order of its frame. */
#include "net/client/client.h"

#define LONGEST_FRAME 1e6 /* s */
/* s. After a longer frame, the earlier ticks have passed on the server, so the game is asked for no input for them. */
#define LONGEST_CATCH_UP 0.1

fh_client_def fh_default_client_def(void) {
    return (fh_client_def){.level = "", .input_margin = 0.035F, .correction_speed = 1, .snap_distance = 3};
}

fh_result fh_client_create(fh_world *world, const fh_client_def *def, fh_client **client) {
    if (!world || !def || !client) {
        return fail_null(world, def ? "client" : "def");
    }
    identity own;
    if (!check_float(world, "input_margin", def->input_margin, 0, 0.2F) ||
        !check_float(world, "correction_speed", def->correction_speed, 0.01F, FH_MAX_SPEED) ||
        !check_float(world, "snap_distance", def->snap_distance, 0, (float)FH_MAX_EXTENT) ||
        !fh_identify(world, def->level, &own)) {
        return FH_ERROR_INVALID;
    }
    fh_client *made = fh_allocate_zeroed(allocator_of(world), 1, sizeof *made);
    if (!made) {
        return fail_memory(world);
    }
    made->world = world;
    made->def = *def;
    made->identity = own;
    made->lists = fh_map_lists();
    fh_begin_session(made);
    *client = made;
    return FH_OK;
}

void fh_begin_session(fh_client *client) {
    while (client->figure_count > 0) {
        fh_remove_figure(client, &client->figures[client->figure_count - 1]);
    }
    memset(&client->session, 0, sizeof client->session);
    client->session.began_at = client->time;
    client->session.earlier_corrections = client->stats.corrections;
    client->session.own_key = FH_KEY_AUTO;
    client->session.has_news = true;
    fh_release(allocator_of(client->world), client->inbox.bytes);
    fh_release(allocator_of(client->world), client->inbox.arrived);
    client->inbox = (inbox){0};
    for (uint32_t i = 0; i < SAVED_TICKS; i++) {
        client->saved[i].tick = 0;
    }
    for (uint32_t i = 0; i < client->platform_capacity; i++) {
        client->platforms[i].generation = 0;
    }
}

void fh_client_destroy(fh_client *client) {
    if (!client) {
        return;
    }
    const fh_allocator *allocator = allocator_of(client->world);
    fh_begin_session(client);
    for (uint32_t i = 0; i < SAVED_TICKS; i++) {
        fh_release(allocator, client->saved[i].movers);
        fh_release(allocator, client->saved[i].colliders);
    }
    fh_release(allocator, client->confirmed.movers);
    fh_release(allocator, client->confirmed.colliders);
    fh_release(allocator, client->figures);
    fh_release(allocator, client->platforms);
    fh_release(allocator, client);
}

static void pass_time(fh_client *client, double frame_time) {
    session *s = &client->session;
    client->time += frame_time;
    /* What arrived since the last frame did so halfway through it, on average. */
    s->heard_at = s->heard ? client->time - frame_time / 2 : s->heard_at;
    if (s->has_echo) {
        fh_note_round_trip(&client->stats, s->heard_at - s->echo);
    }
    s->heard = false;
    s->has_echo = false;
    if (s->number && max_double(client->time - s->heard_at, frame_time) > (double)s->terms.timeout) {
        fh_begin_session(client);
    }
}

static uint32_t ticks_due(const session *s) { return s->playing ? (uint32_t)s->timing.clock - s->tick : 0; }

static bool is_stalled(const fh_client *client) { return client->time - client->session.heard_at > STAND_IN_TIME; }

static bool predict_next(fh_client *client, command next) {
    session *s = &client->session;
    next.tick = s->tick + 1;
    s->commands[next.tick % HISTORY] = next;
    s->tick = next.tick;
    s->stalled[next.tick % HISTORY] = is_stalled(client);
    look_for_events_again(client);
    return fh_predict_tick(client, next.tick);
}

/* Does what the server does when it has no input. */
static bool stand_in(fh_client *client, uint32_t ticks_left) {
    session *s = &client->session;
    const figure *own = fh_own_figure(client);
    const command *last = &s->commands[s->tick % HISTORY];
    command next = {.input = last->tick == s->tick ? last->input : own ? own->input : fh_idle_input()};
    for (uint32_t done = 0; ticks_due(s) > ticks_left; done++) {
        next.input = done < ticks_in(&s->terms, STAND_IN_TIME) ? next.input : fh_idle_input();
        if (!predict_next(client, next)) {
            return false;
        }
        s->first_unsent = s->tick + 1;
    }
    return true;
}

/* With part of a tick lost, the only way back to the server's state is to join again. */
static fh_result lose_session(fh_client *client, fh_result why) {
    fh_begin_session(client);
    client->stats.damaged += why == FH_ERROR_INVALID;
    return why == FH_ERROR_INVALID ? FH_OK : fail_memory(client->world);
}

fh_result fh_client_advance(fh_client *client, double frame_time, uint32_t *ticks) {
    if (!client || !ticks) {
        return fail_null(client ? client->world : NULL, "ticks");
    }
    if (!fh_check_range(client->world, "frame_time", frame_time, 0, LONGEST_FRAME)) {
        return FH_ERROR_INVALID;
    }
    if (!fh_track_platforms(client)) {
        return fail_memory(client->world);
    }
    *ticks = 0;
    session *s = &client->session;
    pass_time(client, frame_time);
    fh_begin_frame(client);
    uint32_t confirmed = s->confirmed_tick;
    fh_result result = fh_read_frames(client);
    if (result != FH_OK || !s->playing) {
        return result == FH_OK ? FH_OK : lose_session(client, result);
    }
    fh_run_clock(client, frame_time, s->confirmed_tick > confirmed);
    fh_fade_corrections(client, frame_time);
    if (!stand_in(client, confirmed > 0 ? ticks_in(&s->terms, min_double(2 * frame_time, LONGEST_CATCH_UP)) + 1 : 0)) {
        return lose_session(client, FH_ERROR_OUT_OF_MEMORY);
    }
    *ticks = ticks_due(s);
    return FH_OK;
}

static uint32_t in_view_parts(double ticks) { return (uint32_t)(clamp_double(ticks, 0, HISTORY) * VIEW_PARTS + 0.5); }

fh_result fh_client_step(fh_client *client, const fh_character_input *input, const void *data, size_t size) {
    if (!client || !input || (!data && size > 0)) {
        return fail_null(client ? client->world : NULL, input ? "data" : "input");
    }
    session *s = &client->session;
    if (!fh_character_check_input(client->world, input) ||
        !fh_check_range(client->world, "the size of data", (double)size, 0, FH_MAX_INPUT_DATA)) {
        return FH_ERROR_INVALID;
    }
    if (ticks_due(s) == 0) {
        fh_set_error(client->world, "no tick is due: step as many times as fh_client_advance says");
        return FH_ERROR_INVALID;
    }
    /* In a stall the server stops the character, so running on would only end in a long correction. */
    command next = {
        .input = is_stalled(client) ? fh_idle_input() : fh_round_input(input),
        .view = {in_view_parts(s->tick + 1 - s->timing.shown_present), in_view_parts(s->timing.shown_past_lag)},
        .data_size = (uint32_t)size};
    if (size > 0) {
        memcpy(next.data, data, size);
    }
    s->has_news = true;
    return predict_next(client, next) ? FH_OK : lose_session(client, FH_ERROR_OUT_OF_MEMORY);
}

fh_result fh_client_get_state(const fh_client *client, fh_client_state *state) {
    if (!client || !state) {
        return FH_ERROR_NULL;
    }
    const session *s = &client->session;
    const figure *own = fh_own_figure(client);
    *state = (fh_client_state){.status = client->refused ? FH_CLIENT_REFUSED
                                         : s->playing    ? FH_CLIENT_PLAYING
                                                         : FH_CLIENT_JOINING,
                               .character = own ? character_of(own) : (fh_character_id){0, 0},
                               .tick_rate = s->terms.tick_rate,
                               .tick = s->tick,
                               .confirmed_tick = s->confirmed_tick,
                               .blend = blend_of(client),
                               .replayed_ticks = client->replayed_ticks,
                               .stats = client->stats};
    return FH_OK;
}

const char *fh_client_refusal(const fh_client *client) { return client ? client->refusal : ""; }

fh_result fh_client_get_desync(const fh_client *client, fh_desync *desync) {
    if (!client || !desync) {
        return FH_ERROR_NULL;
    }
    if (client->has_desync) {
        *desync = client->desync;
    }
    return client->has_desync ? FH_OK : FH_ERROR_NOT_FOUND;
}
