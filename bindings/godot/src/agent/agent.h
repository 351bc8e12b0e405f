/* What FootholdBody3D and FootholdCharacter3D share: a node of Godot's that the library moves.
 *
 * An agent that is being moved is awake, and has a mover. One that is left alone falls asleep, and is then one more of
 * Godot's bodies to the others. */
#ifndef FOOTHOLD_GODOT_AGENT_H
#define FOOTHOLD_GODOT_AGENT_H

#include "agent/fit.h"
#include "engine/body_fields.h"
#include "engine/classes.h"
#include "world/space.h"

/* Each is logged once, and again only after it has been put right. */
typedef enum complaint {
    COMPLAINT_NO_TREE = 1,
    COMPLAINT_THREAD = 2,
    COMPLAINT_DELTA = 4,
    COMPLAINT_TRANSFORM = 8,
    COMPLAINT_VELOCITY = 16,
    COMPLAINT_SHAPE = 32,
    COMPLAINT_SETTINGS = 64,
    COMPLAINT_BASE_MOVE = 128,
    COMPLAINT_EXCEPTION = 256,
    COMPLAINT_UNHONOURED = 512,
    COMPLAINT_INPUT = 1024
} complaint;

typedef struct agent agent;

/* One of the two is set. */
typedef struct touch {
    fh_collider_id collider;
    fh_mover_id mover;
} touch;

/* How the two classes differ. */
typedef struct agent_kind {
    bool is_character;
    /* Brings `settings` up to date, and fits the capsule. False if there is no capsule. */
    bool (*configure)(agent *self, const basis *turn, fit *fitted);
    /* These may be null. The first runs when an agent that is awake has been followed. */
    void (*followed)(agent *self, const basis *turn, bool has_woken);
    void (*restored)(agent *self);
} agent_kind;

struct agent {
    instance base;
    const agent_kind *kind;
    fh_character_settings settings; /* A body has only the mover's. */
    bool settings_changed;
    float push_force, smoothing_time;

    space *space; /* Null outside the tree, and in the editor. */
    body_fields *fields;
    gd_packed slides;
    occupant occupant;
    fh_character_id character;
    watch watch;
    own_shapes shapes;
    uint64_t key;
    uint32_t complaints;
    bool is_awake, is_new;
    bool is_exact; /* Its capsule is its shape. */

    fh_vec3 origin;     /* Of the node, when it was last read or written. */
    fh_vec3 to_feet;    /* From there. */
    fh_vec3 moved_from; /* What the last move left in previous_position. */
    fh_vec3 up;
    bool was_placed;            /* A script has moved it since its last move. */
    touch touches[MOST_SLIDES]; /* What each slide collision was with. */
    float step_offset;
    float own_dt; /* Of its last move by hand, or 0. */

    uint64_t tick;  /* The last that has carried it. */
    bool has_moved; /* In that tick. */
    bool is_replaying;
    uint32_t idle_ticks;
    /* While others replay, how it was before their ticks carried it. It has no bytes if nothing can have. */
    bool is_held;
    void *held;
    size_t held_size;
};

typedef enum readiness {
    AGENT_REFUSED, /* The cause has been logged. */
    AGENT_FREE,    /* It has no shape, or is disabled, so nothing is in its way. */
    AGENT_READY
} readiness;

/* ---- agent.c ---- */

void agent_notify(agent *self, const agent_kind *kind, int32_t what);
/* Logs the message if `holds` is false, and returns `holds`. */
bool agent_require(agent *self, bool holds, complaint which, const char *message);
/* The same for the result of giving the library its settings. */
bool agent_is_accepted(agent *self, fh_result result);
/* Whether it can be used now. `fields` and `space` are then set. */
bool agent_is_usable(agent *self);
void agent_notice_base_move(agent *self);
void agent_read_layers(const agent *self, uint32_t *layer, uint32_t *mask);
/* Makes the mover with its feet there, and neither looks around it nor settles it. */
bool agent_wake(agent *self, fh_pos feet);
void agent_sleep(agent *self);
/* Has the space know all that lies within `reach` of the capsule with its feet there. */
void agent_look_around(agent *self, fh_pos feet, float reach, bool again);
void agent_aim_watch(agent *self, fh_pos feet, float reach);
/* These change one of `settings`, and note that it has changed. */
void keep_float(agent *self, float *setting, float value);
void keep_bool(agent *self, bool *setting, bool value);

/* ---- follow.c ---- */

/* Takes up all that has changed in the node, waking it or putting it to sleep. */
readiness agent_follow(agent *self);
void agent_write_origin(agent *self, fh_vec3 origin);

/* ---- shape_advice.c ---- */

/* Reads the node's collision shapes and fits a capsule to them. */
bool agent_fit(agent *self, const basis *turn, fh_vec3 up, bool floats, fit *fitted);
/* For the class's `warn`. */
void agent_warn_of_shapes(agent *self, bool floats, gd_packed *warnings);

/* ---- tick.c ---- */

/* Begins this physics frame's tick, unless it has begun. A `dt` of 0 means the frame's own. */
void tick_begin_frame(space *s, float dt);
/* All that comes before a move of `dt` seconds that goes up to `reach`. A move `by_hand` always gets a tick of its own.
 * With AGENT_READY, `start` is set, and agent_end_move must follow. */
readiness agent_begin_move(agent *self, double dt, bool by_hand, float reach, fh_mover_state *start);
void agent_end_move(agent *self);
/* Undoes what others' replays did to it. */
void agent_release_hold(agent *self, bool restores);

/* ---- report.c ---- */

/* Fills in what is_on_floor, get_slide_collision and the like answer. Returns whether there is a slide collision. */
bool report_contacts(agent *self, const fh_move_result *result, fh_vec3 wish, bool presses_floor);
/* Changes only the answers about the floor. */
void report_floor(agent *self, const fh_ground *ground);
/* Fills in which of Godot's bodies was touched, and how it moves at `hit->position`. False if it is gone. */
bool identify(const agent *self, touch touched, motion_collision *hit);
/* Makes `hit` slide collision number `index`. Call show_slides after the last. */
void report_slide(agent *self, uint32_t index, touch touched, const motion_collision *hit, fh_vec3 travel,
                  fh_vec3 remainder);
void report_nothing(agent *self);
/* Moves the node to `origin`, and notes the motion. */
void report_motion(agent *self, fh_vec3 origin, fh_vec3 own_motion, float dt);
void push_rigid_bodies(agent *self, const fh_move_result *result, fh_vec3 velocity, float dt);
void smooth_steps(agent *self, float stepped_height, float dt);
void add_agent_properties(property_list *list, double push_force);
void get_step_smoothing_offset(void *self, const void *const *arguments, void *result);

/* ---- snapshot.c ---- */

void save_snapshot(void *self, const void *const *arguments, void *result);
void restore_snapshot(void *self, const void *const *arguments, void *result);

/* The rows that both classes have. */
#define AGENT_METHODS                                                                                                  \
    {"get_step_smoothing_offset",                                                                                      \
     get_step_smoothing_offset,                                                                                        \
     TYPE(VECTOR3),                                                                                                    \
     {{0}},                                                                                                            \
     "A stair lifts the body at once. Add this offset to the position of a camera or a mesh, and stairs look like a "  \
     "slope. It is in global axes, and fades over [member step_smoothing_time]."},                                     \
        {"save_snapshot",                                                                                              \
         save_snapshot,                                                                                                \
         TYPE(PACKED_BYTE_ARRAY),                                                                                      \
         {{0}},                                                                                                        \
         "Returns the node's transform, its velocity and all else that decides its next move, for "                    \
         "[method restore_snapshot]. Your script's variables and the collision shapes are not in it."},                \
        {"restore_snapshot",                                                                                           \
         restore_snapshot,                                                                                             \
         TYPE(BOOL),                                                                                                   \
         {{"snapshot", TYPE(PACKED_BYTE_ARRAY)}},                                                                      \
         "Puts the node back as it was saved. Each move that follows in this frame replays one tick, with moving "     \
         "platforms where they were then, for up to 127 ticks. Returns [code]false[/code], logs why and changes "      \
         "nothing "                                                                                                    \
         "if the bytes are damaged or are of another node."},                                                          \
        WARNINGS_METHOD

#endif
