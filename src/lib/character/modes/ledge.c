#include "character/modes/ledge.h"

/* A ledge this much higher than the limit is still within it: rounding. */
#define HEIGHT_TOLERANCE_PER_RADIUS 1e-3F
/* Each hand is this far to the side, so that one of them has hold at a gap or a joint. */
#define HAND_SPREAD_PER_RADIUS 0.5F
/* A hand needs free space this far above the top, and this far in from the edge. */
#define HAND_HEIGHT_PER_RADIUS 0.1F
#define HAND_DEPTH_PER_RADIUS 0.15F
/* A foot is on a face, and not on its edge, if the two normals agree this well. */
#define ON_FACE_COSINE 0.97F
#define MOST_SURFACES 8

/* How far behind the wall's face the top is looked for, in radii. The later ones find it past a bevel, a lean or a
 * joint, and on a thin fence. */
static const float INSETS[] = {0.15F, 1, 2, 0.02F};
#define INSET_COUNT (sizeof INSETS / sizeof INSETS[0])
/* The middle, and then each hand. */
static const float SIDES[] = {0, -HAND_SPREAD_PER_RADIUS, HAND_SPREAD_PER_RADIUS};
#define SIDE_COUNT (sizeof SIDES / sizeof SIDES[0])

static bool is_walkable(const fh_mode_step *step, fh_vec3 normal) {
    float flatness = vec_dot(normal, step->capsule.up);
    return flatness > 0 && (double)flatness >= fh_cos((double)step->settings->mover.max_slope);
}

static bool is_standable(const fh_mode_step *step, const fh_hit *top) {
    fh_collider_settings settings;
    return is_walkable(step, top->normal) && fh_collider_get_settings(step->world, top->collider, &settings) == FH_OK &&
           settings.surface.standable;
}

/* ---- The wall ---- */

/* The first shape meets what stands out most between the feet and the ledge, such as a coping above the head or a
 * joint beside the body. The second is the body itself, for where that does not fit or meets something else. */
enum probe {
    TALL_AND_DRAWN_BACK,
    BODY,
    PROBE_COUNT
};

typedef enum wall_found {
    NOTHING_NEAR,
    NO_WALL,
    WALL
} wall_found;

/* The wall may be only the edge of a slab, so any contact that cannot be stood on will do. */
static wall_found find_wall(const fh_mode_step *step, int probe, fh_vec3 path, float highest, ledge *found) {
    const fh_capsule *body = &step->capsule;
    fh_capsule cast = *body;
    if (probe == TALL_AND_DRAWN_BACK) {
        fh_vec3 back = vec_scale(vec_unit(path), -JOINT_PER_RADIUS * body->radius);
        cast.feet = pos_offset(cast.feet, back);
        cast.height = max_float(cast.height, highest + body->radius);
        path = vec_sub(path, back);
    }
    fh_filter filter = colliders_only(step);
    fh_hit wall;
    if (fh_world_cast_capsule(step->world, &cast, path, &filter, &wall) != FH_OK) {
        return NOTHING_NEAR;
    }
    if (is_walkable(step, wall.normal) || (wall.started_inside && probe != BODY)) {
        return NO_WALL;
    }
    *found = (ledge){.toward = vec_neg(fh_wall_facing(step, &wall)),
                     .to_wall = vec_reject(pos_between(body->feet, wall.point), body->up)};
    return vec_dot(path, found->toward) > 0 ? WALL : NO_WALL;
}

/* ---- The top ---- */

typedef struct tops {
    uint32_t count;
    ledge lowest_first[MOST_SURFACES];
} tops;

/* A surface may be buried in the wall, as between two blocks, or lie behind something. */
static bool has_room_for_hand(const fh_mode_step *step, const ledge *top, fh_vec3 on_wall, float inset, float height) {
    const fh_capsule *body = &step->capsule;
    fh_vec3 from = vec_along(vec_along(on_wall, top->toward, -body->radius), body->up,
                             height + HAND_HEIGHT_PER_RADIUS * body->radius);
    float length = body->radius + max_float(inset, HAND_DEPTH_PER_RADIUS * body->radius);
    fh_ray ray = {.origin = pos_offset(body->feet, from), .path = vec_scale(top->toward, length)};
    fh_filter filter = colliders_only(step);
    fh_hit hit;
    return fh_world_cast_ray(step->world, &ray, &filter, &hit) != FH_OK || is_walkable(step, hit.normal);
}

/* The surfaces that are `side` along the wall and `inset` behind its face, both in radii. */
static void find_tops(const fh_mode_step *step, const ledge_search *search, const ledge *wall, float side, float inset,
                      tops *found) {
    const fh_capsule *body = &step->capsule;
    inset *= body->radius;
    fh_vec3 on_wall = vec_along(wall->to_wall, vec_cross(body->up, wall->toward), side * body->radius);
    fh_vec3 across = vec_along(on_wall, wall->toward, inset);
    float start = search->highest + 2 * inset;
    fh_ray ray = {.origin = pos_offset(body->feet, vec_along(across, body->up, start)),
                  .path = vec_scale(body->up, -start)};
    fh_filter filter = colliders_only(step);
    fh_hit hits[MOST_SURFACES];
    uint32_t count = 0;
    found->count = 0;
    if (fh_world_cast_ray_all(step->world, &ray, &filter, hits, MOST_SURFACES, &count) != FH_OK) {
        return;
    }
    while (count-- > 0) {
        const fh_hit *hit = &hits[count];
        if (!is_standable(step, hit)) {
            continue;
        }
        float flatness = vec_dot(hit->normal, body->up);
        float at_ray = start - hit->distance;
        ledge top = *wall;
        top.collider = hit->collider;
        /* On a top that slopes, the edge is higher or lower than where the ray met it. */
        top.height = at_ray + inset * vec_dot(hit->normal, top.toward) / flatness;
        float summit = max_float(at_ray, top.height);
        top.back = max_float(-gap_to(step, wall), 0);
        top.rise = summit + body->radius * (1 / flatness - 1) + clearance_of(step);
        top.reach = top.back + vec_dot(across, top.toward);
        if (top.height >= search->lowest &&
            top.height <= search->highest + HEIGHT_TOLERANCE_PER_RADIUS * body->radius &&
            has_room_for_hand(step, &top, on_wall, inset, summit)) {
            found->lowest_first[found->count++] = top;
        }
    }
}

/* ---- The way onto it ---- */

static bool is_way_clear(const fh_mode_step *step, const fh_filter *blockers, const ledge *found, float height) {
    fh_capsule body = step->capsule;
    body.feet = pos_offset(body.feet, vec_scale(found->toward, -found->back));
    body.height = height;
    fh_hit hit;
    fh_vec3 rise = vec_scale(body.up, found->rise);
    if (fh_world_cast_capsule(step->world, &body, rise, blockers, &hit) != FH_ERROR_NOT_FOUND) {
        return false;
    }
    body.feet = pos_offset(body.feet, rise);
    body.height += clearance_of(step) / 4;
    return fh_world_cast_capsule(step->world, &body, vec_scale(found->toward, found->reach), blockers, &hit) ==
           FH_ERROR_NOT_FOUND;
}

static bool has_room(const fh_mode_step *step, const fh_filter *blockers, ledge *found) {
    const fh_mover_settings *body = &step->settings->mover;
    found->needs_crouch = !is_way_clear(step, blockers, found, body->height);
    return !found->needs_crouch ||
           is_way_clear(step, blockers, found, max_float(body->height * body->crouch_scale, 2 * body->radius));
}

/* Lowers the foot onto the end of the way, from `lift` above it to a radius below. */
static bool lowers_foot(const fh_mode_step *step, const ledge *found, float lift, fh_hit *hit) {
    const fh_capsule *body = &step->capsule;
    fh_vec3 center =
        vec_along(vec_scale(found->toward, found->reach - found->back), body->up, found->rise + lift + body->radius);
    fh_sphere foot = {pos_offset(body->feet, center), body->radius};
    fh_filter filter = colliders_only(step);
    return fh_world_cast_sphere(step->world, &foot, vec_scale(body->up, -lift - body->radius), &filter, hit) == FH_OK &&
           !hit->started_inside;
}

/* The foot may miss a top that one hand has found, or come to rest on a higher piece beside it. The way then clears
 * that piece. */
static bool has_footing(const fh_mode_step *step, float highest, ledge *found) {
    float radius = step->capsule.radius;
    fh_hit hit;
    if (lowers_foot(step, found, radius, &hit)) {
        float rise = found->rise + radius - hit.distance + clearance_of(step);
        found->rise = rise <= highest + 2 * clearance_of(step) ? max_float(rise, found->rise) : found->rise;
    } else if (!lowers_foot(step, found, 0, &hit)) {
        return false;
    }
    return is_standable(step, &hit);
}

static bool finds_way_up_wall(const fh_mode_step *step, const ledge_search *search, ledge *found) {
    const ledge wall = *found;
    for (size_t i = 0; i < SIDE_COUNT * INSET_COUNT; i++) {
        tops surfaces;
        find_tops(step, search, &wall, SIDES[i / INSET_COUNT], INSETS[i % INSET_COUNT], &surfaces);
        for (uint32_t k = 0; k < surfaces.count; k++) {
            *found = surfaces.lowest_first[k];
            if (has_footing(step, search->highest, found) && has_room(step, &search->blockers, found)) {
                return true;
            }
        }
    }
    return false;
}

bool fh_find_way_up(const fh_mode_step *step, const ledge_search *search, ledge *found) {
    fh_vec3 path = vec_scale(vec_unit(search->direction), search->reach);
    wall_found wall = NO_WALL;
    fh_vec3 tried = vec_zero();
    for (int probe = 0; probe < PROBE_COUNT && wall != NOTHING_NEAR; probe++) {
        wall = find_wall(step, probe, path, search->highest, found);
        if (wall == WALL && vec_dot(search->direction, found->toward) > PRESSING_INPUT &&
            vec_length(vec_sub(found->to_wall, tried)) > HEIGHT_TOLERANCE_PER_RADIUS * step->capsule.radius) {
            tried = found->to_wall;
            if (finds_way_up_wall(step, search, found)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- A hold ---- */

static bool finds_hand_hold(const fh_mode_step *step, const ledge_search *search, const ledge *wall, float side,
                            ledge *found) {
    tops surfaces = {0};
    for (size_t i = 0; i < INSET_COUNT && surfaces.count == 0; i++) {
        find_tops(step, search, wall, side, INSETS[i], &surfaces);
    }
    *found = surfaces.lowest_first[0];
    return surfaces.count > 0;
}

/* The body hangs from between its hands. The middle is for a post that is too narrow for either. */
static bool finds_hold_on_wall(const fh_mode_step *step, const ledge_search *search, ledge *found) {
    const ledge wall = *found;
    ledge other;
    bool has_other = finds_hand_hold(step, search, &wall, HAND_SPREAD_PER_RADIUS, &other);
    if (finds_hand_hold(step, search, &wall, -HAND_SPREAD_PER_RADIUS, found)) {
        found->height = has_other ? (found->height + other.height) / 2 : found->height;
    } else if (has_other) {
        *found = other;
    } else if (!finds_hand_hold(step, search, &wall, 0, found)) {
        return false;
    }
    float gap = gap_to(step, found);
    found->reach -= found->back + gap;
    found->back = -gap;
    found->rise = found->height + clearance_of(step);
    return true;
}

bool fh_find_hold(const fh_mode_step *step, fh_vec3 toward, float height, ledge *found) {
    float radius = step->capsule.radius;
    ledge_search search = {.direction = toward, .lowest = height - radius, .highest = height + radius};
    fh_vec3 path = vec_scale(toward, HOLDING_REACH_PER_RADIUS * radius);
    for (int probe = 0; probe < PROBE_COUNT; probe++) {
        if (find_wall(step, probe, path, height, found) == WALL && finds_hold_on_wall(step, &search, found)) {
            return true;
        }
    }
    return false;
}

/* ---- The floor ---- */

/* A real move is tried, because queries do not know which one-way floors hold. */
bool fh_has_floor_within(const fh_mode_step *step, float depth) {
    fh_move down = {.displacement = vec_scale(step->capsule.up, -depth),
                    .mode = FH_MOVE_WALK,
                    .crouch = step->capsule.height < step->settings->mover.height};
    fh_move_result result;
    return depth > 0 && fh_mover_try_move(step->world, step->mover, &down, step->worker, &result) == FH_OK &&
           result.state.on_ground &&
           vec_dot(result.state.ground.normal, result.state.ground.face_normal) > ON_FACE_COSINE;
}
