/* What a character holds between steps, and the parts of its step. */
#ifndef FOOTHOLD_CHARACTER_CHARACTER_H
#define FOOTHOLD_CHARACTER_CHARACTER_H

#include "foothold/mode.h"
#include "mover/mover.h"

/* Longer than any timer's setting: what a timer holds while it is not running. */
#define LONG_AGO 1e6F

/* What is left of a difference in velocity after one step, kept for the last step length and response time. */
typedef struct decay {
    float dt, response_time;
    float left;
    float mean_left; /* Over the step. */
} decay;

/* m/s along each axis: above what any step can reach, and low enough that no step overflows from it. */
#define FASTEST_OWN_SPEED (100 * FH_MAX_SPEED)
#define LARGEST_GRAVITY_SCALE 1e3F

static inline bool is_animation(uint32_t value) {
    return value <= FH_ANIMATION_SLIDE || (value >= FH_ANIMATION_CUSTOM && value <= FH_ANIMATION_LAST_CUSTOM);
}

#define MODE_STATE_ALIGNMENT 8U
#define MAX_BUILT_IN_MODES 16U
/* Room for the built-in modes' state, in bytes, and for the modes that have any. No snapshot depends on either. */
#define MAX_BUILT_IN_STATE 128U
#define MAX_BUILT_IN_SLOTS 6U

/* Says that one mode's state comes next in a store. */
typedef struct mode_slot {
    uint32_t key, size;
} mode_slot;

typedef struct mode_word {
    _Alignas(MODE_STATE_ALIGNMENT) uint8_t bytes[MODE_STATE_ALIGNMENT];
} mode_word;

typedef struct character_data {
    uint32_t generation; /* Its mover's. Any other value means that the mover has no character. */
    fh_character_input input;
    fh_locomotion locomotion;
    fh_vec3 velocity;
    fh_vec3 knockback;
    /* The velocity that walls have taken, which fades as steering gives it back. The character still presses with it,
     * or it could push no crate. */
    fh_vec3 strain;
    fh_vec3 facing;
    float since_ground, since_press; /* s */
    uint32_t air_jumps_used;
    uint32_t buttons_held;
    uint32_t mode;   /* The key of the user's mode that moves it, or 0. */
    float mode_time; /* s in its present mode. On foot it is 0. */
    bool jump_was_held;
    bool may_cut_jump;
    bool met_floor;   /* In its last step off its feet. */
    bool left_ladder; /* It let go, and does not take hold again while it rises. */
    bool was_at_wall, was_at_ceiling, was_crushed;
    bool launched; /* The caller has set the velocity, so an upward part is meant and is not a change of up. */
    fh_animation animation;
    float animation_phase;
    fh_vec3 world_velocity;
    bool on_wall;
    bool has_built_in_state; /* It has stepped with a built-in mode switched on. Until then that state is zeros. */
    uint16_t modes_on;       /* The switch_bit of each built-in mode that the settings switch on. A cache. */
    fh_wall wall;
    uint32_t events;
    float impact_speed;
    decay decay;

    fh_character_settings settings; /* Its `mover` part is zeros: the mover holds that. */

    /* Most steps read nothing from here on. */
    fh_pos respawn_point;
    fh_vec3 steep_face; /* With keep_slide_speed, the normal of what its last step slid down. Or zero. */
    /* The two stores that mode_state.c describes. */
    uint32_t mode_slot_count, built_in_slot_count, built_in_word_count;
    mode_slot mode_slots[FH_MAX_MODE_STATE / MODE_STATE_ALIGNMENT];
    mode_slot built_in_slots[MAX_BUILT_IN_SLOTS];
    _Alignas(MODE_STATE_ALIGNMENT) uint8_t mode_state[FH_MAX_MODE_STATE];
    mode_word built_in_state[MAX_BUILT_IN_STATE / MODE_STATE_ALIGNMENT];
} character_data;

typedef struct registered_mode {
    fh_mode_def def;
    uint32_t offset; /* In each character's store. */
    fh_locomotion locomotion;
    uint32_t switch_bit; /* Zero if it is always on. */
} registered_mode;

typedef struct character_layer {
    mover_layer below;
    character_data *characters; /* By the index of their movers. */
    uint32_t character_capacity;
    uint32_t mode_count, built_in_count;
    registered_mode modes[FH_MAX_MODES];                /* The user's, in order of key. */
    registered_mode built_in_modes[MAX_BUILT_IN_MODES]; /* In the order in which they are asked. */
} character_layer;

#define characters_of(world) LAYER_OF(character_layer, world)

void fh_characters_release(fh_world *world);
void fh_characters_step(fh_world *world);

static inline bool has_character(const fh_world *world, uint32_t index) {
    return index < characters_of(world)->character_capacity &&
           slot_matches(&space_of(world)->capsule_slots, index, characters_of(world)->characters[index].generation);
}

static inline fh_result find_character(const fh_world *world, fh_character_id character, bool others_set) {
    fh_result result = FIND_SLOT(world, capsule_slots, character, others_set);
    return result == FH_OK && !has_character(world, character.index) ? FH_ERROR_STALE_ID : result;
}

#define CHECK_CHARACTER(world, character, others)                                                                      \
    explain_slot(world, find_character(world, character, others), "character", #others)

/* One step of one character, in world axes, with its velocity split along its up. */
typedef struct stepper {
    fh_world *world;
    uint32_t index;
    scratch *memory;
    character_data *character;
    const mover_data *mover;
    float dt;
    fh_vec3 up;
    fh_vec3 move;   /* The steering, level and no longer than 1. */
    fh_vec3 level;  /* Velocity. */
    fh_vec3 strain; /* The character's, for as long as it steers. */
    float rise;     /* Speed along up. */
    bool on_ground;
    bool jump_pressed;
    bool coasts; /* Nothing steers or drags the velocity. */
    float gravity, max_fall_speed;
    fh_vec3 must_face;       /* Zero, unless the way of moving decides. */
    const fh_motion *motion; /* What a mode asked for. Null on foot. */
    move_exchange met;       /* Set by the move. */
} stepper;

/* A level velocity leans off the plane by up to this share of its length through rounding alone. */
#define LEVEL_TOLERANCE 1e-5F

static inline fh_vec3 own_velocity(const stepper *s) { return vec_along(s->level, s->up, s->rise); }

static inline void set_own_velocity(stepper *s, fh_vec3 velocity) {
    s->rise = vec_dot(velocity, s->up);
    s->level = vec_along(velocity, s->up, -s->rise);
}

/* For a velocity that the game or a mode has set: an upward part leaves the ground, with no coyote time. */
static inline void take_off_if_rising(stepper *s) {
    if (s->rise > LEVEL_TOLERANCE * vec_length(s->level)) {
        s->on_ground = false;
        s->character->since_ground = LONG_AGO;
    }
}

static inline void absorb_knockback(stepper *s) {
    s->level = vec_shorten(vec_add(s->level, vec_reject(s->character->knockback, s->up)), FH_MAX_SPEED);
    s->character->knockback = vec_zero();
}

/* The share of air.gravity that an input asks for. */
static inline float gravity_share(const fh_character_input *input) {
    return input->no_gravity ? 0 : input->owns_velocity && input->gravity_scale != 0 ? input->gravity_scale : 1;
}

static inline float sprint_scale(const character_data *character) {
    return character->input.sprint ? character->settings.walk.sprint_speed_scale : 1;
}

/* ---- run.c ---- */
/* Takes `velocity` toward `wanted` over the step, and returns the displacement. */
fh_vec3 fh_approach(stepper *s, fh_vec3 *velocity, fh_vec3 wanted, float response_time);
/* Steers the level velocity over the step, and returns the displacement. */
fh_vec3 fh_run_level(stepper *s);
/* A response time on the ground that it stands on. */
float fh_with_grip(const stepper *s, float response_time);

/* ---- jump.c ---- */
/* Uses up the press, for a jump whose velocity has been set. */
void fh_note_jump(stepper *s);
void fh_try_jump(stepper *s);
/* What fh_try_jump will find in this step: a press that is new or buffered, and ground or coyote time. */
bool fh_is_jump_wanted(const stepper *s);
bool fh_can_jump(const stepper *s);
/* Applies gravity over the step, and returns the height gained. */
float fh_fall_freely(stepper *s);

/* ---- impulse.c ---- */
void fh_add_impulse(character_data *character, fh_vec3 up, fh_vec3 impulse);
fh_vec3 fh_knock_back(stepper *s);
/* After the move: walls take from the knockback, and a launch pad gives more. */
void fh_update_impulses(stepper *s);

/* ---- momentum.c ---- */
/* The level part of the acceleration that slope_acceleration gives on this ground. */
fh_vec3 fh_slope_pull(const stepper *s);
/* These two change the level velocity over the step, and return the displacement. */
fh_vec3 fh_accelerate_in_air(stepper *s);
fh_vec3 fh_coast(stepper *s);
bool fh_is_above_launch_speed(const stepper *s);
/* The upward speed that its level velocity has along a floor. */
float fh_rise_along(const stepper *s, fh_vec3 floor);
/* The upward speed with which the last move left the ground along its slope. */
float fh_rise_off_crest(const stepper *s);
/* After a move that fell short of `planned`, slows the level velocity to the speed that it really made that way. */
void fh_clip_to_walls(stepper *s, fh_vec3 planned);
/* After a move, takes from the whole velocity what goes into the contacts. */
void fh_deflect(stepper *s, bool by_floors);
/* On landing. `before` is how it really moved in the step before, relative to what carried it. */
void fh_keep_slide_speed(stepper *s, fh_vec3 before);
/* After a move, the normal of a steep face that it is sliding down. Or zero. */
fh_vec3 fh_steep_face(const stepper *s);

/* ---- move.c ---- */
/* The two ways to move the mover. Each leaves the velocity as it is at the step's end. */
void fh_move_on_foot(stepper *s);
void fh_move_freely(stepper *s);

/* ---- facing.c ---- */
void fh_turn(stepper *s);
fh_vec3 fh_facing_of_yaw(const mover_data *mover, float yaw);
float fh_yaw_of_facing(const mover_data *mover, fh_vec3 facing);

/* ---- animation.c ---- */
void fh_animate(const stepper *s);

/* ---- puppet.c ---- */
/* A puppet's step: it stays where it is, and takes the pose of one that moved there at its velocity. */
void fh_pose_puppet(stepper *s);

/* ---- step.c ---- */
/* Changes only the character and its mover, so it may run for many characters at once. */
void fh_character_run(fh_world *world, uint32_t index, float dt, scratch *memory);

/* ---- settings.c ---- */
bool fh_character_check_settings(fh_world *world, const fh_character_settings *settings);
bool fh_character_check_input(fh_world *world, const fh_character_input *input);
fh_character_settings fh_character_settings_of(const character_data *character, const fh_mover_settings *mover);
/* All but the mover's. */
void fh_character_apply_settings(const fh_world *world, character_data *character,
                                 const fh_character_settings *settings);

#endif
