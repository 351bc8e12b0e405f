#ifdef __APPLE__
/* Without it, macOS hides the count of processors. */
#define _DARWIN_C_SOURCE
#endif

#include "io/system.h"

#ifndef _WIN32
#include "io/list.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW_FILE_MODE 0666U
#define PERMISSION_BITS 0777U
#define NANOSECONDS 1000000000U

const char SYSTEM_SEPARATORS[] = "/";

void system_start(void) {
    /* A closed pipe and a file size limit are failed writes, to be cleaned up after and reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

/* Without SA_RESTART, so that a write that waits on a stalled pipe is ended too. */
void system_catch_interrupts(void (*handler)(int signal)) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action = {0};
        /* One that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = handler};
            sigemptyset(&action.sa_mask);
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

bool system_is_absolute(const char *path) { return path[0] == '/'; }

bool system_file_status(const char *path, struct file_status *status) {
    *status = (struct file_status){0};
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
#ifdef __APPLE__
    long fraction = found.st_ctimespec.tv_nsec;
#else
    long fraction = found.st_ctim.tv_nsec;
#endif
    *status =
        (struct file_status){S_ISREG(found.st_mode), (uint64_t)found.st_dev, (uint64_t)found.st_ino,
                             (uint64_t)found.st_size, (uint64_t)found.st_ctime * NANOSECONDS + (uint64_t)fraction};
    return true;
}

char *system_real_path(const char *path) { return realpath(path, NULL); }

int system_create_draft(char *pattern, const char *target) {
    mode_t mask = umask(0);
    umask(mask);
    struct stat existing;
    unsigned mode = stat(target, &existing) == 0 ? existing.st_mode & PERMISSION_BITS : NEW_FILE_MODE & ~(unsigned)mask;
    int descriptor = mkstemp(pattern);
    if (descriptor >= 0) {
        /* Some file systems have no permissions, and the file is still worth writing. */
        (void)fchmod(descriptor, (mode_t)mode);
    }
    return descriptor;
}

bool system_create_folder(const char *path) { return mkdir(path, PERMISSION_BITS) == 0; }

uint32_t system_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

bool system_sync(FILE *file) { return fsync(fileno(file)) == 0; }

bool system_replace(const char *from, const char *to) { return rename(from, to) == 0; }

bool system_call_in_c_locale(void (*call)(void *context), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain == (locale_t)0) {
        return false;
    }
    locale_t before = uselocale(plain);
    call(context);
    uselocale(before);
    freelocale(plain);
    return true;
}
#endif
