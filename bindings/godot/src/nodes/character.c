/* The class FootholdCharacter3D. */
#include "nodes/character.h"

#include "engine/properties.h"
#include "nodes/nodes.h"

#include <string.h>

#define USUAL_PUSH_FORCE 400
/* A scale that is within this of 1 is none. */
#define SCALE_TOLERANCE 1e-3F

static void notify(void *self, int32_t what) {
    character *c = self;
    gd_object *node = c->agent.base.object;
    agent_notify(self, &CHARACTER_KIND, what);
    if (what == NOTIFICATION_ENTER_TREE || what == NOTIFICATION_CHILD_ORDER_CHANGED) {
        character_share_settings(c);
        character_keep_capsule(c);
    } else if (what == NOTIFICATION_READY && !gd_Engine_is_editor_hint()) {
        /* A script's _physics_process comes between these two, so it can change the input that was read. */
        gd_Node_set_physics_process_internal(node, true);
        gd_Node_set_physics_process(node, true);
    } else if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS && c->use_actions) {
        character_read_actions(c);
    } else if (what == NOTIFICATION_PHYSICS_PROCESS && c->auto_move && c->agent.space) {
        double dt = gd_Node_get_physics_process_delta_time(node);
        if (dt >= FH_MIN_TIME_STEP) {
            character_move(c, dt < FH_MAX_TIME_STEP ? dt : FH_MAX_TIME_STEP, false);
        }
    }
}

static void changed(void *self, const property_def *property) {
    character *c = self;
    size_t settings = offsetof(agent, settings);
    if (property->offset >= settings && property->offset < settings + sizeof(fh_character_settings)) {
        c->agent.settings_changed = true;
        if (is_zero(c->agent.settings.mover.up)) {
            log_error(c->agent.base.object, "mover_up must not be zero, so it keeps its direction.", NULL);
        }
        character_share_settings(c);
        if (c->capsule) {
            character_keep_capsule(c);
        }
    } else if (property->offset == offsetof(character, use_actions) && !c->use_actions) {
        c->input.move = ZERO;
        c->input.jump = c->input.crouch = c->input.sprint = c->input.drop_through = false;
    }
}

static void destroy(void *self) { unreference(((character *)self)->capsule); }

static void warn(void *self, gd_packed *warnings) {
    character *c = self;
    character_keep_capsule(c);
    if (!c->capsule) {
        agent_warn_of_shapes(self, false, warnings);
    } else if (!is_within(sub(gd_Node3D_get_scale(c->agent.base.object), vec(1, 1, 1)), SCALE_TOLERANCE)) {
        add_warning(warnings, "The node's scale does not change the capsule that moves. Set Mover > Radius and Height, "
                              "and scale the model instead.");
    }
    if (gd_CharacterBody3D_get_motion_mode(c->agent.base.object) == MOTION_FLOATING) {
        add_warning(warnings, "motion_mode has no effect. Set input_fly instead.");
    }
}

/* ---- Methods ---- */

static void move_for(void *self, const void *const *arguments, void *result) {
    (void)result;
    character_move(self, *(const double *)arguments[0], true);
}

static void change_with(character *self, fh_result (*call)(fh_world *, fh_character_id, fh_vec3),
                        const void *const *arguments) {
    if (character_begin_change(self)) {
        if (call(self->agent.space->world, self->agent.character, arguments ? *(const fh_vec3 *)arguments[0] : ZERO) !=
            FH_OK) {
            log_error(self->agent.base.object, "The call is refused", fh_world_error(self->agent.space->world));
        }
        character_end_change(self);
    }
}

static fh_result set_respawn_at(fh_world *world, fh_character_id id, fh_vec3 point) {
    return fh_character_set_respawn_point(world, id, to_pos(point));
}

static fh_result stop_with(fh_world *world, fh_character_id id, fh_vec3 unused) {
    (void)unused;
    return fh_character_stop(world, id);
}

static fh_result refill_with(fh_world *world, fh_character_id id, fh_vec3 unused) {
    (void)unused;
    return fh_character_refill_air_jumps(world, id);
}

#define CHANGE(name, call, given)                                                                                      \
    static void name(void *self, const void *const *arguments, void *result) {                                         \
        (void)arguments;                                                                                               \
        (void)result;                                                                                                  \
        change_with(self, call, given);                                                                                \
    }

CHANGE(add_impulse, fh_character_add_impulse, arguments)
CHANGE(set_respawn_point, set_respawn_at, arguments)
CHANGE(stop, stop_with, NULL)
CHANGE(refill_air_jumps, refill_with, NULL)

#define ANSWER(name, type, value)                                                                                      \
    static void name(void *self, const void *const *arguments, void *result) {                                         \
        (void)arguments;                                                                                               \
        const character *c = self;                                                                                     \
        *(type *)result = value;                                                                                       \
    }

ANSWER(get_animation, gd_name, name_of(animation_name(c->state.animation)))
ANSWER(get_animation_phase, double, c->state.animation_phase)
ANSWER(get_locomotion, gd_name, name_of(locomotion_name(c->state.locomotion)))
ANSWER(get_facing, fh_vec3, c->state.facing)
ANSWER(get_horizontal_speed, double, length(slide(add(c->state.velocity, c->state.knockback), c->agent.up)))
ANSWER(get_floor_material, int64_t, c->state.ground.material)
ANSWER(get_air_jumps_left, int64_t, c->state.air_jumps_left)
ANSWER(is_crouched, bool, c->state.crouched)
ANSWER(is_replaying, bool, c->agent.space && c->agent.is_replaying && c->agent.tick < c->agent.space->tick)

static const method_def METHODS[] = {
    {"move_for",
     move_for,
     TYPE(NIL),
     {{"delta", TYPE(FLOAT)}},
     "Moves it by its input for one tick of [param delta] seconds. It may be called many times in a frame, as after "
     "[method restore_snapshot]. Turn [member auto_move] off to make every move yourself."},
    {"add_impulse",
     add_impulse,
     TYPE(NIL),
     {{"impulse", TYPE(VECTOR3)}},
     "Knocks it back by this change of velocity, which its own steering does not swallow."},
    {"stop",
     stop,
     TYPE(NIL),
     {{0}},
     "Ends its velocity, its knock-back, and the speed that it has kept from a platform."},
    {"set_respawn_point",
     set_respawn_point,
     TYPE(NIL),
     {{"feet", TYPE(VECTOR3)}},
     "Sets where its feet go when it respawns. At first that is where it began. See [member respawn_enabled]."},
    {"refill_air_jumps", refill_air_jumps, TYPE(NIL), {{0}}, "Gives back its air jumps, as a landing does."},
    {"get_air_jumps_left",
     get_air_jumps_left,
     TYPE(INT),
     {{0}},
     "Returns how often it can still jump before it lands."},
    {"get_animation",
     get_animation,
     TYPE(STRING_NAME),
     {{0}},
     "Returns the clip that suits it now: idle, run, jump, fall, crouch, sneak, climb, swim, fly, mantle, hang, "
     "shimmy, "
     "wall_jump, wall_slide, wall_run or slide."},
    {"get_animation_phase",
     get_animation_phase,
     TYPE(FLOAT),
     {{0}},
     "Returns how far it is through that clip, from 0 up to 1."},
    {"get_locomotion",
     get_locomotion,
     TYPE(STRING_NAME),
     {{0}},
     "Returns its way of moving: on_foot, climbing, swimming, flying, mantling, wall_jumping, wall_sliding, "
     "wall_running or sliding."},
    {"get_facing", get_facing, TYPE(VECTOR3), {{0}}, "Returns the direction that it faces."},
    {"get_horizontal_speed",
     get_horizontal_speed,
     TYPE(FLOAT),
     {{0}},
     "Returns its speed over the ground that it stands on, for the blend position of an [AnimationTree]."},
    {"get_floor_material",
     get_floor_material,
     TYPE(INT),
     {{0}},
     "Returns the [member FootholdSurface.material] of what it stands on, or 0."},
    {"is_crouched", is_crouched, TYPE(BOOL), {{0}}, "Returns whether it is crouched, by choice or for lack of room."},
    {"is_replaying",
     is_replaying,
     TYPE(BOOL),
     {{0}},
     "Returns whether its last move repeated an earlier tick. Signals are emitted in those too, so ask before you play "
     "a sound."},
    AGENT_METHODS,
    {0}};

static const method_def SIGNALS[] = {
    {.name = "jumped", .help = "It has jumped, from the ground, a wall or the air."},
    {.name = "landed", .arguments = {{"impact_speed", TYPE(FLOAT)}}, .help = "It has landed, at this downward speed."},
    {.name = "left_ground", .help = "It has left the ground, by a jump or otherwise."},
    {.name = "hit_wall", .help = "It has run into a wall."},
    {.name = "hit_ceiling", .help = "It has hit its head."},
    {.name = "stepped", .help = "It has gone up or down a step."},
    {.name = "crushed", .help = "A moving body has pressed it against something, and there is no room for it."},
    {.name = "respawned", .help = "It fell below [member respawn_kill_height], and is back at its respawn point."},
    {.name = "launched", .help = "A floor with a [member FootholdSurface.launch] has thrown it."},
    {.name = "locomotion_changed",
     .arguments = {{"locomotion", TYPE(STRING_NAME)}},
     .help = "[method get_locomotion] has changed."},
    {.name = "animation_changed",
     .arguments = {{"animation", TYPE(STRING_NAME)}},
     .help = "[method get_animation] has changed."},
    {0}};

/* ---- Properties ---- */

/* Godot's own collision_layer and collision_mask take the place of the library's. */
static bool is_setting(const char *name) {
    return strcmp(name, "mover.layers") != 0 && strcmp(name, "mover.mask") != 0;
}

/* Only a way of moving that is written in C reads these. */
static bool is_input(const char *name) { return strcmp(name, "buttons") != 0; }

#define ACTION(word, member, usual, what)                                                                              \
    {                                                                                                                  \
        .name = "action_" word, .group = "Action", .storage = STORE_NAME, .offset = offsetof(character, member),       \
        .text = (usual),                                                                                               \
        .help = "The action in the Input Map that " what ". If it is empty, your script sets that input."              \
    }

static void list_properties(property_list *list) {
    static const property_def OWN[] = {
        {.name = "auto_move",
         .offset = offsetof(character, auto_move),
         .usual = {true},
         .help = "It moves by itself in each physics frame, after its script's [code]_physics_process[/code]. If not, "
                 "call [method move_for]."},
        {.name = "use_actions",
         .offset = offsetof(character, use_actions),
         .usual = {true},
         .help =
             "It reads its input from the actions below, relative to the current camera. Turn this off for a character "
             "that a script steers through [member input_move] and the rest."},
        {.name = "front",
         .storage = STORE_UINT32,
         .offset = offsetof(character, front),
         .highest = FRONT_NONE,
         .text = "+Z -Z none",
         .help = "The axis of the node that is turned to face its way. Imported models face +Z. With None the node is "
                 "never turned."},
        {.name = "animator",
         .storage = STORE_PATH,
         .offset = offsetof(character, animator),
         .text = "AnimationPlayer AnimationTree",
         .help = "An [AnimationPlayer] whose clips, or an [AnimationTree] whose states, have the names that "
                 "[method get_animation] gives. It plays those that there are."}};
    static const property_def ACTIONS[] = {
        ACTION("left", move_actions.left, "ui_left", "moves left"),
        ACTION("right", move_actions.right, "ui_right", "moves right"),
        ACTION("forward", move_actions.forward, "ui_up", "moves away from the camera"),
        ACTION("back", move_actions.back, "ui_down", "moves toward the camera"),
        ACTION("jump", jump_action, "ui_accept", "jumps"),
        ACTION("crouch", crouch_action, "", "crouches, and dives in water"),
        ACTION("sprint", sprint_action, "", "sprints"),
        ACTION("drop_through", drop_action, "", "drops through a one-way floor")};
    add_properties(list, OWN, COUNT(OWN));
    add_agent_properties(list, USUAL_PUSH_FORCE);
    add_properties(list, ACTIONS, COUNT(ACTIONS));
    add_fields(list, FH_FIELDS_CHARACTER, offsetof(agent, settings), is_setting);
    add_fields(list, FH_FIELDS_INPUT, offsetof(character, input), is_input);
}

static const char *const HIDDEN[] = {"motion_mode",          "up_direction",         "slide_on_ceiling",
                                     "max_slides",           "wall_min_slide_angle", "floor_stop_on_slope",
                                     "floor_constant_speed", "floor_block_on_wall",  "floor_max_angle",
                                     "floor_snap_length",    "platform_on_leave",    "platform_floor_layers",
                                     "platform_wall_layers", "safe_margin",          "axis_lock_linear_x",
                                     "axis_lock_linear_y",   "axis_lock_linear_z",   "axis_lock_angular_x",
                                     "axis_lock_angular_y",  "axis_lock_angular_z",  NULL};

class_def character_class = {
    .name = "FootholdCharacter3D",
    .parent = "CharacterBody3D",
    .brief = "A whole character controller that needs no script: it walks, jumps, crouches, swims and climbs.",
    .help =
        "Add one to a scene and play: the arrow keys move it and Space jumps. Its origin is at its feet, and it is a "
        "capsule of [member mover_radius] and [member mover_height]. If you give it a [CollisionShape3D], it is "
        "fitted to that instead.\n"
        "[method CharacterBody3D.is_on_floor], the slide collisions and [member CharacterBody3D.velocity] work as "
        "usual, but do not call [method CharacterBody3D.move_and_slide]. Of that class's settings it uses "
        "[member CharacterBody3D.up_direction], [member CharacterBody3D.floor_max_angle] and "
        "[member CharacterBody3D.floor_snap_length], which are the same as [member mover_up], "
        "[member mover_max_slope] and [member mover_snap_distance].\n"
        "A [FootholdSurface] makes water, a ladder, ice or a launch pad, and a [FootholdCamera3D] follows it.",
    .size = sizeof(character),
    .list_properties = list_properties,
    .methods = METHODS,
    .signals = SIGNALS,
    .hidden = HIDDEN,
    .destroy = destroy,
    .notify = notify,
    .changed = changed,
    .warn = warn};
