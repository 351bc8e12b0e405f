/* Finds points on the colliders' floors, for the search to aim at. Each triangle gives some, so that a beam or the top
 * of a post is not lost between the columns of the lattice. */
#include "survey/search.h"

#include <stdlib.h>

#define TILE_CELLS 8
#define DEEPEST_LOOK 16    /* spacings under a place, within which floors are aimed at... */
#define HIGHEST_LOOK 32.0F /* ...and over it, however high it jumps */
#define SAMPLE_EFFORT 2U   /* The steps that one point counts as. */
#define FROM_EDGE 0.3F     /* radii that a point is moved in from its triangle's edge */
#define GRAIN_RADIUS 0.05F /* radii, of a ball that tells whether a point is within a solid */
/* A body with more columns than this on a side gives points only in those about its middle. */
#define WIDEST_BODY 512

typedef struct floor_sample {
    grid_cell cell; /* Its layer counts spacings along `up`. */
    float off_middle;
    fh_pos position;
    fh_vec3 normal;
} floor_sample;

typedef struct sampler {
    fh_survey *survey;
    const fh_world *world;
    uint32_t frame;
    grid_cell lowest, highest;
    float least_cosine;
    ARRAY(floor_sample) samples;
} sampler;

static grid_cell cube_at(const fh_survey *survey, fh_pos point) {
    grid_cell cell = fh_cell_at(survey, 0, point);
    double height = pos_dot(pos_sub(point, survey->map.origin), pos_of(survey->map.scale.up));
    cell.layer = (int32_t)floor(clamp_double(height / (double)survey->map.scale.spacing, -2e9, 2e9) + 0.5);
    return cell;
}

/* The point of a triangle that is nearest to the origin, as seen along `up`. */
static fh_vec3 nearest_from_above(const fh_vec3 corners[3], fh_vec3 normal, fh_vec3 up) {
    fh_vec3 best = corners[0];
    float least = FLT_MAX;
    int sides = 0;
    for (int i = 0; i < 3; i++) {
        fh_vec3 edge = vec_sub(corners[(i + 1) % 3], corners[i]);
        fh_vec3 level = vec_reject(edge, up);
        sides += vec_dot(vec_cross(corners[i], edge), up) < 0 ? -1 : 1;
        float share = -vec_dot(corners[i], level) / max_float(vec_length_squared(level), NO_LENGTH_SQUARED);
        fh_vec3 point = vec_along(corners[i], edge, clamp_float(share, 0, 1));
        float distance = vec_length_squared(vec_reject(point, up));
        best = distance < least ? point : best;
        least = min_float(least, distance);
    }
    return abs(sides) == 3 ? vec_scale(up, vec_dot(corners[0], normal) / vec_dot(up, normal)) : best;
}

static void sample_column(sampler *s, const fh_world_triangle *item, fh_vec3 normal, grid_cell cell) {
    const map_scale *scale = &s->survey->map.scale;
    fh_pos middle = fh_cell_middle(s->survey, cell, item->corners[0]);
    fh_vec3 corners[3];
    fh_vec3 centre = vec_zero();
    for (int i = 0; i < 3; i++) {
        corners[i] = pos_between(middle, item->corners[i]);
        centre = vec_along(centre, corners[i], 1.0F / 3);
    }
    fh_vec3 point = nearest_from_above(corners, normal, scale->up);
    float off_middle = vec_length(vec_reject(point, scale->up));
    grid_cell cube = cube_at(s->survey, pos_offset(middle, point));
    if (cube.east == cell.east && cube.north == cell.north && cube.layer >= s->lowest.layer &&
        cube.layer <= s->highest.layer) {
        point = vec_add(point, vec_shorten(vec_sub(centre, point), min_float(off_middle, FROM_EDGE * scale->radius)));
        floor_sample sample = {cube, off_middle, pos_offset(middle, point), normal};
        had_memory(s->survey, ARRAY_PUSH(&s->survey->map.counted, s->samples, sample));
    }
}

static int32_t least_of(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t most_of(int32_t a, int32_t b) { return a > b ? a : b; }

static void sample_triangle(const fh_world_triangle *item, void *context) {
    sampler *s = context;
    float lean = vec_dot(item->normal, s->survey->map.scale.up);
    if (fabsf(lean) < s->least_cosine || s->survey->search->out_of_memory ||
        fh_frame_of(&s->survey->map, s->world, item->collider) != s->frame) {
        return;
    }
    grid_cell low = s->highest;
    grid_cell high = s->lowest;
    for (int i = 0; i < 3; i++) {
        grid_cell cell = fh_cell_at(s->survey, 0, item->corners[i]);
        low = (grid_cell){least_of(low.east, cell.east), least_of(low.north, cell.north), 0};
        high = (grid_cell){most_of(high.east, cell.east), most_of(high.north, cell.north), 0};
    }
    for (int32_t north = most_of(low.north, s->lowest.north); north <= least_of(high.north, s->highest.north);
         north++) {
        for (int32_t east = most_of(low.east, s->lowest.east); east <= least_of(high.east, s->highest.east); east++) {
            sample_column(s, item, vec_scale(item->normal, lean < 0 ? -1.0F : 1.0F), (grid_cell){east, north, 0});
        }
    }
}

/* A full order, since triangles come in no fixed one. */
static int compare_samples(const void *first, const void *second) {
    double keys[2][10];
    for (int i = 0; i < 2; i++) {
        const floor_sample *s = i ? second : first;
        const double key[] = {s->cell.north,       s->cell.east,       s->cell.layer, (double)s->off_middle,
                              -s->position.y,      s->position.x,      s->position.z, (double)s->normal.x,
                              (double)s->normal.y, (double)s->normal.z};
        for (int k = 0; k < 10; k++) {
            keys[i][k] = key[k];
        }
    }
    int k = 0;
    while (k < 9 && keys[0][k] == keys[1][k]) {
        k++;
    }
    return (keys[0][k] > keys[1][k]) - (keys[0][k] < keys[1][k]);
}

static bool has_headroom(const sampler *s, fh_pos point, float height) {
    fh_vec3 up = s->survey->map.scale.up;
    /* A body's own colliders may not be at their first pose, so its floors are taken on trust. */
    return s->frame != FIXED_FRAME ||
           fh_line_is_clear(&s->survey->map, s->world, moved_by(point, up, s->survey->map.scale.near),
                            moved_by(point, up, height), true);
}

/* A ray that starts within a box or a hull meets nothing, so the underside of one would seem to be a floor. */
static bool is_buried(const sampler *s, fh_pos point) {
    const nav_map *map = &s->survey->map;
    collider_view view = {map, s->world, true, false};
    fh_filter solids = fh_view_filter(&view);
    float radius = GRAIN_RADIUS * map->scale.radius;
    fh_capsule grain = {moved_by(point, map->scale.up, map->scale.near), map->scale.up, radius, 2 * radius};
    bool fits = true;
    fh_world_capsule_fits(s->world, &grain, &solids, &fits);
    return s->frame == FIXED_FRAME && !fits;
}

static void keep_samples(sampler *s) {
    fh_survey *survey = s->survey;
    search *work = survey->search;
    const fh_mover_settings *body = &survey->map.def.settings.mover;
    float least_height = survey->map.def.buttons & FH_SURVEY_CROUCH
                             ? max_float(body->height * body->crouch_scale, 2 * body->radius)
                             : body->height;
    if (s->samples.count > 1) {
        qsort(s->samples.items, s->samples.count, sizeof(floor_sample), compare_samples);
    }
    grid_cell last = {0, 0, INT32_MAX};
    for (uint32_t i = 0; i < s->samples.count; i++) {
        const floor_sample *sample = &s->samples.items[i];
        bool is_new =
            sample->cell.east != last.east || sample->cell.north != last.north || sample->cell.layer != last.layer;
        if (!is_new || !has_headroom(s, sample->position, least_height) || is_buried(s, sample->position)) {
            continue;
        }
        last = sample->cell;
        grid_cell column = {last.east, last.north, (int32_t)s->frame};
        floor_point point = {.position = sample->position,
                             .normal = sample->normal,
                             .frame = s->frame,
                             .next_in_cell = fh_cell_get(&work->floor_cells, column),
                             .low = least_height < body->height && !has_headroom(s, sample->position, body->height)};
        had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->floors, point) &&
                               fh_cell_set(&survey->map.counted, &work->floor_cells, column, work->floors.count - 1));
    }
}

static void find_floors(fh_survey *survey, uint32_t frame, grid_cell lowest, grid_cell highest, fh_pos center,
                        double reach) {
    sampler s = {
        .survey = survey, .world = survey->scouts.items[0].world, .frame = frame, .lowest = lowest, .highest = highest};
    s.least_cosine = round_to_float(max_double(fh_cos((double)survey->map.def.settings.mover.max_slope), 0.01));
    collider_view view = {&survey->map, s.world, frame == FIXED_FRAME, true};
    fh_filter filter = fh_view_filter(&view);
    fh_world_visit_triangles(s.world, pos_sub(center, pos_all(reach)), pos_add(center, pos_all(reach)), &filter,
                             sample_triangle, &s);
    survey->effort += (uint64_t)SAMPLE_EFFORT * s.samples.count;
    keep_samples(&s);
    ARRAY_RELEASE(&survey->map.counted, s.samples);
}

static uint32_t add_tile(fh_survey *survey, grid_cell tile) {
    search *work = survey->search;
    const map_scale *scale = &survey->map.scale;
    grid_cell lowest = {tile.east * TILE_CELLS, tile.north * TILE_CELLS, tile.layer * TILE_CELLS};
    grid_cell highest = {lowest.east + TILE_CELLS - 1, lowest.north + TILE_CELLS - 1, lowest.layer + TILE_CELLS - 1};
    grid_cell middle = {lowest.east + TILE_CELLS / 2, lowest.north + TILE_CELLS / 2, lowest.layer + TILE_CELLS / 2};
    fh_pos level = pos_along(survey->map.origin, pos_of(scale->up), middle.layer * (double)scale->spacing);
    fh_vec3 spread = vec_add(vec_add(vec_abs(scale->east), vec_abs(scale->north)), vec_abs(scale->up));
    floor_tile made = {.first = work->floors.count};
    find_floors(survey, FIXED_FRAME, lowest, highest, fh_cell_middle(survey, middle, level),
                (double)(vec_largest(spread) * scale->spacing) * (TILE_CELLS / 2.0 + 1));
    made.count = work->floors.count - made.first;
    bool added = ARRAY_PUSH(&survey->map.counted, work->tiles, made) &&
                 fh_cell_set(&survey->map.counted, &work->tile_cells, tile, work->tiles.count - 1);
    return had_memory(survey, added) ? work->tiles.count - 1 : NONE;
}

static int32_t tile_of(int32_t cell) { return (int32_t)floor(cell / (double)TILE_CELLS); }

bool fh_floors_wake(fh_survey *survey, fh_pos point, bool in_parts) {
    search *work = survey->search;
    grid_cell at = cube_at(survey, point);
    int32_t reach = (int32_t)ceilf(fh_aiming_reach(survey) / survey->map.scale.spacing);
    int32_t rise = (int32_t)ceilf(min_float(survey->map.scale.jump_rise / survey->map.scale.spacing, HIGHEST_LOOK));
    grid_cell tile;
    for (tile.layer = tile_of(at.layer - DEEPEST_LOOK); tile.layer <= tile_of(at.layer + rise); tile.layer++) {
        for (tile.north = tile_of(at.north - reach); tile.north <= tile_of(at.north + reach); tile.north++) {
            for (tile.east = tile_of(at.east - reach); tile.east <= tile_of(at.east + reach); tile.east++) {
                uint32_t index = fh_cell_get(&work->tile_cells, tile);
                if (index == NONE && in_parts) {
                    add_tile(survey, tile);
                    return false;
                }
                index = index == NONE ? add_tile(survey, tile) : index;
                if (index != NONE && !work->tiles.items[index].due) {
                    work->tiles.items[index].due =
                        had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->due_tiles, index));
                }
            }
        }
    }
    return true;
}

void fh_floors_of_bodies(fh_survey *survey) {
    for (uint32_t i = 0; i < survey->map.bodies.count; i++) {
        const bounds *shape = &survey->map.bodies.items[i].shape;
        fh_pos center = pos_scale(pos_add(shape->lower, shape->upper), 0.5);
        grid_cell at = fh_cell_at(survey, 0, center);
        find_floors(survey, i + 1, (grid_cell){at.east - WIDEST_BODY / 2, at.north - WIDEST_BODY / 2, INT32_MIN},
                    (grid_cell){at.east + WIDEST_BODY / 2, at.north + WIDEST_BODY / 2, INT32_MAX - 1}, center,
                    pos_largest(pos_sub(shape->upper, center)) + (double)survey->map.scale.radius);
    }
}
