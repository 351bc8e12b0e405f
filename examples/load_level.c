#include <foothold/model.h>
#include <stdio.h>

int main(int argc, char **argv) {
    fh_world *world = NULL;
    fh_world_create(NULL, &world);
    if (fh_model_create_colliders(world, argc > 1 ? argv[1] : "level.glb", NULL) != FH_OK) {
        puts(fh_model_error());
        fh_world_destroy(world);
        return 1;
    }
    fh_character_def def = fh_default_character_def();
    fh_character_id hero;
    fh_character_create(world, &def, &hero);
    fh_character_set_input(world, hero, &(fh_character_input){.move = {1, 0, 0}});
    for (int tick = 0; tick < 120; tick++) {
        fh_world_step(world, 1.0F / 60);
    }
    fh_character_state state;
    fh_character_get_state(world, hero, &state);
    printf("x %.1f  %s\n", state.position.x, state.on_ground ? "ground" : "air");
    fh_world_destroy(world);
}
