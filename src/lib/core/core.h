/* What every layer needs of a world: its memory, its threads and its last error.
 *
 * Each layer keeps its data in a struct of its own, which begins with the struct of the layer below, and fh_world is
 * the topmost. So a layer can find its own data from an fh_world, and cannot see that of the layers above it. */
#ifndef FOOTHOLD_CORE_CORE_H
#define FOOTHOLD_CORE_CORE_H

#include "foothold/world.h"

#define ERROR_TEXT_SIZE 256

typedef struct core_layer {
    fh_allocator allocator;
    fh_parallel_for_fn parallel_for;
    void *parallel_context;
    bool in_tasks; /* Within run_tasks, where each item may write only its own data. */
    char error[ERROR_TEXT_SIZE];
} core_layer;

/* It is const if the world is. */
#define LAYER_OF(type, world)                                                                                          \
    _Generic((world), const fh_world * : (const struct type *)(world), fh_world * : (struct type *)(world))

#define core_of(world) LAYER_OF(core_layer, world)

static inline const fh_allocator *allocator_of(const fh_world *world) { return &core_of(world)->allocator; }

/* Runs a task over `count` items, on the caller's job system if there is one. */
static inline void run_tasks(fh_world *world, fh_task_fn run, void *task, uint32_t count) {
    core_layer *core = core_of(world);
    core->in_tasks = true;
    if (core->parallel_for && count > 1) {
        core->parallel_for(run, task, count, core->parallel_context);
    } else {
        run(task, 0, count, 0);
    }
    core->in_tasks = false;
}

#endif
