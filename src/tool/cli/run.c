/* foothold run: a scene, stepped with no display. */
#include "cli/commands.h"

#include "cli/progress.h"
#include "io/interrupt.h"
#include "sim/outputs.h"
#include "sim/trace.h"

#include <inttypes.h>
#include <unistd.h>

#define STEPS_BETWEEN_CLOCK_READS 1000 /* of a character, since reading the clock costs a good part of one */

/* A replay may be of a fall, which the summary alone would not show. */
static void mention_fall(const struct simulation *simulation, FILE *file) {
    fh_character_events events = {0};
    fh_character_get_events(simulation->world, simulation->characters[0], &events);
    if (events.flags & FH_EVENT_RESPAWNED) {
        (void)fprintf(file, "fall        %s fell out of the level, and was put back at %.2f s\n",
                      simulation->scene->spawns.items[0].name,
                      (double)simulation->tick / simulation->scene->world.tick_rate);
    }
}

/* `trace` and `notes` may be null. */
static bool simulate(struct simulation *simulation, const struct input_script *script, int64_t last_tick,
                     struct output *trace, FILE *notes, struct report *report) {
    bool shows_progress = isatty(STDERR_FILENO) && !(trace && isatty(fileno(trace->file)));
    struct progress progress = progress_begin(shows_progress ? stderr : NULL, last_tick, progress_clock());
    int64_t clock_interval = 1 + STEPS_BETWEEN_CLOCK_READS / (int64_t)simulation->scene->spawns.count;
    bool going = !trace || trace_write_tick(trace, simulation, report);
    while (going && simulation->tick < last_tick && !interrupted()) {
        going = simulation_replay(simulation, script, NULL, report) && simulation_step(simulation, report) &&
                (!trace || trace_write_tick(trace, simulation, report));
        if (notes) {
            mention_fall(simulation, notes);
        }
        if (shows_progress && simulation->tick % clock_interval == 0) {
            progress_update(&progress, simulation->tick, progress_clock());
        }
    }
    progress_end(&progress);
    if (interrupted()) {
        return FAIL(report, whole_file(NULL), "interrupted at tick %" PRId64 " of %" PRId64 "%s", simulation->tick,
                    last_tick, trace && trace->draft ? ", so the trace was not written" : "");
    }
    return going;
}

static bool simulate_with_trace(struct simulation *simulation, const struct input_script *script, int64_t last_tick,
                                const char *path, FILE *notes, struct report *report) {
    struct output trace;
    if (!outputs_prepare(simulation->scene, path, report) || !output_open(&trace, path, report)) {
        return false;
    }
    trace_write_header(&trace);
    bool done = simulate(simulation, script, last_tick, &trace, notes, report) && output_commit(&trace, report);
    output_abandon(&trace);
    return done;
}

int run_command(const struct options *options, struct report *report) {
    struct scene *scene = scene_load_fitted(options->session.scene, options->session.fit, MODEL_GEOMETRY, report);
    struct input_script script = {0};
    bool done = scene && (!options->session.input || input_script_load(&script, options->session.input, scene, report));
    struct simulation *simulation = done ? simulation_create(scene, options->session.threads, report) : NULL;
    done = simulation != NULL;
    if (done) {
        int64_t last_tick = scene_tick_at(scene, options->session.duration);
        FILE *notes = !options->session.input ? NULL : options_write_to_stdout(options) ? stderr : stdout;
        done = options->session.trace
                   ? simulate_with_trace(simulation, &script, last_tick, options->session.trace, notes, report)
                   : simulate(simulation, &script, last_tick, NULL, notes, report);
    }
    done = done && command_print_summary(options, simulation, report);
    simulation_destroy(simulation);
    input_script_free(&script);
    scene_destroy(scene);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
