#include "desktop.h"

#include <SDL.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMMAND_SIZE 8192

static pid_t server;

pid_t desktop_start(const char *command) {
    pid_t process = fork();
    if (process == 0) {
        /* A test that crashes leaves nothing running. */
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    assert_true(process > 0);
    return process;
}

int desktop_wait(pid_t process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int desktop_run(const char *format, ...) {
    char command[COMMAND_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)SDL_vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return desktop_wait(desktop_start(command));
}

int desktop_open(void **state) {
    int channel[2];
    if (scratch_enter(state) != 0 || pipe(channel) != 0) {
        return -1;
    }
    /* The server picks a free display, and writes its number once it is ready. */
    char command[COMMAND_SIZE];
    (void)snprintf(command, sizeof command, "exec Xvfb -displayfd %d -screen 0 640x480x24 -noreset -nolisten tcp",
                   channel[1]);
    server = desktop_start(command);
    close(channel[1]);
    char display[16] = ":";
    size_t length = 1;
    while (length + 1 < sizeof display && read(channel[0], &display[length], 1) == 1 && display[length] != '\n') {
        length++;
    }
    display[length] = '\0';
    close(channel[0]);
    if (length == 1) {
        print_error("Xvfb did not start\n");
        return -1;
    }
    /* The user's own desktop and gamepads stay out of it. */
    return setenv("DISPLAY", display, 1) | unsetenv("WAYLAND_DISPLAY") | setenv("SDL_VIDEODRIVER", "x11", 1) |
           setenv("XMODIFIERS", "@im=none", 1) | setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x1209/0x0001", 1);
}

int desktop_close(void **state) {
    /* This runs after a failed set-up too, and a signal to process 0 would go to the whole group. */
    if (server > 0) {
        kill(server, SIGTERM);
        desktop_wait(server);
    }
    return scratch_leave(state);
}

bool file_has(const char *path, const char *text) {
    char *whole = SDL_LoadFile(path, NULL);
    bool found = whole != NULL && strstr(whole, text) != NULL;
    SDL_free(whole);
    return found;
}

uint64_t read_hash(const char *path) {
    char *summary = SDL_LoadFile(path, NULL);
    const char *label = summary != NULL ? strstr(summary, "hash") : NULL;
    uint64_t hash = label != NULL ? strtoull(label + strlen("hash"), NULL, 16) : 0;
    SDL_free(summary);
    assert_int_not_equal(hash, 0);
    return hash;
}
