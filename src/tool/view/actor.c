#include "view/actor.h"

#include "foothold/clock.h"

#define CROSS_FADE_TIME 0.14F /* s */
#define STEP_FADE_TIME 0.06F  /* s for the model to make up 63% of a step */
#define RESIZE_TIME 0.05F     /* s, likewise for a change of height */
#define FASTEST_SWING 9.0F    /* radians a second, of its up */
#define MID_AIR_PHASE 0.45F

/* A jump clip that stands in for the fall most likely has a landing too. It is held in mid-air rather than looped. */
static float shown_phase(const struct clip_blend *clips, const fh_character_state *state) {
    int jump = clips->layers[FH_ANIMATION_JUMP].clip;
    bool shared = clips->layers[FH_ANIMATION_FALL].clip == jump && jump != clips->layers[FH_ANIMATION_IDLE].clip;
    bool jumps = state->animation == FH_ANIMATION_JUMP || state->animation == FH_ANIMATION_WALL_JUMP;
    bool shows_jump = shared && clips->layers[state->animation].clip == jump;
    if (shows_jump && !jumps) {
        return MID_AIR_PHASE;
    }
    return shows_jump ? fminf(state->animation_phase, MID_AIR_PHASE) : state->animation_phase;
}

static fh_vec3 up_of(const fh_character_state *state) { return fh_quat_rotate(state->rotation, (fh_vec3){0, 1, 0}); }

struct actor actor_start(const fh_character_state *state, const int clips[SCENE_CLIP_COUNT]) {
    struct actor_pose pose = {
        .feet = state->position, .rotation = state->rotation, .up = up_of(state), .height = state->height};
    for (int i = 0; i < SCENE_CLIP_COUNT; i++) {
        pose.clips.layers[i].clip = clips[i];
    }
    pose.clips.layers[state->animation].phase = shown_phase(&pose.clips, state);
    pose.clips.layers[state->animation].weight = 1;
    return (struct actor){pose, pose, state->animation};
}

/* A clip that is fading out holds the pose that it had reached. */
static void cross_fade(struct clip_blend *clips, const fh_character_state *state, float dt) {
    float others = 0;
    for (unsigned i = 0; i < SCENE_CLIP_COUNT; i++) {
        if (i != state->animation) {
            clips->layers[i].weight = fmaxf(0, clips->layers[i].weight - dt / CROSS_FADE_TIME);
            others += clips->layers[i].weight;
        }
    }
    clips->layers[state->animation].phase = shown_phase(clips, state);
    clips->layers[state->animation].weight = 1 - others;
}

static void swing_upright(struct actor_pose *pose, const fh_character_state *state, float dt) {
    fh_vec3 up = up_of(state);
    float angle = glms_vec3_angle(to_vec3s(pose->up), to_vec3s(up));
    if (angle <= FASTEST_SWING * dt) {
        pose->rotation = state->rotation;
    } else {
        pose->rotation = fh_quat_blend(pose->rotation, state->rotation, FASTEST_SWING * dt / angle);
    }
    pose->up = fh_quat_rotate(pose->rotation, (fh_vec3){0, 1, 0});
}

void actor_follow(struct actor *actor, const fh_character_state *state, const fh_character_events *events,
                  float step_height, float dt) {
    actor->before = actor->after;
    struct actor_pose *pose = &actor->after;
    pose->feet = state->position;
    swing_upright(pose, state, dt);
    pose->height = glm_lerp(state->height, pose->height, expf(-dt / RESIZE_TIME));
    float offset = glm_clamp(pose->step_offset - events->stepped_height, -step_height, step_height);
    pose->step_offset = offset * expf(-dt / STEP_FADE_TIME);
    cross_fade(&pose->clips, state, dt);
    if (state->animation != actor->animation) {
        actor->before.clips.layers[state->animation].phase = pose->clips.layers[state->animation].phase;
        actor->animation = state->animation;
    }
    if (events->flags & FH_EVENT_RESPAWNED) {
        pose->step_offset = 0;
        actor->before = *pose;
    }
}

struct actor_pose actor_blend(const struct actor *actor, float share) {
    const struct actor_pose *before = &actor->before;
    struct actor_pose pose = actor->after;
    pose.feet = fh_pos_blend(before->feet, pose.feet, share);
    pose.rotation = fh_quat_blend(before->rotation, pose.rotation, share);
    pose.up = fh_quat_rotate(pose.rotation, (fh_vec3){0, 1, 0});
    pose.height = glm_lerp(before->height, pose.height, share);
    pose.step_offset = glm_lerp(before->step_offset, pose.step_offset, share);
    for (int i = 0; i < SCENE_CLIP_COUNT; i++) {
        const struct clip_layer *from = &before->clips.layers[i];
        struct clip_layer *layer = &pose.clips.layers[i];
        /* A phase that went down has looped. */
        float phase = glm_lerp(from->phase, layer->phase + (layer->phase < from->phase ? 1.0F : 0.0F), share);
        layer->phase = phase > 1 ? phase - 1 : phase;
        layer->weight = glm_lerp(from->weight, layer->weight, share);
    }
    return pose;
}
