#include "agent/fit.h"

/* Sizes that differ by less than this share are the same. */
#define EXACT_SHARE 0.01F
/* A basis that is only turned has columns whose lengths are this close to 1. */
#define SCALE_TOLERANCE 1e-5F

static box bounds_of(const shape_data *data, const transform *local) {
    box own = box_about(ZERO, data->size);
    if (data->type == SHAPE_RAY) {
        own.lower = ZERO;
    } else if (data->type == SHAPE_SPHERE || data->type == SHAPE_CAPSULE) {
        box axis = box_about(ZERO, vec(0, most(data->size.y - data->size.x, 0), 0));
        return box_grown(box_transformed(&axis, local), data->size.x * length(column(&local->basis, 0)));
    } else if (data->type == SHAPE_CONVEX || data->type == SHAPE_CONCAVE) {
        box all = EMPTY_BOX;
        for (size_t i = 0; i < data->item_bytes / sizeof(fh_vec3); i++) {
            fh_vec3 point = add(local->origin, turned(&local->basis, ((const fh_vec3 *)data->items.items)[i]));
            all = box_union(all, box_about(point, ZERO));
        }
        return all;
    }
    return box_transformed(&own, local);
}

static outline outline_of(const own_shapes *own) {
    outline shapes = {.all = EMPTY_BOX};
    float largest = -1;
    for (int64_t i = 0; i < own->count; i++) {
        const shape_data *data = &own->items[i].shape->data;
        box bounds = bounds_of(data, &own->items[i].local);
        if (own->items[i].disabled || data->type == SHAPE_BOUNDARY || data->type > SHAPE_CONCAVE ||
            !is_below(bounds.lower, bounds.upper)) {
            continue;
        }
        shapes.all = box_union(shapes.all, bounds);
        shapes.count += data->type != SHAPE_RAY;
        fh_vec3 half = box_half(&bounds);
        if (data->type != SHAPE_RAY && half.x * half.y * half.z > largest) {
            largest = half.x * half.y * half.z;
            shapes.largest = bounds;
            shapes.largest_type = data->type;
            shapes.largest_index = i;
        }
    }
    return shapes;
}

void own_shapes_clear(own_shapes *own, const shape_store *store) {
    for (int64_t i = 0; i < own->count; i++) {
        shape_let_go(store, own->items[i].shape);
    }
    holders_clear(&own->holders);
    release(own->items);
    *own = (own_shapes){0};
}

static bool read_items(own_shapes *own, shape_store *store, gd_object *node, uint64_t rid) {
    bool has_changed = false;
    for (int64_t i = 0; i < own->count; i++) {
        struct own_shape *item = &own->items[i];
        int64_t holder = holder_of(&own->holders, i);
        uint64_t shape_rid = gd_PhysicsServer3D_body_get_shape(rid, i);
        if (!item->shape || item->shape->rid != shape_rid) {
            shape_let_go(store, item->shape);
            item->shape = shape_acquire(store, shape_rid, node, holder);
        }
        shape_refresh(store, item->shape);
        struct own_shape now = {item->shape, item->shape->revision, gd_PhysicsServer3D_body_get_shape_transform(rid, i),
                                holder != NO_HOLDER && gd_CollisionObject3D_is_shape_owner_disabled(node, holder)};
        has_changed = has_changed || now.revision != item->revision || now.disabled != item->disabled ||
                      !same_transform(&now.local, &item->local);
        *item = now;
    }
    return has_changed;
}

void own_shapes_read(own_shapes *own, shape_store *store, gd_object *node, uint64_t rid) {
    int64_t count = gd_PhysicsServer3D_body_get_shape_count(rid);
    if (count != own->count) {
        own_shapes_clear(own, store);
        *own = (own_shapes){.items = allocate((size_t)count * sizeof *own->items), .count = count};
    }
    holders_read(&own->holders, node, count, false);
    if (read_items(own, store, node, rid)) {
        holders_read(&own->holders, node, count, true);
        read_items(own, store, node, rid);
        own->outline = outline_of(own);
    }
}

static int largest_axis(fh_vec3 sizes) {
    return sizes.y >= sizes.x && sizes.y >= sizes.z ? 1 : sizes.x >= sizes.z ? 0 : 2;
}

static float scale_along(const basis *turn, int axis) {
    float scale = length(column(turn, axis));
    return fabsf(scale - 1) < SCALE_TOLERANCE ? 1 : scale;
}

static fh_vec3 times(fh_vec3 a, fh_vec3 b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }

bool fit_capsule(const outline *shapes, const basis *turn, fh_vec3 up, bool floats, float margin, fit *fitted) {
    fh_vec3 scale = vec(scale_along(turn, 0), scale_along(turn, 1), scale_along(turn, 2));
    fh_vec3 half = times(box_half(&shapes->largest), scale);
    fh_vec3 leaning =
        vec(dot(column(turn, 0), up) / scale.x, dot(column(turn, 1), up) / scale.y, dot(column(turn, 2), up) / scale.z);
    float thinnest = least(half.x, least(half.y, half.z));
    bool lies = floats && component(half, largest_axis(half)) > thinnest * (1 + EXACT_SHARE);
    int axis = largest_axis(lies ? half : absolute(leaning));
    float sign = lies || component(leaning, axis) >= 0 ? 1 : -1;
    up = lies ? unit(column(turn, axis)) : up;

    /* A body that leans, as one does that looks at something above it, keeps its capsule upright about its origin. */
    float half_height = component(times(box_half(&shapes->all), scale), axis);
    float middle = sign * component(times(box_center(&shapes->all), scale), axis);
    fh_vec3 aside = times(box_center(&shapes->largest), sub(vec(1, 1, 1), NO_TURN.rows[axis]));
    float width = component(half, (axis + 1) % 3);
    float depth = component(half, (axis + 2) % 3);
    float radius = least(least(width, depth), half_height);
    float inset = radius - (radius + most(margin, 0)) * RADIUS_PER_REACH;
    bool is_round = shapes->largest_type == SHAPE_SPHERE || shapes->largest_type == SHAPE_CAPSULE;
    *fitted = (fit){.radius = radius - inset,
                    .height = 2 * most(half_height - inset, radius - inset),
                    .up = up,
                    .to_feet = along(slide(turned(turn, aside), up), up, middle - half_height + inset),
                    .is_flat = !is_round && !floats,
                    .is_exact = shapes->count == 1 && most(width, depth) <= radius * (1 + EXACT_SHARE) &&
                                (is_round || shapes->largest_type == SHAPE_CYLINDER)};
    return shapes->count > 0 && radius >= FH_MIN_RADIUS && fitted->radius >= FH_MIN_RADIUS &&
           fitted->height <= FH_MAX_HEIGHT && is_within(fitted->to_feet, (float)FH_MAX_EXTENT);
}
