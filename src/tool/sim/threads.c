#include "sim/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define RANGES_PER_WORKER 16 /* so that one with slow items does not keep the others waiting */
#define SMALLEST_RANGE 16    /* items. Fewer take less time than waking a thread. */

struct worker {
    struct thread_pool *pool;
    pthread_t thread;
    uint32_t number;
};

struct job {
    fh_task_fn run;
    void *task;
    uint32_t count, range;
};

struct thread_pool {
    pthread_mutex_t lock; /* Guards all but next_item. */
    pthread_cond_t posted, finished;
    struct job job;
    uint64_t job_number;
    bool open;     /* Workers may still join the job. One that wakes too late is not waited for. */
    uint32_t busy; /* Workers in the job, apart from the caller. */
    bool closing;
    atomic_uint_fast64_t next_item;
    uint32_t worker_count;
    struct worker workers[FH_MAX_WORKERS];
};

static void work(struct thread_pool *pool, struct job job, uint32_t worker) {
    for (;;) {
        uint64_t begin = atomic_fetch_add_explicit(&pool->next_item, job.range, memory_order_relaxed);
        if (begin >= job.count) {
            return;
        }
        uint64_t end = begin + job.range < job.count ? begin + job.range : job.count;
        job.run(job.task, (uint32_t)begin, (uint32_t)end, worker);
    }
}

static void *serve(void *context) {
    const struct worker *worker = context;
    struct thread_pool *pool = worker->pool;
    uint64_t last_job = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->open || pool->job_number == last_job) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        last_job = pool->job_number;
        struct job job = pool->job;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        work(pool, job, worker->number);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) {
            pthread_cond_signal(&pool->finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct thread_pool *thread_pool_create(uint32_t worker_count) {
    struct thread_pool *pool = worker_count <= FH_MAX_WORKERS ? calloc(1, sizeof *pool) : NULL;
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->finished, NULL);
    atomic_init(&pool->next_item, 0);
    for (pool->worker_count = 1; pool->worker_count < worker_count; pool->worker_count++) {
        struct worker *worker = &pool->workers[pool->worker_count];
        worker->pool = pool;
        worker->number = pool->worker_count;
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(struct thread_pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t thread_pool_size(const struct thread_pool *pool) { return pool->worker_count; }

void thread_pool_run(fh_task_fn run, void *task, uint32_t count, void *context) {
    struct thread_pool *pool = context;
    if (count <= SMALLEST_RANGE) {
        run(task, 0, count, 0);
        return;
    }
    uint32_t range = count / (pool->worker_count * RANGES_PER_WORKER);
    struct job job = {run, task, count, range > SMALLEST_RANGE ? range : SMALLEST_RANGE};
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->job_number++;
    pool->open = true;
    atomic_store_explicit(&pool->next_item, 0, memory_order_relaxed);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);

    work(pool, job, 0);

    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
