/* FootholdSurface: says what its parent is to characters. */
#include "engine/properties.h"
#include "nodes/nodes.h"
#include "world/space.h"

#include <string.h>

typedef struct surface_node {
    instance base;
    surface surface;
} surface_node;

static void notify(void *self, int32_t what) {
    surface *own = &((surface_node *)self)->surface;
    gd_object *node = ((instance *)self)->object;
    gd_object *parent = what == NOTIFICATION_ENTER_TREE ? gd_Node_get_parent(node) : NULL;
    if (parent) {
        own->owner = engine.id_of(parent);
        own->area = is_a(parent, "Area3D") ? gd_CollisionObject3D_get_rid(parent) : 0;
        surface_show(own);
    } else if (what == NOTIFICATION_EXIT_TREE) {
        surface_hide(own);
        own->owner = 0;
    }
}

static void changed(void *self, const property_def *property) {
    (void)property;
    surface *own = &((surface_node *)self)->surface;
    if (own->owner) {
        surface_show(own);
    }
}

static void warn(void *self, gd_packed *warnings) {
    gd_object *parent = gd_Node_get_parent(((instance *)self)->object);
    bool is_volume = ((surface_node *)self)->surface.settings.volume != FH_VOLUME_PLAIN;
    if (is_a(parent, "Area3D")) {
        if (!is_volume) {
            add_warning(warnings, "Under an Area3D it does nothing until Volume is Ladder or Water.");
        }
    } else if (!is_a(parent, "PhysicsBody3D") && !is_a(parent, "GridMap") &&
               !(is_a(parent, "CSGShape3D") && gd_CSGShape3D_is_root_shape(parent))) {
        add_warning(warnings, "Make it a child of a physics body, an Area3D, a GridMap or a topmost CSG shape.");
    } else if (is_volume) {
        add_warning(warnings, "Only an Area3D can be water or a ladder.");
    }
}

static bool is_of_surface(const char *name) {
    return strncmp(name, "surface.", strlen("surface.")) == 0 || strcmp(name, "volume") == 0;
}

static void list_properties(property_list *list) {
    add_fields(list, FH_FIELDS_COLLIDER, offsetof(surface_node, surface.settings), is_of_surface);
}

static const method_def METHODS[] = {WARNINGS_METHOD, {0}};

class_def surface_class = {
    .name = "FootholdSurface",
    .parent = "Node",
    .brief = "Makes its parent ice, a conveyor, a launch pad, a one-way floor, water or a ladder.",
    .help =
        "Add it as a child of a physics body, a [GridMap] or a topmost CSG shape. For water or a ladder, add it to an "
        "[Area3D] with a convex shape, and set [member volume]. Its vectors are in the parent's axes.\n"
        "A [FootholdCharacter3D] obeys all of it. A [FootholdBody3D], whose script sets its velocity, obeys all but "
        "[member grip] and [member volume].",
    .size = sizeof(surface_node),
    .list_properties = list_properties,
    .methods = METHODS,
    .notify = notify,
    .changed = changed,
    .warn = warn};
