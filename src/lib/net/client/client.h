/* What a client holds, and the parts of its frame.
 *
 * Its world is at `tick`, which is ahead of the server. It keeps a copy of each tick since `confirmed_tick`, so a
 * frame that says what it had guessed costs nothing, and any other frame takes it back to replay. */
#ifndef FOOTHOLD_NET_CLIENT_CLIENT_H
#define FOOTHOLD_NET_CLIENT_CLIENT_H

#include "core/memory.h"
#include "net/input.h"
#include "net/record.h"
#include "net/trail.h"

#define HISTORY 256U        /* ticks of inputs and of each trail */
#define MOST_PREDICTED 192U /* ticks. With no news for longer, the world stands still. */
#define SAVED_TICKS 32U     /* A tick whose copy has been written over is replayed. */
#define TIMING_SAMPLES 64U
#define EVENT_KINDS 16U    /* Bits of fh_event. */
#define MOST_CROSSINGS 32U /* of one trigger by one figure, in the ticks that are not yet both drawn and confirmed */
/* s. An event that was predicted, and is not confirmed within this time of its tick, did not happen. */
#define LONGEST_SHIFT 0.15

/* What is drawn of one tick, apart from its footprint. */
typedef struct look {
    fh_quat rotation;
    float step_offset;
    fh_animation animation;
    float phase;
    float impact_speed;          /* Of the last landing. */
    uint8_t events[EVENT_KINDS]; /* How many of each kind there have been, wrapping round. */
} look;

/* How far something is drawn from where it is. Corrections add to this, and it fades. */
typedef struct smoothing {
    fh_vec3 offset;
    fh_quat turn;
    pose uncorrected; /* During a correction. */
} smoothing;

/* A figure's recent crossings of one trigger. The first is an entry, and they alternate. */
typedef struct passage {
    uint64_t key;
    fh_collider_id trigger;
    uint32_t ticks[MOST_CROSSINGS], count;
    uint32_t told, told_at; /* How many the game has heard of, and the drawn tick of the last. */
} passage;

/* A member: a mover that the server has sent. */
typedef struct figure {
    uint64_t key;
    fh_mover_id mover;
    bool is_character;
    wire_input input;               /* In the confirmed tick. */
    wire_input coming[MOST_COMING]; /* What the server already holds for the ticks from `coming_tick` on. */
    uint32_t coming_tick, coming_count;
    bool teleported; /* In the tick that is being stepped. */
    bool has_record; /* In the frame that is being read. */
    trail trail;
    look *looks; /* In step with the trail. */

    smoothing smoothing;
    bool cut;                  /* In this frame. */
    uint32_t shown_teleports;  /* In the last frame. */
    uint32_t told_tick;        /* Events have been given up to here. */
    uint8_t told[EVENT_KINDS]; /* As in a look. */
    uint32_t told_at[EVENT_KINDS];
    passage *passages;
    uint32_t passage_count, passage_capacity;
} figure;

/* A collider that is not fixed, by its index. */
typedef struct platform {
    uint32_t generation;
    uint32_t edited_at, listed_at; /* Ticks. */
    float stride;                  /* m that the last edit sends it. */
    bool is_steady;                /* That edit was much like one in the tick before, so more are likely to follow. */
    smoothing smoothing;
} platform;

typedef struct saved_mover {
    fh_mover_id id;
    mover_copy copy;
} saved_mover;

typedef struct saved_collider {
    fh_collider_id id;
    collider_data copy;
} saved_collider;

typedef struct saved_tick {
    uint32_t tick, hash;
    saved_mover *movers;
    saved_collider *colliders;
    uint32_t mover_count, mover_capacity, collider_count, collider_capacity;
} saved_tick;

/* The stream, from its first byte that has not been read. */
typedef struct inbox {
    uint8_t *bytes;
    bool *arrived;
    uint32_t capacity, arrived_capacity;
    uint64_t start;
    uint32_t whole; /* So many bytes have all arrived. */
    uint32_t end;   /* None has arrived from here on. */
} inbox;

typedef struct timing {
    double clock; /* In ticks. The input for tick n is due when it reaches n. */
    /* For each recent snapshot, the server's tick at which a packet arrived, less the client's time as it left. */
    double lateness[TIMING_SAMPLES];
    uint32_t sample_count;
    double burst;                     /* Ticks for which this link often loses every packet on the way to the server. */
    double past_lag, wanted_past_lag; /* Ticks by which distant movers are drawn behind. */
    double shown_present, shown_past_lag; /* In the last frame. */
} timing;

/* All that begins again at each join. */
typedef struct session {
    uint32_t number; /* Zero until the server has answered. */
    terms terms;
    double began_at, heard_at, sent_at; /* In the client's time. */
    bool heard;                         /* Since the last frame. */
    uint32_t heard_tick, missed_inputs;
    uint32_t earlier_corrections; /* In the sessions before this one. */
    bool has_echo;
    double echo; /* When the last packet that the server has echoed left, plus the time that the server held it. */
    packet_window window;
    uint32_t sequence;
    timing timing;

    bool playing;
    uint32_t tick, confirmed_tick;
    uint64_t own_key;
    command commands[HISTORY];
    bool stalled[HISTORY]; /* The tick was predicted with no news for so long that everyone is taken to stand still. */
    uint32_t first_unsent; /* No input before this tick is of use to the server. */
    bool has_news;         /* For the server. */
    uint32_t drifted_at;   /* The last tick in which the server's game, and not before_step, changed a collider. */
    uint32_t agreed_tick, desync_tick;
} session;

struct fh_client {
    fh_world *world;
    fh_client_def def;
    identity identity;
    double time; /* s */
    bool refused;
    char refusal[ERROR_TEXT_SIZE];
    fh_net_stats stats;
    uint32_t replayed_ticks;
    bool has_desync;
    fh_desync desync;

    session session;
    inbox inbox;
    list_map lists;
    saved_tick confirmed, saved[SAVED_TICKS];
    figure *figures;
    uint32_t figure_count, figure_capacity;
    uint32_t event_rank, trigger_rank; /* The figures before these have no events to give. */
    platform *platforms;
    uint32_t platform_capacity;
};

static inline bool figure_exists(const fh_client *client, const figure *f) {
    return slot_matches(&space_of(client->world)->capsule_slots, f->mover.index, f->mover.generation);
}

/* It has a pose. */
static inline bool is_shown(const fh_client *client, const figure *f) {
    return figure_exists(client, f) && f->trail.last >= f->trail.first;
}

static inline fh_character_id character_of(const figure *f) {
    return f->is_character ? (fh_character_id){f->mover.index, f->mover.generation} : (fh_character_id){0, 0};
}

/* Null for a collider that is fixed, or was created in this frame. */
static inline platform *platform_at(const fh_client *client, uint32_t index) {
    bool is_tracked = index < client->platform_capacity && slot_matches(&space_of(client->world)->collider_slots, index,
                                                                        client->platforms[index].generation);
    return is_tracked ? &client->platforms[index] : NULL;
}

static inline const look *look_at(const figure *f, uint32_t tick) { return &f->looks[tick % HISTORY]; }

/* The time at which the player's own character and the colliders are drawn. */
static inline double present_of(const fh_client *client) {
    return min_double(client->session.timing.clock - 1, client->session.tick);
}

static inline float blend_of(const fh_client *client) {
    return (float)clamp_double(present_of(client) + 1 - client->session.tick, 0, 1);
}

/* Whether an event that the game heard of at this tick would have been confirmed by now. */
static inline bool is_settled(const session *s, const figure *f, uint32_t told_at) {
    return min_whole(s->confirmed_tick, f->told_tick) >= told_at + ticks_in(&s->terms, LONGEST_SHIFT);
}

static inline void look_for_events_again(fh_client *client) {
    client->event_rank = 0;
    client->trigger_rank = 0;
}

/* ---- client.c ---- */
void fh_begin_session(fh_client *client);

/* ---- figures.c ---- */
figure *fh_find_figure(const fh_client *client, uint64_t key);
/* Null if the player has no character to draw. */
const figure *fh_own_figure(const fh_client *client);
/* Null if there is no memory. It has no mover yet. */
figure *fh_add_figure(fh_client *client, uint64_t key, bool is_character);
/* Gives it a mover in the world, whose trail begins at `tick`. False if there is no memory. */
bool fh_embody_figure(fh_client *client, figure *f, uint32_t tick);
void fh_remove_figure(fh_client *client, figure *f);
/* Adds the world as it is to each trail. False if there is no memory. */
bool fh_note_figures(fh_client *client, uint32_t tick);
/* Makes a platform for each collider that is new. False if there is no memory. */
bool fh_track_platforms(fh_client *client);

/* ---- triggers.c ---- */
/* Takes this tick's crossings from the world, in place of any from this tick on. False if there is no memory. */
bool fh_note_passages(const fh_client *client, figure *f, uint32_t tick);

/* ---- predict.c ---- */
/* What a figure is taken to do in a tick that is not confirmed. */
wire_input fh_guess_input(const fh_client *client, const figure *f, uint32_t tick);
/* Steps the world to `tick`, with the guesses or with the confirmed inputs. */
void fh_run_tick(fh_client *client, uint32_t tick, bool guesses);
/* Of the colliders, and of the figures that have no record. */
uint32_t fh_hash_figures(const fh_client *client);
/* These return false if there is no memory. */
bool fh_save_tick(fh_client *client, uint32_t tick, saved_tick *saved);
bool fh_predict_tick(fh_client *client, uint32_t tick);
void fh_rewind(fh_client *client);

/* ---- frame.c ---- */
/* Reads the frames that have arrived. After FH_ERROR_INVALID or FH_ERROR_OUT_OF_MEMORY the session cannot go on. */
fh_result fh_read_frames(fh_client *client);

/* ---- timing.c ---- */
void fh_note_arrival(fh_client *client, arrival slowest, uint32_t caught_up);
void fh_run_clock(fh_client *client, double frame_time, bool confirmed_more);

/* ---- pose.c ---- */
/* The ticks between which a figure is drawn. */
trail_span fh_drawn_span(const fh_client *client, const figure *f, const figure *own);
void fh_begin_frame(fh_client *client);
/* Around a replay, these turn what it changes in the picture into smoothing. */
void fh_begin_correction(fh_client *client);
void fh_end_correction(fh_client *client, bool smooths);
void fh_fade_corrections(fh_client *client, double frame_time);

#endif
