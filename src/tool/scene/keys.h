/* The keys of a scene file. The library's table gives those that are its settings. Any other is a field in scene.h and
 * a row in keys.c. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "foothold/fields.h"
#include "scene/scene.h"

#define KEY_MOST_NUMBERS 64

/* The field's own type decides which. */
enum key_type {
    KEY_FLOAT,
    KEY_DOUBLE,
    KEY_WHOLE, /* An int, a uint32_t or an enum. */
    KEY_SWITCH,
    KEY_VEC3,
    KEY_POS,
    KEY_TEXT
};

struct key {
    const char *name;
    const char *setting;    /* Its name in the library, or null for a key of the tool's own. */
    size_t count;           /* Of numbers. */
    size_t offset;          /* In the section's struct: of the field, or of all the library's settings. */
    double lowest, highest; /* For each number, in the file's units. */
    enum key_type type;
    bool degrees;        /* Kept in radians. */
    bool scale;          /* One number serves for all three, and none may be zero. */
    bool path;           /* Relative to the scene file. */
    const char *choices; /* The words for an enum's values, with spaces between; or null. */
};

struct section_kind {
    const char *name;
    bool named;
    const struct key *keys;
    size_t key_count;
    size_t settings_offset; /* Of the library's settings in its struct, or 0 if it has none. */
    fh_field_group group;
};

extern const struct section_kind WORLD_SECTION, CAMERA_SECTION, SUN_SECTION, OBJECT_SECTION, CHARACTER_SECTION,
    GOAL_SECTION, CHECK_SECTION;
/* All of those, ending in null. */
extern const struct section_kind *const SECTION_KINDS[];

/* Gives the section's keys in turn, and then false. Start `cursor` at 0. */
bool section_next_key(const struct section_kind *kind, size_t *cursor, struct key *key);
/* In any letter case. */
bool section_find_key(const struct section_kind *kind, const char *name, struct key *key);

/* Each with all its defaults. The scene has no objects or characters, and is null if memory runs out. */
struct scene *scene_create(const char *path);
struct scene_object scene_default_object(void);
struct scene_character scene_default_character(void);

/* Reads and checks a value, and puts it in the struct that `section` begins. */
bool section_set(struct scene_section *section, const char *name, const char *value, struct place place,
                 struct report *report);
void section_free(struct scene_section *section);

#endif
