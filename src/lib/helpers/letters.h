/* ASCII letters. Those of ctype.h depend on the program's locale. */
#ifndef FOOTHOLD_HELPERS_LETTERS_H
#define FOOTHOLD_HELPERS_LETTERS_H

#include <stdbool.h>

static inline bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
static inline bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
static inline bool is_letter(char letter) { return is_capital(letter) || is_small_letter(letter); }
static inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
static inline int small_letter(char letter) { return is_capital(letter) ? letter - 'A' + 'a' : letter; }

static inline bool begins_in_any_case(const char *text, const char *start) {
    for (; *start && small_letter(*text) == small_letter(*start); start++) {
        text++;
    }
    return !*start;
}

#endif
