/* The keys of a scene file, as tables. A new key is a field in scene.h and a row in keys.c. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "scene/scene.h"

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

    size_t offset;          /* In the section's struct. */
    double lowest, highest; /* For each number, in the file's units. */
    enum key_type type;
    bool degrees;               /* Kept in radians. */
    bool scale;                 /* One number serves for all three, and none may be zero. */
    bool path;                  /* Relative to the scene file. */
    const char *const *choices; /* The words for an enum's values, ending in null. */
};

struct section_kind {
    const char *name;
    bool named;
    const struct key *keys;
    size_t key_count;
};

extern const struct section_kind WORLD_SECTION, CAMERA_SECTION, SUN_SECTION, OBJECT_SECTION, CHARACTER_SECTION;
/* All of those, ending in null. */
extern const struct section_kind *const SECTION_KINDS[];

/* Each with all its defaults. The scene has no objects or characters, and is null if memory runs out. */
struct scene *scene_create(const char *path);
struct scene_object scene_default_object(void);
struct scene_character scene_default_character(void);

/* Reads and checks a value, and puts it in the struct that `section` begins. */
bool section_set(struct scene_section *section, const char *name, const char *value, struct place place,
                 struct report *report);
void section_free(struct scene_section *section);

#endif
