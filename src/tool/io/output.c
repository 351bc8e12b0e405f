#include "io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_ENDING ".draft-XXXXXX"
#define NEW_FILE_MODE 0666U
#define PERMISSION_BITS 0777U

static bool fail_write(const struct output *output, struct report *report) {
    return FAIL(report, whole_file(output->name), "cannot write it: %s", strerror(errno ? errno : EIO));
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

/* `existing` is null for a new file. On failure errno has the cause. */
static bool open_draft(struct output *output, const char *path, const struct stat *existing) {
    if (existing && access(path, W_OK) != 0) {
        return false;
    }
    /* A link stays a link: the draft replaces the file that it leads to. */
    output->target = existing ? realpath(path, NULL) : strdup(path);
    size_t size = output->target ? strlen(output->target) + sizeof DRAFT_ENDING : 0;
    char *draft = size ? malloc(size) : NULL;
    if (!draft) {
        return false;
    }
    (void)snprintf(draft, size, "%s" DRAFT_ENDING, output->target);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        free(draft);
        return false;
    }
    output->draft = draft;
    /* Some file systems have no permissions, and the file is still worth writing. */
    (void)fchmod(descriptor, existing ? existing->st_mode & PERMISSION_BITS : new_file_mode());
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
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        output->file = fopen(path, "wb");
        return output->file || fail_write(output, report);
    }
    if (open_draft(output, path, exists ? &status : NULL)) {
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
    bool done = fflush(output->file) == 0 && !ferror(output->file) &&
                (!output->draft || fsync(fileno(output->file)) == 0) && close_file(output) &&
                (!output->draft || rename(output->draft, output->target) == 0);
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
