/* A small pool of threads that serves as a world's job system. */
#ifndef SIM_THREADS_H
#define SIM_THREADS_H

#include "foothold/world.h"

struct thread_pool;

/* The calling thread is one of the workers. Gives null if the others cannot be started. */
struct thread_pool *thread_pool_create(uint32_t worker_count);
void thread_pool_destroy(struct thread_pool *pool);
uint32_t thread_pool_size(const struct thread_pool *pool);
/* An fh_parallel_for_fn, whose context is the pool. */
void thread_pool_run(fh_task_fn run, void *task, uint32_t count, void *context);

#endif
