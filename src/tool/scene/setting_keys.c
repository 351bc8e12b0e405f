/* Finds a section's keys: its own, and then one for each of the library's settings that has a scene key. */
#include "scene/keys.h"

#include "io/limits.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define LONGEST_SETTING_TIME 1000.0 /* s */

/* Where a scene allows less than the library does, in the file's units. */
static const struct {
    const char *key;
    double largest;
} CAPS[] = {
    {"max_slope", 89}, {"turn_speed", 1e5}, {"gravity", LIMIT_GRAVITY},         {"air_jumps", 1e6},
    {"up", 1e6},       {"grip", 1000},      {"kill_height", FH_MAX_COORDINATE},
};

static double cap_of(const fh_field *field) {
    for (size_t i = 0; i < COUNT_OF(CAPS); i++) {
        if (strcmp(CAPS[i].key, field->scene_key) == 0) {
            return CAPS[i].largest;
        }
    }
    return field->unit == FH_UNIT_SECONDS ? LONGEST_SETTING_TIME : INFINITY;
}

static enum key_type type_of(const fh_field *field) {
    if (field->type == FH_FIELD_FLOAT || field->type == FH_FIELD_DOUBLE) {
        return field->type == FH_FIELD_FLOAT ? KEY_FLOAT : KEY_DOUBLE;
    }
    return field->type == FH_FIELD_BOOL && field->count == 1 ? KEY_SWITCH : KEY_WHOLE;
}

static struct key key_of(const struct section_kind *kind, const fh_field *field) {
    bool degrees = field->unit == FH_UNIT_RADIANS || field->unit == FH_UNIT_RADIANS_PER_SECOND;
    double cap = cap_of(field);
    /* A stored scene may have a weight of 0, which section.c migrates. */
    double lowest = strcmp(field->scene_key, "weight") == 0 ? 0 : field->lowest;
    return (struct key){
        .name = field->scene_key,
        .setting = field->name,
        .count = field->count,
        .offset = kind->settings_offset,
        .lowest = fmax(degrees ? fh_degrees(lowest) : lowest, -cap),
        .highest = fmin(degrees ? fh_degrees(field->highest) : field->highest, cap),
        .type = type_of(field),
        .degrees = degrees,
        .choices = *field->choices ? field->choices : NULL,
    };
}

static const struct key *find_own(const struct section_kind *kind, const char *name) {
    for (size_t i = 0; i < kind->key_count; i++) {
        if (strcasecmp(kind->keys[i].name, name) == 0) {
            return &kind->keys[i];
        }
    }
    return NULL;
}

/* Goes on from `index` to the next field that a scene can give. */
static bool next_field(const struct section_kind *kind, uint32_t *index, fh_field *field) {
    while (kind->settings_offset && fh_field_at(kind->group, (*index)++, field) == FH_OK) {
        if (*field->scene_key && field->count <= KEY_MOST_NUMBERS) {
            return true;
        }
    }
    return false;
}

bool section_next_key(const struct section_kind *kind, size_t *cursor, struct key *key) {
    if (*cursor < kind->key_count) {
        *key = kind->keys[(*cursor)++];
        return true;
    }
    fh_field field;
    for (uint32_t index = (uint32_t)(*cursor - kind->key_count); next_field(kind, &index, &field);) {
        /* An object's own scale and volume do more than the settings of those names, and stand in for them. */
        if (!find_own(kind, field.scene_key)) {
            *cursor = kind->key_count + index;
            *key = key_of(kind, &field);
            return true;
        }
    }
    return false;
}

bool section_find_key(const struct section_kind *kind, const char *name, struct key *key) {
    const struct key *own = find_own(kind, name);
    if (own) {
        *key = *own;
        return true;
    }
    fh_field field;
    for (uint32_t index = 0; next_field(kind, &index, &field);) {
        if (strcasecmp(field.scene_key, name) == 0) {
            *key = key_of(kind, &field);
            return true;
        }
    }
    return false;
}
