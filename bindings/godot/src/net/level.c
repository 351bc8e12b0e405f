/* Copies a scene's bodies into a networked world. Keys follow the order of the tree, so they agree on every end. */
#include "net/end.h"
#include "world/space.h"

/* A basis that is only turned and scaled comes apart with this much skew, for each unit of its scale. */
#define SKEW_TOLERANCE 1e-5F

static fh_result create_part(net_session *s, const shape *built, fh_collider_def def, level_part *piece) {
    transform whole = compose(&piece->body_at_start, &piece->in_body);
    basis stretch;
    if (!built->built.generation || !split_basis(&whole.basis, &def.rotation, &stretch)) {
        return FH_OK;
    }
    fh_vec3 scale = vec(stretch.rows[0].x, stretch.rows[1].y, stretch.rows[2].z);
    bool is_skewed =
        length(vec(stretch.rows[0].y, stretch.rows[0].z, stretch.rows[1].z)) > SKEW_TOLERANCE * length(scale);
    def.shape = built->built;
    fh_result result = is_skewed ? shape_skewed(s->world, built->built, &stretch, &def.shape) : FH_OK;
    def.settings.scale = is_skewed ? vec(1, 1, 1) : scale;
    def.position = to_pos(whole.origin);
    def.key = s->part_count;
    /* A surface's vectors are given in the world's axes, and a collider's are in its own. */
    def.settings.surface.conveyor = fh_quat_rotate(fh_quat_inverse(def.rotation), def.settings.surface.conveyor);
    def.settings.surface.launch = fh_quat_rotate(fh_quat_inverse(def.rotation), def.settings.surface.launch);
    piece->at_start = (fh_pose){def.position, def.rotation};
    return result == FH_OK ? fh_collider_create(s->world, &def, &piece->collider) : result;
}

static fh_collider_def def_of_body(gd_object *body, const transform *pose) {
    const surface *shown = surface_of(engine.id_of(body));
    fh_collider_def def = fh_default_collider_def();
    def.settings.trigger = is_a(body, "Area3D");
    def.fixed = !def.settings.trigger && !is_a(body, "AnimatableBody3D");
    def.settings.surface = shown ? shown->settings.surface : def.settings.surface;
    def.settings.volume = shown && def.settings.trigger ? shown->settings.volume : FH_VOLUME_PLAIN;
    def.settings.layers = (uint32_t)gd_CollisionObject3D_get_collision_layer(body);
    fh_quat rotation = fh_quat_identity();
    basis unused;
    split_basis(&pose->basis, &rotation, &unused);
    fh_vec3 belt = def.settings.trigger ? ZERO : gd_StaticBody3D_get_constant_linear_velocity(body);
    def.settings.surface.conveyor = add(belt, fh_quat_rotate(rotation, def.settings.surface.conveyor));
    def.settings.surface.launch = fh_quat_rotate(rotation, def.settings.surface.launch);
    return def;
}

static bool copy_shape(net_session *s, gd_object *body, int64_t holder, int64_t index) {
    gd_object *resource = gd_CollisionObject3D_shape_owner_get_shape(body, holder, index);
    shape built = {.data = shape_data_read(gd_Resource_get_rid(resource))};
    unreference(resource);
    level_part piece = {.body = engine.id_of(body), .body_at_start = gd_Node3D_get_global_transform(body)};
    bool is_made = shape_build(s->world, &built);
    if (is_made) {
        transform local = gd_CollisionObject3D_shape_owner_get_transform(body, holder);
        piece.in_body = compose(&local, &built.placement);
        is_made = create_part(s, &built, def_of_body(body, &piece.body_at_start), &piece) == FH_OK;
    }
    shape_data_release(&built.data);
    if (!is_made) {
        log_error(body, "A networked level cannot have one of this body's shapes", fh_world_error(s->world));
    } else if (piece.collider.generation) {
        s->parts = reallocate(s->parts, (s->part_count + 1) * sizeof piece);
        s->parts[s->part_count++] = piece;
    }
    return is_made;
}

static bool copy_body(net_session *s, gd_object *body) {
    gd_packed owners = gd_CollisionObject3D_get_shape_owners(body);
    bool is_made = true;
    for (int64_t i = 0; i < gd_PackedInt32Array_size(&owners); i++) {
        int64_t holder = ((const int32_t *)owners.items)[i];
        bool is_on = !gd_CollisionObject3D_is_shape_owner_disabled(body, holder);
        for (int64_t j = 0; is_made && is_on && j < gd_CollisionObject3D_shape_owner_get_shape_count(body, holder);
             j++) {
            is_made = copy_shape(s, body, holder, j);
        }
    }
    engine_release(TYPE(PACKED_INT32_ARRAY), &owners);
    return is_made;
}

static bool copy_node(net_session *s, gd_object *node) {
    if (is_a(node, "GridMap") || (is_a(node, "CSGShape3D") && gd_CSGShape3D_is_using_collision(node))) {
        log_error(node, "A networked level cannot have a GridMap or a CSG shape that collides",
                  "bake it to a StaticBody3D");
        return false;
    }
    bool collides = is_a(node, "StaticBody3D") || (is_a(node, "Area3D") && surface_of(engine.id_of(node)));
    return !collides || copy_body(s, node);
}

/* The next node under `top`, depth first, or null. */
static gd_object *node_after(gd_object *node, const gd_object *top) {
    if (gd_Node_get_child_count(node, false) > 0) {
        return gd_Node_get_child(node, 0, false);
    }
    for (; node != top; node = gd_Node_get_parent(node)) {
        int64_t next = gd_Node_get_index(node, false) + 1;
        if (next < gd_Node_get_child_count(gd_Node_get_parent(node), false)) {
            return gd_Node_get_child(gd_Node_get_parent(node), next, false);
        }
    }
    return NULL;
}

bool level_copy(net_session *s, gd_object *node) {
    bool is_made = true;
    for (gd_object *next = node; next && is_made; next = node_after(next, node)) {
        is_made = copy_node(s, next);
    }
    return is_made;
}

const level_part *level_find(const net_end *end, gd_object *body) {
    uint64_t id = body ? engine.id_of(body) : 0;
    for (size_t i = 0; end->session && i < end->session->part_count; i++) {
        if (end->session->parts[i].body == id) {
            return &end->session->parts[i];
        }
    }
    log_error(end->base.object, "The call is refused", "the body was not in the level when it started");
    return NULL;
}

void move_body(void *self, const void *const *arguments, void *result) {
    (void)result;
    const net_end *end = self;
    const level_part *first = level_find(end, *(gd_object *const *)arguments[0]);
    for (const level_part *piece = first;
         piece && piece < end->session->parts + end->session->part_count && piece->body == first->body; piece++) {
        transform whole = compose(arguments[1], &piece->in_body);
        fh_quat rotation = {0};
        basis unused;
        split_basis(&whole.basis, &rotation, &unused);
        if (!end_accepts(end, fh_collider_move(end->session->world, piece->collider, to_pos(whole.origin), rotation))) {
            return;
        }
    }
}

transform level_body_at(const level_part *piece, fh_pose pose) {
    transform change = {basis_of(fh_quat_multiply(pose.rotation, fh_quat_inverse(piece->at_start.rotation))), ZERO};
    change.origin = sub(to_vec(pose.position), turned(&change.basis, to_vec(piece->at_start.position)));
    return compose(&change, &piece->body_at_start);
}
