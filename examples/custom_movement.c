/* Movement in the style of Quake, on the mover alone: the game owns the velocity, and foothold only collides.
 * A bot runs, and then hops while it strafes, which in this model gains speed. Then it flies off a ramp. */
#include <foothold/foothold.h>
#include <math.h>
#include <stdio.h>

#define TICK (1.0F / 125)  /* s */
#define RUN_SPEED 8.0F     /* m/s */
#define AIR_SPEED 0.75F    /* m/s. In the air, input adds only up to this along its own direction. */
#define ACCELERATION 10.0F /* run speeds gained in a second */
#define FRICTION 6.0F      /* share of the speed lost in a second */
#define GRAVITY 20.0F      /* m/s^2 */
#define JUMP_SPEED 6.75F   /* m/s */
#define LAUNCH_RISE 2.0F   /* m/s. Rising faster than this, it flies off a crest. */
#define FLOOR_NORMAL 0.7F  /* The least Y of a floor's normal. */
#define RAMP_X 60.0F       /* m, where the ramp begins */
#define RAMP_LENGTH 3.0F   /* m */
#define RAMP_HEIGHT 2.0F   /* m */

typedef struct player {
    fh_mover_id mover;
    fh_vec3 velocity;
    bool on_ground;
} player;

static float dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static fh_vec3 add(fh_vec3 a, fh_vec3 b, float s) { return (fh_vec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s}; }
static float level_speed(fh_vec3 v) { return sqrtf(v.x * v.x + v.z * v.z); }

/* `wish` is level and of length 1. Only the speed along it is capped, and that is what strafing makes use of. */
static void step_player(fh_world *world, player *p, fh_vec3 wish, bool jump) {
    bool runs = p->on_ground && !jump;
    if (p->on_ground && jump) {
        p->velocity.y = fmaxf(p->velocity.y, 0) + JUMP_SPEED;
    }
    p->velocity =
        runs ? add(p->velocity, p->velocity, -FRICTION * TICK) : add(p->velocity, (fh_vec3){0, -GRAVITY, 0}, TICK);
    float lacking = (runs ? RUN_SPEED : AIR_SPEED) - dot(p->velocity, wish);
    p->velocity = add(p->velocity, wish, fmaxf(0, fminf(lacking, ACCELERATION * RUN_SPEED * TICK)));

    fh_move move = fh_default_move();
    move.displacement = add(move.displacement, p->velocity, TICK);
    if (runs) {
        move.displacement.y = 0; /* A level move is walked, and the mover adds the slope's rise. */
        move.no_snap = p->velocity.y > LAUNCH_RISE;
    }
    fh_move_result result;
    if (fh_mover_move(world, p->mover, &move, &result) != FH_OK) {
        return;
    }
    p->on_ground = result.state.on_ground;
    for (uint32_t i = 0; i < result.contact_count; i++) {
        fh_vec3 normal = result.contacts[i].normal;
        if (!p->on_ground || result.contacts[i].kind != FH_CONTACT_FLOOR) {
            p->velocity = add(p->velocity, normal, -fminf(0, dot(p->velocity, normal)));
        }
    }
    /* The velocity follows the ground, so a ramp turns speed into rise. It goes by the face, because by the contact's
     * normal the edge of each stair would be a ramp. */
    if (p->on_ground) {
        fh_vec3 face = result.state.ground.face_normal;
        face = face.y >= FLOOR_NORMAL ? face : (fh_vec3){0, 1, 0};
        p->velocity = add(p->velocity, face, -dot(p->velocity, face));
    }
}

static bool add_ramp(fh_world *world) {
    const float end = RAMP_X + RAMP_LENGTH;
    const fh_vec3 corners[] = {{RAMP_X, 0, -50}, {end, 0, -50}, {end, RAMP_HEIGHT, -50},
                               {RAMP_X, 0, 50},  {end, 0, 50},  {end, RAMP_HEIGHT, 50}};
    fh_hull_def hull = fh_default_hull_def();
    hull.points = corners;
    hull.point_count = 6;
    fh_collider_def def = fh_default_collider_def();
    return fh_shape_create_hull(world, &hull, &def.shape) == FH_OK && fh_collider_create(world, &def, NULL) == FH_OK;
}

static bool add_box(fh_world *world, fh_vec3 center, fh_vec3 size) {
    fh_box_def box = fh_default_box_def();
    box.center = center;
    box.size = size;
    fh_collider_def def = fh_default_collider_def();
    return fh_shape_create_box(world, &box, &def.shape) == FH_OK && fh_collider_create(world, &def, NULL) == FH_OK;
}

/* One second ahead, three of hops with the input square to the velocity, and then over the ramp and into the wall. */
static void play(fh_world *world, player *bot) {
    double highest = 0;
    for (int tick = 1; tick <= 1250; tick++) {
        fh_vec3 wish = {1, 0, 0};
        bool hops = tick > 125 && tick <= 500;
        if (hops) {
            float side = (bot->velocity.z > 0 ? -1.0F : 1.0F) / level_speed(bot->velocity);
            wish = (fh_vec3){-bot->velocity.z * side, 0, bot->velocity.x * side};
        }
        fh_world_begin_tick(world, TICK);
        step_player(world, bot, wish, hops);
        if (tick == 125 || tick == 500) {
            printf("%s: %.1f m/s\n", hops ? "hopping" : "running", level_speed(bot->velocity));
        }
        fh_mover_state state;
        if (fh_mover_get_state(world, bot->mover, &state) == FH_OK) {
            highest = fmax(highest, state.position.y);
        }
    }
    printf("off the ramp: %.1f m above its top\n", highest - RAMP_HEIGHT);
    printf("at the wall: %.1f m/s\n", level_speed(bot->velocity));
}

int main(void) {
    fh_world *world = NULL;
    fh_mover_def def = fh_default_mover_def();
    player bot = {.on_ground = true};
    bool ready = fh_world_create(NULL, &world) == FH_OK &&
                 add_box(world, (fh_vec3){0, -1, 0}, (fh_vec3){200, 2, 200}) &&
                 add_box(world, (fh_vec3){75, 5, 0}, (fh_vec3){1, 10, 200}) && add_ramp(world) &&
                 fh_mover_create(world, &def, &bot.mover) == FH_OK;
    if (ready) {
        play(world, &bot);
    } else {
        printf("%s\n", fh_world_error(world));
    }
    fh_world_destroy(world);
    return !ready;
}
