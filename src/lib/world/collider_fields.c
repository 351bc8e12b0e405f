/* A row for each of a collider's settings and each piece of its state. core/row.h says how to write one. */
#include "world/fields.h"

#include "core/row.h"

#define SETTING(member, key) FIELD(fh_collider_settings, member), .scene_key = (key)
#define STATE(member) FIELD(collider_data, member)
#define COORDINATE METRES(-FH_MAX_COORDINATE, FH_MAX_COORDINATE)

static const field_row SETTINGS[] = {
    {SETTING(enabled, "enabled"), USUAL(true), SINCE(1, false)},
    {SETTING(trigger, "trigger"), SINCE(1, false)},
    {SETTING(layers, "layers"), BITS, USUAL(1), SINCE(1, 1)},
    {SETTING(mask, "mask"), BITS, USUAL(FH_ALL_LAYERS), SINCE(1, 0xFFFFFFFF)},
    {SETTING(scale, "scale"), WITHIN(1e6), USUAL(1, 1, 1), SINCE(1, 1, 1, 1)},
    {SETTING(surface.grip, "grip"), RANGE(0, 1e6), USUAL(1), SINCE(1, 1)},
    {SETTING(surface.conveyor, "conveyor"), VELOCITY(FH_MAX_SPEED), SINCE(1, 0)},
    {SETTING(surface.launch, "launch"), VELOCITY(FH_MAX_SPEED), SINCE(1, 0)},
    {SETTING(surface.one_way, "one_way"), SINCE(1, false)},
    {SETTING(surface.standable, "standable"), USUAL(true), SINCE(1, false)},
    {SETTING(surface.material, "material"), RANGE(0, UINT16_MAX), SINCE(1, 0)},
    {SETTING(volume, "volume"), CHOICE(FH_VOLUME_WATER, "none ladder water"), SINCE(1, 0)},
    {SETTING(passive, "passive"), SINCE(2, false)},
};

static const field_row STATES[] = {
    {STATE(now.position), COORDINATE, SINCE(1, 0)},
    {STATE(now.rotation), DIRECTION, SINCE(1, 0, 0, 0, 1)},
    {STATE(moved), SINCE(1, false)},
    {STATE(has_target), SINCE(1, false)},
    {STATE(before.position), COORDINATE, WHEN(collider_data, moved), SINCE_LIKE(1, collider_data, now.position)},
    {STATE(before.rotation), DIRECTION, WHEN(collider_data, moved), SINCE_LIKE(1, collider_data, now.rotation)},
    {STATE(target.position), COORDINATE, WHEN(collider_data, has_target), SINCE_LIKE(1, collider_data, now.position)},
    {STATE(target.rotation), DIRECTION, WHEN(collider_data, has_target), SINCE_LIKE(1, collider_data, now.rotation)},
};

SETTINGS_TABLE(fh_collider_settings_fields, SETTINGS, "");
STATE_TABLE(fh_collider_state_fields, STATES);
