#include "listing.h"

#include "state/snapshot/records.h"

#include <inttypes.h>

#define PLACE_SIZE 96

static bool begin_line(listing to, const char *place, uint32_t index, const field_row *row) {
    if (row->since <= to.version) {
        (void)fprintf(to.file, "%s.%u %s =%s", place, index, row->name, row->until ? " retired\n" : "");
    }
    return row->since <= to.version && !row->until;
}

static void list_number(listing to, uint32_t type, const unsigned char *at) {
    (void)fprintf(to.file, type == FIELD_FLOAT ? " %.9g" : " %.17g", field_number(type, at));
}

/* The number of the row at an offset plus one, or -1 if that is in another table. */
static int row_at(const field_table *table, uint32_t offset) {
    for (uint32_t i = 0; i < table->count; i++) {
        if (!table->rows[i].until && table->rows[i].offset + 1U == offset) {
            return (int)i;
        }
    }
    return -1;
}

static void list_rows(listing to, const char *place, const field_table *table, bool like_is_own) {
    static const char *const TYPES[] = {"bool",   "uint8",    "uint16", "uint32", "float",
                                        "double", "collider", "mover",  "list"};
    for (uint32_t i = 0; i < table->count; i++) {
        const field_row *row = &table->rows[i];
        if (!begin_line(to, place, i, row)) {
            continue;
        }
        (void)fprintf(to.file, " since %u, %s", row->since, TYPES[row->type]);
        if (row->array) {
            (void)fprintf(to.file, "[%u]", field_length(row));
        }
        if (row->like) {
            (void)fprintf(to.file, " like %d", like_is_own ? row_at(table, row->like) : -1);
        }
        for (uint32_t part = 0; !row->like && row->type <= FIELD_DOUBLE && part < (row->array ? 1 : field_length(row));
             part++) {
            unsigned char baseline[sizeof(double)];
            field_store(row->type, baseline, field_bits(row->type, row->baseline[part]));
            list_number(to, row->type, baseline);
        }
        (void)fprintf(to.file, row->when ? ", when %d\n" : "\n", row_at(table, row->when));
    }
}

static void list_tables(listing to, const char *kind, const record_part *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const field_table *table = parts[i].table;
        char place[PLACE_SIZE];
        (void)snprintf(place, sizeof place, "%s-format:%u", kind, i);
        list_rows(to, place, table, parts[i].owner != OF_CAPSULE);
        for (uint32_t k = 0; k < table->count; k++) {
            if (table->rows[k].items && table->rows[k].since <= to.version) {
                (void)snprintf(place, sizeof place, "%s-format:%u.%u", kind, i, k);
                list_rows(to, place, table->rows[k].items, true);
            }
        }
    }
}

void list_format(listing to) {
    list_tables(to, "collider", fh_collider_parts, COLLIDER_PART_COUNT);
    list_tables(to, "mover", fh_mover_parts, MOVER_PART_COUNT);
}

static void list_values(listing to, const char *place, const field_table *table, const unsigned char *record,
                        id_tables ids) {
    for (uint32_t i = 0; i < table->count; i++) {
        const field_row *row = &table->rows[i];
        uint64_t key = 0;
        if (!begin_line(to, place, i, row)) {
            continue;
        }
        if (!field_applies(row, record)) {
            (void)fputs(" none", to.file);
        } else if (row->type == FIELD_LIST) {
            (void)fprintf(to.file, " %u items", field_item_count(row, record));
        } else if (row->type > FIELD_DOUBLE) {
            const char *kind = field_key(row, record, ids, &key) ? "key" : "nothing";
            (void)fprintf(to.file, " %s %" PRIu64, kind, key);
        } else {
            for (size_t part = 0; part < field_length(row); part++) {
                list_number(to, row->type, record + row->offset + part * field_width(row->type));
            }
        }
        (void)fputc('\n', to.file);
    }
}

static void list_record(listing to, const fh_world *world, const char *kind, uint64_t key, uint32_t part,
                        const field_table *table, const unsigned char *record) {
    char place[PLACE_SIZE];
    (void)snprintf(place, sizeof place, "%s-%" PRIu64 ":%u", kind, key, part);
    list_values(to, place, table, record, ids_of(world));
    for (uint32_t i = 0; i < table->count; i++) {
        const field_row *row = &table->rows[i];
        for (size_t k = 0; row->items && row->since <= to.version && k < field_item_count(row, record); k++) {
            (void)snprintf(place, sizeof place, "%s-%" PRIu64 ":%u.%u[%zu]", kind, key, part, i, k);
            list_values(to, place, row->items, record + row->offset + k * row->item_size, ids_of(world));
        }
    }
}

void list_collider(listing to, const fh_world *world, uint64_t key) {
    const collider_data *collider = collider_at(world, fh_slots_find(ids_of(world).colliders, key));
    for (uint32_t i = 0; i < COLLIDER_PART_COUNT; i++) {
        const record_part *part = &fh_collider_parts[i];
        list_record(to, world, "collider", key, i, part->table, (const unsigned char *)collider + part->offset);
    }
}

void list_mover(listing to, const fh_world *world, uint64_t key) {
    for (uint32_t i = 0; i < MOVER_PART_COUNT; i++) {
        const void *data = fh_part_of(world, fh_slots_find(ids_of(world).movers, key), &fh_mover_parts[i]);
        if (data) {
            list_record(to, world, "mover", key, i, fh_mover_parts[i].table, data);
        }
    }
}
