/* INI text, through inih, with no limit on the length of a line or of a heading. */
#ifndef SCENE_FILES_INI_H
#define SCENE_FILES_INI_H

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
