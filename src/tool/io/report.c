#include "io/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define DELETE_CODE 0x7F

PRINTF_LIKE(3, 0)
static void compose(char message[REPORT_MESSAGE_SIZE], struct place place, const char *format, va_list arguments) {
    message[0] = '\0';
    if (place.path && place.line) {
        (void)snprintf(message, REPORT_MESSAGE_SIZE, "%.1000s:%zu: ", place.path, place.line);
    } else if (place.path) {
        (void)snprintf(message, REPORT_MESSAGE_SIZE, "%.1000s: ", place.path);
    }
    size_t used = strlen(message);
    (void)vsnprintf(message + used, REPORT_MESSAGE_SIZE - used, format, arguments);
    /* A message quotes the file, whose control codes must not reach a terminal. */
    for (char *at = message; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == DELETE_CODE) {
            *at = ' ';
        }
    }
}

void report_error(struct report *report, struct place place, const char *format, ...) {
    /* Composed apart, so that a new error may quote the last one. */
    char message[REPORT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, place, format, arguments);
    va_end(arguments);
    memcpy(report->error, message, strlen(message) + 1);
}

void report_warning(struct report *report, struct place place, const char *format, ...) {
    if (!report->warn) {
        return;
    }
    char message[REPORT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, place, format, arguments);
    va_end(arguments);
    report->warn(message, report->context);
}
