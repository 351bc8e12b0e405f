/* The packets. Each is a byte for its kind, its content, and four bytes of checksum.
 *
 * A client sends HELLO until it has an ANSWER, and INPUTS from then on. The server keeps a stream of bytes for each
 * client, with one frame for each tick (frame.h), and a SNAPSHOT carries a part of it that is not acknowledged yet.
 *
 * The functions named fh_code_ both read and write, as in core/codec.h, so the two ends cannot disagree. */
#ifndef FOOTHOLD_NET_WIRE_H
#define FOOTHOLD_NET_WIRE_H

#include "core/codec.h"
#include "foothold/net.h"
#include "geometry/exact.h"
#include "world/fields.h"

/* Every release must keep the numbers of the first two and the identity that begins them, to be refused by name. */
typedef enum packet_kind {
    PACKET_HELLO = 0xF4,
    PACKET_ANSWER = 0xF5,
    PACKET_INPUTS = 0xF6,
    PACKET_SNAPSHOT = 0xF7
} packet_kind;

#define PACKET_CHECKSUM_SIZE 4U
#define LONGEST_RELEASE 15U
#define LOWEST_TICK_RATE 10U
#define HIGHEST_TICK_RATE 240U
#define LAST_TICK 0x7FFFFFFFU
/* Far enough below that for no sum of ticks to reach it. At 60 a second it is over 200 days. */
#define LAST_SERVER_TICK 0x3FFFFFFFU
#define MS_PER_SECOND 1000.0
#define LONGEST_TIMEOUT 3600.0F
#define LONGEST_REWIND 1.0F
/* Bytes of a client's stream that may wait to be acknowledged. It holds a frame with the most of everything. */
#define MOST_BACKLOG (1U << 19)
/* s for which the server repeats the last input of a client that has fallen silent. Then the character stands still. */
#define STAND_IN_TIME 0.5

/* ticks. A client runs no further ahead than this to hide lost packets. */
#define MOST_CAUGHT_UP 8U

/* What both ends must have in common. */
typedef struct identity {
    char release[LONGEST_RELEASE + 1];
    char level[FH_MAX_LEVEL_NAME + 1];
    uint64_t colliders, modes;
} identity;

/* The part of the server's definition that a client needs. */
typedef struct terms {
    uint32_t tick_rate, snapshot_ticks, packet_size;
    float timeout, near_distance, rewind_time;
} terms;

/* When a client's packet left, in ms of its own time, and the server's tick as it arrived. */
typedef struct arrival {
    uint64_t sent_at;
    uint32_t tick;
} arrival;

typedef struct answer {
    identity server;
    uint32_t session; /* Zero is a refusal. */
    terms terms;
    arrival hello;
} answer;

/* The inputs follow, for `count` ticks from `first_tick`. */
typedef struct inputs_head {
    uint32_t session, sequence;
    uint64_t sent_at;
    uint64_t acknowledged; /* The client has all of its stream before this byte. */
    bool has_gap;          /* It has later bytes too, so some were lost. */
    uint32_t heard_tick;   /* Of the newest snapshot... */
    uint32_t held;         /* ...and the ms since that arrived. */
    uint32_t desync_tick;  /* Whose hash differed, or zero. */
    uint32_t corrections;
    uint32_t first_tick, count;
} inputs_head;

/* The rest of the packet is the stream from `offset` on. */
typedef struct snapshot_head {
    uint32_t session, sequence;
    uint32_t tick;
    uint32_t newest_input; /* Its tick. */
    uint32_t missed_inputs;
    bool has_arrivals; /* Since the last snapshot. */
    arrival newest, slowest;
    uint32_t caught_up; /* The most inputs that one of them brought in place of lost packets. */
    uint64_t offset;
} snapshot_head;

/* Which of the other end's packets have arrived. */
typedef struct packet_window {
    uint32_t newest;
    uint64_t arrived; /* Bit n is for the packet n before the newest. */
} packet_window;

typedef enum packet_order {
    PACKET_NEWEST,
    PACKET_OVERTAKEN,
    PACKET_REPEATED
} packet_order;

/* Also keeps the stats' loss. */
packet_order fh_window_note(packet_window *window, uint32_t sequence, fh_net_stats *stats);
void fh_note_round_trip(fh_net_stats *stats, double seconds);

/* False, with a message in the world, if the name is too long or cannot be printed. */
bool fh_identify(fh_world *world, const char *level, identity *made);
bool fh_same_identity(const identity *a, const identity *b);

codec fh_wire_writer(const fh_world *world, uint8_t *bytes, size_t capacity);
codec fh_wire_reader(const fh_world *world, const uint8_t *bytes, size_t size);
codec fh_packet_begin(packet_kind kind, uint8_t *bytes, size_t capacity);
/* Returns its size, or zero if it did not fit. */
size_t fh_packet_seal(codec *c);
/* False if the checksum is wrong. */
bool fh_packet_open(const uint8_t *bytes, size_t size, codec *c);

uint32_t fh_code_up_to(codec *c, uint32_t value, uint32_t most);
/* The lowest `count` bits. */
uint32_t fh_code_bits(codec *c, uint32_t value, uint32_t count);
/* One bit for no change, and more the further it is from `from`. */
uint32_t fh_code_change(codec *c, uint32_t value, uint32_t from);
/* Bytes after their count. Reading gives a pointer into what is read. */
const uint8_t *fh_code_blob(codec *c, const uint8_t *bytes, uint32_t *size);

void fh_code_hello(codec *c, identity *client, uint64_t *sent_at);
void fh_code_answer(codec *c, answer *a);
void fh_code_inputs_head(codec *c, inputs_head *head);
void fh_code_snapshot_head(codec *c, snapshot_head *head);

static inline uint32_t min_whole(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_whole(uint32_t a, uint32_t b) { return a > b ? a : b; }

static inline uint32_t ticks_in(const terms *t, double seconds) { return (uint32_t)ceil(seconds * t->tick_rate); }
static inline float tick_time(const terms *t) { return (float)(1.0 / t->tick_rate); }

#endif
