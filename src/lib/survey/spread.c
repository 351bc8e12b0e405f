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
#define ON_FLOOR 0.5F   /* cells from an area, within which a place is on open floor */
#define WALL_PROBE 1.8F /* radii */
#define MOST_WALL_PROBES 32.0F
#define PAD_RINGS 4U /* Each is twice as wide as the last. */

fh_vec3 fh_heading(const fh_survey *survey, fh_vec3 up, uint32_t index, uint32_t count) {
    fh_vec3 east = vec_equal(up, survey->map.scale.up) ? survey->map.scale.east : vec_of(pos_square_to(pos_of(up)));
    double angle = 2 * FH_PI * index / count;
    return vec_along(vec_scale(east, round_to_float(fh_cos(angle))), vec_cross(up, east),
                     round_to_float(fh_sin(angle)));
}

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

static void queue_join(fh_survey *survey, uint32_t from, uint32_t to) {
    attempt a = join_between(survey, from, to);
    fh_enqueue(survey, QUEUE_WALKS, &a);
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

static bool is_near_platform(const nav_map *map, fh_pos point) {
    for (uint32_t i = 0; i < map->bodies.count; i++) {
        if (bounds_near(&map->bodies.items[i].sweep, point, map->def.settings.mover.height + 2 * map->scale.spacing)) {
            return true;
        }
    }
    return false;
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

static void link_both_ways(fh_survey *survey, uint32_t first, uint32_t second) {
    for (int back = 0; back <= 1 && first != second; back++) {
        attempt walk = join_between(survey, back ? second : first, back ? first : second);
        float time = vec_length(walk.how.aim) / max_float(survey->map.def.settings.walk.speed, LEAST_PACE);
        fh_search_add_link(survey, (link_data){.from = walk.from,
                                               .to = walk.subject,
                                               .how = walk.how,
                                               .ticks = ticks_in(&survey->map, (double)time),
                                               .kind = FH_LINK_WALK,
                                               .straight = true,
                                               .has_margin = true});
    }
}

/* Over open floor a walk needs making only to found a place, and then only once. `trusted` is false where something
 * other than the colliders may have a say. */
static void spread_to(fh_survey *survey, uint32_t index, map_location from, grid_cell cell, bool trusted) {
    const nav_map *map = survey->chart;
    fh_pos start = survey->places.items[index].position;
    fh_pos point = fh_cell_middle(survey, cell, start);
    attempt a = fh_attempt_from(survey, index, STYLE_WALK, pos_between(start, point));
    if (vec_length(a.how.aim) <= 2 * map->scale.near) {
        return;
    }
    fh_vec3 end = map_point(map, point);
    a.purpose = PURPOSE_SPREAD;
    a.looks_clear = fh_map_walk(map, from, &end) == 0;
    if (a.looks_clear && trusted) {
        uint32_t there = place_on_lattice(survey, cell, world_point(map, end));
        cell.layer = (int32_t)floorf(end.y / cells_in(map, map->def.settings.mover.height));
        if (there != NONE) {
            link_both_ways(survey, index, there);
        }
        if (there != NONE || fh_cell_get(&survey->search->claims, cell) != NONE ||
            !had_memory(survey, fh_cell_set(&survey->map.counted, &survey->search->claims, cell, 0))) {
            return;
        }
    }
    fh_enqueue(survey, QUEUE_WALKS, &a);
}

static void spread_on_lattice(fh_survey *survey, uint32_t index) {
    const nav_map *map = survey->chart;
    const place_data *place = &survey->places.items[index];
    map_location from = {.node = NONE};
    if (place->frame == FIXED_FRAME && !place->swimming && !place->crouched &&
        !is_near_platform(map, place->position)) {
        from = fh_find_area(map, map_point(map, place->position), ON_FLOOR);
    }
    /* Only a walk finds out that a floor is one-way. */
    bool trusted = !(map->def.buttons & FH_SURVEY_DROP_THROUGH);
    for (cell_square square = square_around(fh_cell_at(survey, 0, place->position), 1); square_next(&square);) {
        spread_to(survey, index, from, square.cell, trusted && !map->def.step);
        trusted = true;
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

static void queue_jump(fh_survey *survey, uint32_t from, maneuver_style style, fh_vec3 heading, bool is_long) {
    float length = is_long ? LONG_JUMP * fh_jump_range(survey, 0) : SHORT_JUMP * survey->map.scale.spacing;
    attempt a = fh_attempt_from(survey, from, style, vec_scale(heading, length));
    /* Aimed high, it uses its jumps in the air. */
    a.how.aim = vec_along(a.how.aim, survey->places.items[from].up, survey->map.scale.jump_rise);
    if (style == STYLE_RUN_JUMP || style == STYLE_LATE_JUMP) {
        a.how.via = vec_scale(heading, -RUN_UP * survey->map.scale.spacing);
        a.how.buttons |= (uint8_t)(survey->map.def.buttons & FH_SURVEY_SPRINT);
        a.how.late_air_jumps = true;
    }
    if (survey->map.def.buttons & FH_SURVEY_JUMP) {
        fh_enqueue(survey, QUEUE_JUMPS, &a);
    }
}

static void queue_walk(fh_survey *survey, uint32_t from, fh_vec3 aim, uint32_t buttons) {
    attempt a = fh_attempt_from(survey, from, STYLE_WALK, aim);
    a.how.buttons |= (uint8_t)buttons;
    fh_enqueue(survey, QUEUE_WALKS, &a);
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

/* Whether a wall within `reach` of a point goes on up, sheer, to the ceiling or past the reach of any jump. */
static bool is_sheer(const fh_survey *survey, const place_data *from, fh_vec3 offset, fh_vec3 heading, float reach) {
    const nav_map *map = &survey->map;
    collider_view view = {map, survey->scouts.items[0].world, true, false};
    fh_filter filter = fh_view_filter(&view);
    float radius = map->scale.radius;
    fh_pos foot = moved_by(pos_offset(from->position, offset), from->up, radius);
    fh_ray up = {.origin = foot, .path = vec_scale(from->up, map->scale.jump_rise + radius)};
    fh_hit hit;
    if (from->frame != FIXED_FRAME || map->def.step || map->scale.jump_rise > MOST_WALL_PROBES * radius) {
        return false;
    }
    float top =
        fh_world_cast_ray(view.world, &up, &filter, &hit) == FH_OK ? hit.distance : map->scale.jump_rise + radius;
    for (uint32_t i = 0; (float)i * 2 * radius < top; i++) {
        fh_pos at = moved_by(foot, from->up, top - map->scale.near - (float)i * 2 * radius);
        if (fh_line_is_clear(map, view.world, at, moved_by(at, heading, reach), true)) {
            return false;
        }
    }
    return true;
}

static void follow_up_wall(fh_survey *survey, const attempt *a, const outcome *out, fh_vec3 heading) {
    const map_scale *scale = &survey->map.scale;
    if (vec_length(out->went) > scale->near) {
        /* It slid. Sliding on, it will slip into any door that it passes. */
        queue_walk(survey, a->from, vec_scale(heading, PRESS_ON * scale->spacing), 0);
    }
    if ((survey->map.def.buttons & FH_SURVEY_CROUCH) && !(a->how.buttons & FH_SURVEY_CROUCH)) {
        queue_walk(survey, a->from, vec_scale(heading, vec_length(a->how.aim) + scale->spacing), FH_SURVEY_CROUCH);
    }
    if (vec_dot(out->went, heading) < STOPPED_SHARE * vec_length(a->how.aim)) {
        if (!is_sheer(survey, &survey->places.items[a->from], out->went, heading, WALL_PROBE * scale->radius)) {
            queue_jump(survey, a->from, STYLE_JUMP, heading, false);
            queue_jump(survey, a->from, STYLE_JUMP, heading, true);
        }
        if (survey->map.def.settings.parkour.wall_jump_speed > 0) {
            queue_jump(survey, a->from, STYLE_WALL_JUMP, heading, true);
        }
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
        queue_jump(survey, a->from, STYLE_JUMP, heading, true);
    }
    if (out->met_edge && (!out->flew || vec_dot(out->went, place->up) > -survey->map.scale.radius) &&
        out->kind != OUTCOME_FALL) {
        attempt sink = fh_attempt_from(survey, a->from, STYLE_SINK, a->how.aim);
        sink.how.via = out->edge;
        fh_enqueue(survey, QUEUE_WALKS, &sink);
    }
    if (out->on_one_way && (survey->map.def.buttons & FH_SURVEY_DROP_THROUGH) && !notes->dropped_through) {
        attempt drop = fh_attempt_from(survey, a->from, STYLE_DROP_THROUGH, vec_zero());
        fh_enqueue(survey, QUEUE_JUMPS, &drop);
        notes->dropped_through = true;
    }
}

/* Over open floor, a place further on is better set. Against a sheer wall, nothing can be gained. */
static bool is_worth_fanning(const fh_survey *survey, const place_data *place, fh_vec3 heading) {
    const nav_map *map = survey->chart;
    if (place->frame != FIXED_FRAME || place->swimming || map->def.step || is_near_platform(map, place->position)) {
        return true;
    }
    map_location from = fh_find_area(map, map_point(map, place->position), cells_in(map, map->scale.radius));
    fh_vec3 end = map_point(map, moved_by(place->position, heading, SHORT_JUMP * map->scale.spacing));
    return fh_map_walk(map, from, &end) > cells_in(map, map->scale.radius) &&
           !is_sheer(survey, place, vec_zero(), heading, SHORT_JUMP * map->scale.spacing + map->scale.radius);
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
        queue_jump(survey, place, STYLE_RISE, heading, false);
        queue_jump(survey, place, STYLE_JUMP, heading, true);
        queue_jump(survey, place, STYLE_RUN_JUMP, heading, true);
    }
}
