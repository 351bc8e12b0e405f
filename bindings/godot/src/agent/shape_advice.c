/* Fits an agent to its shapes, and tells the user where that falls short. */
#include "agent/agent.h"

#include <stdio.h>

#define SHAPE_MESSAGE "It has no collision shape with a thickness of 2 mm or more, so it passes through everything."

bool agent_fit(agent *self, const basis *turn, fh_vec3 up, bool floats, fit *fitted) {
    own_shapes_read(&self->shapes, &self->space->store, self->base.object, self->occupant.rid);
    bool fits = fit_capsule(&self->shapes.outline, turn, up, floats, self->fields->margin, fitted);
    /* Games disable a body's shapes on purpose, and may give it one long before they move it. */
    bool is_disabled = self->shapes.count > 0 && self->shapes.outline.count == 0 && self->shapes.items[0].disabled;
    agent_require(self, fits || is_disabled || self->space->is_syncing, COMPLAINT_SHAPE, SHAPE_MESSAGE);
    return fits;
}

void agent_warn_of_shapes(agent *self, bool floats, gd_packed *warnings) {
    gd_object *node = self->base.object;
    shape_store store = {0};
    own_shapes own = {0};
    own_shapes_read(&own, &store, node, gd_CollisionObject3D_get_rid(node));
    transform now = gd_Node_is_inside_tree(node) ? gd_Node3D_get_global_transform(node) : gd_Node3D_get_transform(node);
    fit fitted;
    if (fit_capsule(&own.outline, &now.basis, gd_CharacterBody3D_get_up_direction(node), floats, 0, &fitted)) {
        if (!fitted.is_exact) {
            char text[TEXT_SIZE];
            (void)snprintf(text, sizeof text,
                           "Foothold moves a capsule, so it has fitted one inside this body's shapes: %.2f m wide and "
                           "%.2f m tall. What lies outside it can enter walls. Use one upright CapsuleShape3D, "
                           "CylinderShape3D or SphereShape3D for an exact fit.",
                           2 * fitted.radius / RADIUS_PER_REACH,
                           fitted.height + 2 * fitted.radius * (1 / RADIUS_PER_REACH - 1));
            add_warning(warnings, text);
        }
    } else if (own.outline.count > 0) {
        add_warning(warnings, SHAPE_MESSAGE);
    }
    own_shapes_clear(&own, &store);
    shapes_trim(&store, true);
}
