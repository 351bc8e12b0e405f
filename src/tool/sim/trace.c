#include "sim/trace.h"

#include "io/csv.h"

#include <inttypes.h>
#include <math.h>

#define YAW_STEPS 100.0 /* in a degree */

void trace_write_header(struct output *output) { (void)fputs("tick,character,x,y,z,state,yaw,clip\n", output->file); }

bool trace_write_tick(struct output *output, const struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_character_state state;
        if (fh_character_get_state(simulation->world, simulation->characters[i], &state) != FH_OK) {
            return FAIL(report, whole_file(scene->path), "the world has lost \"%s\"", scene->spawns.items[i].name);
        }
        /* Adding zero turns -0 into 0. */
        double yaw = round(fh_degrees(state.yaw) * YAW_STEPS) / YAW_STEPS + 0.0;
        (void)fprintf(output->file, "%" PRId64 ",", simulation->tick);
        csv_write_text(output->file, scene->spawns.items[i].name);
        (void)fprintf(output->file, ",%.6f,%.6f,%.6f,%s,%g,%s\n", state.position.x, state.position.y, state.position.z,
                      state.on_ground ? "ground" : "air", yaw, scene_clip_name(state.animation));
    }
    return output_check(output, report);
}
