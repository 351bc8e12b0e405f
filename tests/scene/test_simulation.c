/* From a scene to a world in motion. */
#include "model/gltf_fixture.h"
#include "sim/simulation.h"

#include <math.h>

#define FLOOR "[object floor]\nposition = 0 -0.5 0\nscale = 40 1 40\n"
#define PLAYER "[character player]\n"
#define RESTING_GAP 0.02 /* m, at most, between the feet and what they stand on */
/* Two pyramids, 1 m high, with their tips over x = -2 and x = 2. */
#define PYRAMIDS                                                                                                       \
    "o left\nv -3 0 -1\nv -1 0 -1\nv -2 0 1\nv -2 1 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"                                    \
    "o right\nv 1 0 -1\nv 3 0 -1\nv 2 0 1\nv 2 1 0\nf 5 6 8\nf 6 7 8\nf 7 5 8\n"

static struct simulation *start(const struct scene *scene) {
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    if (!simulation) {
        fail_msg("%s", test_report.error);
    }
    return simulation;
}

static fh_character_state step(struct simulation *simulation, const struct input_script *script, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(!script || simulation_replay(simulation, script, NULL, &test_report));
        assert_true(simulation_step(simulation, &test_report));
    }
    fh_character_state state;
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &state), FH_OK);
    return state;
}

static fh_character_state state_after(const struct scene *scene, int ticks) {
    struct simulation *simulation = start(scene);
    fh_character_state state = step(simulation, NULL, ticks);
    simulation_destroy(simulation);
    return state;
}

static void expect_standing_at(fh_character_state state, double height) {
    assert_true(state.on_ground);
    expect_near(state.position.y, height, RESTING_GAP);
}

static void a_shuttle_waits_travels_and_rests(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[object a]\nposition = 1 0 0\ntravel = 0 4 0\ntravel_time = 2\npause = "
                                             "1\ndelay = 3\nvelocity = 0 0 0.5\n" PLAYER);
    static const double HEIGHTS[] = {0, 0, 0, 0, 2, 4, 4, 2, 0, 0, 2};
    for (size_t second = 0; second < COUNT_OF(HEIGHTS); second++) {
        EXPECT_VECTOR(object_pose_at(scene->objects.items, (double)second).position, 1, HEIGHTS[second],
                      0.5 * (double)second);
    }
}

static void rotation_goes_x_y_z_and_then_spins_in_the_world(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[object a]\nrotation = 90 90 0\nspin = 0 0 45\n" PLAYER);
    const fh_vec3 up = {0, 1, 0};
    EXPECT_VECTOR(fh_quat_rotate(object_pose_at(scene->objects.items, 0).rotation, up), 1, 0, 0);
    EXPECT_VECTOR(fh_quat_rotate(object_pose_at(scene->objects.items, 2).rotation, up), 0, 1, 0);
    EXPECT_VECTOR(fh_quat_rotate(object_pose_at(scene->objects.items, 8000002).rotation, up), 0, 1, 0);
}

static void a_rider_starts_on_a_lift_and_is_where_it_is_at_the_end_of_a_step(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[world]\ntick_rate = 10\n" FLOOR "velocity = 1 2 0\n" PLAYER);
    expect_standing_at(state_after(scene, 0), 0);
    expect_standing_at(state_after(scene, 1), 0.2);
    expect_near(state_after(scene, 10).position.x, 1, CLOSE_ENOUGH);
}

static void solids_go_round_each_object_and_are_shared(void **state) {
    (void)state;
    write_text("two.obj", PYRAMIDS "o wire\nv 0 0 0\nv 0 1 0\nv 0 2 0\nf 9 10 11\n");
    struct simulation *simulation =
        start(expect_scene("[object a]\nmodel = two.obj\n[object b]\nmodel = two.obj\nshape = hull\n[object c]\nmodel "
                           "= two.obj\nshape = box\n"
                           "[object d]\nmodel = two.obj\nshape = none\n[object e]\ncollider = two.obj\nshape = "
                           "box\n[object f]\nshape = mesh\n" PLAYER));
    static const fh_shape_kind KINDS[] = {FH_SHAPE_MESH, FH_SHAPE_HULL, FH_SHAPE_HULL, FH_SHAPE_BOX,
                                          FH_SHAPE_BOX,  FH_SHAPE_BOX,  FH_SHAPE_BOX,  FH_SHAPE_MESH};
    static const float RIGHT_ENDS[] = {3, -1, 3, -1, 3, -1, 3, 0.5F};
    assert_int_equal(simulation->colliders.count, COUNT_OF(KINDS));
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        fh_shape_info info;
        assert_int_equal(fh_shape_get_info(simulation->world, simulation->colliders.items[i].shape, &info), FH_OK);
        assert_int_equal(info.kind, KINDS[i]);
        expect_near(info.upper.x, RIGHT_ENDS[i], CLOSE_ENOUGH);
    }
    assert_int_equal(simulation->colliders.items[3].shape.index, simulation->colliders.items[5].shape.index);
    expect_contains(test_warnings, "scene.ini:3: \"wire\" in the model has no area");
    simulation_destroy(simulation);
}

static void both_scales_apply_to_the_collider(void **state) {
    (void)state;
    write_text("two.obj", PYRAMIDS);
    expect_standing_at(
        state_after(
            expect_scene("[object a]\ncollider = two.obj\nshape = box\nscale = -2\ncollider_scale = 1 -1.5 1\n" PLAYER
                         "position = 5 4 0\n"),
            60),
        3);
}

static void a_box_turns_with_its_node(void **state) {
    (void)state;
    write_gltf("ramp.glb",
               PLAIN_MESH ",'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'rotation':[0,0,0.0871557,0.9961947]}]");
    fh_character_state rider =
        state_after(expect_scene("[object a]\nmodel = ramp.glb\nshape = box\n" PLAYER "position = 1.5 1 2.5\n"), 60);
    expect_standing_at(rider, 1.5 * tan(fh_radians(10)));
}

static void untidy_and_flat_models_hold_a_character(void **state) {
    (void)state;
    static const char *const MODELS[] = {
        "v -5 0 -5\nv 5 0 -5\nv 0 0 5\nv 0 0 -5\nf 1 2 3\nf 1 2 3\nf 3 2 1\nf 1 1 1\nf 1 4 2\n",
        "v -5 0 -5\nv 5 1e-7 -5\nv 5 0 5\nv -5 1e-6 5\nv 0 -1e-6 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n",
    };
    static const char *const SCENES[] = {"[object a]\nmodel = flat.obj\nshape = mesh\n" PLAYER "position = 0 1 0\n",
                                         "[object a]\nmodel = flat.obj\nshape = hull\n" PLAYER "position = 0 1 0\n",
                                         "[object a]\nmodel = flat.obj\nshape = box\n" PLAYER "position = 0 1 0\n"};
    for (size_t model = 0; model < COUNT_OF(MODELS); model++) {
        write_text("flat.obj", MODELS[model]);
        for (size_t scene = 0; scene < COUNT_OF(SCENES); scene++) {
            expect_standing_at(state_after(expect_scene(SCENES[scene]), 60), 0);
        }
    }
}

static void a_row_acts_from_its_own_tick(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[world]\ntick_rate = 10\n" FLOOR PLAYER "speed = 1\nresponse_time = 0\n");
    write_text("input.csv", "time,move_x\n0.3,1\n0.5,0\n");
    struct input_script script;
    assert_true(input_script_load(&script, "input.csv", scene, &test_report));
    struct simulation *simulation = start(scene);
    expect_near(step(simulation, &script, 3).position.x, 0, CLOSE_ENOUGH);
    expect_near(step(simulation, &script, 1).position.x, 0.1, CLOSE_ENOUGH);
    expect_near(step(simulation, &script, 6).position.x, 0.2, CLOSE_ENOUGH);
    simulation_destroy(simulation);
    input_script_free(&script);
}

static void what_is_played_with_looks_replays_without_them(void **state) {
    (void)state;
    const int ticks = 600;
    write_text("two.obj", "usemtl a\n" PYRAMIDS "usemtl b\nf 5 7 6\n");
    const struct scene *bare = expect_scene(FLOOR "[object a]\nmodel = two.obj\nshape = hull\nspin = 0 20 0\n" PLAYER);
    struct simulation *played = start(expect_scene_file("scene.ini", MODEL_LOOKS));
    uint64_t first_hash = fh_world_hash(played->world);
    struct input_recorder recorder;
    assert_true(input_recorder_open(&recorder, "input.csv", played->scene, &test_report));
    for (int tick = 0; tick < ticks; tick++) {
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){(float)fh_cos(tick / 30.0), 0, (float)fh_sin(tick / 21.0)};
        input.jump = tick % 90 < 5;
        assert_true(simulation_set_input(played, 0, &input, &test_report));
        assert_true(input_recorder_add(&recorder, played->tick, 0, &input, &test_report));
        step(played, NULL, 1);
    }
    assert_true(input_recorder_commit(&recorder, played->tick, &test_report));
    struct input_script script;
    assert_true(input_script_load(&script, "input.csv", bare, &test_report));
    struct simulation *replayed = start(bare);
    step(replayed, &script, ticks);
    assert_int_equal(fh_world_hash(replayed->world), fh_world_hash(played->world));
    assert_int_not_equal(fh_world_hash(played->world), first_hash);
    simulation_destroy(played);
    simulation_destroy(replayed);
    input_script_free(&script);
}

static void a_bare_level_starts_the_character_in_the_open(void **state) {
    (void)state;
    /* A hall 40 m square with a roof on it, and a closed block 4 m square in its middle. */
    static const char *const FACES[] = {"f 4 3 2 1\nf 8 7 6 5\n", "f 1 2 3 4\nf 5 6 7 8\n"};
    for (size_t i = 0; i < COUNT_OF(FACES); i++) {
        FILE *file = create_file("hall.obj");
        (void)fprintf(
            file,
            "v 80 -50 -20\nv 120 -50 -20\nv 120 -50 20\nv 80 -50 20\nv 80 -44 -20\nv 120 -44 -20\nv 120 -44 20\nv 80 "
            "-44 20\n%s"
            "v 98 -50 -2\nv 102 -50 -2\nv 102 -50 2\nv 98 -50 2\nv 98 -44 -2\nv 102 -44 -2\nv 102 -44 2\nv 98 -44 2\n"
            "f 9 10 14 13\nf 10 11 15 14\nf 11 12 16 15\nf 12 9 13 16\n",
            FACES[i]);
        assert_int_equal(fclose(file), 0);
        const struct scene *scene = expect_scene_file("hall.obj", MODEL_GEOMETRY);
        expect_near(scene->characters.items->def.settings.respawn.kill_height, -70, 0);
        fh_character_state start = state_after(scene, 0);
        expect_standing_at(start, -50);
        assert_in_range((int)fmax(fabs(start.position.x - 100), fabs(start.position.z)), 3, 10);
    }
    assert_string_equal(test_warnings, "");
    write_text("wall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
    assert_true(state_after(expect_scene_file("wall.obj", MODEL_GEOMETRY), 0).position.y > 4);
    expect_contains(test_warnings, "wall.obj: it has no floor with room to stand");
}

static void only_objects_that_never_change_are_fixed(void **state) {
    (void)state;
    struct simulation *simulation =
        start(expect_scene("[object wall]\n[object belt]\nconveyor = 1 0 0\n"
                           "[object lift]\ntravel = 0 1 0\n[object crate]\npushable = yes\n" PLAYER));
    assert_int_equal(simulation->colliders.count, 4);
    for (size_t i = 0; i < simulation->colliders.count; i++) {
        fh_collider_state collider;
        assert_int_equal(fh_collider_get_state(simulation->world, simulation->colliders.items[i].id, &collider), FH_OK);
        assert_int_equal(collider.fixed, i < 2);
    }
    simulation_destroy(simulation);
}

static void what_the_world_refuses_names_its_section(void **state) {
    (void)state;
    assert_null(
        simulation_create(expect_scene(PLAYER "[object a]\nscale = 1e6\ncollider_scale = 1e6\n"), 1, &test_report));
    expect_contains(test_report.error, "scene.ini:2: [object a]: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_shuttle_waits_travels_and_rests),
        SCRATCH_TEST(rotation_goes_x_y_z_and_then_spins_in_the_world),
        SCRATCH_TEST(a_rider_starts_on_a_lift_and_is_where_it_is_at_the_end_of_a_step),
        SCRATCH_TEST(solids_go_round_each_object_and_are_shared),
        SCRATCH_TEST(both_scales_apply_to_the_collider),
        SCRATCH_TEST(a_box_turns_with_its_node),
        SCRATCH_TEST(untidy_and_flat_models_hold_a_character),
        SCRATCH_TEST(a_row_acts_from_its_own_tick),
        SCRATCH_TEST(what_is_played_with_looks_replays_without_them),
        SCRATCH_TEST(a_bare_level_starts_the_character_in_the_open),
        SCRATCH_TEST(only_objects_that_never_change_are_fixed),
        SCRATCH_TEST(what_the_world_refuses_names_its_section),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
