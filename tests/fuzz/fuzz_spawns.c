#include "fuzz_text.h"

#include "scene/parse.h"

#include <math.h>

bool fuzz_parse(struct text *text, struct report *report) {
    struct scene *scene = fuzz_scene_with_bot();
    bool accepted = spawns_parse(scene, 0, text, report);
    REQUIRE(!accepted || scene->spawns.count > 0);
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_pos at = scene->spawns.items[i].position;
        REQUIRE(fabs(at.x) <= FH_MAX_COORDINATE && fabs(at.y) <= FH_MAX_COORDINATE && fabs(at.z) <= FH_MAX_COORDINATE);
    }
    scene_destroy(scene);
    return accepted;
}
