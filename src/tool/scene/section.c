/* Reads the value of any key, by its row in the tables. */
#include "scene/keys.h"

#include "io/path.h"
#include "io/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CHOICE_LIST_SIZE 128

/* One line of the file. */
struct assignment {
    const struct key *key;
    const char *value;
    void *field;
    struct place place;
    struct report *report;
};

/* Gives the key's count if there is no such key. */
static size_t find_key(const struct section_kind *kind, const char *name) {
    size_t i = 0;
    while (i < kind->key_count && strcasecmp(kind->keys[i].name, name) != 0) {
        i++;
    }
    return i;
}

size_t scene_key_line(const struct scene_section *section, const char *key) {
    size_t i = find_key(section->kind, key);
    return i < section->kind->key_count ? section->key_lines[i] : 0;
}

static bool set_choice(const struct assignment *line) {
    char list[CHOICE_LIST_SIZE] = "";
    struct suggestion suggestion = {.word = line->value};
    const char *const *choices = line->key->choices;
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(choices[i], line->value) == 0) {
            memcpy(line->field, &i, sizeof i);
            return true;
        }
        suggestion_offer(&suggestion, choices[i]);
        const char *joint = choices[i + 1] ? ", " : " or ";
        (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? joint : "", choices[i]);
    }
    return FAIL(line->report, line->place, "%s must be %s, not \"%.60s\"%s", line->key->name, list, line->value,
                suggestion.hint);
}

static bool set_text(const struct assignment *line) {
    char *text = line->key->path ? path_beside(line->place.path, line->value) : strdup(line->value);
    *(char **)line->field = text;
    return text || FAIL_MEMORY(line->report, line->place);
}

static bool check_number(const struct assignment *line, double number) {
    const struct key *key = line->key;
    if (key->lowest == key->highest && number != key->lowest) {
        return FAIL(line->report, line->place, "%s is %g, but this foothold knows only %g", key->name, number,
                    key->lowest);
    }
    if (number < key->lowest || number > key->highest) {
        return FAIL(line->report, line->place, "%s must be from %g to %g, not %.10g", key->name, key->lowest,
                    key->highest, number);
    }
    if (key->scale && (float)number == 0) {
        return FAIL(line->report, line->place, "%s cannot be zero", key->name);
    }
    if (key->type == KEY_WHOLE && number != floor(number)) {
        return FAIL(line->report, line->place, "%s must be a whole number, not %.10g", key->name, number);
    }
    return true;
}

static bool set_numbers(const struct assignment *line) {
    const struct key *key = line->key;
    size_t wanted = key->type == KEY_VEC3 || key->type == KEY_POS ? 3 : 1;
    double numbers[3] = {0};
    size_t count = parse_numbers(line->value, numbers, wanted);
    if (count == 1 && key->scale) {
        numbers[1] = numbers[2] = numbers[0];
    } else if (count != wanted) {
        const char *several = key->scale ? "one number or three" : "three numbers";
        return FAIL(line->report, line->place, "%s must be %s, not \"%.60s\"%s", key->name,
                    wanted == 1 ? "a number" : several, line->value, decimal_comma_hint(line->value));
    }
    for (size_t i = 0; i < wanted; i++) {
        if (!check_number(line, numbers[i])) {
            return false;
        }
        numbers[i] = key->degrees ? fh_radians(numbers[i]) : numbers[i];
    }
    if (key->type == KEY_FLOAT) {
        *(float *)line->field = (float)numbers[0];
    } else if (key->type == KEY_DOUBLE) {
        *(double *)line->field = numbers[0];
    } else if (key->type == KEY_WHOLE) {
        *(int *)line->field = (int)numbers[0];
    } else if (key->type == KEY_VEC3) {
        *(fh_vec3 *)line->field = (fh_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    } else {
        *(fh_pos *)line->field = (fh_pos){numbers[0], numbers[1], numbers[2]};
    }
    return true;
}

static bool set_value(const struct assignment *line) {
    if (!*line->value) {
        return FAIL(line->report, line->place, "%s has no value; give one, or remove the line", line->key->name);
    }
    if (line->key->choices) {
        return set_choice(line);
    }
    if (line->key->type == KEY_TEXT) {
        return set_text(line);
    }
    if (line->key->type == KEY_SWITCH) {
        return parse_switch(line->value, line->field) ||
               FAIL(line->report, line->place, "%s must be true or false, not \"%.60s\"", line->key->name, line->value);
    }
    return set_numbers(line);
}

static bool fail_unknown_key(const struct section_kind *kind, const char *name, struct place place,
                             struct report *report) {
    for (const struct section_kind *const *other = SECTION_KINDS; *other; other++) {
        if (find_key(*other, name) < (*other)->key_count) {
            return FAIL(report, place, "[%s] has no key \"%s\"; it belongs under [%s%s]", kind->name, name,
                        (*other)->name, (*other)->named ? " NAME" : "");
        }
    }
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < kind->key_count; i++) {
        suggestion_offer(&suggestion, kind->keys[i].name);
    }
    return FAIL(report, place, "[%s] has no key \"%.60s\"%s", kind->name, name, suggestion.hint);
}

bool section_set(struct scene_section *section, const char *name, const char *value, struct place place,
                 struct report *report) {
    size_t index = find_key(section->kind, name);
    if (index == section->kind->key_count) {
        return fail_unknown_key(section->kind, name, place, report);
    }
    const struct key *key = &section->kind->keys[index];
    if (section->key_lines[index]) {
        return FAIL(report, place, "%s is already set on line %u; keep one of the two", key->name,
                    section->key_lines[index]);
    }
    section->key_lines[index] = (uint32_t)place.line;
    return set_value(&(struct assignment){key, value, (char *)section + key->offset, place, report});
}

void section_free(struct scene_section *section) {
    for (size_t i = 0; i < section->kind->key_count; i++) {
        const struct key *key = &section->kind->keys[i];
        if (key->type == KEY_TEXT) {
            free(*(char **)(void *)((char *)section + key->offset));
        }
    }
    free(section->name);
}
