#include "sim/outputs.h"

#include "io/interrupt.h"
#include "io/path.h"

bool outputs_prepare(const struct scene *scene, const char *path, struct report *report) {
    for (size_t i = 0; path && i < scene->files.count; i++) {
        if (path_is_same_file(path, scene->files.items[i])) {
            return FAIL(report, whole_file(path),
                        "it is part of the scene, and would be written over; choose another name");
        }
    }
    /* Asking now has signals caught before there is a draft that they could leave behind. */
    (void)interrupted();
    return true;
}
