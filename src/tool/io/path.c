#include "io/path.h"

#include "io/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

/* `part` is the last part of `path`. Gives it the letter case of the one entry that matches, if there is just one. */
static bool match_case(char *path, char *part) {
    char first = *part;
    *part = '\0';
    DIR *folder = opendir(part == path ? "." : path);
    *part = first;
    if (!folder) {
        return false;
    }
    size_t matches = 0;
    char *match = NULL;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcasecmp(entry->d_name, part) == 0 && matches++ == 0) {
            match = strdup(entry->d_name);
        }
    }
    closedir(folder);
    bool found = match && matches == 1;
    if (found) {
        memcpy(part, match, strlen(match) + 1);
    }
    free(match);
    return found;
}

static void read_as_windows(char *path, char *part) {
    for (char *slash = strchr(part, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    for (bool found = true; found;) {
        part += strspn(part, "/");
        char *end = part + strcspn(part, "/");
        char after = *end;
        *end = '\0';
        found = (path_exists(path) || match_case(path, part)) && after;
        *end = after;
        part = end;
    }
}

char *path_beside(const char *file, const char *name) {
    size_t folder_length = system_is_absolute(name) ? 0 : strlen(file);
    while (folder_length > 0 && !strchr(SYSTEM_SEPARATORS, file[folder_length - 1])) {
        folder_length--;
    }
    size_t size = folder_length + strlen(name) + 1;
    char *path = malloc(size);
    if (!path) {
        return NULL;
    }
    (void)snprintf(path, size, "%.*s%s", (int)folder_length, file, name);
    if (!path_exists(path)) {
        read_as_windows(path, path + folder_length);
    }
    return path;
}

const char *path_last_part(const char *path) {
    const char *part = path + strlen(path);
    while (part > path && part[-1] != '/' && part[-1] != '\\') {
        part--;
    }
    return part;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_same_file(const char *a, const char *b) {
    struct file_status first;
    struct file_status second;
    return system_file_status(a, &first) && system_file_status(b, &second) && first.regular &&
           first.device == second.device && first.index == second.index;
}
