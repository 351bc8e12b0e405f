/* Chooses each step's way of moving among the user's modes and the built-in ones, through one interface. */
#include "character/modes.h"

#include "character/mode_state.h"

#define LONGEST_MOVE_INPUT 1e12F

static uint32_t list_custom(const character_layer *layer, bool yielding, const registered_mode **modes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->mode_count; i++) {
        modes[count] = &layer->modes[i];
        count += layer->modes[i].def.yields == yielding;
    }
    return count;
}

/* In the order in which they are asked. */
static uint32_t list_modes(const stepper *s, const registered_mode **modes) {
    const character_layer *layer = characters_of(s->world);
    uint32_t count = list_custom(layer, false, modes);
    for (uint32_t i = 0; i < layer->built_in_count; i++) {
        modes[count] = &layer->built_in_modes[i];
        count += is_switched_on(s->character, modes[count]);
    }
    return count + list_custom(layer, true, modes + count);
}

/* ---- What a mode is told ---- */

static bool blocks_from_the_side(fh_collider_id collider, fh_mover_id mover, void *context) {
    const stepper *s = context;
    uint32_t layers = s->mover->settings.layers;
    if (mover.generation) {
        return capsule_at(s->world, mover.index)->blocks && capsule_at(s->world, mover.index)->mask & layers;
    }
    const fh_collider_settings *settings = &collider_at(s->world, collider.index)->settings;
    return settings->mask & layers && !settings->surface.one_way;
}

/* These are what a mode that ends can change for those after it. */
static void tell_velocity(const stepper *s, fh_mode_step *step) {
    bool drops = s->character->input.drop_through;
    step->velocity = own_velocity(s);
    step->knockback = s->character->knockback;
    step->on_ground = s->on_ground;
    step->can_jump = fh_can_jump(s);
    step->jump_pressed = s->jump_pressed;
    step->jump_wanted = !drops && fh_is_jump_wanted(s);
}

static void begin_call(stepper *s, const fh_character_settings *settings, mode_call *call) {
    const character_data *character = s->character;
    const mover_data *mover = s->mover;
    fh_mover_id id = mover_id_at(s->world, s->index);
    uint32_t kinds = FH_QUERY_COLLIDERS | (mover->settings.collide_movers ? FH_QUERY_MOVERS : 0U);
    call->stepper = s;
    call->step = (fh_mode_step){.world = s->world,
                                .character = {id.index, id.generation},
                                .mover = id,
                                .worker = (uint32_t)(s->memory - space_of(s->world)->workers),
                                .dt = s->dt,
                                .settings = settings,
                                .input = &character->input,
                                .filter = {mover->settings.mask, kinds, id, blocks_from_the_side, s},
                                .capsule = {mover->position, s->up, mover->settings.radius, mover->height},
                                .carried_velocity = mover->carried_velocity,
                                .facing = character->facing,
                                .turned = mover->unreported.turn,
                                .move = s->move,
                                .buttons_pressed = character->input.buttons & ~character->buttons_held};
    tell_velocity(s, &call->step);
}

static uint32_t reported_key(const registered_mode *mode) {
    return mode->locomotion == FH_LOCOMOTION_CUSTOM ? mode->def.key : 0;
}

static const fh_mode_step *address(mode_call *call, const registered_mode *mode) {
    character_data *character = call->stepper->character;
    fh_mode_step *step = &call->step;
    step->active = character->locomotion == mode->locomotion && character->mode == reported_key(mode);
    step->time = step->active ? character->mode_time : 0;
    step->state = state_of_mode(character, mode);
    step->context = mode->locomotion == FH_LOCOMOTION_CUSTOM ? mode->def.context : call;
    return step;
}

/* ---- What a mode asks for ---- */

static fh_motion usual_motion(const fh_mode_step *step) {
    const fh_character_input *input = step->input;
    return (fh_motion){.kind = input->owns_velocity ? FH_MOTION_COAST : FH_MOTION_WALK,
                       .velocity = step->velocity,
                       .knockback = step->knockback,
                       .move = step->move,
                       .gravity_scale = gravity_share(input),
                       .max_fall_speed = step->settings->air.max_fall_speed,
                       .crouch = input->crouch,
                       .steps = step->settings->air.steps,
                       .may_jump = true,
                       .animation = FH_ANIMATION_AUTO,
                       .clip_time = 1};
}

/* NaN is not. */
static bool is_within(fh_vec3 a, float limit) {
    return fabsf(a.x) <= limit && fabsf(a.y) <= limit && fabsf(a.z) <= limit;
}

static bool is_sound(const fh_motion *motion) {
    return (uint32_t)motion->kind <= FH_MOTION_FREE && is_within(motion->velocity, FASTEST_OWN_SPEED) &&
           is_within(motion->knockback, FASTEST_OWN_SPEED) && is_within(motion->offset, FH_MAX_DISPLACEMENT) &&
           is_within(motion->move, LONGEST_MOVE_INPUT) && is_within(motion->facing, LONGEST_MOVE_INPUT) &&
           fabsf(motion->gravity_scale) <= LARGEST_GRAVITY_SCALE && motion->max_fall_speed >= 0 &&
           motion->max_fall_speed <= FH_MAX_SPEED && motion->clip_time >= 0 &&
           (motion->animation == FH_ANIMATION_AUTO || is_animation((uint32_t)motion->animation));
}

static void take_velocity(stepper *s, const fh_mode_step *step, const fh_motion *motion) {
    character_data *character = s->character;
    /* Splitting it along `up` again would round it, so one that the mode left alone is left alone. */
    if (!vec_equal(motion->velocity, step->velocity)) {
        set_own_velocity(s, vec_shorten(motion->velocity, FH_MAX_SPEED));
        if (s->on_ground) {
            take_off_if_rising(s);
        }
        s->rise = s->on_ground ? 0 : s->rise;
    }
    character->knockback = vec_shorten(motion->knockback, FH_MAX_SPEED);
    character->air_jumps_used = motion->refills_air_jumps ? 0 : character->air_jumps_used;
    if (motion->jumps) {
        fh_note_jump(s);
    }
}

static void take_motion(stepper *s, const fh_mode_step *step, fh_motion *motion) {
    take_velocity(s, step, motion);
    if (!vec_equal(motion->move, step->move)) {
        s->move = vec_shorten(vec_reject(motion->move, s->up), 1);
    }
    if (!slot_matches(&space_of(s->world)->collider_slots, motion->carrier.index, motion->carrier.generation)) {
        motion->carrier = (fh_collider_id){0, 0};
    }
    s->must_face = vec_is_zero(motion->facing) ? vec_zero() : vec_reject(motion->facing, s->up);
    s->coasts = motion->kind == FH_MOTION_COAST;
    s->gravity = s->character->settings.air.gravity * motion->gravity_scale;
    s->max_fall_speed = motion->max_fall_speed;
    s->motion = motion;
}

/* ---- The choice ---- */

static bool wants_step(mode_call *call, const registered_mode *mode) {
    const fh_mode_step *step = address(call, mode);
    if (!step->active || !mode->def.ends) {
        return mode->def.begins && mode->def.begins(step);
    }
    fh_motion parting = usual_motion(step);
    if (!mode->def.ends(step, &parting)) {
        return true;
    }
    if (is_sound(&parting)) {
        take_velocity(call->stepper, step, &parting);
        tell_velocity(call->stepper, &call->step);
    } else {
        call->stepper->character->events |= FH_EVENT_MODE_FAILED;
    }
    return false;
}

static void enter(character_data *character, fh_locomotion locomotion, uint32_t key) {
    if (character->locomotion != locomotion || character->mode != key) {
        character->events |= FH_EVENT_CHANGED_LOCOMOTION;
        character->locomotion = locomotion;
        character->mode = key;
        character->mode_time = 0;
    }
}

void fh_leave_mode(stepper *s) {
    s->motion = NULL;
    enter(s->character, FH_LOCOMOTION_ON_FOOT, 0);
}

void fh_choose_mode(stepper *s, fh_motion *motion) {
    character_data *character = s->character;
    fh_character_settings settings = fh_character_settings_of(character, &s->mover->settings);
    mode_call call;
    begin_call(s, &settings, &call);
    character->has_built_in_state = character->has_built_in_state || character->modes_on != 0;
    const registered_mode *modes[FH_MAX_MODES + MAX_BUILT_IN_MODES];
    uint32_t count = list_modes(s, modes);
    for (uint32_t i = 0; i < count; i++) {
        if (modes[i]->def.update) {
            modes[i]->def.update(address(&call, modes[i]));
        }
    }
    uint32_t chosen = 0;
    while (chosen < count && !wants_step(&call, modes[chosen])) {
        chosen++;
    }
    if (chosen == count) {
        fh_leave_mode(s);
        return;
    }
    const registered_mode *mode = modes[chosen];
    *motion = usual_motion(&call.step);
    if (mode->def.move) {
        mode->def.move(&call.step, motion);
    }
    if (!is_sound(motion)) {
        character->events |= FH_EVENT_MODE_FAILED;
        fh_leave_mode(s);
        return;
    }
    enter(character, mode->locomotion, reported_key(mode));
    character->mode_time = min_float(character->mode_time + s->dt, LONG_AGO);
    take_motion(s, &call.step, motion);
}
