#include "state/snapshot/records.h"

const record_part fh_mover_parts[MOVER_PART_COUNT] = {
    {&fh_mover_settings_fields, offsetof(mover_data, settings), OF_MOVER, false},
    {&fh_mover_state_fields, 0, OF_MOVER, false},
    {&fh_character_settings_fields, offsetof(character_data, settings), OF_CHARACTER, false},
    {&fh_character_input_fields, offsetof(character_data, input), OF_CHARACTER, false},
    {&fh_character_state_fields, 0, OF_CHARACTER, false},
    {&fh_mover_capsule_fields, 0, OF_CAPSULE, true},
    {&fh_mover_report_fields, 0, OF_MOVER, true},
    {&fh_character_report_fields, 0, OF_CHARACTER, true},
};

const record_part fh_collider_parts[COLLIDER_PART_COUNT] = {
    {.table = &fh_collider_settings_fields, .offset = offsetof(collider_data, settings)},
    {.table = &fh_collider_state_fields},
};

const void *fh_part_of(const fh_world *world, uint32_t mover, const record_part *part) {
    if (part->owner == OF_CHARACTER) {
        return has_character(world, mover) ? (const char *)&characters_of(world)->characters[mover] + part->offset
                                           : NULL;
    }
    return part->owner == OF_MOVER ? (const char *)mover_at(world, mover) + part->offset
                                   : (const char *)capsule_at(world, mover);
}

void fh_code_world(codec *c, world_record *record) {
    record->fingerprint = fh_code_whole(c, record->fingerprint);
    record->automatic_collider_keys = fh_code_whole(c, record->automatic_collider_keys);
    record->automatic_mover_keys = fh_code_whole(c, record->automatic_mover_keys);
    record->dt = fh_code_float(c, record->dt);
    codec_require(c, record->dt >= FH_MIN_TIME_STEP && record->dt <= FH_MAX_TIME_STEP, "its time step is out of range");
}
