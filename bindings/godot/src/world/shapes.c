/* Reads shapes from the physics server, and notices when they are edited. */
#include "world/shapes.h"

#include <string.h>

/* A large shape takes long to build, so it outlasts its last user by this many ticks. */
#define KEPT_TICKS 3600U
#define SMALL_KEPT_TICKS 120U
#define SMALL_BYTES 4096U
/* Godot Physics copies a mesh each time that it is read. One that cannot announce a change is then read at this many
 * bytes a tick, but at least once in so many ticks. */
#define READ_BYTES_PER_TICK 16384U
#define LONGEST_WAIT 30U

static GDExtensionVariantType item_type(shape_type type) {
    return type == SHAPE_HEIGHT_MAP ? TYPE(PACKED_FLOAT32_ARRAY) : TYPE(PACKED_VECTOR3_ARRAY);
}

static float number_in(const gd_variant *dictionary, const char *key) {
    double number = 0;
    dictionary_read(dictionary, key, TYPE(FLOAT), &number);
    return (float)number;
}

static void read_sizes(const gd_variant *given, shape_data *data) {
    double radius = 0;
    float plane[4];
    switch (data->type) {
    case SHAPE_BOUNDARY:
        variant_read(given, TYPE(PLANE), plane);
        data->size = vec(plane[0], plane[1], plane[2]);
        data->distance = plane[3];
        break;
    case SHAPE_RAY:
        data->size.z = number_in(given, "length");
        break;
    case SHAPE_SPHERE:
        variant_read(given, TYPE(FLOAT), &radius);
        data->size = scaled(vec(1, 1, 1), (float)radius);
        break;
    case SHAPE_BOX:
        variant_read(given, TYPE(VECTOR3), &data->size);
        break;
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
        data->size.x = data->size.z = number_in(given, "radius");
        data->size.y = number_in(given, "height") / 2;
        break;
    case SHAPE_CONVEX:
        variant_read(given, TYPE(PACKED_VECTOR3_ARRAY), &data->items);
        break;
    case SHAPE_CONCAVE:
        dictionary_read(given, "faces", TYPE(PACKED_VECTOR3_ARRAY), &data->items);
        break;
    case SHAPE_HEIGHT_MAP:
        data->size = vec(number_in(given, "width"), 0, number_in(given, "depth"));
        dictionary_read(given, "heights", TYPE(PACKED_FLOAT32_ARRAY), &data->items);
        break;
    }
}

shape_data shape_data_read(uint64_t rid) {
    shape_data data = {.type = (shape_type)gd_PhysicsServer3D_shape_get_type(rid)};
    if (data.type <= SHAPE_HEIGHT_MAP) {
        gd_variant given = gd_PhysicsServer3D_shape_get_data(rid);
        read_sizes(&given, &data);
        engine.variant_destroy(&given);
    }
    data.item_bytes = data.type == SHAPE_HEIGHT_MAP ? (size_t)gd_PackedFloat32Array_size(&data.items) * sizeof(float)
                                                    : (size_t)gd_PackedVector3Array_size(&data.items) * sizeof(fh_vec3);
    return data;
}

void shape_data_release(shape_data *data) { engine_release(item_type(data->type), &data->items); }

static bool same_data(const shape_data *a, const shape_data *b) {
    return same(a->size, b->size) && a->distance == b->distance && a->item_bytes == b->item_bytes &&
           (a->items.items == b->items.items || a->item_bytes == 0 ||
            memcmp(a->items.items, b->items.items, a->item_bytes) == 0);
}

static void announce(void *data, const void *const *arguments, int64_t count, void *result,
                     GDExtensionCallError *error) {
    (void)arguments;
    (void)count;
    (void)result;
    ((shape *)data)->announced = true;
    error->error = GDEXTENSION_CALL_OK;
}

static void listen(shape *s, bool starts) {
    gd_object *resource = engine.object_of(s->resource);
    if (!resource) {
        return;
    }
    gd_callable listener;
    engine.new_callable(&listener, &(GDExtensionCallableCustomInfo2){
                                       .callable_userdata = s, .token = engine.library, .call_func = announce});
    gd_name changed = name_of("changed");
    if (starts) {
        gd_Object_connect(resource, &changed, &listener, 0);
    } else {
        gd_Object_disconnect(resource, &changed, &listener);
    }
    engine_release(TYPE(STRING_NAME), &changed);
    engine_release(TYPE(CALLABLE), &listener);
}

static void find_resource(shape *s, gd_object *owner, int64_t holder) {
    for (int64_t i = gd_CollisionObject3D_shape_owner_get_shape_count(owner, holder); i-- > 0 && !s->resource;) {
        gd_object *resource = gd_CollisionObject3D_shape_owner_get_shape(owner, holder, i);
        if (resource && gd_Resource_get_rid(resource) == s->rid) {
            s->resource = engine.id_of(resource);
            listen(s, true);
        }
        unreference(resource);
    }
}

static void unbuild(const shape_store *store, shape *s) {
    if (s->built.generation) {
        fh_shape_destroy(store->world, s->built);
    }
    s->built = (fh_shape_id){0};
    s->is_built = false;
}

shape *shape_acquire(shape_store *store, uint64_t rid, gd_object *owner, int64_t holder) {
    shape *s = table_find(&store->shapes, rid);
    if (!s) {
        s = allocate(sizeof *s);
        *s = (shape){
            .rid = rid, .data = shape_data_read(rid), .revision = ++store->revisions, .next_read = store->tick + 1};
        table_set(&store->shapes, rid, s);
    }
    shape_refresh(store, s);
    if (holder != NO_HOLDER && !s->resource) {
        find_resource(s, owner, holder);
    }
    s->users++;
    return s;
}

void shape_refresh(shape_store *store, shape *s) {
    if (s->resource ? !s->announced : store->tick < s->next_read) {
        return;
    }
    shape_data data = shape_data_read(s->rid);
    uint64_t wait = data.items.items == s->data.items.items ? 0 : data.item_bytes / READ_BYTES_PER_TICK;
    s->next_read = store->tick + 1 + (wait < LONGEST_WAIT ? wait : LONGEST_WAIT);
    s->announced = false;
    if (!same_data(&data, &s->data)) {
        unbuild(store, s);
        s->revision = ++store->revisions;
    }
    shape_data_release(&s->data);
    s->data = data;
}

void shape_let_go(const shape_store *store, shape *s) {
    if (s) {
        s->users--;
        s->unused_since = store->tick;
    }
}

void shapes_trim(shape_store *store, bool all) {
    FOR_EACH(shape, s, &store->shapes) {
        uint64_t kept = s->data.item_bytes < SMALL_BYTES ? SMALL_KEPT_TICKS : KEPT_TICKS;
        if (s->users == 0 &&
            (all || store->tick - s->unused_since > kept || (s->resource && !engine.object_of(s->resource)))) {
            listen(s, false);
            unbuild(store, s);
            shape_data_release(&s->data);
            table_remove(&store->shapes, s->rid);
            release(s);
        }
    }
}
