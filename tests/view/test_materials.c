/* How a model's materials, names and keys reach the pixels. */
#include "model/gltf_fixture.h"
#include "rig.h"

#define UNATTENDED ((struct session){.has_duration = true, .duration = 100, .screenshot = "last.png"})
#define CAMERA(position, target) "[camera]\nmode = fixed\nposition = " position "\ntarget = " target "\n"
#define AWAY FLOOR_SCENE "position = 0 0 90\n"
/* The fixture's triangle, 2 m over the floor. The camera sees it on the right, and its shadow on the left. */
#define SAIL                                                                                                           \
    CAMERA("-1 9 1.6", "-1 0 1.5")                                                                                     \
    "[sun]\nposition = 6 3 0\nintensity = 6\n" AWAY "[object sail]\nposition = 0 2 0\nmodel = sail.glb\n"
#define RED(alpha) "'pbrMetallicRoughness':{'baseColorFactor':[1,0,0," alpha "]}"

static struct picture first, second;

static void picture_scene(const char *text, struct picture *picture) {
    rig_open(text, UNATTENDED)->key_list = false;
    rig_take_picture(picture);
    rig_close(NULL);
}

static void write_sail(const char *material) {
    char members[1024];
    (void)snprintf(members, sizeof members,
                   ONE_NODE ",'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':" POSITIONS
                            ",'COLOR_0':" COLORS "}}]}],'materials':[{%s}]",
                   material);
    write_gltf("sail.glb", members);
}

static void picture_sail(const char *material, struct picture *picture) {
    write_sail(material);
    picture_scene(SAIL, picture);
}

static int green_of_sail(const struct picture *picture) { return picture->pixels[105][205][1]; }
static int green_of_shadow(const struct picture *picture) { return picture->pixels[105][105][1]; }

static void a_hidden_node_is_not_drawn(void **state) {
    (void)state;
    picture_sail(RED("1"), &first);
    write_gltf("sail.glb", PLAIN_MESH ",'nodes':[{'mesh':0,'extensions':{'KHR_node_visibility':{'visible':false}}}]");
    picture_scene(SAIL, &second);
    assert_true(green_of_sail(&first) < 100 && green_of_sail(&second) > 150);
    assert_true(green_of_shadow(&second) > green_of_shadow(&first) + 20);
}

static void a_baked_level_is_drawn_by_its_colliders(void **state) {
    (void)state;
    picture_scene(CAMERA("8 12 14", "8 0 0") "[object o]\nposition = 0 -500 0\n[character a]\n", &first);
    picture_scene(CAMERA("8 12 14", "8 0 0") "[object o]\nmodel = " MODEL_QUARRY "\n[character a]\n", &second);
    assert_in_range(count_changed(&first, &second), RIG_WIDTH * RIG_HEIGHT / 8, RIG_WIDTH * RIG_HEIGHT * 3 / 4);
}

static void alpha_modes_are_obeyed_in_shadows_too(void **state) {
    (void)state;
    static struct picture absent, solid;
    picture_scene(CAMERA("-1 9 1.6", "-1 0 1.5") "[sun]\nposition = 6 3 0\nintensity = 6\n" AWAY, &absent);
    picture_sail(RED("1"), &solid);
    assert_true(green_of_sail(&solid) < 40 && green_of_shadow(&solid) < green_of_shadow(&absent) - 30);
    const struct {
        const char *material;
        const struct picture *like;
    } cases[] = {{"'alphaMode':'OPAQUE'," RED("0"), &solid},
                 {"'alphaMode':'MASK','alphaCutoff':0.2," RED("0.3"), &solid},
                 {"'alphaMode':'MASK','alphaCutoff':0.8," RED("0.7"), &absent},
                 {"'alphaMode':'BLEND'," RED("0"), &absent}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        picture_sail(cases[i].material, &first);
        assert_int_equal(count_changed(cases[i].like, &first), 0);
    }
    picture_sail("'alphaMode':'BLEND'," RED("0.1"), &first);
    assert_near(green_of_sail(&first), 0.9 * green_of_sail(&absent) + 0.1 * green_of_sail(&solid), 3);
}

#define STORED(file)                                                                                                   \
    CAMERA("0 9 0.01", "0 0 0") "[character a]\nposition = 0 0 90\n[object a]\nmodel = " MODEL_DATA file "\n"

static void an_opaque_floor_shows_whatever_its_textures_alpha(void **state) {
    (void)state;
    picture_scene(STORED("opaque_alpha.gltf"), &first);
    picture_scene(STORED("opaque_alpha.gltf") "position = 500 0 0\n", &second);
    assert_true(count_changed(&first, &second) > 20000);
}

/* The texture is one pixel wide, red above blue. The triangle's coordinates reach over it four times. */
static void count_colors(const char *sampler, int *red, int *mixed) {
    char members[1024];
    (void)snprintf(members, sizeof members,
                   ONE_NODE ",'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':" POSITIONS
                            ",'TEXCOORD_0':" UVS "}}]}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{"
                            "'index':0,'extensions':{'KHR_texture_transform':{'scale':[1,4],'offset':[0,1]}}}}}],"
                            "'textures':[{'source':0,'sampler':0}],'samplers':[{%s}],'images':[{'uri':'" PNG_URI "'}]",
                   sampler);
    write_gltf("sail.glb", members);
    picture_scene(SAIL, &first);
    *red = *mixed = 0;
    for (int i = 0; i < RIG_WIDTH * RIG_HEIGHT; i++) {
        const unsigned char *pixel = first.pixels[i / RIG_WIDTH][i % RIG_WIDTH];
        *red += pixel[1] < 40 && pixel[0] > 100 && pixel[2] < 60;
        *mixed += pixel[1] < 40 && pixel[0] > 100 && pixel[2] > 100;
    }
}

static void samplers_are_obeyed(void **state) {
    (void)state;
    int red = 0;
    int mixed = 0;
    count_colors("", &red, &mixed);
    assert_true(mixed > 1000);
    count_colors("'magFilter':9728", &red, &mixed);
    assert_true(red > 800 && mixed < 100);
    /* The triangle is widest in the first blue stripe, which a mirror makes red. */
    int repeated_red = red;
    count_colors("'magFilter':9728,'wrapT':33648", &red, &mixed);
    assert_true(red > repeated_red + 100 && mixed < 100);
    count_colors("'wrapT':33071", &red, &mixed);
    assert_true(red == 0 && mixed == 0 && green_of_sail(&first) < 40);
}

static void vertex_colours_can_be_switched_off(void **state) {
    (void)state;
    picture_sail("'pbrMetallicRoughness':{'baseColorFactor':[0.2,0.2,0.2,1]}", &first);
    picture_scene(SAIL "vertex_colors = false\n", &second);
    assert_true(green_of_sail(&second) > green_of_sail(&first) + 50);
#define MASCOT CAMERA("0 1 3", "0 1 0") FLOOR_SCENE
    picture_scene(MASCOT, &first);
    picture_scene(MASCOT "vertex_colors = false\n", &second);
    assert_true(count_darker(&second, &first) > 500);
}

static void a_collider_that_is_named_so_is_not_drawn(void **state) {
    (void)state;
    write_gltf("sail.glb", PLAIN_MESH ",'nodes':[{'name':'Sail-colonly','children':[1]},{'mesh':0}]");
    picture_scene(SAIL "collider_names = true\n", &first);
    picture_scene(SAIL "collider_names = false\n", &second);
    assert_true(green_of_shadow(&second) < green_of_shadow(&first) - 30);
    picture_scene(SAIL "collider_names = false\ncasts_shadow = false\nscale = 0.001\n", &second);
    assert_true(count_changed(&first, &second) < 5);
}

#define STANDING CAMERA("3 1 3", "0 1 0") "[character player]\n"

static void a_model_is_turned_and_moved_by_its_keys(void **state) {
    (void)state;
    picture_scene(STANDING "yaw = 90\nmodel_rotation = 0 180 0\nmodel_offset = 0 0.25 0.5\n", &first);
    picture_scene(STANDING "yaw = 270\nposition = 0.5 0.25 0\n", &second);
    assert_true(count_changed(&first, &second) < 20);
    picture_scene(STANDING "yaw = 90\n", &second);
    assert_true(count_changed(&first, &second) > 1000);
}

static void picture_mid_run(const char *text, struct picture *picture) {
    struct play *play = rig_open(text, UNATTENDED);
    play->key_list = false;
    struct actor *actor = play->game.stage.actors.items;
    actor->after.clips.layers[FH_ANIMATION_IDLE].weight = 0;
    actor->after.clips.layers[FH_ANIMATION_RUN].weight = 1;
    actor->after.clips.layers[FH_ANIMATION_RUN].phase = 0.5F;
    actor->before = actor->after;
    test_warnings[0] = '\0';
    costume_fit(play->game.stage.costumes.items->model, play->game.scene, play->game.scene->characters.items,
                &test_report);
    rig_take_picture(picture);
    rig_close(NULL);
}

/* The two rigs differ only in that the first one's run carries its hips 3.5 m. */
static void a_clip_that_moves_the_hips_is_kept_in_place(void **state) {
    (void)state;
#define RUNNER STANDING "yaw = 30\nmodel = " MODEL_DATA
    picture_mid_run(RUNNER "rig_float.gltf\n", &first);
    assert_string_equal(test_warnings, "");
    picture_mid_run(RUNNER "rig_run_moves_hips.gltf\nclips_in_place = true\n", &second);
    assert_true(count_changed(&first, &second) < 20);
    assert_string_equal(test_warnings, "");
    picture_mid_run(RUNNER "rig_run_moves_hips.gltf\n", &second);
    assert_true(count_changed(&first, &second) > 1000);
    expect_contains(test_warnings, "the run clip carries the model 3.5 m from its capsule; add clips_in_place = true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_hidden_node_is_not_drawn),
        RIG_TEST(a_baked_level_is_drawn_by_its_colliders),
        RIG_TEST(alpha_modes_are_obeyed_in_shadows_too),
        RIG_TEST(an_opaque_floor_shows_whatever_its_textures_alpha),
        RIG_TEST(samplers_are_obeyed),
        RIG_TEST(vertex_colours_can_be_switched_off),
        RIG_TEST(a_collider_that_is_named_so_is_not_drawn),
        RIG_TEST(a_model_is_turned_and_moved_by_its_keys),
        RIG_TEST(a_clip_that_moves_the_hips_is_kept_in_place),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
