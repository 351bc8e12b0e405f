#include "sim/recorder.h"

#include "io/csv.h"
#include "scene/columns.h"

#include <math.h>
#include <stdlib.h>

static float value_of(const fh_character_input *input, const struct input_column *column) {
    const void *field = (const char *)input + column->offset;
    if (column->type == COLUMN_ROOT_MOTION) {
        return (float)input->root_motion;
    }
    return column->type == COLUMN_BUTTON ? (float)*(const bool *)field : *(const float *)field;
}

bool input_recorder_open(struct input_recorder *recorder, const char *path, const struct scene *scene,
                         struct report *report) {
    *recorder = (struct input_recorder){.scene = scene, .held = calloc(scene->spawns.count, sizeof *recorder->held)};
    if (!recorder->held) {
        return FAIL_MEMORY(report, whole_file(path));
    }
    if (!output_open(&recorder->output, path, report)) {
        input_recorder_abandon(recorder);
        return false;
    }
    for (size_t i = 0; i < scene->spawns.count; i++) {
        recorder->held[i] = fh_default_character_input();
    }
    (void)fputs("time", recorder->output.file);
    for (size_t i = 0; i < INPUT_COLUMN_COUNT; i++) {
        (void)fprintf(recorder->output.file, ",%s", INPUT_COLUMNS[i].name);
    }
    (void)fputs(",character\n", recorder->output.file);
    return true;
}

static void write_row(const struct input_recorder *recorder, int64_t tick, size_t spawn) {
    FILE *file = recorder->output.file;
    (void)fprintf(file, "%.6f", (double)tick / recorder->scene->world.tick_rate);
    for (size_t i = 0; i < INPUT_COLUMN_COUNT; i++) {
        /* Nine digits bring every float back exactly. */
        (void)fprintf(file, ",%.9g", value_of(&recorder->held[spawn], &INPUT_COLUMNS[i]));
    }
    (void)fputc(',', file);
    csv_write_text(file, recorder->scene->spawns.items[spawn].name);
    (void)fputc('\n', file);
}

bool input_recorder_add(struct input_recorder *recorder, int64_t tick, size_t spawn, const fh_character_input *input,
                        struct report *report) {
    for (size_t i = 0; i < INPUT_COLUMN_COUNT; i++) {
        float given = value_of(input, &INPUT_COLUMNS[i]);
        float held = value_of(&recorder->held[spawn], &INPUT_COLUMNS[i]);
        /* The hash tells -0 from 0. */
        if (given != held || !signbit(given) != !signbit(held)) {
            recorder->held[spawn] = *input;
            write_row(recorder, tick, spawn);
            return output_check(&recorder->output, report);
        }
    }
    return true;
}

bool input_recorder_commit(struct input_recorder *recorder, int64_t last_tick, struct report *report) {
    write_row(recorder, last_tick, 0);
    bool done = output_commit(&recorder->output, report);
    input_recorder_abandon(recorder);
    return done;
}

void input_recorder_abandon(struct input_recorder *recorder) {
    output_abandon(&recorder->output);
    free(recorder->held);
    *recorder = (struct input_recorder){0};
}
