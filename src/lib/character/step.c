/* One step of one character: choose a way of moving, move, and report. */
#include "character/character.h"
#include "world/cache.h"

/* A level velocity leans off the plane by up to this share of its length through rounding alone. */
#define LEVEL_TOLERANCE 1e-5F

static void begin_motion(motion *m) {
    character_data *character = m->character;
    m->move = vec_shorten(vec_reject(character->input.move, m->up), 1);
    set_motion_velocity(m, character->velocity);
    m->jump_pressed = character->input.jump && !character->jump_was_held;
    character->jump_was_held = character->input.jump;
    m->on_ground = mover_on_ground(m->mover);
    if (character->launched && m->rise > LEVEL_TOLERANCE * vec_length(m->level)) {
        m->on_ground = false;
        /* It did not walk off an edge, so it gets no coyote time. */
        character->since_ground = LONG_AGO;
    }
    m->rise = m->on_ground ? 0 : m->rise;
    character->launched = false;
}

static bool is_better_wall(const fh_contact *contact, const fh_contact *best) {
    bool of_collider = contact->collider.generation != 0;
    bool best_of_collider = best->collider.generation != 0;
    return of_collider != best_of_collider ? of_collider : contact->closing_speed > best->closing_speed;
}

static void note_wall(character_data *character, const mover_data *mover) {
    const fh_contact *best = NULL;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const fh_contact *contact = &mover->contacts[i];
        best = contact->kind == FH_CONTACT_WALL && (!best || is_better_wall(contact, best)) ? contact : best;
    }
    character->on_wall = best != NULL;
    character->wall = best ? (fh_wall){best->collider, best->mover, best->material, best->normal} : (fh_wall){0};
}

static void note_changes(const motion *m, bool was_on_ground) {
    character_data *character = m->character;
    const mover_data *mover = m->mover;
    bool crushed = mover->crush_count > 0;
    character->events |= (was_on_ground && !m->on_ground ? FH_EVENT_LEFT_GROUND : 0U) |
                         (mover->hit_wall && !character->was_at_wall ? FH_EVENT_HIT_WALL : 0U) |
                         (mover->hit_ceiling && !character->was_at_ceiling ? FH_EVENT_HIT_CEILING : 0U) |
                         (mover->stepped ? FH_EVENT_STEPPED : 0U) |
                         (crushed && !character->was_crushed ? FH_EVENT_CRUSHED : 0U);

    character->was_at_wall = mover->hit_wall;
    character->was_at_ceiling = mover->hit_ceiling;
    character->was_crushed = crushed;
}

static fh_locomotion choose_locomotion(motion *m) {
    if (m->character->input.fly) {
        return FH_LOCOMOTION_FLYING;
    }
    if (m->mover->triggers.count == 0) {
        return FH_LOCOMOTION_ON_FOOT;
    }
    return fh_wants_to_climb(m)  ? FH_LOCOMOTION_CLIMBING
           : fh_wants_to_swim(m) ? FH_LOCOMOTION_SWIMMING
                                 : FH_LOCOMOTION_ON_FOOT;
}

/* What climbing, swimming and flying share. */
static void move_freely(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    character_data *character = m->character;
    m->level = vec_add(m->level, character->knockback);
    character->knockback = vec_zero();
    character->since_ground = LONG_AGO;
    character->since_press = LONG_AGO;
    character->air_jumps_used = 0;
    character->may_cut_jump = false;
    fh_move move = {.mode = FH_MOVE_FLY};
    move.displacement = character->locomotion == FH_LOCOMOTION_CLIMBING   ? fh_climb(m)
                        : character->locomotion == FH_LOCOMOTION_SWIMMING ? fh_swim(m)
                                                                          : fh_fly(m);
    fh_mover_run(world, index, &move, m->dt, memory);
    m->on_ground = false;
    character->met_floor = false;
    for (uint32_t i = 0; i < m->mover->contact_count; i++) {
        character->met_floor = character->met_floor || m->mover->contacts[i].kind == FH_CONTACT_FLOOR;
    }
    /* Or a dive into shallow water would pin it to the bottom. */
    m->rise = character->met_floor ? max_float(m->rise, 0) : m->rise;
}

static void travel(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    character_data *character = m->character;
    fh_locomotion locomotion = choose_locomotion(m);
    character->events |= locomotion != character->locomotion ? FH_EVENT_CHANGED_LOCOMOTION : 0U;
    character->locomotion = locomotion;
    if (locomotion == FH_LOCOMOTION_ON_FOOT) {
        fh_move_on_foot(world, index, m, memory);
    } else {
        move_freely(world, index, m, memory);
    }
    character->world_velocity =
        vec_along(vec_scale(m->mover->shift, 1 / space_of(world)->dt), m->mover->displacement, 1 / m->dt);
}

static void respawn(fh_world *world, uint32_t index, motion *m, scratch *memory) {
    character_data *character = m->character;
    fh_mover_put(world, index, character->respawn_point);
    fh_mover_place(world, index, memory);
    m->level = vec_zero();
    m->rise = 0;
    m->on_ground = mover_on_ground(m->mover);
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
    motion m = {.world = world, .index = index, .character = character, .mover = mover, .dt = dt, .up = mover->up};
    begin_motion(&m);
    if (mover->settings.puppet) {
        fh_mover_run(world, index, &(fh_move){.crouch = character->input.crouch}, dt, memory);
        character->locomotion = character->input.fly ? FH_LOCOMOTION_FLYING : FH_LOCOMOTION_ON_FOOT;
        character->world_velocity = character->velocity;
        m.on_ground = mover_on_ground(mover);
    } else {
        bool was_on_ground = mover_on_ground(mover);
        travel(world, index, &m, memory);
        if (character->settings.respawn.enabled &&
            pos_dot(mover->position, pos_of(m.up)) < character->settings.respawn.kill_height) {
            respawn(world, index, &m, memory);
        }
        character->velocity = motion_velocity(&m);
        note_changes(&m, was_on_ground);
    }
    note_wall(character, mover);
    fh_turn(&m);
    fh_animate(&m);
}

/* A large crowd does not fit in the caches. This loads the next character's triangles, and the one after it. */
static void prefetch_steps_after(const fh_world *world, uint32_t rank) {
    uint32_t index = live_capsule(world, rank + 2);
    const mover_data *mover = mover_at(world, index);
    prefetch(mover, offsetof(mover_data, crushes));
    prefetch(&mover->triggers.count, 1);
    if (index < characters_of(world)->character_capacity) {
        prefetch(&characters_of(world)->characters[index], sizeof(character_data));
    }
    prefetch(&space_of(world)->caches[index], 1);
    prefetch_tree_visit(world, &space_of(world)->caches[live_capsule(world, rank + 1)]);
}

static void step_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    for (uint32_t rank = begin; rank < end; rank++) {
        if (rank + 2 < end) {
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
}
