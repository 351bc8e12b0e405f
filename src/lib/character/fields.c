/* A row for each of a character's settings and inputs and each piece of its state. core/row.h says how to write one.
 * The defaults are the reference controller's tuning. */
#include "character/fields.h"

#include "core/row.h"

#define SETTING(member, key) FIELD(fh_character_settings, member), .scene_key = (key)
#define INPUT(member) FIELD(fh_character_input, member)
#define STATE(member) FIELD(character_data, member)
#define ON_WALL WHEN(character_data, on_wall)
#define HAS_BUILT_IN WHEN(character_data, has_built_in_state)
#define DELAY SECONDS(0, 1e5)
#define CLIP SECONDS(1e-3, 1e5)
#define TIMER SECONDS(-LONG_AGO, LONG_AGO)
#define SPEED_SCALE RANGE(0, 10)
#define OWN_VELOCITY VELOCITY(FASTEST_OWN_SPEED)

static const field_row SETTINGS[] = {
    {SETTING(walk.speed, "speed"), SPEED, USUAL(3.756), SINCE(1, 3.756)},
    {SETTING(walk.response_time, "response_time"), DELAY, USUAL(0.128), SINCE(1, 0.128)},
    {SETTING(walk.slope_drag, "slope_drag"), RANGE(0, 1), USUAL(0.9), SINCE(1, 0.9)},
    {SETTING(walk.stop_speed, "stop_speed"), SPEED, USUAL(0.076), SINCE(1, 0.076)},
    {SETTING(walk.max_speed, "max_speed"), SPEED, USUAL((double)FH_MAX_SPEED), SINCE(1, 10000)},
    {SETTING(walk.turn_speed, "turn_speed"), TURN_SPEED(1e6), SINCE(1, 0)},
    {SETTING(walk.sprint_speed_scale, "sprint_speed_scale"), SPEED_SCALE, USUAL(1.6), SINCE(1, 1.6)},
    {SETTING(walk.crouch_speed_scale, "crouch_speed_scale"), SPEED_SCALE, USUAL(0.5), SINCE(1, 0.5)},
    {SETTING(walk.knockback_time, "knockback_time"), DELAY, USUAL(0.2), SINCE(1, 0.2)},
    {SETTING(walk.ledge_guard, "ledge_guard"), SINCE(1, false)},
    {SETTING(air.gravity, "gravity"), ACCELERATION(1e6), USUAL(28.8), SINCE(1, 28.8)},
    {SETTING(air.max_fall_speed, "max_fall_speed"), SPEED, USUAL(120), SINCE(1, 120)},
    {SETTING(air.response_time, "air_response_time"), DELAY, USUAL(0.128), SINCE(1, 0.128)},
    {SETTING(air.wall_stop, "air_wall_stop"), SINCE(1, false)},
    {SETTING(jump.speed, "jump_speed"), SPEED, USUAL(12), SINCE(1, 12)},
    {SETTING(jump.coyote_time, "coyote_time"), DELAY, USUAL(0.1), SINCE(1, 0.1)},
    {SETTING(jump.buffer_time, "jump_buffer"), DELAY, USUAL(0.1), SINCE(1, 0.1)},
    {SETTING(jump.cut, "jump_cut"), RANGE(0, 1), USUAL(1), SINCE(1, 1)},
    {SETTING(jump.air_jumps, "air_jumps"), ANY_WHOLE, SINCE(1, 0)},
    {SETTING(climb.speed, "climb_speed"), SPEED, USUAL(2), SINCE(1, 2)},
    {SETTING(swim.speed, "swim_speed"), SPEED, USUAL(2.2), SINCE(1, 2.2)},
    {SETTING(swim.response_time, "swim_response_time"), DELAY, USUAL(0.3), SINCE(1, 0.3)},
    {SETTING(swim.float_speed, "float_speed"), SPEED, USUAL(1), SINCE(1, 1)},
    {SETTING(fly.speed, "fly_speed"), SPEED, USUAL(6), SINCE(1, 6)},
    {SETTING(fly.response_time, "fly_response_time"), DELAY, USUAL(0.25), SINCE(1, 0.25)},
    {SETTING(respawn.enabled, "respawn"), SINCE(1, false)},
    {SETTING(respawn.kill_height, "kill_height"), METRES(-DBL_MAX, DBL_MAX), USUAL(-20), SINCE(1, -20)},
    {SETTING(animation.idle_time, "idle_time"), LOOKS, CLIP, USUAL(4.17), SINCE(1, 4.17)},
    {SETTING(animation.run_time, "run_time"), LOOKS, CLIP, USUAL(0.833), SINCE(1, 0.833)},
    {SETTING(animation.jump_time, "jump_time"), LOOKS, CLIP, USUAL(0.694), SINCE(1, 0.694)},
    {SETTING(animation.fall_time, "fall_time"), LOOKS, CLIP, USUAL(0.417), SINCE(1, 0.417)},
    {SETTING(animation.crouch_time, "crouch_time"), LOOKS, CLIP, USUAL(2), SINCE(1, 2)},
    {SETTING(animation.sneak_time, "sneak_time"), LOOKS, CLIP, USUAL(1.2), SINCE(1, 1.2)},
    {SETTING(animation.climb_time, "climb_time"), LOOKS, CLIP, USUAL(0.8), SINCE(1, 0.8)},
    {SETTING(animation.swim_time, "swim_time"), LOOKS, CLIP, USUAL(1.4), SINCE(1, 1.4)},
    {SETTING(animation.fly_time, "fly_time"), LOOKS, CLIP, USUAL(1.6), SINCE(1, 1.6)},
    {SETTING(animation.run_threshold, "run_threshold"), LOOKS, SPEED, USUAL(0.24), SINCE(1, 0.24)},
    {SETTING(animation.run_follows_speed, "run_follows_speed"), LOOKS, SINCE(1, false)},
    {SETTING(air.acceleration, "air_acceleration"), ACCELERATION(1e6), SINCE(2, 0)},
    {SETTING(air.control_speed, "air_control_speed"), SPEED, SINCE(2, 0)},
    {SETTING(air.knockback_time, "air_knockback_time"), DELAY, SINCE(2, 0)},
    {SETTING(air.steps, "air_steps"), SINCE(2, false)},
    {SETTING(air.crouch_lifts_feet, "crouch_lifts_feet"), SINCE(2, false)},
    {SETTING(momentum.walls_take_speed, "walls_take_speed"), USUAL(true), SINCE(2, false)},
    {SETTING(momentum.keep_slide_speed, "keep_slide_speed"), SINCE(2, false)},
    {SETTING(momentum.slope_acceleration, "slope_acceleration"), SPEED_SCALE, SINCE(2, 0)},
    {SETTING(momentum.ramp_launch_speed, "ramp_launch_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.mantle_height, "mantle_height"), METRES(0, 10 * FH_MAX_HEIGHT), SINCE(2, 0)},
    {SETTING(parkour.mantle_speed, "mantle_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.ledge_hang, "ledge_hang"), SINCE(2, false)},
    {SETTING(parkour.shimmy_speed, "shimmy_speed"), SPEED, USUAL(1), SINCE(2, 1)},
    {SETTING(parkour.wall_jump_speed, "wall_jump_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.wall_slide_speed, "wall_slide_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.wall_run_speed, "wall_run_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.wall_run_duration, "wall_run_duration"), DELAY, USUAL(1.5), SINCE(2, 1.5)},
    {SETTING(parkour.wall_run_gravity_scale, "wall_run_gravity_scale"), RANGE(0, 1), USUAL(0.05), SINCE(2, 0.05)},
    {SETTING(parkour.slide_speed, "slide_speed"), SPEED, SINCE(2, 0)},
    {SETTING(parkour.slide_friction, "slide_friction"), ACCELERATION(1e6), USUAL(4), SINCE(2, 4)},
    {SETTING(animation.mantle_time, "mantle_time"), LOOKS, DELAY, USUAL(0.6), SINCE(2, 0.6)},
    {SETTING(animation.hang_time, "hang_time"), LOOKS, DELAY, USUAL(2), SINCE(2, 2)},
    {SETTING(animation.shimmy_time, "shimmy_time"), LOOKS, DELAY, USUAL(0.8), SINCE(2, 0.8)},
    {SETTING(animation.wall_jump_time, "wall_jump_time"), LOOKS, DELAY, USUAL(0.4), SINCE(2, 0.4)},
    {SETTING(animation.wall_slide_time, "wall_slide_time"), LOOKS, DELAY, USUAL(1), SINCE(2, 1)},
    {SETTING(animation.wall_run_time, "wall_run_time"), LOOKS, DELAY, USUAL(0.6), SINCE(2, 0.6)},
    {SETTING(animation.slide_time, "slide_time"), LOOKS, DELAY, USUAL(1), SINCE(2, 1)},
};

/* Users write {.move = ...}, so every default here is zero. */
static const field_row INPUTS[] = {
    {INPUT(move), WITHIN(1e12), SINCE(1, 0)},
    {INPUT(facing), WITHIN(1e12), SINCE(1, 0)},
    {INPUT(jump), SINCE(1, false)},
    {INPUT(crouch), SINCE(1, false)},
    {INPUT(sprint), SINCE(1, false)},
    {INPUT(drop_through), SINCE(1, false)},
    {INPUT(fly), SINCE(1, false)},
    {INPUT(root_motion), CHOICE(FH_ROOT_MOTION_FULL, "off level full"), SINCE(1, 0)},
    {INPUT(root_displacement), METRES(-FH_MAX_DISPLACEMENT, FH_MAX_DISPLACEMENT), SINCE(1, 0)},
    {INPUT(owns_velocity), SINCE(2, false)},
    {INPUT(gravity_scale), WITHIN(LARGEST_GRAVITY_SCALE), SINCE(2, 0)},
    {INPUT(buttons), BITS, SINCE(2, 0)},
    {INPUT(axes), WITHIN(1e12), SINCE(2, 0)},
    {INPUT(no_gravity), SINCE(3, false)},
};

static const field_row MODE_SLOT[] = {
    {FIELD(mode_slot, key), ANY_WHOLE, SINCE(2, 0)},
    {FIELD(mode_slot, size), RANGE(1, UINT16_MAX), SINCE(2, 8)},
};

ITEM_TABLE(MODE_SLOT_FIELDS, MODE_SLOT);

static const field_row MODE_WORD[] = {
    {FIELD(mode_word, bytes), RANGE(0, UINT8_MAX), SINCE(3, 0)},
};

ITEM_TABLE(MODE_WORD_FIELDS, MODE_WORD);

/* Version 2 has the built-in modes' state as one block, with no slots. */
typedef uint8_t parkour_block[96];
_Static_assert(sizeof(parkour_block) <= MAX_BUILT_IN_STATE, "the block is read into built_in_state");

static const field_row STATES[] = {
    {STATE(locomotion), RANGE(0, FH_LOCOMOTION_CUSTOM), SINCE(1, 0)},
    {STATE(velocity), OWN_VELOCITY, SINCE(1, 0)},
    {STATE(knockback), OWN_VELOCITY, SINCE(1, 0)},
    {STATE(world_velocity), ANY_VELOCITY, SINCE(1, 0)},
    {STATE(facing), UNIT_VECTOR, SINCE(1, 0, 0, 1)},
    {STATE(since_ground), TIMER, SINCE(1, 0)},
    {STATE(since_press), TIMER, SINCE(1, 1e6)},
    {STATE(air_jumps_used), ANY_WHOLE, SINCE(1, 0)},
    {STATE(jump_was_held), SINCE(1, false)},
    {STATE(may_cut_jump), SINCE(1, false)},
    {STATE(met_floor), SINCE(1, false)},
    {STATE(left_ladder), SINCE(1, false)},
    {STATE(was_at_wall), SINCE(1, false)},
    {STATE(was_at_ceiling), SINCE(1, false)},
    {STATE(was_crushed), SINCE(1, false)},
    {STATE(launched), SINCE(1, false)},
    {STATE(animation), LOOKS, RANGE(0, FH_ANIMATION_LAST_CUSTOM), SINCE(1, 0)},
    {STATE(animation_phase), LOOKS, RANGE(0, 1), SINCE(1, 0)},
    {STATE(respawn_point), PLACE, SINCE(1, 0)},
    {STATE(on_wall), SINCE(2, false)},
    {STATE(wall.collider), ON_WALL, SINCE(2, 0)},
    {STATE(wall.mover), ON_WALL, SINCE(2, 0)},
    {STATE(wall.material), RANGE(0, UINT16_MAX), ON_WALL, SINCE(2, 0)},
    {STATE(wall.normal), WITHIN(2), ON_WALL, SINCE(2, 0)},
    {STATE(buttons_held), BITS, SINCE(2, 0)},
    {STATE(mode), ANY_WHOLE, SINCE(2, 0)},
    {STATE(mode_time), SECONDS(0, LONG_AGO), SINCE(2, 0)},
    {STATE(has_built_in_state), SINCE(2, false)},
    {MIGRATED("parkour_state", parkour_block, 2, character_data, built_in_state), HAS_BUILT_IN, SINCE(2, 0)},
    {LIST(character_data, mode_slots, mode_slot_count, MODE_SLOT_FIELDS), SINCE(2, 0)},
    {STATE(mode_state), RANGE(0, UINT8_MAX), WHEN(character_data, mode_slot_count), SINCE(2, 0)},
    {STATE(strain), OWN_VELOCITY, SINCE(3, 0)},
    {STATE(steep_face), WITHIN(2), SINCE(3, 0)},
    {LIST(character_data, built_in_slots, built_in_slot_count, MODE_SLOT_FIELDS), HAS_BUILT_IN, SINCE(3, 0)},
    {LIST(character_data, built_in_state, built_in_word_count, MODE_WORD_FIELDS), HAS_BUILT_IN, SINCE(3, 0)},
};

static const field_row REPORT[] = {
    {STATE(events), BITS, SINCE(2, 0)},
    {STATE(impact_speed), ANY_FLOAT, SINCE(2, 0)},
};

SETTINGS_TABLE(fh_character_settings_fields, SETTINGS, "");
STATE_TABLE(fh_character_input_fields, INPUTS);
STATE_TABLE(fh_character_state_fields, STATES);
STATE_TABLE(fh_character_report_fields, REPORT);

bool fh_character_check_input(fh_world *world, const fh_character_input *input) {
    return fh_fields_check(world, &fh_character_input_fields, input);
}
