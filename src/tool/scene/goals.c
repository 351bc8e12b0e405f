/* What [goal], [check] and a character's `goal` say, once the whole scene is known. */
#include "scene/parse.h"

#include "io/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CHASE_DISTANCE 5.0F /* radii */
#define GOAL_DISTANCE 0.2F  /* m */

static bool find_goal(const struct scene *scene, const struct name_table *goals, struct scene_character *character,
                      struct report *report) {
    struct place place = scene_place(scene, &character->section, "goal");
    const char *name = character->goal_name;
    bool is_goal = name_table_find(goals, name, &character->goal);
    character->chases = name_table_find(&scene->spawn_names, name, &character->goal);
    if (is_goal && character->chases) {
        return FAIL(report, place, "\"%s\" is both a [goal] and a character; rename one of them", name);
    }
    if (!is_goal && !character->chases) {
        struct suggestion suggestion = {.word = name};
        for (size_t i = 0; i < scene->goals.count + scene->spawns.count; i++) {
            suggestion_offer(&suggestion, i < scene->goals.count ? scene->goals.items[i].section.name
                                                                 : scene->spawns.items[i - scene->goals.count].name);
        }
        return FAIL(report, place, "there is no [goal] or character called \"%.60s\"%s", name, suggestion.hint);
    }
    if (character->chases && !character->spawns_path &&
        &scene->characters.items[scene->spawns.items[character->goal].character] == character) {
        return FAIL(report, place, "a character cannot chase itself");
    }
    if (!scene_gives(&character->section, "goal_distance")) {
        character->goal_distance =
            character->chases ? CHASE_DISTANCE * character->def.settings.mover.radius : GOAL_DISTANCE;
    }
    return true;
}

static bool read_mark(struct scene *scene, char *text, struct report *report) {
    struct place place = scene_place(scene, &scene->check.section, "intended");
    const char *kind = text_next_word(&text);
    double numbers[3];
    bool is_trap = strcasecmp(kind, "trap") == 0;
    if ((!is_trap && strcasecmp(kind, "fall") != 0) || parse_numbers(text_trim(text), numbers, 3) != 3) {
        return FAIL(report, place, "intended must be like \"trap 4 -2 7.5, fall 0 0 12\", but has \"%.20s %.60s\"",
                    kind, text_trim(text));
    }
    struct scene_mark mark = {is_trap, {numbers[0], numbers[1], numbers[2]}};
    return LIST_PUSH(scene->check.marks, mark) || FAIL_MEMORY(report, place);
}

static bool check_box(const struct scene *scene, struct report *report) {
    const struct scene_check *check = &scene->check;
    bool has_lower = scene_gives(&check->section, "lower");
    struct place place = scene_place(scene, &check->section, has_lower ? "lower" : "upper");
    if (has_lower != scene_gives(&check->section, "upper")) {
        return FAIL(report, place, "[check] needs both lower and upper, or neither");
    }
    return (check->lower.x <= check->upper.x && check->lower.y <= check->upper.y && check->lower.z <= check->upper.z) ||
           FAIL(report, place, "each number of lower must be no more than that of upper");
}

bool goals_complete(struct scene *scene, struct report *report) {
    struct name_table goals = {0};
    bool done = check_box(scene, report);
    for (size_t i = 0; done && i < scene->goals.count; i++) {
        const struct scene_section *section = &scene->goals.items[i].section;
        struct place place = {scene->path, section->line};
        done = (scene_gives(section, "position") || FAIL(report, place, "[goal %s] needs a position", section->name)) &&
               (name_table_add(&goals, section->name, i) || FAIL_MEMORY(report, place));
    }
    for (size_t i = 0; done && i < scene->characters.count; i++) {
        done = !scene->characters.items[i].goal_name || find_goal(scene, &goals, &scene->characters.items[i], report);
    }
    name_table_free(&goals);
    for (char *rest = scene->check.intended; done && rest;) {
        char *mark = rest;
        rest = strchr(rest, ',');
        if (rest) {
            *rest++ = '\0';
        }
        done = read_mark(scene, mark, report);
    }
    return done;
}
