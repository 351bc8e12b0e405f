/* Asks Godot for the bodies near each watch that the space does not know yet. Known ones are excluded from the query,
 * so it seldom has anything to test or to return.
 *
 * A few watches each search in every tick. A crowd is searched for in squares, and its watches take turns at their own
 * searches. Those are still needed, since Godot finds a one-sided mesh only from a box whose centre is in front of it.
 */
#include "world/space.h"

#define OWN_SEARCHES_PER_TICK 16U
#define MOST_HITS 64
/* The squares' width in metres is kept between these. It halves while they hold more than so many solids for each
 * watch, and doubles while they hold fewer than one. */
#define NARROWEST_SQUARE 2.0F
#define WIDEST_SQUARE 128.0F
#define CROWDED_SOLIDS_PER_WATCH 4U
#define RESIZE_TICKS 32U
/* Half the width, in metres, of the box that tests whether a part is there. */
#define PROBE_SIZE 0.05F

typedef struct region {
    int64_t x, z;
    box bounds;
    uint32_t mask;
} region;

typedef struct search {
    uint64_t cube;
    gd_object *for_new, *for_any; /* PhysicsShapeQueryParameters3D */
    bool is_stale;                /* for_new does not exclude exactly the known bodies. */
    bool has_lost;                /* It excludes one that is no longer known, which a search would miss. */
    float square;
    region *regions;
    uint32_t region_count;
} search;

typedef struct hit {
    uint64_t rid, owner;
    int64_t index;
} hit;

void search_create(space *s) {
    search *self = s->search = allocate(sizeof *self);
    *self = (search){.cube = gd_PhysicsServer3D_box_shape_create(),
                     .for_new = new_object("PhysicsShapeQueryParameters3D"),
                     .for_any = new_object("PhysicsShapeQueryParameters3D"),
                     .square = 4 * NARROWEST_SQUARE};
    gd_variant half = variant_of(TYPE(VECTOR3), &(fh_vec3){1, 1, 1});
    gd_PhysicsServer3D_shape_set_data(self->cube, &half);
    gd_PhysicsShapeQueryParameters3D_set_shape_rid(self->for_new, self->cube);
    gd_PhysicsShapeQueryParameters3D_set_shape_rid(self->for_any, self->cube);
}

void search_destroy(space *s) {
    unreference(s->search->for_new);
    unreference(s->search->for_any);
    gd_PhysicsServer3D_free_rid(s->search->cube);
    release(s->search->regions);
    release(s->search);
}

void search_exclude(space *s) { s->search->is_stale = true; }
void search_forget(space *s) { s->search->is_stale = s->search->has_lost = true; }

static bool is_needless(const space *s, uint64_t rid) {
    const occupant *o = table_find(&s->occupants, rid);
    return o && filters_that_see(s, rid, o->layer) == 0;
}

static void exclude_known(space *s) {
    gd_array known = new_array();
    int64_t count = 0;
    gd_Array_resize(&known, s->solids.count + s->occupants.count);
    FOR_EACH(const solid, body, &s->solids) {
        *(gd_variant *)engine.array_item(&known, count++) = variant_of(TYPE(RID), &body->rid);
    }
    FOR_EACH(const occupant, o, &s->occupants) {
        if (is_needless(s, o->rid)) {
            *(gd_variant *)engine.array_item(&known, count++) = variant_of(TYPE(RID), &o->rid);
        }
    }
    gd_Array_resize(&known, count);
    gd_PhysicsShapeQueryParameters3D_set_exclude(s->search->for_new, &known);
    engine_release(TYPE(ARRAY), &known);
    s->search->is_stale = s->search->has_lost = false;
}

/* A mesh gives a hit for each of its triangles. */
static int64_t query(const space *s, gd_object *parameters, const box *place, uint32_t mask, hit hits[MOST_HITS]) {
    gd_object *state = gd_PhysicsServer3D_space_get_direct_state(s->rid);
    if (!state || mask == 0) {
        return 0;
    }
    fh_vec3 half = box_half(place);
    gd_PhysicsShapeQueryParameters3D_set_transform(
        parameters, &(transform){{{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}}, box_center(place)});
    gd_PhysicsShapeQueryParameters3D_set_collision_mask(parameters, mask);
    gd_array found = gd_PhysicsDirectSpaceState3D_intersect_shape(state, parameters, MOST_HITS);
    int64_t count = gd_Array_size(&found);
    for (int64_t i = 0; i < count; i++) {
        const gd_variant *item = engine.array_item(&found, i);
        dictionary_read(item, "rid", TYPE(RID), &hits[i].rid);
        dictionary_read(item, "collider_id", TYPE(INT), &hits[i].owner);
        dictionary_read(item, "shape", TYPE(INT), &hits[i].index);
    }
    engine_release(TYPE(ARRAY), &found);
    return count;
}

/* Gives up, and returns false, once the space has more than `most_solids`. */
static bool find_new(space *s, const box *place, uint32_t mask, uint32_t most_solids) {
    hit hits[MOST_HITS];
    for (bool is_fresh = !s->search->is_stale; s->solids.count <= most_solids; is_fresh = true) {
        uint32_t known = s->solids.count;
        int64_t count = query(s, s->search->for_new, place, mask, hits);
        for (int64_t i = 0; i < count; i++) {
            if (!table_find(&s->solids, hits[i].rid) && !is_needless(s, hits[i].rid)) {
                solid_create(s, hits[i].rid, hits[i].owner, false);
                search_exclude(s);
            }
        }
        if (count < MOST_HITS || (is_fresh && s->solids.count == known)) {
            return true;
        }
        exclude_known(s);
    }
    return false;
}

void search_watch(space *s, watch *w) {
    if (s->search->has_lost) {
        exclude_known(s);
    }
    find_new(s, &w->wanted, w->mask, UINT32_MAX);
    w->covered = w->wanted;
    w->searched_at = s->tick;
}

static void gather_regions(const space *s, search *self) {
    self->regions = reallocate(self->regions, s->watches.count * sizeof *self->regions);
    self->region_count = 0;
    FOR_EACH(const watch, w, &s->watches) {
        fh_vec3 center = box_center(&w->wanted);
        region own = {(int64_t)floorf(center.x / self->square), (int64_t)floorf(center.z / self->square), EMPTY_BOX, 0};
        region *r = self->regions;
        while (r < self->regions + self->region_count && (r->x != own.x || r->z != own.z)) {
            r++;
        }
        if (r == self->regions + self->region_count) {
            self->regions[self->region_count++] = own;
        }
        r->bounds = box_union(r->bounds, w->wanted);
        r->mask |= w->mask;
    }
}

static void search_squares(space *s) {
    search *self = s->search;
    uint32_t crowded = CROWDED_SOLIDS_PER_WATCH * s->watches.count;
    if (s->tick % RESIZE_TICKS == 0) {
        float factor = s->solids.count > crowded ? 0.5F : s->solids.count < s->watches.count ? 2 : 1;
        self->square = most(least(self->square * factor, WIDEST_SQUARE), NARROWEST_SQUARE);
    }
    for (bool is_done = false; !is_done;) {
        uint32_t most_solids = self->square > NARROWEST_SQUARE ? s->solids.count + crowded : UINT32_MAX;
        gather_regions(s, self);
        is_done = true;
        for (uint32_t i = 0; i < self->region_count && is_done; i++) {
            is_done = find_new(s, &self->regions[i].bounds, self->regions[i].mask, most_solids);
        }
        self->square = is_done ? self->square : self->square / 2;
    }
}

void search_watches(space *s) {
    if (s->search->is_stale) {
        exclude_known(s);
    }
    uint32_t period = (s->watches.count + OWN_SEARCHES_PER_TICK - 1) / OWN_SEARCHES_PER_TICK;
    s->search->region_count = 0;
    if (period > 1) {
        search_squares(s);
    }
    FOR_EACH(watch, w, &s->watches) {
        if (s->tick - w->searched_at >= period) {
            search_watch(s, w);
        }
    }
}

bool search_still_wants(const space *s, const box *bounds) {
    for (uint32_t i = 0; i < s->search->region_count; i++) {
        if (boxes_meet(bounds, &s->search->regions[i].bounds)) {
            return true;
        }
    }
    return false;
}

/* With too many hits to tell, it takes the part to be there. */
static bool finds_part_in(const space *s, const part *p, const box *place) {
    hit hits[MOST_HITS];
    int64_t count = query(s, s->search->for_any, place, p->solid->look.layer, hits);
    bool is_found = count == MOST_HITS;
    for (int64_t i = 0; i < count; i++) {
        is_found = is_found || (hits[i].rid == p->solid->rid && hits[i].index == p->index);
    }
    return is_found;
}

bool search_finds_part(space *s, const part *p) {
    transform whole = compose(&p->solid->pose, &p->local);
    fh_vec3 on = turned(&whole.basis, shape_sample(p->shape, 0));
    fh_vec3 out = unit(sub(turned(&whole.basis, shape_sample(p->shape, 1)), on));
    box place = box_about(along(add(whole.origin, on), out, PROBE_SIZE / 2), vec(PROBE_SIZE, PROBE_SIZE, PROBE_SIZE));
    if (finds_part_in(s, p, &place)) {
        return true;
    }
    /* Godot may have left out the triangle that was tried, as a sliver or beside a hole. */
    fh_shape_info info;
    if (p->shape->data.type < SHAPE_CONCAVE || !shape_build(s->world, p->shape) ||
        fh_shape_get_info(s->world, p->shape->built, &info) != FH_OK) {
        return false;
    }
    whole = compose(&whole, &p->shape->placement);
    place = box_grown(box_transformed(&(box){info.lower, info.upper}, &whole), PROBE_SIZE);
    place.upper.y += place.upper.y - place.lower.y;
    return finds_part_in(s, p, &place);
}
