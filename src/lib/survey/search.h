/* What a survey holds while it runs.
 *
 * It works in waves. The plan fills one with attempts, the scouts carry them out against places that do not change
 * meanwhile, and then the outcomes are taken in order. So the number of workers decides nothing. */
#ifndef FOOTHOLD_SURVEY_SEARCH_H
#define FOOTHOLD_SURVEY_SEARCH_H

#include "survey/probe.h"
#include "survey/scout.h"

#define WAVE_SIZE 512U
#define MARGIN_NUDGES 2U
/* As shares of the spacing: an attempt that ends this near to a place goes on to it, and makes no new one. */
#define ROOM_AFTER_WALL 0.55F
#define ROOM_AFTER_FLIGHT 0.75F
#define ROOM_IN_WATER 0.9F
#define BESIDE_FLOOR 2.0F  /* cells from an area, within which a place at a wall or an edge can step onto it */
#define WALKING_REACH 4.0F /* spacings, within which a walk is aimed at a point */
#define GOALS_WATCHED 4U   /* in one attempt */

typedef enum attempt_purpose {
    PURPOSE_SPREAD,  /* A walk to the next point of the lattice. What it meets decides what else is tried. */
    PURPOSE_EXPLORE, /* It counts wherever it ends. */
    PURPOSE_JOIN,    /* It counts only if it walks straight to the place `subject`. */
    PURPOSE_MARGIN   /* The link `subject` again, after a step toward `nudge`. */
} attempt_purpose;

typedef struct attempt {
    uint32_t from;
    maneuver how;
    attempt_purpose purpose;
    uint32_t subject;
    fh_vec3 nudge;
    bool looks_clear; /* The floor is open all the way. */
    bool is_guess;    /* It is aimed at nothing, so it may be left out if rays show that it would add nothing. */
    bool drops;       /* A walk that is expected to go over an edge. */
    bool walk_falls;  /* A walk the same way leaves the level. */
    uint8_t delays;   /* How often it has waited for one like it. */
    landing expected;
} attempt;

typedef enum outcome_kind {
    OUTCOME_NOTHING,
    OUTCOME_LINK,  /* To link.to. */
    OUTCOME_PLACE, /* A new one. */
    OUTCOME_FALL
} outcome_kind;

typedef struct goal_touch {
    uint32_t goal, ticks;
    float score; /* The lower the better. */
    fh_pos at;
} goal_touch;

typedef struct outcome {
    outcome_kind kind;
    pilot_stage end;
    uint32_t steps;
    link_data link;
    fh_vec3 went; /* From the start to where the maneuver ended. */
    bool flew, met_wall, on_one_way;
    bool is_reversible; /* A walk that met nothing, and so can be made the other way too. */
    bool met_edge;      /* One with more than a step below it, at `edge`. */
    fh_vec3 edge;
    fh_pos past_edge;   /* Where it would slip down. */
    fh_vec3 wall;       /* The normal of the last that it pressed on. */
    uint32_t barred_by; /* The frame of a platform that was in the way, or FIXED_FRAME. */
    fh_pos rim;         /* Of a fall: the last floor that it passed over. */
    goal_touch touches[GOALS_WATCHED];
    uint32_t touch_count;
    float room; /* A new place needs no other this near. */
    place_data place;
    kept_state state;
} outcome;

/* What the search knows of a place. */
typedef struct place_notes {
    uint32_t state_at, state_size; /* In `states`. */
    uint32_t returns_since;        /* The round in which a way back was first seen. 0: none has been. */
    uint32_t sought_in;            /* The last round in which one was sought. */
    uint32_t bare_run; /* The places in a row, up to this one, that are on tiles of nothing but flat floor. */
    bool set_aside;    /* It is out of scope, or put off. Nothing is tried from it. */
    uint32_t mark;     /* Of the last flood that came here. */
    bool calm;         /* Rays can tell what an attempt from it will meet. */
    bool roomy;        /* It is calm, and open floor leads from it to another point of the lattice. */
    bool on_lattice, falls, fanned, dropped_through;
} place_notes;

/* A jump, a drop or a scramble on fixed ground. */
typedef struct leap {
    uint32_t from, to;
    uint32_t next_in_block;
    uint8_t buttons;
    bool has_margin;
} leap;

typedef struct fall_data {
    uint32_t from;
    maneuver how;
    fh_pos rim;
    uint32_t ticks;
} fall_data;

/* A point of the colliders that is flat enough to stand on and has room above it. There is one in each column of the
 * lattice, on each storey. It is only something to aim at. */
typedef struct floor_point {
    fh_pos position;
    fh_vec3 normal;
    uint32_t frame;
    uint32_t next_in_cell;
    uint32_t tried_below; /* Places with a lower index have had their chance. */
    bool low;             /* There is room only to crouch. */
    bool reached;
} floor_point;

/* A cube of the world, whose floors are found when a place comes near it. */
typedef struct floor_tile {
    uint32_t first, count;
    bool due; /* Places have been added near it since its floors were aimed at. */
} floor_tile;

typedef struct goal_notes {
    goal_touch best;
    proof_data proof;
    uint32_t tried_below;
} goal_notes;

typedef struct attempt_queue {
    ARRAY(attempt) list;
    uint32_t taken;
} attempt_queue;

/* The earlier is emptied first, so that jumps land among places that walks have laid out. */
typedef enum queue_rank {
    QUEUE_WALKS,
    QUEUE_JUMPS,
    QUEUE_MARGINS,
    QUEUE_COUNT
} queue_rank;

/* What is done once there is nothing left to try, in this order, to make the map. */
typedef enum chart_stage {
    CHART_NOT_YET,
    CHART_TILES,
    CHART_DOUBTS,
    CHART_SPOTS,
    CHART_WALKS,
    CHART_SURE_LINKS,
    CHART_UNTESTED_LINKS,
    CHART_RISKY_LINKS,
    CHART_DONE
} chart_stage;

typedef struct search {
    bool out_of_memory;
    attempt_queue queues[QUEUE_COUNT];
    uint64_t last_effort; /* At which this call is to end. */
    queue_rank sifted_rank;
    uint32_t left_to_sift, wave_filled, last_mark;
    uint32_t wave_size, wave_done;
    attempt wave[WAVE_SIZE];
    outcome outcomes[WAVE_SIZE];

    ARRAY(place_notes) notes;
    ARRAY(uint8_t) states;
    ARRAY(fall_data) falls;
    ARRAY(goal_notes) goals;
    ARRAY(leap) leaps;
    cell_table leap_blocks;   /* The last leap from each block of the lattice. */
    cell_table return_blocks; /* The last round in which a place in each was first seen to have a way back. */
    cell_table pads;          /* Where a launch has been explored from. */
    cell_table claims;        /* Points of the lattice that a walk over open floor is already on its way to. */
    ARRAY(uint32_t) put_off;  /* Places on bare ground, which wait until all else has been tried. */
    uint32_t longest_bare_run, next_put_off;
    ARRAY(fh_vec3) doubts;

    ARRAY(floor_point) floors;
    cell_table floor_cells;
    ARRAY(floor_tile) tiles;
    cell_table tile_cells;
    ARRAY(uint32_t) due_tiles;
    uint32_t next_due_tile, next_floor;

    /* The first place that each part of the plan has yet to come to. */
    uint32_t next_to_spread, next_to_time, next_to_tile, next_to_free;
    uint32_t round, links_at_round;
    chart_stage charting;
    uint32_t next_to_chart;
} search;

/* Notes a failure to allocate, which ends the search. */
static inline bool had_memory(fh_survey *survey, bool had) {
    survey->search->out_of_memory = survey->search->out_of_memory || !had;
    return had;
}

/* The planning or charting that is done in one call, in steps, so that the caller soon has control again. */
#define EFFORT_PER_CALL 4096U
#define EFFORT_PER_PATCH_CALL 200U

static inline uint64_t last_effort_of_call(const fh_survey *survey) {
    return survey->effort + (survey->is_patch ? EFFORT_PER_PATCH_CALL : EFFORT_PER_CALL);
}

#define BLOCK_SIZE 5 /* spacings */

/* The block of the lattice that holds the cell which is `by` cells to the north and east of this one. */
static inline grid_cell block_of(grid_cell cell, int32_t by) {
    return (grid_cell){(int32_t)floor((cell.east + by) / (double)BLOCK_SIZE),
                       (int32_t)floor((cell.north + by) / (double)BLOCK_SIZE), cell.layer};
}

static inline uint32_t waiting_in(const search *work, queue_rank rank) {
    return work->queues[rank].list.count - work->queues[rank].taken;
}

/* ---- search.c ---- */

/* False if there is no memory. */
bool fh_search_begin(fh_survey *survey);

/* ---- release.c ---- */

void fh_search_release(fh_survey *survey);
/* Only what the conclusions and the map have no need of. */
void fh_search_release_plans(fh_survey *survey);

/* ---- reach.c ---- */

/* More than the level distance that a jump can cover while it gains `rise`. Negative if it cannot gain that. */
float fh_jump_range(const fh_survey *survey, float rise);
/* The furthest that anything is aimed at. */
float fh_aiming_reach(const fh_survey *survey);
/* Whether the survey is to explore from here. */
bool fh_is_in_scope(const fh_survey *survey, const place_data *place);

/* ---- queue.c ---- */

/* One of `count` level directions, evenly spread. */
fh_vec3 fh_heading(const fh_survey *survey, fh_vec3 up, uint32_t index, uint32_t count);
/* An attempt to explore that leaves at once, with the buttons that its style needs. */
attempt fh_attempt_from(const fh_survey *survey, uint32_t from, maneuver_style style, fh_vec3 aim);
void fh_enqueue(fh_survey *survey, queue_rank rank, const attempt *a);
/* A link again, after a step to one side or the other. */
attempt fh_margin_attempt(const fh_survey *survey, uint32_t index, uint32_t nudge);
void fh_test_margin(fh_survey *survey, uint32_t index, uint32_t nudge);
/* False if the queue is empty. */
bool fh_begin_wave(search *work, queue_rank rank);

/* ---- record.c ---- */

bool fh_search_add_place(fh_survey *survey, const place_data *place, const kept_state *state, bool on_lattice);
void fh_search_add_link(fh_survey *survey, link_data link);

/* ---- chart.c ---- */

/* Makes one of the tiles that are missing round a place. False if there is none. */
bool fh_chart_tile_near(fh_survey *survey, const place_data *place);
/* Does a little of the work of making the map. False once it is made. Without `may_test`, it takes no steps. */
bool fh_chart_a_little(fh_survey *survey, bool may_test);

/* ---- attempt.c ---- */

void fh_run_attempt(scout *s, const attempt *a, outcome *out);

/* ---- outcome.c ---- */

/* `first_new` is the first place that the wave's scouts could not see. */
void fh_take_outcome(fh_survey *survey, const attempt *a, const outcome *out, uint32_t first_new);

/* ---- plan.c ---- */

/* Fills the wave, or does a stretch of planning and leaves it empty. False when there is nothing left to try. */
bool fh_plan_wave(fh_survey *survey);

/* ---- sift.c ---- */

/* It needs calling again for as long as any attempt is `left_to_sift`. */
void fh_fill_wave(fh_survey *survey);

/* ---- spread.c ---- */

void fh_plan_spread(fh_survey *survey, uint32_t index);
/* What follows a walk that goes over an edge. */
void fh_plan_past_edge(fh_survey *survey, const attempt *walk, bool falls);
void fh_plan_follow_ups(fh_survey *survey, const attempt *a, const outcome *out);
/* Walks from a place that a platform sweeps to those beside it that lead back, at other times. */
void fh_plan_escape(fh_survey *survey, uint32_t index);
/* Every way of leaving a place, in many directions. */
void fh_plan_fan(fh_survey *survey, uint32_t place);

/* ---- aim.c ---- */

/* Each of these queues attempts between a point and the places that are best set for it. */
void fh_aim_at_floor(fh_survey *survey, floor_point *floor);
void fh_aim_at_goal(fh_survey *survey, uint32_t goal);
void fh_aim_for_way_back(fh_survey *survey, uint32_t index, bool thorough);
/* The tick of one of `count` departures from a place, spread over the period of its own frame and another's. */
uint32_t fh_departure(const fh_survey *survey, const place_data *place, uint32_t frame, uint32_t phase, uint32_t count);
void fh_aim_across_frames(fh_survey *survey, uint32_t index);

/* ---- swerve.c ---- */

/* Queues jumps from a place to a point that something hides, if there seems to be a way round it. */
void fh_plan_swerves(fh_survey *survey, uint32_t from, fh_pos to);

/* ---- floors.c ---- */

/* Finds the floors of the tiles around a place, and makes them due. `in_parts` has it give false after each new tile,
 * and it must then be called again. */
bool fh_floors_wake(fh_survey *survey, fh_pos point, bool in_parts);
void fh_floors_of_bodies(fh_survey *survey);

/* ---- findings.c ---- */

/* Begins a round: notes which places have a way back to a start, and which a way out of the level. */
bool fh_trace_ways_back(fh_survey *survey);
/* Sets the places' kinds, the findings, the goals and their proofs. False if there is no memory. */
bool fh_draw_conclusions(fh_survey *survey);

#endif
