/* How the calls round a step grow. Each row is the time of one job in a large world over that in a small one. */
#include "plaza.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define QUERY_COUNT 300

static void change_and_step_each(const plaza *p) {
    require(fh_world_begin_tick(p->world, BENCH_DT), p->world);
    for (uint32_t i = 0; i < p->count; i++) {
        fh_character_settings settings;
        fh_character_state state;
        require(fh_character_get_settings(p->world, p->crowd[i], &settings), NULL);
        require(fh_character_get_state(p->world, p->crowd[i], &state), NULL);
        settings.walk.speed += 0.01F;
        require(fh_character_set_settings(p->world, p->crowd[i], &settings), p->world);
        require(fh_character_teleport(p->world, p->crowd[i], state.position), p->world);
        require(fh_character_step(p->world, p->crowd[i], BENCH_DT), p->world);
    }
}

static double each_alone(uint32_t count) { return plaza_time(plaza_create(NULL, count), change_and_step_each) / count; }

static void read_trigger_events(const plaza *p) {
    fh_trigger_event *events = allocate(p->count, sizeof *events);
    uint32_t count = 0;
    require(fh_world_get_trigger_events(p->world, events, p->count, &count), NULL);
    free(events);
}

static double trigger_event(uint32_t count) {
    plaza p = plaza_create(NULL, count);
    fh_collider_def zone = plaza_box(&p, (fh_vec3){1900, 10, 1900});
    zone.settings.trigger = true;
    require(fh_collider_create(p.world, &zone, NULL), p.world);
    plaza_step(&p);
    return plaza_time(p, read_trigger_events) / count;
}

static void cast_and_fit(const plaza *p, float length) {
    uint64_t seed = 2;
    for (int i = 0; i < QUERY_COUNT; i++) {
        fh_capsule capsule = fh_default_capsule();
        capsule.feet.x = 20 * chance(&seed);
        capsule.feet.z = 20 * chance(&seed);
        capsule.feet.y = 1;
        fh_hit hit;
        bool fits = false;
        fh_ray ray = {capsule.feet, {-0.8F * length, -1.5F, -0.6F * length}, false};
        require(fh_world_cast_ray(p->world, &ray, NULL, &hit), NULL);
        require(fh_world_capsule_fits(p->world, &capsule, NULL, &fits), NULL);
    }
}

static void ask_nearby(const plaza *p) { cast_and_fit(p, 10); }
static void ask_afar(const plaza *p) { cast_and_fit(p, 1000); }
static double near_queries(uint32_t count) { return plaza_time(plaza_create(NULL, count), ask_nearby); }
static double far_queries(uint32_t count) { return plaza_time(plaza_create(NULL, count), ask_afar); }

static double with_giant(uint32_t times_as_large) {
    plaza p = plaza_create(NULL, 10000);
    fh_character_def def = fh_default_character_def();
    def.position = (fh_pos){900, 0.3, 900};
    def.settings.mover.radius *= (float)times_as_large;
    def.settings.mover.height *= (float)times_as_large;
    fh_character_id giant;
    require(fh_character_create(p.world, &def, &giant), p.world);
    return plaza_time(p, plaza_step);
}

static void step_for_a_second(const plaza *p) {
    for (int tick = 0; tick < 60; tick++) {
        plaza_step(p);
    }
}

static double survivors(uint32_t count) {
    plaza p = plaza_create(NULL, count);
    for (uint32_t i = 5; i < count - 5; i++) {
        require(fh_character_destroy(p.world, p.crowd[i]), p.world);
    }
    return plaza_time(p, step_for_a_second);
}

static void save_restore_and_hash(const plaza *p) {
    static char bytes[1 << 16];
    for (int tick = 0; tick < 10; tick++) {
        size_t size = 0;
        require(fh_world_save(p->world, bytes, sizeof bytes, &size), NULL);
        plaza_step(p);
        require(fh_world_restore(p->world, bytes, size), p->world);
        plaza_step(p);
        (void)fh_world_hash(p->world);
    }
}

static plaza among_posts(uint32_t count, bool fixed) {
    plaza p = plaza_create(NULL, 16);
    fh_collider_def post = plaza_box(&p, (fh_vec3){1, 2, 1});
    post.fixed = fixed;
    uint64_t seed = 3;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / 150;
        post.position = (fh_pos){20.0 + i % 150 * 5, 1, row * 5.0};
        chance(&seed);
        post.key = seed >> 2;
        require(fh_collider_create(p.world, &post, NULL), p.world);
    }
    return p;
}

static double rollback(uint32_t count) { return plaza_time(among_posts(count, true), save_restore_and_hash); }

static void overlap_all_posts(const plaza *p) {
    const uint32_t room = 10000;
    fh_overlap *overlaps = allocate(room, sizeof *overlaps);
    fh_box all = {.center = {0, 2, 0}, .rotation = fh_quat_identity(), .size = {4000, 1, 4000}};
    uint32_t count = 0;
    require(fh_world_overlap_box(p->world, &all, (fh_vec3){0, 1, 0}, NULL, overlaps, room, &count), NULL);
    free(overlaps);
}

static double overlap(uint32_t count) { return plaza_time(among_posts(count, true), overlap_all_posts) / count; }

static void replace_a_collider(const plaza *p) {
    fh_collider_def crate = plaza_box(p, (fh_vec3){1, 1, 1});
    for (int i = 0; i < QUERY_COUNT; i++) {
        fh_collider_id id;
        crate.position = (fh_pos){20.0 + i, 0.5, 2.5};
        require(fh_collider_create(p->world, &crate, &id), p->world);
        plaza_step(p);
        require(fh_collider_destroy(p->world, id), p->world);
    }
}

static double streaming(uint32_t count) { return plaza_time(among_posts(count, false), replace_a_collider); }

static void heap_up_and_step(const plaza *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        require(fh_character_teleport(p->world, p->crowd[i], (fh_pos){0, 0.01, 0}), p->world);
    }
    plaza_step(p);
}

static double heap(uint32_t count) { return plaza_time(plaza_create(NULL, count), heap_up_and_step) / count; }

/* A dome, 4 km wide. */
static double on_hull(uint32_t point_count) {
    plaza p = plaza_create(NULL, 16);
    fh_vec3 *points = allocate(point_count, sizeof *points);
    for (uint32_t i = 0; i < point_count; i++) {
        const float golden_angle = 2.39996F;
        float out = 2000 * sqrtf((float)i / (float)point_count);
        points[i] =
            (fh_vec3){out * cosf(golden_angle * (float)i), 50 - out * out * 1e-4F, out * sinf(golden_angle * (float)i)};
    }
    fh_hull_def hull = fh_default_hull_def();
    hull.points = points;
    hull.point_count = point_count;
    fh_collider_def dome = fh_default_collider_def();
    require(fh_shape_create_hull(p.world, &hull, &dome.shape), p.world);
    require(fh_collider_create(p.world, &dome, NULL), p.world);
    free(points);
    for (uint32_t i = 0; i < p.count; i++) {
        require(fh_character_teleport(p.world, p.crowd[i], (fh_pos){300 + 3.0 * i, 41, 0}), p.world);
    }
    step_for_a_second(&p);
    return plaza_time(p, step_for_a_second);
}

void measure_growth(void) {
    static const struct {
        const char *job;
        double (*cost)(uint32_t size);
        uint32_t small, large;
    } rows[] = {
        {"retune, teleport and step one, among characters", each_alone, 1000, 10000},
        {"read one trigger event, of events", trigger_event, 3000, 30000},
        {"a ray of 10 m and a fit, among characters", near_queries, 1000, 10000},
        {"a ray of 1 km and a fit, among characters", far_queries, 1000, 10000},
        {"a tick of 10,000, with a distant one of size", with_giant, 1, 33},
        {"a tick of the 10 that are left, of characters", survivors, 10, 100000},
        {"save, restore and hash, among fixed colliders", rollback, 20, 20000},
        {"one overlap of a box, of overlaps", overlap, 800, 8000},
        {"add a collider, tick and remove it, among colliders", streaming, 200, 20000},
        {"a tick on one hull, of points", on_hull, 100, 10000},
        {"a step in a heap at one spot, of characters", heap, 300, 3000},
    };
    printf("%-54s %8s %8s %7s\n", "the cost of a job", "from", "to", "ratio");
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        double small = rows[i].cost(rows[i].small);
        printf("%-54s %8u %8u %7.2f\n", rows[i].job, rows[i].small, rows[i].large, rows[i].cost(rows[i].large) / small);
    }
}
