/* The solids and surfaces that a walk builds its level from. */
#include "stage.h"

#define MAX_OUTLINE 8
#define MAX_CORNERS 4096
#define HALF_WIDTH 20

part *add_shape(stage *s, fh_shape_id shape) {
    assert_true(s->part_count < MAX_PARTS);
    part *p = &s->parts[s->part_count++];
    float scale = (float)s->variant.scale;
    fh_collider_def def = fh_default_collider_def();
    def.shape = shape;
    def.position = s->variant.origin;
    def.rotation = s->rotation;
    def.settings.scale = (fh_vec3){scale, scale, scale};
    assert_ok(fh_collider_create(s->world, &def, &p->id));
    return p;
}

static fh_shape_id create_mesh(stage *s, const void *vertices, uint32_t count) {
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = vertices;
    def.vertex_count = count;
    fh_shape_id shape;
    assert_ok(fh_shape_create_mesh(s->world, &def, &shape));
    return shape;
}

static part *add_solid(stage *s, const fh_vec3 *points, int count) {
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    def.point_count = (uint32_t)count;
    fh_shape_id shape;
    assert_ok(fh_shape_create_hull(s->world, &def, &shape));
    if (!s->variant.hulls) {
        fh_triangle triangles[4 * MAX_OUTLINE];
        fh_shape_info info;
        assert_ok(fh_shape_get_info(s->world, shape, &info));
        assert_ok(fh_shape_get_triangles(s->world, shape, triangles, COUNT_OF(triangles)));
        shape = create_mesh(s, triangles, 3 * info.triangle_count);
    }
    return add_shape(s, shape);
}

static part *add_extrusion(stage *s, const corner *outline, int count, bool upright, double from, double to) {
    fh_vec3 points[2 * MAX_OUTLINE];
    assert_true(count <= MAX_OUTLINE);
    for (int i = 0; i < 2 * count; i++) {
        float a = (float)outline[i / 2].a;
        float b = (float)outline[i / 2].b;
        float along = (float)(i % 2 ? to : from);
        points[i] = upright ? (fh_vec3){a, along, b} : (fh_vec3){a, b, along};
    }
    return add_solid(s, points, 2 * count);
}

part *add_box(stage *s, double x0, double x1, double y0, double y1, double z0, double z1) {
    return add_extrusion(s, (corner[]){{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, 4, false, z0, z1);
}

part *add_floor(stage *s) { return add_box(s, -30, 30, -1, 0, -30, 30); }
part *add_slab(stage *s, double x0, double x1, double y0, double y1) {
    return add_box(s, x0, x1, y0, y1, -HALF_WIDTH, HALF_WIDTH);
}
part *add_prism(stage *s, const corner *outline, int count) {
    return add_extrusion(s, outline, count, false, -HALF_WIDTH, HALF_WIDTH);
}
part *add_pillar(stage *s, const corner *outline, int count) { return add_extrusion(s, outline, count, true, 0, 6); }

part *add_ramp(stage *s, double x0, double length, double degrees) {
    return add_prism(s, (corner[]){{x0, 0}, {x0 + length, 0}, {x0 + length, length * tan_degrees(degrees)}}, 3);
}

void add_stairs(stage *s, double rise, double run, int count) {
    for (int i = 0; i < count; i++) {
        add_slab(s, 2 + i * run, i == count - 1 ? 30 : 2 + (i + 1) * run, 0, (i + 1) * rise);
    }
}

part *add_triangles(stage *s, const fh_pos *corners, int triangle_count) {
    static fh_vec3 vertices[MAX_CORNERS];
    assert_true(3 * triangle_count <= MAX_CORNERS);
    for (int i = 0; i < 3 * triangle_count; i++) {
        vertices[i] = (fh_vec3){(float)corners[i].x, (float)corners[i].y, (float)corners[i].z};
    }
    return add_shape(s, create_mesh(s, vertices, 3 * (uint32_t)triangle_count));
}

fh_collider_settings part_settings(const stage *s, const part *p) {
    fh_collider_settings settings;
    assert_ok(fh_collider_get_settings(s->world, p->id, &settings));
    return settings;
}

void set_part_settings(stage *s, const part *p, fh_collider_settings settings) {
    assert_ok(fh_collider_set_settings(s->world, p->id, &settings));
}

part *add_volume(stage *s, fh_volume volume, double x0, double x1, double y0, double y1) {
    /* Turned so that its -Z is the stage's +X. */
    fh_box_def box = {{0, (float)(y0 + y1) / 2, (float)-(x0 + x1) / 2},
                      {2 * HALF_WIDTH, (float)(y1 - y0), (float)(x1 - x0)}};
    fh_shape_id shape;
    assert_ok(fh_shape_create_box(s->world, &box, &shape));
    part *p = add_shape(s, shape);
    fh_collider_settings settings = part_settings(s, p);
    settings.trigger = true;
    settings.volume = volume;
    set_part_settings(s, p, settings);
    assert_ok(fh_collider_teleport(s->world, p->id, s->variant.origin,
                                   fh_quat_multiply(s->rotation, fh_quat_from_euler(0, -FH_PI / 2, 0))));
    return p;
}

fh_surface plain_surface(void) { return fh_default_collider_def().settings.surface; }

part *set_surface(stage *s, part *p, fh_surface surface) {
    float scale = (float)s->variant.scale;
    fh_collider_settings settings = part_settings(s, p);
    settings.surface = surface;
    settings.surface.conveyor =
        (fh_vec3){surface.conveyor.x * scale, surface.conveyor.y * scale, surface.conveyor.z * scale};
    settings.surface.launch = (fh_vec3){surface.launch.x * scale, surface.launch.y * scale, surface.launch.z * scale};
    set_part_settings(s, p, settings);
    return p;
}
