/* Checks a def, and makes and destroys what every survey has, whether it is searched or loaded. */
#include "core/check.h"
#include "core/digest.h"
#include "foothold/snapshot.h"
#include "survey/scout.h"

#include <stdlib.h>
#include <string.h>

#define SPACING_IN_RADII 2.5F /* Walks over such a lattice cross every hole that the capsule fits through. */
#define CELLS_IN_RADIUS 2.0F
#define NEAR_IN_RADII (1.0F / 3)
#define LEAST_PATIENCE 0.12 /* s */
#define LEAST_PATIENCE_TICKS 3U
#define LEAST_GRAVITY 1e-3F
#define LONGEST_PERIOD 3600.0  /* s */
#define MOST_BYTES 0xC0000000U /* so that every count fits in 32 bits */
#define ALL_BUTTONS (FH_SURVEY_JUMP | FH_SURVEY_SPRINT | FH_SURVEY_CROUCH | FH_SURVEY_DROP_THROUGH)

fh_survey_def fh_default_survey_def(void) {
    return (fh_survey_def){.settings = fh_default_character_def().settings,
                           .dt = 1.0F / 60,
                           .buttons = FH_SURVEY_JUMP,
                           .goal_distance = 0.5F,
                           .max_steps = 200000000,
                           .max_bytes = 512U << 20,
                           .worker_count = 1};
}

static bool check_points(fh_world *world, const char *field, const fh_pos *points, uint32_t count) {
    bool good = fh_check_range(world, field, count, 0, FH_MAX_OBJECTS);
    for (uint32_t i = 0; good && i < count; i++) {
        good = fh_check_position(world, field, points[i]);
    }
    return good;
}

static fh_result check_platforms(fh_world *world, const fh_survey_def *def) {
    for (uint32_t i = 0; i < def->platform_count; i++) {
        const fh_survey_platform *platform = &def->platforms[i];
        fh_collider_state state;
        fh_result result = fh_collider_get_state(world, platform->collider, &state);
        if (result != FH_OK) {
            return explain_slot(world, result, "platforms.collider", "platforms");
        }
        if (state.fixed) {
            fh_set_error(world, "platforms.collider: it is fixed, so it cannot move");
            return FH_ERROR_INVALID;
        }
        if (!fh_check_range(world, "platforms.period", platform->period, (double)def->dt, LONGEST_PERIOD) ||
            !fh_check_range(world, "platforms.delay", platform->delay, 0, LONGEST_PERIOD)) {
            return FH_ERROR_INVALID;
        }
    }
    return FH_OK;
}

static bool check_bounds(fh_world *world, const fh_survey_def *def) {
    return fh_check_position(world, "lower", def->lower) && fh_check_position(world, "upper", def->upper) &&
           fh_check_range(world, "upper.x", def->upper.x, def->lower.x, FH_MAX_COORDINATE) &&
           fh_check_range(world, "upper.y", def->upper.y, def->lower.y, FH_MAX_COORDINATE) &&
           fh_check_range(world, "upper.z", def->upper.z, def->lower.z, FH_MAX_COORDINATE);
}

static fh_result check_def(fh_world *world, const fh_survey_def *def) {
    const char *missing = !def->starts                             ? "starts"
                          : def->goal_count && !def->goals         ? "goals"
                          : def->platform_count && !def->platforms ? "platforms"
                          : def->platform_count && !def->pose      ? "pose"
                                                                   : NULL;
    if (missing) {
        return fail_null(world, missing);
    }
    float radius = def->settings.mover.radius;
    bool good = check_float(world, "radius", radius, FH_MIN_RADIUS, FH_MAX_HEIGHT / 2) &&
                fh_check_direction(world, "up", def->settings.mover.up) &&
                check_float(world, "dt", def->dt, FH_MIN_TIME_STEP, FH_MAX_TIME_STEP) &&
                fh_check_range(world, "buttons", def->buttons, 0, ALL_BUTTONS) &&
                (def->spacing == 0 || check_float(world, "spacing", def->spacing, radius, 100 * radius)) &&
                check_float(world, "goal_distance", def->goal_distance, 0, FH_MAX_HEIGHT) &&
                fh_check_range(world, "worker_count", def->worker_count, 1, FH_MAX_WORKERS) &&
                fh_check_range(world, "start_count", def->start_count, 1, FH_MAX_OBJECTS) &&
                check_points(world, "starts", def->starts, def->start_count) &&
                check_points(world, "goals", def->goals, def->goal_count) &&
                (!def->bounded || check_bounds(world, def));
    return good ? check_platforms(world, def) : FH_ERROR_INVALID;
}

static void *allocate_counted(size_t size, void *context) {
    fh_survey *survey = context;
    const fh_allocator *own = &survey->map.allocator;
    if (size > survey->map.most_bytes || survey->map.bytes > survey->map.most_bytes - size) {
        return NULL;
    }
    void *memory = own->allocate ? own->allocate(size, own->context) : malloc(size);
    survey->map.bytes += memory ? size : 0;
    return memory;
}

static void release_counted(void *memory, size_t size, void *context) {
    fh_survey *survey = context;
    survey->map.bytes -= size;
    if (survey->map.allocator.release) {
        survey->map.allocator.release(memory, size, survey->map.allocator.context);
    } else {
        free(memory);
    }
}

static map_scale scale_of(const fh_survey *survey) {
    const fh_character_settings *settings = &survey->map.def.settings;
    map_scale scale = {.up = vec_unit(settings->mover.up), .radius = settings->mover.radius};
    scale.east = vec_of(pos_square_to(pos_of(scale.up)));
    scale.north = vec_cross(scale.up, scale.east);
    scale.spacing = survey->map.def.spacing > 0 ? survey->map.def.spacing : SPACING_IN_RADII * scale.radius;
    scale.cell = max_float(scale.radius, scale.spacing / SPACING_IN_RADII) / CELLS_IN_RADIUS;
    scale.near = NEAR_IN_RADII * min_float(scale.radius, scale.spacing / SPACING_IN_RADII);
    float speed = survey->map.def.buttons & FH_SURVEY_JUMP ? settings->jump.speed : 0;
    float jump = speed * speed / (2 * max_float(settings->air.gravity, LEAST_GRAVITY));
    scale.jump_rise = min_float(jump * ((float)settings->jump.air_jumps + 1), FH_MAX_HEIGHT) +
                      max_float(max_float(settings->mover.step_height, scale.radius), settings->parkour.mantle_height);
    uint32_t patience = ticks_in(&survey->map, LEAST_PATIENCE);
    scale.patience = patience > LEAST_PATIENCE_TICKS ? patience : LEAST_PATIENCE_TICKS;
    return scale;
}

/* Triangles come in no fixed order, so their hashes are added. */
static void measure_triangle(const fh_world_triangle *item, void *context) {
    fh_survey *survey = context;
    const fh_world *world = survey->scouts.items[0].world;
    fh_collider_settings own = {0};
    fh_collider_get_settings(world, item->collider, &own);
    uint32_t frame = fh_frame_of(&survey->map, world, item->collider);
    uint64_t hash = digest_word(fh_digest_collider_settings(&own), (uint64_t)frame << 16 | item->material);
    for (int i = 0; i < 3; i++) {
        hash = digest_pos(hash, item->corners[i]);
        if (!own.trigger || own.volume != FH_VOLUME_PLAIN) {
            survey->map.lowest =
                min_double(survey->map.lowest, pos_dot(item->corners[i], pos_of(survey->map.scale.up)));
            survey->map.highest =
                max_double(survey->map.highest, pos_dot(item->corners[i], pos_of(survey->map.scale.up)));
        }
        if (frame != FIXED_FRAME) {
            bounds_include(&survey->map.bodies.items[frame - 1].shape, item->corners[i]);
        }
    }
    survey->fingerprint += hash;
}

static void measure_level(fh_survey *survey) {
    fh_pos up = pos_of(survey->map.scale.up);
    survey->map.lowest = pos_dot(survey->map.origin, up);
    survey->map.highest = survey->map.lowest;
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_COLLIDERS | FH_QUERY_TRIGGERS;
    fh_world_visit_triangles(survey->scouts.items[0].world, pos_all(-DBL_MAX), pos_all(DBL_MAX), &filter,
                             measure_triangle, survey);
    fh_frames_sweep(&survey->map);
    for (uint32_t i = 0; i < survey->map.bodies.count; i++) {
        const bounds *sweep = &survey->map.bodies.items[i].sweep;
        fh_pos half = pos_scale(pos_sub(sweep->upper, sweep->lower), 0.5);
        survey->map.lowest =
            min_double(survey->map.lowest, pos_dot(pos_add(sweep->lower, half), up) - pos_dot(half, pos_abs(up)));
    }
    /* With jumps in the air, it can come back from a little below. */
    survey->map.lowest -= (double)(survey->map.def.settings.mover.height + survey->map.scale.jump_rise);
}

/* The settings are taken from a snapshot, which has every one of them. */
static void fingerprint_def(fh_survey *survey) {
    const fh_survey_def *def = &survey->map.def;
    kept_state state;
    fh_scout_keep(&survey->scouts.items[0], &state);
    uint64_t hash = digest_word(survey->fingerprint, (uint64_t)def->buttons << 1 | (def->step ? 1U : 0U));
    for (uint32_t i = 0; i < state.size; i++) {
        hash = digest_word(hash, state.bytes[i]);
    }
    for (const char *letter = fh_version(); *letter; letter++) {
        hash = digest_word(hash, (uint8_t)*letter);
    }
    hash = digest_pos(hash, pos_of(vec(def->dt, survey->map.scale.spacing, def->goal_distance)));
    hash = def->bounded ? digest_pos(digest_pos(hash, def->lower), def->upper) : hash;
    for (uint32_t i = 0; i < def->start_count + def->goal_count; i++) {
        hash = i < def->start_count ? digest_pos(hash, survey->starts.items[i])
                                    : digest_pos(hash + 1, survey->goal_points.items[i - def->start_count]);
    }
    for (uint32_t i = 0; i < survey->map.bodies.count; i++) {
        const moving_body *body = &survey->map.bodies.items[i];
        hash = digest_word(digest_pos(digest_pos(hash, body->sweep.lower), body->sweep.upper), body->period);
        for (uint32_t part = 1; part < 8; part++) {
            hash = digest_pos(
                hash, fh_frame_to_world(&survey->map, i + 1, body->delay + body->period * part / 8, body->shape.upper));
        }
    }
    survey->fingerprint = hash;
}

static fh_result fill(fh_survey *survey, fh_world *world, const fh_survey_def *def, uint32_t scout_count) {
    if (!ARRAY_RESERVE(&survey->map.counted, survey->starts, def->start_count) ||
        !ARRAY_RESERVE(&survey->map.counted, survey->goal_points, def->goal_count) ||
        !ARRAY_RESERVE(&survey->map.allocator, survey->scouts, scout_count)) {
        return fail_memory(world);
    }
    for (; survey->starts.count < def->start_count; survey->starts.count++) {
        survey->starts.items[survey->starts.count] = def->starts[survey->starts.count];
    }
    for (; survey->goal_points.count < def->goal_count; survey->goal_points.count++) {
        survey->goal_points.items[survey->goal_points.count] = def->goals[survey->goal_points.count];
    }
    while (survey->scouts.count < scout_count) {
        scout *s = &survey->scouts.items[survey->scouts.count++];
        fh_result result = fh_scout_create(survey, world, s);
        if (result != FH_OK) {
            fh_set_error(world, "%s",
                         result == FH_ERROR_OUT_OF_MEMORY ? "out of memory"
                         : result == FH_ERROR_NOT_FOUND   ? "platforms: one of them has been destroyed"
                                                          : fh_world_error(s->world));
            return result;
        }
    }
    survey->tile_world = survey->scouts.items[0].world;
    return FH_OK;
}

/* Null if there is no memory. */
static fh_survey *new_survey(const fh_allocator *allocator, const fh_survey_def *def, fh_pos origin) {
    fh_survey *made = fh_allocate_zeroed(allocator, 1, sizeof *made);
    if (made) {
        nav_map *map = made->chart = &made->map;
        map->allocator = *allocator;
        map->counted = (fh_allocator){allocate_counted, release_counted, made};
        map->most_bytes = UINT64_MAX;
        map->def = *def;
        map->def.starts = map->def.goals = NULL;
        map->def.platforms = NULL;
        map->def.max_bytes = def->max_bytes < MOST_BYTES ? def->max_bytes : MOST_BYTES;
        map->scale = scale_of(made);
        map->origin = origin;
    }
    return made;
}

fh_result fh_survey_begin(fh_world *world, const fh_survey_def *def, bool with_workers, fh_survey **survey) {
    if (!world || !def) {
        return fail_null(world, "def");
    }
    fh_result result = check_def(world, def);
    if (result != FH_OK) {
        return result;
    }
    fh_survey *made = new_survey(allocator_of(world), def, def->starts[0]);
    result = made && fh_frames_create(&made->map, world, def->platforms) && fh_upkeep_begin(made, world)
                 ? fill(made, world, def, with_workers && def->parallel_for ? def->worker_count : 1)
                 : fail_memory(world);
    if (result != FH_OK) {
        fh_survey_destroy(made);
        return result;
    }
    measure_level(made);
    fingerprint_def(made);
    *survey = made;
    return FH_OK;
}

static bool copy_frames(nav_map *map, const nav_map *from) {
    bool done = true;
    for (uint32_t i = 0; done && i < from->bodies.count; i++) {
        done = ARRAY_PUSH(&map->counted, map->bodies, from->bodies.items[i]);
    }
    for (uint32_t i = 0; done && i < from->platform_keys.count; i++) {
        grid_cell key = cell_of_key(from->platform_keys.items[i]);
        done = ARRAY_PUSH(&map->counted, map->platform_keys, from->platform_keys.items[i]) &&
               fh_cell_set(&map->counted, &map->frame_of_key, key, fh_cell_get(&from->frame_of_key, key));
    }
    return done;
}

fh_result fh_survey_begin_patch(fh_world *world, fh_survey *whole, const fh_pos *starts, uint32_t start_count,
                                fh_survey **patch) {
    fh_survey_def def = whole->map.def;
    def.starts = starts;
    def.start_count = start_count;
    def.goal_count = 0;
    fh_survey *made = new_survey(&whole->map.allocator, &def, whole->map.origin);
    fh_result result = made && copy_frames(&made->map, &whole->map) ? fill(made, world, &def, 1) : fail_memory(world);
    if (result != FH_OK) {
        fh_survey_destroy(made);
        return result;
    }
    made->is_patch = true;
    made->chart = &whole->map;
    made->map.lowest = whole->map.lowest;
    *patch = made;
    return FH_OK;
}
