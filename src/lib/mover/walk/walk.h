/* Moves on the ground and through the air: what is ground, and how slopes, steps and edges are taken. */
#ifndef FOOTHOLD_MOVER_WALK_WALK_H
#define FOOTHOLD_MOVER_WALK_WALK_H

#include "mover/contacts/contacts.h"

/* One move recovers at most this far from overlaps, which is enough for any that has not reached the axis. */
#define RECOVERY_PER_RADIUS 1.25F

typedef struct stance {
    fh_vec3 at;
    footing ground;
} stance;

/* One move so far: only what has been committed. */
typedef struct journey {
    const fh_move *options;
    footing ground;
    bool hindered, stepped;
    bool walked; /* A push was taken on foot, so the ground is a new one. */
    float stepped_height;
    float recovery_left; /* m */
    bool seeks_pads;
    uint32_t pad; /* A collider's index, or NO_SLOT. */
    attempt path;
} journey;

static inline void journey_begin(journey *j, const solver *s, const fh_move *options, fh_vec3 at) {
    j->options = options;
    load_footing(s, at, &j->ground);
    j->hindered = s->mover->hindered;
    j->stepped = false;
    j->walked = false;
    j->stepped_height = 0;
    j->recovery_left = s->radius * RECOVERY_PER_RADIUS;
    j->seeks_pads = false;
    j->pad = NO_SLOT;
    attempt_from(&j->path, at);
}

static inline void spend_recovery(journey *j, fh_vec3 from, fh_vec3 to) {
    if (!vec_equal(from, to)) {
        j->recovery_left = max_float(j->recovery_left - vec_length(vec_sub(to, from)), 0);
    }
}

static inline void depenetrate_journey(solver *s, journey *j) {
    fh_vec3 freed = fh_depenetrate(s, j->path.at, j->recovery_left);
    spend_recovery(j, j->path.at, freed);
    go_to(s, &j->path, freed);
}

/* ---- ground.c ---- */

static inline footing footing_on(footing_kind kind, const plane *p) {
    return (footing){kind, p->source, p->triangle, p->normal, p->face, p->point, p->point};
}

/* What holds the capsule up, among the planes last found: a floor, a crease or nothing. */
footing fh_support(const solver *s);
/* The same at a place, but a steep contact gives a perch, which the caller must still justify. */
footing fh_footing_at(solver *s, fh_vec3 at);
/* Lowers the capsule by up to `depth`, onto the first thing that bears weight. */
stance fh_set_down(solver *s, fh_vec3 at, float depth);
/* How far `point` is above the ground `from`, level or along its slope, whichever is nearer to zero. */
float fh_rise(const footing *from, fh_vec3 point);
/* The height of the step from one footing to another: zero if they only meet in a fold. */
float fh_step_between(const solver *s, const footing *from, const footing *to);

/* The height of an offset over the face that a footing is on. */
static inline float over_face(const solver *s, const footing *ground, fh_vec3 offset) {
    return ground->face.y >= s->walkable ? vec_dot(offset, ground->face) / ground->face.y : offset.y;
}

static inline bool is_tread(const solver *s, const footing *f) { return f->face.y >= s->walkable; }
static inline bool is_within_step(const solver *s, float rise) { return rise <= s->step_limit; }

/* ---- steer.c ---- */

/* Gathers for a walk that starts anywhere from `at` to `at + rise`. */
static inline void gather_for_walk(solver *s, fh_vec3 at, fh_vec3 rise, fh_vec3 wish) {
    fh_gather_ahead(s, at, vec_add(at, rise), vec_length(wish) * SLOPE_ALLOWANCE + s->touch);
}

/* Horizontal travel along the ground. Its context is the footing that the stride began on. */
fh_vec3 fh_steer_on_ground(const solver *s, attempt *a, fh_vec3 wish, const void *context);
/* Horizontal travel through the air, which goes up any floor that it meets. */
fh_vec3 fh_steer_level(const solver *s, attempt *a, fh_vec3 wish, const void *context);
/* The same, but it does not roll up over an edge. */
fh_vec3 fh_steer_rising(const solver *s, attempt *a, fh_vec3 wish, const void *context);

/* ---- glide.c, step.c, snap.c, stride.c ---- */

/* A capsule that clears something by its skin at both ends of a stride this long has cleared it all the way. */
#define STRIDE_PER_RADIUS 0.4F

/* A move takes one stride more than the whole part of this. */
static inline float strides_needed(const solver *s, fh_vec3 wish) {
    float longest = s->radius * STRIDE_PER_RADIUS;
    return vec_length_squared(wish) < longest * longest ? 0 : vec_length(wish) / longest;
}

/* Where a glide ends. It holds until planes are next found. */
typedef struct glide {
    const plane *floor;
    fh_vec3 at, point;
} glide;

/* Walks the whole of a move, if that keeps to the face that the mover stands on and meets nothing. Its ground then
 * stays as it is. */
bool fh_glide_on_face(solver *s, journey *j, const fh_vec3 *wish);

static inline footing glide_footing(const glide *g) {
    fh_vec3 point = vec_unpacked(g->point);
    const plane *floor = g->floor;
    return (footing){
        FOOTING_FLOOR, floor->source, floor->triangle, vec_unpacked(floor->normal), vec_unpacked(floor->face),
        point,         point};
}

static inline bool is_same_face(const footing *ground, const plane *floor) {
    return floor->on_face && floor->triangle == ground->triangle && floor->source == ground->source;
}

/* A walk that met something which may be a step. */
typedef struct blocked_walk {
    const stance *from;
    fh_vec3 wish;
    const attempt *path;
    bool pinched;
} blocked_walk;

/* A try that ends on its feet, or with no ground. */
typedef struct landing {
    attempt path;
    footing ground;
} landing;

/* Whether a walk stalled with a wall beside it and none upright ahead. The planes last found must be those at `to`. */
bool fh_is_pinched(const solver *s, fh_vec3 from, fh_vec3 to, fh_vec3 wish);

/* What these three give is good only if they return true. */
bool fh_glide(solver *s, const fh_vec3 *from, const footing *ground, const fh_vec3 *wish, glide *to);
bool fh_step_up(solver *s, const blocked_walk *walk, landing *to);
bool fh_snap_down(solver *s, const footing *from, fh_vec3 wish, bool guarded, stance *walked);
void fh_walk_on_ground(solver *s, journey *j, const fh_vec3 *wish);

/* ---- ledge.c ---- */

/* If a stride hangs over a drop, takes the part that does so out of its wish and returns true. */
bool fh_guard_ledge(solver *s, const stance *from, const stance *to, fh_vec3 *wish);
/* Whether the foot rests on the edge of a tread, with its centre out past it. */
bool fh_is_on_edge(const solver *s, const footing *ground);

/* ---- flat_feet.c ---- */

/* A flat-footed mover walks as any other does, but between moves it is held level with the edge under it.
 * These give how far to lower it onto that edge, and how far to raise it again. */
float fh_sink_onto_edge(solver *s, fh_vec3 at, const footing *ground);
float fh_lift_to_level(solver *s, fh_vec3 at, const footing *edge);
/* Where a flat sole that falls by `depth` lands on an edge, if it does. */
bool fh_land_on_edge(solver *s, fh_vec3 at, float depth, stance *to);

/* ---- pad.c ---- */

/* Notes the launch pad under the journey's feet, if there is one. */
void fh_note_pad(solver *s, journey *j);

/* ---- wedge.c ---- */

#define HEAD_REACH_SKINS 6.0F

/* The footing of a capsule that is held up by things which are no ground, among the planes last found. Or none. */
footing fh_wedge_support(const solver *s);
void fh_scramble(solver *s, journey *j, fh_vec3 wish);

/* ---- air.c ---- */

/* Slides down whatever is steep, and stops on ground. */
void fh_fall(solver *s, attempt *a, float depth);
/* Where a fall would end, and on what. */
stance fh_probe_fall(solver *s, fh_vec3 at, float depth);
void fh_move_in_air(solver *s, journey *j, fh_vec3 wish);
void fh_move_in_flight(solver *s, journey *j, fh_vec3 wish);

#endif
