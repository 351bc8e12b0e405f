/* Finds the cells of a tile on which the character has room to stand, a radius or more from any wall or drop. */
#include "navigation/floor.h"

#include <stdlib.h>

#define MOST_CLIPPED 8    /* corners of a triangle that is cut to a cell */
#define TOUCHING 1e-3F    /* cells. A triangle that comes no further into a cell is not in it. */
#define BAND_OVERLAP 0.1F /* cells, so that no rounding loses a wall on the line between two bands */
#define SURE_STEP 0.95F   /* The share of the step height that the floor may rise by. Links cover the rest. */
#define SAME_TOP 0.5F     /* steps below the top of a solid, within which a floor is that top */
#define FASTEST_BELT 0.5F /* as a share of the walking pace */
#define WADING_DEPTH 0.4F /* heights. In deeper water it may swim. */
#define STEEPEST_COSINE 0.2

/* The part of one triangle that is in one column. */
typedef struct fragment {
    float low, high;
    uint32_t next;
    uint16_t material;
    bool walkable;
    bool throws; /* A pad or a fast belt. */
} fragment;

typedef struct raster {
    floor_grid *grid;
    const fh_world *world;
    int first_row, end_row;
    float least_cosine, step, height, slope_rise;
    fh_collider_id collider; /* The one whose `surface` this is. */
    fh_surface surface;
    bool has_volumes, out_of_memory;
    ARRAY(fragment) fragments;
} raster;

typedef struct polygon {
    fh_vec3 corners[MOST_CLIPPED + 1];
    int count;
} polygon;

/* Cuts off and gives the part before a line of the grid. */
static void cut_polygon(polygon *rest, bool along_x, float line, polygon *before) {
    polygon after;
    after.count = 0;
    before->count = 0;
    for (int i = 0, last = rest->count - 1; i < rest->count; last = i++) {
        fh_vec3 a = rest->corners[last];
        fh_vec3 b = rest->corners[i];
        float a_past = (along_x ? a.x : a.z) - line;
        float b_past = (along_x ? b.x : b.z) - line;
        if ((a_past < 0) != (b_past < 0) && before->count < MOST_CLIPPED && after.count < MOST_CLIPPED) {
            before->corners[before->count++] = after.corners[after.count++] =
                vec_between(a, b, a_past / (a_past - b_past));
        }
        polygon *side = b_past < 0 ? before : &after;
        if (side->count < MOST_CLIPPED) {
            side->corners[side->count++] = b;
        }
    }
    for (rest->count = 0; rest->count < after.count; rest->count++) {
        rest->corners[rest->count] = after.corners[rest->count];
    }
}

static void add_fragment(raster *r, int column, fragment piece) {
    if (!ARRAY_RESERVE(&r->grid->map->allocator, r->fragments, r->fragments.count + 1)) {
        r->out_of_memory = true;
        return;
    }
    uint32_t *at = &r->grid->first[column];
    while (*at != NONE && r->fragments.items[*at].low < piece.low) {
        at = &r->fragments.items[*at].next;
    }
    piece.next = *at;
    *at = r->fragments.count++;
    r->fragments.items[*at] = piece;
}

static void span_of(const polygon *shape, fh_vec3 *lower, fh_vec3 *upper) {
    *lower = *upper = shape->corners[0];
    for (int i = 1; i < shape->count; i++) {
        *lower = vec_min(*lower, shape->corners[i]);
        *upper = vec_max(*upper, shape->corners[i]);
    }
}

/* The first and last lines of cells that lie between two coordinates. A wall on a line goes in the cell before it. */
static bool cells_between(float low, float high, int *first, int *last) {
    *last = (int)floorf(clamp_float(high - TOUCHING, -1, FLOOR_SIZE - 1));
    *first = (int)floorf(clamp_float(min_float(low + TOUCHING, high - TOUCHING), 0, FLOOR_SIZE));
    return *first <= *last;
}

static void fill_row(raster *r, polygon *row, int z, fragment piece) {
    fh_vec3 lower;
    fh_vec3 upper;
    int first = 0;
    int last = 0;
    span_of(row, &lower, &upper);
    if (!cells_between(lower.x, upper.x, &first, &last)) {
        return;
    }
    bool is_flat = lower.y == upper.y;
    polygon part;
    if (!is_flat && first == 0) {
        cut_polygon(row, true, 0, &part);
    }
    for (int x = first; x <= last && row->count > 0; x++) {
        if (!is_flat) {
            cut_polygon(row, true, (float)x + 1 + 2 * TOUCHING, &part);
            span_of(part.count > 0 ? &part : row, &lower, &upper);
        }
        piece.low = lower.y;
        piece.high = upper.y;
        add_fragment(r, z * FLOOR_SIZE + x, piece);
    }
}

static void add_triangle(const fh_world_triangle *triangle, void *context) {
    raster *r = context;
    const nav_map *map = r->grid->map;
    if (triangle->collider.index != r->collider.index || triangle->collider.generation != r->collider.generation) {
        fh_collider_settings settings = {0};
        fh_collider_get_settings(r->world, triangle->collider, &settings);
        r->collider = triangle->collider;
        r->surface = settings.surface;
    }
    fragment piece = {.material = triangle->material};
    piece.walkable = r->surface.standable && fabsf(vec_dot(triangle->normal, map->scale.up)) >= r->least_cosine;
    piece.throws = !vec_is_zero(r->surface.launch) ||
                   vec_length(r->surface.conveyor) > FASTEST_BELT * map->def.settings.walk.speed;
    polygon rest = {.count = 3};
    for (int i = 0; i < 3; i++) {
        rest.corners[i] = vec_of(pos_sub(exact_map_point(map, triangle->corners[i]), pos_of(r->grid->corner)));
    }
    fh_vec3 lower;
    fh_vec3 upper;
    int first = 0;
    int last = 0;
    span_of(&rest, &lower, &upper);
    if (upper.x < 0 || lower.x > FLOOR_SIZE || !cells_between(lower.z, upper.z, &first, &last)) {
        return;
    }
    polygon row;
    if (first == 0 || first < r->first_row) {
        first = r->first_row;
        cut_polygon(&rest, false, first == 0 ? 0 : (float)first + 2 * TOUCHING, &row);
    }
    for (int z = first; z <= last && z < r->end_row && rest.count > 0 && !r->out_of_memory; z++) {
        cut_polygon(&rest, false, (float)z + 1 + 2 * TOUCHING, &row);
        if (row.count > 0) {
            fill_row(r, &row, z, piece);
        }
    }
}

static bool notes_volume(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    raster *r = context;
    fh_collider_settings settings = {0};
    fh_collider_get_settings(r->world, collider, &settings);
    r->has_volumes = r->has_volumes || settings.volume != FH_VOLUME_PLAIN;
    return false;
}

/* The box of the world that holds the columns of the rows, and a little more. */
static void visit_columns(raster *r, const fh_filter *filter) {
    const nav_map *map = r->grid->map;
    fh_pos up = pos_of(map->scale.up);
    bounds box = {pos_all(DBL_MAX), pos_all(-DBL_MAX)};
    for (unsigned i = 0; i < 8; i++) {
        float row = i & 2 ? (float)r->end_row + BAND_OVERLAP : (float)r->first_row - BAND_OVERLAP;
        fh_pos corner = world_point(map, vec_add(r->grid->corner, vec(i & 1 ? FLOOR_SIZE : 0, 0, row)));
        bounds_include(&box, pos_along(corner, up, (i & 4 ? map->highest : map->lowest) - pos_dot(corner, up)));
    }
    fh_world_visit_triangles(r->world, box.lower, box.upper, filter, add_triangle, r);
}

/* Which of two fragments at the top of a solid gives its floor. The order of the triangles must decide nothing. */
static bool is_over(const fragment *a, const fragment *b) {
    return a->high != b->high ? a->high > b->high : a->throws != b->throws ? a->throws : a->material > b->material;
}

/* Fragments that touch are one solid. Each solid with a floor on top and room above it gives a cell. */
static bool add_column(raster *r, int column) {
    floor_grid *grid = r->grid;
    const fragment *all = r->fragments.items;
    uint32_t next = r->grid->first[column];
    r->grid->first[column] = grid->cells.count;
    while (next != NONE) {
        float top = all[next].high;
        const fragment *floor = NULL;
        for (; next != NONE && all[next].low <= top + r->step; next = all[next].next) {
            top = max_float(top, all[next].high);
            floor = all[next].walkable && (!floor || is_over(&all[next], floor)) ? &all[next] : floor;
        }
        float ceiling = next == NONE ? FLT_MAX : all[next].low;
        if (floor && !floor->throws && floor->high >= top - SAME_TOP * r->step && ceiling - top >= r->height) {
            floor_cell cell = {.height = top, .ceiling = ceiling, .area = NONE, .material = floor->material};
            cell.x = (uint8_t)(column % FLOOR_SIZE);
            cell.z = (uint8_t)(column / FLOOR_SIZE);
            if (!ARRAY_PUSH(&grid->map->allocator, grid->cells, cell)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct volume_test {
    const fh_world *world;
    fh_volume volume;
} volume_test;

static bool is_volume(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    const volume_test *test = context;
    fh_collider_settings settings = {0};
    fh_collider_get_settings(test->world, collider, &settings);
    return settings.volume == test->volume;
}

/* Whether a thin capsule, from `low` to `high` metres over a point, is in a volume of this kind. */
static bool is_in_volume(const raster *r, fh_pos point, float low, float high, fh_volume volume) {
    const nav_map *map = r->grid->map;
    float radius = map->scale.near / 2;
    volume_test test = {r->world, volume};
    fh_filter filter = {
        .mask = map->def.settings.mover.mask, .kinds = FH_QUERY_TRIGGERS, .accept = is_volume, .context = &test};
    fh_capsule probe = {moved_by(point, map->scale.up, low), map->scale.up, radius, max_float(high - low, 2 * radius)};
    bool fits = true;
    fh_world_capsule_fits(r->world, &probe, &filter, &fits);
    return !fits;
}

static fh_vec3 middle_of(const floor_grid *grid, const floor_cell *cell) {
    return vec_add(grid->corner, vec((float)cell->x + 0.5F, cell->height, (float)cell->z + 0.5F));
}

/* Takes off the cells where it would swim or climb, or where the survey has found that it cannot simply walk. */
static void remove_unsound(const raster *r) {
    floor_grid *grid = r->grid;
    const nav_map *map = grid->map;
    float height = map->def.settings.mover.height;
    for (uint32_t i = 0; r->has_volumes && i < grid->cells.count; i++) {
        floor_cell *cell = &grid->cells.items[i];
        fh_pos at = world_point(map, middle_of(grid, cell));
        cell->wet = is_in_volume(r, at, 0, 0, FH_VOLUME_WATER);
        cell->worn = (cell->wet && is_in_volume(r, at, WADING_DEPTH * height, 0, FH_VOLUME_WATER)) ||
                     is_in_volume(r, at, map->scale.radius, height, FH_VOLUME_LADDER);
    }
    float reach = cells_in(map, map->scale.spacing);
    for (uint32_t k = 0; k < map->doubts.count; k++) {
        fh_vec3 doubt = map->doubts.items[k];
        bool is_near = flat_length(vec_sub(doubt, grid->corner)) <= 2 * FLOOR_SIZE;
        for (uint32_t i = 0; is_near && i < grid->cells.count; i++) {
            floor_cell *cell = &grid->cells.items[i];
            cell->worn = cell->worn || vec_length(vec_sub(middle_of(grid, cell), doubt)) <= reach;
        }
    }
}

static void join_cells(const raster *r) {
    static const int STEPS[SIDE_COUNT][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    floor_cell *cells = r->grid->cells.items;
    float most_rise = max_float(r->step, r->slope_rise);
    for (floor_cell *cell = cells; cell < cells + r->grid->cells.count; cell++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            int x = cell->x + STEPS[side][0];
            int z = cell->z + STEPS[side][1];
            bool is_inside = x >= 0 && x < FLOOR_SIZE && z >= 0 && z < FLOOR_SIZE;
            const uint32_t *range = &r->grid->first[is_inside ? z * FLOOR_SIZE + x : 0];
            cell->beside[side] = NONE;
            for (uint32_t i = range[0]; is_inside && i < range[1]; i++) {
                float room = min_float(cell->ceiling, cells[i].ceiling) - max_float(cell->height, cells[i].height);
                if (!cells[i].worn && fabsf(cells[i].height - cell->height) <= most_rise && room >= r->height) {
                    cell->beside[side] = i;
                }
            }
        }
    }
}

/* Whether a cell has floor on all eight sides, and is not on steps that are too steep to go up. */
static bool is_surrounded(const raster *r, const floor_cell *cell) {
    const floor_cell *cells = r->grid->cells.items;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (cell->beside[side] == NONE || cells[cell->beside[side]].beside[(side + 1) % SIDE_COUNT] == NONE) {
            return false;
        }
    }
    float most_rise = max_float(r->step, r->slope_rise) + r->slope_rise;
    return fabsf(cells[cell->beside[SIDE_EAST]].height - cells[cell->beside[SIDE_WEST]].height) <= most_rise &&
           fabsf(cells[cell->beside[SIDE_NORTH]].height - cells[cell->beside[SIDE_SOUTH]].height) <= most_rise;
}

/* Two cells are a radius. The second round leaves the corners, which makes the margin round a post eight-sided. */
static void wear_back(const raster *r) {
    floor_cell *cells = r->grid->cells.items;
    uint32_t count = r->grid->cells.count;
    for (uint32_t i = 0; i < count; i++) {
        cells[i].worn = cells[i].worn || !is_surrounded(r, &cells[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (int side = 0; side < SIDE_COUNT && !cells[i].worn; side++) {
            cells[i].worn = cells[cells[i].beside[side]].worn == 1 ? 2 : 0;
        }
    }
}

static raster raster_of(floor_grid *grid, const fh_world *world, int first_row, int end_row) {
    const nav_map *map = grid->map;
    const fh_mover_settings *body = &map->def.settings.mover;
    raster r = {.grid = grid,
                .world = world,
                .first_row = first_row,
                .end_row = end_row,
                .least_cosine = round_to_float(max_double(fh_cos((double)body->max_slope), STEEPEST_COSINE)),
                .step = cells_in(map, SURE_STEP * body->step_height),
                .height = cells_in(map, body->height)};
    r.slope_rise = sqrtf(1 - r.least_cosine * r.least_cosine) / r.least_cosine;
    return r;
}

void fh_floor_begin(floor_grid *grid, nav_map *map, int32_t east, int32_t north) {
    fh_vec3 corner = vec((float)east * TILE_SIZE - FLOOR_BORDER, 0, (float)north * TILE_SIZE - FLOOR_BORDER);
    *grid = (floor_grid){.map = map, .corner = corner, .east = east, .north = north};
}

bool fh_floor_add_band(floor_grid *grid, const fh_world *world) {
    _Static_assert(FLOOR_SIZE % FLOOR_BANDS == 0, "The bands are equal.");
    raster r = raster_of(grid, world, grid->rows, grid->rows + FLOOR_SIZE / FLOOR_BANDS);
    int begin = r.first_row * FLOOR_SIZE;
    int end = r.end_row * FLOOR_SIZE;
    for (int i = begin; i < end; i++) {
        grid->first[i] = NONE;
    }
    collider_view view = {grid->map, world, true, true};
    fh_filter solids = fh_view_filter(&view);
    visit_columns(&r, &solids);
    bool done = !r.out_of_memory;
    for (int i = begin; done && i < end; i++) {
        done = add_column(&r, i);
    }
    grid->first[end] = grid->cells.count;
    grid->rows = r.end_row;
    ARRAY_RELEASE(&grid->map->allocator, r.fragments);
    return done;
}

void fh_floor_join(floor_grid *grid, const fh_world *world) {
    raster r = raster_of(grid, world, 0, FLOOR_SIZE);
    uint32_t mask = grid->map->def.settings.mover.mask;
    if (grid->cells.count > 0) {
        visit_columns(&r,
                      &(fh_filter){.mask = mask, .kinds = FH_QUERY_TRIGGERS, .accept = notes_volume, .context = &r});
        remove_unsound(&r);
        join_cells(&r);
        wear_back(&r);
    }
}
