#include "scene/keys.h"

#include "io/limits.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT_VERSION 1
#define DEFAULT_TICK_RATE 60.0 /* Hz */
#define DEFAULT_AMBIENT 0.5F

#define TYPE_OF(field)                                                                                                 \
    _Generic((field), float: KEY_FLOAT, double: KEY_DOUBLE, int: KEY_WHOLE, unsigned: KEY_WHOLE, bool: KEY_SWITCH,     \
             fh_vec3: KEY_VEC3, fh_pos: KEY_POS, char *: KEY_TEXT)
#define COUNT_IN(field) _Generic((field), fh_vec3 : 3, fh_pos : 3, default : 1)
#define KEY(tag, word, field)                                                                                          \
    .name = (word), .type = TYPE_OF(((struct tag *)0)->field), .offset = offsetof(struct tag, field),                  \
    .count = COUNT_IN(((struct tag *)0)->field)
#define WORLD(word, field) KEY(scene_world, word, field)
#define CAMERA(word, field) KEY(scene_camera, word, field)
#define SUN(word, field) KEY(scene_sun, word, field)
#define OBJECT(word, field) KEY(scene_object, word, field)
#define CHARACTER(word, field) KEY(scene_character, word, field)
#define GOAL(word, field) KEY(scene_goal, word, field)
#define CHECK(word, field) KEY(scene_check, word, field)

#define RANGE(from, to) .lowest = (from), .highest = (to)
#define COORDINATE RANGE(-FH_MAX_COORDINATE, FH_MAX_COORDINATE)
#define EXTENT RANGE(0.001, FH_MAX_EXTENT)
#define SCALE RANGE(-FH_MAX_EXTENT, FH_MAX_EXTENT), .scale = true
#define VELOCITY RANGE(-FH_MAX_SPEED, FH_MAX_SPEED)
#define ANGLE RANGE(-1e6, 1e6), .degrees = true
#define PERIOD RANGE(0.001, 1000)
#define LIGHT RANGE(0, 100)

static const char CAMERA_MODES[] = "follow fixed first_person";
static const char SHAPES[] = "mesh hull box height_field none";
static const char VOLUMES[] = "none ladder water ledge_guard flat_footed";

static const struct key WORLD_KEYS[] = {
    {WORLD("version", version), RANGE(FORMAT_VERSION, FORMAT_VERSION)},
    {WORLD("tick_rate", tick_rate), RANGE(1, LIMIT_TICK_RATE)},
    {WORLD("kill_height", kill_height), COORDINATE},
    {WORLD("ambient", ambient), LIGHT},
};

static const struct key CAMERA_KEYS[] = {
    {CAMERA("mode", mode), .choices = CAMERA_MODES},
    {CAMERA("position", position), COORDINATE},
    {CAMERA("target", target), COORDINATE},
    {CAMERA("fov", fov), RANGE(1, 179), .degrees = true},
};

static const struct key SUN_KEYS[] = {
    {SUN("position", position), COORDINATE},
    {SUN("target", target), COORDINATE},
    {SUN("color", color), RANGE(0, 1)},
    {SUN("intensity", intensity), LIGHT},
    {SUN("size", size), EXTENT},
    {SUN("near", near_plane), RANGE(0, FH_MAX_EXTENT)},
    {SUN("far", far_plane), EXTENT},
    {SUN("shadow_map", shadow_map), RANGE(16, LIMIT_TEXTURE_SIDE)},
};

static const struct key OBJECT_KEYS[] = {
    {OBJECT("model", model_path), .path = true},
    {OBJECT("collider", collider_path), .path = true},
    {OBJECT("collider_scale", collider_scale), SCALE},
    {OBJECT("collider_names", collider_names)},
    {OBJECT("shape", shape), .choices = SHAPES},
    {OBJECT("position", position), COORDINATE},
    {OBJECT("rotation", rotation), ANGLE},
    {OBJECT("scale", scale), SCALE},
    {OBJECT("color", color), RANGE(0, 1)},
    {OBJECT("casts_shadow", casts_shadow)},
    {OBJECT("vertex_colors", vertex_colors)},
    {OBJECT("velocity", motion.velocity), VELOCITY},
    {OBJECT("spin", motion.spin), ANGLE},
    {OBJECT("travel", motion.travel), COORDINATE},
    {OBJECT("travel_time", motion.travel_time), RANGE(0.001, LIMIT_SECONDS)},
    {OBJECT("pause", motion.pause), RANGE(0, LIMIT_SECONDS)},
    {OBJECT("delay", motion.delay), RANGE(0, LIMIT_SECONDS)},
    {OBJECT("heights", heights_path), .path = true},
    {OBJECT("materials", materials)},
    {OBJECT("volume", volume), .choices = VOLUMES},
    {OBJECT("gravity_radius", gravity_radius), RANGE(0, FH_MAX_EXTENT)},
    {OBJECT("knockback", knockback), RANGE(0, 1000)},
    {OBJECT("pushable", pushable)},
};

static const struct key CHARACTER_KEYS[] = {
    {CHARACTER("position", def.position), COORDINATE},
    {CHARACTER("yaw", def.yaw), ANGLE},
    {CHARACTER("spawns", spawns_path), .path = true},
    {CHARACTER("safe_spot", safe_spot)},
    {CHARACTER("goal", goal_name)},
    {CHARACTER("goal_distance", goal_distance), RANGE(0, FH_MAX_HEIGHT)},
    {CHARACTER("goal_spacing", goal_spacing), EXTENT},
    {CHARACTER("jump_height", jump_height), RANGE(0.001, FH_MAX_HEIGHT)},
    {CHARACTER("jump_apex_time", jump_apex_time), PERIOD},
    {CHARACTER("model", model_path), .path = true},
    {CHARACTER("model_scale", model_scale), RANGE(1e-6, 1e6)},
    {CHARACTER("model_rotation", model_rotation), ANGLE},
    {CHARACTER("model_offset", model_offset), RANGE(-FH_MAX_HEIGHT, FH_MAX_HEIGHT)},
    {CHARACTER("vertex_colors", vertex_colors)},
    {CHARACTER("clips_in_place", clips_in_place)},
    {CHARACTER("clip_idle", clip_names[FH_ANIMATION_IDLE])},
    {CHARACTER("clip_run", clip_names[FH_ANIMATION_RUN])},
    {CHARACTER("clip_jump", clip_names[FH_ANIMATION_JUMP])},
    {CHARACTER("clip_fall", clip_names[FH_ANIMATION_FALL])},
    {CHARACTER("clip_crouch", clip_names[FH_ANIMATION_CROUCH])},
    {CHARACTER("clip_sneak", clip_names[FH_ANIMATION_SNEAK])},
    {CHARACTER("clip_climb", clip_names[FH_ANIMATION_CLIMB])},
    {CHARACTER("clip_swim", clip_names[FH_ANIMATION_SWIM])},
    {CHARACTER("clip_fly", clip_names[FH_ANIMATION_FLY])},
    {CHARACTER("clip_mantle", clip_names[FH_ANIMATION_MANTLE])},
    {CHARACTER("clip_hang", clip_names[FH_ANIMATION_HANG])},
    {CHARACTER("clip_shimmy", clip_names[FH_ANIMATION_SHIMMY])},
    {CHARACTER("clip_wall_jump", clip_names[FH_ANIMATION_WALL_JUMP])},
    {CHARACTER("clip_wall_slide", clip_names[FH_ANIMATION_WALL_SLIDE])},
    {CHARACTER("clip_wall_run", clip_names[FH_ANIMATION_WALL_RUN])},
    {CHARACTER("clip_slide", clip_names[FH_ANIMATION_SLIDE])},
};

static const struct key GOAL_KEYS[] = {
    {GOAL("position", position), COORDINATE},
    {GOAL("reachable", reachable)},
};

static const struct key CHECK_KEYS[] = {
    {CHECK("jump", jump)},
    {CHECK("sprint", sprint)},
    {CHECK("crouch", crouch)},
    {CHECK("drop_through", drop_through)},
    {CHECK("allow_falls", allow_falls)},
    {CHECK("intended", intended)},
    {CHECK("spacing", spacing), EXTENT},
    {CHECK("max_steps", max_steps), RANGE(0.001, 1e9)},
    {CHECK("max_memory", max_memory), RANGE(1, 3072)},
    {CHECK("max_time", max_time), RANGE(0.001, LIMIT_SECONDS)},
    {CHECK("lower", lower), COORDINATE},
    {CHECK("upper", upper), COORDINATE},
};

#define OWN_KEYS(table) .keys = (table), .key_count = COUNT_OF(table)

const struct section_kind WORLD_SECTION = {"world", OWN_KEYS(WORLD_KEYS)};
const struct section_kind CAMERA_SECTION = {"camera", OWN_KEYS(CAMERA_KEYS)};
const struct section_kind SUN_SECTION = {"sun", OWN_KEYS(SUN_KEYS)};
const struct section_kind OBJECT_SECTION = {"object", .named = true, OWN_KEYS(OBJECT_KEYS),
                                            .settings_offset = offsetof(struct scene_object, settings),
                                            .group = FH_FIELDS_COLLIDER};
const struct section_kind CHARACTER_SECTION = {"character", .named = true, OWN_KEYS(CHARACTER_KEYS),
                                               .settings_offset = offsetof(struct scene_character, def.settings),
                                               .group = FH_FIELDS_CHARACTER};
const struct section_kind GOAL_SECTION = {"goal", .named = true, OWN_KEYS(GOAL_KEYS)};
const struct section_kind CHECK_SECTION = {"check", OWN_KEYS(CHECK_KEYS)};
const struct section_kind *const SECTION_KINDS[] = {
    &WORLD_SECTION, &OBJECT_SECTION, &CHARACTER_SECTION, &CAMERA_SECTION,
    &SUN_SECTION,   &GOAL_SECTION,   &CHECK_SECTION,     NULL};

struct scene *scene_create(const char *path) {
    struct scene *scene = malloc(sizeof *scene);
    char *own_path = strdup(path);
    if (!scene || !own_path) {
        free(scene);
        free(own_path);
        return NULL;
    }
    *scene = (struct scene){
        .path = own_path,
        .world = {.section.kind = &WORLD_SECTION,
                  .version = FORMAT_VERSION,
                  .tick_rate = DEFAULT_TICK_RATE,
                  .ambient = {DEFAULT_AMBIENT, DEFAULT_AMBIENT, DEFAULT_AMBIENT}},
        .camera.section.kind = &CAMERA_SECTION,
        .sun.section.kind = &SUN_SECTION,
        .check = {.section.kind = &CHECK_SECTION, .jump = true},
    };
    return scene;
}

struct scene_object scene_default_object(void) {
    return (struct scene_object){
        .section.kind = &OBJECT_SECTION,
        .collider = MODEL_NONE,
        .scale = {1, 1, 1},
        .collider_scale = {1, 1, 1},
        .settings = fh_default_collider_def().settings,
        .color = {1, 1, 1},
        .casts_shadow = true,
        .vertex_colors = true,
        .motion.travel_time = 1,
    };
}

struct scene_character scene_default_character(void) {
    struct scene_character character = {
        .section.kind = &CHARACTER_SECTION, .def = fh_default_character_def(), .vertex_colors = true};
    character.def.settings.respawn.enabled = true;
    for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
        character.clips[i] = MODEL_NONE;
    }
    return character;
}
