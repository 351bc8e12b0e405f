/* The character: intent in; velocity, jumps, facing, an animation state and events out.
 *
 * Each tick: move the colliders, set each character's input, and call fh_world_step. */
#ifndef FOOTHOLD_CHARACTER_H
#define FOOTHOLD_CHARACTER_H

#include "foothold/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fh_character_id {
    uint32_t index, generation;
} fh_character_id;

/* The velocity approaches move x speed x (1 + slope_drag x s), where s is zero on the level and downhill, and minus
 * the sine of the slope straight uphill. */
typedef struct fh_walk_settings {
    float speed;              /* 3.756 m/s. The pace at full input. */
    float response_time;      /* 0.128 s to close 63% of the gap to the wanted velocity. 0 is instant. */
    float slope_drag;         /* 0.9. How much a slope slows it uphill, from 0 to 1. */
    float stop_speed;         /* 0.076 m/s. Without input, anything slower stops. */
    float max_speed;          /* FH_MAX_SPEED. A cap on the horizontal speed, on the ground and in the air. */
    float turn_speed;         /* 0, which is instant. Radians a second at which it turns to face its way. */
    float sprint_speed_scale; /* 1.6. Multiplies the pace while the input has `sprint`. */
    float crouch_speed_scale; /* 0.5. Multiplies the pace in a crouch. */
    float knockback_time;     /* 0.2 s for an impulse to lose 63% of its speed on the ground. */
    bool ledge_guard; /* false. Never walks off a drop deeper than snap_distance. An impulse still takes it over. */
} fh_walk_settings;

typedef struct fh_air_settings {
    float gravity;        /* 28.8 m/s^2. The pull against `up`. */
    float max_fall_speed; /* 120 m/s. It never falls faster. */
    float response_time;  /* 0.128 s, as for walking. Longer gives less control in the air. */
    bool wall_stop;       /* false. A wall met in the air ends all horizontal speed. */
    /* 0, which is off. m/s^2. In place of response_time, the input adds speed along itself and nothing drags. */
    float acceleration;
    float control_speed; /* 0, which is the walking pace. Acceleration stops at this speed along the input. */
    /* 0, which is never. s for an impulse to lose 63% of its horizontal speed in the air. Steering against it wears it
     * down whatever this is. */
    float knockback_time;
    bool steps;             /* false. It goes up a step that is in its way, as it does on the ground. */
    bool crouch_lifts_feet; /* false. A crouch keeps the head where it is, so a crouching jump clears more. */
} fh_air_settings;

typedef struct fh_jump_settings {
    float speed;        /* 12 m/s. The upward speed at which a jump begins. */
    float coyote_time;  /* 0.1 s after walking off an edge in which a jump still works. */
    float buffer_time;  /* 0.1 s for which a press in the air waits for the landing. */
    float cut;          /* 1. Letting go of jump while rising multiplies the upward speed by this. */
    uint32_t air_jumps; /* 0. Jumps allowed before the next landing. */
} fh_jump_settings;

typedef struct fh_jump_arc {
    float speed;
    float gravity;
} fh_jump_arc;

/* On a ladder, a move toward it or up climbs, and one away from it or down descends. A jump lets go. */
typedef struct fh_climb_settings {
    float speed; /* 2 m/s. The pace on a ladder. */
} fh_climb_settings;

typedef struct fh_swim_settings {
    float speed;         /* 2.2 m/s. The pace in water. */
    float response_time; /* 0.3 s to close 63% of the gap to the wanted velocity in water. */
    float float_speed;   /* 1 m/s at which it drifts up to the surface. 0 hangs in the water. */
} fh_swim_settings;

typedef struct fh_fly_settings {
    float speed;         /* 6 m/s. The pace in flight. */
    float response_time; /* 0.25 s to close 63% of the gap to the wanted velocity in flight. */
} fh_fly_settings;

/* A respawn puts the character at its respawn point, at rest and attached to nothing. */
typedef struct fh_respawn_settings {
    bool enabled;       /* false. It respawns when it falls below kill_height. */
    double kill_height; /* -20 m, along `up`. Below it the character respawns, unless its respawn point is too. */
} fh_respawn_settings;

typedef struct fh_momentum_settings {
    /* true. The velocity is what the character moves at: a wall, another character or the ledge guard takes the rest.
     * Without it, the character runs on the spot at a wall, as the one in KWEngine's tutorial does. */
    bool walls_take_speed;
    /* false. A slide down a steep face carries on along the ground. With air.acceleration, all that it meets in the air
     * deflects its whole velocity, so that steep faces can be surfed. */
    bool keep_slide_speed;
    /* 0. The share of gravity that acts along the ground. With no input, it stands wherever the ground grips well
     * enough that it would drift at less than half of walk.speed. */
    float slope_acceleration;
    /* 0, which is off. Above this level speed it leaves a crest along the slope, and a jump adds to a slope's rise. */
    float ramp_launch_speed;
} fh_momentum_settings;

/* Each move is off while its first setting is 0. */
typedef struct fh_parkour_settings {
    /* 0 m. In the air and pressing toward a wall, it pulls itself onto a ledge up to this far above its feet, if it
     * can stand or crouch there. */
    float mantle_height;
    float mantle_speed; /* 0, which is walk.speed. The pace at which it pulls itself up. */
    /* false. It first hangs. A move along the ledge shimmies; a jump, or a new move toward the wall, climbs; and a
     * crouch, or a move away, drops. */
    bool ledge_hang;
    float shimmy_speed; /* 1 m/s. The pace along a ledge that it hangs from. */
    /* 0 m/s. In the air at a wall, a jump gives a full jump's rise and this speed away from the wall. */
    float wall_jump_speed;
    float wall_slide_speed; /* 0 m/s. It falls no faster than this while it presses into a wall. */
    /* 0 m/s. From the top of a jump along a wall, it runs on the wall at this speed, or at its own if that is more. */
    float wall_run_speed;
    float wall_run_duration;      /* 1.5 s. The longest run on one wall. */
    float wall_run_gravity_scale; /* 0.05. The share of gravity that acts in a wall run. */
    float slide_speed;    /* 0 m/s. A crouch at a run slides, from this speed, or from its own if that is more. */
    float slide_friction; /* 4 m/s^2, times the ground's grip. */
} fh_parkour_settings;

/* Each time is the seconds that one pass of a clip takes. None of these changes how it moves, or its hash. */
typedef struct fh_animation_settings {
    float idle_time;        /* 4.17 */
    float run_time;         /* 0.833 */
    float jump_time;        /* 0.694 */
    float fall_time;        /* 0.417 */
    float crouch_time;      /* 2 */
    float sneak_time;       /* 1.2 */
    float climb_time;       /* 0.8, at climb.speed. The clip stops when the climb does. */
    float swim_time;        /* 1.4 */
    float fly_time;         /* 1.6 */
    float run_threshold;    /* 0.24 m/s. Slower than this is idle. */
    bool run_follows_speed; /* false. If set, run_time holds at walk.speed, and the clip keeps pace with the feet. */
    /* The parkour clips' times may be 0, which holds the clip's first pose. */
    float mantle_time;     /* 0.6. It plays once. */
    float hang_time;       /* 2 */
    float shimmy_time;     /* 0.8 */
    float wall_jump_time;  /* 0.4. It plays once. */
    float wall_slide_time; /* 1 */
    float wall_run_time;   /* 0.6 */
    float slide_time;      /* 1 */
} fh_animation_settings;

typedef struct fh_character_settings {
    fh_mover_settings mover;
    fh_walk_settings walk;
    fh_air_settings air;
    fh_jump_settings jump;
    fh_climb_settings climb;
    fh_swim_settings swim;
    fh_fly_settings fly;
    fh_respawn_settings respawn;
    fh_animation_settings animation;
    fh_momentum_settings momentum;
    fh_parkour_settings parkour;
} fh_character_settings;

typedef struct fh_character_def {
    fh_pos position; /* Of the feet. It is the first respawn point too. */
    float yaw;       /* About `up`. With +Y up, 0 faces +Z and a quarter turn faces +X. */
    uint64_t key;    /* FH_KEY_AUTO */
    fh_character_settings settings;
} fh_character_def;

/* How much of a step's displacement the caller gives. Collision, ground and events apply either way. */
typedef enum fh_root_motion {
    FH_ROOT_MOTION_OFF = 0,
    FH_ROOT_MOTION_LEVEL = 1, /* The level part. Jumps and gravity still give the rest. */
    FH_ROOT_MOTION_FULL = 2   /* All of it. */
} fh_root_motion;

#define FH_INPUT_AXES 4

/* Holds until it is set again. */
typedef struct fh_character_input {
    fh_vec3 move;   /* In world space, shortened to length 1. On foot, the part along `up` is dropped first. */
    fh_vec3 facing; /* Where to face, for strafing. Zero: along the velocity, while there is a move. */
    bool jump;      /* The button's state. Holding it jumps once. */
    bool crouch;
    bool sprint;
    bool drop_through; /* Lets go of one-way ground, and does not jump. */
    bool fly;
    fh_root_motion root_motion; /* It applies on foot. */
    fh_vec3 root_displacement;  /* In world space, for each step. */
    /* On foot, the velocity is yours to set with fh_character_set_velocity: `move` does not steer it and nothing drags.
     * Gravity, jumps, impulses and what the character runs into still change it. */
    bool owns_velocity;
    float gravity_scale; /* With owns_velocity, the share of air.gravity that acts. Left at 0, all of it does. */
    /* For your own modes, in mode.h. They mean nothing to the library. */
    uint32_t buttons;
    float axes[FH_INPUT_AXES];
    bool no_gravity; /* On foot, nothing pulls it down. For a seat, or a dash through the air. */
} fh_character_input;

typedef enum fh_locomotion {
    FH_LOCOMOTION_ON_FOOT = 0, /* On the ground or in the air. */
    FH_LOCOMOTION_CLIMBING = 1,
    FH_LOCOMOTION_SWIMMING = 2,
    FH_LOCOMOTION_FLYING = 3,
    FH_LOCOMOTION_MANTLING = 4, /* Hanging too. */
    FH_LOCOMOTION_WALL_JUMPING = 5,
    FH_LOCOMOTION_WALL_SLIDING = 6,
    FH_LOCOMOTION_WALL_RUNNING = 7,
    FH_LOCOMOTION_SLIDING = 8,
    FH_LOCOMOTION_CUSTOM = 255 /* One of your own modes: fh_character_state.mode says which. */
} fh_locomotion;

typedef enum fh_animation {
    FH_ANIMATION_IDLE = 0,
    FH_ANIMATION_RUN = 1,
    FH_ANIMATION_JUMP = 2, /* Plays once on leaving the ground, from a phase of 0.1. */
    FH_ANIMATION_FALL = 3,
    FH_ANIMATION_CROUCH = 4,
    FH_ANIMATION_SNEAK = 5, /* Moving in a crouch. */
    FH_ANIMATION_CLIMB = 6,
    FH_ANIMATION_SWIM = 7,
    FH_ANIMATION_FLY = 8,
    FH_ANIMATION_MANTLE = 9,
    FH_ANIMATION_HANG = 10,
    FH_ANIMATION_SHIMMY = 11,
    FH_ANIMATION_WALL_JUMP = 12,
    FH_ANIMATION_WALL_SLIDE = 13,
    FH_ANIMATION_WALL_RUN = 14,
    FH_ANIMATION_SLIDE = 15,
    FH_ANIMATION_AUTO = 255,   /* Only in a mode's motion: the clip that it would have on foot. */
    FH_ANIMATION_CUSTOM = 256, /* From here to the last, they are for your own modes to name. */
    FH_ANIMATION_LAST_CUSTOM = 511
} fh_animation;

/* The wall that a character pressed against in its last step. Of several, it is a collider rather than a mover, and
 * then the one that it met the fastest. */
typedef struct fh_wall {
    fh_collider_id collider; /* As in fh_contact. */
    fh_mover_id mover;
    uint16_t material;
    fh_vec3 normal; /* Toward the character. */
} fh_wall;

typedef struct fh_character_state {
    fh_pos position;
    /* Its own: relative to what carries it, and level while on the ground. */
    fh_vec3 velocity;
    fh_vec3 knockback;      /* What is left of the level part of impulses. It adds to the velocity. */
    fh_vec3 world_velocity; /* How it really moved over its last step, carried and blocked as it was. */
    float yaw;
    fh_vec3 facing;   /* The same as a unit vector. */
    fh_quat rotation; /* The same for a model that faces +Z with +Y up. */
    float height;     /* As it is now. */
    bool crouched;
    fh_locomotion locomotion;
    bool on_ground;
    fh_ground ground;
    bool crushed;
    fh_animation animation;
    float animation_phase; /* From 0 up to 1 over one pass of the clip. */
    fh_pos respawn_point;
    uint64_t key;
    bool on_wall;
    fh_wall wall;  /* Zeros unless on_wall. */
    uint32_t mode; /* The key of your mode that moves it, or 0. */
    uint32_t air_jumps_left;
    /* These are as in fh_mover_state. */
    fh_vec3 carried_velocity;
    fh_collider_id crusher;
    float crush_depth;
    fh_collider_id attached_to;
} fh_character_state;

/* Bits of fh_character_events.flags and fh_client_event.flags. Each is set in the step in which the thing begins. */
typedef enum fh_event {
    FH_EVENT_JUMPED = 1,
    FH_EVENT_LANDED = 2,
    FH_EVENT_LEFT_GROUND = 4, /* By a jump too. */
    FH_EVENT_HIT_WALL = 8,
    FH_EVENT_HIT_CEILING = 16,
    FH_EVENT_STEPPED = 32, /* Once for each step, up or down. */
    FH_EVENT_CRUSHED = 64,
    FH_EVENT_RESPAWNED = 128,
    FH_EVENT_LAUNCHED = 256,           /* By its ground. */
    FH_EVENT_CHANGED_LOCOMOTION = 512, /* From one of your modes to another too. */
    FH_EVENT_MODE_FAILED = 1024        /* A mode gave a value out of range, so the step was taken on foot. */
} fh_event;

/* What happened in the last step. */
typedef struct fh_character_events {
    uint32_t flags;
    float impact_speed;   /* m/s downward, relative to the ground. Set with FH_EVENT_LANDED. */
    float stepped_height; /* As in fh_move_result. A step takes several ticks, and each has its part. */
    uint32_t contact_count;
    fh_contact contacts[FH_MAX_CONTACTS]; /* What it pressed against, in every step that it does. */
} fh_character_events;

/* Begins a tick, then steps every character. It gives the same bits as fh_world_begin_tick followed by
 * fh_character_step for each one, in any order. */
FH_API fh_result fh_world_step(fh_world *world, float dt);

/* Worlds that have the same keys and history have the same hash. Worlds that have the same hash, and are given the
 * same calls from their next tick on, have the same future. What only animates is left out: the `animation` settings,
 * and the clip that plays and its phase. */
FH_API uint64_t fh_world_hash(const fh_world *world);

FH_API fh_character_def fh_default_character_def(void);
FH_API fh_character_input fh_default_character_input(void);
/* The jump.speed and air.gravity that reach `height` after `time_to_apex` seconds. Zeros unless both are positive. */
FH_API fh_jump_arc fh_jump_arc_for(float height, float time_to_apex);
FH_API fh_result fh_character_create(fh_world *world, const fh_character_def *def, fh_character_id *character);
FH_API fh_result fh_character_destroy(fh_world *world, fh_character_id character);
FH_API fh_result fh_character_find(const fh_world *world, uint64_t key, fh_character_id *character);
/* Each character has a mover, which is what contacts name. These go from one to the other. */
FH_API fh_result fh_character_get_mover(const fh_world *world, fh_character_id character, fh_mover_id *mover);
FH_API fh_result fh_mover_get_character(const fh_world *world, fh_mover_id mover, fh_character_id *character);

FH_API fh_result fh_character_set_input(fh_world *world, fh_character_id character, const fh_character_input *input);
/* Steps one character, any number of times in a tick. Only fh_world_begin_tick carries it. A puppet stays where it
 * is, and animates by the velocity that it was given and by the water or ladder that it is in. */
FH_API fh_result fh_character_step(fh_world *world, fh_character_id character, float dt);

FH_API fh_result fh_character_get_state(const fh_world *world, fh_character_id character, fh_character_state *state);
FH_API fh_result fh_character_get_events(const fh_world *world, fh_character_id character, fh_character_events *events);
FH_API fh_result fh_character_get_settings(const fh_world *world, fh_character_id character,
                                           fh_character_settings *settings);
FH_API fh_result fh_character_set_settings(fh_world *world, fh_character_id character,
                                           const fh_character_settings *settings);
/* Keeps the character's own velocity. This is how a puppet is placed. */
FH_API fh_result fh_character_teleport(fh_world *world, fh_character_id character, fh_pos position);
/* An upward part takes it off the ground. */
FH_API fh_result fh_character_set_velocity(fh_world *world, fh_character_id character, fh_vec3 velocity);
/* A change of velocity that neither the response time, the speed cap nor the ground swallows. */
FH_API fh_result fh_character_add_impulse(fh_world *world, fh_character_id character, fh_vec3 impulse);
/* Ends its velocity, its knock-back, and the velocity that it keeps from a platform that it has left. */
FH_API fh_result fh_character_stop(fh_world *world, fh_character_id character);
/* Gives back all of its air jumps, as a landing does. */
FH_API fh_result fh_character_refill_air_jumps(fh_world *world, fh_character_id character);
/* These four are as the mover's. Attach it to a seat, or to a ship so that jumps aboard do not drift as it turns. */
FH_API fh_result fh_character_attach(fh_world *world, fh_character_id character, fh_collider_id collider);
FH_API fh_result fh_character_detach(fh_world *world, fh_character_id character);
FH_API fh_result fh_character_set_carried_velocity(fh_world *world, fh_character_id character, fh_vec3 velocity);
FH_API fh_result fh_character_set_up(fh_world *world, fh_character_id character, fh_vec3 up);
FH_API fh_result fh_character_set_yaw(fh_world *world, fh_character_id character, float yaw);
FH_API fh_result fh_character_set_respawn_point(fh_world *world, fh_character_id character, fh_pos point);

#ifdef __cplusplus
}
#endif

#endif
