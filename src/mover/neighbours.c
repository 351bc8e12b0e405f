/* Movers are walls to each other. Each takes half of the gap that lay between them as the tick began, so they cannot
 * overlap, in whatever order they move. */
#include "mover/solver.h"

typedef struct neighbour_search {
    solver *solver;
    uint32_t index;
    fh_vec3 strayed; /* How far the mover has gone since the tick began. */
    float reach;
} neighbour_search;

static uint64_t key_of_fence(const solver *s, const plane *fence) {
    return s->world->capsule_slots.slots[fence->source & ~SOURCE_MOVER].key;
}

/* Keeps the nearest, in order of gap and then key, so that the order of the search does not matter. */
static void add_fence(solver *s, const plane *fence) {
    uint32_t end = s->crusher_count + MAX_NEIGHBOURS;
    uint32_t at = s->fence_count;
    for (; at > s->crusher_count; at--) {
        const plane *before = &s->fences[at - 1];
        if (before->gap < fence->gap ||
            (before->gap == fence->gap && key_of_fence(s, before) < key_of_fence(s, fence))) {
            break;
        }
        if (at < end) {
            s->fences[at] = *before;
        }
    }
    if (at < end) {
        s->fences[at] = *fence;
        s->fence_count += s->fence_count < end;
    }
}

static void consider_neighbour(void *context, uint32_t other_index) {
    const neighbour_search *search = context;
    solver *s = search->solver;
    const capsule_data *self = &s->world->capsules[search->index];
    const capsule_data *other = &s->world->capsules[other_index];
    if (other_index == search->index || !layers_meet(self->layers, self->mask, other->layers, other->mask)) {
        return;
    }
    const slot *slots = s->world->capsule_slots.slots;
    separation apart = fh_capsule_separation(self, slots[search->index].key, other, slots[other_index].key);
    float room = apart.gap - min_float(self->radius, other->radius) * SKIN_PER_RADIUS;
    float gap = (other->puppet ? room : room / 2) + vec_dot(apart.normal, search->strayed);
    if (gap <= search->reach) {
        fh_vec3 normal = into_frame(&s->frame, apart.normal);
        fh_vec3 point = into_frame(&s->frame, vec_sub(apart.point, search->strayed));
        add_fence(s, &(plane){normal, gap, point, point.y, normal, 0, other_index | SOURCE_MOVER, 0, false});
    }
}

void fh_fence_neighbours(solver *s, uint32_t index, float reach) {
    const capsule_data *self = &s->world->capsules[index];
    if (!self->blocks || s->world->grid.count < 2) {
        return;
    }
    neighbour_search search = {s, index, pos_between(self->feet, s->frame.origin), reach + s->touch};
    /* The other may come as far as this one does. */
    float margin = 2 * (search.reach + vec_length(search.strayed)) + s->skin;
    bounds box = bounds_around(capsule_center(self), vec_add(capsule_half(self), vec_all(margin)));
    fh_grid_visit(s->world, &box, consider_neighbour, &search);
}
