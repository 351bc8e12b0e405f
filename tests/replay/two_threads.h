/* The smallest job system: a second thread takes the first half of the items. */
#ifndef FOOTHOLD_TESTS_TWO_THREADS_H
#define FOOTHOLD_TESTS_TWO_THREADS_H

#include "foothold/world.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct first_half {
    fh_task_fn run;
    void *task;
    uint32_t end;
} first_half;

static inline void *run_first_half(void *context) {
    const first_half *half = context;
    half->run(half->task, 0, half->end, 1);
    return NULL;
}

static inline void run_on_two_threads(fh_task_fn run, void *task, uint32_t count, void *context) {
    (void)context;
    first_half half = {run, task, count / 2};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_first_half, &half) != 0) {
        abort();
    }
    run(task, half.end, count, 0);
    pthread_join(thread, NULL);
}

#endif
