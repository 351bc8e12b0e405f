#include "scene/columns.h"

#include "foothold/character.h"
#include "scene/files/list.h"

#define AXIS(name, field) name, offsetof(fh_character_input, field), false
#define BUTTON(name, field) name, offsetof(fh_character_input, field), true

const struct input_column INPUT_COLUMNS[] = {
    {AXIS("move_x", move.x)},     {AXIS("move_z", move.z)},     {BUTTON("jump", jump)},       {AXIS("move_y", move.y)},
    {AXIS("facing_x", facing.x)}, {AXIS("facing_y", facing.y)}, {AXIS("facing_z", facing.z)},
};

const size_t INPUT_COLUMN_COUNT = COUNT_OF(INPUT_COLUMNS);

_Static_assert(COUNT_OF(INPUT_COLUMNS) <= MAX_INPUT_COLUMNS, "the reader keeps a cell number for each column");
