#include "sim/colliders.h"

#include "io/limits.h"
#include "sim/shapes.h"

#include <stdlib.h>

/* Automatic keys, which a baked level may have, differ from the others by this bit. */
#define AUTOMATIC_KEY_BIT (1ULL << 63U)

static bool check_room(const struct simulation *simulation, size_t more, struct place place, struct report *report) {
    return simulation->colliders.count + more <= LIMIT_COLLIDERS ||
           FAIL(report, place, "the scene is over the limit of %u colliders", LIMIT_COLLIDERS);
}

/* Its keys are moved up past those of the objects before it, so those of a bare level stay as they are. */
static bool add_baked(struct simulation *simulation, size_t index, uint64_t *next_key, struct report *report) {
    const struct scene_object *object = &simulation->scene->objects.items[index];
    struct place place = {simulation->scene->path, object->section.line};
    fh_pose pose = object_pose_at(object, 0);
    fh_level_placement placement = {pose.position, pose.rotation, *next_key};
    fh_level_collider *placed = NULL;
    bool done = check_room(simulation, object->baked.info.collider_count, place, report) &&
                simulation_check(simulation, baked_place(&object->baked, simulation->world, &placement, &placed),
                                 &object->section, report);
    for (uint32_t i = 0; done && i < object->baked.info.collider_count; i++) {
        fh_collider_state state = {0};
        fh_collider_get_state(simulation->world, placed[i].collider, &state);
        struct simulation_collider collider = {placed[i].collider, state.shape, index, state.key, placed[i].name};
        done = LIST_PUSH(simulation->colliders, collider) || FAIL_MEMORY(report, place);
        uint64_t after = (state.key & ~AUTOMATIC_KEY_BIT) + 1;
        *next_key = after > *next_key ? after : *next_key;
    }
    free(placed);
    return done;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = ((const struct simulation_collider *)first)->key;
    uint64_t b = ((const struct simulation_collider *)second)->key;
    return (a > b) - (a < b);
}

static bool add_object(struct simulation *simulation, size_t index, struct shape_set *shapes, uint64_t *next_key,
                       struct report *report) {
    const struct scene *scene = simulation->scene;
    const struct scene_object *object = &scene->objects.items[index];
    struct place place = {scene->path, object->section.line};
    if (shapes->list.count == 0 && !shapes_create(shapes, simulation->world, scene, object, report)) {
        return false;
    }
    if (object->pushable && shapes->list.count > 1) {
        return FAIL(report, place, "a pushable object must be one solid, but its model has %zu", shapes->list.count);
    }
    if (!check_room(simulation, shapes->list.count, place, report)) {
        return false;
    }
    fh_pose pose = object_pose_at(object, 0);
    fh_collider_def def = fh_default_collider_def();
    def.position = pose.position;
    def.rotation = pose.rotation;
    def.settings = object->settings;
    def.settings.scale = object_collider_scale(object);
    /* A reload builds a new world, so it changes no collider either. */
    def.fixed = !scene_object_moves(object) && !object->pushable;
    for (size_t i = 0; i < shapes->list.count; i++) {
        struct made_shape shape = shapes->list.items[i];
        struct simulation_collider collider = {.shape = shape.id, .object = index, .key = (*next_key)++, .part = ""};
        if (shape.node != MODEL_NONE) {
            collider.part = model_object_name(scene->models.items[object->collider], shape.node);
        }
        def.shape = collider.shape;
        def.key = collider.key;
        if (!simulation_check(simulation, fh_collider_create(simulation->world, &def, &collider.id), &object->section,
                              report)) {
            return false;
        }
        if (!LIST_PUSH(simulation->colliders, collider) ||
            (scene_object_moves(object) && !LIST_PUSH(simulation->moving, collider)) ||
            (object->pushable && !props_add(simulation, object, &def, collider.id))) {
            return FAIL_MEMORY(report, place);
        }
    }
    return true;
}

bool colliders_create(struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    /* Objects share shapes: there is a set for each kind of shape of the unit cube, and then of each model,
     * without its collider names and with them. */
    size_t set_count = (2 * scene->models.count + 1) * SCENE_SHAPE_NONE;
    struct shape_set *sets = calloc(set_count, sizeof *sets);
    if (!sets) {
        return FAIL_MEMORY(report, whole_file(scene->path));
    }
    bool done = true;
    uint64_t next_key = 0;
    for (size_t i = 0; done && i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        simulation->answers_contacts = simulation->answers_contacts || object->pushable || object->knockback > 0;
        if (scene_object_is_baked(object)) {
            done = add_baked(simulation, i, &next_key, report);
        } else if (object->heights_path || object->materials) {
            struct shape_set own = {0};
            done = add_object(simulation, i, &own, &next_key, report);
            free(own.list.items);
        } else if (object->shape != SCENE_SHAPE_NONE) {
            size_t source =
                object->collider == MODEL_NONE ? 0 : 1 + 2 * (size_t)object->collider + object->collider_names;
            done = add_object(simulation, i, &sets[source * SCENE_SHAPE_NONE + object->shape], &next_key, report);
        }
    }
    for (size_t i = 0; i < set_count; i++) {
        free(sets[i].list.items);
    }
    free(sets);
    if (done && simulation->colliders.count > 1) {
        qsort(simulation->colliders.items, simulation->colliders.count, sizeof *simulation->colliders.items,
              compare_keys);
    }
    return done;
}

const struct scene_object *simulation_object_of(const struct simulation *simulation, fh_collider_id collider) {
    fh_collider_state state;
    if (fh_collider_get_state(simulation->world, collider, &state) != FH_OK) {
        return NULL;
    }
    const struct simulation_collider *found =
        bsearch(&(struct simulation_collider){.key = state.key}, simulation->colliders.items,
                simulation->colliders.count, sizeof *found, compare_keys);
    return found ? &simulation->scene->objects.items[found->object] : NULL;
}
