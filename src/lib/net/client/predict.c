/* Steps a client's world, keeps a copy of each tick, and takes it back to the confirmed one. */
#include "net/client/client.h"

wire_input fh_guess_input(const fh_client *client, const figure *f, uint32_t tick) {
    const session *s = &client->session;
    if (f->key == s->own_key) {
        return s->commands[tick % HISTORY].input;
    }
    if (s->stalled[tick % HISTORY] && is_steered(&f->input)) {
        return fh_idle_input();
    }
    bool is_told = f->coming_count > 0 && tick >= f->coming_tick;
    return is_told ? f->coming[min_whole(tick - f->coming_tick, f->coming_count - 1)] : f->input;
}

void fh_run_tick(fh_client *client, uint32_t tick, bool guesses) {
    fh_world *world = client->world;
    for (uint32_t i = 0; i < client->figure_count; i++) {
        const figure *f = &client->figures[i];
        if (figure_exists(client, f)) {
            wire_input input = guesses ? fh_guess_input(client, f, tick) : f->input;
            fh_give_input(world, f->mover.index, &input);
        }
    }
    if (client->def.before_step) {
        client->def.before_step(world, tick, client->def.context);
    }
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        f->trail.last = min_whole(f->trail.last, tick - 1);
        const footprint *last = print_at(&f->trail, f->trail.last);
        f->teleported = is_shown(client, f) && fh_was_teleported(world, f->mover.index, last->feet, last->up);
        f->has_record = false;
    }
    fh_world_step(world, tick_time(&client->session.terms));
}

uint32_t fh_hash_figures(const fh_client *client) {
    uint32_t hash = fh_hash_colliders(client->world);
    for (uint32_t i = 0; i < client->figure_count; i++) {
        const figure *f = &client->figures[i];
        hash += figure_exists(client, f) && !f->has_record ? fh_hash_mover(client->world, f->mover.index) : 0;
    }
    return hash;
}

bool fh_save_tick(fh_client *client, uint32_t tick, saved_tick *saved) {
    const fh_world *world = client->world;
    const slot_table *colliders = &space_of(world)->collider_slots;
    uint32_t collider_count = colliders->live - colliders->pinned;
    if (!fh_reserve(allocator_of(world), &saved->movers, &saved->mover_capacity, capsule_count(world),
                    sizeof(saved_mover)) ||
        !fh_reserve(allocator_of(world), &saved->colliders, &saved->collider_capacity, collider_count,
                    sizeof(saved_collider))) {
        return false;
    }
    saved->mover_count = capsule_count(world);
    for (uint32_t rank = 0; rank < saved->mover_count; rank++) {
        saved->movers[rank].id = mover_id_at(world, live_capsule(world, rank));
        fh_copy_mover(world, live_capsule(world, rank), &client->lists, &saved->movers[rank].copy);
    }
    saved->collider_count = collider_count;
    for (uint32_t i = 0; i < collider_count; i++) {
        uint32_t index = colliders->live_indices[colliders->pinned + i];
        saved->colliders[i] = (saved_collider){collider_id_at(world, index), *collider_at(world, index)};
    }
    saved->tick = tick;
    saved->hash = fh_hash_figures(client);
    return true;
}

/* A collider that the server's game moves in every tick is guessed to go on as it was going. */
static void drift_colliders(fh_client *client) {
    fh_world *world = client->world;
    const slot_table *slots = &space_of(world)->collider_slots;
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        const platform *p = platform_at(client, index);
        const collider_data *collider = collider_at(world, index);
        if (p && p->is_steady && p->edited_at == client->session.confirmed_tick && collider->moved) {
            const pose *now = &collider->now;
            fh_quat turn = fh_turn_between(&collider->before, now);
            fh_collider_move(world, collider_id_at(world, index),
                             pos_add(now->position, pos_sub(now->position, collider->before.position)),
                             quat_equal(now->rotation, collider->before.rotation)
                                 ? now->rotation
                                 : fh_quat_multiply(turn, fh_quat_normalised(now->rotation)));
        }
    }
}

bool fh_predict_tick(fh_client *client, uint32_t tick) {
    const session *s = &client->session;
    if (s->drifted_at == s->confirmed_tick && tick - s->confirmed_tick <= ticks_in(&s->terms, STAND_IN_TIME)) {
        drift_colliders(client);
    }
    fh_run_tick(client, tick, true);
    return fh_note_figures(client, tick) && fh_save_tick(client, tick, &client->saved[tick % SAVED_TICKS]);
}

void fh_rewind(fh_client *client) {
    fh_world *world = client->world;
    const saved_tick *saved = &client->confirmed;
    for (uint32_t i = 0; i < saved->collider_count; i++) {
        fh_collider_id id = saved->colliders[i].id;
        if (slot_matches(&space_of(world)->collider_slots, id.index, id.generation)) {
            fh_take_collider(world, id.index, &saved->colliders[i].copy);
        }
    }
    for (uint32_t i = 0; i < saved->mover_count; i++) {
        fh_mover_id id = saved->movers[i].id;
        if (slot_matches(&space_of(world)->capsule_slots, id.index, id.generation)) {
            fh_put_back_mover(world, id.index, &saved->movers[i].copy);
        }
    }
}
