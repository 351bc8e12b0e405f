#include "scene/parse.h"

#include "io/ini.h"
#include "io/limits.h"
#include "scene/keys.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SHORTEST_UP 0.001F
#define LONGEST_KIND 16 /* letters in the first word of a heading */

struct parser {
    struct scene *scene;
    struct scene_section *section; /* The one that keys go to. */
    struct name_table headings;    /* To their lines. */
    struct report *report;
};

static const struct section_kind *find_kind(const char *word, struct place place, struct report *report) {
    struct suggestion suggestion = {.word = word};
    for (const struct section_kind *const *kind = SECTION_KINDS; *kind; kind++) {
        if (strcasecmp((*kind)->name, word) == 0) {
            return *kind;
        }
        suggestion_offer(&suggestion, (*kind)->name);
    }
    report_error(report, place, "there is no kind of section called \"%.60s\"%s", word,
                 suggestion.hint[0] ? suggestion.hint : "; use world, camera, sun, object, character, goal or check");
    return NULL;
}

/* Null if there is no memory. */
static struct scene_section *open_section(struct scene *scene, const struct section_kind *kind) {
    if (kind == &OBJECT_SECTION) {
        return LIST_PUSH(scene->objects, scene_default_object()) ? &LIST_LAST(scene->objects)->section : NULL;
    }
    if (kind == &CHARACTER_SECTION) {
        return LIST_PUSH(scene->characters, scene_default_character()) ? &LIST_LAST(scene->characters)->section : NULL;
    }
    if (kind == &GOAL_SECTION) {
        struct scene_goal goal = {.section.kind = kind, .reachable = true};
        return LIST_PUSH(scene->goals, goal) ? &LIST_LAST(scene->goals)->section : NULL;
    }
    if (kind == &CHECK_SECTION) {
        return &scene->check.section;
    }
    if (kind == &WORLD_SECTION) {
        return &scene->world.section;
    }
    return kind == &CAMERA_SECTION ? &scene->camera.section : &scene->sun.section;
}

static bool check_heading(const struct parser *parser, const struct section_kind *kind, const char *name,
                          struct place place) {
    if (kind->named && !*name) {
        return FAIL(parser->report, place, "[%s] needs a name, as in [%s first]", kind->name, kind->name);
    }
    if (!kind->named && *name) {
        return FAIL(parser->report, place, "[%s] takes no name", kind->name);
    }
    if (strlen(name) > LIMIT_NAME_BYTES) {
        return FAIL(parser->report, place, "the name is over the limit of %u bytes", LIMIT_NAME_BYTES);
    }
    if (kind == &OBJECT_SECTION && parser->scene->objects.count >= LIMIT_OBJECTS) {
        return FAIL(parser->report, place, "the scene is over the limit of %u objects", LIMIT_OBJECTS);
    }
    if (kind == &CHARACTER_SECTION && parser->scene->characters.count >= LIMIT_CHARACTERS) {
        return FAIL(parser->report, place, "the scene is over the limit of %u characters", LIMIT_CHARACTERS);
    }
    return true;
}

static bool take_heading(void *context, struct place place, char *heading) {
    struct parser *parser = context;
    const struct section_kind *kind = find_kind(text_next_word(&heading), place, parser->report);
    const char *name = text_drop_quotes(text_trim(heading));
    if (!kind || !check_heading(parser, kind, name, place)) {
        return false;
    }
    char title[LONGEST_KIND + LIMIT_NAME_BYTES + 2];
    (void)snprintf(title, sizeof title, "%s%s%s", kind->name, *name ? " " : "", name);
    size_t earlier = 0;
    if (name_table_find(&parser->headings, title, &earlier)) {
        return FAIL(parser->report, place, "[%s] already stands on line %zu; %s", title, earlier,
                    kind->named ? "give this one another name" : "join the two");
    }
    parser->section = open_section(parser->scene, kind);
    if (!parser->section || !name_table_add(&parser->headings, title, place.line)) {
        return FAIL_MEMORY(parser->report, place);
    }
    parser->section->line = place.line;
    parser->section->name = kind->named ? strdup(name) : NULL;
    return !kind->named || parser->section->name || FAIL_MEMORY(parser->report, place);
}

static bool take_key(void *context, struct place place, char *name, char *value) {
    struct parser *parser = context;
    if (!parser->section) {
        return FAIL(parser->report, place, "\"%.60s\" comes before any heading, such as [world]", name);
    }
    return section_set(parser->section, name, value, place, parser->report);
}

struct place scene_place(const struct scene *scene, const struct scene_section *section, const char *key) {
    size_t line = scene_key_line(section, key);
    return (struct place){scene->path, line ? line : section->line};
}

static bool complete_object(const struct scene *scene, struct scene_object *object, struct report *report) {
    const fh_platform_motion *motion = &object->motion;
    double farthest = fmax(fabs(motion->travel.x), fmax(fabs(motion->travel.y), fabs(motion->travel.z)));
    if (farthest > FH_MAX_SPEED * motion->travel_time) {
        return FAIL(report, scene_place(scene, &object->section, "travel"),
                    "travel over travel_time is above the limit of %g m/s", FH_MAX_SPEED);
    }
    return roles_complete(scene, object, report);
}

static bool complete_character(const struct scene *scene, struct scene_character *character, struct report *report) {
    const struct scene_section *section = &character->section;
    fh_character_settings *settings = &character->def.settings;
    if (!scene_gives(section, "air_response_time")) {
        settings->air.response_time = settings->walk.response_time;
    }
    if (!scene_gives(section, "run_follows_speed")) {
        settings->animation.run_follows_speed = !scene_gives(section, "run_time");
    }
    const fh_mover_settings *mover = &settings->mover;
    if (mover->height < 2 * mover->radius) {
        return FAIL(report, scene_place(scene, section, scene_gives(section, "height") ? "height" : "radius"),
                    "height is %g, but a capsule of radius %g is at least %g high", mover->height, mover->radius,
                    2 * mover->radius);
    }
    if (fabsf(mover->up.x) + fabsf(mover->up.y) + fabsf(mover->up.z) < SHORTEST_UP) {
        return FAIL(report, scene_place(scene, section, "up"), "up must be a direction, such as 0 1 0");
    }
    if (character->spawns_path && scene_gives(section, "position")) {
        return FAIL(report, scene_place(scene, section, "position"),
                    "position and spawns both say where to start; keep one of the two");
    }
    if (character->safe_spot && (character->spawns_path || scene_gives(section, "position"))) {
        return FAIL(report, scene_place(scene, section, "safe_spot"),
                    "safe_spot and %s both say where to start; keep one of the two",
                    character->spawns_path ? "spawns" : "position");
    }
    return jump_arc_complete(scene, character, report);
}

static bool check_aim(const struct scene *scene, const struct scene_section *section, fh_pos from, fh_pos to,
                      struct report *report) {
    bool aimed = scene_gives(section, "position") && scene_gives(section, "target");
    if (aimed && from.x == to.x && from.y == to.y && from.z == to.z) {
        return FAIL(report, scene_place(scene, section, "target"),
                    "target is the same as position, so it gives no direction");
    }
    return true;
}

static bool check_view(const struct scene *scene, struct report *report) {
    const struct scene_sun *sun = &scene->sun;
    if (scene_gives(&sun->section, "far") && sun->far_plane <= sun->near_plane) {
        return FAIL(report, scene_place(scene, &sun->section, "far"), "far must be more than near, which is %g",
                    sun->near_plane);
    }
    return check_aim(scene, &sun->section, sun->position, sun->target, report) &&
           check_aim(scene, &scene->camera.section, scene->camera.position, scene->camera.target, report);
}

bool scene_complete(struct scene *scene, struct report *report) {
    if (scene->characters.count == 0 && !scene->objects_only) {
        return FAIL(report, whole_file(scene->path), "there is no character; add a line [character player]");
    }
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (!complete_object(scene, &scene->objects.items[i], report)) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->characters.count; i++) {
        if (!complete_character(scene, &scene->characters.items[i], report)) {
            return false;
        }
    }
    return check_view(scene, report);
}

bool scene_parse(struct scene *scene, struct text *text, struct report *report) {
    struct parser parser = {.scene = scene, .report = report};
    bool parsed = ini_visit(text, (struct ini_visitor){take_heading, take_key, &parser}, report);
    name_table_free(&parser.headings);
    return parsed && scene_complete(scene, report);
}
