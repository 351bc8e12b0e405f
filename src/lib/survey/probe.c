/* Looks at the level with rays, to tell what an attempt would meet without making it. */
#include "survey/probe.h"
#include "survey/scout.h"

#define CALM_REACH 6.0F /* spacings round a place, in which a volume or a platform may change how an attempt goes */
#define MOST_WALL_PROBES 32.0F
#define UPRIGHT_COSINE 0.5F /* A face whose normal is no nearer than this to `up` is a wall. */
#define RISER_COSINE 0.1F   /* One that leans less may be the face of a step. */
/* In radii. An opening that the capsule fits through is wider than the gap between two probes. */
#define PROBE_GAP 1.25F
#define OPENING_DEPTH 0.75F
#define FOOT_ROOM 0.6F
#define MOUTH_PROBES 3U /* They cover a spacing. */
#define JAMB_HALVINGS 2U
#define BODY_EFFORT 3U     /* The steps that a cast of the capsule counts as. */
#define FLIGHT_SLICES 6.0F /* in a jump that ends as high as it began */
#define MOST_SLICES 12U

static bool cast(fh_survey *survey, fh_pos from, fh_vec3 path, bool with_one_way, fh_hit *hit) {
    collider_view view = {&survey->map, survey->scouts.items[0].world, true, with_one_way};
    fh_filter filter = fh_view_filter(&view);
    survey->effort++;
    return fh_world_cast_ray(view.world, &(fh_ray){.origin = from, .path = path}, &filter, hit) == FH_OK;
}

/* Just over a step, so that a ray passes through any door or crawlway, and over nothing that stops a walk. */
static float knee_height(const nav_map *map) {
    const fh_mover_settings *body = &map->def.settings.mover;
    return min_float(body->step_height + map->scale.near, body->height - body->radius);
}

bool fh_is_near_platform(const nav_map *map, fh_pos point, float reach) {
    for (uint32_t i = 0; i < map->bodies.count; i++) {
        if (bounds_near(&map->bodies.items[i].sweep, point, map->def.settings.mover.height + reach)) {
            return true;
        }
    }
    return false;
}

static bool is_volume(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    fh_collider_settings settings = {0};
    fh_collider_get_settings(context, collider, &settings);
    return settings.volume != FH_VOLUME_PLAIN;
}

bool fh_is_calm(const fh_survey *survey, const place_data *place) {
    const nav_map *map = &survey->map;
    float reach = CALM_REACH * map->scale.spacing;
    if (place->frame != FIXED_FRAME || place->swimming || place->crouched || map->def.step ||
        fh_is_near_platform(map, place->position, reach)) {
        return false;
    }
    fh_world *world = survey->scouts.items[0].world;
    fh_filter volumes = {
        .mask = map->def.settings.mover.mask, .kinds = FH_QUERY_TRIGGERS, .accept = is_volume, .context = world};
    fh_capsule around = {moved_by(place->position, place->up, -reach), place->up, reach,
                         2 * reach + map->scale.jump_rise};
    bool fits = false;
    fh_world_capsule_fits(world, &around, &volumes, &fits);
    return fits;
}

static bool cast_body(fh_survey *survey, fh_pos feet, float lift, fh_vec3 path, fh_hit *hit) {
    const nav_map *map = &survey->map;
    const fh_mover_settings *body = &map->def.settings.mover;
    collider_view view = {map, survey->scouts.items[0].world, true, false};
    fh_filter filter = fh_view_filter(&view);
    fh_capsule capsule = {moved_by(feet, map->scale.up, lift), map->scale.up, body->radius,
                          max_float(body->height - lift, 2 * body->radius)};
    survey->effort += BODY_EFFORT;
    return fh_world_cast_capsule(view.world, &capsule, path, &filter, hit) == FH_OK && !hit->started_inside;
}

bool fh_probe_wall(fh_survey *survey, fh_pos feet, fh_vec3 path, wall_sight *wall) {
    const nav_map *map = &survey->map;
    fh_vec3 up = map->scale.up;
    fh_hit hit;
    if (!cast_body(survey, feet, knee_height(map), path, &hit) || vec_dot(hit.normal, up) > UPRIGHT_COSINE) {
        return false;
    }
    wall->normal = vec_unit(vec_reject(hit.normal, up));
    wall->went = vec_scale(path, hit.share);
    /* On stairs, the feet would come to something first. */
    fh_pos ankle = moved_by(pos_offset(feet, wall->went), up, map->scale.near);
    fh_pos start = moved_by(feet, up, map->scale.near);
    if (!cast(survey, start, pos_between(start, moved_by(ankle, wall->normal, -FOOT_ROOM * map->scale.radius)), false,
              &hit)) {
        return !vec_is_zero(wall->normal);
    }
    float lean = vec_dot(hit.normal, up);
    wall->went = vec_shorten(wall->went, max_float(hit.distance - map->scale.radius, 0));
    return lean > RISER_COSINE && lean <= UPRIGHT_COSINE;
}

static bool meets_knee(fh_survey *survey, fh_pos knee, fh_vec3 normal) {
    fh_hit hit;
    return cast(survey, knee, vec_scale(normal, -(1 + OPENING_DEPTH) * survey->map.scale.radius), false, &hit);
}

bool fh_probe_corner(fh_survey *survey, fh_pos feet, fh_vec3 path) {
    fh_hit hit;
    return cast(survey, moved_by(feet, survey->map.scale.up, knee_height(&survey->map)), path, false, &hit);
}

bool fh_probe_crawlway(fh_survey *survey, fh_pos feet, fh_vec3 normal) {
    return !meets_knee(survey, moved_by(feet, survey->map.scale.up, knee_height(&survey->map)), normal);
}

/* How far along a wall an opening ends, given one distance that is at the wall and one that is at the opening. */
static float find_jamb(fh_survey *survey, fh_pos knee, fh_vec3 normal, fh_vec3 along, float shut, float open) {
    for (uint32_t i = 0; i < JAMB_HALVINGS; i++) {
        float middle = (shut + open) / 2;
        *(meets_knee(survey, moved_by(knee, along, middle), normal) ? &shut : &open) = middle;
    }
    return (shut + open) / 2;
}

bool fh_probe_door(fh_survey *survey, fh_pos feet, fh_vec3 normal, fh_vec3 along, fh_pos *door) {
    const map_scale *scale = &survey->map.scale;
    fh_pos knee = moved_by(feet, scale->up, knee_height(&survey->map));
    float gap = PROBE_GAP * scale->radius;
    float mouth = 0;
    uint32_t probe = 0;
    while (probe < MOUTH_PROBES && meets_knee(survey, moved_by(knee, along, mouth), normal)) {
        mouth = (float)++probe * gap;
    }
    if (probe == MOUTH_PROBES) {
        return false;
    }
    /* The lattice itself leads through a wider one, or round the end of a wall. */
    float widest = mouth + 2 * scale->radius + scale->spacing;
    fh_hit hit;
    float corner = cast(survey, knee, vec_scale(along, widest), false, &hit) ? hit.distance : FLT_MAX;
    float beyond = mouth + gap;
    while (beyond < corner && beyond <= widest && !meets_knee(survey, moved_by(knee, along, beyond), normal)) {
        beyond = (float)(++probe + 1) * gap;
    }
    if (corner <= mouth || min_float(beyond, corner) > widest) {
        return false;
    }
    float first = find_jamb(survey, knee, normal, along, mouth - gap, mouth);
    float last = beyond < corner ? find_jamb(survey, knee, normal, along, beyond, beyond - gap) : corner;
    *door = moved_by(feet, along, (first + last) / 2);
    return last - first + gap / (1U << JAMB_HALVINGS) >= 2 * scale->radius;
}

bool fh_probe_sheer(fh_survey *survey, const place_data *from, fh_vec3 offset, fh_vec3 path) {
    const nav_map *map = &survey->map;
    float radius = map->scale.radius;
    if (from->frame != FIXED_FRAME || map->def.step || map->scale.jump_rise > MOST_WALL_PROBES * radius) {
        return false;
    }
    fh_pos foot = moved_by(pos_offset(from->position, offset), from->up, radius);
    float top = map->scale.jump_rise + radius;
    fh_hit hit;
    top = cast(survey, foot, vec_scale(from->up, top), false, &hit) ? hit.distance : top;
    for (uint32_t i = 0; (float)i * 2 * radius < top; i++) {
        if (!cast(survey, moved_by(foot, from->up, top - map->scale.near - (float)i * 2 * radius), path, false, &hit)) {
            return false;
        }
    }
    return true;
}

landing fh_probe_below(fh_survey *survey, fh_pos feet) {
    const nav_map *map = &survey->map;
    fh_pos knee = moved_by(feet, map->scale.up, knee_height(map));
    float depth =
        round_to_float(clamp_double(pos_dot(knee, pos_of(map->scale.up)) - map->lowest, 0, (double)FH_MAX_HEIGHT));
    fh_hit hit;
    return cast(survey, knee, vec_scale(map->scale.up, -depth), true, &hit) ? (landing){LANDING_FLOOR, hit.point}
           : depth < FH_MAX_HEIGHT                                          ? (landing){LANDING_VOID, feet}
                                                                            : (landing){LANDING_UNKNOWN, feet};
}

/* The part of a horizontal move that the walls leave. */
static fh_vec3 slide(fh_survey *survey, fh_pos feet, fh_vec3 move) {
    const map_scale *scale = &survey->map.scale;
    fh_pos middle = moved_by(feet, scale->up, scale->radius);
    fh_hit hit;
    for (int turn = 0; vec_length(move) > scale->near; turn++) {
        if (!cast(survey, middle, vec_along(move, vec_unit(move), scale->radius), false, &hit)) {
            return move;
        }
        fh_vec3 normal = vec_unit(vec_reject(hit.normal, scale->up));
        float gap = vec_dot(pos_between(hit.point, middle), normal) - scale->radius;
        move = turn == 0 ? vec_along(move, normal, max_float(-vec_dot(move, normal) - gap, 0))
                         : vec_scale(vec_unit(move), max_float(hit.distance - scale->radius, 0));
        if (turn > 0) {
            return move;
        }
    }
    return vec_zero();
}

landing fh_probe_jump(fh_survey *survey, fh_pos feet, fh_vec3 aim) {
    const fh_character_settings *settings = &survey->map.def.settings;
    const map_scale *scale = &survey->map.scale;
    float gravity = max_float(settings->air.gravity, LEAST_GRAVITY);
    float rise_speed = settings->jump.speed;
    float slice = 2 * rise_speed / gravity / FLIGHT_SLICES;
    bool is_simple = settings->jump.air_jumps == 0 && settings->parkour.mantle_height == 0 &&
                     settings->parkour.wall_run_speed == 0 && settings->air.acceleration == 0;
    fh_pos end = pos_offset(feet, aim);
    float pace = 0;
    for (uint32_t i = 0; is_simple && i < MOST_SLICES; i++) {
        float gained = (settings->walk.speed - pace) * slice / (slice + settings->air.response_time);
        pace += gained;
        feet = pos_offset(
            feet, slide(survey, feet, vec_shorten(vec_reject(pos_between(feet, end), scale->up), pace * slice)));
        float rise = (rise_speed - gravity * slice / 2) * slice;
        rise_speed -= gravity * slice;
        float reach = rise > 0 ? rise + settings->mover.height - scale->radius : rise - scale->radius;
        fh_hit hit;
        if (cast(survey, moved_by(feet, scale->up, scale->radius), vec_scale(scale->up, reach), rise <= 0, &hit)) {
            if (rise <= 0) {
                return (landing){LANDING_FLOOR, hit.point};
            }
            rise = max_float(rise - (reach - hit.distance), 0);
            rise_speed = 0;
        }
        feet = moved_by(feet, scale->up, rise);
    }
    return is_simple ? fh_probe_below(survey, feet) : (landing){LANDING_UNKNOWN, feet};
}
