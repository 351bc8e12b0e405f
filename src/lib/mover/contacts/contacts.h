/* One mover's contact planes during one move, and the sweeps that they stop.
 *
 * All is in a frame whose origin is where the feet began and whose +Y is the mover's up. `at` is always the feet. */
#ifndef FOOTHOLD_MOVER_CONTACTS_CONTACTS_H
#define FOOTHOLD_MOVER_CONTACTS_CONTACTS_H

#include "mover/mover.h"
#include "world/cache.h"

/* The gap that the capsule keeps from surfaces, so that rounding never takes it inside them. */
#define SKIN_PER_RADIUS (1.0F / 48)
/* A surface this close to the skin is touched. */
#define TOUCH_PER_RADIUS (1.0F / 400)
/* A penetration of up to this many touches is rounding, and is left alone. */
#define TOLERATED_TOUCHES 2.0F
/* A contact whose normal rises by less than this bears no weight. */
#define LEAST_BEARING 0.01F
/* The cosine of 120 degrees. */
#define CEILING_NORMAL_Y (-0.5F)
/* How far ahead one round of a sweep finds planes, unless the move is very long. */
#define LEG_PER_RADIUS 4.0F
/* Following a slope makes the way longer than the wish. This covers 36 degrees in one round. */
#define SLOPE_ALLOWANCE 1.25F
/* Grounds that differ by fewer skins than this are not a step apart. */
#define LEAST_STEP_SKINS 2.0F

#define MAX_NEIGHBOURS 24U
#define MAX_IGNORED 8U
#define MAX_OBSTACLES 8U
#define MAX_SOLVER_PLANES (2 * MAX_PLANES)

_Static_assert(MAX_CRUSHERS + MAX_NEIGHBOURS <= MAX_PLANES, "the fences must fit beside the kernel's planes");

typedef enum collider_choice {
    ALL_COLLIDERS,
    FIXED_COLLIDERS, /* Those that stand still, or move with the vessel. */
    ONE_COLLIDER
} collider_choice;

/* Which colliders block. Zeroed, it is all that the mover's layers meet. */
typedef struct collider_filter {
    collider_choice choice;
    uint32_t chosen;
    const collider_data *chosen_pose; /* The one collider as it is to be met, which may be partway through its tick. */
    const collider_data *vessel;      /* Or null. */
    bool skips_passive;               /* All but the ground. */
    bool skips_one_way;
    uint32_t ignored_count;
    uint32_t ignored[MAX_IGNORED];
} collider_filter;

typedef struct solver {
    const fh_world *world;
    const mover_data *mover;
    uint32_t index;
    scratch *memory;
    capsule_cache *cache;
    frame frame;
    float radius; /* Without the skin. */
    float axis, skin, touch;
    float walkable, snap_distance;
    float step_limit; /* The step height, with its tolerance. */
    fh_vec3 velocity; /* That the mover wanted. Its contacts' closing speeds come from this. */

    collider_filter filter;
    fh_vec3 one_way_from; /* One-way surfaces hold if they are below feet that are here. */

    /* Searches are among the triangles within `feet.margin` of the skin, for feet anywhere in this box. */
    region feet;
    float farthest; /* That any such box has reached from the origin along an axis, with its margin. */
    /* The batch holds those of them that are within `batch_reach` of the skin at `batch_from`, and maybe more. */
    fh_vec3 batch_from;
    float batch_reach;
    bool batch_loose; /* It may hold triangles from outside the box too. */
    bool overflowed;  /* There were too many: then each search goes through them in turn. */
    uint32_t nearby_count;
    bool has_slick, has_one_way, has_pad; /* Among the colliders in the batch. */

    /* The contact planes that were found last. */
    fh_vec3 found_from;
    float found_reach; /* In every direction. */
    float found_far;   /* Within what the batch holds. */
    plane_set near;

    /* Half-spaces that hold for the whole move: crushers' faces first, then the borders with other movers.
     * Their gaps are as from the origin. */
    uint32_t crusher_count, fence_count;
    plane fences[MAX_CRUSHERS + MAX_NEIGHBOURS];
} solver;

static inline bool is_touching(const solver *s, const plane *p) { return p->gap <= s->touch; }
static inline bool is_penetrating(const solver *s, const plane *p) { return p->gap < -TOLERATED_TOUCHES * s->touch; }
static inline bool is_mover(const plane *p) { return p->source & SOURCE_MOVER; }
static inline bool is_floor(const solver *s, const plane *p) { return p->normal.y >= s->walkable && !p->slick; }

static inline bool is_crusher(const solver *s, uint32_t collider) {
    for (uint32_t i = 0; i < s->crusher_count; i++) {
        if (s->fences[i].source == collider) {
            return true;
        }
    }
    return false;
}

/* The place on the capsule's axis that is this share of the way up it. */
static inline fh_pos axis_place(const solver *s, fh_vec3 at, float share) {
    return frame_place(&s->frame, vec_add(at, vec_up(s->radius + s->axis * share)));
}

/* ---- Attempts ---- */

/* Something in a walk's way that may be a step. */
typedef struct obstacle {
    fh_vec3 summit; /* It reaches at least up to here. */
    fh_vec3 normal;
} obstacle;

/* Where a sweep ended, and what it met. To try a move, sweep a new one, and commit it only if it is wanted. */
typedef struct attempt {
    fh_vec3 at;
    bool blocked; /* A wall cut a walk short. */
    bool jammed;  /* Those walls were a mover and something else, or a mover that is itself held up. */
    bool hit_ceiling;
    bool touched, met_floor; /* Anything at all, and a floor. */
    uint32_t obstacle_count, contact_count;
    mover_data *traveller; /* Whose path this is, if it is the real one and triggers must follow it. Or null. */
    fh_vec3 followed_to;
    obstacle obstacles[MAX_OBSTACLES];
    plane contacts[FH_MAX_CONTACTS]; /* For the report only: the list is capped, so no rule may read it. */
} attempt;

static inline void attempt_from(attempt *a, fh_vec3 at) {
    a->at = at;
    a->blocked = false;
    a->jammed = false;
    a->touched = false;
    a->met_floor = false;
    a->hit_ceiling = false;
    a->obstacle_count = 0;
    a->contact_count = 0;
    a->traveller = NULL;
}

/* The path goes straight to here. */
static inline void go_to(const solver *s, attempt *a, fh_vec3 at) {
    a->at = at;
    if (a->traveller && !vec_equal(at, a->followed_to)) {
        fh_triggers_follow(s->world, a->traveller, frame_place(&s->frame, a->followed_to), frame_place(&s->frame, at));
        a->followed_to = at;
    }
}

/* For a move that the planes last found have cut short. */
static inline bool is_in_jam(const solver *s) {
    uint32_t walls = 0;
    bool has_mover = false;
    for (uint32_t i = 0; s->fence_count > 0 && i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && !is_floor(s, p)) {
            bool is_held_up = is_mover(p) && !vec_is_zero(mover_at(s->world, p->source & ~SOURCE_MOVER)->tick.asks);
            walls += is_held_up ? 2 : 1;
            has_mover = has_mover || is_mover(p);
        }
    }
    return has_mover && walls > 1;
}

void fh_note_contact(const solver *s, attempt *a, const plane *touched);

static inline void commit(const solver *s, attempt *whole, const attempt *part) {
    go_to(s, whole, part->at);
    whole->blocked = whole->blocked || part->blocked;
    whole->jammed = whole->jammed || part->jammed;
    whole->met_floor = whole->met_floor || part->met_floor;
    whole->hit_ceiling = whole->hit_ceiling || part->hit_ceiling;
    for (uint32_t i = 0; i < part->contact_count; i++) {
        fh_note_contact(s, whole, &part->contacts[i]);
    }
}

/* ---- solver.c ---- */

/* With null `memory` it can measure, but not search. */
void fh_solver_begin(solver *s, const fh_world *world, uint32_t index, const mover_data *mover, scratch *memory);

/* The batch and the planes no longer hold, because the capsule or what blocks it has changed. */
static inline void forget_batch(solver *s) {
    s->feet.margin = -1;
    s->found_reach = -1;
    s->found_far = -1;
}

static inline void set_filter(solver *s, collider_filter filter, fh_vec3 one_way_from) {
    s->filter = filter;
    s->one_way_from = one_way_from;
    forget_batch(s);
}

static inline collider_filter only_collider(const solver *s, uint32_t index) {
    return (collider_filter){.choice = ONE_COLLIDER, .chosen = index, .chosen_pose = collider_at(s->world, index)};
}

/* Writes the position, and the contacts after the first `kept`, to the mover. */
void fh_solver_finish(const solver *s, const attempt *path, uint32_t kept, mover_data *mover);
/* Lists all that the capsule touches where a path ended. */
void fh_list_blockers(solver *s, const attempt *path, float dt, move_exchange *with);
void fh_footing_store(const solver *s, const attempt *path, const footing *ground, mover_data *mover);

/* The mover's ground, for feet that are at `at`. */
static inline void load_footing(const solver *s, fh_vec3 at, footing *ground) {
    const mover_data *mover = s->mover;
    *ground = mover->ground;
    ground->source = mover->ground_mover.generation && is_riding_mover(s->world, mover)
                         ? mover->ground_mover.index | SOURCE_MOVER
                         : mover->ground_id.index;
    if (s->frame.turned) {
        ground->normal = into_frame(&s->frame, mover->ground.normal);
        ground->face = into_frame(&s->frame, mover->ground.face);
    }
    ground->point = vec_add(into_frame(&s->frame, mover->ground.point), at);
    ground->base = vec_add(into_frame(&s->frame, mover->ground.base), at);
}

/* ---- gather.c ---- */

/* Fills the batch with at least what a search from `at` needs. If `within_box`, all in its reach is in `feet`. */
void fh_gather(solver *s, fh_vec3 at, const capsule_probe *probe, bool within_box);
/* Lists the colliders that `feet` covers in the scratch memory, and returns their count. */
uint32_t fh_list_nearby(solver *s);
/* The same, and fills the batch with every triangle there. */
void fh_gather_all(solver *s);
/* After that, finds the planes of a batch at a time, and with `by_collider` of one collider at a time. */
void fh_find_planes_in_parts(solver *s, const capsule_probe *probe, bool by_collider);
/* The AABB of the capsule anywhere between two places. */
bounds fh_sweep_bounds(const solver *s, fh_vec3 from, fh_vec3 to, float margin);

/* Lists, in order of key, the colliders in a box that the mover's layers meet. */
static inline uint32_t colliders_near(const solver *s, const bounds *box, uint32_t *indices) {
    return fh_colliders_near(s->world, s->index, s->cache, box, indices);
}

/* ---- planes.c ---- */

/* Fills `near` with the contact planes that the capsule could meet within `reach` of `at`. */
void fh_find_planes(solver *s, fh_vec3 at, float reach);
/* The same, but good only for travel along the straight `path`. */
void fh_find_planes_along(solver *s, fh_vec3 at, fh_vec3 path);
/* Chooses the triangles for searches of up to `reach` from anywhere between two places. */
void fh_gather_ahead(solver *s, fh_vec3 from, fh_vec3 to, float reach);
/* How far up a steep plane that was just found is known to go, straight uphill from its point. */
fh_vec3 fh_summit(const solver *s, const plane *steep);

static inline fh_vec3 batch_corner(const triangle_batch *batch, int corner, uint32_t at) {
    return vec(batch->corners[corner][0][at], batch->corners[corner][1][at], batch->corners[corner][2][at]);
}

static inline fh_vec3 batch_normal(const triangle_batch *batch, uint32_t at) {
    return vec(batch->normal[0][at], batch->normal[1][at], batch->normal[2][at]);
}

/* ---- face.c ---- */

/* Whether feet at `at` still rest on the face of the mover's ground, which is a collider, and are in nothing else. If
 * not, it may have found the planes within `reach` of there. */
bool fh_stays_on_face(solver *s, fh_vec3 at, const footing *ground, float reach);

/* ---- filter.c ---- */

/* Whether two colliders are at rest to each other around the capsule. Null stands for the land. */
bool fh_move_together(const mover_data *mover, const collider_data *a, const collider_data *b);
bool fh_filter_passes(const solver *s, uint32_t collider);
/* Drops those of one collider's triangles, from `first` on in the batch, that must not block this move. */
void fh_filter_triangles(const solver *s, uint32_t collider, uint32_t first);

static inline bool is_unfiltered(const solver *s) {
    return s->filter.choice == ALL_COLLIDERS && !s->filter.skips_passive && s->filter.ignored_count == 0;
}

/* ---- slide.c ---- */

/* A direction may go into a plane by this share of its length, which is rounding. */
#define CONE_SLACK 2e-5F

static inline bool is_against(const plane *p, fh_vec3 wish) {
    return vec_dot(p->normal, wish) < -CONE_SLACK * vec_length(wish);
}

/* The point nearest to `wish` of the cone of directions that go into none of the planes. */
fh_vec3 fh_project(fh_vec3 wish, const fh_vec3 *normals, uint32_t count);
/* Given what is touched, says which way to go instead of `wish`, and notes what was in the way. */
typedef fh_vec3 (*steer_fn)(const solver *s, attempt *a, fh_vec3 wish, const void *context);
void fh_advance(solver *s, attempt *a, fh_vec3 wish, steer_fn steer, const void *context);
fh_vec3 fh_steer_sliding(const solver *s, attempt *a, fh_vec3 wish, const void *context);
static inline void slide(solver *s, attempt *a, fh_vec3 wish) { fh_advance(s, a, wish, fh_steer_sliding, NULL); }
/* Goes straight until something is in the way, and returns the share of `path` that it travelled. */
float fh_cast(solver *s, fh_vec3 at, fh_vec3 path);
static inline fh_vec3 cast(solver *s, fh_vec3 at, fh_vec3 path) { return vec_along(at, path, fh_cast(s, at, path)); }

/* As a slide, but quicker where the way is clear. */
static inline void cast_and_slide(solver *s, attempt *a, fh_vec3 path) {
    float share = fh_cast(s, a->at, path);
    go_to(s, a, vec_along(a->at, path, share));
    if (share < 1) {
        slide(s, a, vec_scale(path, 1 - share));
    }
}

/* Where an advance would end. */
static inline fh_vec3 probe(solver *s, fh_vec3 at, fh_vec3 wish, steer_fn steer) {
    attempt tried;
    attempt_from(&tried, at);
    fh_advance(s, &tried, wish, steer, NULL);
    return tried.at;
}

/* ---- depenetrate.c ---- */

/* The shortest push after which no gap is negative. False if there is none, or if the planes grip as a wedge does. */
bool fh_find_push(const solver *s, const plane *planes, uint32_t count, fh_vec3 *push);
/* The deepest of the planes last found that the capsule has to get out of, or null. */
const plane *fh_deepest_plane(const solver *s);
/* Sweeps the capsule out of the surfaces that it overlaps, by up to `farthest`. */
fh_vec3 fh_depenetrate(solver *s, fh_vec3 at, float farthest);

#endif
