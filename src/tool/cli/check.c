/* foothold check: surveys a level, and reports its falls, traps and goals. */
#include "cli/commands.h"

#include "check/check.h"
#include "cli/progress.h"
#include "io/interrupt.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void run_survey(struct check *check) {
    double began = progress_clock();
    double allowed = check->simulation->scene->check.max_time;
    struct progress progress = progress_begin(isatty(STDERR_FILENO) ? stderr : NULL, 0, began);
    while (check_advance(check) && !interrupted() && (allowed == 0 || progress_clock() - began < allowed)) {
        const fh_survey_info *info = &check->info;
        progress_show(&progress, progress_clock(), "%" PRIu32 " places, %" PRIu32 " unexplored, %.1f million steps",
                      info->place_count, info->unexplored_count, (double)info->steps / 1e6);
    }
    progress_end(&progress);
}

int check_command(const struct options *options, struct report *report) {
    struct scene *scene = scene_load_fitted(options->session.scene, options->session.fit, MODEL_GEOMETRY, report);
    struct simulation *simulation = scene ? simulation_create(scene, options->session.threads, report) : NULL;
    struct check check = {0};
    bool done = simulation && check_begin(&check, simulation, report) &&
                (!options->out || check_make_folder(options->out, report));
    if (done) {
        run_survey(&check);
        done = check_conclude(&check, report) && (!options->out || check_write_folder(&check, options->out, report));
    }
    if (done) {
        check_print_summary(&check, options->out, stdout);
        done = (fflush(stdout) == 0 && !ferror(stdout)) ||
               FAIL(report, whole_file(NULL), "cannot write the summary: %s", strerror(errno));
    }
    int status = !done ? EXIT_BAD_INPUT : check_is_clean(&check) ? EXIT_DONE : EXIT_NOT_CLEAN;
    check_free(&check);
    simulation_destroy(simulation);
    scene_destroy(scene);
    return status;
}
