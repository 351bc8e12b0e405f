/* Hands out the indices and generations of ids, and finds an index by key. */
#ifndef FOOTHOLD_CORE_SLOTS_H
#define FOOTHOLD_CORE_SLOTS_H

#include "foothold/base.h"

#define NO_SLOT UINT32_MAX

typedef struct slot {
    uint64_t key;
    uint32_t generation; /* Odd while in use. */
    uint32_t next;       /* In its key's bucket, or in the free list. */
    uint32_t rank;       /* Its place among `live_indices`. */
} slot;

/* A zeroed table is an empty one. Links hold an index plus one, so that zero ends a list. */
typedef struct slot_table {
    slot *slots;
    uint32_t *buckets;
    uint32_t *live_indices; /* Those in use, in no order that a result may depend on. */
    uint32_t capacity, bucket_count, live_capacity;
    uint32_t used; /* No index from here on has been handed out. */
    uint32_t live;
    uint32_t first_free;
    uint64_t automatic_keys;
} slot_table;

static inline bool slot_in_use(const slot_table *table, uint32_t index) { return table->slots[index].generation & 1U; }

static inline bool slot_matches(const slot_table *table, uint32_t index, uint32_t generation) {
    return index < table->used && table->slots[index].generation == generation && (generation & 1U);
}

/* After this, the next fh_slots_take cannot fail, and gives an index of at most `used`. */
bool fh_slots_reserve(const fh_allocator *allocator, slot_table *table);
/* The key must be new, or FH_KEY_AUTO. */
uint32_t fh_slots_take(slot_table *table, uint64_t key);
void fh_slots_give_back(slot_table *table, uint32_t index);
/* NO_SLOT if none has the key. */
uint32_t fh_slots_find(const slot_table *table, uint64_t key);
void fh_slots_sort_by_key(const slot_table *table, uint32_t *indices, uint32_t count);
void fh_slots_release(const fh_allocator *allocator, slot_table *table);

/* Spreads every bit of the input over the output. */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93ULL;
    return bits ^ bits >> 32;
}

#endif
