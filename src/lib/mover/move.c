/* One move from start to end. */
#include "mover/push/push.h"
#include "mover/resize.h"

#include <string.h>

/* A displacement points upward if it rises by more than this share of its length; less is rounding. */
#define LEAST_TAKE_OFF 1e-5F
/* A step or a slope may take a walker this much further than its wish does. */
#define WALKED_PER_WISH 1.5F
/* A mover that lets go of one-way ground sinks this many skins into it. */
#define DROP_SKINS 3.0F
/* Of a unit cube, rounded up. */
#define LONGEST_DIAGONAL 1.75F

static void clear_result(mover_data *mover) {
    mover->displacement = vec_zero();
    mover->stepped_height = mover->unreported.step;
    mover->stepped = mover->unreported.stepped;
    mover->turned = mover->unreported.turn;
    mover->contact_count = mover->push_count;
    mover->unreported = (unreported_motion){0};
    mover->push_count = 0;
    mover->hit_wall = false;
    mover->hit_ceiling = false;
    mover->pad = (fh_collider_id){0, 0};
}

/* To the bit, so that a move that is skipped leaves exactly what one that is made would. */
static bool same_footing(const footing *a, const footing *b) {
    uint32_t bits[2][sizeof(footing) / sizeof(uint32_t)];
    memcpy(bits[0], a, sizeof *a);
    memcpy(bits[1], b, sizeof *b);
    return memcmp(bits[0], bits[1], sizeof *a) == 0;
}

/* Sinks far enough into one-way ground that it no longer holds. */
static void drop_through(solver *s, journey *j, mover_data *mover) {
    const collider_data *ground = ground_collider(s->world, mover);
    if (!ground || !ground->settings.surface.one_way) {
        return;
    }
    s->filter.skips_one_way = true;
    forget_batch(s);
    j->path.at = cast(s, j->path.at, vec_up(-DROP_SKINS * s->skin / max_float(j->ground.normal.y, s->walkable)));
    j->ground = no_footing();
    leave_ground(mover);
}

static fh_vec3 displacement_of(const solver *s, const journey *j) {
    fh_vec3 at = vec_unpacked(j->path.at);
    return vec_is_zero(at) ? vec_zero() : out_of_frame(&s->frame, at);
}

static void finish_move(const solver *s, const journey *j, mover_data *mover) {
    fh_solver_finish(s, &j->path, mover->contact_count, mover);
    fh_footing_store(s, &j->path, &j->ground, mover);
    mover->displacement = displacement_of(s, j);
    mover->hindered = j->hindered;
    mover->hit_wall = j->path.blocked;
    mover->hit_ceiling = j->path.hit_ceiling;
    mover->stepped = mover->stepped || j->stepped;
    mover->stepped_height += j->stepped_height;
    const collider_data *ground = ground_collider(s->world, mover);
    if (j->pad != NO_SLOT) {
        mover->pad = collider_id_at(s->world, j->pad);
    } else if (ground && !vec_is_zero(ground->settings.surface.launch)) {
        mover->pad = mover->ground_id;
    }
    const collider_data *carrier = enabled_collider(s->world, mover->carrier);
    if (carrier) {
        mover->carried_velocity = vec_add(collider_velocity(s->world, carrier, riding_point(mover)),
                                          fh_surface_velocity(s->world, mover, carrier));
    }
}

static void travel(solver *s, journey *j, fh_vec3 wish, bool walks) {
    if (walks && j->ground.kind != FOOTING_NONE) {
        fh_walk_on_ground(s, j, &wish);
    } else if (j->options->mode == FH_MOVE_FLY) {
        fh_move_in_flight(s, j, wish);
    } else {
        fh_move_in_air(s, j, wish);
    }
    if (j->path.traveller) {
        go_to(s, &j->path, j->path.at);
    }
}

static uint32_t option_bits(const fh_move *move) {
    return (uint32_t)(move->crouch | move->drop_through << 1 | move->ledge_guard << 2 | move->steps << 3 |
                      move->no_snap << 4 | move->lift_feet << 5);
}

/* If the move is the one that the mover last rested in, gives that one's result. */
static bool repeat_rest(const fh_move *move, fh_vec3 wish, fh_vec3 velocity, mover_data *mover) {
    const rest_cache *last = &mover->rest;
    if (!vec_equal(last->wish, wish) || !vec_equal(last->velocity, velocity) || last->options != option_bits(move) ||
        mover->contact_count > 0) {
        return false;
    }
    mover->contact_count = last->contact_count;
    mover->hit_wall = last->hit_wall;
    mover->hit_ceiling = last->hit_ceiling;
    return true;
}

/* Of a move that ended where it began. Flat feet go down and up again, which triggers may sense. */
static bool leaves_no_trace(const solver *s, const journey *j, fh_vec3 wish) {
    return vec_is_zero(s->mover->tick.shift) && j->ground.kind != FOOTING_NONE && j->ground.kind != FOOTING_WEDGE &&
           !j->stepped && j->stepped_height == 0 && !s->mover->pad.generation &&
           (vec_is_zero(wish) || !j->path.traveller || !s->mover->settings.flat_footed);
}

static void tell_character(solver *s, const attempt *path, fh_vec3 shortfall, float dt, move_exchange *with) {
    with->touched = path->touched;
    with->met_floor = path->met_floor;
    with->shortfall = out_of_frame(&s->frame, vec_flat(shortfall));
    if (with->wants_blockers && path->touched) {
        fh_list_blockers(s, path, dt, with);
    }
}

static void pose_puppet(const fh_world *world, mover_data *mover, float height, fh_vec3 velocity) {
    bool resizes = height != mover->height;
    mover->height = height;
    if (mover->settings.carries_characters) {
        mover->own_velocity = velocity;
    }
    if (resizes && has_had_triggers(world)) {
        fh_triggers_follow(world, mover, mover->position, mover->position);
    }
}

/* `may_rest` is false if anything but the move itself may have changed the mover. */
static void note_rest(const solver *s, const journey *j, fh_vec3 wish, bool may_rest, mover_data *mover) {
    mover->rests = false;
    if (may_rest && vec_is_zero(j->path.at) && leaves_no_trace(s, j, wish)) {
        bounds seen = fh_sweep_bounds(s, vec_zero(), vec_zero(), LONGEST_DIAGONAL * s->farthest);
        mover->rests = fh_watch_begin(s->world, &s->cache->rest, &seen);
        mover->rest = (rest_cache){
            wish, s->velocity, option_bits(j->options), mover->contact_count, mover->hit_wall, mover->hit_ceiling};
    }
}

/* Whether nothing but its own ground has a say in a walk, and nothing has yet moved the mover. */
static bool walks_simply(const solver *s, const journey *j) {
    const mover_data *mover = s->mover;
    return vec_is_zero(j->path.at) && !j->walked && !enabled_collider(s->world, mover->carrier) &&
           mover->jam.held_up == 0;
}

/* Makes the whole move, if that stays on one face. The footing then needs no change. */
static bool walk_on_face(solver *s, journey *j, const fh_vec3 *wish, move_exchange *with, mover_data *mover) {
    if (mover->settings.flat_footed || mover->settings.carries_characters ||
        enabled_collider(s->world, mover->attached_to) || !ground_collider(s->world, mover) ||
        !fh_glide_on_face(s, j, wish)) {
        return false;
    }
    mover->displacement = displacement_of(s, j);
    mover->position = within_world(pos_offset(mover->position, mover->displacement));
    if (with) {
        with->shortfall = vec_zero();
    }
    return true;
}

void fh_mover_run_copy(const fh_world *world, uint32_t index, mover_data *mover, const fh_move *move,
                       move_exchange *with, float dt, scratch *memory) {
    fh_vec3 strain = with ? with->strain : vec_zero();
    clear_result(mover);
    float height = height_for(mover, move->crouch);
    mover->tick.progress = MOVED;
    if (mover->settings.puppet) {
        pose_puppet(world, mover, height, vec_scale(move->displacement, 1 / dt));
        return;
    }
    mover->carrier = move->carrier;
    solver s;
    fh_solver_begin(&s, world, index, mover, memory);
    if (mover->crush_count > 0) {
        fh_fence_crushers(&s, vec_zero());
    }
    journey j;
    journey_begin(&j, &s, move, leave_solids(&s, mover));
    j.seeks_pads = true;
    if (move->drop_through) {
        drop_through(&s, &j, mover);
    }
    fh_vec3 wish = into_frame(&s.frame, move->displacement);
    bool walks = move->mode == FH_MOVE_WALK && mover_on_ground(mover) &&
                 (wish.y <= 0 || wish.y <= LEAST_TAKE_OFF * vec_length(wish));
    wish.y = walks ? 0 : wish.y;
    s.velocity = vec_along(into_frame(&s.frame, vec_add(mover->carried_velocity, strain)), wish, 1 / dt);
    mover->pace = vec_add(out_of_frame(&s.frame, vec_scale(vec_flat(wish), 1 / dt)), strain);
    j.path.traveller = has_had_triggers(world) ? mover : NULL;
    j.path.followed_to = vec_zero();
    float owed = 0;
    fh_vec3 own_wish = wish;
    if (mover->settings.collide_movers && space_of(world)->grid.count > 1) {
        float reach =
            vec_length(j.path.at) + vec_length(wish) * (walks ? WALKED_PER_WISH : 1) + fabsf(height - mover->height);
        owed = fh_meet_neighbours(&s, &j, &wish, reach, dt, mover);
    }
    fh_move guarded;
    if (owed > 0) {
        /* It does not back off a drop. */
        guarded = *move;
        guarded.ledge_guard = true;
        j.options = &guarded;
    }
    if (height != mover->height) {
        fh_resize(&s, &j, height, mover);
    }

    bool is_simple = walks && walks_simply(&s, &j);
    bool may_rest =
        is_simple && s.fence_count == 0 && mover == mover_at(world, index) && !(with && with->wants_blockers);
    if (may_rest && mover->rests && watch_holds(world, &s.cache->rest) && repeat_rest(move, wish, s.velocity, mover)) {
        if (with) {
            with->shortfall = out_of_frame(&s.frame, vec_flat(wish));
        }
        return;
    }
    may_rest = may_rest && mover->contact_count == 0;
    if (is_simple && walk_on_face(&s, &j, &wish, with, mover)) {
        note_rest(&s, &j, wish, may_rest, mover);
        return;
    }
    fh_vec3 start = j.path.at;
    footing before = mover->ground;
    uint32_t ground_before = mover->ground_id.index;
    bool was_hindered = mover->hindered;
    travel(&s, &j, wish, walks);
    j.path.blocked = j.path.blocked || owed > 0;
    if (with && (j.path.touched || j.path.blocked || move->ledge_guard)) {
        tell_character(&s, &j.path, vec_sub(owed > 0 ? own_wish : wish, vec_sub(j.path.at, start)), dt, with);
    }
    finish_move(&s, &j, mover);
    if (mover->settings.carries_characters) {
        mover->own_velocity = fh_velocity_for_riders(&s, &j, start, wish, walks, dt);
    }
    if (j.path.blocked || mover->jam.held_up > 0) {
        fh_note_hold_up(&s, &j, owed, dt, mover);
    }
    may_rest = may_rest && vec_is_zero(j.path.at) && was_hindered == mover->hindered &&
               ground_before == mover->ground_id.index && same_footing(&before, &mover->ground);
    note_rest(&s, &j, wish, may_rest, mover);
}

void fh_mover_run(fh_world *world, uint32_t index, const fh_move *move, move_exchange *with, float dt,
                  scratch *memory) {
    fh_mover_run_copy(world, index, &movers_of(world)->movers[index], move, with, dt, memory);
    show_mover(world, index);
}
