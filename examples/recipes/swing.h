/* A swing on a rope, with no callback: the game owns the velocity. */
#ifndef RECIPE_SWING_H
#define RECIPE_SWING_H

#include "../vectors.h"

#define SWING_PUMP 2.0F /* m/s^2 that the move adds */

/* The change of velocity that keeps a body within its rope's length, if it would otherwise move by `travel` in this
 * step. It acts along the rope as that lies now, which keeps the swing's energy. */
static inline fh_vec3 rope_pull(fh_vec3 from_anchor, fh_vec3 travel, float rope_length, float dt) {
    fh_vec3 outward = unit(from_anchor);
    fh_vec3 end = sum(from_anchor, travel);
    fh_vec3 across = level(end, outward);
    float allowed = sqrtf(fmaxf(rope_length * rope_length - dot(across, across), 0));
    return scaled(outward, fminf(allowed - dot(end, outward), 0) / dt);
}

/* Call it before each step in which the hero holds the rope, and then set the input. */
static inline void swing(fh_world *world, fh_character_id hero, fh_pos anchor, float rope_length, float dt,
                         fh_character_input *input) {
    fh_character_state state;
    fh_character_settings settings;
    if (fh_character_get_state(world, hero, &state) != FH_OK ||
        fh_character_get_settings(world, hero, &settings) != FH_OK) {
        return;
    }
    fh_vec3 up = unit(settings.mover.up);
    fh_vec3 hands = from_to(anchor, moved(state.position, scaled(up, state.height)));
    fh_vec3 velocity = sum(state.velocity, scaled(input->move, SWING_PUMP * dt));
    fh_vec3 mean_velocity = sum(sum(velocity, state.carried_velocity), scaled(up, -settings.air.gravity * dt / 2));
    fh_character_set_velocity(world, hero, sum(velocity, rope_pull(hands, scaled(mean_velocity, dt), rope_length, dt)));
    input->owns_velocity = true;
}

#endif
