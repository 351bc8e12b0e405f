/* Notices which colliders have changed since the map was made. */
#include "core/digest.h"
#include "survey/survey.h"

uint64_t fh_digest_collider_settings(const fh_collider_settings *settings) {
    const fh_surface *surface = &settings->surface;
    uint64_t flags = (uint64_t)settings->volume << 3 | (settings->trigger ? 4U : 0U) | (surface->one_way ? 2U : 0U) |
                     (surface->standable ? 1U : 0U);
    uint64_t digest = digest_word((uint64_t)settings->layers << 32 | settings->mask, flags << 16 | surface->material);
    digest = digest_pos(digest_pos(digest, pos_of(surface->conveyor)), pos_of(surface->launch));
    return digest_float(digest, surface->grip);
}

typedef struct scan {
    fh_survey *survey;
    const fh_world *world;
    bool out_of_memory;
    fh_collider_id collider; /* The one whose triangles are being given... */
    uint32_t index;          /* ...and its entry. */
} scan;

static const bounds NOWHERE = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};

/* Notes a collider. Only one that has changed is accepted, so that its triangles give its new bounds. */
static bool meet_collider(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    scan *s = context;
    nav_map *map = &s->survey->map;
    survey_upkeep *upkeep = &s->survey->upkeep;
    fh_collider_state state = {0};
    fh_collider_settings settings = {0};
    fh_collider_get_state(s->world, collider, &state);
    fh_collider_get_settings(s->world, collider, &settings);
    grid_cell key = cell_of_key(state.key);
    if ((settings.trigger && settings.volume == FH_VOLUME_PLAIN) || !(settings.mask & map->def.settings.mover.layers) ||
        fh_cell_get(&map->frame_of_key, key) != NONE) {
        return false;
    }
    uint32_t index = fh_cell_get(&upkeep->collider_of_key, key);
    if (index == NONE) {
        index = upkeep->colliders.count;
        if (!ARRAY_RESERVE(&map->counted, upkeep->colliders, index + 1) ||
            !fh_cell_set(&map->counted, &upkeep->collider_of_key, key, index)) {
            s->out_of_memory = true;
            return false;
        }
        upkeep->colliders.items[upkeep->colliders.count++] =
            (seen_collider){.key = state.key, .box = NOWHERE, .new_box = NOWHERE};
    }
    uint64_t digest =
        digest_pos(digest_pos(fh_digest_collider_settings(&settings), state.position), pos_of(settings.scale));
    digest = digest_pos(digest, pos_of(vec(state.rotation.x, state.rotation.y, state.rotation.z)));
    digest =
        digest_word(digest_float(digest, state.rotation.w), (uint64_t)state.shape.index << 32 | state.shape.generation);
    seen_collider *seen = &upkeep->colliders.items[index];
    seen->new_digest = digest | 1;
    s->index = index;
    return seen->new_digest != seen->digest;
}

static void measure_collider(const fh_world_triangle *triangle, void *context) {
    scan *s = context;
    if (triangle->collider.index != s->collider.index || triangle->collider.generation != s->collider.generation) {
        s->collider = triangle->collider;
        meet_collider(s->collider, (fh_mover_id){0, 0}, s);
    }
    for (int i = 0; i < 3; i++) {
        bounds_include(&s->survey->upkeep.colliders.items[s->index].new_box, triangle->corners[i]);
    }
}

seen_collider *fh_first_changed(const survey_upkeep *upkeep) {
    seen_collider *first = NULL;
    for (uint32_t i = 0; i < upkeep->colliders.count; i++) {
        seen_collider *seen = &upkeep->colliders.items[i];
        first = seen->digest != seen->new_digest && (!first || seen->key < first->key) ? seen : first;
    }
    return first;
}

bool fh_scan_colliders(fh_survey *survey, const fh_world *world) {
    survey_upkeep *upkeep = &survey->upkeep;
    for (uint32_t i = 0; i < upkeep->colliders.count; i++) {
        upkeep->colliders.items[i].new_digest = 0;
        upkeep->colliders.items[i].new_box = NOWHERE;
    }
    scan s = {.survey = survey, .world = world};
    fh_filter filter = {.mask = survey->map.def.settings.mover.mask,
                        .kinds = FH_QUERY_COLLIDERS | FH_QUERY_TRIGGERS,
                        .accept = meet_collider,
                        .context = &s};
    fh_world_visit_triangles(world, NOWHERE.upper, NOWHERE.lower, &filter, measure_collider, &s);
    return !s.out_of_memory;
}

void fh_accept_change(seen_collider *seen) {
    seen->digest = seen->new_digest;
    seen->box = seen->new_box;
}

bool fh_upkeep_begin(fh_survey *survey, const fh_world *world) {
    bool done = fh_scan_colliders(survey, world);
    for (uint32_t i = 0; i < survey->upkeep.colliders.count; i++) {
        fh_accept_change(&survey->upkeep.colliders.items[i]);
    }
    return done;
}
