/* The little geometry that loading needs. It is plain C, because cglm's vector paths round differently from one
 * processor to the next, and what is computed here is collided with. */
#ifndef MODEL_MATRIX_H
#define MODEL_MATRIX_H

#include "model/model.h"

extern const struct model_matrix MATRIX_IDENTITY;

/* From 16 numbers, column after column. The last row is taken to be 0 0 0 1. */
struct model_matrix matrix_from_columns(const float *numbers);
/* Scale, then turn, then move. */
struct model_matrix matrix_compose(fh_vec3 translation, fh_quat rotation, fh_vec3 scale);
/* The reverse, but that a shear is lost. */
void matrix_decompose(const struct model_matrix *matrix, fh_vec3 *translation, fh_quat *rotation, fh_vec3 *scale);
bool matrix_is_identity(const struct model_matrix *matrix);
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
