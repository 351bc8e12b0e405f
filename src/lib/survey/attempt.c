/* Carries out one attempt, and says what came of it. This runs on the workers. */
#include "survey/search.h"

#include <string.h>

/* As shares of the spacing: an attempt that ends this near to a place goes on to it, and makes no new one. */
#define ROOM_AFTER_WALL 0.55F
#define ROOM_AFTER_FLIGHT 0.75F
#define ROOM_IN_WATER 0.9F
/* Where it cannot get to the places near it, as on a fast belt, this many are enough. */
#define MOST_CROWDED 4U
#define OVER_EDGE 0.1F   /* of the radius */
#define EDGE_PROBE 0.9F  /* of the radius, out from an edge */
#define NUDGE_TIME 0.05  /* s */
#define TRAIL_SIZE 64U   /* points of a flight */
#define GOAL_RANGES 3.0F /* A goal is watched for within this many times the aiming reach. */

/* The points of the last flight, from where it left the ground, thinned as it grows. */
typedef struct trail {
    fh_pos points[TRAIL_SIZE];
    uint32_t count, stride, skipped;
} trail;

typedef struct run {
    scout *s;
    const fh_survey *survey;
    const attempt *a;
    const place_data *from;
    outcome *out;
    trail trail;
    float deepest_overhang;
    fh_pos edge_probe;
    bool jumped, climbed, swam, mantled, launched;
} run;

static void extend_trail(trail *t, const senses *now) {
    if (is_supported(now) || t->count == 0) {
        t->count = t->skipped = 0;
        t->stride = 1;
    } else if (++t->skipped < t->stride) {
        return;
    } else if (t->count == TRAIL_SIZE) {
        for (size_t i = 0; i < TRAIL_SIZE / 2; i++) {
            t->points[i] = t->points[2 * i];
        }
        t->count /= 2;
        t->stride *= 2;
    }
    t->skipped = 0;
    t->points[t->count++] = now->at;
}

static bool find_floor(const run *r, fh_pos feet, fh_vec3 up, float depth, fh_pos *floor) {
    const map_scale *scale = &r->survey->map.scale;
    collider_view view = {&r->survey->map, r->s->world, true, true};
    fh_filter filter = fh_view_filter(&view);
    fh_ray ray = {.origin = moved_by(feet, up, scale->radius),
                  .path = vec_scale(up, -(scale->radius + max_float(depth, 0)))};
    fh_hit hit;
    bool found = fh_world_cast_ray(r->s->world, &ray, &filter, &hit) == FH_OK;
    *floor = found ? hit.point : feet;
    return found;
}

/* By the level's up, whatever that of the place which it left. */
static fh_pos find_rim(const run *r) {
    fh_vec3 up = r->survey->map.scale.up;
    const fh_respawn_settings *respawn = &r->survey->map.def.settings.respawn;
    double bottom = respawn->enabled ? max_double(respawn->kill_height, r->survey->map.lowest) : r->survey->map.lowest;
    fh_pos rim = r->trail.points[0];
    for (uint32_t i = r->trail.count; i-- > 0;) {
        fh_pos point = r->trail.points[i];
        if (find_floor(r, point, up, round_to_float(pos_dot(point, pos_of(up)) - bottom), &rim)) {
            break;
        }
    }
    return rim;
}

static void choose_goals(run *r) {
    const fh_survey *survey = r->survey;
    float reach = GOAL_RANGES * fh_aiming_reach(survey);
    fh_pos start = fh_frame_to_world(&survey->map, r->from->frame, r->a->how.depart, r->from->position);
    float distances[GOALS_WATCHED] = {0};
    outcome *out = r->out;
    for (uint32_t goal = 0; goal < survey->goal_points.count; goal++) {
        fh_vec3 offset = pos_between(start, survey->goal_points.items[goal]);
        if (vec_length(vec_reject(offset, r->from->up)) > reach ||
            survey->search->goals.items[goal].best.score <= survey->map.scale.near) {
            continue;
        }
        /* Past the limit, those nearest to the aim are kept. */
        float distance = vec_length(vec_sub(offset, r->a->how.aim));
        uint32_t at = out->touch_count < GOALS_WATCHED ? out->touch_count++ : GOALS_WATCHED;
        for (uint32_t i = 0; at == GOALS_WATCHED && i < GOALS_WATCHED; i++) {
            at = distances[i] > distance ? i : at;
        }
        if (at < GOALS_WATCHED) {
            distances[at] = distance;
            out->touches[at] = (goal_touch){.goal = goal, .score = FLT_MAX};
        }
    }
}

static void watch_goals(const run *r) {
    const senses *now = &r->s->now;
    for (uint32_t i = 0; i < r->out->touch_count; i++) {
        goal_touch *touch = &r->out->touches[i];
        float distance = distance_between(now->at, r->survey->goal_points.items[touch->goal]);
        /* To stand there is better than any pass through the air. */
        float score = distance + (is_supported(now) ? 0 : r->survey->map.def.goal_distance);
        if (distance <= r->survey->map.def.goal_distance && score < touch->score) {
            *touch = (goal_touch){touch->goal, (uint32_t)now->tick - r->a->how.depart, score, now->at};
        }
    }
}

static fh_vec3 offset_from_start(const run *r) {
    const senses *now = &r->s->now;
    return pos_between(r->from->position, fh_frame_from_world(&r->survey->map, r->from->frame, now->tick, now->at));
}

static void observe(run *r) {
    const senses *now = &r->s->now;
    outcome *out = r->out;
    extend_trail(&r->trail, now);
    watch_goals(r);
    out->barred_by =
        now->wall_frame != FIXED_FRAME && now->wall_frame != r->from->frame ? now->wall_frame : out->barred_by;
    out->met_wall = out->met_wall || !vec_is_zero(now->wall);
    r->jumped = r->jumped || (now->events & FH_EVENT_JUMPED);
    r->launched = r->launched || (now->events & FH_EVENT_LAUNCHED);
    r->climbed = r->climbed || now->climbing;
    r->swam = r->swam || now->swimming;
    r->mantled = r->mantled || now->mantling;
    if (now->on_ground && now->frame != r->from->frame && now->frame != FIXED_FRAME) {
        out->link.timed_by = now->frame;
    }
    float overhang = vec_length(now->overhang);
    if (overhang > r->deepest_overhang) {
        r->deepest_overhang = overhang;
        out->edge = offset_from_start(r);
        r->edge_probe = moved_by(now->ground_point, vec_unit(now->overhang), EDGE_PROBE * r->survey->map.scale.radius);
    }
}

/* Puts the scout at the place, at the tick of departure. The wait is not counted, since a scout may be spared it. */
static bool get_ready(const run *r) {
    scout *s = r->s;
    const search *work = r->survey->search;
    const place_notes *notes = &work->notes.items[r->a->from];
    uint32_t depart = r->a->how.depart;
    /* An attempt that can make no place is part of no proof, so on fixed ground it need not live through the wait. */
    bool skips = r->from->frame == FIXED_FRAME && (r->a->purpose == PURPOSE_JOIN || r->a->purpose == PURPOSE_MARGIN);
    bool waits = depart > r->from->tick && !skips;
    if (waits && s->waited_at == r->a->from && s->waited_until <= depart) {
        fh_scout_restore(s, s->waited.bytes, s->waited.size, s->waited_until);
    } else {
        fh_scout_restore(s, &work->states.items[notes->state_at], notes->state_size, skips ? depart : r->from->tick);
    }
    uint32_t steps = s->steps;
    bool held = fh_scout_wait(s, r->from, depart);
    if (held && s->steps != steps) {
        fh_scout_keep(s, &s->waited);
        s->waited_at = s->waited.size ? r->a->from : NONE;
        s->waited_until = depart;
    }
    s->steps = steps;
    fh_scout_begin_maneuver(s);
    return held;
}

static pilot_stage perform(run *r) {
    scout *s = r->s;
    if (!get_ready(r)) {
        return STAGE_FAILED;
    }
    r->out->on_one_way = s->now.on_one_way;
    fh_character_input input = fh_default_character_input();
    input.move = r->a->nudge;
    for (uint32_t i = 0; r->a->purpose == PURPOSE_MARGIN && i < ticks_in(&r->survey->map, NUDGE_TIME); i++) {
        fh_scout_step(s, &input);
    }
    pilot state = {.ticks = 0};
    extend_trail(&r->trail, &s->now);
    watch_goals(r);
    target from = target_of_place(r->from);
    while (fh_pilot(&r->survey->map, &from, &r->a->how, &s->now, &state, &input)) {
        r->out->flew = r->out->flew || state.stage == STAGE_FLIGHT;
        fh_scout_step(s, &input);
        if (is_out_of_level(&r->survey->map, &s->now)) {
            r->out->kind = OUTCOME_FALL;
            r->out->rim = find_rim(r);
            return STAGE_FAILED;
        }
        if (s->now.crushed || (r->out->flew && r->a->purpose == PURPOSE_JOIN)) {
            return STAGE_FAILED;
        }
        observe(r);
    }
    return (pilot_stage)state.stage;
}

static fh_link_kind kind_of_link(const run *r) {
    bool rides = r->s->now.frame != r->from->frame || r->out->link.timed_by != FIXED_FRAME;
    return rides          ? FH_LINK_RIDE
           : r->launched  ? FH_LINK_PAD
           : r->climbed   ? FH_LINK_LADDER
           : r->mantled   ? FH_LINK_MANTLE
           : r->jumped    ? FH_LINK_JUMP
           : r->out->flew ? FH_LINK_DROP
           : r->swam      ? FH_LINK_SWIM
                          : FH_LINK_WALK;
}

/* Whether walks get there with no detour, each coming nearer than the last. */
static bool can_walk(const fh_survey *survey, uint32_t from, uint32_t to) {
    const place_data *places = survey->places.items;
    float least = distance_between(places[from].position, places[to].position);
    while (from != to && from != NONE) {
        uint32_t best = NONE;
        for (uint32_t i = places[from].first_out; i != NONE; i = survey->links.items[i].next_out) {
            const link_data *link = &survey->links.items[i];
            float distance = distance_between(places[link->to].position, places[to].position);
            if (link->straight && distance < least) {
                least = distance;
                best = link->to;
            }
        }
        from = best;
    }
    return from == to;
}

static void end_at(const run *r, uint32_t to) {
    r->out->kind = OUTCOME_LINK;
    r->out->link.to = to;
}

static void make_place(const run *r) {
    scout *s = r->s;
    const senses *now = &s->now;
    outcome *out = r->out;
    uint32_t frame = now->frame;
    if (!fh_scout_settle(s, r->from, &r->a->how, out->end) || now->frame != frame) {
        return;
    }
    fh_scout_keep(s, &out->state);
    out->kind = out->state.size ? OUTCOME_PLACE : OUTCOME_NOTHING;
    out->place = (place_data){.position = fh_frame_from_world(&r->survey->map, now->frame, now->tick, now->at),
                              .up = now->up,
                              .frame = now->frame,
                              .parent = r->a->from,
                              .kind = FH_PLACE_UNSETTLED,
                              .birth = r->a->how,
                              .tick = (uint32_t)now->tick,
                              .swimming = now->swimming,
                              .crouched = now->crouched};
}

static float room_needed(const run *r) {
    const map_scale *scale = &r->survey->map.scale;
    bool on_lattice = r->out->link.straight && r->a->purpose == PURPOSE_SPREAD && vec_equal(r->from->up, scale->up);
    return r->s->now.swimming ? ROOM_IN_WATER * scale->spacing
           : on_lattice       ? 2 * scale->near
           : r->out->flew     ? ROOM_AFTER_FLIGHT * scale->spacing
                              : ROOM_AFTER_WALL * scale->spacing;
}

/* Goes on to the nearest place, or else makes one. */
static void find_end(run *r) {
    const fh_survey *survey = r->survey;
    const senses *now = &r->s->now;
    outcome *out = r->out;
    out->room = room_needed(r);
    near_place near[MOST_CROWDED];
    uint32_t count =
        fh_places_near(survey, now->frame, fh_frame_from_world(&survey->map, now->frame, now->tick, now->at), out->room,
                       0, near, MOST_CROWDED);
    if (count > 0) {
        uint32_t to = near[0].index;
        if (to == r->a->from || (!out->link.straight && can_walk(survey, r->a->from, to))) {
            return;
        }
        uint32_t steps = r->s->steps;
        if (fh_scout_go_to(r->s, &survey->places.items[to], r->a->how.buttons)) {
            out->link.straight = out->link.straight && near[0].distance <= 2 * survey->map.scale.near;
            end_at(r, to);
            return;
        }
        if (count == MOST_CROWDED || near[0].distance <= survey->map.scale.near) {
            return;
        }
        /* A proof goes straight from the maneuver to rest, so the new place must be made that way. */
        if (r->s->steps != steps) {
            perform(r);
        }
    }
    make_place(r);
}

void fh_run_attempt(scout *s, const attempt *a, outcome *out) {
    const fh_survey *survey = s->survey;
    memset(out, 0, offsetof(outcome, state));
    run r = {.s = s, .survey = survey, .a = a, .from = &survey->places.items[a->from], .out = out};
    r.deepest_overhang = OVER_EDGE * survey->map.scale.radius;
    s->steps = 0;
    if (a->purpose != PURPOSE_MARGIN) {
        choose_goals(&r);
    }
    out->end = perform(&r);
    out->went = offset_from_start(&r);
    out->link.from = a->from;
    out->link.how = a->how;
    out->link.kind = (uint8_t)kind_of_link(&r);
    out->link.straight = out->end == STAGE_ARRIVED && out->link.kind != FH_LINK_RIDE;
    /* A walk corrects itself all the way, but one that scrapes up a step may do so only by luck. */
    float rise = vec_dot(out->went, r.from->up);
    out->link.has_margin = out->link.kind == FH_LINK_SWIM ||
                           (out->link.kind == FH_LINK_WALK && !(out->met_wall && rise > survey->map.scale.near) &&
                            !(rise > survey->map.def.settings.mover.step_height &&
                              r.deepest_overhang > OVER_EDGE * survey->map.scale.radius));
    if (a->purpose == PURPOSE_SPREAD && r.deepest_overhang > OVER_EDGE * survey->map.scale.radius) {
        fh_pos floor;
        out->met_edge = !find_floor(&r, r.edge_probe, r.from->up, survey->map.def.settings.mover.step_height, &floor);
    }
    bool has_footing = out->end != STAGE_FAILED && out->end != STAGE_LAUNCHED;
    if (has_footing && (a->purpose == PURPOSE_JOIN || a->purpose == PURPOSE_MARGIN)) {
        uint32_t to = a->purpose == PURPOSE_JOIN ? a->subject : survey->links.items[a->subject].to;
        if ((out->link.straight || a->purpose == PURPOSE_MARGIN) &&
            fh_scout_go_to(s, &survey->places.items[to], a->how.buttons)) {
            end_at(&r, to);
        }
    } else if (has_footing) {
        find_end(&r);
    }
    out->link.ticks = s->now.tick > a->how.depart ? (uint32_t)s->now.tick - a->how.depart : 0;
    out->steps = s->steps;
}
