/* Changes a saved survey and mends its checksum. It is refused, or can be read, saved and followed. */
#include "tamper.h"

#define ROOM 65536
#define DT 0.1F
#define TICKS 12

static const fh_pos start = {0, 0, 0}, goal = {1.2, 0.5, 0};

static void pose_lift(uint32_t body, uint64_t tick, fh_pos *position, fh_quat *rotation, void *context) {
    (void)body;
    (void)context;
    *position = (fh_pos){1.2, 0.1 * fabs((double)(tick % 10) - 5), 0};
    *rotation = fh_quat_identity();
}

/* A plinth to fall off, and a lift beside it. */
static fh_world *create_world(fh_survey_def *def, fh_survey_platform *lift, fh_character_id *walker) {
    fh_world *world = NULL;
    fh_box_def box = {{0, -0.5F, 0}, {1, 1, 1}};
    fh_collider_def part = fh_default_collider_def();
    REQUIRE(fh_world_create(NULL, &world) == FH_OK && fh_shape_create_box(world, &box, &part.shape) == FH_OK);
    REQUIRE(fh_collider_create(world, &part, NULL) == FH_OK);
    *lift = (fh_survey_platform){.period = 1};
    pose_lift(0, 0, &part.position, &part.rotation, NULL);
    REQUIRE(fh_collider_create(world, &part, &lift->collider) == FH_OK);
    fh_character_def person = fh_default_character_def();
    REQUIRE(fh_character_create(world, &person, walker) == FH_OK);
    *def = fh_default_survey_def();
    def->dt = DT;
    def->starts = &start;
    def->goals = &goal;
    def->platforms = lift;
    def->start_count = def->goal_count = def->platform_count = 1;
    def->pose = pose_lift;
    return world;
}

static size_t save_true_survey(fh_world *world, const fh_survey_def *def, uint8_t *bytes) {
    fh_survey *survey = NULL;
    fh_survey_info info = {.status = FH_SURVEY_RUNNING};
    REQUIRE(fh_survey_create(world, def, &survey) == FH_OK);
    while (info.status == FH_SURVEY_RUNNING) {
        REQUIRE(fh_survey_advance(survey, &info) == FH_OK);
    }
    size_t size = 0;
    REQUIRE(info.finding_count > 0 && fh_survey_save(survey, bytes, ROOM - sizeof(uint64_t), &size) == FH_OK);
    fh_survey_destroy(survey);
    return size;
}

static void follow(fh_world *world, const fh_route *route, fh_character_id walker) {
    fh_follower follower = {{0}};
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        fh_steering steering;
        REQUIRE(fh_route_steer(route, world, tick, walker, &follower, &steering) == FH_OK);
        REQUIRE(fh_character_set_input(world, walker, &steering.input) == FH_OK && fh_world_step(world, DT) == FH_OK);
    }
}

static void use(fh_world *world, const fh_survey *survey, fh_character_id walker) {
    size_t size = 0;
    uint32_t count = 0;
    fh_route *route = NULL;
    REQUIRE(fh_survey_save(survey, NULL, 0, &size) == FH_OK);
    REQUIRE(fh_survey_get_off_mesh_links(survey, 1, NULL, 0, &count) == FH_OK);
    REQUIRE(fh_route_create(survey, &route) == FH_OK);
    fh_route_set_goal(route, world, 0, goal, 0);
    follow(world, route, walker);
    fh_finding finding;
    if (fh_survey_get_finding(survey, 0, &finding) == FH_OK) {
        REQUIRE(fh_route_set_proof(route, finding.proof) == FH_OK);
        follow(world, route, walker);
    }
    fh_route_destroy(route);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t saved[ROOM];
    static uint8_t bytes[ROOM];
    static size_t saved_size;
    fh_survey_def def;
    fh_survey_platform lift;
    fh_character_id walker;
    fh_world *world = create_world(&def, &lift, &walker);
    saved_size = saved_size ? saved_size : save_true_survey(world, &def, saved);
    memcpy(bytes, saved, sizeof bytes);
    fh_survey *survey = NULL;
    fh_result result = fh_survey_load(world, &def, bytes, tamper(bytes, saved_size, &(feed){data, size}), &survey);
    REQUIRE(result == FH_OK || (result == FH_ERROR_BAD_SNAPSHOT && size > 0 && !survey));
    if (result == FH_OK) {
        use(world, survey, walker);
    }
    fh_survey_destroy(survey);
    fh_world_destroy(world);
    return 0;
}
