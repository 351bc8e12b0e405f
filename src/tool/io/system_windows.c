/* The tool's manifest makes UTF-8 its code page, so the narrow functions take any path. */
#include "io/system.h"

#ifdef _WIN32
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define DEVICE_PREFIX "\\\\.\\"

const char SYSTEM_SEPARATORS[] = "/\\";

static UINT console_code_page;

static void restore_console(void) { SetConsoleOutputCP(console_code_page); }

void system_start(void) {
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode)) {
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        console_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        (void)atexit(restore_console);
    }
}

void system_catch_interrupts(void (*handler)(int signal)) {
    (void)signal(SIGINT, handler);
    (void)signal(SIGBREAK, handler);
}

bool system_is_absolute(const char *path) { return path[0] && (strchr(SYSTEM_SEPARATORS, path[0]) || path[1] == ':'); }

static bool fail(void) {
    DWORD cause = GetLastError();
    errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND     ? ENOENT
            : cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES
                                                                               : EIO;
    return false;
}

/* It keeps nobody from saving the file, and takes a folder too. */
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Such as NUL or a named pipe. It goes by the name, since opening a pipe would use up its connection. */
static bool is_device(const char *path) {
    char full[MAX_PATH];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    return length > 0 && length < sizeof full && strncmp(full, DEVICE_PREFIX, strlen(DEVICE_PREFIX)) == 0;
}

static uint64_t join(DWORD high, DWORD low) { return (uint64_t)high << 32U | low; }

bool system_file_status(const char *path, struct file_status *status) {
    *status = (struct file_status){0};
    if (is_device(path)) {
        return true;
    }
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return fail();
    }
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (GetFileInformationByHandle(file, &found) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        /* FAT keeps no time of change. */
        *status = (struct file_status){!(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY), found.dwVolumeSerialNumber,
                                       join(found.nFileIndexHigh, found.nFileIndexLow),
                                       join(found.nFileSizeHigh, found.nFileSizeLow),
                                       (uint64_t)times.ChangeTime.QuadPart + (uint64_t)times.LastWriteTime.QuadPart};
    }
    CloseHandle(file);
    return true;
}

char *system_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        fail();
        return NULL;
    }
    DWORD size = GetFinalPathNameByHandleA(file, NULL, 0, 0) + 1;
    char *real = malloc(size);
    DWORD length = real ? GetFinalPathNameByHandleA(file, real, size, 0) : 0;
    CloseHandle(file);
    if (length > 0 && length < size) {
        return real;
    }
    /* Some drives cannot say, and those have no links. */
    free(real);
    return strdup(path);
}

/* It inherits the permissions of its folder. MinGW-w64 opens it as binary. */
int system_create_draft(char *pattern, const char *target) {
    (void)target;
    return mkstemp(pattern);
}

bool system_create_folder(const char *path) { return _mkdir(path) == 0; }

uint32_t system_processor_count(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

bool system_sync(FILE *file) { return _commit(_fileno(file)) == 0; }

bool system_replace(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || fail();
}

/* Only the numbers' part of the locale, because the rest decides how a path is read. */
bool system_call_in_c_locale(void (*call)(void *context), void *context) {
    char *before = strdup(setlocale(LC_NUMERIC, NULL));
    if (!before) {
        return false;
    }
    int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    (void)setlocale(LC_NUMERIC, "C");
    call(context);
    (void)setlocale(LC_NUMERIC, before);
    if (scope != -1) {
        _configthreadlocale(scope);
    }
    free(before);
    return true;
}
#endif
