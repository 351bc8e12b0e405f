/* The keys for moves, surfaces, volumes, props and height fields, and their mistakes. */
#include "sim/simulation.h"
#include "support/scratch.h"

#define PLAYER "[character player]\n"
#define THING PLAYER "[object thing]\n"
#define FLOOR "[object floor]\nposition = 0 -0.5 0\nscale = 20 1 20\n"
#define CRATE "[object crate]\nposition = 2 0.5 0\npushable = true\n"
#define CLOSE 0.02 /* m */
#define MOVES_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

static struct simulation *simulation;

static int enter(void **state) {
    int status = scratch_enter(state);
    write_text("two.obj", "mtllib two.mtl\nv 0 0 -1\nv 0 0 1\nv -2 0 0\nv 2 0 0\nv 4 0 -1\nv 4 0 1\n"
                          "o a\nusemtl grass\nf 1 2 3\no b\nusemtl Wet Stone\nf 1 2 4\nusemtl mud\nf 4 5 6\n");
    write_text("two.mtl", "newmtl mud\nnewmtl grass\nnewmtl Wet Stone\n");
    write_text("flat.txt", "0 0\n0 0\n");
    return status;
}

static int leave(void **state) {
    simulation_destroy(simulation);
    simulation = NULL;
    return scratch_leave(state);
}

static void start(const char *scene) {
    simulation_destroy(simulation);
    simulation = simulation_create(expect_scene(scene), 1, &test_report);
    assert_non_null(simulation);
}

static fh_character_state walk_east(float share, int ticks) {
    assert_true(simulation_set_input(simulation, 0, &(fh_character_input){.move = {share, 0, 0}}, &test_report));
    for (int i = 0; i < ticks; i++) {
        assert_true(simulation_step(simulation, &test_report));
    }
    fh_character_state player = {0};
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &player), FH_OK);
    return player;
}

static fh_character_state drop_at(double x, double z) {
    assert_int_equal(fh_character_teleport(simulation->world, simulation->characters[0], (fh_pos){x, 3, z}), FH_OK);
    return walk_east(0, 40);
}

static fh_pos crate(void) { return simulation->props.items[0].body.position; }

static void character_keys_reach_the_settings(void **state) {
    (void)state;
    const fh_character_settings *got =
        &expect_scene(PLAYER "crouch_scale = 0.5\ncrouch_speed_scale = 1\nsprint_speed_scale = 2\nknockback_time = 3\n"
                             "climb_speed = 4\nswim_speed = 5\nswim_response_time = 6\nfloat_speed = 7\nfly_speed = 8\n"
                             "fly_response_time = 9\ncrouch_time = 10\nsneak_time = 11\nclimb_time = 12\n"
                             "swim_time = 13\nfly_time = 14\nair_jumps = 15\njump_cut = 0.25\nledge_guard = on\n"
                             "flat_footed = on\nsoft_contact = on\n")
             ->characters.items[0]
             .def.settings;
    const float in_order[] = {got->walk.crouch_speed_scale,
                              got->walk.sprint_speed_scale,
                              got->walk.knockback_time,
                              got->climb.speed,
                              got->swim.speed,
                              got->swim.response_time,
                              got->swim.float_speed,
                              got->fly.speed,
                              got->fly.response_time,
                              got->animation.crouch_time,
                              got->animation.sneak_time,
                              got->animation.climb_time,
                              got->animation.swim_time,
                              got->animation.fly_time,
                              (float)got->jump.air_jumps};
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        expect_near(in_order[i], (double)i + 1, 0);
    }
    assert_true(got->mover.crouch_scale == 0.5F && got->jump.cut == 0.25F);
    assert_true(got->walk.ledge_guard && got->mover.flat_footed && got->mover.soft_contact);
}

static void a_jump_may_be_given_by_height_and_time(void **state) {
    (void)state;
    const struct scene *scene =
        expect_scene(PLAYER "jump_height = 2\njump_apex_time = 0.5\n[character b]\njump_height = 5\ngravity = 10\n");
    expect_near(scene->characters.items[0].def.settings.jump.speed, 8, 0);
    expect_near(scene->characters.items[0].def.settings.air.gravity, 16, 0);
    expect_near(scene->characters.items[1].def.settings.jump.speed, 10, 0);
}

static void a_plain_scene_has_nothing_more_to_do_in_a_tick(void **state) {
    (void)state;
    start(PLAYER FLOOR "grip = 0.1\n[object pond]\nvolume = water\n");
    assert_true(!simulation->zones.effects && simulation->props.count == 0 && !simulation->answers_contacts);
}

static void each_triangle_has_its_materials_id(void **state) {
    (void)state;
    start(THING "model = two.obj\nmaterials = wet stone 65535, grass 7\nmaterial = 9\n"
                "[object other]\nmodel = two.obj\nposition = 0 0 5\nmaterials = grass 8\n");
    assert_int_equal(drop_at(-1, 0).ground.material, 7);
    assert_int_equal(drop_at(1, 0).ground.material, 65535);
    assert_int_equal(drop_at(3.5, 0).ground.material, 9);
    assert_int_equal(drop_at(-1, 5).ground.material, 8);
}

static void a_height_field_has_rows_along_z_and_holes(void **state) {
    (void)state;
    write_text("hill.txt", "# A hill\r\n0 0 0 0\r\n\r\n1\t1 1 X ; a hole\r\n");
    start(THING "heights = hill.txt\nscale = 2 1 10\nmaterial = 3\n");
    expect_near(drop_at(1, 2).position.y, 0.2, CLOSE);
    expect_near(drop_at(3, 8).position.y, 0.8, CLOSE);
    assert_int_equal(walk_east(0, 0).ground.material, 3);
    assert_true(drop_at(5, 5).position.y < -1);
}

static void a_prop_rests_slides_and_stops_at_a_wall(void **state) {
    (void)state;
    start(PLAYER FLOOR CRATE "[object wall]\nposition = 6 1 0\nscale = 0.1 2 9\n");
    walk_east(0, 60);
    EXPECT_VECTOR(crate(), 2, 0.5, 0);
    expect_near(walk_east(1, 240).position.x, 4.65, CLOSE);
    expect_near(crate().x, 5.45, 1e-3);
    expect_near(crate().y, 0.5, 1e-3);
}

static void a_prop_slides_further_on_ice_and_comes_back_from_a_fall(void **state) {
    (void)state;
    start(PLAYER FLOOR CRATE);
    walk_east(1, 70);
    walk_east(0, 180);
    assert_true(crate().x > 3 && crate().x < 5);
    start(PLAYER FLOOR "grip = 0.001\n" CRATE);
    simulation->props.items[0].velocity.x = 10;
    walk_east(0, 75);
    assert_true(crate().x > 11 && crate().y < 0);
    walk_east(0, 120);
    expect_near(crate().x, 2, CLOSE);
}

static void a_far_planet_holds_its_walker_below_the_kill_height(void **state) {
    (void)state;
    start(PLAYER "position = 0 98 0\n[object planet]\nposition = 0 100 0\nscale = 4\ngravity_radius = 5\n");
    assert_true(walk_east(0, 0).on_ground);
    fh_character_state player = walk_east(0.1F, 60);
    assert_true(player.on_ground && player.position.x > 0.2);
    expect_near(player.position.y, 98, CLOSE);
}

static void mistakes_in_keys_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {PLAYER "jump_cut = 2\n", ":2: jump_cut must be from 0 to 1"},
        {PLAYER "air_jumps = 1.5\n", ":2: air_jumps must be a whole number"},
        {PLAYER "grip = 1\n", ":2: [character] has no key \"grip\"; it belongs under [object NAME]"},
        {PLAYER "jump_apex_time = 1\n", ":2: jump_apex_time needs a jump_height"},
        {PLAYER "jump_speed = 1\njump_height = 1\n", ":3: jump_height and jump_speed both"},
        {PLAYER "gravity = 1\njump_height = 1\njump_apex_time = 1\n", ":4: jump_apex_time and gravity both"},
        {PLAYER "gravity = 0\njump_height = 1\n", ":3: with a gravity of 0"},
        {PLAYER "jump_height = 9\njump_apex_time = 0.01\n", ":3: that jump needs a speed of 1800 and a gravity of"},
        {THING "grip = -1\n", ":3: grip must be from 0"},
        {THING "conveyor = 1\n", ":3: conveyor must be three numbers"},
        {THING "material = 65536\n", ":3: material must be from 0 to 65535"},
        {THING "volume = watre\n", "did you mean \"water\"?"},
        {THING "volume = water\nshape = mesh\n", ":3: a volume needs an inside"},
        {THING "volume = water\npushable = on\n", ":4: a volume blocks nobody"},
        {THING "volume = water\nknockback = 1\n", ":4: a volume blocks nobody"},
        {THING "pushable = on\nshape = none\n", ":3: a pushable object's shape"},
        {THING "pushable = on\nspin = 0 1 0\n", ":3: a pushable object cannot have velocity"},
        {THING "pushable = on\ngravity_radius = 1\n", ":3: a pushable object cannot have a gravity_radius"},
        {THING "shape = height_field\n", ":3: a height_field needs a file"},
        {THING "heights = flat.txt\nshape = box\n", ":3: heights needs shape = height_field"},
        {THING "heights = flat.txt\ncollider = two.obj\n", ":4: heights and collider both"},
        {THING "heights = gone.txt\n", ":3: there is no file \"gone.txt\""},
        {THING "materials = grass 1\n", ":3: materials needs a model"},
        {THING "model = two.obj\nmaterials = gras 1\n",
         ":4: the model that is collided with has no material \"gras\"; did"},
        {THING "model = two.obj\nmaterials = grass\n", ":4: materials takes names with ids"},
        {THING "model = two.obj\nmaterials = grass 65536\n", ":4: materials takes names with ids"},
        {THING "model = two.obj\nmaterials = grass 1, Grass 2\n", ":4: materials names \"Grass\" twice"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("scene.ini", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
    assert_null(simulation_create(expect_scene(THING "model = two.obj\npushable = on\n"), 1, &test_report));
    expect_contains(test_report.error, ":2: a pushable object must be one solid, but its model has 2");
}

static void mistakes_in_heights_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"0 0\n0 0 0\n", "hill.txt:2: this row has 3 heights, but the first has 2"},
        {"0 0\n0 nan\n", "hill.txt:2: a height must be a number, or x for a hole, not \"nan\""},
        {"0,5 0\n0 0\n", "write decimals with a point"},
        {"0 0\n0 1e8\n", "hill.txt:2: 1e+08 is over the limit"},
        {"0 0 0\n", "hill.txt: a height field needs at least two rows"},
        {"0 x 0\n0 0 0\n", "hill.txt: every cell is a hole"},
    };
    write_text("scene.ini", THING "heights = hill.txt\n");
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("hill.txt", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
}

static void mistakes_in_columns_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"time,root_motion\n0,3\n", "input.csv:2: root_motion must be 0 (off), 1 (level) or 2 (full)"},
        {"time,root_x\n0,2e5\n", "input.csv:2: root_x must be from -100000 to 100000"},
        {"time,crouch\n0,0.5\n", "input.csv:2: crouch must be 0 or 1"},
        {"time,jump,sprnt\n0,0,1\n", "did you mean \"sprint\"?"},
    };
    const struct scene *scene = expect_scene(PLAYER);
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("input.csv", REFUSALS[i].text);
        struct input_script script;
        assert_false(input_script_load(&script, "input.csv", scene, &test_report));
        expect_contains(test_report.error, REFUSALS[i].message);
    }
}

static void the_later_clips_are_found_or_quietly_stood_in_for(void **state) {
    (void)state;
    struct model_clip clips[] = {
        {.name = "Idle"},        {.name = "Run"},         {.name = "Jump"},     {.name = "Fall"},
        {.name = "Crouch_Idle"}, {.name = "Crouch_Walk"}, {.name = "Climbing"}, {.name = "Swimming"},
        {.name = "Flying"},      {.name = "Mantle"},      {.name = "Hanging"},  {.name = "Shimmy_Left"},
        {.name = "WallJump"},    {.name = "Wall_Slide"},  {.name = "WallRun"},  {.name = "Slide"}};
    static const int STAND_INS[SCENE_CLIP_COUNT] = {0, 1, 2, 3, 0, 1, 1, 1, 3, 1, 3, 3, 2, 3, 1, 0};
    const struct scene *scene = expect_scene(PLAYER);
    int all[SCENE_CLIP_COUNT];
    int few[SCENE_CLIP_COUNT];
    scene_choose_clips(scene, scene->characters.items, &(struct model){.clips = {clips, SCENE_CLIP_COUNT, 0}}, all,
                       &test_report);
    scene_choose_clips(scene, scene->characters.items, &(struct model){.clips = {clips, 4, 0}}, few, &test_report);
    for (int i = 0; i < SCENE_CLIP_COUNT; i++) {
        assert_int_equal(all[i], i);
        assert_int_equal(few[i], STAND_INS[i]);
    }
    assert_string_equal(test_warnings, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVES_TEST(character_keys_reach_the_settings),
        MOVES_TEST(a_jump_may_be_given_by_height_and_time),
        MOVES_TEST(a_plain_scene_has_nothing_more_to_do_in_a_tick),
        MOVES_TEST(each_triangle_has_its_materials_id),
        MOVES_TEST(a_height_field_has_rows_along_z_and_holes),
        MOVES_TEST(a_prop_rests_slides_and_stops_at_a_wall),
        MOVES_TEST(a_prop_slides_further_on_ice_and_comes_back_from_a_fall),
        MOVES_TEST(a_far_planet_holds_its_walker_below_the_kill_height),
        MOVES_TEST(mistakes_in_keys_are_named),
        MOVES_TEST(mistakes_in_heights_are_named),
        MOVES_TEST(mistakes_in_columns_are_named),
        MOVES_TEST(the_later_clips_are_found_or_quietly_stood_in_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
