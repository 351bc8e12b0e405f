/* What a follower does when it makes no headway. */
#include "navigation/follower.h"

/* In radii. */
#define LOOK_AHEAD 14.0F    /* along its way, for the far side of what is in it */
#define TOUCHING_RANGE 1.0F /* ahead, within which something is in its way */
#define GRAZING_DEPTH 0.5F  /* by which its way may lead into a wall over that range, and still slide past */
#define BARRIER_DEPTH 2.0F  /* ahead of it, where a barrier goes */
#define BARRIER_REACH 12    /* to each side, at the most */
#define CROWD_GAIN 2.0F     /* by which a detour must bring it nearer to a goal that is taken */
#define STEP_ASIDE 3.0F
#define HOP_LENGTH 3.0F
#define BESIDE_AREA 1.0F /* from the floor of the map, when it is pressed to a wall */
#define AS_GOOD 24.0F    /* by which a way that avoids a queue may be longer */
#define BY_START 4.0F    /* from where a jump begins, within which corners on the way there do not matter */

#define MOST_DETOURS 4U     /* mishaps, after which it takes a place to be closed whatever it feels there */
#define CROWD_PATIENCE 2U   /* jams before it looks for another way */
#define QUEUE_PATIENCE 16U  /* jams between two looks for another link */
#define SHAKE_ODDS 4U       /* It steps aside in one jam of so many. */
#define LONGEST_MEMORY 20.0 /* s for which it keeps a ban, or a barrier of unknown cause */
#define HEADING_TIME 1.5    /* s for which one that stands on others walks one way */
#define FOOT_SHARE 0.1F     /* Floors are felt for with a ball of this share of the radius. */
#define ALL_SOLIDS (FH_QUERY_COLLIDERS | FH_QUERY_MOVERS)

static float radii(const journey *j, float count) { return cells_in(j->map, count * j->map->scale.radius); }

static fh_vec3 wall_on_map(const journey *j) {
    return vec(vec_dot(j->now.wall, j->map->scale.east), 0, vec_dot(j->now.wall, j->map->scale.north));
}

/* The point so many cells along its way. False if the corners on fixed ground end before that, at `point`. */
static bool point_ahead(const journey *j, float distance, fh_vec3 *point) {
    const follower_data *own = &j->own;
    *point = j->here;
    for (uint32_t i = own->next; i < own->count && own->corners[i].frame == FIXED_FRAME; i++) {
        float length = flat_length(vec_sub(own->corners[i].at, *point));
        if (length > distance) {
            *point = vec_between(*point, own->corners[i].at, distance / length);
            map_location floor = fh_find_area(j->map, *point, 1);
            point->y = floor.at.y;
            return true;
        }
        distance -= length;
        *point = own->corners[i].at;
    }
    return false;
}

bool fh_follower_is_obstructed(const journey *j) {
    fh_vec3 ahead;
    point_ahead(j, radii(j, TOUCHING_RANGE), &ahead);
    return !fh_follower_fits(j, ahead, FH_QUERY_MOVERS);
}

bool fh_follower_is_taken(const journey *j, fh_pos feet) {
    return !fh_follower_fits(j, map_point(j->map, feet), FH_QUERY_MOVERS);
}

/* The furthest and the nearest free points on its way that lie past what is in it, which may be hollow. False if there
 * is none; both are then the last point that it looked at. */
static bool find_far_sides(const journey *j, fh_vec3 sides[2]) {
    bool goes_on = true;
    bool was_free = false;
    bool found = false;
    for (int i = 2; goes_on && i <= (int)LOOK_AHEAD; i++) {
        fh_vec3 point;
        goes_on = point_ahead(j, radii(j, (float)i), &point);
        bool is_free = fh_follower_fits(j, point, ALL_SOLIDS);
        bool counts = is_free && (was_free || !goes_on);
        sides[0] = counts || !found ? point : sides[0];
        sides[1] = found ? sides[1] : point;
        found = found || counts;
        was_free = is_free;
    }
    return found;
}

static bool goes_round(journey *j, const fh_vec3 sides[2], bool is_free) {
    return fh_follower_go_round(j, sides[0], is_free ? 0 : radii(j, CROWD_GAIN)) ||
           (j->own.jams <= 1 && !vec_equal(sides[0], sides[1]) && fh_follower_go_round(j, sides[1], 0));
}

/* Whether it only grazes its wall, as one does that others have pushed aside. Such a wall closes no way. */
static bool grazes_wall(const journey *j) {
    fh_vec3 ahead;
    point_ahead(j, radii(j, TOUCHING_RANGE), &ahead);
    return fh_follower_fits(j, vec_along(ahead, wall_on_map(j), radii(j, GRAZING_DEPTH)), FH_QUERY_COLLIDERS);
}

/* A crowd can push it behind a wall that the map knows of. That wall has closed no way, and must not be blamed. */
static bool has_lost_sight_of_corner(const journey *j) {
    const kept_corner *corner = &j->own.corners[j->own.next];
    map_location floor = fh_find_area(j->map, j->here, radii(j, BESIDE_AREA));
    return j->own.jams > 0 && floor.node != NONE && corner->frame == FIXED_FRAME &&
           !(corner->flags & CORNER_OFF_FLOOR) && !fh_map_trace(j->map, floor, corner->at, NULL, NULL);
}

/* One that gives way backs off, and so touches nobody for a while. */
static bool is_jostled(const journey *j) { return j->now.crowded || j->own.jostled_ticks > 0; }

static barrier_cause cause_at(const journey *j, fh_vec3 point) {
    if (j->now.wall_frame != j->now.frame && j->now.wall_frame != FIXED_FRAME) {
        return CAUSE_PLATFORM;
    }
    /* Others push it against any wall, so it blames one only once it is left alone. */
    if (is_jostled(j) || !fh_follower_fits(j, point, FH_QUERY_MOVERS)) {
        return CAUSE_CHARACTER;
    }
    bool is_walled = !vec_is_zero(j->now.wall) && !fh_follower_fits(j, point, FH_QUERY_COLLIDERS) && !grazes_wall(j);
    return is_walled ? CAUSE_COLLIDER : CAUSE_UNKNOWN;
}

/* Closes the floor from wall to wall, just ahead. The oldest barrier makes room. */
static void add_barrier(journey *j) {
    follower_data *own = &j->own;
    const nav_map *map = j->map;
    fh_vec3 touched;
    fh_vec3 middle;
    point_ahead(j, radii(j, TOUCHING_RANGE), &touched);
    point_ahead(j, radii(j, BARRIER_DEPTH), &middle);
    fh_vec3 heading = vec_is_zero(j->now.wall) ? vec_unit(vec_flat(vec_sub(middle, j->here))) : vec_neg(wall_on_map(j));
    /* Short of the end of its way, so that the way does cross it. */
    middle = vec_along(middle, heading, -0.5F);
    barrier made;
    for (int side = 0; side < 2; side++) {
        fh_vec3 aside = vec_scale(vec(-heading.z, 0, heading.x), radii(j, side ? 1.0F : -1.0F));
        map_location floor = {0, middle, 0};
        for (int i = 0; i < BARRIER_REACH && floor.node != NONE; i++) {
            floor = fh_find_area(map, vec_add(floor.at, aside), 0.5F);
        }
        made.ends[side] = vec_add(floor.at, aside);
    }
    if (own->barrier_count == KEPT_BARRIERS) {
        own->barrier_count--;
        for (uint32_t i = 0; i < own->barrier_count; i++) {
            own->barriers[i] = own->barriers[i + 1];
            own->notes[i] = own->notes[i + 1];
        }
    }
    own->barriers[own->barrier_count] = made;
    own->notes[own->barrier_count++] =
        (barrier_note){touched, cause_at(j, touched), fh_follower_culprit(j, touched), own->clock};
}

void fh_follower_forget(journey *j, bool all_characters) {
    follower_data *own = &j->own;
    uint32_t memory = ticks_in(j->map, LONGEST_MEMORY);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->barrier_count; i++) {
        const barrier_note *note = &own->notes[i];
        uint32_t age = own->clock - note->made_at;
        bool stands = age == 0 || (note->cause == CAUSE_UNKNOWN ? age < memory
                                   : note->cause == CAUSE_CHARACTER
                                       ? !fh_follower_fits(j, note->at, FH_QUERY_MOVERS)
                                       : note->culprit != 0 && fh_follower_culprit(j, note->at) == note->culprit);
        if (stands && !(all_characters && note->cause == CAUSE_CHARACTER)) {
            own->barriers[kept] = own->barriers[i];
            own->notes[kept++] = *note;
        }
    }
    own->barrier_count = kept;
    own->ban_count = own->clock - own->banned_at < memory ? own->ban_count : 0;
}

static fh_vec3 step_aside(const journey *j, uint64_t chance) {
    double angle = (double)(chance >> 56) * (2 * FH_PI / 256);
    fh_vec3 aside = vec(round_to_float(fh_cos(angle)), 0, round_to_float(fh_sin(angle)));
    return vec_along(j->here, aside, radii(j, STEP_ASIDE));
}

void fh_follower_get_down(journey *j) {
    uint64_t turn = j->own.clock / (ticks_in(j->map, HEADING_TIME) + 1);
    target to = {.point = world_point(j->map, step_aside(j, scramble(turn + 1))), .passing = true};
    fh_pos below = to.point;
    map_location floor = fh_locate_goal(j->map, j->world, j->now.tick, &below);
    if (floor.node != NONE && floor.distance == 0) {
        steer_to(j, &to);
    }
}

/* Two that each wait for the other would do so for good. Like grains in a hopper, they come free if shaken. */
static bool shakes(journey *j) {
    uint64_t chance = scramble(chance_at(j->here) + j->own.clock);
    return chance % SHAKE_ODDS == 0 && fh_follower_go_round(j, step_aside(j, chance), 1);
}

/* Somebody may be standing where its jump begins. It is as good from anywhere that is no further from the end. */
static bool jumps_from_here(journey *j) {
    const map_link *link = planned_link(j);
    if (!link || link->kind != FH_LINK_JUMP || (link->how.style != STYLE_JUMP && link->how.style != STYLE_RISE)) {
        return false;
    }
    fh_vec3 start = j->map->anchors.items[link->from].at;
    fh_vec3 end = j->map->anchors.items[link->to].at;
    float surveyed = flat_length(vec_sub(end, start));
    bool is_by_start = j->own.next + 1 == j->own.count || (vec_length(vec_sub(start, j->here)) <= radii(j, BY_START) &&
                                                           fabsf(start.y - j->here.y) <= radii(j, 1));
    if (!is_by_start || flat_length(vec_sub(end, j->here)) > surveyed + radii(j, 1) ||
        !fh_follower_fits(j, end, FH_QUERY_MOVERS)) {
        return false;
    }
    begin_maneuver(j, link);
    return true;
}

/* From the side, a stair that the map calls one step may be two, since the next tread is so near. */
static bool hops_up(journey *j) {
    const map_scale *scale = &j->map->scale;
    fh_vec3 ahead;
    point_ahead(j, radii(j, HOP_LENGTH), &ahead);
    float rise = (ahead.y - j->here.y) * scale->cell;
    if (!j->route->rules.given.jumps || rise < scale->near || rise > scale->jump_rise ||
        fh_find_area(j->map, ahead, 1).node == NONE || !fh_follower_fits(j, ahead, ALL_SOLIDS)) {
        return false;
    }
    maneuver hop = {
        .aim = pos_between(j->now.at, world_point(j->map, ahead)), .style = STYLE_JUMP, .buttons = FH_SURVEY_JUMP};
    j->own.end = END_MORE;
    enter_maneuver(j, (target){.point = j->now.at}, ahead, hop);
    return true;
}

/* A link may begin in a niche that a crowd closes for good, with others just as good beside it. */
static bool takes_other_link(journey *j) {
    if (!planned_link(j) || j->own.ban_count > 0) {
        return false;
    }
    const follower_data before = j->own;
    float longest = fh_follower_left(j) + radii(j, AS_GOOD);
    ban_link(&j->own, j->own.link_serial);
    fh_follower_plan(j);
    bool is_as_good = j->own.mode == MODE_TRAVEL && fh_follower_left(j) <= longest;
    if (!is_as_good) {
        j->own = before;
    }
    return is_as_good;
}

/* In a nook that is off the map's floor, barriers close nothing, and the map would give the same way for good. */
static bool is_cornered(const journey *j) {
    uint32_t here = 0;
    for (uint32_t i = 0; i < j->own.barrier_count; i++) {
        const barrier_note *note = &j->own.notes[i];
        here += (note->cause == CAUSE_COLLIDER || note->cause == CAUSE_UNKNOWN) &&
                vec_length(vec_sub(note->at, j->here)) <= radii(j, BARRIER_DEPTH);
    }
    return here == KEPT_BARRIERS;
}

void fh_follower_unstick(journey *j) {
    follower_data *own = &j->own;
    bool is_crowded = is_jostled(j) || fh_follower_is_obstructed(j);
    own->jams += is_crowded;
    own->mishaps += !is_crowded;
    if (own->mode == MODE_DETOUR || (!is_crowded && vec_is_zero(j->now.wall) && own->mishaps <= MOST_DETOURS)) {
        enter_mode(j, MODE_PLAN);
        return;
    }
    if (is_crowded && jumps_from_here(j)) {
        return;
    }
    if (is_crowded && own->jams % QUEUE_PATIENCE == 0 && takes_other_link(j)) {
        return;
    }
    if (j->now.frame == FIXED_FRAME && !is_crowded && own->mishaps > 1 && own->mishaps <= MOST_DETOURS && hops_up(j)) {
        return;
    }
    fh_vec3 sides[2] = {j->here, j->here};
    bool is_free = find_far_sides(j, sides);
    /* In a crowd that stands still it looks less and less often, so that the crowd costs little. */
    bool looks = is_crowded ? (own->jams & (own->jams - 1)) == 0 : own->mishaps <= MOST_DETOURS;
    if (j->now.frame == FIXED_FRAME && looks && goes_round(j, sides, is_free)) {
        return;
    }
    if (is_crowded && (is_free || own->end == END_LINK) && shakes(j)) {
        return;
    }
    if (is_crowded && (!is_free || own->jams < CROWD_PATIENCE)) {
        hold(j, FH_ROUTE_WAITING);
        return;
    }
    /* A link that slides along a wall may fail with nothing new in its way, so it is first made exactly. */
    bool is_on_link = (own->corners[own->next].flags & CORNER_OFF_FLOOR) && j->now.wall_frame == FIXED_FRAME;
    bool may_be_closed = own->mishaps > 1 && !is_on_link &&
                         (own->mishaps > MOST_DETOURS || !(grazes_wall(j) || has_lost_sight_of_corner(j)));
    if (j->now.frame == FIXED_FRAME && (is_crowded || may_be_closed)) {
        add_barrier(j);
    }
    if (!is_crowded && is_cornered(j)) {
        hold(j, FH_ROUTE_BLOCKED);
    } else {
        fh_follower_plan(j);
    }
}

void fh_follower_blame_wall(journey *j) {
    follower_data *own = &j->own;
    own->corners[0] = (kept_corner){vec_along(j->here, wall_on_map(j), -radii(j, BARRIER_DEPTH)), 0, FIXED_FRAME, 0};
    own->next = 0;
    own->count = 1;
    add_barrier(j);
}

static bool has_floor_at(const journey *j, fh_vec3 offset) {
    float depth = j->map->def.settings.mover.step_height + vec_length(offset);
    collider_view view = {j->map, j->world, false, true};
    fh_filter filter = fh_view_filter(&view);
    fh_sphere foot = {moved_by(pos_offset(j->now.at, offset), j->now.up, depth), FOOT_SHARE * j->map->scale.radius};
    fh_hit hit;
    return fh_world_cast_sphere(j->world, &foot, vec_scale(j->now.up, -2 * depth), &filter, &hit) == FH_OK;
}

void fh_follower_mind_edge(journey *j) {
    const senses *now = &j->now;
    fh_vec3 progress = vec_reject(vec_sub(now->real_velocity, now->carried), now->up);
    fh_vec3 ahead = vec_scale(progress, j->map->def.settings.walk.response_time / now->grip + j->map->def.dt);
    bool is_safe = now->swimming || now->on_mover ||
                   (now->frame == FIXED_FRAME &&
                    fh_find_area(j->map, map_point(j->map, pos_offset(now->at, ahead)), 1).node != NONE);
    if (!is_safe && !has_floor_at(j, ahead)) {
        j->out->input.move = vec_neg(vec_unit(vec_is_zero(now->overhang) ? progress : now->overhang));
    }
}
