/* Finds a follower's way, and keeps its first corners. */
#include "navigation/follower.h"

#define GOAL_DRIFT 0.1F /* The share of the way that is left by which the goal may move before it matters. */
#define NEWS_TIME 0.5   /* s over which followers learn of a change in the map, so that no one tick has them all */

typedef struct corner_keeper {
    journey *j;
    bool is_full;
    uint32_t link; /* That leads to the next corner, or NONE. */
    float length;
} corner_keeper;

/* Until the way's length is known, each corner's `left` is its length from the start. */
static void keep_corner(const way_corner *corner, void *context) {
    corner_keeper *keeper = context;
    follower_data *own = &keeper->j->own;
    const nav_map *map = keeper->j->map;
    keeper->length = corner->length;
    if (keeper->is_full || own->count == KEPT_CORNERS) {
        own->end = keeper->is_full ? own->end : END_MORE;
        keeper->is_full = true;
        return;
    }
    kept_corner kept = {corner->at, corner->length, FIXED_FRAME, 0};
    if (corner->anchor != NONE) {
        const map_anchor *anchor = &map->anchors.items[corner->anchor];
        bool crouches = keeper->link != NONE && (map->links.items[keeper->link].how.buttons & FH_SURVEY_CROUCH);
        kept.frame = anchor->frame;
        kept.flags = CORNER_ANCHOR | (anchor->crouched || crouches ? CORNER_CROUCH : 0U) |
                     (anchor->swimming ? CORNER_SWIM : 0U) | (keeper->link != NONE ? CORNER_OFF_FLOOR : 0U);
    }
    own->corners[own->count++] = kept;
    keeper->link = corner->link;
    if (corner->link != NONE && (!is_plain(&map->links.items[corner->link]) || own->mishaps >= EXACT_WALK_MISHAPS)) {
        keeper->is_full = true;
        own->end = END_LINK;
        own->link = corner->link;
        own->link_serial = map->links.items[corner->link].serial;
    }
}

/* With no search, it is a straight line. */
static void keep_way(journey *j, const path_search *search, map_location start, map_location goal) {
    follower_data *own = &j->own;
    corner_keeper keeper = {.j = j, .link = NONE};
    own->next = own->count = 0;
    own->end = END_GOAL;
    if (search) {
        fh_path_corners(search, start, goal, keep_corner, &keeper);
    } else {
        keep_corner(&(way_corner){goal.at, NONE, NONE, 0}, &keeper);
    }
    for (uint32_t i = 0; i < own->count; i++) {
        own->corners[i].left = keeper.length - own->corners[i].left;
    }
    /* A goal that is beside a spot is one leg further. */
    if (own->end == END_GOAL && is_spot(goal.node) && own->count == KEPT_CORNERS) {
        own->end = END_MORE;
    } else if (own->end == END_GOAL && is_spot(goal.node)) {
        own->corners[own->count] = own->corners[own->count - 1];
        own->count++;
    }
    own->leg_start = map_point(j->map, fh_frame_from_world(j->map, own->corners[0].frame, j->now.tick, j->now.at));
    enter_mode(j, MODE_TRAVEL);
}

static fh_result search_way(journey *j, map_location start, map_location goal) {
    const fh_route *route = j->route;
    const follower_data *own = &j->own;
    if (own->barrier_count == 0 && !is_spot(goal.node) && fh_is_shortcut(j->map, &route->rules, start, goal.at)) {
        keep_way(j, NULL, start, goal);
        return FH_OK;
    }
    if (route->has_field && route->field_in == j->map->revision && route->field->start.node == goal.node &&
        own->barrier_count == 0 && own->ban_count == 0) {
        if (fh_path_label_of(route->field, start.node) == NONE) {
            return FH_ERROR_NOT_FOUND;
        }
        keep_way(j, route->field, start, goal);
        return FH_OK;
    }
    path_search search;
    fh_path_begin(&search, j->map, &route->rules, start, goal);
    search.barriers = own->barriers;
    search.barrier_count = own->barrier_count;
    search.banned = own->bans;
    search.banned_count = own->ban_count;
    fh_result result = fh_path_run(&search);
    if (result == FH_OK) {
        keep_way(j, &search, start, goal);
    }
    fh_path_end(&search);
    return result;
}

static fh_route_status status_without_way(const follower_data *own) {
    for (uint32_t i = 0; i < own->barrier_count; i++) {
        if (own->notes[i].cause == CAUSE_CHARACTER || own->notes[i].cause == CAUSE_PLATFORM) {
            return FH_ROUTE_WAITING;
        }
    }
    return own->barrier_count > 0 || own->ban_count > 0 ? FH_ROUTE_BLOCKED : FH_ROUTE_NO_WAY;
}

static map_location locate_start(const journey *j) {
    const nav_map *map = j->map;
    const senses *now = &j->now;
    map_location start = {.node = NONE};
    if (now->swimming || now->crouched || !vec_equal(now->up, map->scale.up)) {
        start = fh_find_spot(map, j->world, now->tick, now->frame, now->at, cells_in(map, map->scale.spacing));
    } else if (now->frame == FIXED_FRAME &&
               vec_length(vec_sub(j->own.link_end, j->here)) <= cells_in(map, map->scale.radius)) {
        /* Other floor may be nearer than that which its link led to, and the way on from there may be back. */
        start = fh_locate_by_anchor(map, j->own.link_end, j->here);
    }
    return start.node != NONE ? start : fh_locate(map, j->world, now->tick, now->frame, now->at);
}

void fh_follower_plan(journey *j) {
    follower_data *own = &j->own;
    const nav_map *map = j->map;
    fh_character_settings settings;
    fh_character_get_settings(j->world, j->character, &settings);
    if (fh_route_find_misfit(j->route, &settings)) {
        j->result = FH_ERROR_INVALID;
        hold(j, FH_ROUTE_NO_WAY);
        return;
    }
    fh_follower_forget(j, false);
    own->map_revision = map->revision;
    own->rules_revision = j->route->rules_revision;
    own->goal = map_point(map, j->route->footing);
    map_location start = locate_start(j);
    map_location goal = fh_route_goal_now(j->route, j->world, j->now.tick);
    fh_result result = start.node != NONE && goal.node != NONE ? search_way(j, start, goal) : FH_ERROR_NOT_FOUND;
    if (result != FH_OK) {
        j->result = result == FH_ERROR_NOT_FOUND ? j->result : result;
        hold(j, start.node == NONE && j->now.on_mover ? FH_ROUTE_WAITING : status_without_way(own));
        /* With no other way, it queues. */
        fh_follower_forget(j, true);
    }
}

float fh_follower_left(const journey *j) {
    const follower_data *own = &j->own;
    if (own->next >= own->count) {
        return 0;
    }
    const kept_corner *corner = &own->corners[own->next];
    return corner->left + (corner->frame == FIXED_FRAME ? vec_length(vec_sub(corner->at, j->here)) : 0);
}

bool fh_follower_is_stale(const journey *j) {
    const follower_data *own = &j->own;
    float drift = vec_length(vec_sub(map_point(j->map, j->route->footing), own->goal));
    if (own->rules_revision != j->route->rules_revision ||
        drift > max_float(GOAL_DRIFT * fh_follower_left(j), cells_in(j->map, j->map->scale.near))) {
        return true;
    }
    uint32_t turn = (uint32_t)chance_at(own->leg_start);
    return own->map_revision != j->map->revision && (own->clock + turn) % (ticks_in(j->map, NEWS_TIME) + 1) == 0;
}
