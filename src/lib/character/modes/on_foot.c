/* On the ground and in the air: the move, and what it does to the velocity. */
#include "character/character.h"

/* Wedged in the air, a character stores at most this many times the speed at which it really sinks... */
#define WEDGED_SPEED_RATIO 10.0F
/* ...and what gravity gives in this time. Otherwise it would shoot down when it came free. */
#define WEDGED_SECONDS 0.1F

static void note_landing(const motion *m, float rise_before, fh_vec3 carried_before) {
    character_data *character = m->character;
    float fallen = -vec_dot(m->mover->displacement, m->up);
    float speed = sqrtf(max_float(rise_before * rise_before + 2 * character->settings.air.gravity * fallen, 0));
    speed = min_float(speed, character->settings.air.max_fall_speed);
    character->events |= FH_EVENT_LANDED;
    character->impact_speed = max_float(speed + vec_dot(vec_sub(m->mover->carried_velocity, carried_before), m->up), 0);
}

static void react_in_air(motion *m) {
    const mover_data *mover = m->mover;
    if (mover->hit_ceiling) {
        m->rise = min_float(m->rise, 0);
    }
    if (mover->hit_wall && m->character->settings.air.wall_stop) {
        m->level = vec_zero();
    }
    if (mover->contact_count > 0 && m->rise < 0) {
        float sinking = max_float(-vec_dot(mover->displacement, m->up) / m->dt, 0);
        m->rise =
            max_float(m->rise, -(WEDGED_SPEED_RATIO * sinking + m->character->settings.air.gravity * WEDGED_SECONDS));
    }
}

/* The caller's displacement becomes the velocity too, so that the character carries on smoothly when it ends. */
static fh_vec3 follow_root(motion *m) {
    const fh_character_input *input = &m->character->input;
    fh_vec3 level = vec_reject(input->root_displacement, m->up);
    m->level = vec_shorten(vec_scale(level, 1 / m->dt), FH_MAX_SPEED);
    m->must_face = vec_is_zero(input->facing) ? m->move : vec_zero();
    if (input->root_motion == FH_ROOT_MOTION_LEVEL) {
        return level;
    }
    m->rise = clamp_float(vec_dot(input->root_displacement, m->up) / m->dt, -FH_MAX_SPEED, FH_MAX_SPEED);
    return input->root_displacement;
}

static fh_vec3 plan_displacement(motion *m) {
    const character_data *character = m->character;
    fh_root_motion root_motion = character->input.root_motion;
    fh_vec3 displacement = root_motion == FH_ROOT_MOTION_OFF ? fh_run_level(m) : follow_root(m);
    if (!vec_is_zero(character->knockback)) {
        displacement = vec_add(displacement, fh_knock_back(m));
    }
    if (!m->on_ground && root_motion != FH_ROOT_MOTION_FULL) {
        displacement = vec_along(displacement, m->up, fh_fall_freely(m));
    }
    return displacement;
}

void fh_move_on_foot(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    character_data *character = m->character;
    bool started_on_ground = m->on_ground;
    m->jump_pressed = m->jump_pressed && !character->input.drop_through;
    if (character->input.root_motion != FH_ROOT_MOTION_FULL) {
        fh_try_jump(m);
    }
    float rise_before = m->rise;
    fh_vec3 carried_before = m->mover->carried_velocity;
    fh_move move = {.mode = FH_MOVE_WALK,
                    .crouch = character->input.crouch,
                    .drop_through = character->input.drop_through,
                    .ledge_guard = character->settings.walk.ledge_guard && vec_is_zero(character->knockback)};
    move.displacement = plan_displacement(m);
    fh_mover_run(world, index, &move, m->dt, memory);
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
    fh_update_impulses(m);
}
