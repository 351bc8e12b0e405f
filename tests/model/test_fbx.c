#include "support/scratch.h"

#include <string.h>

/* An L of six corners in the XY plane, on a red node that is 100 units up Z and that a clip moves along X. */
static const char FILE_FORMAT[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n%s }\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::ell\", \"Mesh\" {\n"
    "  Vertices: *18 { a: 200,0,0,200,100,0,100,100,0,100,300,0,0,300,0,0,0,0 }\n"
    "  PolygonVertexIndex: *6 { a: 0,1,2,3,4,-6 }\n"
    "  LayerElementMaterial: 0 {\n   MappingInformationType: \"AllSame\"\n"
    "   ReferenceInformationType: \"IndexToDirect\"\n   Materials: *1 { a: 0 }\n  }\n"
    "  LayerElementColor: 0 {\n   MappingInformationType: \"ByVertice\"\n   ReferenceInformationType: \"Direct\"\n"
    "   Colors: *24 { a: 0.5,0,1,1,0.5,0,1,1,0.5,0,1,1,0.5,0,1,1,0.5,0,1,1,0.5,0,1,1 }\n  }\n"
    "  Layer: 0 {\n   LayerElement: {\n    Type: \"LayerElementColor\"\n    TypedIndex: 0\n   }\n"
    "   LayerElement: {\n    Type: \"LayerElementMaterial\"\n    TypedIndex: 0\n   }\n  }\n"
    " }\n"
    " Model: 2, \"Model::ell\", \"Mesh\" {\n"
    "  Properties70: {\n   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,0,100\n  }\n }\n"
    " Material: 3, \"Material::red\", \"\" {\n  ShadingModel: \"lambert\"\n"
    "  Properties70: {\n   P: \"DiffuseColor\", \"Color\", \"\", \"A\",1,0,0\n  }\n }\n"
    " AnimationStack: 4, \"AnimStack::Rig|Run\", \"\" {\n }\n"
    " AnimationLayer: 5, \"AnimLayer::base\", \"\" {\n }\n"
    " AnimationCurveNode: 6, \"AnimCurveNode::T\", \"\" {\n }\n"
    " AnimationCurve: 7, \"AnimCurve::\", \"\" {\n"
    "  KeyTime: *2 { a: 0,92372316000 }\n  KeyValueFloat: *2 { a: 0,50 }\n }\n"
    "%s}\n"
    "Connections: {\n%s C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"OO\",3,2\n C: \"OO\",5,4\n C: \"OO\",6,5\n"
    " C: \"OP\",6,2, \"Lcl Translation\"\n C: \"OP\",7,6, \"d|X\"\n}\n";

#define SETTING(name, value) "  P: \"" name "\", \"int\", \"Integer\", \"\"," value "\n"

static void write_fbx(const char *settings, const char *more_objects, const char *more_connections) {
    FILE *file = create_file("level.fbx");
    (void)fprintf(file, FILE_FORMAT, settings, more_objects, more_connections);
    assert_int_equal(fclose(file), 0);
}

static const struct model *expect_fbx(const char *settings) {
    write_fbx(settings, "", "");
    return expect_model("level.fbx", MODEL_LOOKS);
}

static void centimetres_become_metres(void **state) {
    (void)state;
    const struct model *model = expect_fbx(SETTING("UpAxis", "1"));
    EXPECT_VECTOR(model->lower, 0, 0, 1);
    EXPECT_VECTOR(model->upper, 2, 3, 1);
    assert_int_equal(model->meshes.items->indices.count, 12);
    assert_memory_equal(model->materials.items[model->meshes.items->material].color, ((float[]){1, 0, 0, 1}),
                        sizeof(float[4]));
    expect_near(model->meshes.items->looks.items->color[0], 0.21404, 1e-4); /* Half, in sRGB. */
    assert_string_equal(model->clips.items->name, "Rig|Run");
    expect_near(model->clips.items->duration, 2, CLOSE_ENOUGH);
    assert_int_equal(model->clips.items->channels.items->node, model->parts.items->node);
}

static void inches_with_z_up_are_turned_upright(void **state) {
    (void)state;
    const struct model *model = expect_fbx(SETTING("UpAxis", "2") SETTING("FrontAxis", "1") SETTING(
        "FrontAxisSign", "-1") "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n");
    EXPECT_VECTOR(model->lower, 0, 2.54, -7.62);
    EXPECT_VECTOR(model->upper, 5.08, 2.54, 0);
}

#define IDENTITY "*16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n"
#define SKIN(vertex)                                                                                                   \
    " Deformer: 8, \"Deformer::skin\", \"Skin\" {\n }\n Model: 10, \"Model::bone\", \"LimbNode\" {\n }\n"              \
    " Deformer: 9, \"SubDeformer::bone\", \"Cluster\" {\n  Indexes: *1 { a: " vertex " }\n  Weights: *1 { a: 1 }\n"    \
    "  Transform: " IDENTITY "  TransformLink: " IDENTITY " }\n"
#define SKIN_CONNECTIONS " C: \"OO\",8,1\n C: \"OO\",9,8\n C: \"OO\",10,9\n C: \"OO\",10,0\n"

/* NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer's, and null without it */
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
/* NOLINTEND(bugprone-reserved-identifier) */

static void a_file_that_fails_an_assertion_in_assimp_is_only_refused(void **state) {
    (void)state;
    write_fbx("", SKIN("2"), SKIN_CONNECTIONS);
    assert_int_equal(expect_model("level.fbx", MODEL_LOOKS)->meshes.items->joints.count, 1);
    write_fbx("", SKIN("99"), SKIN_CONNECTIONS);
    /* Assimp leaks the node and the mesh that it was making when an import fails this late. */
    if (__lsan_disable) {
        __lsan_disable();
    }
    expect_model_refused("level.fbx", "level.fbx: cannot import it");
    if (__lsan_enable) {
        __lsan_enable();
    }
}

static void a_geometric_transform_moves_only_its_own_mesh(void **state) {
    (void)state;
    const struct model *model = expect_model(MODEL_DATA "max_pivot_child.fbx", MODEL_GEOMETRY);
    assert_int_equal(model->parts.count, 2);
    for (size_t i = 0; i < model->parts.count; i++) {
        bool child = strcmp(model_object_name(model, model->parts.items[i].node), "Child") == 0;
        EXPECT_VECTOR(model_rest_position(model, &model->parts.items[i], 0), child ? 2 : -2, child ? 0 : 3, -2);
    }
}

#define VECTOR(name, value) "   P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," value "\n"
#define NODE(id, name, properties)                                                                                     \
    " Model: " id ", \"Model::" name "\", \"Mesh\" {\n  Properties70: {\n" properties "  }\n }\n"

/* The ell's first corner is at 2 0 0 m. */
static void geometric_turns_and_scales_stay_out_of_a_chain_of_children(void **state) {
    (void)state;
    write_fbx("",
              NODE("20", "top",
                   VECTOR("Lcl Translation", "0,500,0") VECTOR("PreRotation", "0,0,90")
                       VECTOR("GeometricRotation", "0,90,0") VECTOR("GeometricScaling", "2,2,2"))
                  NODE("21", "middle", VECTOR("GeometricTranslation", "100,0,0")) NODE("22", "low", "")
                      NODE("23", "other", ""),
              " C: \"OO\",20,0\n C: \"OO\",21,20\n C: \"OO\",23,20\n C: \"OO\",22,21\n"
              " C: \"OO\",1,20\n C: \"OO\",1,21\n C: \"OO\",1,22\n");
    const struct model *model = expect_model("level.fbx", MODEL_GEOMETRY);
    assert_int_equal(model->parts.count, 4);
    for (size_t i = 0; i < model->parts.count; i++) {
        const char *name = model_object_name(model, model->parts.items[i].node);
        fh_vec3 wanted = strcmp(name, "top") == 0      ? (fh_vec3){0, 5, -4}
                         : strcmp(name, "middle") == 0 ? (fh_vec3){0, 8, 0}
                         : strcmp(name, "low") == 0    ? (fh_vec3){0, 7, 0}
                                                       : (fh_vec3){2, 0, 1};
        EXPECT_VECTOR(model_rest_position(model, &model->parts.items[i], 0), wanted.x, wanted.y, wanted.z);
    }
}

static void a_broken_file_is_named(void **state) {
    (void)state;
    write_text("level.fbx", "Objects: {\n");
    expect_model_refused("level.fbx", "level.fbx: cannot import it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(centimetres_become_metres),
        SCRATCH_TEST(inches_with_z_up_are_turned_upright),
        SCRATCH_TEST(a_file_that_fails_an_assertion_in_assimp_is_only_refused),
        SCRATCH_TEST(a_geometric_transform_moves_only_its_own_mesh),
        SCRATCH_TEST(geometric_turns_and_scales_stay_out_of_a_chain_of_children),
        SCRATCH_TEST(a_broken_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
