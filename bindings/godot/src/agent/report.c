/* Tells Godot what came of a move, as CharacterBody3D would. */
#include "agent/agent.h"

#include "engine/properties.h"

/* A smoothing offset of less than this many metres ends. */
#define SETTLED_OFFSET 1e-4F

typedef struct reporter {
    agent *agent;
    fh_vec3 travel, remainder;
    uint32_t count;
} reporter;

bool identify(const agent *self, touch touched, motion_collision *hit) {
    space *s = self->space;
    part *p = part_of(s, touched.collider);
    fh_mover_settings settings;
    if (p) {
        solid *body = p->solid;
        p->touched_at = body->touched_at = s->tick;
        hit->collider = body->rid;
        hit->collider_id = body->owner;
        hit->collider_shape = (int32_t)p->index;
        hit->collider_angular_velocity = body->spin;
        hit->collider_velocity = add(body->look.belt, cross(body->spin, sub(hit->position, body->pose.origin)));
        gd_object *state = body->mode == BODY_STATIC ? NULL : gd_PhysicsServer3D_body_get_direct_state(body->rid);
        if (state) {
            hit->collider_angular_velocity = gd_PhysicsDirectBodyState3D_get_angular_velocity(state);
            hit->collider_velocity = gd_PhysicsDirectBodyState3D_get_velocity_at_local_position(
                state, sub(hit->position, body->pose.origin));
        }
        return true;
    }
    if (fh_mover_get_settings(s->world, touched.mover, &settings) != FH_OK) {
        return false;
    }
    const agent *other = settings.user_data;
    hit->collider = other->occupant.rid;
    hit->collider_id = engine.id_of(other->base.object);
    hit->collider_shape = (int32_t)other->shapes.outline.largest_index;
    hit->collider_velocity = other->fields->real_velocity;
    return true;
}

void report_slide(agent *self, uint32_t index, touch touched, const motion_collision *hit, fh_vec3 travel,
                  fh_vec3 remainder) {
    motion_result *result = (motion_result *)self->slides.items + index;
    self->touches[index] = touched;
    result->travel = travel;
    result->remainder = remainder;
    result->depth = self->fields->margin;
    result->collision_count = 1;
    result->collisions[0] = *hit;
    result->collisions[0].depth = result->depth;
    result->collisions[0].local_shape = (int32_t)self->shapes.outline.largest_index;
}

static void report_ground(reporter *r, const fh_ground *ground, bool presses) {
    body_fields *f = r->agent->fields;
    /* On the edge of a step, and wedged between slopes, the contact is steeper than any floor. */
    float flattest = cosf(f->floor_max_angle + FLOOR_ANGLE_TOLERANCE);
    f->floor_normal = dot(ground->face_normal, f->up) >= flattest ? ground->face_normal
                      : dot(ground->normal, f->up) >= flattest    ? ground->normal
                                                                  : f->up;
    motion_collision hit = {.position = to_vec(ground->point), .normal = f->floor_normal};
    touch touched = {ground->collider, ground->mover};
    if (identify(r->agent, touched, &hit)) {
        f->platform_velocity = hit.collider_velocity;
        f->platform_angular_velocity = hit.collider_angular_velocity;
        if (presses) {
            report_slide(r->agent, r->count++, touched, &hit, r->travel, r->remainder);
        }
    }
}

void report_floor(agent *self, const fh_ground *ground) {
    self->fields->floor = true;
    report_ground(&(reporter){.agent = self}, ground, false);
}

void report_nothing(agent *self) {
    body_fields *f = self->fields;
    f->floor = f->wall = f->ceiling = false;
    f->floor_normal = f->wall_normal = f->ceiling_normal = f->platform_velocity = f->platform_angular_velocity = ZERO;
    show_slides(f, &self->slides, 0);
}

bool report_contacts(agent *self, const fh_move_result *result, fh_vec3 wish, bool presses_floor) {
    body_fields *f = self->fields;
    bool floats = !self->kind->is_character && f->motion_mode == MOTION_FLOATING;
    const fh_ground *ground = &result->state.ground;
    reporter r = {self, result->displacement, sub(wish, result->displacement), 0};

    f->floor = result->state.on_ground && !floats;
    f->wall = f->ceiling = false;
    f->floor_normal = f->wall_normal = f->ceiling_normal = f->platform_velocity = f->platform_angular_velocity = ZERO;
    if (f->floor) {
        report_ground(&r, ground, presses_floor);
    }
    float hardest = -INFINITY;
    for (const fh_contact *c = result->contacts; c < result->contacts + result->contact_count; c++) {
        motion_collision hit = {.position = to_vec(c->point), .normal = c->normal};
        bool is_floor = c->kind == FH_CONTACT_FLOOR && !floats;
        bool is_told = is_floor && f->floor && presses_floor && c->collider.index == ground->collider.index &&
                       c->mover.index == ground->mover.index;
        touch touched = {c->collider, c->mover};
        if (is_told || !identify(self, touched, &hit)) {
            continue;
        }
        report_slide(self, r.count++, touched, &hit, r.travel, r.remainder);
        float rise = floats ? 0 : dot(c->normal, f->up);
        float flattest = cosf(f->floor_max_angle + FLOOR_ANGLE_TOLERANCE);
        if (!floats && -rise >= flattest) {
            f->ceiling = true;
            f->ceiling_normal = c->normal;
        } else if (!is_floor && (floats || rise < flattest || !c->mover.generation) && c->closing_speed > hardest) {
            f->wall = true;
            f->wall_normal = c->normal;
            hardest = c->closing_speed;
        }
    }
    show_slides(f, &self->slides, r.count);
    return r.count > 0;
}

void report_motion(agent *self, fh_vec3 origin, fh_vec3 own_motion, float dt) {
    body_fields *f = self->fields;
    f->previous_position = self->moved_from = self->origin;
    f->real_velocity = scaled(sub(origin, self->origin), 1 / dt);
    f->last_motion = own_motion;
    agent_write_origin(self, origin);
}

void push_rigid_bodies(agent *self, const fh_move_result *result, fh_vec3 velocity, float dt) {
    /* The rigid bodies are not rolled back, so a replay must not push them again. */
    if (self->push_force == 0 || self->tick < self->space->tick) {
        return;
    }
    for (const fh_contact *c = result->contacts; c < result->contacts + result->contact_count; c++) {
        const part *p = c->kind == FH_CONTACT_FLOOR ? NULL : part_of(self->space, c->collider);
        gd_object *state =
            p && p->solid->mode > BODY_KINEMATIC ? gd_PhysicsServer3D_body_get_direct_state(p->solid->rid) : NULL;
        if (state) {
            fh_vec3 way = scaled(result->state.on_ground ? unit(slide(c->normal, self->fields->up)) : c->normal, -1);
            fh_vec3 arm = sub(to_vec(c->point), p->solid->pose.origin);
            float closing =
                dot(sub(velocity, gd_PhysicsDirectBodyState3D_get_velocity_at_local_position(state, arm)), way);
            /* No more than brings the body up to the character's speed. */
            float impulse =
                least(self->push_force * dt, closing / (float)gd_PhysicsDirectBodyState3D_get_inverse_mass(state));
            if (impulse > 0) {
                gd_PhysicsServer3D_body_apply_central_impulse(p->solid->rid, scaled(way, impulse));
            }
        }
    }
}

void smooth_steps(agent *self, float stepped_height, float dt) {
    const fh_mover_settings *mover = &self->settings.mover;
    float limit = 2 * most(mover->step_height, mover->snap_distance);
    float offset = most(least(self->step_offset - stepped_height, limit), -limit);
    self->step_offset =
        offset != 0 && self->smoothing_time > 0 ? offset * (float)fh_exp(-dt / self->smoothing_time) : 0;
    self->step_offset = fabsf(self->step_offset) < SETTLED_OFFSET ? 0 : self->step_offset;
}

void get_step_smoothing_offset(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    const agent *a = self;
    *(fh_vec3 *)result = scaled(gd_CharacterBody3D_get_up_direction(a->base.object), a->step_offset);
}

void add_agent_properties(property_list *list, double push_force) {
    const property_def properties[] = {
        {"step_smoothing_time",
         "",
         STORE_FLOAT,
         offsetof(agent, smoothing_time),
         FH_UNIT_SECONDS,
         0,
         10,
         {0.1},
         NULL,
         "The time in which [method get_step_smoothing_offset] loses 63% of its length. 0 turns it off."},
        {"rigid_push_force",
         "",
         STORE_FLOAT,
         offsetof(agent, push_force),
         FH_UNIT_NONE,
         0,
         1e9,
         {push_force},
         NULL,
         "The force, in newtons, with which it pushes a [RigidBody3D] that is in its way. It never pushes one faster "
         "than it is itself trying to go. At 0 it pushes nothing, as a [CharacterBody3D] does."}};
    add_properties(list, properties, COUNT(properties));
}
