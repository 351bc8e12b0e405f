/* What slopes, walls and ramps do to the velocity, and steering that does not drag. */
#include "character/character.h"
#include "geometry/shortest_move.h"

/* A face whose normal rises by less than this is a wall, which turns no fall into level speed. */
#define LEAST_LEAN 0.05F
/* A move that falls short by less than this share of its length was not held back, but only rounded. */
#define LEAST_SHORTFALL 1e-3F
/* Steering across the velocity adds at most as much speed as air.control_speed would, given this many times a second.
 * Otherwise it would be given anew in each step, and a strafe would gain more at a higher tick rate. */
#define STRAFE_RATE 30.0F

static bool is_floor_face(const stepper *s, fh_vec3 face) {
    float flatness = vec_dot(face, s->up);
    return flatness > 0 && flatness >= s->mover->walkable;
}

fh_vec3 fh_slope_pull(const stepper *s) {
    fh_vec3 face = s->mover->ground.face;
    float gravity = s->character->settings.momentum.slope_acceleration * s->gravity;
    fh_vec3 downhill = vec_reject(face, s->up);
    bool slopes = s->on_ground && is_floor_face(s, face) && vec_length(downhill) > LEVEL_TOLERANCE;
    return slopes ? vec_scale(downhill, gravity * vec_dot(face, s->up)) : vec_zero();
}

fh_vec3 fh_accelerate_in_air(stepper *s) {
    const fh_character_settings *settings = &s->character->settings;
    fh_vec3 start = s->level;
    fh_vec3 heading = vec_unit(s->move);
    float effort = vec_length(s->move);
    float limit = settings->air.control_speed > 0 ? settings->air.control_speed
                                                  : settings->walk.speed * sprint_scale(s->character);
    float most = settings->air.acceleration * effort * s->dt;
    float along = vec_dot(start, heading);
    float allowed_squared =
        max_float(limit * limit - vec_length_squared(start), 0) + limit * limit * STRAFE_RATE * s->dt;
    float reached = min_float(limit * effort, sqrtf(along * along + allowed_squared));
    float gain = clamp_float(reached - along, 0, most);
    s->level = vec_along(start, heading, gain);
    /* It accelerates for gain / most of the step, and has the whole gain for the rest. */
    float mean_gain = gain > 0 ? gain * (1 - gain / most / 2) : 0;
    return vec_scale(vec_along(start, heading, mean_gain), s->dt);
}

fh_vec3 fh_coast(stepper *s) {
    fh_vec3 start = s->level;
    s->level = vec_shorten(vec_along(start, fh_slope_pull(s), s->dt), FH_MAX_SPEED);
    return vec_scale(vec_add(start, s->level), s->dt / 2);
}

bool fh_is_above_launch_speed(const stepper *s) {
    float least = s->character->settings.momentum.ramp_launch_speed;
    return least > 0 && vec_length(vec_add(s->level, s->character->knockback)) > least;
}

float fh_rise_along(const stepper *s, fh_vec3 floor) {
    if (!is_floor_face(s, floor)) {
        return 0;
    }
    float rise = -vec_dot(vec_add(s->level, s->character->knockback), floor) / vec_dot(floor, s->up);
    return clamp_float(rise, -FH_MAX_SPEED, FH_MAX_SPEED);
}

float fh_rise_off_crest(const stepper *s) {
    const mover_data *mover = s->mover;
    /* No more than the steepest floor could give, since a push out of an overlap is part of the displacement too. */
    float steepest = sqrtf(1 - mover->walkable * mover->walkable) / mover->walkable;
    float most = min_float(steepest * vec_length(vec_add(s->level, s->character->knockback)), FH_MAX_SPEED);
    float rise = clamp_float((vec_dot(mover->displacement, s->up) - mover->stepped_height) / s->dt, -most, most);
    /* The move kept to the line of the slope, though on average it was in the air for half of the step. */
    return clamp_float(rise - s->gravity * s->dt / 2, -FH_MAX_SPEED, FH_MAX_SPEED);
}

/* What a wall has left of the velocity is not where the character is heading, and may be nothing. */
static void face_move(stepper *s) {
    if (vec_is_zero(s->must_face) && vec_is_zero(s->character->input.facing)) {
        s->must_face = s->move;
    }
}

void fh_clip_to_walls(stepper *s, fh_vec3 planned) {
    fh_vec3 shortfall = s->met.shortfall;
    if (vec_length(shortfall) <= LEAST_SHORTFALL * vec_length(vec_reject(planned, s->up))) {
        return;
    }
    fh_vec3 barred = vec_unit(shortfall);
    float made = max_float(vec_dot(vec_sub(planned, shortfall), barred) / s->dt, 0);
    fh_vec3 before = s->level;
    s->level = vec_along(before, barred, min_float(made - vec_dot(before, barred), 0));
    s->level = vec_length(s->level) > LEAST_SHORTFALL * vec_length(before) ? s->level : vec_zero();
    s->strain = vec_shorten(vec_add(s->strain, vec_sub(before, s->level)), FH_MAX_SPEED);
    face_move(s);
}

void fh_deflect(stepper *s, bool by_floors) {
    fh_vec3 velocity = own_velocity(s);
    plane faces[2 * MAX_PLANES]; /* Each gap is a speed: how fast the character parts from that face. */
    uint32_t count = 0;
    for (const blocker *face = s->met.blockers; face < s->met.blockers + s->met.blocker_count; face++) {
        if (by_floors || !face->is_floor) {
            faces[count++] = (plane){.normal = face->normal, .gap = vec_dot(velocity, face->normal) + face->receding};
        }
    }
    if (count == 0) {
        return;
    }
    /* The nearest velocity that closes on none of them. Zero is always one that does not. */
    fh_vec3 change = vec_neg(velocity);
    fh_shortest_push(faces, count, LEVEL_TOLERANCE * vec_length(velocity), FLT_MAX, &change);
    set_own_velocity(s, vec_add(velocity, change));
    if (s->mover->hit_wall) {
        face_move(s);
    }
}

fh_vec3 fh_steep_face(const stepper *s) {
    fh_vec3 flattest = vec_zero();
    for (const blocker *face = s->met.blockers; face < s->met.blockers + s->met.blocker_count; face++) {
        float lean = vec_dot(face->normal, s->up);
        if (!face->is_floor && !face->is_mover && lean > max_float(LEAST_LEAN, vec_dot(flattest, s->up))) {
            flattest = face->normal;
        }
    }
    return flattest;
}

void fh_keep_slide_speed(stepper *s, fh_vec3 before) {
    character_data *character = s->character;
    fh_vec3 downhill = vec_unit(vec_reject(character->steep_face, s->up));
    float own = max_float(vec_dot(vec_add(s->level, character->knockback), downhill), 0);
    float gained = clamp_float(vec_dot(before, downhill) - own, 0, FH_MAX_SPEED);
    character->knockback = vec_along(character->knockback, downhill, gained);
}
