#include "io/values.h"

#include "io/list.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char letter) { return isdigit((unsigned char)letter) != 0; }

const char *scan_number(const char *text, double *number) {
    /* strtod also takes blanks, "nan", "inf" and hexadecimal, none of which is meant as a number here. */
    const char *digits = text + (*text == '-' || *text == '+');
    if ((!is_digit(*digits) && *digits != '.') || (digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X'))) {
        return NULL;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && isfinite(*number) ? end : NULL;
}

bool parse_number(const char *text, double *number) {
    const char *end = scan_number(text, number);
    return end && !*end;
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

size_t parse_numbers(const char *text, double *numbers, size_t capacity) {
    static const char OPENING[] = "([{<";
    static const char CLOSING[] = ")]}>";
    text = skip_blanks(text);
    const char *bracket = *text ? strchr(OPENING, *text) : NULL;
    const char *closing = bracket ? &CLOSING[bracket - OPENING] : "";
    text = skip_blanks(text + (bracket != NULL));
    size_t commas = 0;
    for (size_t count = 1; count <= capacity; count++) {
        const char *end = scan_number(text, &numbers[count - 1]);
        if (!end) {
            return 0;
        }
        text = skip_blanks(end);
        if (*text == *closing) {
            /* "1,5 2" is not three numbers. */
            bool one_style = commas == 0 || commas == count - 1;
            return one_style && (!*text || !*skip_blanks(text + 1)) ? count : 0;
        }
        if (*text == ',') {
            commas++;
            text = skip_blanks(text + 1);
        } else if (text == end) {
            return 0;
        }
    }
    return 0;
}

bool parse_switch(const char *text, bool *value) {
    static const char *const WORDS[] = {"0", "1", "false", "true", "no", "yes", "off", "on", "n", "y"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(text, WORDS[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

const char *decimal_comma_hint(const char *text) {
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > text && is_digit(comma[-1]) && is_digit(comma[1])) {
            return DECIMAL_COMMA_HINT;
        }
    }
    return "";
}
