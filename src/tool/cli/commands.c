#include "cli/commands.h"

#include "io/path.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>

static volatile sig_atomic_t interrupting_signal;

static void note_signal(int number) { interrupting_signal = number; }

/* Without SA_RESTART, so that a write that waits on a stalled pipe is ended too. */
static void catch_signals(void) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action = {0};
        /* One that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = note_signal};
            sigemptyset(&action.sa_mask);
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

bool command_interrupted(void) {
    static bool catching;
    if (!catching) {
        catching = true;
        catch_signals();
    }
    return interrupting_signal != 0;
}

void command_pass_on_interrupt(void) {
    if (interrupting_signal) {
        (void)signal(interrupting_signal, SIG_DFL);
        (void)raise(interrupting_signal);
    }
}

bool command_prepare_output(const struct scene *scene, const char *path, struct report *report) {
    for (size_t i = 0; path && i < scene->files.count; i++) {
        if (path_is_same_file(path, scene->files.items[i])) {
            return FAIL(report, whole_file(path),
                        "it is part of the scene, and would be written over; choose another name");
        }
    }
    /* Asking now has signals caught before there is a draft that they could leave behind. */
    (void)command_interrupted();
    return true;
}

bool command_print_summary(const struct options *options, const struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    FILE *file = options_write_to_stdout(options) ? stderr : stdout;
    size_t grounded = 0;
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_character_state state;
        grounded +=
            fh_character_get_state(simulation->world, simulation->characters[i], &state) == FH_OK && state.on_ground;
    }
    (void)fprintf(file,
                  "ticks       %" PRId64 " (%.10g s at %g Hz)\n"
                  "colliders   %zu\n"
                  "characters  %zu (%zu on the ground)\n"
                  "hash        %016" PRIx64 "\n",
                  simulation->tick, (double)simulation->tick / scene->world.tick_rate, scene->world.tick_rate,
                  simulation->colliders.count, scene->spawns.count, grounded, fh_world_hash(simulation->world));
    return (fflush(file) == 0 && !ferror(file)) ||
           FAIL(report, whole_file(NULL), "cannot write the summary: %s", strerror(errno));
}
