/* Finds the way to a goal from every place at once, by Dijkstra's search backward along the links. */
#include "survey/route.h"

/* What is added to a link's time, so that routes keep clear of walls and edges and take the jumps that are sure. */
#define TIGHT_SHARE 0.6F
#define EDGE_COST 1.0F       /* s */
#define MANEUVER_COST 1.0F   /* s */
#define NO_MARGIN_COST 20.0F /* s */
#define RIDE_COST 3.0F       /* s */
#define LEAST_PACE 1e-3F     /* m/s */
#define STEEPEST_WALK 1.2F   /* rise over run, to a place that is in sight */
#define FINDING_REACH 1.5F   /* spacings */

static float link_time(const fh_survey *survey, const link_data *link) {
    const place_data *places = survey->places.items;
    /* A walk is not begun from rest, as it was in the survey. */
    return link->straight && link->kind == FH_LINK_WALK && !link->how.buttons
               ? distance_between(places[link->from].position, places[link->to].position) /
                     max_float(survey->def.settings.walk.speed, LEAST_PACE)
               : (float)link->ticks * survey->def.dt;
}

float fh_link_cost(const fh_survey *survey, const link_data *link) {
    const place_data *to = &survey->places.items[link->to];
    return link_time(survey, link) * (to->tight ? 1 + TIGHT_SHARE : 1) + (to->on_edge ? EDGE_COST : 0) +
           (link->straight ? 0 : MANEUVER_COST) + (link->has_margin ? 0 : NO_MARGIN_COST) +
           (link->kind == FH_LINK_RIDE ? RIDE_COST : 0);
}

static void heap_push(open_place *heap, uint32_t *count, open_place item) {
    uint32_t at = (*count)++;
    for (; at > 0 && heap[(at - 1) / 2].cost > item.cost; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = item;
}

static open_place heap_pop(open_place *heap, uint32_t *count) {
    open_place first = heap[0];
    open_place last = heap[--*count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < *count; at = child, child = 2 * at + 1) {
        child += child + 1 < *count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void search_from(fh_route *route, uint32_t last_place) {
    const fh_survey *survey = route->survey;
    for (uint32_t i = 0; i < survey->places.count; i++) {
        route->ways[i] = (way_on){FLT_MAX, 0, NONE};
    }
    route->last_place = last_place;
    uint32_t count = 0;
    if (last_place != NONE) {
        route->ways[last_place].cost = 0;
        heap_push(route->heap, &count, (open_place){0, last_place});
    }
    while (count > 0) {
        open_place next = heap_pop(route->heap, &count);
        const way_on *way = &route->ways[next.place];
        for (uint32_t i = next.cost > way->cost ? NONE : survey->places.items[next.place].first_in; i != NONE;
             i = survey->links.items[i].next_in) {
            const link_data *link = &survey->links.items[i];
            float cost = next.cost + fh_link_cost(survey, link);
            if (cost < route->ways[link->from].cost) {
                route->ways[link->from] = (way_on){cost, way->time + link_time(survey, link), i};
                heap_push(route->heap, &count, (open_place){cost, link->from});
            }
        }
    }
}

fh_result fh_route_create(const fh_survey *survey, fh_route **route) {
    fh_result result = check_ended(survey, route);
    fh_route *made = result == FH_OK ? fh_allocate_zeroed(&survey->allocator, 1, sizeof *made) : NULL;
    if (!made) {
        return result == FH_OK ? FH_ERROR_OUT_OF_MEMORY : result;
    }
    made->survey = survey;
    made->ways = fh_allocate(&survey->allocator, survey->places.count, sizeof *made->ways);
    made->heap = fh_allocate(&survey->allocator, (size_t)survey->links.count + 1, sizeof *made->heap);
    if (!made->ways || !made->heap) {
        fh_route_destroy(made);
        return FH_ERROR_OUT_OF_MEMORY;
    }
    search_from(made, NONE);
    *route = made;
    return FH_OK;
}

void fh_route_destroy(fh_route *route) {
    if (route) {
        fh_release(&route->survey->allocator, route->ways);
        fh_release(&route->survey->allocator, route->heap);
        fh_release(&route->survey->allocator, route);
    }
}

uint32_t fh_places_in_sight(const fh_survey *survey, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point,
                            float reach, near_place found[MOST_NEARBY]) {
    uint32_t near_count =
        fh_places_near(survey, frame, fh_frame_from_world(survey, frame, tick, point), reach, 0, found, MOST_NEARBY);
    float step = survey->def.settings.mover.step_height;
    float radius = survey->scale.radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        const place_data *place = &survey->places.items[found[i].index];
        fh_pos at = fh_frame_to_world(survey, frame, tick, place->position);
        fh_vec3 offset = pos_between(point, at);
        float steepest = max_float(step, radius) + STEEPEST_WALK * vec_length(vec_reject(offset, place->up));
        /* Just over a step, so that it sees up stairs but not over a crate. */
        float eye = min_float(step + survey->scale.near, survey->def.settings.mover.height - radius);
        if (found[i].distance <= radius ||
            ((place->swimming || fabsf(vec_dot(offset, place->up)) <= steepest) &&
             fh_line_is_clear(survey, world, moved_by(point, place->up, eye), moved_by(at, place->up, eye), false))) {
            found[count++] = found[i];
        }
    }
    return count;
}

static uint32_t nearest_place(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos point) {
    float reach = FINDING_REACH * survey->scale.spacing;
    near_place best = {NONE, FLT_MAX};
    for (uint32_t frame = 0; frame <= survey->bodies.count; frame++) {
        near_place found[MOST_NEARBY];
        if ((frame == FIXED_FRAME || bounds_near(&survey->bodies.items[frame - 1].sweep, point, reach)) &&
            fh_places_in_sight(survey, world, tick, frame, point, reach, found) && found[0].distance < best.distance) {
            best = found[0];
        }
    }
    return best.index;
}

static bool is_position(fh_pos point) {
    return fabs(point.x) <= FH_MAX_COORDINATE && fabs(point.y) <= FH_MAX_COORDINATE &&
           fabs(point.z) <= FH_MAX_COORDINATE;
}

fh_result fh_survey_find_place(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos position,
                               uint32_t *place) {
    fh_result result = check_ended(survey, world ? place : NULL);
    if (result != FH_OK || !is_position(position)) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    uint32_t found = nearest_place(survey, world, tick, position);
    if (found != NONE) {
        *place = found;
    }
    return found != NONE ? FH_OK : FH_ERROR_NOT_FOUND;
}

/* The place that a goal is at, or a jump above. A goal that has no floor under it is moved to that place. */
static uint32_t place_of_goal(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos *goal) {
    collider_view view = {survey, world, false, true};
    fh_filter filter = fh_view_filter(&view);
    const survey_scale *scale = &survey->scale;
    fh_ray ray = {.origin = moved_by(*goal, scale->up, scale->radius),
                  .path = vec_scale(scale->up, -(scale->radius + scale->jump_rise + survey->def.goal_distance))};
    fh_hit hit;
    bool has_floor = fh_world_cast_ray(world, &ray, &filter, &hit) == FH_OK;
    uint32_t index = nearest_place(survey, world, tick, *goal);
    if (index == NONE) {
        return has_floor ? nearest_place(survey, world, tick, hit.point) : NONE;
    }
    const place_data *place = &survey->places.items[index];
    bool is_deep = !has_floor || hit.distance > 2 * scale->radius + survey->def.settings.mover.step_height;
    if (is_deep && !place->swimming && vec_equal(place->up, scale->up)) {
        *goal = fh_frame_to_world(survey, place->frame, tick, place->position);
    }
    return index;
}

fh_result fh_route_set_goal(fh_route *route, const fh_world *world, uint64_t tick, fh_pos goal, float distance) {
    if (!route || !world) {
        return FH_ERROR_NULL;
    }
    if (!is_position(goal) || !(distance >= 0 && distance <= FH_MAX_DISPLACEMENT)) {
        return FH_ERROR_INVALID;
    }
    const fh_survey *survey = route->survey;
    uint32_t place = place_of_goal(survey, world, tick, &goal);
    if (place == NONE) {
        return FH_ERROR_NOT_FOUND;
    }
    if (place != route->last_place) {
        search_from(route, place);
    }
    route->goal = fh_target_of_place(&survey->places.items[place]);
    route->goal.point = fh_frame_from_world(survey, route->goal.frame, tick, goal);
    route->distance = distance;
    route->proof = NULL;
    return FH_OK;
}

fh_result fh_route_set_proof(fh_route *route, uint32_t proof) {
    if (!route || proof >= route->survey->proofs.count) {
        return route ? FH_ERROR_NOT_FOUND : FH_ERROR_NULL;
    }
    route->proof = &route->survey->proofs.items[proof];
    search_from(route, route->proof->from);
    route->goal = fh_target_of_place(&route->survey->places.items[route->last_place]);
    route->distance = route->survey->scale.near;
    return FH_OK;
}

fh_result fh_route_get_next_link(const fh_route *route, uint32_t place, uint32_t *link) {
    if (!route || !link) {
        return FH_ERROR_NULL;
    }
    if (place >= route->survey->places.count || route->ways[place].link == NONE) {
        return FH_ERROR_NOT_FOUND;
    }
    *link = route->ways[place].link;
    return FH_OK;
}
