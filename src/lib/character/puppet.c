/* A puppet runs no modes, so its way of moving is told from where it is and the velocity that it was given. */
#include "character/modes.h"

/* Up to this many times climb.speed, a puppet at a ladder climbs. One that is faster is jumping or falling past it. */
#define FASTEST_CLIMB 1.5F

static bool swims(const stepper *s) {
    volume_search search = {.kind = FH_VOLUME_WATER, .feet = s->mover->position};
    volume water;
    float least = s->character->locomotion == FH_LOCOMOTION_SWIMMING ? SWIM_LEAVING_DEPTH : SWIM_ENTERING_DEPTH;
    return fh_touches_volume(s, FH_VOLUME_WATER) && fh_find_volume(s, &search, &water) &&
           water.top > least * s->mover->settings.height;
}

static bool climbs(const stepper *s) {
    volume_search search = {.kind = FH_VOLUME_LADDER, .feet = s->mover->position, .radius = s->mover->settings.radius};
    volume ladder;
    return !s->on_ground && vec_length(s->character->velocity) <= FASTEST_CLIMB * s->character->settings.climb.speed &&
           fh_touches_volume(s, FH_VOLUME_LADDER) && fh_find_volume(s, &search, &ladder) && ladder.top > 0;
}

void fh_pose_puppet(stepper *s) {
    character_data *character = s->character;
    fh_move move = {.displacement = vec_scale(character->velocity, s->dt), .crouch = character->input.crouch};
    fh_mover_run(s->world, s->index, &move, NULL, s->dt, s->memory);
    s->on_ground = mover_on_ground(s->mover);
    character->locomotion = character->input.fly ? FH_LOCOMOTION_FLYING
                            : climbs(s)          ? FH_LOCOMOTION_CLIMBING
                            : swims(s)           ? FH_LOCOMOTION_SWIMMING
                                                 : FH_LOCOMOTION_ON_FOOT;
    character->mode = 0;
    character->mode_time = 0;
    character->world_velocity = character->velocity;
}
