#include "engine/redirect.h"

#include <string.h>

/* A bind ends with its function, within this many words. */
#define LONGEST_BIND 24

static any_function *words_of(const char *method) {
    for (const gd_bind *bind = gd_binds; bind < gd_binds + GD_BIND_COUNT; bind++) {
        if (strcmp(bind->owner, "CharacterBody3D") == 0 && strcmp(bind->name, method) == 0) {
            return (any_function *)bind->method;
        }
    }
    return NULL;
}

REPLACEMENT static bool say_yes(gd_object *body) { return body != NULL; }

/* Tried on a method that changes nothing. GCC and Clang follow a method's address with a word of zero. */
static int find_function_word(void) {
    any_function *words = words_of("is_on_ceiling_only");
    gd_object *sample = new_object("CharacterBody3D");
    int found = 0;
    for (int i = 1; i < LONGEST_BIND && !found; i++) {
        any_function before = words[i];
        if (before && !words[i + 1]) {
            words[i] = (any_function)say_yes;
            found = gd_CharacterBody3D_is_on_ceiling_only(sample) ? i : 0;
            words[i] = before;
        }
    }
    engine.destroy(sample);
    return found;
}

static int function_word = -1;

void redirect(const char *method, any_function replacement, any_function *original) {
    function_word = function_word < 0 ? find_function_word() : function_word;
    if (function_word > 0 && !*original) {
        *original = words_of(method)[function_word];
        words_of(method)[function_word] = replacement;
    }
}

void undo_redirect(const char *method, any_function *original) {
    if (*original) {
        words_of(method)[function_word] = *original;
        *original = NULL;
    }
}
