/* What a survey holds once it has ended. The layer moves and looks only through the public API. */
#ifndef FOOTHOLD_SURVEY_SURVEY_H
#define FOOTHOLD_SURVEY_SURVEY_H

#include "foothold/query.h"
#include "geometry/exact.h"
#include "survey/grid.h"

/* Each moving body has a frame, numbered from 1. A point in it is given as where it is at tick 0. */
#define FIXED_FRAME 0U

typedef enum maneuver_style {
    STYLE_STAY,
    STYLE_WALK,
    STYLE_SINK,         /* Goes to `via`, on an edge, and lets itself slip off. */
    STYLE_JUMP,         /* From where it stands. */
    STYLE_RISE,         /* The same, but makes for `via` until the top of the jump. */
    STYLE_RUN_JUMP,     /* Backs up to `via`, runs, and jumps at the edge. */
    STYLE_LATE_JUMP,    /* The same, but at the end of the coyote time. */
    STYLE_WALL_JUMP,    /* Jumps, and jumps off each wall that it meets. */
    STYLE_DROP_THROUGH, /* A one-way floor. */
    STYLE_COUNT
} maneuver_style;

/* A rule for the input, which answers to how the character really moves. */
typedef struct maneuver {
    fh_vec3 aim, via; /* From the place where it starts, in that place's frame. */
    fh_vec3 onward;   /* The aim once a pad has launched it, if it `uses_pad`. */
    uint32_t depart;  /* The tick on which it was begun. */
    uint8_t style;
    uint8_t buttons;
    bool uses_pad;
    bool late_air_jumps; /* Each waits until it has sunk to where it last jumped: for length rather than height. */
} maneuver;

typedef struct place_data {
    fh_pos position;
    fh_vec3 up;
    uint32_t frame;
    uint32_t parent; /* NONE for a start, which may be in the air, and which no link leads to. */
    maneuver birth;  /* What led here from the parent. */
    uint32_t tick;   /* On which it came to rest here. */
    uint32_t next_in_cell, first_out, first_in;
    uint8_t kind;
    bool swimming, crouched;
    bool tight;   /* Some walk from it meets a wall or an edge. */
    bool on_edge; /* The capsule hangs over one. */
} place_data;

typedef struct link_data {
    uint32_t from, to, next_out, next_in;
    maneuver how;
    uint32_t ticks;
    uint32_t timed_by; /* The frame of a platform that it uses on its way, or FIXED_FRAME. */
    uint8_t kind;
    bool straight; /* To steer for `to` is all that it takes. */
    bool has_margin;
} link_data;

/* The way to a place, and then a maneuver. */
typedef struct proof_data {
    uint32_t from;
    maneuver how;
    uint32_t goal; /* It ends when it has reached this one. NONE: when the maneuver does. */
    uint32_t ticks;
    bool falls;
} proof_data;

typedef struct moving_body {
    uint32_t number;               /* The caller's. */
    uint32_t first_platform, size; /* Its colliders. */
    uint32_t period, delay;        /* Ticks. */
    fh_pos home;                   /* Its pose at tick 0. */
    fh_quat from_home;             /* The inverse of its rotation then. */
    bounds shape;                  /* At tick 0. */
    bounds sweep;                  /* Over all its motion. */
} moving_body;

/* Lengths and times that follow from the settings. */
typedef struct survey_scale {
    fh_vec3 east, north, up;
    float radius, spacing;
    float near;        /* A character this close to a place is at it. */
    float jump_rise;   /* The highest ledge that may be in reach. */
    uint32_t patience; /* Ticks without headway after which it is held up. */
} survey_scale;

struct fh_survey {
    fh_allocator allocator; /* The world's. */
    fh_allocator counted;   /* The same, but it keeps `bytes`, and holds it under `most_bytes`. */
    uint64_t bytes, most_bytes;
    fh_survey_def def; /* Its lists are null: these three hold them. */
    ARRAY(fh_pos) starts, goal_points;
    ARRAY(uint64_t) platform_keys;
    ARRAY(moving_body) bodies;
    cell_table frame_of_key;
    survey_scale scale;
    double lowest; /* Along `up`: below this there is nothing left to land on. */
    uint64_t fingerprint;
    ARRAY(struct scout)
    scouts;                /* One for each worker. They share the world's shapes, so they last as long as the survey. */
    struct search *search; /* Null after the end. */

    fh_survey_status status;
    uint64_t steps;
    uint32_t unexplored_count;
    ARRAY(place_data) places; /* The starts come first. */
    cell_table place_cells;   /* The last place in each column of each frame. */
    ARRAY(link_data) links;
    ARRAY(proof_data) proofs;
    ARRAY(fh_finding) findings;
    ARRAY(fh_goal) goals;
};

/* ---- frames.c ---- */

fh_pos fh_frame_to_world(const fh_survey *survey, uint32_t frame, uint64_t tick, fh_pos point);
fh_pos fh_frame_from_world(const fh_survey *survey, uint32_t frame, uint64_t tick, fh_pos point);
uint32_t fh_frame_of(const fh_survey *survey, const fh_world *world, fh_collider_id collider);
/* Notes the def's platforms. False if there is no memory. */
bool fh_frames_create(fh_survey *survey, const fh_world *world, const fh_survey_platform *platforms);
/* Finds each body's sweep, once its `shape` is known. */
void fh_frames_sweep(fh_survey *survey);

/* ---- places.c ---- */

/* The column of the lattice that a point is in, and that column's middle at the point's height. */
grid_cell fh_cell_at(const fh_survey *survey, uint32_t frame, fh_pos point);
fh_pos fh_cell_middle(const fh_survey *survey, grid_cell cell, fh_pos level_with);

typedef struct near_place {
    uint32_t index;
    float distance;
} near_place;

/* Adds to a list that is in order, and gives its new count. */
uint32_t fh_keep_nearest(near_place *list, uint32_t count, uint32_t capacity, near_place item);
/* The nearest `capacity` places within `reach`, in order, of those from `first` on. */
uint32_t fh_places_near(const fh_survey *survey, uint32_t frame, fh_pos point, float reach, uint32_t first,
                        near_place *found, uint32_t capacity);
/* These are false if there is no memory. */
bool fh_place_add(fh_survey *survey, place_data place);
bool fh_link_add(fh_survey *survey, link_data link);
/* Nothing that would block the character lies on the line. With `fixed_only`, platforms do not count. */
bool fh_line_is_clear(const fh_survey *survey, const fh_world *world, fh_pos from, fh_pos to, bool fixed_only);
/* The colliders that the character meets, or only the fixed ones. The filter points at `view`. */
typedef struct collider_view {
    const fh_survey *survey;
    const fh_world *world;
    bool fixed_only, with_one_way;
} collider_view;
fh_filter fh_view_filter(collider_view *view);

static inline float distance_between(fh_pos a, fh_pos b) { return vec_length(pos_between(a, b)); }
static inline fh_pos moved_by(fh_pos a, fh_vec3 direction, float length) {
    return pos_offset(a, vec_scale(direction, length));
}
static inline bounds bounds_at(fh_pos point) { return (bounds){point, point}; }
static inline void bounds_include(bounds *box, fh_pos point) {
    bounds other = bounds_at(point);
    *box = bounds_join(box, &other);
}
static inline bool bounds_near(const bounds *box, fh_pos point, float reach) {
    bounds around = bounds_around(point, vec_all(reach));
    return bounds_overlap(box, &around);
}
static inline uint32_t ticks_in(const fh_survey *survey, double seconds) {
    return (uint32_t)min_double(seconds / (double)survey->def.dt + 0.5, 1e8);
}
static inline bool is_start(const place_data *place) { return place->parent == NONE; }

/* ---- begin.c ---- */

/* A survey with its scouts and its fingerprint, but no places and no search. */
fh_result fh_survey_begin(fh_world *world, const fh_survey_def *def, bool with_workers, fh_survey **survey);

/* The first check of a call that reads the results. */
static inline fh_result check_ended(const fh_survey *survey, const void *other) {
    return !survey || !other ? FH_ERROR_NULL : survey->status == FH_SURVEY_RUNNING ? FH_ERROR_INVALID : FH_OK;
}

#endif
