/* Saves and loads a survey. One list of the fields serves both ways. */
#include "core/check.h"
#include "core/codec.h"
#include "survey/survey.h"

#include <string.h>

/* The last letter is the version of the format and of the maneuvers. A survey of another is stale. */
static const uint8_t survey_mark[] = {'f', 'h', 's', 1};
#define CHECKSUM_SIZE 8U
#define LATEST_TICK 0x7FFFFFFFU
#define LONGEST_AIM (4 * FH_MAX_DISPLACEMENT)
#define FURTHEST_PLACE (2 * FH_MAX_COORDINATE)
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

static void code_maneuver(codec *c, maneuver *how) {
    code_vec(c, &how->aim);
    code_vec(c, &how->via);
    code_vec(c, &how->onward);
    how->depart = code_count(c, how->depart, LATEST_TICK);
    how->style = code_small(c, how->style, STYLE_COUNT - 1);
    how->buttons = code_small(c, how->buttons, UINT8_MAX);
    how->uses_pad = fh_code_bool(c, how->uses_pad);
    how->late_air_jumps = fh_code_bool(c, how->late_air_jumps);
}

static void code_place(codec *c, const fh_survey *survey, uint32_t index, place_data *place) {
    code_pos(c, &place->position);
    code_vec(c, &place->up);
    place->frame = code_count(c, place->frame, survey->bodies.count);
    place->parent = code_optional(c, place->parent, index);
    codec_require(c, is_start(place) == (index < survey->starts.count), "its starts are not the def's");
    code_maneuver(c, &place->birth);
    place->tick = code_count(c, place->tick, LATEST_TICK);
    place->kind = code_small(c, place->kind, FH_PLACE_UNSETTLED);
    bool *flags[] = {&place->swimming, &place->crouched, &place->tight, &place->on_edge};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        *flags[i] = fh_code_bool(c, *flags[i]);
    }
}

static void code_link(codec *c, const fh_survey *survey, link_data *link) {
    link->from = code_index(c, link->from, survey->places.count);
    link->to = code_index(c, link->to, survey->places.count);
    code_maneuver(c, &link->how);
    link->ticks = code_count(c, link->ticks, LATEST_TICK);
    link->timed_by = code_count(c, link->timed_by, survey->bodies.count);
    link->kind = code_small(c, link->kind, FH_LINK_RIDE);
    link->straight = fh_code_bool(c, link->straight);
    link->has_margin = fh_code_bool(c, link->has_margin);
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

/* `loading` is the survey itself, or null when saving. False if there is no memory. */
static bool code_survey(codec *c, const fh_survey *survey, fh_survey *loading) {
    uint64_t fingerprint = fh_code_whole(c, survey->fingerprint);
    codec_require(c, fingerprint == survey->fingerprint, "it is stale: the colliders, the def or the release differ");
    fh_survey_status status = (fh_survey_status)code_count(c, survey->status, FH_SURVEY_OUT_OF_MEMORY);
    codec_require(c, status != FH_SURVEY_RUNNING, "it had not ended");
    uint32_t unexplored_count = code_count(c, survey->unexplored_count, UINT32_MAX);
    uint64_t steps = fh_code_whole(c, survey->steps);
    if (loading) {
        loading->status = status;
        loading->unexplored_count = unexplored_count;
        loading->steps = steps;
    }
    CODE_LIST(places, place_data, code_place(c, survey, i, &item), fh_place_add(loading, item))
    CODE_LIST(links, link_data, code_link(c, survey, &item), fh_link_add(loading, item))
    CODE_LIST(proofs, proof_data, code_proof(c, survey, &item), ARRAY_PUSH(&loading->counted, loading->proofs, item))
    CODE_LIST(findings, fh_finding, code_finding(c, survey, &item),
              ARRAY_PUSH(&loading->counted, loading->findings, item))
    CODE_LIST(goals, fh_goal, code_goal(c, survey, &item), ARRAY_PUSH(&loading->counted, loading->goals, item))
    return true;
}

static void checksum_of(const uint8_t *bytes, size_t size, uint8_t sum[CHECKSUM_SIZE]) {
    uint64_t whole = fh_checksum(bytes, size);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        sum[i] = (uint8_t)(whole >> 8 * i);
    }
}

fh_result fh_survey_save(const fh_survey *survey, void *bytes, size_t capacity, size_t *size) {
    fh_result result = check_ended(survey, size);
    if (result != FH_OK) {
        return result;
    }
    codec c = {.at = sizeof survey_mark};
    code_survey(&c, survey, NULL);
    *size = c.at + CHECKSUM_SIZE;
    if (bytes && *size <= capacity) {
        memcpy(bytes, survey_mark, sizeof survey_mark);
        c = (codec){.out = bytes, .size = capacity, .at = sizeof survey_mark};
        code_survey(&c, survey, NULL);
        checksum_of(bytes, c.at, c.out + c.at);
    }
    return bytes && *size > capacity ? FH_ERROR_CAPACITY : FH_OK;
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
    bool had_memory = c.problem || code_survey(&c, made, made);
    codec_require(&c, c.at == c.size, "it has bytes left over");
    if (had_memory && !c.problem) {
        *survey = made;
        return FH_OK;
    }
    fh_survey_destroy(made);
    fh_set_error(world, "survey: %s", c.problem ? c.problem : "");
    return had_memory ? FH_ERROR_BAD_SNAPSHOT : fail_memory(world);
}
