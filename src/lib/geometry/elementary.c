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

/* 1 - x^2 / ((n - 1) n) * (1 - x^2 / ((n + 1)(n + 2)) * ...), with n from `first`: cos x for 2, sin x / x for 3. */
static double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) {
        sum = 1 - sum * (x * x) / (double)(n * (n - 1));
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
    double value = quadrant & 1U ? alternating_series(rest, 2) : rest * alternating_series(rest, 3);
    return quadrant & 2U ? -value : value;
}

double fh_sin(double angle) { return sine_after_quarters(angle, 0); }
double fh_cos(double angle) { return sine_after_quarters(angle, 1); }

static double atan_of_fraction(double x) {
    /* Halving the angle twice brings the tangent under 0.2. */
    x = x / (1 + sqrt(1 + x * x));
    x = x / (1 + sqrt(1 + x * x));
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) {
        sum = 1.0 / n - sum * (x * x);
    }
    return 4 * x * sum;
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
