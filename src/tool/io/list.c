#include "io/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 4

bool list_grow(void *items, size_t *capacity, size_t item_size) {
    if (*capacity > SIZE_MAX / 2 / item_size) {
        return false;
    }
    size_t larger = *capacity + *capacity / 2 + FIRST_CAPACITY;
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, larger * item_size);
    if (!memory) {
        return false;
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = larger;
    return true;
}

bool strings_add(struct strings *strings, const char *text) {
    if (!LIST_PUSH(*strings, NULL)) {
        return false;
    }
    *LIST_LAST(*strings) = strdup(text);
    if (!*LIST_LAST(*strings)) {
        strings->count--;
        return false;
    }
    return true;
}

void strings_free(struct strings *strings) {
    for (size_t i = 0; i < strings->count; i++) {
        free(strings->items[i]);
    }
    free(strings->items);
    *strings = (struct strings){0};
}
