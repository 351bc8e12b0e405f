/* Reads a baked level. The checksum finds accidents; the checks after it make crafted bytes safe too. */
#include "level/format.h"

#include "core/memory.h"

/* No shape or collider takes fewer bytes. */
#define SMALLEST_RECORD 40U
/* Automatic keys count up from 2^63, and must have room to go on. */
#define MOST_AUTOMATIC_KEYS (1ULL << 62)

typedef struct level_loader {
    fh_world *world;
    codec c;
    level_head head;
    const fh_level_placement *placement; /* Or null. */
    fh_shape_id *shapes;
    fh_level_collider *colliders;
    uint32_t shape_count, collider_count; /* Made so far. */
} level_loader;

fh_level_placement fh_default_level_placement(void) { return (fh_level_placement){.rotation = fh_quat_identity()}; }

/* Gives a codec that stands after the head and ends before the checksum. */
static codec read_head(const void *bytes, size_t size, level_head *head) {
    codec c = {.in = bytes, .size = size};
    fh_level_code_head(&c, head);
    codec_require(&c, head->size <= size && size - c.at >= LEVEL_CHECKSUM_SIZE, "it is cut short");
    codec_require(&c, head->size == size, "more bytes follow its end");
    codec_require(&c,
                  head->info.shape_count <= head->info.collider_count &&
                      head->info.collider_count <= size / SMALLEST_RECORD &&
                      head->automatic_keys <= MOST_AUTOMATIC_KEYS,
                  "it is damaged");
    c.size -= c.problem ? 0 : LEVEL_CHECKSUM_SIZE;
    return c;
}

fh_result fh_level_get_info(const void *bytes, size_t size, fh_level_info *info) {
    if (!bytes || !info) {
        return FH_ERROR_NULL;
    }
    level_head head = {0};
    if (read_head(bytes, size, &head).problem) {
        return FH_ERROR_BAD_LEVEL;
    }
    *info = head.info;
    return FH_OK;
}

static fh_result refuse_level(fh_world *world, const codec *c) {
    fh_set_error(world, "the level cannot be read: %s", c->problem);
    return FH_ERROR_BAD_LEVEL;
}

/* A placement that neither moves nor turns changes no bit of a pose. */
static fh_result apply_placement(fh_world *world, const fh_level_placement *placement, fh_collider_def *def) {
    if (placement->key_offset >= FH_KEY_AUTO - def->key) {
        fh_set_error(world, "key_offset: it takes the key %llu past the last", (unsigned long long)def->key);
        return FH_ERROR_INVALID;
    }
    def->key += placement->key_offset;
    if (!quat_equal(placement->rotation, fh_quat_identity())) {
        exact_rotation turn = fh_rotation_of(placement->rotation);
        def->position = rotation_apply(&turn, def->position);
        def->rotation = fh_quat_multiply(placement->rotation, def->rotation);
    }
    if (!pos_equal(placement->position, (fh_pos){0, 0, 0})) {
        def->position = pos_add(def->position, placement->position);
    }
    return FH_OK;
}

/* Keys rise, so a key that is taken is the world's fault and not the level's. */
static fh_result load_collider(level_loader *loader, uint64_t *lowest_key) {
    collider_record record = {.def = fh_default_collider_def()};
    fh_collider_def *def = &record.def;
    fh_level_code_collider(&loader->c, &record);
    codec_require(&loader->c,
                  record.shape < loader->shape_count && def->key >= *lowest_key && def->key != FH_KEY_AUTO &&
                      fh_check_position(NULL, "", def->position) && fh_check_rotation(NULL, "", def->rotation),
                  "a collider is not sound");
    if (loader->c.problem) {
        return FH_ERROR_BAD_LEVEL;
    }
    *lowest_key = def->key + 1;
    def->shape = loader->shapes[record.shape];
    fh_result result = loader->placement ? apply_placement(loader->world, loader->placement, def) : FH_OK;
    if (result != FH_OK || !fh_check_position(loader->world, "the placed position", def->position)) {
        return FH_ERROR_INVALID;
    }
    fh_level_collider *made = &loader->colliders[loader->collider_count];
    made->name = record.name;
    result = fh_collider_create(loader->world, def, &made->collider);
    loader->collider_count += result == FH_OK;
    codec_require(&loader->c, result != FH_ERROR_INVALID, "a collider's settings are not sound");
    return result;
}

static fh_result load_records(level_loader *loader) {
    fh_result result = loader->shapes && loader->colliders ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
    while (result == FH_OK && loader->shape_count < loader->head.info.shape_count) {
        result = fh_level_read_shape(&loader->c, loader->world, &loader->shapes[loader->shape_count]);
        loader->shape_count += result == FH_OK;
    }
    for (uint64_t lowest_key = 0; result == FH_OK && loader->collider_count < loader->head.info.collider_count;) {
        result = load_collider(loader, &lowest_key);
    }
    codec_require(&loader->c, result != FH_OK || loader->c.at == loader->c.size, "bytes follow its last collider");
    if (loader->c.problem) {
        return refuse_level(loader->world, &loader->c);
    }
    return result == FH_ERROR_OUT_OF_MEMORY ? fail_memory(loader->world) : result;
}

static void undo_load(const level_loader *loader) {
    for (uint32_t i = loader->collider_count; i-- > 0;) {
        fh_collider_destroy(loader->world, loader->colliders[i].collider);
    }
    for (uint32_t i = loader->shape_count; i-- > 0;) {
        fh_shape_destroy(loader->world, loader->shapes[i]);
    }
}

/* The world then hands out the keys that the saved one would have, and has its hash. */
static void resume_automatic_keys(fh_world *world, uint64_t handed_out) {
    space_state state = fh_space_state(world);
    if (state.automatic_collider_keys < handed_out) {
        state.automatic_collider_keys = handed_out;
        fh_space_set_state(world, &state);
    }
}

static bool checksum_holds(const codec *c) {
    codec end = {.in = c->in + c->size, .size = LEVEL_CHECKSUM_SIZE};
    return fh_level_code_wide(&end, 0) == fh_level_checksum(c->in, c->size);
}

fh_result fh_level_load(fh_world *world, const void *bytes, size_t size, const fh_level_placement *placement,
                        fh_level_collider *colliders, uint32_t capacity) {
    if (!world || !bytes) {
        return fail_null(world, "bytes");
    }
    if (placement && (!fh_check_position(world, "position", placement->position) ||
                      !fh_check_rotation(world, "rotation", placement->rotation))) {
        return FH_ERROR_INVALID;
    }
    level_loader loader = {.world = world, .placement = placement};
    loader.c = read_head(bytes, size, &loader.head);
    codec_require(&loader.c, loader.c.problem || checksum_holds(&loader.c), "it is damaged");
    if (loader.c.problem) {
        return refuse_level(world, &loader.c);
    }
    uint32_t count = loader.head.info.collider_count;
    if (colliders && capacity < count) {
        fh_set_error(world, "capacity is %u, but the level has %u colliders", (unsigned)capacity, (unsigned)count);
        return FH_ERROR_CAPACITY;
    }
    loader.shapes = fh_allocate(allocator_of(world), loader.head.info.shape_count, sizeof *loader.shapes);
    loader.colliders = fh_allocate(allocator_of(world), count, sizeof *loader.colliders);
    fh_result result = load_records(&loader);
    if (result == FH_OK) {
        resume_automatic_keys(world, loader.head.automatic_keys);
    } else {
        undo_load(&loader);
    }
    if (result == FH_OK && colliders) {
        memcpy(colliders, loader.colliders, count * sizeof *colliders);
    }
    fh_release(allocator_of(world), loader.shapes);
    fh_release(allocator_of(world), loader.colliders);
    return result;
}
