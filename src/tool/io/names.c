#include "io/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FIRST_SLOTS 16
#define FNV_BASIS UINT64_C(0xCBF29CE484222325)
#define FNV_PRIME UINT64_C(0x100000001B3)
#define LONGEST_GUESS 64 /* letters */
#define SHORT_WORD 5     /* Up to this many letters, a guess may be one edit away; beyond it, two. */

struct name_slot {
    char *name;
    size_t number;
};

static int folded(char letter) { return tolower((unsigned char)letter); }

/* The slot that has the name, or the free one where it belongs. */
static struct name_slot *slot_for(const struct name_table *table, const char *name) {
    uint64_t hash = FNV_BASIS;
    for (const char *at = name; *at; at++) {
        hash = (hash ^ (unsigned char)folded(*at)) * FNV_PRIME;
    }
    for (size_t i = (size_t)(hash ^ (hash >> 32U));; i++) {
        struct name_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->name || (table->exact_case ? strcmp(slot->name, name) : strcasecmp(slot->name, name)) == 0) {
            return slot;
        }
    }
}

static bool grow(struct name_table *table) {
    struct name_table larger = *table;
    larger.capacity = table->capacity ? table->capacity * 2 : FIRST_SLOTS;
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].name) {
            *slot_for(&larger, table->slots[i].name) = table->slots[i];
        }
    }
    free(table->slots);
    *table = larger;
    return true;
}

bool name_table_find(const struct name_table *table, const char *name, size_t *number) {
    const struct name_slot *slot = table->count ? slot_for(table, name) : NULL;
    if (!slot || !slot->name) {
        return false;
    }
    *number = slot->number;
    return true;
}

bool name_table_add(struct name_table *table, const char *name, size_t number) {
    if (table->count * 2 >= table->capacity && !grow(table)) {
        return false;
    }
    struct name_slot *slot = slot_for(table, name);
    *slot = (struct name_slot){strdup(name), number};
    table->count += slot->name != NULL;
    return slot->name != NULL;
}

void name_table_free(struct name_table *table) {
    for (size_t i = 0; i < table->capacity; i++) {
        free(table->slots[i].name);
    }
    free(table->slots);
    *table = (struct name_table){0};
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    if (a_length > LONGEST_GUESS || b_length > LONGEST_GUESS) {
        return SIZE_MAX;
    }
    size_t edits[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t changed = edits[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            edits[i][j] = least(changed, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) && folded(a[i - 2]) == folded(b[j - 1])) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name) {
    size_t edits = edit_distance(suggestion->word, name);
    size_t allowed = strlen(name) <= SHORT_WORD ? 1 : 2;
    if (edits <= allowed && (!suggestion->hint[0] || edits < suggestion->edits)) {
        suggestion->edits = edits;
        (void)snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", name);
    }
}
