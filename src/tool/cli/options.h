/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "io/report.h"
#include "sim/session.h"

enum exit_status {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1, /* or a failed write */
    EXIT_WRONG_CALL = 2,
    EXIT_NOT_CLEAN = 3 /* A check has findings, or did not finish. */
};

enum command {
    COMMAND_PLAY,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_BAKE,
    COMMAND_HELP,
    COMMAND_VERSION
};

struct options {
    enum command command;
    struct session session;
    const char *out; /* The folder for a check's reports, the file for a baked level, or null. */
};

extern const char OPTIONS_HELP[];

bool options_parse(struct options *options, int count, char *const *arguments, struct report *report);
/* Whether a file goes to standard output. */
bool options_write_to_stdout(const struct options *options);

#endif
