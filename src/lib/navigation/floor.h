/* How a tile is made from the world's triangles: first the cells where the character can stand, and then areas. */
#ifndef FOOTHOLD_NAVIGATION_FLOOR_H
#define FOOTHOLD_NAVIGATION_FLOOR_H

#include "navigation/map.h"

#define FLOOR_BORDER 3 /* cells round a tile that decide how far its floor is worn back */
#define FLOOR_SIZE (TILE_SIZE + 2 * FLOOR_BORDER)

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
    fh_vec3 corner; /* Of the cell at 0 0, which is in the border. */
    ARRAY(floor_cell) cells;
} floor_grid;

/* These are false if there is no memory. */
bool fh_floor_find_cells(floor_grid *grid, const fh_world *world);
/* Makes the tile from the colliders as they are now, and puts it in the map. */
bool fh_map_build_tile(nav_map *map, const fh_world *world, int32_t east, int32_t north);

#endif
