/* sin, cos, atan2 and exp from the four exactly rounded operations, so that every platform agrees.
 * Each reduces its argument to a short range and sums a Taylor series there. */
#include "geometry/vec.h"

/* Each constant is split so that a whole multiple of its head is exact. */
#define HALF_PI_HEAD 1.57079632673412561417
#define HALF_PI_TAIL 6.07710050650619224932e-11
#define LN2_HEAD 6.93147180369123816490e-01
#define LN2_TAIL 1.90821492927058770002e-10

/* Past this a double no longer tells one turn from the next. */
#define LARGEST_ANGLE 1e15
#define EXP_OVERFLOW 710.0
#define EXP_UNDERFLOW (-746.0)

double fh_radians(double degrees) { return degrees * (FH_PI / 180); }
double fh_degrees(double radians) { return radians * (180 / FH_PI); }

/* 1 / n! - x^2 / (n + 2)! + ..., from n = `first`: cos x for 0, sin x / x for 1. */
static inline double alternating_series(double x, int first) {
    static const double inverse_factorials[] = {1 / 1.0,
                                                1 / 1.0,
                                                1 / 2.0,
                                                1 / 6.0,
                                                1 / 24.0,
                                                1 / 120.0,
                                                1 / 720.0,
                                                1 / 5040.0,
                                                1 / 40320.0,
                                                1 / 362880.0,
                                                1 / 3628800.0,
                                                1 / 39916800.0,
                                                1 / 479001600.0,
                                                1 / 6227020800.0,
                                                1 / 87178291200.0,
                                                1 / 1307674368000.0,
                                                1 / 20922789888000.0,
                                                1 / 355687428096000.0};
    double sum = 0;
    for (int n = first + 16; n >= first; n -= 2) {
        sum = inverse_factorials[n] - sum * (x * x);
    }
    return sum;
}

static double sine_after_quarters(double angle, unsigned quarters) {
    if (!(fabs(angle) < LARGEST_ANGLE)) {
        return angle * 0;
    }
    double whole = floor(angle * (2 / FH_PI) + 0.5);
    double rest = angle - whole * HALF_PI_HEAD - whole * HALF_PI_TAIL;
    unsigned quadrant = (unsigned)((uint64_t)(int64_t)whole & 3U) + quarters;
    double value = quadrant & 1U ? alternating_series(rest, 0) : rest * alternating_series(rest, 1);
    return quadrant & 2U ? -value : value;
}

double fh_sin(double angle) { return sine_after_quarters(angle, 0); }
double fh_cos(double angle) { return sine_after_quarters(angle, 1); }

static double atan_of_fraction(double x) {
    static const double atan_of_eighths[] = {0,
                                             0.12435499454676144,
                                             0.24497866312686414,
                                             0.35877067027057225,
                                             0.4636476090008061,
                                             0.5585993153435624,
                                             0.6435011087932844,
                                             0.7188299996216245,
                                             0.7853981633974483};
    if (isnan(x)) {
        return x;
    }
    /* Turning back to the nearest eighth brings the tangent under 1 / 16. */
    int eighths = (int)(8 * x + 0.5);
    x = (8 * x - eighths) / (8 + x * eighths);
    double sum = 0;
    for (int n = 13; n >= 1; n -= 2) {
        sum = 1.0 / n - sum * (x * x);
    }
    return atan_of_eighths[eighths] + x * sum;
}

double fh_atan2(double y, double x) {
    double across = fabs(y);
    double along = fabs(x);
    if (across == 0 && along == 0) {
        return 0;
    }
    double angle = across > along ? FH_PI / 2 - atan_of_fraction(along / across) : atan_of_fraction(across / along);
    angle = x < 0 ? FH_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

double fh_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    x = max_double(min_double(x, EXP_OVERFLOW), EXP_UNDERFLOW);
    double doublings = floor(x / (LN2_HEAD + LN2_TAIL) + 0.5);
    double rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL;
    double sum = 1;
    for (int n = 14; n >= 1; n--) {
        sum = 1 + sum * rest / n;
    }
    return ldexp(sum, (int)doublings);
}
