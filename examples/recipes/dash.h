/* A dash: a level burst of a fixed length, on the ground or in the air, with a cooldown. */
#ifndef RECIPE_DASH_H
#define RECIPE_DASH_H

#include "../vectors.h"

#define DASH_MODE 1U
#define DASH_BUTTON 1U
#define DASH_SPEED 20.0F   /* m/s */
#define DASH_TIME 0.2F     /* s */
#define DASH_COOLDOWN 1.0F /* s, from its start */

typedef struct dash_state {
    fh_vec3 direction;
    float cooldown;
} dash_state;

static inline void dash_update(const fh_mode_step *step) {
    dash_state *dash = step->state;
    dash->cooldown = fmaxf(dash->cooldown - step->dt, 0);
}

static inline bool dash_begins(const fh_mode_step *step) {
    const dash_state *dash = step->state;
    return step->buttons_pressed & DASH_BUTTON && dash->cooldown == 0;
}

static inline void dash_move(const fh_mode_step *step, fh_motion *motion) {
    dash_state *dash = step->state;
    if (!step->active) {
        *dash = (dash_state){length(step->move) > 0 ? unit(step->move) : step->facing, DASH_COOLDOWN};
    }
    motion->kind = FH_MOTION_COAST;
    motion->velocity = scaled(dash->direction, DASH_SPEED);
    motion->knockback = (fh_vec3){0, 0, 0};
    motion->gravity_scale = 0;
    motion->may_jump = false;
    motion->animation = FH_ANIMATION_CUSTOM;
    motion->clip_time = DASH_TIME;
}

static inline bool dash_ends(const fh_mode_step *step, fh_motion *parting) {
    parting->velocity = scaled(step->move, step->settings->walk.speed);
    return step->time + step->dt / 2 > DASH_TIME;
}

static inline fh_result add_dash(fh_world *world) {
    return fh_world_add_mode(world, &(fh_mode_def){.key = DASH_MODE,
                                                   .state_size = sizeof(dash_state),
                                                   .update = dash_update,
                                                   .begins = dash_begins,
                                                   .move = dash_move,
                                                   .ends = dash_ends});
}

#endif
