/* report.json. The tool can be built with no JSON library, and all that this needs of one is to quote a name. */
#include "check/check.h"

#include <inttypes.h>

static void write_string(FILE *file, const char *text) {
    (void)fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        (void)fprintf(file, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    }
    (void)fputc('"', file);
}

static void write_position(FILE *file, fh_pos position) {
    (void)fprintf(file, ", \"position\": [%.3f, %.3f, %.3f]", position.x, position.y, position.z);
}

static void end_with_proof(FILE *file, const struct proof *proof) {
    if (proof->name[0]) {
        (void)fprintf(file, ", \"proof\": \"%s\"", proof->name);
    }
    (void)fputc('}', file);
}

static void write_findings(const struct check *check, FILE *file, const char *key, size_t first, size_t end) {
    (void)fprintf(file, "  \"%s\": [", key);
    for (size_t i = first; i < end; i++) {
        const struct finding *finding = &check->findings.items[i];
        (void)fprintf(file, "%s\n    {\"kind\": \"%s\"", i > first ? "," : "", finding_kind_name(finding->kind));
        write_position(file, finding->position);
        if (finding->kind == FINDING_GOAL) {
            (void)fputs(", \"name\": ", file);
            write_string(file, check->simulation->scene->goals.items[finding->goal].section.name);
        } else if (finding->kind != FINDING_START) {
            (void)fprintf(file, ", \"size\": %.2f", finding->size);
        }
        end_with_proof(file, finding_proof(check, finding));
    }
    (void)fputs(end > first ? "\n  ],\n" : "],\n", file);
}

void check_write_json(const struct check *check, FILE *file) {
    const fh_survey_info *info = &check->info;
    (void)fprintf(file,
                  "{\n  \"complete\": %s,\n  \"places\": %" PRIu32 ",\n  \"unexplored\": %" PRIu32
                  ",\n  \"links\": %" PRIu32 ",\n  \"steps\": %" PRIu64 ",\n",
                  check_shortfall(check) ? "false" : "true", info->place_count, info->unexplored_count,
                  info->link_count, info->steps);
    (void)fprintf(file, "  \"floor_area\": %.1f,\n  \"reached_area\": %.1f,\n", check->floor_area, check->reached_area);
    write_findings(check, file, "findings", 0, check->fault_count);
    write_findings(check, file, "intended", check->fault_count, check->findings.count);
    (void)fputs("  \"goals\": [", file);
    for (size_t i = 0; i < check->goals.count; i++) {
        const struct goal_result *goal = &check->goals.items[i];
        const struct scene_goal *wanted = &check->simulation->scene->goals.items[i];
        bool reached = goal->found.status == FH_GOAL_REACHED;
        (void)fprintf(file, "%s\n    {\"name\": ", i ? "," : "");
        write_string(file, wanted->section.name);
        write_position(file, wanted->position);
        (void)fprintf(file, ", \"reached\": %s",
                      reached                                   ? "true"
                      : goal->found.status == FH_GOAL_UNSETTLED ? "null"
                                                                : "false");
        end_with_proof(file, reached ? &goal->proof : &(struct proof){0});
    }
    (void)fputs(check->goals.count ? "\n  ]\n}\n" : "]\n}\n", file);
}
