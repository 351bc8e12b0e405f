#include "core/slots.h"

#include "core/memory.h"
#include "foothold/world.h"

#define FIRST_AUTOMATIC_KEY (1ULL << 63)
#define FIRST_BUCKET_COUNT 8U

static uint32_t *bucket_of(const slot_table *table, uint64_t key) {
    return &table->buckets[scramble(key) & (table->bucket_count - 1)];
}

static void link_key(slot_table *table, uint32_t index) {
    uint32_t *bucket = bucket_of(table, table->slots[index].key);
    table->slots[index].next = *bucket;
    *bucket = index + 1;
}

bool fh_slots_reserve(const fh_allocator *allocator, slot_table *table) {
    if (!fh_reserve(allocator, &table->slots, &table->capacity, table->used + 1, sizeof(slot)) ||
        !fh_reserve(allocator, &table->live_indices, &table->live_capacity, table->live + 1, sizeof(uint32_t))) {
        return false;
    }
    if (table->live < table->bucket_count) {
        return true;
    }
    uint32_t count = table->bucket_count ? 2 * table->bucket_count : FIRST_BUCKET_COUNT;
    uint32_t *buckets = fh_allocate_zeroed(allocator, count, sizeof(uint32_t));
    if (!buckets) {
        return false;
    }
    fh_release(allocator, table->buckets);
    table->buckets = buckets;
    table->bucket_count = count;
    for (uint32_t i = 0; i < table->used; i++) {
        if (slot_in_use(table, i)) {
            link_key(table, i);
        }
    }
    return true;
}

uint32_t fh_slots_take(slot_table *table, uint64_t key) {
    while (key == FH_KEY_AUTO) {
        uint64_t next = FIRST_AUTOMATIC_KEY + table->automatic_keys++;
        key = fh_slots_find(table, next) == NO_SLOT ? next : key;
    }
    uint32_t index = table->first_free ? table->first_free - 1 : table->used++;
    table->first_free = table->first_free ? table->slots[index].next : 0;
    table->slots[index].generation++;
    table->slots[index].key = key;
    table->slots[index].rank = table->live;
    table->live_indices[table->live++] = index;
    link_key(table, index);
    return index;
}

static void move_to_rank(slot_table *table, uint32_t index, uint32_t rank) {
    uint32_t other = table->live_indices[rank];
    table->slots[other].rank = table->slots[index].rank;
    table->live_indices[table->slots[other].rank] = other;
    table->slots[index].rank = rank;
    table->live_indices[rank] = index;
}

void fh_slots_pin(slot_table *table, uint32_t index) { move_to_rank(table, index, table->pinned++); }

void fh_slots_clear_marks(slot_table *table) {
    if (++table->mark == 0) {
        for (uint32_t i = 0; i < table->used; i++) {
            table->slots[i].mark = 0;
        }
        table->mark = 1;
    }
}

void fh_slots_give_back(slot_table *table, uint32_t index) {
    uint32_t *link = bucket_of(table, table->slots[index].key);
    while (*link != index + 1) {
        link = &table->slots[*link - 1].next;
    }
    *link = table->slots[index].next;
    table->slots[index].generation++;
    table->slots[index].next = table->first_free;
    table->first_free = index + 1;
    if (slot_is_pinned(table, index)) {
        move_to_rank(table, index, --table->pinned);
    }
    move_to_rank(table, index, --table->live);
}

uint32_t fh_slots_find(const slot_table *table, uint64_t key) {
    uint32_t link = table->bucket_count ? *bucket_of(table, key) : 0;
    while (link && table->slots[link - 1].key != key) {
        link = table->slots[link - 1].next;
    }
    return link ? link - 1 : NO_SLOT;
}

/* Shell sort: as quick as insertion on the usual two or three, and not quadratic on thousands. */
void fh_slots_sort_by_key(const slot_table *table, uint32_t *indices, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 3) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            uint32_t index = indices[i];
            uint32_t at = i;
            for (; at >= gap && table->slots[indices[at - gap]].key > table->slots[index].key; at -= gap) {
                indices[at] = indices[at - gap];
            }
            indices[at] = index;
        }
    }
}

void fh_slots_release(const fh_allocator *allocator, slot_table *table) {
    fh_release(allocator, table->slots);
    fh_release(allocator, table->live_indices);
    fh_release(allocator, table->buckets);
}
