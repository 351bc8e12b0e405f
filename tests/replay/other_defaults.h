/* Put before the field tables' sources, this changes every default that is not zero. */
#include "core/row.h"

#undef USUAL
#define USUAL(...) .usual = {0.875 * __VA_ARGS__}
