/* An agent's life: entering a world, waking, looking around and sleeping. */
#include "agent/agent.h"

/* A watch takes in this many metres more than is needed, so that fast bodies are found before they arrive. */
#define WATCH_MARGIN 1.5F
/* No watch is wider than this many metres, whatever the speed. */
#define WIDEST_WATCH 1e5F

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

bool agent_is_accepted(agent *self, fh_result result) {
    if (result != FH_OK && !(self->complaints & COMPLAINT_SETTINGS)) {
        log_error(self->base.object, "One of its settings is refused", fh_world_error(self->space->world));
    }
    self->complaints =
        result == FH_OK ? self->complaints & ~(uint32_t)COMPLAINT_SETTINGS : self->complaints | COMPLAINT_SETTINGS;
    return result == FH_OK;
}

void agent_read_layers(const agent *self, uint32_t *layer, uint32_t *mask) {
    *layer = (uint32_t)gd_PhysicsServer3D_body_get_collision_layer(self->occupant.rid);
    *mask = (uint32_t)gd_PhysicsServer3D_body_get_collision_mask(self->occupant.rid);
}

bool agent_wake(agent *self, fh_pos feet) {
    space *s = self->space;
    occupant *o = &self->occupant;
    for (fh_mover_id taken; fh_mover_find(s->world, self->key, &taken) == FH_OK;) {
        self->key++;
    }
    agent_read_layers(self, &o->layer, &o->mask);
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
    if (!agent_is_accepted(self, result)) {
        occupant_leave(s, o);
        return false;
    }
    space_add_watch(s, &self->watch);
    agent_aim_watch(self, feet, 0);
    self->is_awake = self->was_placed = true;
    self->is_new = self->is_new && self->space->is_syncing;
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

        exceptions_shelve(self->space, &self->occupant.exceptions);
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
        exceptions_clear(self->space, &self->occupant.exceptions);
        own_shapes_clear(&self->shapes, &self->space->store);
        engine_release(TYPE(PACKED_BYTE_ARRAY), &self->slides);
        table_remove(&self->space->agents, self->occupant.rid);
        space_leave(self->space);
        self->space = NULL;
    }
}

/* Godot's own move_and_slide leaves its mark in previous_position. */
void agent_notice_base_move(agent *self) {
    if (self->space && self->fields && !(self->complaints & COMPLAINT_BASE_MOVE) &&
        !same(self->fields->previous_position, self->moved_from)) {
        self->complaints |= COMPLAINT_BASE_MOVE;
        log_warning(self->base.object, self->kind->is_character
                                           ? "A script calls move_and_slide(), but a FootholdCharacter3D moves by "
                                             "itself. Use a FootholdBody3D instead."
                                           : "Godot's own move_and_slide() moved this body, so it will not climb "
                                             "stairs. Call it through a variable of type FootholdBody3D.");
    }
}

void agent_notify(agent *self, const agent_kind *kind, int32_t what) {
    if (what == NOTIFICATION_ENTER_WORLD) {
        enter(self, kind);
    } else if (what == NOTIFICATION_EXIT_WORLD) {
        leave(self);
    } else if (what == NOTIFICATION_TRANSFORM_CHANGED) {
        agent_notice_base_move(self);
    } else if (what == NOTIFICATION_CHILD_ORDER_CHANGED) {
        gd_Node_update_configuration_warnings(self->base.object);
    }
}
