#include "fuzz_text.h"

#include "scene/keys.h"
#include "scene/parse.h"

#include <string.h>

/* In a folder that is not there, so that the files which it names are not either. */
#define PATH "no such folder/file"

static void check_message(const char *message, void *context) {
    (void)context;
    REQUIRE(strncmp(message, PATH ":", strlen(PATH ":")) == 0 && !strpbrk(message, "\n\r\x1B"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct report report = {.warn = check_message};
    struct text text = {calloc(size + 1, 1), size, PATH};
    REQUIRE(text.data);
    memcpy(text.data, data, size);
    if (!text_decode(&text, &report) || !fuzz_parse(&text, &report)) {
        check_message(report.error, NULL);
    }
    free(text.data);
    return 0;
}

struct scene *fuzz_scene_with_bot(void) {
    char heading[] = "[character bot]";
    struct text text = {heading, strlen(heading), PATH};
    struct report report = {0};
    struct scene *scene = scene_create(PATH);
    REQUIRE(scene && scene_parse(scene, &text, &report));
    return scene;
}
