#include "nodes/actions.h"

/* Godot then takes the dead zone from the actions. */
#define OWN_DEAD_ZONE (-1)

bool is_action(instance *self, const gd_name *action, bool *has_complained) {
    bool exists = action->opaque && gd_InputMap_has_action(action);
    if (action->opaque && !exists && !*has_complained) {
        char name[TEXT_SIZE];
        text_of(TYPE(STRING_NAME), action, name);
        log_error(self->object, "It reads an action that is not in Project Settings > Input Map", name);
        *has_complained = true;
    }
    return exists;
}

bool read_stick(instance *self, const stick_actions *actions, bool *has_complained, fh_stick *stick) {
    if (!is_action(self, &actions->left, has_complained) || !is_action(self, &actions->right, has_complained) ||
        !is_action(self, &actions->forward, has_complained) || !is_action(self, &actions->back, has_complained)) {
        return false;
    }
    gd_vector2 tilt =
        gd_Input_get_vector(&actions->left, &actions->right, &actions->back, &actions->forward, OWN_DEAD_ZONE);
    *stick = (fh_stick){tilt.x, tilt.y};
    return true;
}
