/* Numbers, vectors and switches, as people write them. The tool never sets a locale, so a point is a point. */
#ifndef IO_VALUES_H
#define IO_VALUES_H

#include <stdbool.h>
#include <stddef.h>

#define DECIMAL_COMMA_HINT "; write decimals with a point, as in 0.5"

/* Reads a finite decimal number, and gives where it ends, or null. */
const char *scan_number(const char *text, double *number);
/* The whole text must be the number. */
bool parse_number(const char *text, double *number);
/* One to `capacity` numbers, all between spaces or all between commas, in brackets or not. Gives how many, or 0. */
size_t parse_numbers(const char *text, double *numbers, size_t capacity);
/* true, yes, on or 1; false, no, off or 0. */
bool parse_switch(const char *text, bool *value);
/* For the end of a message: advice if the text seems to have a decimal comma, and otherwise nothing. */
const char *decimal_comma_hint(const char *text);

#endif
