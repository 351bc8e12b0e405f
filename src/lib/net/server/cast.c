/* Lag compensation: casts at the world as one player saw it. The world itself is never changed. A mover is tested where
 * its trail says that it was seen, and for a collider that has moved since, the cast is moved with it. */
#include "geometry/convex.h"
#include "net/server/server.h"
#include "world/query/arguments.h"

/* A ray is a capsule with no size, and a sphere is one with no length. */
typedef struct past_cast {
    const fh_server *server;
    fh_filter filter;
    bool is_ray, skip_back_faces;
    fh_capsule body;
    fh_vec3 path;
    double present; /* The time at which the player saw colliders. */
    uint32_t only;  /* The collider that is being tested, or NO_SLOT for all that have not moved. */
    bool found;
    fh_hit nearest;
} past_cast;

static const watched_collider *recently_moved(const fh_server *server, uint32_t index) {
    const watched_collider *w = index < server->collider_capacity ? server->colliders[index] : NULL;
    bool is_there = w && slot_matches(&space_of(server->world)->collider_slots, index, w->generation);
    return is_there && server->tick - w->moved_at < COLLIDER_TRAIL_LENGTH ? w : NULL;
}

static pose seen_collider(const void *context, uint32_t index) {
    const past_cast *cast = context;
    const watched_collider *w = recently_moved(cast->server, index);
    if (!w) {
        return collider_at(cast->server->world, index)->now;
    }
    uint32_t from = (uint32_t)cast->present;
    uint32_t to = min_whole(from + 1, cast->server->tick);
    return fh_pose_blend(&w->poses[from % COLLIDER_TRAIL_LENGTH], &w->poses[to % COLLIDER_TRAIL_LENGTH],
                         (float)(cast->present - from));
}

static bool accepts(const fh_filter *filter, fh_collider_id collider, fh_mover_id mover) {
    return !filter->accept || filter->accept(collider, mover, filter->context);
}

static bool accept_in_turn(fh_collider_id collider, fh_mover_id mover, void *context) {
    const past_cast *cast = context;
    bool in_turn = cast->only == NO_SLOT ? !recently_moved(cast->server, collider.index) : collider.index == cast->only;
    return in_turn && accepts(&cast->filter, collider, mover);
}

static void keep_nearest(past_cast *cast, const fh_hit *hit) {
    if (!cast->found || hit->distance < cast->nearest.distance) {
        cast->nearest = *hit;
        cast->found = true;
    }
}

static bool cast_at_colliders(past_cast *cast, const fh_capsule *body, fh_vec3 path, fh_hit *hit) {
    fh_filter filter = {.mask = cast->filter.mask,
                        .kinds = cast->filter.kinds & ~(uint32_t)FH_QUERY_MOVERS,
                        .accept = accept_in_turn,
                        .context = cast};
    const fh_world *world = cast->server->world;
    fh_ray ray = {body->feet, path, cast->skip_back_faces};
    return FH_OK == (cast->is_ray ? fh_world_cast_ray(world, &ray, &filter, hit)
                                  : fh_world_cast_capsule(world, body, path, &filter, hit));
}

static void cast_at_moved_collider(past_cast *cast, uint32_t index) {
    pose seen = seen_collider(cast, index);
    const pose *now = &collider_at(cast->server->world, index)->now;
    fh_quat turn = fh_turn_between(&seen, now);
    fh_capsule body = cast->body;
    body.feet = fh_carry_between(&seen, now, body.feet);
    body.up = fh_quat_rotate(turn, body.up);
    cast->only = index;
    fh_hit hit;
    if (cast_at_colliders(cast, &body, fh_quat_rotate(turn, cast->path), &hit)) {
        hit.point = fh_carry_between(now, &seen, hit.point);
        hit.normal = fh_quat_rotate(fh_quat_inverse(turn), hit.normal);
        keep_nearest(cast, &hit);
    }
}

static void cast_at_mover(past_cast *cast, fh_mover_id mover, double time) {
    const fh_world *world = cast->server->world;
    const trail *t = &cast->server->movers[mover.index].trail;
    sighting seen = fh_trail_sight(t, fh_trail_span(t, time), world, seen_collider, cast);
    float radius = capsule_at(world, mover.index)->radius;
    convex target =
        convex_upright(pos_sub(seen.feet, cast->body.feet), seen.up, radius, max_float(seen.height, 2 * radius));
    convex body = convex_upright(pos_zero(), cast->body.up, cast->body.radius, cast->body.height);
    double length = pos_length(pos_of(cast->path));
    impact met = {0};
    if (fh_sweep_capsule(&body, pos_unit(pos_of(cast->path)), length, &target, &met) &&
        !(cast->is_ray && met.started_inside) && accepts(&cast->filter, (fh_collider_id){0, 0}, mover)) {
        keep_nearest(cast, &(fh_hit){.mover = mover,
                                     .point = pos_add(cast->body.feet, met.point),
                                     .normal = vec_of(met.normal),
                                     .distance = (float)met.distance,
                                     .share = length > 0 ? (float)(met.distance / length) : 0,
                                     .started_inside = met.started_inside});
    }
}

static void cast_at_members(past_cast *cast, const player *p) {
    const fh_server *server = cast->server;
    uint32_t own = own_mover(server, p);
    double past_lag =
        min_double((double)p->used.view.past / VIEW_PARTS, (double)server->terms.rewind_time * server->terms.tick_rate);
    for (uint32_t i = 0; i < p->member_count; i++) {
        fh_mover_id mover = p->members[i].mover;
        if (mover.index != own && mover_exists(server->world, mover) &&
            capsule_at(server->world, mover.index)->layers & cast->filter.mask &&
            memcmp(&mover, &cast->filter.ignored_mover, sizeof mover) != 0) {
            cast_at_mover(cast, mover,
                          fh_seen_time(&server->movers[mover.index].trail,
                                       own != NO_SLOT ? &server->movers[own].trail : NULL, cast->present, past_lag,
                                       server->terms.near_distance));
        }
    }
}

static fh_result cast_into_past(past_cast *cast, uint32_t connection, const fh_filter *filter, fh_hit *hit) {
    const fh_server *server = cast->server;
    if (!good_capsule(&cast->body) || !good_offset(cast->path)) {
        return FH_ERROR_INVALID;
    }
    const player *p = find_player(server, connection);
    if (!p) {
        return FH_ERROR_NOT_FOUND;
    }
    cast->filter = filter ? *filter : fh_default_filter();
    double lag = min_double((double)p->used.view.present / VIEW_PARTS, MOST_PRESENT_LAG);
    cast->present = max_double(server->tick - lag, 0);
    cast->only = NO_SLOT;
    cast->found = cast_at_colliders(cast, &cast->body, cast->path, &cast->nearest);
    for (uint32_t i = 0; i < server->watched_count; i++) {
        if (recently_moved(server, server->watched[i])) {
            cast_at_moved_collider(cast, server->watched[i]);
        }
    }
    if (cast->filter.kinds & FH_QUERY_MOVERS) {
        cast_at_members(cast, p);
    }
    if (cast->found) {
        *hit = cast->nearest;
    }
    return cast->found ? FH_OK : FH_ERROR_NOT_FOUND;
}

fh_result fh_server_cast_ray(const fh_server *server, uint32_t connection, const fh_ray *ray, const fh_filter *filter,
                             fh_hit *hit) {
    if (!server || !ray || !hit) {
        return FH_ERROR_NULL;
    }
    past_cast cast = {.server = server,
                      .is_ray = true,
                      .skip_back_faces = ray->skip_back_faces,
                      .body = {.feet = ray->origin, .up = vec_up(1)},
                      .path = ray->path};
    return cast_into_past(&cast, connection, filter, hit);
}

fh_result fh_server_cast_capsule(const fh_server *server, uint32_t connection, const fh_capsule *capsule, fh_vec3 path,
                                 const fh_filter *filter, fh_hit *hit) {
    if (!server || !capsule || !hit) {
        return FH_ERROR_NULL;
    }
    past_cast cast = {.server = server, .body = *capsule, .path = path};
    return cast_into_past(&cast, connection, filter, hit);
}

fh_result fh_server_cast_sphere(const fh_server *server, uint32_t connection, const fh_sphere *sphere, fh_vec3 path,
                                const fh_filter *filter, fh_hit *hit) {
    if (!sphere) {
        return FH_ERROR_NULL;
    }
    fh_capsule ball = {pos_offset(sphere->center, vec_up(-sphere->radius)), vec_up(1), sphere->radius,
                       2 * sphere->radius};
    return fh_server_cast_capsule(server, connection, &ball, path, filter, hit);
}
