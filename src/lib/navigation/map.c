/* Changes to the map: tiles that come and go, and the anchors and links that hang on them. */
#include "navigation/map.h"

#include "navigation/guide.h"

/* What is added to a link's time, so that paths keep to the floor and take the jumps that are sure. */
#define OFF_FLOOR_SHARE 0.6F
#define DROP_COST 1.5F       /* s */
#define MANEUVER_COST 4.0F   /* s */
#define NO_MARGIN_COST 20.0F /* s */
#define RIDE_COST 3.0F       /* s */

static const int32_t SIDE_STEPS[SIDE_COUNT][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static uint32_t tile_beside(const nav_map *map, const map_tile *tile, uint32_t side) {
    return tile_at(map, tile->east + SIDE_STEPS[side][0], tile->north + SIDE_STEPS[side][1]);
}

/* The part of a gate that one of the next tile faces, on the same floor. */
static bool join_gates(const nav_map *map, const map_portal *own, const map_portal *other, map_portal *joined) {
    fh_vec3 along = vec_sub(own->right, own->left);
    bool along_x = own->to == SIDE_NORTH || own->to == SIDE_SOUTH;
    float length = along_x ? along.x : along.z;
    float first = (along_x ? other->right.x - own->left.x : other->right.z - own->left.z) / length;
    float last = (along_x ? other->left.x - own->left.x : other->left.z - own->left.z) / length;
    if (other->to != (own->to + 2) % SIDE_COUNT || first >= 1 || last <= 0) {
        return false;
    }
    joined->from = own->from;
    joined->left = first > 0 ? other->right : own->left;
    joined->right = last < 1 ? other->left : own->right;
    fh_vec3 middle = vec_between(joined->left, joined->right, 0.5F);
    float rise =
        nearest_on_segment(own->left, own->right, middle).y - nearest_on_segment(other->left, other->right, middle).y;
    return fabsf(rise) <= cells_in(map, map->def.settings.mover.height) / 2;
}

static bool list_portals(nav_map *map, uint32_t index, portal_list *all) {
    const map_tile *tile = &map->tiles.items[index];
    bool done = true;
    for (uint32_t i = 0; done && i < tile->inner.count; i++) {
        map_portal portal = tile->inner.items[i];
        portal.to |= index << AREA_BITS;
        done = ARRAY_PUSH(&map->counted, *all, portal);
    }
    for (uint32_t i = 0; i < tile->gates.count; i++) {
        uint32_t beside = tile_beside(map, tile, tile->gates.items[i].to);
        for (uint32_t k = 0; done && beside != NONE && k < map->tiles.items[beside].gates.count; k++) {
            const map_portal *other = &map->tiles.items[beside].gates.items[k];
            map_portal joined = {.to = beside << AREA_BITS | other->from};
            done = !join_gates(map, &tile->gates.items[i], other, &joined) || ARRAY_PUSH(&map->counted, *all, joined);
        }
    }
    return done;
}

/* Without memory the tile is left with no portals, rather than with some to areas that are gone. */
static bool connect_tile(nav_map *map, uint32_t index) {
    map_tile *tile = &map->tiles.items[index];
    portal_list all = {0};
    bool done = list_portals(map, index, &all) && ARRAY_RESERVE(&map->counted, tile->portals, all.count + 1);
    tile->portals.count = done ? all.count : 0;
    for (uint32_t i = 0; i < tile->areas.count; i++) {
        tile->areas.items[i].portal_count = 0;
    }
    for (uint32_t i = 0; i < tile->portals.count; i++) {
        tile->areas.items[all.items[i].from].portal_count++;
    }
    for (uint32_t i = 0, first = 0; i < tile->areas.count; i++) {
        tile->areas.items[i].first_portal = first;
        first += tile->areas.items[i].portal_count;
        tile->areas.items[i].portal_count = 0;
    }
    for (uint32_t i = 0; i < tile->portals.count; i++) {
        map_area *area = &tile->areas.items[all.items[i].from];
        tile->portals.items[area->first_portal + area->portal_count++] = all.items[i];
    }
    ARRAY_RELEASE(&map->counted, all);
    return done;
}

static void attach_anchor(nav_map *map, uint32_t index) {
    map_anchor *anchor = &map->anchors.items[index];
    uint32_t node = fh_area_of_anchor(map, anchor);
    fh_guide_note_anchor(map, index);
    anchor->node = node == NONE ? SPOT_BIT | index : node;
    anchor->next_in_area = node == NONE ? NONE : area_of_node(map, node)->first_anchor;
    if (node != NONE) {
        area_of_node(map, node)->first_anchor = index;
    }
}

void fh_tile_release(const fh_allocator *allocator, map_tile *tile) {
    ARRAY_RELEASE(allocator, tile->areas);
    ARRAY_RELEASE(allocator, tile->inner);
    ARRAY_RELEASE(allocator, tile->gates);
    ARRAY_RELEASE(allocator, tile->portals);
}

bool fh_map_put_tile(nav_map *map, map_tile *tile) {
    uint32_t index = tile_at(map, tile->east, tile->north);
    if (index == NONE) {
        index = map->tiles.count;
        if (index == MOST_TILES || !ARRAY_RESERVE(&map->counted, map->tiles, index + 1) ||
            !fh_cell_set(&map->counted, &map->tile_cells, (grid_cell){tile->east, tile->north, 0}, index)) {
            fh_tile_release(&map->counted, tile);
            return false;
        }
        map->tiles.items[map->tiles.count++] = (map_tile){0};
    }
    fh_tile_release(&map->counted, &map->tiles.items[index]);
    map->tiles.items[index] = *tile;
    fh_guide_note_tile(map, index);
    map->revision++;
    bool done = connect_tile(map, index);
    for (uint32_t side = 0; side < SIDE_COUNT; side++) {
        uint32_t beside = tile_beside(map, tile, side);
        done = (beside == NONE || connect_tile(map, beside)) && done;
    }
    for (uint32_t i = 0; i < map->anchors.count; i++) {
        const map_anchor *anchor = &map->anchors.items[i];
        if (anchor->in_use &&
            (is_spot(anchor->node) ? tile_along(anchor->at.x) == tile->east && tile_along(anchor->at.z) == tile->north
                                   : anchor->node >> AREA_BITS == index)) {
            attach_anchor(map, i);
        }
    }
    return done;
}

bool fh_map_mark_known(nav_map *map, uint32_t node) {
    if (node == NONE || is_spot(node) || area_of_node(map, node)->known) {
        return true;
    }
    ARRAY(uint32_t) open = {0};
    area_of_node(map, node)->known = true;
    bool done = ARRAY_PUSH(&map->counted, open, node);
    while (done && open.count > 0) {
        uint32_t next = open.items[--open.count];
        for (uint32_t i = 0; done && i < area_of_node(map, next)->portal_count; i++) {
            uint32_t to = portals_of_node(map, next)[i].to;
            if (!area_of_node(map, to)->known) {
                area_of_node(map, to)->known = true;
                done = ARRAY_PUSH(&map->counted, open, to);
            }
        }
    }
    ARRAY_RELEASE(&map->counted, open);
    return done;
}

uint32_t fh_map_add_anchor(nav_map *map, map_anchor anchor) {
    grid_cell cell = fh_anchor_cell(map, anchor.at, anchor.frame);
    uint32_t last = fh_cell_get(&map->anchor_cells, cell);
    for (uint32_t i = last; i != NONE; i = map->anchors.items[i].next_in_cell) {
        const map_anchor *other = &map->anchors.items[i];
        if (vec_length(vec_sub(other->at, anchor.at)) <= cells_in(map, map->scale.near) / 2 &&
            other->swimming == anchor.swimming && other->crouched == anchor.crouched) {
            return i;
        }
    }
    bool is_new = map->free_anchors.count == 0;
    uint32_t index = is_new ? map->anchors.count : map->free_anchors.items[map->free_anchors.count - 1];
    /* With room in the free list for every anchor, a removal cannot fail. */
    if (!ARRAY_RESERVE(&map->counted, map->anchors, index + 1) ||
        !ARRAY_RESERVE(&map->counted, map->free_anchors, index + 1) ||
        !fh_cell_set(&map->counted, &map->anchor_cells, cell, index)) {
        return NONE;
    }
    map->anchors.count += is_new;
    map->free_anchors.count -= !is_new;
    anchor.next_in_cell = last;
    anchor.first_out = anchor.first_in = NONE;
    anchor.in_use = true;
    map->anchors.items[index] = anchor;
    attach_anchor(map, index);
    return index;
}

void fh_map_remove_anchor(nav_map *map, uint32_t index) {
    map_anchor *anchors = map->anchors.items;
    map_anchor *anchor = &anchors[index];
    while (anchor->first_out != NONE || anchor->first_in != NONE) {
        fh_map_remove_link(map, anchor->first_out != NONE ? anchor->first_out : anchor->first_in);
    }
    if (!is_spot(anchor->node)) {
        uint32_t *at = &area_of_node(map, anchor->node)->first_anchor;
        while (*at != index) {
            at = &anchors[*at].next_in_area;
        }
        *at = anchor->next_in_area;
    }
    grid_cell cell = fh_anchor_cell(map, anchor->at, anchor->frame);
    uint32_t first = fh_cell_get(&map->anchor_cells, cell);
    uint32_t *at = &first;
    while (*at != index) {
        at = &anchors[*at].next_in_cell;
    }
    *at = anchor->next_in_cell;
    fh_cell_change(&map->anchor_cells, cell, first);
    anchor->in_use = false;
    map->free_anchors.items[map->free_anchors.count++] = index;
    map->revision++;
}

void fh_map_drop_idle_anchor(nav_map *map, uint32_t index) {
    const map_anchor *anchor = &map->anchors.items[index];
    if (anchor->in_use && !is_spot(anchor->node) && anchor->first_out == NONE && anchor->first_in == NONE) {
        fh_map_remove_anchor(map, index);
    }
}

void fh_map_price_link(const nav_map *map, map_link *link, fh_vec3 from, fh_vec3 to) {
    float pace = cells_in(map, max_float(map->def.settings.walk.speed, LEAST_PACE));
    float distance = vec_length(vec_sub(to, from));
    /* A walk is not begun from rest, as it was in the survey. */
    bool at_full_pace = link->straight && link->kind == FH_LINK_WALK && !link->how.buttons;
    link->length = at_full_pace ? distance : max_float((float)link->ticks * map->def.dt * pace, distance);
    float risk = link->straight                                             ? 0
                 : link->kind == FH_LINK_RIDE                               ? DROP_COST + RIDE_COST
                 : link->kind == FH_LINK_WALK || link->kind == FH_LINK_DROP ? DROP_COST
                                                                            : MANEUVER_COST;
    link->cost = link->length * (link->straight ? 1 + OFF_FLOOR_SHARE : 1) +
                 (risk + (link->has_margin ? 0 : NO_MARGIN_COST)) * pace;
}

bool fh_map_add_link(nav_map *map, map_link link) {
    bool is_new = map->free_links.count == 0;
    uint32_t index = is_new ? map->links.count : map->free_links.items[map->free_links.count - 1];
    if (!ARRAY_RESERVE(&map->counted, map->links, index + 1) ||
        !ARRAY_RESERVE(&map->counted, map->free_links, index + 1)) {
        return false;
    }
    map->links.count += is_new;
    map->free_links.count -= !is_new;
    map_anchor *from = &map->anchors.items[link.from];
    map_anchor *to = &map->anchors.items[link.to];
    fh_map_price_link(map, &link, from->at, to->at);
    link.next_out = from->first_out;
    link.next_in = to->first_in;
    link.serial = ++map->last_serial;
    from->first_out = to->first_in = index;
    map->links.items[index] = link;
    fh_guide_note_link(map, &link);
    map->revision++;
    return true;
}

void fh_map_remove_link(nav_map *map, uint32_t index) {
    map_link *links = map->links.items;
    uint32_t *at = &map->anchors.items[links[index].from].first_out;
    while (*at != index) {
        at = &links[*at].next_out;
    }
    *at = links[index].next_out;
    at = &map->anchors.items[links[index].to].first_in;
    while (*at != index) {
        at = &links[*at].next_in;
    }
    *at = links[index].next_in;
    links[index].serial = 0;
    map->free_links.items[map->free_links.count++] = index;
    map->revision++;
}

void fh_map_release(nav_map *map) {
    fh_guide_release(map);
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        fh_tile_release(&map->counted, &map->tiles.items[i]);
    }
    void *arrays[] = {map->platform_keys.items, map->bodies.items,       map->frame_of_key.items,
                      map->tiles.items,         map->tile_cells.items,   map->doubts.items,
                      map->anchors.items,       map->anchor_cells.items, map->links.items,
                      map->free_anchors.items,  map->free_links.items};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        fh_release(&map->counted, arrays[i]);
    }
}
