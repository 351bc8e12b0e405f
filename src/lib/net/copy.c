#include "net/copy.h"

#include "core/memory.h"

static void map_list(list_map *lists, const field_row *row) {
    uint32_t at = lists->count++;
    for (; at > 0 && lists->rows[at - 1]->offset > row->offset; at--) {
        lists->rows[at] = lists->rows[at - 1];
    }
    lists->rows[at] = row;
}

list_map fh_map_lists(void) {
    list_map lists = {0};
    for (const record_part *part = fh_mover_parts; part < fh_mover_parts + MOVER_PART_COUNT; part++) {
        for (const field_row *row = part->table->rows; row < part->table->rows + part->table->count; row++) {
            if (part->owner == OF_MOVER && part->offset == 0 && row->type == FIELD_LIST && !row->until &&
                lists.count < MOST_MAPPED_LISTS) {
                map_list(&lists, row);
            }
        }
    }
    return lists;
}

/* The bytes of a mover_data from the end of one list to the beginning of the next. */
typedef struct byte_run {
    size_t at, size;
} byte_run;

static byte_run run_before(const list_map *lists, uint32_t list) {
    size_t at = list > 0 ? (size_t)lists->rows[list - 1]->offset + lists->rows[list - 1]->size : 0;
    return (byte_run){at, (list < lists->count ? lists->rows[list]->offset : sizeof(mover_data)) - at};
}

static byte_run run_with_items(const list_map *lists, uint32_t list, const unsigned char *mover) {
    byte_run run = run_before(lists, list);
    run.size +=
        list < lists->count ? field_item_count(lists->rows[list], mover) * (size_t)lists->rows[list]->item_size : 0;
    return run;
}

void fh_copy_mover(const fh_world *world, uint32_t index, const list_map *lists, mover_copy *copy) {
    const unsigned char *mover = (const unsigned char *)mover_at(world, index);
    for (uint32_t list = 0; list <= lists->count; list++) {
        byte_run run = run_with_items(lists, list, mover);
        memcpy((unsigned char *)&copy->mover + run.at, mover + run.at, run.size);
    }
    memcpy(&copy->capsule, capsule_at(world, index), sizeof copy->capsule);
    copy->has_character = has_character(world, index);
    if (copy->has_character) {
        memcpy(&copy->character, &characters_of(world)->characters[index], sizeof copy->character);
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

bool fh_matches_copy(const fh_world *world, uint32_t index, const list_map *lists, const mover_copy *copy) {
    const unsigned char *mover = (const unsigned char *)mover_at(world, index);
    for (uint32_t list = 0; list <= lists->count; list++) {
        byte_run run = run_with_items(lists, list, mover);
        if (!same_bytes((const unsigned char *)&copy->mover + run.at, mover + run.at, run.size)) {
            return false;
        }
    }
    return same_bytes(&copy->capsule, capsule_at(world, index), sizeof copy->capsule) &&
           (!copy->has_character ||
            same_bytes(&copy->character, &characters_of(world)->characters[index], sizeof copy->character));
}

void fh_prefetch_copy(const fh_world *world, uint32_t index, const list_map *lists, const mover_copy *copy) {
    prefetch(copy, offsetof(mover_copy, mover));
    for (uint32_t list = 0; list <= lists->count; list++) {
        byte_run run = run_before(lists, list);
        prefetch((const unsigned char *)mover_at(world, index) + run.at, run.size);
        prefetch((const unsigned char *)&copy->mover + run.at, run.size);
    }
    if (index < characters_of(world)->character_capacity) {
        prefetch(&characters_of(world)->characters[index], sizeof(character_data));
    }
}
