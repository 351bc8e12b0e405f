/* Which clip plays, and how far through it is. */
#include "character/character.h"

/* The start of the jump clip is the crouch before it, for which there is no time. */
#define JUMP_START_PHASE 0.1F

static fh_animation choose_clip(const motion *m, float speed) {
    const character_data *character = m->character;
    if (character->locomotion != FH_LOCOMOTION_ON_FOOT) {
        return character->locomotion == FH_LOCOMOTION_CLIMBING   ? FH_ANIMATION_CLIMB
               : character->locomotion == FH_LOCOMOTION_SWIMMING ? FH_ANIMATION_SWIM
                                                                 : FH_ANIMATION_FLY;
    }
    bool moves = speed > character->settings.animation.run_threshold;
    if (m->on_ground && is_crouched(m->mover)) {
        return moves ? FH_ANIMATION_SNEAK : FH_ANIMATION_CROUCH;
    }
    if (m->on_ground) {
        return moves ? FH_ANIMATION_RUN : FH_ANIMATION_IDLE;
    }
    return character->animation == FH_ANIMATION_FALL ? FH_ANIMATION_FALL : FH_ANIMATION_JUMP;
}

static float passes_per_second(const character_data *character, float speed) {
    const fh_animation_settings *clips = &character->settings.animation;
    switch (character->animation) {
    case FH_ANIMATION_RUN:
        return (clips->run_follows_speed && character->settings.walk.speed > 0 ? speed / character->settings.walk.speed
                                                                               : 1) /
               clips->run_time;
    case FH_ANIMATION_JUMP:
        return 1 / clips->jump_time;
    case FH_ANIMATION_FALL:
        return 1 / clips->fall_time;
    case FH_ANIMATION_CROUCH:
        return 1 / clips->crouch_time;
    case FH_ANIMATION_SNEAK:
        return 1 / clips->sneak_time;
    case FH_ANIMATION_CLIMB:
        return character->settings.climb.speed > 0
                   ? vec_length(character->velocity) / character->settings.climb.speed / clips->climb_time
                   : 0;
    case FH_ANIMATION_SWIM:
        return 1 / clips->swim_time;
    case FH_ANIMATION_FLY:
        return 1 / clips->fly_time;
    default:
        return 1 / clips->idle_time;
    }
}

void fh_animate(const motion *m) {
    character_data *character = m->character;
    float speed = vec_length(m->level);
    bool jumped = character->events & FH_EVENT_JUMPED;
    fh_animation clip = jumped && !m->on_ground ? FH_ANIMATION_JUMP : choose_clip(m, speed);
    if (clip != character->animation || jumped) {
        character->animation = clip;
        character->animation_phase = clip == FH_ANIMATION_JUMP ? JUMP_START_PHASE : 0;
    }
    float phase = character->animation_phase + passes_per_second(character, speed) * m->dt;
    if (phase >= 1 && clip == FH_ANIMATION_JUMP) {
        character->animation = FH_ANIMATION_FALL;
        phase = (phase - 1) * character->settings.animation.jump_time / character->settings.animation.fall_time;
    }
    character->animation_phase = phase < 1 ? phase : phase < LONG_AGO ? phase - floorf(phase) : 0;
}
