/* The folder of a check's reports. */
#include "check/check.h"

#include "io/system.h"
#include "sim/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *check_path_in(const char *folder, const char *name) {
    size_t length = strlen(folder);
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path) {
        (void)snprintf(path, size, "%s%s%s", folder, strchr(SYSTEM_SEPARATORS, folder[length - 1]) ? "" : "/", name);
    }
    return path;
}

static bool write_report(const struct check *check, const char *folder, bool as_page, struct report *report) {
    char *path = check_path_in(folder, as_page ? "report.html" : "report.json");
    struct output output = {0};
    bool done = (path || FAIL_MEMORY(report, whole_file(folder))) &&
                outputs_prepare(check->simulation->scene, path, report) && output_open(&output, path, report);
    if (done && !as_page) {
        check_write_json(check, output.file);
    }
    done = done && (!as_page || check_write_page(check, folder, output.file, report)) && output_commit(&output, report);
    output_abandon(&output);
    free(path);
    return done;
}

bool check_make_folder(const char *folder, struct report *report) {
    char *path = strdup(folder);
    if (!path) {
        return FAIL_MEMORY(report, whole_file(folder));
    }
    /* If one on the way cannot be made, the last says why. */
    for (char *end = strpbrk(path + 1, SYSTEM_SEPARATORS); end; end = strpbrk(end + 1, SYSTEM_SEPARATORS)) {
        char separator = *end;
        *end = '\0';
        system_create_folder(path);
        *end = separator;
    }
    free(path);
    struct file_status status;
    return system_create_folder(folder) ||
           (errno == EEXIST && system_file_status(folder, &status) && !status.regular) ||
           FAIL(report, whole_file(folder), "cannot make this folder: %s", strerror(errno));
}

bool check_write_folder(struct check *check, const char *folder, struct report *report) {
    return check_write_proofs(check, folder, report) && write_report(check, folder, false, report) &&
           write_report(check, folder, true, report);
}
