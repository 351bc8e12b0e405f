/* Sends the calls of one of Godot's own methods to a function of ours.
 *
 * GDScript and C# bind a call on a variable of a class's type straight to that class's method, whatever the object is.
 * Godot offers no way to override such a method, so this replaces the C++ function that the method's bind calls. */
#ifndef FOOTHOLD_GODOT_REDIRECT_H
#define FOOTHOLD_GODOT_REDIRECT_H

#include "engine/engine.h"

/* Stands for any function that takes only the object. */
typedef void (*any_function)(void);

/* Put this on a replacement. C++ takes a method's address that is odd for an entry in the object's virtual table, and a
 * build that is not optimised may put a function at one. */
#ifdef __GNUC__
#define REPLACEMENT __attribute__((aligned(16)))
#else
#define REPLACEMENT
#endif

/* For a method of CharacterBody3D that the addon calls. Sets `original` before any call can reach `replacement`.
 * Does nothing where a trial shows that binds are laid out in another way. */
void redirect(const char *method, any_function replacement, any_function *original);
void undo_redirect(const char *method, any_function *original);

#endif
