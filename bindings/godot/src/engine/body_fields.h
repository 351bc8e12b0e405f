/* The private members of Godot's CharacterBody3D.
 *
 * GDScript binds a call on a variable of that type straight to Godot's own method, which no subclass can replace. So
 * that those calls are right, each move writes its result where those methods read it. Godot does not promise this
 * layout, so it is tested through the class's public methods before it is used. */
#ifndef FOOTHOLD_GODOT_BODY_FIELDS_H
#define FOOTHOLD_GODOT_BODY_FIELDS_H

#include "engine/engine.h"

#define MOST_SLIDES (FH_MAX_CONTACTS + 1)
/* Godot counts a slope that is this many radians over floor_max_angle as within it. */
#define FLOOR_ANGLE_TOLERANCE 0.01F

enum {
    MOTION_GROUNDED,
    MOTION_FLOATING
};

enum {
    LEAVE_ADD_VELOCITY,
    LEAVE_ADD_UPWARD_VELOCITY,
    LEAVE_DO_NOTHING
};

/* Godot publishes these two, as PhysicsServer3DExtensionMotionCollision and PhysicsServer3DExtensionMotionResult. */
typedef struct motion_collision {
    fh_vec3 position, normal, collider_velocity, collider_angular_velocity;
    float depth;
    int32_t local_shape;
    uint64_t collider_id, collider;
    int32_t collider_shape;
} motion_collision;

typedef struct motion_result {
    fh_vec3 travel, remainder;
    float depth, safe_fraction, unsafe_fraction;
    motion_collision collisions[32];
    int32_t collision_count;
} motion_result;

typedef struct body_fields {
    uint32_t of_parent; /* GCC and Clang begin the members in the padding at the end of the parent class. */
    float margin;
    int32_t motion_mode, platform_on_leave;
    bool floor, wall, ceiling, unused;
    bool floor_constant_speed, floor_stop_on_slope, floor_block_on_wall, slide_on_ceiling;
    int32_t max_slides, platform_layer;
    uint64_t platform_rid, platform_object_id;
    uint32_t platform_floor_layers, platform_wall_layers;
    float floor_snap_length, floor_max_angle, wall_min_slide_angle;
    fh_vec3 up, velocity, floor_normal, wall_normal, ceiling_normal, last_motion;
    fh_vec3 platform_velocity, platform_angular_velocity, platform_ceiling_velocity;
    fh_vec3 previous_position, real_velocity;
    gd_packed slides; /* Of motion_result. Godot's vectors of all types count references alike. */
} body_fields;

/* Null, with one message, if this Godot lays the class out in another way. */
body_fields *body_fields_of(gd_object *body);
/* Room for MOST_SLIDES results. Release it as a PackedByteArray. */
gd_packed new_slides(void);
/* Has the body report the first `count` results of `slides`, which it then shares. */
void show_slides(body_fields *fields, const gd_packed *slides, uint32_t count);

#endif
