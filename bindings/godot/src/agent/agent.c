/* An agent's life, and following what scripts do to its node. */
#include "agent/agent.h"

#include <stdio.h>

/* A watch takes in this many metres more than is needed, so that fast bodies are found before they arrive. */
#define WATCH_MARGIN 1.5F
/* No watch is wider than this many metres, whatever the speed. */
#define WIDEST_WATCH 1e5F
/* A change of size or place that is less than this share of the radius is rounding. */
#define ROUNDING_PER_RADIUS 2e-4F
/* A script's small change of position is walked, which keeps the ground, if that ends within this share of the radius.
 */
#define NUDGE_ERROR_PER_RADIUS 0.01F
/* The cosine of the largest turn of `up` that the body follows without being placed anew. */
#define GENTLE_TURN 0.98F

bool agent_require(agent *self, bool holds, complaint which, const char *message) {
    if (!holds && !(self->complaints & which)) {
        log_error(self->base.object, message, NULL);
    }
    self->complaints = holds ? self->complaints & ~(uint32_t)which : self->complaints | which;
    return holds;
}

bool agent_is_usable(agent *self) {
    return agent_require(self, is_main_thread(), COMPLAINT_THREAD, "It can be moved only from the main thread.") &&
           agent_require(self, self->space, COMPLAINT_NO_TREE,
                         "It can be moved, saved or restored only while it is in the tree of a running game.") &&
           self->fields;
}

void keep_float(agent *self, float *setting, float value) {
    self->settings_changed = self->settings_changed || *setting != value;
    *setting = value;
}

void keep_bool(agent *self, bool *setting, bool value) {
    self->settings_changed = self->settings_changed || *setting != value;
    *setting = value;
}

/* ---- Its surroundings ---- */

static box reach_of(const agent *self, fh_pos feet, float reach) {
    const fh_mover_settings *mover = &self->settings.mover;
    fh_vec3 up = unit(mover->up);
    box axis = box_about(along(to_vec(feet), up, mover->height / 2), scaled(absolute(up), mover->height / 2));
    return box_grown(axis, mover->radius + most(mover->step_height, mover->snap_distance) + least(reach, WIDEST_WATCH));
}

void agent_aim_watch(agent *self, fh_pos feet, float reach) {
    self->watch.wanted = reach_of(self, feet, reach + WATCH_MARGIN);
    self->watch.mask = self->occupant.mask;
}

void agent_look_around(agent *self, fh_pos feet, float reach, bool again) {
    box needed = reach_of(self, feet, reach);
    if (again) {
        space_reread(self->space, &needed);
    }
    if (again || !box_holds(&self->watch.covered, &needed)) {
        agent_aim_watch(self, feet, reach);
        search_watch(self->space, &self->watch);
    }
}

/* ---- Waking and sleeping ---- */

static bool is_accepted(agent *self, fh_result result) {
    if (result != FH_OK && !(self->complaints & COMPLAINT_SETTINGS)) {
        log_error(self->base.object, "One of its settings is refused", fh_world_error(self->space->world));
    }
    self->complaints =
        result == FH_OK ? self->complaints & ~(uint32_t)COMPLAINT_SETTINGS : self->complaints | COMPLAINT_SETTINGS;
    return result == FH_OK;
}

static void read_layers(const agent *self, uint32_t *layer, uint32_t *mask) {
    *layer = (uint32_t)gd_PhysicsServer3D_body_get_collision_layer(self->occupant.rid);
    *mask = (uint32_t)gd_PhysicsServer3D_body_get_collision_mask(self->occupant.rid);
}

bool agent_wake(agent *self, fh_pos feet) {
    space *s = self->space;
    occupant *o = &self->occupant;
    for (fh_mover_id taken; fh_mover_find(s->world, self->key, &taken) == FH_OK;) {
        self->key++;
    }
    read_layers(self, &o->layer, &o->mask);
    occupant_enter(s, o, self->base.object);
    occupant_layers(s, o, &self->settings.mover);
    self->settings.mover.user_data = self;
    fh_result result = FH_OK;
    if (self->kind->is_character) {
        result = fh_character_create(
            s->world, &(fh_character_def){.position = feet, .key = self->key, .settings = self->settings},
            &self->character);
        fh_character_get_mover(s->world, self->character, &o->mover);
    } else {
        result = fh_mover_create(
            s->world, &(fh_mover_def){.position = feet, .key = self->key, .settings = self->settings.mover}, &o->mover);
    }
    if (!is_accepted(self, result)) {
        occupant_leave(s, o);
        return false;
    }
    space_add_watch(s, &self->watch);
    agent_aim_watch(self, feet, 0);
    self->is_awake = self->was_placed = true;
    self->settings_changed = false;
    return true;
}

void agent_sleep(agent *self) {
    self->is_new = false;
    if (self->is_awake) {
        agent_release_hold(self, false);
        fh_mover_destroy(self->space->world, self->occupant.mover);
        self->occupant.mover = (fh_mover_id){0};
        self->character = (fh_character_id){0};
        occupant_leave(self->space, &self->occupant);
        exceptions_clear(self->space, &self->occupant.exceptions, self->occupant.rid);
        space_remove_watch(self->space, &self->watch);
        self->is_awake = false;
    }
}

static void enter(agent *self, const agent_kind *kind) {
    gd_object *node = self->base.object;
    self->kind = kind;
    self->space = gd_Engine_is_editor_hint() ? NULL : space_join(node);
    if (self->space) {
        self->fields = body_fields_of(node);
        self->slides = new_slides();
        self->occupant.rid = gd_CollisionObject3D_get_rid(node);
        self->key = key_of_node(node);
        self->is_new = self->fields != NULL;
        self->idle_ticks = 0;
        self->has_moved = false;
        self->tick = self->space->tick;
        table_set(&self->space->agents, self->occupant.rid, self);
    }
}

static void leave(agent *self) {
    if (self->space) {
        agent_sleep(self);
        own_shapes_clear(&self->shapes, &self->space->store);
        engine_release(TYPE(PACKED_BYTE_ARRAY), &self->slides);
        table_remove(&self->space->agents, self->occupant.rid);
        space_leave(self->space);
        self->space = NULL;
    }
}

/* Godot's own move_and_slide leaves its mark in previous_position. */
static void notice_base_move(agent *self) {
    if (self->space && self->fields && !(self->complaints & COMPLAINT_BASE_MOVE) &&
        !same(self->fields->previous_position, self->moved_from)) {
        self->complaints |= COMPLAINT_BASE_MOVE;
        log_warning(
            self->base.object,
            "Godot moved this body itself, so it will not climb stairs. A script calls move_and_slide() through "
            "a variable of type CharacterBody3D. Change that type to FootholdBody3D.");
    }
}

void agent_notify(agent *self, const agent_kind *kind, int32_t what) {
    if (what == NOTIFICATION_ENTER_WORLD) {
        enter(self, kind);
    } else if (what == NOTIFICATION_EXIT_WORLD) {
        leave(self);
    } else if (what == NOTIFICATION_TRANSFORM_CHANGED) {
        notice_base_move(self);
    } else if (what == NOTIFICATION_CHILD_ORDER_CHANGED) {
        gd_Node_update_configuration_warnings(self->base.object);
    }
}

/* ---- Following the node ---- */

void agent_write_origin(agent *self, fh_vec3 origin) {
    if (!same(origin, self->origin)) {
        gd_Node3D_set_global_position(self->base.object, origin);
        /* A parent's transform may have rounded it. */
        self->origin = gd_Node3D_get_global_position(self->base.object);
    }
}

static void settle(agent *self, fh_pos feet) {
    agent_look_around(self, feet, 0, !self->space->is_syncing && self->has_moved);
    exceptions_hide(self->space, &self->occupant, true);
    fh_world_settle(self->space->world);
    exceptions_hide(self->space, &self->occupant, false);
}

static bool nudge(agent *self, fh_vec3 by) {
    fh_world *world = self->space->world;
    const fh_mover_settings *mover = &self->settings.mover;
    float error = NUDGE_ERROR_PER_RADIUS * mover->radius;
    fh_mover_state state;
    fh_mover_get_state(world, self->occupant.mover, &state);
    fh_vec3 up = unit(mover->up);
    bool walks = state.on_ground && fabsf(dot(by, up)) <= error;
    fh_move move = {.displacement = walks ? slide(by, up) : by,
                    .mode = walks ? FH_MOVE_WALK : FH_MOVE_FLY,
                    .crouch = state.crouched};
    fh_move_result tried;
    exceptions_hide(self->space, &self->occupant, true);
    bool arrives = length(by) <= mover->radius &&
                   fh_mover_try_move(world, self->occupant.mover, &move, 0, &tried) == FH_OK &&
                   length(walks ? slide(sub(tried.displacement, by), up) : sub(tried.displacement, by)) <= error;
    if (arrives) {
        fh_mover_move(world, self->occupant.mover, &move, NULL);
    }
    exceptions_hide(self->space, &self->occupant, false);
    return arrives;
}

static void apply_settings(agent *self) {
    fh_world *world = self->space->world;
    occupant_layers(self->space, &self->occupant, &self->settings.mover);
    is_accepted(self, self->kind->is_character
                          ? fh_character_set_settings(world, self->character, &self->settings)
                          : fh_mover_set_settings(world, self->occupant.mover, &self->settings.mover));
    self->settings_changed = false;
}

static void follow_layers(agent *self) {
    uint32_t layer = 0;
    uint32_t mask = 0;
    read_layers(self, &layer, &mask);
    if (layer != self->occupant.layer || mask != self->occupant.mask) {
        occupant_leave(self->space, &self->occupant);
        self->occupant.layer = layer;
        self->occupant.mask = mask;
        occupant_enter(self->space, &self->occupant, self->base.object);
        self->watch.covered = EMPTY_BOX;
        self->settings_changed = true;
    }
}

static void read_exceptions(agent *self) {
    exceptions *list = &self->occupant.exceptions;
    exceptions_read(self->space, list, self->base.object, self->occupant.rid);
    agent_require(
        self, !list->has_unknown, COMPLAINT_EXCEPTION,
        "It has a collision exception for a body that has no node. Godot does not say which, so it is ignored.");
}

/* Returns whether the capsule has changed so much that it must be placed anew. */
static bool take_fit(agent *self, const fit *fitted, bool floats) {
    fh_mover_settings *mover = &self->settings.mover;
    float rounding = ROUNDING_PER_RADIUS * fitted->radius;
    bool widens = fitted->radius > mover->radius + rounding;
    bool turns = length(sub(fitted->up, self->up)) > ROUNDING_PER_RADIUS;
    bool is_sharp = turns && !self->kind->is_character && (floats || dot(fitted->up, self->up) < GENTLE_TURN);
    if (turns || fabsf(fitted->radius - mover->radius) > rounding || fabsf(fitted->height - mover->height) > rounding) {
        mover->radius = fitted->radius;
        mover->height = fitted->height;
        mover->up = turns ? fitted->up : mover->up;
        self->up = turns ? fitted->up : self->up;
        self->settings_changed = true;
    }
    /* In a gentle turn the library keeps the foot where it is, and the node follows. */
    self->to_feet = turns && !is_sharp ? fitted->to_feet : self->to_feet;
    return widens || is_sharp;
}

readiness agent_follow(agent *self) {
    gd_object *node = self->base.object;
    transform now = gd_Node3D_get_global_transform(node);
    const fh_vec3 *rows = now.basis.rows;
    if (!agent_require(self,
                       is_within(add(add(rows[0], rows[1]), add(rows[2], now.origin)), (float)FH_MAX_COORDINATE / 2),
                       COMPLAINT_TRANSFORM, "Its transform is NaN, infinite or too far out, so it does not move.")) {
        agent_sleep(self);
        return AGENT_REFUSED;
    }
    fh_vec3 shift = sub(now.origin, self->origin);
    self->origin = now.origin;
    fit fitted;
    if (gd_PhysicsServer3D_body_get_space(self->occupant.rid) != self->space->rid ||
        !self->kind->configure(self, &now.basis, &fitted)) {
        agent_sleep(self);
        return AGENT_FREE;
    }
    bool is_remade = take_fit(self, &fitted, !self->kind->is_character && self->fields->motion_mode == MOTION_FLOATING);
    if (!self->is_awake || length(sub(fitted.to_feet, self->to_feet)) > ROUNDING_PER_RADIUS * fitted.radius) {
        shift = add(shift, sub(fitted.to_feet, self->to_feet));
        self->to_feet = fitted.to_feet;
    }
    fh_pos feet = shifted(to_pos(now.origin), self->to_feet);
    bool wakes = !self->is_awake;
    if (wakes && !agent_wake(self, feet)) {
        return AGENT_REFUSED;
    }
    follow_layers(self);
    read_exceptions(self);
    if (self->settings_changed && !is_remade) {
        apply_settings(self);
    }
    bool is_shifted = length(shift) > ROUNDING_PER_RADIUS * fitted.radius;
    if (wakes || is_remade || (is_shifted && !nudge(self, shift))) {
        fh_mover_teleport(self->space->world, self->occupant.mover, feet);
        apply_settings(self);
        settle(self, feet);
    }
    self->was_placed = self->was_placed || is_remade || is_shifted;
    if (self->kind->followed) {
        self->kind->followed(self, &now.basis, wakes);
    }
    return AGENT_READY;
}

/* ---- Shapes ---- */

#define SHAPE_MESSAGE "It has no collision shape with a thickness of 2 mm or more, so it passes through everything."

bool agent_fit(agent *self, const basis *turn, fh_vec3 up, bool floats, fit *fitted) {
    own_shapes_read(&self->shapes, &self->space->store, self->base.object, self->occupant.rid);
    bool fits = fit_capsule(&self->shapes.outline, turn, up, floats, self->fields->margin, fitted);
    /* Games disable a body's shapes on purpose, and may give it one long before they move it. */
    bool is_disabled = self->shapes.count > 0 && self->shapes.outline.count == 0 && self->shapes.items[0].disabled;
    agent_require(self, fits || is_disabled || self->space->is_syncing, COMPLAINT_SHAPE, SHAPE_MESSAGE);
    return fits;
}

void agent_warn_of_shapes(agent *self, bool floats, gd_packed *warnings) {
    gd_object *node = self->base.object;
    shape_store store = {0};
    own_shapes own = {0};
    own_shapes_read(&own, &store, node, gd_CollisionObject3D_get_rid(node));
    transform now = gd_Node_is_inside_tree(node) ? gd_Node3D_get_global_transform(node) : gd_Node3D_get_transform(node);
    fit fitted;
    if (fit_capsule(&own.outline, &now.basis, gd_CharacterBody3D_get_up_direction(node), floats, 0, &fitted)) {
        if (!fitted.is_exact) {
            char text[TEXT_SIZE];
            (void)snprintf(text, sizeof text,
                           "Foothold moves a capsule, so it has fitted one inside this body's shapes: %.2f m wide and "
                           "%.2f m tall. What lies outside it can enter walls. Use one upright CapsuleShape3D, "
                           "CylinderShape3D or SphereShape3D for an exact fit.",
                           2 * fitted.radius / RADIUS_PER_REACH,
                           fitted.height + 2 * fitted.radius * (1 / RADIUS_PER_REACH - 1));
            add_warning(warnings, text);
        }
    } else if (own.outline.count > 0) {
        add_warning(warnings, SHAPE_MESSAGE);
    }
    own_shapes_clear(&own, &store);
    shapes_trim(&store, true);
}
