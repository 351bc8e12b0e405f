/* As a tick begins, a heavy mover shoves lighter ones out of the way that its last move was taking. Its own move then
 * finds room, in whatever order the moves are made, and stops if a wall has kept them from giving any. */
#include "mover/push/push.h"

/* A mover that is met head-on goes this far aside for each metre that it is driven back. */
#define ASIDE_SHARE 0.5F
/* A low mover under a tall one's curve is shoved along the level, by at most the overlap over this. */
#define LEAST_LEVEL_NORMAL 0.25F

typedef struct way_clearing {
    fh_world *world;
    uint32_t heavy;
    fh_vec3 way;
    uint32_t *shoved;
    uint32_t shoved_count;
    bool has_lighter;
} way_clearing;

static fh_vec3 shove_direction(const way_clearing *clearing, fh_vec3 up, fh_vec3 away) {
    fh_vec3 ahead = vec_unit(vec_reject(clearing->way, up));
    fh_vec3 left = vec_cross(up, ahead);
    float side = vec_dot(left, away) < 0 ? -1.0F : 1.0F;
    /* Along the contact, so that it clears no more and no less. */
    return vec_along(away, vec_cross(up, away), side * ASIDE_SHARE * max_float(vec_dot(ahead, away), 0));
}

static void clear_neighbour(void *context, uint32_t index) {
    way_clearing *clearing = context;
    fh_world *world = clearing->world;
    const capsule_data *self = capsule_at(world, index);
    const capsule_data *heavy = capsule_at(world, clearing->heavy);
    float share = outweighs(mover_at(world, clearing->heavy), mover_at(world, index));
    if (share == 0 || self->puppet || !layers_meet(self->layers, self->mask, heavy->layers, heavy->mask)) {
        return;
    }
    clearing->has_lighter = true;
    separation apart =
        fh_capsule_separation(self, capsule_key(world, index), heavy, capsule_key(world, clearing->heavy));
    float room = apart.gap - min_float(self->radius, heavy->radius) * SKIN_PER_RADIUS;
    float overlap = share * vec_dot(clearing->way, apart.normal) - max_float(room, 0);
    bool rides = mover_at(world, clearing->heavy)->settings.carries_characters &&
                 vec_dot(apart.normal, self->up) >= mover_at(world, index)->walkable;
    if (overlap <= 0 || rides) {
        return;
    }
    fh_vec3 level = vec_reject(apart.normal, self->up);
    float length = overlap / max_float(vec_length(level), LEAST_LEVEL_NORMAL);
    fh_shove(world, index, vec_scale(shove_direction(clearing, self->up, vec_unit(level)), length), clearing->heavy,
             &apart);
    movers_of(world)->movers[index].tick.deflected = true;
    clearing->shoved[clearing->shoved_count++] = index;
}

static bool clear_way(fh_world *world, uint32_t index) {
    mover_layer *layer = movers_of(world);
    mover_data *mover = &layer->movers[index];
    const capsule_data *capsule = capsule_at(world, index);
    way_clearing clearing = {
        world, index, vec_shorten(vec_scale(mover->pace, layer->space.dt), FH_MAX_DISPLACEMENT), layer->spare_queue,
        0,     false};
    bounds box = bounds_around(
        capsule_center(capsule),
        vec_add(capsule_half(capsule), vec_all(2 * vec_length(clearing.way) + capsule->radius * SKIN_PER_RADIUS)));
    fh_grid_visit(world, &box, clear_neighbour, &clearing);
    if (clearing.has_lighter) {
        mover->tick.claim = clearing.way;
        /* One that makes no more moves does not go on shoving. */
        mover->pace = vec_zero();
    }
    for (uint32_t i = 0; i < clearing.shoved_count; i++) {
        fh_capsule_publish(world, clearing.shoved[i]);
    }
    return clearing.shoved_count > 0;
}

bool fh_movers_clear_ways(fh_world *world) {
    mover_layer *layer = movers_of(world);
    float lightest = FLT_MAX;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        lightest = min_float(lightest, mover_at(world, live_capsule(world, rank))->settings.weight);
    }
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        uint32_t index = live_capsule(world, rank);
        const mover_data *mover = mover_at(world, index);
        layer->mover_queue[count] = index;
        count += capsule_at(world, index)->blocks && mover->settings.weight > lightest && !vec_is_zero(mover->pace);
    }
    fh_slots_sort_by_key(&layer->space.capsule_slots, layer->mover_queue, count);
    bool any_shoved = false;
    for (uint32_t i = 0; i < count; i++) {
        any_shoved = clear_way(world, layer->mover_queue[i]) || any_shoved;
    }
    return any_shoved;
}
