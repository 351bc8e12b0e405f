/* What a survey holds once it has ended. The layer moves and looks only through the public API. */
#ifndef FOOTHOLD_SURVEY_SURVEY_H
#define FOOTHOLD_SURVEY_SURVEY_H

#include "core/digest.h"
#include "navigation/floor.h"
#include "navigation/route.h"

typedef struct place_data {
    fh_pos position;
    fh_vec3 up;
    uint32_t frame;
    uint32_t parent; /* NONE for a start, which may be in the air, and which no link leads to. */
    maneuver birth;  /* What led here from the parent. */
    uint32_t tick;   /* On which it came to rest here. */
    uint32_t next_in_cell, first_out, first_in;
    uint8_t kind;
    bool swimming, crouched;
    bool fenced; /* A thin wall parts it from the nearest area. Known once it is charted. */
    bool tight;  /* Some walk from it meets a wall or an edge. */
} place_data;

typedef struct link_data {
    uint32_t from, to, next_out, next_in;
    maneuver how;
    uint32_t ticks;
    uint32_t timed_by; /* The frame of a platform that it uses on its way, or FIXED_FRAME. */
    uint8_t kind;
    bool straight; /* To steer for `to` is all that it takes. */
    bool teeters; /* A walk far out over a drop, as across a crack. It begins at rest, as the one that was tried did. */
    bool has_margin;
    bool needless; /* The map has as good a way without it. */
} link_data;

/* The way to a place, and then a maneuver. */
typedef struct proof_data {
    uint32_t from;
    maneuver how;
    uint32_t goal; /* It ends when it has reached this one. NONE: when the maneuver does. */
    uint32_t ticks;
    bool falls;
} proof_data;

/* A collider as it was when the map was last brought up to date. */
typedef struct seen_collider {
    uint64_t key;
    uint64_t digest, new_digest; /* 0 if it is not there. The new ones are of the last scan. */
    bounds box, new_box;
} seen_collider;

/* Where colliders have changed, and what must be explored again for that. */
typedef struct stale_region {
    bounds changed, scope;
} stale_region;

/* What fh_survey_update knows, and has yet to do. */
typedef struct survey_upkeep {
    ARRAY(seen_collider) colliders;
    cell_table collider_of_key;
    ARRAY(uint32_t) stale_tiles;
    floor_grid grid; /* The first of them, as far as it has been made again. */
    ARRAY(stale_region) regions;
    fh_survey *patch; /* The survey of the first region, while it runs. */
    bool has_changed;
} survey_upkeep;

struct fh_survey {
    nav_map map;
    /* A patch is a small survey whose tiles and links go into another's map. It looks no further than `scope`, except
     * on floor that is new to that map. */
    bool is_patch;
    nav_map *chart;             /* Its own map, or that other. */
    const fh_world *tile_world; /* What tiles are made from. */
    bounds scope;
    uint64_t effort; /* Steps, and other work counted as steps. */

    ARRAY(fh_pos) starts, goal_points;
    uint64_t fingerprint;
    ARRAY(struct scout)
    scouts;                /* One for each worker. They share the world's shapes, so they last as long as the survey. */
    struct search *search; /* Null after the end. */
    survey_upkeep upkeep;

    uint64_t steps;
    uint32_t unexplored_count, outside_count;
    ARRAY(place_data) places; /* The starts come first. */
    cell_table place_cells;   /* The last place in each column of each frame. */
    ARRAY(link_data) links;
    ARRAY(proof_data) proofs;
    ARRAY(fh_finding) findings;
    ARRAY(fh_goal) goals;
};

#define ON_FLOOR 0.5F /* cells from an area, within which a point is on open floor */
#define LEAST_GRAVITY 1e-3F
#define TILE_EFFORT 1000U /* The steps that a tile counts as. */

/* ---- places.c ---- */

/* The column of the lattice that a point is in, and that column's middle at the point's height. */
grid_cell fh_cell_at(const fh_survey *survey, uint32_t frame, fh_pos point);
fh_pos fh_cell_middle(const fh_survey *survey, grid_cell cell, fh_pos level_with);

typedef struct near_place {
    uint32_t index;
    float distance;
} near_place;

/* Adds to a list that is in order, and gives its new count. */
uint32_t fh_keep_nearest(near_place *list, uint32_t count, uint32_t capacity, near_place item);
/* The nearest `capacity` places within `reach`, in order, of those from `first` on. */
uint32_t fh_places_near(const fh_survey *survey, uint32_t frame, fh_pos point, float reach, uint32_t first,
                        near_place *found, uint32_t capacity);
/* Whether sure walks get there with no detour, each coming nearer than the last. */
bool fh_walks_lead_to(const fh_survey *survey, uint32_t from, uint32_t to);
/* These are false if there is no memory. */
bool fh_place_add(fh_survey *survey, place_data place);
bool fh_link_add(fh_survey *survey, link_data link);
/* A walk over open floor, which nobody has made. */
link_data fh_trusted_walk(const nav_map *map, uint32_t from, uint32_t to, maneuver how);
map_anchor fh_anchor_of_place(const nav_map *map, const place_data *place);
/* Priced, but with no anchors. */
map_link fh_map_link_of(const nav_map *map, const link_data *link, const place_data *places);
/* In the area that holds it, or at its spot. */
map_location fh_locate_place(const nav_map *map, const place_data *place);

static inline target target_of_place(const place_data *place) {
    return (target){place->position, place->frame, place->crouched ? FH_SURVEY_CROUCH : 0U, place->swimming, false};
}
static inline const fh_survey *survey_of(const fh_route *route) { return (const fh_survey *)(const void *)route->map; }
static inline uint32_t ticks_to_walk(const nav_map *map, float distance) {
    return ticks_in(map, (double)(distance / max_float(map->def.settings.walk.speed, LEAST_PACE)));
}
static inline bool is_start(const place_data *place) { return place->parent == NONE; }

/* ---- begin.c ---- */

/* A survey with its scouts and its fingerprint, but no places and no search. */
fh_result fh_survey_begin(fh_world *world, const fh_survey_def *def, bool with_workers, fh_survey **survey);

/* The same for a patch of another survey. Its lists must outlive the call. */
fh_result fh_survey_begin_patch(fh_world *world, fh_survey *whole, const fh_pos *starts, uint32_t start_count,
                                fh_survey **patch);

/* ---- colliders.c ---- */

static inline uint64_t digest_pos(uint64_t digest, fh_pos a) {
    uint64_t bits[3];
    memcpy(bits, (double[]){a.x, a.y, a.z}, sizeof bits);
    return digest_word(digest_word(digest_word(digest, bits[0]), bits[1]), bits[2]);
}

/* Of all that matters to where a character can go. */
uint64_t fh_digest_collider_settings(const fh_collider_settings *settings);
/* Notes the colliders as they are now. False if there is no memory. */
bool fh_upkeep_begin(fh_survey *survey, const fh_world *world);
/* Sets each entry's new digest, and the new box of each that has changed. False if there is no memory. */
bool fh_scan_colliders(fh_survey *survey, const fh_world *world);
/* The changed collider with the lowest key, so that the order in which they were met decides nothing. */
seen_collider *fh_first_changed(const survey_upkeep *upkeep);
void fh_accept_change(seen_collider *seen);

/* The first check of a call that reads the results. */
static inline fh_result check_ended(const fh_survey *survey, const void *other) {
    return !survey || !other ? FH_ERROR_NULL : survey->map.status == FH_SURVEY_RUNNING ? FH_ERROR_INVALID : FH_OK;
}

#endif
