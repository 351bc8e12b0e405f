/* The places and links, and how to find those near a point. */
#include "core/sorted.h"
#include "survey/survey.h"

/* Leaves room to count a few cells on without overflow. */
#define LAST_CELL 2e9

static int32_t cell_along(const fh_survey *survey, fh_pos offset, fh_vec3 axis) {
    double cells = pos_dot(offset, pos_of(axis)) / (double)survey->scale.spacing;
    return (int32_t)floor(clamp_double(cells, -LAST_CELL, LAST_CELL) + 0.5);
}

grid_cell fh_cell_at(const fh_survey *survey, uint32_t frame, fh_pos point) {
    fh_pos offset = pos_sub(point, survey->starts.items[0]);
    return (grid_cell){cell_along(survey, offset, survey->scale.east), cell_along(survey, offset, survey->scale.north),
                       (int32_t)frame};
}

fh_pos fh_cell_middle(const fh_survey *survey, grid_cell cell, fh_pos level_with) {
    const survey_scale *scale = &survey->scale;
    fh_pos origin = survey->starts.items[0];
    fh_pos middle = pos_along(origin, pos_of(scale->up), pos_dot(pos_sub(level_with, origin), pos_of(scale->up)));
    middle = pos_along(middle, pos_of(scale->east), cell.east * (double)scale->spacing);
    return pos_along(middle, pos_of(scale->north), cell.north * (double)scale->spacing);
}

static bool is_nearer(const void *first, const void *second, const void *context) {
    (void)context;
    return ((const near_place *)first)->distance < ((const near_place *)second)->distance;
}

uint32_t fh_keep_nearest(near_place *list, uint32_t count, uint32_t capacity, near_place item) {
    return sorted_insert(list, count, capacity, &item, sizeof item, is_nearer, NULL);
}

uint32_t fh_places_near(const fh_survey *survey, uint32_t frame, fh_pos point, float reach, uint32_t first,
                        near_place *found, uint32_t capacity) {
    uint32_t count = 0;
    cell_square square = square_around(fh_cell_at(survey, frame, point), (int32_t)ceilf(reach / survey->scale.spacing));
    while (square_next(&square)) {
        for (uint32_t i = fh_cell_get(&survey->place_cells, square.cell); i != NONE && i >= first;
             i = survey->places.items[i].next_in_cell) {
            near_place near = {i, distance_between(point, survey->places.items[i].position)};
            if (near.distance <= reach) {
                count = fh_keep_nearest(found, count, capacity, near);
            }
        }
    }
    return count;
}

bool fh_place_add(fh_survey *survey, place_data place) {
    grid_cell cell = fh_cell_at(survey, place.frame, place.position);
    place.next_in_cell = is_start(&place) ? NONE : fh_cell_get(&survey->place_cells, cell);
    place.first_out = place.first_in = NONE;
    return ARRAY_RESERVE(&survey->counted, survey->places, survey->places.count + 1) &&
           (is_start(&place) || fh_cell_set(&survey->counted, &survey->place_cells, cell, survey->places.count)) &&
           ARRAY_PUSH(&survey->counted, survey->places, place);
}

bool fh_link_add(fh_survey *survey, link_data link) {
    place_data *places = survey->places.items;
    link.next_out = places[link.from].first_out;
    link.next_in = places[link.to].first_in;
    if (!ARRAY_PUSH(&survey->counted, survey->links, link)) {
        return false;
    }
    places[link.from].first_out = places[link.to].first_in = survey->links.count - 1;
    return true;
}

static bool is_in_view(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    const collider_view *view = context;
    fh_collider_settings settings;
    return fh_collider_get_settings(view->world, collider, &settings) == FH_OK &&
           (settings.mask & view->survey->def.settings.mover.layers) &&
           (view->with_one_way || !settings.surface.one_way) &&
           !(view->fixed_only && fh_frame_of(view->survey, view->world, collider) != FIXED_FRAME);
}

fh_filter fh_view_filter(collider_view *view) {
    fh_filter filter = fh_default_filter();
    filter.mask = view->survey->def.settings.mover.mask;
    filter.kinds = FH_QUERY_COLLIDERS;
    filter.accept = is_in_view;
    filter.context = view;
    return filter;
}

bool fh_line_is_clear(const fh_survey *survey, const fh_world *world, fh_pos from, fh_pos to, bool fixed_only) {
    collider_view view = {survey, world, fixed_only, false};
    fh_filter filter = fh_view_filter(&view);
    fh_ray ray = {.origin = from, .path = pos_between(from, to)};
    fh_hit hit;
    return fh_world_cast_ray(world, &ray, &filter, &hit) != FH_OK;
}
