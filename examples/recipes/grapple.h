/* A grappling hook: it catches any collider, moving or not, and reels in while its button is held. */
#ifndef RECIPE_GRAPPLE_H
#define RECIPE_GRAPPLE_H

#include "swing.h"

#define GRAPPLE_MODE 3U
#define GRAPPLE_BUTTON 4U   /* The first three axes are the aim. */
#define GRAPPLE_RANGE 30.0F /* m */
#define REEL_SPEED 4.0F     /* m/s */
#define SHORTEST_ROPE 1.5F  /* m */
#define MOST_STRETCH 0.25F  /* m. Past it the rope pays out, so that a snag stores no speed. */

/* It has a key and not an id, which differs between machines, and it has no padding. */
typedef struct grapple_state {
    uint64_t collider_key;
    fh_vec3 anchor; /* In the collider's axes. */
    float rope_length;
} grapple_state;

static inline fh_pos grapple_hands(const fh_mode_step *step) {
    return moved(step->capsule.feet, scaled(step->capsule.up, step->capsule.height - step->capsule.radius));
}

/* False if what it caught has been destroyed. */
static inline bool find_anchor(const fh_world *world, const grapple_state *hook, fh_pos *anchor) {
    fh_collider_id collider;
    fh_collider_state caught;
    if (fh_collider_find(world, hook->collider_key, &collider) != FH_OK ||
        fh_collider_get_state(world, collider, &caught) != FH_OK) {
        return false;
    }
    *anchor = moved(caught.position, fh_quat_rotate(caught.rotation, hook->anchor));
    return true;
}

static inline bool grapple_begins(const fh_mode_step *step) {
    if (!(step->buttons_pressed & GRAPPLE_BUTTON)) {
        return false;
    }
    const float *aim = step->input->axes;
    fh_ray ray = {.origin = grapple_hands(step),
                  .path = scaled(unit((fh_vec3){aim[0], aim[1], aim[2]}), GRAPPLE_RANGE)};
    fh_hit hit;
    fh_collider_state caught;
    if (fh_world_cast_ray(step->world, &ray, &step->filter, &hit) != FH_OK ||
        fh_collider_get_state(step->world, hit.collider, &caught) != FH_OK) {
        return false;
    }
    fh_vec3 anchor = fh_quat_rotate(fh_quat_inverse(caught.rotation), from_to(caught.position, hit.point));
    *(grapple_state *)step->state = (grapple_state){caught.key, anchor, hit.distance};
    return true;
}

static inline void grapple_move(const fh_mode_step *step, fh_motion *motion) {
    grapple_state *hook = step->state;
    fh_pos anchor;
    if (!find_anchor(step->world, hook, &anchor)) {
        return;
    }
    fh_vec3 hands = from_to(anchor, grapple_hands(step));
    float reeled = fmaxf(hook->rope_length - REEL_SPEED * step->dt, SHORTEST_ROPE);
    hook->rope_length = fmaxf(reeled, length(hands) - MOST_STRETCH);

    fh_vec3 velocity = sum(sum(step->velocity, step->knockback), scaled(step->move, SWING_PUMP * step->dt));
    fh_vec3 mean_velocity = sum(velocity, scaled(step->capsule.up, -step->settings->air.gravity * step->dt / 2));
    motion->kind = FH_MOTION_COAST;
    motion->velocity = sum(velocity, rope_pull(hands, scaled(mean_velocity, step->dt), hook->rope_length, step->dt));
    motion->knockback = (fh_vec3){0, 0, 0};
}

static inline bool grapple_ends(const fh_mode_step *step, fh_motion *parting) {
    fh_pos anchor;
    parting->refills_air_jumps = true;
    return !(step->input->buttons & GRAPPLE_BUTTON) || !find_anchor(step->world, step->state, &anchor);
}

static inline fh_result add_grapple(fh_world *world) {
    return fh_world_add_mode(world, &(fh_mode_def){.key = GRAPPLE_MODE,
                                                   .state_size = sizeof(grapple_state),
                                                   .begins = grapple_begins,
                                                   .move = grapple_move,
                                                   .ends = grapple_ends});
}

#endif
