/* The stage of a mantle in which the character hangs and shimmies. `to_target` and `toward` come from fh_locate_grip.
 */
#ifndef FOOTHOLD_CHARACTER_MODES_HANG_H
#define FOOTHOLD_CHARACTER_MODES_HANG_H

#include "character/modes/grip.h"

/* These three return whether they did it. A ledge that is too low to hang from is left to be climbed at once. */
bool fh_begin_hang(const fh_mode_step *step, const ledge *found);
bool fh_hang_again(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward);
bool fh_pull_up(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward);

void fh_hang(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, fh_motion *motion);
bool fh_hang_ends(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward);

#endif
