#include "model/matrix.h"

#include "model/vectors.h"

#include <math.h>

const struct model_matrix MATRIX_IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

struct model_matrix matrix_from_columns(const float *numbers) {
    struct model_matrix matrix = MATRIX_IDENTITY;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            matrix.columns[column][row] = numbers[4 * column + row];
        }
    }
    return matrix;
}

struct model_matrix matrix_compose(fh_vec3 translation, fh_quat rotation, fh_vec3 scale) {
    float x = rotation.x;
    float y = rotation.y;
    float z = rotation.z;
    float w = rotation.w;
    fh_vec3 a = vector_scale((fh_vec3){1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}, scale.x);
    fh_vec3 b = vector_scale((fh_vec3){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, scale.y);
    fh_vec3 c = vector_scale((fh_vec3){2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, scale.z);
    return (struct model_matrix){
        {{a.x, a.y, a.z, 0}, {b.x, b.y, b.z, 0}, {c.x, c.y, c.z, 0}, {translation.x, translation.y, translation.z, 1}}};
}

/* Each row of the table is the quaternion times four times one of its own parts. The longest rounds least. */
static fh_quat rotation_of(fh_vec3 a, fh_vec3 b, fh_vec3 c) {
    const float rows[4][4] = {{1 + a.x - b.y - c.z, a.y + b.x, a.z + c.x, b.z - c.y},
                              {a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y, c.x - a.z},
                              {a.z + c.x, b.z + c.y, 1 - a.x - b.y + c.z, a.y - b.x},
                              {b.z - c.y, c.x - a.z, a.y - b.x, 1 + a.x + b.y + c.z}};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    const float *row = rows[best];
    float length = sqrtf(row[0] * row[0] + row[1] * row[1] + row[2] * row[2] + row[3] * row[3]);
    return isnormal(length) ? (fh_quat){row[0] / length, row[1] / length, row[2] / length, row[3] / length}
                            : (fh_quat){0, 0, 0, 1};
}

static fh_vec3 column_of(const struct model_matrix *matrix, int column) {
    return (fh_vec3){matrix->columns[column][0], matrix->columns[column][1], matrix->columns[column][2]};
}

void matrix_decompose(const struct model_matrix *matrix, fh_vec3 *translation, fh_quat *rotation, fh_vec3 *scale) {
    float sign = matrix_determinant(matrix) < 0 ? -1.0F : 1.0F;
    float lengths[3];
    fh_vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = sign * vector_length(column_of(matrix, i));
        axes[i] = vector_scale(vector_unit(column_of(matrix, i)), sign);
    }
    *translation = column_of(matrix, 3);
    *rotation = rotation_of(axes[0], axes[1], axes[2]);
    *scale = (fh_vec3){lengths[0], lengths[1], lengths[2]};
}

bool matrix_is_identity(const struct model_matrix *matrix) {
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same = same && matrix->columns[i / 4][i % 4] == MATRIX_IDENTITY.columns[i / 4][i % 4];
    }
    return same;
}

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
