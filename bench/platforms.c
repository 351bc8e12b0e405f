#include "platforms.h"

#include <math.h>

#define PLATFORMS_IN_A_ROW 10U
#define SPACING 14.0 /* m */
#define SPIN 0.4F    /* rad/s */

/* All slide, a half rise and sink too, and a third turn. */
static platform_pose pose_at(uint32_t index, double time) {
    uint32_t row = index / PLATFORMS_IN_A_ROW;
    double swing = sin(time + index);
    float spin = index % 3 == 0 ? SPIN : 0;
    fh_pos at = {(index % PLATFORMS_IN_A_ROW - 4.5) * SPACING + 2 * swing, 4 + index % 2 * swing,
                 (row - 4.5) * SPACING};
    return (platform_pose){
        .position = at, .rotation = fh_quat_from_axis_angle((fh_vec3){0, 1, 0}, (double)spin * time), .spin = spin};
}

platform_pose *platform_poses(uint32_t count, uint32_t ticks) {
    platform_pose *poses = allocate((size_t)count * (ticks + 1), sizeof *poses);
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        for (uint32_t i = 0; i < count; i++) {
            platform_pose now = pose_at(i, tick * (double)BENCH_DT);
            fh_pos before = pose_at(i, (tick - 1.0) * (double)BENCH_DT).position;
            now.velocity = (fh_vec3){(float)(now.position.x - before.x) / BENCH_DT,
                                     (float)(now.position.y - before.y) / BENCH_DT, 0};
            poses[tick * count + i] = now;
        }
    }
    return poses;
}

fh_pos *platform_spawns(const platform_pose *poses, uint32_t count) {
    const fh_vec3 size = BENCH_PLATFORM_SIZE;
    fh_pos *spawns = allocate(count, sizeof *spawns);
    for (uint32_t i = 0; i < count; i++) {
        spawns[i] = poses[i].position;
        spawns[i].y += (double)size.y / 2 + 0.01;
    }
    return spawns;
}
