#include "engine/geometry.h"

/* The library takes no scale outside these. */
#define LEAST_SCALE 1e-6F
#define MOST_SCALE 1e6F

transform compose(const transform *outer, const transform *inner) {
    const basis *m = &outer->basis;
    return (transform){from_columns(turned(m, column(&inner->basis, 0)), turned(m, column(&inner->basis, 1)),
                                    turned(m, column(&inner->basis, 2))),
                       add(outer->origin, turned(m, inner->origin))};
}

box box_transformed(const box *a, const transform *by) {
    const fh_vec3 *rows = by->basis.rows;
    basis sizes = {{absolute(rows[0]), absolute(rows[1]), absolute(rows[2])}};
    return box_about(add(by->origin, turned(&by->basis, box_center(a))), turned(&sizes, box_half(a)));
}

basis basis_of(fh_quat rotation) {
    return from_columns(fh_quat_rotate(rotation, vec(1, 0, 0)), fh_quat_rotate(rotation, vec(0, 1, 0)),
                        fh_quat_rotate(rotation, vec(0, 0, 1)));
}

/* Each candidate is the quaternion times one of its own parts. The one with the largest part loses least to rounding.
 */
static fh_quat rotation_of(fh_vec3 x, fh_vec3 y, fh_vec3 z) {
    fh_quat q = {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    if (q.w < 1 && x.x >= y.y && x.x >= z.z) {
        q = (fh_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, q.x};
    } else if (q.w < 1 && y.y >= z.z) {
        q = (fh_quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, q.y};
    } else if (q.w < 1) {
        q = (fh_quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, q.z};
    }
    float size = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (fh_quat){q.x / size, q.y / size, q.z / size, q.w / size};
}

bool split_basis(const basis *whole, fh_quat *rotation, basis *stretch) {
    fh_vec3 a = column(whole, 0);
    fh_vec3 b = column(whole, 1);
    fh_vec3 c = column(whole, 2);
    fh_vec3 x = unit(a);
    fh_vec3 y = unit(slide(b, x));
    fh_vec3 z = cross(x, y);
    *stretch = (basis){{{dot(x, a), dot(x, b), dot(x, c)}, {0, dot(y, b), dot(y, c)}, {0, 0, dot(z, c)}}};
    *rotation = rotation_of(x, y, z);
    fh_vec3 scale = absolute(vec(stretch->rows[0].x, stretch->rows[1].y, stretch->rows[2].z));
    return is_below(vec(LEAST_SCALE, LEAST_SCALE, LEAST_SCALE), scale) && is_within(scale, MOST_SCALE);
}
