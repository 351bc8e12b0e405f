/* Shows that a capsule stands on one listed triangle and touches no other, for far less than the kernel would cost.
 * Three planes lean inward from that triangle's edges. A capsule that is clear of them is over its face, and is clear
 * of every triangle that lies behind one of them, as its neighbours do unless they rise steeply. */
#include "geometry/bits.h"
#include "geometry/exact.h"
#include "world/cache.h"

/* How far the rims lean from the face. More puts steeper neighbours behind them, but leaves less room between them. */
#define RIM_SINE 0.16
#define RIM_COSINE 0.98711701434
/* The kernel's normal of a face may be wrong by this many radians, times the triangle's extent over its width. */
#define FACE_ERROR 5e-7

/* In the coordinates of the list's planes. */
typedef struct placed_triangle {
    fh_pos corners[3];
    fh_pos across;       /* Square to it, and twice its area. */
    double normal_error; /* rad */
    double error;        /* m, of a distance to it. */
} placed_triangle;

static const collider_data *owner_of(const fh_world *world, const neighbourhood *near, uint32_t listed) {
    uint32_t i = 0;
    while (!(near->shares[i] >> listed & 1U)) {
        i++;
    }
    return collider_at(world, near->colliders[i]);
}

static const bvh_leaf *leaf_of(const collider_data *collider, uint32_t place) {
    return &collider->shape->tree.leaves[place / BVH_WIDTH];
}

static void place_listed(const fh_world *world, const neighbourhood *near, uint32_t listed, placed_triangle *placed) {
    const collider_data *collider = owner_of(world, near, listed);
    const bvh_leaf *leaf = leaf_of(collider, listed_place(&near->list, listed));
    uint32_t lane = listed_place(&near->list, listed) % BVH_WIDTH;
    bool is_anchor = near->anchor.generation;
    fh_pos shift = pos_sub(is_anchor ? pos_zero() : collider->now.position, near->origin);
    for (int i = 0; i < 3; i++) {
        fh_pos corner = pos_of(vec(leaf->corners[i][0][lane], leaf->corners[i][1][lane], leaf->corners[i][2][lane]));
        if (!collider->aligned) {
            corner = pos_mul(corner, pos_of(collider->settings.scale));
            corner = is_anchor ? corner : rotation_apply(&collider->rotation, corner);
        }
        placed->corners[i] = pos_add(corner, shift);
    }
    fh_pos ab = pos_sub(placed->corners[1], placed->corners[0]);
    fh_pos ac = pos_sub(placed->corners[2], placed->corners[0]);
    placed->across = pos_cross(ab, ac);
    double longest = sqrt(max_double(pos_dot(ab, ab), pos_dot(ac, ac)));
    /* A capsule that is near it is within its length of a corner, give or take its own size. */
    double extent = longest + (double)near->patch.span;
    placed->normal_error = FACE_ERROR * extent * longest / (pos_length(placed->across) + DBL_MIN);
    placed->error = placed->normal_error * extent;
}

static half_space half_space_of(fh_pos normal, fh_pos point) {
    return (half_space){vec_of(normal), round_to_float(pos_dot(normal, point))};
}

void fh_patch_begin(const fh_world *world, neighbourhood *near, uint32_t collider, uint32_t triangle,
                    const list_probe *probe) {
    face_patch *patch = &near->patch;
    patch->collider = collider + 1;
    patch->triangle = triangle;
    patch->error = FLT_MAX;
    patch->span = probe->radius;
    const listed_set *share = neighbourhood_share(near, collider);
    listed_set left = share ? *share & space_of(world)->kernel->cull_list(&near->list, probe) : 0;
    for (; left; left &= left - 1) {
        uint32_t place = listed_place(&near->list, lowest_bit(left));
        if (leaf_of(collider_at(world, collider), place)->triangles[place % BVH_WIDTH] == triangle) {
            break;
        }
    }
    if (!left) {
        return;
    }
    placed_triangle own;
    place_listed(world, near, lowest_bit(left), &own);
    if (own.error > (double)probe->radius) {
        return;
    }
    fh_pos normal = pos_scale(own.across, 1 / pos_length(own.across));
    fh_pos facing = pos_dot(normal, pos_of(probe->half_axis)) < 0 ? pos_neg(normal) : normal;
    patch->face = half_space_of(facing, own.corners[0]);
    for (int i = 0; i < 3; i++) {
        fh_pos inward = pos_cross(normal, pos_sub(own.corners[(i + 1) % 3], own.corners[i]));
        patch->rims[i] = half_space_of(pos_along(pos_scale(facing, RIM_COSINE), inward, RIM_SINE / pos_length(inward)),
                                       own.corners[i]);
    }
    patch->error = round_to_float(own.error);
    patch->normal_error = round_to_float(own.normal_error);
    patch->dismissed = only_listed(lowest_bit(left));
    patch->risen = 0;
}

static bool is_behind(const placed_triangle *other, const half_space *rim, double slack) {
    fh_pos normal = pos_of(rim->normal);
    double front = max_double(max_double(pos_dot(normal, other->corners[0]), pos_dot(normal, other->corners[1])),
                              pos_dot(normal, other->corners[2]));
    return front + other->error <= (double)rim->offset + slack;
}

bool fh_patch_dismiss(const fh_world *world, neighbourhood *near, listed_set others, float slack) {
    face_patch *patch = &near->patch;
    for (; others; others &= others - 1) {
        placed_triangle other;
        place_listed(world, near, lowest_bit(others), &other);
        if (!is_behind(&other, &patch->rims[0], (double)slack) && !is_behind(&other, &patch->rims[1], (double)slack) &&
            !is_behind(&other, &patch->rims[2], (double)slack)) {
            patch->risen |= only_listed(lowest_bit(others));
            return false;
        }
        patch->dismissed |= only_listed(lowest_bit(others));
    }
    return true;
}
