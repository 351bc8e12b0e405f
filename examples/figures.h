/* For the examples that measure what they show. */
#ifndef EXAMPLE_FIGURES_H
#define EXAMPLE_FIGURES_H

#include <stdbool.h>
#include <stdio.h>

/* Prints a figure, and returns 1 if it is out of its range. */
static inline int expect(const char *what, double value, const char *unit, double low, double high) {
    bool holds = value >= low && value <= high;
    printf("%-56s %8.3f %s\n", what, value, unit);
    if (!holds) {
        printf("    WRONG: it should be from %g to %g\n", low, high);
    }
    return holds ? 0 : 1;
}

#endif
