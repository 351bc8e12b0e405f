/* The frames of the platforms. */
#include "navigation/map.h"

/* Poses of one period that a body's sweep is found from. */
#define SWEEP_SAMPLES 128U

/* Gives the turn since tick 0. */
static fh_quat pose_at(const nav_map *map, const moving_body *body, uint64_t tick, fh_pos *position) {
    fh_quat rotation = fh_quat_identity();
    map->def.pose(body->number, tick, position, &rotation, map->def.context);
    return fh_quat_multiply(rotation, body->from_home);
}

fh_pos fh_frame_to_world(const nav_map *map, uint32_t frame, uint64_t tick, fh_pos point) {
    if (frame == FIXED_FRAME) {
        return point;
    }
    const moving_body *body = &map->bodies.items[frame - 1];
    fh_pos position = body->home;
    fh_quat turn = pose_at(map, body, tick, &position);
    return pos_offset(position, fh_quat_rotate(turn, pos_between(body->home, point)));
}

fh_pos fh_frame_from_world(const nav_map *map, uint32_t frame, uint64_t tick, fh_pos point) {
    if (frame == FIXED_FRAME) {
        return point;
    }
    const moving_body *body = &map->bodies.items[frame - 1];
    fh_pos position = body->home;
    fh_quat turn = pose_at(map, body, tick, &position);
    return pos_offset(body->home, fh_quat_rotate(fh_quat_inverse(turn), pos_between(position, point)));
}

uint32_t fh_frame_of(const nav_map *map, const fh_world *world, fh_collider_id collider) {
    fh_collider_state state;
    if (map->bodies.count == 0 || fh_collider_get_state(world, collider, &state) != FH_OK) {
        return FIXED_FRAME;
    }
    uint32_t frame = fh_cell_get(&map->frame_of_key, cell_of_key(state.key));
    return frame == NONE ? FIXED_FRAME : frame;
}

bool fh_frames_create(nav_map *map, const fh_world *world, const fh_survey_platform *platforms) {
    for (uint32_t i = 0; i < map->def.platform_count; i++) {
        const fh_survey_platform *platform = &platforms[i];
        if (i == 0 || platform->body != platforms[i - 1].body) {
            moving_body body = {.number = platform->body,
                                .first_platform = i,
                                .period = ticks_in(map, platform->period),
                                .delay = ticks_in(map, platform->delay)};
            fh_quat rotation = fh_quat_identity();
            map->def.pose(body.number, 0, &body.home, &rotation, map->def.context);
            body.from_home = fh_quat_inverse(rotation);
            body.shape = (bounds){pos_all(DBL_MAX), pos_all(-DBL_MAX)};
            if (!ARRAY_PUSH(&map->counted, map->bodies, body)) {
                return false;
            }
        }
        map->bodies.items[map->bodies.count - 1].size++;
        fh_collider_state state = {0};
        fh_collider_get_state(world, platform->collider, &state);
        if (!ARRAY_PUSH(&map->counted, map->platform_keys, state.key) ||
            !fh_cell_set(&map->counted, &map->frame_of_key, cell_of_key(state.key), map->bodies.count)) {
            return false;
        }
    }
    return true;
}

void fh_frames_sweep(nav_map *map) {
    for (uint32_t i = 0; i < map->bodies.count; i++) {
        moving_body *body = &map->bodies.items[i];
        body->shape = body->shape.lower.x <= body->shape.upper.x ? body->shape : bounds_at(body->home);
        body->sweep = body->shape;
        float longest_gap = 0;
        for (unsigned corner = 0; corner < 8; corner++) {
            fh_pos point = {corner & 1 ? body->shape.upper.x : body->shape.lower.x,
                            corner & 2 ? body->shape.upper.y : body->shape.lower.y,
                            corner & 4 ? body->shape.upper.z : body->shape.lower.z};
            fh_pos last = point;
            for (uint64_t sample = 1; sample <= 2 * (uint64_t)SWEEP_SAMPLES; sample++) {
                uint64_t tick = sample <= SWEEP_SAMPLES
                                    ? body->delay * sample / SWEEP_SAMPLES
                                    : body->delay + body->period * (sample - SWEEP_SAMPLES) / SWEEP_SAMPLES;
                fh_pos now = fh_frame_to_world(map, i + 1, tick, point);
                bounds_include(&body->sweep, now);
                longest_gap = max_float(longest_gap, distance_between(last, now));
                last = now;
            }
        }
        body->sweep = bounds_grown(&body->sweep, vec_all(longest_gap));
    }
}
