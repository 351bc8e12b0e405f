#include "play/game.h"

#include <stdlib.h>

bool game_load(struct game *game, const char *scene_path, const struct session *session, struct report *report) {
    game->scene = scene_load_fitted(scene_path, session->fit, MODEL_LOOKS, report);
    if (game->scene == NULL ||
        (session->input != NULL && !input_script_load(&game->script, session->input, game->scene, report))) {
        return false;
    }
    game->simulation = simulation_create(game->scene, 1, report);
    if (game->simulation != NULL) {
        /* With nothing to replay, nobody need wait for a survey but those who follow it. */
        game->simulation->seekers.patient =
            !session->input && !session->record && !session->trace && !session->screenshot;
    }
    return game->simulation != NULL;
}

bool game_stage(struct game *game, struct report *report) {
    game->viewpoint = viewpoint_start(game->simulation);
    return stage_create(&game->stage, game->simulation, report);
}

void game_destroy(struct game *game) {
    if (game->check != NULL) {
        check_free(game->check);
        free(game->check);
    }
    stage_destroy(&game->stage);
    simulation_destroy(game->simulation);
    input_script_free(&game->script);
    scene_destroy(game->scene);
    *game = (struct game){0};
}

static void resume_objects(struct simulation *simulation, double seconds) {
    const struct scene *scene = simulation->scene;
    simulation->tick = scene_tick_at(scene, seconds);
    for (size_t i = 0; i < simulation->moving.count; i++) {
        const struct simulation_collider *collider = &simulation->moving.items[i];
        fh_pose pose =
            object_pose_at(&scene->objects.items[collider->object], (double)simulation->tick / scene->world.tick_rate);
        fh_collider_teleport(simulation->world, collider->id, pose.position, pose.rotation);
    }
}

static void resume_character(const struct game *game, size_t spawn, const struct game *old) {
    const struct scene_spawn *start = &game->scene->spawns.items[spawn];
    size_t old_spawn = 0;
    fh_character_state state;
    if (!name_table_find(&old->scene->spawn_names, start->name, &old_spawn) ||
        glms_vec3_norm(offset_between(start->position, old->scene->spawns.items[old_spawn].position)) > 0 ||
        fh_character_get_state(old->simulation->world, old->simulation->characters[old_spawn], &state) != FH_OK) {
        return;
    }
    fh_character_id character = game->simulation->characters[spawn];
    fh_vec3 own_up = game->scene->characters.items[start->character].def.settings.mover.up;
    fh_character_set_up(game->simulation->world, character, zones_first_up(game->simulation, state.position, own_up));
    fh_character_teleport(game->simulation->world, character, state.position);
    fh_character_set_velocity(game->simulation->world, character, state.velocity);
    fh_character_set_yaw(game->simulation->world, character, state.yaw);
}

void game_resume(struct game *game, const struct game *old) {
    resume_objects(game->simulation, (double)old->simulation->tick / old->scene->world.tick_rate);
    for (size_t spawn = 0; spawn < game->scene->spawns.count; spawn++) {
        resume_character(game, spawn, old);
    }
    game->steering = old->steering;
    fh_world_settle(game->simulation->world);
}
