/* glTF levels: buffers, nodes, materials and textures. */
#include "gltf_fixture.h"

#include <unistd.h>

/* One pixel wide, red above half-clear blue. */
#define WEBP_URI                                                                                                       \
    "data:image/webp;base64,"                                                                                          \
    "UklGRiAAAABXRUJQVlA4TBMAAAAvAEAAEA8Q+z//D/yPChMQ0f8QAA=="
/* The rectangle from 0 0 -2 to 4 0 0, as two triangles. */
#define DRACO_URI                                                                                                      \
    "data:application/octet-stream;base64,"                                                                            \
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAAAAAAAAAAAAAAAAAAAAgEAAAA"                                           \
    "AAAAAAwAAAAAAAAAAAAAAAwAAAgEAAAAAAAAAAAA=="
#define DRACO_SIZE "82"
#define PAINTED_MESH                                                                                                   \
    ONE_NODE ",'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':" POSITIONS ",'TEXCOORD_0':" UVS        \
             ",'COLOR_0':" COLORS "}}]}],"
#define TEXTURED "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"

static void nodes_place_their_meshes(void **state) {
    (void)state;
    static const char *const PATHS[] = {"level.gltf", "level.GLB"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        write_gltf(
            PATHS[i], PLAIN_MESH
            ",'scenes':[{'nodes':[0]}],'nodes':["
            "{'name':'turned','translation':[10,0,0],'rotation':[0,0.70710678,0,0.70710678],'mesh':0,'children':[1]},"
            "{'name':'mirrored','translation':[0,5,0],'scale':[-2,1,1],'mesh':0}]");
        const struct model *model = expect_model(PATHS[i], MODEL_GEOMETRY);
        assert_true(model->meshes.count == 1 && model->parts.count == 2);
        assert_string_equal(model->nodes.items[1].name, "mirrored");
        EXPECT_VECTOR(model_rest_position(model, &model->parts.items[0], 1), 10, 0, -2);
        EXPECT_VECTOR(model_rest_position(model, &model->parts.items[1], 1), 10, 5, 4);
        const struct model_node *node = &model->nodes.items[1];
        fh_vec3 turned = fh_quat_rotate(node->rotation, (fh_vec3){node->scale.x, node->scale.y, node->scale.z});
        EXPECT_VECTOR(turned, -2, 1, 1);
    }
}

/* Its accessor counts one vertex too few, as some exporters leave it. */
static void draco_in_a_data_uri_is_decoded(void **state) {
    (void)state;
    write_json(
        "level.gltf",
        "\xEF\xBB\xBF{'asset':{'version':'2.0'}," ONE_NODE ",'extensionsUsed':['KHR_draco_mesh_compression'],"
        "'extensionsRequired':['KHR_draco_mesh_compression'],"
        "'buffers':[{'uri':'" DRACO_URI "','byteLength':" DRACO_SIZE "}],"
        "'bufferViews':[{'buffer':0,'byteLength':" DRACO_SIZE "}],"
        "'accessors':[{'count':3,'type':'VEC3','componentType':5126},{'count':6,'type':'SCALAR','componentType':5123}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,"
        "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}}]}]}");
    const struct model *model = expect_model("level.gltf", MODEL_GEOMETRY);
    assert_int_equal(model->meshes.items->indices.count, 6);
    EXPECT_VECTOR(model->lower, 0, 0, -2);
    EXPECT_VECTOR(model->upper, 4, 0, 0);
}

static void colours_and_an_embedded_texture_are_read(void **state) {
    (void)state;
    write_gltf("level.glb", PAINTED_MESH
               "'materials':[{'name':'paint','pbrMetallicRoughness':{'baseColorFactor':[0.5,1,0.25,1],"
               "'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],'images':[{'uri':'" PNG_URI "'}]");
    const struct model *model = expect_model("level.glb", MODEL_LOOKS);
    const struct model_material *material = &model->materials.items[model->meshes.items->material];
    const struct model_look *look = model->meshes.items->looks.items;
    assert_string_equal(material->name, "paint");
    assert_memory_equal(material->color, ((float[]){0.5F, 1, 0.25F, 1}), sizeof material->color);
    assert_memory_equal(look->color, ((float[]){0.5F, 0.25F, 1, 1}), sizeof look->color);
    assert_true(look->uv[0] == 0.25F && look->uv[1] == 0.125F);
    assert_memory_equal(model->textures.items[material->texture].pixels, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
}

static void a_webp_texture_is_decoded(void **state) {
    (void)state;
    write_gltf("level.glb",
               PAINTED_MESH TEXTURED "'extensionsRequired':['EXT_texture_webp'],'images':[{'uri':'" WEBP_URI "'}],"
                                     "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}]");
    const struct model *model = expect_model("level.glb", MODEL_LOOKS);
    assert_int_equal(model->materials.items->texture, 0);
    assert_memory_equal(model->textures.items->pixels, "\xFF\0\0\xFF\0\0\xFF\x80", 8);
}

static void an_escaped_texture_is_found_and_transformed(void **state) {
    (void)state;
    write_text("my art/caf\xC3\xA9.ppm", "P6 1 1 255\nabc");
    write_gltf("level.gltf", PAINTED_MESH
               "'extensionsUsed':['KHR_texture_transform'],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'"
               "index':0,"
               "'extensions':{'KHR_texture_transform':{'offset':[1,2],'scale':[4,16],'rotation':1.57079633}}}}}],"
               "'textures':[{'source':0}],'images':[{'uri':'my%20art/caf%C3%A9.ppm'}]");
    const struct model *model = expect_model("level.gltf", MODEL_LOOKS);
    assert_int_equal(model->textures.count, 1);
    assert_string_equal(model->files.items[0], "the data.bin");
    assert_string_equal(model->files.items[1], "my art/caf\xC3\xA9.ppm");
    expect_near(model->meshes.items->looks.items->uv[0], 3, CLOSE_ENOUGH);
    expect_near(model->meshes.items->looks.items->uv[1], 1, CLOSE_ENOUGH);
}

static void a_texture_that_cannot_be_had_does_not_cost_the_level(void **state) {
    (void)state;
    static const struct refusal TEXTURES[] = {
        {PAINTED_MESH TEXTURED "'textures':[{'source':0}],'images':[{'bufferView':0,'mimeType':'image/webp'}]",
         "cannot decode the texture"},
        {PAINTED_MESH TEXTURED "'textures':[{'source':0}],'images':[{'uri':'gone.png'}]", "gone.png: cannot read it"},
        {PAINTED_MESH TEXTURED "'extensionsUsed':['KHR_texture_basisu'],'extensionsRequired':['KHR_texture_basisu'],"
                               "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}],'images':[{'bufferView'"
                               ":0,'mimeType':'image/ktx2'}]",
         "cannot decode the texture"},
        {PAINTED_MESH TEXTURED "'extensionsUsed':['EXT_texture_webp'],'extensionsRequired':['EXT_texture_webp'],"
                               "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':'data:"
                               "image/webp;base64,UklGRg=='}]",
         "cannot decode the texture"},
    };
    for (size_t i = 0; i < COUNT_OF(TEXTURES); i++) {
        test_warnings[0] = '\0';
        write_gltf("level.glb", TEXTURES[i].text);
        const struct model *model = expect_model("level.glb", MODEL_LOOKS);
        assert_int_equal(model->materials.items->texture, MODEL_NONE);
        EXPECT_VECTOR(model->upper, 2, 0, 3);
        expect_contains(test_warnings, TEXTURES[i].message);
    }
}

static void broken_documents_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"\n\n'nodes':[,]", "level.gltf:3: its JSON is broken"},
        {"'scenes':[{}]", "level.gltf: it has no faces"},
        {PLAIN_MESH "," ONE_NODE ",'extensionsRequired':['EXT_strange']", "it needs the extension EXT_strange"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "node 0 is in a loop"},
        {"'nodes':[{'children':[1,1]},{}]", "node 0 has a child that has a parent already"},
        {"'nodes':[{'children':[4]}]", "it names node 4, which does not exist"},
        {ONE_NODE, "level.gltf: it names mesh 0, which does not exist"},
        {ONE_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':" POSITIONS "},'indices':" BAD_INDICES "}]}]",
         "it has faces with vertices that do not exist"},
        {PLAIN_MESH ",'nodes':[{'name':'far','mesh':0,'scale':[1e8,1,1]}],'scenes':[{'nodes':[0]}]",
         "\"far\" has a vertex at 2e+08 0 0"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_gltf("level.gltf", REFUSALS[i].text);
        expect_model_refused("level.gltf", REFUSALS[i].message);
    }
    write_json("level.gltf", "{'asset':{'version':'1.0'}}");
    expect_model_refused("level.gltf", "it is not glTF 2.0");
    write_text("level.glb", "version https://git-lfs.example/spec/v1\n");
    expect_model_refused("level.glb", "it is only a Git LFS pointer");
}

static void missing_data_is_named(void **state) {
    (void)state;
    write_gltf("level.gltf", PLAIN_MESH "," ONE_NODE);
    assert_int_equal(truncate("the data.bin", 10), 0);
    expect_model_refused("level.gltf", "its buffer \"the%20data.bin\" is cut short, at 10 bytes");
    assert_int_equal(remove("the data.bin"), 0);
    expect_model_refused("level.gltf", "level.gltf: it needs the buffer the data.bin: cannot read it");
    write_gltf("level.glb", PLAIN_MESH "," ONE_NODE);
    assert_int_equal(truncate("level.glb", 100), 0);
    expect_model_refused("level.glb", "level.glb: it is cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nodes_place_their_meshes),
        SCRATCH_TEST(draco_in_a_data_uri_is_decoded),
        SCRATCH_TEST(colours_and_an_embedded_texture_are_read),
        SCRATCH_TEST(a_webp_texture_is_decoded),
        SCRATCH_TEST(an_escaped_texture_is_found_and_transformed),
        SCRATCH_TEST(a_texture_that_cannot_be_had_does_not_cost_the_level),
        SCRATCH_TEST(broken_documents_are_named),
        SCRATCH_TEST(missing_data_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
