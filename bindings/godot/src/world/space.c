#include "world/space.h"

/* Of the still solids that nothing touches, this many are read in a tick. */
#define READS_PER_TICK 64U
#define PROBES_PER_TICK 16U
/* A still solid that no watch is near is forgotten after so many ticks. */
#define LINGER_TICKS 16U
#define TRIM_TICKS 64U

static table spaces;
static table surfaces;
static uint64_t surface_revisions;

space *space_join(gd_object *node) {
    gd_object *world_3d = gd_Node3D_get_world_3d(node);
    uint64_t rid = world_3d ? gd_World3D_get_space(world_3d) : 0;
    unreference(world_3d);
    space *s = table_find(&spaces, rid);
    if (!s && rid) {
        fh_world_def def = fh_default_world_def();
        def.allocator = engine_allocator();
        fh_world *world = NULL;
        if (fh_world_create(&def, &world) != FH_OK) {
            return NULL;
        }
        s = allocate(sizeof *s);
        /* The first tick has a whole history before it, so that no count of ticks goes below zero. */
        *s = (space){.rid = rid, .world = world, .frame = UINT64_MAX, .tick = HISTORY_TICKS, .shown = HISTORY_TICKS};
        s->store = (shape_store){.world = world, .tick = s->tick};
        search_create(s);
        table_set(&spaces, rid, s);
    }
    if (s) {
        s->users++;
    }
    return s;
}

void space_leave(space *s) {
    if (--s->users > 0) {
        return;
    }
    FOR_EACH(solid, body, &s->solids) { solid_destroy(s, body); }
    shapes_trim(&s->store, true);
    search_destroy(s);
    fh_world_destroy(s->world);
    table_remove(&spaces, s->rid);
    release(s);
}

void space_add_watch(space *s, watch *w) {
    w->covered = EMPTY_BOX;
    table_set(&s->watches, (uintptr_t)w, w);
}

void space_remove_watch(space *s, const watch *w) { table_remove(&s->watches, (uintptr_t)w); }

void surface_show(surface *shown) {
    shown->revision = ++surface_revisions;
    table_set(&surfaces, shown->owner, shown);
}

void surface_hide(const surface *shown) {
    if (surface_of(shown->owner) == shown) {
        table_remove(&surfaces, shown->owner);
    }
}

const surface *surface_of(uint64_t owner) { return table_find(&surfaces, owner); }

static bool is_watched(const space *s, const box *bounds) {
    FOR_EACH(const watch, w, &s->watches) {
        if (boxes_meet(bounds, &w->wanted) || boxes_meet(bounds, &w->covered)) {
            return true;
        }
    }
    return false;
}

static bool is_forgotten(space *s, solid *body) {
    if (body->kind == OWNER_AREA || s->tick - body->near_at < LINGER_TICKS) {
        return false;
    }
    if (body->kind != OWNER_SOFT && is_watched(s, &body->bounds)) {
        body->near_at = s->tick;
    }
    return s->tick - body->near_at >= (body->past ? HISTORY_TICKS : LINGER_TICKS) &&
           !search_still_wants(s, &body->bounds);
}

static void read_solids(space *s, bool continues) {
    uint32_t count = s->solids.count;
    s->next_solid = count > READS_PER_TICK ? (s->next_solid + READS_PER_TICK) % count : 0;
    FOR_EACH(solid, body, &s->solids) {
        bool has_turn = (body_row + count - s->next_solid) % count < READS_PER_TICK;
        bool is_lively = body->past || body->mode != BODY_STATIC || s->tick - body->touched_at <= 1;
        if ((has_turn || is_lively || !continues) && (is_forgotten(s, body) || !solid_read(s, body, continues))) {
            solid_destroy(s, body);
        }
    }
}

static void find_areas(space *s) {
    FOR_EACH(const surface, shown, &surfaces) {
        if (shown->area && !table_find(&s->solids, shown->area) &&
            gd_PhysicsServer3D_area_get_space(shown->area) == s->rid) {
            solid_create(s, shown->area, shown->owner, true);
        }
    }
}

static const transform *pose_in(const space *s, const solid *body, uint64_t tick) {
    return &body->past[(tick < s->tick ? tick : s->tick) % HISTORY_TICKS];
}

static void show_between(space *s, uint64_t from, uint64_t to) {
    FOR_EACH(solid, body, &s->solids) {
        for (int64_t i = 0; body->past && i < body->part_count; i++) {
            part_place(s, body->parts[i], pose_in(s, body, from), false);
            if (!same_transform(pose_in(s, body, from), pose_in(s, body, to))) {
                part_place(s, body->parts[i], pose_in(s, body, to),
                           solid_travels(body, pose_in(s, body, from), pose_in(s, body, to)));
            }
        }
    }
    s->shown = to;
}

void space_show(space *s, uint64_t tick) { show_between(s, tick - 1, tick); }

void space_sync(space *s, bool continues) {
    if (s->shown != s->tick) {
        show_between(s, s->tick, s->tick);
    }
    s->shown = s->store.tick = ++s->tick;
    s->probes_left = PROBES_PER_TICK;
    read_solids(s, continues);
    find_areas(s);
    search_watches(s);
    if (s->tick % TRIM_TICKS == 0) {
        shapes_trim(&s->store, false);
    }
}

void space_reread(space *s, const box *place) {
    s->probes_left = PROBES_PER_TICK;
    FOR_EACH(solid, body, &s->solids) {
        bool is_near = s->solids.count <= READS_PER_TICK || boxes_meet(place, &body->bounds);
        if (is_near && !solid_read(s, body, false)) {
            solid_destroy(s, body);
        }
    }
}
