/* Quickhull on points snapped to an integer grid. Every decision is then exact, so no cloud gives a broken hull.
 * The faces keep the points as they were given, and so are convex to within a grid cell. */
#include "geometry/hull.h"

#include "core/memory.h"
#include "geometry/vec.h"

/* Cells across the cloud's bounds on each axis. Six products of three such lengths still fit in 63 bits. */
#define GRID_CELLS (1 << 20)
#define NO_INDEX UINT32_MAX

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct cloud_point {
    grid_point at;
    uint32_t next_outside; /* The next point that sees the same facet. */
    uint32_t facet_from;   /* While a cone is built: its facet whose edge on the horizon starts here. */
} cloud_point;

typedef struct facet {
    grid_point normal;
    uint32_t corners[3];
    uint32_t neighbours[3]; /* Across the edge from each corner to the next. */
    uint32_t first_outside;
    uint32_t next_removed;
    bool removed;
} facet;

typedef struct hull_builder {
    const fh_allocator *allocator;
    cloud_point *points; /* With one more at the end: the false apex over a flat cloud. */
    uint32_t point_count;
    facet *facets;
    uint32_t facet_count, facet_capacity;
    fh_pos cells_per_metre;
} hull_builder;

static grid_point grid_sub(grid_point a, grid_point b) { return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static int64_t grid_dot(grid_point a, grid_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static int64_t grid_abs(int64_t a) { return a < 0 ? -a : a; }
static int64_t grid_size(grid_point a) { return grid_abs(a.x) + grid_abs(a.y) + grid_abs(a.z); }

static grid_point grid_normal(const hull_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    grid_point u = grid_sub(builder->points[b].at, builder->points[a].at);
    grid_point v = grid_sub(builder->points[c].at, builder->points[a].at);
    return (grid_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t height_over(const hull_builder *builder, const facet *face, uint32_t point) {
    return grid_dot(face->normal, grid_sub(builder->points[point].at, builder->points[face->corners[0]].at));
}

static double cells_across(float lower, float upper) {
    return upper > lower ? GRID_CELLS / ((double)upper - (double)lower) : 1;
}

static void snap_to_grid(hull_builder *builder, const fh_vec3 *points) {
    fh_vec3 lower = points[0];
    fh_vec3 upper = points[0];
    for (uint32_t i = 1; i < builder->point_count; i++) {
        lower = vec_min(lower, points[i]);
        upper = vec_max(upper, points[i]);
    }
    builder->cells_per_metre =
        (fh_pos){cells_across(lower.x, upper.x), cells_across(lower.y, upper.y), cells_across(lower.z, upper.z)};
    for (uint32_t i = 0; i < builder->point_count; i++) {
        fh_pos cell = pos_mul(pos_sub(pos_of(points[i]), pos_of(lower)), builder->cells_per_metre);
        builder->points[i].at =
            (grid_point){(int64_t)floor(cell.x + 0.5), (int64_t)floor(cell.y + 0.5), (int64_t)floor(cell.z + 0.5)};
    }
}

/* How far a point is from the point, line or plane through the first `known` corners, in no particular unit. */
static int64_t spread_from(const hull_builder *builder, const uint32_t *corners, int known, uint32_t point) {
    grid_point offset = grid_sub(builder->points[point].at, builder->points[corners[0]].at);
    if (known == 1) {
        return grid_dot(offset, offset);
    }
    if (known == 2) {
        return grid_size(grid_normal(builder, corners[0], corners[1], point));
    }
    return grid_abs(grid_dot(grid_normal(builder, corners[0], corners[1], corners[2]), offset));
}

static bool find_corner(const hull_builder *builder, uint32_t *corners, int known, uint32_t *corner) {
    int64_t widest = 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < builder->point_count; i++) {
        int64_t spread = spread_from(builder, corners, known, i);
        if (spread > widest) {
            widest = spread;
            found = i;
        }
    }
    *corner = found;
    return widest > 0;
}

static void place_false_apex(hull_builder *builder, uint32_t *corners) {
    grid_point normal = grid_normal(builder, corners[0], corners[1], corners[2]);
    grid_point apex = builder->points[corners[0]].at;
    int64_t *off_plane = normal.x != 0 ? &apex.x : normal.y != 0 ? &apex.y : &apex.z;
    *off_plane += *off_plane > 0 ? -1 : 1;
    corners[3] = builder->point_count;
    builder->points[corners[3]].at = apex;
}

static bool add_facet(hull_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    if (!fh_reserve(builder->allocator, &builder->facets, &builder->facet_capacity, builder->facet_count + 1,
                    sizeof(facet))) {
        return false;
    }
    builder->facets[builder->facet_count++] = (facet){.normal = grid_normal(builder, a, b, c),
                                                      .corners = {a, b, c},
                                                      .first_outside = NO_INDEX,
                                                      .next_removed = NO_INDEX};
    return true;
}

/* Files a point under a facet that it sees, from `first` on. One that sees none is inside. */
static void file_point(hull_builder *builder, uint32_t point, uint32_t first) {
    for (uint32_t i = first; i < builder->facet_count; i++) {
        if (height_over(builder, &builder->facets[i], point) > 0) {
            builder->points[point].next_outside = builder->facets[i].first_outside;
            builder->facets[i].first_outside = point;
            return;
        }
    }
}

/* Joins a new facet from the horizon's edge to the apex with the facet that stays on the other side. */
static bool add_cone_facet(hull_builder *builder, uint32_t from, uint32_t to, uint32_t apex, uint32_t staying) {
    uint32_t added = builder->facet_count;
    if (!add_facet(builder, from, to, apex)) {
        return false;
    }
    builder->facets[added].neighbours[0] = staying;
    builder->points[from].facet_from = added;
    for (int edge = 0; edge < 3; edge++) {
        if (builder->facets[staying].corners[edge] == to) {
            builder->facets[staying].neighbours[edge] = added;
        }
    }
    return true;
}

static void close_cone(hull_builder *builder, uint32_t first) {
    for (uint32_t i = first; i < builder->facet_count; i++) {
        uint32_t next = builder->points[builder->facets[i].corners[1]].facet_from;
        builder->facets[i].neighbours[1] = next;
        builder->facets[next].neighbours[2] = i;
    }
}

static bool start_tetrahedron(hull_builder *builder, const uint32_t *corners) {
    grid_point rise = grid_sub(builder->points[corners[3]].at, builder->points[corners[0]].at);
    bool apex_in_front = grid_dot(grid_normal(builder, corners[0], corners[1], corners[2]), rise) > 0;
    uint32_t base[3] = {corners[0], corners[apex_in_front ? 2 : 1], corners[apex_in_front ? 1 : 2]};
    bool added = add_facet(builder, base[0], base[1], base[2]);
    for (int edge = 0; edge < 3 && added; edge++) {
        added = add_cone_facet(builder, base[(edge + 1) % 3], base[edge], corners[3], 0);
    }
    if (added) {
        close_cone(builder, 1);
        for (uint32_t i = 0; i < builder->point_count; i++) {
            file_point(builder, i, 0);
        }
    }
    return added;
}

static uint32_t farthest_outside(const hull_builder *builder, const facet *face) {
    uint32_t farthest = face->first_outside;
    for (uint32_t i = farthest; i != NO_INDEX; i = builder->points[i].next_outside) {
        farthest = height_over(builder, face, i) > height_over(builder, face, farthest) ? i : farthest;
    }
    return farthest;
}

/* Replaces the facets that the farthest point over `seed` sees with a cone from their horizon to that point. */
static bool grow_over(hull_builder *builder, uint32_t seed) {
    uint32_t apex = farthest_outside(builder, &builder->facets[seed]);
    uint32_t first_new = builder->facet_count;
    uint32_t last = seed;
    builder->facets[seed].removed = true;
    for (uint32_t i = seed; i != NO_INDEX; i = builder->facets[i].next_removed) {
        for (int edge = 0; edge < 3; edge++) {
            facet seen = builder->facets[i];
            uint32_t beyond = seen.neighbours[edge];
            if (builder->facets[beyond].removed) {
                continue;
            }
            if (height_over(builder, &builder->facets[beyond], apex) > 0) {
                builder->facets[beyond].removed = true;
                builder->facets[last].next_removed = beyond;
                last = beyond;
            } else if (!add_cone_facet(builder, seen.corners[edge], seen.corners[(edge + 1) % 3], apex, beyond)) {
                return false;
            }
        }
    }
    close_cone(builder, first_new);
    for (uint32_t i = seed; i != NO_INDEX; i = builder->facets[i].next_removed) {
        for (uint32_t point = builder->facets[i].first_outside; point != NO_INDEX;) {
            uint32_t next = builder->points[point].next_outside;
            file_point(builder, point, first_new);
            point = next;
        }
    }
    return true;
}

static bool is_real_face(const hull_builder *builder, const facet *face) {
    uint32_t apex = builder->point_count;
    return !face->removed && face->corners[0] != apex && face->corners[1] != apex && face->corners[2] != apex;
}

static bool copy_faces(const hull_builder *builder, const fh_vec3 *points, convex_hull *hull) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->facet_count; i++) {
        count += is_real_face(builder, &builder->facets[i]);
    }
    hull->faces = fh_allocate(builder->allocator, count, sizeof(hull_face));
    for (uint32_t i = 0; i < builder->facet_count && hull->faces; i++) {
        const facet *face = &builder->facets[i];
        if (is_real_face(builder, face)) {
            fh_pos normal = {(double)face->normal.x, (double)face->normal.y, (double)face->normal.z};
            normal = pos_mul(normal, builder->cells_per_metre);
            hull->faces[hull->face_count++] =
                (hull_face){{{points[face->corners[0]], points[face->corners[1]], points[face->corners[2]]}},
                            vec_of(pos_scale(normal, 1 / sqrt(pos_dot(normal, normal))))};
        }
    }
    return hull->faces != NULL;
}

static fh_result wrap_cloud(hull_builder *builder, const fh_vec3 *points, convex_hull *hull) {
    snap_to_grid(builder, points);
    /* The point farthest from any other is surely on the hull. */
    uint32_t corners[4] = {0};
    if (!find_corner(builder, corners, 1, &corners[0]) || !find_corner(builder, corners, 1, &corners[1]) ||
        !find_corner(builder, corners, 2, &corners[2])) {
        return FH_ERROR_INVALID;
    }
    hull->solid = find_corner(builder, corners, 3, &corners[3]);
    if (!hull->solid) {
        place_false_apex(builder, corners);
    }
    bool built = start_tetrahedron(builder, corners);
    for (uint32_t i = 0; i < builder->facet_count && built; i++) {
        if (!builder->facets[i].removed && builder->facets[i].first_outside != NO_INDEX) {
            built = grow_over(builder, i);
        }
    }
    return built && copy_faces(builder, points, hull) ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
}

fh_result fh_hull_build(const fh_allocator *allocator, const fh_vec3 *points, uint32_t count, convex_hull *hull) {
    *hull = (convex_hull){0};
    hull_builder builder = {.allocator = allocator, .point_count = count};
    builder.points = fh_allocate_zeroed(allocator, (size_t)count + 1, sizeof(cloud_point));
    fh_result result = builder.points ? wrap_cloud(&builder, points, hull) : FH_ERROR_OUT_OF_MEMORY;
    fh_release(allocator, builder.points);
    fh_release(allocator, builder.facets);
    return result;
}
