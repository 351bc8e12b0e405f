/* A client and an authoritative server in one process, over a link with 150 ms of delay each way and 5% loss.
 *
 * The client predicts its own character at once. When the server's snapshot of an earlier tick arrives, it restores
 * that and replays the inputs since. The server also throws the character about, which the client cannot foresee.
 * The character has a grappling hook, which is a mode of the game's own and needs no netcode of its own. */
#include "recipes/grapple.h"
#include <foothold/foothold.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0F / 60) /* s */
#define DELAY 9          /* ticks */
#define LOSS_PERCENT 5
#define REDUNDANCY 2 /* Each packet repeats the inputs before its own, and the server waits as long for them. */
#define PLAYED_TICKS 1800
#define ALL_TICKS (PLAYED_TICKS + 120) /* The last two seconds have no surprises, and let the packets drain. */

typedef struct game {
    fh_world *world;
    fh_collider_id platform;
    fh_character_id hero;
} game;

typedef struct packet {
    bool arrived;
    uint64_t hash; /* Of the server's world. */
    size_t size;
    uint8_t bytes[512];
} packet;

/* What the client keeps of each tick. */
typedef struct prediction {
    fh_character_input input;
    uint64_t hash;
} prediction;

typedef struct tally {
    int lost, corrections;
    int hooked;  /* Rollbacks to a tick on the hook that had been predicted rightly. */
    int drifted; /* Rollbacks to any such tick that did not give the same hash again. */
} tally;

static void check(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        (void)fprintf(stderr, "%s: %s\n", fh_result_name(result), fh_world_error(world));
        exit(1);
    }
}

static uint32_t roll(uint32_t sides) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005ULL + 1;
    return (uint32_t)(seed >> 33) % sides;
}

/* Both sides choose the same keys. The order of creation would not matter. */
static game create_game(void) {
    game g;
    check(fh_world_create(NULL, &g.world), NULL);
    fh_box_def box = fh_default_box_def();
    fh_collider_def def = fh_default_collider_def();
    check(fh_shape_create_box(g.world, &box, &def.shape), g.world);
    for (def.key = 0; def.key < 6; def.key++) {
        float side = def.key == 0 ? 200 : 14 - 2 * (float)def.key; /* A floor, a stepped mound, and a platform. */
        def.position.y = 0.25 * (double)def.key - 0.5;
        def.settings.scale = (fh_vec3){side, 1, side};
        check(fh_collider_create(g.world, &def, &g.platform), g.world);
    }
    def.position.y = 12; /* A roof to hook on to. */
    def.settings.scale = (fh_vec3){200, 1, 200};
    check(fh_collider_create(g.world, &def, NULL), g.world);
    check(add_grapple(g.world), g.world);
    fh_character_def hero = fh_default_character_def();
    hero.position.y = 2;
    hero.key = 1;
    check(fh_character_create(g.world, &hero, &g.hero), g.world);
    return g;
}

/* The platform's place follows from the tick, so rolling it back needs no snapshot. */
static fh_pos platform_at(int tick) { return (fh_pos){2 * fh_sin(tick / 50.0), 0.75, 0}; }

static void step(const game *g, int tick, const fh_character_input *input) {
    check(fh_collider_move(g->world, g->platform, platform_at(tick), fh_quat_identity()), g->world);
    check(fh_character_set_input(g->world, g->hero, input), g->world);
    check(fh_world_begin_tick(g->world, TICK), g->world);
    check(fh_character_step(g->world, g->hero, TICK), g->world);
}

static fh_character_input play(int tick, fh_character_input input) {
    if (tick < PLAYED_TICKS && roll(20) == 0) {
        input.move.x = (float)roll(3) - 1;
        input.move.z = (float)roll(3) - 1;
        input.jump = roll(3) == 0;
        input.buttons ^= roll(4) == 0 ? GRAPPLE_BUTTON : 0;
        input.axes[0] = input.move.x;
        input.axes[1] = 2;
        input.axes[2] = input.move.z;
    }
    return input;
}

static void reconcile(const game *client, const packet *truth, int then, int now, prediction *ticks, tally *seen) {
    uint64_t predicted = fh_world_hash(client->world);
    bool was_right = ticks[then].hash == truth->hash;
    check(fh_character_restore(client->world, client->hero, truth->bytes, truth->size), client->world);
    check(fh_collider_teleport(client->world, client->platform, platform_at(then), fh_quat_identity()), client->world);
    fh_character_state restored;
    check(fh_character_get_state(client->world, client->hero, &restored), client->world);
    for (int tick = then + 1; tick <= now; tick++) {
        step(client, tick, &ticks[tick].input);
        ticks[tick].hash = fh_world_hash(client->world);
    }
    seen->corrections += !was_right;
    seen->hooked += was_right && restored.mode == GRAPPLE_MODE;
    seen->drifted += was_right && ticks[now].hash != predicted;
}

int main(void) {
    static prediction ticks[ALL_TICKS + 1];
    static bool input_arrived[ALL_TICKS + 1];
    static packet snapshots[ALL_TICKS + 1];
    game client = create_game();
    game server = create_game();
    fh_character_input last_heard = ticks[0].input = fh_default_character_input();
    tally seen = {0};
    for (int now = 1; now <= ALL_TICKS + 2 * DELAY + REDUNDANCY; now++) {
        int predicted = now < ALL_TICKS ? now : ALL_TICKS;
        if (now <= ALL_TICKS) {
            ticks[now].input = play(now, ticks[now - 1].input);
            step(&client, now, &ticks[now].input);
            ticks[now].hash = fh_world_hash(client.world);
            bool arrives = roll(100) >= LOSS_PERCENT;
            for (int tick = now; arrives && tick > 0 && tick >= now - REDUNDANCY; tick--) {
                input_arrived[tick] = true;
            }
            seen.lost += !arrives;
        }
        int served = now - DELAY - REDUNDANCY;
        if (served >= 1 && served <= ALL_TICKS) {
            if (served < PLAYED_TICKS && served % 200 == 0) {
                check(fh_character_add_impulse(server.world, server.hero, (fh_vec3){3, 6, 0}), server.world);
            }
            last_heard = input_arrived[served] ? ticks[served].input : last_heard;
            step(&server, served, &last_heard);
            packet *out = &snapshots[served];
            check(fh_character_save(server.world, server.hero, out->bytes, sizeof out->bytes, &out->size),
                  server.world);
            out->hash = fh_world_hash(server.world);
            out->arrived = roll(100) >= LOSS_PERCENT;
            seen.lost += !out->arrived;
        }
        int heard = served - DELAY;
        if (heard >= 1 && snapshots[heard].arrived) {
            reconcile(&client, &snapshots[heard], heard, predicted, ticks, &seen);
        }
    }
    bool identical = fh_world_hash(client.world) == fh_world_hash(server.world);
    printf("%d packets lost, %d predictions corrected; client and server end %s\n", seen.lost, seen.corrections,
           identical ? "identical" : "apart");
    printf("%d rollbacks began on the hook, %d changed a right prediction\n", seen.hooked, seen.drifted);
    fh_world_destroy(client.world);
    fh_world_destroy(server.world);
    return identical && seen.corrections > 0 && seen.hooked > 0 && seen.drifted == 0 ? 0 : 1;
}
