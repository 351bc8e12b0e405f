/* One move from start to end, and the placing of a mover that is new or was teleported. */
#include "mover/solver.h"

/* A mover that is put within this many skins of the ground stands on it. */
#define PLACING_SKINS 4.0F
/* A displacement points upward if it rises by more than this share of its length; less is rounding. */
#define LEAST_TAKE_OFF 1e-5F

/* A step or a slope may take a walker this much further than its wish does. */
#define WALKED_PER_WISH 1.5F
#define DROP_SKINS 3.0F

void fh_mover_put(fh_world *world, uint32_t index, fh_pos position) {
    mover_data *mover = &movers_of(world)->movers[index];
    mover->position = position;
    mover->ground = no_footing();
    mover->ground_generation = 0;
    mover->carried_velocity = vec_zero();
    mover->crush_count = 0;
    mover->placed = false;
    mover->hindered = false;
    mover->rested_at = 0;
    show_mover(world, index);
}

void fh_mover_place(fh_world *world, uint32_t index, scratch *memory) {
    mover_data *mover = &movers_of(world)->movers[index];
    solver s;
    fh_solver_begin(&s, world, index, memory);
    fh_vec3 at = vec_zero();
    fh_vec3 above = vec_up(s.skin * PLACING_SKINS);
    if (!mover->settings.puppet) {
        at = fh_unstick(&s, leave_solids(&s));
    }
    stance down = {.at = cast(&s, at, vec_neg(above))};
    down.ground = fh_footing_at(&s, down.at);
    /* A puppet shows what its owner decided, so any contact under it will do. */
    if (down.ground.kind == FOOTING_PERCH && !mover->settings.puppet) {
        down.ground = no_footing();
    }
    if (down.ground.kind != FOOTING_NONE && !mover->settings.puppet) {
        at = down.at;
    }
    fh_solver_finish(&s, at, 0, mover);
    fh_footing_store(&s, at, &down.ground, mover);
    mover->push_count = 0;
    mover->placed = true;
    show_mover(world, index);
}

static void clear_result(mover_data *mover) {
    mover->displacement = vec_zero();
    mover->stepped_height = 0;
    mover->stepped = false;
    mover->hit_wall = false;
    mover->hit_ceiling = false;
    mover->turned = mover->unreported_turn;
    mover->unreported_turn = 0;
    mover->contact_count = mover->push_count;
    mover->push_count = 0;
}

static void fly(solver *s, stance *now, fh_vec3 wish, mover_data *mover) {
    now->ground = no_footing();
    now->at = slide(s, fh_unstick(s, now->at), wish);
    for (uint32_t i = 0; i < s->contacts.count; i++) {
        bool ceiling = s->contacts.planes[i].normal.y < CEILING_NORMAL_Y;
        mover->hit_ceiling = mover->hit_ceiling || ceiling;
        mover->hit_wall = mover->hit_wall || (!ceiling && !is_floor(s, &s->contacts.planes[i]));
    }
}

static bool same_footing(const footing *a, const footing *b) {
    return a->kind == b->kind && a->collider == b->collider && a->triangle == b->triangle &&
           vec_equal(a->normal, b->normal) && vec_equal(a->face, b->face) && vec_equal(a->point, b->point) &&
           vec_equal(a->base, b->base);
}

/* Sinks far enough into one-way ground that it no longer holds. */
static void drop_through(solver *s, stance *now, mover_data *mover) {
    const collider_data *ground = ground_collider(s->world, mover);
    if (!ground || !ground->settings.surface.one_way) {
        return;
    }
    s->drops_through = true;
    fh_solver_choose(s, ALL_COLLIDERS, 0);
    now->at = cast(s, now->at, vec_up(-DROP_SKINS * s->skin / max_float(now->ground.normal.y, s->walkable)));
    now->ground = no_footing();
    mover->ground = now->ground;
}

static void travel_by(solver *s, stance *now, fh_vec3 wish, fh_move_mode mode, bool walks, mover_data *mover) {
    s->traveller = has_had_triggers(s->world) ? mover : NULL;
    s->followed_to = vec_zero();
    if (walks) {
        fh_walk_on_ground(s, now, wish, mover);
    } else if (mode == FH_MOVE_FLY) {
        fly(s, now, wish, mover);
    } else {
        fh_move_in_air(s, now, wish, mover);
        if (mover->settings.flat_footed) {
            fh_stand_level(s, now, &now->ground);
        }
    }
    pass_by(s, now->at);
}

void fh_mover_run(fh_world *world, uint32_t index, const fh_move *move, float dt, scratch *memory) {
    mover_data *mover = &movers_of(world)->movers[index];
    clear_result(mover);
    float height = height_for(mover, move->crouch);
    if (mover->settings.puppet) {
        mover->height = height;
        show_mover(world, index);
        return;
    }
    solver s;
    fh_solver_begin(&s, world, index, memory);
    if (mover->crush_count > 0) {
        fh_fence_crushers(&s);
    }
    stance now = {leave_solids(&s), fh_footing_load(&s)};
    if (move->drop_through) {
        drop_through(&s, &now, mover);
    }
    fh_vec3 wish = into_frame(&s.frame, move->displacement);
    bool walks = move->mode == FH_MOVE_WALK && mover_on_ground(mover) &&
                 (wish.y <= 0 || wish.y <= LEAST_TAKE_OFF * vec_length(wish));
    wish.y = walks ? 0 : wish.y;
    s.velocity = vec_along(into_frame(&s.frame, mover->carried_velocity), wish, 1 / dt);
    s.guards_ledges = move->ledge_guard;
    if (space_of(world)->grid.count > 1) {
        float reach = vec_length(now.at) + vec_length(wish) * (walks ? WALKED_PER_WISH : 1) +
                      max_float(height - mover->height, 0);
        wish = vec_add(wish, fh_fence_neighbours(&s, reach, dt));
    }
    if (height != mover->height) {
        fh_resize(&s, &now, height, mover);
    }

    /* Standing still changed nothing last time, and so it will again until something else changes. */
    bool stands = walks && vec_is_zero(wish) && s.fence_count == 0;
    if (stands && mover->rested_at == space_of(world)->revision) {
        return;
    }
    footing before = mover->ground;
    bool was_hindered = mover->hindered;
    travel_by(&s, &now, wish, move->mode, walks, mover);
    fh_solver_finish(&s, now.at, mover->contact_count, mover);
    fh_footing_store(&s, now.at, &now.ground, mover);
    mover->displacement = out_of_frame(&s.frame, now.at);
    /* Whether a perch holds depends on the move's ledge guard too. */
    bool rests = stands && now.ground.kind != FOOTING_PERCH && vec_is_zero(now.at) && !was_hindered &&
                 same_footing(&before, &mover->ground);
    mover->rested_at = rests ? space_of(world)->revision : 0;
    show_mover(world, index);
}
