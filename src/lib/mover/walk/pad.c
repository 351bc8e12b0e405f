/* Finds the launch pad under the feet. One that lies flush with a floor need not be the ground that was chosen. */
#include "mover/walk/walk.h"

static bool launches(const solver *s, uint32_t source) {
    return !(source & SOURCE_MOVER) && !vec_is_zero(collider_at(s->world, source)->settings.surface.launch);
}

static bool stands_on(solver *s, uint32_t collider, fh_vec3 at) {
    collider_filter filter = s->filter;
    set_filter(s, only_collider(s, collider), s->one_way_from);
    fh_find_planes(s, at, s->touch);
    bool stands = false;
    for (uint32_t i = 0; i < s->near.count; i++) {
        stands = stands || (s->near.planes[i].source == collider && is_floor(s, &s->near.planes[i]));
    }
    set_filter(s, filter, s->one_way_from);
    return stands;
}

void fh_note_pad(solver *s, journey *j) {
    if (!j->seeks_pads || j->pad != NO_SLOT || j->ground.kind == FOOTING_WEDGE) {
        return;
    }
    if (launches(s, j->ground.source)) {
        j->pad = j->ground.source;
        return;
    }
    uint32_t *listed = s->memory->pushers;
    bounds box = fh_sweep_bounds(s, j->path.at, j->path.at, s->touch);
    uint32_t count = colliders_near(s, &box, listed);
    for (uint32_t i = 0; i < count && j->pad == NO_SLOT; i++) {
        j->pad = launches(s, listed[i]) && stands_on(s, listed[i], j->path.at) ? listed[i] : NO_SLOT;
    }
}
