/* A* over areas and spots. A way crosses each portal at the point that lies straightest toward the goal, so on open
 * floor its cost is exact and the search goes through little else. */
#include "navigation/path.h"

#include <string.h>

#define HASH_FACTOR 0x9E3779B1U
#define HASH_SHIFT 8U
/* The straight line to the goal, and what the guide says is left, count for this much more. It keeps the search from
 * spreading. */
#define GREED 1.45F
#define GUIDED_GREED 1.2F
/* Spacings. An area's links are looked at only if its portals have led to nothing that is better by this much. */
#define LINK_DELAY 10.0F

void fh_path_begin(path_search *search, const nav_map *map, const path_rules *rules, map_location start,
                   map_location goal) {
    memset(search, 0, offsetof(path_search, own_labels));
    memset(search->own_slots, 0, sizeof search->own_slots);
    search->map = map;
    search->rules = rules;
    search->start = start;
    search->goal = goal;
    search->most_cost = FLT_MAX;
    search->turns_left = UINT32_MAX;
    search->capacity = FIRST_LABELS;
    search->labels = search->own_labels;
    search->open = search->own_open;
    search->slots = search->own_slots;
}

void fh_path_end(path_search *search) {
    if (search->labels != search->own_labels) {
        fh_release(&search->map->allocator, search->labels);
        search->labels = search->own_labels;
    }
}

static uint32_t *slot_of(const path_search *search, uint32_t node) {
    for (uint32_t at = (node + (node >> AREA_BITS)) * HASH_FACTOR >> HASH_SHIFT;; at++) {
        uint32_t *slot = &search->slots[at & (2 * search->capacity - 1)];
        if (*slot == 0 || search->labels[*slot - 1].node == node) {
            return slot;
        }
    }
}

uint32_t fh_path_label_of(const path_search *search, uint32_t node) { return *slot_of(search, node) - 1; }

static bool grow(path_search *search) {
    uint32_t capacity = 4 * search->capacity;
    path_label *labels = capacity > search->capacity && capacity < SPOT_BIT
                             ? fh_allocate(&search->map->allocator, capacity,
                                           sizeof(path_label) + sizeof(open_label) + 2 * sizeof(uint32_t))
                             : NULL;
    if (!labels) {
        return false;
    }
    open_label *open = (open_label *)(void *)(labels + capacity);
    memcpy(labels, search->labels, search->count * sizeof *labels);
    memcpy(open, search->open, search->open_count * sizeof *open);
    fh_path_end(search);
    search->labels = labels;
    search->open = open;
    search->slots = (uint32_t *)(void *)(open + capacity);
    search->capacity = capacity;
    memset(search->slots, 0, 2 * sizeof(uint32_t) * capacity);
    for (uint32_t i = 0; i < search->count; i++) {
        *slot_of(search, labels[i].node) = i + 1;
    }
    return true;
}

static void put_open(path_search *search, uint32_t at, open_label item) {
    search->open[at] = item;
    search->labels[item.label].heap_at = at;
}

static void raise_open(path_search *search, uint32_t at, open_label item) {
    for (; at > 0 && search->open[(at - 1) / 2].rank > item.rank; at = (at - 1) / 2) {
        put_open(search, at, search->open[(at - 1) / 2]);
    }
    put_open(search, at, item);
}

static uint32_t take_best(path_search *search) {
    open_label *open = search->open;
    uint32_t best = open[0].label;
    open_label last = open[--search->open_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < search->open_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->open_count && open[child + 1].rank < open[child].rank;
        if (open[child].rank >= last.rank) {
            break;
        }
        put_open(search, at, open[child]);
    }
    put_open(search, at, last);
    return best;
}

float fh_area_cost(const path_rules *rules, const map_area *area) {
    float cost = area->wet ? rules->given.water_cost : 1;
    for (uint32_t i = 0; i < rules->cost_count; i++) {
        cost *= rules->costs[i].material == area->material ? rules->costs[i].cost : 1;
    }
    return cost;
}

static float node_cost(const path_search *search, uint32_t node) {
    return is_spot(node) ? 1 : fh_area_cost(search->rules, area_of_node(search->map, node));
}

bool fh_rules_allow(const nav_map *map, const fh_route_rules *rules, const map_link *link) {
    const map_anchor *from = &map->anchors.items[link->from];
    const map_anchor *to = &map->anchors.items[link->to];
    bool falls = !link->straight && link->kind != FH_LINK_LADDER && link->kind != FH_LINK_RIDE;
    return (rules->jumps || !(link->how.buttons & FH_SURVEY_JUMP)) &&
           (rules->ladders || link->kind != FH_LINK_LADDER) && (rules->swims || !to->swimming || from->swimming) &&
           (rules->rides || link->kind != FH_LINK_RIDE) && (rules->pads || link->kind != FH_LINK_PAD) &&
           (!falls || (from->at.y - to->at.y) * map->scale.cell <= rules->longest_drop);
}

bool fh_barriers_cross(const nav_map *map, const barrier *barriers, uint32_t count, fh_vec3 from, fh_vec3 to) {
    for (const barrier *own = barriers; own < barriers + count; own++) {
        fh_vec3 along = vec_sub(own->ends[1], own->ends[0]);
        float before = flat_cross(along, vec_sub(from, own->ends[0]));
        float after = flat_cross(along, vec_sub(to, own->ends[0]));
        if ((before < 0) != (after < 0)) {
            fh_vec3 crossing = vec_between(from, to, before / (before - after));
            fh_vec3 miss = vec_sub(nearest_on_segment(own->ends[0], own->ends[1], crossing), crossing);
            if (flat_length(miss) < 1 && fabsf(miss.y) < cells_in(map, map->def.settings.mover.height)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_barred(const path_search *search, fh_vec3 from, fh_vec3 to) {
    return search->barrier_count > 0 &&
           fh_barriers_cross(search->map, search->barriers, search->barrier_count, from, to);
}

/* What the way on from a point of a node is likely to cost. FLT_MAX if there is none. */
static float cost_left(const path_search *search, uint32_t node, fh_vec3 at) {
    if (search->goal.node == NONE) {
        const nav_guide *own = search->keeps_to_group_of;
        return own && guide_row_of(own, node)->group != search->home_row->group ? FLT_MAX : 0;
    }
    float straight = vec_length(vec_sub(search->goal.at, at));
    if (node == search->goal.node) {
        return is_barred(search, at, search->goal.at) ? FLT_MAX : straight * node_cost(search, node);
    }
    if (search->is_exact) {
        return straight;
    }
    const nav_guide *guide = search->map->guide;
    const guide_row *row = search->home_row ? guide_row_of(guide, node) : NULL;
    float guided = row ? guide_cost(row, search->home_row) : 0;
    if (row && guide->is_stale) {
        guided = min_float(guided, distance_to_change(guide, at) + distance_to_change(guide, search->goal.at));
    }
    return guided == FLT_MAX ? FLT_MAX : max_float(GREED * straight, GUIDED_GREED * guided);
}

/* Keeps a way to a node if it is the best yet. There must be room for another label. */
static void offer(path_search *search, uint32_t *slot, path_label way) {
    float left = cost_left(search, way.node, way.at);
    float rank = way.cost + left;
    if (left == FLT_MAX || rank > search->most_cost ||
        (*slot && search->open[search->labels[*slot - 1].heap_at].rank <= rank)) {
        return;
    }
    uint32_t heap_at = *slot ? search->labels[*slot - 1].heap_at : search->open_count++;
    *slot = *slot ? *slot : ++search->count;
    search->labels[*slot - 1] = way;
    raise_open(search, heap_at, (open_label){rank, *slot - 1});
}

static bool is_settled(const path_search *search, const uint32_t *slot) {
    return *slot && search->labels[*slot - 1].is_settled;
}

/* The point of a portal on the shortest way from one point to another that touches it. */
static fh_vec3 crossing_of(const map_portal *portal, fh_vec3 from, fh_vec3 to) {
    fh_vec3 along = vec_sub(portal->right, portal->left);
    fh_vec3 start = vec_sub(from, portal->left);
    fh_vec3 end = vec_sub(to, portal->left);
    float before = fabsf(flat_cross(along, start));
    float after = fabsf(flat_cross(along, end));
    float weight = (before + after) * flat_dot(along, along);
    float share = weight > 0 ? (flat_dot(along, start) * after + flat_dot(along, end) * before) / weight : 0;
    return vec_along(portal->left, along, clamp_float(share, 0, 1));
}

static bool leave_by_portals(path_search *search, uint32_t index, float rate) {
    const path_label own = search->labels[index];
    const map_portal *portal = portals_of_node(search->map, own.node);
    for (uint32_t left = area_of_node(search->map, own.node)->portal_count; left > 0; left--, portal++) {
        if (search->count == search->capacity && !grow(search)) {
            return false;
        }
        uint32_t *slot = slot_of(search, portal->to);
        if (is_settled(search, slot)) {
            continue;
        }
        fh_vec3 at = crossing_of(portal, own.at, search->goal.node == NONE ? own.at : search->goal.at);
        if (!is_barred(search, own.at, at)) {
            float cost = own.cost + rate * vec_length(vec_sub(at, own.at));
            offer(search, slot, (path_label){portal->to, index, NONE, NONE, portal, 0, cost, at, false});
        }
    }
    return true;
}

static bool is_usable(const path_search *search, const map_link *link) {
    for (uint32_t i = 0; i < search->banned_count; i++) {
        if (search->banned[i] == link->serial) {
            return false;
        }
    }
    const map_anchor *anchors = search->map->anchors.items;
    return fh_rules_allow(search->map, &search->rules->given, link) &&
           !(link->straight && is_barred(search, anchors[link->from].at, anchors[link->to].at));
}

static bool leave_by_links(path_search *search, uint32_t index, float rate, const map_anchor *anchor) {
    const nav_map *map = search->map;
    fh_vec3 entry = search->labels[index].at;
    float cost = search->labels[index].cost + rate * vec_length(vec_sub(anchor->at, entry));
    uint32_t i = is_barred(search, entry, anchor->at) ? NONE : search->backward ? anchor->first_in : anchor->first_out;
    for (; i != NONE; i = search->backward ? map->links.items[i].next_in : map->links.items[i].next_out) {
        const map_link *link = &map->links.items[i];
        const map_anchor *end = &map->anchors.items[search->backward ? link->from : link->to];
        if (search->count == search->capacity && !grow(search)) {
            return false;
        }
        uint32_t *slot = slot_of(search, end->node);
        if (!is_settled(search, slot) && is_usable(search, link)) {
            float link_rate = end->swimming ? search->rules->given.water_cost : 1;
            offer(search, slot,
                  (path_label){end->node, index, NONE, i, NULL, 0, cost + link_rate * link->cost, end->at, false});
        }
    }
    return true;
}

fh_result fh_path_run(path_search *search) {
    const nav_map *map = search->map;
    if (search->count == 0) {
        search->home_row = search->keeps_to_group_of ? guide_row_of(search->keeps_to_group_of, search->start.node)
                           : map->guide && search->goal.node != NONE ? guide_row_of(map->guide, search->goal.node)
                                                                     : NULL;
        offer(search, slot_of(search, search->start.node),
              (path_label){search->start.node, NONE, NONE, NONE, NULL, 0, 0, search->start.at, false});
    }
    for (; search->open_count > 0; search->turns_left--) {
        if (search->turns_left == 0) {
            return FH_ERROR_LIMIT;
        }
        search->cost = search->open[0].rank;
        uint32_t index = take_best(search);
        uint32_t node = search->labels[index].node;
        if (node == search->goal.node) {
            for (; search->labels[index].parent != NONE; index = search->labels[index].parent) {
                search->labels[search->labels[index].parent].child = index;
            }
            return FH_OK;
        }
        float rate = node_cost(search, node);
        bool is_first_look = !search->labels[index].is_settled;
        search->labels[index].is_settled = true;
        bool had_memory = is_spot(node) || !is_first_look || leave_by_portals(search, index, rate);
        uint32_t anchor = first_anchor_of(map, node);
        if (anchor != NONE && is_first_look && !is_spot(node) && !search->is_exact && search->goal.node != NONE) {
            float rank = search->cost + cells_in(map, LINK_DELAY * map->scale.spacing);
            raise_open(search, search->open_count++, (open_label){rank, index});
            anchor = NONE;
        }
        for (; had_memory && anchor != NONE; anchor = map->anchors.items[anchor].next_in_area) {
            had_memory = leave_by_links(search, index, rate, &map->anchors.items[anchor]);
        }
        if (!had_memory) {
            return FH_ERROR_OUT_OF_MEMORY;
        }
    }
    return search->goal.node == NONE ? FH_OK : FH_ERROR_NOT_FOUND;
}
