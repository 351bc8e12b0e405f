#include "judge.h"

#include <string.h>

/* An overlap counts from this share of the radius. */
#define DEEP 0.15
/* m/s that gravity, a jump or a hook can add in one tick, beyond the speeds that are reported. */
#define UNREPORTED_SPEED 14.0
#define FAR_OFF 1.0

static const char *const NAMES[FAULT_FINDINGS] = {"escaped",      "in scenery",      "thrown",
                                                  "in a machine", "falsely crushed", "hovers"};

static double length(fh_pos a) { return sqrt(dot(a, a)); }

static fh_pos turned_back(fh_quat turn, fh_pos a) {
    fh_pos axis = {-turn.x, -turn.y, -turn.z};
    fh_pos half = cross(axis, a);
    return plus(plus(a, half, 2 * (double)turn.w), cross(axis, half), 2);
}

/* Negative inside. */
static double point_to_box(fh_pos point, const body *b) {
    fh_pos from_center = minus(point, b->center);
    fh_pos out = plus((fh_pos){fabs(from_center.x), fabs(from_center.y), fabs(from_center.z)}, b->size, -0.5);
    return length((fh_pos){fmax(out.x, 0), fmax(out.y, 0), fmax(out.z, 0)}) + fmin(fmax(out.x, fmax(out.y, out.z)), 0);
}

/* The distance is convex along the axis, so dropping its worse third again and again finds the least. */
static double gap_to_body(const mill *m, const body *b, int tick, const sighting *seen) {
    fh_quat turn = rotation_at(m, b, tick);
    fh_pos at = position_at(m, b, tick);
    fh_pos from = turned_back(turn, minus(seen->foot, at));
    fh_pos to = turned_back(turn, minus(seen->head, at));
    if (point_to_box(from, b) > length(minus(to, from)) + seen->radius + FAR_OFF) {
        return FAR_OFF;
    }
    for (int i = 0; i < 14; i++) {
        fh_pos first = plus(from, minus(to, from), 1.0 / 3);
        fh_pos second = plus(from, minus(to, from), 2.0 / 3);
        if (point_to_box(first, b) < point_to_box(second, b)) {
            to = second;
        } else {
            from = first;
        }
    }
    return point_to_box(from, b) - seen->radius;
}

/* No point of the body is faster. */
static double top_speed(const body *b) {
    double reach = length(b->size) / 2 + length(b->center);
    return b->period > 0 ? (length(b->travel) + b->swing * reach) * 2 * FH_PI / b->period + fabs(b->spin) * reach : 0;
}

static sighting sight(const game *g, int who, int tick) {
    sighting seen;
    fh_character_settings settings;
    assert_ok(fh_character_get_state(g->world, g->walkers[who], &seen.state));
    assert_ok(fh_character_get_settings(g->world, g->walkers[who], &settings));
    fh_pos up = exact(settings.mover.up);
    fh_pos feet = minus(seen.state.position, voyage(g->mill, tick));
    seen.radius = settings.mover.radius;
    seen.foot = plus(feet, up, seen.radius / length(up));
    seen.head = plus(feet, up, (seen.state.height - seen.radius) / length(up));
    return seen;
}

typedef struct surroundings {
    double scenery, machine, anything; /* The least gaps. */
    double fastest;
    bool engulfed; /* Something has just appeared in it. */
} surroundings;

static surroundings survey_bodies(const mill *m, int tick, const sighting *last, const sighting *now) {
    surroundings found = {FAR_OFF, FAR_OFF, FAR_OFF, 0, false};
    for (int i = 1; i < m->body_count; i++) {
        const body *b = &m->bodies[i];
        found.fastest = fmax(found.fastest, top_speed(b));
        if (b->settings.trigger || !is_present(b, tick - 1)) {
            continue;
        }
        double gap = gap_to_body(m, b, tick, now);
        found.anything = fmin(found.anything, gap);
        if (b->churn_ticks) {
            found.engulfed =
                found.engulfed || ((tick - 1) % b->churn_ticks < 2 && gap_to_body(m, b, tick - 1, last) < 0);
        } else if (b->period == 0 && !b->settings.surface.one_way) {
            found.scenery = fmin(found.scenery, gap);
        } else if (b->period > 0 && b->form != FORM_MESH && !b->settings.passive) {
            found.machine = fmin(found.machine, gap);
        }
    }
    return found;
}

static double gap_to_room(const mill *m, const sighting *seen) {
    return -fmax(point_to_box(minus(seen->foot, m->bodies[0].position), &m->bodies[0]),
                 point_to_box(minus(seen->head, m->bodies[0].position), &m->bodies[0])) -
           seen->radius;
}

static double own_speed(const sighting *seen) {
    return length(exact(seen->state.velocity)) + length(exact(seen->state.knockback));
}

/* The walker that one stood on as the tick began, or -1. */
static int mount_of(const judge *j, const game *g, int who) {
    fh_character_id mount;
    if (fh_mover_get_character(g->world, j->last[who].state.ground.mover, &mount) == FH_OK) {
        for (int other = 0; other < WALKERS; other++) {
            if (g->walkers[other].index == mount.index) {
                return other;
            }
        }
    }
    return -1;
}

/* Legs change length in the air, and a rider goes with the heads under it when those crouch or stand up. */
static double resized_by(const judge *j, const game *g, const sighting *seen, int who) {
    double sum = 0;
    for (int count = 0; who >= 0 && count < WALKERS; who = mount_of(j, g, who), count++) {
        sum += fabs((double)(seen[who].state.height - j->last[who].state.height));
    }
    return sum;
}

static void judge_walker(judge *j, const game *g, const sighting *seen, int who, int tick) {
    const mill *m = g->mill;
    sighting now = seen[who];
    const sighting *last = &j->last[who];
    surroundings near = survey_bodies(m, tick, last, &now);
    double deep = -DEEP * now.radius;
    double moved = length(minus(now.foot, last->foot));
    /* Twice its own speed, three times the fastest machine's, a step, and changes of height. */
    double allowed =
        (2 * fmax(own_speed(&now), own_speed(last)) + UNREPORTED_SPEED + 3 * near.fastest) * (double)m->dt +
        2 * now.radius + resized_by(j, g, seen, who);
    int second = (int)lround(1 / (double)m->dt);
    fh_locomotion locomotion = now.state.locomotion;
    bool on_mover = now.state.ground.mover.generation;
    const struct {
        bool holds;
        int ticks;
    } findings[FINDINGS] = {
        [ESCAPED] = {!(gap_to_room(m, &now) > deep), 1},
        [IN_SCENERY] = {near.scenery < deep && tick > second, 1},
        [THROWN] = {moved > allowed && !near.engulfed && !is_jolted(m, who, tick) && tick > second, 1},
        [IN_MACHINE] = {near.machine < deep && !now.state.crushed, second / 4},
        [FALSE_CRUSH] = {now.state.crushed && near.anything > now.radius / 2, second / 4},
        [HOVERS] = {locomotion == FH_LOCOMOTION_ON_FOOT && !now.state.on_ground && moved < 1e-4, 2 * second},
        [CRUSHED] = {now.state.crushed, 1},
        [RIDES_WALKER] = {on_mover, 1},
        [IN_PARKOUR] = {locomotion >= FH_LOCOMOTION_MANTLING && locomotion <= FH_LOCOMOTION_SLIDING, 1},
        [ON_HOOK] = {now.state.mode == HOOK_KEY, 1}};
    for (int i = 0; i < FINDINGS; i++) {
        j->streaks[who][i] = findings[i].holds ? j->streaks[who][i] + 1 : 0;
        bool begins = j->streaks[who][i] == findings[i].ticks;
        j->counts[i] += begins;
        if (begins && i < FAULT_FINDINGS) {
            print_message("seed %d, tick %d: walker %d %s, at %.2f %.2f %.2f\n", (int)m->seed, tick, who, NAMES[i],
                          now.foot.x, now.foot.y, now.foot.z);
        }
    }
}

void begin_judging(judge *j, const game *g) {
    for (int who = 0; who < WALKERS; who++) {
        j->last[who] = sight(g, who, 0);
        for (int i = 0; i < FINDINGS; i++) {
            j->streaks[who][i] = 0;
        }
    }
}

void judge_tick(judge *j, const game *g, int tick) {
    sighting seen[WALKERS];
    for (int who = 0; who < WALKERS; who++) {
        seen[who] = sight(g, who, tick);
    }
    for (int who = 0; who < WALKERS; who++) {
        judge_walker(j, g, seen, who, tick);
    }
    memcpy(j->last, seen, sizeof seen);
}
