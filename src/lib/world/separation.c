/* The closest points of two capsules. */
#include "world/world.h"

/* Axes closer than this share of a radius give no direction to part in. */
#define COINCIDENT_SHARE 1e-4F
/* Axes count as parallel when the square of the sine between them is under this. */
#define PARALLEL_SINE_SQUARED 1e-6F

/* A direction square to the axis that only the two keys decide, so that a heap of capsules fans out. */
static fh_vec3 parting_direction(fh_vec3 up, uint64_t first_key, uint64_t second_key) {
    uint64_t bits = scramble(scramble(first_key) + second_key);
    fh_vec3 level = vec((float)(bits & 0xFFFFU) - 32767.5F, 0, (float)(bits >> 16 & 0xFFFFU) - 32767.5F);
    return fh_quat_rotate(fh_quat_between(vec_up(1), up), vec_unit(level));
}

static separation separate_in_order(const capsule_data *a, uint64_t a_key, const capsule_data *b, uint64_t b_key) {
    float a_axis = a->height - 2 * a->radius;
    float b_axis = b->height - 2 * b->radius;
    fh_vec3 b_base = vec_along(pos_between(a->feet, b->feet), b->up, b->radius);
    fh_vec3 apart = vec_sub(vec_scale(a->up, a->radius), b_base);
    float cosine = vec_dot(a->up, b->up);
    float along_a = vec_dot(apart, a->up);
    float along_b = vec_dot(apart, b->up);
    float sine_squared = 1 - cosine * cosine;
    float s = sine_squared > PARALLEL_SINE_SQUARED ? (cosine * along_b - along_a) / sine_squared : a_axis / 2;
    float t = clamp_float(along_b + cosine * clamp_float(s, 0, a_axis), 0, b_axis);
    s = clamp_float(cosine * t - along_a, 0, a_axis);
    fh_vec3 away = vec_along(vec_along(apart, a->up, s), b->up, -t);
    float distance = vec_length(away);
    fh_vec3 normal = distance > COINCIDENT_SHARE * a->radius ? vec_scale(away, 1 / distance)
                                                             : parting_direction(a->up, a_key, b_key);
    return (separation){normal, distance - (a->radius + b->radius),
                        vec_along(vec_along(b_base, b->up, t), normal, b->radius)};
}

separation fh_capsule_separation(const capsule_data *first, uint64_t first_key, const capsule_data *second,
                                 uint64_t second_key) {
    if (first_key < second_key) {
        return separate_in_order(first, first_key, second, second_key);
    }
    separation seen = separate_in_order(second, second_key, first, first_key);
    fh_vec3 point = vec_along(vec_add(pos_between(first->feet, second->feet), seen.point), seen.normal, seen.gap);
    return (separation){vec_neg(seen.normal), seen.gap, point};
}
