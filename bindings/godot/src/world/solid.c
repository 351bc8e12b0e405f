/* Reads one of Godot's bodies, and keeps its copy the same. */
#include "world/space.h"

#include <string.h>

/* Of the parts that nothing touches, this many are read with their solid. One that has changed has all read. */
#define PARTS_PER_READ 64
/* A body that goes further than this in a tick, in metres, was teleported. */
#define LONGEST_TRAVEL 10.0F
#define FNV_OFFSET 0xCBF29CE484222325ULL
#define FNV_PRIME 0x100000001B3ULL

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    hash ^= FNV_OFFSET;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    }
    return hash >> 1;
}

uint64_t key_of_node(gd_object *node) {
    char path[TEXT_SIZE];
    node_text(node, path);
    return hash_bytes(0, path, strlen(path));
}

static bool has_node(const solid *body) { return body->kind >= OWNER_OBJECT && body->kind != OWNER_SOFT; }

/* ---- Parts ---- */

static int64_t count_parts(const solid *body) {
    return body->kind == OWNER_AREA ? gd_PhysicsServer3D_area_get_shape_count(body->rid)
                                    : gd_PhysicsServer3D_body_get_shape_count(body->rid);
}

static bool is_enabled(space *s, part *p, gd_object *node, bool has_changed) {
    const solid *body = p->solid;
    if (holder_of(&body->holders, p->index) != NO_HOLDER) {
        return !gd_CollisionObject3D_is_shape_owner_disabled(node, holder_of(&body->holders, p->index));
    }
    if (body->kind == OWNER_LEVEL || body->kind == OWNER_AREA) {
        return true;
    }
    bool is_due = s->tick - p->probed_at > (uint64_t)(s->solids.count + body->part_count) / (s->probes_left + 1);
    bool has_pose = s->is_syncing || body->mode == BODY_STATIC;
    if (!has_changed && !(has_pose && s->probes_left > 0 && (is_due || s->tick - p->touched_at <= 1))) {
        return p->enabled;
    }
    s->probes_left -= s->probes_left > 0;
    p->probed_at = s->tick;
    return search_finds_part(s, p);
}

/* Returns whether it has changed. A part that only moved in its body is left for the caller to place. */
static bool read_part(space *s, part *p, gd_object *node) {
    const solid *body = p->solid;
    bool is_area = body->kind == OWNER_AREA;
    uint64_t rid =
        (is_area ? gd_PhysicsServer3D_area_get_shape : gd_PhysicsServer3D_body_get_shape)(body->rid, p->index);
    transform local = (is_area ? gd_PhysicsServer3D_area_get_shape_transform
                               : gd_PhysicsServer3D_body_get_shape_transform)(body->rid, p->index);
    if (!p->shape || p->shape->rid != rid) {
        shape_let_go(&s->store, p->shape);
        p->shape = shape_acquire(&s->store, rid, node, holder_of(&body->holders, p->index));
    }
    shape_refresh(&s->store, p->shape);
    bool is_other = p->shape_revision != p->shape->revision;
    bool has_changed = is_other || !same_transform(&local, &p->local);
    p->shape_revision = p->shape->revision;
    p->local = local;
    bool enabled = is_enabled(s, p, node, has_changed);
    if (is_other) {
        part_remove(s, p);
        p->refused = false;
    }
    has_changed = has_changed || enabled != p->enabled;
    p->enabled = enabled;
    return has_changed;
}

static void resize_parts(space *s, solid *body, int64_t count) {
    for (int64_t i = count; i < body->part_count; i++) {
        part_remove(s, body->parts[i]);
        shape_let_go(&s->store, body->parts[i]->shape);
        release(body->parts[i]);
    }
    body->parts = reallocate(body->parts, (size_t)count * sizeof(part *));
    for (int64_t i = body->part_count; i < count; i++) {
        body->parts[i] = allocate(sizeof(part));
        *body->parts[i] = (part){.solid = body, .index = i};
    }
    body->part_count = count;
}

static bool read_parts(space *s, solid *body, gd_object *node) {
    int64_t count = count_parts(body);
    bool has_changed = count != body->part_count;
    if (has_changed) {
        resize_parts(s, body, count);
    }
    if (node && !has_changed) {
        holders_read(&body->holders, node, count, false);
    }
    body->next_part = count > PARTS_PER_READ ? (body->next_part + PARTS_PER_READ) % count : 0;
    for (int64_t i = 0; i < count && !has_changed; i++) {
        part *p = body->parts[i];
        if ((i + count - body->next_part) % count < PARTS_PER_READ || s->tick - p->touched_at <= 1) {
            has_changed = read_part(s, p, node);
        }
    }
    if (node && has_changed) {
        holders_read(&body->holders, node, count, true);
    }
    for (int64_t i = 0; i < count && has_changed; i++) {
        read_part(s, body->parts[i], node);
    }
    return has_changed;
}

static void place_parts(space *s, solid *body, const transform *pose, bool travels) {
    body->bounds = EMPTY_BOX;
    for (int64_t i = 0; i < body->part_count; i++) {
        part_place(s, body->parts[i], pose, travels);
    }
}

/* ---- The whole ---- */

static void change_look(space *s, solid *body, look now) {
    const surface *shown = surface_of(body->owner);
    now.surface_revision = shown ? shown->revision : 0;
    now.seen_by = body->kind == OWNER_AREA ? filters_in_mask(s, now.layer) : filters_that_see(s, body->rid, now.layer);
    now.passive = body->mode > BODY_KINEMATIC || body->kind == OWNER_CHARACTER || body->excepted;
    const look *was = &body->look;
    if (now.layer != was->layer || now.seen_by != was->seen_by || now.passive != was->passive ||
        now.hidden != was->hidden || !same(now.belt, was->belt) || now.surface_revision != was->surface_revision) {
        body->look = now;
        for (int64_t i = 0; i < body->part_count; i++) {
            part_restyle(s, body->parts[i]);
        }
    }
}

void solid_restyle(space *s, solid *body, bool hidden) {
    look now = body->look;
    now.hidden = hidden;
    change_look(s, body, now);
}

bool solid_travels(const solid *body, const transform *from, const transform *to) {
    return (body->mode != BODY_STATIC || body->kind == OWNER_AREA) &&
           length(sub(to->origin, from->origin)) <= LONGEST_TRAVEL;
}

static void remember(space *s, solid *body, const transform *before) {
    if (!same_transform(before, &body->pose)) {
        body->moved_at = s->tick;
        if (!body->past) {
            body->past = allocate(HISTORY_TICKS * sizeof *body->past);
            s->moved_count++;
            for (uint32_t i = 0; i < HISTORY_TICKS; i++) {
                body->past[i] = *before;
            }
        }
    }
    if (body->past && s->tick - body->moved_at > HISTORY_TICKS) {
        release(body->past);
        body->past = NULL;
        s->moved_count--;
    } else if (body->past) {
        body->past[s->tick % HISTORY_TICKS] = body->pose;
    }
}

/* Where a body that has just been found was a tick ago, so that its first tick carries and pushes too. */
static transform tick_ago(const space *s, const solid *body, gd_object *state) {
    fh_vec3 spin = gd_PhysicsDirectBodyState3D_get_angular_velocity(state);
    transform back = {basis_of(fh_quat_from_axis_angle(spin, -length(spin) * s->dt)), ZERO};
    transform pose = is_zero(spin) ? body->pose : compose(&back, &body->pose);
    fh_vec3 velocity = sub(gd_PhysicsDirectBodyState3D_get_velocity_at_local_position(state, ZERO), body->look.belt);
    pose.origin = along(body->pose.origin, velocity, -s->dt);
    return pose;
}

static void read_body(space *s, solid *body, gd_object *node, gd_object *state) {
    body->mode = gd_PhysicsServer3D_body_get_mode(body->rid);
    look now = {.layer = (uint32_t)gd_PhysicsServer3D_body_get_collision_layer(body->rid)};
    body->spin = ZERO;
    if (body->kind == OWNER_STATIC) {
        now.belt = gd_StaticBody3D_get_constant_linear_velocity(node);
        body->spin = gd_StaticBody3D_get_constant_angular_velocity(node);
    } else if (body->mode == BODY_STATIC && body->kind == OWNER_NONE) {
        now.belt = gd_PhysicsDirectBodyState3D_get_velocity_at_local_position(state, ZERO);
    }
    if (node) {
        exceptions_read(s, &body->exceptions, node, body->rid);
    }
    change_look(s, body, now);
}

static bool is_area_here(const space *s, const solid *body) {
    return surface_of(body->owner) && gd_PhysicsServer3D_area_get_space(body->rid) == s->rid;
}

bool solid_read(space *s, solid *body, bool travels) {
    if (body->kind == OWNER_SOFT) {
        return true;
    }
    bool is_area = body->kind == OWNER_AREA;
    gd_object *node = has_node(body) ? engine.object_of(body->owner) : NULL;
    /* This is the one question about a body that may be asked after it is freed. */
    gd_object *state = is_area ? NULL : gd_PhysicsServer3D_body_get_direct_state(body->rid);
    if ((has_node(body) && !node) ||
        !(is_area ? is_area_here(s, body) : state && gd_PhysicsServer3D_body_get_space(body->rid) == s->rid)) {
        return false;
    }
    transform before = body->pose;
    bool is_new = !body->is_read;
    body->is_read = true;
    if (is_area) {
        change_look(s, body, (look){.layer = (uint32_t)gd_PhysicsServer3D_area_get_collision_mask(body->rid)});
    } else {
        read_body(s, body, node, state);
    }
    /* What travels does so only as a tick begins. */
    if (is_new || s->is_syncing || (body->mode == BODY_STATIC && !is_area)) {
        body->pose = is_area ? gd_PhysicsServer3D_area_get_transform(body->rid)
                             : gd_PhysicsDirectBodyState3D_get_transform(state);
    }
    bool has_changed = read_parts(s, body, node);
    if (is_new) {
        before = s->is_syncing && body->mode != BODY_STATIC ? tick_ago(s, body, state) : body->pose;
        place_parts(s, body, &before, false);
        has_changed = false;
    }
    if (has_changed || !same_transform(&before, &body->pose)) {
        place_parts(s, body, &body->pose, travels && solid_travels(body, &before, &body->pose));
    }
    remember(s, body, &before);
    return true;
}

static void classify(solid *body, gd_object *owner) {
    if (is_a(owner, "SoftBody3D")) {
        body->kind = OWNER_SOFT;
    } else if (is_a(owner, "PhysicsBody3D") && gd_CollisionObject3D_get_rid(owner) == body->rid) {
        body->kind = is_a(owner, "StaticBody3D")      ? OWNER_STATIC
                     : is_a(owner, "CharacterBody3D") ? OWNER_CHARACTER
                                                      : OWNER_OBJECT;
    } else {
        body->kind = is_a(owner, "GridMap") || is_a(owner, "CSGShape3D") ? OWNER_LEVEL : OWNER_NONE;
    }
}

void solid_create(space *s, uint64_t rid, uint64_t owner, bool is_area) {
    solid *body = allocate(sizeof *body);
    *body = (solid){.rid = rid, .owner = owner, .kind = OWNER_AREA, .bounds = EMPTY_BOX, .near_at = s->tick};
    gd_object *node = engine.object_of(owner);
    if (!is_area) {
        classify(body, node);
    }
    body->key = is_a(node, "Node") ? key_of_node(node) : 0;
    table_set(&s->solids, rid, body);
    if (!solid_read(s, body, true)) {
        solid_destroy(s, body);
    }
}

void solid_destroy(space *s, solid *body) {
    resize_parts(s, body, 0);
    exceptions_clear(s, &body->exceptions);
    table_remove(&s->solids, body->rid);
    search_forget(s);
    s->moved_count -= body->past != NULL;
    holders_clear(&body->holders);
    release(body->parts);
    release(body->past);
    release(body);
}
