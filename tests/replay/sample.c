#include "sample.h"

#include "yard.h"

/* It depends on no default. */
static void add_scenery(fh_world *world, uint64_t key, fh_shape_id shape, fh_pos position) {
    fh_collider_def def = fh_default_collider_def();
    def.shape = shape;
    def.key = key;
    def.position = position;
    def.fixed = true;
    def.settings.enabled = true;
    def.settings.layers = def.settings.mask = FH_ALL_LAYERS;
    def.settings.scale = (fh_vec3){1, 1, 1};
    def.settings.surface.grip = 0.5F;
    def.settings.surface.standable = true;
    add_collider(world, def);
}

fh_world *sample_create(void) {
    const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const uint16_t materials[] = {3, 4};
    fh_mesh_def mesh = {points, 3, 3 * sizeof(float), NULL, 0, FH_INDEX_UINT32, materials};
    fh_height_field_def hill = {points, 3, 2, 1, 2, (const uint8_t[]){0, 1}, materials};
    fh_shape_id shapes[3];
    fh_world *world = new_world();
    assert_ok(fh_shape_create_mesh(world, &mesh, &shapes[0]));
    assert_ok(fh_shape_create_hull(world, &(fh_hull_def){points, 4, 3 * sizeof(float)}, &shapes[1]));
    assert_ok(fh_shape_create_height_field(world, &hill, &shapes[2]));
    add_scenery(world, SAMPLE_FLOOR, floor_def(world, 0).shape, (fh_pos){0, -0.5, 0});
    for (uint64_t i = 0; i < COUNT_OF(shapes); i++) {
        add_scenery(world, SAMPLE_MESH + i, shapes[i], (fh_pos){-15, 0, 5.0 * (double)i});
    }
    add_collider(world, wall_def(world, SAMPLE_WALL));
    add_collider(world, box_def(world, SAMPLE_LIFT, (fh_pos){10, 1, 0}, (fh_vec3){2, 0.5F, 2}));
    add_collider(world, box_def(world, SAMPLE_POOL, (fh_pos){10, 1, 10}, (fh_vec3){3, 2, 3}));
    add_character(world, SAMPLE_HERO, (fh_pos){0.68, 0, 0});
    add_character(world, SAMPLE_TUNED, (fh_pos){-5, 0, 0});
    add_character(world, SAMPLE_PLAIN, (fh_pos){-5, 0, 5});
    fh_mover_def mover = fh_default_mover_def();
    fh_mover_id id;
    mover.key = SAMPLE_MOVER;
    mover.position = (fh_pos){-5, 0, -5};
    assert_ok(fh_mover_create(world, &mover, &id));
    return world;
}

void sample_list(listing to, const fh_world *world) {
    list_format(to);
    for (uint64_t key = SAMPLE_WALL; key <= SAMPLE_POOL; key++) {
        list_collider(to, world, key);
    }
    for (uint64_t key = SAMPLE_HERO; key <= SAMPLE_MOVER; key++) {
        list_mover(to, world, key);
    }
}
