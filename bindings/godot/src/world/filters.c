/* Godot's layers in the library's terms.
 *
 * In Godot a body is blocked by whatever has a layer in its mask. In the library both must agree. So each pair of a
 * layer and a mask that occupants have is a filter with one bit, and a collider's mask lists the filters that see it.
 * Two occupants that see each other meet as movers. Where only one sees the other, it meets that one's solid. */
#include "world/space.h"

uint32_t filters_that_see(const space *s, uint64_t rid, uint32_t layer) {
    const occupant *seen = table_find(&s->occupants, rid);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < s->filter_count; i++) {
        const filter *f = &s->filters[i];
        bool is_mutual = seen && (i == seen->filter || (seen->mask & f->layer));
        bits |= f->users > 0 && (f->mask & layer) && !is_mutual ? 1U << i : 0;
    }
    return bits;
}

uint32_t filters_in_mask(const space *s, uint32_t mask) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < s->filter_count; i++) {
        bits |= s->filters[i].layer & mask ? 1U << i : 0;
    }
    return bits;
}

void occupant_layers(const space *s, const occupant *o, fh_mover_settings *settings) {
    settings->layers = 1U << o->filter;
    settings->mask = COLLIDER_BIT;
    for (uint32_t i = 0; i < s->filter_count; i++) {
        settings->mask |= (s->filters[i].mask & o->layer) && (s->filters[i].layer & o->mask) ? 1U << i : 0;
    }
}

static void refilter_all(space *s) {
    FOR_EACH(solid, body, &s->solids) { solid_restyle(s, body, false); }
    FOR_EACH(const occupant, o, &s->occupants) {
        fh_mover_settings settings;
        if (fh_mover_get_settings(s->world, o->mover, &settings) == FH_OK) {
            occupant_layers(s, o, &settings);
            fh_mover_set_settings(s->world, o->mover, &settings);
        }
    }
}

static uint32_t choose_filter(space *s, const occupant *o, gd_object *node) {
    uint32_t unused = s->filter_count;
    uint32_t same_mask = 0;
    for (uint32_t i = 0; i < s->filter_count; i++) {
        const filter *f = &s->filters[i];
        if (f->layer == o->layer && f->mask == o->mask) {
            return i;
        }
        unused = f->users == 0 ? i : unused;
        same_mask = f->mask == o->mask ? i : same_mask;
    }
    if (unused == MOST_FILTERS) {
        log_error(node,
                  "At most 31 pairs of collision_layer and collision_mask can move in one world at once. This "
                  "body collides as one with another pair does.",
                  NULL);
        return same_mask;
    }
    s->filter_count += unused == s->filter_count;
    s->filters[unused] = (filter){o->layer, o->mask, 0};
    return unused;
}

static void refilter_own_solid(space *s, const occupant *o) {
    solid *own = table_find(&s->solids, o->rid);
    if (own) {
        solid_restyle(s, own, false);
    }
}

void occupant_enter(space *s, occupant *o, gd_object *node) {
    o->filter = choose_filter(s, o, node);
    table_set(&s->occupants, o->rid, o);
    if (s->filters[o->filter].users++ == 0) {
        refilter_all(s);
        search_forget(s);
    }
    refilter_own_solid(s, o);
    search_exclude(s);
}

void occupant_leave(space *s, occupant *o) {
    s->filters[o->filter].users--;
    table_remove(&s->occupants, o->rid);
    refilter_own_solid(s, o);
    search_forget(s);
}
