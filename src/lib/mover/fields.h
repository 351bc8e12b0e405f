/* The field tables of a mover, and how a snapshot's state gets into one. */
#ifndef FOOTHOLD_MOVER_FIELDS_H
#define FOOTHOLD_MOVER_FIELDS_H

#include "core/field.h"
#include "mover/mover.h"

extern const field_table fh_mover_settings_fields; /* Of fh_mover_settings. */
extern const field_table fh_mover_state_fields;    /* Of mover_data: what the next tick depends on. */
/* A character's snapshot has these two only if they fit. */
extern const field_table fh_mover_capsule_fields; /* Of capsule_data, with baselines in mover_data. */
extern const field_table fh_mover_report_fields;  /* Of mover_data: what this tick has done so far. */

/* `state` is zeros but for what has a row. `capsule` is where it blocks the others: if null, where it is. */
bool fh_mover_check_state(fh_world *world, const mover_data *state, const capsule_data *capsule);
void fh_mover_set_state(fh_world *world, uint32_t index, const mover_data *state, const capsule_data *capsule);

#endif
