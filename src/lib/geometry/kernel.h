/* The SIMD narrow phase: collect a mesh's triangles near a capsule, and turn them into contact planes.
 * It works in the capsule's frame, where the axis is vertical. Every instruction set gives the same bits. */
#ifndef FOOTHOLD_GEOMETRY_KERNEL_H
#define FOOTHOLD_GEOMETRY_KERNEL_H

#include "geometry/mesh_bvh.h"
#include "geometry/vec.h"

#define BATCH_CAPACITY 2048U
/* Wide stores run past the last triangle. The extra row also keeps the arrays out of each other's cache sets. */
#define BATCH_ROOM (BATCH_CAPACITY + 2 * BVH_WIDTH)
#define LEAF_QUEUE_SIZE 32U
#define MAX_PLANES 32U

typedef struct triangle_batch {
    float corners[3][3][BATCH_ROOM]; /* By corner, then axis. */
    float normal[3][BATCH_ROOM];     /* Zero for a sliver, which acts by its edges alone. */
    uint32_t triangle[BATCH_ROOM];
    uint32_t source[BATCH_ROOM];
    /* The rest is working space for find_planes. */
    float away[3][BATCH_ROOM]; /* From the triangle's closest point to the axis's. */
    float height[BATCH_ROOM];  /* Of that point on the axis. */
    float distance[BATCH_ROOM];
    float rank[BATCH_ROOM];
    uint16_t live_rows[BATCH_ROOM];
    uint32_t count;
} triangle_batch;

/* What to collect from one mesh, and how to bring it into the capsule's frame. */
typedef struct mesh_window {
    fh_vec3 lower, upper; /* A box in the mesh's own coordinates... */
    float margin;         /* ...and the metres around it. */
    fh_vec3 metres_per_unit;
    fh_vec3 outer_lower, outer_upper; /* The box around both. */
    /* The frame's origin in the mesh's coordinates, as the sum of two floats so that it keeps a double's digits. */
    fh_vec3 origin, origin_rest;
    matrix to_frame;
    bool aligned; /* The mesh has the frame's axes and scale, and `to_frame` is not read. */
    uint32_t source;
} mesh_window;

/* The state of a BVH traversal, which pauses when the batch is full. */
typedef struct bvh_cursor {
    uint32_t node_count, leaf_count;
    uint32_t nodes[BVH_STACK_SIZE];
    uint32_t leaves[LEAF_QUEUE_SIZE + 2 * BVH_WIDTH];
} bvh_cursor;

static inline void bvh_cursor_begin(bvh_cursor *cursor) {
    cursor->nodes[0] = 0;
    cursor->node_count = 1;
    cursor->leaf_count = 0;
}

typedef struct capsule_probe {
    fh_vec3 base;    /* The lower end of the axis. */
    float axis;      /* Its length. */
    float radius;    /* With the skin. */
    float reach;     /* Triangles with a wider gap are left out. */
    float tolerance; /* Lengths that differ by less are the same. */
} capsule_probe;

/* A contact plane. Its triangle stays behind it, as does every triangle that was culled in its favour. */
typedef struct plane {
    fh_vec3 normal; /* Toward the capsule. */
    float gap;      /* Negative where the capsule is in too deep. */
    fh_vec3 point;
    float top;    /* The highest place at which the surface is this close, as along a wall. */
    fh_vec3 face; /* The normal of the flattest face that meets at the point, on the capsule's side. */
    uint32_t triangle, source;
    uint16_t row; /* Of the triangle in the batch. */
    bool slick;   /* Never ground. The kernel leaves it false. */
    bool on_face; /* The point is inside the triangle and not on its rim. */
} plane;

typedef struct plane_set {
    uint32_t count;
    float complete_to;            /* No gap narrower than this is missing. */
    plane planes[2 * MAX_PLANES]; /* The kernel fills at most half, and leaves the rest to its caller. */
} plane_set;

#define MAX_LISTED 64U
/* A bit for each triangle of a list. */
typedef uint64_t listed_set;

static inline listed_set only_listed(uint32_t index) { return (listed_set)1 << index; }

/* The planes of BVH_WIDTH listed triangles, and where they are. */
typedef struct list_row {
    float normal[3][BVH_WIDTH]; /* In world axes. Zero for a triangle that is never culled. */
    float offset[BVH_WIDTH];
    uint32_t places[BVH_WIDTH]; /* Its leaf's index times BVH_WIDTH, plus its lane. */
} list_row;

/* Some triangles of meshes, each with a plane that it stays behind. Until a capsule comes within reach of that plane,
 * the triangle cannot be in reach. Most lists are short, so all that they use is at the start. */
typedef struct triangle_list {
    listed_set unsure; /* Those whose distance the kernel may get wrong by more than was allowed. */
    uint32_t count;
    list_row rows[MAX_LISTED / BVH_WIDTH];
} triangle_list;

static inline uint32_t listed_place(const triangle_list *list, uint32_t index) {
    return list->rows[index / BVH_WIDTH].places[index % BVH_WIDTH];
}

/* How a list is made. */
typedef struct list_recipe {
    capsule_probe probe; /* The planes face it. */
    matrix from_world;   /* Of the batch's frame. */
    float extent;        /* The farthest that the list will be used from the frame's origin. */
    float allowed_error;
} list_recipe;

/* A capsule in the coordinates of a list's planes. */
typedef struct list_probe {
    fh_vec3 center, half_axis;
    float radius;
} list_probe;

typedef struct kernel {
    fh_simd simd;
    /* Appends the triangles in the window. False if the batch filled up first: empty it, and call again. */
    bool (*collect)(const mesh_bvh *tree, const mesh_window *window, bvh_cursor *cursor, triangle_batch *batch);
    /* Brings the triangles that the caller has written from batch->count up to `count` into the frame, and adds them.
     */
    void (*place)(const mesh_window *window, triangle_batch *batch, uint32_t count);
    /* The planes of the batch, nearest first, without those of triangles that lie wholly behind a nearer one. */
    void (*find_planes)(triangle_batch *batch, const capsule_probe *probe, plane_set *found);

    /* As `collect`, but it gives the triangles' places for their indices. False, and the batch's count unchanged, if
     * that would exceed MAX_LISTED. */
    bool (*collect_places)(const mesh_bvh *tree, const mesh_window *window, triangle_batch *batch);
    /* Lists such a batch. */
    void (*make_list)(triangle_batch *batch, const list_recipe *recipe, triangle_list *list);
    /* A bit for each triangle that the probe may reach. Bits from the list's count on mean nothing. */
    listed_set (*cull_list)(const triangle_list *list, const list_probe *probe);
    /* Appends what `collect` would, in the same order, but only of the triangles at the chosen places. The window must
     * be inside the one that they were collected from, and the batch must have room for MAX_LISTED more. */
    void (*collect_listed)(const mesh_bvh *tree, const mesh_window *window, const triangle_list *list,
                           listed_set chosen, triangle_batch *batch);
    /* The same for all the chosen triangles. Of the window, it reads only how to bring them into the frame. */
    void (*fetch_listed)(const mesh_bvh *tree, const mesh_window *window, const triangle_list *list, listed_set chosen,
                         triangle_batch *batch);
} kernel;

/* Null if this build or this processor lacks the instruction set. */
const kernel *fh_kernel_select(fh_simd simd);

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(__i386__) && defined(__SSE2__)) ||    \
    (defined(_M_IX86_FP) && _M_IX86_FP == 2)
#define FH_HAS_X86 1
const kernel *fh_kernel_sse2(void);
const kernel *fh_kernel_avx2(void);
#elif defined(__aarch64__) || defined(_M_ARM64)
#define FH_HAS_NEON 1
const kernel *fh_kernel_neon(void);
#elif defined(__wasm_simd128__)
#define FH_HAS_WASM_SIMD 1
const kernel *fh_kernel_wasm(void);
#endif
const kernel *fh_kernel_plain(void);

#endif
