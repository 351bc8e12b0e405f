/* Who the walkers are, and what they are told to do. */
#include "mill.h"

#define HOOK_SPEED 9.0F
#define HOOK_SECONDS 0.4F

enum dice_use {
    SIZE_DICE = 1,
    SPELL_DICE,
    ACTION_DICE,
    JUMP_DICE,
    KICK_DICE,
    TURN_DICE,
    RESIZE_DICE,
    WAY_DICE
};

/* A mode with state and input of its own: it pulls along the axes for a while. */
static bool hook_begins(const fh_mode_step *step) { return step->buttons_pressed & 1U; }

static bool hook_ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    return step->time >= HOOK_SECONDS;
}

static void hook_move(const fh_mode_step *step, fh_motion *motion) {
    fh_vec3 *way = step->state;
    if (step->time == 0) {
        *way = (fh_vec3){step->input->axes[0], step->input->axes[1], step->input->axes[2]};
    }
    motion->kind = FH_MOTION_FREE;
    motion->steps = true;
    motion->velocity = (fh_vec3){way->x * HOOK_SPEED, way->y * HOOK_SPEED, way->z * HOOK_SPEED};
}

void add_own_mode(fh_world *world) {
    fh_mode_def hook = {
        .key = HOOK_KEY, .state_size = sizeof(fh_vec3), .begins = hook_begins, .move = hook_move, .ends = hook_ends};
    assert_ok(fh_world_add_mode(world, &hook));
}

static void add_new_moves(const mill *m, int who, fh_character_settings *s) {
    if (has_feature(m, HAS_WEIGHTS)) {
        s->mover.weight = who % 5 == 0 ? 20 : (float)(1 + who % 2);
        s->mover.carries_characters = who % 3 == 0;
        s->mover.gives_way = who % 4 == 3;
    }
    if (has_feature(m, HAS_PARKOUR)) {
        s->parkour.mantle_height = s->mover.height;
        s->parkour.ledge_hang = who % 2;
        s->parkour.wall_jump_speed = 5;
        s->parkour.wall_slide_speed = 2;
        s->parkour.wall_run_speed = 6;
        s->parkour.slide_speed = 7;
    }
    if (has_feature(m, HAS_MOMENTUM)) {
        s->momentum = (fh_momentum_settings){who % 2, who % 3 == 1, 1, 4};
        s->air.acceleration = who % 4 < 2 ? 30 : 0;
        s->air.knockback_time = 0.5F;
        s->air.steps = true;
        s->air.crouch_lifts_feet = true;
        s->jump.air_jumps = 1;
    }
}

fh_character_def walker_def(const mill *m, int who) {
    fh_character_def def = fh_default_character_def();
    int row = who / 4;
    def.position = (fh_pos){who % 4 * 4.0 - 6, 3.7, row * 4.0 - 6};
    def.key = (uint64_t)who;
    fh_mover_settings *mover = &def.settings.mover;
    float scale = has_feature(m, VARIES_SIZE) ? (float)(0.4 + 1.3 * dice(m, SIZE_DICE, who, 0)) : 1;
    mover->radius *= scale;
    mover->height *= scale;
    mover->step_height *= scale;
    mover->snap_distance *= scale;
    mover->collide_movers = has_feature(m, COLLIDES) || has_feature(m, HAS_WEIGHTS);
    mover->soft_contact = has_feature(m, SOFTENS) && who % 2;
    mover->flat_footed = who % 3 == 2;
    def.settings.walk.ledge_guard = who % 5 == 4;
    def.settings.respawn.enabled = false;
    add_new_moves(m, who, &def.settings);
    return def;
}

static fh_vec3 any_way(const mill *m, int who, int when, float length) {
    float parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = length * (float)(2 * dice(m, WAY_DICE + i, who, when) - 1);
    }
    return (fh_vec3){parts[0], parts[1], parts[2]};
}

static bool happens(const mill *m, int what, int who, int tick, double times_a_second) {
    return dice(m, what, who, tick) < times_a_second * (double)m->dt;
}

static bool is_kicked(const mill *m, int who, int tick) {
    return has_feature(m, KICKS) && happens(m, KICK_DICE, who, tick, 0.2);
}

static bool turns_up(const mill *m, int who, int tick) {
    return has_feature(m, TURNS_UP) && who % 4 == 1 && happens(m, TURN_DICE, who, tick, 0.3);
}

bool is_jolted(const mill *m, int who, int tick) { return is_kicked(m, who, tick) || turns_up(m, who, tick); }

static fh_character_input input_at(const mill *m, int who, int tick) {
    int spell = (int)(tick * (double)m->dt / (0.4 + 1.2 * dice(m, SPELL_DICE, who, 0)));
    double action = dice(m, ACTION_DICE, who, spell);
    fh_character_input input = {.crouch = action < 0.2};
    if (action > 0.1 && action < 0.85) {
        input.move = any_way(m, who, spell, 2);
        input.sprint = spell % 3 == 0;
        input.jump = happens(m, JUMP_DICE, who, tick, 1);
        input.drop_through = action > 0.8;
        input.fly = action > 0.75 && action < 0.8;
    }
    if (has_feature(m, HAS_OWN_MOVES)) {
        fh_vec3 aim = any_way(m, who, -spell, 1);
        input.buttons = action > 0.6 && action < 0.7;
        input.axes[0] = aim.x;
        input.axes[1] = aim.y;
        input.axes[2] = aim.z;
        input.owns_velocity = action > 0.5 && action < 0.6;
        input.gravity_scale = 0.5F;
    }
    return input;
}

void give_orders(game *g, int who, int tick) {
    const mill *m = g->mill;
    fh_character_id id = g->walkers[who];
    fh_character_input input = input_at(m, who, tick);
    assert_ok(fh_character_set_input(g->world, id, &input));
    if (is_kicked(m, who, tick)) {
        assert_ok(fh_character_add_impulse(g->world, id, any_way(m, who, tick, 25)));
    }
    if (turns_up(m, who, tick)) {
        assert_ok(fh_character_set_up(g->world, id, tick % 2 ? (fh_vec3){0, 1, 0} : any_way(m, who, tick, 1)));
    } else if (has_feature(m, TURNS_UP) && who == 2) {
        assert_ok(fh_character_set_up(g->world, id, (fh_vec3){(float)fh_sin(0.7 * tick * (double)m->dt), 1, 0}));
    }
    if (has_feature(m, VARIES_SIZE) && happens(m, RESIZE_DICE, who, tick, 0.2)) {
        fh_character_settings settings;
        assert_ok(fh_character_get_settings(g->world, id, &settings));
        settings.mover.height = settings.mover.radius * (float)(2.01 + 5 * dice(m, SIZE_DICE, who, tick));
        assert_ok(fh_character_set_settings(g->world, id, &settings));
    }
    /* Some are attached to the room, and one to a machine that tries to drag it through the walls. */
    fh_collider_id seat;
    if (tick == 1 && has_feature(m, HAS_OWN_MOVES) && who % 4 == 0 &&
        fh_collider_find(g->world, who ? 0 : (uint64_t)m->body_count - 4, &seat) == FH_OK) {
        assert_ok(fh_character_attach(g->world, id, seat));
    }
}
