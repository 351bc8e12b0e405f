/* Turns a target or a maneuver into input, one tick at a time. The search and the routes share it, so that a follower
 * does what was surveyed. */
#ifndef FOOTHOLD_NAVIGATION_PILOT_H
#define FOOTHOLD_NAVIGATION_PILOT_H

#include "navigation/map.h"

/* What the pilot knows of its character between two ticks. */
typedef struct senses {
    uint64_t tick;
    fh_pos at;
    fh_vec3 up;
    fh_vec3 velocity, knockback;
    fh_vec3 carried;
    fh_vec3 overhang; /* From the edge that it stands on to its feet, level. Zero on a face. */
    fh_vec3 wall;     /* The level normal of a wall that it presses on, or zero. */
    fh_pos ground_point;
    float grip;
    fh_vec3 real_velocity; /* Over the last tick, blocked as it was, and with what carried it. */
    uint32_t frame;        /* Of its ground. */
    uint32_t wall_frame;
    uint32_t events;
    bool on_ground, on_one_way, swimming, climbing, mantling, crouched, crushed;
    bool crowded;  /* It presses on another character. */
    bool on_mover; /* It stands on other characters. */
} senses;

static inline bool is_supported(const senses *now) {
    return (now->on_ground || now->swimming) && !(now->events & FH_EVENT_LAUNCHED);
}

static inline bool is_out_of_level(const nav_map *map, const senses *now) {
    return (now->events & FH_EVENT_RESPAWNED) ||
           (vec_equal(now->up, map->scale.up) && pos_dot(now->at, pos_of(now->up)) < map->lowest);
}

fh_result fh_sense(const nav_map *map, const fh_world *world, fh_character_id character, uint64_t tick, senses *now);

typedef struct target {
    fh_pos point; /* In the frame. */
    uint32_t frame;
    uint32_t buttons;
    bool with_depth; /* A swimmer makes for its height too. Otherwise it floats up. */
    bool passing;    /* It does not slow down for it. */
} target;

/* The part of the way to the target that steering can close. */
fh_vec3 fh_offset_to(const nav_map *map, const senses *now, const target *to);
fh_character_input fh_steer(const nav_map *map, const senses *now, const target *to);
/* It is within `distance` of the target, and has all but stopped. */
bool fh_rests_at(const nav_map *map, const senses *now, const target *to, float distance);

/* Notices when a character gets nowhere. Zeros start it. */
typedef struct headway {
    fh_vec3 mark; /* The offset to the target when it last got somewhere. */
    uint32_t ticks;
} headway;

bool fh_is_held_up(const nav_map *map, const senses *now, headway *watch, fh_vec3 offset);

typedef enum pilot_stage {
    STAGE_PREPARE,
    STAGE_APPROACH,
    STAGE_FLIGHT,
    STAGE_ARRIVED, /* At the aim, on foot. This and those after it are ends. */
    STAGE_HELD_UP,
    STAGE_LANDED,
    STAGE_LAUNCHED, /* By a pad that it did not mean to use. */
    STAGE_FAILED
} pilot_stage;

/* Zeros start a maneuver. */
typedef struct pilot {
    headway watch;
    fh_vec3 rebound;   /* Where it heads after a jump off a wall, or zero. */
    float jump_height; /* Above the start, of the last jump. */
    uint32_t ticks, air_ticks;
    uint8_t stage;
    uint8_t presses;
    bool pressing;
    bool past_top, swerved;
    bool launched;
    bool let_go; /* It was stuck in the air, and has stopped steering. */
} pilot;

/* `from` is where it begins. False, with no input, if the maneuver has ended. */
bool fh_pilot(const nav_map *map, const target *from, const maneuver *how, const senses *now, pilot *state,
              fh_character_input *input);

#endif
