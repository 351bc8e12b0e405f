/* Surveys a running scene for one kind of character, with the scene's platforms, zones and bumpers. */
#ifndef SIM_SURVEYOR_H
#define SIM_SURVEYOR_H

#include "foothold/survey.h"
#include "scene/scene.h"

struct simulation;

/* It starts as all zeros. It must stay where it is, and the simulation must outlive it. */
struct surveyor {
    fh_survey *survey;
    const struct simulation *simulation;
    const struct scene_character *character;
    bool bounded; /* Set these three before it begins. A box in the scene takes their place. */
    fh_pos lower, upper;
};

/* Begins a survey from some of the scene's spawns, which must have the same settings, toward all of its goals. It runs
 * on the simulation's threads. `for_routes` takes their goal_spacing. Free it with fh_survey_destroy. */
bool surveyor_begin(struct surveyor *surveyor, const struct simulation *simulation, const size_t *spawns,
                    size_t spawn_count, bool for_routes, struct report *report);
/* The seconds in which an object's motion repeats, or 0 if it is surveyed as standing still. */
double surveyor_period_of(const struct scene_object *object);

#endif
