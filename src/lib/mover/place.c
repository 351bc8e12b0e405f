/* Places a mover that is new or was teleported. */
#include "mover/push/push.h"

/* A mover that is put within this many skins of the ground stands on it. */
#define PLACING_SKINS 4.0F

void fh_mover_put(fh_world *world, uint32_t index, fh_pos position) {
    mover_data *mover = &movers_of(world)->movers[index];
    mover->position = position;
    leave_ground(mover);
    mover->carrier = (fh_collider_id){0, 0};
    mover->carried_velocity = vec_zero();
    mover->pace = vec_zero();
    mover->jam.held_up = 0;
    mover->jam.cornered = 0;
    mover->own_velocity = mover->settings.puppet ? mover->own_velocity : vec_zero();
    mover->crush_count = 0;
    mover->placed = false;
    mover->hindered = false;
    mover->rests = false;
    show_mover(world, index);
}

void fh_mover_place_copy(const fh_world *world, uint32_t index, mover_data *mover, scratch *memory) {
    bool puppet = mover->settings.puppet;
    solver s;
    fh_solver_begin(&s, world, index, mover, memory);
    attempt path;
    attempt_from(&path, puppet ? vec_zero() : fh_depenetrate(&s, leave_solids(&s, mover), FH_MAX_DISPLACEMENT));
    stance down = {.at = cast(&s, path.at, vec_up(-s.skin * PLACING_SKINS))};
    down.ground = fh_footing_at(&s, down.at);
    /* A puppet shows what its owner decided, so any contact under it will do. */
    if (down.ground.kind == FOOTING_PERCH && !puppet) {
        down.ground = no_footing();
    }
    if (down.ground.kind != FOOTING_NONE && !puppet) {
        path.at = down.at;
    }
    fh_solver_finish(&s, &path, 0, mover);
    fh_footing_store(&s, &path, &down.ground, mover);
    mover->push_count = 0;
    mover->placed = true;
}

void fh_mover_place(fh_world *world, uint32_t index, scratch *memory) {
    fh_mover_place_copy(world, index, &movers_of(world)->movers[index], memory);
    show_mover(world, index);
}
