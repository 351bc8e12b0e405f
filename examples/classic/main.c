/* Runs the classic controller up a ramp with one jump on the way, off its top, and back to the start. */
#include "classic.h"

#include <stdio.h>

int main(void) {
    static const char *const clips[] = {"idle", "run", "jump", "fall"};
    classic_level level;
    bool ready = classic_level_create(&level);
    classic_player player = {.in_air = false};
    for (int tick = 1; tick <= 14 * CLASSIC_TICK_RATE && ready; tick++) {
        classic_keys keys = {.d = tick < 12 * CLASSIC_TICK_RATE, .jump = tick == 140, .camera_forward = {0, 0, -1}};
        classic_level_tick(&level);
        classic_tick(&player, level.world, keys);
        if (tick % CLASSIC_TICK_RATE == 0) {
            printf("%2d s  x %5.2f  y %6.2f  %s\n", tick / CLASSIC_TICK_RATE, player.feet.x, player.feet.y,
                   clips[player.animation]);
        }
    }
    if (!ready) {
        printf("%s\n", fh_world_error(level.world));
    }
    fh_world_destroy(level.world);
    return !ready;
}
