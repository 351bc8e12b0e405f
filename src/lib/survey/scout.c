#include "survey/scout.h"

#include "foothold/snapshot.h"

#define NEVER UINT64_MAX
#define LONGEST_SETTLING 3.0 /* s */
#define LONGEST_HOP 0.06     /* s in the air, on the way to a place */
/* It settles within this share of `near`, so that the place lies where the next walks will look for it. */
#define SETTLING_SHARE 0.25F
#define STEEPEST_NEAR 1.2F /* rise over run, within `near` of a place */

static void pose_body(scout *s, const moving_body *body, uint64_t tick, bool at_once) {
    const fh_survey_def *def = &s->survey->map.def;
    fh_pos position = body->home;
    fh_quat rotation = fh_quat_identity();
    def->pose(body->number, tick, &position, &rotation, def->context);
    for (uint32_t i = 0; i < body->size; i++) {
        (at_once ? fh_collider_teleport : fh_collider_move)(s->world, s->platforms[body->first_platform + i], position,
                                                            rotation);
    }
}

static void sense_at(scout *s, uint64_t tick) { fh_sense(&s->survey->map, s->world, s->character, tick, &s->now); }

fh_result fh_scout_create(const fh_survey *survey, fh_world *world, scout *s) {
    *s = (scout){.survey = survey, .waited_at = NONE};
    s->platforms = fh_allocate(&survey->map.allocator, survey->map.platform_keys.count, sizeof *s->platforms);
    s->posed_at = fh_allocate(&survey->map.allocator, survey->map.bodies.count, sizeof *s->posed_at);
    fh_result result = s->platforms && s->posed_at ? fh_world_copy_colliders(world, &s->world) : FH_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; result == FH_OK && i < survey->map.platform_keys.count; i++) {
        result = fh_collider_find(s->world, survey->map.platform_keys.items[i], &s->platforms[i]);
    }
    return result == FH_OK ? fh_scout_spawn(s, 0) : result;
}

void fh_scout_release(scout *s) {
    fh_world_destroy(s->world);
    fh_release(&s->survey->map.allocator, s->platforms);
    fh_release(&s->survey->map.allocator, s->posed_at);
}

fh_result fh_scout_spawn(scout *s, uint32_t start) {
    const fh_survey *survey = s->survey;
    for (uint32_t i = 0; i < survey->map.bodies.count; i++) {
        pose_body(s, &survey->map.bodies.items[i], 0, true);
        s->posed_at[i] = 0;
    }
    fh_character_destroy(s->world, s->character);
    fh_character_def def = {.position = survey->starts.items[start], .settings = survey->map.def.settings};
    fh_result result = fh_character_create(s->world, &def, &s->character);
    if (result == FH_OK) {
        fh_world_settle(s->world);
        sense_at(s, 0);
    }
    return result;
}

void fh_scout_keep(const scout *s, kept_state *kept) {
    size_t size = 0;
    bool fits = fh_character_save(s->world, s->character, kept->bytes, sizeof kept->bytes, &size) == FH_OK;
    kept->size = fits ? (uint32_t)size : 0;
}

void fh_scout_restore(scout *s, const uint8_t *bytes, size_t size, uint32_t tick) {
    fh_character_restore(s->world, s->character, bytes, size);
    for (uint32_t i = 0; i < s->survey->map.bodies.count; i++) {
        s->posed_at[i] = NEVER;
    }
    sense_at(s, tick);
}

void fh_scout_step(scout *s, const fh_character_input *input) {
    const fh_survey *survey = s->survey;
    const senses *now = &s->now;
    for (uint32_t i = 0; i < survey->map.bodies.count; i++) {
        float speed = vec_length(now->velocity) + vec_length(now->knockback) + vec_length(now->carried);
        float reach =
            survey->map.def.settings.mover.height + 2 * (survey->map.scale.spacing + speed * survey->map.def.dt);
        const moving_body *body = &survey->map.bodies.items[i];
        if (bounds_near(&body->sweep, now->at, reach)) {
            if (s->posed_at[i] != now->tick) {
                pose_body(s, body, now->tick, true);
            }
            s->posed_at[i] = now->tick + 1;
            pose_body(s, body, now->tick + 1, false);
        }
    }
    if (s->tape && s->tape->count++ < s->tape->capacity) {
        s->tape->inputs[s->tape->count - 1] = *input;
    }
    fh_character_set_input(s->world, s->character, input);
    if (survey->map.def.step) {
        survey->map.def.step(s->world, s->character, now->tick, survey->map.def.dt, survey->map.def.context);
    } else {
        fh_world_step(s->world, survey->map.def.dt);
    }
    s->steps++;
    sense_at(s, now->tick + 1);
}

static void step_toward(scout *s, const target *to) {
    fh_character_input input = fh_steer(&s->survey->map, &s->now, to);
    fh_scout_step(s, &input);
}

static bool is_at(const scout *s, const place_data *place) {
    fh_vec3 offset =
        pos_between(s->now.at, fh_frame_to_world(&s->survey->map, place->frame, s->now.tick, place->position));
    float near = s->survey->map.scale.near;
    float level = vec_length(vec_reject(offset, s->now.up));
    /* One at the foot of a step is not at the place on its edge, just above. */
    float rise = s->now.swimming ? 2 * near : near / 2 + STEEPEST_NEAR * level;
    return is_supported(&s->now) && level <= near && fabsf(vec_dot(offset, s->now.up)) <= rise;
}

bool fh_scout_wait(scout *s, const place_data *place, uint32_t until) {
    target here = target_of_place(place);
    while (s->now.tick < until) {
        step_toward(s, &here);
        if (!is_at(s, place) || s->now.crushed) {
            return false;
        }
    }
    return true;
}

void fh_scout_begin_maneuver(scout *s) {
    s->now.events = 0;
    s->now.wall = vec_zero();
    s->now.wall_frame = FIXED_FRAME;
}

/* False once it has left the ground for good, or the level. */
static bool keeps_footing(const scout *s, uint32_t *air_ticks) {
    *air_ticks = is_supported(&s->now) ? 0 : *air_ticks + 1;
    return *air_ticks <= ticks_in(&s->survey->map, LONGEST_HOP) && !s->now.crushed &&
           !is_out_of_level(&s->survey->map, &s->now);
}

bool fh_scout_settle(scout *s, const place_data *from, const maneuver *how, pilot_stage end) {
    const fh_survey *survey = s->survey;
    const senses *now = &s->now;
    bool at_aim = end == STAGE_ARRIVED && how->style == STYLE_WALK && now->frame == from->frame;
    target rest = {at_aim ? pos_offset(from->position, how->aim)
                          : fh_frame_from_world(&survey->map, now->frame, now->tick, now->at),
                   now->frame, how->buttons & FH_SURVEY_CROUCH, from->swimming && how->style == STYLE_WALK, false};
    headway watch = {vec_zero(), 0};
    uint32_t air_ticks = 0;
    bool stepped_back = false;
    for (uint32_t left = ticks_in(&survey->map, LONGEST_SETTLING); left > 0; left--) {
        if (!stepped_back && vec_length(now->overhang) > FAR_OVER_EDGE * survey->map.scale.radius) {
            stepped_back = true;
            rest.point = fh_frame_from_world(&survey->map, rest.frame, now->tick, moved_by(now->at, now->overhang, -1));
        }
        bool held_up = fh_is_held_up(&survey->map, now, &watch, fh_offset_to(&survey->map, now, &rest));
        if (fh_rests_at(&survey->map, now, &rest,
                        held_up ? survey->map.scale.spacing : SETTLING_SHARE * survey->map.scale.near)) {
            break;
        }
        if (held_up && !now->swimming) {
            rest.point = fh_frame_from_world(&survey->map, rest.frame, now->tick, now->at);
        }
        step_toward(s, &rest);
        if (!keeps_footing(s, &air_ticks)) {
            return false;
        }
    }
    if (rest.buttons) {
        /* To learn whether it has room to stand. */
        rest.buttons = 0;
        step_toward(s, &rest);
    }
    return is_supported(now);
}

bool fh_scout_go_to(scout *s, const place_data *place, uint32_t buttons) {
    target to = target_of_place(place);
    to.buttons |= buttons & FH_SURVEY_CROUCH;
    headway watch = {vec_zero(), 0};
    uint32_t air_ticks = 0;
    for (uint32_t left = ticks_in(&s->survey->map, LONGEST_SETTLING); !is_at(s, place); left--) {
        if (left == 0 || fh_is_held_up(&s->survey->map, &s->now, &watch, fh_offset_to(&s->survey->map, &s->now, &to))) {
            return false;
        }
        step_toward(s, &to);
        if (!keeps_footing(s, &air_ticks)) {
            return false;
        }
    }
    return true;
}
