/* A survey of a stage, for its first walker. Lengths are the stage's own. */
#ifndef FOOTHOLD_TESTS_YARD_H
#define FOOTHOLD_TESTS_YARD_H

#include "stage.h"

#define MAX_GOALS 4
#define JUMP_HEIGHT 1.2

typedef struct yard {
    stage *stage;
    walker *walker;
    fh_survey_def def; /* Change it before surveying. */
    fh_pos start, goals[MAX_GOALS];
    fh_survey_platform platforms[MAX_PARTS];
    fh_survey *survey;
    fh_survey_info info;
    fh_route *route;
    fh_follower follower;
    uint8_t first_state[32768];
    size_t first_size;
} yard;

/* The default feel, with a jump of JUMP_HEIGHT. */
fh_character_settings jumper_settings(void);
/* Walls too high to jump, round x0 to x1 and -half_width to half_width. */
void add_walls(stage *s, double x0, double x1, double half_width);
/* The same with a floor. */
void add_room(stage *s, double x0, double x1, double half_width);
/* A floor 5 deep from -3 to 3 each way, but for a rectangle. */
void add_floor_round(stage *s, double x0, double x1, double z0, double z1);

/* Puts a walker at the point, once the parts and their motions are set. The yard lasts until the next is begun. */
yard *begin_yard(stage *s, double x, double y, double z, fh_character_settings settings);
void add_goal(yard *y, double x, double height, double z);
/* Runs it to its end, which must be completion unless a budget was changed. */
void survey_yard(yard *y);
/* As a group's teardown. */
int end_yard(void **state);

fh_finding finding_of(const yard *y, uint32_t index);
fh_goal goal_of(const yard *y, uint32_t index);
uint32_t count_links(const yard *y, fh_link_kind kind);
double distance_in_stage(const yard *y, fh_pos in_world, double x, double height, double z);
fh_pos walker_position(const yard *y);

/* Puts the world back to tick 0, and starts the follower afresh. */
void rewind_yard(yard *y);
/* Gives the flags of the walker's events. */
uint32_t step_yard(yard *y, const fh_character_input *input);
/* Replays a proof from tick 0, and gives the flags of its last tick. */
uint32_t replay_proof(yard *y, uint32_t proof);
/* Follows the route until it has arrived, has no way, or the time is up. A respawn fails the test. */
fh_route_status follow_route(yard *y, double seconds);
void aim_route(yard *y, double x, double height, double z);
/* The goal is reached, its proof ends there, and a follower gets there from the start. */
void assert_travelled(yard *y, uint32_t goal);

void run_at_slow_ticks(void **state);
void run_at_fast_ticks(void **state);

/* A survey takes as many steps as its tick rate gives. So each walk is two tests: one in the variants of up to 30 Hz,
 * and one in the rest, which shows as skipped unless FOOTHOLD_ALL_VARIANTS is set in the environment. */
#define SURVEY_WALK(function)                                                                                          \
    {#function, run_at_slow_ticks, NULL, clear_stage, &(walk_case){function, NULL}}, {                                 \
#function "_at_fast_ticks", run_at_fast_ticks, NULL, clear_stage, &(walk_case) { function, NULL }              \
    }

#endif
