/* foothold bake: a level's colliders, saved for a game to load. */
#include "cli/commands.h"

#include "io/path.h"
#include "sim/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct baking {
    const struct simulation *simulation;
    char *name;
    struct strings collider_names;
    fh_level_collider *colliders;
    void *bytes;
    size_t size;
};

/* What the object does that its colliders do not hold, or null. */
static const char *unbaked_part(const struct scene_object *object) {
    bool zone = object->volume == SCENE_VOLUME_LEDGE_GUARD || object->volume == SCENE_VOLUME_FLAT_FOOTED;
    return scene_object_moves(object)   ? "motion"
           : object->pushable           ? "pushable"
           : object->gravity_radius > 0 ? "gravity_radius"
           : object->knockback > 0      ? "knockback"
           : zone                       ? "volume"
                                        : NULL;
}

static void warn_of_what_is_left_out(const struct scene *scene, struct report *report) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        if (unbaked_part(object) && object->shape != SCENE_SHAPE_NONE) {
            report_warning(report, (struct place){scene->path, object->section.line},
                           "%s is baked without its %s, which your game must supply", object->section.name,
                           unbaked_part(object));
        }
    }
}

/* In a scene it is "object" or "object/part"; in a bare level, the part's own. */
static bool add_collider_name(struct baking *baking, const struct simulation_collider *collider) {
    const struct scene *scene = baking->simulation->scene;
    const char *object = scene->bare_model ? "" : scene->objects.items[collider->object].section.name;
    size_t size = strlen(object) + strlen(collider->part) + sizeof "/";
    char *name = malloc(size);
    bool done = name &&
                snprintf(name, size, "%s%s%s", object, *object && *collider->part ? "/" : "", collider->part) >= 0 &&
                strings_add(&baking->collider_names, name);
    free(name);
    return done;
}

/* False if memory runs out. The level is named after its file. */
static bool bake(struct baking *baking) {
    const struct simulation *simulation = baking->simulation;
    uint32_t count = (uint32_t)simulation->colliders.count;
    baking->name = strdup(path_last_part(simulation->scene->path));
    baking->colliders = calloc(count, sizeof *baking->colliders);
    if (!baking->name || !baking->colliders) {
        return false;
    }
    char *extension = strrchr(baking->name, '.');
    if (extension) {
        *extension = '\0';
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!add_collider_name(baking, &simulation->colliders.items[i])) {
            return false;
        }
        baking->colliders[i] = (fh_level_collider){simulation->colliders.items[i].id, baking->collider_names.items[i]};
    }
    fh_world *world = simulation->world;
    bool sized = fh_level_save(world, baking->name, baking->colliders, count, NULL, 0, &baking->size) == FH_OK;
    baking->bytes = sized ? malloc(baking->size) : NULL;
    return baking->bytes && fh_level_save(world, baking->name, baking->colliders, count, baking->bytes, baking->size,
                                          &baking->size) == FH_OK;
}

static bool write_level(const struct baking *baking, const char *path, struct report *report) {
    struct output output;
    if (!outputs_prepare(baking->simulation->scene, path, report) || !output_open(&output, path, report)) {
        return false;
    }
    (void)fwrite(baking->bytes, 1, baking->size, output.file);
    bool done = output_check(&output, report) && output_commit(&output, report);
    output_abandon(&output);
    return done;
}

static bool print_summary(const struct baking *baking, FILE *file, struct report *report) {
    fh_level_info info = {0};
    fh_level_get_info(baking->bytes, baking->size, &info);
    (void)fprintf(file,
                  "shapes      %" PRIu32 "\ncolliders   %" PRIu32 "\nbytes       %zu\nid          %016" PRIx64 "\n",
                  info.shape_count, info.collider_count, baking->size, info.id);
    return (fflush(file) == 0 && !ferror(file)) ||
           FAIL(report, whole_file(NULL), "cannot write the summary: %s", strerror(errno));
}

int bake_command(const struct options *options, struct report *report) {
    struct scene *scene = scene_load_objects(options->session.scene, options->session.fit, report);
    struct simulation *simulation = scene ? simulation_create_unpeopled(scene, 1, report) : NULL;
    struct baking baking = {.simulation = simulation};
    bool done = simulation && (simulation->colliders.count > 0 ||
                               FAIL(report, whole_file(scene->path), "it has no colliders to bake"));
    if (done) {
        warn_of_what_is_left_out(scene, report);
        done = (bake(&baking) || FAIL_MEMORY(report, whole_file(scene->path))) &&
               write_level(&baking, options->out, report) &&
               print_summary(&baking, options_write_to_stdout(options) ? stderr : stdout, report);
    }
    free(baking.bytes);
    free(baking.colliders);
    strings_free(&baking.collider_names);
    free(baking.name);
    simulation_destroy(simulation);
    scene_destroy(scene);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
