/* Any sequence of calls: a refused one changes nothing, states stay finite, and the world's snapshot restores. */
#include "feed.h"

#define SLOTS 4
#define MOST_CALLS 80
#define MOST_POINTS 12
#define SNAPSHOT_ROOM 65536

/* Its ids go stale as things are destroyed, and are used all the same. */
typedef struct program {
    feed from;
    fh_world *world;
    fh_shape_id shapes[SLOTS];
    fh_collider_id colliders[SLOTS];
    fh_character_id characters[SLOTS];
} program;

#define ANY(list) (p->list[feed_byte(&p->from) % SLOTS])

static fh_result create_shape(program *p) {
    fh_shape_id *shape = &ANY(shapes);
    fh_vec3 points[MOST_POINTS] = {{0, 0, 0}};
    uint32_t count = 3 * (feed_byte(&p->from) % (MOST_POINTS / 3) + 1U);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = feed_vector(&p->from);
    }
    switch (feed_byte(&p->from) % 4) {
    case FH_SHAPE_MESH:
        return fh_shape_create_mesh(
            p->world, &(fh_mesh_def){.vertices = points, .vertex_count = count, .vertex_stride = sizeof *points},
            shape);
    case FH_SHAPE_HULL:
        return fh_shape_create_hull(p->world, &(fh_hull_def){points, count, sizeof *points}, shape);
    case FH_SHAPE_BOX:
        return fh_shape_create_box(p->world, &(fh_box_def){points[0], points[1]}, shape);
    default: {
        float heights[3 * MOST_POINTS];
        memcpy(heights, points, sizeof heights);
        fh_height_field_def field = {heights, 3, count, 1, feed_float(&p->from), NULL, NULL};
        return fh_shape_create_height_field(p->world, &field, shape);
    }
    }
}

static fh_result create_collider(program *p) {
    fh_collider_def def = fh_default_collider_def();
    def.shape = ANY(shapes);
    def.position = feed_place(&p->from);
    def.rotation = feed_rotation(&p->from);
    return fh_collider_create(p->world, &def, &ANY(colliders));
}

static fh_result change_collider(program *p) {
    fh_collider_id collider = ANY(colliders);
    fh_collider_settings settings = fh_default_collider_def().settings;
    fh_collider_get_settings(p->world, collider, &settings);
    uint8_t bits = feed_byte(&p->from);
    settings.enabled = !(bits & 1);
    settings.trigger = bits & 2;
    settings.surface.one_way = bits & 4;
    settings.surface.standable = !(bits & 8);
    settings.volume = settings.trigger ? (fh_volume)(feed_byte(&p->from) % 3) : FH_VOLUME_PLAIN;
    settings.scale = bits & 16 ? feed_vector(&p->from) : settings.scale;
    settings.surface.conveyor = bits & 32 ? feed_vector(&p->from) : settings.surface.conveyor;
    settings.surface.launch = bits & 64 ? feed_vector(&p->from) : settings.surface.launch;
    settings.surface.grip = bits & 128 ? feed_float(&p->from) : settings.surface.grip;
    return fh_collider_set_settings(p->world, collider, &settings);
}

static fh_result place_collider(program *p) {
    fh_collider_id collider = ANY(colliders);
    fh_pos position = feed_place(&p->from);
    fh_quat rotation = feed_rotation(&p->from);
    return (feed_bool(&p->from) ? fh_collider_teleport : fh_collider_move)(p->world, collider, position, rotation);
}

static fh_result create_character(program *p) {
    fh_character_def def = fh_default_character_def();
    def.position = feed_place(&p->from);
    return fh_character_create(p->world, &def, &ANY(characters));
}

static fh_result change_character(program *p) {
    fh_character_id character = ANY(characters);
    fh_character_settings s = fh_default_character_def().settings;
    fh_character_get_settings(p->world, character, &s);
    float *numbers[] = {&s.mover.radius,       &s.mover.height,        &s.mover.crouch_scale,  &s.mover.max_slope,
                        &s.mover.step_height,  &s.mover.snap_distance, &s.walk.speed,          &s.walk.response_time,
                        &s.walk.slope_drag,    &s.walk.max_speed,      &s.walk.turn_speed,     &s.walk.knockback_time,
                        &s.air.gravity,        &s.air.max_fall_speed,  &s.air.response_time,   &s.jump.speed,
                        &s.climb.speed,        &s.swim.speed,          &s.swim.response_time,  &s.fly.speed,
                        &s.animation.run_time, &s.animation.jump_time, &s.animation.fall_time, &s.swim.float_speed};
    bool *switches[] = {&s.mover.flat_footed, &s.mover.collide_movers,       &s.mover.soft_contact,
                        &s.mover.puppet,      &s.walk.ledge_guard,           &s.air.wall_stop,
                        &s.respawn.enabled,   &s.animation.run_follows_speed};
    float *number = numbers[feed_byte(&p->from) % (sizeof numbers / sizeof *numbers)];
    *number = feed_float(&p->from);
    bool *flipped = switches[feed_byte(&p->from) % (sizeof switches / sizeof *switches)];
    *flipped = !*flipped;
    return fh_character_set_settings(p->world, character, &s);
}

static fh_result steer_character(program *p) {
    fh_character_input input = fh_default_character_input();
    uint8_t bits = feed_byte(&p->from);
    input.move = feed_vector(&p->from);
    input.jump = bits & 1;
    input.crouch = bits & 2;
    input.sprint = bits & 4;
    input.drop_through = bits & 8;
    input.fly = bits & 16;
    input.facing = bits & 32 ? feed_vector(&p->from) : input.facing;
    input.root_motion = (fh_root_motion)(bits >> 6);
    input.root_displacement = bits >> 6 ? feed_vector(&p->from) : input.root_displacement;
    return fh_character_set_input(p->world, ANY(characters), &input);
}

static fh_result disturb_character(program *p) {
    fh_character_id character = ANY(characters);
    fh_vec3 vector = feed_vector(&p->from);
    fh_mover_id mover = {0, 0};
    fh_character_get_mover(p->world, character, &mover);
    switch (feed_byte(&p->from) % 6) {
    case 0:
        return fh_character_teleport(p->world, character, (fh_pos){vector.x, vector.y, vector.z});
    case 1:
        return fh_character_set_velocity(p->world, character, vector);
    case 2:
        return fh_character_add_impulse(p->world, character, vector);
    case 3:
        return fh_character_set_up(p->world, character, vector);
    case 4:
        return fh_character_step(p->world, character, vector.x);
    default:
        return fh_mover_move(p->world, mover, &(fh_move){.displacement = vector}, NULL);
    }
}

static fh_result destroy_something(program *p) {
    uint8_t kind = feed_byte(&p->from) % 3;
    return kind == 0   ? fh_shape_destroy(p->world, ANY(shapes))
           : kind == 1 ? fh_collider_destroy(p->world, ANY(colliders))
                       : fh_character_destroy(p->world, ANY(characters));
}

static fh_result ask(program *p) {
    fh_capsule capsule = fh_default_capsule();
    capsule.feet = feed_place(&p->from);
    fh_vec3 path = feed_vector(&p->from);
    fh_box box = {capsule.feet, feed_rotation(&p->from), path};
    fh_hit hits[SLOTS];
    fh_overlap overlaps[SLOTS];
    uint32_t count = 0;
    switch (feed_byte(&p->from) % 5) {
    case 0:
        return fh_world_cast_ray_all(p->world, &(fh_ray){capsule.feet, path, false}, NULL, hits, SLOTS, &count);
    case 1:
        return fh_world_cast_capsule(p->world, &capsule, path, NULL, hits);
    case 2:
        return fh_world_overlap_box(p->world, &box, capsule.up, NULL, overlaps, SLOTS, &count);
    case 3:
        return fh_world_overlap_capsule(p->world, &capsule, NULL, overlaps, SLOTS, &count);
    default:
        return fh_world_find_room(p->world, &capsule, path.x, NULL, &box.center);
    }
}

static fh_result step(program *p) { return fh_world_step(p->world, 1.0F / 30); }
static fh_result step_oddly(program *p) { return fh_world_step(p->world, feed_float(&p->from)); }

static fh_result save_and_restore(program *p) {
    static uint8_t bytes[SNAPSHOT_ROOM];
    size_t size = 0;
    uint64_t before = fh_world_hash(p->world);
    REQUIRE(fh_world_save(p->world, bytes, sizeof bytes, &size) == FH_OK);
    fh_world_step(p->world, 1.0F / 30);
    uint64_t after = fh_world_hash(p->world);
    REQUIRE(fh_world_restore(p->world, bytes, size) == FH_OK && fh_world_hash(p->world) == before);
    fh_world_step(p->world, 1.0F / 30);
    REQUIRE(fh_world_hash(p->world) == after);
    return FH_OK;
}

static void begin(program *p) {
    fh_collider_def floor = fh_default_collider_def();
    fh_character_def hero = fh_default_character_def();
    REQUIRE(fh_world_create(NULL, &p->world) == FH_OK);
    REQUIRE(fh_shape_create_box(p->world, &(fh_box_def){{0, -1, 0}, {6, 2, 6}}, &p->shapes[0]) == FH_OK);
    floor.shape = p->shapes[0];
    REQUIRE(fh_collider_create(p->world, &floor, &p->colliders[0]) == FH_OK);
    REQUIRE(fh_character_create(p->world, &hero, &p->characters[0]) == FH_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static fh_result (*const calls[])(program *) = {step,
                                                    step_oddly,
                                                    create_shape,
                                                    create_collider,
                                                    change_collider,
                                                    place_collider,
                                                    create_character,
                                                    change_character,
                                                    steer_character,
                                                    disturb_character,
                                                    destroy_something,
                                                    ask,
                                                    save_and_restore};
    program p = {.from = {data, size}};
    begin(&p);
    for (int i = 0; i < MOST_CALLS && p.from.left > 0; i++) {
        uint64_t hash = fh_world_hash(p.world);
        fh_result result = calls[feed_byte(&p.from) % (sizeof calls / sizeof *calls)](&p);
        REQUIRE(result == FH_OK || fh_world_hash(p.world) == hash);
        for (int k = 0; k < SLOTS; k++) {
            require_finite(p.world, p.characters[k]);
        }
    }
    fh_world_destroy(p.world);
    return 0;
}
