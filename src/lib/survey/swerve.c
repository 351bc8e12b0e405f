/* Jumps that steer in the air: out past the end of a wall or the edge of a floor overhead, and back in. */
#include "survey/search.h"

#define SWERVE_HEADINGS 16U
#define LONGEST_SWERVE 6.0F /* radii out */
#define SWERVE_STEP 0.25F   /* radii between the points that are looked at */
#define SWERVES_TRIED 2U

typedef struct swerve {
    const nav_map *map;
    const fh_world *world;
    fh_filter solids;
    fh_vec3 up;
    fh_pos from, to;
    float rise; /* Of the higher end, over `from`. */
} swerve;

static bool has_room(const swerve *s, fh_pos feet, float rise, float radius) {
    const fh_mover_settings *body = &s->map->def.settings.mover;
    fh_capsule capsule = {moved_by(feet, s->up, body->step_height), s->up, radius,
                          max_float(body->height + rise - body->step_height, 2 * radius)};
    bool fits = false;
    fh_world_capsule_fits(s->world, &capsule, &s->solids, &fits);
    return fits;
}

/* Lines are enough, since the character slides along what it only brushes. */
static bool sees_end(const swerve *s, fh_pos via) {
    float radius = s->map->scale.radius;
    fh_pos over_end = moved_by(s->to, s->up, s->rise + radius - vec_dot(pos_between(s->from, s->to), s->up));
    return fh_line_is_clear(s->map, s->world, moved_by(via, s->up, s->rise + radius), over_end, true);
}

/* How far out along a heading it must go to have room to rise and a clear way in. 0 if nowhere will do. */
static float swerve_length(const swerve *s, fh_vec3 heading) {
    float radius = s->map->scale.radius;
    fh_ray out = {.origin = moved_by(s->from, s->up, s->map->def.settings.mover.height / 2),
                  .path = vec_scale(heading, (LONGEST_SWERVE + 1) * radius)};
    fh_hit hit;
    float longest =
        fh_world_cast_ray(s->world, &out, &s->solids, &hit) == FH_OK ? hit.distance - radius : LONGEST_SWERVE * radius;
    if (longest < radius || !sees_end(s, moved_by(s->from, heading, longest))) {
        return 0;
    }
    for (uint32_t i = 1; (float)i * SWERVE_STEP * radius <= longest; i++) {
        fh_pos via = moved_by(s->from, heading, (float)i * SWERVE_STEP * radius);
        if (sees_end(s, via) && has_room(s, via, s->rise, radius)) {
            return (float)i * SWERVE_STEP * radius;
        }
    }
    return 0;
}

void fh_plan_swerves(fh_survey *survey, uint32_t from, fh_pos to) {
    const place_data *place = &survey->places.items[from];
    collider_view view = {&survey->map, survey->scouts.items[0].world, true, false};
    fh_vec3 aim = pos_between(place->position, to);
    swerve s = {view.map,
                view.world,
                fh_view_filter(&view),
                place->up,
                place->position,
                to,
                max_float(vec_dot(aim, place->up), 0)};
    if (!has_room(&s, to, 0, survey->map.scale.near)) {
        return;
    }
    near_place best[SWERVES_TRIED];
    fh_vec3 vias[SWERVE_HEADINGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SWERVE_HEADINGS; i++) {
        fh_vec3 heading = fh_heading(survey, s.up, i, SWERVE_HEADINGS);
        float out = swerve_length(&s, heading);
        vias[i] = vec_scale(heading, out);
        near_place choice = {i, out + vec_length(vec_reject(vec_sub(aim, vias[i]), s.up))};
        if (out > 0 && choice.distance < fh_jump_range(survey, vec_dot(aim, s.up))) {
            count = fh_keep_nearest(best, count, SWERVES_TRIED, choice);
        }
    }
    survey->effort += SWERVE_HEADINGS;
    for (uint32_t i = 0; i < 2 * count; i++) {
        attempt a = fh_attempt_from(survey, from, i % 2 ? STYLE_LATE_SWERVE : STYLE_SWERVE, aim);
        a.how.via = vias[best[i / 2].index];
        fh_enqueue(survey, QUEUE_JUMPS, &a);
    }
}
