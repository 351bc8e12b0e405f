/* A stomp: a fall onto another character's head bounces off it. */
#ifndef RECIPE_STOMP_H
#define RECIPE_STOMP_H

#include "../vectors.h"

#define STOMP_BOUNCE 9.0F /* m/s */
#define STOMP_COSINE 0.5F /* The contact is within 60 degrees of the crown. */

/* Call it after each step. Returns whom the hero stomped on, or zeros. */
static inline fh_mover_id stomp(fh_world *world, fh_character_id hero) {
    fh_character_state state;
    fh_character_events events;
    if (fh_character_get_state(world, hero, &state) != FH_OK ||
        fh_character_get_events(world, hero, &events) != FH_OK) {
        return (fh_mover_id){0, 0};
    }
    fh_vec3 up = fh_quat_rotate(state.rotation, (fh_vec3){0, 1, 0});
    for (uint32_t i = 0; i < events.contact_count; i++) {
        const fh_contact *contact = &events.contacts[i];
        if (contact->mover.generation && dot(contact->normal, up) > STOMP_COSINE && contact->closing_speed > 0) {
            fh_character_set_velocity(world, hero, sum(level(state.velocity, up), scaled(up, STOMP_BOUNCE)));
            fh_character_refill_air_jumps(world, hero);
            return contact->mover;
        }
    }
    return (fh_mover_id){0, 0};
}

#endif
