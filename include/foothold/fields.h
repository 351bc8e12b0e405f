/* Fields: every setting by name, with its type, unit, range and default, for editors, consoles, files and bindings.
 *
 * Values pass as doubles, which hold every field exactly. A bool is 0 or 1, and a vector is three values. */
#ifndef FOOTHOLD_FIELDS_H
#define FOOTHOLD_FIELDS_H

#include "foothold/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The struct that fields are members of. Pointers, such as user_data, are not fields. */
typedef enum fh_field_group {
    FH_FIELDS_CHARACTER = 0, /* fh_character_settings. Its mover's fields come first, as "mover.radius" and so on. */
    FH_FIELDS_MOVER = 1,     /* fh_mover_settings */
    FH_FIELDS_COLLIDER = 2,  /* fh_collider_settings */
    FH_FIELDS_INPUT = 3      /* fh_character_input */
} fh_field_group;

typedef enum fh_field_type {
    FH_FIELD_BOOL = 0,
    FH_FIELD_UINT8 = 1,
    FH_FIELD_UINT16 = 2,
    FH_FIELD_UINT32 = 3, /* Enums too. */
    FH_FIELD_FLOAT = 4,
    FH_FIELD_DOUBLE = 5
} fh_field_type;

typedef enum fh_unit {
    FH_UNIT_NONE = 0, /* A factor, a count, a direction, a choice or a switch. */
    FH_UNIT_BITS = 1, /* A set of layers or buttons. */
    FH_UNIT_METRES = 2,
    FH_UNIT_SECONDS = 3,
    FH_UNIT_METRES_PER_SECOND = 4,
    FH_UNIT_METRES_PER_SECOND_SQUARED = 5,
    FH_UNIT_RADIANS = 6,           /* A scene gives it in degrees. */
    FH_UNIT_RADIANS_PER_SECOND = 7 /* A scene gives it in degrees a second. */
} fh_unit;

/* Its texts last as long as the program. */
typedef struct fh_field {
    const char *name;      /* The member as C spells it, such as "walk.speed". */
    const char *scene_key; /* Such as "speed". Empty if scenes have none for it. */
    const char *choices;   /* For an enum, a word for each value from 0 up, with spaces between. Otherwise empty. */
    fh_field_type type;
    uint32_t count; /* Of values: 1, or 3 for a vector, or the length of an array. */
    fh_unit unit;
    uint32_t offset;          /* In bytes, from the start of its group's struct. */
    double lowest, highest;   /* For each value. Fields may limit each other too, as a radius does a height. */
    double default_values[4]; /* The first `count` of them. In a longer array, every value has the first. */
} fh_field;

/* Zero for a group that does not exist. */
FH_API uint32_t fh_field_count(fh_field_group group);
/* FH_ERROR_NOT_FOUND from that count on. Later releases add fields, so keep names and not indices. */
FH_API fh_result fh_field_at(fh_field_group group, uint32_t index, fh_field *field);
/* By its name, or else by its scene key. So do all the functions below. */
FH_API fh_result fh_field_find(fh_field_group group, const char *name, fh_field *field);
/* Such as "m/s". Empty for FH_UNIT_NONE and FH_UNIT_BITS. */
FH_API const char *fh_unit_symbol(fh_unit unit);

/* These read and write a struct of your own, which must be that of the group. They give FH_ERROR_NOT_FOUND for an
 * unknown name, and FH_ERROR_INVALID for a `count` that is not the field's, a value out of its range, or a fraction
 * for a whole number. */
FH_API fh_result fh_field_get(fh_field_group group, const void *object, const char *name, double *values,
                              uint32_t count);
FH_API fh_result fh_field_set(fh_field_group group, void *object, const char *name, const double *values,
                              uint32_t count);

/* The same for one setting of something in a world. Setting it is as setting all of them with that one changed. */
FH_API fh_result fh_character_get_field(const fh_world *world, fh_character_id character, const char *name,
                                        double *values, uint32_t count);
FH_API fh_result fh_character_set_field(fh_world *world, fh_character_id character, const char *name,
                                        const double *values, uint32_t count);
FH_API fh_result fh_mover_get_field(const fh_world *world, fh_mover_id mover, const char *name, double *values,
                                    uint32_t count);
FH_API fh_result fh_mover_set_field(fh_world *world, fh_mover_id mover, const char *name, const double *values,
                                    uint32_t count);
FH_API fh_result fh_collider_get_field(const fh_world *world, fh_collider_id collider, const char *name, double *values,
                                       uint32_t count);
FH_API fh_result fh_collider_set_field(fh_world *world, fh_collider_id collider, const char *name, const double *values,
                                       uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
