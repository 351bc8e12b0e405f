/* A row for each of a mover's settings and each piece of its state. core/row.h says how to write one. */
#include "mover/fields.h"

#include "core/row.h"

/* The names are those within a character's settings. */
#define PREFIX "mover."
#define SETTING(member, key) NAMED_FIELD(PREFIX #member, fh_mover_settings, member), .scene_key = (key)
#define STATE(member) FIELD(mover_data, member)
#define ON_GROUND WHEN(mover_data, ground.kind)
#define LENGTH METRES(0, FH_MAX_HEIGHT)
#define TRIANGLE RANGE(0, FH_MAX_TRIANGLES)

static const field_row SETTINGS[] = {
    {SETTING(radius, "radius"), METRES(FH_MIN_RADIUS, FH_MAX_HEIGHT / 2), USUAL(0.3), SINCE(1, 0.3)},
    {SETTING(height, "height"), METRES(2 * FH_MIN_RADIUS, FH_MAX_HEIGHT), USUAL(1.8), SINCE(1, 1.8)},
    {SETTING(crouch_scale, "crouch_scale"), RANGE(0, 1), USUAL(0.55), SINCE(1, 0.55)},
    {SETTING(up, "up"), DIRECTION, USUAL(0, 1, 0), SINCE(1, 0, 1, 0)},
    {SETTING(max_slope, "max_slope"), RADIANS(0, FH_PI / 2), USUAL(50 * FH_PI / 180), SINCE(1, 0.87266463)},
    {SETTING(step_height, "step_height"), LENGTH, USUAL(0.35), SINCE(1, 0.35)},
    {SETTING(snap_distance, "snap_distance"), LENGTH, USUAL(0.4), SINCE(1, 0.4)},
    {SETTING(layers, "layers"), BITS, USUAL(1), SINCE(1, 1)},
    {SETTING(mask, "mask"), BITS, USUAL(FH_ALL_LAYERS), SINCE(1, 0xFFFFFFFF)},
    {SETTING(flat_footed, "flat_footed"), SINCE(1, false)},
    {SETTING(collide_movers, "collide_characters"), USUAL(true), SINCE(1, false)},
    {SETTING(soft_contact, "soft_contact"), SINCE(1, false)},
    {SETTING(puppet, "puppet"), SINCE(1, false)},
    {SETTING(weight, "weight"), RANGE(LEAST_WEIGHT, 1e9), USUAL(1), SINCE(2, 1)},
    {SETTING(carries_characters, "carries_characters"), SINCE(2, false)},
    {SETTING(gives_way, "gives_way"), USUAL(true), SINCE(2, false)},
};

static const field_row CRUSH_ROWS[] = {
    {FIELD(crush, collider), NEEDED, SINCE(1, 0)},
    {FIELD(crush, triangle), TRIANGLE, SINCE(1, 0)},
    {FIELD(crush, point), ANY_OFFSET, SINCE(1, 0)},
    {FIELD(crush, normal), UNIT_VECTOR, SINCE(1, 0)},
};
ITEM_TABLE(CRUSH, CRUSH_ROWS);

static const field_row VISIT_ROWS[] = {
    {FIELD(trigger_visit, trigger), KEY_IN(trigger_visit, key), SINCE(1, 0)},
    {FIELD(trigger_visit, inside), SINCE(2, true)},
    {FIELD(trigger_visit, crossings), ANY_WHOLE, SINCE(2, 0)},
};
ITEM_TABLE(VISIT, VISIT_ROWS);

static const field_row STATES[] = {
    {STATE(position), PLACE, SINCE(1, 0)},
    {STATE(height), LENGTH, SINCE_LIKE(1, mover_data, settings.height)},
    {STATE(placed), SINCE(1, false)},
    {STATE(hindered), SINCE(1, false)},
    {STATE(ground.kind), RANGE(0, FOOTING_WEDGE), SINCE(1, 1)},
    {STATE(ground_id), NEEDED, ON_GROUND, SINCE(1, 0)},
    {STATE(ground.triangle), TRIANGLE, ON_GROUND, SINCE(1, 0)},
    {STATE(ground.normal), UNIT_VECTOR, ON_GROUND, SINCE(1, 0, 1, 0)},
    {STATE(ground.face), UNIT_VECTOR, ON_GROUND, SINCE_LIKE(1, mover_data, ground.normal)},
    {STATE(ground.point), ANY_OFFSET, ON_GROUND, SINCE(1, 0)},
    {STATE(ground.base), ANY_OFFSET, ON_GROUND, SINCE_LIKE(1, mover_data, ground.point)},
    {STATE(carried_velocity), ANY_VELOCITY, SINCE(1, 0)},
    {STATE(unreported.turn), ANY_FLOAT, SINCE(1, 0)},
    {LIST(mover_data, crushes, crush_count, CRUSH), SINCE(1, 0)},
    {LIST(mover_data, triggers.visits, triggers.count, VISIT), SINCE(1, 0)},
    {STATE(triggers.overflowed), SINCE(2, false)},
    {STATE(ground_mover), ON_GROUND, SINCE(2, 0)},
    {STATE(carrier), SINCE(2, 0)},
    {STATE(attached_to), SINCE(2, 0)},
    {STATE(pace), ANY_VELOCITY, SINCE(2, 0)},
    {STATE(jam.ways_tried), ANY_WHOLE, SINCE(2, 0)},
    {STATE(unreported.step), ANY_FLOAT, SINCE(2, 0)},
    {STATE(unreported.stepped), SINCE(2, false)},
    {STATE(jam.held_up), RANGE(0, 1), SINCE(3, 0)},
    {STATE(jam.cornered), SECONDS(-10, 10), SINCE(3, 0)},
    {STATE(has_seat), SINCE(3, false)},
    {STATE(seat), PLACE, WHEN(mover_data, has_seat), SINCE_LIKE(3, mover_data, position)},
    {STATE(own_velocity), ANY_VELOCITY, SINCE(3, 0)},
};

static const field_row CAPSULE[] = {
    {FIELD(capsule_data, feet), PLACE, SINCE_LIKE(1, mover_data, position)},
    {FIELD(capsule_data, up), UNIT_VECTOR, SINCE(1, 0, 1, 0)},
    {FIELD(capsule_data, height), LENGTH, SINCE_LIKE(1, mover_data, height)},
};

static const field_row CONTACT_ROWS[] = {
    {FIELD(fh_contact, kind), RANGE(0, FH_CONTACT_CEILING), SINCE(2, 0)},
    {FIELD(fh_contact, collider), SINCE(2, 0)},
    {FIELD(fh_contact, mover), SINCE(2, 0)},
    {FIELD(fh_contact, triangle), ANY_WHOLE, SINCE(2, 0)},
    {FIELD(fh_contact, material), RANGE(0, UINT16_MAX), SINCE(2, 0)},
    {FIELD(fh_contact, point), ANY_OFFSET, SINCE(2, 0)},
    {FIELD(fh_contact, normal), WITHIN(2), SINCE(2, 0)},
    {FIELD(fh_contact, closing_speed), ANY_FLOAT, SINCE(2, 0)},
};
ITEM_TABLE(CONTACT, CONTACT_ROWS);

static const field_row REPORT[] = {
    {STATE(tick.shift), ANY_OFFSET, SINCE(1, 0)},
    {STATE(displacement), ANY_OFFSET, SINCE(2, 0)},
    {STATE(stepped_height), ANY_FLOAT, SINCE(2, 0)},
    {STATE(turned), ANY_FLOAT, SINCE(2, 0)},
    {STATE(stepped), SINCE(2, false)},
    {STATE(hit_wall), SINCE(2, false)},
    {STATE(hit_ceiling), SINCE(2, false)},
    {STATE(pad), SINCE(2, 0)},
    {STATE(tick.claim), ANY_OFFSET, SINCE(2, 0)},
    {STATE(push_count), RANGE(0, FH_MAX_CONTACTS), SINCE(2, 0)},
    {LIST(mover_data, contacts, contact_count, CONTACT), SINCE(2, 0)},
    {STATE(tick.progress), RANGE(0, IN_PLACE), SINCE(3, 1)},
    {STATE(tick.asks), WITHIN(2), SINCE(3, 0)},
    {STATE(tick.insists), SINCE(3, false)},
    {STATE(tick.brought), ANY_OFFSET, SINCE(3, 0)},
};

SETTINGS_TABLE(fh_mover_settings_fields, SETTINGS, PREFIX);
STATE_TABLE(fh_mover_state_fields, STATES);
STATE_TABLE(fh_mover_capsule_fields, CAPSULE);
STATE_TABLE(fh_mover_report_fields, REPORT);

fh_mover_def fh_default_mover_def(void) {
    fh_mover_def def = {.key = FH_KEY_AUTO};
    fh_fields_default(&fh_mover_settings_fields, &def.settings);
    return def;
}

bool fh_mover_check_settings(fh_world *world, const fh_mover_settings *settings) {
    return fh_fields_check(world, &fh_mover_settings_fields, settings) &&
           check_float(world, "height", settings->height, 2 * settings->radius, FH_MAX_HEIGHT);
}
