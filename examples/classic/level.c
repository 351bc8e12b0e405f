#include "classic.h"

#include <math.h>

#define RAMP_TOP 11.547005F /* m: 30 degrees over 20 m */
#define LIFT_DELAY 2.0      /* s */
#define LIFT_TRAVEL 1.5     /* m */
#define LIFT_TIME 1.25      /* s each way */
#define LIFT_REST 0.75      /* s at each end */

static const fh_pos LIFT_START = {-0.5, 3.5, -2};

bool classic_level_create(classic_level *level) {
    static const fh_vec3 corners[] = {{-16, 0, -10}, {-16, 0, 10},        {4, 0, -10},
                                      {4, 0, 10},    {24, RAMP_TOP, -10}, {24, RAMP_TOP, 10}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 6;
    mesh.indices = indices;
    mesh.index_count = 12;
    fh_box_def box = fh_default_box_def();
    box.size = (fh_vec3){1.5F, 0.5F, 1.5F};
    fh_collider_def ground = fh_default_collider_def();
    fh_collider_def lift = fh_default_collider_def();
    lift.position = LIFT_START;
    *level = (classic_level){.world = NULL};
    return fh_world_create(NULL, &level->world) == FH_OK &&
           fh_shape_create_mesh(level->world, &mesh, &ground.shape) == FH_OK &&
           fh_collider_create(level->world, &ground, NULL) == FH_OK &&
           fh_shape_create_box(level->world, &box, &lift.shape) == FH_OK &&
           fh_collider_create(level->world, &lift, &level->lift) == FH_OK;
}

void classic_level_tick(classic_level *level) {
    const double leg = LIFT_TIME + LIFT_REST;
    double time = fmod(fmax((double)++level->tick / CLASSIC_TICK_RATE - LIFT_DELAY, 0), 2 * leg);
    fh_pos position = LIFT_START;
    position.y += LIFT_TRAVEL * (time < leg ? fmin(time / LIFT_TIME, 1) : 1 - fmin((time - leg) / LIFT_TIME, 1));
    /* There are no movers to carry, so the world needs no ticks. */
    fh_collider_teleport(level->world, level->lift, position, fh_quat_identity());
}
