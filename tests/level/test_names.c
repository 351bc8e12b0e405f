/* Collider names and clip names. The values for Godot's are those of its scene importer. */
#include "testing.h"

#define ROOT FH_NO_INDEX
#define MOST_NODES 16

/* A letter for each node: usual, mesh, hull, box or none, as a capital if it is drawn. */
static void expect_roles(const fh_named_node *nodes, uint32_t count, const char *wanted) {
    fh_node_role roles[MOST_NODES];
    char got[MOST_NODES + 1] = "";
    assert_ok(fh_collider_names_read(nodes, count, NULL, roles));
    for (uint32_t i = 0; i < count; i++) {
        got[i] = (roles[i].hidden ? "umhbn" : "UMHBN")[roles[i].collision];
    }
    assert_string_equal(got, wanted);
}

#define EXPECT_ROLES(wanted, ...) expect_roles((const fh_named_node[]){__VA_ARGS__}, sizeof(wanted) - 1, wanted)

static void each_name_means_what_it_does_in_godot(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"Floor-col", "", "MN"},       {"Floor_COL.001", "", "MN"},
        {"Floor-col 2\t", "", "MN"},   {"Floor.col", "", "MN"},
        {"Ledge$col_north", "", "MN"}, {"Ledge-col_south", "", "UU"},
        {"Protocol", "", "UU"},        {"col", "", "UU"},
        {"A-colonly", "", "mN"},       {"A$colonly.b", "", "mN"},
        {"A-convcol", "", "HN"},       {"A$convcolonly_b", "", "hN"},
        {"A-noimp", "", "nU"},         {"A-navmesh", "", "nU"},
        {"A-occonly", "", "nU"},       {"A-occ", "B-col", "UU"},
        {"A$occonly", "", "UU"},       {"A-rigid", "", "HU"},
        {"A", "B-col", "MN"},          {"A", "B-convcol.001", "HN"},
        {"A", "B-colonly", "UU"},      {"A-convcol", "B-col", "HN"},
        {"A-wheel", "B-col", "UU"},    {"A", "B-noimp", "UU"},
        {"A-col", NULL, "UU"},         {"A$col-noimp", "", "nU"},
        {"", "B-col", "MN"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const fh_named_node nodes[] = {{CASES[i][0], CASES[i][1], ROOT}, {"Bush", "", ROOT}};
        expect_roles(nodes, 2, CASES[i][2]);
    }
}

static void some_names_take_their_branch_with_them(void **state) {
    (void)state;
    EXPECT_ROLES("nnnU", {"Draft-noimp", NULL, ROOT}, {"Shelf-col", "", 0}, {"UCX_Floor", "", 1}, {"Floor", "", ROOT});
    EXPECT_ROLES("nn", {"Screen-occonly", "", ROOT}, {"Shelf-col", "", 0});
    EXPECT_ROLES("NM", {"Empty-occonly", NULL, ROOT}, {"Shelf-col", "", 0});
    EXPECT_ROLES("nU", {"Paths-navmesh", "", ROOT}, {"Sign", "", 0});
    EXPECT_ROLES("NHN", {"Rock-convcol", NULL, ROOT}, {NULL, "", 0}, {"Moss", "", 0});
}

static void an_unreal_collider_stands_for_its_namesake(void **state) {
    (void)state;
    EXPECT_ROLES("NhbNUU", {"rock", "", ROOT}, {"UCX_Rock_00.001", "", ROOT}, {"ubx_Crate", "", ROOT},
                 {"Crate", "", ROOT}, {"Crate_01", "", ROOT}, {"Floor", "", ROOT});
}

static void a_parent_must_come_first(void **state) {
    (void)state;
    fh_node_role role;
    assert_int_equal(fh_collider_names_read(&(fh_named_node){"A", "", 0}, 1, NULL, &role), FH_ERROR_INVALID);
    assert_int_equal(fh_collider_names_read(NULL, 1, NULL, &role), FH_ERROR_NULL);
    assert_ok(fh_collider_names_read(NULL, 0, NULL, NULL));
}

static void clips_are_chosen_by_their_words(void **state) {
    (void)state;
    static const char *const NAMES[] = {"2H_Melee_Idle", "Armature|Idle", "WallRun", "Running_A",
                                        "Jump_Start",    "Wall Slide",    "Trunk",   NULL};
    uint32_t clips[FH_ANIMATION_COUNT];
    for (size_t i = 0; i < FH_ANIMATION_COUNT; i++) {
        clips[i] = i == FH_ANIMATION_CROUCH ? 6 : FH_NO_INDEX;
    }
    uint32_t unmatched = 0;
    assert_ok(fh_clips_choose(NAMES, COUNT_OF(NAMES), clips, &unmatched));
    static const uint32_t WANTED[FH_ANIMATION_COUNT] = {1, 3, 4, 4, 6, 3, 3, 3, 4, 3, 4, 4, 4, 5, 2, 6};
    assert_memory_equal(clips, WANTED, sizeof clips);
    assert_int_equal(unmatched, 0x9FE8);
    assert_int_equal(fh_clips_choose(NAMES, 2, clips, NULL), FH_ERROR_INVALID);
}

static void a_clip_is_found_by_its_name(void **state) {
    (void)state;
    static const char *const NAMES[] = {"Rig|RUN", "Rig|Run", "Runner"};
    assert_int_equal(fh_clip_find(NAMES, 3, "Run"), 1);
    assert_int_equal(fh_clip_find(NAMES, 3, "rig|run"), 0);
    assert_int_equal(fh_clip_find(NAMES, 3, "Runn"), FH_NO_INDEX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_name_means_what_it_does_in_godot),
        cmocka_unit_test(some_names_take_their_branch_with_them),
        cmocka_unit_test(an_unreal_collider_stands_for_its_namesake),
        cmocka_unit_test(a_parent_must_come_first),
        cmocka_unit_test(clips_are_chosen_by_their_words),
        cmocka_unit_test(a_clip_is_found_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
