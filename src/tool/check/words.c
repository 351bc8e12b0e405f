/* A check in plain words, for the terminal, the page and the window. */
#include "check/check.h"

#include "model/vectors.h"

#include <inttypes.h>

#define MOST_LISTED 20  /* findings in a summary */
#define WIDEST_HOLE 3.0 /* m. Anything wider is called an edge. */

const char *finding_kind_name(enum finding_kind kind) {
    return kind == FINDING_FALL ? "fall" : kind == FINDING_TRAP ? "trap" : kind == FINDING_GOAL ? "goal" : "start";
}

const char *finding_title(const struct finding *finding) {
    switch (finding->kind) {
    case FINDING_FALL:
        return finding->size > WIDEST_HOLE ? "Open edge" : "Hole";
    case FINDING_TRAP:
        return "Trap";
    case FINDING_GOAL:
        return "Goal";
    default:
        return "Doubtful start";
    }
}

void finding_describe(const struct check *check, const struct finding *finding, char text[DESCRIPTION_SIZE]) {
    if (finding->kind == FINDING_FALL) {
        (void)snprintf(text, DESCRIPTION_SIZE, "the player can fall out of the level %s about %.*f m across",
                       finding->size > WIDEST_HOLE ? "over an open edge" : "through a hole", finding->size < 10,
                       finding->size);
        return;
    }
    if (finding->kind == FINDING_TRAP) {
        (void)snprintf(text, DESCRIPTION_SIZE,
                       "the player can get into an area about %.*f m across, and cannot get back", finding->size < 10,
                       finding->size);
        return;
    }
    if (finding->kind == FINDING_START) {
        (void)snprintf(text, DESCRIPTION_SIZE,
                       "this start was guessed, and only %.0f%% of the floor can be reached from it, so the rest is "
                       "unchecked; give the character a position in a scene file",
                       check_reached_percent(check));
        return;
    }
    const struct scene_goal *goal = &check->simulation->scene->goals.items[finding->goal];
    const fh_goal *found = &check->goals.items[finding->goal].found;
    if (found->status == FH_GOAL_REACHED) {
        (void)snprintf(text, DESCRIPTION_SIZE, "%s can be reached, and should not be", goal->section.name);
    } else {
        (void)snprintf(text, DESCRIPTION_SIZE, "%s cannot be reached; the player gets no nearer than %.1f m",
                       goal->section.name, vector_length(vector_between(found->nearest, goal->position)));
    }
}

const char *check_shortfall(const struct check *check) {
#define LEFT_OPEN ", so traps and unreached goals are not settled"
    switch (check->info.status) {
    case FH_SURVEY_COMPLETE:
        return NULL;
    case FH_SURVEY_OUT_OF_STEPS:
        return "it came to max_steps" LEFT_OPEN;
    case FH_SURVEY_OUT_OF_MEMORY:
        return "it came to max_memory" LEFT_OPEN;
    default:
        return "it was stopped, or came to max_time" LEFT_OPEN;
    }
}

void check_print_summary(const struct check *check, const char *folder, FILE *file) {
    const fh_survey_info *info = &check->info;
    (void)fprintf(file, "surveyed    %" PRIu32 " places and %" PRIu32 " links, in %.1f million steps\n",
                  info->place_count, info->link_count, (double)info->steps / 1e6);
    (void)fprintf(file, "reached     %.0f of %.0f square metres of floor (%.0f%%)", check->reached_area,
                  check->floor_area, check_reached_percent(check));
    (void)fprintf(file, check->roof_area >= 1 ? "; at least %.0f are roofs and the tops of walls\n" : "\n",
                  check->roof_area);
    if (check_shortfall(check)) {
        (void)fprintf(file, "unfinished  %s; %" PRIu32 " places are unexplored\n", check_shortfall(check),
                      info->unexplored_count);
    }
    size_t reached = 0;
    for (size_t i = 0; i < check->goals.count; i++) {
        reached += check->goals.items[i].found.status == FH_GOAL_REACHED;
    }
    if (check->goals.count > 0) {
        (void)fprintf(file, "goals       %zu of %zu reached\n", reached, check->goals.count);
    }
    (void)fprintf(file, "findings    %zu", check->fault_count);
    if (check->findings.count > check->fault_count) {
        (void)fprintf(file, ", and %zu intended", check->findings.count - check->fault_count);
    }
    (void)fputc('\n', file);
    for (size_t i = 0; i < check->fault_count && i < MOST_LISTED; i++) {
        const struct finding *finding = &check->findings.items[i];
        char text[DESCRIPTION_SIZE];
        finding_describe(check, finding, text);
        (void)fprintf(file, "  %s %.1f %.1f %.1f: %s\n", finding_kind_name(finding->kind), finding->position.x,
                      finding->position.y, finding->position.z, text);
    }
    if (check->fault_count > MOST_LISTED) {
        (void)fprintf(file, "  and %zu more\n", check->fault_count - MOST_LISTED);
    }
    if (folder) {
        (void)fprintf(file, "report      report.html and report.json in %s\n", folder);
    } else if (check->fault_count > 0) {
        (void)fputs("For a map and a replay of each, add --out FOLDER.\n", file);
    }
}
