/* Which movers a client has, and which of those it cannot work out for itself. */
#include "net/server/server.h"

#include <stdlib.h>

/* A member stays until it is this many times the view_distance away, so that one at the edge does not flicker. */
#define LEAVING_DISTANCE 1.1

typedef struct gathering {
    fh_server *server;
    uint32_t own;
    uint32_t count;
    uint64_t member_mark, taken_mark;
    double farthest_squared; /* Negative for no limit. */
} gathering;

static void consider(void *context, uint32_t index) {
    gathering *g = context;
    const fh_world *world = g->server->world;
    if (index == NO_SLOT || !is_watched(g->server, index) || g->server->movers[index].mark == g->taken_mark) {
        return;
    }
    watched_mover *w = &g->server->movers[index];
    double squared = 0;
    if (g->own != NO_SLOT) {
        fh_pos apart = pos_sub(w->place, g->server->movers[g->own].place);
        squared = pos_dot(apart, apart) / (w->mark == g->member_mark ? LEAVING_DISTANCE * LEAVING_DISTANCE : 1);
    }
    if (g->farthest_squared < 0 || squared <= g->farthest_squared) {
        w->mark = g->taken_mark;
        g->server->candidates[g->count++] =
            (candidate){index == g->own ? -1 : squared, capsule_key(world, index), index};
    }
}

static int nearer_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    if (a->distance_squared != b->distance_squared) {
        return a->distance_squared < b->distance_squared ? -1 : 1;
    }
    return a->key < b->key ? -1 : a->key > b->key;
}

/* Fills the server's candidates with those that are relevant, and returns their count. */
static uint32_t gather_relevant(fh_server *server, const player *p) {
    const fh_world *world = server->world;
    gathering g = {server, own_mover(server, p), 0, server->mark + 1, server->mark + 2, -1};
    server->mark += 2;
    for (uint32_t i = 0; i < p->member_count; i++) {
        const member *m = &p->members[i];
        server->movers[m->mover.index].mark = g.member_mark;
    }
    consider(&g, g.own);
    double view = (double)server->def.view_distance;
    if (p->relevant) {
        for (uint32_t i = 0; i < p->relevant_count; i++) {
            consider(&g, fh_slots_find(&space_of(world)->capsule_slots, p->relevant[i]));
        }
    } else if (view == 0) {
        for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
            consider(&g, live_capsule(world, rank));
        }
    } else if (g.own != NO_SLOT) {
        g.farthest_squared = view * view;
        bounds box = bounds_around(server->movers[g.own].place, vec_all((float)(view * LEAVING_DISTANCE)));
        fh_hash_grid_visit(&server->views, &box, consider, &g);
    }
    if (g.count > FH_MAX_RELEVANT) {
        qsort(server->candidates, g.count, sizeof(candidate), nearer_first);
    }
    return min_whole(g.count, FH_MAX_RELEVANT);
}

static bool review_members(fh_server *server, player *p) {
    uint32_t count = gather_relevant(server, p);
    if (!fh_reserve(allocator_of(server->world), &p->members, &p->member_capacity, p->member_count + count,
                    sizeof(member))) {
        return false;
    }
    uint64_t wanted = ++server->mark;
    uint64_t had = ++server->mark;
    for (uint32_t i = 0; i < count; i++) {
        server->movers[server->candidates[i].index].mark = wanted;
    }
    for (uint32_t i = 0; i < p->member_count; i++) {
        member *m = &p->members[i];
        m->leaves = m->leaves || server->movers[m->mover.index].mark != wanted;
        server->movers[m->mover.index].mark = m->leaves ? server->movers[m->mover.index].mark : had;
    }
    for (uint32_t i = 0; i < count; i++) {
        const candidate *next = &server->candidates[i];
        if (server->movers[next->index].mark == wanted) {
            p->members[p->member_count++] =
                (member){.key = next->key, .mover = mover_id_at(server->world, next->index), .enters = true};
        }
    }
    return true;
}

/* The client's step gives the server's result for an island only if it has all of that island, exactly. */
static void find_unsure(fh_server *server, player *p) {
    uint64_t mark = ++server->mark;
    for (uint32_t i = 0; i < p->member_count; i++) {
        const member *m = &p->members[i];
        if (!m->leaves && !m->enters) {
            watched_mover *island = &server->movers[server->movers[m->mover.index].island];
            island->marked_count = (island->mark == mark ? island->marked_count : 0) + !m->unsure;
            island->mark = mark;
        }
    }
    for (uint32_t i = 0; i < p->member_count; i++) {
        member *m = &p->members[i];
        if (!m->leaves && !m->enters) {
            const watched_mover *island = &server->movers[server->movers[m->mover.index].island];
            m->unsure = island->marked_count < island->island_size;
        }
    }
}

bool fh_plan_members(fh_server *server, player *p, bool reviews) {
    for (uint32_t i = 0; i < p->member_count; i++) {
        p->members[i].leaves = !mover_exists(server->world, p->members[i].mover);
    }
    if (reviews && !review_members(server, p)) {
        return false;
    }
    find_unsure(server, p);
    return true;
}

void fh_commit_members(player *p, bool states_sent) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->member_count; i++) {
        member m = p->members[i];
        if (!m.leaves) {
            p->members[kept++] = (member){.key = m.key, .mover = m.mover, .unsure = m.unsure && !states_sent};
        }
    }
    p->member_count = kept;
}
