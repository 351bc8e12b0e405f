/* Checks on what callers pass in. Each failure leaves a message in the world that names the field. */
#ifndef FOOTHOLD_CORE_CHECK_H
#define FOOTHOLD_CORE_CHECK_H

#include "core/core.h"
#include "core/slots.h"

/* A null world is allowed. */
#if defined(__GNUC__) || defined(__clang__)
__attribute__((format(printf, 2, 3)))
#endif
void fh_set_error(fh_world *world, const char *format, ...);

static inline fh_result fail_null(fh_world *world, const char *what) {
    fh_set_error(world, "%s is null", what);
    return FH_ERROR_NULL;
}

static inline fh_result fail_memory(fh_world *world) {
    fh_set_error(world, "out of memory");
    return FH_ERROR_OUT_OF_MEMORY;
}

static inline fh_result explain_slot(fh_world *world, fh_result result, const char *id, const char *others) {
    if (result == FH_ERROR_STALE_ID) {
        fh_set_error(world, "%s: the id names nothing, or something that was destroyed", id);
    }
    return result == FH_ERROR_NULL ? fail_null(world, others) : result;
}

/* Checks that another object fits and that its key is new, and reserves its slot. */
fh_result fh_prepare_slot(fh_world *world, slot_table *table, uint64_t key, const char *kind);

/* A direction or a rotation is normalised, so its length only has to be clear of rounding and overflow. */
#define SHORTEST_DIRECTION 1e-6
#define LONGEST_DIRECTION 1e12

static inline bool can_normalise(double squared) {
    return squared >= SHORTEST_DIRECTION * SHORTEST_DIRECTION && squared <= LONGEST_DIRECTION * LONGEST_DIRECTION;
}

/* These return true if the value is good. NaN never is. */
bool fh_check_range(fh_world *world, const char *field, double value, double low, double high);
bool fh_check_vector(fh_world *world, const char *field, fh_vec3 value, double largest);
bool fh_check_direction(fh_world *world, const char *field, fh_vec3 value);
bool fh_check_position(fh_world *world, const char *field, fh_pos value);
bool fh_check_rotation(fh_world *world, const char *field, fh_quat value);

static inline bool check_float(fh_world *world, const char *field, float value, float low, float high) {
    return fh_check_range(world, field, (double)value, (double)low, (double)high);
}

#endif
