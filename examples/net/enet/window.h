/* The client's window: the keys, and the level and the players in lines, seen from above and behind. */
#ifndef EXAMPLE_NET_WINDOW_H
#define EXAMPLE_NET_WINDOW_H

#include "game.h"

bool window_open(void);
fh_character_input window_input(void);
/* Returns false once the window has been closed. */
bool window_draw(const game *g, const fh_client *client, const fh_drawn_pose *poses, uint32_t count);

#endif
