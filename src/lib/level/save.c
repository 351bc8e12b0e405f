/* Writes a baked level. Colliders go in order of key, and shapes in order of first use, so the order in which the world
 * was built changes no byte. */
#include "level/format.h"

#include "core/memory.h"

typedef struct level_plan {
    const fh_world *world;
    level_head head;
    uint32_t *order;    /* The colliders' indices. */
    const char **names; /* By a collider's index. Null for none. */
    slot_table shapes;  /* From a shape's id to its number in the level. */
} level_plan;

/* An id that has ended is still no other shape's. */
static uint64_t key_of_shape(const shape_data *shape) { return (uint64_t)shape->id.index << 32 | shape->id.generation; }

static fh_result note_names(fh_world *world, level_plan *plan, const fh_level_collider *named, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        fh_collider_id id = named[i].collider;
        if (!slot_matches(&space_of(world)->collider_slots, id.index, id.generation)) {
            fh_set_error(world, "named[%u].collider: the id names nothing, or something that was destroyed",
                         (unsigned)i);
            return FH_ERROR_STALE_ID;
        }
        plan->names[id.index] = named[i].name;
    }
    return FH_OK;
}

static bool number_shapes(level_plan *plan) {
    for (uint32_t i = 0; i < plan->head.info.collider_count; i++) {
        uint64_t key = key_of_shape(collider_at(plan->world, plan->order[i])->shape);
        if (fh_slots_find(&plan->shapes, key) == NO_SLOT) {
            if (!fh_slots_reserve(allocator_of(plan->world), &plan->shapes)) {
                return false;
            }
            fh_slots_take(&plan->shapes, key);
        }
    }
    plan->head.info.shape_count = plan->shapes.live;
    return true;
}

static collider_record record_of(const level_plan *plan, uint32_t index) {
    const collider_data *collider = collider_at(plan->world, index);
    return (collider_record){.shape = fh_slots_find(&plan->shapes, key_of_shape(collider->shape)),
                             .name = plan->names[index] ? plan->names[index] : "",
                             .def = {.position = collider->now.position,
                                     .rotation = collider->now.rotation,
                                     .key = collider_key(plan->world, index),
                                     .settings = collider->settings,
                                     .fixed = is_fixed(plan->world, index)}};
}

/* Returns the size. With null `bytes` it only counts; otherwise they have room for the size in the head. */
static size_t write_level(level_plan *plan, void *bytes) {
    codec c = {.out = bytes, .size = bytes ? (size_t)plan->head.size : 0};
    fh_level_code_head(&c, &plan->head);
    for (uint32_t i = 0, written = 0; i < plan->head.info.collider_count; i++) {
        const shape_data *shape = collider_at(plan->world, plan->order[i])->shape;
        if (fh_slots_find(&plan->shapes, key_of_shape(shape)) == written) {
            fh_level_write_shape(&c, shape);
            written++;
        }
    }
    for (uint32_t i = 0; i < plan->head.info.collider_count; i++) {
        collider_record record = record_of(plan, plan->order[i]);
        fh_level_code_collider(&c, &record);
    }
    fh_level_code_wide(&c, bytes ? fh_level_checksum(bytes, c.at) : 0);
    return c.at;
}

static fh_result save_planned(fh_world *world, level_plan *plan, void *bytes, size_t capacity, size_t *size) {
    *size = write_level(plan, NULL);
    if (bytes && capacity < *size) {
        fh_set_error(world, "capacity is %llu, but the level takes %llu bytes", (unsigned long long)capacity,
                     (unsigned long long)*size);
        return FH_ERROR_CAPACITY;
    }
    if (bytes) {
        plan->head.size = *size;
        write_level(plan, bytes);
    }
    return FH_OK;
}

fh_result fh_level_save(fh_world *world, const char *name, const fh_level_collider *named, uint32_t named_count,
                        void *bytes, size_t capacity, size_t *size) {
    if (!world || !size || (!named && named_count > 0)) {
        return fail_null(world, size ? "named" : "size");
    }
    const fh_allocator *allocator = allocator_of(world);
    const slot_table *colliders = &space_of(world)->collider_slots;
    level_plan plan = {.world = world,
                       .head = {.info = {fh_level_id(world), name ? name : "", FH_LEVEL_VERSION, 0, colliders->live},
                                .settings_version = fh_level_settings_version(),
                                .automatic_keys = fh_space_state(world).automatic_collider_keys}};
    plan.order = fh_colliders_by_key(world);
    plan.names = fh_allocate_zeroed(allocator, colliders->used, sizeof *plan.names);
    fh_result result = plan.order && plan.names && number_shapes(&plan) ? note_names(world, &plan, named, named_count)
                                                                        : fail_memory(world);
    if (result == FH_OK) {
        result = save_planned(world, &plan, bytes, capacity, size);
    }
    fh_slots_release(allocator, &plan.shapes);
    fh_release(allocator, plan.names);
    fh_release(allocator, plan.order);
    return result;
}
