#include "sim/surveyor.h"

#include "scene/parse.h"
#include "sim/simulation.h"
#include "sim/threads.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_PERIOD 3600.0 /* s */
#define BYTES_IN_MIB 1048576.0
#define MILLION 1e6

double surveyor_period_of(const struct scene_object *object) {
    fh_platform_motion motion = object_motion(object);
    double period = fh_platform_period(&motion);
    return period <= LONGEST_PERIOD && motion.delay <= LONGEST_PERIOD ? period : 0;
}

static void pose_object(uint32_t object, uint64_t tick, fh_pos *position, fh_quat *rotation, void *context) {
    const struct scene *scene = ((const struct surveyor *)context)->simulation->scene;
    fh_pose pose = object_pose_at(&scene->objects.items[object], (double)tick / scene->world.tick_rate);
    *position = pose.position;
    *rotation = pose.rotation;
}

/* As simulation_step does, but for one character in the survey's world, where props stay put. */
static void step_alone(fh_world *world, fh_character_id character, uint64_t tick, float dt, void *context) {
    const struct surveyor *surveyor = context;
    const struct simulation *real = surveyor->simulation;
    struct simulation alone = {.scene = real->scene,
                               .world = world,
                               .tick = (int64_t)tick,
                               .dt = dt,
                               .colliders = real->colliders,
                               .zones = real->zones};
    if (alone.zones.effects) {
        zones_apply_alone(&alone, character, surveyor->character);
    }
    fh_world_step(world, dt);
    if (real->answers_contacts) {
        props_answer(&alone, character);
    }
}

static fh_survey_def def_of_scene(struct surveyor *surveyor) {
    const struct simulation *simulation = surveyor->simulation;
    const struct scene_check *check = &simulation->scene->check;
    fh_survey_def def = fh_default_survey_def();
    def.settings = surveyor->character->def.settings;
    def.dt = simulation->dt;
    def.buttons = (check->jump ? FH_SURVEY_JUMP : 0U) | (check->sprint ? FH_SURVEY_SPRINT : 0U) |
                  (check->crouch ? FH_SURVEY_CROUCH : 0U) | (check->drop_through ? FH_SURVEY_DROP_THROUGH : 0U);
    def.spacing = check->spacing;
    def.max_steps = check->max_steps > 0 ? (uint64_t)(check->max_steps * MILLION) : def.max_steps;
    def.max_bytes = check->max_memory > 0 ? (uint64_t)(check->max_memory * BYTES_IN_MIB) : def.max_bytes;
    bool has_box = scene_gives(&check->section, "lower");
    def.bounded = has_box || surveyor->bounded;
    def.lower = has_box ? check->lower : surveyor->lower;
    def.upper = has_box ? check->upper : surveyor->upper;
    def.pose = pose_object;
    def.step = simulation->zones.effects || simulation->answers_contacts ? step_alone : NULL;
    def.context = surveyor;
    if (simulation->threads) {
        def.worker_count = thread_pool_size(simulation->threads);
        def.parallel_for = thread_pool_run;
        def.parallel_context = simulation->threads;
    }
    return def;
}

bool surveyor_begin(struct surveyor *surveyor, const struct simulation *simulation, const size_t *spawns,
                    size_t spawn_count, bool for_routes, struct report *report) {
    const struct scene *scene = simulation->scene;
    surveyor->simulation = simulation;
    surveyor->character = &scene->characters.items[scene->spawns.items[spawns[0]].character];
    fh_survey_def def = def_of_scene(surveyor);
    def.spacing = for_routes && surveyor->character->goal_spacing > 0 ? surveyor->character->goal_spacing : def.spacing;
    fh_pos *points = calloc(spawn_count + scene->goals.count, sizeof *points);
    fh_survey_platform *platforms = calloc(simulation->moving.count + 1, sizeof *platforms);
    fh_result result = FH_ERROR_OUT_OF_MEMORY;
    if (points && platforms) {
        for (; def.start_count < spawn_count; def.start_count++) {
            fh_character_state state = {0};
            fh_character_get_state(simulation->world, simulation->characters[spawns[def.start_count]], &state);
            points[def.start_count] = state.respawn_point;
        }
        for (; def.goal_count < scene->goals.count; def.goal_count++) {
            points[spawn_count + def.goal_count] = scene->goals.items[def.goal_count].position;
        }
        for (size_t i = 0; i < simulation->moving.count; i++) {
            const struct simulation_collider *collider = &simulation->moving.items[i];
            const struct scene_object *object = &scene->objects.items[collider->object];
            double period = surveyor_period_of(object);
            if (period > 0) {
                platforms[def.platform_count++] = (fh_survey_platform){collider->id, (uint32_t)collider->object,
                                                                       fmax(period, def.dt), object->motion.delay};
            }
        }
        def.starts = points;
        def.goals = points + spawn_count;
        def.platforms = platforms;
        result = fh_survey_create(simulation->world, &def, &surveyor->survey);
    }
    free(points);
    free(platforms);
    if (result == FH_ERROR_OUT_OF_MEMORY) {
        return FAIL_MEMORY(report, whole_file(scene->path));
    }
    return result == FH_OK || FAIL(report, ((struct place){scene->path, scene->check.section.line}),
                                   "cannot survey it: %s", fh_world_error(simulation->world));
}
