/* Quake's movement on a character, from settings alone, so that it keeps its jumps, ladders, water, events and
 * snapshots. A bot hops, surfs and takes a ramp, and the program fails if a figure is wrong. */
#include "figures.h"
#include "vectors.h"
#include <stdlib.h>

#define TICK_RATE 125
#define TICK (1.0F / TICK_RATE) /* s */
#define RUN_SPEED 8.0F          /* m/s */
#define AIR_SPEED 0.75F         /* m/s. In the air, input adds only up to this along its own direction. */
#define GRAVITY 20.0F           /* m/s^2 */
#define JUMP_SPEED 6.75F        /* m/s */

typedef struct game {
    fh_world *world;
    fh_character_id bot;
    fh_character_state state;
} game;

static fh_character_settings quake_settings(void) {
    fh_character_settings s = fh_default_character_def().settings;
    s.walk.speed = RUN_SPEED;
    s.walk.response_time = 1.0F / 6; /* This stands in for its friction and its acceleration on the ground. */
    s.walk.slope_drag = 0;
    s.jump.speed = JUMP_SPEED;
    s.air.gravity = GRAVITY;
    s.air.acceleration = 10 * RUN_SPEED;
    s.air.control_speed = AIR_SPEED;
    s.air.steps = true;
    s.momentum.keep_slide_speed = true;
    s.momentum.ramp_launch_speed = 0.75F * RUN_SPEED;
    return s;
}

static void check(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        (void)fprintf(stderr, "%s: %s\n", fh_result_name(result), fh_world_error(world));
        exit(1);
    }
}

/* A floor, and a wedge that is 400 m wide. It rises along +X from x = 0, and ends in a cliff. */
static game create_game(fh_pos feet, float wedge_height, double wedge_degrees) {
    game g = {0};
    check(fh_world_create(NULL, &g.world), NULL);
    fh_collider_def def = fh_default_collider_def();
    check(fh_shape_create_box(g.world, &(fh_box_def){{0, -1, 0}, {800, 2, 800}}, &def.shape), g.world);
    check(fh_collider_create(g.world, &def, NULL), g.world);
    float end = wedge_height * (float)(fh_cos(fh_radians(wedge_degrees)) / fh_sin(fh_radians(wedge_degrees)));
    const fh_vec3 corners[] = {{0, 0, -200}, {end, 0, -200}, {end, wedge_height, -200},
                               {0, 0, 200},  {end, 0, 200},  {end, wedge_height, 200}};
    check(fh_shape_create_hull(g.world, &(fh_hull_def){corners, 6, sizeof(fh_vec3)}, &def.shape), g.world);
    check(fh_collider_create(g.world, &def, NULL), g.world);
    fh_character_def bot = fh_default_character_def();
    bot.position = feet;
    bot.settings = quake_settings();
    check(fh_character_create(g.world, &bot, &g.bot), g.world);
    return g;
}

static void step(game *g, fh_vec3 move, bool jump) {
    check(fh_character_set_input(g->world, g->bot, &(fh_character_input){.move = move, .jump = jump}), g->world);
    check(fh_world_step(g->world, TICK), g->world);
    check(fh_character_get_state(g->world, g->bot, &g->state), g->world);
}

static void hold(game *g, fh_vec3 move, int seconds) {
    for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
        step(g, move, false);
    }
}

static float level_speed(const game *g) { return length(level(g->state.world_velocity, (fh_vec3){0, 1, 0})); }

/* A jump in the first step on the ground meets no friction. To strafe is to steer square to the velocity. */
static void hop(game *g, bool strafes, int seconds) {
    for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
        fh_vec3 v = g->state.velocity;
        fh_vec3 move = strafes ? scaled((fh_vec3){-v.z, 0, v.x}, v.z > 0 ? -1.0F : 1.0F) : (fh_vec3){1, 0, 0};
        step(g, unit(move), g->state.on_ground);
    }
}

static int expect_near(const char *what, double value, const char *unit_name, double wanted, double tolerance) {
    return expect(what, value, unit_name, wanted - tolerance, wanted + tolerance);
}

static int bunny_hop(void) {
    game g = create_game((fh_pos){-300, 0, 0}, 1, 30);
    hold(&g, (fh_vec3){1, 0, 0}, 2);
    int wrong = expect_near("It runs at", level_speed(&g), "m/s", RUN_SPEED, 0.01);
    hop(&g, false, 3);
    wrong += expect_near("After 3 s of straight hops it has", level_speed(&g), "m/s", RUN_SPEED, 0.01);
    hop(&g, true, 3);
    /* At any tick rate, a strafe adds AIR_SPEED at a right angle 30 times a second. */
    double wanted = sqrt(RUN_SPEED * RUN_SPEED + 3 * 30.0 * AIR_SPEED * AIR_SPEED);
    wrong += expect_near("After 3 s of strafing hops it has", level_speed(&g), "m/s", wanted, 0.05);
    hold(&g, (fh_vec3){1, 0, 0}, 2);
    wrong += expect_near("Back on the ground it slows to", level_speed(&g), "m/s", RUN_SPEED, 0.01);
    fh_world_destroy(g.world);
    return wrong;
}

/* It starts 20 m up a face of 60 degrees, at 15 m/s along it. */
static int surf(void) {
    game g = create_game((fh_pos){11.3, 20, -100}, 40, 60);
    check(fh_character_set_velocity(g.world, g.bot, (fh_vec3){0, 0, 15}), g.world);
    hold(&g, (fh_vec3){1, 0, 0}, 4);
    int wrong =
        expect_near("Pressing into a steep face, after 4 s it surfs at", g.state.world_velocity.z, "m/s", 15, 0.01);
    wrong += expect("  and has gained a height of", g.state.position.y - 20, "m", 0, 6);

    double top = g.state.position.y;
    double speed = length(g.state.velocity);
    hold(&g, (fh_vec3){0, 0, 0}, 1);
    double fallen = top - g.state.position.y;
    wrong += expect("Let go for 1 s, it drops", fallen, "m", 6, 8);
    wrong += expect_near("  which brings its speed to", length(g.state.velocity), "m/s",
                         sqrt(speed * speed + 2 * GRAVITY * fallen), 0.1);
    fh_world_destroy(g.world);
    return wrong;
}

/* How high it gets above the top of a ramp of 30 degrees. */
static double launch_height(float effort, bool jumps) {
    const float top = 2;
    game g = create_game((fh_pos){-10, 0, 0}, top, 30);
    double highest = 0;
    for (int tick = 0; tick < 6 * TICK_RATE; tick++) {
        step(&g, (fh_vec3){effort, 0, 0}, jumps && g.state.position.y > top - 0.05);
        highest = fmax(highest, g.state.position.y);
    }
    fh_world_destroy(g.world);
    return highest - top;
}

static int take_the_ramp(void) {
    double rise = RUN_SPEED / sqrt(3);
    double both = rise + JUMP_SPEED;
    int wrong = expect_near("At half speed it clears a ramp's top by", launch_height(0.5F, false), "m", 0, 0.02);
    wrong += expect_near("  at a run by", launch_height(1, false), "m", rise * rise / (2 * GRAVITY), 0.06);
    /* The jump comes up to a tick before or after the top, and so may be short by a tick's rise. */
    return wrong + expect_near("  and with a jump at the top by", launch_height(1, true), "m",
                               both * both / (2 * GRAVITY), both / TICK_RATE);
}

int main(void) {
    int wrong = bunny_hop();
    wrong += surf();
    wrong += take_the_ramp();
    printf("%d figures are wrong\n", wrong);
    return wrong == 0 ? 0 : 1;
}
