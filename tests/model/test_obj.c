/* OBJ and MTL files. */
#include "support/scratch.h"

#define CORNERS "v 0 0 0\nv 2 0 0\nv 0 0 3\n"
/* One pixel wide, red above blue. */
#define IMAGE "P6 1 2 255\n\xFF\1\1\1\1\xFF"

static const struct model *expect_obj(const char *text, enum model_detail detail) {
    write_text("level.obj", text);
    return expect_model("level.obj", detail);
}

static void every_way_of_exporting_gives_the_same_triangle(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        CORNERS "f 1 2 3",
        "v 0 0 0 # C:\\\nv 2 0 0\nv 0 0 3\nf 1 2 3\n",
        "v 9 9 9\n" CORNERS "f -3 -2 -1\nv 8 8 8\n",
        CORNERS "vn 0 1 0\nf 1//1 2//1 3//-1\n",
        CORNERS "vt 0 0 0\nvt 1\nvn nan nan nan\nf 1/1/1 2/2/1 3/1/\n",
        CORNERS "f 1/0/0 2/5/5 3//\n",
        "v 0 0 0 1 0 0\nv 2 0 0 1\nv 0 0 3 255 128 0\nf 1 2 3\n",
        "\xEF\xBB\xBF# C:\\levels\\\r\nv\t0 -0 0\r\n  V 2.0e0 \\\r\n 0 0 # x\r\nv .0 0 +3.\r\ns off\r\nf 1 "
        "\\\r\n\\\r\n2 3#y\r\n",
        CORNERS "v 7 7 7\nl 1 4\np 4\nvp 0.5\nf 1 2 3\nl 2 4\n",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(FORMS); i++) {
        const struct model *model = expect_obj(FORMS[i / 2], i % 2 ? MODEL_LOOKS : MODEL_GEOMETRY);
        const struct model_mesh *mesh = model->meshes.items;
        assert_int_equal(mesh->indices.count, 3);
        EXPECT_VECTOR(mesh->positions.items[mesh->indices.items[1]], 2, 0, 0);
        EXPECT_VECTOR(model->lower, 0, 0, 0);
        EXPECT_VECTOR(model->upper, 2, 0, 3);
    }
    assert_string_equal(test_warnings, "");
}

static void a_concave_face_is_not_cut_as_a_fan(void **state) {
    (void)state;
    const struct model *model = expect_obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\nf 1 2 3 4\n", MODEL_GEOMETRY);
    const uint32_t *corners = model->meshes.items->indices.items;
    for (size_t first = 0; first < 6; first += 3) {
        assert_true(corners[first] == 1 || corners[first + 1] == 1 || corners[first + 2] == 1);
    }
}

static void objects_come_from_o_or_else_from_g(void **state) {
    (void)state;
    const struct model *blender =
        expect_obj(CORNERS "o a\ng x\nf 1 2 3\ng y\nf 1 2 3\no empty\no b\nf 1 2 3\n", MODEL_GEOMETRY);
    assert_int_equal(blender->nodes.count, 2);
    assert_string_equal(blender->nodes.items[1].name, "b");
    const struct model *maya =
        expect_obj("g default\n" CORNERS "g a\nf 1 2 3\ng b\nf 1 2 3\ng a\nusemtl m\nf 1 2 3\n", MODEL_LOOKS);
    assert_int_equal(maya->nodes.count, 2);
    assert_true(maya->parts.items[0].node == 0 && maya->parts.items[1].node == 0 && maya->parts.items[2].node == 1);
}

static void looks_follow_each_corner(void **state) {
    (void)state;
    const struct model *model = expect_obj("v 0 0 0 1 0.5 0\nv 2 0 0\nv 0 0 3\nvt 0.25 0.125\nvn 0 2 0\nvn 0 -1 0\n"
                                           "f 1/1/1 2/1/1 3/1/1\nf 1//2 3/1/1 2\n",
                                           MODEL_LOOKS);
    const struct model_mesh *mesh = model->meshes.items;
    const struct model_look *first = &mesh->looks.items[mesh->indices.items[0]];
    EXPECT_VECTOR(first->normal, 0, 1, 0);
    assert_true(first->uv[0] == 0.25F && first->uv[1] == 0.875F);
    expect_near(first->color[1], 0.21404, CLOSE_ENOUGH);
    EXPECT_VECTOR(mesh->looks.items[mesh->indices.items[3]].normal, 0, -1, 0);
    EXPECT_VECTOR(mesh->looks.items[mesh->indices.items[5]].normal, 0, 0, 0);
    assert_int_equal(mesh->indices.items[4], mesh->indices.items[2]);
}

static void materials_pass_over_what_is_not_used(void **state) {
    (void)state;
    write_text("Textures/old wall.ppm", IMAGE);
    write_text("my paints.mtl",
               "Kd 0 0 0\nnewmtl Material #1\naniso 0.5\nKd 0.25 0.5 1\nd 0.75\nPr 1\nmap_Bump -bm 2 gone.png\n"
               "newmtl wall\nKd 0 0 0\nmap_Kd -s 2 2 -clamp on -mm 0 1 -o 0 0 0 textures\\old wall.ppm\n");
    write_text("more.mtl", "newmtl far\nmap_Kd C:\\Users\\me\\old wall.ppm\n");
    const struct model *model =
        expect_obj("mtllib my paints.mtl more.mtl\n" CORNERS "usemtl wall\nf 1 2 3\nusemtl Material #1\nf 1 2 3\n"
                   "usemtl wall\nf 3 2 1\n",
                   MODEL_LOOKS);
    assert_string_equal(test_warnings, "");
    assert_int_equal(model->meshes.count, 2);
    const struct model_material *wall = &model->materials.items[model->meshes.items[0].material];
    const struct model_material *paint = &model->materials.items[model->meshes.items[1].material];
    assert_memory_equal(paint->color, ((float[]){0.25F, 0.5F, 1, 0.75F}), sizeof paint->color);
    assert_true(wall->texture == 0 && wall->color[0] == 1 && model->materials.items[2].texture == 0);
    assert_true(model->textures.count == 1 && model->textures.items->height == 2);
    assert_memory_equal(model->textures.items->pixels, "\xFF\1\1\xFF\1\1\xFF\xFF", 8);
    assert_int_equal(model->files.count, 3);
}

static void what_is_missing_costs_only_a_warning(void **state) {
    (void)state;
    write_text("odd.webp", "RIFF....WEBP");
    write_text("huge.ppm", "P6 9000 9000 255\n");
    write_text(
        "a.mtl",
        "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd odd.webp\nnewmtl c\nmap_Kd huge.ppm\nKd spectral x\nmap_Kd .\n");
    const char *text = "mtllib a.mtl\nusemtl d\nmtllib gone.mtl\n" CORNERS "cstype bezier\nf 1 2\nf 1 2 3\n";
    assert_int_equal(expect_obj(text, MODEL_LOOKS)->textures.count, 0);
    expect_contains(test_warnings, "a.mtl:2: texture gone.png: cannot read it");
    expect_contains(test_warnings, "a.mtl:4: cannot decode the texture \"odd.webp\"");
    expect_contains(test_warnings, "a.mtl:6: the texture \"huge.ppm\" is 9000 x 9000, over the limit of 8192");
    expect_contains(test_warnings, "a.mtl:7: cannot read \"Kd spectral x\"");
    expect_contains(test_warnings, "a.mtl:8: texture .: cannot read it: it is not a regular file");
    expect_contains(test_warnings, "level.obj:2: there is no material \"d\"");
    expect_contains(test_warnings, "level.obj:3: gone.mtl: cannot read it");
    expect_contains(test_warnings, "level.obj:7: \"cstype\" is left out");
    expect_contains(test_warnings, "level.obj:8: a face of 2 corners is left out");
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {CORNERS "l 1 2\n", "level.obj: it has no faces"},
        {CORNERS "f 1 2 4\n", "level.obj:4: there is no vertex 4; the lines above give 3"},
        {CORNERS "f 0 1 2\n", ":4: there is no vertex 0"},
        {CORNERS "f -4 1 2\n", ":4: there is no vertex -4"},
        {CORNERS "f -99999999999999999999 1 2\n", ":4: there is no vertex"},
        {CORNERS "vn 0 1 0\nf 1//2 2//1 3//1\n", ":5: there is no normal 2"},
        {CORNERS "f 1.5 2 3\n", ":4: a corner must be v, v/vt, v//vn or v/vt/vn"},
        {CORNERS "f /1 2 3\n", ":4: a corner must be"},
        {"v 0,5 1,5 2,5\n",
         ":1: a vertex must be three numbers, with a colour or without, not \"0,5 1,5 2,5\"; write decimals"},
        {"\nv 0 0\n", ":2: a vertex must be three numbers"},
        {"v 0 nan 0\n", ":1: a vertex must be three numbers"},
        {"v 0 2e7 0\n", ":1: 2e+07 is over the limit"},
        {"v-1 0 0\n", ":1: \"v-1\" is not a statement of OBJ"},
        {"v1 0 0\n", ":1: \"v1\" is not a statement of OBJ"},
        {"<!DOCTYPE html>\n", ":1: \"<!DOCTYPE\" is not a statement of OBJ"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("level.obj", REFUSALS[i].text);
        expect_model_refused("level.obj", REFUSALS[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_exporting_gives_the_same_triangle),
        SCRATCH_TEST(a_concave_face_is_not_cut_as_a_fan),
        SCRATCH_TEST(objects_come_from_o_or_else_from_g),
        SCRATCH_TEST(looks_follow_each_corner),
        SCRATCH_TEST(materials_pass_over_what_is_not_used),
        SCRATCH_TEST(what_is_missing_costs_only_a_warning),
        SCRATCH_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
