/* The sun's light and its shadow volumes, with a choice made for each key that the scene leaves out. */
#ifndef VIEW_RENDER_SUN_H
#define VIEW_RENDER_SUN_H

#include "view/render/frame.h"

#define SUN_MAX_VOLUMES 2 /* As in surface.frag. */

struct sun {
    vec3s direction; /* Toward the sun. */
    vec3s light;     /* What a white face that looks at it gives back. */
    int map_size;    /* Pixels a side, for each volume. */
    int volume_count;
    mat4s volumes[SUN_MAX_VOLUMES];     /* From an offset from the eye to clip space. The finest is first. */
    float texel_sizes[SUN_MAX_VOLUMES]; /* m */
    bool fitted;                        /* To the view. Then what stands between a volume and the sun casts too. */
};

struct sun sun_for_frame(const struct frame *frame, int max_map_size);

#endif
