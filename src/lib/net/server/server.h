/* What a server holds, and the parts of its step. */
#ifndef FOOTHOLD_NET_SERVER_SERVER_H
#define FOOTHOLD_NET_SERVER_SERVER_H

#include "core/memory.h"
#include "net/input.h"
#include "net/record.h"
#include "net/trail.h"

#define COLLIDER_TRAIL_LENGTH 8U
#define MOST_WAITING_REFUSALS 16U
/* Thousands of players do not fit in the processor's caches, so each pass loads what it needs this many ahead. */
#define LOOK_AHEAD 4U
/* For the same reason, so many queues or trails share one allocation, in which the items of a tick lie side by side. */
#define BLOCK_WIDTH 32U

/* A place in the server's `edits`. */
typedef struct edit_span {
    uint32_t at, size;
} edit_span;

/* What the server knows of a mover, by its index. What each client's frame reads comes first. */
typedef struct watched_mover {
    uint32_t generation; /* Any but the mover's means that it is new. */
    uint32_t hash;
    edit_span edit; /* What the game did to it before this step. */
    /* Movers that were near enough to affect each other in this step share an island. */
    uint32_t island, island_size;
    uint64_t mark; /* For one pass, with the count below. */
    uint32_t marked_count;
    uint32_t coming_count; /* Ticks until the last change in its player's queue, or zero. */
    bool input_changed, teleported;
    uint32_t player; /* Its player's index. */
    fh_pos place;    /* As the step began, and once it is over, as it ended. */
    float stride;    /* m between those two. */
    fh_vec3 up;      /* As the last step ended. */
    wire_input input, last_input;
    trail trail;
} watched_mover;

/* The same for a collider that is not fixed. */
typedef struct watched_collider {
    uint32_t generation;
    uint64_t key;
    uint32_t moved_at; /* The last tick in which its pose changed. */
    pose poses[COLLIDER_TRAIL_LENGTH];
    collider_data copy;
} watched_collider;

/* A change to a collider in this step. */
typedef struct collider_change {
    uint64_t key;
    uint32_t kind; /* An entry_kind. */
    edit_span edit;
} collider_change;

/* A mover that a client has. */
typedef struct member {
    uint64_t key;
    fh_mover_id mover;
    bool leaves, enters; /* In this frame. */
    bool unsure;         /* It was near one that the client lacks, so the client needs its state. */
} member;

/* The client's stream, from the first byte that it has not acknowledged. */
typedef struct backlog {
    uint8_t *bytes;
    uint32_t size, capacity;
    uint64_t start;
    uint64_t sent;       /* All before this has been sent once... */
    uint64_t sent_twice; /* ...and all before this, twice. */
    uint64_t cursor;     /* In the packets that are due now. */
    uint32_t packets_due;
    bool has_gap;
} backlog;

typedef struct player {
    uint32_t connection, session;
    bool joined; /* It has shown that it got the answer. */
    bool owes_answer;
    uint64_t colliders; /* As in its identity. */
    uint32_t heard_at;  /* A tick. */
    arrival hello;
    packet_window window;
    uint32_t sequence;
    bool has_arrivals;
    arrival newest, slowest;
    uint32_t caught_up;
    fh_net_stats stats;

    fh_character_id character;
    command *queue; /* Read it with queued_at. It outlasts the player, for the next in this place. */
    uint32_t newest_input, newest_change; /* Ticks. */
    command used;                         /* In the last step. */
    uint32_t misses;                      /* In a row. */

    uint64_t *relevant; /* Null, or room for FH_MAX_RELEVANT keys. */
    uint32_t relevant_count;
    member *members;
    uint32_t member_count, member_capacity;
    uint64_t told_own; /* The key that the client takes for its own. */
    bool has_had_frame;
    bool wants_all_state;
    uint32_t had_all_state_at;
    backlog backlog;
} player;

typedef struct candidate {
    double distance_squared;
    uint64_t key;
    uint32_t index;
} candidate;

struct fh_server {
    fh_world *world;
    fh_server_def def;
    identity identity;
    uint64_t present_colliders; /* As in the identity, which is of the world as it was at first. */
    terms terms;
    uint32_t tick;
    uint32_t sessions, refusals;
    fh_net_stats unowned; /* Of connections that have no player, or have none any more. */

    slot_table player_slots; /* The keys are connections. */
    player *players;
    uint32_t player_capacity;
    uint32_t send_rank;
    uint32_t refused[MOST_WAITING_REFUSALS], refused_count;
    fh_server_event *events; /* A ring. */
    uint32_t event_capacity, first_event, event_count;

    watched_mover *movers;
    mover_copy *copies; /* As the last step left them. */
    list_map lists;
    candidate *candidates;
    uint32_t mover_capacity, copy_capacity, candidate_capacity;
    uint32_t trail_length;
    uint64_t mark;
    hash_grid views; /* Each mover, if there is a view_distance. */

    watched_collider **colliders; /* By index. Null for one that has never been watched. */
    uint32_t collider_capacity;
    uint32_t *watched; /* The indices of those that were there in the last step. */
    uint32_t watched_count, watched_capacity;
    collider_change *changes;
    uint32_t change_count, change_capacity;
    uint32_t collider_hash;

    uint8_t *edits;
    uint32_t edit_size, edit_capacity;
    uint8_t *frame; /* MOST_BACKLOG bytes of scratch. */
};

static inline player *live_player(const fh_server *server, uint32_t rank) {
    return &server->players[server->player_slots.live_indices[rank]];
}

/* It is for that tick only if it says so. */
static inline command *queued_at(const player *p, uint32_t tick) {
    return &p->queue[(size_t)(tick % INPUT_QUEUE_LENGTH) * BLOCK_WIDTH];
}

/* Null unless it has joined. */
static inline player *find_player(const fh_server *server, uint32_t connection) {
    uint32_t index = fh_slots_find(&server->player_slots, connection);
    return index != NO_SLOT && server->players[index].joined ? &server->players[index] : NULL;
}

/* Whether the mover at an index has been in a step. */
static inline bool is_watched(const fh_server *server, uint32_t index) {
    return index < server->mover_capacity &&
           slot_matches(&space_of(server->world)->capsule_slots, index, server->movers[index].generation);
}

/* NO_SLOT for a spectator, and while the character has yet to be in a step. */
static inline uint32_t own_mover(const fh_server *server, const player *p) {
    bool has_one = find_character(server->world, p->character, true) == FH_OK && is_watched(server, p->character.index);
    return has_one ? p->character.index : NO_SLOT;
}

static inline bool mover_exists(const fh_world *world, fh_mover_id mover) {
    return slot_matches(&space_of(world)->capsule_slots, mover.index, mover.generation);
}

/* ---- players.c ---- */
/* Null if the server is full or has no memory. */
player *fh_add_player(fh_server *server, uint32_t connection);
void fh_admit_player(fh_server *server, player *p);
void fh_drop_player(fh_server *server, player *p);
/* Takes the input for the server's tick, or stands in for it. */
void fh_take_input(const fh_server *server, player *p);

/* ---- watch.c ---- */
/* Finds what the game has changed since the last step. After a failure it can be called again. */
bool fh_watch_before_step(fh_server *server);
void fh_watch_last_moves(fh_server *server);
void fh_watch_after_step(fh_server *server);
void fh_watch_release(fh_server *server);

/* ---- members.c ---- */
/* Decides who leaves, who enters and who is unsure. Only a review looks at relevance. False if there is no memory. */
bool fh_plan_members(fh_server *server, player *p, bool reviews);
void fh_commit_members(player *p, bool states_sent);

/* ---- frame.c ---- */
/* Adds this tick to the player's stream. False if it has no room. */
bool fh_write_frame(fh_server *server, player *p);

/* ---- send.c ---- */
void fh_begin_snapshot(player *p);

#endif
