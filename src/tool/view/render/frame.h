/* All that the renderer needs to know in order to draw one picture. */
#ifndef VIEW_RENDER_FRAME_H
#define VIEW_RENDER_FRAME_H

#include "foothold/camera.h"
#include "view/render/gpu_model.h"

/* The same numbers as in surface.frag. */
enum surface_style {
    STYLE_PAINTED,  /* By its materials and colours. */
    STYLE_GRIDDED,  /* The same, but a blank mesh gets a grid, which shows its shape and size. */
    STYLE_PLAIN,    /* By the instance's colour alone. */
    STYLE_COLLIDER, /* By slope, with edges. Each three vertices in a row must be a triangle. */
};

struct instance {
    struct gpu_model *model;
    const fh_quat *turn; /* Comes before the scale. It may be null. */
    fh_pos position;
    fh_quat rotation;
    fh_vec3 scale;
    fh_vec3 color; /* Linear. */
    float opacity; /* At 0 only its shadow shows. */
    enum surface_style style;
    bool casts_shadow;
    bool translucent; /* Blended over all the rest, by its opacity. */
    bool unstandable;
    bool no_vertex_colors;
    bool collider_names; /* Parts that their names hide are left out. */
    bool animated;
    float slack; /* m that its clips may have carried it from its position. */
    struct clip_blend clips;
};

struct lens {
    fh_camera_view view;
    float fov; /* Vertical. */
    float aspect;
    float near_plane, far_plane;
};

/* A dark spot straight under the player, which shows where a jump will land. */
struct landing_spot {
    fh_pos position;
    float radius; /* 0: none. */
};

/* A light that goes with the player, for indoors. It casts no shadows. */
struct lantern {
    fh_pos position;
    float reach;      /* m at which it has half its brightness. */
    float brightness; /* From 0 to 1. */
};

struct frame {
    const struct scene *scene; /* For its light. */
    struct lens lens;
    bool draft;           /* Fast rather than fine. */
    double seconds;       /* Of the scene's time. */
    float focus_distance; /* m from the eye to what it watches. Shadows are finest out to a little beyond it. */
    float haze_distance;  /* m at which things have mostly faded into the sky. */
    fh_vec3 up;           /* The player's. */
    float max_slope;
    struct landing_spot landing_spot;
    struct lantern lantern;
    LIST(struct instance) instances;
};

/* From an offset from the eye to clip space. */
static inline mat4s lens_matrix(const struct lens *lens) {
    mat4s view = glms_look(glms_vec3_zero(), to_vec3s(lens->view.forward), to_vec3s(lens->view.up));
    return glms_mat4_mul(glms_perspective(lens->fov, lens->aspect, lens->near_plane, lens->far_plane), view);
}

#endif
