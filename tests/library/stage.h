/* Whole walks through the public API. A walk is written once, with +X ahead and +Y up, for a character 1.8 tall, and
 * is run in every variant: other tick rates, sizes, headings, up directions, places and kinds of shape. */
#ifndef FOOTHOLD_TESTS_STAGE_H
#define FOOTHOLD_TESTS_STAGE_H

#include "testing.h"

#define MAX_PARTS 128
#define MAX_WALKERS 8
#define EVENT_KINDS 32
/* The most that feet may stand over a surface. */
#define SKIN 0.0075
/* The speed of plain_settings. */
#define PACE 4.8

typedef struct variant {
    int rate;
    double yaw_degrees;
    bool hulls;
    double scale;
    fh_vec3 up;
    fh_pos origin;
} variant;

/* Set the motion before the first run. */
typedef struct part {
    fh_collider_id id;
    fh_pos velocity;
    fh_pos spin; /* Radians a second, about the stage's origin. */
    fh_pos travel;
    double travel_time; /* Out by `travel`, and as long back. */
} part;

/* What a walker did since it was last watched. */
typedef struct record {
    fh_pos lower, upper;
    int air_ticks, ground_ticks;
    double fastest, slowest; /* Horizontally, in one tick. */
    double stepped_height, impact_speed;
    int events[EVENT_KINDS];
} record;

typedef struct walker {
    fh_character_id id;
    fh_character_input input; /* In the stage's axes. */
    fh_character_state state; /* As the library gave it. */
    fh_pos at;
    record seen;
} walker;

typedef struct stage {
    variant variant;
    fh_quat rotation;
    fh_world *world;
    part parts[MAX_PARTS];
    walker walkers[MAX_WALKERS];
    int part_count, walker_count;
    int tick;
    double time;
} stage;

typedef struct corner {
    double a, b;
} corner;

fh_pos stage_to_world(const stage *s, fh_pos at);
fh_pos stage_from_world(const stage *s, fh_pos at);
/* These two scale as well as turn. */
fh_vec3 vector_to_world(const stage *s, double x, double y, double z);
fh_pos vector_from_world(const stage *s, fh_vec3 vector);

part *add_floor(stage *s);
part *add_box(stage *s, double x0, double x1, double y0, double y1, double z0, double z1);
/* A box 40 wide. */
part *add_slab(stage *s, double x0, double x1, double y0, double y1);
/* A convex outline in X and Y, 40 wide. */
part *add_prism(stage *s, const corner *outline, int count);
/* A convex outline in X and Z, 6 high. */
part *add_pillar(stage *s, const corner *outline, int count);
/* Rises along +X from (x0, 0). */
part *add_ramp(stage *s, double x0, double length, double degrees);
/* From x = 2. The last tread runs on to x = 30. */
void add_stairs(stage *s, double rise, double run, int count);
/* Always a mesh. */
part *add_triangles(stage *s, const fh_pos *corners, int triangle_count);
/* A box that is a ladder, climbed toward +X, or water. */
part *add_volume(stage *s, fh_volume volume, double x0, double x1, double y0, double y1);
part *add_shape(stage *s, fh_shape_id shape);
fh_surface plain_surface(void);
/* The velocities are in the stage's axes. */
part *set_surface(stage *s, part *p, fh_surface surface);
fh_collider_settings part_settings(const stage *s, const part *p);
void set_part_settings(stage *s, const part *p, fh_collider_settings settings);

/* Instant, slope-blind walking with no graces, so that a walk measures collision and not feel. */
fh_character_settings plain_settings(void);
fh_character_settings default_settings(void);
/* The plain ones, with respawn.enabled. */
fh_character_settings respawning_settings(void);
walker *add_walker_with(stage *s, double x, double y, double z, fh_character_settings settings);
walker *add_walker(stage *s, double x, double y, double z);
void change_settings(stage *s, const walker *w, fh_character_settings settings);
fh_move_result move_result(const stage *s, const walker *w);

/* Full input, so many degrees from +X toward +Z. */
void head(walker *w, double degrees);
void halt(walker *w);
void tick(stage *s);
/* One tick, after running ahead and rolling back twice, which must give the same hash. */
void tick_with_rollback(stage *s);
/* Runs for the nearest whole number of ticks, and returns the seconds that those took. */
double run(stage *s, double seconds);
/* Presses jump for one tick. */
void jump(stage *s, walker *w);
/* Starts the record afresh. */
void watch(walker *w);
int count_of_event(const walker *w, fh_event event);
double record_span(const walker *w);
double tan_degrees(double degrees);

#define assert_stands_at(w, height)                                                                                    \
    do {                                                                                                               \
        assert_true((w)->state.on_ground);                                                                             \
        assert_between((w)->at.y, (height)-0.001, (height) + SKIN);                                                    \
    } while (0)
#define assert_stayed_down(w) assert_int_equal((w)->seen.air_ticks, 0)
#define assert_never_faster(w, speed) assert_at_most((w)->seen.fastest, (speed)*1.02)
#define assert_kept_speed(w, speed)                                                                                    \
    do {                                                                                                               \
        assert_never_faster(w, speed);                                                                                 \
        assert_at_least((w)->seen.slowest, (speed)*0.98);                                                              \
    } while (0)
#define assert_rests(s, w)                                                                                             \
    do {                                                                                                               \
        watch(w);                                                                                                      \
        run(s, 0.5);                                                                                                   \
        assert_stayed_down(w);                                                                                         \
        assert_at_most(record_span(w), 0.0005);                                                                        \
    } while (0)

typedef struct walk_case {
    void (*walk)(stage *s);
    stage *stage;
} walk_case;

void run_in_every_variant(void **state);
int clear_stage(void **state);

#define WALK(function)                                                                                                 \
    {                                                                                                                  \
        .name = #function, .test_func = run_in_every_variant, .teardown_func = clear_stage,                            \
        .initial_state = &(walk_case) {                                                                                \
            function, NULL                                                                                             \
        }                                                                                                              \
    }

#endif
