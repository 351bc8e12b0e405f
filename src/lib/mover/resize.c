/* Crouching, standing up, and turning to a new up. */
#include "mover/solver.h"

/* A turn that swings the head by less than this share of the radius is left to the unsticking. */
#define GENTLE_SWING_PER_RADIUS 0.5F

void fh_resize(solver *s, stance *now, float height, mover_data *mover) {
    float growth = height - mover->height;
    if (growth > 0) {
        float lacking = growth * (1 - fh_cast(s, now->at, vec_up(growth)));
        /* In the air, the legs may take the room that the head lacks. */
        if (lacking > s->touch && (mover_on_ground(mover) || fh_cast(s, now->at, vec_up(-lacking)) < 1)) {
            return;
        }
        now->at.y -= lacking > s->touch ? lacking : 0;
    }
    mover->height = height;
    mover->rested_at = 0;
    s->axis = height - 2 * s->radius;
    fh_solver_choose(s, ALL_COLLIDERS, 0);
}

void fh_mover_turn_up(mover_data *mover, fh_vec3 up) {
    float radius = mover->settings.radius;
    fh_vec3 unit = vec_unit(up);
    fh_vec3 swing = vec_sub(unit, mover->up);
    mover->settings.up = up;
    if (mover->placed && !vec_is_zero(swing)) {
        /* The turn is about the centre of the foot, which so keeps its distance from everything. */
        fh_vec3 shift = vec_scale(swing, -radius);
        mover->position = pos_offset(mover->position, shift);
        mover->ground.point = vec_sub(mover->ground.point, shift);
        mover->ground.base = vec_sub(mover->ground.base, shift);
        if (vec_length(swing) * max_float(mover->height - 2 * radius, radius) > GENTLE_SWING_PER_RADIUS * radius) {
            mover->height = 2 * radius;
            mover->ground.kind =
                vec_dot(mover->ground.normal, unit) >= mover->walkable ? mover->ground.kind : FOOTING_NONE;
        }
        if (!mover_on_ground(mover)) {
            mover->ground = no_footing();
            mover->ground_generation = 0;
        }
    }
    mover->up = unit;
    mover->turned_frame = !vec_equal(unit, vec_up(1));
    exact_rotation from_world = fh_rotation_of(fh_quat_between(unit, vec_up(1)));
    mover->from_world = matrix_of(&from_world);
    mover->rested_at = 0;
}
