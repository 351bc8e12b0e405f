#include "contender.h"

#include "sim/threads.h"

#include <stdlib.h>

#define BOXES_PER_MOVING_BOX 10

typedef struct moving_box {
    fh_collider_id id;
    fh_pos home;
} moving_box;

typedef struct entrant {
    fh_world *world;
    struct thread_pool *pool;
    fh_character_id *walkers;
    moving_box *boxes;
    uint32_t moving_count, tick;
    const platform_pose *poses;
    fh_collider_id *platforms;
    uint32_t platform_count;
} entrant;

static void strew_boxes(entrant *self, const contest *rules) {
    fh_box_def box = fh_default_box_def();
    fh_collider_def def = fh_default_collider_def();
    require(fh_shape_create_box(self->world, &box, &def.shape), self->world);
    self->boxes = allocate(rules->box_count, sizeof *self->boxes);
    uint64_t seed = 2;
    for (uint32_t i = 0; i < rules->box_count; i++) {
        def.position.x = (2 * chance(&seed) - 1) * rules->ground->half_width;
        def.position.z = (2 * chance(&seed) - 1) * rules->ground->half_width;
        def.settings.scale.y = 0.2F + 3 * chance(&seed);
        moving_box *next = &self->boxes[self->moving_count];
        next->home = def.position;
        require(fh_collider_create(self->world, &def, &next->id), self->world);
        self->moving_count += i % BOXES_PER_MOVING_BOX == 0;
    }
}

static void add_platforms(entrant *self, const contest *rules) {
    fh_box_def box = fh_default_box_def();
    box.size = (fh_vec3)BENCH_PLATFORM_SIZE;
    fh_collider_def def = fh_default_collider_def();
    require(fh_shape_create_box(self->world, &box, &def.shape), self->world);
    self->poses = rules->platforms;
    self->platform_count = rules->platforms ? rules->walker_count : 0;
    self->platforms = allocate(self->platform_count, sizeof *self->platforms);
    for (uint32_t i = 0; i < self->platform_count; i++) {
        def.position = self->poses[i].position;
        def.rotation = self->poses[i].rotation;
        require(fh_collider_create(self->world, &def, &self->platforms[i]), self->world);
    }
}

static void *create(const contest *rules) {
    entrant *self = allocate(1, sizeof *self);
    fh_world_def world = fh_default_world_def();
    if (rules->threads > 1) {
        world.worker_count = rules->threads;
        world.parallel_for = thread_pool_run;
        world.parallel_context = self->pool = thread_pool_create(rules->threads);
        require(self->pool ? FH_OK : FH_ERROR_OUT_OF_MEMORY, NULL);
    }
    require(fh_world_create(&world, &self->world), NULL);
    fh_collider_def ground = fh_default_collider_def();
    ground.shape = level_shape(rules->ground, self->world);
    require(fh_collider_create(self->world, &ground, NULL), self->world);
    strew_boxes(self, rules);
    add_platforms(self, rules);

    fh_character_def def = fh_default_character_def();
    def.settings.mover.collide_movers = rules->crowd;
    def.settings.walk.speed = BENCH_SPEED;
    def.settings.walk.slope_drag = def.settings.walk.response_time = def.settings.air.response_time = 0;
    def.settings.jump.speed = BENCH_JUMP_SPEED;
    def.settings.jump.coyote_time = def.settings.jump.buffer_time = 0;
    def.settings.respawn.enabled = true;
    def.settings.respawn.kill_height = rules->ground->lowest - BENCH_KILL_DEPTH;
    self->walkers = allocate(rules->walker_count, sizeof *self->walkers);
    for (uint32_t i = 0; i < rules->walker_count; i++) {
        def.position = rules->spawns[i];
        require(fh_character_create(self->world, &def, &self->walkers[i]), self->world);
    }
    require(fh_world_settle(self->world), self->world);
    return self;
}

static void steer(void *context, uint32_t walker, float x, float z, bool jump) {
    const entrant *self = context;
    fh_character_input input = fh_default_character_input();
    input.move = (fh_vec3){x, 0, z};
    input.jump = jump;
    require(fh_character_set_input(self->world, self->walkers[walker], &input), self->world);
}

static void move_colliders(entrant *self) {
    double offset = fh_sin(++self->tick * (double)BENCH_DT);
    for (uint32_t i = 0; i < self->moving_count; i++) {
        fh_pos at = self->boxes[i].home;
        at.x += offset;
        require(fh_collider_move(self->world, self->boxes[i].id, at, fh_quat_identity()), self->world);
    }
    for (uint32_t i = 0; i < self->platform_count; i++) {
        const platform_pose *next = &self->poses[self->tick * self->platform_count + i];
        require(fh_collider_move(self->world, self->platforms[i], next->position, next->rotation), self->world);
    }
}

static void tick(void *context) {
    entrant *self = context;
    move_colliders(self);
    require(fh_world_step(self->world, BENCH_DT), self->world);
}

static void begin_tick(void *context) {
    entrant *self = context;
    move_colliders(self);
    require(fh_world_begin_tick(self->world, BENCH_DT), self->world);
}

static void step(void *context, uint32_t walker) {
    const entrant *self = context;
    require(fh_character_step(self->world, self->walkers[walker], BENCH_DT), self->world);
}

static fh_pos position(void *context, uint32_t walker) {
    const entrant *self = context;
    fh_character_state state;
    require(fh_character_get_state(self->world, self->walkers[walker], &state), NULL);
    return state.position;
}

static void destroy(void *context) {
    entrant *self = context;
    fh_world_destroy(self->world);
    if (self->pool) {
        thread_pool_destroy(self->pool);
    }
    free(self->walkers);
    free(self->boxes);
    free(self->platforms);
    free(self);
}

const contender *foothold_contender(void) {
    static const contender functions = {create, steer, tick, begin_tick, step, position, destroy};
    return &functions;
}

#ifndef BENCH_HAS_JOLT
const contender *jolt_contender(void) { return NULL; }
#endif
