/* The forms that glTF lets the same data take. */
#include "gltf_fixture.h"

#include <math.h>
#include <string.h>

#define TEXT_SIZE 2048

static void expect_twins(const char *path, const char *twin_path) {
    const double tolerance = 1e-4; /* A few steps of 16 bits. */
    const struct model *model = expect_model(path, MODEL_LOOKS);
    const struct model *twin = expect_model(twin_path, MODEL_LOOKS);
    assert_int_equal(model->meshes.items->looks.count, twin->meshes.items->looks.count);
    for (size_t i = 0; i < twin->meshes.items->looks.count; i++) {
        const struct model_look *look = &model->meshes.items->looks.items[i];
        const struct model_look *wanted = &twin->meshes.items->looks.items[i];
        assert_memory_equal(look->joints, wanted->joints, sizeof look->joints);
        for (size_t j = 0; j < MODEL_INFLUENCES; j++) {
            expect_near(look->weights[j], wanted->weights[j], tolerance);
            expect_near(look->uv[j % 2], wanted->uv[j % 2], tolerance);
        }
    }
    assert_int_equal(model->clips.count, twin->clips.count);
    for (size_t i = 0; i < twin->clips.count; i++) {
        assert_int_equal(model->clips.items[i].channels.count, twin->clips.items[i].channels.count);
        const struct model_channel *channel = model->clips.items[i].channels.items;
        const struct model_channel *wanted = twin->clips.items[i].channels.items;
        assert_int_equal(channel->keys.count, wanted->keys.count);
        for (size_t j = 0; j < 4 * wanted->keys.count; j++) {
            expect_near(channel->keys.items[j / 4].value[j % 4], wanted->keys.items[j / 4].value[j % 4], tolerance);
        }
    }
}

static void integers_read_as_their_float_twins(void **state) {
    (void)state;
    expect_twins(MODEL_DATA "rig_rotation_i16.gltf", MODEL_DATA "rig_float.gltf");
    expect_twins(MODEL_DATA "rig_weights_u16.gltf", MODEL_DATA "rig_weights_float.gltf");
    expect_twins(MODEL_DATA "uv_u16.gltf", MODEL_DATA "uv_float.gltf");
}

/* gltfpack rounds texture coordinates to 12 bits, reorders the vertices, and leaves a transform to undo the scale. */
static void quantised_texture_coordinates_are_restored(void **state) {
    (void)state;
    const struct model *packed = expect_model(MODEL_DATA "uv_gltfpack.glb", MODEL_LOOKS);
    const struct model_mesh *plain = expect_model(MODEL_DATA "uv_float.gltf", MODEL_LOOKS)->meshes.items;
    size_t matched = 0;
    for (size_t i = 0; i < packed->meshes.items->positions.count; i++) {
        fh_vec3 at = model_rest_position(packed, packed->parts.items, i);
        for (size_t j = 0; j < plain->positions.count; j++) {
            if (hypotf(at.x - plain->positions.items[j].x, at.z - plain->positions.items[j].z) < 0.01F) {
                expect_near(packed->meshes.items->looks.items[i].uv[0], plain->looks.items[j].uv[0], 1e-3);
                expect_near(packed->meshes.items->looks.items[i].uv[1], plain->looks.items[j].uv[1], 1e-3);
                matched++;
            }
        }
    }
    assert_int_equal(matched, 4);
}

/* The bytes are view 0, and also view 1, which has a stride of 16. */
static void write_level(const void *bytes, size_t size, const char *members) {
    char json[TEXT_SIZE];
    (void)snprintf(json, sizeof json,
                   "{'asset':{'version':'2.0'},'buffers':[{'uri':'a+b.bin','byteLength':%zu}],'bufferViews':["
                   "{'buffer':0,'byteLength':%zu},{'buffer':0,'byteLength':%zu,'byteStride':16}],%s}",
                   size, size, size, members);
    write_json("level.gltf", json);
    write_bytes("a+b.bin", bytes, size);
}

static const struct model *expect_level(const void *bytes, size_t size, const char *members) {
    write_level(bytes, size, members);
    return expect_model("level.gltf", MODEL_LOOKS);
}

static void every_component_type_is_read_plain_and_normalised(void **state) {
    (void)state;
    static const struct {
        int type;
        size_t size;
        int32_t least, most;
    } TYPES[] = {{5120, 1, INT8_MIN, INT8_MAX},
                 {5121, 1, 0, UINT8_MAX},
                 {5122, 2, INT16_MIN, INT16_MAX},
                 {5123, 2, 0, UINT16_MAX}};
    for (size_t i = 0; i < 2 * COUNT_OF(TYPES); i++) {
        bool normalized = i % 2;
        const int32_t numbers[] = {TYPES[i / 2].least, TYPES[i / 2].most, 51};
        unsigned char bytes[3][16] = {{0}};
        for (size_t j = 0; j < COUNT_OF(numbers); j++) {
            memcpy(&bytes[2][j * TYPES[i / 2].size], &numbers[j], TYPES[i / 2].size);
        }
        char members[TEXT_SIZE / 2];
        (void)snprintf(members, sizeof members,
                       ONE_NODE ",'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,"
                                "'COLOR_0':0}}]}],'materials':[{}],'accessors':["
                                "{'bufferView':1,'count':3,'type':'VEC3','componentType':%d,'normalized':%s},"
                                "{'bufferView':1,'count':3,'type':'VEC2','componentType':%d,'normalized':%s}]",
                       TYPES[i / 2].type, normalized ? "true" : "false", TYPES[i / 2].type,
                       normalized ? "true" : "false");
        const struct model_mesh *mesh = expect_level(bytes, sizeof bytes, members)->meshes.items;
        double unit = normalized ? numbers[1] : 1;
        EXPECT_VECTOR(mesh->positions.items[2], normalized ? fmax(numbers[0], -1) : numbers[0], numbers[1] / unit,
                      51 / unit);
        expect_near(mesh->looks.items[2].uv[1], numbers[1] / unit, CLOSE_ENOUGH);
        expect_near(mesh->looks.items[2].color[2], 51.0 / numbers[1], CLOSE_ENOUGH);
    }
}

static const struct ribbon {
    float positions[5][3];
    uint32_t wide[3];
    uint16_t narrow[4];
    uint8_t tiny[4];
} RIBBON = {{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {2, 0, 0}}, {4, 2, 3}, {4, 2, 3}, {4, 2, 3}};

/* Accessor 0 is the positions, and the next three are the lists of indices. */
#define RIBBON_WITH(primitive, accessors)                                                                              \
    "'meshes':[{'primitives':[{" primitive "}]}],'accessors':["                                                        \
    "{'bufferView':0,'count':5,'type':'VEC3','componentType':5126},"                                                   \
    "{'bufferView':0,'byteOffset':60,'count':3,'type':'SCALAR','componentType':5125},"                                 \
    "{'bufferView':0,'byteOffset':72,'count':3,'type':'SCALAR','componentType':5123},"                                 \
    "{'bufferView':0,'byteOffset':80.0,'count':3e0,'type':'SCALAR','componentType':5121}" accessors "]"
#define PLAIN "'attributes':{'POSITION':0}"
/* Replaces elements 4, 2 and 3 by the first three positions. */
#define SPARSE(view, count)                                                                                            \
    ",{" view "'count':" count ",'type':'VEC3','componentType':5126,'sparse':{'count':3,"                              \
    "'indices':{'bufferView':0,'byteOffset':80,'componentType':5121},'values':{'bufferView':0}}}"

static const struct model *expect_ribbon(const char *members) { return expect_level(&RIBBON, sizeof RIBBON, members); }

static void expect_indices(const struct model *model, const char *digits) {
    assert_int_equal(model->meshes.items->indices.count, strlen(digits));
    for (size_t i = 0; digits[i]; i++) {
        assert_int_equal(model->meshes.items->indices.items[i], digits[i] - '0');
    }
}

static void strips_and_fans_keep_their_winding(void **state) {
    (void)state;
    expect_indices(expect_ribbon(ONE_NODE "," RIBBON_WITH(PLAIN ",'mode':5", "")), "012213234");
    expect_indices(expect_ribbon(ONE_NODE "," RIBBON_WITH(PLAIN ",'mode':6", "")), "012023034");
    expect_indices(expect_ribbon(ONE_NODE "," RIBBON_WITH(PLAIN ",'mode':1},{" PLAIN, "")), "012");
}

static void indices_of_each_size_choose_only_their_own_vertices(void **state) {
    (void)state;
    static const char *const LEVELS[] = {ONE_NODE "," RIBBON_WITH(PLAIN ",'indices':1", ""),
                                         ONE_NODE "," RIBBON_WITH(PLAIN ",'indices':2", ""),
                                         ONE_NODE "," RIBBON_WITH(PLAIN ",'indices':3", "")};
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        const struct model *model = expect_ribbon(LEVELS[i]);
        expect_indices(model, "201");
        EXPECT_VECTOR(model->lower, 1, 0, 0);
    }
}

static void a_sparse_accessor_replaces_data_or_zeros(void **state) {
    (void)state;
#define STRIP_OF_4 "'mode':5,'attributes':{'POSITION':4}"
    const fh_vec3 *at = expect_ribbon(ONE_NODE "," RIBBON_WITH(STRIP_OF_4, SPARSE("'bufferView':0,", "5")))
                            ->meshes.items->positions.items;
    EXPECT_VECTOR(at[1], 0, 0, 1);
    EXPECT_VECTOR(at[3], 1, 0, 0);
    EXPECT_VECTOR(at[4], 0, 0, 0);
    at = expect_ribbon(ONE_NODE "," RIBBON_WITH(STRIP_OF_4, SPARSE("", "5")))->meshes.items->positions.items;
    EXPECT_VECTOR(at[1], 0, 0, 0);
    EXPECT_VECTOR(at[2], 0, 0, 1);
}

static void a_morph_target_rests_at_its_weight(void **state) {
    (void)state;
    const struct model *model = expect_ribbon("'nodes':[{'mesh':0,'weights':[0.5]},{'mesh':0}]," RIBBON_WITH(
        PLAIN ",'targets':[{'POSITION':4}]", SPARSE("", "5")));
    EXPECT_VECTOR(model_rest_position(model, &model->parts.items[0], 2), 1, 0, 0.5);
    EXPECT_VECTOR(model_rest_position(model, &model->parts.items[1], 2), 1, 0, 0);
}

static void instances_are_placed_within_their_node(void **state) {
    (void)state;
    const struct model *model = expect_model(MODEL_DATA "instancing.gltf", MODEL_GEOMETRY);
    assert_true(model->parts.count == 5 && model->meshes.count == 1);
    for (size_t i = 0; i < model->parts.count; i++) {
        expect_near(model_rest_position(model, &model->parts.items[i], 0).x, 4 * (double)(i + 1) - 2, CLOSE_ENOUGH);
    }
    static const struct {
        float positions[3][3];
        int16_t quarter_turn[4];
    } TURNED = {{{2, 3, 4}, {1, 0, 0}, {0, 0, 1}}, {0, 23170, 0, 23170}};
    model = expect_level(&TURNED, sizeof TURNED,
                         PLAIN_MESH ",'nodes':[{'mesh':0,'scale':[1,10,1],'extensions':{'EXT_mesh_gpu_instancing':{"
                                    "'attributes':{'TRANSLATION':1,'SCALE':1,'ROTATION':2}}}}],'accessors':["
                                    "{'bufferView':0,'count':3,'type':'VEC3','componentType':5126},"
                                    "{'bufferView':0,'count':1,'type':'VEC3','componentType':5126},"
                                    "{'bufferView':0,'byteOffset':36,'count':1,'type':'VEC4','componentType':5122,"
                                    "'normalized':true}]");
    fh_vec3 at = model_rest_position(model, model->parts.items, 1);
    expect_near(hypotf(at.x - 2, at.y - 30) + fabsf(at.z - 2), 0, 1e-3);
}

static void what_does_not_concern_the_level_cannot_cost_it(void **state) {
    (void)state;
    EXPECT_VECTOR(expect_model(MODEL_DATA "extras_array.gltf", MODEL_LOOKS)->upper, 4, 0, 4);
    expect_indices(expect_ribbon(ONE_NODE ",'extras':[123456789012345678901234567890,'\\u0000',null],'cameras':[{}],"
                                          "'images':[{}]," RIBBON_WITH(PLAIN ",'extras':7", "")),
                   "012");
}

static void damaged_data_is_named(void **state) {
    (void)state;
#define FIFTH(members) ONE_NODE "," RIBBON_WITH("'attributes':{'POSITION':4}", ",{" members "}")
#define FLOATS "'type':'VEC3','componentType':5126"
    static const struct refusal REFUSALS[] = {
        {FIFTH("'bufferView':0,'count':8," FLOATS), "accessor 4 lies outside its buffer view"},
        {FIFTH("'bufferView':1,'count':6," FLOATS), "accessor 4 lies outside its buffer view"},
        {FIFTH("'bufferView':9,'count':3," FLOATS), "it names buffer view 9, which does not exist"},
        {FIFTH("'bufferView':0,'count':3,'type':'VEC2','componentType':5126"), "elements of 2 numbers, where 3"},
        {FIFTH("'bufferView':0,'count':3,'type':'VEC3','componentType':5130"), "the component type 5130"},
        {FIFTH(FLOATS), "it is not valid glTF: 'count' property is missing"},
        {ONE_NODE "," RIBBON_WITH(STRIP_OF_4, SPARSE("", "4")), "replaces an element that does not exist"},
        {ONE_NODE "," RIBBON_WITH("'attributes':{'POSITION':'0'}", ""), "by something other than its number"},
        {ONE_NODE "," RIBBON_WITH(PLAIN ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}", ""),
         "the Draco data of buffer view 0 is damaged"},
        {"'nodes':[{'scale':[1,2]}]", "a node's scale is not 3 numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_level(&RIBBON, sizeof RIBBON, REFUSALS[i].text);
        expect_model_refused("level.gltf", REFUSALS[i].message);
    }
}

static void damaged_meshopt_data_is_named(void **state) {
    (void)state;
    static const char *const FORMS[] = {"'mode':'ATTRIBUTES','byteStride':12", "'mode':'ATTRIBUTES','byteStride':7",
                                        "'mode':'TRIANGLES','byteStride':4", "'mode':'INDICES','byteStride':3"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        char json[TEXT_SIZE];
        (void)snprintf(json, sizeof json,
                       "{'asset':{'version':'2.0'},'buffers':[{'uri':'data:,abcd'}],'bufferViews':[{'extensions':{"
                       "'EXT_meshopt_compression':{'buffer':0,'byteLength':4,'count':4,%s}}}]," ONE_NODE "," PLAIN_MESH
                       ",'accessors':[{'bufferView':0,'count':3," FLOATS "}]}",
                       FORMS[i]);
        write_json("level.gltf", json);
        expect_model_refused("level.gltf", "the meshopt data of buffer view 0 is damaged");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(integers_read_as_their_float_twins),
        SCRATCH_TEST(quantised_texture_coordinates_are_restored),
        SCRATCH_TEST(every_component_type_is_read_plain_and_normalised),
        SCRATCH_TEST(strips_and_fans_keep_their_winding),
        SCRATCH_TEST(indices_of_each_size_choose_only_their_own_vertices),
        SCRATCH_TEST(a_sparse_accessor_replaces_data_or_zeros),
        SCRATCH_TEST(a_morph_target_rests_at_its_weight),
        SCRATCH_TEST(instances_are_placed_within_their_node),
        SCRATCH_TEST(what_does_not_concern_the_level_cannot_cost_it),
        SCRATCH_TEST(damaged_data_is_named),
        SCRATCH_TEST(damaged_meshopt_data_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
