/* Godot's shapes, each read once and built once for all the bodies that share it. */
#ifndef FOOTHOLD_GODOT_SHAPES_H
#define FOOTHOLD_GODOT_SHAPES_H

#include "engine/table.h"
#include "world/holders.h"

/* PhysicsServer3D.ShapeType */
typedef enum shape_type {
    SHAPE_BOUNDARY,
    SHAPE_RAY,
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_CONVEX,
    SHAPE_CONCAVE,
    SHAPE_HEIGHT_MAP
} shape_type;

/* What the physics server says that a shape is. */
typedef struct shape_data {
    shape_type type;
    /* A box's half sizes; a radius, half of the whole height, and the radius again; a ray's length as z; a boundary's
     * normal; or a height map's columns and rows as x and z. */
    fh_vec3 size;
    float distance;  /* Of a boundary from its origin. */
    gd_packed items; /* Points, the corners of triangles, or heights. */
    size_t item_bytes;
} shape_data;

typedef struct shape {
    uint64_t rid;
    shape_data data;
    uint32_t users;
    uint64_t revision; /* No two shapes of a store have the same, and it changes with the data. */
    uint64_t next_read, unused_since;
    uint64_t resource; /* The Shape3D that says when it changes, or 0. */
    bool announced;    /* That has said so. */
    bool is_built;
    fh_shape_id built;   /* Zeros if it has no surface. */
    transform placement; /* Of what was built, in the shape's own space. */
} shape;

typedef struct shape_store {
    fh_world *world;
    table shapes;
    uint64_t revisions;
    uint64_t tick;
} shape_store;

/* Call these only while a body has the shape, since Godot cannot be asked whether a shape's RID is still alive. */
shape_data shape_data_read(uint64_t rid);
/* `holder` is the shape owner in `owner` that has it, or NO_HOLDER. */
shape *shape_acquire(shape_store *store, uint64_t rid, gd_object *owner, int64_t holder);
void shape_refresh(shape_store *store, shape *s);

void shape_data_release(shape_data *data);
void shape_let_go(const shape_store *store, shape *s);
/* Forgets the shapes that nothing has used for a while, or all that are unused. */
void shapes_trim(shape_store *store, bool all);

/* Sets `built` and `placement`. False if the library refused it, and then fh_world_error says why. */
bool shape_build(fh_world *world, shape *s);
/* A new shape that is the built one with a basis applied, for the skews that a collider's scale cannot give. */
fh_result shape_skewed(fh_world *world, fh_shape_id built, const basis *by, fh_shape_id *skewed);
/* A place on its surface, moved out by `lift` where only one side collides. */
fh_vec3 shape_sample(const shape *s, float lift);

#endif
