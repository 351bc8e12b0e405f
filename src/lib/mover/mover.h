/* What a mover holds between moves, and the calls that the character layer makes. */
#ifndef FOOTHOLD_MOVER_MOVER_H
#define FOOTHOLD_MOVER_MOVER_H

#include "foothold/mover.h"
#include "mover/trigger.h"
#include "world/collider.h"

#define MAX_CRUSHERS 6U
#define LEAST_WEIGHT 1e-6F
/* Of movers that stand on each other. Above this, a rider may be carried a tick late. */
#define TALLEST_STACK 8U
/* A source is a collider's index, or a mover's with this bit set. */
#define SOURCE_MOVER 0x80000000U

typedef enum footing_kind {
    FOOTING_NONE,
    FOOTING_FLOOR,  /* One walkable contact. */
    FOOTING_CREASE, /* Steep contacts whose joint reaction is walkable. */
    FOOTING_PERCH,  /* One steep contact, partway up or down a step. */
    FOOTING_WEDGE   /* Things that are no ground, but together stop its fall. */
} footing_kind;

/* In a solver its vectors are in the frame. In a mover they are in world axes, and its places are from the feet. */
typedef struct footing {
    footing_kind kind;
    uint32_t source; /* Only in a solver. */
    uint32_t triangle;
    fh_vec3 normal, face, point;
    fh_vec3 base; /* Where steps are measured from: the point, or on a bevel the last point on a walkable face. */
} footing;

static inline footing no_footing(void) { return (footing){.kind = FOOTING_NONE}; }

/* The face of a collider that could not push the mover clear. It turns and moves with the collider. */
typedef struct crush {
    fh_collider_id collider;
    uint32_t triangle;
    fh_vec3 point, normal; /* From the collider's position, in its axes, in metres. */
} crush;

/* A move that changed nothing: the mover stood still, or pressed into a corner. The same move gives the same again
 * until a collider near it changes, so it is skipped. This is a cache, and no state. */
typedef struct rest_cache {
    fh_vec3 wish, velocity;
    uint32_t options;
    uint32_t contact_count;
    bool hit_wall, hit_ceiling;
} rest_cache;

/* How far a mover has got in this tick. */
typedef enum tick_progress {
    NOT_MOVED,
    MOVED,
    IN_PLACE /* It carries others, and neither it nor any under it has yet to move. */
} tick_progress;

/* What has happened to a mover in this tick, apart from its own move. Each tick begins with zeros. */
typedef struct tick_record {
    fh_vec3 shift;   /* How far the start of the tick carried and pushed it. */
    fh_vec3 claim;   /* The way that lighter movers were shoved out of. */
    fh_vec3 asks;    /* Its heading, times held_up. Those behind it read this to make way. */
    fh_vec3 brought; /* How far its mount has taken it since. */
    tick_progress progress;
    bool deflected; /* The shift is not what its ground gave it. */
    bool has_shoved;
    bool insists; /* It is going first because it was cornered. */
} tick_record;

/* What carrying and pushing did to a mover, for its next move to report. */
typedef struct unreported_motion {
    float turn, step;
    bool stepped;
} unreported_motion;

/* How a mover fares among others that are in its way. */
typedef struct jam_state {
    uint32_t ways_tried; /* Out of heaps of movers. */
    float held_up;       /* From 0 to 1: how long other movers have kept it from getting anywhere. */
    float cornered; /* s for which it could not give way. Below 0, the time for which it still goes first instead. */
} jam_state;

typedef struct mover_data {
    fh_pos position;
    float height;
    footing ground;
    fh_collider_id ground_id; /* At most one of these two is set. */
    fh_mover_id ground_mover;
    fh_collider_id carrier; /* That its last move named. */
    fh_collider_id attached_to;
    fh_vec3 carried_velocity;
    fh_vec3 pace; /* The level velocity that its last move wanted. */
    jam_state jam;
    unreported_motion unreported;
    uint32_t crush_count;
    bool placed;   /* False from its creation or teleport until it has been freed and stood on its ground. */
    bool queued;   /* Its index is among the unplaced. */
    bool hindered; /* Its last stride met a wall, so the next one is unlikely to be on open ground. */

    bool rests; /* `rest` holds, unless its cache's watch says otherwise. */
    rest_cache rest;

    /* The last move. */
    fh_vec3 displacement;
    float stepped_height, turned;
    bool stepped, hit_wall, hit_ceiling;
    fh_collider_id pad; /* The first launch pad that it stood on. */
    uint32_t contact_count;
    uint32_t push_count; /* The first contacts, from the start of the tick, that no move has reported yet. */

    tick_record tick;

    fh_mover_settings settings;
    fh_vec3 up;     /* Normalised. */
    float walkable; /* The cosine of max_slope. */
    bool turned_frame;
    matrix from_world;

    crush crushes[MAX_CRUSHERS];
    bool has_seat;
    fh_pos seat;          /* As in fh_seat_of. */
    fh_vec3 own_velocity; /* As in fh_velocity_for_riders. Only one that carries others keeps it. */
    fh_contact contacts[FH_MAX_CONTACTS];
    trigger_log triggers;
} mover_data;

/* A surface or a mover that a move ended against. */
typedef struct blocker {
    fh_vec3 normal; /* Toward the mover, in world axes. */
    float receding; /* m/s at which it draws back along that, as the carried mover sees it. */
    bool is_floor, is_mover;
} blocker;

/* What a character and its mover tell each other about one move, beyond fh_move. The contacts are for the user only:
 * their list is capped, so no rule may read it. */
typedef struct move_exchange {
    fh_vec3 strain; /* In: the level velocity with which it presses on what is in its way, beyond the move's own. */
    bool wants_blockers; /* In. */
    bool touched;        /* Off the ground, it pressed against anything. */
    bool met_floor;      /* Among those. */
    fh_vec3 shortfall;   /* The level way that it was kept from, if it hit a wall or was guarded. */
    uint32_t blocker_count;
    blocker blockers[2 * MAX_PLANES];
} move_exchange;

typedef struct mover_layer {
    world_layer space;
    mover_data *movers; /* By the index of their capsules. */
    uint32_t mover_capacity;
    uint32_t *mover_queue, *spare_queue; /* Each has room for every mover. */
    uint32_t mover_queue_capacity, spare_queue_capacity;
    bool has_had_unequals; /* Until then no mover has a weight of its own or carries others. */
    uint32_t *unplaced;    /* Those that wait to be placed. Some may have been destroyed since. */
    uint32_t unplaced_count, unplaced_capacity;
    bool any_shifted[FH_MAX_WORKERS]; /* As this tick began, by the worker that saw it. */
} mover_layer;

#define movers_of(world) LAYER_OF(mover_layer, world)

static inline const mover_data *mover_at(const fh_world *world, uint32_t index) {
    return &movers_of(world)->movers[index];
}

static inline fh_mover_id mover_id_at(const fh_world *world, uint32_t index) {
    return (fh_mover_id){index, space_of(world)->capsule_slots.slots[index].generation};
}

static inline double within_limit(double coordinate) {
    return min_double(max_double(coordinate, -FH_MAX_COORDINATE), FH_MAX_COORDINATE);
}

static inline fh_pos within_world(fh_pos at) {
    return (fh_pos){within_limit(at.x), within_limit(at.y), within_limit(at.z)};
}

static inline bool is_crouched(const mover_data *mover) { return mover->height < mover->settings.height; }
static inline bool mover_on_ground(const mover_data *mover) { return mover->ground.kind != FOOTING_NONE; }

static inline void leave_ground(mover_data *mover) {
    mover->ground = no_footing();
    mover->ground_id = (fh_collider_id){0, 0};
    if (mover->ground_mover.generation) {
        mover->ground_mover = (fh_mover_id){0, 0};
        mover->has_seat = false;
    }
}

/* Null if it has been destroyed or switched off. */
static inline const collider_data *enabled_collider(const fh_world *world, fh_collider_id id) {
    bool found = slot_matches(&space_of(world)->collider_slots, id.index, id.generation) &&
                 collider_at(world, id.index)->settings.enabled;
    return found ? collider_at(world, id.index) : NULL;
}

static inline uint32_t collider_index(const fh_world *world, const collider_data *collider) {
    return (uint32_t)(collider - collider_at(world, 0));
}

/* Null in the air, or if the ground is gone or is no collider. */
static inline const collider_data *ground_collider(const fh_world *world, const mover_data *mover) {
    const collider_data *ground = enabled_collider(world, mover->ground_id);
    return ground && !ground->settings.trigger ? ground : NULL;
}

static inline bool is_riding_mover(const fh_world *world, const mover_data *mover) {
    return slot_matches(&space_of(world)->capsule_slots, mover->ground_mover.index, mover->ground_mover.generation) &&
           mover_at(world, mover->ground_mover.index)->settings.carries_characters;
}

/* The part of a conveyor's velocity that runs along the face that is stood on. */
static inline fh_vec3 conveyor_velocity(const collider_data *ground, fh_vec3 face) {
    fh_vec3 conveyor = ground->settings.surface.conveyor;
    return vec_is_zero(conveyor) ? vec_zero() : vec_reject(collider_turn(ground, conveyor), face);
}

/* The order that fh_wall describes. */
static inline bool outranks_as_wall(const fh_contact *a, const fh_contact *b) {
    if (a->kind != FH_CONTACT_WALL || b->kind != FH_CONTACT_WALL) {
        return a->kind == FH_CONTACT_WALL;
    }
    bool of_collider = a->collider.generation != 0;
    return of_collider != (b->collider.generation != 0) ? of_collider : a->closing_speed > b->closing_speed;
}

/* The wall that is reported with a character's state, or null. */
static inline const fh_contact *chief_wall(const fh_contact *contacts, uint32_t count) {
    const fh_contact *chief = NULL;
    for (uint32_t i = 0; i < count; i++) {
        chief = (chief ? outranks_as_wall(&contacts[i], chief) : contacts[i].kind == FH_CONTACT_WALL) ? &contacts[i]
                                                                                                      : chief;
    }
    return chief;
}

/* Shows the mover to queries as it is now. */
static inline void show_mover(fh_world *world, uint32_t index) {
    const mover_data *mover = mover_at(world, index);
    show_capsule(world, index, (capsule_pose){mover->position, mover->up, mover->height});
}

void fh_movers_release(fh_world *world);
/* Has the next settling place it, unless it is placed already. */
void fh_mover_queue_placing(fh_world *world, uint32_t index);
/* Places each mover that is new or was teleported. */
void fh_movers_settle(fh_world *world);
/* After the colliders have advanced: carries and pushes each mover. */
void fh_movers_begin_tick(fh_world *world);

bool fh_mover_check_settings(fh_world *world, const fh_mover_settings *settings);
void fh_mover_apply_settings(fh_world *world, uint32_t index, const fh_mover_settings *settings);
void fh_mover_describe(const fh_world *world, uint32_t index, fh_mover_state *state);
/* Adds to the first `count` contacts. A full list gives its last place to a new chief wall, so the cap never changes
 * which wall that is. */
void fh_report_contact(mover_data *mover, uint32_t *count, const fh_contact *contact);
/* `mover` is that of this index, or a copy of it. */
float fh_crush_depth(const fh_world *world, uint32_t index, const mover_data *mover);

/* These change only the mover itself, so they may run for many movers at once. */
void fh_mover_put(fh_world *world, uint32_t index, fh_pos position);
void fh_mover_place(fh_world *world, uint32_t index, scratch *memory);
/* `with` may be null. */
void fh_mover_run(fh_world *world, uint32_t index, const fh_move *move, move_exchange *with, float dt, scratch *memory);
/* Detaches it. */
void fh_mover_let_go(fh_world *world, uint32_t index);
/* What carries it through the air from the next tick on. */
void fh_mover_carry_at(fh_world *world, uint32_t index, fh_vec3 velocity);
/* The same two for the mover or a copy of it, without showing the result to queries. */
void fh_mover_place_copy(const fh_world *world, uint32_t index, mover_data *mover, scratch *memory);
void fh_mover_run_copy(const fh_world *world, uint32_t index, mover_data *mover, const fh_move *move,
                       move_exchange *with, float dt, scratch *memory);
/* Returns whether it may have moved. */
bool fh_mover_ride(fh_world *world, uint32_t index, scratch *memory);

/* These run on the calling thread alone. `up` may have any length. */
void fh_mover_turn_up(fh_world *world, uint32_t index, fh_vec3 up);
/* After one mover's move, or after those of a whole tick, these bring riders along with their mounts. */
void fh_mover_end_move(fh_world *world, uint32_t index);
void fh_movers_end_moves(fh_world *world);
/* Has each heavy mover shove the lighter ones out of its way. Returns whether any did. */
bool fh_movers_clear_ways(fh_world *world);
/* Passes the start of the tick's pushes on from mover to mover. */
void fh_movers_shove(fh_world *world);

#endif
