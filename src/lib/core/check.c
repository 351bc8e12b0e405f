#include "core/check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void fh_set_error(fh_world *world, const char *format, ...) {
    if (!world) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(core_of(world)->error, sizeof core_of(world)->error, format, arguments);
    va_end(arguments);
}

fh_result fh_prepare_slot(fh_world *world, slot_table *table, uint64_t key, const char *kind) {
    if (table->live >= FH_MAX_OBJECTS) {
        fh_set_error(world, "a world holds at most %u of each %s", FH_MAX_OBJECTS, kind);
        return FH_ERROR_LIMIT;
    }
    if (fh_slots_find(table, key) != NO_SLOT) {
        fh_set_error(world, "key: another %s has this key", kind);
        return FH_ERROR_DUPLICATE_KEY;
    }
    return fh_slots_reserve(allocator_of(world), table) ? FH_OK : fail_memory(world);
}

bool fh_check_range(fh_world *world, const char *field, double value, double low, double high) {
    bool good = value >= low && value <= high;
    if (!good) {
        fh_set_error(world, "%s is %g, but must be from %g to %g", field, value, low, high);
    }
    return good;
}

static bool check_components(fh_world *world, const char *field, fh_pos value, double largest) {
    bool good = fabs(value.x) <= largest && fabs(value.y) <= largest && fabs(value.z) <= largest;
    if (!good) {
        fh_set_error(world, "%s is (%g, %g, %g), but each part must be within %g of zero", field, value.x, value.y,
                     value.z, largest);
    }
    return good;
}

static double square(float value) { return (double)value * (double)value; }

static bool check_length(fh_world *world, const char *field, double squared) {
    bool good = can_normalise(squared);
    if (!good) {
        fh_set_error(world, "%s has length %g, so it cannot be normalised", field, sqrt(squared));
    }
    return good;
}

bool fh_check_vector(fh_world *world, const char *field, fh_vec3 value, double largest) {
    return check_components(world, field, (fh_pos){(double)value.x, (double)value.y, (double)value.z}, largest);
}

bool fh_check_position(fh_world *world, const char *field, fh_pos value) {
    return check_components(world, field, value, FH_MAX_COORDINATE);
}

bool fh_check_direction(fh_world *world, const char *field, fh_vec3 value) {
    return check_length(world, field, square(value.x) + square(value.y) + square(value.z));
}

bool fh_check_rotation(fh_world *world, const char *field, fh_quat value) {
    return check_length(world, field, square(value.x) + square(value.y) + square(value.z) + square(value.w));
}
