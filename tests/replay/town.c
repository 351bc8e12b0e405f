#include "town.h"

#include "../library/chance.h"

#include <stdio.h>
#include <stdlib.h>

#define FIELD_SAMPLES 41
#define STAIR_COUNT 8
#define RUBBLE_COUNT 12
#define PERSON_KEYS 1000
#define TICKS_PER_DECISION 45

enum piece {
    GROUND,
    WALL_EAST,
    WALL_WEST,
    WALL_NORTH,
    WALL_SOUTH,
    TOWER,
    LADDER,
    POND,
    SEESAW,
    WOBBLER,
    PRESS,
    PLINTH,
    RAM,
    BELT,
    SHELF,
    PAD,
    GATE,
    STAIRS,
    RUBBLE = STAIRS + STAIR_COUNT,
    PIECE_COUNT = RUBBLE + RUBBLE_COUNT
};

static const struct box_place {
    fh_pos center;
    fh_vec3 size;
} PLACES[STAIRS] = {
    [GROUND] = {{-10, 0, -10}, {1, 1, 1}},      [WALL_EAST] = {{10, 9, 0}, {1, 20, 22}},
    [WALL_WEST] = {{-10, 9, 0}, {1, 20, 22}},   [WALL_NORTH] = {{0, 9, -10}, {22, 20, 1}},
    [WALL_SOUTH] = {{0, 9, 10}, {22, 20, 1}},   [TOWER] = {{0, 1.5, -8}, {6, 3, 3}},
    [LADDER] = {{0, 1.5, -6.45}, {6, 3, 0.1F}}, [POND] = {{-7, 1, 7}, {5, 2.4F, 5}},
    [SEESAW] = {{5, 0.5, 5}, {6, 0.2F, 3}},     [WOBBLER] = {{-5, 0.4, -1}, {4, 0.2F, 4}},
    [PRESS] = {{0, 3, 5}, {3, 1, 3}},           [PLINTH] = {{0, 0, 5}, {3, 0.6F, 3}},
    [RAM] = {{7, 1.5, 0}, {1, 3, 2}},           [BELT] = {{0, 0, 1}, {6, 0.6F, 1.5F}},
    [SHELF] = {{-7, 1.5, -7}, {4, 0.2F, 4}},    [PAD] = {{8, 0, 8.5}, {1.5F, 0.6F, 1.5F}},
    [GATE] = {{0, 2, -2}, {18, 4, 0.5F}},
};

void town_require(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        (void)fprintf(stderr, "%s: %s\n", fh_result_name(result), fh_world_error(world));
        abort();
    }
}

static fh_shape_id create_shape(fh_world *world, int piece, uint64_t *seed) {
    fh_shape_id shape;
    if (piece == GROUND) {
        float heights[FIELD_SAMPLES * FIELD_SAMPLES];
        for (int i = 0; i < FIELD_SAMPLES * FIELD_SAMPLES; i++) {
            heights[i] = random_between(seed, 0, 0.2F);
        }
        fh_height_field_def def = {heights, FIELD_SAMPLES, FIELD_SAMPLES, 0.5F, 0.5F, NULL, NULL};
        town_require(fh_shape_create_height_field(world, &def, &shape), world);
    } else if (piece >= RUBBLE) {
        fh_vec3 points[30];
        for (int i = 0; i < 30; i++) {
            points[i] = random_vector(seed, 0.5F);
        }
        fh_mesh_def mesh = fh_default_mesh_def();
        mesh.vertices = points;
        mesh.vertex_count = 30;
        town_require(piece % 2 ? fh_shape_create_mesh(world, &mesh, &shape)
                               : fh_shape_create_hull(world, &(fh_hull_def){points, 30, sizeof(fh_vec3)}, &shape),
                     world);
    } else {
        fh_box_def def = fh_default_box_def();
        town_require(fh_shape_create_box(world, &def, &shape), world);
    }
    return shape;
}

static void create_piece(fh_world *world, int piece) {
    uint64_t seed = 77 + (uint64_t)piece * 1000003;
    fh_collider_def def = fh_default_collider_def();
    def.shape = create_shape(world, piece, &seed);
    def.key = (uint64_t)piece;
    if (piece < STAIRS) {
        def.position = PLACES[piece].center;
        def.settings.scale = PLACES[piece].size;
    } else if (piece < RUBBLE) {
        def.position = (fh_pos){4 + 0.4 * (piece - STAIRS), 0, -5};
        def.settings.scale = (fh_vec3){0.4F, 0.4F * (float)(piece - STAIRS + 2), 3};
    } else {
        fh_vec3 place = random_vector(&seed, 8);
        def.position = (fh_pos){place.x, 0, place.z};
        def.rotation = random_rotation(&seed);
        def.settings.scale = (fh_vec3){-1.5F, 1, 0.8F};
    }
    def.settings.trigger = piece == LADDER || piece == POND || piece == GATE;
    def.settings.volume = piece == LADDER ? FH_VOLUME_LADDER : piece == POND ? FH_VOLUME_WATER : FH_VOLUME_PLAIN;
    def.settings.surface.conveyor.x = piece == BELT ? 2 : 0;
    def.settings.surface.grip = piece == WOBBLER ? 0.2F : 1;
    def.settings.surface.launch.y = piece == PAD ? 14 : 0;
    def.settings.surface.one_way = piece == SHELF;
    town_require(fh_collider_create(world, &def, NULL), world);
}

static void create_person(fh_world *world, int person) {
    int row = person / 8;
    fh_character_def def = fh_default_character_def();
    def.key = PERSON_KEYS + (uint64_t)person;
    def.position = (fh_pos){person % 8 * 2.2 - 8, 4.5, row * 2.2 - 8};
    def.yaw = (float)person;
    def.settings.jump.speed = 9;
    def.settings.jump.cut = 0.5F;
    def.settings.jump.air_jumps = person % 5 == 0;
    def.settings.mover.soft_contact = person % 7 == 0;
    def.settings.mover.flat_footed = person % 4 == 0;
    def.settings.walk.ledge_guard = person % 9 == 0;
    def.settings.walk.turn_speed = person % 2 ? 9 : 0;
    def.settings.mover.up.x = person % 10 == 3 ? 0.1F : 0;
    fh_character_id id;
    town_require(fh_character_create(world, &def, &id), world);
}

fh_world *town_create(const fh_world_def *def, bool backward) {
    fh_world *world = NULL;
    town_require(fh_world_create(def, &world), NULL);
    for (int i = 0; i < PIECE_COUNT + TOWN_PEOPLE; i++) {
        int item = backward ? PIECE_COUNT + TOWN_PEOPLE - 1 - i : i;
        if (item < PIECE_COUNT) {
            create_piece(world, item);
        } else {
            create_person(world, item - PIECE_COUNT);
        }
    }
    return world;
}

fh_character_id town_person(const fh_world *world, int person) {
    fh_character_id id;
    town_require(fh_character_find(world, PERSON_KEYS + (uint64_t)person, &id), world);
    return id;
}

static void move_piece(fh_world *world, int piece, double dx, double dy, fh_quat rotation) {
    fh_collider_id id;
    fh_pos at = PLACES[piece].center;
    town_require(fh_collider_find(world, (uint64_t)piece, &id), world);
    town_require(fh_collider_move(world, id, (fh_pos){at.x + dx, at.y + dy, at.z}, rotation), world);
}

static void decide(fh_world *world, int person, int tick) {
    fh_character_id id = town_person(world, person);
    uint64_t seed = (uint64_t)person * 7919 + (uint64_t)tick * 104729;
    seed *= random_bits(&seed);
    uint32_t dice = random_bits(&seed);
    fh_character_input input = fh_default_character_input();
    input.move = dice % 6 ? random_vector(&seed, 1.5F) : input.move;
    input.jump = dice / 6 % 5 == 0;
    input.crouch = dice / 30 % 6 == 0;
    input.sprint = dice / 180 % 4 == 0;
    input.drop_through = dice / 720 % 8 == 0;
    input.fly = dice / 5760 % 40 == 0;
    town_require(fh_character_set_input(world, id, &input), world);
    if (random_bits(&seed) % 20 == 0) {
        town_require(fh_character_add_impulse(world, id, random_vector(&seed, 6)), world);
    }
    if (random_bits(&seed) % 20 == 0) {
        fh_character_settings settings;
        town_require(fh_character_get_settings(world, id, &settings), world);
        settings.walk.speed = random_between(&seed, 2, 7);
        settings.mover.height = random_between(&seed, 1.4F, 2);
        town_require(fh_character_set_settings(world, id, &settings), world);
    }
}

void town_prepare(fh_world *world, int tick) {
    double time = tick / 60.0;
    move_piece(world, SEESAW, 0, 0, fh_quat_from_euler(0, 0, 0.4 * fh_sin(time)));
    move_piece(world, WOBBLER, fh_sin(time / 2), 0, fh_quat_from_euler(0.15 * fh_sin(time * 1.3), time, 0));
    move_piece(world, PRESS, 0, 1.4 * (fh_cos(time * 1.5) - 1) / 1.5, fh_quat_identity());
    move_piece(world, RAM, 1.8 * fh_sin(time), 0, fh_quat_identity());
    for (int person = 0; person < TOWN_PEOPLE; person++) {
        if ((tick + person) % TICKS_PER_DECISION == 0) {
            decide(world, person, tick);
        }
    }
}

void town_run(fh_world *world, int from, int to) {
    for (int tick = from + 1; tick <= to; tick++) {
        town_prepare(world, tick);
        town_require(fh_world_step(world, TOWN_DT), world);
    }
}

static uint64_t fold(uint64_t hash, uint64_t word) { return (hash ^ word) * 0x100000001B3ULL; }

uint64_t town_hash_events(const fh_world *world, uint64_t hash) {
    for (int person = 0; person < TOWN_PEOPLE; person++) {
        fh_character_events events;
        town_require(fh_character_get_events(world, town_person(world, person), &events), world);
        hash = fold(fold(hash, events.flags), events.contact_count);
        for (uint32_t i = 0; i < events.contact_count; i++) {
            hash = fold(fold(hash, events.contacts[i].triangle), (uint64_t)(events.contacts[i].closing_speed * 1e6F));
        }
    }
    return hash;
}
