/* FootholdCharacter3D: the library's whole character. character.c is its class, and character_step.c moves it. */
#ifndef FOOTHOLD_GODOT_CHARACTER_H
#define FOOTHOLD_GODOT_CHARACTER_H

#include "agent/agent.h"
#include "nodes/actions.h"

typedef enum front {
    FRONT_POSITIVE_Z,
    FRONT_NEGATIVE_Z,
    FRONT_NONE
} front;

typedef struct character {
    agent agent;
    fh_character_input input;
    bool auto_move, use_actions;
    uint32_t front;
    gd_path animator;
    stick_actions move_actions;
    gd_name jump_action, crouch_action, sprint_action, drop_action;
    bool has_complained;

    fh_character_state state; /* After its last move. */
    bool has_state;
    basis shown_turn; /* What was last written to the node, so that a script's change shows. */
    struct {
        bool is_set;
        fh_vec3 up;
        float max_slope, snap_distance;
    } shown;

    /* The CapsuleShape3D that it has while it has no other shape. */
    gd_object *capsule;
    int64_t capsule_owner;
} character;

extern const agent_kind CHARACTER_KIND;

/* Keeps CharacterBody3D's properties and the settings that mean the same in step. */
void character_share_settings(character *self);
/* Gives it its own capsule, or takes that away if it has other shapes. */
void character_keep_capsule(character *self);
void character_read_actions(character *self);
void character_move(character *self, double dt, bool by_hand);
/* Wakes it, for a call that changes it in the library. False, with a message, if that cannot be done. */
bool character_begin_change(character *self);
void character_end_change(character *self);
const char *animation_name(fh_animation animation);
const char *locomotion_name(fh_locomotion locomotion);

#endif
