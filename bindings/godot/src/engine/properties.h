/* Reading, writing and showing the properties of a class's table. */
#ifndef FOOTHOLD_GODOT_PROPERTIES_H
#define FOOTHOLD_GODOT_PROPERTIES_H

#include "engine/classes.h"

void property_start(const property_def *property, instance *self);
void property_end(const property_def *property, instance *self);
void property_get(const property_def *property, const instance *self, void *value);
/* False, with a message, for a value that is out of its range. */
bool property_set(const property_def *property, instance *self, const void *value);
/* Returns Godot's PropertyHint, and writes its text. */
uint32_t property_hint(const property_def *property, char text[TEXT_SIZE]);

/* Adds a property for each of the library's fields that `wanted` accepts, in a struct at `offset`. */
void add_fields(property_list *list, fh_field_group group, size_t offset, bool (*wanted)(const char *name));
/* The comment on a member of one of the library's structs, such as "fh_camera_settings" and "distance". */
const char *field_help(const char *struct_name, const char *member);

#endif
