#include "match.h"

#include <math.h>
#include <stdlib.h>

match_def match_default_def(uint32_t players, link_def link, uint64_t seed) {
    match_def def = {.seed = seed, .players = players, .link = link, .server = fh_default_server_def()};
    def.server.level = "arena";
    def.server.before_step = arena_move_machines;
    return def;
}

static fh_world *create_world(const match_def *def) {
    fh_world *world = arena_create(def->players);
    if (def->furnish) {
        def->furnish(world);
    }
    return world;
}

match *match_create(const match_def *def) {
    match *m = must_allocate(1, sizeof *m);
    m->def = *def;
    m->world = create_world(def);
    must(fh_server_create(m->world, &def->server, &m->server), m->world);
    m->seats = must_allocate(def->players, sizeof *m->seats);
    for (uint32_t i = 0; i < def->players; i++) {
        uint64_t seed = 3 * (def->seed * FH_MAX_PLAYERS + i);
        m->seats[i] = (seat){.world = create_world(def),
                             .up = {.def = def->link, .seed = seed + 1},
                             .down = {.def = def->link, .seed = seed + 2},
                             .bot.seed = seed,
                             .is_bot = true};
        match_connect(m, i, NULL);
    }
    return m;
}

void match_destroy(match *m) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        match_hang_up(m, i);
        fh_world_destroy(m->seats[i].world);
    }
    fh_server_destroy(m->server);
    fh_world_destroy(m->world);
    free(m->seats);
    free(m);
}

void match_connect(match *m, uint32_t index, const fh_client_def *def) {
    fh_client_def usual = fh_default_client_def();
    usual.level = m->def.server.level;
    usual.before_step = m->def.server.before_step;
    usual.context = m->def.server.context;
    seat *s = &m->seats[index];
    s->frame_at = (double)m->tick / m->def.server.tick_rate;
    fh_client_destroy(s->client);
    must(fh_client_create(s->world, def ? def : &usual, &s->client), s->world);
}

void match_hang_up(match *m, uint32_t index) {
    seat *s = &m->seats[index];
    fh_client_destroy(s->client);
    s->client = NULL;
    link_clear(&s->up);
    link_clear(&s->down);
}

/* The player's own character at one moment. */
typedef struct glimpse {
    bool exists, snapped;
    fh_pos position, drawn;
    fh_pos between; /* Where it would be drawn with no smoothing. */
} glimpse;

static glimpse look_at_own(const seat *s) {
    fh_client_state client;
    fh_character_state state;
    fh_drawn_pose pose;
    must(fh_client_get_state(s->client, &client), s->world);
    if (fh_client_get_pose(s->client, client.character, &pose) != FH_OK) {
        return (glimpse){.exists = false};
    }
    must(fh_character_get_state(s->world, client.character, &state), s->world);
    double back = (double)(1 - client.blend) / client.tick_rate;
    fh_pos between = {state.position.x - (double)state.world_velocity.x * back,
                      state.position.y - (double)state.world_velocity.y * back,
                      state.position.z - (double)state.world_velocity.z * back};
    return (glimpse){true, pose.snapped, state.position, pose.position, between};
}

static fh_pos moved_by(fh_pos place, fh_pos from, fh_pos to) {
    return (fh_pos){place.x + to.x - from.x, place.y + to.y - from.y, place.z + to.z - from.z};
}

static void count_frame(tally *t, const glimpse *before, const glimpse *corrected, const glimpse *after) {
    if (!before->exists || !corrected->exists || !after->exists) {
        return;
    }
    double correction = distance_between(before->position, corrected->position);
    t->corrections += correction > 0;
    t->snaps += corrected->snapped || after->snapped;
    t->pops += correction > SMALLEST_POP;
    t->largest_correction = fmax(t->largest_correction, correction);
    fh_pos by_own_motion = moved_by(before->drawn, corrected->between, after->between);
    t->most_seen = fmax(t->most_seen, distance_between(by_own_motion, after->drawn));
}

static void advance(seat *s, double frame_time) {
    uint32_t ticks = 0;
    must(fh_client_advance(s->client, frame_time, &ticks), s->world);
    for (; ticks > 0; ticks--) {
        fh_character_input input = s->is_bot ? bot_input(&s->bot) : s->input;
        must(fh_client_step(s->client, &input, s->data, s->data_size), s->world);
        s->data_size = 0;
    }
}

/* A first frame of no length takes in the packets, so that what they change is measured apart from the motion. */
static void play_frame(seat *s, double now, double frame_time) {
    for (parcel *p = link_receive(&s->down, now); p; p = link_receive(&s->down, now)) {
        must(fh_client_receive(s->client, p->bytes, p->size), s->world);
        free(p);
    }
    glimpse before = look_at_own(s);
    advance(s, 0);
    glimpse corrected = look_at_own(s);
    advance(s, frame_time * (1 + s->up.def.drift));
    glimpse after = look_at_own(s);
    count_frame(&s->tally, &before, &corrected, &after);
    uint8_t packet[FH_MAX_PACKET_SIZE];
    size_t size = 0;
    while (fh_client_next_packet(s->client, packet, sizeof packet, &size) == FH_OK) {
        link_send(&s->up, now, packet, size);
    }
}

static void play_uneven_frames(seat *s, double until, double frame_rate) {
    while (s->frame_at < until) {
        play_frame(s, s->frame_at, s->frame_time);
        s->frame_time = (0.5 + link_chance(&s->up.seed)) / frame_rate;
        s->frame_at += s->frame_time;
    }
}

static void seat_players(match *m) {
    fh_server_event event;
    while (fh_server_next_event(m->server, &event) == FH_OK) {
        m->joins += event.kind == FH_PLAYER_JOINED;
        m->leaves += event.kind == FH_PLAYER_LEFT;
        fh_character_id character;
        if (event.kind == FH_PLAYER_JOINED) {
            if (fh_character_find(m->world, event.connection + 1, &character) != FH_OK) {
                character = arena_spawn(m->world, event.connection, m->def.players);
            }
            must(fh_server_set_character(m->server, event.connection, character), m->world);
        }
    }
}

static void step_server(match *m, double now) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        for (parcel *p = link_receive(&m->seats[i].up, now); p; p = link_receive(&m->seats[i].up, now)) {
            must(fh_server_receive(m->server, i, p->bytes, p->size), m->world);
            free(p);
        }
    }
    seat_players(m);
    must(fh_server_step(m->server), m->world);
    uint8_t packet[FH_MAX_PACKET_SIZE];
    uint32_t connection = 0;
    size_t size = 0;
    while (fh_server_next_packet(m->server, &connection, packet, sizeof packet, &size) == FH_OK) {
        if (connection < m->def.players && m->seats[connection].client) {
            link_send(&m->seats[connection].down, now, packet, size);
        }
    }
}

void match_play(match *m, uint32_t ticks) {
    double dt = 1.0 / m->def.server.tick_rate;
    for (; ticks > 0; ticks--) {
        for (uint32_t i = 0; i < m->def.players; i++) {
            if (m->seats[i].client && m->def.frame_rate > 0) {
                play_uneven_frames(&m->seats[i], (m->tick + 1) * dt, m->def.frame_rate);
            } else if (m->seats[i].client) {
                play_frame(&m->seats[i], (m->tick + (i + 0.5) / m->def.players) * dt, dt);
            }
        }
        m->tick++;
        step_server(m, m->tick * dt);
    }
}

void match_begin_counting(match *m) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        m->seats[i].tally = (tally){0};
        m->seats[i].up.bytes_sent = 0;
        m->seats[i].down.bytes_sent = 0;
    }
}
