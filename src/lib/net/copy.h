/* Plain copies of a mover, which are far quicker to make than snapshots. Most of a mover is the unused room in its
 * lists, so a copy leaves that out, and holds leftovers there. */
#ifndef FOOTHOLD_NET_COPY_H
#define FOOTHOLD_NET_COPY_H

#include "state/snapshot/records.h"

#define MOST_MAPPED_LISTS 8U /* Any more are copied whole. */

typedef struct mover_copy {
    bool has_character;
    capsule_data capsule;
    character_data character;
    mover_data mover;
} mover_copy;

/* The rows of the lists in a mover_data, in order of their place. */
typedef struct list_map {
    uint32_t count;
    const field_row *rows[MOST_MAPPED_LISTS];
} list_map;

list_map fh_map_lists(void);
void fh_copy_mover(const fh_world *world, uint32_t index, const list_map *lists, mover_copy *copy);
/* Whether the mover is, byte for byte, as it was when it was copied. */
bool fh_matches_copy(const fh_world *world, uint32_t index, const list_map *lists, const mover_copy *copy);
/* Loads what those two will read. */
void fh_prefetch_copy(const fh_world *world, uint32_t index, const list_map *lists, const mover_copy *copy);

#endif
