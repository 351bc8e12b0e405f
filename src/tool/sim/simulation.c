#include "sim/simulation.h"

#include "scene/keys.h"
#include "sim/colliders.h"
#include "sim/safe_spot.h"
#include "sim/threads.h"

#include <stdlib.h>

bool simulation_check(const struct simulation *simulation, fh_result result, const struct scene_section *section,
                      struct report *report) {
    if (result == FH_OK) {
        return true;
    }
    const char *path = simulation->scene->path;
    if (result == FH_ERROR_OUT_OF_MEMORY) {
        return FAIL_MEMORY(report, whole_file(path));
    }
    if (!section) {
        return FAIL(report, whole_file(path), "%s", fh_world_error(simulation->world));
    }
    return FAIL(report, ((struct place){path, section->line}), "[%s %s]: %s", section->kind->name, section->name,
                fh_world_error(simulation->world));
}

static bool create_world(struct simulation *simulation, uint32_t thread_count, struct report *report) {
    struct place place = whole_file(simulation->scene->path);
    fh_world_def def = fh_default_world_def();
    if (thread_count > 1) {
        simulation->threads = thread_pool_create(thread_count);
        if (!simulation->threads) {
            return FAIL(report, whole_file(NULL), "cannot start %u threads", thread_count);
        }
        def.worker_count = thread_count;
        def.parallel_for = thread_pool_run;
        def.parallel_context = simulation->threads;
    }
    fh_result result = fh_world_create(&def, &simulation->world);
    if (result == FH_ERROR_OUT_OF_MEMORY) {
        return FAIL_MEMORY(report, place);
    }
    return result == FH_OK || FAIL(report, place, "cannot create the world: %s", fh_result_name(result));
}

static bool add_character(struct simulation *simulation, size_t index, struct report *report) {
    const struct scene_spawn *spawn = &simulation->scene->spawns.items[index];
    const struct scene_character *character = &simulation->scene->characters.items[spawn->character];
    fh_character_def def = character->def;
    def.position = spawn->position;
    def.key = index;
    if (character->safe_spot && !safe_spot_find(simulation, character, &def, report)) {
        return false;
    }
    def.settings.mover.up = zones_first_up(simulation, def.position, def.settings.mover.up);
    fh_result result = fh_character_create(simulation->world, &def, &simulation->characters[index]);
    return simulation_check(simulation, result, &character->section, report);
}

static bool add_characters(struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    simulation->characters = calloc(scene->spawns.count, sizeof *simulation->characters);
    if (!simulation->characters || !zones_create(&simulation->zones, scene)) {
        return FAIL_MEMORY(report, whole_file(scene->path));
    }
    /* Those that seek a safe spot come last, to keep clear of the others. */
    for (int seeking = 0; seeking < 2; seeking++) {
        for (size_t i = 0; i < scene->spawns.count; i++) {
            if (scene->characters.items[scene->spawns.items[i].character].safe_spot == seeking &&
                !add_character(simulation, i, report)) {
                return false;
            }
        }
    }
    return true;
}

struct simulation *simulation_create_unpeopled(const struct scene *scene, uint32_t thread_count,
                                               struct report *report) {
    struct simulation *simulation = calloc(1, sizeof *simulation);
    if (!simulation) {
        report_error(report, whole_file(scene->path), "out of memory");
        return NULL;
    }
    simulation->scene = scene;
    simulation->dt = (float)(1 / scene->world.tick_rate);
    if (create_world(simulation, thread_count, report) && colliders_create(simulation, report)) {
        return simulation;
    }
    simulation_destroy(simulation);
    return NULL;
}

struct simulation *simulation_create(const struct scene *scene, uint32_t thread_count, struct report *report) {
    struct simulation *simulation = simulation_create_unpeopled(scene, thread_count, report);
    if (simulation && add_characters(simulation, report) &&
        simulation_check(simulation, fh_world_settle(simulation->world), NULL, report) &&
        seekers_create(simulation, report)) {
        return simulation;
    }
    simulation_destroy(simulation);
    return NULL;
}

void simulation_destroy(struct simulation *simulation) {
    if (!simulation) {
        return;
    }
    seekers_free(&simulation->seekers);
    fh_world_destroy(simulation->world);
    thread_pool_destroy(simulation->threads);
    free(simulation->characters);
    free(simulation->colliders.items);
    free(simulation->moving.items);
    free(simulation->props.items);
    zones_free(&simulation->zones);
    free(simulation);
}

bool simulation_set_input(struct simulation *simulation, size_t spawn, const fh_character_input *input,
                          struct report *report) {
    seekers_note_input(&simulation->seekers, spawn, input);
    return simulation_check(simulation, fh_character_set_input(simulation->world, simulation->characters[spawn], input),
                            NULL, report);
}

bool simulation_replay(struct simulation *simulation, const struct input_script *script,
                       struct input_recorder *recorder, struct report *report) {
    while (simulation->next_row < script->rows.count &&
           script->rows.items[simulation->next_row].tick <= simulation->tick) {
        const struct input_row *row = &script->rows.items[simulation->next_row++];
        if (!simulation_set_input(simulation, row->spawn, &row->input, report) ||
            (recorder && !input_recorder_add(recorder, simulation->tick, row->spawn, &row->input, report))) {
            return false;
        }
    }
    return true;
}

static fh_result lower_kill_heights(const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    double seconds = (double)(simulation->tick + 1) / scene->world.tick_rate;
    fh_result result = FH_OK;
    for (size_t i = 0; result == FH_OK && i < scene->spawns.count; i++) {
        const struct scene_character *own = &scene->characters.items[scene->spawns.items[i].character];
        double height = own->def.settings.respawn.kill_height + own->kill_height_speed * seconds;
        result = fh_character_set_field(simulation->world, simulation->characters[i], "kill_height", &height, 1);
    }
    return result;
}

bool simulation_step(struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    if (simulation->seekers.all.count > 0 && !seekers_steer(simulation, report)) {
        return false;
    }
    const struct scene_object *posed = NULL;
    fh_pose pose = {{0, 0, 0}, {0, 0, 0, 1}};
    for (size_t i = 0; i < simulation->moving.count; i++) {
        const struct simulation_collider *collider = &simulation->moving.items[i];
        const struct scene_object *object = &scene->objects.items[collider->object];
        if (object != posed) {
            posed = object;
            pose = object_pose_at(object, (double)(simulation->tick + 1) / scene->world.tick_rate);
        }
        fh_result result = fh_collider_move(simulation->world, collider->id, pose.position, pose.rotation);
        if (!simulation_check(simulation, result, &object->section, report)) {
            return false;
        }
    }
    if ((simulation->zones.effects && !simulation_check(simulation, zones_apply(simulation), NULL, report)) ||
        (scene->sinks && !simulation_check(simulation, lower_kill_heights(simulation), NULL, report)) ||
        (simulation->props.count > 0 && !simulation_check(simulation, props_move(simulation), NULL, report)) ||
        !simulation_check(simulation, fh_world_step(simulation->world, simulation->dt), NULL, report) ||
        (simulation->answers_contacts &&
         !simulation_check(simulation, props_answer_contacts(simulation), NULL, report))) {
        return false;
    }
    simulation->tick++;
    return true;
}
