/* The field tables of a character, and how a snapshot's state gets into one. */
#ifndef FOOTHOLD_CHARACTER_FIELDS_H
#define FOOTHOLD_CHARACTER_FIELDS_H

#include "character/character.h"
#include "core/field.h"

extern const field_table fh_character_settings_fields; /* Of fh_character_settings, but for its mover's. */
extern const field_table fh_character_input_fields;    /* Of fh_character_input. */
extern const field_table fh_character_state_fields;    /* Of character_data: what the next tick depends on. */
/* Of character_data: what its last step reported. A character's snapshot has it only if it fits. */
extern const field_table fh_character_report_fields;

/* `state` is the character as it is, with all that has a row replaced. */
bool fh_character_check_state(fh_world *world, const character_data *state);
void fh_character_set_state(fh_world *world, uint32_t index, const character_data *state);

#endif
