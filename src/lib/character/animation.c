/* Which clip plays, and how far through it is. */
#include "character/character.h"

/* A jump clip begins with a wind-up on the ground, which is skipped. */
#define JUMP_START_PHASE 0.1F
/* Where a clip that plays once stops: a phase of 1 would be its start again. */
#define LAST_PHASE 0.999F

static fh_animation choose_clip(const stepper *s, float speed) {
    const character_data *character = s->character;
    fh_animation named = s->motion ? s->motion->animation : FH_ANIMATION_AUTO;
    if (named != FH_ANIMATION_AUTO && named != FH_ANIMATION_JUMP) {
        return named;
    }
    if (character->events & FH_EVENT_JUMPED && !s->on_ground) {
        return FH_ANIMATION_JUMP;
    }
    if (s->mover->settings.puppet && character->locomotion != FH_LOCOMOTION_ON_FOOT) {
        return character->locomotion == FH_LOCOMOTION_FLYING     ? FH_ANIMATION_FLY
               : character->locomotion == FH_LOCOMOTION_SWIMMING ? FH_ANIMATION_SWIM
                                                                 : FH_ANIMATION_CLIMB;
    }
    bool moves = speed > character->settings.animation.run_threshold;
    if (s->on_ground && is_crouched(s->mover)) {
        return moves ? FH_ANIMATION_SNEAK : FH_ANIMATION_CROUCH;
    }
    if (s->on_ground) {
        return moves ? FH_ANIMATION_RUN : FH_ANIMATION_IDLE;
    }
    bool after_mode = character->animation > FH_ANIMATION_FLY;
    bool falls = character->animation == FH_ANIMATION_FALL || (after_mode && s->rise <= 0);
    return falls ? FH_ANIMATION_FALL : FH_ANIMATION_JUMP;
}

static float rate_of(float clip_time) { return clip_time > 0 ? 1 / clip_time : 0; }

static float passes_per_second(const stepper *s, float speed) {
    const character_data *character = s->character;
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
    case FH_ANIMATION_MANTLE:
        return rate_of(clips->mantle_time);
    case FH_ANIMATION_HANG:
        return rate_of(clips->hang_time);
    case FH_ANIMATION_SHIMMY:
        return rate_of(clips->shimmy_time);
    case FH_ANIMATION_WALL_JUMP:
        return rate_of(clips->wall_jump_time);
    case FH_ANIMATION_WALL_SLIDE:
        return rate_of(clips->wall_slide_time);
    case FH_ANIMATION_WALL_RUN:
        return rate_of(clips->wall_run_time);
    case FH_ANIMATION_SLIDE:
        return rate_of(clips->slide_time);
    case FH_ANIMATION_IDLE:
        return 1 / clips->idle_time;
    default:
        return s->motion ? rate_of(s->motion->clip_time) : 0;
    }
}

static bool plays_once(const stepper *s, fh_animation clip) {
    return clip == FH_ANIMATION_MANTLE || clip == FH_ANIMATION_WALL_JUMP ||
           (clip >= FH_ANIMATION_CUSTOM && s->motion && s->motion->clip_plays_once);
}

void fh_animate(const stepper *s) {
    character_data *character = s->character;
    float speed = vec_length(s->level);
    bool jumped = character->events & FH_EVENT_JUMPED;
    fh_animation clip = choose_clip(s, speed);
    if (clip != character->animation || jumped) {
        character->animation = clip;
        character->animation_phase = clip == FH_ANIMATION_JUMP ? JUMP_START_PHASE : 0;
    }
    float phase = character->animation_phase + passes_per_second(s, speed) * s->dt;
    if (phase >= 1 && clip == FH_ANIMATION_JUMP) {
        character->animation = FH_ANIMATION_FALL;
        phase = (phase - 1) * character->settings.animation.jump_time / character->settings.animation.fall_time;
    }
    if (phase >= 1) {
        phase = plays_once(s, clip) ? max_float(character->animation_phase, LAST_PHASE)
                : phase < LONG_AGO  ? phase - floorf(phase)
                                    : 0;
    }
    character->animation_phase = phase;
}
