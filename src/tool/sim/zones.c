#include "sim/zones.h"

#include "foothold/trigger.h"
#include "model/vectors.h"
#include "sim/simulation.h"

#include <stdlib.h>

#define NEAREST_PULL 1e-6F /* m. Closer than this to a planet's centre, there is no direction to it. */

enum {
    PULLED = 1,
    GUARDED = 2,
    FLAT_FOOTED = 4
};

static unsigned effect_of(const struct scene_object *object) {
    return object->volume == SCENE_VOLUME_LEDGE_GUARD   ? GUARDED
           : object->volume == SCENE_VOLUME_FLAT_FOOTED ? FLAT_FOOTED
                                                        : 0U;
}

bool zones_create(struct zones *zones, const struct scene *scene) {
    bool any = false;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        if (object->gravity_radius > 0 && !LIST_PUSH(zones->planets, i)) {
            return false;
        }
        any = any || object->gravity_radius > 0 || effect_of(object) != 0;
    }
    zones->effects = any ? calloc(scene->spawns.count, sizeof *zones->effects) : NULL;
    return !any || zones->effects;
}

void zones_free(struct zones *zones) {
    free(zones->planets.items);
    free(zones->effects);
}

/* Sets `up` to lead away from the nearest planet that reaches the point. False if none does. */
static bool find_pull(const struct simulation *simulation, fh_pos point, fh_vec3 *up) {
    const struct scene *scene = simulation->scene;
    float nearest = INFINITY;
    for (size_t i = 0; i < simulation->zones.planets.count; i++) {
        const struct scene_object *planet = &scene->objects.items[simulation->zones.planets.items[i]];
        fh_pos centre = object_pose_at(planet, (double)simulation->tick / scene->world.tick_rate).position;
        fh_vec3 away = vector_between(centre, point);
        float distance = vector_length(away);
        if (distance > NEAREST_PULL && distance <= planet->gravity_radius && distance < nearest) {
            nearest = distance;
            *up = vector_unit(away);
        }
    }
    return nearest < INFINITY;
}

fh_vec3 zones_first_up(const struct simulation *simulation, fh_pos feet, fh_vec3 own_up) {
    find_pull(simulation, feet, &own_up);
    return own_up;
}

static unsigned effects_of_volumes(const struct simulation *simulation, fh_mover_id mover) {
    fh_collider_id triggers[FH_MAX_TRIGGERS_MET];
    uint32_t count = 0;
    fh_mover_get_triggers(simulation->world, mover, triggers, FH_MAX_TRIGGERS_MET, &count);
    unsigned effects = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct scene_object *object = simulation_object_of(simulation, triggers[i]);
        effects |= object ? effect_of(object) : 0U;
    }
    return effects;
}

/* `had` is the effects that are on it. */
static fh_result apply_to(const struct simulation *simulation, fh_character_id character,
                          const struct scene_character *own, uint8_t *had) {
    fh_mover_id mover = {0};
    fh_mover_state state = {0};
    fh_mover_settings body = {0};
    fh_character_get_mover(simulation->world, character, &mover);
    fh_mover_get_state(simulation->world, mover, &state);
    fh_mover_get_settings(simulation->world, mover, &body);
    /* A capsule turns about the middle of its foot, so no turn takes that point back across the planet's reach. */
    fh_pos foot = moved_along(state.position, vector_unit(body.up), body.radius);
    fh_character_settings settings = own->def.settings;
    bool pulled = find_pull(simulation, foot, &settings.mover.up);
    unsigned effects = effects_of_volumes(simulation, mover) | (pulled ? PULLED : 0U);
    if (effects == *had) {
        return pulled ? fh_character_set_up(simulation->world, character, settings.mover.up) : FH_OK;
    }
    *had = (uint8_t)effects;
    settings.walk.ledge_guard = settings.walk.ledge_guard || (effects & GUARDED);
    settings.mover.flat_footed = settings.mover.flat_footed || (effects & FLAT_FOOTED);
    /* The kill height is measured along up, so it would cut through a planet that is far from the origin. */
    settings.respawn.enabled = settings.respawn.enabled && !pulled;
    return fh_character_set_settings(simulation->world, character, &settings);
}

fh_result zones_apply(struct simulation *simulation) {
    fh_result result = FH_OK;
    for (size_t i = 0; result == FH_OK && i < simulation->scene->spawns.count; i++) {
        const struct scene_character *own =
            &simulation->scene->characters.items[simulation->scene->spawns.items[i].character];
        result = apply_to(simulation, simulation->characters[i], own, &simulation->zones.effects[i]);
    }
    return result;
}

fh_result zones_apply_alone(const struct simulation *simulation, fh_character_id character,
                            const struct scene_character *own) {
    fh_character_settings now = own->def.settings;
    fh_character_get_settings(simulation->world, character, &now);
    const fh_character_settings *usual = &own->def.settings;
    bool turned = vector_length(vector_along(now.mover.up, usual->mover.up, -1)) > 0;
    uint8_t had = (uint8_t)((turned || now.respawn.enabled != usual->respawn.enabled ? PULLED : 0) |
                            (now.walk.ledge_guard != usual->walk.ledge_guard ? GUARDED : 0) |
                            (now.mover.flat_footed != usual->mover.flat_footed ? FLAT_FOOTED : 0));
    return apply_to(simulation, character, own, &had);
}
