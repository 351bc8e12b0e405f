/* The glTF extensions that a file requires, and that are not about its materials. */
#include "gltf_fixture.h"

#include <meshoptimizer.h>

#define REQUIRING(name) "'extensionsRequired':['" name "']," PLAIN_MESH ","

static void what_bears_only_on_looks_stops_no_level(void **state) {
    (void)state;
    static const char *const FILES[] = {
        REQUIRING("EXT_lights_image_based") ONE_NODE,
        REQUIRING("EXT_lights_ies") "'nodes':[{'mesh':0,'extensions':{'EXT_lights_ies':{'light':0}}}]",
        REQUIRING("KHR_animation_pointer") ONE_NODE,
        REQUIRING("ACME_glow") ONE_NODE ",'materials':[{'extensions':{'ACME_glow':{}}}]",
        REQUIRING("ACME_fog") ONE_NODE ",'extensions':{'ACME_fog':{}}",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_gltf("level.glb", FILES[i]);
        EXPECT_VECTOR(expect_model("level.glb", MODEL_LOOKS)->upper, 2, 0, 3);
    }
}

static void what_may_bear_on_geometry_is_refused(void **state) {
    (void)state;
    write_gltf(
        "level.glb",
        REQUIRING("ACME_bend") "'nodes':[{'mesh':0,'extensions':{'ACME_bend':{}}}],'extensions':{'ACME_bend':{}}");
    expect_model_refused("level.glb", "it needs the extension ACME_bend");
}

static void a_hidden_branch_is_kept_and_marked(void **state) {
    (void)state;
    write_gltf(
        "level.gltf",
        REQUIRING("KHR_node_visibility") "'nodes':[{'mesh':0},"
                                         "{'children':[2],'extensions':{'KHR_node_visibility':{'visible':false}}},"
                                         "{'mesh':0,'translation':[0,5,0],'extensions':{'KHR_node_visibility':{'"
                                         "visible':true}}}]");
    const struct model *model = expect_model("level.gltf", MODEL_LOOKS);
    EXPECT_VECTOR(model->upper, 2, 5, 3);
    assert_false(model->nodes.items[model->parts.items[0].node].invisible);
    assert_true(model->nodes.items[model->parts.items[1].node].invisible);
}

static void the_ratified_meshopt_is_read(void **state) {
    (void)state;
    if (MESHOPTIMIZER_VERSION < 1000) {
        skip();
    }
    const struct model *model = expect_model(MODEL_DATA "meshopt_khr.glb", MODEL_LOOKS);
    assert_int_equal(model->meshes.items->indices.count, 192);
    expect_near(model->upper.x, 10, 1e-3);
    expect_near(model->upper.y, 2, 1e-3);
}

static void an_old_meshoptimizer_is_named_as_the_cause(void **state) {
    (void)state;
    if (MESHOPTIMIZER_VERSION >= 230) { /* From then on it has the codec of this file. */
        skip();
    }
    expect_model_refused(MODEL_DATA "meshopt_khr.glb", "needs meshoptimizer 1.0, and this build has 0.");
    expect_contains(test_report.error, "export it with gltfpack -cc");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_bears_only_on_looks_stops_no_level),    SCRATCH_TEST(what_may_bear_on_geometry_is_refused),
        SCRATCH_TEST(a_hidden_branch_is_kept_and_marked),         SCRATCH_TEST(the_ratified_meshopt_is_read),
        SCRATCH_TEST(an_old_meshoptimizer_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
