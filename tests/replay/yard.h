/* Small worlds of boxes, built by key, for the tests of snapshots. */
#ifndef FOOTHOLD_TESTS_YARD_H
#define FOOTHOLD_TESTS_YARD_H

#include "../library/testing.h"

#include <string.h>

#define YARD_DT (1.0F / 60)

typedef struct snapshot {
    uint8_t bytes[1 << 16];
    size_t size;
} snapshot;

static inline fh_world *new_world(void) {
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    return world;
}

static inline fh_collider_def box_def(fh_world *world, uint64_t key, fh_pos center, fh_vec3 size) {
    fh_collider_def def = fh_default_collider_def();
    def.key = key;
    def.position = center;
    assert_ok(fh_shape_create_box(world, &(fh_box_def){{0, 0, 0}, size}, &def.shape));
    return def;
}

static inline fh_collider_id add_collider(fh_world *world, fh_collider_def def) {
    fh_collider_id id;
    assert_ok(fh_collider_create(world, &def, &id));
    return id;
}

/* Its top is at 0. */
static inline fh_collider_def floor_def(fh_world *world, uint64_t key) {
    return box_def(world, key, (fh_pos){0, -0.5, 0}, (fh_vec3){40, 1, 40});
}

/* Its near face is at x = 1. */
static inline fh_collider_def wall_def(fh_world *world, uint64_t key) {
    return box_def(world, key, (fh_pos){1.5, 2, 0}, (fh_vec3){1, 4, 40});
}

static inline fh_collider_def trigger_def(fh_world *world, uint64_t key) {
    fh_collider_def def = box_def(world, key, (fh_pos){0, 0, 0}, (fh_vec3){30, 9, 30});
    def.settings.trigger = true;
    return def;
}

static inline fh_character_id add_character(fh_world *world, uint64_t key, fh_pos position) {
    fh_character_def def = fh_default_character_def();
    fh_character_id id;
    def.key = key;
    def.position = position;
    assert_ok(fh_character_create(world, &def, &id));
    return id;
}

static inline void walk(fh_world *world, fh_character_id id, float x, float z) {
    assert_ok(fh_character_set_input(world, id, &(fh_character_input){.move = {x, 0, z}}));
}

static inline void run(fh_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(fh_world_step(world, YARD_DT));
    }
}

static inline fh_character_state state_of(const fh_world *world, fh_character_id id) {
    fh_character_state state;
    assert_ok(fh_character_get_state(world, id, &state));
    return state;
}

static inline fh_character_events events_of(const fh_world *world, fh_character_id id) {
    fh_character_events events;
    assert_ok(fh_character_get_events(world, id, &events));
    return events;
}

static inline uint64_t key_of(const fh_world *world, fh_collider_id id) {
    fh_collider_state state;
    assert_ok(fh_collider_get_state(world, id, &state));
    return state.key;
}

static inline void save_world(const fh_world *world, snapshot *to) {
    assert_ok(fh_world_save(world, to->bytes, sizeof to->bytes, &to->size));
}

static inline void save_character(const fh_world *world, fh_character_id id, snapshot *to) {
    assert_ok(fh_character_save(world, id, to->bytes, FH_CHARACTER_SNAPSHOT_BUDGET, &to->size));
}

static inline void restore_world(fh_world *world, const snapshot *from) {
    assert_ok(fh_world_restore(world, from->bytes, from->size));
}

static inline void expect_refusal(fh_world *world, fh_result result, const char *why, uint64_t hash) {
    assert_string_equal(fh_result_name(result), "FH_ERROR_BAD_SNAPSHOT");
    if (!strstr(fh_world_error(world), why)) {
        fail_msg("\"%s\" does not say \"%s\"", fh_world_error(world), why);
    }
    assert_int_equal(fh_world_hash(world), hash);
}

/* A value near the default that is not the default. One that is `round` has at most two decimals. */
static inline double other_value(const fh_field *field, uint32_t part, bool round) {
    double usual = field->default_values[part % COUNT_OF(field->default_values)];
    double step = field->type < FH_FIELD_FLOAT ? 1 : round ? 0.02 : 0.0123456;
    usual = field->type < FH_FIELD_FLOAT ? floor(usual) : round ? floor(usual * 100 + 0.5) / 100 : usual;
    double value = usual + step <= field->highest ? usual + step : usual - step;
    return field->type == FH_FIELD_FLOAT ? (double)(float)value : value;
}

#define MOST_FIELD_VALUES 256

static inline void change_field(fh_field_group group, void *object, const fh_field *field, bool round) {
    double values[MOST_FIELD_VALUES];
    for (uint32_t part = 0; part < field->count; part++) {
        values[part] = other_value(field, part, round);
    }
    assert_ok(fh_field_set(group, object, field->name, values, field->count));
}

static inline void change_every_field(fh_field_group group, void *object, bool round) {
    fh_field field;
    for (uint32_t i = 0; fh_field_at(group, i, &field) == FH_OK; i++) {
        change_field(group, object, &field, round);
    }
}

#endif
