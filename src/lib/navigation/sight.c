/* Asks the world about the colliders that the map's character meets. */
#include "navigation/map.h"

static bool is_in_view(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    const collider_view *view = context;
    fh_collider_settings settings;
    return fh_collider_get_settings(view->world, collider, &settings) == FH_OK &&
           (settings.mask & view->map->def.settings.mover.layers) &&
           (view->with_one_way || !settings.surface.one_way) &&
           !(view->fixed_only && fh_frame_of(view->map, view->world, collider) != FIXED_FRAME);
}

fh_filter fh_view_filter(collider_view *view) {
    fh_filter filter = fh_default_filter();
    filter.mask = view->map->def.settings.mover.mask;
    filter.kinds = FH_QUERY_COLLIDERS;
    filter.accept = is_in_view;
    filter.context = view;
    return filter;
}

bool fh_line_is_clear(const nav_map *map, const fh_world *world, fh_pos from, fh_pos to, bool fixed_only) {
    collider_view view = {map, world, fixed_only, false};
    fh_filter filter = fh_view_filter(&view);
    fh_ray ray = {.origin = from, .path = pos_between(from, to)};
    fh_hit hit;
    return fh_world_cast_ray(world, &ray, &filter, &hit) != FH_OK;
}
