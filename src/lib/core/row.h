/* The words that the rows of field tables are written in. A setting's row is such as
 *
 *     {SETTING(walk.speed, "speed"), SPEED, USUAL(3.756), SINCE(1, 3.756)},
 *
 * which gives the member and its scene key, the unit and range, the default, and then the snapshot version that
 * brought it and its baseline. The baseline is what an older snapshot gives, and what costs one bit in a newer one.
 * It is written apart from the default, since a default may change and stored snapshots may not.
 *
 * A new row goes at the end of its table. A row that has been released is never moved or removed: see RETIRED. */
#ifndef FOOTHOLD_CORE_ROW_H
#define FOOTHOLD_CORE_ROW_H

#include "core/table.h"

#include <float.h>

#define MEMBER_OF(record, member) (((record *)0)->member)

/* clang-format off */
#define FIELD_TYPE_OF(value) _Generic((value),                                                                         \
    bool: FIELD_BOOL, uint8_t: FIELD_UINT8, uint8_t *: FIELD_UINT8, uint16_t: FIELD_UINT16,                            \
    unsigned: FIELD_UINT32, int: FIELD_UINT32, unsigned *: FIELD_UINT32,                                               \
    float: FIELD_FLOAT, float *: FIELD_FLOAT, fh_vec3: FIELD_FLOAT, fh_quat: FIELD_FLOAT,                              \
    double: FIELD_DOUBLE, double *: FIELD_DOUBLE, fh_pos: FIELD_DOUBLE,                                                \
    fh_collider_id: FIELD_COLLIDER, fh_mover_id: FIELD_MOVER, fh_character_id: FIELD_MOVER)
#define FIELD_IS_ARRAY(value)                                                                                          \
    _Generic((value), uint8_t *: true, unsigned *: true, float *: true, double *: true, default: false)
/* clang-format on */

/* ---- Which member ---- */

#define NAMED_FIELD(text, record, member)                                                                              \
    .name = (text), .type = FIELD_TYPE_OF(MEMBER_OF(record, member)),                                                  \
    .array = FIELD_IS_ARRAY(MEMBER_OF(record, member)), .offset = offsetof(record, member),                            \
    .size = sizeof MEMBER_OF(record, member)
#define FIELD(record, member) NAMED_FIELD(#member, record, member)
/* An array of which the first `counter` items are in use. `table` describes an item. */
#define LIST(record, member, counter, table)                                                                           \
    .name = #member, .type = FIELD_LIST, .offset = offsetof(record, member), .size = sizeof MEMBER_OF(record, member), \
    .count_at = offsetof(record, counter), .item_size = sizeof MEMBER_OF(record, member)[0], .items = &(table)
/* The whole of a list's item, where that is one value, such as an id. */
#define ITEM(text, kind) .name = (text), .type = FIELD_TYPE_OF(*(kind *)0), .size = sizeof(kind)
/* Stands in place of FIELD for a member that is gone. Snapshots up to that version have it, and it is read past. */
#define RETIRED(text, kind, version) ITEM(text, kind), .until = (version)
/* The same, but the value is read into the start of `member`, where migrate.c finds it. */
#define MIGRATED(text, kind, version, record, member)                                                                  \
    RETIRED(text, kind, version), .migrated = true, .array = FIELD_IS_ARRAY(*(kind *)0),                               \
                                  .offset = offsetof(record, member)

/* ---- Its unit and range. Every number needs one. ---- */

#define RANGE(from, to) .lowest = (double)(from), .highest = (double)(to)
#define WITHIN(largest) RANGE(-(largest), largest)
#define ANY_FLOAT WITHIN(FLT_MAX)
#define ANY_WHOLE RANGE(0, UINT32_MAX)
#define BITS .unit = FH_UNIT_BITS, ANY_WHOLE
#define CHOICE(last, words) RANGE(0, last), .choices = (words)
#define METRES(from, to) .unit = FH_UNIT_METRES, RANGE(from, to)
#define SECONDS(from, to) .unit = FH_UNIT_SECONDS, RANGE(from, to)
#define RADIANS(from, to) .unit = FH_UNIT_RADIANS, RANGE(from, to)
#define SPEED .unit = FH_UNIT_METRES_PER_SECOND, RANGE(0, FH_MAX_SPEED)
#define VELOCITY(largest) .unit = FH_UNIT_METRES_PER_SECOND, WITHIN(largest)
#define ACCELERATION(largest) .unit = FH_UNIT_METRES_PER_SECOND_SQUARED, RANGE(0, largest)
#define TURN_SPEED(largest) .unit = FH_UNIT_RADIANS_PER_SECOND, RANGE(0, largest)
#define DIRECTION .rule = RULE_DIRECTION, WITHIN(1e12)
#define UNIT_VECTOR .rule = RULE_UNIT, WITHIN(1.001)
/* A turn to a new up may take the feet a little past the edge of the world. */
#define PLACE METRES(-1.001 * FH_MAX_COORDINATE, 1.001 * FH_MAX_COORDINATE)
/* Above what any step can reach, and low enough that no step overflows from it. */
#define ANY_VELOCITY VELOCITY(1e17)
#define ANY_OFFSET METRES(-10 * FH_MAX_COORDINATE, 10 * FH_MAX_COORDINATE)

/* ---- Its default, which is zero unless it is given, and its place in snapshots ---- */

#define USUAL(...) .usual = {__VA_ARGS__}
#define SINCE(version, ...) .since = (version), .baseline = {__VA_ARGS__}
/* The baseline is a member that has an earlier row. */
#define SINCE_LIKE(version, record, member) .since = (version), .like = offsetof(record, member) + 1
/* Only while a member with an earlier row is not zero. Otherwise it is not hashed, and is restored as zeros. */
#define WHEN(record, member) .when = offsetof(record, member) + 1, .when_size = sizeof MEMBER_OF(record, member)
#define KEY_IN(record, member) .key_at = (offsetof(record, member) + 1)
/* Without this, an id of something that the world lacks is restored as that of something destroyed. */
#define NEEDED .needed = true
/* It only animates, so it is saved but not hashed: a client that draws must not differ from a server that does not. */
#define LOOKS .looks = true

#endif
