/* How a tile is made from the world's triangles: first the cells where the character can stand, and then areas. */
#ifndef FOOTHOLD_NAVIGATION_FLOOR_H
#define FOOTHOLD_NAVIGATION_FLOOR_H

#include "navigation/map.h"

#define FLOOR_BORDER 3 /* cells round a tile that decide how far its floor is worn back */
#define FLOOR_SIZE (TILE_SIZE + 2 * FLOOR_BORDER)
#define FLOOR_BANDS 3

/* One storey of one column of cells. */
typedef struct floor_cell {
    float height, ceiling;
    uint32_t beside[SIDE_COUNT]; /* The cell that a step that way leads to, or NONE. */
    uint32_t area;
    uint16_t material;
    uint8_t x, z;
    uint8_t worn; /* 0 for open floor, or else the round in which it was taken off. */
    bool wet;
} floor_cell;

/* The cells are in order of row, then of column, then of height. */
typedef struct floor_grid {
    nav_map *map;
    fh_vec3 corner;      /* Of the cell at 0 0, which is in the border. */
    int32_t east, north; /* Of the tile. */
    int rows;            /* Those that have their cells so far. */
    ARRAY(floor_cell) cells;
    uint32_t first[FLOOR_SIZE * FLOOR_SIZE + 1]; /* Each column's lowest fragment, and later its first cell. */
} floor_grid;

/* A tile is made in parts, so that no call is long: the bands of its rows, and then its areas. */
void fh_floor_begin(floor_grid *grid, nav_map *map, int32_t east, int32_t north);
/* Joins the cells, once all rows have them, and wears the floor back. */
void fh_floor_join(floor_grid *grid, const fh_world *world);

/* These are false if there is no memory. */
bool fh_floor_add_band(floor_grid *grid, const fh_world *world);
/* Puts the tile in the map, and releases the cells. */
bool fh_map_finish_tile(floor_grid *grid, const fh_world *world);
/* All of the parts at once. */
bool fh_map_build_tile(nav_map *map, const fh_world *world, int32_t east, int32_t north);

#endif
