/* Levels in other units or with another axis up, and characters that ask where to start. */
#include "sim/simulation.h"
#include "support/scratch.h"

#include <math.h>

#define SEEKER "[character a]\nsafe_spot = true\n"
#define TICKS 120
#define SKIN 0.01 /* m. More than the gap under a character's feet. */

/* Where a character starts. It must stand there, and stay. */
static fh_character_state expect_start(const struct scene *scene, size_t spawn) {
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    fh_character_state start;
    fh_character_state end;
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[spawn], &start), FH_OK);
    for (int tick = 0; tick < TICKS; tick++) {
        assert_true(simulation_step(simulation, &test_report));
    }
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[spawn], &end), FH_OK);
    simulation_destroy(simulation);
    assert_true(start.on_ground && end.on_ground);
    expect_near(fabs(end.position.x - start.position.x) + fabs(end.position.y - start.position.y) +
                    fabs(end.position.z - start.position.z),
                0, SKIN);
    return start;
}

/* A room with no roof, 10 m square and 3 m high, whose floor is 40 m below the origin. `unit` is in metres. */
static void write_room(enum up_axis up, double unit) {
    FILE *file = create_file("room.obj");
    int axis = ((int)up - UP_X) % 3;
    for (unsigned corner = 0; corner < 8; corner++) {
        double at[3];
        at[axis] = (corner & 1U ? -37 : -40) * (up >= UP_MINUS_X ? -1 : 1);
        at[(axis + 1) % 3] = corner & 2U ? 5 : -5;
        at[(axis + 2) % 3] = corner & 4U ? 5 : -5;
        (void)fprintf(file, "v %g %g %g\n", at[0] / unit, at[1] / unit, at[2] / unit);
    }
    (void)fputs("f 1 3 7 5\nf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\n", file);
    assert_int_equal(fclose(file), 0);
}

static void a_bare_level_is_scaled_and_stood_upright(void **state) {
    (void)state;
    for (enum up_axis up = UP_X; up <= UP_MINUS_Z; up++) {
        write_room(up, 0.01);
        struct scene *scene =
            scene_load_fitted("room.obj", (struct model_fit){.scale = 0.01F, .up = up}, MODEL_GEOMETRY, &test_report);
        assert_non_null(scene);
        expect_near(scene->characters.items->def.settings.respawn.kill_height, -60, CLOSE_ENOUGH);
        fh_pos start = expect_start(scene, 0).position;
        expect_near(start.y, -40, SKIN);
        assert_true(fabs(start.x) < 2 && fabs(start.z) < 2);
        scene_destroy(scene);
    }
    assert_string_equal(test_warnings, "");
}

static void a_level_on_its_side_gets_a_hint(void **state) {
    (void)state;
    write_room(UP_Y, 1);
    expect_scene_file("room.obj", MODEL_GEOMETRY);
    write_room(UP_Z, 1);
    scene_destroy(scene_load_fitted("room.obj", (struct model_fit){.up = UP_Y}, MODEL_GEOMETRY, &test_report));
    expect_scene("[object room]\nmodel = room.obj\nrotation = -90 0 0\n[character a]\n");
    expect_scene("[object room]\nmodel = room.obj\n[character a]\nup = 0 0 1\n");
    expect_scene("[object wall]\nmodel = room.obj\n[object floor]\n[character a]\n");
    assert_string_equal(test_warnings, "");
    expect_scene("[object room]\nmodel = room.obj\n[character a]\n");
    expect_contains(test_warnings,
                    "room.obj: it seems to lie on its side; if +Z is up in it, give its [object] rotation = -90 0 0");
    write_room(UP_Z, 0.01);
    expect_scene_file("room.obj", MODEL_GEOMETRY);
    expect_contains(test_warnings, "add --up z");
    expect_contains(test_warnings, "add --scale 0.01");
}

static void a_spot_is_found_on_every_kind_of_shape(void **state) {
    (void)state;
    write_room(UP_Z, 0.01);
    write_text("flat.txt", "1 1\n1 1\n");
    static const struct {
        const char *object;
        double floor;
    } CASES[] = {
        {"scale = 9 2 9", 1},
        {"scale = 9 -2 9\nshape = mesh", 1},
        {"heights = flat.txt\nscale = 4 2 4", 2},
        {"model = room.obj\nscale = 0.01\nrotation = -90 0 0", -40},
        {"model = room.obj\nscale = -0.01 0.01 0.01\nrotation = -90 30 0\nshape = hull", -37},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[REPORT_MESSAGE_SIZE];
        (void)snprintf(text, sizeof text, "[object o]\nposition = 1e6 50 -300\n%s\n" SEEKER "yaw = 90\n",
                       CASES[i].object);
        fh_character_state start = expect_start(expect_scene(text), 0);
        expect_near(start.position.y, 50 + CASES[i].floor, SKIN);
        expect_near(start.position.x, 1e6, 4);
        expect_near(start.yaw, FH_PI / 2, CLOSE_ENOUGH);
    }
    assert_string_equal(test_warnings, "");
}

static void a_spot_is_found_along_the_characters_own_up(void **state) {
    (void)state;
    write_room(UP_Z, 1);
    fh_character_state start =
        expect_start(expect_scene("[object o]\nmodel = room.obj\nposition = 0 0 50\n" SEEKER "up = 0 0 2\n"), 0);
    expect_near(start.position.z, 10, SKIN);
    /* It faces the longest way, which is toward a corner. */
    assert_true(fabsf(start.facing.x) > 0.5F && fabsf(start.facing.y) > 0.5F);
}

static void a_perch_is_safer_than_a_wide_floor_with_a_hazard(void **state) {
    (void)state;
    static const char *const HAZARDS[] = {
        "",
        "spin = 0 5 0",
        "launch = 0 9 0",
        "conveyor = 1 0 0",
        "standable = no",
        "volume = ladder",
        "[object sea]\nvolume = water\nscale = 21 6 21",
        "[world]\nkill_height = 2",
        "[object pad]\nscale = 20 1.05 20\nlaunch = 0 9 0",
    };
    for (size_t i = 0; i < COUNT_OF(HAZARDS); i++) {
        char text[REPORT_MESSAGE_SIZE];
        (void)snprintf(text, sizeof text,
                       SEEKER "[object perch]\nposition = 15 5 0\nscale = 3 1 3\n[object floor]\nscale = 20 1 20\n%s\n",
                       HAZARDS[i]);
        expect_near(expect_start(expect_scene(text), 0).position.y, i == 0 ? 0.5 : 5.5, SKIN);
    }
}

static void characters_get_spots_of_their_own(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[object floor]\nscale = 3 1 3\n" SEEKER "[character b]\nsafe_spot = on\n"
                                             "[character c]\nposition = 0 0.5 0\n");
    fh_pos a = expect_start(scene, 0).position;
    fh_pos b = expect_start(scene, 1).position;
    assert_true(hypot(a.x - b.x, a.z - b.z) >= 0.6 && hypot(a.x, a.z) >= 0.6 && hypot(b.x, b.z) >= 0.6);
}

static void no_floor_is_a_warning_and_two_starts_an_error(void **state) {
    (void)state;
    simulation_destroy(simulation_create(expect_scene(SEEKER), 1, &test_report));
    expect_contains(test_warnings, "scene.ini:2: no still, dry floor");
    write_text("scene.ini", SEEKER "position = 1 2 3\n");
    expect_scene_refused("scene.ini", "scene.ini:2: safe_spot and position both say where to start");
    write_text("scene.ini", SEEKER "spawns = list.txt\n");
    expect_scene_refused("scene.ini", "safe_spot and spawns both say");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_bare_level_is_scaled_and_stood_upright),
        SCRATCH_TEST(a_level_on_its_side_gets_a_hint),
        SCRATCH_TEST(a_spot_is_found_on_every_kind_of_shape),
        SCRATCH_TEST(a_spot_is_found_along_the_characters_own_up),
        SCRATCH_TEST(a_perch_is_safer_than_a_wide_floor_with_a_hazard),
        SCRATCH_TEST(characters_get_spots_of_their_own),
        SCRATCH_TEST(no_floor_is_a_warning_and_two_starts_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
