/* What follows from the links: which places lead back, and the falls, traps and goals. */
#include "survey/search.h"

#include <stdlib.h>

/* In spacings. Two falls whose rims are this near, as seen from above, go through one opening. */
#define SAME_OPENING 2.0F
/* Jumps over a wall or a gap are sparser than walks off an edge, so they join an opening from further away. */
#define SAME_OPENING_BY_JUMP 8.0F
#define SAME_TRAP 1.5F

/* Gives `mark` to `from` and to each place that leads to it, as far as they have the mark `over`. Gives how many, which
 * are then listed in `queue`. */
static uint32_t flood_back(const fh_survey *survey, uint32_t from, uint8_t *marks, uint8_t over, uint8_t mark,
                           uint32_t *queue) {
    if (marks[from] != over) {
        return 0;
    }
    uint32_t count = 1;
    queue[0] = from;
    marks[from] = mark;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = survey->places.items[queue[next]].first_in; i != NONE; i = survey->links.items[i].next_in) {
            uint32_t before = survey->links.items[i].from;
            if (marks[before] == over) {
                marks[before] = mark;
                queue[count++] = before;
            }
        }
    }
    return count;
}

bool fh_trace_ways_back(fh_survey *survey) {
    search *work = survey->search;
    place_data *places = survey->places.items;
    uint32_t count = survey->places.count;
    uint8_t *kinds = fh_allocate(&survey->map.counted, count, 1);
    uint32_t *queue = fh_allocate(&survey->map.counted, count, sizeof *queue);
    bool ready = kinds && queue;
    work->round++;
    for (uint32_t i = 0; ready && i < count; i++) {
        kinds[i] = FH_PLACE_TRAPPED;
    }
    for (uint32_t start = 0; ready && start < count && is_start(&places[start]); start++) {
        for (uint32_t i = places[start].first_out; i != NONE; i = survey->links.items[i].next_out) {
            flood_back(survey, survey->links.items[i].to, kinds, FH_PLACE_TRAPPED, FH_PLACE_RETURNS, queue);
        }
    }
    /* There may be a way back from where it has not looked. */
    for (uint32_t i = 0; ready && i < count; i++) {
        if (work->notes.items[i].set_aside) {
            flood_back(survey, i, kinds, FH_PLACE_TRAPPED, FH_PLACE_UNSETTLED, queue);
        }
    }
    for (uint32_t i = 0; ready && i < count; i++) {
        if (work->notes.items[i].falls) {
            flood_back(survey, i, kinds, FH_PLACE_TRAPPED, FH_PLACE_FALLS, queue);
        }
    }
    for (uint32_t i = 0; ready && i < count; i++) {
        place_notes *notes = &work->notes.items[i];
        places[i].kind = kinds[i];
        if (!notes->returns_since && kinds[i] == FH_PLACE_RETURNS) {
            grid_cell block = block_of(fh_cell_at(survey, places[i].frame, places[i].position), 0);
            notes->returns_since = work->round;
            ready = survey->map.status != FH_SURVEY_RUNNING ||
                    fh_cell_set(&survey->map.counted, &work->return_blocks, block, work->round);
        }
    }
    fh_release(&survey->map.counted, kinds);
    fh_release(&survey->map.counted, queue);
    return ready;
}

static bool add_finding(fh_survey *survey, fh_finding_kind kind, fh_pos position, const bounds *box, proof_data proof) {
    fh_finding finding = {kind, position, box->lower, box->upper, survey->proofs.count};
    return ARRAY_PUSH(&survey->map.counted, survey->proofs, proof) &&
           ARRAY_PUSH(&survey->map.counted, survey->findings, finding);
}

static proof_data proof_of_place(const fh_survey *survey, uint32_t place) {
    return (proof_data){
        .from = place, .how = {.style = STYLE_STAY, .depart = survey->places.items[place].tick}, .goal = NONE};
}

/* ---- Falls ---- */

typedef struct fall_group {
    uint32_t parent; /* Toward the one that stands for the group. */
    uint32_t next_in_cell;
    uint32_t best; /* This and the next two hold for the one that stands for it. */
    bounds box;
    bool on_foot;
} fall_group;

static uint32_t root_of(fall_group *groups, uint32_t index) {
    while (groups[index].parent != index) {
        index = groups[index].parent = groups[groups[index].parent].parent;
    }
    return index;
}

static bool is_on_foot(const fall_data *fall) { return !(fall->how.buttons & FH_SURVEY_JUMP) && !fall->how.uses_pad; }

/* The plainest proof is a walk, and the soonest. */
static bool shows_better(const fh_survey *survey, uint32_t first, uint32_t second) {
    const fall_data *a = &survey->search->falls.items[first];
    const fall_data *b = &survey->search->falls.items[second];
    uint32_t a_ends = a->how.depart + a->ticks;
    uint32_t b_ends = b->how.depart + b->ticks;
    return is_on_foot(a) != is_on_foot(b) ? is_on_foot(a) : a_ends != b_ends ? a_ends < b_ends : first < second;
}

static void unite(const fh_survey *survey, fall_group *groups, uint32_t first, uint32_t second) {
    fall_group *kept = &groups[root_of(groups, first)];
    fall_group *other = &groups[root_of(groups, second)];
    other->parent = kept->parent;
    kept->best = shows_better(survey, other->best, kept->best) ? other->best : kept->best;
    kept->box = bounds_join(&kept->box, &other->box);
    kept->on_foot = kept->on_foot || other->on_foot;
}

/* Joins a fall to all that are within `reach` spacings, or only to the nearest that is of another group. */
static void join_falls(const fh_survey *survey, const cell_table *cells, fall_group *groups, uint32_t index,
                       float reach, bool only_nearest) {
    const fall_data *falls = survey->search->falls.items;
    uint32_t nearest = NONE;
    float least = reach * survey->map.scale.spacing;
    for (cell_square square = square_around(fh_cell_at(survey, 0, falls[index].rim), (int32_t)ceilf(reach));
         square_next(&square);) {
        for (uint32_t i = fh_cell_get(cells, square.cell); i != NONE; i = groups[i].next_in_cell) {
            float distance = vec_length(vec_reject(pos_between(falls[index].rim, falls[i].rim), survey->map.scale.up));
            if (distance > least || root_of(groups, i) == root_of(groups, index)) {
                continue;
            }
            if (only_nearest) {
                nearest = i;
                least = distance;
            } else {
                unite(survey, groups, index, i);
            }
        }
    }
    if (nearest != NONE) {
        unite(survey, groups, index, nearest);
    }
}

static int compare_findings(const void *first, const void *second) {
    const fh_finding *a = first;
    const fh_finding *b = second;
    double a_size = pos_length(pos_sub(a->upper, a->lower));
    double b_size = pos_length(pos_sub(b->upper, b->lower));
    return a_size != b_size ? (a_size > b_size) - (a_size < b_size) : (a->proof > b->proof) - (a->proof < b->proof);
}

static bool find_falls(fh_survey *survey) {
    const fall_data *falls = survey->search->falls.items;
    uint32_t count = survey->search->falls.count;
    cell_table cells = {0};
    fall_group *groups = fh_allocate(&survey->map.counted, count, sizeof *groups);
    bool done = groups != NULL;
    for (uint32_t i = 0; done && i < count; i++) {
        grid_cell cell = fh_cell_at(survey, 0, falls[i].rim);
        groups[i] = (fall_group){i, fh_cell_get(&cells, cell), i, bounds_at(falls[i].rim), is_on_foot(&falls[i])};
        join_falls(survey, &cells, groups, i, SAME_OPENING, false);
        done = fh_cell_set(&survey->map.counted, &cells, cell, i);
    }
    for (uint32_t i = 0; done && i < count; i++) {
        if (!groups[root_of(groups, i)].on_foot) {
            join_falls(survey, &cells, groups, i, SAME_OPENING_BY_JUMP, true);
        }
    }
    for (uint32_t i = 0; done && i < count; i++) {
        if (groups[i].parent == i) {
            const fall_data *best = &falls[groups[i].best];
            done = add_finding(survey, FH_FINDING_FALL, best->rim, &groups[i].box,
                               (proof_data){best->from, best->how, NONE, best->ticks, true});
        }
    }
    if (survey->findings.count > 1) {
        qsort(survey->findings.items, survey->findings.count, sizeof(fh_finding), compare_findings);
    }
    fh_release(&survey->map.counted, groups);
    ARRAY_RELEASE(&survey->map.counted, cells);
    return done;
}

/* ---- Traps ---- */

typedef enum trap_mark {
    MARK_FREE,
    MARK_TRAPPED,
    MARK_SEEN,
    MARK_REPORTED
} trap_mark;

/* Lists the places that can be reached from one at the bottom of a trap, and so lead back to it. */
static uint32_t list_bottom(const fh_survey *survey, uint32_t root, uint8_t *marks, uint32_t *queue) {
    uint32_t count = 1;
    queue[0] = root;
    marks[root] = MARK_FREE;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = survey->places.items[queue[next]].first_out; i != NONE; i = survey->links.items[i].next_out) {
            uint32_t after = survey->links.items[i].to;
            if (marks[after] != MARK_FREE) {
                marks[after] = MARK_FREE;
                queue[count++] = after;
            }
        }
    }
    return count;
}

static bool report_trap(fh_survey *survey, const uint32_t *members, uint32_t count) {
    const place_data *places = survey->places.items;
    bounds box = bounds_at(places[members[0]].position);
    for (uint32_t i = 1; i < count; i++) {
        bounds_include(&box, places[members[i]].position);
    }
    fh_pos middle = pos_scale(pos_add(box.lower, box.upper), 0.5);
    uint32_t best = members[0];
    for (uint32_t i = 1; i < count; i++) {
        bool nearer =
            distance_between(places[members[i]].position, middle) < distance_between(places[best].position, middle);
        best = nearer ? members[i] : best;
    }
    const place_data *place = &places[best];
    fh_pos position = fh_frame_to_world(&survey->map, place->frame, place->tick, place->position);
    for (uint32_t i = 0; i < survey->findings.count; i++) {
        fh_finding *other = &survey->findings.items[i];
        if (other->kind == FH_FINDING_TRAP &&
            distance_between(other->position, position) <= SAME_TRAP * survey->map.scale.spacing) {
            bounds_include(&box, other->lower);
            bounds_include(&box, other->upper);
            other->lower = box.lower;
            other->upper = box.upper;
            return true;
        }
    }
    return add_finding(survey, FH_FINDING_TRAP, position, &box, proof_of_place(survey, best));
}

/* A trap is reported at its bottom: a set of places that no link leaves. A first pass floods back from one place after
 * another. Taken in reverse, each of those that no later one has flooded lies in a bottom of its own. */
static bool find_traps(fh_survey *survey) {
    uint32_t count = survey->places.count;
    uint8_t *marks = fh_allocate(&survey->map.counted, count, 1);
    uint32_t *queue = fh_allocate(&survey->map.counted, count, sizeof *queue);
    ARRAY(uint32_t) roots = {0};
    bool done = marks && queue;
    for (uint32_t i = 0; done && i < count; i++) {
        marks[i] = survey->places.items[i].kind == FH_PLACE_TRAPPED ? MARK_TRAPPED : MARK_FREE;
    }
    for (uint32_t i = 0; done && i < count; i++) {
        done =
            !flood_back(survey, i, marks, MARK_TRAPPED, MARK_SEEN, queue) || ARRAY_PUSH(&survey->map.counted, roots, i);
    }
    for (uint32_t i = roots.count; done && i-- > 0;) {
        if (flood_back(survey, roots.items[i], marks, MARK_SEEN, MARK_REPORTED, queue)) {
            done = report_trap(survey, queue, list_bottom(survey, roots.items[i], marks, queue));
        }
    }
    fh_release(&survey->map.counted, marks);
    fh_release(&survey->map.counted, queue);
    ARRAY_RELEASE(&survey->map.counted, roots);
    return done;
}

/* ---- Goals ---- */

static bool settle_goal(fh_survey *survey, uint32_t index) {
    const goal_notes *notes = &survey->search->goals.items[index];
    fh_goal goal = {FH_GOAL_REACHED, survey->proofs.count, notes->best.at};
    proof_data proof = notes->proof;
    if (notes->best.score == FLT_MAX) {
        place_data wanted = {.position = survey->goal_points.items[index]};
        bool is_settled = survey->map.status == FH_SURVEY_COMPLETE && fh_is_in_scope(survey, &wanted);
        goal.status = is_settled ? FH_GOAL_UNREACHABLE : FH_GOAL_UNSETTLED;
        goal.proof = NONE;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < survey->places.count; i++) {
            const place_data *place = &survey->places.items[i];
            float distance = distance_between(place->position, survey->goal_points.items[index]);
            if (place->frame == FIXED_FRAME && distance < least) {
                least = distance;
                goal = (fh_goal){goal.status, survey->proofs.count, place->position};
                proof = proof_of_place(survey, i);
            }
        }
    }
    return ARRAY_PUSH(&survey->map.counted, survey->proofs, proof) &&
           ARRAY_PUSH(&survey->map.counted, survey->goals, goal);
}

bool fh_draw_conclusions(fh_survey *survey) {
    bool complete = survey->map.status == FH_SURVEY_COMPLETE;
    bool done = fh_trace_ways_back(survey) && find_falls(survey) && (!complete || find_traps(survey));
    for (uint32_t i = 0; done && i < survey->goal_points.count; i++) {
        done = settle_goal(survey, i);
    }
    for (uint32_t i = 0; !(complete && done) && i < survey->places.count; i++) {
        place_data *place = &survey->places.items[i];
        place->kind = place->kind == FH_PLACE_RETURNS ? FH_PLACE_RETURNS : FH_PLACE_UNSETTLED;
    }
    return done;
}
