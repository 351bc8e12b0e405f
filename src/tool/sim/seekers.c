#include "sim/seekers.h"

#include "io/interrupt.h"
#include "model/vectors.h"
#include "scene/parse.h"
#include "sim/simulation.h"

#include <stdlib.h>
#include <string.h>

#define MANY_FOLLOWERS 24  /* From so many on one route, one search for all of them is quicker. */
#define CHASE_INTERVAL 0.2 /* s between two looks at where the chased one is */

static bool moves_alike(const struct scene_character *a, const struct scene_character *b) {
    /* Padding that differs only costs a second survey. */
    return a->goal_spacing == b->goal_spacing &&
           memcmp((const char *)&a->def.settings, (const char *)&b->def.settings, sizeof a->def.settings) == 0;
}

static bool add_seeker(struct seekers *seekers, size_t spawn, const struct scene_character *character) {
    struct seeker_route wanted = {.surveyor = seekers->surveyor_count, .character = character, .aimed_at = -1};
    size_t index = seekers->routes.count;
    for (size_t i = seekers->routes.count; i-- > 0 && index == seekers->routes.count;) {
        const struct scene_character *other = seekers->routes.items[i].character;
        if (moves_alike(character, other)) {
            wanted.surveyor = seekers->routes.items[i].surveyor;
            bool same_goal = other->chases == character->chases && other->goal == character->goal &&
                             other->goal_distance == character->goal_distance;
            index = same_goal ? i : index;
        }
    }
    seekers->surveyor_count += wanted.surveyor == seekers->surveyor_count;
    if (index == seekers->routes.count && !LIST_PUSH(seekers->routes, wanted)) {
        return false;
    }
    seekers->routes.items[index].follower_count++;
    return LIST_PUSH(seekers->all, (struct seeker){.spawn = spawn, .route = index});
}

static bool begin_survey(struct simulation *simulation, size_t index, struct report *report) {
    struct seekers *seekers = &simulation->seekers;
    LIST(size_t) spawns = {0};
    bool done = true;
    for (size_t i = 0; done && i < seekers->all.count; i++) {
        const struct seeker *seeker = &seekers->all.items[i];
        done = seekers->routes.items[seeker->route].surveyor != index || LIST_PUSH(spawns, seeker->spawn) ||
               FAIL_MEMORY(report, whole_file(simulation->scene->path));
    }
    done = done && surveyor_begin(&seekers->surveyors[index], simulation, spawns.items, spawns.count, true, report);
    free(spawns.items);
    return done;
}

bool seekers_create(struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    struct seekers *seekers = &simulation->seekers;
    bool done = true;
    for (size_t i = 0; done && i < scene->spawns.count; i++) {
        const struct scene_character *character = &scene->characters.items[scene->spawns.items[i].character];
        done =
            !character->goal_name || (character->chases && character->goal == i) || add_seeker(seekers, i, character);
    }
    if (done && seekers->surveyor_count > 0) {
        seekers->surveyors = calloc(seekers->surveyor_count, sizeof *seekers->surveyors);
        done = seekers->surveyors != NULL;
    }
    if (!done) {
        return FAIL_MEMORY(report, whole_file(scene->path));
    }
    for (size_t i = 0; done && i < seekers->surveyor_count; i++) {
        done = begin_survey(simulation, i, report);
    }
    return done;
}

static void free_surveyors(struct seekers *seekers) {
    if (seekers->surveyors && !seekers->borrowed) {
        for (size_t i = 0; i < seekers->surveyor_count; i++) {
            fh_survey_destroy(seekers->surveyors[i].survey);
        }
        free(seekers->surveyors);
    }
}

void seekers_free(struct seekers *seekers) {
    for (size_t i = 0; i < seekers->routes.count; i++) {
        fh_route_destroy(seekers->routes.items[i].route);
    }
    free_surveyors(seekers);
    free(seekers->routes.items);
    free(seekers->all.items);
}

void seekers_borrow(struct seekers *seekers, const struct seekers *lender) {
    free_surveyors(seekers);
    seekers->surveyors = lender->surveyors;
    seekers->borrowed = true;
}

bool seekers_prepare(struct seekers *seekers) {
    fh_survey_info info = {.status = FH_SURVEY_COMPLETE};
    for (size_t i = 0; i < seekers->surveyor_count && info.status != FH_SURVEY_RUNNING; i++) {
        fh_survey_advance(seekers->surveyors[i].survey, &info);
    }
    return info.status == FH_SURVEY_RUNNING;
}

static int compare_spawns(const void *spawn, const void *seeker) {
    size_t own = *(const size_t *)spawn;
    size_t other = ((const struct seeker *)seeker)->spawn;
    return (own > other) - (own < other);
}

void seekers_note_input(struct seekers *seekers, size_t spawn, const fh_character_input *input) {
    bool asks = vector_length(input->move) > 0 || input->jump || input->crouch || input->fly || input->drop_through ||
                input->root_motion != FH_ROOT_MOTION_OFF;
    struct seeker *seeker = asks && seekers->all.count > 0 ? bsearch(&spawn, seekers->all.items, seekers->all.count,
                                                                     sizeof *seeker, compare_spawns)
                                                           : NULL;
    if (seeker) {
        seeker->steered = true;
    }
}

static fh_pos position_of(const struct simulation *simulation, size_t spawn) {
    fh_character_state state = {0};
    fh_character_get_state(simulation->world, simulation->characters[spawn], &state);
    return state.position;
}

static fh_pos goal_of(const struct simulation *simulation, const struct scene_character *character) {
    return character->chases ? position_of(simulation, character->goal)
                             : simulation->scene->goals.items[character->goal].position;
}

static bool make_route(const struct simulation *simulation, struct seeker_route *route, struct report *report) {
    fh_survey *survey = simulation->seekers.surveyors[route->surveyor].survey;
    fh_survey_info info = {.status = FH_SURVEY_RUNNING};
    while (info.status == FH_SURVEY_RUNNING && !interrupted()) {
        fh_survey_advance(survey, &info);
    }
    fh_survey_stop(survey);
    struct place place = scene_place(simulation->scene, &route->character->section, "goal");
    if (info.status != FH_SURVEY_COMPLETE && !interrupted()) {
        report_warning(report, place, "the survey's budget ended first, so it may miss a way; see [check]");
    }
    fh_route_rules rules = fh_default_route_rules();
    rules.shared = route->follower_count >= MANY_FOLLOWERS;
    return (fh_route_create(survey, &route->route) == FH_OK && fh_route_set_rules(route->route, &rules) == FH_OK) ||
           FAIL_MEMORY(report, place);
}

static void aim(const struct simulation *simulation, struct seeker_route *route) {
    const struct scene_character *character = route->character;
    if (route->aimed_at < 0 ||
        (character->chases && simulation->tick > route->aimed_at + scene_tick_at(simulation->scene, CHASE_INTERVAL))) {
        /* If the chased one is where nobody can go, they make for where it last was. */
        fh_route_set_goal(route->route, simulation->world, (uint64_t)simulation->tick, goal_of(simulation, character),
                          character->goal_distance);
        route->aimed_at = simulation->tick;
    }
}

/* For a chaser whose survey has not ended. It stops short of any drop, from which there might be no way back. */
static void walk_straight(const struct simulation *simulation, size_t spawn, const struct scene_character *character) {
    const fh_character_settings *settings = &character->def.settings;
    fh_vec3 up = vector_unit(settings->mover.up);
    fh_pos feet = position_of(simulation, spawn);
    fh_vec3 way = vector_across(vector_between(feet, goal_of(simulation, character)), up);
    float braking = settings->walk.speed * settings->walk.response_time + 2 * settings->mover.radius;
    fh_ray ray = {.origin = moved_along(moved_along(feet, vector_unit(way), braking), up, settings->mover.height),
                  .path = vector_scale(up, -(settings->mover.height + settings->mover.snap_distance))};
    fh_filter ground = {.mask = settings->mover.mask, .kinds = FH_QUERY_COLLIDERS};
    fh_hit hit;
    fh_character_input input = fh_default_character_input();
    if (vector_length(way) > character->goal_distance &&
        fh_world_cast_ray(simulation->world, &ray, &ground, &hit) == FH_OK) {
        input.move = vector_unit(way);
    }
    fh_character_set_input(simulation->world, simulation->characters[spawn], &input);
}

static bool is_at_goal(const struct simulation *simulation, size_t spawn, const struct scene_character *character) {
    return vector_length(vector_between(position_of(simulation, spawn), goal_of(simulation, character))) <=
           character->goal_distance;
}

bool seekers_steer(struct simulation *simulation, struct report *report) {
    struct seekers *seekers = &simulation->seekers;
    for (struct seeker *seeker = seekers->all.items; seeker < seekers->all.items + seekers->all.count; seeker++) {
        struct seeker_route *route = &seekers->routes.items[seeker->route];
        const struct scene_character *character = route->character;
        if (seeker->steered ||
            (!seekers->patient && !route->route && is_at_goal(simulation, seeker->spawn, character))) {
            continue;
        }
        fh_survey_info info = {0};
        fh_survey_get_info(seekers->surveyors[route->surveyor].survey, &info);
        if (seekers->patient && info.status == FH_SURVEY_RUNNING) {
            if (character->chases) {
                walk_straight(simulation, seeker->spawn, character);
            }
            continue;
        }
        if (!route->route && !make_route(simulation, route, report)) {
            return false;
        }
        aim(simulation, route);
        fh_character_id id = simulation->characters[seeker->spawn];
        fh_steering steering = {0};
        fh_route_steer(route->route, simulation->world, (uint64_t)simulation->tick, id, &seeker->follower, &steering);
        fh_character_set_input(simulation->world, id, &steering.input);
        if (steering.status == FH_ROUTE_NO_WAY && !character->chases && !route->warned) {
            route->warned = true;
            report_warning(report, scene_place(simulation->scene, &character->section, "goal"), "%s has no way to %s",
                           simulation->scene->spawns.items[seeker->spawn].name, character->goal_name);
        }
    }
    return true;
}
