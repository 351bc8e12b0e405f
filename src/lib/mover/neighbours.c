/* Movers are walls to each other. Each takes half of the gap that lay between them as the tick began, so they cannot
 * overlap, in whatever order they move. */
#include "mover/solver.h"

/* Of two soft movers' radii, this share gives way. The rest is as hard as ever. */
#define SOFT_SHARE 0.4F
/* Soft movers part at their overlap over this time, in seconds... */
#define PARTING_TIME 0.04F
/* ...but in one move by at most this share of their mean overlap, since more would overshoot and shake. */
#define MOST_PARTED 0.4F

typedef struct neighbour_search {
    solver *solver;
    fh_vec3 strayed; /* How far the mover has gone since the tick began. */
    float reach;
    /* The sum of the soft overlaps, in whole touches so that the order of adding does not matter. */
    int64_t parting_x, parting_z;
    uint32_t soft_count;
} neighbour_search;

static uint64_t key_of_fence(const solver *s, const plane *fence) {
    return space_of(s->world)->capsule_slots.slots[fence->source & ~SOURCE_MOVER].key;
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

static void add_soft_overlap(neighbour_search *search, fh_vec3 normal, float overlap) {
    float touches = overlap / search->solver->touch;
    if (touches > 1) {
        fh_vec3 away = vec_unit(vec_flat(normal));
        search->parting_x += (int64_t)(away.x * touches);
        search->parting_z += (int64_t)(away.z * touches);
        search->soft_count++;
    }
}

static void consider_neighbour(void *context, uint32_t other_index) {
    neighbour_search *search = context;
    solver *s = search->solver;
    const capsule_data *self = capsule_at(s->world, s->index);
    const capsule_data *other = capsule_at(s->world, other_index);
    if (other_index == s->index || !layers_meet(self->layers, self->mask, other->layers, other->mask)) {
        return;
    }
    const slot *slots = space_of(s->world)->capsule_slots.slots;
    separation apart = fh_capsule_separation(self, slots[s->index].key, other, slots[other_index].key);
    float room = apart.gap - min_float(self->radius, other->radius) * SKIN_PER_RADIUS;
    if (self->soft || other->soft) {
        add_soft_overlap(search, into_frame(&s->frame, apart.normal), -room);
        room += SOFT_SHARE * (self->radius + other->radius);
    }
    float gap = (other->puppet ? room : room / 2) + vec_dot(apart.normal, search->strayed);
    if (gap <= search->reach) {
        fh_vec3 normal = into_frame(&s->frame, apart.normal);
        fh_vec3 point = into_frame(&s->frame, vec_sub(apart.point, search->strayed));
        add_fence(s, &(plane){normal, gap, point, point.y, normal, 0, other_index | SOURCE_MOVER, 0, true, false});
    }
}

fh_vec3 fh_fence_neighbours(solver *s, float reach, float dt) {
    const capsule_data *self = capsule_at(s->world, s->index);
    if (!self->blocks || space_of(s->world)->grid.count < 2) {
        return vec_zero();
    }
    neighbour_search search = {s, pos_between(self->feet, s->frame.origin), reach + s->touch, 0, 0, 0};
    /* The other may come as far as this one does. */
    float margin = 2 * (search.reach + vec_length(search.strayed)) + s->skin;
    bounds box = bounds_around(capsule_center(self), vec_add(capsule_half(self), vec_all(margin)));
    fh_grid_visit(s->world, &box, consider_neighbour, &search);
    if (search.soft_count == 0) {
        return vec_zero();
    }
    float share = min_float(dt / PARTING_TIME, MOST_PARTED / (float)search.soft_count);
    return vec_scale(vec((float)search.parting_x, 0, (float)search.parting_z), s->touch * share);
}
