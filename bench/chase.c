/* What planning and steering cost when every follower has a goal of its own that keeps moving, and a door opens and
 * shuts among them. Times are the thread's processor time, and leave out the characters' own steps. */
#include "contender.h"
#include "routes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FOLLOWERS 500
#define CHASE_TICKS 1800
#define GOAL_TICKS 30    /* between two moves of a goal */
#define GOAL_STRIDE 2.0F /* m, at the most: about what a player walks in that time */
#define GOAL_RANGE 30.0F /* m from its follower, at which a goal begins, and begins again once it is caught */
#define GOAL_DISTANCE 1.0F
#define DOOR_TICKS 300 /* between two changes of the door, in the second half */
#define UPDATE_BUDGET 500U
#define WARM_TICKS GOAL_TICKS /* in which each follower is given its first goal */

typedef struct chaser {
    fh_character_id id;
    fh_route *route;
    fh_follower follower;
    fh_pos goal;
    fh_route_status status;
} chaser;

typedef struct tally {
    double sum, longest; /* ms */
    int ticks;
} tally;

static double thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void note(tally *into, double milliseconds) {
    into->sum += milliseconds;
    into->longest = fmax(into->longest, milliseconds);
    into->ticks++;
}

/* It stands in for a player, and so is not timed. */
static void move_goal(const fh_world *world, chaser *own, uint64_t seed) {
    fh_character_state state;
    require(fh_character_get_state(world, own->id, &state), NULL);
    bool begins = own->status >= FH_ROUTE_ARRIVED;
    fh_route_find_random(own->route, world, 0, begins ? state.position : own->goal, begins ? GOAL_RANGE : GOAL_STRIDE,
                         seed, &own->goal);
}

static double steer_all(fh_world *world, chaser *all, int tick, long *moving) {
    for (int i = tick % GOAL_TICKS; i < FOLLOWERS; i += GOAL_TICKS) {
        move_goal(world, &all[i], (uint64_t)tick * FOLLOWERS + (uint64_t)i);
    }
    double began = thread_milliseconds();
    for (int i = 0; i < FOLLOWERS; i++) {
        fh_steering steering;
        if (i % GOAL_TICKS == tick % GOAL_TICKS) {
            fh_route_set_goal(all[i].route, world, 0, all[i].goal, GOAL_DISTANCE);
        }
        require(fh_route_steer(all[i].route, world, 0, all[i].id, &all[i].follower, &steering), NULL);
        require(fh_character_set_input(world, all[i].id, &steering.input), world);
        all[i].status = steering.status;
        *moving += steering.status == FH_ROUTE_MOVING;
    }
    return thread_milliseconds() - began;
}

static fh_collider_id add_door(fh_world *world, fh_pos feet) {
    fh_box_def box = {{0, 1.5F, 0}, {3, 3, 0.2F}};
    fh_collider_def def = fh_default_collider_def();
    fh_collider_id door;
    def.position = feet;
    require(fh_shape_create_box(world, &box, &def.shape), world);
    require(fh_collider_create(world, &def, &door), world);
    return door;
}

static void toggle(fh_world *world, fh_collider_id door) {
    fh_collider_settings settings;
    require(fh_collider_get_settings(world, door, &settings), NULL);
    settings.enabled = !settings.enabled;
    require(fh_collider_set_settings(world, door, &settings), world);
}

void measure_chase(const char *name, level ground) {
    fh_pos *starts = level_spawns(&ground, FOLLOWERS);
    fh_world *world = NULL;
    require(fh_world_create(NULL, &world), NULL);
    fh_collider_def collider = fh_default_collider_def();
    collider.shape = level_shape(&ground, world);
    require(fh_collider_create(world, &collider, NULL), world);
    fh_collider_id door = add_door(world, starts[0]);
    fh_survey_def def = fh_default_survey_def();
    def.starts = starts;
    def.start_count = FOLLOWERS;
    fh_survey *survey = NULL;
    require(fh_survey_create(world, &def, &survey), world);
    for (fh_survey_info info = {0}; info.status == FH_SURVEY_RUNNING;) {
        require(fh_survey_advance(survey, &info), NULL);
    }
    chaser *all = allocate(FOLLOWERS, sizeof *all);
    for (int i = 0; i < FOLLOWERS; i++) {
        fh_character_def walker = fh_default_character_def();
        walker.position = all[i].goal = starts[i];
        all[i].status = FH_ROUTE_NO_WAY;
        require(fh_character_create(world, &walker, &all[i].id), world);
        require(fh_route_create(survey, &all[i].route), NULL);
    }
    tally still = {0};
    tally mending = {0};
    long moving = 0;
    int changes = 0;
    bool settled = true;
    for (int tick = 0; tick < CHASE_TICKS; tick++) {
        bool changed = tick >= CHASE_TICKS / 2 && tick % DOOR_TICKS == 0;
        if (changed) {
            toggle(world, door);
            changes++;
        }
        tally *into = changed || !settled ? &mending : &still;
        double began = thread_milliseconds();
        require(fh_survey_update(survey, world, UPDATE_BUDGET, &settled), world);
        double spent = thread_milliseconds() - began;
        spent += steer_all(world, all, tick, &moving);
        if (tick >= WARM_TICKS) {
            note(into, spent);
        }
        require(fh_world_step(world, BENCH_DT), world);
    }
    printf("%s: %d followers, %.0f%% of them on the move\n", name, FOLLOWERS,
           100.0 * (double)moving / FOLLOWERS / CHASE_TICKS);
    printf("  planning and steering: %.2f ms a tick, %.2f at the most\n", still.sum / still.ticks, still.longest);
    printf("  while the map catches up with a door: %.2f ms a tick, %.2f at the most, for %d ticks each time\n",
           mending.sum / mending.ticks, mending.longest, mending.ticks / changes);
    for (int i = 0; i < FOLLOWERS; i++) {
        fh_route_destroy(all[i].route);
    }
    fh_survey_destroy(survey);
    fh_world_destroy(world);
    free(all);
    free(starts);
    level_release(&ground);
}
