/* Takes one character along a route. It runs from corner to corner, and stops to begin any link but a plain walk. */
#include "navigation/follower.h"

#include <string.h>

/* In units of `near`: how close it passes a corner, and how close it must be to begin a link with no margin. */
#define CORNER_PASS 1.5F
#define EXACT_START 0.1F
#define LINK_MARGIN 0.5F
#define RIM_OVERHANG 0.5F /* out over an edge, past which it is on a rim */
/* In radii: how far it may swing wide of a turn on the floor and of one off it, and stray from a leg. */
#define WIDEST_SWING 1.2F
#define WIDEST_SWING_OFF_FLOOR 0.5F
#define WIDEST_STRAY 3.0F
#define STARTING_PACE 0.3F  /* The share of its pace that it may still have, to begin a link that has a margin. */
#define HEADWAY 0.25F       /* radii by which it must come nearer to its corner... */
#define HEADWAY_TIME 0.3    /* ...in so many s, and twice its response time */
#define SHORTCUT_TIME 0.06  /* s between two looks for a corner to cut */
#define CUT_TIME 0.15       /* s between two looks for a link to cut, which cost more */
#define LONGEST_SETUP 1.5   /* s, after which it begins a link from wherever it has got to */
#define LONGEST_BUMP 0.15   /* s in the air, after which it looks again for where it is */
#define LONGEST_QUEUING 4.0 /* s that it waits for the end of a link to be free */
#define JOSTLED_TIME 1.0    /* s */
#define RIDE_SPREAD 3.0F    /* spacings from the end of its ride at which another may end, if that leaves sooner */
#define LANDING_REACH 1.5F  /* spacings from the end of a link, within which it has made it */
#define MOST_REPEATS 5U     /* of a link, before it takes another */
#define RETRY_HEADINGS 5U

static target target_of_corner(const journey *j, uint32_t index) {
    const follower_data *own = &j->own;
    const kept_corner *corner = &own->corners[index];
    bool is_goal = own->mode != MODE_DETOUR && own->end == END_GOAL && index + 1 == own->count;
    return is_goal
               ? j->route->goal
               : (target){world_point(j->map, corner->at), corner->frame,
                          corner->flags & CORNER_CROUCH ? FH_SURVEY_CROUCH : 0U, corner->flags & CORNER_SWIM, false};
}

static fh_vec3 here_in(const journey *j, uint32_t frame) {
    return frame == FIXED_FRAME ? j->here
                                : map_point(j->map, fh_frame_from_world(j->map, frame, j->now.tick, j->now.at));
}

static void turn_for_next(journey *j) {
    follower_data *own = &j->own;
    if (own->corners[own->next].flags & CORNER_OFF_FLOOR) {
        own->link_end = own->corners[own->next].at;
    }
    own->next++;
    own->leg_start = own->next < own->count ? here_in(j, own->corners[own->next].frame) : j->here;
    enter_mode(j, own->next < own->count ? (follower_mode)own->mode : MODE_PLAN);
}

/* Plain links go from place to place of the survey's lattice, and so zigzag. Only one that has had no trouble cuts. */
static bool cuts_link(const journey *j) {
    const follower_data *own = &j->own;
    const kept_corner *corner = &own->corners[own->next];
    uint32_t flags = corner[0].flags | corner[1].flags;
    return own->mode == MODE_TRAVEL && own->mishaps == 0 && own->barrier_count == 0 &&
           own->ticks % (ticks_in(j->map, CUT_TIME) + 1) == 0 && (flags & CORNER_ANCHOR) &&
           !(flags & (CORNER_CROUCH | CORNER_SWIM)) && corner[0].frame == FIXED_FRAME &&
           corner[1].frame == FIXED_FRAME && j->now.frame == FIXED_FRAME && !j->map->def.step &&
           j->route->rules.cost_count == 0 && fh_follower_can_cut(j, corner[1].at);
}

static bool has_passed(const journey *j) {
    const follower_data *own = &j->own;
    const map_scale *scale = &j->map->scale;
    bool is_last = own->next + 1 == own->count;
    if (is_last && own->end != END_MORE) {
        return false;
    }
    target to = target_of_corner(j, own->next);
    fh_vec3 offset = fh_offset_to(j->map, &j->now, &to);
    bool is_near = vec_length(offset) <= CORNER_PASS * scale->near;
    const kept_corner *corner = &own->corners[own->next];
    if (is_last || (is_near && !(corner[1].flags & CORNER_OFF_FLOOR))) {
        return is_near;
    }
    if (cuts_link(j)) {
        return true;
    }
    if (corner->flags & CORNER_ANCHOR) {
        target after = target_of_corner(j, own->next + 1);
        fh_vec3 along = vec_sub(fh_offset_to(j->map, &j->now, &after), offset);
        float slack = j->now.crowded || j->now.swimming    ? scale->spacing
                      : corner[1].flags & CORNER_OFF_FLOOR ? LINK_MARGIN * scale->near
                                                           : CORNER_PASS * scale->near;
        bool is_abreast =
            (is_near || vec_dot(offset, along) < 0) && vec_length(vec_reject(offset, vec_unit(along))) <= slack;
        return vec_length(offset) <= vec_length(along) + slack && (is_abreast || vec_is_zero(along));
    }
    fh_vec3 after = corner[1].at;
    return own->ticks % (ticks_in(j->map, SHORTCUT_TIME) + 1) == 0 &&
           !fh_barriers_cross(j->map, own->barriers, own->barrier_count, j->here, after) &&
           fh_is_shortcut(j->map, &j->route->rules, fh_find_area(j->map, j->here, 1), after);
}

static bool is_astray(const journey *j) {
    const follower_data *own = &j->own;
    const kept_corner *corner = &own->corners[own->next];
    fh_vec3 here = here_in(j, corner->frame);
    float rise = fabsf(corner->at.y - here.y) - 2 * flat_length(vec_sub(corner->at, here));
    return flat_length(vec_sub(nearest_on_segment(own->leg_start, corner->at, here), here)) >
               cells_in(j->map, WIDEST_STRAY * j->map->scale.radius + (is_last_leg(own) ? j->map->scale.spacing : 0)) ||
           (!j->now.swimming && !(corner->flags & CORNER_SWIM) && vec_equal(j->now.up, j->map->scale.up) &&
            rise > cells_in(j->map, j->map->def.settings.mover.height / 2));
}

static float response_time(const journey *j) {
    const fh_character_settings *settings = &j->map->def.settings;
    return j->now.swimming ? settings->swim.response_time : settings->walk.response_time / j->now.grip;
}

static bool is_stuck(journey *j, float distance) {
    follower_data *own = &j->own;
    float pace = j->map->def.settings.walk.speed * j->map->def.settings.walk.crouch_speed_scale;
    if (distance < own->nearest - min_float(HEADWAY * j->map->scale.radius, HEADWAY * pace * (float)HEADWAY_TIME)) {
        own->nearest = distance;
        own->idle_ticks = 0;
    }
    return ++own->idle_ticks > ticks_in(j->map, HEADWAY_TIME + 2 * (double)response_time(j));
}

/* Whether it can take the next turn at its present speed. */
static bool runs_through(const journey *j, fh_vec3 offset) {
    const follower_data *own = &j->own;
    if (own->next + 1 == own->count) {
        return own->end == END_MORE;
    }
    target after = target_of_corner(j, own->next + 1);
    fh_vec3 onward = vec_unit(vec_sub(fh_offset_to(j->map, &j->now, &after), offset));
    fh_vec3 velocity = vec_reject(j->now.velocity, j->now.up);
    float sideways = vec_dot(velocity, onward) < 0 ? vec_length(velocity) : vec_length(vec_reject(velocity, onward));
    float swing = own->corners[own->next + 1].flags & CORNER_OFF_FLOOR ? WIDEST_SWING_OFF_FLOOR : WIDEST_SWING;
    return sideways * response_time(j) <= swing * j->map->scale.radius;
}

static void note_progress(journey *j) {
    follower_data *own = &j->own;
    float left = fh_follower_left(j);
    if (own->mishaps + own->jams == 0 || left < own->least_left - cells_in(j->map, 2 * j->map->scale.spacing)) {
        own->mishaps = own->jams = 0;
        own->least_left = left;
    }
}

static void travel(journey *j) {
    follower_data *own = &j->own;
    const map_scale *scale = &j->map->scale;
    target to = target_of_corner(j, own->next);
    fh_vec3 offset = fh_offset_to(j->map, &j->now, &to);
    float distance = vec_length(offset);
    bool has_finale = is_last_leg(own) && j->route->has_finale;
    to.passing = runs_through(j, offset);
    steer_to(j, &to);
    note_progress(j);
    if ((has_finale || (own->end == END_LINK && own->next + 1 == own->count)) && distance <= scale->radius) {
        enter_mode(j, MODE_SET_UP);
    } else if (is_last_leg(own) && !has_finale && distance <= max_float(j->route->distance, scale->near)) {
        stand(j, FH_ROUTE_ARRIVED);
    } else if (is_stuck(j, distance)) {
        /* A goal may be in a wall or a post. */
        if (is_last_leg(own) && distance <= scale->spacing && !j->now.crowded &&
            (distance <= scale->radius ||
             !fh_follower_fits(j, map_point(j->map, pos_offset(j->now.at, offset)), FH_QUERY_COLLIDERS))) {
            j->out->status = FH_ROUTE_ARRIVED;
        } else {
            fh_follower_unstick(j);
        }
    }
}

/* Whether the platforms that a link uses will move from now on as they did when it was made. */
static bool is_due(const journey *j, const map_link *link) {
    const nav_map *map = j->map;
    const map_anchor *from = &map->anchors.items[link->from];
    uint32_t frames[] = {from->frame, map->anchors.items[link->to].frame, link->timed_by};
    fh_pos start = fh_frame_to_world(map, from->frame, link->how.depart, world_point(map, from->at));
    for (int i = 0; i < 3; i++) {
        fh_pos point = fh_frame_from_world(map, frames[i], link->how.depart, start);
        for (uint32_t part = 0; part <= 2 && frames[i] != FIXED_FRAME; part++) {
            uint32_t later = part * (link->ticks / 2);
            if (distance_between(fh_frame_to_world(map, frames[i], j->now.tick + later, point),
                                 fh_frame_to_world(map, frames[i], link->how.depart + later, point)) >
                map->scale.near / 2) {
                return false;
            }
        }
    }
    return true;
}

/* The link that it came for, or a ride that is as good and leaves now. Null if it must wait. */
static const map_link *choose_link(const journey *j, const map_link *planned) {
    const nav_map *map = j->map;
    if (planned->kind != FH_LINK_RIDE) {
        return planned;
    }
    const map_anchor *end = &map->anchors.items[planned->to];
    for (uint32_t i = map->anchors.items[planned->from].first_out; i != NONE; i = map->links.items[i].next_out) {
        const map_link *link = &map->links.items[i];
        fh_vec3 miss = vec_sub(map->anchors.items[link->to].at, end->at);
        if (link->kind == FH_LINK_RIDE && link->has_margin >= planned->has_margin &&
            map->anchors.items[link->to].frame == end->frame &&
            fabsf(miss.y) <= cells_in(map, map->def.settings.mover.step_height) &&
            flat_length(miss) <= cells_in(map, RIDE_SPREAD * map->scale.spacing) &&
            fh_rules_allow(map, &j->route->rules.given, link) && is_due(j, link)) {
            return link;
        }
    }
    return NULL;
}

static void set_up(journey *j) {
    const nav_map *map = j->map;
    follower_data *own = &j->own;
    const map_link *link = planned_link(j);
    target to = target_of_corner(j, own->next);
    if (own->mishaps > 1) {
        /* What failed from the very spot may work from beside it. */
        double angle = 2 * FH_PI * (own->mishaps % RETRY_HEADINGS) / RETRY_HEADINGS;
        to.point = moved_by(to.point, map->scale.east, map->scale.near / 2 * round_to_float(fh_cos(angle)));
        to.point = moved_by(to.point, map->scale.north, map->scale.near / 2 * round_to_float(fh_sin(angle)));
    }
    steer_to(j, &to);
    float distance = vec_length(fh_offset_to(map, &j->now, &to));
    bool is_easy = link && link->has_margin && own->mishaps == 0;
    bool ready = (is_easy && distance <= map->scale.near / 2 &&
                  vec_length(j->now.velocity) <= STARTING_PACE * map->def.settings.walk.speed) ||
                 fh_rests_at(map, &j->now, &to, EXACT_START * map->scale.near) ||
                 own->ticks > ticks_in(map, is_easy && own->jostled_ticks > 0 ? HEADWAY_TIME : LONGEST_SETUP);
    if (distance > map->scale.spacing || (!link && !(own->end == END_GOAL && j->route->has_finale))) {
        enter_mode(j, MODE_PLAN);
    } else if (ready && !link) {
        begin_maneuver(j, NULL);
    } else if (ready) {
        link = choose_link(j, link);
        const map_anchor *end = link ? &map->anchors.items[link->to] : NULL;
        if (!end ||
            (own->ticks < ticks_in(map, LONGEST_QUEUING) &&
             fh_follower_is_taken(j, fh_frame_to_world(map, end->frame, j->now.tick, world_point(map, end->at))))) {
            j->out->status = FH_ROUTE_WAITING;
        } else {
            begin_maneuver(j, link);
        }
    }
}

/* A link may end where it should and still lead nowhere, as onto a ledge that it then slips off. */
static void note_repeat(journey *j) {
    follower_data *own = &j->own;
    if (vec_length(vec_sub(own->goal, own->made_for)) > cells_in(j->map, j->map->scale.spacing)) {
        own->made[0] = own->made[1] = 0;
        own->made_for = own->goal;
    }
    bool is_again = own->made[0] == own->link_serial || own->made[1] == own->link_serial;
    own->repeats = is_again && own->jostled_ticks == 0 ? own->repeats + 1 : 0;
    own->made[1] = own->made[0];
    own->made[0] = own->link_serial;
}

static bool is_on_rim(const journey *j) { return vec_length(j->now.overhang) > RIM_OVERHANG * j->map->scale.near; }

/* On a rim, the nearest floor may lie across a gap. So it goes on to the link's end, as the survey did. */
static void finish_link(journey *j, const map_link *link) {
    follower_data *own = &j->own;
    const map_anchor *end = &j->map->anchors.items[link->to];
    if (j->now.frame != FIXED_FRAME || end->frame != FIXED_FRAME || j->now.swimming || end->crouched || end->tilted ||
        !is_on_rim(j)) {
        return;
    }
    own->corners[0] =
        (kept_corner){end->at, own->corners[own->next].left, FIXED_FRAME, CORNER_ANCHOR | CORNER_OFF_FLOOR};
    own->next = 0;
    own->count = 1;
    own->end = END_MORE;
    own->leg_start = j->here;
    enter_mode(j, MODE_TRAVEL);
}

/* False once the maneuver is over. */
static bool perform(journey *j) {
    follower_data *own = &j->own;
    if (fh_pilot(j->map, &own->link_start, &own->how, &j->now, &own->pilot, &j->out->input)) {
        return true;
    }
    own->air_ticks = 0;
    fh_vec3 miss = vec_sub(here_in(j, j->now.frame), own->link_end);
    bool made_it = own->end == END_LINK &&
                   flat_length(miss) <= cells_in(j->map, LANDING_REACH * j->map->scale.spacing) &&
                   (j->now.swimming ||
                    fabsf(miss.y) <= cells_in(j->map, j->map->def.settings.mover.step_height) + flat_length(miss));
    own->mishaps += !made_it && own->jostled_ticks == 0;
    note_repeat(j);
    const map_link *link = planned_link(j);
    if (link && link->straight && own->pilot.stage == STAGE_HELD_UP && !vec_is_zero(j->now.wall) && !j->now.crowded &&
        j->now.frame == FIXED_FRAME && flat_length(miss) > cells_in(j->map, j->map->scale.radius)) {
        fh_follower_blame_wall(j);
    }
    if (own->end == END_LINK && own->repeats >= MOST_REPEATS) {
        ban_link(own, own->link_serial);
        own->mishaps = own->repeats = 0;
    }
    enter_mode(j, MODE_PLAN);
    if (made_it && link) {
        finish_link(j, link);
    }
    return false;
}

static bool is_at_goal(const journey *j) {
    const fh_route *route = j->route;
    if (route->has_finale && route->finale.touches) {
        return distance_between(j->now.at, route->finale.point) <= route->finale.reach;
    }
    if ((j->own.mode != MODE_TRAVEL && j->own.mode != MODE_SET_UP) || (route->has_finale && route->finale.falls)) {
        return false;
    }
    /* The way that is left keeps it from stopping on the wrong side of a wall. */
    fh_pos goal = fh_frame_to_world(j->map, route->goal.frame, j->now.tick, route->goal.point);
    return is_supported(&j->now) && distance_between(j->now.at, goal) <= route->distance &&
           fh_follower_left(j) * j->map->scale.cell <= route->distance + j->map->scale.spacing;
}

/* In the air by mischance, or on a ladder that it brushed. */
static void recover(journey *j) {
    follower_data *own = &j->own;
    bool has_corner = own->mode == MODE_TRAVEL || own->mode == MODE_DETOUR || own->mode == MODE_SET_UP;
    const map_link *link = has_corner && own->next + 1 == own->count ? planned_link(j) : NULL;
    if (!has_corner) {
        stand(j, FH_ROUTE_MOVING);
    } else if (own->air_ticks < ticks_in(j->map, LONGEST_SETUP)) {
        /* One that slips off before its drop has no way back up. */
        const map_anchor *end = link ? &j->map->anchors.items[link->to] : NULL;
        bool drops = link && link->kind == FH_LINK_DROP && end->at.y < j->here.y &&
                     j->here.y < own->corners[own->next].at.y - cells_in(j->map, j->map->scale.near);
        target to = drops ? target_of_anchor(j->map, end) : target_of_corner(j, own->next);
        steer_to(j, &to);
    }
    if (j->now.climbing && link && link->kind == FH_LINK_LADDER) {
        begin_maneuver(j, link);
    } else if (j->now.climbing) {
        j->out->input.move = vec_neg(j->now.up);
    }
}

static bool is_walking(const follower_data *own) { return own->mode == MODE_TRAVEL || own->mode == MODE_DETOUR; }

static void look_again(journey *j) {
    bool was_waiting = j->own.held_as == FH_ROUTE_WAITING;
    fh_follower_plan(j);
    if (was_waiting && j->own.mode == MODE_TRAVEL && fh_follower_is_obstructed(j)) {
        fh_follower_unstick(j);
    }
}

/* Brings its corners up to date with where it is, and with the goal and the map. */
static void keep_up(journey *j) {
    follower_data *own = &j->own;
    bool is_on_link = is_walking(own) && (own->corners[own->next].flags & CORNER_OFF_FLOOR);
    if (own->mode == MODE_HOLD) {
        if (own->ticks > ticks_in(j->map, HOLD_TIME) || (own->held_as == FH_ROUTE_NO_WAY && fh_follower_is_stale(j))) {
            look_again(j);
        }
    } else if (own->mode == MODE_PLAN || is_astray(j) ||
               (own->mode != MODE_DETOUR && !is_on_link && fh_follower_is_stale(j))) {
        /* A wall may turn it off a plain link each time, with no stop that would show it. */
        own->mishaps += is_on_link && own->jostled_ticks == 0;
        /* A new way is no headway, or a goal that keeps moving would hide that it is stuck. */
        uint32_t idle_ticks = own->mode == MODE_TRAVEL ? own->idle_ticks : 0;
        fh_follower_plan(j);
        if (own->mode == MODE_TRAVEL && idle_ticks > 1) {
            target to = target_of_corner(j, 0);
            own->nearest = vec_length(fh_offset_to(j->map, &j->now, &to));
            own->idle_ticks = idle_ticks;
        }
    }
    for (bool planned = false; is_walking(own) && has_passed(j);) {
        turn_for_next(j);
        if (own->mode == MODE_PLAN && !planned) {
            fh_follower_plan(j);
            planned = true;
        }
    }
}

/* A link, the way to an anchor and the last steps to a goal may all be meant to go over one. */
static bool strays_over_edge(const journey *j) {
    const follower_data *own = &j->own;
    if (own->mode != MODE_TRAVEL || !is_on_rim(j)) {
        return false;
    }
    const kept_corner *corner = &own->corners[own->next];
    bool is_far = flat_length(vec_sub(corner->at, j->here)) > cells_in(j->map, j->map->scale.spacing);
    return (corner->flags == 0 && !is_last_leg(own)) ||
           ((corner->flags & ~(uint32_t)CORNER_ANCHOR) == 0 && is_far && !vec_is_zero(j->now.wall));
}

static void follow(journey *j) {
    follower_data *own = &j->own;
    const fh_route *route = j->route;
    bool is_by_the_fall = route->has_finale && route->finale.falls && own->mode != MODE_PLAN && own->end == END_GOAL &&
                          own->next + 1 == own->count;
    if (own->mode == MODE_OUT || (is_by_the_fall && is_out_of_level(j->map, &j->now))) {
        own->mode = MODE_OUT;
        j->out->status = FH_ROUTE_ARRIVED;
        return;
    }
    own->mode = j->now.events & FH_EVENT_RESPAWNED ? MODE_PLAN : own->mode;
    if (own->mode == MODE_MANEUVER && (is_at_goal(j) || perform(j))) {
        j->out->status = is_at_goal(j) ? FH_ROUTE_ARRIVED : FH_ROUTE_MOVING;
        return;
    }
    if (is_supported(&j->now) && own->air_ticks > ticks_in(j->map, LONGEST_BUMP) && own->mode != MODE_PLAN) {
        own->mishaps++;
        own->mode = MODE_PLAN;
    }
    own->air_ticks = is_supported(&j->now) ? 0 : own->air_ticks + 1;
    /* One that has just been put on the floor has yet to feel it. */
    if (own->air_ticks == 0 || (own->clock == 1 && own->mode == MODE_PLAN)) {
        keep_up(j);
        own->mode = own->air_ticks > 0 && own->mode == MODE_HOLD ? MODE_PLAN : own->mode;
    }
    if (is_at_goal(j)) {
        stand(j, FH_ROUTE_ARRIVED);
    } else if (own->air_ticks > 0) {
        recover(j);
    } else if (is_walking(own)) {
        travel(j);
    } else if (own->mode == MODE_SET_UP) {
        set_up(j);
        if (own->mode == MODE_MANEUVER) {
            perform(j);
        }
    }
    if (own->mode == MODE_HOLD && j->out->status != FH_ROUTE_ARRIVED) {
        stand(j, (fh_route_status)own->held_as);
        if (j->now.on_mover && own->held_as == FH_ROUTE_WAITING) {
            fh_follower_get_down(j);
        }
    }
    own->jostled_ticks =
        j->now.crowded ? ticks_in(j->map, JOSTLED_TIME) : own->jostled_ticks - (own->jostled_ticks > 0);
    if ((own->jostled_ticks > 0 || strays_over_edge(j)) && own->air_ticks == 0 && own->mode != MODE_MANEUVER) {
        fh_follower_mind_edge(j);
    }
}

/* It may have last followed a route of another survey. */
static bool is_usable(const journey *j) {
    const follower_data *own = &j->own;
    bool has_corners = is_walking(own) || own->mode == MODE_SET_UP;
    bool usable = own->mode <= MODE_OUT && own->count <= KEPT_CORNERS && (!has_corners || own->next < own->count) &&
                  own->barrier_count <= KEPT_BARRIERS && own->ban_count <= KEPT_BANS &&
                  own->link_start.frame <= j->map->bodies.count &&
                  (own->mode != MODE_OUT || (j->route->has_finale && j->route->finale.falls));
    for (uint32_t i = 0; usable && i < own->count; i++) {
        usable = own->corners[i].frame <= j->map->bodies.count;
    }
    return usable;
}

fh_result fh_route_steer(const fh_route *route, const fh_world *world, uint64_t tick, fh_character_id character,
                         fh_follower *follower, fh_steering *steering) {
    if (!route || !world || !follower || !steering) {
        return FH_ERROR_NULL;
    }
    fh_steering out = {.input = fh_default_character_input(), .status = FH_ROUTE_MOVING};
    journey j;
    j.route = route;
    j.map = route->map;
    j.world = world;
    j.character = character;
    j.out = &out;
    j.result = fh_sense(j.map, world, character, tick, &j.now);
    if (j.result != FH_OK) {
        return j.result;
    }
    j.here = map_point(j.map, j.now.at);
    memcpy(&j.own, follower, sizeof j.own);
    if (!is_usable(&j)) {
        memset(&j.own, 0, sizeof j.own);
    }
    j.own.clock++;
    j.own.ticks++;
    if (route->has_goal) {
        follow(&j);
    } else {
        stand(&j, FH_ROUTE_NO_WAY);
    }
    if (j.result == FH_OK) {
        float pace = cells_in(j.map, max_float(j.map->def.settings.walk.speed, LEAST_PACE));
        j.own.repeats = out.status == FH_ROUTE_ARRIVED ? 0 : j.own.repeats;
        out.time_left = out.status <= FH_ROUTE_WAITING ? fh_follower_left(&j) / pace : 0;
        *steering = out;
        memcpy(follower, &j.own, sizeof j.own);
    }
    return j.result;
}
