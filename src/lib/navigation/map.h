/* The map that a survey leaves: where a character can walk, and the links that take it anywhere else.
 *
 * Open floor is cut into tiles, and each tile into convex areas that portals join. A link is a maneuver that the
 * controller has made from one anchor to another. An anchor that no area holds, as in water, on a beam or on a
 * platform, is a spot. Areas and spots are the nodes that paths go through.
 *
 * A map point counts cells from the origin: east along X, up along Y and north along Z. */
#ifndef FOOTHOLD_NAVIGATION_MAP_H
#define FOOTHOLD_NAVIGATION_MAP_H

#include "foothold/query.h"
#include "geometry/exact.h"
#include "navigation/grid.h"

/* Each moving body has a frame, numbered from 1. A point in it is given as where it is at tick 0. */
#define FIXED_FRAME 0U

#define TILE_SIZE 48 /* cells */
/* A node is a spot's anchor with SPOT_BIT, or else a tile's index and then AREA_BITS for an area of it. */
#define SPOT_BIT 0x80000000U
#define AREA_BITS 12U
#define MOST_AREAS (1U << AREA_BITS)
#define MOST_TILES (SPOT_BIT >> AREA_BITS)
#define POINT_GRAIN                                                                                                    \
    128.0F /* Anchors and maneuvers are rounded to so many parts of a cell, so that they store small.                  \
            */
#define FURTHEST_CELL 1e9F
#define LEAST_PACE 1e-3F /* m/s */

typedef enum maneuver_style {
    STYLE_STAY,
    STYLE_WALK,
    STYLE_SINK,         /* Goes to `via`, on an edge, and lets itself slip off. */
    STYLE_JUMP,         /* From where it stands. */
    STYLE_RISE,         /* The same, but makes for `via` until the top of the jump. */
    STYLE_SWERVE,       /* The same, but only until it gets to `via`, as round the end of a wall. */
    STYLE_LATE_SWERVE,  /* Walks to `via`, which may be just over an edge, jumps there, and turns for its aim. */
    STYLE_RUN_JUMP,     /* Backs up to `via`, runs, and jumps at the edge. */
    STYLE_LATE_JUMP,    /* The same, but at the end of the coyote time. */
    STYLE_WALL_JUMP,    /* Jumps, and jumps off each wall that it meets. */
    STYLE_DROP_THROUGH, /* A one-way floor. */
    STYLE_COUNT
} maneuver_style;

/* A rule for the input, which answers to how the character really moves. */
typedef struct maneuver {
    fh_vec3 aim, via; /* From the place where it starts, in that place's frame. */
    fh_vec3 onward;   /* The aim once a pad has launched it, if it `uses_pad`. */
    uint32_t depart;  /* The tick on which it was begun. */
    uint8_t style;
    uint8_t buttons;
    bool uses_pad;
    bool late_air_jumps; /* Each waits until it has sunk to where it last jumped: for length rather than height. */
} maneuver;

typedef struct moving_body {
    uint32_t number;               /* The caller's. */
    uint32_t first_platform, size; /* Its colliders. */
    uint32_t period, delay;        /* Ticks. */
    fh_pos home;                   /* Its pose at tick 0. */
    fh_quat from_home;             /* The inverse of its rotation then. */
    bounds shape;                  /* At tick 0. */
    bounds sweep;                  /* Over all its motion. */
} moving_body;

/* Lengths and times that follow from the settings. */
typedef struct map_scale {
    fh_vec3 east, north, up;
    float radius, spacing, cell;
    float near;        /* A character this close to a place is at it. */
    float jump_rise;   /* The highest ledge that may be in reach. */
    uint32_t patience; /* Ticks without headway after which it is held up. */
} map_scale;

/* A trapezoid of floor. */
typedef struct map_area {
    fh_vec3 corners[4]; /* South-west, south-east, north-east and north-west. */
    float west, east;   /* Its bounds along X. */
    float unevenness;   /* The most that the floor is above or below the surface through its corners. */
    uint32_t first_portal, portal_count;
    uint32_t first_anchor;
    uint16_t material;
    bool wet;
    bool known; /* The survey's character has been here, or on floor that is joined to it. */
} map_area;

typedef enum tile_side {
    SIDE_EAST,
    SIDE_NORTH,
    SIDE_WEST,
    SIDE_SOUTH,
    SIDE_COUNT
} tile_side;

/* The line over which an area is left. Its ends are named as one who leaves sees them, with X east and Z north. */
typedef struct map_portal {
    uint32_t from; /* An area of the tile. */
    uint32_t to;   /* A node. In a tile's `gates`, the side of the tile. */
    fh_vec3 left, right;
} map_portal;

typedef ARRAY(map_portal) portal_list;

typedef struct map_tile {
    int32_t east, north;
    ARRAY(map_area) areas;
    portal_list inner;   /* Between its own areas. */
    portal_list gates;   /* Where its floor goes on past its border. */
    portal_list portals; /* The inner ones and those to the tiles beside it, in order of area. */
} map_tile;

typedef struct map_anchor {
    fh_vec3 at;
    uint32_t frame;
    uint32_t node;
    uint32_t next_in_area, next_in_cell, first_out, first_in;
    bool swimming, crouched;
    bool tilted; /* Down is another way here. */
    bool fenced; /* A thin wall parts it from the nearest area. */
    bool in_use;
    uint8_t kind; /* The fh_place_kind that the survey gave it. */
} map_anchor;

typedef struct map_link {
    uint32_t from, to, next_out, next_in;
    maneuver how;
    uint32_t ticks;
    uint32_t timed_by; /* The frame of a platform that it uses on its way, or FIXED_FRAME. */
    uint32_t serial;   /* No two links of a map ever have the same. 0 for a free slot. */
    float length;      /* The cells that it could walk in the link's time. */
    float cost;        /* The same, with what is added for the risk. */
    uint8_t kind;
    bool straight; /* To steer for `to` is all that it takes. */
    bool has_margin;
} map_link;

typedef struct nav_map {
    fh_allocator allocator; /* The world's. */
    fh_allocator counted;   /* The same, but it keeps `bytes`, and holds it under `most_bytes`. */
    uint64_t bytes, most_bytes;
    fh_survey_def def; /* Its lists are null. */
    fh_survey_status status;
    map_scale scale;
    fh_pos origin;
    double lowest;  /* Along `up`: below this there is nothing left to land on. */
    double highest; /* The top of the highest collider. */
    ARRAY(uint64_t) platform_keys;
    ARRAY(moving_body) bodies;
    cell_table frame_of_key;

    uint32_t revision; /* It grows whenever a path may have changed. */
    ARRAY(map_tile) tiles;
    cell_table tile_cells;
    ARRAY(fh_vec3) doubts; /* Where the game's own rules spoil what looks like open floor. */
    ARRAY(map_anchor) anchors;
    cell_table anchor_cells;
    ARRAY(map_link) links;
    ARRAY(uint32_t) free_anchors, free_links;
    uint32_t last_serial;
    struct nav_guide *guide;       /* Null until the survey has ended. */
    struct guide_work *guide_work; /* Null unless a new guide is being made. */
} nav_map;

/* A survey begins with its map. */
static inline const nav_map *map_of(const fh_survey *survey) { return (const nav_map *)(const void *)survey; }

/* ---- Points ---- */

static inline float distance_between(fh_pos a, fh_pos b) { return vec_length(pos_between(a, b)); }
static inline fh_pos moved_by(fh_pos a, fh_vec3 direction, float length) {
    return pos_offset(a, vec_scale(direction, length));
}
static inline bounds bounds_at(fh_pos point) { return (bounds){point, point}; }
static inline void bounds_include(bounds *box, fh_pos point) {
    bounds other = bounds_at(point);
    *box = bounds_join(box, &other);
}
static inline bool bounds_near(const bounds *box, fh_pos point, float reach) {
    bounds around = bounds_around(point, vec_all(reach));
    return bounds_overlap(box, &around);
}
static inline uint32_t ticks_in(const nav_map *map, double seconds) {
    return (uint32_t)min_double(seconds / (double)map->def.dt + 0.5, 1e8);
}
static inline bool is_position(fh_pos point) {
    return fabs(point.x) <= FH_MAX_COORDINATE && fabs(point.y) <= FH_MAX_COORDINATE &&
           fabs(point.z) <= FH_MAX_COORDINATE;
}

static inline float cells_in(const nav_map *map, float metres) { return metres / map->scale.cell; }

static inline fh_pos exact_map_point(const nav_map *map, fh_pos point) {
    fh_pos offset = pos_scale(pos_sub(point, map->origin), 1 / (double)map->scale.cell);
    return (fh_pos){pos_dot(offset, pos_of(map->scale.east)), pos_dot(offset, pos_of(map->scale.up)),
                    pos_dot(offset, pos_of(map->scale.north))};
}

static inline fh_vec3 map_point(const nav_map *map, fh_pos point) {
    return vec_max(vec_min(vec_of(exact_map_point(map, point)), vec_all(FURTHEST_CELL)), vec_all(-FURTHEST_CELL));
}

static inline fh_pos world_point(const nav_map *map, fh_vec3 point) {
    fh_pos metres = pos_scale(pos_of(point), (double)map->scale.cell);
    fh_pos at = pos_along(map->origin, pos_of(map->scale.east), metres.x);
    return pos_along(pos_along(at, pos_of(map->scale.up), metres.y), pos_of(map->scale.north), metres.z);
}

/* The part of the body that is over any step, with its feet at a map point. */
static inline fh_capsule body_over_steps(const nav_map *map, fh_vec3 point, fh_vec3 up, float radius) {
    const fh_mover_settings *body = &map->def.settings.mover;
    return (fh_capsule){moved_by(world_point(map, point), up, body->step_height), up, radius,
                        max_float(body->height - body->step_height - map->scale.near, 2 * radius)};
}

static inline float round_to_grain(float cells) { return floorf(cells * POINT_GRAIN + 0.5F) / POINT_GRAIN; }
static inline fh_vec3 rounded_to_grain(fh_vec3 a) {
    return vec(round_to_grain(a.x), round_to_grain(a.y), round_to_grain(a.z));
}

static inline float flat_length(fh_vec3 a) { return sqrtf(a.x * a.x + a.z * a.z); }
/* Positive if `b` points to the left of `a`. */
static inline float flat_cross(fh_vec3 a, fh_vec3 b) { return a.x * b.z - a.z * b.x; }
static inline float flat_dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.z * b.z; }
static inline fh_vec3 vec_between(fh_vec3 a, fh_vec3 b, float share) { return vec_along(a, vec_sub(b, a), share); }

/* The point of a segment that is nearest as seen from above. */
static inline fh_vec3 nearest_on_segment(fh_vec3 a, fh_vec3 b, fh_vec3 point) {
    fh_vec3 along = vec_sub(b, a);
    float share = flat_dot(vec_sub(point, a), along) / max_float(flat_dot(along, along), NO_LENGTH_SQUARED);
    return vec_along(a, along, clamp_float(share, 0, 1));
}

/* ---- Nodes ---- */

static inline bool is_spot(uint32_t node) { return node & SPOT_BIT; }
static inline map_tile *tile_of_node(const nav_map *map, uint32_t node) { return &map->tiles.items[node >> AREA_BITS]; }
static inline map_area *area_of_node(const nav_map *map, uint32_t node) {
    return &tile_of_node(map, node)->areas.items[node & (MOST_AREAS - 1)];
}
static inline const map_portal *portals_of_node(const nav_map *map, uint32_t node) {
    return &tile_of_node(map, node)->portals.items[area_of_node(map, node)->first_portal];
}
/* The others follow by `next_in_area`. */
static inline uint32_t first_anchor_of(const nav_map *map, uint32_t node) {
    return is_spot(node) ? node & ~SPOT_BIT : area_of_node(map, node)->first_anchor;
}
static inline int32_t tile_along(float cells) { return (int32_t)floorf(cells / TILE_SIZE); }
static inline uint32_t tile_at(const nav_map *map, int32_t east, int32_t north) {
    return fh_cell_get(&map->tile_cells, (grid_cell){east, north, 0});
}
static inline fh_vec3 middle_of_area(const map_area *area) {
    const fh_vec3 *corners = area->corners;
    return vec_between(vec_between(corners[0], corners[1], 0.5F), vec_between(corners[2], corners[3], 0.5F), 0.5F);
}
/* A link that a follower walks or swims along without stopping first. */
static inline bool is_plain(const map_link *link) { return link->straight && link->has_margin; }

/* ---- frames.c ---- */

fh_pos fh_frame_to_world(const nav_map *map, uint32_t frame, uint64_t tick, fh_pos point);
fh_pos fh_frame_from_world(const nav_map *map, uint32_t frame, uint64_t tick, fh_pos point);
uint32_t fh_frame_of(const nav_map *map, const fh_world *world, fh_collider_id collider);
/* Notes the def's platforms. False if there is no memory. */
bool fh_frames_create(nav_map *map, const fh_world *world, const fh_survey_platform *platforms);
/* Finds each body's sweep, once its `shape` is known. */
void fh_frames_sweep(nav_map *map);

/* ---- sight.c ---- */

/* Nothing that would block the character lies on the line. With `fixed_only`, platforms do not count. */
bool fh_line_is_clear(const nav_map *map, const fh_world *world, fh_pos from, fh_pos to, bool fixed_only);
/* The colliders that the character meets, or only the fixed ones. The filter points at `view`. */
typedef struct collider_view {
    const nav_map *map;
    const fh_world *world;
    bool fixed_only, with_one_way;
} collider_view;
fh_filter fh_view_filter(collider_view *view);

/* ---- map.c. Those that give a bool give false if there is no memory. ---- */

/* Takes over a tile's areas, inner portals and gates, in place of any that the map has there. */
bool fh_map_put_tile(nav_map *map, map_tile *tile);
void fh_tile_release(const fh_allocator *allocator, map_tile *tile);
/* Marks an area as known, and all that portals join to it. */
bool fh_map_mark_known(nav_map *map, uint32_t node);
/* Finds an anchor like this one, or adds it. NONE if there is no memory. */
uint32_t fh_map_add_anchor(nav_map *map, map_anchor anchor);
/* Frees an anchor that no link uses and an area holds. */
void fh_map_drop_idle_anchor(nav_map *map, uint32_t index);
void fh_map_remove_anchor(nav_map *map, uint32_t index);
void fh_map_price_link(const nav_map *map, map_link *link, fh_vec3 from, fh_vec3 to);
bool fh_map_add_link(nav_map *map, map_link link);
void fh_map_remove_link(nav_map *map, uint32_t index);
void fh_map_release(nav_map *map);

/* ---- locate.c ---- */

typedef struct map_location {
    uint32_t node; /* NONE if there is none. */
    fh_vec3 at;    /* In the area, or at the spot. */
    float distance;
} map_location;

fh_vec3 fh_area_nearest(const map_area *area, fh_vec3 point);
float fh_area_height(const map_area *area, float x, float z);
/* The nearest area within `reach` cells as seen from above, of those whose floor is within a step of the point. */
map_location fh_find_area(const nav_map *map, fh_vec3 point, float reach);
/* The area that holds an anchor here, which can surely walk to it. */
uint32_t fh_area_of_anchor(const nav_map *map, const map_anchor *anchor);
/* Puts a point on the node of the fixed anchor that is at `anchor_at`. The node is NONE if there is no such anchor. */
map_location fh_locate_by_anchor(const nav_map *map, fh_vec3 anchor_at, fh_vec3 point);
/* Whether a wall, or a gap too narrow to pass, lies between a point and the area beside it. */
bool fh_is_fenced(const nav_map *map, const fh_world *world, fh_vec3 point, fh_vec3 on_area);
grid_cell fh_anchor_cell(const nav_map *map, fh_vec3 point, uint32_t frame);
/* Whether one point is in sight of another, and with `on_foot` not too far above or below. With no world, it is. */
bool fh_can_walk_to(const nav_map *map, const fh_world *world, fh_pos from, fh_pos to, bool on_foot);
/* The nearest spot of a frame within `reach` cells that could be walked to. */
map_location fh_find_spot(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point,
                          float reach);
/* The node of one whose feet are at a point of the world. `frame` is that of its ground, or NONE for any. */
map_location fh_locate(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point);

/* Whether an area may be crossed. */
typedef bool (*area_test)(const map_area *area, const void *context);
/* Follows a straight line from a location as far as the floor goes, and puts `to` at the height of the floor there.
 * Gives the cells by which it falls short, or FLT_MAX. */
float fh_map_walk(const nav_map *map, map_location from, fh_vec3 *to);
/* Whether a straight line from a location stays on the floor to within a cell of `to`. `allows` may be null. */
bool fh_map_trace(const nav_map *map, map_location from, fh_vec3 to, area_test allows, const void *context);

#endif
