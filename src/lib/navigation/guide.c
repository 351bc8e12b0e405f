/* Makes the guide's tables, a little at a time: first the groups, by Tarjan's algorithm, and then a flood to and from
 * each landmark. */
#include "navigation/guide.h"

#include "navigation/path.h"

#define SMALLEST_GROUP 32U /* nodes. A search is soon through a smaller one, so that has no landmarks. */
#define NODES_IN_STEP 4U   /* That are gone through in the time of a step of the character. */
#define NODES_AT_ONCE 256U

/* A node that the search for groups is in, and the next way out of it. */
typedef struct group_visit {
    uint32_t node, portal, anchor, link;
    uint32_t order, lowest; /* Its place in `pending`, and the least of any that it has led to. */
} group_visit;

typedef struct guide_work {
    nav_guide made;
    ARRAY(uint32_t) nodes;  /* By row. */
    ARRAY(uint32_t) orders; /* By row: its place in `pending` plus one, or 0 until it is visited. */
    ARRAY(group_visit) visits;
    ARRAY(uint32_t) pending; /* Rows that have been visited and have no group yet. */
    ARRAY(uint32_t) grouped; /* Rows, group after group. A group's number is where it begins here. */
    uint32_t next_root;

    uint32_t group, group_end, column;
    bool is_flooding;
    map_location landmark;
    path_rules rules;
    path_search flood;
} guide_work;

static void release_tables(nav_map *map, nav_guide *guide) {
    ARRAY_RELEASE(&map->counted, guide->tile_rows);
    ARRAY_RELEASE(&map->counted, guide->spot_rows);
    ARRAY_RELEASE(&map->counted, guide->rows);
}

static void release_work(nav_map *map) {
    guide_work *work = map->guide_work;
    if (work) {
        if (work->is_flooding) {
            fh_path_end(&work->flood);
        }
        release_tables(map, &work->made);
        void *blocks[] = {work->nodes.items,   work->orders.items,  work->visits.items,
                          work->pending.items, work->grouped.items, work};
        for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
            fh_release(&map->counted, blocks[i]);
        }
    }
    map->guide_work = NULL;
}

void fh_guide_release(nav_map *map) {
    release_work(map);
    if (map->guide) {
        release_tables(map, map->guide);
        fh_release(&map->counted, map->guide);
    }
    map->guide = NULL;
}

static void note_change(nav_guide *guide, fh_vec3 point) {
    guide->lower = guide->is_stale ? vec_min(guide->lower, point) : point;
    guide->upper = guide->is_stale ? vec_max(guide->upper, point) : point;
    guide->is_stale = true;
}

void fh_guide_note_tile(nav_map *map, uint32_t index) {
    if (map->guide) {
        const map_tile *tile = &map->tiles.items[index];
        fh_vec3 corner = vec((float)tile->east * TILE_SIZE, 0, (float)tile->north * TILE_SIZE);
        note_change(map->guide, corner);
        note_change(map->guide, vec_add(corner, vec(TILE_SIZE, 0, TILE_SIZE)));
        if (index < map->guide->tile_rows.count) {
            map->guide->tile_rows.items[index] = NONE;
        }
    }
}

void fh_guide_note_anchor(nav_map *map, uint32_t index) {
    if (map->guide && index < map->guide->spot_rows.count) {
        map->guide->spot_rows.items[index] = NONE;
    }
}

void fh_guide_note_link(nav_map *map, const map_link *link) {
    if (map->guide) {
        note_change(map->guide, map->anchors.items[link->from].at);
    }
}

bool fh_guide_is_current(const nav_map *map) { return map->guide && map->guide->revision == map->revision; }

static bool list_nodes(nav_map *map, guide_work *work) {
    const fh_allocator *allocator = &map->counted;
    bool done = true;
    for (uint32_t i = 0; done && i < map->tiles.count; i++) {
        done = ARRAY_PUSH(allocator, work->made.tile_rows, work->nodes.count);
        for (uint32_t k = 0; done && k < map->tiles.items[i].areas.count; k++) {
            done = ARRAY_PUSH(allocator, work->nodes, i << AREA_BITS | k);
        }
    }
    for (uint32_t i = 0; done && i < map->anchors.count; i++) {
        const map_anchor *anchor = &map->anchors.items[i];
        bool is_node = anchor->in_use && is_spot(anchor->node);
        done = ARRAY_PUSH(allocator, work->made.spot_rows, is_node ? work->nodes.count : NONE) &&
               (!is_node || ARRAY_PUSH(allocator, work->nodes, anchor->node));
    }
    uint32_t count = work->made.rows.count = work->nodes.count;
    return done && ARRAY_RESERVE(allocator, work->made.rows, count) && ARRAY_RESERVE(allocator, work->orders, count) &&
           ARRAY_RESERVE(allocator, work->visits, count) && ARRAY_RESERVE(allocator, work->pending, count) &&
           ARRAY_RESERVE(allocator, work->grouped, count);
}

static bool begin_work(nav_map *map) {
    release_work(map);
    guide_work *work = map->guide_work = fh_allocate_zeroed(&map->counted, 1, sizeof *work);
    if (work) {
        work->made.revision = map->revision;
        work->rules.given = fh_default_route_rules();
    }
    return work && list_nodes(map, work);
}

/* ---- Groups ---- */

/* NONE once it has given them all. */
static uint32_t next_way_out(const nav_map *map, group_visit *visit) {
    if (!is_spot(visit->node) && visit->portal < area_of_node(map, visit->node)->portal_count) {
        return portals_of_node(map, visit->node)[visit->portal++].to;
    }
    for (; visit->link == NONE && visit->anchor != NONE;
         visit->anchor = map->anchors.items[visit->anchor].next_in_area) {
        visit->link = map->anchors.items[visit->anchor].first_out;
    }
    if (visit->link == NONE) {
        return NONE;
    }
    const map_link *link = &map->links.items[visit->link];
    visit->link = link->next_out;
    return map->anchors.items[link->to].node;
}

static void enter_node(const nav_map *map, guide_work *work, uint32_t row) {
    uint32_t node = work->nodes.items[row];
    uint32_t order = work->pending.count;
    work->pending.items[work->pending.count++] = row;
    work->orders.items[row] = order + 1;
    work->made.rows.items[row].group = NONE;
    work->visits.items[work->visits.count++] = (group_visit){node, 0, first_anchor_of(map, node), NONE, order, order};
}

static void leave_node(guide_work *work) {
    group_visit left = work->visits.items[--work->visits.count];
    if (left.lowest < left.order) {
        group_visit *before = &work->visits.items[work->visits.count - 1];
        before->lowest = left.lowest < before->lowest ? left.lowest : before->lowest;
        return;
    }
    for (uint32_t group = work->grouped.count; work->pending.count > left.order;) {
        uint32_t row = work->pending.items[--work->pending.count];
        work->made.rows.items[row].group = group;
        work->grouped.items[work->grouped.count++] = row;
    }
}

/* Goes into one node, or out of one. */
static void find_groups(const nav_map *map, guide_work *work) {
    if (work->visits.count == 0) {
        while (work->orders.items[work->next_root] != 0) {
            work->next_root++;
        }
        enter_node(map, work, work->next_root);
    }
    group_visit *visit = &work->visits.items[work->visits.count - 1];
    for (uint32_t node = next_way_out(map, visit); node != NONE; node = next_way_out(map, visit)) {
        const guide_row *row = guide_row_of(&work->made, node);
        uint32_t index = (uint32_t)(row - work->made.rows.items);
        uint32_t order = work->orders.items[index];
        if (order == 0) {
            enter_node(map, work, index);
            return;
        }
        visit->lowest = row->group == NONE && order - 1 < visit->lowest ? order - 1 : visit->lowest;
    }
    leave_node(work);
}

/* ---- Landmarks ---- */

static map_location location_of(const nav_map *map, uint32_t node) {
    return (map_location){
        node, is_spot(node) ? map->anchors.items[node & ~SPOT_BIT].at : middle_of_area(area_of_node(map, node)), 0};
}

/* The first is the group's westmost node, and each after it the furthest from those before. A spot is the last choice,
 * since one that is hard to get to tells little of the rest. */
static map_location choose_landmark(const nav_map *map, const guide_work *work) {
    uint32_t best = NONE;
    float furthest = 0;
    for (uint32_t i = work->group; i < work->group_end; i++) {
        uint32_t node = work->nodes.items[work->grouped.items[i]];
        const int16_t *costs = work->made.rows.items[work->grouped.items[i]].costs;
        float distance = work->column == 0 ? -location_of(map, node).at.x : FLT_MAX;
        for (uint32_t k = 0; k < work->column; k += 2) {
            distance = min_float(distance, (float)(costs[k] - costs[k + 1]));
        }
        if (best == NONE || (is_spot(best) != is_spot(node) ? is_spot(best) : distance > furthest)) {
            best = node;
            furthest = distance;
        }
    }
    return location_of(map, best);
}

static void turn_to_next_group(guide_work *work) {
    work->group = work->group_end;
    while (work->group_end < work->grouped.count &&
           work->made.rows.items[work->grouped.items[work->group_end]].group == work->group) {
        work->group_end++;
    }
    work->column = work->group_end - work->group < SMALLEST_GROUP ? 2 * LANDMARKS : 0;
}

static bool flood_a_little(const nav_map *map, guide_work *work) {
    path_search *flood = &work->flood;
    if (!work->is_flooding) {
        work->landmark = work->column % 2 == 0 ? choose_landmark(map, work) : work->landmark;
        fh_path_begin(flood, map, &work->rules, work->landmark, (map_location){.node = NONE});
        flood->backward = work->column % 2 == 0;
        flood->keeps_to_group_of = &work->made;
        work->is_flooding = true;
    }
    flood->turns_left = NODES_AT_ONCE;
    fh_result result = fh_path_run(flood);
    if (result == FH_OK) {
        for (const path_label *label = flood->labels; label < flood->labels + flood->count; label++) {
            float cost = min_float(label->cost, INT16_MAX);
            guide_row_of(&work->made, label->node)->costs[work->column] = (int16_t)(flood->backward ? cost : -cost);
        }
        fh_path_end(flood);
        work->is_flooding = false;
        work->column++;
    }
    return result != FH_ERROR_OUT_OF_MEMORY;
}

static bool adopt_tables(nav_map *map) {
    map->guide = map->guide ? map->guide : fh_allocate_zeroed(&map->counted, 1, sizeof *map->guide);
    if (map->guide) {
        release_tables(map, map->guide);
        *map->guide = map->guide_work->made;
        map->guide_work->made = (nav_guide){0};
        release_work(map);
    }
    return map->guide != NULL;
}

bool fh_guide_advance(nav_map *map, uint64_t *effort, uint64_t last_effort) {
    bool done = true;
    while (done && !fh_guide_is_current(map) && *effort < last_effort) {
        guide_work *work = map->guide_work;
        if (!work || work->made.revision != map->revision) {
            done = begin_work(map);
            *effort += NODES_AT_ONCE / NODES_IN_STEP;
        } else if (work->grouped.count < work->nodes.count) {
            for (uint32_t i = 0; i < NODES_IN_STEP && work->grouped.count < work->nodes.count; i++) {
                find_groups(map, work);
            }
            ++*effort;
        } else if (work->group_end > 0 && work->column < 2 * LANDMARKS) {
            done = flood_a_little(map, work);
            *effort += (NODES_AT_ONCE - work->flood.turns_left) / NODES_IN_STEP;
        } else if (work->group_end < work->grouped.count) {
            turn_to_next_group(work);
        } else {
            done = adopt_tables(map);
        }
    }
    if (!done) {
        release_work(map);
    }
    return done;
}

bool fh_guide_finish(nav_map *map) {
    uint64_t effort = 0;
    return fh_guide_advance(map, &effort, UINT64_MAX);
}
