/* Modes: ways of moving that you write. They run inside the step, and roll back with the character.
 *
 * The callbacks run on whichever thread steps the character, for many characters at once. They may call the queries,
 * which see other movers as the tick began, and may read colliders and their own character. They must not read another
 * character's state or change the world, and all that they remember must be in `state`. */
#ifndef FOOTHOLD_MODE_H
#define FOOTHOLD_MODE_H

#include "foothold/character.h"
#include "foothold/query.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_MODES 16U      /* in one world */
#define FH_MAX_MODE_STATE 96U /* bytes for all of a world's modes together, each rounded up to a multiple of 8 */

/* What a mode is told about one step of one character. It lasts until the callback returns. */
typedef struct fh_mode_step {
    const fh_world *world;
    fh_character_id character;
    fh_mover_id mover;
    uint32_t worker; /* For fh_mover_try_move, and for scratch memory of your own. */
    float dt;
    const fh_character_settings *settings;
    const fh_character_input *input;
    fh_filter filter; /* For queries: it sees just what blocks this character from the side. */

    fh_capsule capsule; /* Where it is, with a unit `up`, as tall as it is now. */
    fh_vec3 velocity;   /* Its own, which is relative to what carries it. */
    fh_vec3 knockback;
    fh_vec3 carried_velocity;
    fh_vec3 facing;
    float turned; /* The angle about `up` that its ground or carrier has turned it by since its last step. */
    bool on_ground;
    bool can_jump; /* It is on the ground, or within its coyote time. */

    fh_vec3 move;             /* The input's, made level and no longer than 1. */
    bool jump_pressed;        /* The button went down in this step. */
    bool jump_wanted;         /* That, or an unused press is still within jump.buffer_time. */
    uint32_t buttons_pressed; /* Those of input->buttons that went down in this step. */

    bool active; /* This mode is the one that moves the character. */
    float time;  /* s for which it has done so before this step. */
    void *state; /* This character's state_size bytes for this mode, aligned to 8. They start as zeros. */
    void *context;
} fh_mode_step;

typedef enum fh_motion_kind {
    /* The built-in step on foot: `move` steers the velocity, on the ground and in the air. */
    FH_MOTION_WALK = 0,
    /* The same with no steering and no drag. Gravity acts, and what the character runs into deflects the velocity.
     * On the ground the velocity is level, and an upward part takes off. */
    FH_MOTION_COAST = 1,
    /* Just the velocity, as in flight: no gravity, no jumps and no ground. It slides along all surfaces. */
    FH_MOTION_FREE = 2
} fh_motion_kind;

/* One step's motion. It comes filled in with what the character would do on foot, so change only what differs. */
typedef struct fh_motion {
    fh_motion_kind kind;    /* FH_MOTION_WALK, or FH_MOTION_COAST if the input has owns_velocity. */
    fh_vec3 velocity;       /* The character's. */
    fh_vec3 knockback;      /* The character's. Except in a walk, it then becomes part of the velocity. */
    fh_vec3 offset;         /* 0 0 0. Added to this step's displacement and not to the velocity. It is swept too. */
    fh_vec3 move;           /* The input's. */
    fh_vec3 facing;         /* 0 0 0, which leaves it to the input. */
    float gravity_scale;    /* 1, or what the input asks for. Here 0 is none. */
    float max_fall_speed;   /* The setting. */
    fh_collider_id carrier; /* Zeros. As in fh_move: it carries the character as ground does, until its next step. */
    bool crouch;            /* The input's. */
    bool steps;             /* air.steps. Off the ground, it goes up a step that is in its way. */
    bool may_jump;          /* true. The jump button works as it does on foot. */
    bool jumps;             /* false. The velocity is a jump: it uses up the press, and gives FH_EVENT_JUMPED. */
    bool refills_air_jumps; /* false */
    fh_animation animation; /* FH_ANIMATION_AUTO */
    float clip_time;        /* 1 s for one pass of a clip of your own. 0 pauses it. */
    bool clip_plays_once;   /* false. A clip of your own stops at its end. */
} fh_motion;

typedef void (*fh_mode_update_fn)(const fh_mode_step *step);
typedef bool (*fh_mode_begins_fn)(const fh_mode_step *step);
typedef void (*fh_mode_move_fn)(const fh_mode_step *step, fh_motion *motion);
typedef bool (*fh_mode_ends_fn)(const fh_mode_step *step, fh_motion *parting);

/* In each step the modes are asked in order: the active one whether it ends, and each other whether it begins. The
 * first that begins or goes on moves the character, so a mode interrupts those after it. If none does, it is on foot.
 * Your modes come in order of key, before the built-in ones. Any callback may be null. */
typedef struct fh_mode_def {
    uint32_t key;        /* Not zero. It names the mode in snapshots, so keep it the same in every build. */
    uint32_t state_size; /* Bytes. They are saved and hashed as they are: leave no padding, pointer or id in them. */
    bool yields;         /* false. It comes after the built-in modes, so that ladders and water interrupt it. */
    fh_mode_update_fn update; /* First, in every step, active or not: for timers. */
    fh_mode_begins_fn begins; /* Null: it never does. */
    /* A motion with a value out of range, such as NaN, is dropped: the mode ends, with FH_EVENT_MODE_FAILED. */
    fh_mode_move_fn move;
    /* If it does end, the step goes on with the `velocity`, `knockback`, `jumps` and `refills_air_jumps` of `parting`.
     * It is not called when the mode is interrupted, or at a respawn. Null: it ends when `begins` says no. */
    fh_mode_ends_fn ends;
    void *context;
} fh_mode_def;

FH_API fh_mode_def fh_default_mode_def(void);
/* Offers the mode to every character of the world, for as long as the world lasts. */
FH_API fh_result fh_world_add_mode(fh_world *world, const fh_mode_def *def);
/* These copy a character's state for one mode, between steps. `size` must be that mode's state_size. */
FH_API fh_result fh_character_get_mode_state(const fh_world *world, fh_character_id character, uint32_t key,
                                             void *state, uint32_t size);
FH_API fh_result fh_character_set_mode_state(fh_world *world, fh_character_id character, uint32_t key,
                                             const void *state, uint32_t size);

/* For callbacks: the nearest collider's face within 20 degrees of upright and within `reach` of the capsule, toward
 * `direction`, or all round if that is zero. The hit's normal is made level, and its distance is the gap.
 * FH_ERROR_NOT_FOUND if there is none. */
FH_API fh_result fh_mode_find_wall(const fh_mode_step *step, fh_vec3 direction, float reach, fh_hit *wall);

#ifdef __cplusplus
}
#endif

#endif
