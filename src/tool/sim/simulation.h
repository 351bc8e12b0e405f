/* A scene in motion: its world, built and stepped the same way for every command. */
#ifndef SIM_SIMULATION_H
#define SIM_SIMULATION_H

#include "scene/input.h"
#include "sim/motion.h"
#include "sim/props.h"
#include "sim/recorder.h"
#include "sim/seekers.h"
#include "sim/zones.h"

struct thread_pool;

/* An object has one collider for a mesh, and one for each of its solids otherwise. */
struct simulation_collider {
    fh_collider_id id;
    fh_shape_id shape;
    size_t object;
    uint64_t key;
    const char *part; /* The name of its solid in the model, or its name in a baked level. It may be empty. */
};

/* Read these fields freely. */
struct simulation {
    const struct scene *scene;
    fh_world *world;
    int64_t tick;                               /* Steps taken so far. */
    float dt;                                   /* s */
    fh_character_id *characters;                /* One for each of the scene's spawns. */
    LIST(struct simulation_collider) colliders; /* In order of key. */
    LIST(struct simulation_collider) moving;    /* Those of the colliders whose objects move. */
    size_t next_row;                            /* Of the script that is being replayed. */
    struct thread_pool *threads;
    struct zones zones;
    struct seekers seekers;
    LIST(struct prop) props; /* In order of object. */
    bool answers_contacts;   /* It has props or bumpers. */
};

/* Gives the scene at tick 0, settled, or null. The scene must outlive it. */
struct simulation *simulation_create(const struct scene *scene, uint32_t thread_count, struct report *report);
/* The same with its colliders alone, which cannot be stepped. */
struct simulation *simulation_create_unpeopled(const struct scene *scene, uint32_t thread_count, struct report *report);
void simulation_destroy(struct simulation *simulation);

/* Reports why a call on its world failed, if it did. `section` may be null. */
bool simulation_check(const struct simulation *simulation, fh_result result, const struct scene_section *section,
                      struct report *report);

/* Null for an id that names no collider. */
const struct scene_object *simulation_object_of(const struct simulation *simulation, fh_collider_id collider);

/* It holds until it is set again. */
bool simulation_set_input(struct simulation *simulation, size_t spawn, const fh_character_input *input,
                          struct report *report);
/* Sets the inputs of the rows that are due, and records them if `recorder` is not null. Call it before each step. */
bool simulation_replay(struct simulation *simulation, const struct input_script *script,
                       struct input_recorder *recorder, struct report *report);
/* Puts the objects where they are at the step's end, then moves the characters. */
bool simulation_step(struct simulation *simulation, struct report *report);

#endif
