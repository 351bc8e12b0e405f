/* Senses a character, and steers it to a point. */
#include "navigation/pilot.h"

#define LEAST_GRIP 1e-3F
#define LEAST_SPEED 1e-6F /* m/s */
/* It plans to brake at this share of what the response time allows at a standstill. */
#define BRAKING_SHARE 0.8F
/* Near the target it closes this share of the distance in a tick. */
#define CLOSING_SHARE 0.45F
/* A face that is steeper than this is the side of an edge, and not what is stood on. */
#define LEAST_FLOOR_COSINE 0.5F
/* At rest it is slower than this share of its pace. */
#define RESTING_PACE 0.03F
/* To get somewhere is to move by the less of these shares: of its radius, and of what its pace gives in its patience.
 */
#define HEADWAY_RADII 0.125F
#define HEADWAY_PACE 0.08F

static void sense_ground(const nav_map *map, const fh_world *world, const fh_ground *ground, senses *now) {
    fh_collider_settings settings;
    if (fh_collider_get_settings(world, ground->collider, &settings) == FH_OK) {
        now->grip = max_float(settings.surface.grip, LEAST_GRIP);
        now->on_one_way = settings.surface.one_way;
    }
    now->frame = fh_frame_of(map, world, ground->collider);
    now->on_mover = ground->collider.generation == 0;
    now->carried = ground->velocity;
    now->ground_point = ground->point;
    fh_vec3 face = vec_dot(ground->face_normal, now->up) > LEAST_FLOOR_COSINE ? ground->face_normal : now->up;
    now->overhang = vec_reject(vec_along(pos_between(ground->point, now->at), face, -map->scale.radius), now->up);
}

fh_result fh_sense(const nav_map *map, const fh_world *world, fh_character_id character, uint64_t tick, senses *now) {
    fh_character_state state;
    fh_character_events events;
    fh_result result = fh_character_get_state(world, character, &state);
    if (result != FH_OK) {
        return result;
    }
    fh_character_get_events(world, character, &events);
    *now = (senses){.tick = tick,
                    .at = state.position,
                    .up = map->scale.up,
                    .velocity = state.velocity,
                    .knockback = state.knockback,
                    .grip = 1,
                    .real_velocity = state.world_velocity,
                    .events = events.flags,
                    .on_ground = state.on_ground,
                    .swimming = state.locomotion == FH_LOCOMOTION_SWIMMING,
                    .climbing = state.locomotion == FH_LOCOMOTION_CLIMBING,
                    .mantling = state.locomotion == FH_LOCOMOTION_MANTLING,
                    .crouched = state.crouched,
                    .crushed = state.crushed};
    if (map->def.step || !state.on_ground) {
        fh_mover_id mover = {0, 0};
        fh_mover_state body = {0};
        fh_mover_settings settings = map->def.settings.mover;
        fh_character_get_mover(world, character, &mover);
        fh_mover_get_state(world, mover, &body);
        fh_mover_get_settings(world, mover, &settings);
        now->up = vec_unit(settings.up);
        now->carried = body.carried_velocity;
    }
    if (state.on_ground) {
        sense_ground(map, world, &state.ground, now);
    }
    if (state.on_wall && state.wall.collider.generation) {
        now->wall_frame = fh_frame_of(map, world, state.wall.collider);
        now->wall = vec_unit(vec_reject(state.wall.normal, now->up));
    }
    now->crowded = state.wall.mover.generation != 0;
    for (uint32_t i = 0; i < events.contact_count; i++) {
        now->crowded = now->crowded || events.contacts[i].mover.generation;
    }
    return FH_OK;
}

fh_vec3 fh_offset_to(const nav_map *map, const senses *now, const target *to) {
    fh_vec3 offset = pos_between(now->at, fh_frame_to_world(map, to->frame, now->tick, to->point));
    return now->swimming && to->with_depth ? offset : vec_reject(offset, now->up);
}

/* How it moves in the target's frame apart from its own velocity. */
static fh_vec3 drift_of(const senses *now, const target *to) {
    return vec_reject(to->frame == FIXED_FRAME ? vec_add(now->knockback, now->carried) : now->knockback, now->up);
}

static float pace_of(const nav_map *map, const senses *now, uint32_t buttons) {
    const fh_character_settings *settings = &map->def.settings;
    bool sneaks = now->on_ground && (now->crouched || (buttons & FH_SURVEY_CROUCH));
    float scale = sneaks                       ? settings->walk.crouch_speed_scale
                  : buttons & FH_SURVEY_SPRINT ? settings->walk.sprint_speed_scale
                                               : 1;
    return max_float((now->swimming ? settings->swim.speed : settings->walk.speed) * scale, LEAST_SPEED);
}

static float response_time_of(const nav_map *map, const senses *now) {
    const fh_character_settings *settings = &map->def.settings;
    return now->swimming    ? settings->swim.response_time
           : now->on_ground ? settings->walk.response_time / now->grip
                            : settings->air.response_time;
}

/* The vertical move that gives a swimmer this upward speed, given that it floats unless it is told to dive. */
static float dive_for(const nav_map *map, float rise, float pace) {
    float lift = map->def.settings.swim.float_speed;
    return rise >= lift ? (rise - lift) / pace : rise > -pace / 2 ? (rise - lift) / (pace + 2 * lift) : rise / pace;
}

fh_character_input fh_steer(const nav_map *map, const senses *now, const target *to) {
    float dt = map->def.dt;
    float pace = pace_of(map, now, to->buttons);
    float response_time = response_time_of(map, now);
    fh_vec3 offset = fh_offset_to(map, now, to);
    fh_vec3 drift = drift_of(now, to);
    float distance = vec_length(offset);
    float speed = min_float(pace + max_float(vec_dot(drift, vec_unit(offset)), 0), CLOSING_SHARE * distance / dt);
    if (!to->passing && response_time > 0) {
        speed = min_float(speed, sqrtf(2 * BRAKING_SHARE * pace / response_time * distance));
    }
    bool dives = now->swimming && to->with_depth;
    fh_vec3 velocity = dives ? now->velocity : vec_reject(now->velocity, now->up);
    fh_vec3 wanted = vec_sub(vec_scale(vec_unit(offset), speed), drift);
    /* What to ask for, so that one tick of the lag gives about the wanted velocity. */
    fh_vec3 asked = vec_along(velocity, vec_sub(wanted, velocity), max_float(response_time / dt + 0.5F, 1));
    fh_character_input input = fh_default_character_input();
    input.move = vec_scale(vec_reject(asked, now->up), 1 / pace);
    if (dives) {
        input.move = vec_along(input.move, now->up, dive_for(map, vec_dot(asked, now->up), pace));
    }
    input.move = vec_shorten(input.move, 1);
    input.crouch = to->buttons & FH_SURVEY_CROUCH;
    input.sprint = to->buttons & FH_SURVEY_SPRINT;
    return input;
}

bool fh_rests_at(const nav_map *map, const senses *now, const target *to, float distance) {
    fh_vec3 velocity = now->swimming ? now->velocity : vec_reject(now->velocity, now->up);
    return is_supported(now) && vec_length(fh_offset_to(map, now, to)) <= distance &&
           vec_length(vec_add(velocity, drift_of(now, to))) <= RESTING_PACE * pace_of(map, now, 0);
}

bool fh_is_held_up(const nav_map *map, const senses *now, headway *watch, fh_vec3 offset) {
    uint32_t patience = map->scale.patience;
    uint32_t lag = ticks_in(map, (double)response_time_of(map, now));
    float least = min_float(HEADWAY_RADII * map->scale.radius,
                            HEADWAY_PACE * pace_of(map, now, 0) * map->def.dt * (float)patience);
    if (watch->ticks++ == 0 || vec_length(vec_sub(offset, watch->mark)) > least) {
        *watch = (headway){offset, 1};
    }
    return watch->ticks > (lag > patience ? lag : patience);
}
