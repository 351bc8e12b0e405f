/* The keys that come from the library's table of settings. */
#include "scene/keys.h"
#include "sim/simulation.h"
#include "support/scratch.h"

#include <math.h>
#include <string.h>

#define TEXT_SIZE 1024

static bool is_angle(const fh_field *field) {
    return field->unit == FH_UNIT_RADIANS || field->unit == FH_UNIT_RADIANS_PER_SECOND;
}

/* In the file's units: one that is in range and is not the default. */
static double other_value(const struct key *key, const fh_field *field) {
    double usual = is_angle(field) ? fh_degrees(field->default_values[0]) : field->default_values[0];
    double step = key->type == KEY_WHOLE || key->type == KEY_SWITCH ? 1 : fmin(0.125, (key->highest - key->lowest) / 4);
    return usual + step <= key->highest ? usual + step : usual - step;
}

static void expect_key_sets(struct scene_section *section, const void *settings, const fh_field *field) {
    struct key key;
    assert_true(section_find_key(section->kind, field->scene_key, &key));
    if (!key.setting) {
        assert_true(strcmp(key.name, "scale") == 0 || strcmp(key.name, "volume") == 0);
        return;
    }
    double value = other_value(&key, field);
    char text[TEXT_SIZE] = "";
    for (uint32_t i = 0; i < field->count; i++) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%.10g", i ? " " : "", value);
    }
    if (key.choices) {
        value = field->highest;
        (void)snprintf(text, sizeof text, "%s", strrchr(key.choices, ' ') + 1);
    }
    if (!section_set(section, key.name, text, (struct place){"scene.ini", 1}, &test_report)) {
        fail_msg("%s", test_report.error);
    }
    double values[KEY_MOST_NUMBERS];
    assert_int_equal(fh_field_get(section->kind->group, settings, field->name, values, field->count), FH_OK);
    expect_near(is_angle(field) ? fh_degrees(values[field->count - 1]) : values[field->count - 1], value,
                CLOSE_ENOUGH * fmax(1, fabs(value)));
}

static void expect_every_key_sets(struct scene_section *section, const void *settings) {
    fh_field field;
    for (uint32_t i = 0; fh_field_at(section->kind->group, i, &field) == FH_OK; i++) {
        if (*field.scene_key) {
            expect_key_sets(section, settings, &field);
        }
    }
    assert_true(section->given.count >= 10);
    section_free(section);
}

static void every_setting_has_its_key(void **state) {
    (void)state;
    struct scene_character character = scene_default_character();
    expect_every_key_sets(&character.section, &character.def.settings);
    struct scene_object object = scene_default_object();
    expect_every_key_sets(&object.section, &object.settings);
}

static void ranges_are_in_the_files_units_and_take_their_ends(void **state) {
    (void)state;
    simulation_destroy(simulation_create(
        expect_scene(
            "[character a]\nradius = 0.001\nheight = 0.002\nmax_slope = 89\nidle_time = 0.001\nmask = 4294967295\n"),
        1, &test_report));
    assert_string_equal(test_report.error, "");
    static const struct refusal REFUSALS[] = {
        {"[character a]\nmax_slope = 90", ":2: max_slope must be from 0 to 89, not 90"},
        {"[character a]\nradius = 0.00099", "radius must be from 0.001 to 500, not 0.00099"},
        {"[character a]\ncoyote_time = 1001", "coyote_time must be from 0 to 1000"},
        {"[character a]\nlayers = 4294967296", "layers must be from 0 to 4294967295"},
        {"[character a]\nair_jumps = 0.5", "air_jumps must be a whole number"},
        {"[character a]\nup = 0 0 0", ":2: up must be a direction"},
        {"[character a]\nrun_treshold = 1", "did you mean \"run_threshold\"?"},
        {"[character a]\nwalk.speed = 1", "has no key \"walk.speed\""},
        {"[character a]\ngrip = 1", "it belongs under [object NAME]"},
        {"[character a]\n[object b]\nvolume = water\ntrigger = no", ":4: a volume is always a trigger"},
        {"[character a]\n[object b]\npushable = yes\ntrigger = yes", ":4: a trigger blocks nobody"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("scene.ini", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
}

/* The character starts on a floor at 0, in a scene with a volume, which has its settings set anew. */
static double lowest_in_three_seconds(const char *floor, const char *character) {
    char text[TEXT_SIZE];
    (void)snprintf(text, sizeof text,
                   "[object floor]\nposition = 0 -0.5 0\n%s\n[object v]\nvolume = flat_footed\n[character a]\n%s\n",
                   floor, character);
    struct simulation *simulation = simulation_create(expect_scene(text), 1, &test_report);
    assert_non_null(simulation);
    double lowest = 0;
    while (simulation->tick < 180) {
        fh_character_state now;
        assert_true(simulation_step(simulation, &test_report));
        assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &now), FH_OK);
        lowest = fmin(lowest, now.position.y);
    }
    simulation_destroy(simulation);
    return lowest;
}

static void what_a_scene_gives_is_not_written_over(void **state) {
    (void)state;
    expect_near(lowest_in_three_seconds("", ""), 0, 0);
    expect_near(lowest_in_three_seconds("trigger = yes", ""), -20, 1);
    expect_near(lowest_in_three_seconds("enabled = no", "kill_height = -5"), -5, 1);
    assert_true(lowest_in_three_seconds("layers = 2", "mask = 1\nrespawn = no") < -100);
    const struct scene *scene = expect_scene("[character a]\nrun_time = 1\nrun_follows_speed = yes\n");
    assert_true(scene->characters.items->def.settings.animation.run_follows_speed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_setting_has_its_key),
        SCRATCH_TEST(ranges_are_in_the_files_units_and_take_their_ends),
        SCRATCH_TEST(what_a_scene_gives_is_not_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
