#include "jumble.h"

#include <string.h>

#define TERRAIN_CELLS 6
#define FIELD_COLUMNS 8
#define FIELD_ROWS 6
#define SOUP_CORNERS 60
#define HULL_POINTS 9

static const fh_pos OUT_OF_REACH = {0, 1e12, 0};

jumble *empty_jumble(uint64_t seed, const fh_world_def *def) {
    jumble *j = test_calloc(1, sizeof *j);
    j->seed = seed * 0x9E3779B97F4A7C15ULL;
    j->origin = seed % 2 ? (fh_pos){1e6, -2e5, -7e5} : (fh_pos){0, 0, 0};
    assert_ok(fh_world_create(def, &j->world));
    return j;
}

void destroy_jumble(jumble *j) {
    fh_world_destroy(j->world);
    test_free(j);
}

fh_pos random_place(jumble *j) { return plus(j->origin, widen(random_vector(&j->seed, JUMBLE_REACH))); }

static fh_vec3 random_size(jumble *j, float least, float most) {
    fh_vec3 spread = random_vector(&j->seed, (most - least) / 2);
    float middle = (least + most) / 2;
    return (fh_vec3){middle + spread.x, middle + spread.y, middle + spread.z};
}

static fh_shape_id mesh_shape(jumble *j, const fh_vec3 *corners, uint32_t count) {
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = corners;
    def.vertex_count = count;
    fh_shape_id shape;
    assert_ok(fh_shape_create_mesh(j->world, &def, &shape));
    return shape;
}

uint32_t tile(fh_vec3 corner, fh_vec3 u, fh_vec3 v, int cells, fh_vec3 *corners) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    int count = 6 * cells * cells;
    for (int i = 0; i < count; i++) {
        int along_u = i / 6 % cells + steps[i % 6][0];
        int along_v = i / 6 / cells + steps[i % 6][1];
        fh_pos offset = plus(times(widen(u), (double)along_u / cells), times(widen(v), (double)along_v / cells));
        corners[i] = narrow(plus(widen(corner), offset));
    }
    return (uint32_t)count;
}

static fh_shape_id random_terrain_shape(jumble *j) {
    fh_vec3 corners[6 * TERRAIN_CELLS * TERRAIN_CELLS];
    uint32_t count = tile((fh_vec3){-3, 0, -3}, (fh_vec3){0, 0, 6}, (fh_vec3){6, 0, 0}, TERRAIN_CELLS, corners);
    fh_vec3 wave = random_vector(&j->seed, 3);
    for (uint32_t i = 0; i < count; i++) {
        corners[i].y = 0.5F * (float)(fh_sin(corners[i].x * wave.x + wave.y) * fh_cos(corners[i].z * wave.z));
    }
    return mesh_shape(j, corners, count);
}

static fh_shape_id random_field_shape(jumble *j) {
    float heights[FIELD_COLUMNS * FIELD_ROWS];
    uint8_t holes[FIELD_COLUMNS * FIELD_ROWS];
    for (int i = 0; i < FIELD_COLUMNS * FIELD_ROWS; i++) {
        heights[i] = random_between(&j->seed, -0.4F, 0.4F);
        holes[i] = random_bits(&j->seed) % 6 == 0;
    }
    fh_height_field_def def = {heights, FIELD_COLUMNS, FIELD_ROWS, 0.7F, 0.9F, holes, NULL};
    fh_shape_id shape;
    assert_ok(fh_shape_create_height_field(j->world, &def, &shape));
    return shape;
}

/* Its last triangle has no area. */
static fh_shape_id random_soup_shape(jumble *j) {
    fh_vec3 corners[SOUP_CORNERS];
    fh_pos center = {0, 0, 0};
    for (int i = 0; i < SOUP_CORNERS; i++) {
        center = i % 3 == 0 ? widen(random_vector(&j->seed, 2.5F)) : center;
        corners[i] = narrow(plus(center, widen(random_vector(&j->seed, 0.8F))));
    }
    corners[SOUP_CORNERS - 1] = corners[SOUP_CORNERS - 2];
    return mesh_shape(j, corners, SOUP_CORNERS);
}

fh_shape_id random_hull_shape(jumble *j, bool flat) {
    fh_vec3 points[HULL_POINTS];
    for (int i = 0; i < HULL_POINTS; i++) {
        points[i] = random_vector(&j->seed, 1);
        points[i].y = flat ? 0 : points[i].y;
    }
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    def.point_count = HULL_POINTS;
    fh_shape_id shape;
    assert_ok(fh_shape_create_hull(j->world, &def, &shape));
    return shape;
}

fh_collider_def box_def_at(jumble *j, fh_pos center, fh_vec3 size) {
    fh_box_def box = fh_default_box_def();
    box.size = size;
    fh_collider_def def = fh_default_collider_def();
    def.position = center;
    assert_ok(fh_shape_create_box(j->world, &box, &def.shape));
    return def;
}

fh_collider_def random_collider_def(jumble *j, uint32_t sort) {
    fh_collider_def def = box_def_at(j, j->origin, random_size(j, 0.2F, 2.5F));
    if (sort % 5 < 2) {
        def.shape = sort % 5 ? random_soup_shape(j) : sort % 10 ? random_field_shape(j) : random_terrain_shape(j);
    } else if (sort % 5 < 4) {
        def.shape = random_hull_shape(j, sort % 10 == 3);
    }
    def.position = random_place(j);
    def.rotation = random_rotation(&j->seed);
    def.settings.scale = random_size(j, 0.6F, 1.6F);
    def.settings.scale.z *= random_bits(&j->seed) % 3 ? 1.0F : -1.0F;
    def.key = random_bits(&j->seed);
    return def;
}

void shape_figure(const jumble *j, const fh_collider_def *def, figure *made) {
    fh_shape_info info;
    fh_triangle triangles[MAX_FACES];
    assert_ok(fh_shape_get_info(j->world, def->shape, &info));
    assert_ok(fh_shape_get_triangles(j->world, def->shape, triangles, MAX_FACES));
    made->convex = info.kind == FH_SHAPE_HULL || info.kind == FH_SHAPE_BOX;
    made->solid = made->convex && info.lower.y < info.upper.y;
    made->radius = 0;
    made->face_count = info.triangle_count;
    fh_pos scale = widen(def->settings.scale);
    for (uint32_t i = 0; i < 3 * info.triangle_count; i++) {
        fh_pos local = widen(triangles[i / 3].corners[scale.x * scale.y * scale.z < 0 ? 2 - i % 3 : i % 3]);
        fh_pos scaled = {local.x * scale.x, local.y * scale.y, local.z * scale.z};
        const fh_vec3 *corners = triangles[i / 3].corners;
        bool is_hole = info.kind == FH_SHAPE_HEIGHT_FIELD && distance_of(widen(corners[0]), widen(corners[1])) == 0;
        made->faces[i / 3].corners[i % 3] = is_hole ? OUT_OF_REACH : plus(def->position, turned(def->rotation, scaled));
    }
}

static thing *next_thing(jumble *j) {
    assert_in_range(j->count, 0, MAX_THINGS - 1);
    return &j->things[j->count++];
}

thing *add_collider(jumble *j, const fh_collider_def *def) {
    thing *t = next_thing(j);
    fh_shape_info info;
    assert_ok(fh_shape_get_info(j->world, def->shape, &info));
    assert_ok(fh_collider_create(j->world, def, &t->collider));
    t->key = def->key;
    t->kind = !def->settings.enabled ? 0 : def->settings.trigger ? FH_QUERY_TRIGGERS : 1U << info.kind;
    t->layers = def->settings.layers;
    t->material = def->settings.surface.material;
    if (info.triangle_count <= MAX_FACES) {
        shape_figure(j, def, &t->figure);
    }
    return t;
}

thing *add_box_at(jumble *j, fh_pos center, fh_vec3 size) {
    fh_collider_def def = box_def_at(j, center, size);
    return add_collider(j, &def);
}

thing *add_mesh(jumble *j, const fh_vec3 *corners, uint32_t corner_count) {
    fh_collider_def def = fh_default_collider_def();
    def.shape = mesh_shape(j, corners, corner_count);
    return add_collider(j, &def);
}

void copy_mover(const jumble *j, thing *mover) {
    fh_mover_state state;
    fh_mover_settings settings;
    assert_ok(fh_mover_get_state(j->world, mover->mover, &state));
    assert_ok(fh_mover_get_settings(j->world, mover->mover, &settings));
    capsule_figure(&(fh_capsule){state.position, settings.up, settings.radius, settings.height}, &mover->figure);
}

thing *add_mover(jumble *j, const fh_mover_def *def) {
    thing *t = next_thing(j);
    assert_ok(fh_mover_create(j->world, def, &t->mover));
    t->key = def->key;
    t->kind = FH_QUERY_MOVERS;
    t->layers = def->settings.layers;
    copy_mover(j, t);
    return t;
}

fh_capsule random_capsule(jumble *j) {
    fh_capsule capsule = fh_default_capsule();
    capsule.feet = random_place(j);
    capsule.up = random_bits(&j->seed) % 2 ? capsule.up : random_vector(&j->seed, 2);
    capsule.radius = random_between(&j->seed, 0.1F, 0.5F);
    capsule.height = 2 * capsule.radius + (random_bits(&j->seed) % 4 ? random_between(&j->seed, 0, 1.5F) : 0);
    return capsule;
}

static void add_random_movers(jumble *j, uint32_t count) {
    uint32_t first = j->count;
    for (uint32_t i = 0; i < count; i++) {
        fh_capsule capsule = random_capsule(j);
        fh_mover_def def = fh_default_mover_def();
        def.position = capsule.feet;
        def.key = random_bits(&j->seed);
        def.settings.up = capsule.up;
        def.settings.radius = capsule.radius;
        def.settings.height = capsule.height;
        def.settings.layers = 1U << i % 3;
        def.settings.collide_movers = i % 2;
        add_mover(j, &def);
    }
    assert_ok(fh_world_begin_tick(j->world, 0.01F));
    for (uint32_t i = first; i < j->count; i++) {
        fh_move move = {.displacement = random_vector(&j->seed, 2), .mode = FH_MOVE_FLY};
        assert_ok(fh_mover_move(j->world, j->things[i].mover, &move, NULL));
        copy_mover(j, &j->things[i]);
    }
}

jumble *random_jumble(uint64_t seed) {
    jumble *j = empty_jumble(seed, NULL);
    for (uint32_t i = 0; i < 13; i++) {
        fh_collider_def def = random_collider_def(j, i < 10 ? i : 4);
        def.settings.layers = 1U << random_bits(&j->seed) % 3;
        def.settings.trigger = i == 10 || i == 6;
        def.settings.enabled = i != 11;
        def.settings.surface.material = (uint16_t)(i + 1);
        add_collider(j, &def);
    }
    add_random_movers(j, 5);
    assert_ok(fh_collider_destroy(j->world, j->things[12].collider));
    assert_ok(fh_mover_destroy(j->world, j->things[14].mover));
    j->things[12].kind = 0;
    j->things[14].kind = 0;
    return j;
}

const thing *thing_named(const jumble *j, fh_collider_id collider, fh_mover_id mover) {
    for (uint32_t i = 0; i < j->count; i++) {
        const thing *t = &j->things[i];
        if (memcmp(&t->collider, &collider, sizeof collider) == 0 && memcmp(&t->mover, &mover, sizeof mover) == 0) {
            return t;
        }
    }
    fail_msg("the ids name nothing");
    return j->things;
}

static bool accepts_all_but_one(fh_collider_id collider, fh_mover_id mover, void *context) {
    const jumble *j = context;
    return thing_named(j, collider, mover)->key != j->refused_key;
}

fh_filter random_filter(jumble *j) {
    fh_filter filter = fh_default_filter();
    if (random_bits(&j->seed) % 2) {
        filter.mask = 1 + random_bits(&j->seed) % 7;
        filter.kinds = random_bits(&j->seed);
        filter.kinds |= random_bits(&j->seed);
        filter.ignored_mover = j->things[random_bits(&j->seed) % j->count].mover;
        filter.accept = accepts_all_but_one;
        filter.context = j;
        j->refused_key = j->things[random_bits(&j->seed) % j->count].key;
    }
    return filter;
}

bool filter_sees(const jumble *j, const fh_filter *filter, const thing *t) {
    bool ignored = t->kind == FH_QUERY_MOVERS && memcmp(&t->mover, &filter->ignored_mover, sizeof t->mover) == 0;
    return (t->kind & filter->kinds) && (t->layers & filter->mask) && !ignored &&
           (!filter->accept || t->key != j->refused_key);
}
