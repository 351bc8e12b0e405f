/* Tries spots spread over the level's floors, and takes the one from which a mover can walk most freely. */
#include "helpers/floors.h"

#define SPOT_COUNT 200
#define HEADINGS 8
#define STRIDES 8 /* on each heading, each a quarter of the mover's height long */
/* The same two for choosing which way to face. */
#define VIEW_HEADINGS 16
#define VIEW_STRIDES 128

#define CENTRE_WEIGHT 0.3 /* What a spot at the level's edge loses, where being free all round gains 1. */
#define LOW_WEIGHT 0.3    /* The same for one at its top, which is likely a roof. */
#define COVER_WEIGHT 0.1  /* The same for one with no room to jump. */
/* The same for one on the back of a triangle: the roof of a room, or a floor that was mirrored or is inside out. */
#define BACK_WEIGHT 0.5

#define GOLDEN_STEP 0.6180339887498949 /* These two spread points evenly over a triangle. */
#define SILVER_STEP 0.4142135623730951

/* Places here are in the floors' frame, where up is +Y. */
typedef struct start_search {
    fh_world *world;
    fh_start_def def;
    level_floors floors;
    fh_quat frame;
    fh_pos centre;
    fh_mover_id scout;
    double least_cosine;  /* Of a floor's slope. */
    double facing;        /* 1 to try the fronts of triangles, and -1 for their backs. */
    double area, spacing; /* m^2: of the floors seen so far, and for each spot. */
    int tried;
    double best_score;
    fh_pos best_spot, best_feet;
} start_search;

fh_start_def fh_default_start_def(void) {
    return (fh_start_def){.settings = fh_default_mover_def().settings, .kill_height = -FH_MAX_COORDINATE};
}

static bool move_scout(const start_search *search, fh_vec3 by, fh_move_result *result) {
    fh_move move = fh_default_move();
    move.displacement = fh_quat_rotate(search->frame, by);
    return fh_mover_move(search->world, search->scout, &move, result) == FH_OK;
}

/* False if the scout does not fit there, or cannot stand. */
static bool stand_at(const start_search *search, fh_pos spot, fh_mover_state *state) {
    float radius = search->def.settings.radius;
    fh_pos above = rotation_apply(&search->floors.frame, pos_offset(spot, vec_up(radius / 2)));
    fh_move_result result;
    if (fh_mover_teleport(search->world, search->scout, above) != FH_OK ||
        !move_scout(search, vec_up(-radius), &result)) {
        return false;
    }
    *state = result.state;
    fh_pos off = pos_sub(rotation_undo(&search->floors.frame, state->position), spot);
    return state->on_ground && fabs(off.x) + fabs(off.y) + fabs(off.z) < (double)radius;
}

static bool is_water_or_mover(fh_collider_id collider, fh_mover_id mover, void *world) {
    return mover.generation != 0 || collider_at(world, collider.index)->settings.volume == FH_VOLUME_WATER;
}

static bool is_safe(const start_search *search, const fh_mover_state *state) {
    const fh_mover_settings *settings = &search->def.settings;
    fh_capsule body = {state->position, settings->up, settings->radius, settings->height};
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_MOVERS | FH_QUERY_TRIGGERS;
    filter.ignored_mover = search->scout;
    filter.accept = is_water_or_mover;
    filter.context = search->world;
    bool clear = false;
    return state->ground.collider.generation != 0 &&
           fh_is_floor(search->world, &search->def, state->ground.collider.index) &&
           fh_world_capsule_fits(search->world, &body, &filter, &clear) == FH_OK && clear;
}

/* Gives how many strides from the spot were walked before a wall or a drop. */
static int free_strides(const start_search *search, fh_pos spot, double heading, int most) {
    float stride = search->def.settings.height / 4;
    fh_vec3 by = vec(stride * (float)fh_sin(heading), 0, stride * (float)fh_cos(heading));
    fh_move_result result;
    int strides = 0;
    bool stands = stand_at(search, spot, &result.state);
    while (stands && strides < most && move_scout(search, by, &result) && result.state.on_ground && !result.hit_wall) {
        strides++;
    }
    return strides;
}

static bool is_covered(const start_search *search) {
    fh_move_result result;
    return !move_scout(search, vec_up(search->def.settings.height), &result) || result.hit_ceiling;
}

static double best_possible_score(const start_search *search) { return search->facing > 0 ? 1 : 1 - BACK_WEIGHT; }

static void try_spot(start_search *search, fh_pos spot) {
    const bounds *level = &search->floors.box;
    fh_pos centre = search->centre;
    double margin = (double)search->def.settings.height; /* keeps the shares finite in a flat level */
    double outward = (fabs(spot.x - centre.x) + fabs(spot.z - centre.z)) /
                     (level->upper.x - centre.x + level->upper.z - centre.z + margin);
    double upward = (spot.y - level->lower.y) / (level->upper.y - level->lower.y + margin);
    double score = best_possible_score(search) - CENTRE_WEIGHT * outward - LOW_WEIGHT * upward;
    fh_mover_state state;
    if (score <= search->best_score || spot.y < search->def.kill_height || !stand_at(search, spot, &state) ||
        !is_safe(search, &state)) {
        return;
    }
    score -= is_covered(search) ? COVER_WEIGHT : 0;
    for (int heading = 0; heading < HEADINGS && score > search->best_score; heading++) {
        int strides = free_strides(search, spot, 2 * FH_PI * heading / HEADINGS, STRIDES);
        score -= (double)(STRIDES - strides) / (STRIDES * HEADINGS);
    }
    if (score > search->best_score) {
        search->best_score = score;
        search->best_spot = spot;
        search->best_feet = state.position;
    }
}

/* The area that a triangle covers as seen from above, or 0 if it is no floor. */
static double floor_area(const fh_pos corners[3], double facing, double least_cosine) {
    fh_pos u = pos_sub(corners[1], corners[0]);
    fh_pos v = pos_sub(corners[2], corners[0]);
    fh_pos normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    return normal.y * facing >= least_cosine * sqrt(pos_dot(normal, normal)) ? fabs(normal.y) / 2 : 0;
}

static fh_pos point_in(const fh_pos corners[3], int number) {
    double b = fmod(1.0 / 3 + number * GOLDEN_STEP, 1);
    double c = fmod(1.0 / 3 + number * SILVER_STEP, 1);
    if (b + c > 1) {
        b = 1 - b;
        c = 1 - c;
    }
    return pos_add(pos_add(pos_scale(corners[0], 1 - b - c), pos_scale(corners[1], b)), pos_scale(corners[2], c));
}

static void add_floor(const fh_pos corners[3], double winding, void *context) {
    start_search *search = context;
    search->area += floor_area(corners, search->facing * winding, search->least_cosine);
    while (search->tried < SPOT_COUNT && (search->tried + 0.5) * search->spacing < search->area) {
        try_spot(search, point_in(corners, search->tried++));
    }
}

/* Adds up the area of the floors, and tries one spot in each `spacing` square metres of them. */
static void sweep_floors(start_search *search, double spacing) {
    search->spacing = spacing;
    search->area = 0;
    search->tried = 0;
    fh_floors_visit(&search->floors, add_floor, search);
}

/* Of ways that are as long, it takes the nearest to the level's middle. */
static double longest_way(const start_search *search) {
    fh_pos spot = search->best_spot;
    double inward = fh_atan2(search->centre.x - spot.x, search->centre.z - spot.z);
    double best = inward;
    int longest = 0;
    for (int i = 0; i < VIEW_HEADINGS; i++) {
        int steps_aside = i % 2 ? (i + 1) / 2 : -i / 2;
        double heading = inward + 2 * FH_PI * steps_aside / VIEW_HEADINGS;
        int strides = free_strides(search, spot, heading, VIEW_STRIDES);
        if (strides > longest) {
            longest = strides;
            best = heading;
        }
    }
    return fh_atan2(fh_sin(best), fh_cos(best));
}

static fh_start search_floors(start_search *search) {
    const bounds *level = &search->floors.box;
    search->centre = pos_scale(pos_add(level->lower, level->upper), 0.5);
    search->least_cosine = fh_cos((double)search->def.settings.max_slope);
    search->best_score = -DBL_MAX;
    for (int facing = 1; facing >= -1; facing -= 2) {
        search->facing = facing;
        if (search->best_score < best_possible_score(search)) {
            sweep_floors(search, DBL_MAX);
            sweep_floors(search, search->area / SPOT_COUNT);
        }
    }
    if (search->best_score == -DBL_MAX) {
        fh_pos above = {search->centre.x, level->upper.y + (double)search->def.settings.radius, search->centre.z};
        return (fh_start){rotation_apply(&search->floors.frame, above), 0, false};
    }
    return (fh_start){search->best_feet, (float)longest_way(search), true};
}

/* An automatic key would change the world's hash. */
static uint64_t unused_mover_key(const fh_world *world) {
    uint64_t key = FH_KEY_AUTO - 1;
    while (fh_slots_find(&space_of(world)->capsule_slots, key) != NO_SLOT) {
        key--;
    }
    return key;
}

fh_result fh_world_find_start(fh_world *world, const fh_start_def *def, fh_start *start) {
    if (!world || !start) {
        return fail_null(world, "start");
    }
    start_search search = {.world = world, .def = def ? *def : fh_default_start_def()};
    if (!fh_check_range(world, "kill_height", search.def.kill_height, -DBL_MAX, DBL_MAX)) {
        return FH_ERROR_INVALID;
    }
    fh_mover_def scout = {.key = unused_mover_key(world), .settings = search.def.settings};
    scout.settings.puppet = false;
    fh_result result = fh_mover_create(world, &scout, &search.scout);
    if (result != FH_OK) {
        return result;
    }
    search.frame = fh_quat_between(vec_up(1), scout.settings.up);
    bool found = fh_floors_find(&search.floors, world, &search.def, search.frame);
    if (found) {
        *start = search_floors(&search);
    }
    fh_floors_release(&search.floors);
    fh_mover_destroy(world, search.scout);
    return found ? FH_OK : fail_memory(world);
}
