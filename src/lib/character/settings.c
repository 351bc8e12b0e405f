/* A character's settings and state as wholes: their defaults, their checks, and putting them in place. */
#include "character/fields.h"
#include "character/mode_state.h"

fh_character_def fh_default_character_def(void) {
    fh_character_def def = {.key = FH_KEY_AUTO, .settings.mover = fh_default_mover_def().settings};
    fh_fields_default(&fh_character_settings_fields, &def.settings);
    return def;
}

fh_character_input fh_default_character_input(void) { return (fh_character_input){.jump = false}; }

bool fh_character_check_settings(fh_world *world, const fh_character_settings *settings) {
    return fh_mover_check_settings(world, &settings->mover) &&
           fh_fields_check(world, &fh_character_settings_fields, settings);
}

void fh_character_apply_settings(const fh_world *world, character_data *character,
                                 const fh_character_settings *settings) {
    character->settings = *settings;
    character->settings.mover = (fh_mover_settings){0};
    fh_clear_idle_modes(world, character);
    character->modes_on = fh_modes_switched_on(settings);
}

fh_character_settings fh_character_settings_of(const character_data *character, const fh_mover_settings *mover) {
    fh_character_settings settings = character->settings;
    settings.mover = *mover;
    return settings;
}

bool fh_character_check_state(fh_world *world, const character_data *state) {
    return fh_fields_check(world, &fh_character_settings_fields, &state->settings) &&
           fh_character_check_input(world, &state->input) &&
           fh_fields_check(world, &fh_character_state_fields, state) &&
           fh_fields_check(world, &fh_character_report_fields, state) && fh_check_modes(world, state) &&
           (is_animation((uint32_t)state->animation) ||
            fh_check_range(world, "animation", state->animation, 0, FH_ANIMATION_SLIDE));
}

void fh_character_set_state(fh_world *world, uint32_t index, const character_data *state) {
    character_data *character = &characters_of(world)->characters[index];
    *character = *state;
    character->modes_on = fh_modes_switched_on(&character->settings);
    fh_lay_out_mode_state(world, character);
}
