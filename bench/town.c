/* Levels like a real game's, in which much moves: a town with doors, lifts and loose props, and a ship with its crew.
 */
#include "heat.h"
#include "plaza.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PEOPLE 100U
#define HOUSES_IN_A_ROW 5U
#define HOUSE_SPACING 12.0 /* m */
#define PROPS 200U
#define MOST_PARTS 512U
#define TICKS 600
#define ROUNDS 4
#define TICKS_PER_HEADING 45

typedef enum part_kind {
    SCENERY,
    DOOR,
    LIFT,
    PROP
} part_kind;

typedef struct part {
    fh_collider_id id;
    fh_pos home;
    part_kind kind;
} part;

typedef struct town {
    plaza place;
    part parts[MOST_PARTS];
    uint32_t part_count;
} town;

static void add_part(town *t, part_kind kind, fh_pos at, fh_vec3 size) {
    fh_collider_def def = plaza_box(&t->place, size);
    part *added = &t->parts[t->part_count++];
    def.position = at;
    *added = (part){.home = at, .kind = kind};
    require(fh_collider_create(t->place.world, &def, &added->id), t->place.world);
}

static void build_town(town *t) {
    const double half_width = HOUSES_IN_A_ROW * HOUSE_SPACING / 2;
    add_part(t, SCENERY, (fh_pos){0, -0.5, 0}, (fh_vec3){200, 1, 200});
    for (uint32_t i = 0; i < HOUSES_IN_A_ROW * HOUSES_IN_A_ROW; i++) {
        uint32_t row = i / HOUSES_IN_A_ROW;
        double x = (i % HOUSES_IN_A_ROW + 0.5) * HOUSE_SPACING - half_width;
        double z = (row + 0.5) * HOUSE_SPACING - half_width;
        add_part(t, SCENERY, (fh_pos){x - 3, 1.5, z}, (fh_vec3){0.3F, 3, 6});
        add_part(t, SCENERY, (fh_pos){x + 3, 1.5, z}, (fh_vec3){0.3F, 3, 6});
        add_part(t, SCENERY, (fh_pos){x, 1.5, z - 3}, (fh_vec3){6, 3, 0.3F});
        add_part(t, SCENERY, (fh_pos){x - 1, 1.5, z + 3}, (fh_vec3){4, 3, 0.3F});
        add_part(t, DOOR, (fh_pos){x + 2, 1.5, z + 3.3}, (fh_vec3){2, 3, 0.1F});
        add_part(t, LIFT, (fh_pos){x + 4.5, 0, z}, (fh_vec3){2, 0.2F, 2});
    }
    uint64_t seed = 4;
    for (uint32_t i = 0; i < PROPS; i++) {
        double x = (2 * chance(&seed) - 1) * half_width;
        add_part(t, PROP, (fh_pos){x, 0.3, (2 * chance(&seed) - 1) * half_width}, (fh_vec3){0.6F, 0.6F, 0.6F});
    }
}

static void build_ship(town *t) {
    add_part(t, SCENERY, (fh_pos){0, -0.5, 0}, (fh_vec3){60, 1, 30});
    for (int side = -1; side <= 1; side += 2) {
        add_part(t, SCENERY, (fh_pos){30.0 * side, 0.6, 0}, (fh_vec3){0.2F, 1.2F, 30});
        add_part(t, SCENERY, (fh_pos){0, 0.6, 15.0 * side}, (fh_vec3){60, 1.2F, 0.2F});
        add_part(t, SCENERY, (fh_pos){20.0 * side, 1.5, 0}, (fh_vec3){6, 3, 6});
    }
}

static void run_machines(const town *t, double time) {
    fh_quat spin = fh_quat_from_euler(0, time, 0);
    for (uint32_t i = 0; i < t->part_count; i++) {
        const part *p = &t->parts[i];
        double swing = fh_sin(time + i);
        fh_pos at = {p->home.x + (p->kind == DOOR   ? -1 - swing
                                  : p->kind == PROP ? swing
                                                    : 0),
                     p->home.y + (p->kind == LIFT ? 1.5 + 1.5 * swing : 0), p->home.z};
        if (p->kind != SCENERY) {
            fh_quat turn = p->kind == PROP ? spin : fh_quat_identity();
            require(fh_collider_move(t->place.world, p->id, at, turn), t->place.world);
        }
    }
}

/* Ahead at 5 m/s, and slowly round. */
static void sail(const town *t, double time) {
    fh_quat heading = fh_quat_from_euler(0, 0.02 * time, 0);
    for (uint32_t i = 0; i < t->part_count; i++) {
        const part *p = &t->parts[i];
        fh_vec3 arm = fh_quat_rotate(heading, (fh_vec3){(float)p->home.x, (float)p->home.y, (float)p->home.z});
        require(fh_collider_move(t->place.world, p->id, (fh_pos){5 * time + arm.x, arm.y, arm.z}, heading),
                t->place.world);
    }
}

static void add_people(town *t) {
    t->place.crowd = allocate(PEOPLE, sizeof *t->place.crowd);
    for (uint32_t i = 0; i < PEOPLE; i++) {
        uint32_t row = i / 10;
        fh_character_def def = fh_default_character_def();
        def.position = (fh_pos){2.6 * (i % 10) - 12, 0.01, 2.6 * row - 12};
        require(fh_character_create(t->place.world, &def, &t->place.crowd[i]), t->place.world);
    }
}

static void steer_people(const town *t, int tick, uint64_t *seed) {
    for (uint32_t i = (uint32_t)tick % TICKS_PER_HEADING; i < PEOPLE; i += TICKS_PER_HEADING) {
        float heading = 2 * (float)FH_PI * chance(seed);
        fh_character_input input = {.move = {cosf(heading), 0, sinf(heading)}};
        require(fh_character_set_input(t->place.world, t->place.crowd[i], &input), t->place.world);
    }
}

/* Microseconds for a character's step, with its share of moving the colliders. `move` may be null. */
static double time_level(void (*build)(town *), void (*move)(const town *, double)) {
    double least = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        town *t = allocate(1, sizeof *t);
        require(fh_world_create(NULL, &t->place.world), NULL);
        build(t);
        add_people(t);
        uint64_t seed = 5;
        double start = seconds_now();
        for (int tick = 1; tick <= TICKS; tick++) {
            steer_people(t, tick, &seed);
            if (move) {
                move(t, tick * (double)BENCH_DT);
            }
            plaza_step(&t->place);
        }
        least = fmin(least, seconds_now() - start);
        plaza_destroy(t->place);
        free(t);
    }
    return least * 1e6 / TICKS / PEOPLE;
}

static void compare_with_still(const char *name, void (*build)(town *), void (*move)(const town *, double)) {
    double still = time_level(build, NULL);
    double moving = time_level(build, move);
    printf("%-46s %8.2f %8.2f %7.2f\n", name, still, moving, moving / still);
}

void measure_towns(void) {
    printf("%-46s %8s %8s %7s\n", "a step among 100 characters, us", "still", "moving", "ratio");
    compare_with_still("a town: 25 doors, 25 lifts and 200 props", build_town, run_machines);
    compare_with_still("a ship of 7 parts, which sails and turns", build_ship, sail);
}
