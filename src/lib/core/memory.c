#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

#define SMALLEST_CAPACITY 4U
/* Bytes. An array of items this large grows by a sixteenth and not by a half, since its spare room costs most. */
#define LARGE_ITEM 48U

/* Stands just before the block that the caller sees. */
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

void *fh_allocate(const fh_allocator *allocator, size_t count, size_t item_size) {
    size_t overhead = sizeof(block_header) + CACHE_LINE;
    if (count > (SIZE_MAX - overhead) / item_size) {
        return NULL;
    }
    block_header header = {NULL, count * item_size + overhead};
    header.start = allocator->allocate ? allocator->allocate(header.size, allocator->context) : malloc(header.size);
    if (!header.start) {
        return NULL;
    }
    unsigned char *block = (unsigned char *)header.start + overhead;
    block -= (uintptr_t)block % CACHE_LINE;
    memcpy(block - sizeof header, &header, sizeof header);
    return block;
}

void *fh_allocate_zeroed(const fh_allocator *allocator, size_t count, size_t item_size) {
    void *block = fh_allocate(allocator, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void fh_release(const fh_allocator *allocator, void *memory) {
    if (!memory) {
        return;
    }
    block_header header;
    memcpy(&header, (unsigned char *)memory - sizeof header, sizeof header);
    if (allocator->release) {
        allocator->release(header.start, header.size, allocator->context);
    } else {
        free(header.start);
    }
}

bool fh_reserve(const fh_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return true;
    }
    uint32_t grown =
        *capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : *capacity + *capacity / (item_size < LARGE_ITEM ? 2 : 16);
    grown = grown < needed ? needed : grown;
    unsigned char *larger = fh_allocate(allocator, grown, item_size);
    if (!larger) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(larger, old, *capacity * item_size);
    }
    memset(larger + *capacity * item_size, 0, (grown - *capacity) * item_size);
    fh_release(allocator, old);
    memcpy(items, &larger, sizeof larger);
    *capacity = grown;
    return true;
}
