/* Keeps the map up to date. Where a collider has changed, the links through it go at once, its tiles are made again,
 * and then a patch explores round it. */
#include "core/check.h"
#include "navigation/floor.h"
#include "navigation/guide.h"
#include "survey/search.h"

#include <string.h>

#define CHANGE_EFFORT 100U /* The steps that noting one change counts as. */
#define TILE_PART_EFFORT (TILE_EFFORT / 2)
#define PATCH_REACH 4.0F /* spacings round a change that are explored again */

static bounds around_body(const nav_map *map, const bounds *box, float reach) {
    fh_vec3 up = vec_abs(map->scale.up);
    return bounds_grown(box, vec_along(vec_all(reach), up, map->def.settings.mover.height + map->scale.jump_rise));
}

/* The tiles that the map has, of those whose floor a box may bear on. */
static bool mark_tiles(fh_survey *survey, const bounds *box) {
    nav_map *map = &survey->map;
    survey_upkeep *upkeep = &survey->upkeep;
    fh_vec3 lower = vec_all(FLT_MAX);
    fh_vec3 upper = vec_all(-FLT_MAX);
    for (unsigned i = 0; i < 8; i++) {
        fh_pos corner = {i & 1 ? box->upper.x : box->lower.x, i & 2 ? box->upper.y : box->lower.y,
                         i & 4 ? box->upper.z : box->lower.z};
        lower = vec_min(lower, vec_sub(map_point(map, corner), vec_all(FLOOR_BORDER + 1)));
        upper = vec_max(upper, vec_add(map_point(map, corner), vec_all(FLOOR_BORDER + 1)));
        double height = pos_dot(corner, pos_of(map->scale.up));
        map->highest = max_double(map->highest, height);
        map->lowest = min_double(map->lowest, height - (double)(map->def.settings.mover.height + map->scale.jump_rise));
    }
    bool done = true;
    for (uint32_t i = 0; done && i < map->tiles.count; i++) {
        const map_tile *tile = &map->tiles.items[i];
        bool is_wanted = tile->east >= tile_along(lower.x) && tile->east <= tile_along(upper.x) &&
                         tile->north >= tile_along(lower.z) && tile->north <= tile_along(upper.z);
        /* One that is under way is finished, or a collider that never rests would starve it. Then it is made again. */
        for (uint32_t k = upkeep->grid.rows > 0; is_wanted && k < upkeep->stale_tiles.count; k++) {
            is_wanted = upkeep->stale_tiles.items[k] != i;
        }
        done = !is_wanted || ARRAY_PUSH(&map->counted, upkeep->stale_tiles, i);
    }
    return done;
}

/* The room that the character takes along a link, or more. */
static bounds room_of_link(const nav_map *map, const map_link *link, bounds *ends) {
    const map_anchor *from = &map->anchors.items[link->from];
    const map_anchor *to = &map->anchors.items[link->to];
    fh_pos start = fh_frame_to_world(map, from->frame, link->how.depart, world_point(map, from->at));
    *ends = bounds_at(start);
    bounds_include(ends, fh_frame_to_world(map, to->frame, link->how.depart + link->ticks, world_point(map, to->at)));
    bounds room = *ends;
    bounds_include(&room, pos_offset(start, link->how.via));
    float rise = map->def.settings.mover.height + (link->straight ? 0 : map->scale.jump_rise);
    bounds raised = {moved_by(room.lower, map->scale.up, rise), moved_by(room.upper, map->scale.up, rise)};
    room = bounds_join(&room, &raised);
    return bounds_grown(&room, vec_all(map->scale.radius));
}

/* Takes out the links and spots that a change may have spoilt, and widens its scope to where they were. */
static void clear_region(nav_map *map, stale_region *region) {
    for (uint32_t i = 0; i < map->links.count; i++) {
        const map_link link = map->links.items[i];
        bounds ends;
        bounds room = link.serial ? room_of_link(map, &link, &ends) : region->changed;
        if (link.serial && bounds_overlap(&room, &region->changed)) {
            ends = bounds_grown(&ends, vec_all(map->scale.spacing));
            region->scope = bounds_join(&region->scope, &ends);
            fh_map_remove_link(map, i);
            fh_map_drop_idle_anchor(map, link.from);
            fh_map_drop_idle_anchor(map, link.to);
        }
    }
    for (uint32_t i = 0; i < map->anchors.count; i++) {
        const map_anchor *anchor = &map->anchors.items[i];
        if (anchor->in_use && anchor->frame == FIXED_FRAME &&
            bounds_near(&region->changed, world_point(map, anchor->at), map->scale.radius)) {
            fh_map_remove_anchor(map, i);
        }
    }
}

static void remove_region(survey_upkeep *upkeep, uint32_t index) {
    stale_region *regions = upkeep->regions.items;
    memmove(&regions[index], &regions[index + 1], (--upkeep->regions.count - index) * sizeof *regions);
    if (index == 0) {
        fh_survey_destroy(upkeep->patch);
        upkeep->patch = NULL;
    }
}

/* Regions that it touches join it at the end of the queue, so that one thing that never rests holds up no other. */
static bool note_change(fh_survey *survey, const bounds *box) {
    nav_map *map = &survey->map;
    survey_upkeep *upkeep = &survey->upkeep;
    if (box->lower.x > box->upper.x) {
        return true;
    }
    if (!ARRAY_RESERVE(&map->counted, upkeep->regions, upkeep->regions.count + 1) || !mark_tiles(survey, box)) {
        return false;
    }
    stale_region region = {*box, around_body(map, box, PATCH_REACH * map->scale.spacing)};
    clear_region(map, &region);
    for (uint32_t i = upkeep->regions.count; i-- > 0;) {
        if (bounds_overlap(&upkeep->regions.items[i].scope, box)) {
            region.changed = bounds_join(&region.changed, &upkeep->regions.items[i].changed);
            region.scope = bounds_join(&region.scope, &upkeep->regions.items[i].scope);
            remove_region(upkeep, i);
        }
    }
    upkeep->regions.items[upkeep->regions.count++] = region;
    upkeep->has_changed = true;
    return true;
}

typedef ARRAY(fh_pos) start_list;

/* The point of a known area that is nearest to the middle of a box, if that is in the box. */
static bool point_in_scope(const nav_map *map, uint32_t node, const bounds *scope, fh_pos *point) {
    const map_area *area = area_of_node(map, node);
    fh_vec3 at = fh_area_nearest(area, map_point(map, pos_scale(pos_add(scope->lower, scope->upper), 0.5)));
    at = vec_between(at, middle_of_area(area), 1 / max_float(flat_length(vec_sub(at, middle_of_area(area))), 1));
    *point = world_point(map, vec_add(at, vec_up(area->unevenness)));
    return area->known && bounds_near(scope, *point, 0);
}

/* One on each stretch of known floor in a box, or a few more, and one at each spot. */
static bool list_starts(nav_map *map, const bounds *scope, start_list *starts) {
    bool done = true;
    float reach = vec_length(pos_between(scope->lower, scope->upper)) / 2 + TILE_SIZE * map->scale.cell;
    fh_vec3 middle = map_point(map, pos_scale(pos_add(scope->lower, scope->upper), 0.5));
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        const map_tile *tile = &map->tiles.items[i];
        fh_vec3 centre = vec(((float)tile->east + 0.5F) * TILE_SIZE, 0, ((float)tile->north + 0.5F) * TILE_SIZE);
        for (uint32_t k = 0;
             done && flat_length(vec_sub(centre, middle)) < cells_in(map, reach) && k < tile->areas.count; k++) {
            uint32_t node = i << AREA_BITS | k;
            fh_pos point;
            fh_pos other;
            bool is_first = point_in_scope(map, node, scope, &point);
            for (uint32_t p = 0; is_first && p < tile->areas.items[k].portal_count; p++) {
                uint32_t beside = portals_of_node(map, node)[p].to;
                is_first = beside > node || !point_in_scope(map, beside, scope, &other);
            }
            done = !is_first || ARRAY_PUSH(&map->counted, *starts, point);
        }
    }
    for (uint32_t i = 0; done && i < map->anchors.count; i++) {
        const map_anchor *anchor = &map->anchors.items[i];
        fh_pos point = world_point(map, anchor->at);
        done = !anchor->in_use || !is_spot(anchor->node) || anchor->frame != FIXED_FRAME || anchor->first_in == NONE ||
               !bounds_near(scope, point, 0) || ARRAY_PUSH(&map->counted, *starts, point);
    }
    return done;
}

static fh_result begin_patch(fh_survey *survey, fh_world *world) {
    survey_upkeep *upkeep = &survey->upkeep;
    stale_region *region = &upkeep->regions.items[0];
    /* An earlier patch may have added links that it made before this change. */
    clear_region(&survey->map, region);
    start_list starts = {0};
    fh_result result = list_starts(&survey->map, &region->scope, &starts) ? FH_OK : fail_memory(world);
    if (result == FH_OK && starts.count == 0) {
        remove_region(upkeep, 0);
    } else if (result == FH_OK) {
        result = fh_survey_begin_patch(world, survey, starts.items, starts.count, &upkeep->patch);
    }
    ARRAY_RELEASE(&survey->map.counted, starts);
    if (upkeep->patch) {
        upkeep->patch->scope = region->scope;
        result = fh_search_begin(upkeep->patch) ? FH_OK : fail_memory(world);
        upkeep->patch->map.most_bytes = survey->map.def.max_bytes;
    }
    return result;
}

/* Does the next part of the first stale tile. False if there is no memory. */
static bool mend_tile(fh_survey *survey, const fh_world *world) {
    survey_upkeep *upkeep = &survey->upkeep;
    floor_grid *grid = &upkeep->grid;
    if (grid->rows == 0) {
        const map_tile *tile = &survey->map.tiles.items[upkeep->stale_tiles.items[0]];
        fh_floor_begin(grid, &survey->map, tile->east, tile->north);
    }
    survey->effort += TILE_PART_EFFORT;
    bool is_last = grid->rows == FLOOR_SIZE;
    bool done = is_last ? fh_map_finish_tile(grid, world) : fh_floor_add_band(grid, world);
    if (is_last || !done) {
        ARRAY_RELEASE(&survey->map.allocator, grid->cells);
        grid->rows = 0;
    }
    if (is_last && done) {
        memmove(upkeep->stale_tiles.items, upkeep->stale_tiles.items + 1,
                --upkeep->stale_tiles.count * sizeof(uint32_t));
    }
    return done;
}

/* Does one small piece of what is left, and adds its cost to the survey's effort. */
static fh_result mend_a_little(fh_survey *survey, fh_world *world) {
    survey_upkeep *upkeep = &survey->upkeep;
    fh_survey *patch = upkeep->patch;
    if (upkeep->stale_tiles.count > 0) {
        return mend_tile(survey, world) ? FH_OK : fail_memory(world);
    }
    if (!patch) {
        survey->effort += TILE_EFFORT;
        return begin_patch(survey, world);
    }
    patch->tile_world = world;
    patch->effort = 0;
    fh_survey_advance(patch, NULL);
    survey->effort += patch->effort + 1;
    if (patch->map.status == FH_SURVEY_OUT_OF_MEMORY) {
        return fail_memory(world);
    }
    if (patch->map.status != FH_SURVEY_RUNNING) {
        remove_region(upkeep, 0);
    }
    return FH_OK;
}

fh_result fh_survey_update(fh_survey *survey, fh_world *world, uint32_t budget, bool *settled) {
    if (!survey || !world) {
        return fail_null(world, "survey");
    }
    if (survey->map.status == FH_SURVEY_RUNNING) {
        fh_set_error(world, "survey: it has not ended");
        return FH_ERROR_INVALID;
    }
    survey_upkeep *upkeep = &survey->upkeep;
    fh_result result = fh_scan_colliders(survey, world) ? FH_OK : fail_memory(world);
    uint64_t last_effort = survey->effort + (budget > 0 ? budget : 1);
    seen_collider *seen = fh_first_changed(upkeep);
    for (; result == FH_OK && seen && survey->effort < last_effort; seen = fh_first_changed(upkeep)) {
        result = note_change(survey, &seen->box) && note_change(survey, &seen->new_box) ? FH_OK : fail_memory(world);
        survey->effort += CHANGE_EFFORT;
        if (result == FH_OK) {
            fh_accept_change(seen);
        }
    }
    /* One piece is done even if noting the changes took the budget, or a collider that never rests would starve it. */
    bool has_worked = false;
    while (result == FH_OK && upkeep->regions.count > 0 && (!has_worked || survey->effort < last_effort)) {
        result = mend_a_little(survey, world);
        has_worked = true;
    }
    bool is_mended = !seen && upkeep->regions.count == 0;
    if (result == FH_OK && is_mended && !fh_guide_advance(&survey->map, &survey->effort, last_effort)) {
        result = fail_memory(world);
    }
    if (result != FH_OK) {
        fh_survey_destroy(upkeep->patch);
        upkeep->patch = NULL;
    } else if (settled) {
        *settled = is_mended && fh_guide_is_current(&survey->map);
    }
    return result;
}
