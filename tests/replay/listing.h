/* The snapshot format, and the values in a world, as text with a line for each row: "place name = value".
 *
 * A place is the numbers of a table and of a row, which never change. A name may. */
#ifndef FOOTHOLD_TESTS_LISTING_H
#define FOOTHOLD_TESTS_LISTING_H

#include "foothold/foothold.h"

#include <stdio.h>

/* Rows that are newer than `version` are left out. */
typedef struct listing {
    FILE *file;
    uint32_t version;
} listing;

/* Each row's type, baseline and condition. */
void list_format(listing to);
void list_collider(listing to, const fh_world *world, uint64_t key);
void list_mover(listing to, const fh_world *world, uint64_t key);

#endif
