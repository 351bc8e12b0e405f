#include "view/markers.h"

#include "check/map.h"

#define ARC_SEGMENTS 10     /* in half a circle */
#define MAX_MARKED 64       /* characters */
#define MARKED_HEIGHTS 25   /* How far from the eye a character is marked, in its own heights. */
#define LINE_THICKNESS 0.1F /* In text heights, as the next is. */
#define DOT_SIZE 0.55F
#define SURVEY_REACH 24.0F /* spacings from the eye */
#define LINK_COLOR 0xFFFFFF70U
#define FINDING_COLOR 0xFF4530FFU
#define INTENDED_COLOR 0xC8C8C8FFU

/* Draws with offsets from the eye. */
struct pen {
    struct canvas *canvas;
    const struct lens *lens;
    mat4s projection;
};

static vec2s to_pixels(const struct pen *pen, vec4s clip) {
    return (vec2s){{(1 + clip.x / clip.w) / 2 * pen->canvas->width, (1 - clip.y / clip.w) / 2 * pen->canvas->height}};
}

static void draw_line(const struct pen *pen, vec3s from, vec3s to, float thickness, canvas_color color) {
    vec4s start = glms_mat4_mulv(pen->projection, glms_vec4(from, 1));
    vec4s end = glms_mat4_mulv(pen->projection, glms_vec4(to, 1));
    if (start.w > pen->lens->near_plane && end.w > pen->lens->near_plane) {
        canvas_line(pen->canvas, to_pixels(pen, start), to_pixels(pen, end), thickness * pen->canvas->em, color);
    }
}

/* Half a circle, from centre + start, through centre + middle. */
static void draw_arc(const struct pen *pen, vec3s centre, vec3s start, vec3s middle) {
    vec3s last = glms_vec3_add(centre, start);
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        float angle = (float)FH_PI * (float)i / ARC_SEGMENTS;
        vec3s next = glms_vec3_muladds(start, cosf(angle), glms_vec3_muladds(middle, sinf(angle), centre));
        draw_line(pen, last, next, LINE_THICKNESS, CAPSULE_COLOR);
        last = next;
    }
}

static void draw_capsule(const struct pen *pen, const struct actor_pose *pose, const fh_mover_settings *body,
                         float height) {
    mat4s axes = glms_quat_mat4(to_versors(pose->rotation));
    vec3s up = glms_vec3(axes.col[1]);
    vec3s feet = offset_between(pen->lens->view.position, pose->feet);
    vec3s low = glms_vec3_muladds(up, body->radius, feet);
    vec3s high = glms_vec3_muladds(up, height - body->radius, feet);
    vec3s sides[] = {glms_vec3_scale(glms_vec3(axes.col[0]), body->radius),
                     glms_vec3_scale(glms_vec3(axes.col[2]), body->radius)};
    for (int i = 0; i < 2; i++) {
        vec3s side = sides[i];
        vec3s bulge = i == 0 ? sides[1] : glms_vec3_negate(sides[1]);
        draw_arc(pen, high, side, glms_vec3_scale(up, body->radius));
        draw_arc(pen, low, side, glms_vec3_scale(up, -body->radius));
        draw_arc(pen, high, sides[0], bulge);
        draw_arc(pen, low, sides[0], bulge);
        draw_line(pen, glms_vec3_add(low, side), glms_vec3_add(high, side), LINE_THICKNESS, CAPSULE_COLOR);
        draw_line(pen, glms_vec3_sub(low, side), glms_vec3_sub(high, side), LINE_THICKNESS, CAPSULE_COLOR);
    }
}

static void draw_pin(const struct pen *pen, fh_pos point, fh_vec3 normal, float length, canvas_color color) {
    vec3s foot = offset_between(pen->lens->view.position, point);
    draw_line(pen, foot, glms_vec3_muladds(to_vec3s(normal), length, foot), 2 * LINE_THICKNESS, color);
    draw_line(pen, foot, foot, DOT_SIZE, color);
}

void markers_draw(struct canvas *canvas, const struct stage *stage, const struct lens *lens, float share) {
    const struct simulation *simulation = stage->simulation;
    struct pen pen = {canvas, lens, lens_matrix(lens)};
    size_t marked = 0;
    for (size_t i = 0; i < stage->actors.count && marked < MAX_MARKED; i++) {
        fh_mover_id mover = {0};
        fh_mover_settings body = {0};
        fh_move_result result = {0};
        fh_character_get_mover(simulation->world, simulation->characters[i], &mover);
        fh_mover_get_settings(simulation->world, mover, &body);
        fh_mover_get_result(simulation->world, mover, &result);
        struct actor_pose pose = actor_blend(&stage->actors.items[i], share);
        if (i > 0 && glms_vec3_norm(offset_between(lens->view.position, pose.feet)) > MARKED_HEIGHTS * body.height) {
            continue;
        }
        marked++;
        fh_character_state state = {0};
        fh_character_get_state(simulation->world, simulation->characters[i], &state);
        pose.rotation = state.rotation;
        draw_capsule(&pen, &pose, &body, result.state.height);
        for (uint32_t c = 0; c < result.contact_count; c++) {
            draw_pin(&pen, result.contacts[c].point, result.contacts[c].normal, 2 * body.radius, CONTACT_COLOR);
        }
        if (result.state.on_ground) {
            draw_pin(&pen, result.state.ground.point, result.state.ground.normal, 4 * body.radius, NORMAL_COLOR);
        }
    }
}

/* A place on a platform is left out, since it is known only as of the first tick. */
static bool is_in_sight(const struct pen *pen, const struct check *check, const fh_place *place) {
    vec3s offset = offset_between(pen->lens->view.position, place->position);
    if (place->platform != FH_SURVEY_NONE || glms_vec3_norm(offset) > SURVEY_REACH * check->info.spacing) {
        return false;
    }
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_COLLIDERS;
    fh_ray ray = {.origin = pen->lens->view.position, .path = {offset.x, offset.y, offset.z}};
    fh_hit hit;
    return fh_world_cast_ray(check->simulation->world, &ray, &filter, &hit) != FH_OK ||
           glms_vec3_norm(offset) - hit.distance < check->info.spacing / 2;
}

static void draw_finding(const struct pen *pen, const struct check *check, size_t index) {
    const struct finding *finding = &check->findings.items[index];
    const fh_mover_settings *body = &check->surveyor.character->def.settings.mover;
    canvas_color color = finding->intended ? INTENDED_COLOR : FINDING_COLOR;
    vec3s up = glms_vec3_normalize(to_vec3s(body->up));
    draw_pin(pen, finding->position, (fh_vec3){up.x, up.y, up.z}, body->height, color);
    vec3s top = glms_vec3_muladds(up, body->height, offset_between(pen->lens->view.position, finding->position));
    vec4s clip = glms_mat4_mulv(pen->projection, glms_vec4(top, 1));
    char label[PROOF_NAME_SIZE];
    (void)snprintf(label, sizeof label, " %zu %s", index + 1, finding_kind_name(finding->kind));
    if (clip.w > pen->lens->near_plane) {
        canvas_text(pen->canvas, to_pixels(pen, clip), label, color);
    }
}

void markers_draw_survey(struct canvas *canvas, const struct check *check, const struct lens *lens) {
    struct pen pen = {canvas, lens, lens_matrix(lens)};
    const fh_survey *survey = check->surveyor.survey;
    fh_place from;
    fh_place to;
    fh_link link;
    for (uint32_t i = 0; fh_survey_get_link(survey, i, &link) == FH_OK; i++) {
        if (link.kind != FH_LINK_WALK && link.kind != FH_LINK_SWIM && link.kind != FH_LINK_RIDE && link.has_margin &&
            fh_survey_get_place(survey, link.from, &from) == FH_OK &&
            fh_survey_get_place(survey, link.to, &to) == FH_OK && is_in_sight(&pen, check, &from) &&
            is_in_sight(&pen, check, &to)) {
            draw_line(&pen, offset_between(lens->view.position, from.position),
                      offset_between(lens->view.position, to.position), LINE_THICKNESS / 2, LINK_COLOR);
        }
    }
    for (uint32_t i = 0; fh_survey_get_place(survey, i, &from) == FH_OK; i++) {
        if (is_in_sight(&pen, check, &from)) {
            vec3s at = offset_between(lens->view.position, from.position);
            draw_line(&pen, at, at, DOT_SIZE / 1.5F, MAP_COLORS[MAP_PAINTS[from.kind]] << 8 | 0xFFU);
        }
    }
    for (size_t i = 0; i < check->findings.count; i++) {
        draw_finding(&pen, check, i);
    }
}
