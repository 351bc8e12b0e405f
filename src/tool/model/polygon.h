/* Cuts a face into triangles. */
#ifndef SCENE_MODEL_POLYGON_H
#define SCENE_MODEL_POLYGON_H

#include "foothold/math.h"

/* Writes count - 2 triangles, as three corner numbers each, wound as the face is. It may be concave, and need not be
 * quite flat. `count` is at least 3. Gives false if there is no memory. */
bool polygon_triangulate(const fh_vec3 *corners, uint32_t count, uint32_t (*triangles)[3]);

#endif
