/* The mover: a capsule that takes a displacement and gives a position, its ground and its contacts.
 * Use it directly to bring your own movement; character.h builds walking and jumping on it.
 *
 * Each tick: move the colliders, call fh_world_begin_tick once, then move each mover, in any order. */
#ifndef FOOTHOLD_MOVER_H
#define FOOTHOLD_MOVER_H

#include "foothold/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_CONTACTS 8
#define FH_MIN_RADIUS 0.001F     /* m */
#define FH_MAX_HEIGHT 1000.0F    /* m */
#define FH_MAX_DISPLACEMENT 1e5F /* m, along each axis, in one move */

typedef struct fh_mover_settings {
    float radius;        /* 0.3. The capsule keeps a gap of radius / 48 from all that it touches. */
    float height;        /* 1.8. The whole capsule: at least twice the radius. Growing to it waits for room. */
    float crouch_scale;  /* 0.55. The share of the height that is left in a crouch, down to a ball. */
    fh_vec3 up;          /* 0 1 0. Against gravity, and the capsule's axis. */
    float max_slope;     /* 50 degrees, in radians. Steeper ground is refused, and slid off. */
    float step_height;   /* 0.35. The highest step, from ground to ground. */
    float snap_distance; /* 0.4. The deepest drop that is walked down rather than fallen off. */
    uint32_t layers;     /* 1 */
    uint32_t mask;       /* FH_ALL_LAYERS */
    bool flat_footed;    /* false. Stands level up to the very edge, instead of rolling over it. */
    bool collide_movers; /* true. Two movers block each other if both say so and their layers and masks agree. */
    bool soft_contact;   /* false. Sinks up to 40% into other movers and parts from them, so that a crowd flows. */
    bool puppet; /* false. A puppet blocks others, but only a teleport moves it. Its moves tell its riders its velocity.
                  */
    void *user_data;
    /* 1. Equals block each other. A heavier mover shoves a lighter one aside, at its own full pace from
     * three times the weight, and is not moved by it. */
    float weight;
    bool carries_characters; /* false. Others can stand and ride on its head. */
    /* true. When other movers hold it up, it backs off from those who are held up ahead of it, so that a crowd does not
     * jam a doorway. Without it, it holds its place, and the others give way to it. */
    bool gives_way;
} fh_mover_settings;

typedef struct fh_mover_def {
    fh_pos position; /* Of the feet: the capsule's lowest point. */
    uint64_t key;    /* FH_KEY_AUTO. Movers and characters share one set of keys, apart from the colliders'. */
    fh_mover_settings settings;
} fh_mover_def;

/* What a mover stands on. All zeros in the air. */
typedef struct fh_ground {
    fh_collider_id collider;
    uint32_t triangle;
    uint16_t material;
    fh_pos point;
    fh_vec3 normal;      /* Of the contact: on an edge it points at the capsule. */
    fh_vec3 face_normal; /* Of the triangle, on the capsule's side. */
    fh_vec3 velocity;    /* Of the surface under the mover, over this tick. */
    fh_mover_id
        mover; /* Set in place of `collider` on a mover that carries others. Neither is set where it is wedged. */
} fh_ground;

typedef enum fh_contact_kind {
    FH_CONTACT_FLOOR = 0,  /* Flat enough to stand on. */
    FH_CONTACT_WALL = 1,   /* Too steep, or another mover's side. */
    FH_CONTACT_CEILING = 2 /* Facing within 60 degrees of straight down. */
} fh_contact_kind;

/* Something that a move ran into, or that pushed the mover as the tick began. */
typedef struct fh_contact {
    fh_contact_kind kind;
    fh_collider_id collider; /* One of `collider` and `mover` is set, and the other is zeros. */
    fh_mover_id mover;
    uint32_t triangle;
    uint16_t material;
    fh_pos point;
    fh_vec3 normal;      /* Toward the mover. */
    float closing_speed; /* m/s along the normal, between the wanted motion and the collider's own. */
} fh_contact;

typedef struct fh_mover_state {
    fh_pos position;
    uint64_t key;
    float height;  /* As it is now. */
    bool crouched; /* It is lower than its full height, by choice or for lack of room. */
    bool on_ground;
    fh_ground ground;
    /* What carries the mover as each tick begins: its ground's velocity, which it keeps in the air until it lands. */
    fh_vec3 carried_velocity;
    bool crushed;               /* A collider has come inside it, and there is no room to push it clear. */
    fh_collider_id crusher;     /* Zeros unless crushed. */
    float crush_depth;          /* m that the deepest crusher has come in. */
    fh_collider_id attached_to; /* Zeros unless attached. */
} fh_mover_state;

typedef enum fh_move_mode {
    /* On the ground, a displacement that does not point upward is walked: the mover follows slopes and stairs and
     * keeps its horizontal pace. Otherwise it goes through the air, slides off steep slopes and lands on others. */
    FH_MOVE_WALK = 0,
    /* Slides along all surfaces alike, and never has ground. */
    FH_MOVE_FLY = 1
} fh_move_mode;

typedef struct fh_move {
    fh_vec3 displacement;
    fh_move_mode mode; /* FH_MOVE_WALK */
    bool crouch;       /* false. The feet stay where they are. */
    bool drop_through; /* false. Lets go of one-way ground. */
    bool ledge_guard;  /* false. Slides along any drop that is deeper than snap_distance, and does not walk off it. */
    bool steps;        /* false. In the air or in flight too, it goes up a step that is in its way. */
    bool no_snap;      /* false. Where the ground falls away, a walk goes on along its slope and is not set down. */
    bool lift_feet;    /* false. A crouch in the air lifts the feet, and the head stays where it is. */
    /* Zeros. What carries and turns the mover in place of its ground, until its next move: a ladder, or a ledge that it
     * hangs from. A trigger's `conveyor` is a current. */
    fh_collider_id carrier;
} fh_move;

typedef struct fh_move_result {
    fh_mover_state state;
    fh_vec3 displacement; /* What came of the one that was asked for. */
    /* The height gained (or lost, if negative) on steps rather than along a slope. Take it from the height of a mesh
     * or camera and let that offset fade, and stairs look smooth. */
    float stepped_height;
    bool stepped;     /* The ground changed to one that is a step higher or lower. */
    float turned;     /* The angle about `up` that the ground has turned the mover by since its last move. */
    bool hit_wall;    /* Something cut the horizontal part short. */
    bool hit_ceiling; /* Something ended a rise. */
    uint32_t contact_count;
    fh_contact contacts[FH_MAX_CONTACTS];
    fh_collider_id pad; /* The first collider with a `launch` that it stood on, anywhere on its way. Or zeros. */
} fh_move_result;

/* Begins a tick of `dt` seconds. Takes each collider to where fh_collider_move sent it, carrying and pushing the
 * movers, then notes where the movers are: until the next tick, that is where they block each other. */
FH_API fh_result fh_world_begin_tick(fh_world *world, float dt);

/* Frees each new or teleported mover from what it overlaps, and stands it on the ground if it was put there.
 * The next tick or move does this too; call it to see the result before then. */
FH_API fh_result fh_world_settle(fh_world *world);

FH_API fh_mover_def fh_default_mover_def(void);
FH_API fh_move fh_default_move(void);
FH_API fh_result fh_mover_create(fh_world *world, const fh_mover_def *def, fh_mover_id *mover);
/* Destroys its character too, if it has one. */
FH_API fh_result fh_mover_destroy(fh_world *world, fh_mover_id mover);
FH_API fh_result fh_mover_find(const fh_world *world, uint64_t key, fh_mover_id *mover);
/* May be called any number of times in a tick. `result` may be null. */
FH_API fh_result fh_mover_move(fh_world *world, fh_mover_id mover, const fh_move *move, fh_move_result *result);
/* What a move would give, without making it. It uses one worker's scratch memory: pass 0, or in a mode the worker of
 * its step. Calls that overlap in time need different workers and different movers. */
FH_API fh_result fh_mover_try_move(const fh_world *world, fh_mover_id mover, const fh_move *move, uint32_t worker,
                                   fh_move_result *result);
/* Puts the feet there, with no regard for what lies between. */
FH_API fh_result fh_mover_teleport(fh_world *world, fh_mover_id mover, fh_pos position);
/* Changes the one setting, cheaply enough for every step. On a sharp turn, or with no room for the head, the capsule
 * curls into a ball about its foot, and grows again as room allows. */
FH_API fh_result fh_mover_set_up(fh_world *world, fh_mover_id mover, fh_vec3 up);
/* From now on the collider carries and turns the mover, in the air too, unless it stands on other ground that moves.
 * It may be a trigger. Walls still block the mover, and a teleport does not detach it. */
FH_API fh_result fh_mover_attach(fh_world *world, fh_mover_id mover, fh_collider_id collider);
/* In the air it keeps the velocity that it was carried at. */
FH_API fh_result fh_mover_detach(fh_world *world, fh_mover_id mover);
/* Sets what carries it through the air until it lands. Call it after a teleport, which clears that. */
FH_API fh_result fh_mover_set_carried_velocity(fh_world *world, fh_mover_id mover, fh_vec3 velocity);
FH_API fh_result fh_mover_get_state(const fh_world *world, fh_mover_id mover, fh_mover_state *state);
/* The result of the last move, with the state as it is now. */
FH_API fh_result fh_mover_get_result(const fh_world *world, fh_mover_id mover, fh_move_result *result);
FH_API fh_result fh_mover_get_settings(const fh_world *world, fh_mover_id mover, fh_mover_settings *settings);
FH_API fh_result fh_mover_set_settings(fh_world *world, fh_mover_id mover, const fh_mover_settings *settings);

#ifdef __cplusplus
}
#endif

#endif
