/* What a mover tells the caller: its state, its last move, and what a move would do. */
#include "mover/mover.h"

static void describe(const fh_world *world, uint32_t index, const mover_data *mover, fh_mover_state *state) {
    *state = (fh_mover_state){.position = mover->position,
                              .key = capsule_key(world, index),
                              .height = mover->height,
                              .crouched = is_crouched(mover),
                              .on_ground = mover_on_ground(mover),
                              .carried_velocity = mover->carried_velocity,
                              .crushed = mover->crush_count > 0};
    if (state->on_ground) {
        const footing *ground = &mover->ground;
        const collider_data *collider = ground_collider(world, mover);
        state->ground = (fh_ground){mover->ground_id,
                                    ground->triangle,
                                    collider ? collider_material(collider, ground->triangle) : 0,
                                    pos_offset(mover->position, ground->point),
                                    ground->normal,
                                    ground->face,
                                    mover->carried_velocity,
                                    mover->ground_mover};
    }
    if (state->crushed) {
        state->crusher = mover->crushes[0].collider;
        state->crush_depth = fh_crush_depth(world, index, mover);
    }
    if (slot_matches(&space_of(world)->collider_slots, mover->attached_to.index, mover->attached_to.generation)) {
        state->attached_to = mover->attached_to;
    }
}

void fh_mover_describe(const fh_world *world, uint32_t index, fh_mover_state *state) {
    describe(world, index, mover_at(world, index), state);
}

static void report(const fh_world *world, uint32_t index, const mover_data *mover, fh_move_result *result) {
    *result = (fh_move_result){.displacement = mover->displacement,
                               .stepped_height = mover->stepped_height,
                               .stepped = mover->stepped,
                               .turned = mover->turned,
                               .hit_wall = mover->hit_wall,
                               .hit_ceiling = mover->hit_ceiling,
                               .contact_count = mover->contact_count,
                               .pad = mover->pad};
    describe(world, index, mover, &result->state);
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        result->contacts[i] = mover->contacts[i];
    }
}

void fh_report_contact(mover_data *mover, uint32_t *count, const fh_contact *contact) {
    if (*count < FH_MAX_CONTACTS) {
        mover->contacts[(*count)++] = *contact;
        return;
    }
    const fh_contact *chief = chief_wall(mover->contacts, FH_MAX_CONTACTS);
    if (outranks_as_wall(contact, chief ? chief : mover->contacts)) {
        mover->contacts[FH_MAX_CONTACTS - 1] = *contact;
    }
}

fh_result fh_mover_get_state(const fh_world *world, fh_mover_id mover, fh_mover_state *state) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, state);
    if (result == FH_OK) {
        fh_mover_describe(world, mover.index, state);
    }
    return result;
}

fh_result fh_mover_get_result(const fh_world *world, fh_mover_id mover, fh_move_result *result) {
    fh_result found = FIND_SLOT(world, capsule_slots, mover, result);
    if (found == FH_OK) {
        report(world, mover.index, mover_at(world, mover.index), result);
    }
    return found;
}

fh_result fh_mover_try_move(const fh_world *world, fh_mover_id mover, const fh_move *move, uint32_t worker,
                            fh_move_result *result) {
    fh_result found = FIND_SLOT(world, capsule_slots, mover, move && result);
    if (found != FH_OK) {
        return found;
    }
    fh_vec3 size = vec_abs(move->displacement);
    if (!(size.x <= FH_MAX_DISPLACEMENT && size.y <= FH_MAX_DISPLACEMENT && size.z <= FH_MAX_DISPLACEMENT) ||
        (move->mode != FH_MOVE_WALK && move->mode != FH_MOVE_FLY) || worker >= space_of(world)->worker_count) {
        return FH_ERROR_INVALID;
    }
    mover_data copy = *mover_at(world, mover.index);
    scratch *memory = &space_of(world)->workers[worker];
    if (!copy.placed) {
        fh_mover_place_copy(world, mover.index, &copy, memory);
    }
    fh_mover_run_copy(world, mover.index, &copy, move, NULL, space_of(world)->dt, memory);
    report(world, mover.index, &copy, result);
    return FH_OK;
}
