/* Carries out one attempt, and says what came of it. This runs on the workers. */
#include "survey/search.h"

#include <string.h>

/* Where it cannot get to the places near it, as on a fast belt, this many are enough. */
#define MOST_CROWDED 4U
#define OVER_EDGE 0.1F     /* of the radius */
#define EDGE_PROBE 0.9F    /* of the radius, out from an edge */
#define NUDGE_TIME 0.05    /* s */
#define TRAIL_SIZE 64U     /* points of a flight */
#define LONGEST_SKID 2.0F  /* radii, which open floor always has room for */
#define FALLING_DRIFT 0.1F /* of the pace. Any slower, it falls straight down. */
#define LOOK_DOWN_TIME 0.1 /* s between two looks for anything under one that falls */
#define STUCK_RISE 0.05F   /* of the pace. Any faster, it is getting up a step. */
#define SHORT_SLIDE 1.5F   /* radii */
#define STUCK_TIME 0.03    /* s */
#define GOAL_RANGES 3.0F   /* A goal is watched for within this many times the aiming reach. */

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
    uint32_t rest_of_way; /* The ticks of a last walk that was not made. */
    uint32_t stuck_ticks;
    bool is_in_vain;
    uint32_t next_look_down; /* A tick of the maneuver. */
    float deepest_overhang, last_overhang;
    bool teeters;
    bool jumped, climbed, swam, mantled, launched, carried;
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

static void watch_edges(run *r) {
    const senses *now = &r->s->now;
    outcome *out = r->out;
    float overhang = vec_length(now->overhang);
    bool is_deepest = overhang > r->deepest_overhang;
    bool may_teeter = overhang > FAR_OVER_EDGE * r->survey->map.scale.radius && overhang > r->last_overhang &&
                      !out->flew && !r->teeters;
    r->last_overhang = overhang;
    if (!is_deepest && !may_teeter) {
        return;
    }
    fh_pos past_edge = moved_by(now->ground_point, vec_unit(now->overhang), EDGE_PROBE * r->survey->map.scale.radius);
    if (is_deepest) {
        r->deepest_overhang = overhang;
        out->edge = offset_from_start(r);
        out->past_edge = past_edge;
    }
    /* Each edge is looked over, since the deepest may be that of a harmless step. */
    if (may_teeter) {
        fh_pos floor;
        r->teeters = !find_floor(r, past_edge, r->from->up, r->survey->map.def.settings.mover.step_height, &floor);
    }
}

static void observe(run *r) {
    const senses *now = &r->s->now;
    outcome *out = r->out;
    extend_trail(&r->trail, now);
    watch_goals(r);
    out->barred_by =
        now->wall_frame != FIXED_FRAME && now->wall_frame != r->from->frame ? now->wall_frame : out->barred_by;
    out->met_wall = out->met_wall || !vec_is_zero(now->wall);
    out->wall = vec_is_zero(now->wall) ? out->wall : now->wall;
    r->carried = r->carried || !vec_is_zero(now->carried);
    r->jumped = r->jumped || (now->events & FH_EVENT_JUMPED);
    r->launched = r->launched || (now->events & FH_EVENT_LAUNCHED);
    r->climbed = r->climbed || now->climbing;
    r->swam = r->swam || now->swimming;
    r->mantled = r->mantled || now->mantling;
    if (now->on_ground && now->frame != r->from->frame && now->frame != FIXED_FRAME) {
        out->link.timed_by = now->frame;
    }
    watch_edges(r);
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

/* Whether it is falling straight down, with no jump left to make and nothing at all below. */
static bool is_lost(run *r, const pilot *state) {
    const nav_map *map = &r->survey->map;
    const fh_character_settings *settings = &map->def.settings;
    const senses *now = &r->s->now;
    bool may_jump =
        (r->a->how.buttons & FH_SURVEY_JUMP) && (settings->jump.air_jumps > 0 || r->a->how.style != STYLE_JUMP);
    if (state->stage != STAGE_FLIGHT || !state->past_top || state->ticks < r->next_look_down || may_jump ||
        r->out->touch_count > 0 || map->def.step || map->bodies.count > 0 || now->mantling || now->climbing ||
        state->launched ||
        vec_dot(offset_from_start(r), now->up) > -settings->mover.radius - settings->parkour.mantle_height ||
        vec_length(vec_reject(now->velocity, now->up)) > FALLING_DRIFT * settings->walk.speed) {
        return false;
    }
    r->next_look_down = state->ticks + ticks_in(map, LOOK_DOWN_TIME);
    fh_vec3 left =
        r->a->how.style == STYLE_SINK ? vec_zero() : vec_reject(vec_sub(r->a->how.aim, offset_from_start(r)), now->up);
    double depth = pos_dot(now->at, pos_of(now->up)) - map->lowest;
    fh_filter all = {.mask = settings->mover.mask, .kinds = FH_QUERY_COLLIDERS | FH_QUERY_TRIGGERS};
    fh_capsule body = {now->at, now->up, settings->mover.radius + vec_length(left),
                       2 * (settings->mover.radius + vec_length(left))};
    fh_hit hit;
    return vec_length(left) <= map->scale.near &&
           fh_world_cast_capsule(r->s->world, &body, vec_scale(now->up, -round_to_float(depth)), &all, &hit) ==
               FH_ERROR_NOT_FOUND;
}

/* Whether a walk is pressed to a wall, with only a short slide left, near a place that it has a way to already. */
static bool is_in_vain(run *r, const pilot *state) {
    const fh_survey *survey = r->survey;
    const nav_map *map = survey->chart;
    const senses *now = &r->s->now;
    float pace = map->def.settings.walk.speed;
    bool is_stuck = r->a->purpose == PURPOSE_SPREAD && state->stage == STAGE_APPROACH && now->on_ground &&
                    !vec_is_zero(now->wall) && survey->search->notes.items[r->a->from].roomy &&
                    r->out->touch_count == 0 && vec_dot(now->real_velocity, now->up) <= STUCK_RISE * pace;
    r->stuck_ticks = is_stuck ? r->stuck_ticks + 1 : 0;
    if (r->stuck_ticks <= ticks_in(map, STUCK_TIME)) {
        return false;
    }
    fh_vec3 left = vec_reject(vec_sub(r->a->how.aim, offset_from_start(r)), now->up);
    fh_vec3 slide = vec_reject(left, now->wall);
    slide = vec_length(now->real_velocity) <= STUCK_RISE * pace ? vec_zero() : slide;
    if (vec_length(left) <= map->scale.near || vec_length(slide) > SHORT_SLIDE * map->scale.radius) {
        return false;
    }
    /* Open floor has places enough. Elsewhere one is wanted wherever there is room. */
    fh_pos end = pos_offset(now->at, slide);
    bool is_beside_floor = fh_find_area(map, map_point(map, end), BESIDE_FLOOR).node != NONE;
    near_place near;
    r->is_in_vain = fh_places_near(survey, FIXED_FRAME, end,
                                   (is_beside_floor ? 1 : ROOM_AFTER_WALL) * map->scale.spacing, 0, &near, 1) &&
                    fh_walks_lead_to(survey, r->a->from, near.index);
    return r->is_in_vain;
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
        if (is_out_of_level(&r->survey->map, &s->now) || is_lost(r, &state)) {
            r->out->kind = OUTCOME_FALL;
            r->out->rim = find_rim(r);
            return STAGE_FAILED;
        }
        if (s->now.crushed || (r->out->flew && r->a->purpose == PURPOSE_JOIN)) {
            return STAGE_FAILED;
        }
        observe(r);
        if (is_in_vain(r, &state)) {
            return STAGE_HELD_UP;
        }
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

static void end_at(const run *r, uint32_t to) {
    r->out->kind = OUTCOME_LINK;
    r->out->link.to = to;
}

static void keep_place(const run *r) {
    const senses *now = &r->s->now;
    outcome *out = r->out;
    fh_scout_keep(r->s, &out->state);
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

static void make_place(const run *r) {
    uint32_t frame = r->s->now.frame;
    if (fh_scout_settle(r->s, r->from, &r->a->how, r->out->end) && r->s->now.frame == frame) {
        keep_place(r);
    }
}

/* Whether it has come down on open floor, with room to stop, and a straight walk from there leads to a place. */
static bool has_open_way(const run *r, const place_data *to) {
    const nav_map *map = r->survey->chart;
    const senses *now = &r->s->now;
    float skid = vec_length(vec_reject(now->velocity, now->up)) * map->def.settings.walk.response_time / now->grip;
    if (r->out->end != STAGE_LANDED || !r->survey->search->notes.items[r->a->from].calm || !now->on_ground ||
        now->frame != FIXED_FRAME || to->frame != FIXED_FRAME || skid > LONGEST_SKID * map->scale.radius) {
        return false;
    }
    map_location floor = fh_find_area(map, map_point(map, now->at), ON_FLOOR);
    return fh_map_trace(map, floor, map_point(map, to->position), NULL, NULL);
}

static bool go_on_to(run *r, uint32_t index) {
    const place_data *to = &r->survey->places.items[index];
    if (has_open_way(r, to)) {
        map_anchor start = fh_anchor_of_place(r->survey->chart, r->from);
        /* A start that is a little off still ends on this floor. */
        r->out->link.has_margin = fh_area_of_anchor(r->survey->chart, &start) != NONE &&
                                  r->a->how.style <= STYLE_JUMP && r->a->how.style != STYLE_SINK && !r->climbed &&
                                  !r->mantled && !r->launched;
        r->rest_of_way = ticks_to_walk(&r->survey->map, distance_between(r->s->now.at, to->position));
        return true;
    }
    return fh_scout_go_to(r->s, to, r->a->how.buttons);
}

/* One that comes down on the very tip of a ledge may be there and still be unable to stop. */
static bool is_perched(const run *r) {
    return r->out->flew && r->rest_of_way == 0 &&
           vec_length(r->s->now.overhang) > FAR_OVER_EDGE * r->survey->map.scale.radius;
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
        if (to == r->a->from || (!out->link.straight && fh_walks_lead_to(survey, r->a->from, to))) {
            return;
        }
        uint32_t steps = r->s->steps;
        if (go_on_to(r, to)) {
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
    if (r.deepest_overhang > OVER_EDGE * survey->map.scale.radius) {
        fh_pos floor;
        out->met_edge = !find_floor(&r, out->past_edge, r.from->up, survey->map.def.settings.mover.step_height, &floor);
    }
    /* One that goes far out over a drop may keep its footing only by luck too. */
    out->link.teeters = out->link.kind == FH_LINK_WALK && r.teeters;
    out->link.has_margin = out->link.has_margin && !out->link.teeters;
    bool has_footing = out->end != STAGE_FAILED && out->end != STAGE_LAUNCHED;
    if (has_footing && (a->purpose == PURPOSE_JOIN || a->purpose == PURPOSE_MARGIN)) {
        uint32_t to = a->purpose == PURPOSE_JOIN ? a->subject : survey->links.items[a->subject].to;
        bool is_margin = a->purpose == PURPOSE_MARGIN;
        if ((out->link.straight || is_margin) && go_on_to(&r, to) && !(is_margin && is_perched(&r))) {
            end_at(&r, to);
        }
    } else if (has_footing && !r.is_in_vain) {
        find_end(&r);
    }
    out->is_reversible = out->link.straight && a->how.style == STYLE_WALK && out->link.kind == FH_LINK_WALK &&
                         !out->met_wall && !r.carried && fabsf(rise) <= survey->map.scale.near &&
                         r.deepest_overhang <= OVER_EDGE * survey->map.scale.radius &&
                         survey->search->notes.items[a->from].calm;
    out->link.ticks = s->now.tick > a->how.depart ? (uint32_t)s->now.tick - a->how.depart + r.rest_of_way : 0;
    out->steps = s->steps;
}
