/* The names by which Godot and Unreal tell what collides from what is drawn. */
#include "model/builder.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define UNREAL_PREFIX_LENGTH 4
#define DIGITS "0123456789"

struct mark {
    const char *text;
    enum model_collision collision;
    bool hidden;
};

static const struct mark GODOT_SUFFIXES[] = {{"col", MODEL_COLLIDES_AS_MESH, false},
                                             {"colonly", MODEL_COLLIDES_AS_MESH, true},
                                             {"convcol", MODEL_COLLIDES_AS_HULL, false},
                                             {"convcolonly", MODEL_COLLIDES_AS_HULL, true},
                                             {"noimp", MODEL_COLLIDES_NEVER, true}};

/* Convex, box, sphere and capsule. */
static const struct mark UNREAL_PREFIXES[] = {{"UCX_", MODEL_COLLIDES_AS_HULL, true},
                                              {"UBX_", MODEL_COLLIDES_AS_BOX, true},
                                              {"USP_", MODEL_COLLIDES_AS_HULL, true},
                                              {"UCP_", MODEL_COLLIDES_AS_HULL, true}};

static size_t length_without(const char *name, size_t length, const char *trailing) {
    while (length > 0 && strchr(trailing, name[length - 1])) {
        length--;
    }
    return length;
}

/* As in Godot, it comes after -, _ or $, and the number that an editor gives a copy may follow it. */
static const struct mark *find_suffix(const char *name) {
    size_t length = length_without(name, strlen(name), DIGITS "._ ");
    for (size_t i = 0; i < COUNT_OF(GODOT_SUFFIXES); i++) {
        size_t size = strlen(GODOT_SUFFIXES[i].text);
        if (length > size && strchr("-_$", name[length - size - 1]) &&
            strncasecmp(name + length - size, GODOT_SUFFIXES[i].text, size) == 0) {
            return &GODOT_SUFFIXES[i];
        }
    }
    return NULL;
}

static const struct mark *find_prefix(const char *name) {
    for (size_t i = 0; i < COUNT_OF(UNREAL_PREFIXES); i++) {
        if (strncasecmp(name, UNREAL_PREFIXES[i].text, UNREAL_PREFIX_LENGTH) == 0) {
            return &UNREAL_PREFIXES[i];
        }
    }
    return NULL;
}

const char *model_object_name(const struct model *model, int node) {
    while (!*model->nodes.items[node].name && model->nodes.items[node].parent != MODEL_NONE) {
        node = model->nodes.items[node].parent;
    }
    return model->nodes.items[node].name;
}

static bool note(struct name_table *names, const char *name) {
    size_t unused = 0;
    return name_table_find(names, name, &unused) || name_table_add(names, name, 0);
}

/* UCX_Rock_00 collides in place of Rock, or of Rock_00. Blender calls its copy UCX_Rock_00.001. */
static bool note_replaced(struct name_table *replaced, const char *collider) {
    char *name = strdup(collider + UNREAL_PREFIX_LENGTH);
    bool done = name && note(replaced, name);
    for (const char *joint = "._"; done && *joint; joint++) {
        size_t length = length_without(name, strlen(name), DIGITS);
        if (length > 0 && name[length - 1] == *joint) {
            name[length - 1] = '\0';
            done = note(replaced, name);
        }
    }
    free(name);
    return done;
}

bool collider_names_read(const struct builder *builder) {
    struct model *model = builder->model;
    struct name_table replaced = {0};
    bool only_marked_collide = false;
    bool done = true;
    for (size_t i = 0; done && i < model->parts.count; i++) {
        struct model_part *part = &model->parts.items[i];
        const char *name = model_object_name(model, part->node);
        const struct mark *prefix = find_prefix(name);
        const struct mark *mark = prefix ? prefix : find_suffix(name);
        if (mark) {
            part->collision = mark->collision;
            part->hidden = mark->hidden;
            model->collider_name = model->collider_name ? model->collider_name : name;
            only_marked_collide = only_marked_collide || (!prefix && mark->collision != MODEL_COLLIDES_NEVER);
            done = !prefix || note_replaced(&replaced, name);
        }
    }
    for (size_t i = 0; done && model->collider_name && i < model->parts.count; i++) {
        struct model_part *part = &model->parts.items[i];
        size_t unused = 0;
        if (part->collision == MODEL_COLLIDES_AS_USUAL &&
            (only_marked_collide || name_table_find(&replaced, model_object_name(model, part->node), &unused))) {
            part->collision = MODEL_COLLIDES_NEVER;
        }
    }
    name_table_free(&replaced);
    return done || FAIL_FILE(builder, "out of memory");
}
