/* The files that the build puts into the tool: the shaders and the mascot. See cmake/View.cmake. */
#ifndef VIEW_EMBEDDED_H
#define VIEW_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *name;           /* Without its folder. */
    const unsigned char *bytes; /* A zero follows them. */
    size_t size;
};

/* The last has a null name and no bytes. */
extern const struct embedded_file EMBEDDED_FILES[];

/* An unknown name gives that last, empty one. */
const struct embedded_file *embedded_find(const char *name);

#endif
