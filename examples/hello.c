#include <foothold/foothold.h>
#include <stdio.h>

int main(void) {
    const float triangles[] = {-9, 0, -9, -9, 0, 9, 9, 0, 9, -9, 0, -9, 9, 0, 9, 9, 0, -9};
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = triangles;
    mesh.vertex_count = 6;

    fh_world *world = NULL;
    fh_collider_def ground = fh_default_collider_def();
    fh_character_def def = fh_default_character_def();
    fh_character_id hero;
    if (fh_world_create(NULL, &world) != FH_OK || fh_shape_create_mesh(world, &mesh, &ground.shape) != FH_OK ||
        fh_collider_create(world, &ground, NULL) != FH_OK || fh_character_create(world, &def, &hero) != FH_OK) {
        printf("%s\n", fh_world_error(world));
        return 1;
    }
    for (int tick = 1; tick <= 120; tick++) {
        fh_character_input input = {.move = {1, 0, 0}, .jump = tick == 36};
        fh_character_set_input(world, hero, &input);
        fh_world_step(world, 1.0F / 60);
        fh_character_state state;
        fh_character_get_state(world, hero, &state);
        if (tick % 30 == 0) {
            printf("x %.1f  y %.1f  %s\n", state.position.x, state.position.y, state.on_ground ? "ground" : "air");
        }
    }
    fh_world_destroy(world);
    return 0;
}
