/* Scene files: what each key sets, the forms in which people write them, and what is refused. */
#include "support/scratch.h"

#include <string.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"
#define PLAYER "[character player]\n"
#define LONG_LINE 5000

static void empty_sections_get_the_defaults(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[object crate]\n" PLAYER);
    expect_near(scene->world.tick_rate, 60, 0);
    expect_near(scene->characters.items->def.settings.respawn.kill_height, -20.5, 0);
    EXPECT_VECTOR(scene->world.ambient, 0.5, 0.5, 0.5);
    assert_int_equal(scene->camera.mode, SCENE_CAMERA_FOLLOW);
    assert_false(scene_gives(&scene->sun.section, "size"));
    assert_int_equal(scene->objects.count, 1);
    assert_int_equal(scene->objects.items->shape, SCENE_SHAPE_BOX);
    assert_true(scene->objects.items->casts_shadow);
    assert_false(scene_object_moves(scene->objects.items));
    assert_string_equal(scene->spawns.items->name, "player");
    expect_near(scene->characters.items->def.settings.mover.radius, 0.3, CLOSE_ENOUGH);
    assert_true(scene->characters.items->def.settings.animation.run_follows_speed);
}

static void drawing_keys_are_read(void **state) {
    (void)state;
    const struct scene *scene = expect_scene(
        "[world]\nversion = 1\nambient = 0.1 0.2 0.3\n"
        "[camera]\nmode = first_person\nposition = 1 2 3\ntarget = 4 5 6\nfov = 90\n"
        "[sun]\nposition = 7 8 9\ntarget = 0 1 0\ncolor = 1 0.5 0\nintensity = 2\nsize = 16\nnear = 1\nfar = 20\n"
        "shadow_map = 512\n[object a]\ncolor = 0 1 0.25\ncasts_shadow = false\n" PLAYER "model_scale = 0.5\n");
    EXPECT_VECTOR(scene->world.ambient, 0.1, 0.2, 0.3);
    assert_int_equal(scene->camera.mode, SCENE_CAMERA_FIRST_PERSON);
    EXPECT_VECTOR(scene->camera.position, 1, 2, 3);
    EXPECT_VECTOR(scene->camera.target, 4, 5, 6);
    expect_near(scene->camera.fov, FH_PI / 2, CLOSE_ENOUGH);
    const struct scene_sun *sun = &scene->sun;
    EXPECT_VECTOR(sun->position, 7, 8, 9);
    EXPECT_VECTOR(sun->target, 0, 1, 0);
    EXPECT_VECTOR(sun->color, 1, 0.5, 0);
    assert_true(sun->intensity == 2 && sun->size == 16 && sun->near_plane == 1 && sun->far_plane == 20);
    assert_int_equal(sun->shadow_map, 512);
    assert_int_equal(scene_key_line(&sun->section, "size"), 14);
    EXPECT_VECTOR(scene->objects.items->color, 0, 1, 0.25);
    assert_false(scene->objects.items->casts_shadow);
    expect_near(scene->characters.items->model_scale, 0.5, 0);
}

static void character_keys_reach_the_settings(void **state) {
    (void)state;
    const struct scene *scene = expect_scene(
        PLAYER "position = 1000000.125 2 3\nyaw = 90\nradius = 1\nheight = 3\nmax_slope = 45\nstep_height = 4\n"
               "snap_distance = 5\nup = 0 0 1\ncollide_characters = false\nspeed = 6\nslope_drag = 0.5\n"
               "stop_speed = 7\nmax_speed = 8\nresponse_time = 9\nturn_speed = 180\nair_response_time = 10\n"
               "gravity = 11\nmax_fall_speed = 12\nair_wall_stop = true\njump_speed = 13\ncoyote_time = 14\n"
               "jump_buffer = 15\nidle_time = 16\nrun_time = 17\njump_time = 18\nfall_time = 19\n"
               "[character other]\nresponse_time = 2\n[world]\nkill_height = -7\n");
    const fh_character_def *def = &scene->characters.items->def;
    const fh_character_settings *s = &def->settings;
    EXPECT_VECTOR(scene->spawns.items->position, 1000000.125, 2, 3);
    expect_near(def->yaw, FH_PI / 2, CLOSE_ENOUGH);
    expect_near(s->mover.max_slope, FH_PI / 4, CLOSE_ENOUGH);
    expect_near(s->walk.turn_speed, FH_PI, CLOSE_ENOUGH);
    EXPECT_VECTOR(s->mover.up, 0, 0, 1);
    assert_true(s->mover.radius == 1 && s->mover.height == 3 && s->mover.step_height == 4 &&
                s->mover.snap_distance == 5);
    assert_true(s->walk.speed == 6 && s->walk.slope_drag == 0.5F && s->walk.stop_speed == 7 && s->walk.max_speed == 8);
    assert_true(s->walk.response_time == 9 && s->air.response_time == 10 && s->air.gravity == 11 &&
                s->air.max_fall_speed == 12);
    assert_true(s->jump.speed == 13 && s->jump.coyote_time == 14 && s->jump.buffer_time == 15);
    assert_true(s->animation.idle_time == 16 && s->animation.run_time == 17 && s->animation.jump_time == 18 &&
                s->animation.fall_time == 19);
    assert_true(s->air.wall_stop && !s->mover.collide_movers && !s->animation.run_follows_speed);
    expect_near(s->respawn.kill_height, -7, 0);
    expect_near(scene->characters.items[1].def.settings.air.response_time, 2, 0);
}

static void expect_the_sample(const struct scene *scene) {
    const struct scene_character *character = scene->characters.items;
    assert_string_equal(character->section.name, "Zo\xC3\xAB");
    EXPECT_VECTOR(character->def.position, 1, -2.5, 3);
    assert_true(character->def.settings.air.wall_stop);
}

static void every_way_of_typing_gives_the_same(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        "[character Zo\xC3\xAB]\nposition = 1 -2.5 3\nair_wall_stop = true",
        "\xEF\xBB\xBF[character Zo\xC3\xAB]\r\nposition = 1 -2.5 3\r\n\r\nair_wall_stop = yes\r\n\x1A",
        "[character Zo\xEB]\rposition = 1, -2.5, 3\rair_wall_stop = 1\r",
        "  [ CHARACTER\t\"Zo\xC3\xAB\" ] ; hero\n\tPosition\t=\t(1,-2.5,3) # start\n    AIR_WALL_STOP=On ; so\n",
        "# note\n; note\n[character Zo\xC3\xAB]\nposition: \"[ +1.0 -25e-1 3. ]\" ; \"x\"\nair_wall_stop = 'TRUE'\n",
        "[character Zo\xC3\xAB]\nposition = \xE2\x80\x9C+1\xC2\xA0\xE2\x88\x92.25e1 3\xE2\x80\x9D\nair_wall_stop=Yes",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        expect_the_sample(expect_scene(FORMS[i]));
    }
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        write_utf16("scene.ini", FORMS[2], big_endian);
        expect_the_sample(expect_scene_file("scene.ini", MODEL_GEOMETRY));
    }
    assert_string_equal(test_warnings, "");
}

static void each_encoding_is_known_without_a_mark(void **state) {
    (void)state;
    static const char LITTLE[] = "[\0c\0h\0a\0r\0a\0c\0t\0e\0r\0 \0\xF8\0]\0";
    write_bytes("scene.ini", LITTLE, sizeof LITTLE - 1);
    assert_string_equal(expect_scene_file("scene.ini", MODEL_GEOMETRY)->spawns.items->name, "\xC3\xB8");
    write_bytes("scene.ini", LITTLE, sizeof LITTLE - 2);
    expect_scene_refused("scene.ini", "this is not a text file, or it is damaged");
    /* The euro sign of Windows-1252; then a comment with a code which that leaves out. */
    assert_string_equal(expect_scene("[character \x80\xF8]")->spawns.items->name, "\xE2\x82\xAC\xC3\xB8");
    assert_string_equal(expect_scene("[character \xF8] ; \x81")->spawns.items->name, "\xC3\xB8");
}

static void long_lines_and_names_are_read_whole(void **state) {
    (void)state;
    FILE *file = create_file("scene.ini");
    (void)fprintf(file, "; %0*d\n[object %0200d]\n[object %0200d]\n" PLAYER "position%*s= 1 2%*s3\n", LONG_LINE, 0, 1,
                  2, LONG_LINE, "", LONG_LINE, "");
    assert_int_equal(fclose(file), 0);
    const struct scene *scene = expect_scene_file("scene.ini", MODEL_GEOMETRY);
    assert_int_equal(strlen(scene->objects.items[1].section.name), 200);
    EXPECT_VECTOR(scene->spawns.items->position, 1, 2, 3);
}

static void paths_are_found_as_people_write_them(void **state) {
    (void)state;
    write_text("my levels/caf\xC3\xA9 #2.obj", TRIANGLE);
    write_text("my levels/Bob's.obj", TRIANGLE);
    write_text("scenes/a.ini", "[object a]\nmodel = \"../my levels/caf\xC3\xA9 #2.obj\" # quoted\n"
                               "[object b]\nmodel = ..\\My Levels\\bob's.OBJ\n"
                               "[object c]\ncollider = ../my levels/Bob's.obj\n" PLAYER);
    const struct scene *scene = expect_scene_file("scenes/a.ini", MODEL_GEOMETRY);
    assert_string_equal(scene->objects.items[1].model_path, "scenes/../my levels/Bob's.obj");
    assert_int_equal(scene->objects.items[2].shape, SCENE_SHAPE_MESH);
    assert_int_equal(scene->objects.items[2].collider, scene->objects.items[1].collider);
    assert_int_equal(scene->models.count, 2);
    assert_int_equal(scene->files.count, 3);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"", "scene.ini: there is no character"},
        {"speed = 1\n", "scene.ini:1: \"speed\" comes before any heading"},
        {"\n[charcter a]\n",
         "scene.ini:2: there is no kind of section called \"charcter\"; did you mean \"character\"?"},
        {"[lights]\n", "use world, camera, sun, object, character, goal or check"},
        {"[object]\n", ":1: [object] needs a name"},
        {"[world one]\n", ":1: [world] takes no name"},
        {"[world\n", ":1: the heading lacks its closing ]"},
        {"[world] tick_rate = 30\n", ":1: there is text after the heading"},
        {"[world]\n[World]\n", ":2: [world] already stands on line 1"},
        {PLAYER "[character  Player]\n", ":2: [character Player] already stands on line 1"},
        {"[world]\nversion = 2\n", ":2: version is 2, but this foothold knows only 1"},
        {"[world]\ntick_rate = 0\n", ":2: tick_rate must be from 1 to 10000, not 0"},
        {"[world]\ngravity = 9\n", ":2: [world] has no key \"gravity\"; it belongs under [character NAME]"},
        {PLAYER "raduis = 1\n", ":2: [character] has no key \"raduis\"; did you mean \"radius\"?"},
        {PLAYER "speed = 1\r\nSpeed = 2\n", ":3: speed is already set on line 2"},
        {PLAYER "speed 1\n", ":2: \"speed 1\" is neither"},
        {PLAYER "speed =\n", ":2: speed has no value"},
        {PLAYER "speed = \"1\n", ":2: the value opens a quote"},
        {PLAYER "speed = 1,5\n", ":2: speed must be a number, not \"1,5\"; write decimals with a point"},
        {PLAYER "speed = nan\n", ":2: speed must be a number"},
        {PLAYER "speed = 0x10\n", ":2: speed must be a number"},
        {PLAYER "speed = 3 km/h\n", ":2: speed must be a number"},
        {PLAYER "speed = \x1B[2J\n", "not \" [2J\""},
        {PLAYER "position = 1,5 2\n", ":2: position must be three numbers"},
        {PLAYER "position = 1 2 3 4\n", ":2: position must be three numbers"},
        {PLAYER "position = (1 2 3\n", ":2: position must be three numbers"},
        {PLAYER "position = 1 2-3\n", ":2: position must be three numbers"},
        {PLAYER "position = 2e9 0 0\n", ":2: position must be from -1e+09 to 1e+09"},
        {PLAYER "air_wall_stop = maybe\n", ":2: air_wall_stop must be true or false"},
        {PLAYER "radius = 1\n", ":2: height is 1.8, but a capsule of radius 1 is at least 2 high"},
        {PLAYER "up = 0 1e-9 0\n", ":2: up must be a direction"},
        {PLAYER "up = 0 0 0\n", ":2: up must be a direction"},
        {PLAYER "spawns = a.txt\nposition = 0 0 0\n", ":3: position and spawns both"},
        {PLAYER "[object a]\nshape = hul\n",
         ":3: shape must be mesh, hull, box, height_field or none, not \"hul\"; did you mean \"hull\"?"},
        {PLAYER "[object a]\nscale = 1 0 1\n", ":3: scale cannot be zero"},
        {PLAYER "[object a]\ncolor = 255 0 0\n", ":3: color must be from 0 to 1, not 255"},
        {PLAYER "[object a]\ntravel = 1e6 0 0\n", ":3: travel over travel_time is above the limit"},
        {PLAYER "[object a]\nshape = none\nmodel = gone.obj\n", ":4: there is no file \"gone.obj\""},
        {PLAYER "[object a]\nmodel = scene.ini\n", "a model's name must end in"},
        {PLAYER "[sun]\nnear = 5\nfar = 2\n", ":4: far must be more than near"},
        {PLAYER "[sun]\nshadow_map = 100.5\n", ":3: shadow_map must be a whole number"},
        {PLAYER "[camera]\nposition = 1 1 1\ntarget = 1 1 1\n", ":4: target is the same as position"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("scene.ini", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
    write_bytes("scene.ini", "PK\3\4\0\0\b", 7);
    expect_scene_refused("scene.ini", "scene.ini: this is not a text file");
    expect_scene_refused("gone.ini", "gone.ini: cannot read it: No such file");
    expect_scene_refused(".", "cannot read it: Is a directory");
}

static void a_level_in_centimetres_gets_a_hint(void **state) {
    (void)state;
    write_text("room.obj", "v 0 0 0\nv 800 0 0\nv 800 300 600\nf 1 2 3\n");
    write_text("plain.obj", "v 0 0 0\nv 8000 0 0\nv 8000 3 6000\nf 1 2 3\n");
    expect_scene("[object a]\nmodel = room.obj\nscale = 0.01\n[object b]\nmodel = plain.obj\n" PLAYER);
    assert_string_equal(test_warnings, "");
    expect_scene("[object a]\nmodel = room.obj\n" PLAYER);
    expect_contains(test_warnings, "room.obj: it is 800 m wide and 300 m high; if it is in centimetres");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(empty_sections_get_the_defaults),       SCRATCH_TEST(drawing_keys_are_read),
        SCRATCH_TEST(character_keys_reach_the_settings),     SCRATCH_TEST(every_way_of_typing_gives_the_same),
        SCRATCH_TEST(each_encoding_is_known_without_a_mark), SCRATCH_TEST(long_lines_and_names_are_read_whole),
        SCRATCH_TEST(paths_are_found_as_people_write_them),  SCRATCH_TEST(mistakes_are_named),
        SCRATCH_TEST(a_level_in_centimetres_gets_a_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
