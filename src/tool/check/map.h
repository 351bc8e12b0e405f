/* A level seen from above, as one picture for each storey. */
#ifndef CHECK_MAP_H
#define CHECK_MAP_H

#include "check/check.h"

#define MAP_MOST_STOREYS 8
#define MAP_OPEN_EDGE_COLOR 0xD4001AU

/* Where floors lie over each other within a storey, the later of these is shown. */
enum map_paint {
    PAINT_NOTHING,
    PAINT_NEVER_REACHED,
    PAINT_UNSETTLED,
    PAINT_REACHABLE,
    PAINT_ONLY_FALLS,
    PAINT_TRAP,
    PAINT_COUNT
};

extern const uint32_t MAP_COLORS[PAINT_COUNT];                  /* 0xRRGGBB */
extern const enum map_paint MAP_PAINTS[FH_PLACE_UNSETTLED + 1]; /* By fh_place_kind. */

/* A floor under the middle of a pixel. */
struct map_floor {
    uint32_t pixel;
    float height;
    float distance; /* To the place that it is painted by. */
    uint32_t place;
    enum map_paint paint;
};

struct map {
    const struct check *check;
    fh_quat upright; /* Turns the character's up to +Y. */
    fh_pos origin;
    fh_vec3 corner; /* Of the picture, from the origin, once upright. */
    float pixel;    /* m */
    int width, height;
    LIST(struct map_floor) floors; /* In order of pixel, and then of height. */
    size_t *first_floor;           /* For each pixel, and one more. */
    float cuts[MAP_MOST_STOREYS];  /* The height at which each storey ends. */
    int storey_count;
    bool out_of_memory;
};

/* It needs freeing even if there is no memory. It covers what was reached and some way round, or with `whole` all
 * that the check was to cover. */
bool map_create(struct map *map, const struct check *check, bool whole);
/* In square metres. */
void map_measure(const struct map *map, double *reached, double *all);
/* The same for the floor that looks like the roof of what was reached. */
double map_measure_roof(const struct map *map);
void map_free(struct map *map);
/* In pixels along X and Z, and in metres above the origin along Y. */
fh_vec3 map_locate(const struct map *map, fh_pos point);
int map_storey_at(const struct map *map, float height);
/* Red, green, blue and alpha for each pixel, to be freed; or null. */
unsigned char *map_draw(const struct map *map, int storey);

#endif
