/* Takes up what scripts do to an agent's node: its place, its shapes, its layers and its settings. */
#include "agent/agent.h"

/* A change of size or place that is less than this share of the radius is rounding. */
#define ROUNDING_PER_RADIUS 2e-4F
/* A script's small change of position is walked, which keeps the ground, if that ends within this share of the radius.
 */
#define NUDGE_ERROR_PER_RADIUS 0.01F
/* The cosine of the largest turn of `up` that the body follows without being placed anew. */
#define GENTLE_TURN 0.98F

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
    agent_is_accepted(self, self->kind->is_character
                                ? fh_character_set_settings(world, self->character, &self->settings)
                                : fh_mover_set_settings(world, self->occupant.mover, &self->settings.mover));
    self->settings_changed = false;
}

static void follow_layers(agent *self) {
    uint32_t layer = 0;
    uint32_t mask = 0;
    agent_read_layers(self, &layer, &mask);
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
    agent_notice_base_move(self);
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
    self->is_exact = fitted.is_exact;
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
