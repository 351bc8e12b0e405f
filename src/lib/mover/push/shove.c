/* A push by a kinematic collider or a heavy mover passes down a row of movers. Those that were pushed go first, then
 * those that were only carried, each wave in order of key. */
#include "mover/push/push.h"

/* The longest row. Whoever is beyond it still parts by halves, as any two that overlap do. */
#define MAX_WAVES 64

typedef struct shove_wave {
    fh_world *world;
    uint32_t pusher;
    uint32_t queued;
    uint32_t wave_end; /* Those queued from here on are the next wave, and may be shoved again in this one. */
} shove_wave;

/* Where a mover's capsule was before the tick began. */
static capsule_data capsule_before(const fh_world *world, uint32_t index) {
    capsule_data capsule = space_of(world)->capsules[index];
    capsule.feet =
        pos_offset(movers_of(world)->movers[index].position, vec_neg(movers_of(world)->movers[index].tick.shift));
    return capsule;
}

static void note_pusher(const fh_world *world, mover_data *mover, fh_vec3 push, uint32_t pusher,
                        const separation *apart) {
    fh_contact contact = {.kind = FH_CONTACT_WALL,
                          .mover = mover_id_at(world, pusher),
                          .point = pos_offset(mover->position, apart->point),
                          .normal = apart->normal,
                          .closing_speed = max_float(vec_dot(push, apart->normal), 0) / space_of(world)->dt};
    fh_report_contact(mover, &mover->push_count, &contact);
}

void fh_shove(fh_world *world, uint32_t index, fh_vec3 push, uint32_t pusher, const separation *apart) {
    mover_data *mover = &movers_of(world)->movers[index];
    note_pusher(world, mover, push, pusher, apart);
    solver s;
    fh_solver_begin(&s, world, index, mover, &space_of(world)->workers[0]);
    s.filter.skips_passive = true;
    fh_fence_crushers(&s, vec_zero());
    journey j;
    fh_yield_begin(&j, &s, vec_zero());
    fh_yield(&s, &j, into_frame(&s.frame, push), true);
    fh_yield_finish(&s, &j, mover);
    show_mover(world, index);
}

static bool rides_on(const fh_world *world, uint32_t rider, uint32_t bearer) {
    return is_riding_mover(world, mover_at(world, rider)) && mover_at(world, rider)->ground_mover.index == bearer;
}

static void meet_neighbour(void *context, uint32_t index) {
    shove_wave *wave = context;
    fh_world *world = wave->world;
    mover_data *mover = &movers_of(world)->movers[index];
    capsule_data self = capsule_before(world, index);
    capsule_data pusher = capsule_before(world, wave->pusher);
    if (mover->tick.has_shoved || rides_on(world, index, wave->pusher) || rides_on(world, wave->pusher, index) ||
        self.puppet || self.soft || pusher.soft || !layers_meet(self.layers, self.mask, pusher.layers, pusher.mask)) {
        return;
    }
    const slot *slots = space_of(world)->capsule_slots.slots;
    separation apart = fh_capsule_separation(&self, slots[index].key, &pusher, slots[wave->pusher].key);
    float skin = min_float(self.radius, pusher.radius) * SKIN_PER_RADIUS;
    float closed = vec_dot(vec_sub(movers_of(world)->movers[wave->pusher].tick.shift, mover->tick.shift), apart.normal);
    float overlap = (closed - max_float(apart.gap - skin, 0)) * (1 - outweighs(mover, mover_at(world, wave->pusher)));
    if (overlap <= self.radius * TOUCH_PER_RADIUS) {
        return;
    }
    fh_shove(world, index, vec_scale(apart.normal, overlap), wave->pusher, &apart);
    if (!mover->tick.deflected) {
        mover->tick.deflected = true;
        movers_of(world)->mover_queue[wave->queued++] = index;
    }
}

/* Holds all whom a mover's shift can have taken it into. */
static bounds reach_of_shift(const fh_world *world, uint32_t index) {
    fh_vec3 swept = vec_add(vec_abs(mover_at(world, index)->tick.shift), vec_all(capsule_at(world, index)->radius));
    return bounds_grown(&space_of(world)->grid.entries[index].box, swept);
}

static void run_waves(fh_world *world, uint32_t queued) {
    shove_wave wave = {.world = world, .queued = queued};
    uint32_t *queue = movers_of(world)->mover_queue;
    for (uint32_t begin = 0, waves = 0; begin < wave.queued && waves < MAX_WAVES; begin = wave.wave_end, waves++) {
        wave.wave_end = wave.queued;
        fh_slots_sort_by_key(&space_of(world)->capsule_slots, queue + begin, wave.wave_end - begin);
        for (uint32_t i = begin; i < wave.wave_end; i++) {
            movers_of(world)->movers[queue[i]].tick.has_shoved = true;
            if (waves > 0) {
                fh_capsule_publish(world, queue[i]);
            }
        }
        for (uint32_t i = begin; i < wave.wave_end; i++) {
            bounds box = reach_of_shift(world, queue[i]);
            wave.pusher = queue[i];
            fh_grid_visit(world, &box, meet_neighbour, &wave);
        }
    }
    for (uint32_t i = wave.wave_end; i < wave.queued; i++) {
        fh_capsule_publish(world, queue[i]);
    }
}

/* Those who were only carried push only those who stayed where they were, so aboard a ship few need to look round. */
static uint32_t queue_the_carried(fh_world *world) {
    const hash_grid *grid = &space_of(world)->grid;
    uint32_t *queue = movers_of(world)->mover_queue;
    uint32_t count = 0;
    bounds stayers = {pos_all(DBL_MAX), pos_all(-DBL_MAX)};
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t index = grid->members[i];
        mover_data *mover = &movers_of(world)->movers[index];
        if (!mover->tick.has_shoved && vec_is_zero(mover->tick.shift)) {
            stayers = bounds_join(&stayers, &grid->entries[index].box);
        } else if (!mover->tick.has_shoved) {
            mover->tick.has_shoved = true;
            queue[count++] = index;
        }
    }
    uint32_t queued = 0;
    for (uint32_t i = 0; i < count && stayers.lower.x <= stayers.upper.x; i++) {
        bounds reach = reach_of_shift(world, queue[i]);
        queue[queued] = queue[i];
        queued += bounds_overlap(&reach, &stayers);
    }
    return queued;
}

void fh_movers_shove(fh_world *world) {
    const hash_grid *grid = &space_of(world)->grid;
    uint32_t queued = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        movers_of(world)->mover_queue[queued] = grid->members[i];
        queued += mover_at(world, grid->members[i])->tick.deflected;
    }
    run_waves(world, queued);
    run_waves(world, queue_the_carried(world));
}
