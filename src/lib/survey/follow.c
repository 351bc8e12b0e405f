/* Takes one character along a route. It runs through places that walks join, and stops to begin any other link. */
#include "survey/follower.h"

#include <string.h>

/* In spacings. */
#define FAR_SIGHT 4.0F
#define CUT_CORNER 1.1F /* It turns for the next place this far before one that has room all round. */
/* In units of `near`: how close it passes a tight place, and how close it must be to begin a link with no margin. */
#define TIGHT_PASS 1.5F
#define EXACT_START 0.1F
#define GENTLE_TURN 0.7F    /* The cosine of one that it need not slow down for. */
#define STARTING_PACE 0.3F  /* The share of its pace that it may still have, to begin a link that has a margin. */
#define LONGEST_SETUP 1.5   /* s, after which it begins a link from wherever it has got to */
#define LONGEST_BUMP 0.15   /* s in the air, after which it looks again for where it is */
#define CAREFUL_PLACES 3U   /* that it goes right up to, after it has been held up */
#define RIDE_SLACK 3.0F     /* s that a ride may cost over the best, if it leaves sooner */
#define LONGEST_QUEUING 4.0 /* s that it waits for the end of a link to be free */
#define JOSTLED_TIME 1.0    /* s */
#define RETRY_HEADINGS 5U
/* In a crowd the way to a place counts for this share, so that it makes for one well ahead. */
#define CROWD_DETOUR 0.5F

void fh_stand(const journey *j, fh_route_status status) {
    const senses *now = &j->now;
    target here = {.point = fh_frame_from_world(j->survey, now->frame, now->tick, now->at),
                   .frame = now->frame,
                   .with_depth = status == FH_ROUTE_ARRIVED};
    steer_to(j, &here);
    j->out->status = status;
}

void fh_find_self(journey *j) {
    const fh_survey *survey = j->survey;
    const way_on *ways = j->route->ways;
    near_place found[MOST_NEARBY];
    uint32_t count = 0;
    for (int far = 0; far <= 1 && count == 0; far++) {
        count = fh_places_in_sight(survey, j->world, j->now.tick, j->now.frame, j->now.at,
                                   (far ? FAR_SIGHT : SIGHT) * survey->scale.spacing, found);
    }
    if (count == 0) {
        enter_mode(j, MODE_LOST, 0);
        return;
    }
    uint32_t best = found[j->own.careful ? j->own.mishaps / 2 % count : 0].index;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count && !j->own.careful && j->now.crowded; i++) {
        float rise = vec_dot(offset_to_place(j, found[i].index), j->now.up);
        float cost = ways[found[i].index].cost + CROWD_DETOUR * found[i].distance / survey->def.settings.walk.speed;
        if (cost < least && (i == 0 || fabsf(rise) <= survey->def.settings.mover.step_height)) {
            least = cost;
            best = found[i].index;
        }
    }
    enter_mode(j, ways[best].cost < FLT_MAX ? MODE_TRAVEL : MODE_LOST, best);
}

static void have_mishap(journey *j) {
    j->own.mishaps += !j->now.crowded;
    j->own.careful = j->now.crowded ? 0 : CAREFUL_PLACES;
    fh_find_self(j);
}

/* The link that leaves a place, if it is a plain walk. */
static const link_data *walk_from(const journey *j, uint32_t place) {
    uint32_t link = j->route->ways[place].link;
    const link_data *walk = link == NONE ? NULL : &j->survey->links.items[link];
    /* Where it keeps being held up, it makes even a walk just as it was surveyed. */
    return walk && walk->straight && walk->has_margin && !(j->own.careful && j->own.mishaps > 1) ? walk : NULL;
}

static bool has_passed(const journey *j, const link_data *walk) {
    const survey_scale *scale = &j->survey->scale;
    const place_data *place = place_at(j, walk->from);
    target to = fh_target_of_place(place);
    fh_vec3 offset = fh_offset_to(j->survey, &j->now, &to);
    if (j->own.careful) {
        return vec_length(offset) <= scale->near;
    }
    if (!place->tight) {
        return vec_length(offset) <= CUT_CORNER * scale->spacing;
    }
    /* Somebody else may be standing on it. */
    fh_pos knee = moved_by(j->now.at, j->now.up, j->survey->def.settings.mover.step_height + scale->near);
    if (j->now.crowded && vec_length(offset) <= scale->spacing &&
        fh_line_is_clear(j->survey, j->world, knee, pos_offset(knee, offset_to_place(j, walk->to)), false)) {
        return true;
    }
    fh_vec3 along = vec_unit(vec_sub(offset_to_place(j, walk->to), offset_to_place(j, walk->from)));
    float aside = vec_length(vec_reject(offset, along));
    return vec_length(offset) <= TIGHT_PASS * scale->near ||
           (vec_dot(offset, along) < 0 && aside <= (j->now.crowded ? scale->spacing : TIGHT_PASS * scale->near));
}

static bool is_astray(journey *j) {
    const survey_scale *scale = &j->survey->scale;
    fh_vec3 offset = offset_to_place(j, j->own.place);
    float level = vec_length(vec_reject(offset, j->now.up));
    return level > FAR_SIGHT * scale->spacing ||
           (!j->now.swimming && !place_at(j, j->own.place)->swimming &&
            fabsf(vec_dot(offset, j->now.up)) > j->survey->def.settings.mover.step_height + scale->radius + 2 * level);
}

static void note_progress(journey *j) {
    float cost = j->route->ways[j->own.place].cost;
    if (cost < j->own.least_cost || j->own.mishaps == 0) {
        j->own.mishaps = 0;
        j->own.least_cost = cost;
    }
}

static void travel(journey *j) {
    follower_data *own = &j->own;
    const fh_survey *survey = j->survey;
    const link_data *walk = walk_from(j, own->place);
    for (; walk && has_passed(j, walk); walk = walk_from(j, own->place)) {
        own->careful -= own->careful > 0;
        enter_mode(j, MODE_TRAVEL, walk->to);
        note_progress(j);
    }
    const place_data *place = place_at(j, own->place);
    target to = fh_target_of_place(place);
    fh_vec3 offset = fh_offset_to(survey, &j->now, &to);
    if (walk) {
        fh_vec3 along = vec_unit(vec_sub(offset_to_place(j, walk->to), offset_to_place(j, walk->from)));
        to.buttons |= walk->how.buttons & FH_SURVEY_CROUCH;
        to.passing =
            !own->careful && !place->on_edge && (!place->tight || vec_dot(vec_unit(offset), along) > GENTLE_TURN);
    } else if (own->place != j->route->last_place || j->route->proof) {
        own->mode = vec_length(offset) <= survey->scale.radius ? MODE_SET_UP : own->mode;
    } else if (vec_length(offset) <= (place->tight ? survey->scale.near : survey->scale.spacing)) {
        enter_mode(j, MODE_CLOSE_IN, own->place);
    }
    steer_to(j, &to);
    if (own->wary_ticks > 0) {
        own->wary_ticks--;
        fh_keep_clear(j);
    }
    if (own->mode == MODE_SET_UP) {
        enter_mode(j, MODE_SET_UP, own->place);
    } else if (j->now.crowded && own->ticks > ticks_in(survey, CROWD_LOOK)) {
        fh_look_in_crowd(j);
    } else if (is_astray(j)) {
        fh_find_self(j);
    } else if (fh_is_held_up(survey, &j->now, &own->watch, offset) && own->watch.ticks > 2 * survey->scale.patience) {
        have_mishap(j);
    }
}

/* Whether the platforms that a link uses will move from now on as they did when it was made. */
static bool is_due(const journey *j, const link_data *link) {
    const place_data *from = place_at(j, link->from);
    uint32_t frames[] = {from->frame, place_at(j, link->to)->frame, link->timed_by};
    fh_pos start = fh_frame_to_world(j->survey, from->frame, link->how.depart, from->position);
    for (int i = 0; i < 3; i++) {
        fh_pos point = fh_frame_from_world(j->survey, frames[i], link->how.depart, start);
        for (uint32_t part = 0; part <= 2 && frames[i] != FIXED_FRAME; part++) {
            uint32_t later = part * (link->ticks / 2);
            if (distance_between(fh_frame_to_world(j->survey, frames[i], j->now.tick + later, point),
                                 fh_frame_to_world(j->survey, frames[i], link->how.depart + later, point)) >
                j->survey->scale.near / 2) {
                return false;
            }
        }
    }
    return true;
}

/* The best link, or a ride that is nearly as good and leaves now. NONE if it must wait. */
static uint32_t choose_link(const journey *j) {
    const way_on *ways = j->route->ways;
    const way_on *way = &ways[j->own.place];
    const link_data *links = j->survey->links.items;
    if (links[way->link].kind != FH_LINK_RIDE) {
        return way->link;
    }
    for (uint32_t i = place_at(j, j->own.place)->first_out; i != NONE; i = links[i].next_out) {
        float after = ways[links[i].to].cost;
        if (links[i].kind == FH_LINK_RIDE && after < way->cost &&
            after + fh_link_cost(j->survey, &links[i]) <= way->cost + RIDE_SLACK && is_due(j, &links[i])) {
            return i;
        }
    }
    return NONE;
}

static void set_up(journey *j) {
    const fh_survey *survey = j->survey;
    follower_data *own = &j->own;
    const place_data *place = place_at(j, own->place);
    uint32_t link = j->route->ways[own->place].link;
    target to = fh_target_of_place(place);
    if (own->mishaps > 1) {
        /* What failed from the very spot may work from beside it. */
        double angle = 2 * FH_PI * (own->mishaps % RETRY_HEADINGS) / RETRY_HEADINGS;
        to.point = moved_by(to.point, survey->scale.east, survey->scale.near / 2 * round_to_float(fh_cos(angle)));
        to.point = moved_by(to.point, survey->scale.north, survey->scale.near / 2 * round_to_float(fh_sin(angle)));
    }
    steer_to(j, &to);
    float distance = vec_length(fh_offset_to(survey, &j->now, &to));
    bool is_easy = link != NONE && survey->links.items[link].has_margin && own->mishaps == 0;
    bool ready = (is_easy && distance <= survey->scale.near / 2 &&
                  vec_length(j->now.velocity) <= STARTING_PACE * survey->def.settings.walk.speed) ||
                 fh_rests_at(survey, &j->now, &to, EXACT_START * survey->scale.near) ||
                 own->ticks > ticks_in(survey, LONGEST_SETUP);
    if (distance > survey->scale.spacing || is_astray(j) || walk_from(j, own->place) ||
        (link == NONE && !(j->route->proof && own->place == j->route->last_place))) {
        fh_find_self(j);
    } else if (ready) {
        own->link = link == NONE ? NONE : choose_link(j);
        bool waits_for_room = own->link != NONE && own->ticks < ticks_in(survey, LONGEST_QUEUING) &&
                              fh_is_end_taken(j, &survey->links.items[own->link]);
        if ((own->link == NONE && link != NONE) || waits_for_room) {
            j->out->status = FH_ROUTE_WAITING;
        } else {
            own->mode = MODE_MANEUVER;
            own->pilot = (pilot){.ticks = 0};
        }
    }
}

/* False once the maneuver is over. */
static bool perform(journey *j) {
    follower_data *own = &j->own;
    const link_data *link = own->link == NONE ? NULL : &j->survey->links.items[own->link];
    if (!link && !j->route->proof) {
        fh_find_self(j);
        return false;
    }
    const maneuver *how = link ? &link->how : &j->route->proof->how;
    if (fh_pilot(j->survey, place_at(j, own->place), how, &j->now, &own->pilot, &j->out->input)) {
        return true;
    }
    own->air_ticks = 0;
    own->careful -= own->careful > 0;
    if (link && j->now.frame == place_at(j, link->to)->frame && j->route->ways[link->to].cost < FLT_MAX) {
        enter_mode(j, MODE_TRAVEL, link->to);
        if (vec_length(offset_to_place(j, link->to)) <= SIGHT * j->survey->scale.spacing && !is_astray(j)) {
            return false;
        }
    }
    have_mishap(j);
    return false;
}

static bool is_at_goal(const journey *j) {
    const fh_route *route = j->route;
    const fh_survey *survey = j->survey;
    if (route->proof && route->proof->goal != NONE) {
        fh_pos goal = survey->goal_points.items[route->proof->goal];
        float best = route->proof->goal < survey->goals.count
                         ? distance_between(survey->goals.items[route->proof->goal].nearest, goal)
                         : 0;
        return distance_between(j->now.at, goal) <= min_float(best + survey->scale.near, survey->def.goal_distance);
    }
    if (j->own.mode == MODE_LOST || j->own.mode == MODE_MANEUVER || (route->proof && route->proof->falls)) {
        return false;
    }
    /* The time keeps it from stopping on the wrong side of a wall. */
    fh_pos goal = fh_frame_to_world(survey, route->goal.frame, j->now.tick, route->goal.point);
    return is_supported(&j->now) && distance_between(j->now.at, goal) <= route->distance &&
           route->ways[j->own.place].time * survey->def.settings.walk.speed <= route->distance + survey->scale.spacing;
}

static void close_in(journey *j) {
    const fh_survey *survey = j->survey;
    const target *goal = &j->route->goal;
    fh_vec3 offset = fh_offset_to(survey, &j->now, goal);
    if (j->own.place != j->route->last_place || j->route->proof || is_astray(j)) {
        fh_find_self(j);
        steer_to(j, goal);
    } else if (vec_length(offset) <= max_float(j->route->distance, survey->scale.near)) {
        fh_stand(j, FH_ROUTE_ARRIVED);
    } else {
        steer_to(j, goal);
        bool held_up = fh_is_held_up(survey, &j->now, &j->own.watch, offset);
        if (held_up && j->now.crowded) {
            enter_mode(j, MODE_QUEUE, j->own.place);
        } else if (held_up) {
            j->out->status = FH_ROUTE_ARRIVED;
        }
    }
}

/* In the air by mischance, or on a ladder that it brushed. */
static void recover(journey *j) {
    target to = fh_target_of_place(place_at(j, j->own.place));
    uint32_t link = j->own.mode == MODE_LOST ? NONE : j->route->ways[j->own.place].link;
    if (j->own.mode == MODE_LOST) {
        fh_stand(j, FH_ROUTE_MOVING);
    } else if (j->own.air_ticks < ticks_in(j->survey, LONGEST_SETUP)) {
        steer_to(j, &to);
    }
    if (j->now.climbing && link != NONE && j->survey->links.items[link].kind == FH_LINK_LADDER) {
        j->own.mode = MODE_MANEUVER;
        j->own.link = link;
        j->own.pilot = (pilot){.ticks = 0};
    } else if (j->now.climbing) {
        j->out->input.move = vec_neg(j->now.up);
    }
}

static void follow(journey *j) {
    follower_data *own = &j->own;
    own->ticks++;
    bool is_by_the_fall =
        j->route->proof && j->route->proof->falls && own->mode != MODE_LOST &&
        distance_between(place_at(j, own->place)->position, j->route->goal.point) <= SIGHT * j->survey->scale.spacing;
    if (own->mode == MODE_OUT || (is_by_the_fall && is_out_of_level(j->survey, &j->now))) {
        own->mode = MODE_OUT;
        j->out->status = FH_ROUTE_ARRIVED;
        return;
    }
    own->mode = j->now.events & FH_EVENT_RESPAWNED ? MODE_LOST : own->mode;
    if (own->mode == MODE_MANEUVER && !is_at_goal(j) && perform(j)) {
        return;
    }
    bool has_landed = own->air_ticks > ticks_in(j->survey, LONGEST_BUMP);
    own->air_ticks = is_supported(&j->now) ? 0 : own->air_ticks + 1;
    if (own->air_ticks == 0 && own->mode != MODE_MANEUVER) {
        if (has_landed && own->mode != MODE_LOST) {
            have_mishap(j);
        } else if (own->mode == MODE_LOST || j->route->ways[own->place].cost == FLT_MAX) {
            fh_find_self(j);
        }
    }
    if (is_at_goal(j)) {
        fh_stand(j, FH_ROUTE_ARRIVED);
    } else if (own->air_ticks > 0) {
        recover(j);
    } else if (own->mode == MODE_LOST) {
        fh_stand(j, FH_ROUTE_NO_WAY);
    } else if (own->mode == MODE_TRAVEL) {
        travel(j);
    } else if (own->mode == MODE_GIVE_WAY) {
        fh_give_way(j);
    } else if (own->mode == MODE_GO_ROUND) {
        fh_go_round(j);
    } else if (own->mode == MODE_QUEUE) {
        fh_queue(j);
    } else if (own->mode == MODE_CLOSE_IN) {
        close_in(j);
    } else {
        set_up(j);
        if (own->mode == MODE_MANEUVER) {
            perform(j);
        }
    }
    own->jostled_ticks =
        j->now.crowded ? ticks_in(j->survey, JOSTLED_TIME) : own->jostled_ticks - (own->jostled_ticks > 0);
    if (own->jostled_ticks > 0 && own->air_ticks == 0 && own->mode != MODE_MANEUVER) {
        fh_mind_edge(j);
    }
}

fh_result fh_route_steer(const fh_route *route, const fh_world *world, uint64_t tick, fh_character_id character,
                         fh_follower *follower, fh_steering *steering) {
    if (!route || !world || !follower || !steering) {
        return FH_ERROR_NULL;
    }
    const fh_survey *survey = route->survey;
    journey j = {.route = route, .survey = survey, .world = world, .character = character, .out = steering};
    fh_result result = fh_sense(survey, world, character, tick, &j.now);
    if (result != FH_OK) {
        return result;
    }
    memcpy(&j.own, follower, sizeof j.own);
    /* It may have last followed a route of another survey. */
    if (j.own.mode > MODE_OUT || j.own.place >= survey->places.count || j.own.detour_end >= survey->places.count ||
        (j.own.link != NONE && j.own.link >= survey->links.count) ||
        (j.own.mode == MODE_OUT && !(route->proof && route->proof->falls))) {
        j.own = (follower_data){.link = NONE};
    }
    *steering = (fh_steering){.input = fh_default_character_input(), .status = FH_ROUTE_MOVING};
    if (route->last_place == NONE) {
        fh_stand(&j, FH_ROUTE_NO_WAY);
    } else {
        follow(&j);
    }
    bool is_under_way = j.own.mode != MODE_LOST && steering->status <= FH_ROUTE_WAITING;
    steering->time_left = is_under_way ? route->ways[j.own.place].time : 0;
    memcpy(follower, &j.own, sizeof j.own);
    return FH_OK;
}
