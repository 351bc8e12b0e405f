/* A vehicle's seat: the character rides with it, whatever the player presses, and leaves at its speed. */
#ifndef RECIPE_SEAT_H
#define RECIPE_SEAT_H

#include "../vectors.h"

/* `seat` is where the feet go, in the vehicle's axes. */
static inline fh_result sit_down(fh_world *world, fh_character_id hero, fh_collider_id vehicle, fh_vec3 seat) {
    fh_collider_state pose;
    fh_result result = fh_collider_get_state(world, vehicle, &pose);
    if (result != FH_OK) {
        return result;
    }
    fh_character_teleport(world, hero, moved(pose.position, fh_quat_rotate(pose.rotation, seat)));
    fh_character_stop(world, hero);
    return fh_character_attach(world, hero, vehicle);
}

/* Pass each tick's input through this. A jump gets out. */
static inline fh_character_input seated_input(fh_world *world, fh_character_id hero, fh_character_input input) {
    fh_character_state state;
    fh_collider_state vehicle;
    if (fh_character_get_state(world, hero, &state) != FH_OK ||
        fh_collider_get_state(world, state.attached_to, &vehicle) != FH_OK) {
        return input;
    }
    if (input.jump) {
        fh_character_detach(world, hero);
        return input;
    }
    fh_vec3 ahead = fh_quat_rotate(vehicle.rotation, (fh_vec3){0, 0, 1});
    return (fh_character_input){.facing = ahead, .owns_velocity = true, .no_gravity = true};
}

#endif
