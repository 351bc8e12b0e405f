/* Where a mover was in recent ticks, and where it is seen between them. A client draws with this, and the server casts
 * with it, so a shot meets what its player saw. */
#ifndef FOOTHOLD_NET_TRAIL_H
#define FOOTHOLD_NET_TRAIL_H

#include "net/wire.h"

/* One tick. */
typedef struct footprint {
    fh_pos feet;
    fh_vec3 up;
    float height;
    /* A mover that is seen in the past is kept on its carrier, which is seen in the present. */
    fh_collider_id carrier;
    pose carrier_pose;
    float hold;     /* From 0 to 1: how far it goes with the carrier. It fades, so that stepping off is smooth. */
    float air_time; /* s */
    uint32_t teleports;
} footprint;

typedef struct trail {
    footprint *prints;
    uint32_t length; /* A power of two. */
    uint32_t stride; /* From one tick's footprint to the next. */
    uint32_t first, last;
} trail;

static inline footprint *print_at(const trail *t, uint32_t tick) {
    return &t->prints[(size_t)(tick & (t->length - 1)) * t->stride];
}

/* The two ticks that a time lies between, as far as the trail reaches. A teleport is not blended. */
typedef struct trail_span {
    uint32_t from, to;
    float share;
} trail_span;

typedef pose (*collider_pose_fn)(const void *context, uint32_t collider);

typedef struct sighting {
    fh_pos feet;
    fh_vec3 up;
    float height;
    fh_quat turn; /* That its carrier has made since. */
} sighting;

/* Before a step: whether the game has put the mover somewhere else than where the last step left it. */
bool fh_was_teleported(const fh_world *world, uint32_t mover, fh_pos left_at, fh_vec3 left_up);
/* After a step. The tick is the trail's `first`, or at most one after its `last`. */
void fh_trail_note(trail *t, const fh_world *world, uint32_t mover, uint32_t tick, bool teleported);
trail_span fh_trail_span(const trail *t, double time);
sighting fh_trail_sight(const trail *t, trail_span span, const fh_world *world, collider_pose_fn seen_pose,
                        const void *context);
/* The time at which a player sees a mover. `own` is null for a spectator. */
double fh_seen_time(const trail *t, const trail *own, double present, double past_lag, float near_distance);

fh_quat fh_quat_normalised(fh_quat q);
pose fh_pose_blend(const pose *from, const pose *to, float share);
/* The turn that takes one pose to another, and where that change takes a place. */
fh_quat fh_turn_between(const pose *from, const pose *to);
fh_pos fh_carry_between(const pose *from, const pose *to, fh_pos place);

#endif
