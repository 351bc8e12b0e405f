/* Finding things by name, and guessing what a misspelt name meant. */
#ifndef IO_NAMES_H
#define IO_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* Names to numbers. All zeros is an empty table in which letter case does not matter. */
struct name_table {
    struct name_slot *slots;
    size_t count, capacity;
    bool exact_case;
};

bool name_table_find(const struct name_table *table, const char *name, size_t *number);
/* Copies a name that is not there yet. Gives false if there is no memory. */
bool name_table_add(struct name_table *table, const char *name, size_t number);
void name_table_free(struct name_table *table);

#define SUGGESTION_SIZE 320

/* Set `word`, leave the rest zero, and offer it each known name. */
struct suggestion {
    const char *word;
    size_t edits;
    char hint[SUGGESTION_SIZE]; /* Empty, or `; did you mean "NAME"?`, to end a message with. */
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif
