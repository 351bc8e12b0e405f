/* A scene that is accepted must have characters that the library accepts too. */
#include "fuzz_text.h"

#include "scene/keys.h"
#include "scene/parse.h"
#include "sim/motion.h"

#include <math.h>

bool fuzz_parse(struct text *text, struct report *report) {
    struct scene *scene = scene_create(text->path);
    fh_world *world = NULL;
    REQUIRE(scene);
    bool accepted = scene_parse(scene, text, report);
    REQUIRE(!accepted || fh_world_create(NULL, &world) == FH_OK);
    for (size_t i = 0; accepted && i < scene->characters.count; i++) {
        fh_character_id character;
        REQUIRE(fh_character_create(world, &scene->characters.items[i].def, &character) == FH_OK);
    }
    for (size_t i = 0; accepted && i < scene->objects.count; i++) {
        fh_pose pose = object_pose_at(&scene->objects.items[i], 100);
        REQUIRE(isfinite(pose.position.x + pose.position.y + pose.position.z + pose.rotation.w));
    }
    fh_world_destroy(world);
    scene_destroy(scene);
    return accepted;
}
