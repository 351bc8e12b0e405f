/* The attempts that need no knowledge of the level: walks over the lattice, and what their mishaps suggest. */
#include "survey/search.h"

#define HEADINGS 8U
#define FAN_HEADINGS 16U
#define GATE_PHASES 8U /* The times at which a walk is tried again, if a platform was in its way. */
#define JOINED 5U      /* The nearest places that one off the lattice is joined to, counting itself. */
/* In spacings. */
#define JOIN_REACH 1.3F
#define DIVE 1.5F
#define PRESS_ON 3.0F
#define SHORT_JUMP 1.5F
#define RUN_UP 1.6F
/* A long jump aims this many times its range away, so that it never brakes. */
#define LONG_JUMP 3.0F
/* A walk that makes less than this share of its way was stopped, and not only turned aside. */
#define STOPPED_SHARE 0.5F
#define WALL_PROBE 1.8F    /* radii */
#define FLOOR_MARGIN 1.75F /* radii from a wall, beyond which the floor is open */
#define HEAD_ON 0.7F       /* The cosine of the widest angle at which a wall is met squarely. */
#define PAD_RINGS 4U       /* Each is twice as wide as the last. */

static void queue_spread(fh_survey *survey, uint32_t from, fh_vec3 aim) {
    attempt a = fh_attempt_from(survey, from, STYLE_WALK, aim);
    a.purpose = PURPOSE_SPREAD;
    fh_enqueue(survey, QUEUE_WALKS, &a);
}

static attempt join_between(const fh_survey *survey, uint32_t from, uint32_t to) {
    const place_data *places = survey->places.items;
    attempt a = fh_attempt_from(survey, from, STYLE_WALK, pos_between(places[from].position, places[to].position));
    a.how.buttons |= places[to].crouched ? FH_SURVEY_CROUCH : 0U;
    a.purpose = PURPOSE_JOIN;
    a.subject = to;
    return a;
}

static void link_both_ways(fh_survey *survey, uint32_t first, uint32_t second) {
    for (int back = 0; back <= 1 && first != second; back++) {
        attempt walk = join_between(survey, back ? second : first, back ? first : second);
        fh_search_add_link(survey, fh_trusted_walk(&survey->map, walk.from, walk.subject, walk.how));
    }
}

/* Where a place is on open floor, or so near to it that it can surely step there. */
static map_location floor_under(const fh_survey *survey, uint32_t index) {
    const nav_map *map = survey->chart;
    const place_data *place = &survey->places.items[index];
    if (place->frame != FIXED_FRAME || place->swimming || place->crouched ||
        fh_is_near_platform(map, place->position, 2 * map->scale.spacing)) {
        return (map_location){.node = NONE};
    }
    fh_vec3 at = map_point(map, place->position);
    map_location floor = fh_find_area(map, at, survey->search->notes.items[index].calm ? BESIDE_FLOOR : ON_FLOOR);
    bool is_even =
        floor.distance < ON_FLOOR || fabsf(floor.at.y - at.y) <= cells_in(map, map->def.settings.mover.step_height);
    return is_even ? floor : (map_location){.node = NONE};
}

static void queue_join(fh_survey *survey, uint32_t from, uint32_t to) {
    const place_notes *notes = survey->search->notes.items;
    map_location end = notes[from].calm && notes[to].calm ? floor_under(survey, to) : (map_location){.node = NONE};
    if (end.node != NONE && fh_map_trace(survey->chart, floor_under(survey, from), end.at, NULL, NULL)) {
        link_both_ways(survey, from, to);
    } else {
        attempt a = join_between(survey, from, to);
        fh_enqueue(survey, QUEUE_WALKS, &a);
    }
}

static void queue_through_period(fh_survey *survey, attempt a, uint32_t frame) {
    for (uint32_t phase = 0; phase < GATE_PHASES; phase++) {
        a.how.depart = fh_departure(survey, &survey->places.items[a.from], frame, phase, GATE_PHASES);
        fh_enqueue(survey, QUEUE_JUMPS, &a);
    }
}

void fh_plan_escape(fh_survey *survey, uint32_t index) {
    const place_data *place = &survey->places.items[index];
    const place_notes *notes = survey->search->notes.items;
    for (uint32_t frame = 1; frame <= survey->map.bodies.count; frame++) {
        if (frame == place->frame || !bounds_near(&survey->map.bodies.items[frame - 1].sweep, place->position,
                                                  survey->map.def.settings.mover.height)) {
            continue;
        }
        near_place near[HEADINGS];
        uint32_t count = fh_places_near(survey, place->frame, place->position, SHORT_JUMP * survey->map.scale.spacing,
                                        0, near, HEADINGS);
        for (uint32_t i = 0; i < count; i++) {
            if (notes[near[i].index].returns_since > notes[index].sought_in) {
                queue_through_period(survey, join_between(survey, index, near[i].index), frame);
            }
        }
    }
}

static void join_neighbours(fh_survey *survey, uint32_t index) {
    const place_data *place = &survey->places.items[index];
    const place_notes *notes = survey->search->notes.items;
    near_place near[JOINED];
    uint32_t count =
        fh_places_near(survey, place->frame, place->position, JOIN_REACH * survey->map.scale.spacing, 0, near, JOINED);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = near[i].index;
        /* A walk to a place on the lattice is made anyway. */
        if (other < index && !notes[other].on_lattice) {
            queue_join(survey, index, other);
        }
        if (other < index && !notes[index].on_lattice) {
            queue_join(survey, other, index);
        }
    }
}

/* The place that is at a point of the lattice, on the same storey. */
static uint32_t place_on_lattice(const fh_survey *survey, grid_cell cell, fh_pos point) {
    const nav_map *map = &survey->map;
    uint32_t i = fh_cell_get(&survey->place_cells, cell);
    for (; i != NONE; i = survey->places.items[i].next_in_cell) {
        fh_vec3 offset = pos_between(point, survey->places.items[i].position);
        if (vec_length(vec_reject(offset, map->scale.up)) <= 2 * map->scale.near &&
            fabsf(vec_dot(offset, map->scale.up)) <= map->def.settings.mover.height / 2) {
            break;
        }
    }
    return i;
}

static attempt jump_toward(const fh_survey *survey, uint32_t from, maneuver_style style, fh_vec3 heading,
                           bool is_long) {
    float length = is_long ? LONG_JUMP * fh_jump_range(survey, 0) : SHORT_JUMP * survey->map.scale.spacing;
    attempt a = fh_attempt_from(survey, from, style, vec_scale(heading, length));
    /* Aimed high, it uses its jumps in the air. */
    a.how.aim = vec_along(a.how.aim, survey->places.items[from].up, survey->map.scale.jump_rise);
    if (style == STYLE_RUN_JUMP || style == STYLE_LATE_JUMP) {
        a.how.via = vec_scale(heading, -RUN_UP * survey->map.scale.spacing);
        a.how.buttons |= (uint8_t)(survey->map.def.buttons & FH_SURVEY_SPRINT);
        a.how.late_air_jumps = true;
    }
    return a;
}

static void queue_jump(fh_survey *survey, attempt jump) {
    if (survey->map.def.buttons & FH_SURVEY_JUMP) {
        fh_enqueue(survey, QUEUE_JUMPS, &jump);
    }
}

/* `went` is the way from the place to the wall. */
static void jump_at_wall(fh_survey *survey, uint32_t from, fh_vec3 went, fh_vec3 heading) {
    fh_vec3 probe = vec_scale(heading, WALL_PROBE * survey->map.scale.radius);
    bool may_top =
        (survey->map.def.buttons & FH_SURVEY_JUMP) && !fh_probe_sheer(survey, &survey->places.items[from], went, probe);
    for (int is_long = 0; may_top && is_long <= 1; is_long++) {
        attempt jump = jump_toward(survey, from, STYLE_JUMP, heading, is_long);
        jump.is_guess = true;
        queue_jump(survey, jump);
    }
    if (survey->map.def.settings.parkour.wall_jump_speed > 0) {
        queue_jump(survey, jump_toward(survey, from, STYLE_WALL_JUMP, heading, true));
    }
}

void fh_plan_past_edge(fh_survey *survey, const attempt *walk, bool falls) {
    attempt jump = jump_toward(survey, walk->from, STYLE_JUMP, vec_unit(walk->how.aim), true);
    jump.is_guess = true;
    jump.walk_falls = falls;
    survey->places.items[walk->from].tight = true;
    queue_jump(survey, jump);
}

static void queue_walk(fh_survey *survey, uint32_t from, fh_vec3 aim, uint32_t buttons) {
    attempt a = fh_attempt_from(survey, from, STYLE_WALK, aim);
    a.how.buttons |= (uint8_t)buttons;
    fh_enqueue(survey, QUEUE_WALKS, &a);
}

/* A walk that makes for a point behind a door slides along the wall until it slips in. False if there is no door. */
static bool walk_into_door(fh_survey *survey, uint32_t from, fh_pos touch, fh_vec3 normal, fh_vec3 along) {
    const map_scale *scale = &survey->map.scale;
    fh_pos door;
    if (!fh_probe_door(survey, touch, normal, along, &door)) {
        return false;
    }
    fh_pos behind = moved_by(door, normal, -(scale->radius + scale->spacing));
    queue_walk(survey, from, vec_reject(pos_between(survey->places.items[from].position, behind), scale->up), 0);
    return true;
}

static bool is_floor_open(const nav_map *map, map_location from, fh_pos point) {
    fh_vec3 end = map_point(map, point);
    return fh_map_walk(map, from, &end) <= ON_FLOOR;
}

/* What the walks from one place have been found to meet so far. */
typedef struct spreading {
    uint32_t index;
    map_location floor;
    uint32_t open_sides, wall_sides; /* A bit for each side on which the floor is open, or a wall has been seen. */
} spreading;

/* Whether a slide along a wall keeps beside open floor to its end, or to a corner. */
static bool slides_safely(fh_survey *survey, map_location beside, fh_pos touch, fh_vec3 slide) {
    const nav_map *map = survey->chart;
    fh_pos start = world_point(map, beside.at);
    float behind = vec_dot(pos_between(start, touch), vec_unit(slide));
    float length = vec_length(slide) + behind;
    return is_floor_open(map, beside, moved_by(start, vec_unit(slide), length)) ||
           fh_probe_corner(survey, touch, vec_along(slide, vec_unit(slide), FLOOR_MARGIN * map->scale.radius));
}

/* A walk is not made if it would end at a wall that has no door, with open floor up to it. */
static bool settle_at_wall(fh_survey *survey, spreading *s, fh_vec3 aim, uint32_t sides) {
    const nav_map *map = survey->chart;
    const map_scale *scale = &map->scale;
    place_data *place = &survey->places.items[s->index];
    wall_sight wall;
    if (!fh_probe_wall(survey, place->position, vec_along(aim, vec_unit(aim), (FLOOR_MARGIN - 1) * scale->radius),
                       &wall)) {
        return false;
    }
    fh_pos touch = pos_offset(place->position, wall.went);
    fh_vec3 along = vec_cross(scale->up, wall.normal);
    fh_vec3 end = map_point(map, touch);
    map_location beside = fh_find_area(map, end, BESIDE_FLOOR + 1);
    if (beside.node == NONE || !fh_map_trace(map, s->floor, beside.at, NULL, NULL) ||
        !slides_safely(survey, beside, touch, vec_scale(along, vec_dot(vec_sub(aim, wall.went), along))) ||
        ((map->def.buttons & FH_SURVEY_CROUCH) && fh_probe_crawlway(survey, touch, wall.normal))) {
        return false;
    }
    bool is_new = !(s->wall_sides & sides);
    if (is_new && (walk_into_door(survey, s->index, touch, wall.normal, along) ||
                   walk_into_door(survey, s->index, touch, wall.normal, vec_neg(along)))) {
        return false;
    }
    place->tight = true;
    if (is_new) {
        s->wall_sides |= sides;
        jump_at_wall(survey, s->index, wall.went, vec_neg(wall.normal));
    }
    /* In a passage the lattice may have no next point, so the walk goes as far as the open floor does. */
    fh_vec3 stride = vec_reject(pos_between(place->position, world_point(map, beside.at)), scale->up);
    if (vec_length(stride) > ROOM_AFTER_WALL * scale->spacing &&
        !is_floor_open(map, beside, moved_by(touch, wall.normal, scale->spacing + scale->radius))) {
        attempt a = fh_attempt_from(survey, s->index, STYLE_WALK, stride);
        fh_enqueue(survey, QUEUE_WALKS, &a);
    }
    return true;
}

/* Notes where a walk will end, if nothing is in its way. */
static void expect_end(fh_survey *survey, attempt *a) {
    const nav_map *map = survey->chart;
    float step = map->def.settings.mover.step_height;
    fh_pos start = survey->places.items[a->from].position;
    fh_pos end = pos_offset(start, a->how.aim);
    if (!fh_can_walk_to(map, survey->scouts.items[0].world, start,
                        moved_by(end, vec_unit(a->how.aim), map->scale.radius), true)) {
        return;
    }
    landing below = fh_probe_below(survey, end);
    if (below.kind != LANDING_FLOOR) {
        return;
    }
    a->drops = vec_dot(pos_between(below.at, start), map->scale.up) > step;
    landing halfway = a->drops ? below : fh_probe_below(survey, moved_by(start, a->how.aim, 0.5F));
    a->is_guess =
        a->drops || (halfway.kind == LANDING_FLOOR && vec_dot(pos_between(halfway.at, start), map->scale.up) <= step);
    a->expected = below;
}

/* Over open floor a walk is needed only to found a place, and then only once. False if there is no need. */
static bool claim_open_point(fh_survey *survey, uint32_t from, grid_cell cell, fh_vec3 end) {
    const nav_map *map = survey->chart;
    uint32_t there = place_on_lattice(survey, cell, world_point(map, end));
    cell.layer = (int32_t)floorf(end.y / cells_in(map, map->def.settings.mover.height));
    if (there != NONE) {
        link_both_ways(survey, from, there);
    }
    return there == NONE && fh_cell_get(&survey->search->claims, cell) == NONE &&
           had_memory(survey, fh_cell_set(&survey->map.counted, &survey->search->claims, cell, 0));
}

/* To the eight nearest points of the lattice, and to that of the place's own column. The diagonals come last, since
 * what the others meet may settle them. */
static const grid_cell STRIDES[] = {{1, 0, 0}, {0, 1, 0},  {-1, 0, 0},  {0, -1, 0}, {0, 0, 0},
                                    {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}};
#define STRIDE_COUNT (sizeof STRIDES / sizeof STRIDES[0])

static grid_cell cell_after(const fh_survey *survey, fh_pos start, grid_cell stride) {
    grid_cell cell = fh_cell_at(survey, 0, start);
    return (grid_cell){cell.east + stride.east, cell.north + stride.north, 0};
}

/* `trusted` is false where something other than the colliders may have a say. */
static void spread_to(fh_survey *survey, spreading *s, grid_cell stride, bool trusted) {
    const nav_map *map = survey->chart;
    const place_notes *notes = &survey->search->notes.items[s->index];
    fh_pos start = survey->places.items[s->index].position;
    grid_cell cell = cell_after(survey, start, stride);
    fh_pos point = fh_cell_middle(survey, cell, start);
    attempt a = fh_attempt_from(survey, s->index, STYLE_WALK, pos_between(start, point));
    if (vec_length(a.how.aim) <= 2 * map->scale.near) {
        return;
    }
    fh_vec3 end = map_point(map, point);
    a.purpose = PURPOSE_SPREAD;
    a.looks_clear = fh_map_walk(map, s->floor, &end) == 0;
    uint32_t sides = (stride.east > 0 ? 1U : 0U) | (stride.north > 0 ? 2U : 0U) | (stride.east < 0 ? 4U : 0U) |
                     (stride.north < 0 ? 8U : 0U);
    bool is_diagonal = stride.east != 0 && stride.north != 0;
    s->open_sides |= a.looks_clear && !is_diagonal ? sides : 0;
    if (trusted && a.looks_clear) {
        /* The places on each side of an open diagonal will come to its end. */
        bool is_covered = is_diagonal && notes->calm && notes->on_lattice && (s->open_sides & sides) == sides;
        if (is_covered || !claim_open_point(survey, s->index, cell, end)) {
            return;
        }
    } else if (trusted && notes->calm) {
        if (notes->roomy && settle_at_wall(survey, s, a.how.aim, sides)) {
            return;
        }
        expect_end(survey, &a);
    }
    fh_enqueue(survey, QUEUE_WALKS, &a);
}

static void spread_on_lattice(fh_survey *survey, uint32_t index) {
    const fh_survey_def *def = &survey->map.def;
    place_notes *notes = &survey->search->notes.items[index];
    fh_pos start = survey->places.items[index].position;
    spreading s = {.index = index, .floor = floor_under(survey, index)};
    for (size_t i = 0; i < STRIDE_COUNT && notes->calm && !notes->roomy; i++) {
        fh_vec3 end = map_point(survey->chart, fh_cell_middle(survey, cell_after(survey, start, STRIDES[i]), start));
        notes->roomy =
            (STRIDES[i].east != 0 || STRIDES[i].north != 0) && fh_map_walk(survey->chart, s.floor, &end) == 0;
    }
    for (size_t i = 0; i < STRIDE_COUNT; i++) {
        /* Only a walk finds out that a floor is one-way. */
        bool tests_floor = i == 0 && (def->buttons & FH_SURVEY_DROP_THROUGH);
        spread_to(survey, &s, STRIDES[i], !tests_floor && !def->step);
    }
}

void fh_plan_spread(fh_survey *survey, uint32_t index) {
    const place_data *place = &survey->places.items[index];
    const map_scale *scale = &survey->map.scale;
    if (is_start(place)) {
        attempt drop = fh_attempt_from(survey, index, STYLE_STAY, vec_zero());
        fh_enqueue(survey, QUEUE_WALKS, &drop);
        return;
    }
    if (vec_equal(place->up, scale->up)) {
        spread_on_lattice(survey, index);
    } else {
        /* Where down is another way, there is no lattice to keep to. */
        for (uint32_t i = 0; i < HEADINGS; i++) {
            queue_spread(survey, index, vec_scale(fh_heading(survey, place->up, i, HEADINGS), scale->spacing));
        }
    }
    for (int sign = -1; place->swimming && sign <= 1; sign += 2) {
        attempt dive =
            fh_attempt_from(survey, index, STYLE_WALK, vec_scale(place->up, (float)sign * DIVE * scale->spacing));
        fh_enqueue(survey, QUEUE_WALKS, &dive);
    }
    join_neighbours(survey, index);
}

/* The first attempt to be launched from a cell is made again, steering each way. */
static void explore_pad(fh_survey *survey, const attempt *a, const outcome *out) {
    const place_data *place = &survey->places.items[a->from];
    fh_pos pad = pos_offset(place->position, out->went);
    grid_cell cell = fh_cell_at(survey, place->frame, pad);
    cell.layer = (int32_t)floor(pos_dot(pos_sub(pad, survey->map.origin), pos_of(survey->map.scale.up)) /
                                (double)survey->map.def.settings.mover.height);
    if (fh_cell_get(&survey->search->pads, cell) != NONE ||
        !had_memory(survey, fh_cell_set(&survey->map.counted, &survey->search->pads, cell, 0))) {
        return;
    }
    attempt again = {.from = a->from, .how = a->how, .purpose = PURPOSE_EXPLORE};
    again.how.uses_pad = true;
    for (uint32_t i = 0; i <= PAD_RINGS * HEADINGS; i++) {
        float width = i < PAD_RINGS * HEADINGS ? (float)(2U << i / HEADINGS) * survey->map.scale.spacing : 0;
        again.how.onward = vec_along(out->went, fh_heading(survey, place->up, i % HEADINGS, HEADINGS), width);
        fh_enqueue(survey, QUEUE_JUMPS, &again);
    }
}

static void follow_up_wall(fh_survey *survey, const attempt *a, const outcome *out, fh_vec3 heading) {
    const map_scale *scale = &survey->map.scale;
    fh_vec3 along = vec_unit(vec_reject(heading, out->wall));
    fh_pos end = pos_offset(survey->places.items[a->from].position, out->went);
    bool slid = vec_length(out->went) > scale->near;
    if (slid && !survey->search->notes.items[a->from].roomy) {
        /* Sliding on, it will slip into any door that it passes. */
        queue_walk(survey, a->from, vec_scale(heading, PRESS_ON * scale->spacing), 0);
    } else if (slid && !vec_is_zero(out->wall)) {
        walk_into_door(survey, a->from, end, out->wall, along);
    }
    if ((survey->map.def.buttons & FH_SURVEY_CROUCH) && !(a->how.buttons & FH_SURVEY_CROUCH)) {
        queue_walk(survey, a->from, vec_scale(heading, vec_length(a->how.aim) + scale->spacing), FH_SURVEY_CROUCH);
    }
    if (vec_dot(out->went, heading) < STOPPED_SHARE * vec_length(a->how.aim) ||
        (out->kind != OUTCOME_PLACE && vec_dot(out->wall, heading) < -HEAD_ON)) {
        jump_at_wall(survey, a->from, out->went, heading);
    }
}

void fh_plan_follow_ups(fh_survey *survey, const attempt *a, const outcome *out) {
    if (out->end == STAGE_LAUNCHED && a->purpose != PURPOSE_JOIN) {
        explore_pad(survey, a, out);
    }
    if (a->purpose != PURPOSE_SPREAD) {
        return;
    }
    place_data *place = &survey->places.items[a->from];
    place_notes *notes = &survey->search->notes.items[a->from];
    place->tight = place->tight || !out->link.straight || out->met_edge || out->met_wall;
    fh_vec3 heading = vec_unit(a->how.aim);
    if (out->barred_by != FIXED_FRAME && vec_dot(out->went, heading) < STOPPED_SHARE * vec_length(a->how.aim)) {
        fh_vec3 beyond = vec_scale(heading, PRESS_ON * survey->map.scale.spacing);
        queue_through_period(survey, fh_attempt_from(survey, a->from, STYLE_WALK, beyond), out->barred_by);
    }
    if (out->end == STAGE_HELD_UP) {
        follow_up_wall(survey, a, out, heading);
    } else if (out->flew) {
        fh_plan_past_edge(survey, a, out->kind == OUTCOME_FALL);
    }
    if (out->met_edge && (!out->flew || vec_dot(out->went, place->up) > -survey->map.scale.radius) &&
        out->kind != OUTCOME_FALL) {
        attempt sink = fh_attempt_from(survey, a->from, STYLE_SINK, a->how.aim);
        sink.how.via = out->edge;
        sink.is_guess = true;
        sink.expected = fh_probe_below(survey, out->past_edge);
        /* A step down is no hole, and the walks go down it anyway. */
        if (!notes->calm || sink.expected.kind != LANDING_FLOOR ||
            distance_between(sink.expected.at, out->past_edge) > survey->map.scale.jump_rise / 2) {
            fh_enqueue(survey, QUEUE_WALKS, &sink);
        }
    }
    if (out->on_one_way && (survey->map.def.buttons & FH_SURVEY_DROP_THROUGH) && !notes->dropped_through) {
        attempt drop = fh_attempt_from(survey, a->from, STYLE_DROP_THROUGH, vec_zero());
        fh_enqueue(survey, QUEUE_JUMPS, &drop);
        notes->dropped_through = true;
    }
}

/* Over open floor, a place further on is better set. Against a sheer wall, nothing can be gained. */
static bool is_worth_fanning(fh_survey *survey, const place_data *place, fh_vec3 heading) {
    const nav_map *map = survey->chart;
    if (place->frame != FIXED_FRAME || place->swimming || map->def.step ||
        fh_is_near_platform(map, place->position, 2 * map->scale.spacing)) {
        return true;
    }
    map_location from = fh_find_area(map, map_point(map, place->position), cells_in(map, map->scale.radius));
    fh_vec3 end = map_point(map, moved_by(place->position, heading, SHORT_JUMP * map->scale.spacing));
    return fh_map_walk(map, from, &end) > cells_in(map, map->scale.radius) &&
           !fh_probe_sheer(survey, place, vec_zero(),
                           vec_scale(heading, SHORT_JUMP * map->scale.spacing + map->scale.radius));
}

void fh_plan_fan(fh_survey *survey, uint32_t place) {
    for (uint32_t i = 0; i < FAN_HEADINGS; i++) {
        fh_vec3 heading = fh_heading(survey, survey->places.items[place].up, i, FAN_HEADINGS);
        if (!is_worth_fanning(survey, &survey->places.items[place], heading)) {
            continue;
        }
        attempt walk =
            fh_attempt_from(survey, place, STYLE_WALK, vec_scale(heading, PRESS_ON * survey->map.scale.spacing));
        fh_enqueue(survey, QUEUE_JUMPS, &walk);
        queue_jump(survey, jump_toward(survey, place, STYLE_RISE, heading, false));
        queue_jump(survey, jump_toward(survey, place, STYLE_JUMP, heading, true));
        queue_jump(survey, jump_toward(survey, place, STYLE_RUN_JUMP, heading, true));
    }
}
