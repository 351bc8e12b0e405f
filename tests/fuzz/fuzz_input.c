/* The rows of an input that is accepted must be in order, and the library must accept them too. */
#include "fuzz_text.h"

#include "scene/parse.h"
#include "sim/simulation.h"

bool fuzz_parse(struct text *text, struct report *report) {
    static struct simulation *simulation;
    if (!simulation) {
        struct scene *scene = fuzz_scene_with_bot();
        REQUIRE(spawns_add_single(scene, 0, report));
        simulation = simulation_create(scene, 1, report);
        REQUIRE(simulation);
    }
    struct input_script script;
    bool accepted = input_script_parse(&script, text, simulation->scene, report);
    for (size_t i = 0; i < script.rows.count; i++) {
        const struct input_row *row = &script.rows.items[i];
        REQUIRE(accepted && row->tick >= (i ? row[-1].tick : 0) && row->spawn == 0);
        REQUIRE(simulation_set_input(simulation, row->spawn, &row->input, report));
    }
    input_script_free(&script);
    return accepted;
}
