/* The little geometry that loading needs. It is plain C, because cglm's vector paths round differently from one
 * processor to the next, and what is computed here is collided with. */
#ifndef SCENE_MODEL_MATRIX_H
#define SCENE_MODEL_MATRIX_H

#include "model/model.h"

extern const struct model_matrix MATRIX_IDENTITY;

/* Applies `first`, then `second`. */
struct model_matrix matrix_multiply(const struct model_matrix *second, const struct model_matrix *first);
fh_vec3 matrix_apply(const struct model_matrix *matrix, fh_vec3 point);
/* Negative for one that mirrors. */
float matrix_determinant(const struct model_matrix *matrix);
/* Whether it does more than scale and move. */
bool matrix_turns(const struct model_matrix *matrix);

struct bounds {
    fh_vec3 lower, upper;
};

struct bounds bounds_empty(void);
void bounds_add(struct bounds *bounds, fh_vec3 point);

#endif
