/* Arrays that grow, and that say so when memory runs out. */
#ifndef IO_LIST_H
#define IO_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty list. Release it with free(list.items). */
#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot stand in parentheses */                      \
        size_t count, capacity;                                                                                        \
    }

#define LIST_ITEM_SIZE(list)                                                                                           \
    sizeof((list).items[0]) /* NOLINT(bugprone-sizeof-expression): an item may be a pointer                            \
                             */

/* Gives false, and leaves the list as it was, if there is no memory. */
#define LIST_PUSH(list, ...)                                                                                           \
    (((list).count < (list).capacity || list_grow(&(list).items, &(list).capacity, LIST_ITEM_SIZE(list))) &&           \
     ((list).items[(list).count++] = (__VA_ARGS__), true))

#define LIST_LAST(list) (&(list).items[(list).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `items` is the address of the list's pointer. */
bool list_grow(void *items, size_t *capacity, size_t item_size);

/* A list that owns its strings. */
struct strings {
    char **items;
    size_t count, capacity;
};

/* Adds a copy. */
bool strings_add(struct strings *strings, const char *text);
void strings_free(struct strings *strings);

#endif
