/* A grid that is accepted must be one that the library accepts too. */
#include "fuzz_text.h"

bool fuzz_parse(struct text *text, struct report *report) {
    struct height_grid grid = {0};
    bool accepted = height_grid_parse(&grid, text, report);
    if (accepted) {
        fh_world *world = NULL;
        fh_shape_id shape;
        fh_height_field_def def = {grid.heights.items, grid.columns, grid.rows, 1, 1, grid.holes, NULL};
        REQUIRE(fh_world_create(NULL, &world) == FH_OK && fh_shape_create_height_field(world, &def, &shape) == FH_OK);
        fh_world_destroy(world);
    }
    height_grid_free(&grid);
    return accepted;
}
