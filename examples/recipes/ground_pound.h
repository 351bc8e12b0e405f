/* A ground pound: a pause in the air, a plunge, and a shock wave that throws others back. */
#ifndef RECIPE_GROUND_POUND_H
#define RECIPE_GROUND_POUND_H

#include "../vectors.h"

#define POUND_MODE 2U
#define POUND_BUTTON 2U
#define POUND_PAUSE 0.2F  /* s */
#define POUND_SPEED 30.0F /* m/s */
#define SHOCK_RADIUS 3.0F /* m */
#define SHOCK_SPEED 6.0F  /* m/s, both outward and upward */
#define MOST_SHOCKED 32

static inline bool pound_begins(const fh_mode_step *step) {
    return step->buttons_pressed & POUND_BUTTON && !step->on_ground;
}

static inline void pound_move(const fh_mode_step *step, fh_motion *motion) {
    motion->kind = FH_MOTION_COAST;
    motion->velocity = scaled(step->capsule.up, step->time + step->dt / 2 < POUND_PAUSE ? 0 : -POUND_SPEED);
    motion->knockback = (fh_vec3){0, 0, 0};
    motion->gravity_scale = 0;
    motion->may_jump = false;
}

static inline bool pound_ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    return step->on_ground;
}

/* It yields, so that water ends the plunge. */
static inline fh_result add_ground_pound(fh_world *world) {
    return fh_world_add_mode(
        world, &(fh_mode_def){
                   .key = POUND_MODE, .yields = true, .begins = pound_begins, .move = pound_move, .ends = pound_ends});
}

/* Call it after each step: a mode may not change others. */
static inline void send_shock_wave(fh_world *world, fh_character_id hero) {
    fh_character_state state;
    fh_character_events events;
    if (fh_character_get_state(world, hero, &state) != FH_OK || state.mode != POUND_MODE ||
        fh_character_get_events(world, hero, &events) != FH_OK || !(events.flags & FH_EVENT_LANDED)) {
        return;
    }
    fh_vec3 up = fh_quat_rotate(state.rotation, (fh_vec3){0, 1, 0});
    fh_capsule ball = {moved(state.position, scaled(up, -SHOCK_RADIUS)), up, SHOCK_RADIUS, 2 * SHOCK_RADIUS};
    fh_filter others = {.mask = FH_ALL_LAYERS, .kinds = FH_QUERY_MOVERS};
    fh_character_get_mover(world, hero, &others.ignored_mover);
    fh_overlap near[MOST_SHOCKED];
    uint32_t count = 0;
    fh_world_overlap_capsule(world, &ball, &others, near, MOST_SHOCKED, &count);
    for (uint32_t i = 0; i < count; i++) {
        fh_character_id victim;
        fh_character_state its;
        if (fh_mover_get_character(world, near[i].mover, &victim) == FH_OK &&
            fh_character_get_state(world, victim, &its) == FH_OK) {
            fh_vec3 away = unit(level(from_to(state.position, its.position), up));
            fh_character_add_impulse(world, victim, scaled(sum(away, up), SHOCK_SPEED));
        }
    }
}

#endif
