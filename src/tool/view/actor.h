/* How a character is shown: between its last two ticks, smooth over steps, and fading from clip to clip. */
#ifndef VIEW_ACTOR_H
#define VIEW_ACTOR_H

#include "view/render/pose.h"

struct actor_pose {
    fh_pos feet;
    fh_quat rotation;
    fh_vec3 up;        /* As it is shown: it swings round when the true one jumps. */
    float height;      /* The same for the capsule's height. */
    float step_offset; /* m along `up`, by which the model still trails the feet. */
    struct clip_blend clips;
};

struct actor {
    struct actor_pose before, after;
    fh_animation animation;
};

/* `clips` has the model's clip for each fh_animation. */
struct actor actor_start(const fh_character_state *state, const int clips[SCENE_CLIP_COUNT]);
/* Call it after each step. */
void actor_follow(struct actor *actor, const fh_character_state *state, const fh_character_events *events,
                  float step_height, float dt);
struct actor_pose actor_blend(const struct actor *actor, float share);

#endif
