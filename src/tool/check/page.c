/* report.html: one file, with no script and nothing to fetch. */
#include "check/map.h"
#include "io/path.h"
#include "io/system.h"
#include "model/vectors.h"

#include <inttypes.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARKERS_ACROSS 55.0F /* How many markers' radii the map's longer side is. */
#define MARGIN_SHARE 0.06F   /* of that side, round the map, for the axes */
#define MOST_GRID_LINES 10.0
#define ALONG_AXIS 0.999F     /* The cosine within which a side of the map lies along one of the world's axes. */
#define ROUTE_COLOR 0x1D3F8FU /* These two are as in the style sheet. */
#define WAY_IN_COLOR 0x5E0F08U
#define WALL_COLOR 0x4D726CU /* As the map shades floor that can be reached. */
#define AFTER_PROOF 1.0      /* s that a replay goes on for */
#define LONGEST_FOLDER 4096
#define PLAIN_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;margin:0;color:#222;background:#fff;height:100vh;display:grid;"
    "grid-template:auto minmax(0,1fr)/minmax(0,3fr) minmax(0,2fr)}\n"
    "header{grid-column:1/3;padding:.6em 1.2em;border-bottom:1px solid #ddd}header p{margin:.2em 0}\n"
    "h1{margin:0;font-size:1.4em}h2{font-size:1.05em;margin:.6em 0 .2em}\n"
    ".maps,.list{overflow:auto;padding:0 1.2em}\n"
    ".storey{height:100%;display:flex;flex-direction:column}.storey:not(:only-child){height:92%}\n"
    "svg{flex:1;min-height:0;width:100%;background:#f6f6f4;margin-bottom:.6em}\n"
    "@media(max-width:55em){body{display:block;height:auto}.storey,.storey:not(:only-child){height:80vh}}\n"
    "polyline,line,circle{vector-effect:non-scaling-stroke}\n"
    "polyline{fill:none;stroke:#1d3f8f;stroke-opacity:.45;stroke-width:1.5px;stroke-linejoin:round}\n"
    "polyline.in{stroke:#5e0f08;stroke-opacity:1;stroke-width:3px}\n"
    "a:hover polyline,a:target polyline{stroke-opacity:1;stroke-width:4px}\n"
    "circle{stroke:#fff;stroke-width:1.5px}a:target circle,a:focus circle{stroke:#ffc400;stroke-width:6px}\n"
    "svg a{scroll-margin:100vh;outline:none}text{fill:#fff;font-weight:bold;text-anchor:middle}\n"
    "line{stroke:#0002}line.bar{stroke:#222;stroke-width:3px}.axes text{fill:#555;font-weight:normal}\n"
    ".fall{fill:#222;background:#222}.trap{fill:#a81f12;background:#a81f12}.goal{fill:#7a2ea0;background:#7a2ea0}\n"
    ".fine{fill:#1c7a47;background:#1c7a47}.intended{fill:#777;background:#777}\n"
    ".start{fill:#1d3f8f;background:#1d3f8f}\n"
    ".tag{color:#fff;border-radius:1em;padding:0 .5em;font-weight:bold}\n"
    ".key{display:inline-block;width:.9em;height:.9em;margin:0 .3em 0 .8em;vertical-align:-.1em}\n"
    ".key.line{height:.2em;width:1.4em;vertical-align:.25em}.meaning{white-space:nowrap}\n"
    ".item{margin:0 0 .7em;overflow-wrap:anywhere}.item:target{background:#fff4c7}.item a{color:#1d3f8f}\n"
    "code{display:block;font-size:12px;color:#444;background:#f2f2f0;padding:.1em .4em;margin-top:.15em;"
    "user-select:all}\n"
    "</style>\n";

static const char *const PAINT_NAMES[PAINT_COUNT] = {[PAINT_NEVER_REACHED] = "floor that was not reached",
                                                     [PAINT_UNSETTLED] = "not fully checked",
                                                     [PAINT_REACHABLE] = "can be reached",
                                                     [PAINT_ONLY_FALLS] = "the only way on is to fall",
                                                     [PAINT_TRAP] = "no way back"};

struct page {
    const struct check *check;
    const char *folder;
    FILE *file;
    struct map map;
    char working_folder[LONGEST_FOLDER]; /* Empty if it is not known. */
};

/* A finding, or a goal that is not one. */
struct entry {
    char label[PROOF_NAME_SIZE];
    const char *style, *title;
    size_t way_in; /* Of a trap: the last point of its proof from which there is a way back. Else 0. */
    fh_pos position;
    const struct proof *proof;
    char text[DESCRIPTION_SIZE];
};

static size_t find_way_in(const struct check *check, const struct proof *proof) {
    const fh_survey *survey = check->surveyor.survey;
    float near = check->surveyor.character->def.settings.mover.radius;
    for (size_t i = proof->path.count; i-- > 0;) {
        uint32_t index = 0;
        fh_place place;
        if (fh_survey_find_place(survey, check->simulation->world, 0, proof->path.items[i], &index) == FH_OK &&
            fh_survey_get_place(survey, index, &place) == FH_OK && place.kind == FH_PLACE_RETURNS &&
            vector_length(vector_between(place.position, proof->path.items[i])) <= near) {
            return i;
        }
    }
    return 0;
}

/* The findings come first, and then the goals. False for a goal that is among the findings. */
static bool entry_at(const struct check *check, size_t index, struct entry *entry) {
    if (index < check->findings.count) {
        const struct finding *finding = &check->findings.items[index];
        *entry = (struct entry){.style = finding->intended ? "intended" : finding_kind_name(finding->kind),
                                .title = finding_title(finding),
                                .way_in = finding->kind == FINDING_TRAP ? find_way_in(check, &finding->own_proof) : 0,
                                .position = finding->position,
                                .proof = finding_proof(check, finding)};
        (void)snprintf(entry->label, sizeof entry->label, "%zu", index + 1);
        finding_describe(check, finding, entry->text);
        return true;
    }
    index -= check->findings.count;
    const struct scene_goal *goal = &check->simulation->scene->goals.items[index];
    fh_goal_status status = check->goals.items[index].found.status;
    *entry = (struct entry){.style = status == FH_GOAL_UNSETTLED ? "intended" : "fine",
                            .title = "Goal",
                            .position = goal->position,
                            .proof = &check->goals.items[index].proof};
    (void)snprintf(entry->label, sizeof entry->label, "G%zu", index + 1);
    (void)snprintf(entry->text, sizeof entry->text, "%s %s", goal->section.name,
                   status == FH_GOAL_REACHED     ? "is reached"
                   : status == FH_GOAL_UNSETTLED ? "was not reached before the check ended"
                                                 : "cannot be reached, as intended");
    return status != (goal->reachable ? FH_GOAL_UNREACHABLE : FH_GOAL_REACHED);
}

static void write_letter(FILE *file, char letter) {
    (void)fprintf(file, strchr("<>&\"'", letter) ? "&#%d;" : "%c", letter);
}

static void write_text(FILE *file, const char *text) {
    for (; *text; text++) {
        write_letter(file, *text);
    }
}

static bool is_plain(const char *text) { return text[strspn(text, PLAIN_IN_SHELL)] == '\0'; }

static void write_quoted(FILE *file, const char *text) {
    for (; *text; text++) {
        write_text(file, *text == '\'' ? "'\\'" : "");
        write_letter(file, *text);
    }
}

/* As one word of a POSIX shell, which names the same file from any folder and cannot be taken for an option. */
static void write_path(const struct page *page, const char *path) {
    bool is_whole = system_is_absolute(path) || strcmp(path, "-") == 0;
    const char *folder = is_whole ? "" : page->working_folder[0] ? page->working_folder : ".";
    const char *quote = is_plain(folder) && is_plain(path) ? "" : "'";
    write_text(page->file, quote);
    write_quoted(page->file, folder);
    write_text(page->file, is_whole ? "" : "/");
    write_quoted(page->file, path);
    write_text(page->file, quote);
}

static bool write_command(const struct page *page, const struct proof *proof) {
    static const char *const AXES[] = {
        [UP_X] = "x", [UP_Y] = "y", [UP_Z] = "z", [UP_MINUS_X] = "-x", [UP_MINUS_Y] = "-y", [UP_MINUS_Z] = "-z"};
    const struct scene *scene = page->check->simulation->scene;
    char *path = check_path_in(page->folder, proof->name);
    if (!path) {
        return false;
    }
    (void)fputs("<code>foothold play ", page->file);
    write_path(page, scene->path);
    if (scene->fit.scale > 0) {
        (void)fprintf(page->file, " --scale %.9g", scene->fit.scale);
    }
    if (scene->fit.up != UP_NOT_GIVEN) {
        (void)fprintf(page->file, " --up=%s", AXES[scene->fit.up]);
    }
    if (scene->fit.has_collider_names) {
        (void)fprintf(page->file, " --collider-names %s", scene->fit.collider_names ? "on" : "off");
    }
    (void)fputs(" --input ", page->file);
    write_path(page, path);
    (void)fprintf(page->file, " --duration %.0f</code>", ceil(proof->duration + AFTER_PROOF));
    free(path);
    return true;
}

static void write_base64(void *file, void *data, int size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = data;
    for (int at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (int i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0U);
        }
        for (int i = 0; i < 4; i++) {
            (void)fputc(at + i <= size ? DIGITS[bits >> (18 - 6 * i) & 63] : '=', file);
        }
    }
}

static float longer_side(const struct map *map) { return fmaxf((float)map->width, (float)map->height); }

static bool is_on_storey(const struct page *page, fh_vec3 at, int storey) {
    return map_storey_at(&page->map, at.y) == storey;
}

static void write_route(const struct page *page, const struct proof *proof, int storey) {
    bool drawing = false;
    fh_vec3 last = {0};
    for (size_t i = 0; i <= proof->path.count; i++) {
        fh_vec3 at = i < proof->path.count ? map_locate(&page->map, proof->path.items[i]) : last;
        bool shown = i < proof->path.count && is_on_storey(page, at, storey);
        if (shown != drawing) {
            (void)fputs(shown ? "<polyline points=\"" : "\"/>", page->file);
        }
        if (shown && (!drawing || hypotf(at.x - last.x, at.z - last.z) > 1)) {
            (void)fprintf(page->file, "%.1f,%.1f ", at.x, at.z);
            last = at;
        }
        drawing = shown;
    }
}

/* It is drawn whole on the trap's storey, since it may begin on another. */
static void write_way_in(const struct page *page, const struct entry *entry) {
    (void)fputs("<polyline class=\"in\" points=\"", page->file);
    for (size_t i = entry->way_in; i < entry->proof->path.count; i++) {
        fh_vec3 at = map_locate(&page->map, entry->proof->path.items[i]);
        (void)fprintf(page->file, "%.1f,%.1f ", at.x, at.z);
    }
    fh_vec3 from = map_locate(&page->map, entry->proof->path.items[entry->way_in]);
    (void)fprintf(page->file, "\"/><circle class=\"trap\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", from.x, from.z,
                  longer_side(&page->map) / MARKERS_ACROSS / 2);
}

/* One on an edge is a little under its floor. */
static bool has_pin_on(const struct page *page, const struct entry *entry, int storey) {
    fh_vec3 at = map_locate(&page->map, entry->position);
    at.y += page->check->surveyor.character->def.settings.mover.radius;
    return is_on_storey(page, at, storey);
}

/* 1, 2 or 5 times a power of ten. */
static double round_length(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Lines across the map at round values of the coordinate that runs along one of its sides. If the character's up is
 * along no axis, that is the distance from the start. */
static void write_axis(const struct page *page, bool downward, double step) {
    const struct map *map = &page->map;
    fh_vec3 along = fh_quat_rotate(fh_quat_inverse(map->upright), downward ? (fh_vec3){0, 0, 1} : (fh_vec3){1, 0, 0});
    const float parts[] = {along.x, along.y, along.z};
    const double origin[] = {map->origin.x, map->origin.y, map->origin.z};
    int axis = 0;
    while (axis < 3 && fabsf(parts[axis]) < ALONG_AXIS) {
        axis++;
    }
    double sign = axis < 3 && parts[axis] < 0 ? -1 : 1;
    double first = (axis < 3 ? sign * origin[axis] : 0) + (downward ? map->corner.z : map->corner.x);
    double margin = MARGIN_SHARE * longer_side(map);
    double count = downward ? map->height : map->width;
    for (int i = 0; ((ceil(first / step) + i) * step - first) / map->pixel <= count; i++) {
        double value = (ceil(first / step) + i) * step;
        double at = (value - first) / map->pixel;
        (void)fprintf(
            page->file,
            "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/><text x=\"%.1f\" y=\"%.1f\">%s%.10g</text>",
            downward ? 0 : at, downward ? at : 0, downward ? map->width : at, downward ? at : map->height,
            downward ? -margin * 0.7 : at, downward ? at + margin / 8 : -margin / 4,
            (const char *[]){"x ", "y ", "z ", ""}[axis], sign * value + 0.0);
    }
}

static void write_axes(const struct page *page) {
    const struct map *map = &page->map;
    double step = round_length(longer_side(map) * map->pixel / MOST_GRID_LINES);
    double margin = MARGIN_SHARE * longer_side(map);
    double bar = step / map->pixel;
    (void)fprintf(page->file, "<g class=\"axes\" font-size=\"%.2f\">", margin / 3);
    write_axis(page, false, step);
    write_axis(page, true, step);
    (void)fprintf(page->file,
                  "<line class=\"bar\" x1=\"0\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/><text x=\"%.1f\" y=\"%.1f\">%g "
                  "m</text></g>\n",
                  map->height + margin / 4, bar, map->height + margin / 4, bar / 2, map->height + margin * 0.7, step);
}

static void write_marker(const struct page *page, const struct entry *entry, int storey) {
    const struct map *map = &page->map;
    fh_vec3 at = map_locate(map, entry->position);
    float radius = longer_side(map) / MARKERS_ACROSS;
    if (!has_pin_on(page, entry, storey)) {
        return;
    }
    if (entry->way_in > 0) {
        write_way_in(page, entry);
    }
    /* It stands beside its point, so as not to hide a small hole. */
    float x = at.x + (at.x < (float)map->width / 2 ? radius : -radius);
    float z = at.z + (at.z < (float)map->height / 2 ? radius : -radius);
    (void)fprintf(
        page->file,
        "<path class=\"%s\" d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/><circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>"
        "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\">%s</text>",
        entry->style, at.x, at.z, x, z, at.x, entry->style, x, z, radius, x, z + 0.38F * radius, 1.05F * radius,
        entry->label);
}

static bool write_storey(const struct page *page, int storey) {
    const struct map *map = &page->map;
    const struct check *check = page->check;
    fh_vec3 up = vector_unit(check->surveyor.character->def.settings.mover.up);
    double base = map->origin.x * up.x + map->origin.y * up.y + map->origin.z * up.z;
    (void)fputs("<div class=\"storey\">", page->file);
    if (map->storey_count > 1) {
        (void)fprintf(page->file, "<h2>Storey %d of %d: floors %s a height of %.1f m</h2>\n", storey + 1,
                      map->storey_count, storey ? "from" : "below", base + map->cuts[storey ? storey - 1 : 0]);
    }
    double margin = MARGIN_SHARE * longer_side(map);
    (void)fprintf(page->file,
                  "<svg viewBox=\"%.1f %.1f %.1f %.1f\" aria-label=\"Map\"><image width=\"%d\" height=\"%d\" "
                  "href=\"data:image/png;base64,",
                  -1.5 * margin, -margin, map->width + 2 * margin, map->height + 2 * margin, map->width, map->height);
    unsigned char *image = map_draw(map, storey);
    bool done = image && stbi_write_png_to_func(write_base64, page->file, map->width, map->height, 4, image, 0);
    free(image);
    (void)fputs("\"/>\n", page->file);
    write_axes(page);
    struct entry entry;
    for (size_t i = check->findings.count + check->goals.count; i-- > 0;) {
        if (entry_at(check, i, &entry)) {
            (void)fprintf(page->file, "<a href=\"#entry-%s\"", entry.label);
            if (has_pin_on(page, &entry, storey)) {
                (void)fprintf(page->file, " id=\"pin-%s\"", entry.label);
            }
            (void)fputs("><title>", page->file);
            write_text(page->file, entry.text);
            (void)fputs("</title>", page->file);
            write_route(page, entry.proof, storey);
            write_marker(page, &entry, storey);
            (void)fputs("</a>\n", page->file);
        }
    }
    write_marker(page, &(struct entry){.label = "S", .style = "start", .position = map->origin}, storey);
    (void)fputs("</svg></div>\n", page->file);
    return done;
}

static bool write_list(const struct page *page) {
    const struct check *check = page->check;
    bool done = true;
    const char *heading = NULL;
    struct entry entry;
    if (check->fault_count == 0) {
        (void)fputs("<h2>Problems</h2>\n<p>None was found on the floor that was reached.</p>\n", page->file);
    }
    for (size_t i = 0; done && i < check->findings.count + check->goals.count; i++) {
        const char *part = i < check->fault_count      ? "Problems"
                           : i < check->findings.count ? "Marked as intended"
                                                       : "Goals";
        if (!entry_at(check, i, &entry)) {
            continue;
        }
        if (!heading || strcmp(part, heading) != 0) {
            (void)fprintf(page->file, "<h2>%s</h2>\n", part);
        }
        heading = part;
        (void)fprintf(page->file,
                      "<div class=\"item\" id=\"entry-%s\"><a href=\"#pin-%s\"><span class=\"tag %s\">%s</span> "
                      "<b>%s at %.1f %.1f %.1f</b></a>: ",
                      entry.label, entry.label, entry.style, entry.label, entry.title, entry.position.x,
                      entry.position.y, entry.position.z);
        (void)fputs("<span>", page->file);
        write_text(page->file, entry.text);
        (void)fputs("</span>.", page->file);
        if (entry.way_in > 0) {
            fh_pos from = entry.proof->path.items[entry.way_in];
            (void)fprintf(page->file, " One way in is from %.1f %.1f %.1f.", from.x, from.y, from.z);
        }
        if (entry.proof->name[0]) {
            (void)fprintf(page->file, " To watch it, in %.0f s:", ceil(entry.proof->duration));
            done = write_command(page, entry.proof);
        }
        (void)fputs("</div>\n", page->file);
    }
    return done;
}

static void write_character(const struct page *page) {
    const struct check *check = page->check;
    const struct scene_check *buttons = &check->simulation->scene->check;
    const fh_character_settings *settings = &check->surveyor.character->def.settings;
    FILE *file = page->file;
    (void)fputs("<p>The character &ldquo;", file);
    write_text(file, check->simulation->scene->spawns.items[0].name);
    (void)fprintf(file, "&rdquo; is %.3g m tall and %.3g m wide", settings->mover.height, 2 * settings->mover.radius);
    if (buttons->jump && settings->air.gravity > 0) {
        (void)fprintf(file, ", and jumps %.1f m high",
                      settings->jump.speed * settings->jump.speed / (2 * settings->air.gravity));
    }
    (void)fprintf(file, ". Its moves are: walk%s%s%s%s. It starts at %.1f %.1f %.1f%s.</p>\n",
                  buttons->jump ? ", jump" : "", buttons->sprint ? ", sprint" : "", buttons->crouch ? ", crouch" : "",
                  buttons->drop_through ? ", drop through floors" : "", page->map.origin.x, page->map.origin.y,
                  page->map.origin.z, check->surveyor.character->safe_spot ? ", which is a guess" : "");
}

static void write_key(FILE *file, const char *kind, uint32_t color, const char *meaning) {
    (void)fprintf(file,
                  " <span class=\"meaning\"><span class=\"key%s\" style=\"background:#%06" PRIx32 "\"></span>%s</span>",
                  kind, color, meaning);
}

static void write_top(const struct page *page) {
    const struct check *check = page->check;
    FILE *file = page->file;
    (void)fputs(HEAD, file);
    for (int i = 0; i < 2; i++) {
        (void)fputs(i ? "<header><h1>Check of " : "<title>Check of ", file);
        write_text(file, path_last_part(check->simulation->scene->path));
        (void)fputs(i ? "</h1>\n" : "</title>\n", file);
    }
    (void)fprintf(file, "<p><b>%zu problem%s.</b> The player can reach %.0f of %.0f m&sup2; of floor (%.0f%%).",
                  check->fault_count, check->fault_count == 1 ? "" : "s", check->reached_area, check->floor_area,
                  check_reached_percent(check));
    if (check->roof_area >= 1) {
        (void)fprintf(file, " Of the rest, at least %.0f m&sup2; are roofs and the tops of walls.", check->roof_area);
    }
    if (check_shortfall(check)) {
        (void)fprintf(file, " <b>The check did not finish:</b> %s.", check_shortfall(check));
    }
    (void)fputs("</p>\n", file);
    write_character(page);
    (void)fputs("<p><span class=\"tag start\">S</span> start", file);
    for (int paint = PAINT_NEVER_REACHED; paint < PAINT_COUNT; paint++) {
        if (paint != PAINT_UNSETTLED || check_shortfall(check) || check->info.outside_count > 0) {
            write_key(file, "", MAP_COLORS[paint], PAINT_NAMES[paint]);
        }
    }
    write_key(file, " line", WALL_COLOR, "wall or drop");
    write_key(file, " line", MAP_OPEN_EDGE_COLOR, "edge to fall from");
    write_key(file, " line", ROUTE_COLOR, "way from the start");
    write_key(file, " line", WAY_IN_COLOR, "way into a trap");
    (void)fputs("</p></header>\n", file);
}

/* The storey of the first problem comes first, so that its pin is on the first screen. */
static int first_storey(const struct page *page) {
    struct entry entry = {.position = page->map.origin};
    if (page->check->fault_count > 0) {
        entry.position = page->check->findings.items[0].position;
    }
    int storey = 0;
    while (!has_pin_on(page, &entry, storey)) {
        storey++;
    }
    return storey;
}

bool check_write_page(const struct check *check, const char *folder, FILE *file, struct report *report) {
    struct page page = {.check = check, .folder = folder, .file = file};
    if (!getcwd(page.working_folder, sizeof page.working_folder)) {
        page.working_folder[0] = '\0';
    }
    bool done = map_create(&page.map, check, check->doubts_start);
    write_top(&page);
    (void)fputs("<div class=\"maps\">\n", file);
    int first = first_storey(&page);
    done = done && write_storey(&page, first);
    for (int storey = 0; done && storey < page.map.storey_count; storey++) {
        done = storey == first || write_storey(&page, storey);
    }
    (void)fputs("</div>\n<div class=\"list\">\n", file);
    done = done && write_list(&page);
    (void)fputs("</div>\n</html>\n", file);
    map_free(&page.map);
    return done || FAIL_MEMORY(report, whole_file(folder));
}
