/* The survey: the places where a character can stand, and the links between them. Each link but a walk over open
 * floor is one that the real controller has made, in a copy of the world. It leaves a map for routes: see route.h.
 *
 * Create it, call fh_survey_advance until its status is no longer FH_SURVEY_RUNNING, then read it or give it to a
 * route. Any number of threads may call the functions that take it as const, while none calls the others. */
#ifndef FOOTHOLD_SURVEY_H
#define FOOTHOLD_SURVEY_H

#include "foothold/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As the index of a place, a platform or a proof: there is none. */
#define FH_SURVEY_NONE 0xFFFFFFFFU

typedef struct fh_survey fh_survey;

/* ---- Making one ---- */

/* Bits of fh_survey_def.buttons: what may be pressed, besides the move. */
typedef enum fh_survey_button {
    FH_SURVEY_JUMP = 1,
    FH_SURVEY_SPRINT = 2,
    FH_SURVEY_CROUCH = 4,
    FH_SURVEY_DROP_THROUGH = 8
} fh_survey_button;

/* A collider whose motion repeats. Neighbours in the list that have the same `body` share one pose. */
typedef struct fh_survey_platform {
    fh_collider_id collider;
    uint32_t body; /* Your own number for what moves, which `pose` is asked about. */
    double period; /* s */
    double delay;  /* s from tick 0 until the motion starts to repeat. */
} fh_survey_platform;

/* These two are called from all workers at once, and must give the same answer each time. */

/* Where a body is after `tick` ticks. */
typedef void (*fh_survey_pose_fn)(uint32_t body, uint64_t tick, fh_pos *position, fh_quat *rotation, void *context);
/* Stands in for fh_world_step, for a game with rules of its own, such as gravity zones. `world` is the survey's copy:
 * its colliders have the keys of yours but other ids, and `character` is alone in it. `tick` ticks have gone before. */
typedef void (*fh_survey_step_fn)(fh_world *world, fh_character_id character, uint64_t tick, float dt, void *context);

/* The lists are copied. `context` must outlive the survey. */
typedef struct fh_survey_def {
    fh_character_settings settings;
    float dt;         /* 1/60 s. The tick that the game runs at. */
    uint32_t buttons; /* FH_SURVEY_JUMP */
    float spacing;    /* 0, which is 2.5 radii. Metres between places on open ground. */

    const fh_pos *starts; /* At least one. */
    uint32_t start_count;
    const fh_pos *goals; /* Points to try hard to reach, or null. */
    uint32_t goal_count;
    float goal_distance; /* 0.5 m. Feet that come this near to a goal have reached it. */

    const fh_survey_platform *platforms; /* Or null. All other colliders are taken to stay as they are now. */
    uint32_t platform_count;
    fh_survey_pose_fn pose; /* Needed if there are platforms. */
    fh_survey_step_fn step; /* Null: fh_world_step. */
    void *context;

    uint64_t max_steps; /* 200 million steps of the character. Time is counted in these, so that results repeat. */
    uint64_t max_bytes; /* 512 MiB, apart from each worker's copy of the colliders. */

    uint32_t worker_count;           /* 1. As for a world. The result is the same with any number. */
    fh_parallel_for_fn parallel_for; /* Null */
    void *parallel_context;

    bool bounded; /* false. If set, it goes no further from any place that is outside this box. */
    fh_pos lower, upper;
} fh_survey_def;

typedef enum fh_survey_status {
    FH_SURVEY_RUNNING = 0,
    FH_SURVEY_COMPLETE = 1,
    FH_SURVEY_STOPPED = 2, /* By fh_survey_stop. */
    FH_SURVEY_OUT_OF_STEPS = 3,
    FH_SURVEY_OUT_OF_MEMORY = 4 /* It came to max_bytes, or the allocator failed. */
} fh_survey_status;

typedef struct fh_survey_info {
    fh_survey_status status;
    uint32_t place_count, link_count;
    uint32_t unexplored_count; /* Places from which it has yet to walk. */
    uint32_t finding_count;    /* 0 while it runs. */
    uint32_t goal_count;
    float spacing; /* m */
    uint64_t steps;
    uint64_t bytes;
    uint32_t outside_count; /* Places outside the def's bounds that it came to. 0 while it runs. */
} fh_survey_info;

FH_API fh_survey_def fh_default_survey_def(void);
/* Takes the colliders as they are now, and changes nothing that the world does. The survey uses the world's allocator
 * and shares its shapes, so create and destroy it only when you could change the world. Either may outlive the other.
 */
FH_API fh_result fh_survey_create(fh_world *world, const fh_survey_def *def, fh_survey **survey);
/* Null is allowed. Destroy its routes first. */
FH_API void fh_survey_destroy(fh_survey *survey);
/* Does a short stretch of the work. `info` may be null. */
FH_API fh_result fh_survey_advance(fh_survey *survey, fh_survey_info *info);
/* Ends the work, and keeps what has been found. */
FH_API fh_result fh_survey_stop(fh_survey *survey);
FH_API fh_result fh_survey_get_info(const fh_survey *survey, fh_survey_info *info);

/* The rest give FH_ERROR_INVALID while the survey runs, and FH_ERROR_NOT_FOUND for an index that is too high. */

/* ---- Places and links ---- */

typedef enum fh_place_kind {
    FH_PLACE_RETURNS = 0,  /* There is a way from it back to a start. */
    FH_PLACE_FALLS = 1,    /* There is none, but there is one out of the level. */
    FH_PLACE_TRAPPED = 2,  /* There is neither. */
    FH_PLACE_UNSETTLED = 3 /* The survey ended before it knew, or it depends on what is outside the bounds. */
} fh_place_kind;

typedef struct fh_place {
    fh_pos position; /* Of the feet. On a platform, as of tick 0. */
    fh_place_kind kind;
    uint32_t platform; /* Into the def's platforms: the first of the body that carries it. Or FH_SURVEY_NONE. */
    bool swimming;
    bool crouched; /* There is no room to stand up. */
} fh_place;

typedef enum fh_link_kind {
    FH_LINK_WALK = 0,
    FH_LINK_DROP = 1,
    FH_LINK_JUMP = 2,
    FH_LINK_LADDER = 3,
    FH_LINK_SWIM = 4,
    FH_LINK_MANTLE = 5,
    FH_LINK_PAD = 6,
    FH_LINK_RIDE = 7 /* Onto a platform or off one, at the right time. */
} fh_link_kind;

/* It goes one way. */
typedef struct fh_link {
    uint32_t from, to; /* Places. */
    fh_link_kind kind;
    uint32_t buttons; /* Those that it takes. */
    float duration;   /* s, from rest. */
    bool has_margin;  /* It is known to work from a start that is a little off too. */
} fh_link;

/* What Detour calls an off-mesh connection. It goes one way. */
typedef struct fh_off_mesh_link {
    fh_pos start, end;
    fh_link_kind kind;
    float radius; /* m from each end, within which to look for the mesh. */
} fh_off_mesh_link;

FH_API fh_result fh_survey_get_place(const fh_survey *survey, uint32_t index, fh_place *place);
FH_API fh_result fh_survey_get_link(const fh_survey *survey, uint32_t index, fh_link *link);
/* The jumps, drops, ladders, mantles and pads that routes use, that have a margin and join fixed ground. Of those of a
 * kind whose starts and ends are both within `separation` metres, one is kept. It writes the first `capacity`, and
 * `count` says how many that is. With null `links`, `count` says how many there are. */
FH_API fh_result fh_survey_get_off_mesh_links(const fh_survey *survey, float separation, fh_off_mesh_link *links,
                                              uint32_t capacity, uint32_t *count);

/* ---- Findings and goals ---- */

typedef enum fh_finding_kind {
    FH_FINDING_FALL = 0, /* A hole or a stretch of open edge, through which the character leaves the level. */
    FH_FINDING_TRAP = 1 /* It can get here, and then neither back to a start nor out. Only a complete survey has any. */
} fh_finding_kind;

/* Falls come first, the smallest of them first. */
typedef struct fh_finding {
    fh_finding_kind kind;
    fh_pos position;
    fh_pos lower, upper; /* The bounds of the edge, or of the trap's places. */
    uint32_t proof;
} fh_finding;

typedef enum fh_goal_status {
    FH_GOAL_REACHED = 0,
    FH_GOAL_UNREACHABLE = 1,
    FH_GOAL_UNSETTLED = 2 /* The survey ended before it knew, or it depends on what is outside the bounds. */
} fh_goal_status;

typedef struct fh_goal {
    fh_goal_status status;
    uint32_t proof; /* To the goal, or else to the place that is nearest to it. FH_SURVEY_NONE if there is no place. */
    fh_pos nearest; /* Where the proof ends. */
} fh_goal;

FH_API fh_result fh_survey_get_finding(const fh_survey *survey, uint32_t index, fh_finding *finding);
/* In the order of the def's goals. */
FH_API fh_result fh_survey_get_goal(const fh_survey *survey, uint32_t index, fh_goal *goal);
/* The input for each tick, from tick 0, that takes a new character to a finding or a goal. `start` says from which of
 * the def's starts, and may be null. It sets `count` to the ticks, and with null `inputs` does only that. If `capacity`
 * is less, it gives FH_ERROR_CAPACITY. The way is exact but halting: fh_route_set_proof gives a smooth one. */
FH_API fh_result fh_survey_get_proof(fh_survey *survey, uint32_t proof, fh_character_input *inputs, uint32_t capacity,
                                     uint32_t *count, uint32_t *start);

/* ---- When the level changes ---- */

/* Brings the map that routes use up to date with the colliders that have been added, moved, changed or removed. It
 * works until it has done `budget` steps' worth, and at least one small piece; routes may be used between calls.
 * `settled` says whether nothing is left to do, and may be null. Places, links, findings and goals stay as surveyed. */
FH_API fh_result fh_survey_update(fh_survey *survey, fh_world *world, uint32_t budget, bool *settled);

/* ---- Keeping one ---- */

/* As fh_world_save. The bytes are the same on every platform. They hold the map, the findings and the goals, but of the
 * places and links only those that these need. Gives FH_ERROR_INVALID once fh_survey_update has changed the map. */
FH_API fh_result fh_survey_save(const fh_survey *survey, void *bytes, size_t capacity, size_t *size);
/* As fh_survey_create, but with the work done. Gives FH_ERROR_BAD_SNAPSHOT if the bytes are damaged or stale: the
 * colliders, the release or the def are not those that they were made with. The budgets and workers may differ. */
FH_API fh_result fh_survey_load(fh_world *world, const fh_survey_def *def, const void *bytes, size_t size,
                                fh_survey **survey);

#ifdef __cplusplus
}
#endif

#endif
