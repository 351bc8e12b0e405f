#include "view/hud.h"

#include "view/controls.h"
#include "view/markers.h"

#include <stdio.h>
#include <string.h>

#define PANEL_COLOR 0x1B2440B4U
#define ERROR_COLOR 0xA8281EF0U
#define TEXT_COLOR 0xFFFFFFFFU
#define KEY_COLOR 0xFFD978FFU
#define WALKABLE_COLOR 0x6FE0CFFFU
#define STEEP_COLOR 0xFF9A88FFU
/* These are in text heights. */
#define MARGIN 1.0F
#define PADDING 0.75F
#define LINE_PITCH 1.25F
#define COLUMN_GAP 0.9F
#define CORNER_RADIUS 0.55F

#define MAX_COLUMNS 3
#define FIGURE_SIZE 64
#define ERROR_LINES 8
#define ERROR_LINE_SIZE 256

struct row {
    const char *cells[MAX_COLUMNS];
    canvas_color first_color;
};

struct panel {
    const struct row *rows;
    size_t row_count, column_count;
    vec2s anchor; /* 0 0 is the picture's top left corner, and 1 1 its bottom right. */
    canvas_color color;
};

static const struct row KEYS[] = {
    {{"W A S D", "Move", "Left stick"}, KEY_COLOR}, {{"Space", "Jump, rise", "A"}, KEY_COLOR},
    {{"C", "Crouch, dive", "B"}, KEY_COLOR},        {{"Shift", "Sprint", "Left shoulder"}, KEY_COLOR},
    {{"E", "Dash", "Right shoulder"}, KEY_COLOR},   {{"X", "Drop through", "X"}, KEY_COLOR},
    {{"F", "Fly, land", "Left"}, KEY_COLOR},        {{"Mouse", "Look", "Right stick"}, KEY_COLOR},
    {{"V", "Change view", "Y"}, KEY_COLOR},         {{"G", "Colliders", "Back"}, KEY_COLOR},
    {{"F5, F6", "Survey, finding", ""}, KEY_COLOR}, {{"P, N", "Pause, step", "Start, right"}, KEY_COLOR},
    {{"M", "Slow motion", "Down"}, KEY_COLOR},      {{"R", "Restart", ""}, KEY_COLOR},
    {{"H", "Hide keys", "Up"}, KEY_COLOR},          {{"Esc", "Free mouse, quit", ""}, KEY_COLOR},
};

static const struct row KEY_HINT = {{"H", "Keys"}, KEY_COLOR};

static void draw_panel(struct canvas *canvas, struct panel panel) {
    float em = canvas->em;
    float lefts[MAX_COLUMNS];
    float width = PADDING * em;
    for (size_t column = 0; column < panel.column_count; column++) {
        lefts[column] = width + (column > 0 ? COLUMN_GAP * em : 0);
        for (size_t row = 0; row < panel.row_count; row++) {
            width = fmaxf(width, lefts[column] + canvas_text_width(canvas, panel.rows[row].cells[column]));
        }
    }
    float pitch = roundf(LINE_PITCH * em);
    vec2s size = {{roundf(width + PADDING * em), roundf((float)panel.row_count * pitch + PADDING * em)}};
    vec2s corner = {{roundf(glm_lerp(MARGIN * em, canvas->width - MARGIN * em - size.x, panel.anchor.x)),
                     roundf(glm_lerp(MARGIN * em, canvas->height - MARGIN * em - size.y, panel.anchor.y))}};
    canvas_box(canvas, corner, size, CORNER_RADIUS * em, panel.color);
    for (size_t row = 0; row < panel.row_count; row++) {
        float middle = corner.y + PADDING * em / 2 + ((float)row + 0.5F) * pitch;
        for (size_t column = 0; column < panel.column_count; column++) {
            canvas_text(canvas, (vec2s){{corner.x + lefts[column], middle}}, panel.rows[row].cells[column],
                        column == 0 ? panel.rows[row].first_color : TEXT_COLOR);
        }
    }
}

static void draw_figures(struct canvas *canvas, const struct hud *hud, const struct simulation *simulation) {
    fh_character_state player = {0};
    fh_character_get_state(simulation->world, simulation->characters[0], &player);
    vec3s up = to_vec3s(fh_quat_rotate(player.rotation, (fh_vec3){0, 1, 0}));
    vec3s velocity = to_vec3s(player.world_velocity);
    float rise = glms_vec3_dot(velocity, up);
    char state[FIGURE_SIZE];
    char speed[FIGURE_SIZE];
    char climb[FIGURE_SIZE];
    char slope[FIGURE_SIZE] = "-";
    char ground[FIGURE_SIZE] = "-";
    char place[FIGURE_SIZE];
    char tick[FIGURE_SIZE];
    char cost[FIGURE_SIZE];
    (void)snprintf(state, sizeof state, "%s, %s%s", player.on_ground ? "ground" : "air",
                   scene_clip_name(player.animation), player.crushed ? ", crushed" : "");
    (void)snprintf(speed, sizeof speed, "%.2f m/s", glms_vec3_norm(glms_vec3_muladds(up, -rise, velocity)));
    (void)snprintf(climb, sizeof climb, "%+.2f m/s", rise);
    if (player.on_ground) {
        float angle = glms_vec3_angle(to_vec3s(player.ground.face_normal), up);
        (void)snprintf(slope, sizeof slope, "%.1f degrees", glm_deg(angle));
        const struct scene_object *object = simulation_object_of(simulation, player.ground.collider);
        (void)snprintf(ground, sizeof ground, "%.40s, material %u", object->section.name, player.ground.material);
    }
    (void)snprintf(place, sizeof place, "%.2f  %.2f  %.2f", player.position.x, player.position.y, player.position.z);
    (void)snprintf(tick, sizeof tick, "%lld", (long long)simulation->tick);
    (void)snprintf(cost, sizeof cost, "%.1f microseconds", hud->step_seconds * 1e6);
    const struct row rows[] = {
        {{"State", state}, KEY_COLOR}, {{"Speed", speed}, KEY_COLOR},    {{"Rise", climb}, KEY_COLOR},
        {{"Slope", slope}, KEY_COLOR}, {{"Ground", ground}, KEY_COLOR},  {{"Position", place}, KEY_COLOR},
        {{"Tick", tick}, KEY_COLOR},   {{"Step time", cost}, KEY_COLOR},
    };
    const struct row legend[] = {
        {{"Walkable"}, WALKABLE_COLOR},
        {{"Too steep"}, STEEP_COLOR},
        {{"Contact"}, CONTACT_COLOR},
        {{"Ground normal"}, NORMAL_COLOR},
    };
    draw_panel(canvas, (struct panel){rows, COUNT_OF(rows), 2, {{0, 0}}, PANEL_COLOR});
    draw_panel(canvas, (struct panel){legend, COUNT_OF(legend), 1, {{1, 1}}, PANEL_COLOR});
}

/* Copies as much as fits in the width, up to a space if there is one, and gives the rest. */
static const char *take_line(const struct canvas *canvas, const char *text, float width, char line[ERROR_LINE_SIZE]) {
    size_t length = 0;
    size_t last_space = 0;
    float used = 0;
    for (; text[length] != '\0' && length + 1 < ERROR_LINE_SIZE && (used < width || length == 0); length++) {
        used += canvas_text_width(canvas, (char[]){text[length], '\0'});
        last_space = text[length] == ' ' ? length + 1 : last_space;
    }
    length = text[length] != '\0' && last_space > 0 ? last_space : length;
    memcpy(line, text, length);
    line[length] = '\0';
    return text + length;
}

static void draw_error(struct canvas *canvas, const char *error) {
    char lines[ERROR_LINES][ERROR_LINE_SIZE];
    struct row rows[ERROR_LINES + 1] = {{{"Not reloaded. The old scene is still playing."}, KEY_COLOR}};
    float width = canvas->width - (2 * MARGIN + 2 * PADDING + 1) * canvas->em;
    size_t count = 0;
    for (; count < ERROR_LINES && *error != '\0'; count++) {
        error = take_line(canvas, error, width, lines[count]);
        rows[count + 1] = (struct row){{lines[count]}, TEXT_COLOR};
    }
    draw_panel(canvas, (struct panel){rows, count + 1, 1, {{0.5F, 0.25F}}, ERROR_COLOR});
}

static void draw_keys(struct canvas *canvas, const struct row *keys, size_t count, size_t column_count) {
    char labels[COUNT_OF(KEYS)][FIGURE_SIZE];
    struct row rows[COUNT_OF(KEYS)];
    for (size_t i = 0; i < count; i++) {
        (void)snprintf(labels[i], sizeof labels[i], "%s", keys[i].cells[0]);
        controls_relabel(labels[i]);
        rows[i] = keys[i];
        rows[i].cells[0] = labels[i];
    }
    draw_panel(canvas, (struct panel){rows, count, column_count, {{0, 1}}, PANEL_COLOR});
}

void hud_draw(struct canvas *canvas, const struct hud *hud, const struct simulation *simulation) {
    if (hud->key_list) {
        draw_keys(canvas, KEYS, COUNT_OF(KEYS), hud->gamepad ? 3 : 2);
    } else {
        draw_keys(canvas, &KEY_HINT, 1, 2);
    }
    if (hud->figures) {
        draw_figures(canvas, hud, simulation);
    }
    if (hud->status[0] != '\0') {
        draw_panel(canvas, (struct panel){&(struct row){{hud->status}, TEXT_COLOR}, 1, 1, {{1, 0}}, PANEL_COLOR});
    }
    if (hud->error[0] != '\0') {
        draw_error(canvas, hud->error);
    }
}
