/* How far the search looks. */
#include "survey/search.h"

#define FURTHEST_AIM 12.0F /* spacings */
#define DROP_IN_REACH 2.0F /* heights: the aiming reach is that of a jump which ends this far down */

float fh_jump_range(const fh_survey *survey, float rise) {
    const fh_character_settings *settings = &survey->map.def.settings;
    if (rise > survey->map.scale.jump_rise) {
        return -1;
    }
    bool jumps = survey->map.def.buttons & FH_SURVEY_JUMP;
    float speed = jumps ? settings->jump.speed : 0;
    float gravity = max_float(settings->air.gravity, LEAST_GRAVITY);
    float air_jumps = (float)settings->jump.air_jumps;
    float last_fall = sqrtf(max_float(speed * speed - 2 * gravity * (rise - survey->map.scale.radius), 0));
    float time = ((1 + 2 * air_jumps) * speed + last_fall) / gravity + (jumps ? settings->jump.coyote_time : 0);
    float pace = settings->walk.speed;
    pace *= survey->map.def.buttons & FH_SURVEY_SPRINT ? max_float(settings->walk.sprint_speed_scale, 1) : 1;
    return min_float(pace * time + survey->map.scale.radius + survey->map.scale.spacing, FH_MAX_DISPLACEMENT);
}

float fh_aiming_reach(const fh_survey *survey) {
    return clamp_float(fh_jump_range(survey, -DROP_IN_REACH * survey->map.def.settings.mover.height),
                       WALKING_REACH * survey->map.scale.spacing, FURTHEST_AIM * survey->map.scale.spacing);
}

static bool is_within(const bounds *box, fh_pos point) { return bounds_near(box, point, 0); }

bool fh_is_in_scope(const fh_survey *survey, const place_data *place) {
    const nav_map *map = survey->chart;
    bool is_fixed = place->frame == FIXED_FRAME;
    if (is_fixed && map->def.bounded && !is_within(&(bounds){map->def.lower, map->def.upper}, place->position)) {
        return false;
    }
    if (!survey->is_patch || (is_fixed ? is_within(&survey->scope, place->position)
                                       : bounds_overlap(&survey->scope, &map->bodies.items[place->frame - 1].sweep))) {
        return true;
    }
    fh_pos point = fh_frame_to_world(map, place->frame, 0, place->position);
    uint32_t node = fh_locate(map, NULL, 0, is_fixed ? NONE : place->frame, point).node;
    return node == NONE || (!is_spot(node) && !area_of_node(map, node)->known);
}
