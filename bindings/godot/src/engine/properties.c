#include "engine/properties.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    HINT_NONE = 0,
    HINT_RANGE = 1,
    HINT_ENUM = 2,
    HINT_PHYSICS_LAYERS = 11,
    HINT_NODE_TYPES = 26
};

/* The inspector offers a slider only for a range that is no wider than this. */
#define WIDEST_SLIDER 180.0

static const struct {
    const char *struct_name, *member, *text;
} HELP[] = {
#include "field_help.inc"
};

GDExtensionVariantType property_type(const property_def *property) {
    static const GDExtensionVariantType TYPES[] = {
        [STORE_BOOL] = TYPE(BOOL),      [STORE_UINT8] = TYPE(INT),        [STORE_UINT16] = TYPE(INT),
        [STORE_UINT32] = TYPE(INT),     [STORE_FLOAT] = TYPE(FLOAT),      [STORE_DOUBLE] = TYPE(FLOAT),
        [STORE_VECTOR] = TYPE(VECTOR3), [STORE_NAME] = TYPE(STRING_NAME), [STORE_PATH] = TYPE(NODE_PATH)};
    return TYPES[property->storage];
}

static bool counts_references(const property_def *property) { return property->storage >= STORE_NAME; }

static void store(const property_def *property, void *member, const double numbers[3]) {
    switch (property->storage) {
    case STORE_BOOL:
        *(bool *)member = numbers[0] != 0;
        break;
    case STORE_UINT8:
        *(uint8_t *)member = (uint8_t)numbers[0];
        break;
    case STORE_UINT16:
        *(uint16_t *)member = (uint16_t)numbers[0];
        break;
    case STORE_UINT32:
        *(uint32_t *)member = (uint32_t)numbers[0];
        break;
    case STORE_FLOAT:
        *(float *)member = (float)numbers[0];
        break;
    case STORE_DOUBLE:
        *(double *)member = numbers[0];
        break;
    default:
        *(fh_vec3 *)member = to_vec((fh_pos){numbers[0], numbers[1], numbers[2]});
    }
}

void property_start(const property_def *property, instance *self) {
    void *member = (char *)self + property->offset;
    if (property->storage == STORE_NAME) {
        *(gd_name *)member = name_of(property->text);
    } else if (property->storage != STORE_PATH) {
        store(property, member, property->usual);
    }
}

void property_end(const property_def *property, instance *self) {
    engine_release(property_type(property), (char *)self + property->offset);
}

void property_get(const property_def *property, const instance *self, void *value) {
    const void *member = (const char *)self + property->offset;
    switch (property->storage) {
    case STORE_BOOL:
        *(bool *)value = *(const bool *)member;
        break;
    case STORE_UINT8:
        *(int64_t *)value = *(const uint8_t *)member;
        break;
    case STORE_UINT16:
        *(int64_t *)value = *(const uint16_t *)member;
        break;
    case STORE_UINT32:
        *(int64_t *)value = *(const uint32_t *)member;
        break;
    case STORE_FLOAT:
        *(double *)value = *(const float *)member;
        break;
    case STORE_DOUBLE:
        *(double *)value = *(const double *)member;
        break;
    case STORE_VECTOR:
        *(fh_vec3 *)value = *(const fh_vec3 *)member;
        break;
    default:
        engine_copy(property_type(property), value, member);
    }
}

static bool is_in_range(const property_def *property, double number) {
    /* A limit such as a quarter turn comes back from the inspector rounded to a float. */
    return (number >= property->lowest || (float)number == (float)property->lowest) &&
           (number <= property->highest ||
            (property->storage == STORE_FLOAT && (float)number == (float)property->highest));
}

bool property_set(const property_def *property, instance *self, const void *value) {
    void *member = (char *)self + property->offset;
    GDExtensionVariantType type = property_type(property);
    if (counts_references(property)) {
        engine_release(type, member);
        engine_copy(type, member, value);
        return true;
    }
    fh_pos given = {0};
    if (type == TYPE(VECTOR3)) {
        given = to_pos(*(const fh_vec3 *)value);
    } else {
        given.x = type == TYPE(BOOL)  ? *(const bool *)value
                  : type == TYPE(INT) ? (double)*(const int64_t *)value
                                      : *(const double *)value;
        given.y = given.z = given.x;
    }
    if (type != TYPE(BOOL) &&
        !(is_in_range(property, given.x) && is_in_range(property, given.y) && is_in_range(property, given.z))) {
        char message[TEXT_SIZE];
        (void)snprintf(message, sizeof message, "%s must be from %g to %g, so it keeps its value.", property->name,
                       property->lowest, property->highest);
        log_error(self->object, message, NULL);
        return false;
    }
    store(property, member, (double[]){given.x, given.y, given.z});
    return true;
}

static uint32_t number_hint(const property_def *property, char text[TEXT_SIZE]) {
    bool turns = property->unit == FH_UNIT_RADIANS || property->unit == FH_UNIT_RADIANS_PER_SECOND;
    double lowest = turns ? fh_degrees(property->lowest) : property->lowest;
    double highest = turns ? fh_degrees(property->highest) : property->highest;
    bool is_whole = property_type(property) == TYPE(INT);
    const char *symbol = fh_unit_symbol(property->unit);
    symbol = property->unit == FH_UNIT_RADIANS_PER_SECOND ? "\xc2\xb0/s" : turns ? "" : symbol;
    symbol = property->unit == FH_UNIT_METRES_PER_SECOND_SQUARED ? "m/s\xc2\xb2" : symbol;
    (void)snprintf(text, TEXT_SIZE, "%.7g,%.*g,%s%s%s%s%s", lowest, is_whole ? 10 : 7, highest,
                   is_whole ? "1" : "0.001", highest - lowest > WIDEST_SLIDER ? ",hide_control" : "",
                   turns ? ",radians_as_degrees" : "", *symbol ? ",suffix:" : "", symbol);
    return HINT_RANGE;
}

uint32_t property_hint(const property_def *property, char text[TEXT_SIZE]) {
    *text = '\0';
    if (property->storage == STORE_BOOL || property->storage == STORE_NAME) {
        return HINT_NONE;
    }
    if (!property->text) {
        return property->unit == FH_UNIT_BITS ? HINT_PHYSICS_LAYERS : number_hint(property, text);
    }
    (void)snprintf(text, TEXT_SIZE, "%s", property->text);
    for (char *letter = text; *letter; letter++) {
        bool begins_word = letter == text || letter[-1] == ',';
        *letter = (char)(*letter == ' ' ? ',' : begins_word ? toupper((unsigned char)*letter) : *letter);
    }
    return property->storage == STORE_PATH ? HINT_NODE_TYPES : HINT_ENUM;
}

const char *field_help(const char *struct_name, const char *member) {
    for (size_t i = 0; i < COUNT(HELP); i++) {
        if (strcmp(HELP[i].struct_name, struct_name) == 0 && strcmp(HELP[i].member, member) == 0) {
            return HELP[i].text;
        }
    }
    return "";
}

void add_properties(property_list *list, const property_def *properties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (list->count == MOST_PROPERTIES) {
            log_error(NULL, "A class has more than MOST_PROPERTIES properties, and this one is left out",
                      properties[i].name);
        } else {
            list->items[list->count++] = properties[i];
        }
    }
}

/* A character's "walk.speed" is walk_speed under Walk, its input's "move" is input_move, and a collider's
 * "surface.grip" is just grip. */
static void name_field(property_def *property, fh_field_group group, const char *field) {
    const char *point = strchr(field, '.');
    (void)snprintf(property->name, WORD_SIZE, "%s%s", group == FH_FIELDS_INPUT ? "input." : "",
                   point && group == FH_FIELDS_COLLIDER ? point + 1 : field);
    char *end = strchr(property->name, '.');
    if (end) {
        *end = '_';
        memcpy(property->group, property->name, (size_t)(end - property->name));
        property->group[0] = (char)toupper((unsigned char)property->group[0]);
    }
}

void add_fields(property_list *list, fh_field_group group, size_t offset, bool (*wanted)(const char *name)) {
    static const storage STORAGES[] = {
        [FH_FIELD_BOOL] = STORE_BOOL,     [FH_FIELD_UINT8] = STORE_UINT8, [FH_FIELD_UINT16] = STORE_UINT16,
        [FH_FIELD_UINT32] = STORE_UINT32, [FH_FIELD_FLOAT] = STORE_FLOAT, [FH_FIELD_DOUBLE] = STORE_DOUBLE};
    static const char *const STRUCTS[] = {[FH_FIELDS_CHARACTER] = "fh_character_settings",
                                          [FH_FIELDS_COLLIDER] = "fh_collider_settings",
                                          [FH_FIELDS_INPUT] = "fh_character_input"};
    size_t first = list->count;
    fh_field field;
    for (uint32_t i = 0; fh_field_at(group, i, &field) == FH_OK; i++) {
        if ((field.count != 1 && field.count != 3) || !wanted(field.name)) {
            continue;
        }
        property_def property = {.storage = field.count == 3 ? STORE_VECTOR : STORAGES[field.type],
                                 .offset = offset + field.offset,
                                 .unit = field.unit,
                                 .lowest = field.lowest,
                                 .highest = field.highest,
                                 .usual = {field.default_values[0], field.default_values[1], field.default_values[2]},
                                 .text = *field.choices ? field.choices : NULL,
                                 .help = field_help(STRUCTS[group], field.name)};
        name_field(&property, group, field.name);
        add_properties(list, &property, 1);
        /* The library's rows are in the order in which they were added, so a group's may lie apart. */
        size_t place = list->count - 1;
        while (place > first && strcmp(list->items[place - 1].group, property.group) != 0) {
            place--;
        }
        if (place > first) {
            memmove(&list->items[place + 1], &list->items[place], (list->count - 1 - place) * sizeof property);
            list->items[place] = property;
        }
    }
}
