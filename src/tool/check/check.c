#include "check/check.h"

#include "check/map.h"
#include "model/vectors.h"
#include "scene/parse.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_REACHED (1.0 / 3) /* of the floor, leaving out the roof over what was reached */
#define MARK_REACH 2.0          /* spacings outside a finding's bounds in which a mark still means it */

bool check_begin(struct check *check, const struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    check->simulation = simulation;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        if (object->shape != SCENE_SHAPE_NONE && scene_object_moves(object) && surveyor_period_of(object) == 0) {
            report_warning(report, (struct place){scene->path, object->section.line},
                           "the motion of %s does not repeat, so it is surveyed standing still", object->section.name);
        }
    }
    const size_t first = 0;
    check->surveyor.bounded = check_find_bounds(simulation, &check->surveyor.lower, &check->surveyor.upper);
    return surveyor_begin(&check->surveyor, simulation, &first, 1, false, report);
}

bool check_advance(struct check *check) {
    fh_survey_advance(check->surveyor.survey, &check->info);
    return check->info.status == FH_SURVEY_RUNNING;
}

static double distance_outside(fh_pos point, const fh_finding *finding) {
    fh_pos nearest = {fmin(fmax(point.x, finding->lower.x), finding->upper.x),
                      fmin(fmax(point.y, finding->lower.y), finding->upper.y),
                      fmin(fmax(point.z, finding->lower.z), finding->upper.z)};
    return vector_length(vector_between(point, nearest));
}

/* A mark means one finding, or a mark on an outer edge would hide every hole within it: the one whose position it
 * gives, or else the smallest that it lies in. */
static void apply_mark(struct check *check, const struct scene_mark *mark, struct report *report) {
    struct finding *best = NULL;
    double least = INFINITY;
    double reach = MARK_REACH * check->info.spacing;
    fh_finding found;
    for (uint32_t i = 0; fh_survey_get_finding(check->surveyor.survey, i, &found) == FH_OK; i++) {
        double distance = vector_length(vector_between(mark->position, found.position));
        double rank = distance <= reach ? distance - reach : check->findings.items[i].size;
        if ((found.kind == FH_FINDING_TRAP) == mark->is_trap && distance_outside(mark->position, &found) <= reach &&
            rank < least) {
            least = rank;
            best = &check->findings.items[i];
        }
    }
    const struct scene *scene = check->simulation->scene;
    if (best) {
        best->intended = true;
    } else if (check->info.status == FH_SURVEY_COMPLETE) {
        report_warning(report, scene_place(scene, &scene->check.section, "intended"), "there is no %s at %g %g %g",
                       mark->is_trap ? "trap" : "fall", mark->position.x, mark->position.y, mark->position.z);
    }
}

static bool list_results(struct check *check) {
    const struct scene *scene = check->simulation->scene;
    bool done = true;
    fh_finding found;
    for (uint32_t i = 0; done && fh_survey_get_finding(check->surveyor.survey, i, &found) == FH_OK; i++) {
        bool falls = found.kind == FH_FINDING_FALL;
        double size =
            fmax(fmax(found.upper.x - found.lower.x, found.upper.y - found.lower.y), found.upper.z - found.lower.z);
        done = LIST_PUSH(check->findings,
                         (struct finding){.kind = falls ? FINDING_FALL : FINDING_TRAP,
                                          .position = found.position,
                                          .lower = found.lower,
                                          .upper = found.upper,
                                          .size = size + 2 * check->surveyor.character->def.settings.mover.radius,
                                          .intended = falls && scene->check.allow_falls,
                                          .own_proof.index = found.proof});
    }
    fh_goal goal;
    for (uint32_t i = 0; done && fh_survey_get_goal(check->surveyor.survey, i, &goal) == FH_OK; i++) {
        const struct scene_goal *wanted = &scene->goals.items[i];
        bool is_wrong = goal.status == (wanted->reachable ? FH_GOAL_UNREACHABLE : FH_GOAL_REACHED);
        bool is_shown = is_wrong || goal.status == FH_GOAL_REACHED;
        done = LIST_PUSH(check->goals, (struct goal_result){goal, {.index = is_shown ? goal.proof : FH_SURVEY_NONE}}) &&
               (!is_wrong || LIST_PUSH(check->findings, (struct finding){.kind = FINDING_GOAL,
                                                                         .position = wanted->position,
                                                                         .goal = i,
                                                                         .own_proof.index = FH_SURVEY_NONE}));
    }
    return done;
}

/* A start that was guessed may be in a sealed room or on a roof, and then most of the level goes unchecked. */
static bool measure_floor(struct check *check) {
    struct map map;
    bool done = map_create(&map, check, true);
    if (done) {
        map_measure(&map, &check->reached_area, &check->floor_area);
        check->roof_area = map_measure_roof(&map);
    }
    struct finding start = {.kind = FINDING_START, .position = map.origin, .own_proof.index = FH_SURVEY_NONE};
    map_free(&map);
    check->doubts_start = done && check->surveyor.character->safe_spot && check->info.status == FH_SURVEY_COMPLETE &&
                          check->reached_area < LEAST_REACHED * (check->floor_area - check->roof_area);
    return done && (!check->doubts_start || LIST_PUSH(check->findings, start));
}

/* Keeps the order within each of the two parts. */
static bool put_faults_first(struct check *check) {
    struct finding *sorted = calloc(check->findings.count + 1, sizeof *sorted);
    if (!sorted) {
        return false;
    }
    size_t count = 0;
    for (int intended = 0; intended <= 1; intended++) {
        check->fault_count = count;
        for (size_t i = 0; i < check->findings.count; i++) {
            if (check->findings.items[i].intended == intended) {
                sorted[count++] = check->findings.items[i];
            }
        }
    }
    free(check->findings.items);
    check->findings.items = sorted;
    check->findings.capacity = count;
    return true;
}

bool check_conclude(struct check *check, struct report *report) {
    const struct scene *scene = check->simulation->scene;
    fh_survey_stop(check->surveyor.survey);
    fh_survey_get_info(check->surveyor.survey, &check->info);
    if (check->info.outside_count > 0 && !scene_gives(&scene->check.section, "lower")) {
        report_warning(report, whole_file(scene->path),
                       "the character can walk out onto a backdrop, and only the part near the rest was checked; "
                       "to choose the part, give lower and upper in [check]");
    }
    bool done = list_results(check) && measure_floor(check);
    for (size_t i = 0; done && i < scene->check.marks.count; i++) {
        apply_mark(check, &scene->check.marks.items[i], report);
    }
    return (done && put_faults_first(check)) || FAIL_MEMORY(report, whole_file(scene->path));
}

const struct proof *finding_proof(const struct check *check, const struct finding *finding) {
    return finding->kind == FINDING_GOAL ? &check->goals.items[finding->goal].proof : &finding->own_proof;
}

void check_free(struct check *check) {
    for (size_t i = 0; i < check->findings.count; i++) {
        free(check->findings.items[i].own_proof.path.items);
    }
    for (size_t i = 0; i < check->goals.count; i++) {
        free(check->goals.items[i].proof.path.items);
    }
    free(check->findings.items);
    free(check->goals.items);
    fh_survey_destroy(check->surveyor.survey);
    *check = (struct check){0};
}
