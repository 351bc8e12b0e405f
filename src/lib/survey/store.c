/* Saves and loads a survey. One list of the fields serves both ways.
 *
 * It holds what took steps to find: the map's links, the findings, and the places that their proofs go through. The
 * tiles are only named, and are made again from the colliders. */
#include "core/check.h"
#include "core/codec.h"
#include "navigation/floor.h"
#include "navigation/guide.h"
#include "survey/survey.h"

#include <string.h>

/* The last letter is the version of the format and of the maneuvers. A survey of another is stale. */
static const uint8_t survey_mark[] = {'f', 'h', 's', 2};
#define CHECKSUM_SIZE 8U
#define LATEST_TICK 0x7FFFFFFFU
#define LONGEST_AIM (4 * FH_MAX_DISPLACEMENT)
#define FURTHEST_PLACE (2 * FH_MAX_COORDINATE)
#define FURTHEST_TILE ((int64_t)FURTHEST_CELL / TILE_SIZE + 1)
#define OUT_OF_RANGE "a value is out of range"

static uint32_t code_count(codec *c, uint32_t value, uint32_t most) {
    uint64_t whole = fh_code_whole(c, value);
    codec_require(c, whole <= most, OUT_OF_RANGE);
    return whole <= most ? (uint32_t)whole : 0;
}

static void code_vec(codec *c, fh_vec3 *value) {
    float *parts[] = {&value->x, &value->y, &value->z};
    for (int i = 0; i < 3; i++) {
        *parts[i] = fh_code_float(c, *parts[i]);
        codec_require(c, fabsf(*parts[i]) <= LONGEST_AIM, OUT_OF_RANGE);
    }
}

static void code_pos(codec *c, fh_pos *value) {
    double *parts[] = {&value->x, &value->y, &value->z};
    for (int i = 0; i < 3; i++) {
        uint64_t bits = 0;
        memcpy(&bits, parts[i], sizeof bits);
        bits = fh_code_whole(c, bits);
        memcpy(parts[i], &bits, sizeof bits);
        codec_require(c, fabs(*parts[i]) <= FURTHEST_PLACE, OUT_OF_RANGE);
    }
}

static uint32_t code_index(codec *c, uint32_t index, uint32_t count) {
    codec_require(c, count > 0, "it names something that it lacks");
    return code_count(c, index, count ? count - 1 : 0);
}

/* NONE is allowed. */
static uint32_t code_optional(codec *c, uint32_t index, uint32_t count) { return code_count(c, index + 1, count) - 1; }

static uint8_t code_small(codec *c, uint8_t value, uint32_t most) { return (uint8_t)code_count(c, value, most); }

static void code_manner(codec *c, maneuver *how) {
    how->depart = code_count(c, how->depart, LATEST_TICK);
    how->style = code_small(c, how->style, STYLE_COUNT - 1);
    how->buttons = code_small(c, how->buttons, UINT8_MAX);
    how->uses_pad = fh_code_bool(c, how->uses_pad);
    how->late_air_jumps = fh_code_bool(c, how->late_air_jumps);
}

static void code_maneuver(codec *c, maneuver *how) {
    code_vec(c, &how->aim);
    code_vec(c, &how->via);
    code_vec(c, &how->onward);
    code_manner(c, how);
}

static void code_place(codec *c, const fh_survey *survey, uint32_t index, place_data *place) {
    code_pos(c, &place->position);
    code_vec(c, &place->up);
    place->frame = code_count(c, place->frame, survey->map.bodies.count);
    place->parent = code_optional(c, place->parent, index);
    codec_require(c, is_start(place) == (index < survey->starts.count), "its starts are not the def's");
    code_maneuver(c, &place->birth);
    place->tick = code_count(c, place->tick, LATEST_TICK);
    place->kind = code_small(c, place->kind, FH_PLACE_UNSETTLED);
    bool *flags[] = {&place->swimming, &place->crouched, &place->fenced, &place->tight};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        *flags[i] = fh_code_bool(c, *flags[i]);
    }
}

static int64_t code_signed(codec *c, int64_t value, int64_t most) {
    uint64_t whole = fh_code_whole(c, value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value);
    codec_require(c, whole <= 2 * (uint64_t)most, OUT_OF_RANGE);
    return whole > 2 * (uint64_t)most ? 0 : whole & 1 ? -(int64_t)(whole / 2) - 1 : (int64_t)(whole / 2);
}

/* A vector whose parts are whole grains of `unit`. */
static void code_grains(codec *c, fh_vec3 *value, float unit, float most) {
    float *parts[] = {&value->x, &value->y, &value->z};
    for (int i = 0; i < 3; i++) {
        int64_t grains = (int64_t)floor((double)*parts[i] / (double)unit * (double)POINT_GRAIN + 0.5);
        *parts[i] = (float)code_signed(c, grains, (int64_t)(most / unit * POINT_GRAIN)) / POINT_GRAIN * unit;
    }
}

static void code_anchor(codec *c, const nav_map *map, map_anchor *anchor) {
    code_grains(c, &anchor->at, 1, FURTHEST_CELL);
    anchor->frame = code_count(c, anchor->frame, map->bodies.count);
    anchor->kind = code_small(c, anchor->kind, FH_PLACE_UNSETTLED);
    anchor->swimming = fh_code_bool(c, anchor->swimming);
    anchor->crouched = fh_code_bool(c, anchor->crouched);
    anchor->tilted = fh_code_bool(c, anchor->tilted);
    anchor->fenced = fh_code_bool(c, anchor->fenced);
}

static void code_link(codec *c, const nav_map *map, map_link *link) {
    link->from = code_index(c, link->from, map->anchors.count);
    link->to = code_index(c, link->to, map->anchors.count);
    maneuver *how = &link->how;
    code_grains(c, &how->aim, map->scale.cell, LONGEST_AIM);
    code_grains(c, &how->via, map->scale.cell, LONGEST_AIM);
    code_grains(c, &how->onward, map->scale.cell, LONGEST_AIM);
    code_manner(c, how);
    link->ticks = code_count(c, link->ticks, LATEST_TICK);
    link->timed_by = code_count(c, link->timed_by, map->bodies.count);
    link->kind = code_small(c, link->kind, FH_LINK_RIDE);
    link->straight = fh_code_bool(c, link->straight);
    link->has_margin = fh_code_bool(c, link->has_margin);
}

/* False if there is no memory. */
static bool code_tile(codec *c, const nav_map *map, uint32_t index, fh_survey *loading) {
    int32_t east = (int32_t)code_signed(c, loading ? 0 : map->tiles.items[index].east, FURTHEST_TILE);
    int32_t north = (int32_t)code_signed(c, loading ? 0 : map->tiles.items[index].north, FURTHEST_TILE);
    codec_require(c, tile_at(map, east, north) == NONE, "it has a tile twice");
    if (c->problem || (loading && !fh_map_build_tile(&loading->map, loading->tile_world, east, north))) {
        return c->problem;
    }
    for (uint32_t i = 0; i < map->tiles.items[index].areas.count; i++) {
        bool known = fh_code_bool(c, map->tiles.items[index].areas.items[i].known);
        if (loading) {
            loading->map.tiles.items[index].areas.items[i].known = known;
        }
    }
    return true;
}

static void code_proof(codec *c, const fh_survey *survey, proof_data *proof) {
    proof->from = code_index(c, proof->from, survey->places.count);
    code_maneuver(c, &proof->how);
    proof->goal = code_optional(c, proof->goal, survey->goal_points.count);
    proof->ticks = code_count(c, proof->ticks, LATEST_TICK);
    proof->falls = fh_code_bool(c, proof->falls);
}

static void code_finding(codec *c, const fh_survey *survey, fh_finding *finding) {
    finding->kind = (fh_finding_kind)code_count(c, finding->kind, FH_FINDING_TRAP);
    code_pos(c, &finding->position);
    code_pos(c, &finding->lower);
    code_pos(c, &finding->upper);
    finding->proof = code_index(c, finding->proof, survey->proofs.count);
}

static void code_goal(codec *c, const fh_survey *survey, fh_goal *goal) {
    goal->status = (fh_goal_status)code_count(c, goal->status, FH_GOAL_UNSETTLED);
    goal->proof = code_optional(c, goal->proof, survey->proofs.count);
    code_pos(c, &goal->nearest);
}

/* Each item is copied out to be written, or is read and then added to `loading`. Every one takes a byte or more, so a
 * count that is too large only makes the bytes end early. */
#define CODE_LIST(list, type, code, add)                                                                               \
    for (uint32_t i = 0, count = code_count(c, survey->list.count, UINT32_MAX); i < count && !c->problem; i++) {       \
        type item = loading ? (type){0} : survey->list.items[i];                                                       \
        code;                                                                                                          \
        if (loading && !c->problem && !(add)) {                                                                        \
            return false;                                                                                              \
        }                                                                                                              \
    }

/* Saving is given a copy of the survey that has only the starts and the places on the proofs' ways. Its `places` and
 * `proofs` need releasing even if there is no memory. */
static bool keep_only_proofs(fh_survey *copy, const fh_survey *survey) {
    const fh_allocator *allocator = &survey->map.allocator;
    const place_data *places = survey->places.items;
    *copy = *survey;
    copy->places.items = fh_allocate(allocator, survey->places.count, sizeof(place_data));
    copy->proofs.items = fh_allocate(allocator, survey->proofs.count, sizeof(proof_data));
    uint32_t *numbers = fh_allocate_zeroed(allocator, survey->places.count, sizeof *numbers);
    bool done = copy->places.items && copy->proofs.items && numbers;
    for (uint32_t i = 0; done && i < survey->proofs.count; i++) {
        for (uint32_t at = survey->proofs.items[i].from; at != NONE && !numbers[at]; at = places[at].parent) {
            numbers[at] = 1;
        }
    }
    copy->places.count = 0;
    for (uint32_t i = 0; done && i < survey->places.count; i++) {
        if (numbers[i] || is_start(&places[i])) {
            numbers[i] = copy->places.count++;
            copy->places.items[numbers[i]] = places[i];
            copy->places.items[numbers[i]].parent = is_start(&places[i]) ? NONE : numbers[places[i].parent];
        }
    }
    for (uint32_t i = 0; done && i < survey->proofs.count; i++) {
        copy->proofs.items[i] = survey->proofs.items[i];
        copy->proofs.items[i].from = numbers[survey->proofs.items[i].from];
    }
    fh_release(allocator, numbers);
    return done;
}

/* So that a loaded survey can be drawn, its map's anchors and links are listed as its places and links. */
static bool list_map(fh_survey *survey) {
    const nav_map *map = &survey->map;
    uint32_t first = survey->places.count;
    bool done = true;
    for (uint32_t i = 0; done && i < map->anchors.count; i++) {
        const map_anchor *anchor = &map->anchors.items[i];
        done = fh_place_add(survey, (place_data){.position = world_point(map, anchor->at),
                                                 .up = anchor->tilted ? vec_neg(map->scale.up) : map->scale.up,
                                                 .frame = anchor->frame,
                                                 .kind = anchor->kind,
                                                 .swimming = anchor->swimming,
                                                 .crouched = anchor->crouched,
                                                 .fenced = anchor->fenced});
    }
    for (uint32_t i = 0; done && i < map->links.count; i++) {
        const map_link *link = &map->links.items[i];
        done = fh_link_add(survey, (link_data){.from = first + link->from,
                                               .to = first + link->to,
                                               .how = link->how,
                                               .ticks = link->ticks,
                                               .timed_by = link->timed_by,
                                               .kind = link->kind,
                                               .straight = link->straight,
                                               .has_margin = link->has_margin});
    }
    return done;
}

static bool code_map(codec *c, const fh_survey *survey, fh_survey *loading) {
    const nav_map *map = &survey->map;
    CODE_LIST(map.doubts, fh_vec3, code_grains(c, &item, 1, FURTHEST_CELL),
              ARRAY_PUSH(&map->counted, loading->map.doubts, item))
    for (uint32_t i = 0, count = code_count(c, map->tiles.count, MOST_TILES); i < count && !c->problem; i++) {
        if (!code_tile(c, map, i, loading)) {
            return false;
        }
    }
    CODE_LIST(map.anchors, map_anchor, code_anchor(c, map, &item), fh_map_add_anchor(&loading->map, item) != NONE)
    CODE_LIST(map.links, map_link, code_link(c, map, &item), fh_map_add_link(&loading->map, item))
    return true;
}

/* `loading` is the survey itself, or null when saving. False if there is no memory. */
static bool code_survey(codec *c, const fh_survey *survey, fh_survey *loading) {
    uint64_t fingerprint = fh_code_whole(c, survey->fingerprint);
    codec_require(c, fingerprint == survey->fingerprint, "it is stale: the colliders, the def or the release differ");
    fh_survey_status status = (fh_survey_status)code_count(c, survey->map.status, FH_SURVEY_OUT_OF_MEMORY);
    codec_require(c, status != FH_SURVEY_RUNNING, "it had not ended");
    uint32_t unexplored_count = code_count(c, survey->unexplored_count, UINT32_MAX);
    uint32_t outside_count = code_count(c, survey->outside_count, UINT32_MAX);
    uint64_t steps = fh_code_whole(c, survey->steps);
    if (loading) {
        loading->map.status = status;
        loading->unexplored_count = unexplored_count;
        loading->outside_count = outside_count;
        loading->steps = steps;
    }
    CODE_LIST(places, place_data, code_place(c, survey, i, &item), fh_place_add(loading, item))
    codec_require(c, survey->places.count >= survey->starts.count, "its starts are not the def's");
    CODE_LIST(proofs, proof_data, code_proof(c, survey, &item),
              ARRAY_PUSH(&loading->map.counted, loading->proofs, item))
    CODE_LIST(findings, fh_finding, code_finding(c, survey, &item),
              ARRAY_PUSH(&loading->map.counted, loading->findings, item))
    CODE_LIST(goals, fh_goal, code_goal(c, survey, &item), ARRAY_PUSH(&loading->map.counted, loading->goals, item))
    return code_map(c, survey, loading);
}

static void checksum_of(const uint8_t *bytes, size_t size, uint8_t sum[CHECKSUM_SIZE]) {
    uint64_t whole = fh_checksum(bytes, size);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        sum[i] = (uint8_t)(whole >> 8 * i);
    }
}

fh_result fh_survey_save(const fh_survey *survey, void *bytes, size_t capacity, size_t *size) {
    fh_result result = check_ended(survey, size);
    if (result != FH_OK || survey->upkeep.has_changed) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    fh_survey copy;
    result = FH_ERROR_OUT_OF_MEMORY;
    if (keep_only_proofs(&copy, survey)) {
        codec c = {.at = sizeof survey_mark};
        code_survey(&c, &copy, NULL);
        *size = c.at + CHECKSUM_SIZE;
        result = bytes && *size > capacity ? FH_ERROR_CAPACITY : FH_OK;
    }
    if (bytes && result == FH_OK) {
        memcpy(bytes, survey_mark, sizeof survey_mark);
        codec c = {.out = bytes, .size = capacity, .at = sizeof survey_mark};
        code_survey(&c, &copy, NULL);
        checksum_of(bytes, c.at, c.out + c.at);
    }
    fh_release(&survey->map.allocator, copy.places.items);
    fh_release(&survey->map.allocator, copy.proofs.items);
    return result;
}

static const char *envelope_problem(const uint8_t *bytes, size_t size) {
    if (size < sizeof survey_mark + CHECKSUM_SIZE || memcmp(bytes, survey_mark, sizeof survey_mark - 1) != 0) {
        return "these bytes are not one";
    }
    uint8_t sum[CHECKSUM_SIZE];
    checksum_of(bytes, size - CHECKSUM_SIZE, sum);
    return memcmp(sum, bytes + size - CHECKSUM_SIZE, sizeof sum) != 0 ? "it is damaged: its checksum is wrong"
           : memcmp(bytes, survey_mark, sizeof survey_mark) != 0      ? "it is stale: another release made it"
                                                                      : NULL;
}

fh_result fh_survey_load(fh_world *world, const fh_survey_def *def, const void *bytes, size_t size,
                         fh_survey **survey) {
    fh_survey *made = NULL;
    fh_result result =
        bytes && survey ? fh_survey_begin(world, def, false, &made) : fail_null(world, bytes ? "survey" : "bytes");
    if (result != FH_OK) {
        return result;
    }
    codec c = {
        .in = bytes, .size = size - CHECKSUM_SIZE, .at = sizeof survey_mark, .problem = envelope_problem(bytes, size)};
    bool had_memory = c.problem || (code_survey(&c, made, made) && list_map(made) && fh_guide_finish(&made->map));
    codec_require(&c, c.at == c.size, "it has bytes left over");
    if (had_memory && !c.problem) {
        *survey = made;
        return FH_OK;
    }
    fh_survey_destroy(made);
    fh_set_error(world, "survey: %s", c.problem ? c.problem : "");
    return had_memory ? FH_ERROR_BAD_SNAPSHOT : fail_memory(world);
}
