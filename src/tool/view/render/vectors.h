/* Between the library's vectors and cglm's. All is drawn relative to the eye, so that floats stay exact far out. */
#ifndef VIEW_RENDER_VECTORS_H
#define VIEW_RENDER_VECTORS_H

#include "model/vectors.h"

#include <cglm/struct.h>

static inline vec3s to_vec3s(fh_vec3 v) { return (vec3s){{v.x, v.y, v.z}}; }
static inline fh_vec3 from_vec3s(vec3s v) { return (fh_vec3){v.x, v.y, v.z}; }
static inline versors to_versors(fh_quat q) { return (versors){{q.x, q.y, q.z, q.w}}; }

static inline vec3s offset_between(fh_pos from, fh_pos to) { return to_vec3s(vector_between(from, to)); }

/* Scales, turns, then moves. */
static inline mat4s compose_matrix(vec3s translation, fh_quat rotation, fh_vec3 scale) {
    mat4s matrix = glms_scale(glms_quat_mat4(to_versors(rotation)), to_vec3s(scale));
    matrix.col[3] = glms_vec4(translation, 1);
    return matrix;
}

#endif
