#include "io/output.h"

#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DRAFT_ENDING ".draft-XXXXXX"

static bool fail_write(const struct output *output, struct report *report) {
    return FAIL(report, whole_file(output->name), "cannot write it: %s", strerror(errno ? errno : EIO));
}

/* On failure errno has the cause. */
static bool open_draft(struct output *output, const char *path, bool exists) {
    if (exists && access(path, W_OK) != 0) {
        return false;
    }
    /* A link stays a link: the draft replaces the file that it leads to. */
    output->target = exists ? system_real_path(path) : strdup(path);
    size_t size = output->target ? strlen(output->target) + sizeof DRAFT_ENDING : 0;
    char *draft = size ? malloc(size) : NULL;
    if (!draft) {
        return false;
    }
    (void)snprintf(draft, size, "%s" DRAFT_ENDING, output->target);
    int descriptor = system_create_draft(draft, output->target);
    if (descriptor < 0) {
        free(draft);
        return false;
    }
    output->draft = draft;
    output->file = fdopen(descriptor, "wb");
    if (!output->file) {
        close(descriptor);
    }
    return output->file != NULL;
}

bool output_open(struct output *output, const char *path, struct report *report) {
    if (strcmp(path, "-") == 0) {
        *output = (struct output){.file = stdout, .name = "standard output"};
        return true;
    }
    *output = (struct output){.name = path};
    struct file_status status;
    bool exists = system_file_status(path, &status);
    if (exists && !status.regular) {
        output->file = fopen(path, "wb");
        return output->file || fail_write(output, report);
    }
    if (open_draft(output, path, exists)) {
        return true;
    }
    fail_write(output, report);
    output_abandon(output);
    return false;
}

bool output_check(const struct output *output, struct report *report) {
    return !ferror(output->file) || fail_write(output, report);
}

static bool close_file(struct output *output) {
    FILE *file = output->file;
    output->file = NULL;
    return !file || file == stdout || fclose(file) == 0;
}

bool output_commit(struct output *output, struct report *report) {
    bool done = fflush(output->file) == 0 && !ferror(output->file) && (!output->draft || system_sync(output->file)) &&
                close_file(output) && (!output->draft || system_replace(output->draft, output->target));
    if (done) {
        free(output->draft);
        output->draft = NULL;
    } else {
        fail_write(output, report);
    }
    output_abandon(output);
    return done;
}

void output_abandon(struct output *output) {
    close_file(output);
    if (output->draft) {
        unlink(output->draft);
    }
    free(output->draft);
    free(output->target);
    *output = (struct output){0};
}
