/* Baked levels in scenes. */
#include "foothold/query.h"
#include "sim/simulation.h"
#include "support/scratch.h"

#define QUARRY "model = " MODEL_QUARRY "\n"

static fh_hit ground_at(const struct simulation *simulation, double x, double z) {
    fh_ray ray = {.origin = {x, 50, z}, .path = {0, -200, 0}};
    fh_hit hit;
    assert_int_equal(fh_world_cast_ray(simulation->world, &ray, NULL, &hit), FH_OK);
    return hit;
}

static void expect_ground(const struct simulation *simulation, double x, double z, double y, const char *object) {
    fh_hit hit = ground_at(simulation, x, z);
    expect_near(hit.point.y, y, 1e-4);
    assert_string_equal(simulation_object_of(simulation, hit.collider)->section.name, object);
}

static void a_bare_level_keeps_its_identity(void **state) {
    (void)state;
    const struct scene *scene = expect_scene_file(MODEL_QUARRY, MODEL_LOOKS);
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    assert_int_equal(fh_level_id(simulation->world), scene->objects.items->baked.info.id);
    fh_character_state start;
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &start), FH_OK);
    assert_true(start.on_ground);
    assert_string_equal(test_warnings, "");
    simulation_destroy(simulation);
}

static void levels_and_objects_share_a_scene(void **state) {
    (void)state;
    const struct scene *scene =
        expect_scene("[object before]\nposition = 0 0 50\n[object near]\n" QUARRY "[object far]\n" QUARRY
                     "position = 100 -60 0\nrotation = 0 90 0\n[object after]\nposition = 0 0 60\n[character a]\n");
    expect_near(scene->characters.items->def.settings.respawn.kill_height, -80.5, 1e-4);
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    expect_ground(simulation, 0, 50, 0.5, "before");
    expect_ground(simulation, 23, 1, 0.375, "near");
    expect_ground(simulation, 7, 7, 1, "near");
    expect_ground(simulation, 101, -23, -59.625, "far");
    expect_ground(simulation, 107, -7, -59, "far");
    expect_ground(simulation, 0, 60, 0.5, "after");
    simulation_destroy(simulation);
}

static void what_cannot_apply_is_refused(void **state) {
    (void)state;
    write_text("cut.fhl", "FHLV");
    write_text("pointer.fhl", "version https://git-lfs.github.com/spec/v1\n");
    static const struct refusal REFUSALS[] = {
        {"[character a]\n[object a]\n" QUARRY "scale = 2\n", "scene.ini:4: a baked level keeps its own shapes"},
        {"[character a]\n[object a]\n" QUARRY "grip = 2\n", "so it cannot have grip"},
        {"[character a]\n" QUARRY, "a baked level holds only colliders"},
        {"[character a]\n[object a]\nmodel = cut.fhl\n", "cut.fhl: the level cannot be read: it ends early"},
        {"[character a]\n[object a]\ncollider = pointer.fhl\n", "git lfs pull"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("scene.ini", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_bare_level_keeps_its_identity),
                                       SCRATCH_TEST(levels_and_objects_share_a_scene),
                                       SCRATCH_TEST(what_cannot_apply_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
