/* INI text. inih would not do: it cuts long lines and headings, passes over a section with no keys, and takes an
 * indented line to continue the one above. */
#ifndef IO_INI_H
#define IO_INI_H

#include "io/text.h"

/* The strings come trimmed, without comments, and may be changed. A value comes without its quotes.
 * A function that gives false, having set the error, stops the reading. */
struct ini_visitor {
    bool (*section)(void *context, struct place place, char *heading);
    bool (*key)(void *context, struct place place, char *name, char *value);
    void *context;
};

bool ini_visit(struct text *text, struct ini_visitor visitor, struct report *report);

#endif
