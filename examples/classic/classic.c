#include "classic.h"

#include <math.h>

#define GRAVITY 0.0005F
#define FASTEST_FALL 0.5F
#define JUMP_SPEED 0.05F
#define ACCELERATION 0.0005F
#define SLOPE_DRAG 0.00045F
#define TOP_SPEED 0.02F
#define DAMPING 1.033F
#define STOPPED_SQUARED 1e-7F
#define RUN_THRESHOLD 0.001F
#define CEILING_COSINE 0.5F
#define KILL_HEIGHT (-20)
#define MAX_OVERLAPS 8

static const fh_vec3 UP = {0, 1, 0};
static const fh_vec3 HITBOX = {1.275F, 1.875F, 1.172F};

static float level_length(fh_vec3 v) { return sqrtf(v.x * v.x + v.z * v.z); }
static fh_vec3 scale_level(fh_vec3 v, float s) { return (fh_vec3){v.x * s, v.y, v.z * s}; }
static fh_pos moved(fh_pos p, fh_vec3 by) { return (fh_pos){p.x + by.x, p.y + by.y, p.z + by.z}; }

static fh_box hitbox_of(const classic_player *p) {
    return (fh_box){moved(p->feet, (fh_vec3){0, HITBOX.y / 2, 0}), fh_quat_from_axis_angle(UP, p->yaw), HITBOX};
}

/* 1. Returns the slope's normal. */
static fh_vec3 find_ground(classic_player *p, const fh_world *world) {
    fh_probe probe = fh_default_probe();
    probe.box = hitbox_of(p);
    probe.pattern = FH_PROBE_FOUR_RAYS;
    probe.spread = 0.75F;
    probe.min_distance = p->in_air ? -0.5F : -1;
    probe.max_distance = 0.1F;
    fh_probe_result ground;
    bool hit = fh_world_probe_ground(world, &probe, NULL, &ground) == FH_OK;
    bool was_in_air = p->in_air;
    if (was_in_air) {
        p->velocity.y = fmaxf(p->velocity.y - GRAVITY, -FASTEST_FALL);
    }
    p->in_air = !hit || p->velocity.y > 0;
    if (p->in_air) {
        return UP;
    }
    p->feet.y = ground.center.point.y;
    p->velocity.y = 0;
    return was_in_air ? UP : ground.mean.normal;
}

/* 2. Returns the direction to go in. */
static fh_vec3 read_input(classic_player *p, classic_keys keys) {
    if (keys.jump && !p->jump_was_down && !p->in_air) {
        p->in_air = true;
        p->velocity.y += JUMP_SPEED;
    }
    p->jump_was_down = keys.jump;
    return fh_camera_relative_move(keys.camera_forward, UP,
                                   (fh_stick){(float)(keys.d - keys.a), (float)(keys.w - keys.s)});
}

/* 3. */
static void apply_velocity(classic_player *p, fh_vec3 input, fh_vec3 slope) {
    fh_vec3 v = p->velocity;
    float uphill = level_length(v) > 0 ? fminf(0, (v.x * slope.x + v.z * slope.z) / level_length(v)) : 0;
    v.x += input.x * (ACCELERATION + SLOPE_DRAG * uphill);
    v.z += input.z * (ACCELERATION + SLOPE_DRAG * uphill);
    if (level_length(input) > 0) {
        p->yaw = fh_atan2(v.x, v.z);
    }
    if (level_length(v) > TOP_SPEED) {
        v = scale_level(v, TOP_SPEED / level_length(v));
    }
    p->feet = moved(p->feet, v);
    v = scale_level(v, 1 / DAMPING);
    p->velocity = v.x * v.x + v.z * v.z < STOPPED_SQUARED ? scale_level(v, 0) : v;
}

/* 4. Meshes never stop it. */
static void leave_hulls(classic_player *p, const fh_world *world) {
    fh_filter hulls = fh_default_filter();
    hulls.kinds = FH_QUERY_HULLS | FH_QUERY_BOXES;
    fh_box hitbox = hitbox_of(p);
    fh_overlap overlaps[MAX_OVERLAPS];
    uint32_t count = 0;
    fh_world_overlap_box(world, &hitbox, UP, &hulls, overlaps, MAX_OVERLAPS, &count);
    for (uint32_t i = 0; i < count; i++) {
        fh_vec3 way_out = overlaps[i].translation;
        p->feet = moved(p->feet, way_out);
        if (p->in_air && -way_out.y >= CEILING_COSINE * overlaps[i].depth) {
            p->velocity.y = fminf(p->velocity.y, 0);
        }
        if (p->in_air && level_length(way_out) > 0) {
            p->velocity = scale_level(p->velocity, 0);
        }
    }
}

/* 5. */
static void animate(classic_player *p) {
    static const float phase_per_tick[] = {[FH_ANIMATION_IDLE] = 0.001F,
                                           [FH_ANIMATION_RUN] = 0.005F,
                                           [FH_ANIMATION_JUMP] = 0.006F,
                                           [FH_ANIMATION_FALL] = 0.01F};
    p->phase += phase_per_tick[p->animation];
    fh_animation next = level_length(p->velocity) > RUN_THRESHOLD ? FH_ANIMATION_RUN : FH_ANIMATION_IDLE;
    if (p->in_air) {
        bool jump_is_over = p->animation == FH_ANIMATION_FALL || (p->animation == FH_ANIMATION_JUMP && p->phase >= 1);
        next = jump_is_over ? FH_ANIMATION_FALL : FH_ANIMATION_JUMP;
    }
    p->phase = next == p->animation ? p->phase - floorf(p->phase) : next == FH_ANIMATION_JUMP ? 0.1F : 0;
    p->animation = next;
}

void classic_tick(classic_player *player, const fh_world *world, classic_keys keys) {
    fh_vec3 slope = find_ground(player, world);
    apply_velocity(player, read_input(player, keys), slope);
    leave_hulls(player, world);
    animate(player);
    /* 6. */
    if (player->feet.y < KILL_HEIGHT) {
        player->feet = (fh_pos){0, 0, 0};
        player->velocity = (fh_vec3){0, 0, 0};
    }
}
