/* Finds boxes that have no triangles in them. */
#include "world/cache.h"

/* In radii: how much further than it has to a clearing reaches, and a margin past that which covers all rounding. */
#define CLEARING_ROOM 3.0F
#define CLEARING_MARGIN 0.25F
#define TICKS_TO_WAIT 15U

bool fh_collider_is_clear_of(const fh_world *world, const collider_data *collider, const bounds *box, float margin,
                             triangle_batch *batch) {
    frame around = {.origin = pos_scale(pos_add(box->lower, box->upper), 0.5)};
    world_region whole = {vec_zero(), pos_between(around.origin, box->upper), margin};
    mesh_window window;
    fh_collider_window(collider, &around, &whole, &window);
    window.source = 0;
    bvh_cursor cursor;
    bvh_cursor_begin(&cursor);
    batch->count = 0;
    const shape_data *shape = collider->shape;
    const kernel *functions = space_of(world)->kernel;
    bool done = shape->field.heights ? fh_height_field_collect(&shape->field, functions, &window, &cursor, batch)
                                     : functions->collect(&shape->tree, &window, &cursor, batch);
    return done && batch->count == 0;
}

bool fh_clearing_renew(const fh_world *world, clear_box *air, const bounds *box, float radius, triangle_batch *batch) {
    if (air->wait > 0) {
        air->wait--;
        return false;
    }
    air->box = bounds_grown(box, vec_all(CLEARING_ROOM * radius));
    air->revision = space_of(world)->static_tree.revision;
    air->found = true;
    aabb_walk walk;
    aabb_walk_begin(&walk, &space_of(world)->static_tree, &air->box);
    for (uint32_t index = 0; air->found && aabb_walk_next(&walk, &index);) {
        const collider_data *collider = collider_at(world, index);
        /* These change how a move goes about its work, even with no triangle in reach. */
        bool is_plain = !collider->settings.surface.one_way && vec_is_zero(collider->settings.surface.launch);
        air->found = is_plain && fh_collider_is_clear_of(world, collider, &air->box, CLEARING_MARGIN * radius, batch);
    }
    air->wait = air->found ? 0 : TICKS_TO_WAIT;
    return air->found;
}
