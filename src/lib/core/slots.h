/* Hands out the indices and generations of ids, and finds an index by key. */
#ifndef FOOTHOLD_CORE_SLOTS_H
#define FOOTHOLD_CORE_SLOTS_H

#include "core/digest.h"

#define NO_SLOT UINT32_MAX

typedef struct slot {
    uint64_t key;
    uint32_t generation; /* Odd while in use. */
    uint32_t next;       /* In its key's bucket, or in the free list. */
    uint32_t rank;       /* Its place among `live_indices`. */
    uint32_t mark;
} slot;

/* A zeroed table is an empty one. Links hold an index plus one, so that zero ends a list. */
typedef struct slot_table {
    slot *slots;
    uint32_t *buckets;
    uint32_t *live_indices; /* Those in use, in no order that a result may depend on. */
    uint32_t capacity, bucket_count, live_capacity;
    uint32_t used; /* No index from here on has been handed out. */
    uint32_t live, pinned;
    uint32_t mark;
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

/* Moves it among the first `pinned` of `live_indices`, so that a walk can leave all those out. */
void fh_slots_pin(slot_table *table, uint32_t index);

static inline bool slot_is_pinned(const slot_table *table, uint32_t index) {
    return table->slots[index].rank < table->pinned;
}

/* Marks are for one pass to tell which slots it has met. */
void fh_slots_clear_marks(slot_table *table);
static inline void mark_slot(slot_table *table, uint32_t index) { table->slots[index].mark = table->mark; }

static inline bool slot_is_marked(const slot_table *table, uint32_t index) {
    return table->slots[index].mark == table->mark;
}

#endif
