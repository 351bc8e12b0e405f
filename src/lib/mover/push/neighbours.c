/* Movers are walls to each other. Each takes half of the gap that lay between them as the tick began, so they cannot
 * overlap, in whatever order they move. */
#include "core/sorted.h"
#include "mover/push/push.h"

/* Of two soft movers' radii, this share gives way. The rest is as hard as ever. */
#define SOFT_SHARE 0.4F
/* Soft movers part at their overlap over this time, in seconds... */
#define PARTING_TIME 0.04F
/* ...but in one move by at most this share of their mean overlap, since more would overshoot and shake. */
#define MOST_PARTED 0.4F
/* A mover that overlaps several hard ones parts by this many times their mean, which is short of overshooting. */
#define MOST_PARTED_HARD 1.5F
/* Overlaps are summed in whole numbers, so that the order of adding does not matter. */
#define UNITS_PER_TOUCH 16.0F
/* A mover that is this share of their radii deep in more than so many others is in a heap, where no side is better
 * than another. It then goes its own way, at up to so many radii a second, until that is blocked. */
#define HEAP_DEPTH_SHARE 0.2F
#define HEAP_SIZE 2U
#define SCATTER_RADII 14.0F
#define UNBLOCKED_SHARE 0.8F
/* It is ploughing if more than this share of all its overlap lies ahead. */
#define PLOUGHING_SHARE 0.4F
/* Past so many overlaps the search ends, so that a heap costs no more than a crowd. */
#define MOST_OVERLAPS 12U

typedef struct overlap_sum {
    int64_t x, y, z;
    int64_t length; /* Of all the parts. */
    uint32_t count;
} overlap_sum;

typedef struct neighbour_search {
    const solver *solver;
    fh_vec3 strayed; /* How far the mover has gone since the tick began. */
    float reach;
    uint32_t mount; /* Or NO_SLOT. */
    float jam_gap;  /* Zero, unless it gives way and is held up. */
    overlap_sum soft, hard, owed;
    uint32_t deep_count;
    bounds box;
    bool heaped; /* The search was given up. */
    uint32_t fence_count;
    plane *fences;
} neighbour_search;

/* How two movers divide the room that is between them, or the overlap. */
typedef struct division {
    float own_share; /* Of an overlap. */
    float own_room;
    bool stands_on; /* The other carries it, and is under it. */
    bool bears;     /* The reverse. */
} division;

/* By gap and then key, so that the order of the search does not matter. */
static bool is_nearer(const void *first, const void *second, const void *world) {
    const plane *a = first;
    const plane *b = second;
    return a->gap < b->gap || (a->gap == b->gap && capsule_key(world, a->source & ~SOURCE_MOVER) <
                                                       capsule_key(world, b->source & ~SOURCE_MOVER));
}

static void add_overlap(const solver *s, overlap_sum *sum, fh_vec3 push) {
    fh_vec3 units = vec_scale(push, UNITS_PER_TOUCH / s->touch);
    sum->x += (int64_t)units.x;
    sum->y += (int64_t)units.y;
    sum->z += (int64_t)units.z;
    sum->length += (int64_t)vec_length(units);
    sum->count++;
}

static fh_vec3 overlap_total(const solver *s, const overlap_sum *sum, float share) {
    return vec_scale(vec((float)sum->x, (float)sum->y, (float)sum->z), share * s->touch / UNITS_PER_TOUCH);
}

static float overlap_length(const solver *s, const overlap_sum *sum) {
    return (float)sum->length * s->touch / UNITS_PER_TOUCH;
}

/* `normal` is toward this mover, in world axes. What is read of the other's data does not change during steps. */
static division divide(const solver *s, uint32_t other_index, fh_vec3 normal, float room) {
    bool puppet = capsule_at(s->world, other_index)->puppet;
    division halves = {puppet ? 1 : 0.5F, puppet ? room : room / 2, false, false};
    if (!movers_of(s->world)->has_had_unequals) {
        return halves;
    }
    const mover_data *other = mover_at(s->world, other_index);
    halves.stands_on =
        other->settings.carries_characters && vec_dot(normal, capsule_at(s->world, s->index)->up) >= s->walkable;
    halves.bears = s->mover->settings.carries_characters &&
                   -vec_dot(normal, capsule_at(s->world, other_index)->up) >= other->walkable;
    if (puppet || halves.stands_on) {
        return (division){1, room, halves.stands_on, halves.bears};
    }
    float over = outweighs(s->mover, other);
    float under = outweighs(other, s->mover);
    halves.own_share = 0.5F + 0.5F * (under - over);
    /* The heavier one has had its way cleared, and that room is its own. */
    float claimed =
        over > 0 ? -vec_dot(s->mover->tick.claim, normal) * over : vec_dot(other->tick.claim, normal) * under;
    claimed = clamp_float(claimed, 0, max_float(room, 0));
    halves.own_room = room < 0 ? room * halves.own_share : (room - claimed) / 2 + (over > 0 ? claimed : 0);
    return halves;
}

/* Whoever is on top of another goes sideways too, in case there is no room above. */
static fh_vec3 parting_way(const solver *s, uint32_t other_index, fh_vec3 normal) {
    fh_vec3 aside = vec_unit(vec_flat(normal));
    if (vec_is_zero(aside)) {
        aside.x = capsule_key(s->world, s->index) < capsule_key(s->world, other_index) ? -1.0F : 1.0F;
    }
    return vec_add(aside, vec_up(normal.y));
}

/* To its rider, a mount is where it was when the rider last followed it. */
static separation lie_of_mount(const solver *s, uint32_t mount_index) {
    capsule_data self = *capsule_at(s->world, s->index);
    capsule_data mount = *capsule_at(s->world, mount_index);
    self.feet = s->frame.origin;
    mount.feet = pos_offset(fh_seat_of(s->world, s->mover), vec_scale(mount.up, -mount.height));
    return fh_capsule_separation(&self, capsule_key(s->world, s->index), &mount, capsule_key(s->world, mount_index));
}

static void consider_neighbour(void *context, uint32_t other_index) {
    neighbour_search *search = context;
    const solver *s = search->solver;
    const capsule_data *self = capsule_at(s->world, s->index);
    const capsule_data *other = capsule_at(s->world, other_index);
    if (other_index == s->index || !layers_meet(self->layers, self->mask, other->layers, other->mask)) {
        return;
    }
    bool is_mount = other_index == search->mount;
    separation apart = is_mount ? lie_of_mount(s, other_index)
                                : fh_capsule_separation(self, capsule_key(s->world, s->index), other,
                                                        capsule_key(s->world, other_index));
    fh_vec3 strayed = is_mount ? vec_zero() : search->strayed;
    fh_vec3 normal = into_frame(&s->frame, apart.normal);
    float room = apart.gap - min_float(self->radius, other->radius) * SKIN_PER_RADIUS;
    float softness = self->soft || other->soft ? SOFT_SHARE * (self->radius + other->radius) : 0;
    division own = divide(s, other_index, apart.normal, room + softness);
    if (own.bears) {
        return;
    }
    if (search->jam_gap > 0 && room < search->jam_gap && softness == 0 && !own.stands_on) {
        float owed = fh_room_owed(s, other_index, apart.normal, room);
        if (owed > 0) {
            add_overlap(s, &search->owed, vec_scale(vec_flat(normal), owed));
        }
    }
    if (softness > 0 && room < -s->touch && !own.stands_on) {
        add_overlap(s, &search->soft, vec_scale(vec_unit(vec_flat(normal)), -room * min_float(2 * own.own_share, 1)));
    }
    float gap = (own.stands_on ? room : own.own_room) + vec_dot(apart.normal, strayed);
    if (gap < -TOLERATED_TOUCHES * s->touch) {
        fh_vec3 way = own.stands_on ? vec_up(1 / normal.y) : parting_way(s, other_index, normal);
        add_overlap(s, &search->hard, vec_scale(way, -gap));
        search->deep_count += room < -HEAP_DEPTH_SHARE * (self->radius + other->radius);
        search->heaped = search->hard.count > MOST_OVERLAPS;
        if (search->heaped) {
            end_grid_visit(&search->box);
        }
    }
    if (gap <= search->reach) {
        fh_vec3 point = into_frame(&s->frame, vec_sub(apart.point, strayed));
        plane fence = {normal, gap, point, point.y, normal, 0, other_index | SOURCE_MOVER, 0, !own.stands_on, true};
        search->fence_count = sorted_insert(search->fences, search->fence_count, MAX_NEIGHBOURS, &fence, sizeof fence,
                                            is_nearer, s->world);
    }
}

/* It presses into other movers as it goes, so that the room at a crowd's edge reaches those in its middle. */
static void part(solver *s, journey *j, fh_vec3 push) {
    push = vec_shorten(push, j->recovery_left);
    j->recovery_left = max_float(j->recovery_left - vec_length(push), 0);
    bool has_floor = j->ground.kind != FOOTING_WEDGE && !(j->ground.source & SOURCE_MOVER);
    fh_yield(s, j, push, has_floor);
}

/* Does nothing, and returns false, if it would only plough those whom it overlaps ahead of it. */
static bool scatter(solver *s, journey *j, const neighbour_search *search, float dt, mover_data *mover) {
    uint64_t bits = scramble(scramble(capsule_key(s->world, s->index)) + mover->jam.ways_tried);
    const float half = 32767.5F;
    fh_vec3 way = vec((float)(bits & 0xFFFFU) - half, 0, (float)(bits >> 16 & 0xFFFFU) - half);
    way = vec_shorten(vec_scale(way, SCATTER_RADII * s->radius * dt / half), j->recovery_left);
    fh_vec3 from = j->path.at;
    float ahead = -vec_dot(vec_unit(way), overlap_total(s, &search->hard, 1));
    bool leads_out = search->heaped || ahead < PLOUGHING_SHARE * overlap_length(s, &search->hard);
    if (leads_out) {
        part(s, j, way);
    }
    mover->jam.ways_tried += vec_dot(vec_sub(j->path.at, from), way) < UNBLOCKED_SHARE * vec_dot(way, way);
    return leads_out;
}

float fh_meet_neighbours(solver *s, journey *j, fh_vec3 *wish, float reach, float dt, mover_data *mover) {
    const capsule_data *self = capsule_at(s->world, s->index);
    /* Heads that it stands on may have sunk. */
    bool on_heads = j->ground.kind == FOOTING_WEDGE || (j->ground.source & SOURCE_MOVER);
    reach += on_heads ? HEAD_REACH_SKINS * s->skin : 0;
    bool may_give_way = mover->jam.held_up > 0 && mover->settings.gives_way && !vec_is_zero(mover->pace);
    reach += may_give_way ? fh_longest_back_off(s, dt) * SLOPE_ALLOWANCE : 0;
    neighbour_search search = {.solver = s,
                               .strayed = pos_between(self->feet, s->frame.origin),
                               .reach = reach + s->touch,
                               .mount = is_riding_mover(s->world, mover) ? mover->ground_mover.index : NO_SLOT,
                               .fences = s->fences + s->crusher_count};
    /* The other may come as far as this one does. */
    float margin = 2 * (search.reach + vec_length(search.strayed)) + s->skin;
    if (may_give_way) {
        search.jam_gap = JAM_GAP_PER_RADIUS * s->radius;
        margin = max_float(margin, search.jam_gap + s->skin);
    }
    search.box = bounds_around(capsule_center(self), vec_add(capsule_half(self), vec_all(margin)));
    fh_grid_visit(s->world, &search.box, consider_neighbour, &search);
    if ((search.heaped || search.deep_count > HEAP_SIZE) && scatter(s, j, &search, dt, mover)) {
        return 0;
    }
    if (search.hard.count > 0) {
        part(s, j, overlap_total(s, &search.hard, min_float(1, MOST_PARTED_HARD / (float)search.hard.count)));
        for (uint32_t i = 0; i < search.fence_count; i++) {
            search.fences[i].gap = max_float(search.fences[i].gap, -vec_dot(search.fences[i].normal, j->path.at));
        }
    }
    s->fence_count += search.fence_count;
    forget_batch(s);
    if (search.owed.count > 0) {
        *wish = fh_back_off(s, *wish, overlap_total(s, &search.owed, 1), overlap_length(s, &search.owed), dt);
    }
    if (search.soft.count > 0) {
        float share = min_float(dt / PARTING_TIME, MOST_PARTED / (float)search.soft.count);
        *wish = vec_add(*wish, overlap_total(s, &search.soft, share));
    }
    return overlap_length(s, &search.owed);
}
