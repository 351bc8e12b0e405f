/* What the fuzzers of the tool's parsers share. Each defines fuzz_parse. */
#ifndef TESTS_FUZZ_FUZZ_TEXT_H
#define TESTS_FUZZ_FUZZ_TEXT_H

#include "fuzzer.h"
#include "io/text.h"
#include "scene/scene.h"

/* Gives whether the decoded text was accepted, and aborts if what came of it is unsound. */
bool fuzz_parse(struct text *text, struct report *report);

/* A scene with the section [character bot], which has not spawned yet. */
struct scene *fuzz_scene_with_bot(void);

#endif
