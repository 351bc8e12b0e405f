/* The addon's classes. */
#ifndef FOOTHOLD_GODOT_NODES_H
#define FOOTHOLD_GODOT_NODES_H

#include "engine/classes.h"

extern class_def body_class, character_class, camera_class, surface_class, navigation_class, navigator_class,
    net_server_class, net_client_class;

#endif
