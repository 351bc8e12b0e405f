/* Reads the value of any key, by its row in the tables. */
#include "scene/keys.h"

#include "io/path.h"
#include "io/text.h"
#include "io/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CHOICE_LIST_SIZE 256

/* One line of the file. */
struct assignment {
    const struct key *key;
    fh_field_group group;
    const char *value;
    void *field;
    struct place place;
    struct report *report;
};

size_t scene_key_line(const struct scene_section *section, const char *key) {
    for (size_t i = 0; i < section->given.count; i++) {
        if (strcmp(section->given.items[i].name, key) == 0) {
            return section->given.items[i].line;
        }
    }
    return 0;
}

/* The numbers have been checked, and are in the field's units. */
static bool store(const struct assignment *line, const double *numbers) {
    const struct key *key = line->key;
    const double one = 1;
    if (strcmp(key->name, "weight") == 0 && numbers[0] == 0) {
        /* That is what scenes that were written for 0.2 meant by it. */
        report_warning(line->report, line->place, "a weight of 0 is read as 1; write 1 instead");
        numbers = &one;
    }
    if (key->setting) {
        return fh_field_set(line->group, line->field, key->setting, numbers, (uint32_t)key->count) == FH_OK ||
               FAIL(line->report, line->place, "%s cannot be \"%.60s\"", key->name, line->value);
    }
    if (key->type == KEY_FLOAT) {
        *(float *)line->field = (float)numbers[0];
    } else if (key->type == KEY_DOUBLE) {
        *(double *)line->field = numbers[0];
    } else if (key->type == KEY_WHOLE) {
        *(int *)line->field = (int)numbers[0];
    } else if (key->type == KEY_SWITCH) {
        *(bool *)line->field = numbers[0] != 0;
    } else if (key->type == KEY_VEC3) {
        *(fh_vec3 *)line->field = (fh_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    } else {
        *(fh_pos *)line->field = (fh_pos){numbers[0], numbers[1], numbers[2]};
    }
    return true;
}

static bool store_one(const struct assignment *line, double number) { return store(line, (double[3]){number}); }

static bool set_choice(const struct assignment *line) {
    char words[CHOICE_LIST_SIZE];
    (void)snprintf(words, sizeof words, "%s", line->key->choices);
    char list[2 * CHOICE_LIST_SIZE] = "";
    struct suggestion suggestion = {.word = line->value};
    char *rest = words;
    for (int i = 0; *rest; i++) {
        const char *choice = text_next_word(&rest);
        if (strcasecmp(choice, line->value) == 0) {
            return store_one(line, i);
        }
        suggestion_offer(&suggestion, choice);
        const char *joint = *rest ? ", " : " or ";
        (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? joint : "", choice);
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
    /* The library's bounds are floats, and the least radius as a float is a little over 0.001. */
    bool at_bound = key->setting && key->type == KEY_FLOAT && (float)number != 0 &&
                    ((float)number == (float)key->lowest || (float)number == (float)key->highest);
    if ((number < key->lowest || number > key->highest) && !at_bound) {
        return FAIL(line->report, line->place,
                    key->type == KEY_WHOLE ? "%s must be from %.0f to %.0f, not %.10g"
                                           : "%s must be from %g to %g, not %.10g",
                    key->name, key->lowest, key->highest, number);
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
    size_t wanted = key->count;
    double numbers[KEY_MOST_NUMBERS] = {0};
    size_t count = parse_numbers(line->value, numbers, wanted);
    if (count == 1 && key->scale) {
        numbers[1] = numbers[2] = numbers[0];
    } else if (count != wanted && wanted != 1 && wanted != 3) {
        return FAIL(line->report, line->place, "%s must be %zu numbers, not \"%.60s\"%s", key->name, wanted,
                    line->value, decimal_comma_hint(line->value));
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
    return store(line, numbers);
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
        bool on = false;
        return parse_switch(line->value, &on)
                   ? store_one(line, on)
                   : FAIL(line->report, line->place, "%s must be true or false, not \"%.60s\"", line->key->name,
                          line->value);
    }
    return set_numbers(line);
}

static bool fail_unknown_key(const struct section_kind *kind, const char *name, struct place place,
                             struct report *report) {
    struct key key;
    for (const struct section_kind *const *other = SECTION_KINDS; *other; other++) {
        if (section_find_key(*other, name, &key)) {
            return FAIL(report, place, "[%s] has no key \"%s\"; it belongs under [%s%s]", kind->name, name,
                        (*other)->name, (*other)->named ? " NAME" : "");
        }
    }
    struct suggestion suggestion = {.word = name};
    for (size_t cursor = 0; section_next_key(kind, &cursor, &key);) {
        suggestion_offer(&suggestion, key.name);
    }
    return FAIL(report, place, "[%s] has no key \"%.60s\"%s", kind->name, name, suggestion.hint);
}

bool section_set(struct scene_section *section, const char *name, const char *value, struct place place,
                 struct report *report) {
    struct key key;
    if (!section_find_key(section->kind, name, &key)) {
        return fail_unknown_key(section->kind, name, place, report);
    }
    size_t earlier = scene_key_line(section, key.name);
    if (earlier) {
        return FAIL(report, place, "%s is already set on line %zu; keep one of the two", key.name, earlier);
    }
    if (!LIST_PUSH(section->given, (struct given_key){key.name, place.line})) {
        return FAIL_MEMORY(report, place);
    }
    return set_value(
        &(struct assignment){&key, section->kind->group, value, (char *)section + key.offset, place, report});
}

void section_free(struct scene_section *section) {
    for (size_t i = 0; i < section->kind->key_count; i++) {
        const struct key *key = &section->kind->keys[i];
        if (key->type == KEY_TEXT) {
            free(*(char **)(void *)((char *)section + key->offset));
        }
    }
    free(section->given.items);
    free(section->name);
}
