/* A jump that the scene gives by its height, and perhaps its time, rather than by its speed. */
#include "scene/parse.h"

#include "io/limits.h"

#include <math.h>

static const char *conflict(const struct scene_character *character) {
    const struct scene_section *section = &character->section;
    bool timed = character->jump_apex_time > 0;
    if (character->jump_height == 0) {
        return "jump_apex_time needs a jump_height";
    }
    if (scene_gives(section, "jump_speed")) {
        return "jump_height and jump_speed both set the jump; keep one of the two";
    }
    if (timed && scene_gives(section, "gravity")) {
        return "jump_apex_time and gravity both set the gravity; keep one of the two";
    }
    return !timed && character->def.settings.air.gravity == 0 ? "with a gravity of 0, a jump has no height" : NULL;
}

bool jump_arc_complete(const struct scene *scene, struct scene_character *character, struct report *report) {
    bool timed = character->jump_apex_time > 0;
    if (character->jump_height == 0 && !timed) {
        return true;
    }
    struct place place = scene_place(scene, &character->section, timed ? "jump_apex_time" : "jump_height");
    if (conflict(character)) {
        return FAIL(report, place, "%s", conflict(character));
    }
    fh_character_settings *settings = &character->def.settings;
    fh_jump_arc arc = {sqrtf(2 * settings->air.gravity * character->jump_height), settings->air.gravity};
    if (timed) {
        arc = fh_jump_arc_for(character->jump_height, character->jump_apex_time);
    }
    if (arc.speed > FH_MAX_SPEED || arc.gravity > LIMIT_GRAVITY) {
        return FAIL(report, place, "that jump needs a speed of %g and a gravity of %g, but the limits are %g and %g",
                    arc.speed, arc.gravity, FH_MAX_SPEED, LIMIT_GRAVITY);
    }
    settings->jump.speed = arc.speed;
    settings->air.gravity = arc.gravity;
    return true;
}
