/* Memory from a world's allocator. */
#ifndef FOOTHOLD_CORE_MEMORY_H
#define FOOTHOLD_CORE_MEMORY_H

#include "foothold/base.h"

/* A block that starts on a cache line and knows its size. Null on failure or overflow. */
void *fh_allocate(const fh_allocator *allocator, size_t count, size_t item_size);
void *fh_allocate_zeroed(const fh_allocator *allocator, size_t count, size_t item_size);
/* Null is allowed. */
void fh_release(const fh_allocator *allocator, void *memory);

/* Makes room for `needed` items, keeping the old ones and zeroing the new. On failure nothing changes.
 * `items` is the address of the array's pointer. */
bool fh_reserve(const fh_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed, size_t item_size);

#define CACHE_LINE 64U

/* Starts to load memory that will soon be read. */
static inline void prefetch(const void *start, size_t size) {
#if defined(__GNUC__) || defined(__clang__)
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        __builtin_prefetch((const char *)start + at);
    }
    /* Without this, GCC drops the calls to any function that only prefetches. */
    __asm__ volatile("");
#else
    (void)start;
    (void)size;
#endif
}

#endif
