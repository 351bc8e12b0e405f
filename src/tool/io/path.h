/* Paths as one file gives them for another. */
#ifndef IO_PATH_H
#define IO_PATH_H

#include <stdbool.h>

/* Where `name` is, seen from the folder of `file`. If nothing has exactly that name, it is read as Windows would:
 * with backslashes, and in any letter case. The caller frees the result, which is null only if memory runs out. */
char *path_beside(const char *file, const char *name);
bool path_exists(const char *path);
/* What follows the last slash or backslash. */
const char *path_last_part(const char *path);
/* In any letter case. `extension` includes its dot. */
bool path_has_extension(const char *path, const char *extension);
/* Whether both name one existing regular file. */
bool path_is_same_file(const char *a, const char *b);

#endif
