/* Turns a mover to a new up. The turn is about the centre of the foot, which so keeps its distance from everything. */
#include "mover/push/push.h"

/* A turn that swings the head by less than this share of the radius cannot take it through anything. */
#define GENTLE_SWING_PER_RADIUS 0.5F

static void move_feet(mover_data *mover, fh_vec3 shift) {
    mover->position = pos_offset(mover->position, shift);
    if (mover_on_ground(mover)) {
        mover->ground.point = vec_sub(mover->ground.point, shift);
        mover->ground.base = vec_sub(mover->ground.base, shift);
    }
}

/* Moves it clear of what its head has swung into. False, and nothing is moved, if there is no room for that. */
static bool make_head_room(fh_world *world, uint32_t index, mover_data *mover) {
    solver s;
    fh_solver_begin(&s, world, index, mover, &space_of(world)->workers[0]);
    fh_fence_crushers(&s, vec_zero());
    fh_vec3 freed = fh_depenetrate(&s, vec_zero(), s.radius);
    fh_find_planes(&s, freed, 0);
    const plane *deepest = fh_deepest_plane(&s);
    if (deepest && deepest->gap < -s.skin) {
        return false;
    }
    move_feet(mover, out_of_frame(&s.frame, freed));
    return true;
}

void fh_mover_turn_up(fh_world *world, uint32_t index, fh_vec3 up) {
    mover_data *mover = &movers_of(world)->movers[index];
    float radius = mover->settings.radius;
    fh_vec3 unit = vec_unit(up);
    fh_vec3 swing = vec_sub(unit, mover->up);
    mover->settings.up = up;
    mover->up = unit;
    mover->turned_frame = !vec_equal(unit, vec_up(1));
    exact_rotation from_world = fh_rotation_of(fh_quat_between(unit, vec_up(1)));
    mover->from_world = matrix_of(&from_world);
    mover->rests = false;
    if (!mover->placed || vec_is_zero(swing)) {
        return;
    }
    move_feet(mover, vec_scale(swing, -radius));
    bool is_gentle =
        vec_length(swing) * max_float(mover->height - 2 * radius, radius) <= GENTLE_SWING_PER_RADIUS * radius;
    if (is_gentle && (mover->settings.puppet || make_head_room(world, index, mover))) {
        return;
    }
    mover->height = 2 * radius;
    if (vec_dot(mover->ground.normal, unit) < mover->walkable) {
        leave_ground(mover);
    }
}
