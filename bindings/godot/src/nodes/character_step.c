/* Moves a FootholdCharacter3D, and shows the result on its node. */
#include "nodes/character.h"

/* CharacterBody3D's defaults. */
#define BASE_MAX_SLOPE 0.785398163F
#define BASE_SNAP_LENGTH 0.1F
/* Seconds over which an AnimationPlayer blends from one clip to the next. */
#define BLEND_TIME 0.15
/* The node is not turned by less than this many radians. */
#define LEAST_TURN 1e-5F

const char *animation_name(fh_animation animation) {
    static const char *const NAMES[] = {"idle",      "run",        "jump",     "fall",   "crouch", "sneak",
                                        "climb",     "swim",       "fly",      "mantle", "hang",   "shimmy",
                                        "wall_jump", "wall_slide", "wall_run", "slide"};
    return (size_t)animation < COUNT(NAMES) ? NAMES[animation] : "";
}

const char *locomotion_name(fh_locomotion locomotion) {
    static const char *const NAMES[] = {"on_foot",      "climbing",     "swimming",     "flying", "mantling",
                                        "wall_jumping", "wall_sliding", "wall_running", "sliding"};
    return (size_t)locomotion < COUNT(NAMES) ? NAMES[locomotion] : "";
}

/* ---- From the node ---- */

void character_share_settings(character *self) {
    gd_object *node = self->agent.base.object;
    fh_mover_settings *mover = &self->agent.settings.mover;
    if (!self->shown.is_set) {
        self->shown.is_set = true;
        self->shown.up = vec(0, 1, 0);
        self->shown.max_slope = BASE_MAX_SLOPE;
        self->shown.snap_distance = BASE_SNAP_LENGTH;
    }
    fh_vec3 up = gd_CharacterBody3D_get_up_direction(node);
    float max_slope = (float)gd_CharacterBody3D_get_floor_max_angle(node);
    float snap_distance = (float)gd_CharacterBody3D_get_floor_snap_length(node);
    keep_float(&self->agent, &mover->max_slope, max_slope != self->shown.max_slope ? max_slope : mover->max_slope);
    keep_float(&self->agent, &mover->snap_distance,
               snap_distance != self->shown.snap_distance ? snap_distance : mover->snap_distance);
    if (!same(up, self->shown.up) || is_zero(mover->up)) {
        mover->up = up;
    }
    gd_CharacterBody3D_set_up_direction(node, mover->up);
    gd_CharacterBody3D_set_floor_max_angle(node, mover->max_slope);
    gd_CharacterBody3D_set_floor_snap_length(node, mover->snap_distance);
    self->shown.up = gd_CharacterBody3D_get_up_direction(node);
    self->shown.max_slope = mover->max_slope;
    self->shown.snap_distance = mover->snap_distance;
}

void character_keep_capsule(character *self) {
    gd_object *node = self->agent.base.object;
    bool has_others =
        gd_PhysicsServer3D_body_get_shape_count(gd_CollisionObject3D_get_rid(node)) > (self->capsule != NULL);
    if (has_others && self->capsule) {
        gd_CollisionObject3D_remove_shape_owner(node, self->capsule_owner);
        unreference(self->capsule);
        self->capsule = NULL;
    }
    if (has_others) {
        return;
    }
    bool is_new = !self->capsule;
    if (is_new) {
        self->capsule = new_object("CapsuleShape3D");
        self->capsule_owner = gd_CollisionObject3D_create_shape_owner(node, node);
        gd_CollisionObject3D_shape_owner_add_shape(node, self->capsule_owner, self->capsule);
    }
    const fh_mover_settings *mover = &self->agent.settings.mover;
    float height = most(self->has_state ? least(self->state.height, mover->height) : mover->height, 2 * mover->radius);
    if (is_new || gd_CapsuleShape3D_get_radius(self->capsule) != mover->radius ||
        gd_CapsuleShape3D_get_height(self->capsule) != height) {
        gd_CapsuleShape3D_set_radius(self->capsule, mover->radius);
        gd_CapsuleShape3D_set_height(self->capsule, height);
        gd_CollisionObject3D_shape_owner_set_transform(node, self->capsule_owner,
                                                       &(transform){NO_TURN, {0, height / 2, 0}});
    }
}

static bool configure(agent *a, const basis *turn, fit *fitted) {
    character *self = (character *)a;
    const fh_mover_settings *mover = &a->settings.mover;
    character_share_settings(self);
    character_keep_capsule(self);
    if (!self->capsule) {
        return agent_fit(a, turn, unit(mover->up), false, fitted);
    }
    *fitted = (fit){.radius = mover->radius,
                    .height = most(mover->height, 2 * mover->radius),
                    .up = unit(mover->up),
                    .is_exact = true};
    return true;
}

static void followed(agent *a, const basis *turn, bool has_woken) {
    character *self = (character *)a;
    fh_world *world = a->space->world;
    if (has_woken && self->has_state) {
        fh_character_set_respawn_point(world, a->character, self->state.respawn_point);
        fh_character_set_yaw(world, a->character, self->state.yaw);
    }
    if (has_woken || !same(a->fields->velocity, self->state.velocity)) {
        bool is_taken = fh_character_set_velocity(world, a->character, a->fields->velocity) == FH_OK;
        agent_require(a, is_taken, COMPLAINT_VELOCITY,
                      "Its velocity was set to NaN or to over 10,000 m/s, which is ignored.");
        self->state.velocity = a->fields->velocity;
    }
    if (self->front != FRONT_NONE && (has_woken || !same_basis(turn, &self->shown_turn))) {
        fh_character_state now;
        fh_character_get_state(world, a->character, &now);
        fh_vec3 facing = scaled(column(turn, 2), self->front == FRONT_POSITIVE_Z ? 1 : -1);
        fh_character_set_yaw(world, a->character,
                             now.yaw + (float)fh_atan2(dot(cross(now.facing, facing), a->up), dot(now.facing, facing)));
        self->shown_turn = *turn;
    }
}

static void restored(agent *a) {
    character *self = (character *)a;
    self->has_state = fh_character_get_state(a->space->world, a->character, &self->state) == FH_OK || self->has_state;
    self->state.velocity = a->fields->velocity;
    self->shown_turn = gd_Node3D_get_global_transform(a->base.object).basis;
    self->shown.up = a->fields->up;
    character_share_settings(self);
    character_keep_capsule(self);
}

const agent_kind CHARACTER_KIND = {true, configure, followed, restored};

static void read_button(character *self, const gd_name *action, bool *button) {
    if (is_action(&self->agent.base, action, &self->has_complained)) {
        /* A tap may be over before the tick comes. */
        *button = gd_Input_is_action_pressed(action, false) || gd_Input_is_action_just_pressed(action, false);
    }
}

void character_read_actions(character *self) {
    gd_object *node = self->agent.base.object;
    read_button(self, &self->jump_action, &self->input.jump);
    read_button(self, &self->crouch_action, &self->input.crouch);
    read_button(self, &self->sprint_action, &self->input.sprint);
    read_button(self, &self->drop_action, &self->input.drop_through);
    fh_stick stick;
    if (!read_stick(&self->agent.base, &self->move_actions, &self->has_complained, &stick)) {
        return;
    }
    gd_object *camera = gd_Viewport_get_camera_3d(gd_Node_get_viewport(node));
    basis view = camera ? gd_Node3D_get_global_transform(camera).basis : NO_TURN;
    fh_vec3 up = unit(self->agent.settings.mover.up);
    /* Taken from the camera's right, so that one that looks straight down has a forward too. */
    self->input.move = fh_camera_relative_move(cross(up, column(&view, 0)), up, stick);
    if (self->input.fly || self->state.locomotion == FH_LOCOMOTION_SWIMMING) {
        self->input.move =
            along(self->input.move, up, (float)(self->input.fly && self->input.jump) - (float)self->input.crouch);
    }
}

/* ---- To the node ---- */

static void show_turn(character *self) {
    gd_object *node = self->agent.base.object;
    basis turn = basis_of(self->state.rotation);
    float sign = self->front == FRONT_POSITIVE_Z ? 1 : -1;
    turn = from_columns(scaled(column(&turn, 0), sign), column(&turn, 1), scaled(column(&turn, 2), sign));
    if (length(sub(unit(column(&self->shown_turn, 2)), column(&turn, 2))) +
            length(sub(unit(column(&self->shown_turn, 1)), column(&turn, 1))) <
        LEAST_TURN) {
        return;
    }
    fh_vec3 scale = gd_Node3D_get_scale(node);
    gd_Node3D_set_global_transform(node, &(transform){turn, self->agent.origin});
    gd_Node3D_set_scale(node, scale);
    transform now = gd_Node3D_get_global_transform(node);
    self->shown_turn = now.basis;
    self->agent.origin = now.origin;
}

static void animate(const character *self, bool has_changed) {
    gd_object *animator =
        self->animator.opaque ? gd_Node_get_node_or_null(self->agent.base.object, &self->animator) : NULL;
    fh_animation clip = self->state.animation;
    if (!animator) {
        return;
    }
    gd_name name = name_of(animation_name(clip));
    if (is_a(animator, "AnimationPlayer")) {
        bool plays_once = clip == FH_ANIMATION_JUMP || clip == FH_ANIMATION_MANTLE || clip == FH_ANIMATION_WALL_JUMP;
        if (gd_AnimationMixer_has_animation(animator, &name) &&
            (has_changed || !(plays_once || gd_AnimationPlayer_is_playing(animator)))) {
            gd_AnimationPlayer_play(animator, &name, has_changed ? BLEND_TIME : 0, 1, false);
        }
    } else if (has_changed && is_a(animator, "AnimationTree")) {
        gd_object *machine = gd_AnimationTree_get_tree_root(animator);
        if (is_a(machine, "AnimationNodeStateMachine") && gd_AnimationNodeStateMachine_has_node(machine, &name)) {
            gd_name key = name_of("parameters/playback");
            gd_variant value = gd_Object_get(animator, &key);
            gd_object *playback = NULL;
            variant_read(&value, TYPE(OBJECT), &playback);
            if (playback) {
                gd_AnimationNodeStateMachinePlayback_travel(playback, &name, true);
            }
            engine.variant_destroy(&value);
            engine_release(TYPE(STRING_NAME), &key);
        }
        unreference(machine);
    }
    engine_release(TYPE(STRING_NAME), &name);
}

/* A handler may free the node, so nothing of it is read here. */
static void emit_events(uint64_t id, const fh_character_events *events, const fh_character_state *state,
                        bool has_new_clip) {
    const struct {
        bool happened;
        const char *signal, *word;
        const float *number;
    } all[] = {
        {events->flags & FH_EVENT_JUMPED, "jumped", NULL, NULL},
        {events->flags & FH_EVENT_LAUNCHED, "launched", NULL, NULL},
        {events->flags & FH_EVENT_LEFT_GROUND, "left_ground", NULL, NULL},
        {events->flags & FH_EVENT_HIT_WALL, "hit_wall", NULL, NULL},
        {events->flags & FH_EVENT_HIT_CEILING, "hit_ceiling", NULL, NULL},
        {events->flags & FH_EVENT_LANDED, "landed", NULL, &events->impact_speed},
        {events->flags & FH_EVENT_STEPPED, "stepped", NULL, NULL},
        {events->flags & FH_EVENT_CRUSHED, "crushed", NULL, NULL},
        {events->flags & FH_EVENT_RESPAWNED, "respawned", NULL, NULL},
        {events->flags & FH_EVENT_CHANGED_LOCOMOTION, "locomotion_changed", locomotion_name(state->locomotion), NULL},
        {has_new_clip, "animation_changed", animation_name(state->animation), NULL}};
    for (size_t i = 0; i < COUNT(all); i++) {
        gd_object *node = all[i].happened ? engine.object_of(id) : NULL;
        if (node) {
            gd_name word = name_of(all[i].word ? all[i].word : "");
            gd_variant argument = all[i].number ? variant_of(TYPE(FLOAT), &(double){*all[i].number})
                                                : variant_of(TYPE(STRING_NAME), &word);
            emit(node, all[i].signal, &argument, all[i].word || all[i].number);
            engine.variant_destroy(&argument);
            engine_release(TYPE(STRING_NAME), &word);
        }
    }
}

void character_move(character *self, double dt, bool by_hand) {
    agent *a = &self->agent;
    if (!agent_is_usable(a)) {
        return;
    }
    /* More than any one step can add to its speed. */
    const fh_character_settings *s = &a->settings;
    float gain =
        s->jump.speed + s->walk.speed * s->walk.sprint_speed_scale + s->fly.speed + length(self->state.knockback);
    float speed = is_within(a->fields->velocity, FH_MAX_SPEED) ? length(a->fields->velocity) : 0;
    fh_mover_state start;
    if (agent_begin_move(a, dt, by_hand,
                         (speed + gain) * (float)dt + length(self->input.root_displacement) + s->parkour.mantle_height,
                         &start) != AGENT_READY) {
        return;
    }
    fh_world *world = a->space->world;
    agent_require(a, fh_character_set_input(world, a->character, &self->input) == FH_OK, COMPLAINT_INPUT,
                  "Its input is out of range, and is ignored.");
    fh_character_step(world, a->character, (float)dt);
    fh_character_state before = self->state;
    bool is_first = !self->has_state;
    fh_character_events events;
    fh_move_result result;
    fh_character_get_state(world, a->character, &self->state);
    fh_character_get_events(world, a->character, &events);
    fh_mover_get_result(world, a->occupant.mover, &result);
    self->has_state = true;
    a->fields->velocity = self->state.velocity;
    report_contacts(a, &result, result.displacement, true);
    push_rigid_bodies(a, &result, scaled(self->input.move, s->walk.speed), (float)dt);
    smooth_steps(a, events.stepped_height, (float)dt);
    agent_end_move(a);
    report_motion(a, to_vec(shifted(self->state.position, scaled(a->to_feet, -1))), result.displacement, (float)dt);
    a->fields->real_velocity = self->state.world_velocity;
    if (self->front != FRONT_NONE) {
        show_turn(self);
    }
    character_keep_capsule(self);
    if (events.flags & FH_EVENT_RESPAWNED) {
        gd_Node_reset_physics_interpolation(a->base.object);
    }
    bool has_new_clip = is_first || before.animation != self->state.animation;
    animate(self, has_new_clip);
    fh_character_state after = self->state;
    emit_events(engine.id_of(a->base.object), &events, &after, has_new_clip);
}

bool character_begin_change(character *self) {
    agent *a = &self->agent;
    if (!agent_is_usable(a)) {
        return false;
    }
    agent_release_hold(a, true);
    a->idle_ticks = 0;
    return agent_follow(a) == AGENT_READY;
}

void character_end_change(character *self) {
    agent *a = &self->agent;
    fh_character_get_state(a->space->world, a->character, &self->state);
    self->has_state = true;
    a->fields->velocity = self->state.velocity;
}
