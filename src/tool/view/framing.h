/* Works the camera in a replay, where no player's hand keeps the character in view. */
#ifndef VIEW_FRAMING_H
#define VIEW_FRAMING_H

#include "view/viewpoint.h"

/* Swings the follow camera to where it has room. Call it after viewpoint_follow. */
void framing_find_room(struct viewpoint *viewpoint, const fh_world *world, float seconds);
/* Whether the middle of the player is in the picture, with no collider before it. */
bool framing_shows_player(const struct viewpoint *viewpoint, const fh_world *world, fh_pos feet, float aspect);

#endif
