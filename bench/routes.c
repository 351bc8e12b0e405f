/* How surely routes take characters across a level: alone between random places, and as a crowd to one goal. */
#include "routes.h"

#include "contender.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PAIRS 1000
#define WALKERS 200
#define ARRIVED 0.5      /* m */
#define SPARE_TIME 30.0F /* s that a trip is given, beyond three times its estimate */
#define CROWD_TIME 120   /* s */
#define NEAR_GOAL 10.0   /* m */
#define BELOW_LEVEL 5.0  /* m */

typedef struct course {
    fh_world *world;
    fh_character_def walker;
    fh_survey *survey;
    fh_survey_info info;
    fh_route *route;
} course;

static double distance(fh_pos a, fh_pos b) { return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y); }

static fh_pos position_of(const course *c, fh_character_id id) {
    fh_character_state state;
    require(fh_character_get_state(c->world, id, &state), NULL);
    return state.position;
}

static fh_character_id spawn(course *c, fh_pos position) {
    fh_character_id id;
    c->walker.position = position;
    require(fh_character_create(c->world, &c->walker, &id), c->world);
    return id;
}

static fh_steering steer(const course *c, fh_character_id id, fh_follower *follower) {
    fh_steering steering;
    require(fh_route_steer(c->route, c->world, 0, id, follower, &steering), NULL);
    require(fh_character_set_input(c->world, id, &steering.input), c->world);
    return steering;
}

static course survey_level(const level *ground, const fh_pos *starts) {
    course c = {.walker = fh_default_character_def()};
    c.walker.settings.respawn.enabled = true;
    c.walker.settings.respawn.kill_height = ground->lowest - BELOW_LEVEL;
    require(fh_world_create(NULL, &c.world), NULL);
    fh_collider_def collider = fh_default_collider_def();
    collider.shape = level_shape(ground, c.world);
    require(fh_collider_create(c.world, &collider, NULL), c.world);
    fh_survey_def def = fh_default_survey_def();
    def.settings = c.walker.settings;
    def.starts = starts;
    def.start_count = WALKERS + 1;
    require(fh_survey_create(c.world, &def, &c.survey), c.world);
    while (c.info.status == FH_SURVEY_RUNNING) {
        require(fh_survey_advance(c.survey, &c.info), NULL);
    }
    require(fh_route_create(c.survey, &c.route), NULL);
    return c;
}

static bool travels(course *c, fh_pos from, fh_pos to) {
    fh_character_id id = spawn(c, from);
    fh_follower follower = {{0}};
    fh_character_events events = {0};
    float limit = SPARE_TIME;
    for (int tick = 0; (float)tick * BENCH_DT < limit && !(events.flags & FH_EVENT_RESPAWNED); tick++) {
        fh_steering steering = steer(c, id, &follower);
        if (steering.status >= FH_ROUTE_ARRIVED) {
            break;
        }
        limit = limit > SPARE_TIME ? limit : SPARE_TIME + 3 * steering.time_left;
        require(fh_world_step(c->world, BENCH_DT), c->world);
        require(fh_character_get_events(c->world, id, &events), NULL);
    }
    bool arrived = distance(position_of(c, id), to) <= ARRIVED && !(events.flags & FH_EVENT_RESPAWNED);
    require(fh_character_destroy(c->world, id), c->world);
    return arrived;
}

static void measure_pairs(course *c) {
    uint64_t seed = 1;
    int tried = 0;
    int arrived = 0;
    for (int draws = 0; tried < PAIRS && draws < 100 * PAIRS; draws++) {
        uint32_t index = (uint32_t)(chance(&seed) * (float)c->info.place_count);
        fh_route_path path;
        fh_place from;
        fh_place to;
        if (fh_survey_get_place(c->survey, index, &from) == FH_OK &&
            fh_survey_get_place(c->survey, (uint32_t)(chance(&seed) * (float)c->info.place_count), &to) == FH_OK &&
            fh_route_set_goal(c->route, c->world, 0, to.position, ARRIVED / 2) == FH_OK &&
            fh_route_find_path(c->route, c->world, 0, from.position, to.position, NULL, 0, &path) == FH_OK) {
            tried++;
            arrived += travels(c, from.position, to.position);
        }
    }
    printf("  %d of %d connected pairs of places are travelled\n", arrived, tried);
}

/* Gives how many end near the goal, and sets `without_way`. */
static int cross(course *c, const fh_pos *starts, bool straight, int *without_way) {
    fh_pos goal = starts[WALKERS];
    fh_character_id ids[WALKERS];
    fh_follower *followers = allocate(WALKERS, sizeof *followers);
    fh_route_rules rules = fh_default_route_rules();
    rules.shared = true;
    require(fh_route_set_rules(c->route, &rules), NULL);
    require(fh_route_set_goal(c->route, c->world, 0, goal, ARRIVED / 2), NULL);
    for (int i = 0; i < WALKERS; i++) {
        ids[i] = spawn(c, starts[i]);
    }
    for (int tick = 0; (float)tick * BENCH_DT < CROWD_TIME; tick++) {
        *without_way = 0;
        for (int i = 0; i < WALKERS; i++) {
            if (straight) {
                fh_pos at = position_of(c, ids[i]);
                fh_character_input input = {.move = {(float)(goal.x - at.x), 0, (float)(goal.z - at.z)}};
                require(fh_character_set_input(c->world, ids[i], &input), c->world);
            } else {
                *without_way += steer(c, ids[i], &followers[i]).status == FH_ROUTE_NO_WAY;
            }
        }
        require(fh_world_step(c->world, BENCH_DT), c->world);
    }
    int near = 0;
    for (int i = 0; i < WALKERS; i++) {
        near += distance(position_of(c, ids[i]), goal) <= NEAR_GOAL;
        require(fh_character_destroy(c->world, ids[i]), c->world);
    }
    free(followers);
    return near;
}

void measure_routes(const char *name, level ground) {
    fh_pos *starts = level_spawns(&ground, WALKERS + 1);
    course c = survey_level(&ground, starts);
    printf("%s: %u places\n", name, c.info.place_count);
    measure_pairs(&c);
    int without_way = 0;
    int straight = cross(&c, starts, true, &without_way);
    int routed = cross(&c, starts, false, &without_way);
    printf("  of %d colliding characters, %d end within %.0f m of one goal, or %d going straight; %d have no way\n",
           WALKERS, routed, NEAR_GOAL, straight, without_way);
    fh_route_destroy(c.route);
    fh_survey_destroy(c.survey);
    fh_world_destroy(c.world);
    free(starts);
    level_release(&ground);
}
