/* The mill: a sealed room full of machines, all of them boxes, and the walkers in it. Everything is a function of the
 * seed and the tick, so that a second world can replay any stretch. */
#ifndef FOOTHOLD_TESTS_MILL_H
#define FOOTHOLD_TESTS_MILL_H

#include "oracle.h"
#include "testing.h"

#define WALKERS 16
#define MAX_BODIES 40
#define ROOM 8.0 /* m from the middle to each wall */
#define ROOF 7.0
#define HOOK_KEY 1U

/* Each seed has about half of these. */
typedef enum feature {
    SAILS,
    CHURNS, /* Bodies come and go. */
    COLLIDES,
    SOFTENS,
    VARIES_SIZE,
    TURNS_UP,
    KICKS,
    HAS_WEIGHTS,
    HAS_PARKOUR,
    HAS_MOMENTUM,
    HAS_OWN_MOVES,
    HAS_PASSIVES
} feature;

typedef enum body_form {
    FORM_BOX,
    FORM_HULL,
    FORM_MESH
} body_form;

typedef struct body {
    body_form form;
    fh_pos size, center;     /* Of its shape. */
    fh_pos position, travel; /* It swings by `travel` to each side... */
    fh_vec3 axis;
    double angle, swing, spin; /* ...and about `axis` by `swing`, or turns by `spin` a second. */
    double period;             /* 0 if it stands still. */
    int churn_ticks;           /* 0 if it is always there. */
    fh_collider_settings settings;
} body;

typedef struct mill {
    uint64_t seed;
    float dt;
    int body_count;
    body bodies[MAX_BODIES]; /* The first is the room. */
} mill;

typedef struct game {
    const mill *mill;
    fh_world *world;
    fh_shape_id shapes[MAX_BODIES];
    fh_character_id walkers[WALKERS];
} game;

/* ---- mill.c ---- */

/* From 0 up to 1, and always the same for the same arguments. */
double dice(const mill *m, int what, int who, int when);
bool has_feature(const mill *m, feature which);
void plan_mill(mill *m, uint64_t seed);
bool is_present(const body *b, int tick);
/* As those aboard see them. */
fh_pos position_at(const mill *m, const body *b, int tick);
fh_quat rotation_at(const mill *m, const body *b, int tick);
/* How far the whole mill has sailed. */
fh_pos voyage(const mill *m, int tick);
void build_game(game *g, const mill *m, bool backward);
/* Creates and destroys what comes and goes. */
void sync_bodies(game *g, int tick);
/* Gives all the orders for the step that ends at `tick`, and takes that step. */
void play_tick(game *g, int tick);

/* ---- orders.c ---- */

void add_own_mode(fh_world *world);
fh_character_def walker_def(const mill *m, int who);
bool is_jolted(const mill *m, int who, int tick);
void give_orders(game *g, int who, int tick);

#endif
