#include "io/interrupt.h"

#include "io/system.h"

#include <signal.h>

static volatile sig_atomic_t interrupting_signal;

static void note_signal(int number) { interrupting_signal = number; }

bool interrupted(void) {
    static bool catching;
    if (!catching) {
        catching = true;
        system_catch_interrupts(note_signal);
    }
    return interrupting_signal != 0;
}

void interrupt_pass_on(void) {
    if (interrupting_signal) {
        (void)signal(interrupting_signal, SIG_DFL);
        (void)raise(interrupting_signal);
    }
}
