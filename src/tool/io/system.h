/* All that differs between POSIX systems and Windows. What MinGW-w64 has of POSIX, such as threads, is used directly.
 * Paths are UTF-8 on both. A call that fails leaves the cause in errno. */
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call it first. The standard streams then carry bytes unchanged, and no failed write ends the process. */
void system_start(void);
/* Has each signal that asks the process to end call `handler` instead, unless it is being ignored. */
void system_catch_interrupts(void (*handler)(int signal));

/* At least 1. */
uint32_t system_processor_count(void);

/* The characters that part a path's folders. */
extern const char SYSTEM_SEPARATORS[];
bool system_is_absolute(const char *path);

struct file_status {
    bool regular;           /* Not a folder, a pipe or a device. */
    uint64_t device, index; /* Together they tell one regular file from all others. */
    uint64_t size;          /* bytes */
    uint64_t changed;       /* A time that moves even when a tool puts back the time of modification. */
};

/* It follows links. False, with a status of all zeros, if nothing has that path. */
bool system_file_status(const char *path, struct file_status *status);
/* The path of an existing file with its links followed, to be freed; or null. */
char *system_real_path(const char *path);
/* Creates a file as mkstemp does, to write bytes to. It is to take the place of `target`, which need not exist, and
 * gets the permissions for that. Gives its descriptor, or -1. */
int system_create_draft(char *pattern, const char *target);
/* It fails with EEXIST if anything has that path. */
bool system_create_folder(const char *path);
/* Waits until what was flushed is on the disk. */
bool system_sync(FILE *file);
/* Renames a file, in place of any that has the new name. */
bool system_replace(const char *from, const char *to);

/* Makes a call with this thread in the "C" locale, where a decimal mark is a point. False if it could not be made. */
bool system_call_in_c_locale(void (*call)(void *context), void *context);

#endif
