/* What a follower does when other characters are in its way. */
#include "core/slots.h"
#include "survey/follower.h"

#include <string.h>

#define JAMMED_PACE 0.15F  /* as a share of its own */
#define GIVING_WAY 0.3     /* s */
#define QUEUE_LOOK 0.5     /* s between two looks for room */
#define LEAST_GAIN 0.7F    /* spacings by which a detour must shorten the way that is left */
#define DETOUR_PLACES 128U /* that a search for one goes through */
#define WARY_TIME 3.0      /* s after a jam, for which it keeps clear of those who are ahead... */
#define COMFORT 1.5F       /* ...by so many radii */
#define LINKS_AHEAD 3U
#define SHAKE_ODDS 4U     /* It shakes in one jam of so many. */
#define LONGEST_QUEUE 64U /* places */
/* A place is taken if a capsule this much slimmer does not fit there. Walks slide past what only brushes them. */
#define SLIM_SHARE 0.8F
/* Floors are felt for with a ball of this share of the radius, which also finds a wall that it starts in. */
#define FOOT_SHARE 0.1F

static fh_capsule capsule_at_feet(const journey *j, fh_pos feet, float radius) {
    return (fh_capsule){feet, j->now.up, radius, max_float(j->survey->def.settings.mover.height, 2 * radius)};
}

static fh_filter everyone(const journey *j) {
    return (fh_filter){.mask = j->survey->def.settings.mover.mask, .kinds = FH_QUERY_MOVERS};
}

static fh_filter others(const journey *j) {
    fh_filter filter = everyone(j);
    fh_character_get_mover(j->world, j->character, &filter.ignored_mover);
    return filter;
}

static fh_pos position_of(const journey *j, uint32_t place) { return pos_offset(j->now.at, offset_to_place(j, place)); }

static bool is_taken(const journey *j, fh_pos feet, fh_filter by) {
    fh_capsule slim = capsule_at_feet(j, feet, SLIM_SHARE * j->survey->scale.radius);
    bool fits = true;
    fh_world_capsule_fits(j->world, &slim, &by, &fits);
    return !fits;
}

/* Relative to its ground. */
static fh_vec3 own_progress(const senses *now) {
    return vec_reject(vec_sub(now->real_velocity, now->carried), now->up);
}

static float cost_of(const journey *j, uint32_t place) { return j->route->ways[place].cost; }

/* A search through the places that nobody stands on, breadth first. */
typedef struct detours {
    uint32_t count;
    uint32_t places[DETOUR_PLACES];
    uint32_t first_steps[DETOUR_PLACES];
} detours;

static void add_detour(const journey *j, detours *found, uint32_t place, uint32_t first_step) {
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->places[i] == place) {
            return;
        }
    }
    if (found->count < DETOUR_PLACES && cost_of(j, place) < FLT_MAX && !place_at(j, place)->on_edge &&
        !is_taken(j, position_of(j, place), others(j))) {
        found->places[found->count] = place;
        found->first_steps[found->count++] = first_step;
    }
}

static void add_walks_from(const journey *j, detours *found, uint32_t place, uint32_t first_step) {
    const link_data *links = j->survey->links.items;
    for (uint32_t i = place_at(j, place)->first_out; i != NONE; i = links[i].next_out) {
        if (links[i].straight && links[i].has_margin) {
            add_detour(j, found, links[i].to, first_step == NONE ? links[i].to : first_step);
        }
    }
}

/* Sets out for the nearest of the places that these lead to whose cost is no more than `most`. */
static bool take_detour(journey *j, detours *found, float most) {
    for (uint32_t i = 0; i < found->count; i++) {
        if (cost_of(j, found->places[i]) <= most) {
            j->own.detour_end = found->places[i];
            j->own.detour_goal = j->route->last_place;
            enter_mode(j, MODE_GO_ROUND, found->first_steps[i]);
            return true;
        }
        add_walks_from(j, found, found->places[i], found->first_steps[i]);
    }
    return false;
}

static float least_gain(const journey *j) {
    return LEAST_GAIN * j->survey->scale.spacing / j->survey->def.settings.walk.speed;
}

static bool begin_detour(journey *j, const near_place *nearby, uint32_t count) {
    detours found;
    found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (nearby[i].distance <= j->survey->scale.spacing) {
            add_detour(j, &found, nearby[i].index, nearby[i].index);
        }
    }
    float cost = cost_of(j, nearby[0].index);
    follower_data *own = &j->own;
    if (found.count > 0 && (own->detour_goal != j->route->last_place || cost <= cost_of(j, own->detour_end) ||
                            is_taken(j, position_of(j, own->detour_end), others(j)))) {
        own->detour_chances = 0;
    }
    /* After each detour that fails it lets twice as many chances go by, so that a packed crowd comes to rest. */
    if (own->detour_chances & (own->detour_chances - 1)) {
        own->detour_chances++;
        return false;
    }
    if (!take_detour(j, &found, cost - least_gain(j))) {
        return false;
    }
    own->detour_chances++;
    return true;
}

void fh_go_round(journey *j) {
    follower_data *own = &j->own;
    target to = fh_target_of_place(place_at(j, own->place));
    to.passing = true;
    steer_to(j, &to);
    fh_vec3 offset = fh_offset_to(j->survey, &j->now, &to);
    if (vec_length(offset) <= j->survey->scale.radius) {
        detours found;
        found.count = 0;
        add_walks_from(j, &found, own->place, NONE);
        if (own->place == own->detour_end || !take_detour(j, &found, cost_of(j, own->detour_end))) {
            enter_mode(j, MODE_TRAVEL, own->place);
        }
    } else if (fh_is_held_up(j->survey, &j->now, &own->watch, offset) || own->detour_goal != j->route->last_place) {
        fh_find_self(j);
    }
}

static bool is_way_taken(const journey *j) {
    const fh_route *route = j->route;
    float arrived = route->distance + j->survey->scale.spacing;
    uint32_t place = j->own.place;
    for (uint32_t i = 0;
         i < LONGEST_QUEUE && cost_of(j, place) < FLT_MAX && is_taken(j, position_of(j, place), everyone(j)); i++) {
        const way_on *way = &route->ways[place];
        if (way->link == NONE || way->time * j->survey->def.settings.walk.speed <= arrived) {
            fh_pos goal = fh_frame_to_world(j->survey, route->goal.frame, j->now.tick, route->goal.point);
            return is_taken(j, goal, others(j)) || is_taken(j, position_of(j, place), others(j));
        }
        place = j->survey->links.items[way->link].to;
    }
    return false;
}

/* Two that each take themselves to be ahead can wedge for good. Like grains in a hopper, they come free if shaken. */
static void shake(journey *j, const near_place *nearby, uint32_t count) {
    uint64_t bits = 0;
    double mixed = j->now.at.x + j->now.at.y + j->now.at.z;
    memcpy(&bits, &mixed, sizeof bits);
    uint64_t chance = scramble(scramble(bits) + j->own.jams++);
    uint32_t aside = nearby[chance / SHAKE_ODDS % count].index;
    if (chance % SHAKE_ODDS == 0 && cost_of(j, aside) < FLT_MAX && !place_at(j, aside)->on_edge) {
        enter_mode(j, MODE_GIVE_WAY, aside);
    }
}

/* The ways of those who are near have mostly joined by there, so they agree on who is ahead. */
static fh_pos point_ahead(const journey *j) {
    uint32_t place = j->own.place;
    for (uint32_t i = 0; i < LINKS_AHEAD && j->route->ways[place].link != NONE; i++) {
        place = j->survey->links.items[j->route->ways[place].link].to;
    }
    return position_of(j, place);
}

static bool has_floor_at(const journey *j, fh_vec3 offset) {
    float depth = j->survey->def.settings.mover.step_height + vec_length(offset);
    fh_pos beside = pos_offset(j->now.at, offset);
    collider_view view = {j->survey, j->world, false, true};
    fh_filter filter = fh_view_filter(&view);
    fh_sphere foot = {moved_by(beside, j->now.up, depth), FOOT_SHARE * j->survey->scale.radius};
    fh_hit hit;
    return j->now.swimming ||
           fh_world_cast_sphere(j->world, &foot, vec_scale(j->now.up, -2 * depth), &filter, &hit) == FH_OK;
}

void fh_mind_edge(journey *j) {
    fh_vec3 progress = own_progress(&j->now);
    float braking_time = j->survey->def.settings.walk.response_time / j->now.grip + j->survey->def.dt;
    if (!has_floor_at(j, vec_scale(progress, braking_time))) {
        j->out->input.move = vec_neg(vec_unit(vec_is_zero(j->now.overhang) ? progress : j->now.overhang));
    }
}

void fh_keep_clear(journey *j) {
    float comfort = COMFORT * j->survey->scale.radius;
    fh_capsule room = capsule_at_feet(j, j->now.at, j->survey->scale.radius + comfort);
    fh_filter filter = others(j);
    fh_overlap near[MOST_NEARBY];
    uint32_t count = 0;
    fh_world_overlap_capsule(j->world, &room, &filter, near, MOST_NEARBY, &count);
    fh_pos ahead = point_ahead(j);
    fh_vec3 heading = j->out->input.move;
    fh_vec3 move = heading;
    for (uint32_t i = 0; i < count; i++) {
        fh_mover_state other;
        if (fh_mover_get_state(j->world, near[i].mover, &other) == FH_OK &&
            distance_between(other.position, ahead) < distance_between(j->now.at, ahead)) {
            fh_vec3 away = vec_unit(vec_reject(pos_between(other.position, j->now.at), j->now.up));
            move = vec_along(move, away, min_float(near[i].depth / comfort, 1) * (1 - vec_dot(away, heading)));
        }
    }
    if (!vec_equal(move, heading)) {
        j->out->input.move =
            has_floor_at(j, vec_scale(vec_unit(move), 2 * j->survey->scale.radius)) ? vec_shorten(move, 1) : vec_zero();
        j->now.crowded = true;
    }
}

bool fh_is_end_taken(const journey *j, const link_data *link) {
    return is_taken(j, position_of(j, link->to), others(j));
}

/* Somebody may be standing where a jump begins. It is as good from anywhere that is no further from its end. */
static bool jumps_from_here(journey *j, const near_place *nearby, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = j->route->ways[nearby[i].index].link;
        const link_data *link = index == NONE ? NULL : &j->survey->links.items[index];
        if (!link || link->kind != FH_LINK_JUMP || (link->how.style != STYLE_JUMP && link->how.style != STYLE_RISE) ||
            cost_of(j, link->to) >= cost_of(j, nearby[0].index)) {
            continue;
        }
        float surveyed = distance_between(position_of(j, link->from), position_of(j, link->to));
        if (vec_length(offset_to_place(j, link->to)) <= surveyed + j->survey->scale.near && !fh_is_end_taken(j, link)) {
            enter_mode(j, MODE_MANEUVER, link->from);
            j->own.link = index;
            j->own.pilot = (pilot){.ticks = 0};
            return true;
        }
    }
    return false;
}

void fh_look_in_crowd(journey *j) {
    const fh_survey *survey = j->survey;
    const senses *now = &j->now;
    bool was_queuing = j->own.mode == MODE_QUEUE;
    j->own.careful = 0;
    fh_find_self(j);
    if (j->own.mode == MODE_LOST ||
        (!was_queuing && vec_length(own_progress(now)) > JAMMED_PACE * survey->def.settings.walk.speed)) {
        return;
    }
    near_place nearby[MOST_NEARBY];
    uint32_t count =
        fh_places_in_sight(survey, j->world, now->tick, now->frame, now->at, SIGHT * survey->scale.spacing, nearby);
    if (count == 0 || jumps_from_here(j, nearby, count) || begin_detour(j, nearby, count)) {
        return;
    }
    if (is_way_taken(j)) {
        enter_mode(j, MODE_QUEUE, j->own.place);
        j->own.wary_ticks = 0;
    } else if (!was_queuing) {
        j->own.wary_ticks = ticks_in(survey, WARY_TIME);
        shake(j, nearby, count);
    }
}

void fh_give_way(journey *j) {
    target to = fh_target_of_place(place_at(j, j->own.place));
    steer_to(j, &to);
    if (j->own.ticks > ticks_in(j->survey, GIVING_WAY)) {
        j->now.crowded = true;
        fh_find_self(j);
    }
}

void fh_queue(journey *j) {
    fh_stand(j, FH_ROUTE_WAITING);
    if (j->own.ticks > ticks_in(j->survey, QUEUE_LOOK)) {
        j->now.crowded = true;
        fh_look_in_crowd(j);
    }
}
