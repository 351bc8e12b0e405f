#include "arena.h"

#include <math.h>

static double width_for(uint32_t players) { return sqrt(AREA_PER_PLAYER * (players > 4 ? players : 4)); }

static void add_block(fh_world *world, uint64_t key, fh_pos center, fh_vec3 size) {
    fh_collider_def def = fh_default_collider_def();
    must(fh_shape_create_box(world, &(fh_box_def){.size = size}, &def.shape), world);
    def.key = key;
    def.position = center;
    def.fixed = key < ARENA_LIFT;
    must(fh_collider_create(world, &def, NULL), world);
}

fh_world *arena_create(uint32_t players) {
    fh_world *world = NULL;
    must(fh_world_create(NULL, &world), NULL);
    double half = width_for(players) / 2;
    float width = (float)(2 * half + 2);
    add_block(world, ARENA_FLOOR, (fh_pos){0, -0.5, 0}, (fh_vec3){width, 1, width});
    for (uint32_t side = 0; side < 2; side++) {
        double out = (side ? 1 : -1) * (half + 0.5);
        add_block(world, ARENA_WALLS + side, (fh_pos){out, 4, 0}, (fh_vec3){1, 8, width});
        add_block(world, ARENA_WALLS + 2 + side, (fh_pos){0, 4, out}, (fh_vec3){width, 8, 1});
    }
    add_block(world, ARENA_LIFT, (fh_pos){3, -1.4, 3}, (fh_vec3){3, 3, 3});
    add_block(world, ARENA_TURNTABLE, (fh_pos){-3, 0, -3}, (fh_vec3){3, 0.2F, 3});
    add_block(world, ARENA_FERRY, (fh_pos){0, 19.5, 100}, (fh_vec3){20, 1, 20});
    return world;
}

static void move(fh_world *world, uint64_t key, fh_pos position, double yaw) {
    fh_collider_id collider;
    if (fh_collider_find(world, key, &collider) == FH_OK) {
        must(fh_collider_move(world, collider, position, fh_quat_from_euler(0, yaw, 0)), world);
    }
}

void arena_move_machines(fh_world *world, uint32_t tick, void *context) {
    (void)context;
    double time = (double)tick / ARENA_TICK_RATE;
    move(world, ARENA_LIFT, (fh_pos){3, -0.4 - fh_cos(time), 3}, 0);
    move(world, ARENA_TURNTABLE, (fh_pos){-3, 0, -3}, 0.6 * time);
    move(world, ARENA_FERRY, (fh_pos){4 * fh_sin(0.7 * time), 19.5, 100}, 0.2 * time);
}

fh_character_id arena_spawn(fh_world *world, uint32_t index, uint32_t players) {
    uint32_t columns = (uint32_t)ceil(sqrt(players));
    uint32_t row = index / columns;
    double spacing = width_for(players) / columns;
    double start = (spacing - width_for(players)) / 2;
    fh_character_def def = fh_default_character_def();
    def.key = index + 1;
    def.position = (fh_pos){start + spacing * (index % columns), 2.2, start + spacing * row};
    fh_character_id character;
    must(fh_character_create(world, &def, &character), world);
    return character;
}

/* A hand is unsteady, so each tick turns by a different angle, and looks a little higher or lower. */
static void look_round(bot *b) {
    b->heading += b->turn * (0.5 + link_chance(&b->seed));
    b->pitch = 0.98 * b->pitch + 0.02 * (link_chance(&b->seed) - 0.5);
    b->input.facing = (fh_vec3){(float)fh_sin(b->heading), (float)b->pitch, (float)fh_cos(b->heading)};
}

fh_character_input bot_input(bot *b) {
    b->input.jump = false;
    if (b->ticks_left-- == 0) {
        b->ticks_left = (uint32_t)((0.5 + 1.5 * link_chance(&b->seed)) * ARENA_TICK_RATE);
        b->heading = 2 * FH_PI * link_chance(&b->seed);
        b->turn = b->turns ? (4 * link_chance(&b->seed) - 2) / ARENA_TICK_RATE : 0;
        b->stands = link_chance(&b->seed) < 0.15;
        b->input.sprint = link_chance(&b->seed) < 0.2;
        b->input.jump = link_chance(&b->seed) < 0.3;
    }
    if (b->turns) {
        look_round(b);
    }
    b->input.move = b->stands ? (fh_vec3){0, 0, 0} : (fh_vec3){(float)fh_sin(b->heading), 0, (float)fh_cos(b->heading)};
    return b->input;
}

double distance_between(fh_pos a, fh_pos b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

fh_pos position_in(const fh_world *world, uint64_t key) {
    fh_mover_id mover;
    fh_mover_state state;
    must(fh_mover_find(world, key, &mover), world);
    must(fh_mover_get_state(world, mover, &state), world);
    return state.position;
}
