/* Gathers a tile's cells into areas. Each row is cut into runs, and runs that lie one behind another, with their ends
 * in line, make a trapezoid. */
#include "navigation/floor.h"

#define OUTLINE_SLACK 1.0F /* cells by which the ends of the runs may be out of line */
/* In heights: how far the floor may be out of line, along a run and from run to run. Storeys are a height apart. */
#define HEIGHT_SLACK 0.12F

typedef struct cell_run {
    uint32_t first, last; /* Cells. */
    uint32_t next;        /* The run to the north that alone carries it on, or NONE. */
    uint32_t area;
} cell_run;

typedef struct builder {
    floor_grid *grid;
    floor_cell *cells;
    map_tile *tile;
    const fh_allocator *allocator;
    float height_slack;
    ARRAY(cell_run) runs;
} builder;

static bool is_in_tile(const floor_cell *cell) {
    return cell->x >= FLOOR_BORDER && cell->x < FLOOR_BORDER + TILE_SIZE && cell->z >= FLOOR_BORDER &&
           cell->z < FLOOR_BORDER + TILE_SIZE;
}

/* The cell on one side, if it is open floor of the same kind in the tile. */
static uint32_t like_beside(const builder *b, uint32_t index, tile_side side) {
    const floor_cell *cell = &b->cells[index];
    const floor_cell *other = &b->cells[cell->beside[side]];
    bool is_like = !other->worn && is_in_tile(other) && other->material == cell->material && other->wet == cell->wet;
    return is_like ? cell->beside[side] : NONE;
}

static bool is_even(const builder *b, const uint32_t *row, uint32_t count) {
    float first = b->cells[row[0]].height;
    float rise = count > 1 ? (b->cells[row[count - 1]].height - first) / (float)(count - 1) : 0;
    for (uint32_t i = 1; i + 1 < count; i++) {
        if (fabsf(b->cells[row[i]].height - first - rise * (float)i) > b->height_slack) {
            return false;
        }
    }
    return true;
}

/* Uneven floor is cut at the roundest column, so that the rows beside it are likely to be cut there too. */
static uint32_t even_length(const builder *b, const uint32_t *row, uint32_t count) {
    while (!is_even(b, row, count)) {
        uint32_t first = (uint32_t)b->cells[row[0]].x - FLOOR_BORDER;
        uint32_t cut = first + count - 1;
        while ((cut & (cut - 1)) > first) {
            cut &= cut - 1;
        }
        count = cut - first;
    }
    return count;
}

/* Until the areas are made, each cell's `area` is its run. */
static bool find_runs(builder *b) {
    for (uint32_t i = 0; i < b->grid->cells.count; i++) {
        if (b->cells[i].worn || b->cells[i].area != NONE || !is_in_tile(&b->cells[i])) {
            continue;
        }
        uint32_t row[TILE_SIZE] = {i};
        uint32_t count = 1;
        for (uint32_t next = like_beside(b, i, SIDE_EAST); next != NONE && b->cells[next].area == NONE;
             next = like_beside(b, next, SIDE_EAST)) {
            row[count++] = next;
        }
        count = even_length(b, row, count);
        for (uint32_t k = 0; k < count; k++) {
            b->cells[row[k]].area = b->runs.count;
        }
        if (!ARRAY_PUSH(b->allocator, b->runs, ((cell_run){i, row[count - 1], NONE, NONE}))) {
            return false;
        }
    }
    return true;
}

/* The run that a run touches on one side, if it touches only one. */
static uint32_t only_run_beside(const builder *b, const cell_run *run, tile_side side) {
    uint32_t found = NONE;
    for (uint32_t i = run->first;; i = b->cells[i].beside[SIDE_EAST]) {
        uint32_t other = like_beside(b, i, side);
        if (other != NONE && found != NONE && b->cells[other].area != found) {
            return NONE;
        }
        found = other != NONE ? b->cells[other].area : found;
        if (i == run->last) {
            return found;
        }
    }
}

static fh_vec3 end_of_run(const builder *b, uint32_t run, bool east) {
    const floor_cell *cell = &b->cells[east ? b->runs.items[run].last : b->runs.items[run].first];
    return vec((float)(cell->x + east), cell->height, cell->z);
}

static bool are_in_line(const builder *b, const uint32_t *runs, uint32_t count) {
    for (int east = 0; east <= 1; east++) {
        fh_vec3 first = end_of_run(b, runs[0], east);
        fh_vec3 step = vec_scale(vec_sub(end_of_run(b, runs[count - 1], east), first), 1 / (float)(count - 1));
        float slack = OUTLINE_SLACK * flat_length(step);
        for (uint32_t i = 1; i + 1 < count; i++) {
            fh_vec3 error = vec_sub(end_of_run(b, runs[i], east), vec_along(first, step, (float)i));
            if (fabsf(error.x) > slack || fabsf(error.y) > b->height_slack) {
                return false;
            }
        }
    }
    return true;
}

static map_area area_of_runs(const builder *b, uint32_t first, uint32_t last) {
    const floor_cell *cell = &b->cells[b->runs.items[first].first];
    map_area area = {.corners = {end_of_run(b, first, false), end_of_run(b, first, true), end_of_run(b, last, true),
                                 end_of_run(b, last, false)},
                     .first_anchor = NONE,
                     .material = cell->material,
                     .wet = cell->wet};
    for (int i = 0; i < 4; i++) {
        area.corners[i] = vec_add(vec_add(area.corners[i], vec(0, 0, i < 2 ? 0.0F : 1.0F)), b->grid->corner);
    }
    area.west = min_float(area.corners[0].x, area.corners[3].x);
    area.east = max_float(area.corners[1].x, area.corners[2].x);
    return area;
}

static bool make_areas(builder *b) {
    cell_run *runs = b->runs.items;
    if (!runs) {
        return true;
    }
    for (uint32_t i = 0; i < b->runs.count; i++) {
        uint32_t next = only_run_beside(b, &runs[i], SIDE_NORTH);
        runs[i].next = next != NONE && only_run_beside(b, &runs[next], SIDE_SOUTH) == i ? next : NONE;
    }
    for (uint32_t i = 0; i < b->runs.count && b->tile->areas.count < MOST_AREAS; i++) {
        if (runs[i].area != NONE) {
            continue;
        }
        uint32_t stack[TILE_SIZE] = {i};
        uint32_t count = 1;
        while (runs[stack[count - 1]].next != NONE) {
            stack[count] = runs[stack[count - 1]].next;
            if (!are_in_line(b, stack, count + 1)) {
                break;
            }
            count++;
        }
        for (uint32_t k = 0; k < count; k++) {
            runs[stack[k]].area = b->tile->areas.count;
        }
        if (!ARRAY_PUSH(b->allocator, b->tile->areas, area_of_runs(b, i, stack[count - 1]))) {
            return false;
        }
    }
    for (floor_cell *cell = b->cells; cell < b->cells + b->grid->cells.count; cell++) {
        cell->area = cell->area == NONE ? NONE : runs[cell->area].area;
        if (cell->area != NONE) {
            map_area *area = &b->tile->areas.items[cell->area];
            float height = fh_area_height(area, b->grid->corner.x + (float)cell->x + 0.5F,
                                          b->grid->corner.z + (float)cell->z + 0.5F);
            area->unevenness = max_float(area->unevenness, fabsf(height - cell->height));
        }
    }
    return true;
}

/* The side of a cell, as a portal out of it. */
static map_portal side_of_cell(const builder *b, const floor_cell *cell, uint32_t side, uint32_t to) {
    static const fh_vec3 LEFT_ENDS[SIDE_COUNT] = {{1, 0, 1}, {0, 0, 1}, {0, 0, 0}, {1, 0, 0}};
    float height = (cell->height + b->cells[cell->beside[side]].height) / 2;
    fh_vec3 corner = vec_add(b->grid->corner, vec(cell->x, height, cell->z));
    return (map_portal){cell->area, to, vec_add(corner, LEFT_ENDS[side]),
                        vec_add(corner, LEFT_ENDS[(side + SIDE_COUNT - 1) % SIDE_COUNT])};
}

static bool is_same_point(fh_vec3 a, fh_vec3 b) { return a.x == b.x && a.z == b.z; }

/* Lengthens the portal that this piece carries on, or else begins one. */
static bool add_piece(const builder *b, portal_list *list, map_portal piece) {
    for (uint32_t i = list->count; i-- > 0;) {
        map_portal *portal = &list->items[i];
        if (portal->from == piece.from && portal->to == piece.to &&
            (is_same_point(portal->left, piece.right) || is_same_point(portal->right, piece.left))) {
            piece.left = is_same_point(portal->left, piece.right) ? piece.left : portal->left;
            piece.right = is_same_point(portal->left, piece.right) ? portal->right : piece.right;
            /* The longer one may now reach another. */
            *portal = list->items[--list->count];
            i = list->count;
        }
    }
    return ARRAY_PUSH(b->allocator, *list, piece);
}

static bool make_portals(const builder *b) {
    bool done = true;
    for (const floor_cell *cell = b->cells; done && cell < b->cells + b->grid->cells.count; cell++) {
        for (uint32_t side = 0; done && cell->area != NONE && side < SIDE_COUNT; side++) {
            const floor_cell *other = &b->cells[cell->beside[side]];
            if (other->area != NONE && other->area != cell->area) {
                done = add_piece(b, &b->tile->inner, side_of_cell(b, cell, side, other->area));
            } else if (!other->worn && !is_in_tile(other)) {
                done = add_piece(b, &b->tile->gates, side_of_cell(b, cell, side, side));
            }
        }
    }
    return done;
}

/* An area is known if the tile that it replaces had known floor at its middle or at one of its corners. */
static void inherit_knowledge(const nav_map *map, map_tile *tile) {
    for (map_area *area = tile->areas.items; area < tile->areas.items + tile->areas.count; area++) {
        fh_vec3 middle = middle_of_area(area);
        for (int i = 0; i <= 4 && !area->known; i++) {
            uint32_t old = fh_find_area(map, i < 4 ? area->corners[i] : middle, OUTLINE_SLACK).node;
            area->known = old != NONE && area_of_node(map, old)->known;
        }
    }
}

bool fh_map_finish_tile(floor_grid *grid, const fh_world *world) {
    nav_map *map = grid->map;
    map_tile tile = {.east = grid->east, .north = grid->north};
    fh_floor_join(grid, world);
    builder b = {.grid = grid,
                 .cells = grid->cells.items,
                 .tile = &tile,
                 .allocator = &map->counted,
                 .height_slack = HEIGHT_SLACK * cells_in(map, map->def.settings.mover.height)};
    bool done = grid->cells.count == 0 || (find_runs(&b) && make_areas(&b) && make_portals(&b));
    ARRAY_RELEASE(&map->allocator, grid->cells);
    ARRAY_RELEASE(&map->counted, b.runs);
    if (!done) {
        fh_tile_release(&map->counted, &tile);
    } else if (tile.areas.count > 0 && tile_at(map, tile.east, tile.north) != NONE) {
        inherit_knowledge(map, &tile);
    }
    return done && fh_map_put_tile(map, &tile);
}

bool fh_map_build_tile(nav_map *map, const fh_world *world, int32_t east, int32_t north) {
    floor_grid grid;
    fh_floor_begin(&grid, map, east, north);
    while (grid.rows < FLOOR_SIZE) {
        if (!fh_floor_add_band(&grid, world)) {
            ARRAY_RELEASE(&map->allocator, grid.cells);
            return false;
        }
    }
    return fh_map_finish_tile(&grid, world);
}
