/* Whether a mover fits in a place, and the nearest place where it does. */
#include "foothold/query.h"
#include "mover/mover.h"

typedef struct room_seeker {
    const fh_world *world;
    const capsule_data *self;
    fh_capsule capsule;
    fh_filter filter;
} room_seeker;

static bool blocks_seeker(fh_collider_id collider, fh_mover_id mover, void *context) {
    const room_seeker *seeker = context;
    if (mover.generation) {
        const capsule_data *other = capsule_at(seeker->world, mover.index);
        return other->blocks && (other->mask & seeker->self->layers);
    }
    const fh_collider_settings *settings = &collider_at(seeker->world, collider.index)->settings;
    return (settings->mask & seeker->self->layers) && !settings->surface.one_way;
}

static void begin_seeking(room_seeker *seeker, const fh_world *world, fh_mover_id mover, fh_pos position) {
    const capsule_data *self = capsule_at(world, mover.index);
    capsule_data now = capsule_now(world, mover.index);
    uint32_t kinds = self->blocks ? FH_QUERY_COLLIDERS | FH_QUERY_MOVERS : FH_QUERY_COLLIDERS;
    *seeker = (room_seeker){
        world, self, {position, now.up, now.radius, now.height}, {self->mask, kinds, mover, blocks_seeker, seeker}};
}

fh_result fh_mover_fits(const fh_world *world, fh_mover_id mover, fh_pos position, bool *fits) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, fits);
    if (result != FH_OK) {
        return result;
    }
    room_seeker seeker;
    begin_seeking(&seeker, world, mover, position);
    return fh_world_capsule_fits(world, &seeker.capsule, &seeker.filter, fits);
}

fh_result fh_mover_find_room(const fh_world *world, fh_mover_id mover, fh_pos position, float max_distance,
                             fh_pos *feet) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, feet);
    if (result != FH_OK) {
        return result;
    }
    room_seeker seeker;
    begin_seeking(&seeker, world, mover, position);
    return fh_world_find_room(world, &seeker.capsule, max_distance, &seeker.filter, feet);
}
