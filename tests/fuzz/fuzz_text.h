/* What the fuzzers of the tool's parsers share. Each defines fuzz_parse. */
#ifndef TESTS_FUZZ_FUZZ_TEXT_H
#define TESTS_FUZZ_FUZZ_TEXT_H

#include "scene/files/text.h"
#include "scene/scene.h"

#include <stdlib.h>

/* Gives whether the decoded text was accepted, and aborts if what came of it is unsound. */
bool fuzz_parse(struct text *text, struct report *report);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds) {
        abort();
    }
}

/* A scene with the section [character bot], which has not spawned yet. */
struct scene *fuzz_scene_with_bot(void);

#endif
