/* Foothold, a 3D character controller. This header brings in all the others.
 *
 * Units are metres, seconds and radians. The frame is right-handed, and +Y is up unless a mover says otherwise. */
#ifndef FOOTHOLD_FOOTHOLD_H
#define FOOTHOLD_FOOTHOLD_H

#include "foothold/base.h"
#include "foothold/camera.h"
#include "foothold/character.h"
#include "foothold/clock.h"
#include "foothold/debug.h"
#include "foothold/fields.h"
#include "foothold/level.h"
#include "foothold/math.h"
#include "foothold/mode.h"
#include "foothold/mover.h"
#include "foothold/names.h"
#include "foothold/net.h"
#include "foothold/platform.h"
#include "foothold/query.h"
#include "foothold/route.h"
#include "foothold/snapshot.h"
#include "foothold/start.h"
#include "foothold/survey.h"
#include "foothold/trigger.h"
#include "foothold/world.h"

/* The sizes of all the structs, added up. They only ever grow, so no two changes cancel. */
#define FH_STRUCT_BYTES                                                                                                \
    (sizeof(fh_allocator) + sizeof(fh_camera_settings) + sizeof(fh_camera_view) + sizeof(fh_camera) +                  \
     sizeof(fh_stick) + sizeof(fh_character_id) + sizeof(fh_walk_settings) + sizeof(fh_air_settings) +                 \
     sizeof(fh_jump_settings) + sizeof(fh_jump_arc) + sizeof(fh_climb_settings) + sizeof(fh_swim_settings) +           \
     sizeof(fh_fly_settings) + sizeof(fh_respawn_settings) + sizeof(fh_animation_settings) +                           \
     sizeof(fh_character_settings) + sizeof(fh_character_def) + sizeof(fh_character_input) + sizeof(fh_wall) +         \
     sizeof(fh_character_state) + sizeof(fh_character_events) + sizeof(fh_clock) + sizeof(fh_debug_item) +             \
     sizeof(fh_debug_draw) + sizeof(fh_field) + sizeof(fh_vec3) + sizeof(fh_pos) + sizeof(fh_quat) +                   \
     sizeof(fh_mover_settings) + sizeof(fh_mover_def) + sizeof(fh_ground) + sizeof(fh_contact) +                       \
     sizeof(fh_mover_state) + sizeof(fh_move) + sizeof(fh_move_result) + sizeof(fh_filter) + sizeof(fh_ray) +          \
     sizeof(fh_sphere) + sizeof(fh_capsule) + sizeof(fh_hit) + sizeof(fh_box) + sizeof(fh_probe) +                     \
     sizeof(fh_probe_surface) + sizeof(fh_probe_result) + sizeof(fh_hull) + sizeof(fh_overlap) + sizeof(fh_mismatch) + \
     sizeof(fh_trigger_event) + sizeof(fh_shape_id) + sizeof(fh_collider_id) + sizeof(fh_mover_id) +                   \
     sizeof(fh_world_def) + sizeof(fh_mesh_def) + sizeof(fh_hull_def) + sizeof(fh_box_def) +                           \
     sizeof(fh_height_field_def) + sizeof(fh_shape_info) + sizeof(fh_triangle) + sizeof(fh_surface) +                  \
     sizeof(fh_collider_settings) + sizeof(fh_collider_def) + sizeof(fh_collider_state) +                              \
     sizeof(fh_momentum_settings) + sizeof(fh_parkour_settings) + sizeof(fh_mode_step) + sizeof(fh_motion) +           \
     sizeof(fh_mode_def) + sizeof(fh_survey_platform) + sizeof(fh_survey_def) + sizeof(fh_survey_info) +               \
     sizeof(fh_place) + sizeof(fh_link) + sizeof(fh_off_mesh_link) + sizeof(fh_finding) + sizeof(fh_goal) +            \
     sizeof(fh_follower) + sizeof(fh_steering) + sizeof(fh_level_collider) + sizeof(fh_level_info) +                   \
     sizeof(fh_level_placement) + sizeof(fh_named_node) + sizeof(fh_node_role) + sizeof(fh_pose) +                     \
     sizeof(fh_platform_motion) + sizeof(fh_start_def) + sizeof(fh_start) + sizeof(fh_net_stats) +                     \
     sizeof(fh_server_def) + sizeof(fh_server_event) + sizeof(fh_player_state) + sizeof(fh_server_state) +             \
     sizeof(fh_client_def) + sizeof(fh_client_state) + sizeof(fh_drawn_pose) + sizeof(fh_client_event) +               \
     sizeof(fh_desync) + sizeof(fh_world_triangle) + sizeof(fh_route_rules) + sizeof(fh_path_corner) +                 \
     sizeof(fh_route_path))

#endif
