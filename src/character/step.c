/* One step of one character: intent, then the move, then what the move did to the velocity. */
#include "character/character.h"

/* A level velocity leans off the plane by up to this share of its length through rounding alone. */
#define LEVEL_TOLERANCE 1e-5F
/* Wedged in the air, a character stores at most this many times the speed at which it really sinks... */
#define WEDGED_SPEED_RATIO 10.0F
/* ...and what gravity gives in this time. Otherwise it would shoot down when it came free. */
#define WEDGED_SECONDS 0.1F

static motion begin_motion(character_data *character, mover_data *mover, float dt) {
    motion m = {.character = character, .mover = mover, .dt = dt, .up = mover->up};
    m.move = vec_shorten(vec_reject(character->input.move, m.up), 1);
    m.rise = vec_dot(character->velocity, m.up);
    m.level = vec_along(character->velocity, m.up, -m.rise);
    m.on_ground = mover_on_ground(mover);
    if (character->launched && m.rise > LEVEL_TOLERANCE * vec_length(m.level)) {
        m.on_ground = false;
        /* It did not walk off an edge, so it gets no coyote time. */
        character->since_ground = LONG_AGO;
    }
    m.rise = m.on_ground ? 0 : m.rise;
    character->launched = false;
    return m;
}

static void note_landing(const motion *m, float rise_before, fh_vec3 carried_before) {
    character_data *character = m->character;
    float fallen = -vec_dot(m->mover->displacement, m->up);
    float speed = sqrtf(max_float(rise_before * rise_before + 2 * character->air.gravity * fallen, 0));
    speed = min_float(speed, character->air.max_fall_speed);
    character->events.flags |= FH_EVENT_LANDED;
    character->events.impact_speed =
        max_float(speed + vec_dot(vec_sub(m->mover->carried_velocity, carried_before), m->up), 0);
}

static void react_in_air(motion *m) {
    const mover_data *mover = m->mover;
    if (mover->hit_ceiling) {
        m->rise = min_float(m->rise, 0);
        m->character->events.flags |= FH_EVENT_HIT_CEILING;
    }
    if (mover->hit_wall && m->character->air.wall_stop) {
        m->level = vec_zero();
    }
    if (mover->contact_count > 0 && m->rise < 0) {
        float sinking = max_float(-vec_dot(mover->displacement, m->up) / m->dt, 0);
        m->rise = max_float(m->rise, -(WEDGED_SPEED_RATIO * sinking + m->character->air.gravity * WEDGED_SECONDS));
    }
}

static void note_changes(const motion *m, bool was_on_ground) {
    character_data *character = m->character;
    const mover_data *mover = m->mover;
    bool crushed = mover->crush_count > 0;
    character->events.flags |= (was_on_ground && !m->on_ground ? FH_EVENT_LEFT_GROUND : 0U) |
                               (mover->hit_wall && !character->was_at_wall ? FH_EVENT_HIT_WALL : 0U) |
                               (mover->stepped ? FH_EVENT_STEPPED : 0U) |
                               (crushed && !character->was_crushed ? FH_EVENT_CRUSHED : 0U);
    character->events.stepped_height = mover->stepped_height;
    character->was_at_wall = mover->hit_wall;
    character->was_crushed = crushed;
}

static void travel(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    bool started_on_ground = m->on_ground;
    fh_try_jump(m);
    float rise_before = m->rise;
    fh_vec3 carried_before = m->mover->carried_velocity;
    fh_move move = {.displacement = fh_run_level(m), .mode = FH_MOVE_WALK};
    if (!m->on_ground) {
        move.displacement = vec_along(move.displacement, m->up, fh_fall_freely(m));
    }
    fh_mover_run(world, index, &move, memory);
    bool flew = !m->on_ground;
    m->on_ground = mover_on_ground(m->mover);
    if (flew) {
        react_in_air(m);
    }
    if (m->on_ground) {
        m->rise = 0;
        if (!started_on_ground) {
            note_landing(m, rise_before, carried_before);
        }
    }
    m->character->world_velocity =
        vec_along(vec_scale(m->mover->shift, 1 / world->dt), m->mover->displacement, 1 / m->dt);
}

static void respawn(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    character_data *character = m->character;
    fh_mover_put(world, index, character->respawn_point);
    fh_mover_place(world, index, memory);
    m->level = vec_zero();
    m->rise = 0;
    m->on_ground = mover_on_ground(m->mover);
    character->world_velocity = vec_zero();
    character->since_ground = LONG_AGO;
    character->since_press = LONG_AGO;
    character->events.flags |= FH_EVENT_RESPAWNED;
}

void fh_character_run(fh_world *world, uint32_t index, float dt, scratch *memory) {
    character_data *character = &world->characters[index];
    mover_data *mover = &world->movers[index];
    character->events = (fh_character_events){0};
    motion m = begin_motion(character, mover, dt);
    if (mover->settings.puppet) {
        character->world_velocity = character->velocity;
        m.on_ground = mover_on_ground(mover);
    } else {
        bool was_on_ground = mover_on_ground(mover);
        travel(world, index, &m, memory);
        if (character->respawn.enabled && pos_dot(mover->position, pos_of(m.up)) < character->respawn.kill_height) {
            respawn(world, index, &m, memory);
        }
        character->velocity = vec_along(m.level, m.up, m.rise);
        note_changes(&m, was_on_ground);
    }
    fh_turn(&m);
    fh_animate(&m);
}

static void step_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    for (uint32_t i = begin; i < end; i++) {
        if (has_character(world, i)) {
            fh_character_run(world, i, world->dt, &world->workers[worker]);
        }
    }
}

fh_result fh_world_step(fh_world *world, float dt) {
    fh_result result = fh_world_begin_tick(world, dt);
    if (result == FH_OK) {
        fh_world_run(world, step_range, world, world->capsule_slots.used);
    }
    return result;
}
