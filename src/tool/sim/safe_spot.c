#include "sim/safe_spot.h"

#include "foothold/start.h"
#include "scene/parse.h"

/* In a baked level, one that is not fixed was a platform or a prop, but nothing moves it here. */
static bool stays_still(fh_collider_id collider, fh_mover_id mover, void *simulation) {
    (void)mover;
    const struct scene_object *object = simulation_object_of(simulation, collider);
    return !scene_object_moves(object) && !object->pushable;
}

bool safe_spot_find(struct simulation *simulation, const struct scene_character *character, fh_character_def *def,
                    struct report *report) {
    struct place place = scene_place(simulation->scene, &character->section, "safe_spot");
    fh_start_def wanted = {def->settings.mover, def->settings.respawn.kill_height, stays_still, simulation};
    fh_start start;
    if (fh_world_find_start(simulation->world, &wanted, &start) != FH_OK) {
        return FAIL(report, place, "%s", fh_world_error(simulation->world));
    }
    if (!start.on_floor) {
        report_warning(
            report, place, "%s",
            simulation->scene->bare_model
                ? "it has no floor with room to stand, so the character starts above it; does it need --up or --scale?"
                : "no still, dry floor above kill_height has room to stand, so the character starts above the scene");
    }
    def->position = start.position;
    if (!scene_gives(&character->section, "yaw")) {
        def->yaw = start.yaw;
    }
    return true;
}
