/* The character's defaults, which are the reference controller's tuning, and the bounds on each setting. */
#include "character/character.h"

#define LONGEST_TIME 1e5F      /* s */
#define SHORTEST_CLIP 1e-3F    /* s */
#define STRONGEST_GRAVITY 1e6F /* m/s^2 */
#define FASTEST_TURN 1e6F      /* radians a second */

#define LARGEST_SPEED_SCALE 10.0F
#define LONGEST_INPUT 1e12

fh_character_def fh_default_character_def(void) {
    fh_character_settings settings = {
        .mover = fh_default_mover_def().settings,
        .walk = {.speed = 3.756F,
                 .response_time = 0.128F,
                 .slope_drag = 0.9F,
                 .stop_speed = 0.076F,
                 .max_speed = FH_MAX_SPEED,
                 .sprint_speed_scale = 1.6F,
                 .crouch_speed_scale = 0.5F,
                 .knockback_time = 0.2F},
        .air = {.gravity = 28.8F, .max_fall_speed = 120, .response_time = 0.128F},
        .jump = {.speed = 12, .coyote_time = 0.1F, .buffer_time = 0.1F, .cut = 1},
        .climb = {.speed = 2},
        .swim = {.speed = 2.2F, .response_time = 0.3F, .float_speed = 1},
        .fly = {.speed = 6, .response_time = 0.25F},
        .respawn = {.enabled = true, .kill_height = -20},
        .animation = {.idle_time = 4.17F,
                      .run_time = 0.833F,
                      .jump_time = 0.694F,
                      .fall_time = 0.417F,
                      .crouch_time = 2,
                      .sneak_time = 1.2F,
                      .climb_time = 0.8F,
                      .swim_time = 1.4F,
                      .fly_time = 1.6F,
                      .run_threshold = 0.24F},
    };
    return (fh_character_def){.key = FH_KEY_AUTO, .settings = settings};
}

fh_character_input fh_default_character_input(void) { return (fh_character_input){.jump = false}; }

static bool check_speed(fh_world *world, const char *field, float speed) {
    return check_float(world, field, speed, 0, FH_MAX_SPEED);
}
static bool check_time(fh_world *world, const char *field, float time) {
    return check_float(world, field, time, 0, LONGEST_TIME);
}
static bool check_clip(fh_world *world, const char *field, float time) {
    return check_float(world, field, time, SHORTEST_CLIP, LONGEST_TIME);
}

static bool check_walk(fh_world *world, const fh_walk_settings *walk) {
    return check_speed(world, "walk.speed", walk->speed) &&
           check_time(world, "walk.response_time", walk->response_time) &&
           check_float(world, "walk.slope_drag", walk->slope_drag, 0, 1) &&
           check_speed(world, "walk.stop_speed", walk->stop_speed) &&
           check_speed(world, "walk.max_speed", walk->max_speed) &&
           check_float(world, "walk.sprint_speed_scale", walk->sprint_speed_scale, 0, LARGEST_SPEED_SCALE) &&
           check_float(world, "walk.crouch_speed_scale", walk->crouch_speed_scale, 0, LARGEST_SPEED_SCALE) &&
           check_time(world, "walk.knockback_time", walk->knockback_time) &&
           check_float(world, "walk.turn_speed", walk->turn_speed, 0, FASTEST_TURN);
}

static bool check_air(fh_world *world, const fh_air_settings *air) {
    return check_float(world, "air.gravity", air->gravity, 0, STRONGEST_GRAVITY) &&
           check_speed(world, "air.max_fall_speed", air->max_fall_speed) &&
           check_time(world, "air.response_time", air->response_time);
}

static bool check_jump(fh_world *world, const fh_jump_settings *jump) {
    return check_speed(world, "jump.speed", jump->speed) && check_time(world, "jump.coyote_time", jump->coyote_time) &&
           check_time(world, "jump.buffer_time", jump->buffer_time) && check_float(world, "jump.cut", jump->cut, 0, 1);
}

static bool check_free_moves(fh_world *world, const fh_character_settings *settings) {
    return check_speed(world, "climb.speed", settings->climb.speed) &&
           check_speed(world, "swim.speed", settings->swim.speed) &&
           check_time(world, "swim.response_time", settings->swim.response_time) &&
           check_speed(world, "swim.float_speed", settings->swim.float_speed) &&
           check_speed(world, "fly.speed", settings->fly.speed) &&
           check_time(world, "fly.response_time", settings->fly.response_time);
}

static bool check_clips(fh_world *world, const fh_animation_settings *clips) {
    return check_clip(world, "animation.idle_time", clips->idle_time) &&
           check_clip(world, "animation.run_time", clips->run_time) &&
           check_clip(world, "animation.jump_time", clips->jump_time) &&
           check_clip(world, "animation.fall_time", clips->fall_time) &&
           check_clip(world, "animation.crouch_time", clips->crouch_time) &&
           check_clip(world, "animation.sneak_time", clips->sneak_time) &&
           check_clip(world, "animation.climb_time", clips->climb_time) &&
           check_clip(world, "animation.swim_time", clips->swim_time) &&
           check_clip(world, "animation.fly_time", clips->fly_time) &&
           check_speed(world, "animation.run_threshold", clips->run_threshold);
}

bool fh_character_check_settings(fh_world *world, const fh_character_settings *settings) {
    return fh_mover_check_settings(world, &settings->mover) && check_walk(world, &settings->walk) &&
           check_air(world, &settings->air) && check_jump(world, &settings->jump) &&
           check_free_moves(world, settings) && check_clips(world, &settings->animation) &&
           fh_check_range(world, "respawn.kill_height", settings->respawn.kill_height, -DBL_MAX, DBL_MAX);
}

void fh_character_apply_settings(character_data *character, const fh_character_settings *settings) {
    character->settings = *settings;
    character->settings.mover = (fh_mover_settings){0};
}

fh_character_settings fh_character_settings_of(const character_data *character, const fh_mover_settings *mover) {
    fh_character_settings settings = character->settings;
    settings.mover = *mover;
    return settings;
}

bool fh_character_check_input(fh_world *world, const fh_character_input *input) {
    return fh_check_vector(world, "move", input->move, LONGEST_INPUT) &&
           fh_check_vector(world, "facing", input->facing, LONGEST_INPUT) &&
           fh_check_range(world, "root_motion", input->root_motion, FH_ROOT_MOTION_OFF, FH_ROOT_MOTION_FULL) &&
           fh_check_vector(world, "root_displacement", input->root_displacement, (double)FH_MAX_DISPLACEMENT);
}
