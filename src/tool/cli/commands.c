#include "cli/commands.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

bool command_print_summary(const struct options *options, const struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    FILE *file = options_write_to_stdout(options) ? stderr : stdout;
    size_t grounded = 0;
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_character_state state;
        grounded +=
            fh_character_get_state(simulation->world, simulation->characters[i], &state) == FH_OK && state.on_ground;
    }
    (void)fprintf(file,
                  "ticks       %" PRId64 " (%.10g s at %g Hz)\n"
                  "colliders   %zu\n"
                  "characters  %zu (%zu on the ground)\n"
                  "hash        %016" PRIx64 "\n",
                  simulation->tick, (double)simulation->tick / scene->world.tick_rate, scene->world.tick_rate,
                  simulation->colliders.count, scene->spawns.count, grounded, fh_world_hash(simulation->world));
    return (fflush(file) == 0 && !ferror(file)) ||
           FAIL(report, whole_file(NULL), "cannot write the summary: %s", strerror(errno));
}
