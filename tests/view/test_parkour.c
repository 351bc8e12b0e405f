/* The playground's parkour route can be run, and each of its obstacles needs its move. */
#include "library/chance.h"
#include "library/testing.h"
#include "sim/simulation.h"
#include "support/scratch.h"

#define RUN_TIME 35  /* s of parkour.csv */
#define TRIES 200    /* at each obstacle */
#define TRY_TIME 12  /* s */
#define PATIENCE 1.5 /* s for which a try goes on with no press left and no progress. */
#define PROGRESS 0.2 /* m */
#define MOST_PRESSES 6
#define LEVEL 0.1 /* m. Feet this near to a floor's height are on it. */
#define LOST 12.0 /* m below where a try began. */

struct obstacle {
    const char *name;
    size_t setting; /* In fh_parkour_settings, of the speed or height that turns its move on. */
    fh_pos start;
    double aim_x; /* Of the line along which it is crossed. */
    fh_pos end;   /* Standing at this height and beyond this z is past it. */
};

#define NEEDS(setting) #setting, offsetof(fh_parkour_settings, setting)
static const struct obstacle OBSTACLES[] = {
    {NEEDS(mantle_height), {0, 0.2, 30}, 0, {0, 4.8, 34}},
    {NEEDS(wall_jump_speed), {0, 4.8, 40}, 1.5, {0, 12.8, 42}},
    {NEEDS(wall_run_speed), {1, 12.8, 44}, 1.5, {0, 12.8, 69}},
    {NEEDS(shimmy_speed), {0.3, 12.8, 76}, 1, {3.5, 18.4, 92}},
    {NEEDS(wall_slide_speed), {3.5, 18.4, 94}, 3.5, {3.5, 11.4, 117}},
    {NEEDS(slide_speed), {3.5, 11.4, 121}, 3.5, {3.5, 11.4, 130.5}},
};

static struct scene *scene;
static struct input_script recording;
static struct simulation *simulation;
static struct report report;

static int load(void **state) {
    (void)state;
    scene = scene_load(FOOTHOLD_ASSETS "/playground.ini", MODEL_GEOMETRY, &report);
    return scene == NULL ||
           !input_script_load(&recording, FOOTHOLD_ASSETS "/../tests/view/parkour.csv", scene, &report);
}

static int unload(void **state) {
    (void)state;
    simulation_destroy(simulation);
    input_script_free(&recording);
    scene_destroy(scene);
    return 0;
}

static void restart(void) {
    simulation_destroy(simulation);
    simulation = simulation_create(scene, 1, &report);
    assert_non_null(simulation);
    /* So that no time goes to the companion's survey. */
    simulation->seekers.patient = true;
}

static fh_character_state player(void) {
    fh_character_state state = {0};
    assert_ok(fh_character_get_state(simulation->world, simulation->characters[0], &state));
    return state;
}

static void place(fh_pos feet) {
    assert_ok(fh_character_teleport(simulation->world, simulation->characters[0], feet));
    assert_ok(fh_character_stop(simulation->world, simulation->characters[0]));
}

static void step(fh_character_input input) {
    assert_true(simulation_set_input(simulation, 0, &input, &report) && simulation_step(simulation, &report));
}

static void turn_off_move_for(const struct obstacle *obstacle) {
    fh_character_settings settings;
    assert_ok(fh_character_get_settings(simulation->world, simulation->characters[0], &settings));
    *(float *)((char *)&settings.parkour + obstacle->setting) = 0;
    assert_ok(fh_character_set_settings(simulation->world, simulation->characters[0], &settings));
}

/* The last obstacle ends in the pavilion, and the court goes on beside that. */
static bool is_past(const struct obstacle *obstacle) {
    fh_character_state state = player();
    bool is_last = obstacle == &OBSTACLES[COUNT_OF(OBSTACLES) - 1];
    bool is_inside = fabs(state.position.x - obstacle->end.x) < 2 && state.position.z < 134.3;
    return state.on_ground && fabs(state.position.y - obstacle->end.y) < LEVEL && state.position.z > obstacle->end.z &&
           (is_inside || !is_last);
}

/* Gives the number of obstacles that were passed. The move for `without`, if any, goes as its turn comes. */
static size_t replay(const struct obstacle *without, bool shown[SCENE_CLIP_COUNT]) {
    restart();
    size_t passed = 0;
    while (simulation->tick < scene_tick_at(scene, RUN_TIME)) {
        if (&OBSTACLES[passed] == without) {
            turn_off_move_for(without);
        }
        assert_true(simulation_replay(simulation, &recording, NULL, &report) && simulation_step(simulation, &report));
        shown[player().animation] = true;
        passed += passed < COUNT_OF(OBSTACLES) && is_past(&OBSTACLES[passed]);
    }
    return passed;
}

static void the_recorded_run_reaches_the_flag_and_shows_each_clip(void **state) {
    (void)state;
    bool shown[SCENE_CLIP_COUNT] = {false};
    assert_int_equal(replay(NULL, shown), COUNT_OF(OBSTACLES));
    assert_true(is_past(&OBSTACLES[COUNT_OF(OBSTACLES) - 1]));
    for (int animation = FH_ANIMATION_MANTLE; animation <= FH_ANIMATION_SLIDE; animation++) {
        assert_true(shown[animation]);
    }
}

static void without_a_move_the_recorded_run_ends_at_its_obstacle(void **state) {
    (void)state;
    bool shown[SCENE_CLIP_COUNT] = {false};
    for (size_t i = 0; i < COUNT_OF(OBSTACLES); i++) {
        assert_int_equal(replay(&OBSTACLES[i], shown), i);
    }
}

static bool happens(uint64_t *seed, float chance) { return random_between(seed, 0, 1) < chance; }

static int ticks_between(uint64_t *seed, float least, float most) {
    return (int)scene_tick_at(scene, (double)random_between(seed, least, most));
}

/* A player who heads for the far side, and sprints, swerves, crouches and presses jump at random. */
static bool gets_past(const struct obstacle *obstacle, uint64_t *seed) {
    place(obstacle->start);
    for (int wait = ticks_between(seed, 0.1F, 1); wait > 0; wait--) {
        step(fh_default_character_input());
    }
    fh_character_input input = fh_default_character_input();
    input.sprint = happens(seed, 0.7F);
    float lean = random_between(seed, 0, 4);
    int crouch_at = happens(seed, 0.3F) ? ticks_between(seed, 0.2F, 1.5F) : -1;
    int presses = (int)(random_bits(seed) % (MOST_PRESSES + 1));
    int press_at = ticks_between(seed, 0, 0.8F);
    bool zigzags = happens(seed, 0.3F);
    double aim_x = obstacle->aim_x;
    double farthest = -HUGE_VAL;
    int64_t gives_up_at = 0;
    for (int tick = 0; tick < scene_tick_at(scene, TRY_TIME); tick++) {
        fh_character_state state = player();
        if (state.position.z > farthest + PROGRESS || presses > 0) {
            farthest = state.position.z;
            gives_up_at = tick + scene_tick_at(scene, PATIENCE);
        }
        if (state.position.y < obstacle->start.y - LOST || tick > gives_up_at) {
            return false;
        }
        bool is_across = state.position.z > obstacle->end.z + 1;
        if (tick == press_at - 1 && presses > 0) {
            input.jump = false;
        } else if (tick >= press_at && presses > 0) {
            input.jump = true;
            presses--;
            press_at = tick + ticks_between(seed, 0.25F, 0.9F);
            aim_x = zigzags && !state.on_ground ? -aim_x : aim_x;
        }
        input.crouch = input.crouch || tick == crouch_at;
        float sideways = (float)((is_across ? obstacle->end.x : aim_x) - state.position.x);
        input.move = (fh_vec3){lean * sideways, 0, is_across ? 0.0F : 1.0F};
        if (state.animation == FH_ANIMATION_HANG && tick > press_at) {
            input.jump = !input.jump;
        }
        step(input);
        if (is_past(obstacle)) {
            return true;
        }
    }
    return false;
}

static bool any_try_gets_past(const struct obstacle *obstacle) {
    uint64_t seed = 1;
    for (int i = 0; i < TRIES; i++) {
        if (gets_past(obstacle, &seed)) {
            return true;
        }
    }
    return false;
}

static void random_tries_pass_each_obstacle_only_with_its_move(void **state) {
    (void)state;
    /* The crate is far from here, and would be most of a step's cost. */
    for (size_t i = 0; i < scene->objects.count; i++) {
        scene->objects.items[i].pushable = false;
    }
    for (const struct obstacle *obstacle = OBSTACLES; obstacle < OBSTACLES + COUNT_OF(OBSTACLES); obstacle++) {
        restart();
        bool with = any_try_gets_past(obstacle);
        restart();
        turn_off_move_for(obstacle);
        bool without = any_try_gets_past(obstacle);
        if (!with || without) {
            fail_msg("%s: passed with it: %d, and without: %d", obstacle->name, with, without);
        }
    }
}

static void a_fall_from_any_floor_leads_back_to_the_start(void **state) {
    (void)state;
    restart();
    fh_pos start = player().position;
    fh_character_input westward = fh_default_character_input();
    westward.move.x = -1;
    for (size_t i = 0; i < COUNT_OF(OBSTACLES); i++) {
        fh_pos on_floor = OBSTACLES[i].start;
        on_floor.z -= i == 1 ? 2 : 0; /* Out of the chimney. */
        place(on_floor);
        for (int tick = 0; tick < scene_tick_at(scene, TRY_TIME) && player().position.z > start.z + 1; tick++) {
            step(westward);
        }
        assert_near(player().position.z, start.z, LEVEL);
    }
}

static void the_mascot_has_a_clip_of_its_own_for_each_move(void **state) {
    (void)state;
    write_text("scene.ini", "[character player]\nmodel = " FOOTHOLD_ASSETS "/mascot.glb\n");
    struct scene *dressed = scene_load("scene.ini", MODEL_GEOMETRY, &report);
    assert_non_null(dressed);
    const int *clips = dressed->characters.items[0].clips;
    for (int animation = FH_ANIMATION_MANTLE; animation <= FH_ANIMATION_SLIDE; animation++) {
        for (int other = 0; other < animation; other++) {
            assert_int_not_equal(clips[animation], clips[other]);
        }
    }
    scene_destroy(dressed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recorded_run_reaches_the_flag_and_shows_each_clip),
        cmocka_unit_test(without_a_move_the_recorded_run_ends_at_its_obstacle),
        cmocka_unit_test(random_tries_pass_each_obstacle_only_with_its_move),
        cmocka_unit_test(a_fall_from_any_floor_leads_back_to_the_start),
        SCRATCH_TEST(the_mascot_has_a_clip_of_its_own_for_each_move),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
