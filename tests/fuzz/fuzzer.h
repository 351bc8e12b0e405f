/* What every fuzzer has: its entry point, and a check that ends the run. */
#ifndef FOOTHOLD_TESTS_FUZZ_FUZZER_H
#define FOOTHOLD_TESTS_FUZZ_FUZZER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(holds) require_at(holds, #holds, __LINE__)

static inline void require_at(bool holds, const char *what, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s does not hold\n", line, what);
        abort();
    }
}

#endif
