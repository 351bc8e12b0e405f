/* The world, its shapes, and the colliders that place those shapes in it.
 *
 * One thread at a time may change a world. Any number may call the functions that take it as const, while none does. */
#ifndef FOOTHOLD_WORLD_H
#define FOOTHOLD_WORLD_H

#include "foothold/math.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_COORDINATE 1e9       /* m, along each axis of the world */
#define FH_MAX_EXTENT 1e7           /* m, for a vertex in its shape, before and after scaling */
#define FH_MAX_TRIANGLES 100000000U /* in one mesh; also the most points for one hull */
#define FH_MAX_OBJECTS 16000000U    /* each of shapes, colliders and movers, in one world */
#define FH_MAX_WORKERS 256U
#define FH_MAX_SPEED 10000.0F  /* m/s. As a character's `max_speed` it means no cap. */
#define FH_MIN_TIME_STEP 1e-6F /* s */
#define FH_MAX_TIME_STEP 1.0F  /* s */

#define FH_ALL_LAYERS 0xFFFFFFFFU
/* As a key in a definition: the world picks one, from 2^63 up in order of creation. */
#define FH_KEY_AUTO 0xFFFFFFFFFFFFFFFFULL

typedef struct fh_world fh_world;

/* Ids hold within one world in one process. An id of all zeros names nothing. */
typedef struct fh_shape_id {
    uint32_t index, generation;
} fh_shape_id;

typedef struct fh_collider_id {
    uint32_t index, generation;
} fh_collider_id;

typedef struct fh_mover_id {
    uint32_t index, generation;
} fh_mover_id;

/* ---- World ---- */

/* The instruction set for the geometry. All give the same bits. */
typedef enum fh_simd {
    FH_SIMD_BEST = 0, /* The fastest that this processor has. */
    FH_SIMD_NONE = 1, /* Plain C. */
    FH_SIMD_SSE2 = 2,
    FH_SIMD_AVX2 = 3,
    FH_SIMD_NEON = 4,
    FH_SIMD_WASM = 5 /* In a WebAssembly build with -msimd128. */
} fh_simd;

/* Does the items from `begin` up to, but not including, `end`. */
typedef void (*fh_task_fn)(void *task, uint32_t begin, uint32_t end, uint32_t worker);

/* Your job system. Call `run` on ranges that cover the items 0 to `count` once each, in any order and on any threads,
 * and return when all are done. Calls that overlap in time need different values of `worker`, below worker_count. */
typedef void (*fh_parallel_for_fn)(fh_task_fn run, void *task, uint32_t count, void *context);

/* It never grows, since a program of any release may ask for the default one before its layout is checked. */
typedef struct fh_world_def {
    fh_allocator allocator;
    fh_simd simd;
    uint32_t worker_count;           /* 1. Each worker has its own scratch memory. */
    fh_parallel_for_fn parallel_for; /* Null: all work is done on the calling thread. */
    void *parallel_context;
} fh_world_def;

FH_API fh_world_def fh_default_world_def(void);
/* What a binding calls in place of fh_world_create, with the values of FH_LAYOUT_VERSION and FH_STRUCT_BYTES that it
 * was made from. With zero for `struct_bytes`, only the version is compared. */
FH_API fh_result fh_world_create_checked(const fh_world_def *def, uint32_t layout_version, uint32_t struct_bytes,
                                         fh_world **world);
/* Enough of the sizes to show options such as -fshort-enums and #pragma pack, whichever headers a program includes. */
#define FH_PACKING_BYTES (sizeof(fh_result) + sizeof(fh_collider_def))
#ifndef FH_FOR_BINDINGS
/* A null `def` means the default. Gives FH_ERROR_INVALID for an instruction set that this processor lacks, and
 * FH_ERROR_LAYOUT if the caller's structs are not the library's. */
static inline fh_result fh_world_create(const fh_world_def *def, fh_world **world);
#endif
/* Destroys all that is in the world too. Null is allowed. */
FH_API void fh_world_destroy(fh_world *world);
/* Makes a world of one worker that has this one's colliders as they are now, with the same keys, and no movers. The two
 * share the shapes and the allocator, so destroy either only when you could change both. A collider's `shape` is still
 * an id of the first. */
FH_API fh_result fh_world_copy_colliders(fh_world *world, fh_world **copy);
/* Which field the last failed call refused, and why. Empty until one fails. */
FH_API const char *fh_world_error(const fh_world *world);
/* The instruction set in use: never FH_SIMD_BEST. */
FH_API fh_simd fh_world_simd(const fh_world *world);

/* ---- Shapes ---- */

typedef enum fh_shape_kind {
    FH_SHAPE_MESH = 0, /* Two-sided triangles, with no inside. */
    FH_SHAPE_HULL = 1, /* A convex solid. */
    FH_SHAPE_BOX = 2,
    FH_SHAPE_HEIGHT_FIELD = 3 /* Two-sided, like a mesh. */
} fh_shape_kind;

typedef enum fh_index_type {
    FH_INDEX_UINT32 = 0,
    FH_INDEX_UINT16 = 1
} fh_index_type;

/* The data is copied. Winding does not matter, and degenerate triangles do no harm. */
typedef struct fh_mesh_def {
    const void *vertices; /* Each starts with three floats. */
    uint32_t vertex_count;
    uint32_t vertex_stride; /* 12. Bytes from one vertex to the next. */
    const void *indices;    /* Three for each triangle. Null: each three vertices in a row are a triangle. */
    uint32_t index_count;
    fh_index_type index_type;  /* FH_INDEX_UINT32 */
    const uint16_t *materials; /* One id of your own for each triangle, or null. */
} fh_mesh_def;

/* Any cloud that does not lie on one line. A flat one makes a plate with no inside. */
typedef struct fh_hull_def {
    const void *points; /* Each starts with three floats. */
    uint32_t point_count;
    uint32_t point_stride; /* 12. Bytes from one point to the next. */
} fh_hull_def;

typedef struct fh_box_def {
    fh_vec3 center; /* 0 0 0 */
    fh_vec3 size;   /* 1 1 1. Whole lengths; one of them may be zero. */
} fh_box_def;

/* A grid of heights, which is copied. The sample in column x of row z lies at (x * spacing_x, height, z * spacing_z).
 * Cell (x, z) is the square from that sample to the next on both axes, and has number z * (columns - 1) + x.
 * Its triangles have twice that number and the next, and share the diagonal from (x, z) to (x + 1, z + 1). */
typedef struct fh_height_field_def {
    const float *heights;       /* Row after row. */
    uint32_t columns, rows;     /* Of samples: at least 2 each. */
    float spacing_x, spacing_z; /* 1 */
    const uint8_t *holes;       /* For each cell, not zero if it is missing. Or null. */
    const uint16_t *materials;  /* For each cell, or null. */
} fh_height_field_def;

typedef struct fh_shape_info {
    fh_shape_kind kind;
    uint32_t triangle_count;
    fh_vec3 lower, upper; /* Its bounds. */
    size_t bytes;         /* The memory that it holds. */
} fh_shape_info;

typedef struct fh_triangle {
    fh_vec3 corners[3];
} fh_triangle;

FH_API fh_mesh_def fh_default_mesh_def(void);
FH_API fh_hull_def fh_default_hull_def(void);
FH_API fh_box_def fh_default_box_def(void);
FH_API fh_height_field_def fh_default_height_field_def(void);
FH_API fh_result fh_shape_create_mesh(fh_world *world, const fh_mesh_def *def, fh_shape_id *shape);
FH_API fh_result fh_shape_create_hull(fh_world *world, const fh_hull_def *def, fh_shape_id *shape);
FH_API fh_result fh_shape_create_box(fh_world *world, const fh_box_def *def, fh_shape_id *shape);
FH_API fh_result fh_shape_create_height_field(fh_world *world, const fh_height_field_def *def, fh_shape_id *shape);
/* Ends the id. Colliders that use the shape keep it until the last of them is destroyed. */
FH_API fh_result fh_shape_destroy(fh_world *world, fh_shape_id shape);
FH_API fh_result fh_shape_get_info(const fh_world *world, fh_shape_id shape, fh_shape_info *info);
/* Copies all the triangles, in the order that contacts number them. A solid's are anticlockwise from outside.
 * Those of a hole are single points. `capacity` must be at least the shape's triangle_count. */
FH_API fh_result fh_shape_get_triangles(const fh_world *world, fh_shape_id shape, fh_triangle *triangles,
                                        uint32_t capacity);

/* ---- Colliders ---- */

/* How a collider treats those who stand on it. Vectors are in its own axes: turned, but not scaled. */
typedef struct fh_surface {
    float grip;        /* 1. Divides a character's response time: 0.1 is ice. */
    fh_vec3 conveyor;  /* 0 0 0. The surface's own velocity. In water it is the current. */
    fh_vec3 launch;    /* 0 0 0. The velocity that a character which stands here is thrown with. */
    bool one_way;      /* false. Holds from above, and is passed through from below and from the side. */
    bool standable;    /* true. If not, it is never ground, however flat it is. */
    uint16_t material; /* 0. Your own id, reported for a shape that has none of its own. */
} fh_surface;

/* What a trigger is to the characters in it. It must be a hull or a box to be anything. */
typedef enum fh_volume {
    FH_VOLUME_PLAIN = 0,
    FH_VOLUME_LADDER = 1, /* It faces its +Z, which is the climber's side. Its top is where the climb ends. */
    FH_VOLUME_WATER = 2   /* Its top is the surface. */
} fh_volume;

/* A collider and a mover meet if each one's `layers` shares a bit with the other's `mask`. */
typedef struct fh_collider_settings {
    bool enabled;    /* true */
    bool trigger;    /* false. A trigger blocks nothing, and reports who enters and leaves: see trigger.h. */
    uint32_t layers; /* 1 */
    uint32_t mask;   /* FH_ALL_LAYERS */
    fh_vec3 scale;   /* 1 1 1. Applied before the rotation. Any sign, but not zero. */
    fh_surface surface;
    fh_volume volume; /* FH_VOLUME_PLAIN */
    void *user_data;
    /* false. It blocks, and carries those who stand on it, but never pushes or crushes. For bodies that a physics
     * engine moves, and keeps out of the character itself. */
    bool passive;
} fh_collider_settings;

typedef struct fh_collider_def {
    fh_shape_id shape;
    fh_pos position;
    fh_quat rotation;
    /* FH_KEY_AUTO. Ties between colliders break by key, so worlds with the same keys agree bit for bit, in whatever
     * order they were built. */
    uint64_t key;
    fh_collider_settings settings;
    /* false. A promise that it is scenery: moving it or setting its settings gives FH_ERROR_INVALID, and it costs
     * snapshots and the hash nothing. It can still be destroyed. */
    bool fixed;
} fh_collider_def;

typedef struct fh_collider_state {
    fh_shape_id shape;
    fh_pos position; /* As of this tick: a move shows here after the next tick begins. */
    fh_quat rotation;
    uint64_t key;
    bool fixed;
} fh_collider_state;

FH_API fh_collider_def fh_default_collider_def(void);
/* `collider` may be null if you do not need the id. */
FH_API fh_result fh_collider_create(fh_world *world, const fh_collider_def *def, fh_collider_id *collider);
FH_API fh_result fh_collider_destroy(fh_world *world, fh_collider_id collider);
FH_API fh_result fh_collider_find(const fh_world *world, uint64_t key, fh_collider_id *collider);
/* Sets where the next tick takes the collider. On its way there it carries and pushes. */
FH_API fh_result fh_collider_move(fh_world *world, fh_collider_id collider, fh_pos position, fh_quat rotation);
/* Puts the collider there now, and cancels a move. It neither carries nor pushes. */
FH_API fh_result fh_collider_teleport(fh_world *world, fh_collider_id collider, fh_pos position, fh_quat rotation);
FH_API fh_result fh_collider_get_state(const fh_world *world, fh_collider_id collider, fh_collider_state *state);
FH_API fh_result fh_collider_get_settings(const fh_world *world, fh_collider_id collider,
                                          fh_collider_settings *settings);
FH_API fh_result fh_collider_set_settings(fh_world *world, fh_collider_id collider,
                                          const fh_collider_settings *settings);

#ifndef FH_FOR_BINDINGS
static inline fh_result fh_world_create(const fh_world_def *def, fh_world **world) {
    return fh_world_create_checked(def, FH_LAYOUT_VERSION, FH_PACKING_BYTES, world);
}
#endif

#ifdef __cplusplus
}
#endif

#endif
