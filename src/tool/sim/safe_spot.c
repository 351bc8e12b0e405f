/* Tries spots spread over the level's floors, and takes the one from which a mover can walk furthest. */
#include "sim/safe_spot.h"

#include "scene/parse.h"
#include "sim/floors.h"

#include <math.h>

#define SPOT_COUNT 200
#define HEADINGS 8
#define STRIDES 8                      /* on each heading, each a quarter of the character's height long */
#define CENTRE_WEIGHT 0.3              /* What a spot at the level's edge loses, where being free all round gains 1. */
#define LOW_WEIGHT 0.3                 /* The same for one at its top, which is likely a roof. */
#define COVER_WEIGHT 0.1               /* The same for one with no room to jump. */
#define GOLDEN_STEP 0.6180339887498949 /* These two spread points evenly over a triangle. */
#define SILVER_STEP 0.4142135623730951

/* Places here are in the floors' frame, where up is +Y. */
struct search {
    const struct simulation *simulation;
    fh_world *world;
    struct floors floors;
    fh_quat frame;
    struct placement to_world;
    fh_pos centre;
    fh_mover_id mover;
    fh_mover_settings settings;
    double kill_height;
    double least_cosine;  /* Of a floor's slope. */
    double facing;        /* 1 to try the floors that face up; -1 for those of a level that is inside out. */
    double area, spacing; /* m^2: of the floors seen so far, and for each spot. */
    int tried;
    double best_score;
    fh_pos best;
};

/* False if the mover does not fit there, or cannot stand. */
static bool stand_at(const struct search *search, fh_pos spot, fh_mover_state *state) {
    fh_move down = fh_default_move();
    down.displacement = fh_quat_rotate(search->frame, (fh_vec3){0, -search->settings.radius, 0});
    fh_move_result result;
    fh_pos above = {spot.x, spot.y + search->settings.radius / 2, spot.z};
    if (fh_mover_teleport(search->world, search->mover, placement_apply(&search->to_world, above)) != FH_OK ||
        fh_mover_move(search->world, search->mover, &down, &result) != FH_OK) {
        return false;
    }
    *state = result.state;
    fh_pos at = placement_apply(&search->floors.from_world, state->position);
    return state->on_ground &&
           fabs(at.x - spot.x) + fabs(at.y - spot.y) + fabs(at.z - spot.z) < search->settings.radius;
}

static bool is_water_or_mover(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    const struct search *search = context;
    const struct scene_object *object = simulation_object_of(search->simulation, collider);
    return !object || object->volume == SCENE_VOLUME_WATER;
}

static bool is_safe(struct search *search, const fh_mover_state *state) {
    const struct scene_object *ground = simulation_object_of(search->simulation, state->ground.collider);
    fh_capsule body = {state->position, search->settings.up, search->settings.radius, search->settings.height};
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_MOVERS | FH_QUERY_TRIGGERS;
    filter.ignored_mover = search->mover;
    filter.accept = is_water_or_mover;
    filter.context = search;
    bool clear = false;
    return ground && floors_include(ground) && fh_world_capsule_fits(search->world, &body, &filter, &clear) == FH_OK &&
           clear;
}

/* Gives how many of the strides were walked freely. */
static int walk(const struct search *search, double heading) {
    float stride = search->settings.height / 4;
    fh_move move = fh_default_move();
    move.displacement =
        fh_quat_rotate(search->frame, (fh_vec3){stride * (float)fh_sin(heading), 0, stride * (float)fh_cos(heading)});
    fh_move_result result;
    int strides = 0;
    while (strides < STRIDES && fh_mover_move(search->world, search->mover, &move, &result) == FH_OK &&
           result.state.on_ground && !result.hit_wall) {
        strides++;
    }
    return strides;
}

static bool is_covered(const struct search *search) {
    fh_move rise = fh_default_move();
    rise.displacement = fh_quat_rotate(search->frame, (fh_vec3){0, search->settings.height, 0});
    fh_move_result result;
    return fh_mover_move(search->world, search->mover, &rise, &result) != FH_OK || result.hit_ceiling;
}

static void try_spot(struct search *search, fh_pos spot) {
    const struct floors *level = &search->floors;
    fh_pos centre = search->centre;
    double margin = search->settings.height; /* keeps the shares finite in a flat level */
    double outward = (fabs(spot.x - centre.x) + fabs(spot.z - centre.z)) /
                     (level->upper.x - centre.x + level->upper.z - centre.z + margin);
    double upward = (spot.y - level->lower.y) / (level->upper.y - level->lower.y + margin);
    double score = 1 - CENTRE_WEIGHT * outward - LOW_WEIGHT * upward;
    fh_mover_state state;
    if (score <= search->best_score || spot.y < search->kill_height || !stand_at(search, spot, &state) ||
        !is_safe(search, &state)) {
        return;
    }
    fh_pos feet = placement_apply(&search->floors.from_world, state.position);
    score -= is_covered(search) ? COVER_WEIGHT : 0;
    for (int heading = 0; heading < HEADINGS && score > search->best_score; heading++) {
        int strides = stand_at(search, spot, &state) ? walk(search, 2 * FH_PI * heading / HEADINGS) : 0;
        score -= (double)(STRIDES - strides) / (STRIDES * HEADINGS);
    }
    if (score > search->best_score) {
        search->best_score = score;
        search->best = feet;
    }
}

/* The area that a triangle covers as seen from above, or 0 if it is no floor. */
static double floor_area(const fh_pos corners[3], double facing, double least_cosine) {
    fh_pos u = {corners[1].x - corners[0].x, corners[1].y - corners[0].y, corners[1].z - corners[0].z};
    fh_pos v = {corners[2].x - corners[0].x, corners[2].y - corners[0].y, corners[2].z - corners[0].z};
    fh_pos normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    return normal.y * facing >= least_cosine * length ? fabs(normal.y) / 2 : 0;
}

static fh_pos point_in(const fh_pos corners[3], int number) {
    double b = fmod(1.0 / 3 + number * GOLDEN_STEP, 1);
    double c = fmod(1.0 / 3 + number * SILVER_STEP, 1);
    if (b + c > 1) {
        b = 1 - b;
        c = 1 - c;
    }
    double a = 1 - b - c;
    return (fh_pos){a * corners[0].x + b * corners[1].x + c * corners[2].x,
                    a * corners[0].y + b * corners[1].y + c * corners[2].y,
                    a * corners[0].z + b * corners[1].z + c * corners[2].z};
}

static void add_floor(const fh_pos corners[3], double winding, void *context) {
    struct search *search = context;
    search->area += floor_area(corners, search->facing * winding, search->least_cosine);
    while (search->tried < SPOT_COUNT && (search->tried + 0.5) * search->spacing < search->area) {
        try_spot(search, point_in(corners, search->tried++));
    }
}

/* Adds up the area of the floors, and tries one spot in each `spacing` square metres of them. */
static bool sweep_floors(struct search *search, double spacing) {
    search->spacing = spacing;
    search->area = 0;
    search->tried = 0;
    return floors_visit(&search->floors, add_floor, search);
}

static struct search begin_search(const struct simulation *simulation, const fh_character_settings *settings) {
    fh_quat frame = fh_quat_between((fh_vec3){0, 1, 0}, settings->mover.up);
    struct floors floors = floors_of(simulation, frame);
    fh_pos centre = {(floors.lower.x + floors.upper.x) / 2, (floors.lower.y + floors.upper.y) / 2,
                     (floors.lower.z + floors.upper.z) / 2};
    return (struct search){
        .simulation = simulation,
        .world = simulation->world,
        .floors = floors,
        .frame = frame,
        .to_world = placement_of_rotation(frame),
        .centre = centre,
        .settings = settings->mover,
        .kill_height = settings->respawn.kill_height,
        .least_cosine = fh_cos(settings->mover.max_slope),
        .best_score = -INFINITY,
        .best = {centre.x, floors.upper.y + settings->mover.radius, centre.z},
    };
}

bool safe_spot_find(const struct simulation *simulation, const struct scene_character *character, fh_character_def *def,
                    struct report *report) {
    struct place place = scene_place(simulation->scene, &character->section, "safe_spot");
    struct search search = begin_search(simulation, &def->settings);
    fh_mover_def scout = fh_default_mover_def();
    scout.key = def->key;
    scout.settings = search.settings;
    if (fh_mover_create(search.world, &scout, &search.mover) != FH_OK) {
        return FAIL(report, place, "%s", fh_world_error(search.world));
    }
    bool swept = true;
    for (int facing = 1; swept && facing >= -1 && isinf(search.best_score); facing -= 2) {
        search.facing = facing;
        swept = sweep_floors(&search, INFINITY) && sweep_floors(&search, search.area / SPOT_COUNT);
    }
    fh_mover_destroy(search.world, search.mover);
    if (!swept) {
        return FAIL_MEMORY(report, place);
    }
    if (isinf(search.best_score)) {
        report_warning(
            report, place, "%s",
            simulation->scene->bare_model
                ? "it has no floor with room to stand, so the character starts above it; does it need --up or --scale?"
                : "no still, dry floor above kill_height has room to stand, so the character starts above the scene");
    }
    def->position = placement_apply(&search.to_world, search.best);
    if (!scene_gives(&character->section, "yaw")) {
        def->yaw = (float)fh_atan2(search.centre.x - search.best.x, search.centre.z - search.best.z);
    }
    return true;
}
