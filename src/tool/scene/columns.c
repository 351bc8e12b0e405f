#include "scene/columns.h"

#include "foothold/character.h"
#include "io/list.h"

#define AXIS(name, field) name, offsetof(fh_character_input, field), COLUMN_AXIS
#define DISTANCE(name, field) name, offsetof(fh_character_input, field), COLUMN_DISTANCE
#define BUTTON(name, field) name, offsetof(fh_character_input, field), COLUMN_BUTTON

const struct input_column INPUT_COLUMNS[] = {
    {AXIS("move_x", move.x)},
    {AXIS("move_z", move.z)},
    {BUTTON("jump", jump)},
    {AXIS("move_y", move.y)},
    {AXIS("facing_x", facing.x)},
    {AXIS("facing_y", facing.y)},
    {AXIS("facing_z", facing.z)},
    {BUTTON("crouch", crouch)},
    {BUTTON("sprint", sprint)},
    {BUTTON("drop_through", drop_through)},
    {BUTTON("fly", fly)},
    {"root_motion", offsetof(fh_character_input, root_motion), COLUMN_ROOT_MOTION},
    {DISTANCE("root_x", root_displacement.x)},
    {DISTANCE("root_y", root_displacement.y)},
    {DISTANCE("root_z", root_displacement.z)},
};

const size_t INPUT_COLUMN_COUNT = COUNT_OF(INPUT_COLUMNS);

_Static_assert(COUNT_OF(INPUT_COLUMNS) <= MAX_INPUT_COLUMNS, "the reader keeps a cell number for each column");
