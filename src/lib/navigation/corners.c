/* Pulls a way straight through its portals, by the funnel algorithm, from each link to the next. */
#include "navigation/path.h"

typedef struct puller {
    const path_search *search;
    corner_fn give;
    void *context;
    fh_vec3 at;
    float length;
} puller;

/* How a way leaves a label's node. */
typedef struct way_step {
    uint32_t next; /* NONE at the end. */
    uint32_t link;
    fh_vec3 sides[2]; /* Left and right, without a link. */
} way_step;

static way_step step_from(const path_search *search, uint32_t index) {
    const path_label *own = &search->labels[index];
    way_step step = {.next = search->backward ? own->parent : own->child, .link = NONE};
    if (step.next != NONE) {
        const path_label *joint = search->backward ? own : &search->labels[step.next];
        step.link = joint->link;
        if (joint->portal) {
            step.sides[search->backward] = joint->portal->left;
            step.sides[!search->backward] = joint->portal->right;
        }
    }
    return step;
}

static void give_corner(puller *p, fh_vec3 at, uint32_t anchor, uint32_t link) {
    p->length += vec_length(vec_sub(at, p->at));
    p->at = at;
    p->give(&(way_corner){at, anchor, link, p->length}, p->context);
}

static bool is_apart(fh_vec3 a, fh_vec3 b) { return a.x != b.x || a.z != b.z; }

/* Gives the corners between `apex`, in the area of the label `first`, and `end`, in that of `last`. */
static void pull_stretch(puller *p, uint32_t first, uint32_t last, fh_vec3 apex, fh_vec3 end) {
    fh_vec3 sides[2] = {apex, apex};
    uint32_t after[2] = {first, first}; /* The label that follows the portal which each side is from. */
    for (uint32_t index = first; index != NONE;) {
        way_step step = index == last ? (way_step){NONE, NONE, {end, end}} : step_from(p->search, index);
        index = step.next;
        /* An area's outline is rough, so the apex may be in line with a portal out of it, or just past. */
        bool is_on_it = index != NONE && flat_cross(vec_sub(step.sides[0], apex), vec_sub(step.sides[1], apex)) >= 0 &&
                        !is_apart(sides[0], apex) && !is_apart(sides[1], apex);
        if (is_on_it) {
            fh_vec3 crossing = nearest_on_segment(step.sides[0], step.sides[1], apex);
            if (flat_length(vec_sub(crossing, apex)) > 1) {
                give_corner(p, crossing, NONE, NONE);
            }
            apex = sides[0] = sides[1] = crossing;
        }
        for (int side = 0; side < 2 && !is_on_it; side++) {
            float inward = side ? 1.0F : -1.0F;
            fh_vec3 offered = vec_sub(step.sides[side], apex);
            if (inward * flat_cross(vec_sub(sides[side], apex), offered) < 0) {
                continue;
            }
            if (inward * flat_cross(vec_sub(sides[!side], apex), offered) <= 0) {
                sides[side] = step.sides[side];
                after[side] = index;
                continue;
            }
            apex = sides[side] = sides[!side];
            index = after[side] = after[!side];
            if (index != NONE) {
                give_corner(p, apex, NONE, NONE);
            }
            break;
        }
    }
}

static fh_vec3 within_node(const nav_map *map, uint32_t node, fh_vec3 point) {
    return is_spot(node) ? point : fh_area_nearest(area_of_node(map, node), point);
}

/* An anchor that is this far from its area may hang over an edge, which a slanting way to it would run along. */
static bool is_perch(const nav_map *map, fh_vec3 anchor, fh_vec3 on_area) {
    return flat_length(vec_sub(anchor, on_area)) > cells_in(map, map->scale.radius);
}

void fh_path_corners(const path_search *search, map_location from, map_location to, corner_fn give, void *context) {
    const nav_map *map = search->map;
    puller p = {search, give, context, from.at, 0};
    uint32_t first = fh_path_label_of(search, from.node);
    uint32_t arrived = is_spot(from.node) ? from.node & ~SPOT_BIT : NONE; /* An anchor that has yet to be given. */
    while (first != NONE) {
        uint32_t last = first;
        way_step step = step_from(search, last);
        for (; step.next != NONE && step.link == NONE; step = step_from(search, last)) {
            last = step.next;
        }
        const map_link *link = step.link == NONE ? NULL : &map->links.items[step.link];
        fh_vec3 end = link ? map->anchors.items[link->from].at : to.at;
        if (arrived != NONE && (!link || link->from != arrived)) {
            give_corner(&p, p.at, arrived, NONE);
        }
        bool walks = !link || link->from != arrived;
        fh_vec3 way_on = within_node(map, search->labels[first].node, p.at);
        fh_vec3 way_off = within_node(map, search->labels[last].node, end);
        if (walks && is_perch(map, p.at, way_on)) {
            give_corner(&p, way_on, NONE, NONE);
        }
        if (last != first) {
            pull_stretch(&p, first, last, way_on, way_off);
        }
        if (walks && is_perch(map, end, way_off)) {
            give_corner(&p, way_off, NONE, NONE);
        }
        if (link || !is_spot(to.node)) {
            give_corner(&p, end, link ? link->from : NONE, step.link);
        }
        if (link) {
            arrived = link->to;
            p.at = map->anchors.items[arrived].at;
            p.length += link->length;
        }
        first = step.next;
    }
}

typedef struct cost_limit {
    const path_rules *rules;
    float most;
} cost_limit;

static bool is_cheap(const map_area *area, const void *context) {
    const cost_limit *limit = context;
    return fh_area_cost(limit->rules, area) <= limit->most;
}

bool fh_is_shortcut(const nav_map *map, const path_rules *rules, map_location from, fh_vec3 to) {
    bool has_costs = rules->cost_count > 0 || rules->given.water_cost > 1;
    return fh_map_trace(map, from, to, has_costs ? is_cheap : NULL, &(cost_limit){rules, 1});
}
