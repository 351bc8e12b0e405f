/* Where a fall out of the level ends, if the scene does not say. */
#include "scene/parse.h"

#include "model/vectors.h"

#define KILL_DEPTH 20.0 /* m under the level's lowest point */

struct extent {
    fh_pos lower, upper;
};

static const struct extent NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include(struct extent *all, fh_pos point) {
    all->lower = (fh_pos){fmin(all->lower.x, point.x), fmin(all->lower.y, point.y), fmin(all->lower.z, point.z)};
    all->upper = (fh_pos){fmax(all->upper.x, point.x), fmax(all->upper.y, point.y), fmax(all->upper.z, point.z)};
}

static fh_pos corner_of(const struct extent *box, int which) {
    return (fh_pos){which & 1 ? box->upper.x : box->lower.x, which & 2 ? box->upper.y : box->lower.y,
                    which & 4 ? box->upper.z : box->lower.z};
}

static double lowest_along(const struct extent *box, fh_vec3 up) {
    return fmin(box->lower.x * up.x, box->upper.x * up.x) + fmin(box->lower.y * up.y, box->upper.y * up.y) +
           fmin(box->lower.z * up.z, box->upper.z * up.z);
}

/* Before it is scaled and placed. */
static struct extent extent_of_shape(const struct scene *scene, const struct scene_object *object) {
    if (object->heights_path) {
        const struct height_grid *grid = &object->heights;
        struct extent box = NOTHING;
        for (size_t i = 0; i < grid->heights.count; i++) {
            size_t row = i / grid->columns;
            include(&box, (fh_pos){(double)(i % grid->columns), grid->heights.items[i], (double)row});
        }
        return box;
    }
    if (scene_object_is_baked(object)) {
        const struct bounds *box = &object->baked.bounds;
        return (struct extent){{box->lower.x, box->lower.y, box->lower.z}, {box->upper.x, box->upper.y, box->upper.z}};
    }
    if (object->collider == MODEL_NONE) {
        return (struct extent){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    }
    const struct model *model = scene->models.items[object->collider];
    return (struct extent){{model->lower.x, model->lower.y, model->lower.z},
                           {model->upper.x, model->upper.y, model->upper.z}};
}

/* At both ends of its travel, and however it has spun. */
static void include_object(struct extent *all, const struct scene *scene, const struct scene_object *object) {
    struct extent shape = extent_of_shape(scene, object);
    fh_quat rotation = fh_quat_from_euler(object->rotation.x, object->rotation.y, object->rotation.z);
    fh_pos spin = object->motion.spin;
    struct extent turned = NOTHING;
    for (int i = 0; i < 8; i++) {
        fh_pos corner = corner_of(&shape, i);
        fh_vec3 arm = fh_quat_rotate(rotation, (fh_vec3){(float)corner.x * object->scale.x * object->collider_scale.x,
                                                         (float)corner.y * object->scale.y * object->collider_scale.y,
                                                         (float)corner.z * object->scale.z * object->collider_scale.z});
        /* A spin takes it along every axis but its own. */
        double reach = vector_length(arm);
        for (int side = -1; side <= 1; side += 2) {
            include(&turned, (fh_pos){spin.y != 0 || spin.z != 0 ? side * reach : arm.x,
                                      spin.x != 0 || spin.z != 0 ? side * reach : arm.y,
                                      spin.x != 0 || spin.y != 0 ? side * reach : arm.z});
        }
    }
    fh_pos travel = object->motion.travel;
    for (int i = 0; i < 8; i++) {
        fh_pos arm = corner_of(&turned, i);
        fh_pos home = {object->position.x + arm.x, object->position.y + arm.y, object->position.z + arm.z};
        include(all, home);
        include(all, (fh_pos){home.x + travel.x, home.y + travel.y, home.z + travel.z});
    }
}

void kill_heights_complete(struct scene *scene) {
    struct extent level = NOTHING;
    struct extent velocities = {{0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        if (object->shape != SCENE_SHAPE_NONE) {
            include_object(&level, scene, object);
            include(&velocities, object->motion.velocity);
        }
    }
    for (size_t i = 0; i < scene->spawns.count; i++) {
        const struct scene_spawn *spawn = &scene->spawns.items[i];
        if (!scene->characters.items[spawn->character].safe_spot || level.lower.x > level.upper.x) {
            include(&level, spawn->position);
        }
    }
    for (size_t i = 0; i < scene->characters.count; i++) {
        struct scene_character *character = &scene->characters.items[i];
        fh_character_settings *settings = &character->def.settings;
        if (scene_gives(&character->section, "kill_height")) {
            continue;
        }
        if (scene_gives(&scene->world.section, "kill_height")) {
            settings->respawn.kill_height = scene->world.kill_height;
            continue;
        }
        fh_vec3 up = vector_unit(settings->mover.up);
        settings->respawn.kill_height = lowest_along(&level, up) - KILL_DEPTH;
        character->kill_height_speed = lowest_along(&velocities, up);
        scene->sinks = scene->sinks || character->kill_height_speed < 0;
    }
}
