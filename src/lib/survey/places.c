/* The places and links, and how to find those near a point. */
#include "core/sorted.h"
#include "survey/survey.h"

/* Leaves room to count a few cells on without overflow. */
#define LAST_CELL 2e9

static int32_t cell_along(const fh_survey *survey, fh_pos offset, fh_vec3 axis) {
    double cells = pos_dot(offset, pos_of(axis)) / (double)survey->map.scale.spacing;
    return (int32_t)floor(clamp_double(cells, -LAST_CELL, LAST_CELL) + 0.5);
}

grid_cell fh_cell_at(const fh_survey *survey, uint32_t frame, fh_pos point) {
    fh_pos offset = pos_sub(point, survey->map.origin);
    return (grid_cell){cell_along(survey, offset, survey->map.scale.east),
                       cell_along(survey, offset, survey->map.scale.north), (int32_t)frame};
}

fh_pos fh_cell_middle(const fh_survey *survey, grid_cell cell, fh_pos level_with) {
    const map_scale *scale = &survey->map.scale;
    fh_pos origin = survey->map.origin;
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
    const map_scale *scale = &survey->map.scale;
    fh_vec3 corner = vec_scale(vec_add(scale->east, scale->north), reach);
    cell_square square = square_between(fh_cell_at(survey, frame, pos_offset(point, vec_neg(corner))),
                                        fh_cell_at(survey, frame, pos_offset(point, corner)));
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

bool fh_walks_lead_to(const fh_survey *survey, uint32_t from, uint32_t to) {
    const place_data *places = survey->places.items;
    float least = vec_length_squared(pos_between(places[from].position, places[to].position));
    while (from != to && from != NONE) {
        uint32_t best = NONE;
        for (uint32_t i = places[from].first_out; i != NONE; i = survey->links.items[i].next_out) {
            const link_data *link = &survey->links.items[i];
            float distance = vec_length_squared(pos_between(places[link->to].position, places[to].position));
            if (link->straight && link->has_margin && distance < least) {
                least = distance;
                best = link->to;
            }
        }
        from = best;
    }
    return from == to;
}

bool fh_place_add(fh_survey *survey, place_data place) {
    grid_cell cell = fh_cell_at(survey, place.frame, place.position);
    place.next_in_cell = is_start(&place) ? NONE : fh_cell_get(&survey->place_cells, cell);
    place.first_out = place.first_in = NONE;
    return ARRAY_RESERVE(&survey->map.counted, survey->places, survey->places.count + 1) &&
           (is_start(&place) || fh_cell_set(&survey->map.counted, &survey->place_cells, cell, survey->places.count)) &&
           ARRAY_PUSH(&survey->map.counted, survey->places, place);
}

bool fh_link_add(fh_survey *survey, link_data link) {
    place_data *places = survey->places.items;
    link.next_out = places[link.from].first_out;
    link.next_in = places[link.to].first_in;
    if (!ARRAY_PUSH(&survey->map.counted, survey->links, link)) {
        return false;
    }
    places[link.from].first_out = places[link.to].first_in = survey->links.count - 1;
    return true;
}

link_data fh_trusted_walk(const nav_map *map, uint32_t from, uint32_t to, maneuver how) {
    /* The game's own rules may yet take the floor off the map. */
    return (link_data){.from = from,
                       .to = to,
                       .how = how,
                       .ticks = ticks_to_walk(map, vec_length(how.aim)),
                       .kind = FH_LINK_WALK,
                       .straight = true,
                       .has_margin = true,
                       .needless = !map->def.step};
}

map_anchor fh_anchor_of_place(const nav_map *map, const place_data *place) {
    return (map_anchor){.at = rounded_to_grain(map_point(map, place->position)),
                        .frame = place->frame,
                        .swimming = place->swimming,
                        .crouched = place->crouched,
                        .tilted = !vec_equal(place->up, map->scale.up),
                        .fenced = place->fenced,
                        .kind = place->kind};
}

map_location fh_locate_place(const nav_map *map, const place_data *place) {
    map_anchor anchor = fh_anchor_of_place(map, place);
    uint32_t node = fh_area_of_anchor(map, &anchor);
    return node != NONE
               ? (map_location){node, anchor.at, 0}
               : fh_find_spot(map, NULL, 0, place->frame, fh_frame_to_world(map, place->frame, 0, place->position),
                              cells_in(map, map->scale.near));
}

map_link fh_map_link_of(const nav_map *map, const link_data *link, const place_data *places) {
    map_link made = {.how = link->how,
                     .ticks = link->ticks,
                     .timed_by = link->timed_by,
                     .kind = link->kind,
                     .straight = link->straight && !link->teeters,
                     .has_margin = link->has_margin};
    fh_vec3 *offsets[] = {&made.how.aim, &made.how.via, &made.how.onward};
    for (int i = 0; i < 3; i++) {
        *offsets[i] = vec_scale(rounded_to_grain(vec_scale(*offsets[i], 1 / map->scale.cell)), map->scale.cell);
    }
    made.how.depart = link->kind == FH_LINK_RIDE ? link->how.depart : 0;
    fh_map_price_link(map, &made, map_point(map, places[link->from].position),
                      map_point(map, places[link->to].position));
    return made;
}
