#include "io/interrupt.h"

#include "io/list.h"

#include <signal.h>

static volatile sig_atomic_t interrupting_signal;

static void note_signal(int number) { interrupting_signal = number; }

/* Without SA_RESTART, so that a write that waits on a stalled pipe is ended too. */
static void catch_signals(void) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action = {0};
        /* One that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = note_signal};
            sigemptyset(&action.sa_mask);
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

bool interrupted(void) {
    static bool catching;
    if (!catching) {
        catching = true;
        catch_signals();
    }
    return interrupting_signal != 0;
}

void interrupt_pass_on(void) {
    if (interrupting_signal) {
        (void)signal(interrupting_signal, SIG_DFL);
        (void)raise(interrupting_signal);
    }
}
