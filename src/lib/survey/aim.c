/* The attempts that are aimed: at floors that nothing has reached, at goals, at platforms, and out of traps.
 * The sums and rays here only choose what is worth a try. What can be done is left to the controller. */
#include "survey/search.h"

#define SECTORS 8U
#define SECTOR_DEPTH 4U /* The places on one side that are looked at for a clear way. */
#define SECTORS_TRIED 3U
#define AIM_EFFORT 24U /* The steps that one look round a point counts as. */
#define SWERVE_PLACES 3U
#define SWERVE_REACH 2    /* spacings */
#define STRIP_REACH 1.5F  /* spacings */
#define RUN_UP 1.6F       /* spacings */
#define SHORT_RUN_UP 0.6F /* spacings, for a small platform */
/* Beyond this share of the range, a jump may need a run-up. */
#define STANDING_SHARE 0.5F
#define PHASE_TIME 0.4  /* s between the departures that are tried for a platform... */
#define MOST_PHASES 24U /* ...unless that gives more than this */
#define LEAD_TIME 0.4   /* s from a departure to where the platform is aimed for */

/* The share of the range that an offset takes. Over 1 it is out of reach. */
static float effort_of(const fh_survey *survey, fh_vec3 offset, fh_vec3 up) {
    float rise = vec_dot(offset, up);
    float distance = vec_length(vec_reject(offset, up));
    float range = fh_jump_range(survey, rise);
    range =
        fabsf(rise) <= distance ? max_float(range, range < 0 ? 0 : WALKING_REACH * survey->map.scale.spacing) : range;
    return range > 0 ? distance / range : FLT_MAX;
}

/* Up from the lower end and then across, at the height of the knees or of the chest. */
static bool has_way(const fh_survey *survey, fh_pos from, fh_pos to, fh_vec3 up) {
    const fh_world *world = survey->scouts.items[0].world;
    float rise = vec_dot(pos_between(from, to), up);
    fh_pos low = moved_by(rise > 0 ? from : to, up, survey->map.scale.radius);
    fh_pos high = moved_by(rise > 0 ? to : from, up, survey->map.scale.radius);
    float chest = survey->map.def.settings.mover.height - 2 * survey->map.scale.radius;
    for (int raised = 0; raised <= 1; raised++) {
        fh_pos corner = moved_by(low, up, fabsf(rise) + (float)raised * chest);
        if (fh_line_is_clear(&survey->map, world, corner, moved_by(high, up, (float)raised * chest), true)) {
            return fh_line_is_clear(&survey->map, world, low, corner, true);
        }
    }
    return false;
}

static bool has_floor_at(fh_survey *survey, uint32_t from, fh_vec3 offset) {
    const nav_map *map = survey->chart;
    fh_pos start = survey->places.items[from].position;
    fh_vec3 end = map_point(map, pos_offset(start, offset));
    float reach = cells_in(map, 2 * map->scale.radius);
    return survey->search->notes.items[from].calm &&
           fh_map_walk(map, fh_find_area(map, map_point(map, start), reach), &end) <= ON_FLOOR;
}

static void queue_styles(fh_survey *survey, uint32_t from, fh_vec3 aim, uint32_t buttons) {
    const map_scale *scale = &survey->map.scale;
    fh_vec3 up = survey->places.items[from].up;
    float rise = vec_dot(aim, up);
    float distance = vec_length(vec_reject(aim, up));
    float step = survey->map.def.settings.mover.step_height;
    attempt a = fh_attempt_from(survey, from, STYLE_WALK, aim);
    a.how.buttons |= (uint8_t)buttons;
    if (rise <= step + distance && distance <= WALKING_REACH * scale->spacing) {
        fh_enqueue(survey, QUEUE_JUMPS, &a);
    }
    if (!(survey->map.def.buttons & FH_SURVEY_JUMP)) {
        return;
    }
    a.how.buttons |= FH_SURVEY_JUMP;
    a.how.style = STYLE_JUMP;
    fh_enqueue(survey, QUEUE_JUMPS, &a);
    if (rise > step && distance < WALKING_REACH * scale->spacing / 2) {
        a.how.style = STYLE_RISE;
        fh_enqueue(survey, QUEUE_JUMPS, &a);
    }
    if (distance > STANDING_SHARE * fh_jump_range(survey, rise)) {
        a.how.buttons |= (uint8_t)(survey->map.def.buttons & FH_SURVEY_SPRINT);
        for (int variant = 0; variant < 4; variant++) {
            a.how.style = variant & 1 ? STYLE_LATE_JUMP : STYLE_RUN_JUMP;
            a.how.late_air_jumps = rise <= step || (variant & 1);
            a.how.via =
                vec_scale(vec_unit(vec_reject(aim, up)), -(variant & 2 ? SHORT_RUN_UP : RUN_UP) * scale->spacing);
            /* The short run-up is for where the long one would go over an edge. */
            if (variant < 2 || !has_floor_at(survey, from, vec_scale(a.how.via, RUN_UP / SHORT_RUN_UP))) {
                fh_enqueue(survey, QUEUE_JUMPS, &a);
            }
        }
    }
}

typedef struct aiming {
    fh_pos point;
    uint32_t frame;
    uint32_t leaver; /* The place at `point`, if attempts go from it. NONE if they go to it. */
    uint32_t first;  /* The least index of a place, or with a leaver the least round in which one returned. */
    float slack;     /* m by which it may fall short. */
    uint32_t buttons;
    bool thorough; /* Otherwise it looks at only the best place on each side, as others near it will have their turn. */
} aiming;

/* The places on one side that take the least effort, in order. */
typedef struct sector {
    near_place best[SECTOR_DEPTH]; /* Their distances are efforts. */
    uint32_t count;
} sector;

static uint32_t sector_of(const fh_survey *survey, fh_vec3 offset) {
    float east = vec_dot(offset, survey->map.scale.east);
    float north = vec_dot(offset, survey->map.scale.north);
    return (east < 0 ? 4U : 0U) | (north < 0 ? 2U : 0U) | (fabsf(east) < fabsf(north) ? 1U : 0U);
}

/* The height of the ceiling over the point. No attempt can come from above it, or go there. */
static float ceiling_over(const fh_survey *survey, const aiming *aim) {
    collider_view view = {&survey->map, survey->scouts.items[0].world, true, false};
    fh_filter filter = fh_view_filter(&view);
    fh_vec3 up = aim->leaver == NONE ? survey->map.scale.up : survey->places.items[aim->leaver].up;
    fh_ray ray = {.origin = moved_by(aim->point, up, survey->map.scale.radius), .path = vec_scale(up, FH_MAX_HEIGHT)};
    fh_hit hit;
    bool is_covered =
        aim->frame == FIXED_FRAME && aim->slack == 0 && fh_world_cast_ray(view.world, &ray, &filter, &hit) == FH_OK;
    return is_covered ? hit.distance : FLT_MAX;
}

static void sort_into_sectors(const fh_survey *survey, const aiming *aim, sector sectors[SECTORS]) {
    bool leaves = aim->leaver != NONE;
    float ceiling = ceiling_over(survey, aim);
    cell_square square = square_around(fh_cell_at(survey, aim->frame, aim->point),
                                       (int32_t)ceilf(fh_aiming_reach(survey) / survey->map.scale.spacing));
    while (square_next(&square)) {
        for (uint32_t i = fh_cell_get(&survey->place_cells, square.cell); i != NONE && (leaves || i >= aim->first);
             i = survey->places.items[i].next_in_cell) {
            fh_vec3 up = survey->places.items[leaves ? aim->leaver : i].up;
            fh_vec3 offset = pos_between(aim->point, survey->places.items[i].position);
            if (vec_dot(offset, up) > ceiling ||
                (leaves && survey->search->notes.items[i].returns_since < aim->first)) {
                continue;
            }
            near_place choice = {i,
                                 effort_of(survey, vec_along(leaves ? offset : vec_neg(offset), up, -aim->slack), up)};
            sector *side = &sectors[sector_of(survey, offset)];
            side->count = choice.distance < 1
                              ? fh_keep_nearest(side->best, side->count, aim->thorough ? SECTOR_DEPTH : 1, choice)
                              : side->count;
        }
    }
}

static bool is_worth_a_try(const fh_survey *survey, const aiming *aim, uint32_t index) {
    const place_data *place = &survey->places.items[index];
    /* A goal may be within a pole or a wall. */
    return aim->frame != FIXED_FRAME ||
           (aim->slack > 0 &&
            distance_between(aim->point, place->position) < aim->slack + 2 * survey->map.scale.spacing) ||
           has_way(survey, place->position, aim->point, place->up);
}

/* Tries to get round whatever hides the nearest places. Only those by a wall or an edge can be any use to start from.
 */
static void aim_round_corners(fh_survey *survey, const aiming *aim) {
    const map_scale *scale = &survey->map.scale;
    const place_data *places = survey->places.items;
    bool leaves = aim->leaver != NONE;
    if (aim->frame != FIXED_FRAME || !(survey->map.def.buttons & FH_SURVEY_JUMP) ||
        (leaves && !places[aim->leaver].tight)) {
        return;
    }
    near_place nearest[SWERVE_PLACES];
    uint32_t count = 0;
    for (cell_square square = square_around(fh_cell_at(survey, FIXED_FRAME, aim->point), SWERVE_REACH);
         square_next(&square);) {
        for (uint32_t i = fh_cell_get(&survey->place_cells, square.cell); i != NONE && (leaves || i >= aim->first);
             i = places[i].next_in_cell) {
            fh_vec3 offset = pos_between(places[i].position, aim->point);
            float rise = vec_dot(offset, scale->up) * (leaves ? -1.0F : 1.0F);
            if (rise <= scale->jump_rise && rise >= -survey->map.def.settings.mover.height &&
                (leaves ? survey->search->notes.items[i].returns_since >= aim->first : places[i].tight)) {
                count = fh_keep_nearest(nearest, count, aim->thorough ? SWERVE_PLACES : 1,
                                        (near_place){i, vec_length(vec_reject(offset, scale->up))});
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const place_data *other = &places[nearest[i].index];
        if (!has_way(survey, other->position, aim->point, other->up)) {
            fh_plan_swerves(survey, leaves ? aim->leaver : nearest[i].index, leaves ? other->position : aim->point);
        }
    }
}

/* Tries from the best place on each side, since the nearest may all be behind the same obstacle. */
static void aim_around(fh_survey *survey, const aiming *aim) {
    survey->effort += AIM_EFFORT;
    aim_round_corners(survey, aim);
    sector sectors[SECTORS] = {0};
    sort_into_sectors(survey, aim, sectors);
    near_place chosen[SECTORS_TRIED];
    uint32_t count = 0;
    for (const sector *side = sectors; side < sectors + SECTORS; side++) {
        uint32_t i = 0;
        while (i < side->count && !is_worth_a_try(survey, aim, side->best[i].index)) {
            i++;
        }
        count = i < side->count ? fh_keep_nearest(chosen, count, SECTORS_TRIED, side->best[i]) : count;
    }
    for (uint32_t i = 0; i < count; i++) {
        fh_vec3 offset = pos_between(survey->places.items[chosen[i].index].position, aim->point);
        if (aim->leaver == NONE) {
            queue_styles(survey, chosen[i].index, offset, aim->buttons);
        } else {
            queue_styles(survey, aim->leaver, vec_neg(offset), aim->buttons);
        }
    }
}

/* The strip along a wall or an edge has few places of its own. */
static bool borders_reached_floor(const fh_survey *survey, const floor_point *floor) {
    const nav_map *map = survey->chart;
    map_anchor anchor = {.at = map_point(map, floor->position), .frame = floor->frame, .crouched = floor->low};
    uint32_t node = fh_area_of_anchor(map, &anchor);
    if (node == NONE) {
        return false;
    }
    map_location from = {node, fh_area_nearest(area_of_node(map, node), anchor.at), 0};
    near_place near;
    return fh_places_near(survey, FIXED_FRAME, world_point(map, from.at), STRIP_REACH * map->scale.spacing, 0, &near,
                          1) &&
           fh_map_trace(map, from, map_point(map, survey->places.items[near.index].position), NULL, NULL);
}

static bool is_reached(const fh_survey *survey, floor_point *floor) {
    floor->reached = floor->reached || borders_reached_floor(survey, floor);
    near_place near[SECTORS];
    uint32_t count = floor->reached ? 0
                                    : fh_places_near(survey, floor->frame, floor->position, survey->map.scale.spacing,
                                                     0, near, SECTORS);
    float radius = survey->map.scale.radius;
    for (uint32_t i = 0; i < count && !floor->reached; i++) {
        const place_data *place = &survey->places.items[near[i].index];
        float height = vec_dot(pos_between(floor->position, place->position), floor->normal);
        floor->reached =
            fabsf(height) <= max_float(survey->map.def.settings.mover.step_height, radius) &&
            fh_line_is_clear(&survey->map, survey->scouts.items[0].world, moved_by(place->position, place->up, radius),
                             moved_by(floor->position, place->up, radius), true);
    }
    return floor->reached;
}

void fh_aim_at_floor(fh_survey *survey, floor_point *floor) {
    if (floor->tried_below < survey->places.count && !is_reached(survey, floor) &&
        fh_is_in_scope(survey, &(place_data){.position = floor->position, .up = survey->map.scale.up})) {
        aim_around(survey, &(aiming){floor->position, floor->frame, NONE, floor->tried_below, 0,
                                     floor->low ? FH_SURVEY_CROUCH : 0U, true});
    }
    floor->tried_below = survey->places.count;
}

void fh_aim_at_goal(fh_survey *survey, uint32_t goal) {
    goal_notes *notes = &survey->search->goals.items[goal];
    if (notes->best.score > survey->map.scale.near) {
        aim_around(survey, &(aiming){survey->goal_points.items[goal], FIXED_FRAME, NONE, notes->tried_below,
                                     survey->map.def.goal_distance, 0, true});
    }
    notes->tried_below = survey->places.count;
}

/* Whether a place in the aiming reach may have come to have a way back since a round. */
static bool has_returned_near(const fh_survey *survey, grid_cell cell, uint32_t round) {
    int32_t reach = (int32_t)ceilf(fh_aiming_reach(survey) / survey->map.scale.spacing);
    cell_square square = square_between(block_of(cell, -reach), block_of(cell, reach));
    while (square_next(&square)) {
        uint32_t last = fh_cell_get(&survey->search->return_blocks, square.cell);
        if (last != NONE && last > round) {
            return true;
        }
    }
    return false;
}

void fh_aim_for_way_back(fh_survey *survey, uint32_t index, bool thorough) {
    place_notes *notes = &survey->search->notes.items[index];
    const place_data *place = &survey->places.items[index];
    grid_cell cell = fh_cell_at(survey, place->frame, place->position);
    bool is_due = thorough || place->tight || (cell.east % 2 == 0 && cell.north % 2 == 0);
    if (is_due && has_returned_near(survey, cell, notes->sought_in)) {
        aim_around(survey, &(aiming){place->position, place->frame, index, notes->sought_in + 1, 0, 0, thorough});
    }
    notes->sought_in = survey->search->round;
}

/* The easiest floor of a frame to get to from a point in it, of those that are not far below; or, with `below`, of
 * those that are, and that nothing has reached. */
static const floor_point *easiest_floor(const fh_survey *survey, uint32_t frame, fh_pos from, fh_vec3 up, bool below) {
    search *work = survey->search;
    const floor_point *best = NULL;
    float least = 1;
    cell_square square = square_around(fh_cell_at(survey, frame, from),
                                       (int32_t)ceilf(fh_aiming_reach(survey) / survey->map.scale.spacing));
    while (square_next(&square)) {
        for (uint32_t i = fh_cell_get(&work->floor_cells, square.cell); i != NONE;
             i = work->floors.items[i].next_in_cell) {
            floor_point *floor = &work->floors.items[i];
            fh_vec3 offset = pos_between(from, floor->position);
            if ((vec_dot(offset, up) < -survey->map.def.settings.mover.height) != below) {
                continue;
            }
            float effort = effort_of(survey, offset, up);
            if (effort < least && vec_length(vec_reject(offset, up)) > survey->map.scale.spacing &&
                !(below && is_reached(survey, floor))) {
                least = effort;
                best = floor;
            }
        }
    }
    return best;
}

static void aim_at_frame(fh_survey *survey, uint32_t index, uint32_t frame, uint32_t depart) {
    const place_data *place = &survey->places.items[index];
    uint32_t arrive = depart + ticks_in(&survey->map, LEAD_TIME);
    fh_pos from = fh_frame_to_world(&survey->map, place->frame, arrive, place->position);
    fh_pos in_frame = fh_frame_from_world(&survey->map, frame, arrive, from);
    if (frame == FIXED_FRAME) {
        fh_floors_wake(survey, from, false);
    } else if (!bounds_near(&survey->map.bodies.items[frame - 1].shape, in_frame,
                            max_float(fh_aiming_reach(survey), survey->map.scale.jump_rise))) {
        return;
    }
    for (int below = 0; below <= 1; below++) {
        const floor_point *floor = easiest_floor(survey, frame, in_frame, place->up, below);
        fh_pos to = floor ? fh_frame_to_world(&survey->map, frame, arrive, floor->position) : from;
        float distance = distance_between(from, to);
        if (!floor || (!place->tight && distance > WALKING_REACH * survey->map.scale.spacing / 2) ||
            !has_way(survey, from, to, place->up)) {
            continue;
        }
        fh_vec3 aim = pos_between(place->position, fh_frame_from_world(&survey->map, place->frame, arrive, to));
        float rise = vec_dot(aim, place->up);
        attempt a = fh_attempt_from(survey, index, STYLE_WALK, aim);
        a.how.depart = depart;
        if (rise <= survey->map.def.settings.mover.step_height &&
            vec_length(vec_reject(aim, place->up)) <= WALKING_REACH * survey->map.scale.spacing / 2) {
            fh_enqueue(survey, QUEUE_JUMPS, &a);
        }
        if (survey->map.def.buttons & FH_SURVEY_JUMP) {
            a.how.style = STYLE_JUMP;
            a.how.buttons |= FH_SURVEY_JUMP;
            fh_enqueue(survey, QUEUE_JUMPS, &a);
        }
    }
}

/* The longer of the periods of a place's frame and another. `first` is the tick from which both repeat. */
static uint32_t period_between(const fh_survey *survey, const place_data *place, uint32_t frame, uint32_t *first) {
    uint32_t period = 1;
    *first = place->tick;
    uint32_t frames[] = {place->frame, frame};
    for (int i = 0; i < 2; i++) {
        if (frames[i] != FIXED_FRAME) {
            const moving_body *body = &survey->map.bodies.items[frames[i] - 1];
            period = body->period > period ? body->period : period;
            *first = body->delay > *first ? body->delay : *first;
        }
    }
    return period;
}

uint32_t fh_departure(const fh_survey *survey, const place_data *place, uint32_t frame, uint32_t phase,
                      uint32_t count) {
    uint32_t first = 0;
    uint64_t period = period_between(survey, place, frame, &first);
    return first + (uint32_t)(period * phase / count);
}

static void aim_through_period(fh_survey *survey, uint32_t index, uint32_t frame) {
    const place_data *place = &survey->places.items[index];
    uint32_t first = 0;
    uint32_t phases = period_between(survey, place, frame, &first) / (ticks_in(&survey->map, PHASE_TIME) + 1) + 1;
    phases = phases < MOST_PHASES ? phases : MOST_PHASES;
    for (uint32_t phase = 0; phase < phases; phase++) {
        aim_at_frame(survey, index, frame, fh_departure(survey, place, frame, phase, phases));
    }
}

void fh_aim_across_frames(fh_survey *survey, uint32_t index) {
    const place_data *place = &survey->places.items[index];
    if (is_start(place)) {
        return;
    }
    bounds own =
        place->frame == FIXED_FRAME ? bounds_at(place->position) : survey->map.bodies.items[place->frame - 1].sweep;
    own = bounds_grown(&own, vec_all(max_float(fh_aiming_reach(survey), survey->map.scale.jump_rise)));
    for (uint32_t frame = 0; frame <= survey->map.bodies.count; frame++) {
        if (frame != place->frame &&
            (frame == FIXED_FRAME || bounds_overlap(&own, &survey->map.bodies.items[frame - 1].sweep))) {
            aim_through_period(survey, index, frame);
        }
    }
}
