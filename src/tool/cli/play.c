#include "cli/play.h"

#include "cli/commands.h"

#define SHORTEST_FRAME_MS 4 /* Without it, a display that does not pace the frames would have a whole core spin. */

static bool play_until_over(struct play *play, struct report *report) {
    if (play->display.draft && !play->unattended) {
        play_give_notice(play, "No graphics card, so this is a draft picture. F10 changes it");
    }
    Uint64 last = SDL_GetPerformanceCounter();
    while (!play_is_over(play) && !command_interrupted()) {
        Uint64 now = SDL_GetPerformanceCounter();
        Uint64 frame_end = SDL_GetTicks64() + SHORTEST_FRAME_MS;
        if (!play_update(play, (double)(now - last) / (double)SDL_GetPerformanceFrequency(), report)) {
            return false;
        }
        last = now;
        if (play->unattended) {
            continue;
        }
        if (!play_draw(play, report)) {
            return false;
        }
        display_show(&play->display);
        Uint64 drawn = SDL_GetTicks64();
        SDL_Delay(drawn < frame_end ? (Uint32)(frame_end - drawn) : 0);
    }
    /* Ctrl-C is one way to stop playing, but a picture of some other moment is not the one that was asked for. */
    return !play->unattended || play_is_over(play) ||
           FAIL(report, whole_file(NULL), "interrupted; nothing was written");
}

int play_command(const struct options *options, struct report *report) {
    struct play play = {0};
    bool done = play_open(&play, options, report) && play_until_over(&play, report) && play_finish(&play, report) &&
                command_print_summary(options, play.game.simulation, report);
    play_close(&play);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
