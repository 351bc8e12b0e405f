/* cmocka with the headers that it needs first, and checks that say what they measured. */
#ifndef FOOTHOLD_TESTS_TESTING_H
#define FOOTHOLD_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "foothold/foothold.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.7g, wanted %.7g to %.7g\n", what, value, low, high);
        _fail(file, line);
    }
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance)                                                                          \
    check_between(value, (double)(wanted) - (tolerance), (double)(wanted) + (tolerance), #value, __FILE__, __LINE__)
#define assert_at_most(value, limit) check_between(value, -HUGE_VAL, limit, #value, __FILE__, __LINE__)
#define assert_at_least(value, limit) check_between(value, limit, HUGE_VAL, #value, __FILE__, __LINE__)
#define assert_ok(call) assert_string_equal(fh_result_name(call), "FH_OK")

#endif
