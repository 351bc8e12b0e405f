/* Feels for a way round what the map lacks: an A* search on a small grid, in which the world says what is free. */
#include "navigation/follower.h"

#include <string.h>

#define GRID_REACH 16 /* squares, each a radius wide, on every side of the follower */
#define GRID_SIZE (2 * GRID_REACH + 1)
#define MOST_SETTLED 320U          /* squares, which bounds the time that it takes */
#define MOST_SETTLED_IN_CROWD 160U /* where many search at once */
#define LONGEST_CUT 16U            /* radii */
#define ON_AREA 1e-2F              /* cells by which a point may be outside an area that it is on */
#define MOST_OVERLAPS 8U
#define MOST_OPEN 256U
#define NEAR_ENOUGH 1.0F /* squares from where it is going */
#define GREED 1.3F
/* Others may give a little, and a capsule that only brushes something slides past it. */
#define SLIM_SHARE 0.95F

typedef enum square_state {
    SQUARE_UNSEEN,
    SQUARE_OPEN,
    SQUARE_DONE
} square_state;

typedef struct grid_square {
    float height, cost;
    float left; /* Cells in a straight line to where it is going. */
    uint16_t parent;
    uint8_t state;
} grid_square;

typedef struct detour_search {
    const journey *j;
    fh_vec3 to;
    float width;    /* Of a square, in cells. */
    uint32_t kinds; /* Of what a square must be free of. */
    grid_square squares[GRID_SIZE * GRID_SIZE];
    uint16_t open[MOST_OPEN];
    uint32_t open_count;
} detour_search;

typedef struct body_query {
    collider_view view;
    fh_filter solids;
} body_query;

static bool is_solid(fh_collider_id collider, fh_mover_id mover, void *context) {
    body_query *query = context;
    fh_mover_settings other;
    if (!mover.generation) {
        return query->solids.accept(collider, mover, &query->view);
    }
    return query->view.map->def.settings.mover.collide_movers &&
           fh_mover_get_settings(query->view.world, mover, &other) == FH_OK && other.collide_movers;
}

static fh_filter filter_for(const journey *j, body_query *query, uint32_t kinds) {
    query->view = (collider_view){j->map, j->world, false, false};
    query->solids = fh_view_filter(&query->view);
    fh_filter filter = {.mask = query->solids.mask, .kinds = kinds, .accept = is_solid, .context = query};
    fh_character_get_mover(j->world, j->character, &filter.ignored_mover);
    return filter;
}

static fh_capsule capsule_at(const journey *j, fh_vec3 point) {
    return body_over_steps(j->map, point, j->now.up, SLIM_SHARE * j->map->scale.radius);
}

bool fh_follower_fits(const journey *j, fh_vec3 point, uint32_t kinds) {
    body_query query;
    fh_filter filter = filter_for(j, &query, kinds);
    fh_capsule body = capsule_at(j, point);
    bool fits = true;
    fh_world_capsule_fits(j->world, &body, &filter, &fits);
    return fits;
}

uint32_t fh_follower_culprit(const journey *j, fh_vec3 point) {
    body_query query;
    fh_filter filter = filter_for(j, &query, FH_QUERY_COLLIDERS);
    fh_capsule body = capsule_at(j, point);
    fh_overlap overlaps[MOST_OVERLAPS];
    uint32_t count = 0;
    fh_world_overlap_capsule(j->world, &body, &filter, overlaps, MOST_OVERLAPS, &count);
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; i++) {
        deepest = overlaps[i].depth > overlaps[deepest].depth ? i : deepest;
    }
    fh_collider_state state;
    return count > 0 && fh_collider_get_state(j->world, overlaps[deepest].collider, &state) == FH_OK
               ? (uint32_t)scramble(state.key) | 1U
               : 0;
}

static bool is_clear_walk(const journey *j, fh_vec3 from, fh_vec3 to) {
    body_query query;
    fh_filter filter = filter_for(j, &query, FH_QUERY_COLLIDERS | FH_QUERY_MOVERS);
    fh_capsule body = capsule_at(j, from);
    fh_hit hit;
    return fh_map_trace(j->map, fh_find_area(j->map, from, 1), to, NULL, NULL) &&
           fh_world_cast_capsule(j->world, &body, pos_between(world_point(j->map, from), world_point(j->map, to)),
                                 &filter, &hit) != FH_OK;
}

static bool find_floor(const journey *j, fh_vec3 *point) {
    const fh_mover_settings *body = &j->map->def.settings.mover;
    collider_view view = {j->map, j->world, true, true};
    fh_filter filter = fh_view_filter(&view);
    float rise = SLIM_SHARE * body->step_height;
    fh_ray ray = {.origin = moved_by(world_point(j->map, *point), j->now.up, rise),
                  .path = vec_scale(j->now.up, -(rise + body->snap_distance + j->map->scale.near))};
    fh_hit hit;
    fh_collider_settings floor;
    if (fh_world_cast_ray(j->world, &ray, &filter, &hit) != FH_OK ||
        fh_collider_get_settings(j->world, hit.collider, &floor) != FH_OK) {
        return false;
    }
    point->y = map_point(j->map, hit.point).y;
    return floor.surface.standable && vec_is_zero(floor.surface.launch) &&
           fabs((double)vec_dot(hit.normal, j->now.up)) >= fh_cos((double)body->max_slope);
}

/* Beside it may be a step that is too high to go up, which does no harm. */
static bool has_room_at(const journey *j, fh_vec3 at, fh_vec3 aside, float radius) {
    for (int side = -1; side <= 1; side += 2) {
        fh_vec3 higher = vec_along(vec_add(at, vec_up(radius)), aside, (float)side);
        fh_vec3 lower = vec_along(at, aside, (float)side);
        if (!find_floor(j, &lower) && !find_floor(j, &higher)) {
            return false;
        }
    }
    return fh_follower_fits(j, vec_add(at, vec_up(radius / 2)), FH_QUERY_COLLIDERS);
}

/* The world is asked only where the map has no floor, and about the sides only once the middle leads there. */
bool fh_follower_can_cut(const journey *j, fh_vec3 to) {
    float radius = cells_in(j->map, j->map->scale.radius);
    fh_vec3 line = vec_flat(vec_sub(to, j->here));
    uint32_t count = (uint32_t)min_float(flat_length(line) / radius, LONGEST_CUT) + 1;
    fh_vec3 unmapped[LONGEST_CUT];
    uint32_t unmapped_count = 0;
    fh_vec3 at = j->here;
    bool can = count <= LONGEST_CUT;
    for (uint32_t i = 0; can && i < count; i++) {
        map_location floor = fh_find_area(j->map, vec_along(at, line, 1 / (float)count), ON_AREA);
        at = floor.at;
        if (floor.node == NONE) {
            can = find_floor(j, &at);
            unmapped[unmapped_count++] = at;
        }
    }
    can = can && fabsf(at.y - to.y) <= radius;
    fh_vec3 aside = vec_scale(vec_unit(vec(-line.z, 0, line.x)), radius);
    for (uint32_t i = 0; can && i < unmapped_count; i++) {
        can = has_room_at(j, unmapped[i], aside, radius);
    }
    return can;
}

static fh_vec3 point_of(const detour_search *search, int index) {
    int row = index / GRID_SIZE;
    return vec(search->j->here.x + (float)(index % GRID_SIZE - GRID_REACH) * search->width,
               search->squares[index].height, search->j->here.z + (float)(row - GRID_REACH) * search->width);
}

static void set_height(detour_search *search, int index, float height) {
    search->squares[index].height = height;
    search->squares[index].left = vec_length(vec_sub(search->to, point_of(search, index)));
}

static float distance_left(const detour_search *search, int index) { return search->squares[index].left; }

static int take_best(detour_search *search) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < search->open_count; i++) {
        float rank = search->squares[search->open[i]].cost + GREED * distance_left(search, search->open[i]);
        best = rank < least ? i : best;
        least = min_float(least, rank);
    }
    int index = search->open[best];
    search->open[best] = search->open[--search->open_count];
    search->squares[index].state = SQUARE_DONE;
    return index;
}

static void step_to(detour_search *search, int from, int to, float length) {
    grid_square *square = &search->squares[to];
    float cost = search->squares[from].cost + length;
    if (square->state == SQUARE_UNSEEN && search->open_count < MOST_OPEN) {
        square->height = search->squares[from].height;
        map_location floor = fh_find_area(search->j->map, point_of(search, to), 1);
        set_height(search, to, floor.at.y);
        bool is_free = floor.node != NONE && fh_follower_fits(search->j, point_of(search, to), search->kinds);
        square->state = is_free ? SQUARE_OPEN : SQUARE_DONE;
        square->cost = FLT_MAX;
        search->open[search->open_count] = (uint16_t)to;
        search->open_count += is_free;
    }
    if (square->state == SQUARE_OPEN && cost < square->cost) {
        square->cost = cost;
        square->parent = (uint16_t)from;
    }
}

/* Gives the square that is nearest to where it is going, or the start if that is not near enough. */
static int search_grid(detour_search *search, int start, float gain, uint32_t kinds) {
    int best = start;
    memset(search->squares, 0, sizeof search->squares);
    set_height(search, start, search->j->here.y);
    search->kinds = kinds;
    search->open[0] = (uint16_t)start;
    search->open_count = 1;
    for (uint32_t left = search->j->own.jams > 0 ? MOST_SETTLED_IN_CROWD : MOST_SETTLED;
         left > 0 && search->open_count > 0 && distance_left(search, best) > NEAR_ENOUGH * search->width; left--) {
        int index = take_best(search);
        best = distance_left(search, index) < distance_left(search, best) ? index : best;
        for (int i = 0; i < 9; i++) {
            int row_step = i / 3 - 1;
            int x = index % GRID_SIZE + i % 3 - 1;
            int z = index / GRID_SIZE + row_step;
            if (x >= 0 && x < GRID_SIZE && z >= 0 && z < GRID_SIZE) {
                step_to(search, index, z * GRID_SIZE + x,
                        search->width * flat_length(vec((float)(i % 3 - 1), 0, (float)row_step)));
            }
        }
    }
    float left = distance_left(search, best);
    return left <= NEAR_ENOUGH * search->width || (gain > 0 && left <= distance_left(search, start) - gain) ? best
                                                                                                            : start;
}

static bool meets_collider(const detour_search *search, int start, int end) {
    while (end != start && fh_follower_fits(search->j, point_of(search, end), FH_QUERY_COLLIDERS)) {
        end = search->squares[end].parent;
    }
    return end != start;
}

bool fh_follower_go_round(journey *j, fh_vec3 to, float gain) {
    detour_search search;
    search.j = j;
    search.to = to;
    search.width = cells_in(j->map, j->map->scale.radius);
    const int start = GRID_REACH * GRID_SIZE + GRID_REACH;
    /* Colliders cost the most to feel for, and in a crowd the map's floor is seldom wrong about them. */
    bool is_in_crowd = j->own.jams > 0;
    int end = is_in_crowd ? search_grid(&search, start, gain, FH_QUERY_MOVERS) : start;
    if (!is_in_crowd || meets_collider(&search, start, end)) {
        end = search_grid(&search, start, gain, FH_QUERY_COLLIDERS | FH_QUERY_MOVERS);
    }
    if (end == start) {
        return false;
    }
    uint16_t way[MOST_SETTLED + 1];
    uint32_t length = 0;
    for (int index = end; index != start; index = search.squares[index].parent) {
        way[length++] = (uint16_t)index;
    }
    follower_data *own = &j->own;
    float rest = fh_follower_left(j);
    own->next = own->count = 0;
    own->end = END_MORE;
    own->leg_start = j->here;
    for (fh_vec3 from = j->here; length > 0 && own->count < KEPT_CORNERS;) {
        length--;
        while (length > 0 && is_clear_walk(j, from, point_of(&search, way[length - 1]))) {
            length--;
        }
        from = point_of(&search, way[length]);
        own->corners[own->count++] = (kept_corner){from, rest, FIXED_FRAME, CORNER_ANCHOR};
    }
    enter_mode(j, MODE_DETOUR);
    return true;
}
