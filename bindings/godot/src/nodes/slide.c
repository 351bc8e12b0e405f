#include "nodes/slide.h"

/* A velocity that leaves the floor by less than this share of its length goes along it. */
#define ALONG_FLOOR_SHARE 1e-3F
/* A floating body that lost less than this share of its way has lost none. */
#define LOST_SHARE 1e-3F
/* Godot stops a floating body within this many radians more than wall_min_slide_angle. */
#define SLIDE_ANGLE_TOLERANCE 0.01F

typedef struct sliding {
    agent *agent;
    body_fields *fields;
    fh_world *world;
    float dt;
    fh_vec3 free_axes; /* 0 for one that is locked, and otherwise 1. */
    fh_mover_state start;
    fh_move_result result;
} sliding;

static fh_vec3 unlocked(const sliding *s, fh_vec3 a) {
    return vec(a.x * s->free_axes.x, a.y * s->free_axes.y, a.z * s->free_axes.z);
}

static void move(sliding *s, fh_vec3 displacement, fh_move_mode mode) {
    fh_mover_move(s->world, s->agent->occupant.mover, &(fh_move){.displacement = displacement, .mode = mode},
                  &s->result);
}

/* Sets it down if there is a floor within floor_snap_length. */
static bool snap(sliding *s) {
    float depth = most(s->fields->floor_snap_length, s->fields->margin);
    fh_move down = {.displacement = scaled(s->fields->up, -least(depth, FH_MAX_HEIGHT))};
    bool lands = fh_mover_try_move(s->world, s->agent->occupant.mover, &down, 0, &s->result) == FH_OK &&
                 s->result.state.on_ground;
    if (lands) {
        move(s, down.displacement, FH_MOVE_WALK);
    }
    return lands;
}

static bool is_head_on(fh_vec3 way, fh_vec3 normal, float angle) {
    return angle > 0 && !is_zero(way) && -dot(unit(way), normal) > cosf(angle);
}

/* ---- Grounded ---- */

/* The library keeps the horizontal pace on any slope. Godot slows it uphill, or with floor_constant_speed keeps the
 * pace along the slope. */
static fh_vec3 on_slope(const body_fields *f, fh_vec3 motion) {
    fh_vec3 normal = f->floor_normal;
    fh_vec3 level = slide(motion, f->up);
    float flatness = dot(normal, f->up);
    if (!f->floor || flatness <= 0) {
        return level;
    }
    if (!f->floor_stop_on_slope && dot(motion, normal) < 0 && (is_zero(level) || !f->floor_constant_speed)) {
        return slide(slide(motion, normal), f->up);
    }
    float gradient = -dot(unit(level), normal) / flatness;
    float squared = 1 + gradient * gradient;
    return scaled(level, f->floor_constant_speed ? 1 / sqrtf(squared) : gradient > 0 ? 1 / squared : 1);
}

/* What the library's carrying lacks, or has too much of. Sets the velocity that the floor then gives it. */
static fh_vec3 correct_carrying(const sliding *s, fh_vec3 *carried) {
    const part *floor = s->start.on_ground ? part_of(s->agent->space, s->start.ground.collider) : NULL;
    *carried = s->start.carried_velocity;
    if (!floor) {
        return ZERO;
    }
    const solid *body = floor->solid;
    bool carries = body->look.layer & s->fields->platform_floor_layers;
    fh_vec3 more =
        carries ? cross(body->spin, between(to_pos(body->pose.origin), s->start.position)) : scaled(*carried, -1);
    *carried = add(*carried, more);
    return scaled(slide(more, s->fields->up), s->dt);
}

static fh_vec3 clipped(fh_vec3 velocity, fh_vec3 normal) {
    return dot(velocity, normal) < 0 ? slide(velocity, normal) : velocity;
}

/* Walls take the horizontal speed that goes into them, and a corner takes all of it. */
static fh_vec3 after_walls(const sliding *s, fh_vec3 level, float rise) {
    const body_fields *f = s->fields;
    fh_vec3 first = ZERO;
    for (const fh_contact *c = s->result.contacts; c < s->result.contacts + s->result.contact_count; c++) {
        fh_vec3 facing = unit(slide(c->normal, f->up));
        if (c->kind == FH_CONTACT_FLOOR || same(c->normal, f->ceiling_normal) || dot(level, facing) >= 0) {
            continue;
        }
        level = rise > 0 ? slide(clipped(along(level, f->up, rise), c->normal), f->up) : slide(level, facing);
        if (dot(level, first) < -LOST_SHARE * length(level)) {
            return ZERO;
        }
        first = facing;
    }
    return level;
}

static void change_velocity(const sliding *s, bool was_on_floor) {
    body_fields *f = s->fields;
    float rise = dot(f->velocity, f->up);
    fh_vec3 level = slide(f->velocity, f->up);
    fh_vec3 velocity = f->velocity;
    if (f->wall) {
        bool stops = was_on_floor && is_head_on(level, unit(slide(f->wall_normal, f->up)), f->wall_min_slide_angle);
        velocity = along(stops ? ZERO : after_walls(s, level, rise), f->up, rise);
    }
    if (f->ceiling && rise > 0) {
        velocity = f->slide_on_ceiling ? clipped(velocity, f->ceiling_normal) : slide(velocity, f->up);
    } else if (f->ceiling && f->slide_on_ceiling && dot(level, f->ceiling_normal) < 0) {
        velocity = scaled(f->up, rise);
    }
    f->velocity = f->floor && rise <= 0 ? slide(velocity, f->up) : velocity;
}

static void leave_platform(const sliding *s, fh_vec3 carried) {
    body_fields *f = s->fields;
    /* The script's velocity carries it from here, so the library's must not. */
    if (!is_zero(s->result.state.carried_velocity)) {
        fh_mover_set_carried_velocity(s->world, s->agent->occupant.mover, ZERO);
    }
    if (f->platform_on_leave != LEAVE_DO_NOTHING) {
        bool sinks = f->platform_on_leave == LEAVE_ADD_UPWARD_VELOCITY && dot(carried, f->up) < 0;
        f->velocity = add(f->velocity, sinks ? slide(carried, f->up) : carried);
    }
}

static void be_launched(const sliding *s) {
    fh_collider_state pad;
    fh_collider_settings settings;
    if (fh_collider_get_state(s->world, s->result.pad, &pad) == FH_OK &&
        fh_collider_get_settings(s->world, s->result.pad, &settings) == FH_OK) {
        s->fields->velocity = fh_quat_rotate(pad.rotation, settings.surface.launch);
        s->fields->floor = false;
    }
}

static bool slide_grounded(sliding *s) {
    body_fields *f = s->fields;
    bool was_on_floor = f->floor;
    fh_vec3 motion = scaled(f->velocity, s->dt);
    float rise = dot(motion, f->up);
    if (s->agent->was_placed && was_on_floor && !s->start.on_ground && rise <= 0 && snap(s)) {
        s->start = s->result.state;
    }
    fh_vec3 wish = motion;
    bool walks = s->start.on_ground &&
                 (rise <= 0 || (was_on_floor && dot(motion, f->floor_normal) <= ALONG_FLOOR_SHARE * length(motion)));
    if (walks) {
        wish = rise > 0 ? slide(motion, f->up) : on_slope(f, motion);
    }
    fh_vec3 facing = unit(slide(f->wall_normal, f->up));
    if (was_on_floor && f->wall && is_head_on(slide(wish, f->up), facing, f->wall_min_slide_angle)) {
        wish = along(scaled(facing, dot(wish, facing)), f->up, dot(wish, f->up));
    }
    fh_vec3 carried;
    wish = add(wish, correct_carrying(s, &carried));
    /* A walk drops this part anyway. It keeps rounding from turning the walk into a jump. */
    move(s, walks ? along(wish, f->up, least(rise, -ALONG_FLOOR_SHARE * length(wish))) : wish, FH_MOVE_WALK);
    bool collides = report_contacts(s->agent, &s->result, motion, !walks || dot(motion, f->floor_normal) < 0);
    push_rigid_bodies(s->agent, &s->result, f->velocity, s->dt);
    change_velocity(s, was_on_floor);
    if (!f->floor) {
        leave_platform(s, carried);
    }
    if (s->result.pad.generation) {
        be_launched(s);
    }
    return collides;
}

/* ---- Floating ---- */

static bool slide_floating(sliding *s) {
    body_fields *f = s->fields;
    fh_vec3 motion = scaled(f->velocity, s->dt);
    float least_angle = f->wall_min_slide_angle > 0 ? f->wall_min_slide_angle + SLIDE_ANGLE_TOLERANCE : 0;
    bool stops = f->wall && is_head_on(motion, f->wall_normal, least_angle);
    move(s, stops ? scaled(f->wall_normal, dot(motion, f->wall_normal)) : motion, FH_MOVE_FLY);
    bool collides = report_contacts(s->agent, &s->result, motion, false);
    push_rigid_bodies(s->agent, &s->result, f->velocity, s->dt);
    /* Godot slides along one wall at the body's whole speed. */
    float lost = length(motion) - length(s->result.displacement);
    if (s->result.contact_count == 1 && lost > LOST_SHARE * length(motion) &&
        !is_head_on(motion, f->wall_normal, least_angle)) {
        fh_vec3 first = s->result.displacement;
        fh_vec3 onward = slide(motion, f->wall_normal);
        move(s, length(onward) > LOST_SHARE * length(motion) ? scaled(unit(onward), lost) : ZERO, FH_MOVE_FLY);
        s->result.displacement = add(s->result.displacement, first);
    }
    if (!is_zero(s->result.state.carried_velocity)) {
        fh_mover_set_carried_velocity(s->world, s->agent->occupant.mover, ZERO);
    }
    return collides;
}

/* ---- Both ---- */

static float freedom(gd_object *node, int axis) { return gd_PhysicsBody3D_get_axis_lock(node, 1 << axis) ? 0 : 1; }

static sliding begin(agent *self, double dt) {
    gd_object *node = self->base.object;
    sliding s;
    s.agent = self;
    s.fields = self->fields;
    s.world = self->space->world;
    s.dt = (float)dt;
    s.free_axes = vec(freedom(node, 0), freedom(node, 1), freedom(node, 2));
    return s;
}

/* Where the node goes. Along a locked axis it stays, and the mover is brought back to it before the next move. */
static fh_vec3 end_origin(const sliding *s) {
    agent *self = s->agent;
    fh_vec3 origin = to_vec(shifted(s->result.state.position, scaled(self->to_feet, -1)));
    fh_vec3 locked = sub(vec(1, 1, 1), s->free_axes);
    fh_vec3 kept =
        add(unlocked(s, origin), vec(self->origin.x * locked.x, self->origin.y * locked.y, self->origin.z * locked.z));
    self->to_feet = add(self->to_feet, sub(origin, kept));
    return kept;
}

bool slide_body(agent *self, double dt, bool by_hand) {
    body_fields *f = self->fields;
    if (!agent_require(
            self,
            is_within(scaled(f->velocity, (float)least((float)dt, FH_MAX_TIME_STEP)), FH_MAX_DISPLACEMENT / 2) ||
                !(dt > 0),
            COMPLAINT_VELOCITY, "Its velocity is NaN, infinite or too large, so it does not move.")) {
        return false;
    }
    sliding s = begin(self, dt);
    f->velocity = unlocked(&s, f->velocity);
    readiness ready = agent_begin_move(self, dt, by_hand, length(f->velocity) * s.dt, &s.start);
    if (ready != AGENT_READY) {
        if (ready == AGENT_FREE) {
            report_nothing(self);
            report_motion(self, along(self->origin, f->velocity, s.dt), scaled(f->velocity, s.dt), s.dt);
        }
        return false;
    }

    bool collides = f->motion_mode == MOTION_FLOATING ? slide_floating(&s) : slide_grounded(&s);
    smooth_steps(self, s.result.stepped_height, s.dt);
    agent_end_move(self);
    report_motion(self, end_origin(&s), s.result.displacement, s.dt);
    return collides;
}

void snap_body(agent *self) {
    body_fields *f = self->fields;
    if (f->floor || f->motion_mode == MOTION_FLOATING) {
        return;
    }
    tick_begin_frame(self->space, self->own_dt);
    if (agent_follow(self) != AGENT_READY) {
        return;
    }
    sliding s = begin(self, self->space->dt);
    exceptions_hide(self->space, &self->occupant, true);
    bool lands = snap(&s);
    exceptions_hide(self->space, &self->occupant, false);
    if (lands) {
        report_floor(self, &s.result.state.ground);
        agent_write_origin(self, end_origin(&s));
    }
}
