/* Pulls the character onto a ledge: up the wall, round the edge and in. It may first hang there, and shimmy. */
#include "foothold/mode.h"
#include "geometry/vec.h"

#define REACH_PER_RADIUS 0.5F
/* It takes this much input toward the wall to catch a ledge. A hanger climbs or drops on a push of the second. */
#define PRESSING_INPUT 0.3F
#define DECIDED_INPUT 0.7F
/* The path clears the ledge and the ceiling by this much, which is a little more than the mover's own gap. */
#define CLEARANCE_PER_RADIUS (1.0F / 32)
/* A ledge this much higher than mantle_height is still within it: rounding. */
#define HEIGHT_TOLERANCE_PER_RADIUS 1e-3F
/* A climb gives up when it is this far off its path, or has set its feet down this far and found no ground. */
#define MOST_LAG_PER_RADIUS 1.0F
/* A climb makes up for lag at no more than this many times its speed. */
#define CATCHING_UP 1.5F
/* s after letting go in which no ledge is caught. */
#define REST_TIME 0.4F
#define MOST_SURFACES 8
#define QUARTER_TURN ((float)FH_PI / 2)

/* How far behind the wall's face the top is looked for, in radii. The later ones find it past a bevel or a lean,
 * and on a thin fence. */
static const float INSETS[] = {0.15F, 1, 2, 0.02F};

enum stage {
    IDLE,
    CLIMBING,
    CLIMBING_CROUCHED,
    HANGING,      /* Still with the press that caught the ledge. */
    HANGING_READY /* That press has ended, so the next one climbs. */
};

typedef struct mantle {
    uint64_t ledge_key;
    fh_vec3 target, toward; /* As in `ledge`, but in the collider's own axes, so that they move with it. */
    float rise, reach;
    float done; /* m of the path. */
    float rest; /* s */
    uint32_t stage;
    uint32_t unused;
} mantle;

typedef struct ledge {
    fh_collider_id collider;
    fh_vec3 toward; /* Level, into the wall. */
    float gap;      /* From the capsule to the wall. */
    float height;   /* Of its top, over the feet. */
    float rise;     /* The path goes this far up, */
    float reach;    /* and this far in. */
    bool needs_crouch;
} ledge;

static float speed_of(const fh_character_settings *settings) {
    return settings->parkour.mantle_speed > 0 ? settings->parkour.mantle_speed : settings->walk.speed;
}

static float clearance_of(const fh_mode_step *step) { return CLEARANCE_PER_RADIUS * step->capsule.radius; }

static fh_filter colliders_only(const fh_mode_step *step) {
    fh_filter filter = step->filter;
    filter.kinds = FH_QUERY_COLLIDERS;
    return filter;
}

static bool is_walkable(const fh_mode_step *step, fh_vec3 normal) {
    float flatness = vec_dot(normal, step->capsule.up);
    return flatness > 0 && (double)flatness >= fh_cos((double)step->settings->mover.max_slope);
}

/* ---- Finding a ledge ---- */

static bool is_path_clear(const fh_mode_step *step, const ledge *found, float height) {
    fh_capsule body = step->capsule;
    body.height = height;
    fh_hit hit;
    fh_vec3 rise = vec_scale(body.up, found->rise);
    if (fh_world_cast_capsule(step->world, &body, rise, &step->filter, &hit) != FH_ERROR_NOT_FOUND) {
        return false;
    }
    body.feet = pos_offset(body.feet, rise);
    body.height += clearance_of(step) / 4;
    return fh_world_cast_capsule(step->world, &body, vec_scale(found->toward, found->reach), &step->filter, &hit) ==
           FH_ERROR_NOT_FOUND;
}

static bool has_room(const fh_mode_step *step, ledge *found) {
    const fh_mover_settings *body = &step->settings->mover;
    found->needs_crouch = !is_path_clear(step, found, body->height);
    return !found->needs_crouch ||
           is_path_clear(step, found, max_float(body->height * body->crouch_scale, 2 * body->radius));
}

static bool is_standable(const fh_mode_step *step, const fh_hit *top) {
    fh_collider_settings settings;
    return is_walkable(step, top->normal) && fh_collider_get_settings(step->world, top->collider, &settings) == FH_OK &&
           settings.surface.standable;
}

/* Takes the lowest surface that there is room on, `inset` behind a point on the wall and up to `highest`. */
static bool finds_top(const fh_mode_step *step, fh_pos on_wall, float inset, float highest, ledge *found) {
    const fh_capsule *body = &step->capsule;
    fh_vec3 across = vec_along(vec_reject(pos_between(body->feet, on_wall), body->up), found->toward, inset);
    float start = highest + 2 * inset;
    fh_ray ray = {.origin = pos_offset(body->feet, vec_along(across, body->up, start)),
                  .path = vec_scale(body->up, -start)};
    fh_filter filter = colliders_only(step);
    fh_hit tops[MOST_SURFACES];
    uint32_t count = 0;
    if (fh_world_cast_ray_all(step->world, &ray, &filter, tops, MOST_SURFACES, &count) != FH_OK) {
        return false;
    }
    while (count-- > 0) {
        const fh_hit *top = &tops[count];
        if (!is_standable(step, top)) {
            continue;
        }
        float flatness = vec_dot(top->normal, body->up);
        float at_ray = start - top->distance;
        /* On a top that slopes, the edge is higher or lower than where the ray met it. */
        found->height = at_ray + inset * vec_dot(top->normal, found->toward) / flatness;
        found->rise = max_float(at_ray, found->height) + body->radius * (1 / flatness - 1) + clearance_of(step);
        found->reach = vec_dot(across, found->toward);
        found->collider = top->collider;
        if (found->height <= highest + HEIGHT_TOLERANCE_PER_RADIUS * body->radius && has_room(step, found)) {
            return true;
        }
    }
    return false;
}

/* The wall may be only the edge of a slab, so any contact that cannot be stood on will do. */
static bool finds_ledge(const fh_mode_step *step, fh_vec3 direction, float highest, ledge *found) {
    const fh_capsule *body = &step->capsule;
    fh_filter filter = colliders_only(step);
    fh_vec3 path = vec_scale(vec_unit(direction), REACH_PER_RADIUS * body->radius);
    fh_hit wall;
    if (fh_world_cast_capsule(step->world, body, path, &filter, &wall) != FH_OK || is_walkable(step, wall.normal)) {
        return false;
    }
    found->toward = vec_unit(vec_reject(vec_neg(wall.normal), body->up));
    found->gap = wall.share * vec_dot(path, found->toward);
    if (vec_dot(direction, found->toward) <= PRESSING_INPUT) {
        return false;
    }
    for (size_t i = 0; i < sizeof INSETS / sizeof INSETS[0]; i++) {
        if (finds_top(step, wall.point, INSETS[i] * body->radius, highest, found)) {
            return true;
        }
    }
    return false;
}

/* A stair is for walking up, and a ledge that the jump will clear needs no help. */
static bool needs_help(const fh_mode_step *step, const ledge *found) {
    const fh_character_settings *settings = step->settings;
    float rise = max_float(vec_dot(step->velocity, step->capsule.up), 0);
    if (rise * rise > 2 * settings->air.gravity * found->rise) {
        return false;
    }
    float stair_depth = settings->mover.step_height - found->height + clearance_of(step);
    fh_ray down = {.origin = step->capsule.feet, .path = vec_scale(step->capsule.up, -stair_depth)};
    fh_filter filter = colliders_only(step);
    fh_hit floor;
    return stair_depth <= 0 || fh_world_cast_ray(step->world, &down, &filter, &floor) != FH_OK;
}

/* ---- Climbing ---- */

static float hanging_depth(const fh_character_settings *settings) {
    return min_float(settings->parkour.mantle_height, settings->mover.height);
}

static void take_hold(const fh_mode_step *step, const ledge *found, bool hangs) {
    fh_collider_state pose;
    if (fh_collider_get_state(step->world, found->collider, &pose) != FH_OK) {
        return;
    }
    fh_vec3 path = vec_along(vec_scale(found->toward, found->reach), step->capsule.up, found->rise);
    fh_quat inverse = fh_quat_inverse(pose.rotation);
    enum stage climbing = found->needs_crouch ? CLIMBING_CROUCHED : CLIMBING;
    *(mantle *)step->state =
        (mantle){.ledge_key = pose.key,
                 .target = fh_quat_rotate(inverse, pos_between(pose.position, pos_offset(step->capsule.feet, path))),
                 .toward = fh_quat_rotate(inverse, found->toward),
                 .rise = found->rise,
                 .reach = found->reach,
                 .stage = hangs ? HANGING : climbing};
}

/* Where the held ledge is now. False if it is gone. */
static bool locates(const fh_mode_step *step, fh_collider_id *collider, fh_vec3 *to_target, fh_vec3 *toward) {
    const mantle *state = step->state;
    fh_collider_state pose;
    fh_collider_settings settings;
    if (fh_collider_find(step->world, state->ledge_key, collider) != FH_OK ||
        fh_collider_get_state(step->world, *collider, &pose) != FH_OK ||
        fh_collider_get_settings(step->world, *collider, &settings) != FH_OK) {
        return false;
    }
    *to_target =
        pos_between(step->capsule.feet, pos_offset(pose.position, fh_quat_rotate(pose.rotation, state->target)));
    *toward = vec_unit(vec_reject(fh_quat_rotate(pose.rotation, state->toward), step->capsule.up));
    return settings.enabled;
}

static float bend_radius(const fh_mode_step *step) {
    const mantle *state = step->state;
    return max_float(min_float(step->capsule.radius, min_float(state->rise, state->reach)), clearance_of(step));
}

static float path_length(const fh_mode_step *step) {
    const mantle *state = step->state;
    return state->rise + state->reach + (QUARTER_TURN - 2) * bend_radius(step);
}

/* From the feet to the point `done` along the path, which is straight up, a quarter circle, and straight in. */
static fh_vec3 to_path(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, float done) {
    const mantle *state = step->state;
    float bend = bend_radius(step);
    float upright = min_float(done, state->rise - bend);
    float angle = min_float((done - upright) / bend, QUARTER_TURN);
    float risen = upright + bend * (float)fh_sin((double)angle);
    float reached = bend * (1 - (float)fh_cos((double)angle)) + (done - upright - bend * angle);
    return vec_along(vec_along(to_target, step->capsule.up, risen - state->rise), toward, reached - state->reach);
}

static void climb(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, fh_motion *motion) {
    mantle *state = step->state;
    float stride = speed_of(step->settings) * step->dt;
    motion->animation = FH_ANIMATION_MANTLE;
    motion->crouch = state->stage == CLIMBING_CROUCHED;
    if (state->done < path_length(step)) {
        state->done = min_float(state->done + stride, path_length(step));
        motion->offset = vec_shorten(to_path(step, to_target, toward, state->done), CATCHING_UP * stride);
    } else {
        /* Over the ledge, it sets its feet down. */
        motion->kind = FH_MOTION_COAST;
        motion->gravity_scale = 0;
        motion->offset = vec_scale(step->capsule.up, -stride);
        state->done += stride;
    }
}

static bool climb_ends(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    const mantle *state = step->state;
    float length = path_length(step);
    float lag =
        max_float(vec_length(to_path(step, to_target, toward, min_float(state->done, length))), state->done - length);
    return step->on_ground || speed_of(step->settings) == 0 || lag > MOST_LAG_PER_RADIUS * step->capsule.radius;
}

/* ---- Hanging ---- */

static bool finds_held_ledge(const fh_mode_step *step, fh_vec3 toward, ledge *found) {
    return finds_ledge(step, toward, step->settings->parkour.mantle_height + step->capsule.radius, found);
}

/* The way must be clear, and the ledge must go on. It goes round a corner only as the input turns with it. */
static bool can_shimmy(const fh_mode_step *step, const ledge *held, fh_vec3 sideways) {
    fh_mode_step moved = *step;
    moved.capsule.feet = pos_offset(moved.capsule.feet, sideways);
    fh_hit hit;
    ledge next;
    return !vec_is_zero(sideways) &&
           fh_world_cast_capsule(step->world, &step->capsule, sideways, &step->filter, &hit) == FH_ERROR_NOT_FOUND &&
           finds_held_ledge(&moved, held->toward, &next) && fabsf(next.height - held->height) < step->capsule.radius &&
           vec_dot(step->move, next.toward) > -PRESSING_INPUT;
}

static void hang(const fh_mode_step *step, const ledge *held, fh_motion *motion) {
    const fh_character_settings *settings = step->settings;
    mantle *state = step->state;
    bool ready = state->stage == HANGING_READY || vec_dot(step->move, held->toward) < PRESSING_INPUT;
    take_hold(step, held, true);
    state->stage = ready ? HANGING_READY : HANGING;
    fh_vec3 along = vec_reject(step->move, held->toward);
    fh_vec3 sideways =
        vec_length(along) > PRESSING_INPUT ? vec_scale(along, settings->parkour.shimmy_speed * step->dt) : vec_zero();
    bool shimmies = can_shimmy(step, held, sideways);
    /* It settles against the wall, with its hands at the edge. */
    fh_vec3 settling = vec_along(vec_scale(held->toward, max_float(held->gap - clearance_of(step), 0)),
                                 step->capsule.up, held->height - hanging_depth(settings));
    bool settled = vec_length(settling) < clearance_of(step);
    motion->offset = vec_add(shimmies ? sideways : vec_zero(),
                             settled ? vec_zero() : vec_shorten(settling, speed_of(settings) * step->dt));
    motion->animation = shimmies ? FH_ANIMATION_SHIMMY : FH_ANIMATION_HANG;
}

static bool pulls_up(const fh_mode_step *step, fh_vec3 toward) {
    const mantle *state = step->state;
    return !step->settings->parkour.ledge_hang || step->jump_pressed ||
           vec_dot(step->input->move, step->capsule.up) > DECIDED_INPUT ||
           (state->stage == HANGING_READY && vec_dot(step->move, toward) > DECIDED_INPUT);
}

static bool hang_ends(const fh_mode_step *step, fh_vec3 toward) {
    ledge held;
    return step->input->crouch || vec_dot(step->input->move, step->capsule.up) < -DECIDED_INPUT ||
           vec_dot(step->move, toward) < -DECIDED_INPUT || !finds_held_ledge(step, toward, &held);
}

/* ---- The mode ---- */

static void update(const fh_mode_step *step) {
    mantle *state = step->state;
    if (!step->active) {
        *state = (mantle){.rest = step->on_ground ? 0 : max_float(state->rest - step->dt, 0)};
    }
}

static bool begins(const fh_mode_step *step) {
    const fh_character_settings *settings = step->settings;
    const mantle *state = step->state;
    ledge found;
    if (settings->parkour.mantle_height == 0 || step->on_ground || state->rest > 0 || speed_of(settings) == 0 ||
        vec_length(step->move) <= PRESSING_INPUT || (settings->parkour.ledge_hang && step->input->crouch) ||
        !finds_ledge(step, step->move, settings->parkour.mantle_height, &found) || !needs_help(step, &found)) {
        return false;
    }
    take_hold(step, &found, settings->parkour.ledge_hang && found.height > hanging_depth(settings) / 2);
    return true;
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const mantle *state = step->state;
    fh_vec3 to_target;
    fh_vec3 toward;
    if (!locates(step, &motion->carrier, &to_target, &toward)) {
        return;
    }
    motion->kind = FH_MOTION_FREE;
    motion->velocity = vec_zero();
    motion->knockback = vec_zero();
    motion->facing = toward;
    motion->steps = false;
    motion->may_jump = false;
    motion->refills_air_jumps = true;
    ledge held;
    if (state->stage >= HANGING && finds_held_ledge(step, toward, &held)) {
        if (step->time == 0 || !pulls_up(step, toward)) {
            hang(step, &held, motion);
            return;
        }
        take_hold(step, &held, false);
    }
    if (state->stage < HANGING && locates(step, &motion->carrier, &to_target, &toward)) {
        climb(step, to_target, toward, motion);
    }
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    mantle *state = step->state;
    fh_collider_id collider;
    fh_vec3 to_target;
    fh_vec3 toward;
    /* The mode keeps both at zero, so either is the game's doing: an impulse knocks it off. */
    bool is_thrown = !vec_is_zero(step->velocity) || !vec_is_zero(step->knockback);
    if (step->settings->parkour.mantle_height > 0 && !is_thrown && locates(step, &collider, &to_target, &toward) &&
        !(state->stage >= HANGING ? hang_ends(step, toward) : climb_ends(step, to_target, toward))) {
        return false;
    }
    *state = (mantle){.rest = REST_TIME};
    return true;
}

const fh_mode_def fh_mantle_mode = {
    .state_size = sizeof(mantle), .update = update, .begins = begins, .move = move, .ends = ends};
