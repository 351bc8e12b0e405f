/* The names by which Godot and Unreal tell what collides from what is drawn. Godot's follow its scene importer, in
 * resource_importer_scene.cpp. */
#include "foothold/names.h"

#include "core/memory.h"
#include "core/slots.h"
#include "helpers/letters.h"

#define UNREAL_PREFIX_LENGTH 4U
/* Godot makes an underscore of each of these in a name. */
#define LIKE_UNDERSCORE "_.:@/\"%"

typedef enum mark_effect {
    MARKS_ITSELF,
    MARKS_ALL_COLLIDERS, /* In a file that has such a name, nothing unmarked collides. */
    REMOVES_BRANCH,      /* All that is under the node goes with it. */
    REPLACES_NAMESAKE    /* It collides in place of the object that it is named after. */
} mark_effect;

typedef struct name_mark {
    const char *text;
    fh_collision collision;
    bool hidden;
    mark_effect effect;
    bool on_meshes; /* It counts in a mesh's name too. */
} name_mark;

static const name_mark NOT_IMPORTED = {"noimp", FH_COLLISION_NONE, true, REMOVES_BRANCH, false};

/* For a node with a mesh. The first that fits decides, so those that change nothing still keep later ones off. */
static const name_mark GODOT_SUFFIXES[] = {
    {"occ", FH_COLLISION_USUAL, false, MARKS_ITSELF, false},
    {"occonly", FH_COLLISION_NONE, true, REMOVES_BRANCH, false},
    {"navmesh", FH_COLLISION_NONE, true, MARKS_ITSELF, false},
    {"colonly", FH_COLLISION_MESH, true, MARKS_ALL_COLLIDERS, false},
    {"convcolonly", FH_COLLISION_HULL, true, MARKS_ALL_COLLIDERS, false},
    {"rigid", FH_COLLISION_HULL, false, MARKS_ITSELF, false},
    {"col", FH_COLLISION_MESH, false, MARKS_ALL_COLLIDERS, true},
    {"convcol", FH_COLLISION_HULL, false, MARKS_ALL_COLLIDERS, true},
    {"vehicle", FH_COLLISION_USUAL, false, MARKS_ITSELF, false},
    {"wheel", FH_COLLISION_USUAL, false, MARKS_ITSELF, false},
};

/* Convex, box, sphere and capsule. */
static const name_mark UNREAL_PREFIXES[] = {
    {"UCX_", FH_COLLISION_HULL, true, REPLACES_NAMESAKE, false},
    {"UBX_", FH_COLLISION_BOX, true, REPLACES_NAMESAKE, false},
    {"USP_", FH_COLLISION_HULL, true, REPLACES_NAMESAKE, false},
    {"UCP_", FH_COLLISION_HULL, true, REPLACES_NAMESAKE, false},
};

typedef struct node_note {
    const char *name; /* Its own, or else its parent's. */
    bool removed;
} node_note;

typedef struct names_reader {
    const fh_allocator *allocator;
    node_note *notes;
    fh_node_role *roles;
    slot_table replaced; /* The digests of the names that Unreal's colliders stand for. */
    bool only_marked_collide;
} names_reader;

static bool is_underscore(char letter) { return letter && strchr(LIKE_UNDERSCORE, letter); }

/* After a $ the word counts anywhere. After - or _ it must end the name, but for the number of a copy. */
static bool has_suffix(const char *name, const char *word) {
    for (const char *dollar = strchr(name, '$'); dollar; dollar = strchr(dollar + 1, '$')) {
        if (begins_in_any_case(dollar + 1, word)) {
            return true;
        }
    }
    size_t end = strlen(name);
    while (end > 0 &&
           (is_digit(name[end - 1]) || (unsigned char)name[end - 1] <= ' ' || is_underscore(name[end - 1]))) {
        end--;
    }
    size_t size = strlen(word);
    return end > size && (name[end - size - 1] == '-' || is_underscore(name[end - size - 1])) &&
           begins_in_any_case(name + end - size, word);
}

static const name_mark *find_suffix(const char *name, bool of_mesh) {
    for (size_t i = 0; i < sizeof GODOT_SUFFIXES / sizeof *GODOT_SUFFIXES; i++) {
        if ((!of_mesh || GODOT_SUFFIXES[i].on_meshes) && has_suffix(name, GODOT_SUFFIXES[i].text)) {
            return &GODOT_SUFFIXES[i];
        }
    }
    return NULL;
}

static const name_mark *find_mark(const char *name, const char *mesh_name) {
    if (has_suffix(name, NOT_IMPORTED.text)) {
        return &NOT_IMPORTED;
    }
    if (!mesh_name) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof UNREAL_PREFIXES / sizeof *UNREAL_PREFIXES; i++) {
        if (begins_in_any_case(name, UNREAL_PREFIXES[i].text)) {
            return &UNREAL_PREFIXES[i];
        }
    }
    const name_mark *mark = find_suffix(name, false);
    return mark ? mark : find_suffix(mesh_name, true);
}

/* Never FH_KEY_AUTO. */
static uint64_t digest_name(const char *name, size_t length) {
    uint64_t digest = length;
    for (size_t i = 0; i < length; i++) {
        digest = digest_word(digest, (unsigned char)small_letter(name[i]));
    }
    return digest >> 1;
}

static bool note_replaced(names_reader *reader, const char *name, size_t length) {
    uint64_t digest = digest_name(name, length);
    if (fh_slots_find(&reader->replaced, digest) == NO_SLOT) {
        if (!fh_slots_reserve(reader->allocator, &reader->replaced)) {
            return false;
        }
        fh_slots_take(&reader->replaced, digest);
    }
    return true;
}

/* UCX_Rock_00 collides in place of Rock, or of Rock_00. Blender calls its copy UCX_Rock_00.001. */
static bool note_namesakes(names_reader *reader, const char *name) {
    size_t length = strlen(name);
    bool done = note_replaced(reader, name, length);
    for (const char *joint = "._"; done && *joint; joint++) {
        size_t end = length;
        while (end > 0 && is_digit(name[end - 1])) {
            end--;
        }
        if (end > 0 && name[end - 1] == *joint) {
            length = end - 1;
            done = note_replaced(reader, name, length);
        }
    }
    return done;
}

static bool read_node(names_reader *reader, const fh_named_node *node, uint32_t index) {
    node_note *note = &reader->notes[index];
    *note = node->parent == FH_NO_INDEX ? (node_note){"", false} : reader->notes[node->parent];
    note->name = node->name && *node->name ? node->name : note->name;
    if (note->removed) {
        reader->roles[index] = (fh_node_role){FH_COLLISION_NONE, true, false};
        return true;
    }
    const name_mark *mark = find_mark(note->name, node->mesh_name);
    if (!mark) {
        reader->roles[index] = (fh_node_role){FH_COLLISION_USUAL, false, false};
        return true;
    }
    reader->roles[index] = (fh_node_role){mark->collision, mark->hidden, mark->collision != FH_COLLISION_USUAL};
    note->removed = mark->effect == REMOVES_BRANCH;
    reader->only_marked_collide = reader->only_marked_collide || mark->effect == MARKS_ALL_COLLIDERS;
    return mark->effect != REPLACES_NAMESAKE || note_namesakes(reader, note->name + UNREAL_PREFIX_LENGTH);
}

static bool gives_way_to_marked(const names_reader *reader, const char *name) {
    return reader->only_marked_collide ||
           (reader->replaced.live > 0 && fh_slots_find(&reader->replaced, digest_name(name, strlen(name))) != NO_SLOT);
}

fh_result fh_collider_names_read(const fh_named_node *nodes, uint32_t count, const fh_allocator *allocator,
                                 fh_node_role *roles) {
    if (count > 0 && (!nodes || !roles)) {
        return FH_ERROR_NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i].parent >= i && nodes[i].parent != FH_NO_INDEX) {
            return FH_ERROR_INVALID;
        }
    }
    const fh_allocator plain = {0};
    names_reader reader = {.allocator = allocator ? allocator : &plain};
    if (!reader.allocator->allocate != !reader.allocator->release) {
        return FH_ERROR_INVALID;
    }
    reader.notes = fh_allocate(reader.allocator, count, sizeof *reader.notes);
    reader.roles = fh_allocate(reader.allocator, count, sizeof *reader.roles);
    bool done = reader.notes && reader.roles;
    for (uint32_t i = 0; done && i < count; i++) {
        done = read_node(&reader, &nodes[i], i);
    }
    for (uint32_t i = 0; done && i < count; i++) {
        roles[i] = reader.roles[i];
        if (roles[i].collision == FH_COLLISION_USUAL && gives_way_to_marked(&reader, reader.notes[i].name)) {
            roles[i].collision = FH_COLLISION_NONE;
        }
    }
    fh_slots_release(reader.allocator, &reader.replaced);
    fh_release(reader.allocator, reader.roles);
    fh_release(reader.allocator, reader.notes);
    return done ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
}
