/* The settings' rows as the API lists them, and getting and setting by name. */
#include "character/fields.h"
#include "mover/fields.h"
#include "world/fields.h"

#include <float.h>

/* A table, and where its struct lies in that of a group. */
typedef struct group_part {
    const field_table *table;
    fh_field_group group;
    uint32_t offset;
    bool nested; /* Its names keep their prefix. */
} group_part;

static const group_part PARTS[] = {
    {&fh_mover_settings_fields, FH_FIELDS_CHARACTER, offsetof(fh_character_settings, mover), true},
    {&fh_character_settings_fields, FH_FIELDS_CHARACTER, 0, false},
    {&fh_mover_settings_fields, FH_FIELDS_MOVER, 0, false},
    {&fh_collider_settings_fields, FH_FIELDS_COLLIDER, 0, false},
    {&fh_character_input_fields, FH_FIELDS_INPUT, 0, false},
};

typedef struct field_walk {
    fh_field_group group;
    uint32_t part, next;
    const field_row *row;
} field_walk;

static bool next_field(field_walk *walk) {
    for (; walk->part < sizeof PARTS / sizeof PARTS[0]; walk->part++, walk->next = 0) {
        const group_part *part = &PARTS[walk->part];
        while (part->group == walk->group && walk->next < part->table->count) {
            walk->row = &part->table->rows[walk->next++];
            if (!walk->row->until && walk->row->type <= FIELD_DOUBLE) {
                return true;
            }
        }
    }
    return false;
}

static const char *name_at(const field_walk *walk) {
    const group_part *part = &PARTS[walk->part];
    return walk->row->name + (part->nested ? 0 : part->table->prefix);
}

static fh_field describe(const field_walk *walk) {
    const field_row *row = walk->row;
    fh_field field = {.name = name_at(walk),
                      .scene_key = row->scene_key ? row->scene_key : "",
                      .choices = row->choices ? row->choices : "",
                      .type = (fh_field_type)row->type,
                      .count = field_length(row),
                      .unit = (fh_unit)row->unit,
                      .offset = PARTS[walk->part].offset + row->offset,
                      .lowest = field_bound(row, row->lowest),
                      .highest = row->type == FIELD_BOOL ? 1 : field_bound(row, row->highest)};
    for (uint32_t i = 0; i < FIELD_MOST_PARTS && i < field.count; i++) {
        field.default_values[i] = field_bound(row, row->usual[row->array ? 0 : i]);
    }
    return field;
}

uint32_t fh_field_count(fh_field_group group) {
    uint32_t count = 0;
    for (field_walk walk = {.group = group}; next_field(&walk);) {
        count++;
    }
    return count;
}

fh_result fh_field_at(fh_field_group group, uint32_t index, fh_field *field) {
    if (!field) {
        return FH_ERROR_NULL;
    }
    for (field_walk walk = {.group = group}; next_field(&walk); index--) {
        if (index == 0) {
            *field = describe(&walk);
            return FH_OK;
        }
    }
    return FH_ERROR_NOT_FOUND;
}

fh_result fh_field_find(fh_field_group group, const char *name, fh_field *field) {
    if (!name || !field) {
        return FH_ERROR_NULL;
    }
    for (int by_key = 0; by_key <= 1; by_key++) {
        for (field_walk walk = {.group = group}; next_field(&walk);) {
            const char *own = by_key ? walk.row->scene_key : name_at(&walk);
            if (own && strcmp(own, name) == 0) {
                *field = describe(&walk);
                return FH_OK;
            }
        }
    }
    return FH_ERROR_NOT_FOUND;
}

const char *fh_unit_symbol(fh_unit unit) {
    static const char *const SYMBOLS[] = {"", "", "m", "s", "m/s", "m/s^2", "rad", "rad/s"};
    return (size_t)unit < sizeof SYMBOLS / sizeof SYMBOLS[0] ? SYMBOLS[unit] : "";
}

fh_result fh_field_get(fh_field_group group, const void *object, const char *name, double *values, uint32_t count) {
    fh_field field;
    fh_result result = object && values ? fh_field_find(group, name, &field) : FH_ERROR_NULL;
    if (result != FH_OK || count != field.count) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    const unsigned char *at = (const unsigned char *)object + field.offset;
    for (size_t i = 0; i < count; i++) {
        values[i] = field_number(field.type, at + i * field_width(field.type));
    }
    return FH_OK;
}

static bool takes(const fh_field *field, double value) {
    if (field->type == FH_FIELD_FLOAT && fabs(value) <= (double)FLT_MAX) {
        value = (double)(float)value;
    }
    return value >= field->lowest && value <= field->highest &&
           (field->type >= FH_FIELD_FLOAT || value == floor(value));
}

/* `world` only takes the message, and may be null. */
static fh_result set_field(fh_world *world, fh_field_group group, void *object, const char *name, const double *values,
                           uint32_t count) {
    fh_field field;
    if (!object || !name || !values) {
        return fail_null(world, name ? "values" : "name");
    }
    if (fh_field_find(group, name, &field) != FH_OK) {
        fh_set_error(world, "name: no field is called \"%.100s\"", name);
        return FH_ERROR_NOT_FOUND;
    }
    if (count != field.count) {
        fh_set_error(world, "count is %u, but %s has %u", count, field.name, field.count);
        return FH_ERROR_INVALID;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!takes(&field, values[i])) {
            fh_set_error(world, "%s is %g, but must be %sfrom %.10g to %.10g", field.name, values[i],
                         field.type < FH_FIELD_FLOAT ? "a whole number " : "", field.lowest, field.highest);
            return FH_ERROR_INVALID;
        }
    }
    unsigned char *at = (unsigned char *)object + field.offset;
    for (size_t i = 0; i < count; i++) {
        field_store(field.type, at + i * field_width(field.type), field_bits(field.type, values[i]));
    }
    return FH_OK;
}

fh_result fh_field_set(fh_field_group group, void *object, const char *name, const double *values, uint32_t count) {
    return set_field(NULL, group, object, name, values, count);
}

fh_result fh_character_get_field(const fh_world *world, fh_character_id character, const char *name, double *values,
                                 uint32_t count) {
    fh_character_settings settings;
    fh_result result = fh_character_get_settings(world, character, &settings);
    return result == FH_OK ? fh_field_get(FH_FIELDS_CHARACTER, &settings, name, values, count) : result;
}

fh_result fh_character_set_field(fh_world *world, fh_character_id character, const char *name, const double *values,
                                 uint32_t count) {
    fh_character_settings settings;
    fh_result result = explain_slot(world, fh_character_get_settings(world, character, &settings), "character", "");
    result = result == FH_OK ? set_field(world, FH_FIELDS_CHARACTER, &settings, name, values, count) : result;
    return result == FH_OK ? fh_character_set_settings(world, character, &settings) : result;
}

fh_result fh_mover_get_field(const fh_world *world, fh_mover_id mover, const char *name, double *values,
                             uint32_t count) {
    fh_mover_settings settings;
    fh_result result = fh_mover_get_settings(world, mover, &settings);
    return result == FH_OK ? fh_field_get(FH_FIELDS_MOVER, &settings, name, values, count) : result;
}

fh_result fh_mover_set_field(fh_world *world, fh_mover_id mover, const char *name, const double *values,
                             uint32_t count) {
    fh_mover_settings settings;
    fh_result result = explain_slot(world, fh_mover_get_settings(world, mover, &settings), "mover", "");
    result = result == FH_OK ? set_field(world, FH_FIELDS_MOVER, &settings, name, values, count) : result;
    return result == FH_OK ? fh_mover_set_settings(world, mover, &settings) : result;
}

fh_result fh_collider_get_field(const fh_world *world, fh_collider_id collider, const char *name, double *values,
                                uint32_t count) {
    fh_collider_settings settings;
    fh_result result = fh_collider_get_settings(world, collider, &settings);
    return result == FH_OK ? fh_field_get(FH_FIELDS_COLLIDER, &settings, name, values, count) : result;
}

fh_result fh_collider_set_field(fh_world *world, fh_collider_id collider, const char *name, const double *values,
                                uint32_t count) {
    fh_collider_settings settings;
    fh_result result = explain_slot(world, fh_collider_get_settings(world, collider, &settings), "collider", "");
    result = result == FH_OK ? set_field(world, FH_FIELDS_COLLIDER, &settings, name, values, count) : result;
    return result == FH_OK ? fh_collider_set_settings(world, collider, &settings) : result;
}
