/* A scene file, read and checked, with the models and spawn lists that it names. Angles here are radians. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "foothold/character.h"
#include "foothold/platform.h"
#include "io/names.h"
#include "model/baked.h"
#include "model/model.h"
#include "scene/height_grid.h"

#define SCENE_CLIP_COUNT ((int)FH_ANIMATION_COUNT)

struct section_kind;

struct given_key {
    const char *name; /* As its table spells it. */
    size_t line;
};

/* Where a section and its keys stand in the file. It comes first in each section's struct. */
struct scene_section {
    const struct section_kind *kind;
    char *name;  /* Null for a kind that has none. */
    size_t line; /* 0 if the file lacks the section. */
    LIST(struct given_key) given;
};

/* The line that gives a key, or 0 if the key was left to its default. */
size_t scene_key_line(const struct scene_section *section, const char *key);
static inline bool scene_gives(const struct scene_section *section, const char *key) {
    return scene_key_line(section, key) != 0;
}

struct scene_world {
    struct scene_section section;
    int version;
    double tick_rate;
    double kill_height; /* If the file gives it. Each character has the one that applies to it. */
    fh_vec3 ambient;
};

enum scene_camera_mode {
    SCENE_CAMERA_FOLLOW,
    SCENE_CAMERA_FIXED,
    SCENE_CAMERA_FIRST_PERSON
};

/* Here and in the sun, a key that the file leaves out is zero, for the view to choose: ask scene_gives. */
struct scene_camera {
    struct scene_section section;
    enum scene_camera_mode mode;
    fh_pos position, target;
    float fov;
};

struct scene_sun {
    struct scene_section section;
    fh_pos position, target;
    fh_vec3 color;
    float intensity;
    float size, near_plane, far_plane;
    int shadow_map;
};

enum scene_shape {
    SCENE_SHAPE_MESH,
    SCENE_SHAPE_HULL,
    SCENE_SHAPE_BOX,
    SCENE_SHAPE_HEIGHT_FIELD,
    SCENE_SHAPE_NONE
};

enum scene_volume {
    SCENE_VOLUME_NONE,
    SCENE_VOLUME_LADDER,
    SCENE_VOLUME_WATER,
    SCENE_VOLUME_LEDGE_GUARD,
    SCENE_VOLUME_FLAT_FOOTED
};

struct scene_object {
    struct scene_section section;
    char *model_path, *collider_path; /* Null if not given. Paths are ready to open. */
    const struct model *model;        /* To draw, with MODEL_LOOKS. Null: a unit cube about the origin. */
    int collider;                     /* Into the scene's models. MODEL_NONE: the unit cube, or no shape. */
    enum scene_shape shape;
    fh_pos position;
    fh_pos rotation; /* About X, then Y, then Z. */
    fh_vec3 scale, collider_scale;
    fh_collider_settings settings; /* The simulation sets its scale. */
    fh_vec3 color;
    bool casts_shadow, vertex_colors;
    bool collider_names;       /* Whether the names in its models say what collides and what is drawn. */
    fh_platform_motion motion; /* Without its home, which object_motion adds. */
    struct baked_level baked;  /* What it collides as, if that is a baked level. */
    char *heights_path;
    struct height_grid heights;
    char *materials;        /* As the file gives it, or null. */
    uint16_t *material_ids; /* With `materials`: one for each material of the collider's model. */
    enum scene_volume volume;
    float gravity_radius;
    float knockback; /* m/s */
    bool pushable;
};

/* A [character] section, which may spawn many. */
struct scene_character {
    struct scene_section section;
    fh_character_def def;              /* Complete but for the key and, with a spawn list, the position. */
    float jump_height, jump_apex_time; /* 0 if not given. */
    double kill_height_speed;          /* m/s, not above 0. Its kill height sinks as fast as any object does. */
    char *spawns_path;
    char *goal_name; /* As the file gives it, or null. */
    size_t goal;     /* Into the scene's goals, or its spawns if it `chases`. */
    bool chases;
    float goal_distance;
    float goal_spacing; /* 0: that of [check]. */
    bool safe_spot;     /* The simulation chooses its position. */
    char *model_path;
    const struct model *model; /* Null: the mascot. */
    float model_scale;         /* 0: fit the model to the height. */
    fh_pos model_rotation;     /* About X, then Y, then Z. */
    fh_vec3 model_offset;
    bool clips_in_place, vertex_colors;
    char *clip_names[SCENE_CLIP_COUNT]; /* As the file gives them, or null. */
    int clips[SCENE_CLIP_COUNT];        /* Into the model's clips, by fh_animation. MODEL_NONE: the rest pose. */
};

struct scene_goal {
    struct scene_section section;
    fh_pos position;
    bool reachable; /* Whether it is meant to be. */
};

/* Says that the fall or the trap here is intended. */
struct scene_mark {
    bool is_trap;
    fh_pos position;
};

/* How the scene is surveyed. A number that the file leaves out is zero. */
struct scene_check {
    struct scene_section section;
    bool jump, sprint, crouch, drop_through;
    bool allow_falls;
    char *intended; /* It is cut up in reading it into `marks`. */
    LIST(struct scene_mark) marks;
    float spacing;
    double max_steps;    /* millions */
    double max_memory;   /* MiB */
    double max_time;     /* s */
    fh_pos lower, upper; /* The box that surveys keep to, if they are given. */
};

/* One character in the world. Its index is the one that inputs and the simulation use. */
struct scene_spawn {
    char *name;
    fh_pos position;
    size_t character; /* Its section. */
};

enum up_axis {
    UP_NOT_GIVEN,
    UP_X,
    UP_Y,
    UP_Z,
    UP_MINUS_X,
    UP_MINUS_Y,
    UP_MINUS_Z
};

/* What brings a bare model to metres with +Y up. All zeros if nothing is given. */
struct model_fit {
    float scale;
    enum up_axis up; /* In the file. */
    bool has_collider_names, collider_names;
};

struct scene {
    char *path;
    bool bare_model;   /* Made from a model alone: one mesh object, and one character on a safe spot. */
    bool sinks;        /* Some character has a kill_height_speed. */
    bool objects_only; /* It is not to be run, so it needs no character, and has no spawns. */
    struct model_fit fit;
    struct scene_world world;
    struct scene_camera camera;
    struct scene_sun sun;
    struct scene_check check;
    LIST(struct scene_goal) goals;
    LIST(struct scene_object) objects;
    LIST(struct scene_character) characters;
    LIST(struct scene_spawn) spawns; /* There is at least one, unless `objects_only`. */
    struct name_table spawn_names;
    LIST(struct model *) models; /* Owns them. Objects and characters that name the same file share one. */
    struct strings files;        /* Every file that it was made from, to watch for changes. */
};

/* Reads a scene file or a bare model, or gives null. The detail changes nothing in the simulation. */
struct scene *scene_load(const char *path, enum model_detail detail, struct report *report);
/* The same, with a fit for a bare model. */
struct scene *scene_load_fitted(const char *path, struct model_fit fit, enum model_detail detail,
                                struct report *report);
/* The same with only what its colliders need. */
struct scene *scene_load_objects(const char *path, struct model_fit fit, struct report *report);
void scene_destroy(struct scene *scene);

/* Finds a model's clips as scene_load does for a character's own model, with a warning for each stand-in. */
void scene_choose_clips(const struct scene *scene, const struct scene_character *character, const struct model *model,
                        int clips[SCENE_CLIP_COUNT], struct report *report);

/* As the trace writes it. */
const char *scene_clip_name(fh_animation animation);

/* The tick that a time falls on. The time is from 0 to LIMIT_SECONDS. */
int64_t scene_tick_at(const struct scene *scene, double seconds);

bool scene_object_moves(const struct scene_object *object);
static inline bool scene_object_is_baked(const struct scene_object *object) { return object->baked.file.data != NULL; }

#endif
