#include "cli/commands.h"

#include "io/interrupt.h"
#include "io/system.h"

#include <stdio.h>

static void print_warning(const char *message, void *context) {
    (void)context;
    (void)fprintf(stderr, "foothold: warning: %s\n", message);
}

static int print_about(enum command command, struct report *report) {
    struct output output;
    if (!output_open(&output, "-", report)) {
        return EXIT_BAD_INPUT;
    }
    if (command == COMMAND_HELP) {
        (void)fputs(OPTIONS_HELP, output.file);
    } else {
        (void)fprintf(output.file, "foothold %s\n", fh_version());
    }
    return output_commit(&output, report) ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int dispatch(const struct options *options, struct report *report) {
    if (options->command == COMMAND_RUN) {
        return run_command(options, report);
    }
    if (options->command == COMMAND_CHECK) {
        return check_command(options, report);
    }
    if (options->command == COMMAND_BAKE) {
        return bake_command(options, report);
    }
    if (options->command != COMMAND_PLAY) {
        return print_about(options->command, report);
    }
#ifdef FOOTHOLD_HAS_PLAY
    return play_command(options, report);
#else
    report_error(report, whole_file(NULL),
                 "this foothold was built without the window, so it can only run, check and bake");
    return EXIT_WRONG_CALL;
#endif
}

int main(int count, char **arguments) {
    system_start();
    struct report report = {.warn = print_warning};
    struct options options;
    int status = options_parse(&options, count, arguments, &report) ? dispatch(&options, &report) : EXIT_WRONG_CALL;
    if (status != EXIT_DONE && report.error[0]) {
        (void)fprintf(stderr, "foothold: %s\n%s", report.error,
                      status == EXIT_WRONG_CALL ? "See foothold --help.\n" : "");
    }
    if (status != EXIT_DONE) {
        interrupt_pass_on();
    }
    return status;
}
