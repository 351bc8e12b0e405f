/* One mover's view of the world during one move, and the rules that it moves by.
 *
 * All is in a frame whose origin is where the feet began and whose +Y is the mover's up. `at` is always the feet. */
#ifndef FOOTHOLD_MOVER_SOLVER_H
#define FOOTHOLD_MOVER_SOLVER_H

#include "mover/mover.h"

/* The gap that the capsule keeps from surfaces, so that rounding never takes it inside them. */
#define SKIN_PER_RADIUS (1.0F / 48)
/* A surface this close to the skin is touched. */
#define TOUCH_PER_RADIUS (1.0F / 400)
/* A contact whose normal rises by less than this bears no weight. */
#define LEAST_BEARING 0.01F
/* The cosine of 120 degrees. */
#define CEILING_NORMAL_Y (-0.5F)

/* How far one look reaches at most, unless the move is very long. */
#define LEG_PER_RADIUS 4.0F
/* Following a slope makes the way longer than the wish. This covers 36 degrees in one look. */
#define SLOPE_ALLOWANCE 1.25F

/* Grounds that differ by fewer skins than this are not a step apart. */
#define LEAST_STEP_SKINS 2.0F

#define MAX_NEIGHBOURS 24U
#define MAX_IGNORED 8U
#define MAX_OBSTACLES 8U
#define MAX_SOLVER_PLANES (2 * MAX_PLANES)

/* A plane's source is a collider's index, or a mover's with this bit set. */
#define SOURCE_MOVER 0x80000000U

typedef enum collider_choice {
    ALL_COLLIDERS,
    STILL_COLLIDERS,
    ONE_COLLIDER
} collider_choice;

/* Something in a walk's way that may be a step. */
typedef struct obstacle {
    fh_vec3 summit; /* It reaches at least up to here. */
    fh_vec3 normal;
} obstacle;

typedef struct contact_list {
    uint32_t count;
    plane planes[FH_MAX_CONTACTS];
} contact_list;

typedef struct solver {
    const fh_world *world;
    const mover_data *mover;
    uint32_t index;
    scratch *memory;
    frame frame;
    float radius; /* Without the skin. */
    float axis, skin, touch;
    float walkable, step_height, snap_distance;

    fh_vec3 velocity; /* The wanted one, with what carries the mover. */
    bool guards_ledges;
    fh_vec3 one_way_from; /* One-way surfaces hold if they are below feet that are here. */
    bool drops_through;   /* None does. */

    collider_choice choice;
    uint32_t chosen;
    uint32_t ignored_count;
    uint32_t ignored[MAX_IGNORED];

    /* The batch holds every triangle within `feet.margin` of the skin, for feet anywhere in this box. */
    region feet;
    bool overflowed; /* Unless there were too many: then each look goes through them in turn. */
    uint32_t nearby_count;
    bool has_slick, has_one_way; /* Among the colliders in the batch. */

    fh_vec3 looked_from;
    float looked_reach; /* In every direction. */
    float looked_far;   /* Within what the batch holds. */
    plane_set seen;

    /* Half-spaces that hold for the whole move: crushers' faces first, then the borders with other movers.
     * Their gaps are as from the origin. */
    uint32_t crusher_count, fence_count;
    plane fences[MAX_CRUSHERS + MAX_NEIGHBOURS];

    const footing *stood_on; /* While a stride is walked: where it began. */
    bool blocked;            /* A wall has cut a walk short. */
    uint32_t obstacle_count;
    obstacle obstacles[MAX_OBSTACLES];
    contact_list contacts;

    /* Whose path is followed through triggers, and how far. Null if there are none, and while moves are only tried. */
    mover_data *traveller;
    fh_vec3 followed_to;
} solver;

/* The path goes straight to here. */
static inline void pass_by(solver *s, fh_vec3 at) {
    if (s->traveller && !vec_equal(at, s->followed_to)) {
        fh_triggers_follow(s->world, s->traveller, frame_place(&s->frame, s->followed_to), frame_place(&s->frame, at));
        s->followed_to = at;
    }
}

static inline bool is_touching(const solver *s, const plane *p) { return p->gap <= s->touch; }
static inline bool is_mover(const plane *p) { return p->source & SOURCE_MOVER; }

static inline bool is_floor(const solver *s, const plane *p) { return p->normal.y >= s->walkable && !p->slick; }

/* ---- solver.c ---- */

void fh_solver_begin(solver *s, const fh_world *world, uint32_t index, scratch *memory);
void fh_solver_choose(solver *s, collider_choice choice, uint32_t chosen);
/* Keeps a plane as one of the move's contacts. */
void fh_note_contact(solver *s, const plane *touched);
footing fh_footing_load(const solver *s);
/* Writes the position, and the contacts after the first `kept`, back to the mover. */
void fh_solver_finish(const solver *s, fh_vec3 at, uint32_t kept, mover_data *mover);

void fh_footing_store(const solver *s, fh_vec3 at, const footing *ground, mover_data *mover);

/* ---- look.c ---- */

/* Fills `seen` with the planes that the capsule could meet within `reach` of `at`. */
void fh_look(solver *s, fh_vec3 at, float reach);
/* The same, but good only for travel along the straight `path`. */
void fh_look_along(solver *s, fh_vec3 at, fh_vec3 path);
/* Gathers ahead for looks of up to `reach` from anywhere between two places. */
void fh_expect(solver *s, fh_vec3 from, fh_vec3 to, float reach);
/* How far up a steep plane that was just seen is known to go, straight uphill from its point. */
fh_vec3 fh_summit(const solver *s, const plane *steep);
/* The world's box around the capsule anywhere between two places. */
bounds fh_sweep_bounds(const solver *s, fh_vec3 from, fh_vec3 to, float margin);

/* ---- sift.c ---- */

/* Drops those of one collider's triangles, from `first` on in the batch, that must not block this move. */
void fh_sift(const solver *s, uint32_t collider, uint32_t first);

static inline fh_vec3 batch_corner(const triangle_batch *batch, int corner, uint32_t at) {
    return vec(batch->corners[corner][0][at], batch->corners[corner][1][at], batch->corners[corner][2][at]);
}

/* ---- slide.c ---- */

/* The point nearest to `wish` of the cone of directions that go into none of the planes. */
fh_vec3 fh_project(fh_vec3 wish, const fh_vec3 *normals, uint32_t count);
/* Given what is touched, says which way to go instead of `wish`. */
typedef fh_vec3 (*steer_fn)(solver *s, fh_vec3 wish);
fh_vec3 fh_advance(solver *s, fh_vec3 at, fh_vec3 wish, steer_fn steer);
fh_vec3 fh_steer_sliding(solver *s, fh_vec3 wish);
static inline fh_vec3 slide(solver *s, fh_vec3 at, fh_vec3 wish) { return fh_advance(s, at, wish, fh_steer_sliding); }
/* Goes straight until something is in the way, and returns the share of `path` that it travelled. */
float fh_cast(solver *s, fh_vec3 at, fh_vec3 path);
static inline fh_vec3 cast(solver *s, fh_vec3 at, fh_vec3 path) { return vec_along(at, path, fh_cast(s, at, path)); }

/* ---- ground.c ---- */

typedef struct stance {
    fh_vec3 at;
    footing ground;
} stance;

static inline footing footing_on(footing_kind kind, const plane *p) {
    return (footing){kind, p->source, p->triangle, p->normal, p->face, p->point, p->point};
}

/* What holds the capsule up, among the planes last seen: a floor, a crease or nothing. */
footing fh_support(const solver *s);
/* The same after a look, but a steep contact gives a perch, which the caller must still justify. */
footing fh_footing_at(solver *s, fh_vec3 at);
/* Lowers the capsule by up to `depth`, onto the first thing that bears weight. */
stance fh_set_down(solver *s, fh_vec3 at, float depth);
/* How far `point` is above the ground `from`, level or along its slope, whichever is nearer to zero. */
float fh_rise(const footing *from, fh_vec3 point);
/* The height of an offset over the face that a footing is on. */
static inline float over_face(const solver *s, const footing *ground, fh_vec3 offset) {
    return ground->face.y >= s->walkable ? vec_dot(offset, ground->face) / ground->face.y : offset.y;
}
/* The height of the step from one footing to another: zero if they only meet in a fold. */
float fh_step_between(const solver *s, const footing *from, const footing *to);
static inline bool is_tread(const solver *s, const footing *f) { return f->face.y >= s->walkable; }

/* ---- walk.c ---- */

/* Gathers for a walk that starts anywhere from `at` to `at + rise`. */
static inline void expect_walk(solver *s, fh_vec3 at, fh_vec3 rise, fh_vec3 wish) {
    fh_expect(s, at, vec_add(at, rise), vec_length(wish) * SLOPE_ALLOWANCE + s->touch);
}

/* Horizontal travel along the ground, or through the air if there is none. */
fh_vec3 fh_steer_on_ground(solver *s, fh_vec3 wish);
fh_vec3 fh_steer_level(solver *s, fh_vec3 wish);

/* ---- glide.c, step.c, snap.c, stride.c ---- */

/* Each of these three changes `to` only if it returns true. */
bool fh_glide(solver *s, const stance *from, fh_vec3 wish, stance *to);
bool fh_step_up(solver *s, const stance *from, fh_vec3 wish, fh_vec3 walked_to, stance *to);
bool fh_snap_down(solver *s, const footing *from, fh_vec3 wish, stance walked, stance *to);
void fh_walk_on_ground(solver *s, stance *now, fh_vec3 wish, mover_data *mover);
/* Gives way to a push from the origin. On ground that stands still, that is a walk, with its slopes and steps. */
fh_vec3 fh_yield(solver *s, fh_vec3 push, mover_data *mover);

/* ---- ledge.c ---- */

/* If a stride hangs over a drop, takes the part that does so out of its wish and returns true. */
bool fh_guard_ledge(solver *s, const stance *to, fh_vec3 *wish);
/* A flat-footed mover walks as any other does, but between moves it is held level with the edge under it.
 * These lower it onto that edge and raise it again, and return by how much. */
float fh_roll_onto_edge(solver *s, stance *now);
float fh_stand_level(solver *s, stance *now, const footing *edge);

/* ---- resize.c ---- */

/* Shrinks at once, and grows only when there is room for all of it. */
void fh_resize(solver *s, stance *now, float height, mover_data *mover);

static inline float height_for(const mover_data *mover, bool crouch) {
    const fh_mover_settings *settings = &mover->settings;
    return crouch ? max_float(settings->height * settings->crouch_scale, 2 * settings->radius) : settings->height;
}

/* ---- air.c ---- */

/* Slides down whatever is steep, and stops on ground. */
fh_vec3 fh_fall(solver *s, fh_vec3 at, float depth);
void fh_move_in_air(solver *s, stance *now, fh_vec3 wish, mover_data *mover);

/* ---- unstick.c, solid.c ---- */

/* The shortest push after which no gap is negative. False if there is none, or it is far longer than the depth. */
bool fh_solve_push(const plane *planes, uint32_t count, float tolerance, fh_vec3 *push);
fh_vec3 fh_unstick(solver *s, fh_vec3 at);
bool fh_is_inside_solid(const solver *s, uint32_t collider, fh_vec3 at);
/* The way from the origin to a place that is outside every solid. */
fh_vec3 fh_way_out_of_solids(solver *s);
static inline fh_vec3 leave_solids(solver *s) {
    return space_of(s->world)->has_had_solids ? fh_way_out_of_solids(s) : vec_zero();
}

/* ---- crush.c ---- */

static inline bool is_crusher(const solver *s, uint32_t collider) {
    for (uint32_t i = 0; i < s->crusher_count; i++) {
        if (s->fences[i].source == collider) {
            return true;
        }
    }
    return false;
}

/* A crusher's face, with its gap as from `at`. */
plane fh_crush_plane(const solver *s, const crush *face, fh_vec3 at);
/* Puts up a fence for each crusher: the mover may not go deeper. */
void fh_fence_crushers(solver *s);
/* Of these faces, keeps in the mover those that are still inside it. */
void fh_keep_crushers(solver *s, fh_vec3 at, const plane *faces, uint32_t count, mover_data *mover);

/* ---- neighbours.c ---- */

/* Puts up a fence toward each mover that could be met within `reach`. Returns the way to go over `dt` to part
 * from the soft ones that it overlaps. */
fh_vec3 fh_fence_neighbours(solver *s, float reach, float dt);

#endif
