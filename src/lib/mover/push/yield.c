/* How a mover gives way when something else moves it. */
#include "mover/push/push.h"

/* A push that rises by more than this for each metre along the level lifts the mover, and is not walked. */
#define STEEPEST_WALKED_PUSH 0.5F

static const fh_move PLAIN_WALK = {.mode = FH_MOVE_WALK};

void fh_yield_begin(journey *j, const solver *s, fh_vec3 at) {
    journey_begin(j, s, &PLAIN_WALK, at);
    if (!ground_collider(s->world, s->mover)) {
        j->ground = no_footing();
    }
}

void fh_yield(solver *s, journey *j, fh_vec3 push, bool may_walk) {
    fh_vec3 level = vec_flat(push);
    if (may_walk && j->ground.kind != FOOTING_NONE && push.y < vec_length(level) * STEEPEST_WALKED_PUSH) {
        fh_walk_on_ground(s, j, &level);
        j->walked = true;
        return;
    }
    fh_vec3 from = j->path.at;
    cast_and_slide(s, &j->path, push);
    j->ground.point = vec_add(j->ground.point, vec_sub(j->path.at, from));
    j->ground.base = vec_add(j->ground.base, vec_sub(j->path.at, from));
}

void fh_yield_finish(const solver *s, const journey *j, mover_data *mover) {
    /* If it was pushed off an edge, its next move finds that out, and reports it. */
    if (j->walked && j->ground.kind != FOOTING_NONE) {
        fh_footing_store(s, &j->path, &j->ground, mover);
    }
    fh_solver_finish(s, &j->path, mover->push_count, mover);
    mover->push_count = mover->contact_count;
    mover->tick.shift = vec_add(mover->tick.shift, out_of_frame(&s->frame, j->path.at));
    mover->unreported.step += j->stepped_height;
    mover->unreported.stepped = mover->unreported.stepped || j->stepped;
    mover->rests = false;
}
