/* When the library's ticks begin. A tick carries and pushes every mover of a space at once.
 *
 * Each physics frame has one, which the first move in it begins. A replay needs more, and those must not carry the
 * agents that take no part, so each of them is held: saved before the tick, and put back unless it moves in it. */
#include "agent/agent.h"

/* An agent that is not moved for so many ticks falls asleep. A script that moves it from _process may miss several. */
#define IDLE_TICKS 8U

static void put_back(agent *self) {
    uint32_t mismatches = 0;
    if (self->held) {
        fh_mover_restore_partial(self->space->world, self->occupant.mover, self->held, self->held_size, NULL, 0,
                                 &mismatches);
        self->settings_changed = true;
    }
}

void agent_release_hold(agent *self, bool restores) {
    if (self->is_held) {
        if (restores) {
            put_back(self);
        }
        release(self->held);
        self->held = NULL;
        self->is_held = false;
    }
}

static void hold(agent *self) {
    const space *s = self->space;
    put_back(self);
    fh_mover_state state;
    fh_mover_get_state(s->world, self->occupant.mover, &state);
    bool is_still = s->moved_count == 0 && is_zero(state.carried_velocity) && !state.crushed;
    if (!self->held && !is_still) {
        fh_mover_save(s->world, self->occupant.mover, NULL, 0, &self->held_size);
        self->held = allocate(self->held_size);
        fh_mover_save(s->world, self->occupant.mover, self->held, self->held_size, &self->held_size);
    }
    self->is_held = true;
}

static void replay_tick(space *s, uint64_t tick, float dt) {
    FOR_EACH(agent, other, &s->agents) {
        if (other->is_awake) {
            hold(other);
        }
    }
    space_show(s, tick);
    fh_world_begin_tick(s->world, dt);
}

static void prepare(agent *self, float dt) {
    agent_release_hold(self, true);
    self->idle_ticks = self->has_moved ? 0 : self->idle_ticks + 1;
    if (self->idle_ticks > IDLE_TICKS) {
        agent_sleep(self);
    } else if (!self->has_moved) {
        agent_follow(self);
    }
    /* Until a script moves it, others should meet its real shape. */
    if (self->is_new && !self->is_exact) {
        agent_sleep(self);
    }
    self->is_new = false;
    if (self->is_awake) {
        agent_aim_watch(self, shifted(to_pos(self->origin), self->to_feet), length(self->fields->real_velocity) * dt);
    }
}

void tick_begin_frame(space *s, float dt) {
    uint64_t frame = (uint64_t)gd_Engine_get_physics_frames();
    if (frame == s->frame) {
        return;
    }
    uint64_t passed = s->frame == UINT64_MAX ? 1 : frame - s->frame;
    bool continues = passed <= IDLE_TICKS;
    if (dt == 0) {
        dt = (float)(gd_Engine_get_time_scale() / (double)gd_Engine_get_physics_ticks_per_second()) *
             (continues ? (float)passed : 1);
    }
    s->frame = frame;
    s->dt = most(least(dt, FH_MAX_TIME_STEP), FH_MIN_TIME_STEP);
    s->is_syncing = true;
    FOR_EACH(agent, each, &s->agents) {
        if (each->is_awake || each->is_new) {
            prepare(each, s->dt);
        }
        each->tick = s->tick + 1;
        each->has_moved = each->is_replaying = false;
    }
    space_sync(s, continues);
    fh_world_begin_tick(s->world, s->dt);
    s->is_syncing = false;
}

static void join_tick(agent *self, float dt, bool by_hand) {
    space *s = self->space;
    if (self->has_moved && (by_hand || self->is_replaying)) {
        self->tick++;
        if (!self->is_held || s->shown != self->tick) {
            replay_tick(s, self->tick, by_hand ? dt : s->dt);
        }
        agent_release_hold(self, false);
    } else if (s->shown != self->tick) {
        /* It has been carried in this tick already, so only the colliders go back to it. */
        replay_tick(s, self->tick, by_hand ? dt : s->dt);
        FOR_EACH(agent, other, &s->agents) { agent_release_hold(other, true); }
    } else {
        agent_release_hold(self, true);
    }
}

readiness agent_begin_move(agent *self, double dt, bool by_hand, float reach, fh_mover_state *start) {
    if (!agent_require(self, dt >= FH_MIN_TIME_STEP && dt <= FH_MAX_TIME_STEP, COMPLAINT_DELTA,
                       "delta must be from a millionth of a second to one second, so it does not move.")) {
        return AGENT_REFUSED;
    }
    self->own_dt = by_hand ? (float)dt : 0;
    tick_begin_frame(self->space, self->own_dt);
    /* A script that moves a body twice in a frame may have changed the world in between. */
    bool looks_again = self->has_moved && !self->is_replaying;
    join_tick(self, (float)dt, by_hand);
    readiness ready = agent_follow(self);
    self->has_moved = true;
    if (ready == AGENT_READY) {
        fh_mover_get_state(self->space->world, self->occupant.mover, start);
        agent_look_around(self, start->position, reach, looks_again);
        exceptions_hide(self->space, &self->occupant, true);
    }
    return ready;
}

void agent_end_move(agent *self) {
    if (self->is_awake) {
        exceptions_hide(self->space, &self->occupant, false);
    }
    self->was_placed = false;
}
