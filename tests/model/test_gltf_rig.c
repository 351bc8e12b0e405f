/* glTF characters: skins, rigid parts and clips. */
#include "gltf_fixture.h"

/* Exporters give a bone and the part that hangs from it the same name. Here all the nodes have one. */
#define RIG_WITH(matrices)                                                                                             \
    "'scenes':[{'nodes':[0,1]}],'nodes':[{'name':'x','mesh':0,'skin':0,'translation':[50,0,0]},"                       \
    "{'name':'x','children':[2]},{'name':'x','translation':[0,1,0],'children':[3]},"                                   \
    "{'name':'x','translation':[0,5,0],'children':[4]},{'name':'x','mesh':1}],"                                        \
    "'skins':[{'joints':[1,2,3]" matrices "}],"                                                                        \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':" POSITIONS ",'JOINTS_0':" JOINTS ",'WEIGHTS_0':" WEIGHTS      \
    "}}]},"                                                                                                            \
    "{'primitives':[{'attributes':{'POSITION':" POSITIONS "}}]}]"
#define RIG RIG_WITH(",'inverseBindMatrices':" INVERSE_BINDS)
#define CLIP(name, interpolation, values)                                                                              \
    "{'name':'" name "','channels':[{'sampler':0,'target':{'node':3,'path':'translation'}}],"                          \
    "'samplers':[{'input':" TIMES ",'output':" values ",'interpolation':'" interpolation "'}]}"

static fh_vec3 translation_at(const struct model_clip *clip, float time) {
    const struct model_channel *channel = clip->channels.items;
    assert_int_equal(channel->property, MODEL_TRANSLATION);
    const struct model_key *to = &channel->keys.items[1];
    while (to->time < time) {
        to++;
    }
    const struct model_key *from = to - 1;
    float share = (time - from->time) / (to->time - from->time);
    float value[3];
    for (size_t i = 0; i < 3; i++) {
        value[i] = from->value[i] + share * (to->value[i] - from->value[i]);
    }
    return (fh_vec3){value[0], value[1], value[2]};
}

static void a_skin_follows_its_bones_whatever_their_names(void **state) {
    (void)state;
    write_gltf("hero.glb", RIG);
    for (enum model_detail detail = MODEL_GEOMETRY; detail <= MODEL_LOOKS; detail++) {
        const struct model *model = expect_model("hero.glb", detail);
        const struct model_part *skinned = &model->parts.items[0];
        assert_int_equal(model->meshes.items[skinned->mesh].joints.count, 2);
        EXPECT_VECTOR(model_rest_position(model, skinned, 0), 0, 0, 0);
        EXPECT_VECTOR(model_rest_position(model, skinned, 1), 2, 4, 0);
        EXPECT_VECTOR(model_rest_position(model, skinned, 2), 0, 2, 3);
        const struct model_part *rigid = &model->parts.items[1];
        EXPECT_VECTOR(model_rest_position(model, rigid, 1), 2, 6, 0);
        assert_int_equal(model->nodes.items[rigid->node].parent,
                         model->meshes.items[skinned->mesh].joints.items[1].node);
    }
}

static void a_skin_needs_a_matrix_for_each_joint_or_none(void **state) {
    (void)state;
    write_gltf("hero.glb", RIG_WITH(""));
    const struct model *model = expect_model("hero.glb", MODEL_LOOKS);
    EXPECT_VECTOR(model_rest_position(model, model->parts.items, 1), 2, 6, 0);
    write_gltf("hero.glb", RIG_WITH(",'inverseBindMatrices':" TIMES));
    expect_model_refused("hero.glb", "skin 0 lacks joints, or an inverse bind matrix for each");
}

static void keys_keep_their_interpolation(void **state) {
    (void)state;
    write_gltf("hero.gltf", RIG ",'animations':[" CLIP("cubic", "CUBICSPLINE", CURVE) "," CLIP(
                                "linear", "LINEAR", MOVES) "," CLIP("step", "STEP", MOVES) "]");
    const struct model *model = expect_model("hero.gltf", MODEL_LOOKS);
    assert_int_equal(model->clips.count, 3);
    for (size_t i = 0; i < model->clips.count; i++) {
        const struct model_clip *clip = &model->clips.items[i];
        expect_near(clip->duration, 2, CLOSE_ENOUGH);
        EXPECT_VECTOR(model->nodes.items[clip->channels.items->node].translation, 0, 5, 0);
        EXPECT_VECTOR(translation_at(clip, 0), 0, 0, 0);
        EXPECT_VECTOR(translation_at(clip, 2), 8, 0, 0);
    }
    /* A quarter of the way along, the end's weight is 5/32, and that of the leaving tangent 9/64 of the span. */
    EXPECT_VECTOR(translation_at(&model->clips.items[0], 0.5F), 1.25, 1.125, 0);
    EXPECT_VECTOR(translation_at(&model->clips.items[1], 0.5F), 2, 0, 0);
    EXPECT_VECTOR(translation_at(&model->clips.items[2], 1.999F), 0, 0, 0);
}

static void a_character_takes_its_times_from_its_clips(void **state) {
    (void)state;
    write_gltf("hero.glb", RIG ",'animations':[" CLIP("Idle", "LINEAR", MOVES) "," CLIP("Run", "LINEAR", MOVES) "]");
    write_text("scene.ini", "[character a]\nmodel = hero.glb\nidle_time = 5\n");
    for (enum model_detail detail = MODEL_GEOMETRY; detail <= MODEL_LOOKS; detail++) {
        const struct scene_character *character = expect_scene_file("scene.ini", detail)->characters.items;
        assert_int_equal(character->clips[FH_ANIMATION_RUN], 1);
        expect_near(character->def.settings.animation.idle_time, 5, 0);
        expect_near(character->def.settings.animation.run_time, 2, CLOSE_ENOUGH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_skin_follows_its_bones_whatever_their_names),
        SCRATCH_TEST(a_skin_needs_a_matrix_for_each_joint_or_none),
        SCRATCH_TEST(keys_keep_their_interpolation),
        SCRATCH_TEST(a_character_takes_its_times_from_its_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
