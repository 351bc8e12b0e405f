/* FootholdCamera3D: the library's follow camera. */
#include "agent/agent.h"
#include "engine/properties.h"
#include "nodes/actions.h"
#include "nodes/nodes.h"

enum {
    MOUSE_VISIBLE = 0,
    MOUSE_CAPTURED = 2,
    RIGHT_BUTTON_BIT = 2,
    INTERPOLATION_OFF = 2
};

/* Its watch takes in this many metres more than it can reach. */
#define WATCH_MARGIN 1.0F
/* A target that goes further than this many metres in a frame was teleported. */
#define LONGEST_STRIDE 5.0F
/* The library's pitch stays short of a quarter turn. */
#define STEEPEST_PITCH 1.56

typedef struct camera_node {
    instance base;
    fh_camera camera;
    gd_path target;
    bool captures_mouse;
    float mouse_turn, action_turn;
    stick_actions actions;
    bool has_complained, lacks_target;
    space *space;
    watch watch;
} camera_node;

static gd_object *find_target(const camera_node *self) {
    gd_object *node = self->base.object;
    gd_object *target = self->target.opaque ? gd_Node_get_node_or_null(node, &self->target) : gd_Node_get_parent(node);
    return is_a(target, "Node3D") && gd_Node_is_inside_tree(target) ? target : NULL;
}

/* In the physics frame, since only then may a physics server on its own thread be asked. */
static void look_around(camera_node *self) {
    gd_object *target = find_target(self);
    fh_vec3 place = target ? gd_Node3D_get_global_position(target) : ZERO;
    if (!target || !is_within(place, (float)FH_MAX_COORDINATE / 2)) {
        return;
    }
    const fh_camera_settings *settings = &self->camera.settings;
    box needed =
        box_grown(box_about(place, ZERO), settings->height + settings->distance + settings->radius + settings->max_lag);
    self->watch.wanted = box_grown(needed, WATCH_MARGIN);
    self->watch.mask = settings->mask;
    tick_begin_frame(self->space, 0);
    if (!box_holds(&self->watch.covered, &needed)) {
        search_watch(self->space, &self->watch);
    }
}

static void follow(camera_node *self, gd_object *target, float dt) {
    space *s = self->space;
    fh_vec3 feet = gd_Node3D_get_global_transform_interpolated(target).origin;
    uint64_t rid = is_a(target, "CollisionObject3D") ? gd_CollisionObject3D_get_rid(target) : 0;
    const agent *followed = table_find(&s->agents, rid);
    feet = followed ? add(feet, followed->to_feet) : feet;
    if (!is_within(feet, (float)FH_MAX_COORDINATE / 2)) {
        return;
    }
    self->camera.settings.up =
        is_a(target, "CharacterBody3D") ? gd_CharacterBody3D_get_up_direction(target) : vec(0, 1, 0);
    self->camera.following =
        self->camera.following && length(between(self->camera.feet, to_pos(feet))) <= LONGEST_STRIDE;

    solid *own = table_find(&s->solids, rid);
    if (own) {
        solid_restyle(s, own, true);
    }
    /* Every collider has the last of the library's layers. */
    uint32_t mask = self->camera.settings.mask;
    self->camera.settings.mask &= ~COLLIDER_BIT;
    fh_result result = fh_camera_update(&self->camera, s->world, to_pos(feet), least(dt, FH_MAX_TIME_STEP));
    self->camera.settings.mask = mask;
    if (own) {
        solid_restyle(s, own, false);
    }
    const fh_camera_view *view = &self->camera.view;
    if (result == FH_OK) {
        gd_Node3D_set_global_transform(
            self->base.object,
            &(transform){from_columns(view->right, view->up, scaled(view->forward, -1)), to_vec(view->position)});
    }
}

static void process(camera_node *self) {
    gd_object *node = self->base.object;
    float dt = (float)gd_Node_get_process_delta_time(node);
    fh_stick stick;
    if (gd_Camera3D_is_current(node) && read_stick(&self->base, &self->actions, &self->has_complained, &stick)) {
        fh_camera_turn(&self->camera, -stick.right * self->action_turn * dt, stick.forward * self->action_turn * dt);
    }
    gd_object *target = find_target(self);
    if (target) {
        follow(self, target, dt);
    } else if (!self->lacks_target) {
        log_error(node, "It has nothing to follow. Set its target, or make it a child of a Node3D.", NULL);
    }
    self->lacks_target = !target;
}

static void notify(void *self, int32_t what) {
    camera_node *c = self;
    gd_object *node = c->base.object;
    if (what == NOTIFICATION_ENTER_WORLD && !gd_Engine_is_editor_hint()) {
        c->space = space_join(node);
        if (c->space) {
            space_add_watch(c->space, &c->watch);
        }
        c->camera.following = false;
    } else if (what == NOTIFICATION_EXIT_WORLD && c->space) {
        space_remove_watch(c->space, &c->watch);
        space_leave(c->space);
        c->space = NULL;
    } else if (what == NOTIFICATION_READY && c->space) {
        transform now = gd_Node3D_get_global_transform(node);
        c->camera.heading = cross(c->camera.settings.up, unit(column(&now.basis, 0)));
        /* It is placed in every frame, from where the target is drawn. */
        gd_Node3D_set_as_top_level(node, true);
        gd_Node_set_physics_interpolation_mode(node, INTERPOLATION_OFF);
        gd_Node_set_process_internal(node, true);
        gd_Node_set_physics_process_internal(node, true);
    } else if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS && c->space) {
        look_around(c);
    } else if (what == NOTIFICATION_INTERNAL_PROCESS && c->space) {
        process(c);
    }
}

static void unhandled_input(void *self, gd_object *event) {
    camera_node *c = self;
    if (!c->space || !gd_Camera3D_is_current(c->base.object)) {
        return;
    }
    gd_name cancel = name_of("ui_cancel");
    if (is_a(event, "InputEventMouseMotion")) {
        if (gd_Input_get_mouse_mode() == MOUSE_CAPTURED ||
            (gd_InputEventMouse_get_button_mask(event) & RIGHT_BUTTON_BIT)) {
            gd_vector2 motion = gd_InputEventMouseMotion_get_screen_relative(event);
            fh_camera_turn(&c->camera, -motion.x * c->mouse_turn, -motion.y * c->mouse_turn);
        }
    } else if (c->captures_mouse && is_a(event, "InputEventMouseButton") && gd_InputEvent_is_pressed(event)) {
        gd_Input_set_mouse_mode(MOUSE_CAPTURED);
    } else if (c->captures_mouse && gd_InputEvent_is_action_pressed(event, &cancel, false, false)) {
        gd_Input_set_mouse_mode(MOUSE_VISIBLE);
    }
    engine_release(TYPE(STRING_NAME), &cancel);
}

static void turn(void *self, const void *const *arguments, void *result) {
    (void)result;
    if (fh_camera_turn(&((camera_node *)self)->camera, (float)*(const double *)arguments[0],
                       (float)*(const double *)arguments[1]) != FH_OK) {
        log_error(((instance *)self)->object, "turn() is given an angle that is NaN or infinite, so it does not turn.",
                  NULL);
    }
}

static void cut(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    (void)result;
    ((camera_node *)self)->camera.following = false;
}

static void warn(void *self, gd_packed *warnings) {
    if (gd_Node_is_inside_tree(((instance *)self)->object) && !find_target(self)) {
        add_warning(warnings, "It has nothing to follow. Set its target, or make it a child of a Node3D.");
    }
}

static void start(void *self) { ((camera_node *)self)->camera = fh_default_camera(); }

#define SETTING(member, in, low, high)                                                                                 \
    {                                                                                                                  \
        .name = #member, .storage = STORE_FLOAT, .offset = offsetof(camera_node, camera.settings.member),              \
        .unit = FH_UNIT_##in, .lowest = (low), .highest = (high), .usual = {usual.member},                             \
        .help = field_help("fh_camera_settings", #member)                                                              \
    }

#define ACTION(word, member)                                                                                           \
    {                                                                                                                  \
        .name = "action_" word, .group = "Action", .storage = STORE_NAME,                                              \
        .offset = offsetof(camera_node, actions.member), .text = "",                                                   \
        .help = "The action in the Input Map that looks " word ". They are read only if all four are set."             \
    }

static void list_properties(property_list *list) {
    fh_camera_settings usual = fh_default_camera().settings;
    const property_def properties[] = {
        {.name = "target",
         .storage = STORE_PATH,
         .offset = offsetof(camera_node, target),
         .text = "Node3D",
         .help = "The node that it follows. If this is empty, it follows its parent."},
        SETTING(distance, METRES, 0, FH_MAX_HEIGHT),
        SETTING(height, METRES, 0, FH_MAX_HEIGHT),
        SETTING(radius, METRES, FH_MIN_RADIUS, 100),
        SETTING(min_pitch, RADIANS, -STEEPEST_PITCH, 0),
        SETTING(max_pitch, RADIANS, 0, STEEPEST_PITCH),
        SETTING(glide_time, SECONDS, 0, 10),
        SETTING(max_lag, METRES, 0, 100),
        SETTING(return_time, SECONDS, 0, 10),
        {"collision_mask",
         "",
         STORE_UINT32,
         offsetof(camera_node, camera.settings.mask),
         FH_UNIT_BITS,
         0,
         UINT32_MAX,
         {1},
         NULL,
         "The layers of the bodies that it keeps out of, from 1 to 31. Characters never block it."},
        {.name = "captures_mouse",
         .offset = offsetof(camera_node, captures_mouse),
         .usual = {true},
         .help = "A click captures the mouse, and Escape frees it. The mouse turns the camera while it is captured, or "
                 "while its right button is down."},
        {"turn_per_pixel",
         "",
         STORE_FLOAT,
         offsetof(camera_node, mouse_turn),
         FH_UNIT_RADIANS,
         0,
         0.1,
         {0.003},
         NULL,
         "How far the mouse turns it. At 0 the mouse does not."},
        {"action_turn_speed",
         "Action",
         STORE_FLOAT,
         offsetof(camera_node, action_turn),
         FH_UNIT_RADIANS_PER_SECOND,
         0,
         100,
         {FH_PI},
         NULL,
         "How fast the four actions turn it."},
        ACTION("left", left),
        ACTION("right", right),
        ACTION("up", forward),
        ACTION("down", back)};
    add_properties(list, properties, COUNT(properties));
}

static const method_def METHODS[] = {
    {"turn",
     turn,
     TYPE(NIL),
     {{"yaw", TYPE(FLOAT)}, {"pitch", TYPE(FLOAT)}},
     "Adds to its angles, in radians. A positive yaw turns left, and a positive pitch looks up."},
    {"cut",
     cut,
     TYPE(NIL),
     {{0}},
     "Has it jump to its target in the next frame, as after a short teleport. It notices long ones."},
    WARNINGS_METHOD,
    {0}};

class_def camera_class = {
    .name = "FootholdCamera3D",
    .parent = "Camera3D",
    .brief = "A camera that follows a character, keeps out of walls, and glides over stairs.",
    .help =
        "Add it as a child of a character, or set its [member target]. It orbits a pivot above the target's feet, and "
        "begins by looking the way that it was placed. With a [member distance] of 0 it is a first-person camera.",
    .size = sizeof(camera_node),
    .list_properties = list_properties,
    .methods = METHODS,
    .start = start,
    .notify = notify,
    .warn = warn,
    .unhandled_input = unhandled_input};
