/* A rider is a mover that stands on another, its mount. It goes wherever the mount's head does, but takes only the
 * mount's own velocity: a step, a crouch or a teleport moves it without speeding it up.
 *
 * A rider moves first, on its mount as that was, and is brought along once both have moved. So the order of their
 * moves does not matter, and the tick ends with the rider on the head. */
#include "mover/push/push.h"

/* A mount that is teleported by more than this many of its heights leaves its riders behind. */
#define LONGEST_FOLLOWED_TELEPORT 2.0F

typedef struct rider_search {
    fh_world *world;
    uint32_t mount;
    uint32_t depth;
} rider_search;

fh_pos fh_seat_of(const fh_world *world, const mover_data *rider) {
    return rider->has_seat ? rider->seat : capsule_top(capsule_at(world, rider->ground_mover.index));
}

fh_vec3 fh_follow_mount(const fh_world *world, mover_data *rider) {
    const mover_data *mount = mover_at(world, rider->ground_mover.index);
    fh_pos top = pos_offset(mount->position, vec_scale(mount->up, mount->height));
    fh_vec3 carry = pos_between(fh_seat_of(world, rider), top);
    rider->seat = top;
    rider->has_seat = true;
    rider->carried_velocity = vec_add(mount->carried_velocity, mount->own_velocity);
    float longest = vec_length(mount->tick.shift) + vec_length(mount->displacement) +
                    LONGEST_FOLLOWED_TELEPORT * mount->settings.height;
    return vec_length(carry) <= longest ? vec_shorten(carry, FH_MAX_DISPLACEMENT) : vec_zero();
}

fh_vec3 fh_velocity_for_riders(const solver *s, const journey *j, fh_vec3 from, fh_vec3 wish, bool walked, float dt) {
    fh_vec3 went = vec_sub(j->path.at, from);
    fh_vec3 level = vec_shorten(vec_flat(went), vec_length(vec_flat(wish)));
    float steepest = vec_length(level) * sqrtf(1 - s->walkable * s->walkable) / s->walkable;
    float rise = walked ? clamp_float(went.y - j->stepped_height, -steepest, steepest)
                 : j->ground.kind != FOOTING_NONE
                     ? 0
                     : clamp_float(went.y - j->stepped_height, min_float(wish.y, 0), max_float(wish.y, 0));
    return out_of_frame(&s->frame, vec_scale(vec(level.x, rise, level.z), 1 / dt));
}

static bounds reach_of_mount(const fh_world *world, uint32_t mount) {
    bounds box = capsule_bounds(capsule_at(world, mount));
    return bounds_grown(&box, vec_all(capsule_at(world, mount)->radius));
}

/* One that has only just landed from afar cannot be found from its mount, so it waits for the next tick. */
static bool is_due(const fh_world *world, uint32_t index) {
    const mover_data *rider = mover_at(world, index);
    uint32_t mount = rider->ground_mover.index;
    bounds reach = reach_of_mount(world, mount);
    bounds own = capsule_bounds(capsule_at(world, index));
    return rider->tick.progress != NOT_MOVED && mover_at(world, mount)->tick.progress == IN_PLACE &&
           capsule_at(world, index)->blocks && !rider->settings.puppet && bounds_overlap(&own, &reach) &&
           !fh_carrier_of(world, rider);
}

static void bring_along(fh_world *world, uint32_t index) {
    mover_data *rider = &movers_of(world)->movers[index];
    fh_vec3 carry = fh_follow_mount(world, rider);
    if (vec_is_zero(carry)) {
        return;
    }
    solver s;
    fh_solver_begin(&s, world, index, rider, &space_of(world)->workers[0]);
    fh_fence_crushers(&s, vec_zero());
    s.velocity = into_frame(&s.frame, rider->carried_velocity);
    attempt path;
    attempt_from(&path, vec_zero());
    path.traveller = has_had_triggers(world) ? rider : NULL;
    path.followed_to = vec_zero();
    cast_and_slide(&s, &path, into_frame(&s.frame, carry));
    fh_solver_finish(&s, &path, rider->contact_count, rider);
    rider->tick.brought = vec_add(rider->tick.brought, out_of_frame(&s.frame, path.at));
    rider->rests = false;
    show_mover(world, index);
}

static void bring_riders(fh_world *world, uint32_t mount, uint32_t depth);

static void visit_rider(void *context, uint32_t index) {
    const rider_search *search = context;
    const mover_data *rider = mover_at(search->world, index);
    if (is_riding_mover(search->world, rider) && rider->ground_mover.index == search->mount &&
        is_due(search->world, index)) {
        bring_along(search->world, index);
        bring_riders(search->world, index, search->depth + 1);
    }
}

static void bring_riders(fh_world *world, uint32_t mount, uint32_t depth) {
    if (mover_at(world, mount)->settings.carries_characters && depth < TALLEST_STACK) {
        movers_of(world)->movers[mount].tick.progress = IN_PLACE;
        bounds reach = reach_of_mount(world, mount);
        fh_grid_visit(world, &reach, visit_rider, &(rider_search){world, mount, depth});
    }
}

void fh_mover_end_move(fh_world *world, uint32_t index) {
    if (!is_riding_mover(world, mover_at(world, index))) {
        bring_riders(world, index, 0);
    } else if (is_due(world, index)) {
        bring_along(world, index);
        bring_riders(world, index, 0);
    }
}

void fh_movers_end_moves(fh_world *world) {
    for (uint32_t rank = 0; movers_of(world)->has_had_unequals && rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        if (mover_at(world, index)->tick.progress == MOVED && !is_riding_mover(world, mover_at(world, index))) {
            bring_riders(world, index, 0);
        }
    }
}
