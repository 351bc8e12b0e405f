/* A level's check: a survey from the first character's start, and what the scene makes of its results. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "sim/simulation.h"

#define PROOF_NAME_SIZE 32

enum finding_kind {
    FINDING_FALL,
    FINDING_TRAP,
    FINDING_GOAL,
    FINDING_START /* It was guessed, and reaches little of the floor. */
};

/* One of the survey's proofs, as an input file. */
struct proof {
    uint32_t index;             /* FH_SURVEY_NONE if the survey has none. */
    char name[PROOF_NAME_SIZE]; /* Empty until it is written. */
    double duration;            /* s */
    LIST(fh_pos) path;          /* The way that it goes, thinned. */
};

struct finding {
    enum finding_kind kind;
    fh_pos position;
    fh_pos lower, upper; /* Of a fall or a trap. */
    double size;         /* m across */
    size_t goal;         /* For FINDING_GOAL. */
    bool intended;
    struct proof own_proof; /* A goal's is in its result. */
};

struct goal_result {
    fh_goal found;
    struct proof proof;
};

/* It starts as all zeros, must stay where it is, and needs freeing even after a failure. */
struct check {
    const struct simulation *simulation;
    struct surveyor surveyor;
    fh_survey_info info;
    /* These are set when it is concluded. Those that are not intended come first. */
    LIST(struct finding) findings;
    size_t fault_count;
    LIST(struct goal_result) goals;
    double reached_area, floor_area; /* Square metres. */
    double roof_area;                /* The part of the rest that lies on top, over what was reached. */
    bool doubts_start;
};

/* The simulation must outlive the check. */
bool check_begin(struct check *check, const struct simulation *simulation, struct report *report);
/* Does a short stretch of the survey. False once it has ended. */
bool check_advance(struct check *check);
/* Stops the survey if it still runs, and lists the findings and the goals. */
bool check_conclude(struct check *check, struct report *report);
void check_free(struct check *check);

static inline bool check_is_clean(const struct check *check) {
    return check->info.status == FH_SURVEY_COMPLETE && check->fault_count == 0;
}
const struct proof *finding_proof(const struct check *check, const struct finding *finding);

/* ---- extent.c ---- */

/* The box that leaves out most of a backdrop. False if the level has none. */
bool check_find_bounds(const struct simulation *simulation, fh_pos *lower, fh_pos *upper);

/* ---- words.c ---- */

#define DESCRIPTION_SIZE 400

const char *finding_kind_name(enum finding_kind kind);
/* A word or two for a heading, such as "Open edge". */
const char *finding_title(const struct finding *finding);
void finding_describe(const struct check *check, const struct finding *finding, char text[DESCRIPTION_SIZE]);
static inline double check_reached_percent(const struct check *check) {
    return check->floor_area > 0 ? 100 * check->reached_area / check->floor_area : 0;
}
/* Why the survey ended early and what that leaves open, or null if it is complete. */
const char *check_shortfall(const struct check *check);
/* `folder` is null if no report was written. */
void check_print_summary(const struct check *check, const char *folder, FILE *file);

/* ---- The files. Each is put in place whole. ---- */

/* Writes every proof into the folder, once a replay of the real scene has borne it out. */
bool check_write_proofs(struct check *check, const char *folder, struct report *report);
void check_write_json(const struct check *check, FILE *file);
bool check_write_page(const struct check *check, const char *folder, FILE *file, struct report *report);
/* With the folders above it, unless it is there. */
bool check_make_folder(const char *folder, struct report *report);
/* The proofs and both reports. */
bool check_write_folder(struct check *check, const char *folder, struct report *report);
/* To be freed, or null if there is no memory. */
char *check_path_in(const char *folder, const char *name);

#endif
