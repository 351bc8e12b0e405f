/* Reading the input actions that a node's properties name. */
#ifndef FOOTHOLD_GODOT_ACTIONS_H
#define FOOTHOLD_GODOT_ACTIONS_H

#include "engine/classes.h"

/* Four actions that make a stick. */
typedef struct stick_actions {
    gd_name left, right, forward, back;
} stick_actions;

/* False for an empty name, and for one that the Input Map lacks, which is logged unless `has_complained`. */
bool is_action(instance *self, const gd_name *action, bool *has_complained);
/* False unless all four are actions. */
bool read_stick(instance *self, const stick_actions *actions, bool *has_complained, fh_stick *stick);

#endif
