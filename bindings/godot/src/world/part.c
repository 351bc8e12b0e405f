/* The collider that stands for one shape of one body. */
#include "world/space.h"

/* A basis that is only turned comes apart with this much error in its scale. */
#define STRETCH_TOLERANCE 1e-5F

static fh_vec3 scale_of(const basis *stretch) {
    return vec(stretch->rows[0].x, stretch->rows[1].y, stretch->rows[2].z);
}

static bool is_skewed(const basis *stretch) {
    return stretch->rows[0].y != 0 || stretch->rows[0].z != 0 || stretch->rows[1].z != 0;
}

static float tidied(float value, float near, float tolerance) {
    return fabsf(value - near) <= tolerance ? near : value;
}

/* Each number that is close to that of `near` becomes it. */
static basis tidied_basis(basis stretch, const basis *near) {
    float tolerance = STRETCH_TOLERANCE * length(scale_of(&stretch));
    for (int i = 0; i < 3; i++) {
        fh_vec3 *row = &stretch.rows[i];
        *row = vec(tidied(row->x, near->rows[i].x, tolerance), tidied(row->y, near->rows[i].y, tolerance),
                   tidied(row->z, near->rows[i].z, tolerance));
    }
    return stretch;
}

static fh_collider_settings settings_of(part *p, fh_quat rotation) {
    const solid *body = p->solid;
    const surface *shown = surface_of(body->owner);
    fh_collider_settings settings = shown ? shown->settings : fh_default_collider_def().settings;
    settings.enabled = !body->look.hidden;
    settings.trigger = body->kind == OWNER_AREA;
    settings.volume = settings.trigger ? settings.volume : FH_VOLUME_PLAIN;
    /* Only cameras go by these layers, and characters do not block them. */
    settings.layers = COLLIDER_BIT | (body->kind == OWNER_CHARACTER ? 0 : body->look.layer);
    settings.mask = body->look.seen_by;
    settings.scale = is_skewed(&p->stretch) ? vec(1, 1, 1) : scale_of(&p->stretch);
    settings.passive = body->look.passive;
    settings.user_data = p;
    /* A surface's vectors are in its body's axes, a belt's is in the world's, and a collider's are in its own. */
    fh_quat body_rotation;
    basis unused;
    split_basis(&body->pose.basis, &body_rotation, &unused);
    fh_quat into = fh_quat_inverse(rotation);
    settings.surface.conveyor =
        fh_quat_rotate(into, add(body->look.belt, fh_quat_rotate(body_rotation, settings.surface.conveyor)));
    settings.surface.launch = fh_quat_rotate(into, fh_quat_rotate(body_rotation, settings.surface.launch));
    return settings;
}

static void refuse(space *s, part *p) {
    gd_object *owner = engine.object_of(p->solid->owner);
    log_error(is_a(owner, "Node") ? owner : NULL, "Characters ignore one of this body's shapes",
              fh_world_error(s->world));
    part_remove(s, p);
    p->refused = true;
}

void part_remove(space *s, part *p) {
    if (p->collider.generation) {
        fh_collider_destroy(s->world, p->collider);
        p->collider = (fh_collider_id){0};
    }
}

void part_restyle(space *s, part *p) {
    fh_collider_state state;
    if (fh_collider_get_state(s->world, p->collider, &state) == FH_OK) {
        fh_collider_settings settings = settings_of(p, state.rotation);
        if (fh_collider_set_settings(s->world, p->collider, &settings) != FH_OK) {
            refuse(s, p);
        }
    }
}

/* Ties break by key, so a part has the same one whenever it is found. A node's parts go by its path, and others by
 * where they are. */
static uint64_t key_of_part(const space *s, const part *p, fh_pos position) {
    const solid *body = p->solid;
    uint64_t key = body->kind >= OWNER_OBJECT ? hash_bytes(body->key, &p->index, sizeof p->index)
                                              : hash_bytes(body->key, &position, sizeof position);
    for (fh_collider_id taken; fh_collider_find(s->world, key, &taken) == FH_OK;) {
        key = hash_bytes(key, &p->index, sizeof p->index);
    }
    return key;
}

static fh_result create(space *s, part *p, fh_pos position, fh_quat rotation) {
    fh_collider_def def = fh_default_collider_def();
    def.shape = p->shape->built;
    def.position = position;
    def.rotation = rotation;
    def.key = key_of_part(s, p, position);
    def.settings = settings_of(p, rotation);
    if (!is_skewed(&p->stretch)) {
        return fh_collider_create(s->world, &def, &p->collider);
    }
    fh_result result = shape_skewed(s->world, p->shape->built, &p->stretch, &def.shape);
    if (result == FH_OK) {
        result = fh_collider_create(s->world, &def, &p->collider);
        fh_shape_destroy(s->world, def.shape);
    }
    return result;
}

static fh_result move(space *s, part *p, fh_pos position, fh_quat rotation, bool travels) {
    fh_collider_state state;
    fh_collider_get_state(s->world, p->collider, &state);
    bool stays = is_zero(between(state.position, position)) && state.rotation.x == rotation.x &&
                 state.rotation.y == rotation.y && state.rotation.z == rotation.z;
    return stays && !p->solid->past
               ? FH_OK
               : (travels ? fh_collider_move : fh_collider_teleport)(s->world, p->collider, position, rotation);
}

void part_place(space *s, part *p, const transform *pose, bool travels) {
    if (p->enabled && !p->refused && !shape_build(s->world, p->shape)) {
        refuse(s, p);
    }
    transform in_body = compose(&p->local, &p->shape->placement);
    transform whole = compose(pose, &in_body);
    fh_quat rotation;
    basis stretch;
    if (!p->enabled || p->refused || !p->shape->built.generation || !split_basis(&whole.basis, &rotation, &stretch)) {
        part_remove(s, p);
        p->solid->bounds = box_union(p->solid->bounds, box_about(pose->origin, ZERO));
        return;
    }
    stretch = tidied_basis(stretch, &NO_TURN);
    stretch = p->collider.generation ? tidied_basis(stretch, &p->stretch) : stretch;
    bool is_stretched = !same_basis(&stretch, &p->stretch);
    if (is_stretched && (is_skewed(&stretch) || is_skewed(&p->stretch))) {
        part_remove(s, p);
    }
    p->stretch = stretch;
    if (is_stretched || !is_zero(p->solid->look.belt)) {
        part_restyle(s, p);
    }
    fh_pos position = shifted(to_pos(pose->origin), turned(&pose->basis, in_body.origin));
    if (!p->refused && (p->collider.generation ? move(s, p, position, rotation, travels)
                                               : create(s, p, position, rotation)) != FH_OK) {
        refuse(s, p);
    }
    fh_shape_info info;
    fh_shape_get_info(s->world, p->shape->built, &info);
    p->solid->bounds = box_union(p->solid->bounds, box_transformed(&(box){info.lower, info.upper}, &whole));
}

part *part_of(const space *s, fh_collider_id collider) {
    fh_collider_settings settings;
    return fh_collider_get_settings(s->world, collider, &settings) == FH_OK ? settings.user_data : NULL;
}
