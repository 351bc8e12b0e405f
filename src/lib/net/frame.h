/* A frame tells a client of one tick. The movers that a client has are its members, and both ends keep them in one
 * order: those that enter go at the end.
 *
 * In the stream each frame comes after its size. The first frame of a session begins with its tick, and has no step.
 * Then come:
 *
 *     a bit        whether any member's input changed, and if so the change for each
 *     a bit        whether it has changes, which the client cannot have predicted, and if so
 *                      the entries that come before the step, up to one of kind ENTRY_END
 *                      the entries that come after it, likewise
 *     a bit        whether it has a hash, and if so 32 bits: that of the colliders, and of the members that have no
 *                  record in this frame, which may name movers that the client lacks
 */
#ifndef FOOTHOLD_NET_FRAME_H
#define FOOTHOLD_NET_FRAME_H

#include "net/wire.h"

/* Each entry is its kind and a key, and then what its comment says. */
typedef enum entry_kind {
    ENTRY_END,
    /* Before the step. */
    ENTRY_LEAVES,
    ENTRY_MOVER_EDIT,    /* A blob. */
    ENTRY_COLLIDER_EDIT, /* A blob. */
    ENTRY_COLLIDER_GONE,
    /* On either side of it. */
    ENTRY_COLLIDER, /* A blob, with its record. */
    /* After it. Those that enter come before any record, since records name each other. */
    ENTRY_ALL_STATE, /* The frame has a record of everything. The key is the hash of the fixed colliders. */
    ENTRY_ENTERS,    /* A bit for whether it is a character, and its input. */
    ENTRY_OWN,       /* The player's character. The key is FH_KEY_AUTO for none. */
    ENTRY_MOVER,     /* A blob, with its record. */
    /* The inputs that the server already holds for the next ticks, which make a better guess: their count less one,
     * and each as a change. */
    ENTRY_COMING,
    LAST_ENTRY_KIND = ENTRY_COMING
} entry_kind;

#define ENTRY_KIND_BITS 4U

static inline entry_kind code_entry(codec *c, entry_kind kind, uint64_t *key) {
    uint32_t number = fh_code_bits(c, (uint32_t)kind, ENTRY_KIND_BITS);
    codec_require(c, number <= LAST_ENTRY_KIND, "an entry is of no known kind");
    if (c->problem || number == ENTRY_END) {
        return ENTRY_END;
    }
    *key = fh_code_key(c, *key);
    return (entry_kind)number;
}

/* A frame's size takes seven bits to a byte, lowest first, with the top bit set in all but the last. */
#define MOST_SIZE_BYTES 3U
#define SIZE_GOES_ON 0x80U

#endif
