/* The map's links, for a game that walks on a navigation mesh of its own. */
#include "navigation/map.h"

#define WIDEST_SEPARATION 64.0F /* spacings */
#define OFF_MESH_RADIUS 2.0F    /* of the character's */
/* Square cells. Recast drops small stretches of floor, and a link to one then has nothing to hold on to. */
#define SMALLEST_FLOOR 32.0F
#define MOST_MEASURED 64U /* areas, which make a large enough floor however small they are */

static float size_of_area(const map_area *area) {
    const fh_vec3 *c = area->corners;
    return (c[1].x - c[0].x + c[2].x - c[3].x) / 2 * (c[3].z - c[0].z);
}

/* Whether a mesh is likely to have floor at a node. It has none on ledges and beams, where the map has spots. */
static bool is_meshed(const nav_map *map, uint32_t node) {
    uint32_t joined[MOST_MEASURED] = {node};
    uint32_t count = is_spot(node) ? 0 : 1;
    float size = 0;
    for (uint32_t i = 0; i < count && size < SMALLEST_FLOOR; i++) {
        const map_area *area = area_of_node(map, joined[i]);
        size += size_of_area(area);
        for (uint32_t k = 0; k < area->portal_count && count < MOST_MEASURED; k++) {
            joined[count] = portals_of_node(map, joined[i])[k].to;
            uint32_t first = 0;
            while (joined[first] != joined[count]) {
                first++;
            }
            count += first == count;
        }
    }
    return size >= SMALLEST_FLOOR;
}

static bool is_off_mesh(const nav_map *map, const map_link *link) {
    return link->serial != 0 && link->has_margin && link->kind != FH_LINK_WALK && link->kind != FH_LINK_SWIM &&
           link->kind != FH_LINK_RIDE && is_meshed(map, map->anchors.items[link->from].node) &&
           is_meshed(map, map->anchors.items[link->to].node);
}

static bool has_kept_twin(const nav_map *map, const map_link *link, const bool *kept, float separation) {
    const map_anchor *anchors = map->anchors.items;
    cell_square square = square_around(fh_anchor_cell(map, anchors[link->from].at, FIXED_FRAME),
                                       (int32_t)ceilf(separation / cells_in(map, map->scale.spacing)));
    while (square_next(&square)) {
        for (uint32_t near = fh_cell_get(&map->anchor_cells, square.cell); near != NONE;
             near = anchors[near].next_in_cell) {
            bool is_near = vec_length(vec_sub(anchors[near].at, anchors[link->from].at)) <= separation;
            for (uint32_t i = is_near ? anchors[near].first_out : NONE; i != NONE; i = map->links.items[i].next_out) {
                const map_link *other = &map->links.items[i];
                if (kept[i] && other->kind == link->kind &&
                    vec_length(vec_sub(anchors[other->to].at, anchors[link->to].at)) <= separation) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* A navigation mesh is worn back from edges much as the areas are, so each end is put on its area. */
static fh_pos end_on_floor(const nav_map *map, uint32_t index) {
    const map_anchor *anchor = &map->anchors.items[index];
    fh_vec3 at = fh_area_nearest(area_of_node(map, anchor->node), anchor->at);
    return world_point(map, vec(at.x, anchor->at.y, at.z));
}

fh_result fh_survey_get_off_mesh_links(const fh_survey *survey, float separation, fh_off_mesh_link *links,
                                       uint32_t capacity, uint32_t *count) {
    if (!survey || !count) {
        return FH_ERROR_NULL;
    }
    const nav_map *map = map_of(survey);
    if (map->status == FH_SURVEY_RUNNING ||
        !(separation >= 0 && separation <= WIDEST_SEPARATION * map->scale.spacing)) {
        return FH_ERROR_INVALID;
    }
    bool *kept = fh_allocate_zeroed(&map->allocator, map->links.count, sizeof *kept);
    if (!kept) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    *count = 0;
    for (uint32_t i = 0; i < map->links.count && (!links || *count < capacity); i++) {
        const map_link *link = &map->links.items[i];
        kept[i] = is_off_mesh(map, link) && !has_kept_twin(map, link, kept, cells_in(map, separation));
        if (kept[i] && links) {
            links[*count] = (fh_off_mesh_link){end_on_floor(map, link->from), end_on_floor(map, link->to),
                                               (fh_link_kind)link->kind, OFF_MESH_RADIUS * map->scale.radius};
        }
        *count += kept[i];
    }
    fh_release(&map->allocator, kept);
    return FH_OK;
}
