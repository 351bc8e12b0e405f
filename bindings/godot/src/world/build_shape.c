/* Makes the library's shape for one of Godot's. */
#include "world/shapes.h"

#include <float.h>

/* A round shape becomes a hull that lies within this many metres of it, but has no more sides than these. */
#define ROUND_TOLERANCE 0.003F
#define FEWEST_SIDES 16U
#define MOST_SIDES 96U
/* A boundary is endless. It becomes a box of this width and depth, in metres. */
#define BOUNDARY_WIDTH 20000.0F
#define BOUNDARY_DEPTH 1000.0F

static fh_result make_hull(fh_world *world, const void *points, size_t count, fh_shape_id *built) {
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    def.point_count = (uint32_t)count;
    return fh_shape_create_hull(world, &def, built);
}

static fh_result make_mesh(fh_world *world, const void *corners, size_t count, fh_shape_id *built) {
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = corners;
    def.vertex_count = (uint32_t)count;
    return fh_shape_create_mesh(world, &def, built);
}

static fh_result make_round(fh_world *world, const shape_data *data, fh_shape_id *built) {
    float radius = data->size.x;
    float wanted = (float)FH_PI * sqrtf(most(radius, 0) / (2 * ROUND_TOLERANCE));
    uint32_t quarter = (uint32_t)ceilf(most(least(wanted, MOST_SIDES), FEWEST_SIDES) / 4);
    bool is_cylinder = data->type == SHAPE_CYLINDER;
    uint32_t rings = is_cylinder ? 1 : quarter + 1;
    float straight = is_cylinder ? data->size.y : most(data->size.y - radius, 0);
    fh_vec3 *points = allocate((size_t)rings * 8 * quarter * sizeof *points);
    size_t count = 0;
    for (uint32_t ring = 0; ring < rings; ring++) {
        double latitude = FH_PI / 2 * ring / quarter;
        double across = ring == quarter ? 0 : radius * fh_cos(latitude);
        double height = straight + radius * fh_sin(latitude);
        for (uint32_t side = 0; side < (ring == quarter ? 1 : 4 * quarter); side++) {
            double longitude = FH_PI / 2 * side / quarter;
            fh_vec3 point = to_vec((fh_pos){across * fh_cos(longitude), height, across * fh_sin(longitude)});
            points[count++] = point;
            points[count++] = vec(point.x, -point.y, point.z);
        }
    }
    fh_result result = make_hull(world, points, count, built);
    release(points);
    return result;
}

static bool is_hole(float height) { return !(fabsf(height) < FLT_MAX); }

/* Godot cuts each cell along the other diagonal, so the rows go in backward and are mirrored back. */
static fh_result make_height_field(fh_world *world, shape *s) {
    size_t columns = (size_t)s->data.size.x;
    size_t rows = (size_t)s->data.size.z;
    const float *given = s->data.items.items;
    if (columns < 2 || rows < 2 || s->data.item_bytes != columns * rows * sizeof(float)) {
        return FH_OK;
    }
    float *heights = allocate(s->data.item_bytes);
    uint8_t *holes = allocate((columns - 1) * (rows - 1));
    for (size_t z = 0; z < rows; z++) {
        for (size_t x = 0; x < columns; x++) {
            const float *sample = &given[(rows - 1 - z) * columns + x];
            heights[z * columns + x] = is_hole(*sample) ? 0 : *sample;
            if (x + 1 < columns && z + 1 < rows) {
                const float *next = sample - columns;
                holes[z * (columns - 1) + x] =
                    is_hole(sample[0]) || is_hole(sample[1]) || is_hole(next[0]) || is_hole(next[1]);
            }
        }
    }
    fh_height_field_def def = fh_default_height_field_def();
    def.heights = heights;
    def.holes = holes;
    def.columns = (uint32_t)columns;
    def.rows = (uint32_t)rows;
    fh_result result = fh_shape_create_height_field(world, &def, &s->built);
    s->placement.basis.rows[2].z = -1;
    s->placement.origin = vec((1 - s->data.size.x) / 2, 0, (s->data.size.z - 1) / 2);
    release(heights);
    release(holes);
    return result;
}

static fh_vec3 nearest_on_boundary(const shape_data *data) {
    return scaled(data->size, data->distance / dot(data->size, data->size));
}

static fh_result make(fh_world *world, shape *s) {
    const shape_data *data = &s->data;
    size_t points = data->item_bytes / sizeof(fh_vec3);
    fh_box_def cuboid = fh_default_box_def();
    switch (data->type) {
    case SHAPE_BOUNDARY:
        s->placement = (transform){basis_of(fh_quat_between(vec(0, 1, 0), data->size)), nearest_on_boundary(data)};
        cuboid.center.y = -BOUNDARY_DEPTH / 2;
        cuboid.size = vec(BOUNDARY_WIDTH, BOUNDARY_DEPTH, BOUNDARY_WIDTH);
        return fh_shape_create_box(world, &cuboid, &s->built);
    case SHAPE_BOX:
        cuboid.size = scaled(data->size, 2);
        return fh_shape_create_box(world, &cuboid, &s->built);
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
        return make_round(world, data, &s->built);
    case SHAPE_CONVEX:
        return points > 0 ? make_hull(world, data->items.items, points, &s->built) : FH_OK;
    case SHAPE_CONCAVE:
        return points > 0 ? make_mesh(world, data->items.items, points, &s->built) : FH_OK;
    case SHAPE_HEIGHT_MAP:
        return make_height_field(world, s);
    default:
        return FH_OK;
    }
}

bool shape_build(fh_world *world, shape *s) {
    if (s->is_built) {
        return true;
    }
    s->is_built = true;
    s->placement = (transform){NO_TURN, ZERO};
    return make(world, s) == FH_OK;
}

fh_result shape_skewed(fh_world *world, fh_shape_id built, const basis *by, fh_shape_id *skewed) {
    fh_shape_info info;
    fh_shape_get_info(world, built, &info);
    fh_triangle *triangles = allocate(info.triangle_count * sizeof *triangles);
    fh_shape_get_triangles(world, built, triangles, info.triangle_count);
    size_t count = (size_t)info.triangle_count * 3;
    for (size_t i = 0; i < count; i++) {
        fh_vec3 *corner = &triangles[i / 3].corners[i % 3];
        *corner = turned(by, *corner);
    }
    bool is_solid = info.kind == FH_SHAPE_HULL || info.kind == FH_SHAPE_BOX;
    fh_result result = (is_solid ? make_hull : make_mesh)(world, triangles, count, skewed);
    release(triangles);
    return result;
}

fh_vec3 shape_sample(const shape *s, float lift) {
    const fh_vec3 *points = s->data.items.items;
    const float *heights = s->data.items.items;
    fh_vec3 sum = ZERO;
    switch (s->data.type) {
    case SHAPE_BOUNDARY:
        return nearest_on_boundary(&s->data);
    case SHAPE_CONVEX:
        for (size_t i = 0; i < s->data.item_bytes / sizeof *points; i++) {
            sum = along(sum, points[i], (float)sizeof *points / (float)s->data.item_bytes);
        }
        return sum;
    case SHAPE_CONCAVE:
        for (const fh_vec3 *p = points; p + 2 < points + s->data.item_bytes / sizeof *points; p += 3) {
            fh_vec3 front = unit(cross(sub(p[2], p[0]), sub(p[1], p[0])));
            if (!is_zero(front)) {
                return along(scaled(add(add(p[0], p[1]), p[2]), 1.0F / 3), front, lift);
            }
        }
        return ZERO;
    case SHAPE_HEIGHT_MAP:
        for (size_t i = 0, columns = (size_t)s->data.size.x; i < s->data.item_bytes / sizeof *heights; i++) {
            size_t row = i / columns;
            if (!is_hole(heights[i])) {
                return vec((float)(i % columns) - (s->data.size.x - 1) / 2, heights[i] + lift,
                           (float)row - (s->data.size.z - 1) / 2);
            }
        }
        return ZERO;
    default:
        return ZERO;
    }
}
