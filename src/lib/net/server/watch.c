/* Watches the world, once for all clients: what the game changed between two steps, and what each step did. */
#include "foothold/level.h"
#include "net/frame.h"
#include "net/server/server.h"

/* m. A mover that went further in one step has respawned, and met nobody on the way. */
#define LONGEST_STRIDE 10.0F
/* Movers give way to each other across a gap of just over one radius. */
#define REACH_PER_RADIUS 1.25F
/* The grid sizes its cells by the boxes in it, and with boxes of this share of the view a search looks at fewest. */
#define BOX_PER_VIEW 0.2F

/* The mover that a pass will reach soon. */
static uint32_t mover_ahead(const fh_world *world, uint32_t rank) {
    return live_capsule(world, min_whole(rank + LOOK_AHEAD, capsule_count(world) - 1));
}

static void prefetch_footprint(const fh_server *server, uint32_t index, uint32_t tick) {
    if (is_watched(server, index)) {
        prefetch(print_at(&server->movers[index].trail, tick), sizeof(footprint));
    }
}

static bool reserve_movers(fh_server *server) {
    const fh_world *world = server->world;
    const fh_allocator *allocator = allocator_of(world);
    uint32_t count = space_of(world)->capsule_slots.used;
    if (!fh_reserve(allocator, &server->movers, &server->mover_capacity, count, sizeof(watched_mover)) ||
        !fh_reserve(allocator, &server->copies, &server->copy_capacity, count, sizeof(mover_copy)) ||
        !fh_reserve(allocator, &server->candidates, &server->candidate_capacity, count, sizeof(candidate)) ||
        !fh_hash_grid_reserve(allocator, &server->views, count)) {
        return false;
    }
    for (uint32_t first = 0; first < count; first += BLOCK_WIDTH) {
        footprint *block = server->movers[first].trail.prints;
        block = block ? block : fh_allocate(allocator, server->trail_length, BLOCK_WIDTH * sizeof *block);
        if (!block) {
            return false;
        }
        for (uint32_t index = min_whole(first + BLOCK_WIDTH, count);
             index-- > first && !server->movers[index].trail.prints;) {
            server->movers[index].trail =
                (trail){.prints = block + (index - first), .length = server->trail_length, .stride = BLOCK_WIDTH};
        }
    }
    return true;
}

static bool reserve_colliders(fh_server *server) {
    const fh_allocator *allocator = allocator_of(server->world);
    const slot_table *slots = &space_of(server->world)->collider_slots;
    uint32_t shared = slots->live - slots->pinned;
    if (!fh_reserve(allocator, &server->colliders, &server->collider_capacity, slots->used, sizeof(void *)) ||
        !fh_reserve(allocator, &server->watched, &server->watched_capacity, shared, sizeof(uint32_t)) ||
        !fh_reserve(allocator, &server->changes, &server->change_capacity, shared + server->watched_count,
                    sizeof(collider_change))) {
        return false;
    }
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        watched_collider **at = &server->colliders[slots->live_indices[rank]];
        *at = *at ? *at : fh_allocate_zeroed(allocator, 1, sizeof **at);
        if (!*at) {
            return false;
        }
    }
    return true;
}

void fh_watch_release(fh_server *server) {
    const fh_allocator *allocator = allocator_of(server->world);
    for (uint32_t i = 0; i < server->mover_capacity; i += BLOCK_WIDTH) {
        fh_release(allocator, server->movers[i].trail.prints);
    }
    for (uint32_t i = 0; i < server->collider_capacity; i++) {
        fh_release(allocator, server->colliders[i]);
    }
    void *arrays[] = {server->movers,  server->copies,  server->candidates, server->colliders,
                      server->watched, server->changes, server->edits};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        fh_release(allocator, arrays[i]);
    }
    fh_hash_grid_release(allocator, &server->views);
}

/* ---- Before the step ---- */

static bool begin_edit(fh_server *server, codec *c) {
    if (!fh_reserve(allocator_of(server->world), &server->edits, &server->edit_capacity,
                    server->edit_size + MOST_RECORD_BYTES, 1)) {
        return false;
    }
    *c = fh_wire_writer(server->world, server->edits + server->edit_size, MOST_RECORD_BYTES);
    return true;
}

static edit_span end_edit(fh_server *server, const codec *c) {
    edit_span span = {server->edit_size, (uint32_t)c->at};
    server->edit_size += span.size;
    return span;
}

static bool find_collider_changes(fh_server *server) {
    const fh_world *world = server->world;
    const slot_table *slots = &space_of(world)->collider_slots;
    server->change_count = 0;
    for (uint32_t i = 0; i < server->watched_count; i++) {
        const watched_collider *w = server->colliders[server->watched[i]];
        if (!slot_matches(slots, server->watched[i], w->generation)) {
            server->changes[server->change_count++] = (collider_change){.key = w->key, .kind = ENTRY_COLLIDER_GONE};
        }
    }
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        bool is_new = !slot_matches(slots, index, server->colliders[index]->generation);
        codec c;
        if (!begin_edit(server, &c)) {
            return false;
        }
        if (is_new) {
            fh_write_collider(&c, world, index);
        } else {
            fh_write_collider_edit(&c, world, index, &server->colliders[index]->copy);
        }
        if (c.at > 0) {
            server->changes[server->change_count++] = (collider_change){
                collider_key(world, index), is_new ? ENTRY_COLLIDER : ENTRY_COLLIDER_EDIT, end_edit(server, &c)};
        }
    }
    return true;
}

static bool find_mover_edits(fh_server *server) {
    const fh_world *world = server->world;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        watched_mover *w = &server->movers[index];
        codec c;
        if (!begin_edit(server, &c)) {
            return false;
        }
        uint32_t ahead = mover_ahead(world, rank);
        fh_prefetch_copy(world, ahead, &server->lists, &server->copies[ahead]);
        if (is_watched(server, index) && !fh_matches_copy(world, index, &server->lists, &server->copies[index])) {
            fh_write_mover_edit(&c, world, index, &server->copies[index]);
        }
        w->edit = end_edit(server, &c);
    }
    return true;
}

bool fh_watch_before_step(fh_server *server) {
    const fh_world *world = server->world;
    server->edit_size = 0;
    if (!reserve_movers(server) || !reserve_colliders(server) || !find_collider_changes(server) ||
        !find_mover_edits(server)) {
        return false;
    }
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        fh_mover_id mover = mover_id_at(world, live_capsule(world, rank));
        watched_mover *w = &server->movers[mover.index];
        if (w->generation != mover.generation) {
            w->generation = mover.generation;
            w->trail.first = server->tick + 1;
        }
        w->last_input = w->input;
        w->input = (wire_input){0};
        w->input_changed = is_steered(&w->last_input);
        w->coming_count = 0;
    }
    return true;
}

void fh_watch_last_moves(fh_server *server) {
    const fh_world *world = server->world;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        const mover_data *ahead = mover_at(world, mover_ahead(world, rank));
        prefetch(&ahead->position, sizeof ahead->position);
        if (is_watched(server, index)) {
            watched_mover *w = &server->movers[index];
            w->teleported = w->trail.first < server->tick && fh_was_teleported(world, index, w->place, w->up);
            w->place = mover_at(world, index)->position;
            w->island = index;
            w->island_size = 1;
        }
    }
}

/* ---- After the step ---- */

static uint32_t island_of(watched_mover *movers, uint32_t index) {
    while (movers[index].island != index) {
        movers[index].island = movers[movers[index].island].island;
        index = movers[index].island;
    }
    return index;
}

typedef struct island_search {
    fh_server *server;
    uint32_t index;
} island_search;

static void join_islands(void *context, uint32_t other) {
    const island_search *search = context;
    watched_mover *movers = search->server->movers;
    if (other == search->index || !is_watched(search->server, other)) {
        return;
    }
    uint32_t a = island_of(movers, search->index);
    uint32_t b = island_of(movers, other);
    if (a != b) {
        movers[b].island = a;
        movers[a].island_size += movers[b].island_size;
    }
}

/* Of two movers, the faster finds the other within twice its own stride. */
static void find_neighbours(fh_server *server, uint32_t index) {
    const capsule_data *capsule = capsule_at(server->world, index);
    if (capsule->blocks) {
        float stride = server->movers[index].stride;
        bounds box = capsule_bounds(capsule);
        box = bounds_grown(&box, vec_all(REACH_PER_RADIUS * capsule->radius + 2 * min_float(stride, LONGEST_STRIDE)));
        fh_grid_visit(server->world, &box, join_islands, &(island_search){server, index});
    }
}

static void watch_movers(fh_server *server) {
    const fh_world *world = server->world;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        if (!is_watched(server, index)) {
            continue;
        }
        watched_mover *w = &server->movers[index];
        uint32_t ahead = mover_ahead(world, rank);
        if (is_watched(server, ahead)) {
            fh_prefetch_copy(world, ahead, &server->lists, &server->copies[ahead]);
            prefetch_footprint(server, ahead, server->tick - 1);
            prefetch_footprint(server, ahead, server->tick);
        }
        fh_copy_mover(world, index, &server->lists, &server->copies[index]);
        w->hash = fh_hash_mover(world, index);
        fh_trail_note(&w->trail, world, index, server->tick, w->teleported);
        fh_pos end = mover_at(world, index)->position;
        w->stride = vec_length(pos_between(w->place, end));
        w->place = end;
        w->up = mover_at(world, index)->up;
    }
}

/* It is a pass of its own, so that the copies do not push the grids out of the processor's cache. */
static void map_movers(fh_server *server) {
    const fh_world *world = server->world;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        if (!is_watched(server, index)) {
            continue;
        }
        find_neighbours(server, index);
        if (server->def.view_distance > 0) {
            bounds box =
                bounds_around(server->movers[index].place, vec_all(server->def.view_distance * BOX_PER_VIEW / 2));
            fh_hash_grid_set(&server->views, index, &box);
        }
    }
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        if (is_watched(server, index)) {
            server->movers[index].island = island_of(server->movers, index);
        }
    }
}

static void watch_colliders(fh_server *server) {
    const fh_world *world = server->world;
    const slot_table *slots = &space_of(world)->collider_slots;
    server->watched_count = 0;
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        watched_collider *w = index < server->collider_capacity ? server->colliders[index] : NULL;
        if (!w || server->watched_count == server->watched_capacity) {
            continue;
        }
        const collider_data *collider = collider_at(world, index);
        if (!slot_matches(slots, index, w->generation)) {
            w->generation = slots->slots[index].generation;
            w->key = collider_key(world, index);
            for (uint32_t i = 0; i < COLLIDER_TRAIL_LENGTH; i++) {
                w->poses[i] = collider->now;
            }
        }
        w->moved_at = same_pose(&w->copy.now, &collider->now) ? w->moved_at : server->tick;
        w->poses[server->tick % COLLIDER_TRAIL_LENGTH] = collider->now;
        memcpy(&w->copy, collider, sizeof w->copy);
        server->watched[server->watched_count++] = index;
    }
    server->collider_hash = fh_hash_colliders(world);
    server->present_colliders = fh_level_id(world);
}

void fh_watch_after_step(fh_server *server) {
    watch_movers(server);
    map_movers(server);
    watch_colliders(server);
}
