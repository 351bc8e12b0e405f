/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "io/report.h"

#include <stdint.h>

enum exit_status {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1, /* or a failed write */
    EXIT_WRONG_CALL = 2
};

enum command {
    COMMAND_PLAY,
    COMMAND_RUN,
    COMMAND_HELP,
    COMMAND_VERSION
};

/* A path that was not given is null. */
struct options {
    enum command command;
    const char *scene;
    const char *input;
    const char *trace;
    const char *record;
    const char *screenshot;
    bool has_duration;
    double duration;   /* s */
    int width, height; /* Pixels. 0 if not given. */
    uint32_t threads;
};

extern const char OPTIONS_HELP[];

bool options_parse(struct options *options, int count, char *const *arguments, struct report *report);
/* Whether a file goes to standard output. */
bool options_write_to_stdout(const struct options *options);

#endif
