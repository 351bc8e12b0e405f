/* Copies a world's colliders into a new world, which shares their shapes. */
#include "core/check.h"
#include "core/memory.h"
#include "world/world.h"

/* The shape has an id in the copy only for as long as it takes to make the collider. */
static fh_result copy_collider(const fh_world *source, uint32_t index, fh_world *copy) {
    const collider_data *collider = collider_at(source, index);
    world_layer *space = space_of(copy);
    if (!fh_slots_reserve(allocator_of(copy), &space->shape_slots) ||
        !fh_reserve(allocator_of(copy), &space->shapes, &space->shape_capacity, 1, sizeof(void *))) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    uint32_t lent = fh_slots_take(&space->shape_slots, FH_KEY_AUTO);
    space->shapes[lent] = collider->shape;
    fh_collider_def def = fh_default_collider_def();
    def.shape = (fh_shape_id){lent, space->shape_slots.slots[lent].generation};
    def.position = collider->now.position;
    def.rotation = collider->now.rotation;
    def.key = collider_key(source, index);
    def.settings = collider->settings;
    def.fixed = is_fixed(source, index);
    fh_result result = fh_collider_create(copy, &def, NULL);
    fh_slots_give_back(&space->shape_slots, lent);
    return result;
}

fh_result fh_world_copy_colliders(fh_world *world, fh_world **copy) {
    if (!world || !copy) {
        return fail_null(world, "copy");
    }
    const slot_table *slots = &space_of(world)->collider_slots;
    fh_world_def def = fh_default_world_def();
    def.allocator = *allocator_of(world);
    def.simd = fh_world_simd(world);
    fh_world *made = NULL;
    uint32_t *order = fh_colliders_by_key(world);
    fh_result result = order ? fh_world_create_checked(&def, FH_LAYOUT_VERSION, 0, &made) : FH_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; result == FH_OK && i < slots->live; i++) {
        result = copy_collider(world, order[i], made);
    }
    fh_release(&def.allocator, order);
    if (result != FH_OK) {
        fh_world_destroy(made);
        return fail_memory(world);
    }
    *copy = made;
    return FH_OK;
}
