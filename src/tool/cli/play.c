/* foothold play: a scene in a window. */
#include "cli/commands.h"

#include "play/play.h"

int play_command(const struct options *options, struct report *report) {
    struct play play = {0};
    bool done = play_open(&play, &options->session, report) && play_until_over(&play, report) &&
                play_finish(&play, report) && command_print_summary(options, play.game.simulation, report);
    play_close(&play);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
