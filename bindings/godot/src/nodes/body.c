/* FootholdBody3D: a CharacterBody3D whose move_and_slide is the library's. */
#include "engine/redirect.h"
#include "nodes/nodes.h"
#include "nodes/slide.h"

#define DEFAULT_MAX_SLIDES 6

typedef struct body {
    agent agent;
    float step_height;
} body;

static bool configure(agent *self, const basis *turn, fit *fitted) {
    const body_fields *f = self->fields;
    fh_mover_settings *mover = &self->settings.mover;
    bool floats = f->motion_mode == MOTION_FLOATING;
    if (mover->radius == 0) {
        *mover = fh_default_mover_def().settings;
        /* A CharacterBody3D goes where its script says. */
        mover->gives_way = false;
    }
    if (!agent_fit(self, turn, f->up, floats, fitted)) {
        return false;
    }
    float step = floats ? 0 : least(((body *)self)->step_height, fitted->height / 2);
    keep_float(self, &mover->step_height, step);
    /* It walks down the stairs that it can walk up, unless snapping is off. */
    keep_float(self, &mover->snap_distance,
               f->floor_snap_length > 0 ? least(most(f->floor_snap_length, step), FH_MAX_HEIGHT) : 0);
    keep_float(
        self, &mover->max_slope,
        floats
            ? 0
            : most(least(f->floor_max_angle + FLOOR_ANGLE_TOLERANCE, (float)(FH_PI / 2) - FLOOR_ANGLE_TOLERANCE), 0));
    keep_bool(self, &mover->flat_footed, fitted->is_flat);
    keep_bool(self, &mover->carries_characters, fitted->is_flat);
    return true;
}

static const agent_kind KIND = {.configure = configure};

/* Without `warnings` they go to the log. */
static void warn_of_settings(gd_object *node, gd_packed *warnings) {
    const struct {
        bool holds;
        const char *text;
    } all[] = {{!gd_CharacterBody3D_is_floor_block_on_wall_enabled(node),
                "floor_block_on_wall is off, but Foothold never walks up a wall. Raise floor_max_angle instead."},
               {gd_CharacterBody3D_get_platform_wall_layers(node) != 0,
                "platform_wall_layers has no effect. A moving wall pushes the body, but does not carry it."},
               {gd_CharacterBody3D_get_max_slides(node) < DEFAULT_MAX_SLIDES,
                "max_slides has no effect. Foothold slides as often as the move needs."}};
    for (size_t i = 0; i < COUNT(all); i++) {
        if (all[i].holds && warnings) {
            add_warning(warnings, all[i].text);
        } else if (all[i].holds) {
            log_warning(node, all[i].text);
        }
    }
}

static void warn(void *self, gd_packed *warnings) {
    gd_object *node = ((instance *)self)->object;
    agent_warn_of_shapes(self, gd_CharacterBody3D_get_motion_mode(node) == MOTION_FLOATING, warnings);
    warn_of_settings(node, warnings);
}

static bool slide_for(agent *self, double dt, bool by_hand) {
    const body_fields *f = self->fields;
    /* A script may set these where no editor is there to warn. */
    if ((!f->floor_block_on_wall || f->platform_wall_layers != 0 || f->max_slides < DEFAULT_MAX_SLIDES) &&
        !(self->complaints & COMPLAINT_UNHONOURED)) {
        self->complaints |= COMPLAINT_UNHONOURED;
        warn_of_settings(self->base.object, NULL);
    }
    return slide_body(self, dt, by_hand);
}

static void move_and_slide(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    agent *a = self;
    gd_object *node = a->base.object;
    if (!agent_is_usable(a)) {
        *(bool *)result = a->space && is_main_thread() && gd_CharacterBody3D_move_and_slide(node);
        return;
    }
    double dt = gd_Engine_is_in_physics_frame() ? gd_Node_get_physics_process_delta_time(node)
                                                : gd_Node_get_process_delta_time(node);
    /* No time has passed before the first frame, and none passes at a time scale of 0. */
    *(bool *)result = dt >= FH_MIN_TIME_STEP && slide_for(a, dt < FH_MAX_TIME_STEP ? dt : FH_MAX_TIME_STEP, false);
}

static void move_and_slide_for(void *self, const void *const *arguments, void *result) {
    *(bool *)result = agent_is_usable(self) && slide_for(self, *(const double *)arguments[0], true);
}

static void apply_floor_snap(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    (void)result;
    agent *a = self;
    if (agent_is_usable(a)) {
        snap_body(a);
    } else if (a->space && is_main_thread()) {
        gd_CharacterBody3D_apply_floor_snap(a->base.object);
    }
}

/* ---- Calls that are bound to CharacterBody3D ---- */

static table bodies; /* Those in the tree, by their objects' addresses. */
static any_function godots_slide, godots_snap;

static agent *body_at(gd_object *node) { return is_main_thread() ? table_find(&bodies, (uintptr_t)node) : NULL; }

REPLACEMENT static bool slide_any_body(gd_object *node) {
    agent *self = body_at(node);
    bool collides = false;
    if (!self) {
        return ((bool (*)(gd_object *))godots_slide)(node);
    }
    move_and_slide(self, NULL, &collides);
    return collides;
}

REPLACEMENT static void snap_any_body(gd_object *node) {
    agent *self = body_at(node);
    if (self) {
        snap_body(self);
    } else {
        ((void (*)(gd_object *))godots_snap)(node);
    }
}

static void notify(void *self, int32_t what) {
    agent *a = self;
    agent_notify(a, &KIND, what);
    if (what == NOTIFICATION_ENTER_WORLD && a->space && a->fields) {
        table_set(&bodies, (uintptr_t)a->base.object, a);
        redirect("move_and_slide", (any_function)slide_any_body, &godots_slide);
        redirect("apply_floor_snap", (any_function)snap_any_body, &godots_snap);
    } else if (what == NOTIFICATION_EXIT_WORLD) {
        table_remove(&bodies, (uintptr_t)a->base.object);
        if (bodies.count == 0) {
            undo_redirect("move_and_slide", &godots_slide);
            undo_redirect("apply_floor_snap", &godots_snap);
        }
    }
}

/* ---- The class ---- */

static void list_properties(property_list *list) {
    fh_field step;
    fh_field_find(FH_FIELDS_MOVER, "step_height", &step);
    add_properties(
        list,
        &(property_def){"step_height",
                        "",
                        STORE_FLOAT,
                        offsetof(body, step_height),
                        step.unit,
                        step.lowest,
                        step.highest,
                        {step.default_values[0]},
                        NULL,
                        "The highest step that it walks up, from floor to floor, but no more than half of its own "
                        "height. It walks down steps of this height too, "
                        "unless [member CharacterBody3D.floor_snap_length] is 0. Set it to 0 to climb none."},
        1);
    add_agent_properties(list, 0);
}

static const method_def METHODS[] = {
    {"move_and_slide",
     move_and_slide,
     TYPE(BOOL),
     {{0}},
     "Moves the body by [member CharacterBody3D.velocity], as [method CharacterBody3D.move_and_slide] does, and also "
     "up and down stairs. Returns [code]true[/code] if it collided."},
    {"move_and_slide_for",
     move_and_slide_for,
     TYPE(BOOL),
     {{"delta", TYPE(FLOAT)}},
     "Does [method move_and_slide] for one tick of [param delta] seconds. It may be called many times in a frame, as "
     "after [method restore_snapshot]."},
    {"apply_floor_snap",
     apply_floor_snap,
     TYPE(NIL),
     {{0}},
     "Sets the body down on a floor that is within [member CharacterBody3D.floor_snap_length] of it."},
    AGENT_METHODS,
    {0}};

class_def body_class = {
    .name = "FootholdBody3D",
    .parent = "CharacterBody3D",
    .brief = "A [CharacterBody3D] that climbs stairs, does not snag, and can be rolled back.",
    .help = "Change a [CharacterBody3D] to this type, and its script to [code]extends FootholdBody3D[/code]. Its "
            "properties and methods keep their meanings.\n"
            "It moves as an upright capsule that is fitted to its [CollisionShape3D]. With a cylinder or a box it "
            "stands flat up to the edge of a ledge. It finds the bodies round it by itself. Setting its position "
            "teleports it.",
    .size = sizeof(body),
    .list_properties = list_properties,
    .methods = METHODS,
    .notify = notify,
    .warn = warn};
