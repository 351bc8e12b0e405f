/* Tries spots spread over the level's floors, and takes the one from which a mover can walk furthest. */
#include "sim/safe_spot.h"

#include "model/matrix.h"

#include <math.h>

#define SPOT_COUNT 200
#define HEADINGS 8
#define STRIDES 8                      /* on each heading, each a quarter of the character's height long */
#define CENTRE_WEIGHT 0.3              /* What a spot at the level's edge loses, where being free all round gains 1. */
#define LOW_WEIGHT 0.3                 /* The same for one at its top, which is likely a roof. */
#define COVER_WEIGHT 0.1               /* The same for one with no room to jump. */
#define GOLDEN_STEP 0.6180339887498949 /* These two spread points evenly over a triangle. */
#define SILVER_STEP 0.4142135623730951

struct search {
    fh_world *world;
    const struct model *level;
    fh_mover_id mover;
    fh_mover_settings settings;
    double facing; /* 1 to try the floors that face up; -1 for those of a level that is inside out. */
    double best_score;
    fh_pos best;
};

static fh_pos centre_of(const struct model *level) {
    return (fh_pos){((double)level->lower.x + level->upper.x) / 2, ((double)level->lower.y + level->upper.y) / 2,
                    ((double)level->lower.z + level->upper.z) / 2};
}

/* False if the mover does not fit there, or cannot stand. */
static bool stand_at(const struct search *search, fh_pos spot, fh_mover_state *state) {
    fh_move down = fh_default_move();
    down.displacement.y = -search->settings.radius;
    fh_move_result result;
    fh_pos above = {spot.x, spot.y + search->settings.radius / 2, spot.z};
    if (fh_mover_teleport(search->world, search->mover, above) != FH_OK ||
        fh_mover_move(search->world, search->mover, &down, &result) != FH_OK) {
        return false;
    }
    *state = result.state;
    fh_pos at = state->position;
    return state->on_ground &&
           fabs(at.x - spot.x) + fabs(at.y - spot.y) + fabs(at.z - spot.z) < search->settings.radius;
}

/* Gives how many of the strides were walked freely. */
static int walk(const struct search *search, double heading) {
    float stride = search->settings.height / 4;
    fh_move move = fh_default_move();
    move.displacement = (fh_vec3){stride * (float)fh_sin(heading), 0, stride * (float)fh_cos(heading)};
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
    rise.displacement.y = search->settings.height;
    fh_move_result result;
    return fh_mover_move(search->world, search->mover, &rise, &result) != FH_OK || result.hit_ceiling;
}

static void try_spot(struct search *search, fh_pos spot) {
    const struct model *level = search->level;
    fh_pos centre = centre_of(level);
    double margin = search->settings.height; /* keeps the shares finite in a flat level */
    double outward = (fabs(spot.x - centre.x) + fabs(spot.z - centre.z)) /
                     (level->upper.x - centre.x + level->upper.z - centre.z + margin);
    double upward = (spot.y - level->lower.y) / ((double)level->upper.y - level->lower.y + margin);
    double score = 1 - CENTRE_WEIGHT * outward - LOW_WEIGHT * upward;
    fh_mover_state state;
    if (score <= search->best_score || !stand_at(search, spot, &state)) {
        return;
    }
    fh_pos feet = state.position;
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
static double floor_area(const fh_vec3 corners[3], double facing, double least_cosine) {
    fh_pos u = {(double)corners[1].x - corners[0].x, (double)corners[1].y - corners[0].y,
                (double)corners[1].z - corners[0].z};
    fh_pos v = {(double)corners[2].x - corners[0].x, (double)corners[2].y - corners[0].y,
                (double)corners[2].z - corners[0].z};
    fh_pos normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    return normal.y * facing >= least_cosine * length ? fabs(normal.y) / 2 : 0;
}

static fh_pos point_in(const fh_vec3 corners[3], int number) {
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

/* Gives the area of all the floors, and tries one spot in each `spacing` square metres of them. */
static double sweep_floors(struct search *search, double spacing) {
    const struct model *level = search->level;
    double least_cosine = fh_cos(search->settings.max_slope);
    double area = 0;
    int tried = 0;
    for (size_t i = 0; i < level->parts.count; i++) {
        const struct model_part *part = &level->parts.items[i];
        const struct model_mesh *mesh = &level->meshes.items[part->mesh];
        double facing = matrix_determinant(&level->nodes.items[part->node].rest) < 0 ? -search->facing : search->facing;
        for (size_t first = 0; first < mesh->indices.count; first += 3) {
            fh_vec3 corners[3];
            for (size_t corner = 0; corner < 3; corner++) {
                corners[corner] = model_rest_position(level, part, mesh->indices.items[first + corner]);
            }
            area += floor_area(corners, facing, least_cosine);
            while (tried < SPOT_COUNT && (tried + 0.5) * spacing < area) {
                try_spot(search, point_in(corners, tried++));
            }
        }
    }
    return area;
}

bool safe_spot_find(fh_world *world, const struct scene *scene, fh_character_def *def, struct report *report) {
    const struct model *level = scene->models.items[scene->objects.items[0].collider];
    fh_pos centre = centre_of(level);
    struct search search = {.world = world, .level = level, .settings = def->settings.mover, .best_score = -INFINITY};
    search.best = (fh_pos){centre.x, (double)level->upper.y + search.settings.radius, centre.z};
    fh_mover_def scout = fh_default_mover_def();
    scout.key = def->key;
    scout.settings = search.settings;
    if (fh_mover_create(world, &scout, &search.mover) != FH_OK) {
        return FAIL(report, whole_file(scene->path), "%s", fh_world_error(world));
    }
    for (int facing = 1; facing >= -1 && isinf(search.best_score); facing -= 2) {
        search.facing = facing;
        sweep_floors(&search, sweep_floors(&search, INFINITY) / SPOT_COUNT);
    }
    fh_mover_destroy(world, search.mover);
    if (isinf(search.best_score)) {
        report_warning(report, whole_file(scene->path),
                       "it has no floor with room to stand, so the character starts above it; is +Y up in it?");
    }
    def->position = search.best;
    def->yaw = (float)fh_atan2(centre.x - search.best.x, centre.z - search.best.z);
    return true;
}
