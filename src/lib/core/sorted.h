/* A list that is kept in order, and that drops its last items when it is full. */
#ifndef FOOTHOLD_CORE_SORTED_H
#define FOOTHOLD_CORE_SORTED_H

#include "foothold/base.h"

#include <string.h>

typedef bool (*precedes_fn)(const void *first, const void *second, const void *context);

/* Puts `item` after all that it does not precede, and returns the new count. */
static inline uint32_t sorted_insert(void *items, uint32_t count, uint32_t capacity, const void *item, size_t size,
                                     precedes_fn precedes, const void *context) {
    unsigned char *bytes = items;
    uint32_t at = count;
    for (; at > 0 && precedes(item, bytes + (at - 1) * size, context); at--) {
        if (at < capacity) {
            memcpy(bytes + at * size, bytes + (at - 1) * size, size);
        }
    }
    if (at < capacity) {
        memcpy(bytes + at * size, item, size);
    }
    return count + (count < capacity);
}

#endif
