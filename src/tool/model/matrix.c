#include "model/matrix.h"

#include <math.h>

const struct model_matrix MATRIX_IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

struct model_matrix matrix_multiply(const struct model_matrix *second, const struct model_matrix *first) {
    struct model_matrix product = {0};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            for (int i = 0; i < 4; i++) {
                product.columns[column][row] += second->columns[i][row] * first->columns[column][i];
            }
        }
    }
    return product;
}

fh_vec3 matrix_apply(const struct model_matrix *matrix, fh_vec3 point) {
    const float(*m)[4] = matrix->columns;
    return (fh_vec3){m[0][0] * point.x + m[1][0] * point.y + m[2][0] * point.z + m[3][0],
                     m[0][1] * point.x + m[1][1] * point.y + m[2][1] * point.z + m[3][1],
                     m[0][2] * point.x + m[1][2] * point.y + m[2][2] * point.z + m[3][2]};
}

float matrix_determinant(const struct model_matrix *matrix) {
    const float(*m)[4] = matrix->columns;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) - m[1][0] * (m[0][1] * m[2][2] - m[0][2] * m[2][1]) +
           m[2][0] * (m[0][1] * m[1][2] - m[0][2] * m[1][1]);
}

bool matrix_turns(const struct model_matrix *matrix) {
    const float(*m)[4] = matrix->columns;
    return m[0][1] != 0 || m[0][2] != 0 || m[1][0] != 0 || m[1][2] != 0 || m[2][0] != 0 || m[2][1] != 0;
}

struct bounds bounds_empty(void) {
    return (struct bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

void bounds_add(struct bounds *bounds, fh_vec3 point) {
    fh_vec3 lower = bounds->lower;
    fh_vec3 upper = bounds->upper;
    bounds->lower = (fh_vec3){lesser(lower.x, point.x), lesser(lower.y, point.y), lesser(lower.z, point.z)};
    bounds->upper = (fh_vec3){greater(upper.x, point.x), greater(upper.y, point.y), greater(upper.z, point.z)};
}
