/* What rays tell of the fixed colliders. Each ray adds a step to the survey's effort. */
#ifndef FOOTHOLD_SURVEY_PROBE_H
#define FOOTHOLD_SURVEY_PROBE_H

#include "survey/survey.h"

typedef struct wall_sight {
    fh_vec3 normal; /* Horizontal. */
    fh_vec3 went;   /* The part of the path that is clear. */
} wall_sight;

typedef enum landing_kind {
    LANDING_UNKNOWN,
    LANDING_FLOOR,
    LANDING_VOID /* It leaves the level. */
} landing_kind;

typedef struct landing {
    landing_kind kind;
    fh_pos at;
} landing;

bool fh_is_near_platform(const nav_map *map, fh_pos point, float reach);
/* Whether only fixed, solid colliders have a say near a place, so that rays can be believed there. */
bool fh_is_calm(const fh_survey *survey, const place_data *place);
/* False unless the capsule meets a wall on a horizontal path, with nothing to step on before it. */
bool fh_probe_wall(fh_survey *survey, fh_pos feet, fh_vec3 path, wall_sight *wall);
/* Whether anything higher than a step is on a horizontal path. */
bool fh_probe_corner(fh_survey *survey, fh_pos feet, fh_vec3 path);
/* These are for a wall that the character touches: whether it is open underneath, and whether it has a narrow gap
 * within a spacing in the direction `along`. `door` is where to stand before the middle of that gap. */
bool fh_probe_crawlway(fh_survey *survey, fh_pos feet, fh_vec3 normal);
bool fh_probe_door(fh_survey *survey, fh_pos feet, fh_vec3 normal, fh_vec3 along, fh_pos *door);
/* Whether a wall on the path from a point goes on up, to the ceiling or past the reach of any jump. */
bool fh_probe_sheer(fh_survey *survey, const place_data *from, fh_vec3 offset, fh_vec3 path);
landing fh_probe_below(fh_survey *survey, fh_pos feet);
/* Roughly where a jump from a standstill comes down. */
landing fh_probe_jump(fh_survey *survey, fh_pos feet, fh_vec3 aim);

#endif
