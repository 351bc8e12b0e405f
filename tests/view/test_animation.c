/* Posing and cross-fading, which need no window. */
#include "desktop.h"
#include "view/actor.h"

#define CLOSE 1e-5
#define DT (1.0F / 60)
#define HALF_ROOT_TWO 0.70710678F

static const int CLIPS[SCENE_CLIP_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8};

/* An arm of length 1 along X. Clip 0 moves its root up, and clip 1 turns it a quarter about Z. */
static vec3s hand_after(struct clip_blend blend) {
    struct model_node nodes[] = {
        {.parent = MODEL_NONE, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        {.parent = 0, .translation = {1, 0, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
    };
    struct model_key rises[] = {{0.5F, {0, 1, 0}}, {1, {0, 2, 0}}, {1.5F, {0, 6, 0}}};
    /* The second key is the same turn with the other sign, which must still go the short way. */
    struct model_key turns[] = {{0, {0, 0, 0, 1}}, {1, {0, 0, -HALF_ROOT_TWO, -HALF_ROOT_TWO}}};
    struct model_channel channels[] = {{0, MODEL_TRANSLATION, {rises, 3, 3}}, {0, MODEL_ROTATION, {turns, 2, 2}}};
    struct model_clip clips[] = {{.duration = 2, .channels = {&channels[0], 1, 1}},
                                 {.duration = 1, .channels = {&channels[1], 1, 1}}};
    struct model model = {.nodes = {nodes, 2, 2}, .clips = {clips, 2, 2}};
    struct pose pose;
    assert_true(pose_create(&pose, &model));
    pose_evaluate(&pose, &model, &blend);
    vec3s hand = glms_vec3(pose.matrices[1].col[3]);
    pose_destroy(&pose);
    return hand;
}

static void keys_blend_and_the_ends_hold(void **state) {
    (void)state;
    const float heights[][2] = {{0, 1}, {0.375F, 1.5F}, {0.5F, 2}, {0.625F, 4}, {1, 6}};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        assert_near(hand_after((struct clip_blend){{{0, heights[i][0], 1}}}).y, heights[i][1], CLOSE);
    }
}

static void a_child_turns_with_its_parent(void **state) {
    (void)state;
    vec3s hand = hand_after((struct clip_blend){{{1, 0.5F, 1}}});
    assert_near(hand.x, HALF_ROOT_TWO, CLOSE);
    assert_near(hand.y, HALF_ROOT_TWO, CLOSE);
    /* At an even speed: 30 degrees after a third of the time. */
    assert_near(hand_after((struct clip_blend){{{1, 1.0F / 3, 1}}}).y, 0.5, CLOSE);
}

static void clips_mix_by_weight_over_the_rest_pose(void **state) {
    (void)state;
    vec3s hand = hand_after((struct clip_blend){{{0, 0.5F, 0.5F}, {1, 1, 0.5F}}});
    assert_near(hand.x, HALF_ROOT_TWO, CLOSE);
    assert_near(hand.y, 1 + HALF_ROOT_TWO, CLOSE);
    assert_near(hand_after((struct clip_blend){{{MODEL_NONE, 0, 0.75F}, {0, 0.5F, 0.25F}}}).y, 0.5, CLOSE);
}

static void a_new_clip_fades_in_even_during_another_fade(void **state) {
    (void)state;
    fh_character_state character = {.rotation = {0, 0, 0, 1}};
    struct actor actor = actor_start(&character, CLIPS);
    for (int tick = 0; tick < 20; tick++) {
        character.animation = tick < 4 ? FH_ANIMATION_RUN : FH_ANIMATION_JUMP;
        actor_follow(&actor, &character, &(fh_character_events){0}, 0, DT);
        float total = 0;
        for (int i = 0; i < SCENE_CLIP_COUNT; i++) {
            total += actor.after.clips.layers[i].weight;
            assert_near(actor.after.clips.layers[i].weight, actor.before.clips.layers[i].weight, 0.25);
        }
        assert_near(total, 1, CLOSE);
    }
    assert_near(actor.after.clips.layers[FH_ANIMATION_JUMP].weight, 1, 0);
}

static void drawing_blends_two_ticks_but_not_across_a_respawn(void **state) {
    (void)state;
    fh_character_state character = {.rotation = {0, 0, 0, 1}, .animation_phase = 0.9F};
    struct actor actor = actor_start(&character, CLIPS);
    character.position.x = 4;
    character.animation_phase = 0.1F;
    actor_follow(&actor, &character, &(fh_character_events){0}, 0, DT);
    assert_near(actor_blend(&actor, 0.75F).feet.x, 3, CLOSE);
    assert_near(actor_blend(&actor, 0.75F).clips.layers[0].phase, 0.05, CLOSE);
    character.position.x = 100;
    actor_follow(&actor, &character, &(fh_character_events){.flags = FH_EVENT_RESPAWNED}, 0, DT);
    assert_near(actor_blend(&actor, 0.25F).feet.x, 100, 0);
}

static void a_jump_clip_that_stands_in_for_the_fall_is_held(void **state) {
    (void)state;
    fh_character_state character = {.rotation = {0, 0, 0, 1}, .animation = FH_ANIMATION_FALL};
    struct actor actor = actor_start(&character, (const int[SCENE_CLIP_COUNT]){0, 1, 2, 2});
    character.animation_phase = 0.95F;
    actor_follow(&actor, &character, &(fh_character_events){0}, 0, DT);
    assert_between(actor_blend(&actor, 0).clips.layers[FH_ANIMATION_FALL].phase, 0.3, 0.7);
    assert_between(actor_blend(&actor, 1).clips.layers[FH_ANIMATION_FALL].phase, 0.3, 0.7);
}

static void the_model_eases_up_a_step(void **state) {
    (void)state;
    fh_character_state character = {.rotation = {0, 0, 0, 1}};
    struct actor actor = actor_start(&character, CLIPS);
    actor_follow(&actor, &character, &(fh_character_events){.stepped_height = 0.3F}, 0.35F, DT);
    assert_between(actor.after.step_offset, -0.3, -0.2);
    for (int tick = 0; tick < 30; tick++) {
        actor_follow(&actor, &character, &(fh_character_events){0}, 0.35F, DT);
    }
    assert_near(actor.after.step_offset, 0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_blend_and_the_ends_hold),
        cmocka_unit_test(a_child_turns_with_its_parent),
        cmocka_unit_test(clips_mix_by_weight_over_the_rest_pose),
        cmocka_unit_test(a_new_clip_fades_in_even_during_another_fade),
        cmocka_unit_test(drawing_blends_two_ticks_but_not_across_a_respawn),
        cmocka_unit_test(a_jump_clip_that_stands_in_for_the_fall_is_held),
        cmocka_unit_test(the_model_eases_up_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
