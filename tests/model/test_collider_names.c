/* Godot's and Unreal's names for what collides. */
#include "foothold/query.h"
#include "gltf_fixture.h"
#include "sim/simulation.h"

#define NOTHING (-1)
#define SPACING 10 /* m between objects */
#define LEVEL "[character a]\nposition = 0 50 0\n[object level]\nmodel = "

/* Each object is a valley 2 m wide, 1 m deep and at 1 m, with a ridge of 3 m behind it. In its middle a mesh is met
 * at 1 m, a hull at 2 m or more, and a box at 3 m. */
enum {
    MESH = 1,
    HULL = 2,
    BOX = 3
};

struct named {
    const char *name;
    int height;
    bool hidden;
};

static double height_at(const struct simulation *simulation, double x, double z) {
    fh_ray ray = {.origin = {x, 9, z}, .path = {0, -10, 0}};
    fh_hit hit;
    return fh_world_cast_ray(simulation->world, &ray, NULL, &hit) == FH_OK ? hit.point.y : NOTHING;
}

static void expect_objects(const struct named *objects, size_t count, const char *keys) {
    FILE *file = create_file("level.obj");
    for (size_t i = 0; i < count; i++) {
        int x = SPACING * (int)i;
        (void)fprintf(file, "o %s\nv %d 2 0\nv %d 1 0\nv %d 2 0\nv %d 2 2\nv %d 1 2\nv %d 2 2\nv %d 3 9\n",
                      objects[i].name, x - 1, x, x + 1, x - 1, x, x + 1, x);
        (void)fputs("f -7 -6 -3 -4\nf -6 -5 -2 -3\nf -4 -2 -1\n", file);
    }
    assert_int_equal(fclose(file), 0);
    char text[256];
    (void)snprintf(text, sizeof text, LEVEL "level.obj\n%s", keys);
    const struct scene *scene = expect_scene(text);
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    for (size_t i = 0; i < count; i++) {
        expect_near(height_at(simulation, SPACING * (double)i, 0.01), objects[i].height, 0.01);
        assert_int_equal(scene->models.items[0]->parts.items[i].hidden, objects[i].hidden);
    }
    simulation_destroy(simulation);
}

static void with_godots_names_only_the_marked_collide(void **state) {
    (void)state;
    static const struct named OBJECTS[] = {
        {"Floor-col", MESH, false},       {"Fence-colonly", MESH, true},   {"Rock-convcol", HULL, false},
        {"Tree-convcolonly", HULL, true}, {"Wall-col.001", MESH, false},   {"Wall_COLONLY2", MESH, true},
        {"Guide-noimp", NOTHING, true},   {"Grass", NOTHING, false},       {"Protocol", NOTHING, false},
        {"Old-column", NOTHING, false},   {"Door-col-old", NOTHING, false}};
    expect_objects(OBJECTS, COUNT_OF(OBJECTS), "collider_names = true\n");
    assert_string_equal(test_warnings, "");
}

static void with_unreals_names_a_collider_replaces_its_mesh(void **state) {
    (void)state;
    static const struct named OBJECTS[] = {{"Floor", MESH, false},          {"Rock", NOTHING, false},
                                           {"UCX_Rock_00", HULL, true},     {"Crate_01", NOTHING, false},
                                           {"UBX_Crate_01", BOX, true},     {"Ball", NOTHING, false},
                                           {"USP_Ball_02.001", HULL, true}, {"Rocket", MESH, false}};
    expect_objects(OBJECTS, COUNT_OF(OBJECTS), "collider_names = true\n");
}

static void without_the_key_all_collides_and_there_is_a_hint(void **state) {
    (void)state;
    static const struct named OBJECTS[] = {{"Grass", MESH, false}, {"UCX_Rock", MESH, true}, {"A-col", MESH, false}};
    expect_objects(OBJECTS, COUNT_OF(OBJECTS), "collider_names = false\n");
    assert_string_equal(test_warnings, "");
    expect_objects(OBJECTS, COUNT_OF(OBJECTS), "");
    expect_contains(test_warnings,
                    "\"UCX_Rock\" is named as a collider; to obey such names, give its [object] collider_n");
}

static void objects_that_share_a_model_each_keep_their_own_key(void **state) {
    (void)state;
    const struct scene *scene =
        expect_scene(LEVEL MODEL_DATA "collider_names.gltf\ncollider_names = true\n"
                                      "[object twin]\nposition = 50 0 0\nmodel = " MODEL_DATA "collider_names.gltf\n");
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    expect_near(height_at(simulation, -5, 0), 0, CLOSE_ENOUGH);
    expect_near(height_at(simulation, 45, 0), 1, CLOSE_ENOUGH);
    expect_near(height_at(simulation, 3, 0), 4, CLOSE_ENOUGH);
    expect_near(height_at(simulation, -2, 4), 2, CLOSE_ENOUGH);
    simulation_destroy(simulation);
}

static void a_name_on_a_branch_or_a_mesh_counts(void **state) {
    (void)state;
    write_gltf("level.gltf",
               "'meshes':[{'primitives':[{'attributes':{'POSITION':" POSITIONS "}}]},"
               "{'name':'Slab-col','primitives':[{'attributes':{'POSITION':" POSITIONS "}}]}],"
               "'nodes':[{'name':'Floor','mesh':1},{'name':'Bush','mesh':0,'translation':[0,1,0]},"
               "{'name':'Draft-noimp','children':[3]},{'name':'Shelf-col','mesh':0,'translation':[0,2,0]}]");
    struct simulation *simulation =
        simulation_create(expect_scene(LEVEL "level.gltf\ncollider_names = true\n"), 1, &test_report);
    assert_non_null(simulation);
    expect_near(height_at(simulation, 0.5, 0.5), 0, CLOSE_ENOUGH);
    simulation_destroy(simulation);
}

/* The wide lawn does not collide, so the start must be on the small floor. */
static void a_bare_level_starts_on_what_collides(void **state) {
    (void)state;
    write_text("level.obj", "o Lawn\nv -90 0 -90\nv -90 0 90\nv 90 0 0\nf 1 2 3\n"
                            "o Floor-col\nv 200 5 -9\nv 200 5 9\nv 209 5 0\nf 4 5 6\n");
    struct model_fit fit = {.has_collider_names = true, .collider_names = true};
    struct scene *scene = scene_load_fitted("level.obj", fit, MODEL_GEOMETRY, &test_report);
    assert_non_null(scene);
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    fh_character_state start;
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &start), FH_OK);
    expect_near(start.position.y, 5, 0.1);
    expect_near(height_at(simulation, 0, 0), NOTHING, 0);
    assert_string_equal(test_warnings, "");
    simulation_destroy(simulation);
    scene_destroy(scene);
}

static void the_key_is_refused_where_it_could_do_nothing(void **state) {
    (void)state;
    write_text("scene.ini", "[character a]\n[object a]\ncollider_names = true\n");
    expect_scene_refused("scene.ini", "scene.ini:3: collider_names needs a model");
    write_text("scene.ini", LEVEL "level.obj\npushable = true\ncollider_names = true\n");
    expect_scene_refused("scene.ini", "scene.ini:6: a volume or a pushable object is solid whatever its names");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(with_godots_names_only_the_marked_collide),
        SCRATCH_TEST(with_unreals_names_a_collider_replaces_its_mesh),
        SCRATCH_TEST(without_the_key_all_collides_and_there_is_a_hint),
        SCRATCH_TEST(objects_that_share_a_model_each_keep_their_own_key),
        SCRATCH_TEST(a_name_on_a_branch_or_a_mesh_counts),
        SCRATCH_TEST(a_bare_level_starts_on_what_collides),
        SCRATCH_TEST(the_key_is_refused_where_it_could_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
