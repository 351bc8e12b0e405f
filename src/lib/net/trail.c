#include "net/trail.h"

#include "character/character.h"
#include "foothold/clock.h"

#define HOLD_FADE_TIME 0.3F /* s */
#define LONGEST_HOP 1.5F    /* s in the air for which a carrier keeps its hold */
/* m. A puppet or a bare mover is moved between steps as a matter of course, so only a long way counts. */
#define SHORTEST_TELEPORT 1.0F
#define FAR_PER_NEAR 3.0

bool fh_was_teleported(const fh_world *world, uint32_t mover, fh_pos left_at, fh_vec3 left_up) {
    const mover_data *data = mover_at(world, mover);
    float moved = vec_length(pos_between(left_at, data->position));
    if (moved == 0 || moved > SHORTEST_TELEPORT) {
        return moved > 0;
    }
    /* A new up swings the feet round, and a mount takes its riders along. */
    bool has_other_cause = data->placed && (!vec_equal(data->up, left_up) || data->ground_mover.generation);
    return has_character(world, mover) && !data->settings.puppet && !has_other_cause;
}

static bool can_move(const fh_world *world, fh_collider_id collider) {
    return enabled_collider(world, collider) && !is_fixed(world, collider.index);
}

static fh_collider_id carrier_of(const fh_world *world, const mover_data *mover) {
    return can_move(world, mover->carrier)       ? mover->carrier
           : can_move(world, mover->ground_id)   ? mover->ground_id
           : can_move(world, mover->attached_to) ? mover->attached_to
                                                 : (fh_collider_id){0, 0};
}

static void follow_carrier(const fh_world *world, const mover_data *mover, bool at_once, footprint *print) {
    float dt = space_of(world)->dt;
    fh_collider_id carrier = carrier_of(world, mover);
    bool in_air = !carrier.generation && !mover_on_ground(mover);
    print->air_time = in_air ? min_float(print->air_time + dt, LONGEST_HOP) : 0;
    if (at_once || print->hold == 0 || !can_move(world, print->carrier)) {
        print->carrier = carrier;
        print->hold = at_once && carrier.generation ? 1 : 0;
    }
    if (!print->carrier.generation) {
        return;
    }
    bool holds = in_air ? print->air_time < LONGEST_HOP : memcmp(&carrier, &print->carrier, sizeof carrier) == 0;
    print->hold = clamp_float(print->hold + (holds ? dt : -dt) / HOLD_FADE_TIME, 0, 1);
    print->carrier_pose = collider_at(world, print->carrier.index)->now;
}

void fh_trail_note(trail *t, const fh_world *world, uint32_t mover, uint32_t tick, bool teleported) {
    const mover_data *data = mover_at(world, mover);
    footprint print = tick == t->first ? (footprint){0} : *print_at(t, tick - 1);
    teleported = teleported ||
                 (has_character(world, mover) && characters_of(world)->characters[mover].events & FH_EVENT_RESPAWNED);
    print.feet = data->position;
    print.up = data->up;
    print.height = data->height;
    print.teleports += teleported;
    follow_carrier(world, data, teleported || tick == t->first, &print);
    *print_at(t, tick) = print;
    t->last = tick;
}

trail_span fh_trail_span(const trail *t, double time) {
    uint32_t oldest = t->last - min_whole(t->last - t->first, t->length - 1);
    time = clamp_double(time, oldest, t->last);
    uint32_t from = (uint32_t)time;
    uint32_t to = min_whole(from + 1, t->last);
    bool is_cut = print_at(t, from)->teleports != print_at(t, to)->teleports;
    return (trail_span){is_cut ? to : from, to, (float)(time - from)};
}

fh_quat fh_quat_normalised(fh_quat q) {
    fh_pos axis = pos_of(vec(q.x, q.y, q.z));
    double scale = 1 / sqrt(pos_dot(axis, axis) + (double)q.w * (double)q.w);
    fh_vec3 scaled = vec_of(pos_scale(axis, scale));
    return (fh_quat){scaled.x, scaled.y, scaled.z, (float)((double)q.w * scale)};
}

pose fh_pose_blend(const pose *from, const pose *to, float share) {
    return (pose){fh_pos_blend(from->position, to->position, share),
                  fh_quat_blend(fh_quat_normalised(from->rotation), fh_quat_normalised(to->rotation), share)};
}

fh_quat fh_turn_between(const pose *from, const pose *to) {
    return fh_quat_multiply(fh_quat_normalised(to->rotation), fh_quat_inverse(fh_quat_normalised(from->rotation)));
}

fh_pos fh_carry_between(const pose *from, const pose *to, fh_pos place) {
    exact_rotation undone = fh_rotation_of(from->rotation);
    exact_rotation done = fh_rotation_of(to->rotation);
    return pos_add(to->position, rotation_apply(&done, rotation_undo(&undone, pos_sub(place, from->position))));
}

static sighting sight_print(const footprint *print, const fh_world *world, collider_pose_fn seen_pose,
                            const void *context) {
    sighting seen = {print->feet, print->up, print->height, fh_quat_identity()};
    if (print->hold > 0 && can_move(world, print->carrier)) {
        pose carrier = seen_pose(context, print->carrier.index);
        seen.feet = fh_pos_blend(seen.feet, fh_carry_between(&print->carrier_pose, &carrier, seen.feet), print->hold);
        /* A carrier that tilts does not tilt those on it, so only its turn about their up counts. */
        fh_quat turn = fh_turn_between(&print->carrier_pose, &carrier);
        double half = fh_atan2((double)vec_dot(vec(turn.x, turn.y, turn.z), seen.up), (double)turn.w);
        seen.turn = fh_quat_blend(seen.turn, fh_quat_from_axis_angle(seen.up, 2 * half), print->hold);
    }
    return seen;
}

sighting fh_trail_sight(const trail *t, trail_span span, const fh_world *world, collider_pose_fn seen_pose,
                        const void *context) {
    sighting from = sight_print(print_at(t, span.from), world, seen_pose, context);
    sighting to = sight_print(print_at(t, span.to), world, seen_pose, context);
    return (sighting){fh_pos_blend(from.feet, to.feet, span.share), span.share < 0.5F ? from.up : to.up,
                      from.height + (to.height - from.height) * span.share,
                      fh_quat_blend(from.turn, to.turn, span.share)};
}

static fh_pos feet_at(const trail *t, double time) {
    trail_span span = fh_trail_span(t, time);
    return fh_pos_blend(print_at(t, span.from)->feet, print_at(t, span.to)->feet, span.share);
}

double fh_seen_time(const trail *t, const trail *own, double present, double past_lag, float near_distance) {
    if (t == own) {
        return present;
    }
    if (!own || near_distance == 0) {
        return present - past_lag;
    }
    double distance = (double)vec_length(pos_between(feet_at(own, present), feet_at(t, present)));
    return present - past_lag * clamp_double((distance / (double)near_distance - 1) / (FAR_PER_NEAR - 1), 0, 1);
}
