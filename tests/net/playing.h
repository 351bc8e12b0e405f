/* What the tests of netcode share. */
#ifndef FOOTHOLD_TESTS_NET_PLAYING_H
#define FOOTHOLD_TESTS_NET_PLAYING_H

#include "../library/testing.h"
#include "match.h"

#include <stdlib.h>
#include <string.h>

#define SECOND ARENA_TICK_RATE

#define CLEAN_LINK ((link_def){.round_trip = 0.1})
#define LOSSY_LINK ((link_def){.round_trip = 0.1, .jitter = 0.03, .loss = 0.05, .repeats = 0.02})

static inline fh_client_state client_state(const match *m, uint32_t index) {
    fh_client_state state;
    assert_ok(fh_client_get_state(m->seats[index].client, &state));
    return state;
}

static inline fh_player_state player_of(const match *m, uint32_t index) {
    fh_player_state found;
    assert_ok(fh_server_get_player(m->server, index, &found));
    return found;
}

static inline fh_server_state server_state(const match *m) {
    fh_server_state state;
    assert_ok(fh_server_get_state(m->server, &state));
    return state;
}

static inline fh_character_id character_in(const fh_world *world, uint64_t key) {
    fh_character_id character;
    assert_ok(fh_character_find(world, key, &character));
    return character;
}

static inline bool has_key(const fh_world *world, uint64_t key) {
    fh_mover_id mover;
    return fh_mover_find(world, key, &mover) == FH_OK;
}

static inline fh_collider_id collider_in(const fh_world *world, uint64_t key) {
    fh_collider_id collider;
    assert_ok(fh_collider_find(world, key, &collider));
    return collider;
}

static inline fh_drawn_pose pose_in(const match *m, uint32_t index, uint64_t key) {
    fh_drawn_pose drawn;
    assert_ok(fh_client_get_pose(m->seats[index].client, character_in(m->seats[index].world, key), &drawn));
    return drawn;
}

static inline fh_pose collider_pose_in(const match *m, uint32_t index, uint64_t key) {
    fh_pose drawn;
    assert_ok(fh_client_get_collider_pose(m->seats[index].client, collider_in(m->seats[index].world, key), &drawn));
    return drawn;
}

static inline void stop_bots(match *m) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        m->seats[i].is_bot = false;
        m->seats[i].input = fh_default_character_input();
    }
}

/* Everyone has joined, and stands still until told otherwise. */
static inline match *begin_with(const match_def *def) {
    match *m = match_create(def);
    stop_bots(m);
    match_play(m, 2 * SECOND);
    match_begin_counting(m);
    return m;
}

static inline match *begin(uint32_t players, link_def link) {
    match_def def = match_default_def(players, link, 1);
    return begin_with(&def);
}

static inline void put(match *m, uint64_t key, fh_pos place) {
    assert_ok(fh_character_teleport(m->world, character_in(m->world, key), place));
}

/* Each client's world, at the tick that it is at, has the hash that the server's has on reaching that tick. So every
 * client must have all the characters, and no input may change in the meantime. */
static inline void assert_one_world(match *m) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        uint32_t tick = client_state(m, i).tick;
        uint64_t hash = fh_world_hash(m->seats[i].world);
        assert_true(tick > m->tick);
        match_play(m, tick - m->tick);
        assert_true(hash == fh_world_hash(m->world));
    }
}

#endif
