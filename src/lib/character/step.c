/* One step of one character: choose a way of moving, move, and report. */
#include "character/modes.h"
#include "world/cache.h"

/* So many fit in the processor's caches, and prefetching them only costs time. */
#define MOST_CACHED_CHARACTERS 256U

static void begin_step(stepper *s) {
    character_data *character = s->character;
    const fh_character_input *input = &character->input;
    s->move = vec_shorten(vec_reject(input->move, s->mover->up), 1);
    set_own_velocity(s, character->velocity);
    s->jump_pressed = input->jump && !character->jump_was_held;
    character->jump_was_held = input->jump;
    s->on_ground = mover_on_ground(s->mover);
    if (character->launched) {
        take_off_if_rising(s);
    }
    s->rise = s->on_ground ? 0 : s->rise;
    character->launched = false;
    s->coasts = input->owns_velocity;
    s->gravity = character->settings.air.gravity * gravity_share(input);
    s->max_fall_speed = character->settings.air.max_fall_speed;
}

static void note_changes(const stepper *s, bool was_on_ground) {
    character_data *character = s->character;
    const mover_data *mover = s->mover;
    bool crushed = mover->crush_count > 0;
    character->events |= (was_on_ground && !s->on_ground ? FH_EVENT_LEFT_GROUND : 0U) |
                         (mover->hit_wall && !character->was_at_wall ? FH_EVENT_HIT_WALL : 0U) |
                         (mover->hit_ceiling && !character->was_at_ceiling ? FH_EVENT_HIT_CEILING : 0U) |
                         (mover->stepped ? FH_EVENT_STEPPED : 0U) |
                         (crushed && !character->was_crushed ? FH_EVENT_CRUSHED : 0U);

    character->was_at_wall = mover->hit_wall;
    character->was_at_ceiling = mover->hit_ceiling;
    character->was_crushed = crushed;
}

static void note_wall(character_data *character, const mover_data *mover) {
    const fh_contact *best = chief_wall(mover->contacts, mover->contact_count);
    character->on_wall = best != NULL;
    character->wall = best ? (fh_wall){best->collider, best->mover, best->material, best->normal} : (fh_wall){0};
}

static void travel(stepper *s, fh_motion *motion) {
    if (may_have_mode(s)) {
        fh_choose_mode(s, motion);
    }
    if (s->motion && s->motion->kind == FH_MOTION_FREE) {
        fh_move_freely(s);
    } else {
        fh_move_on_foot(s);
    }
    s->character->world_velocity =
        vec_along(vec_scale(s->mover->tick.shift, 1 / space_of(s->world)->dt), s->mover->displacement, 1 / s->dt);
}

/* A respawn point that is itself too low would have it respawn in every step. */
static bool has_fallen_out(const stepper *s) {
    const fh_respawn_settings *respawn = &s->character->settings.respawn;
    return respawn->enabled && pos_dot(s->mover->position, pos_of(s->up)) < respawn->kill_height &&
           pos_dot(s->character->respawn_point, pos_of(s->up)) >= respawn->kill_height;
}

static void respawn(stepper *s) {
    character_data *character = s->character;
    fh_mover_let_go(s->world, s->index);
    fh_mover_put(s->world, s->index, character->respawn_point);
    fh_mover_place(s->world, s->index, s->memory);
    fh_leave_mode(s);
    s->level = vec_zero();
    s->strain = vec_zero();
    s->rise = 0;
    s->on_ground = mover_on_ground(s->mover);
    character->knockback = vec_zero();
    character->world_velocity = vec_zero();
    character->since_ground = LONG_AGO;
    character->since_press = LONG_AGO;
    character->events |= FH_EVENT_RESPAWNED;
}

void fh_character_run(fh_world *world, uint32_t index, float dt, scratch *memory) {
    character_data *character = &characters_of(world)->characters[index];
    const mover_data *mover = mover_at(world, index);
    character->events = 0;
    character->impact_speed = 0;
    /* Member by member, since zeroing it all first is slow. begin_step sets the rest. */
    stepper s;
    s.world = world;
    s.index = index;
    s.memory = memory;
    s.character = character;
    s.mover = mover;
    s.dt = dt;
    s.up = mover->up;
    s.must_face = vec_zero();
    s.strain = vec_zero();
    s.motion = NULL;
    fh_motion motion;
    begin_step(&s);
    if (mover->settings.puppet) {
        fh_pose_puppet(&s);
    } else {
        bool was_on_ground = mover_on_ground(mover);
        travel(&s, &motion);
        if (has_fallen_out(&s)) {
            respawn(&s);
        }
        character->velocity = own_velocity(&s);
        note_changes(&s, was_on_ground);
    }
    character->strain = s.strain;
    character->buttons_held = character->input.buttons;
    note_wall(character, mover);
    fh_turn(&s);
    fh_animate(&s);
}

/* The next character's triangles, and the data of the character after it. */
static void prefetch_steps_after(const fh_world *world, uint32_t rank) {
    uint32_t index = live_capsule(world, rank + 2);
    const mover_data *mover = mover_at(world, index);
    prefetch(mover, offsetof(mover_data, crushes));
    prefetch(&mover->triggers.count, 1);
    if (index < characters_of(world)->character_capacity) {
        prefetch(&characters_of(world)->characters[index], offsetof(character_data, respawn_point));
    }
    prefetch_cache(&space_of(world)->caches[index]);
    prefetch_triangles(world, &space_of(world)->caches[live_capsule(world, rank + 1)].near);
}

static void step_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    bool is_large = capsule_count(world) > MOST_CACHED_CHARACTERS;
    for (uint32_t rank = begin; rank < end; rank++) {
        if (is_large && rank + 2 < end) {
            prefetch_steps_after(world, rank);
        }
        uint32_t index = live_capsule(world, rank);
        if (has_character(world, index)) {
            fh_character_run(world, index, space_of(world)->dt, &space_of(world)->workers[worker]);
        }
    }
}

void fh_characters_step(fh_world *world) {
    fh_capsules_begin_steps(world);
    run_tasks(world, step_range, world, capsule_count(world));
    fh_capsules_end_steps(world);
    fh_movers_end_moves(world);
}
