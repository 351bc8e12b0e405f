/* report.html: one file, with no script and nothing to fetch. */
#include "check/map.h"
#include "io/path.h"
#include "model/vectors.h"

#include <inttypes.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define MARKERS_ACROSS 70.0F /* How many markers' radii the map's longer side is. */
#define PLAIN_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;margin:1.5em auto;padding:0 "
    "1.5em;max-width:90em;color:#222;background:#fff}\n"
    "h1{margin:0;font-size:1.6em}h2{font-size:1.1em;margin:1em 0 .3em}\n"
    ".maps{float:left;width:56%}.list{float:right;width:41%}\n"
    "@media(max-width:55em){.maps,.list{float:none;width:auto}}\n"
    "svg{width:100%;max-height:85vh;background:#f6f6f4;border:1px solid #ddd}\n"
    "polyline{fill:none;stroke:#1d3f8f;stroke-opacity:.6;stroke-width:1.5px;stroke-linejoin:round;vector-effect:non-"
    "scaling-stroke}\n"
    "a:hover polyline{stroke-opacity:1;stroke-width:4px}\n"
    "circle{stroke:#fff;stroke-width:1.5px;vector-effect:non-scaling-stroke}\n"
    "text{fill:#fff;font-weight:bold;text-anchor:middle}\n"
    ".fall{fill:#222;background:#222}.trap{fill:#a81f12;background:#a81f12}.goal{fill:#7a2ea0;background:#7a2ea0}\n"
    ".fine{fill:#1c7a47;background:#1c7a47}.intended{fill:#777;background:#777}.start{fill:#1d3f8f;background:#1d3f8f}"
    "\n"
    ".tag{color:#fff;border-radius:1em;padding:0 .5em;font-weight:bold}\n"
    ".key{display:inline-block;width:.9em;height:.9em;margin:0 .3em 0 .8em;vertical-align:-.1em}\n"
    ".item{margin:0 0 .7em;overflow-wrap:anywhere}.item:target{background:#fff4c7}\n"
    "code{display:block;font-size:12px;color:#444;background:#f2f2f0;padding:.1em "
    ".4em;margin-top:.15em;user-select:all}\n"
    "</style>\n";

static const char *const PAINT_NAMES[PAINT_COUNT] = {[PAINT_NEVER_REACHED] = "never reached",
                                                     [PAINT_UNSETTLED] = "not settled",
                                                     [PAINT_REACHABLE] = "reachable",
                                                     [PAINT_ONLY_FALLS] = "leads only to a fall",
                                                     [PAINT_TRAP] = "trap"};

struct page {
    const struct check *check;
    const char *folder;
    FILE *file;
    struct map map;
};

/* A finding, or a goal that is not one. */
struct entry {
    char label[PROOF_NAME_SIZE];
    const char *style;
    fh_pos position;
    const struct proof *proof;
    char text[DESCRIPTION_SIZE];
};

/* The findings come first, and then the goals. False for a goal that is among the findings. */
static bool entry_at(const struct check *check, size_t index, struct entry *entry) {
    if (index < check->findings.count) {
        const struct finding *finding = &check->findings.items[index];
        *entry = (struct entry){.style = finding->intended ? "intended" : finding_kind_name(finding->kind),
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
                            .position = goal->position,
                            .proof = &check->goals.items[index].proof};
    (void)snprintf(entry->label, sizeof entry->label, "G%zu", index + 1);
    (void)snprintf(entry->text, sizeof entry->text, "%s %s", goal->section.name,
                   status == FH_GOAL_REACHED     ? "is reached"
                   : status == FH_GOAL_UNSETTLED ? "is not settled"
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

/* As one word of a POSIX shell, which cannot be taken for an option. */
static void write_path(FILE *file, const char *path) {
    bool quoted = path[strspn(path, PLAIN_IN_SHELL)] != '\0';
    write_text(file, quoted ? "'" : "");
    write_text(file, path[0] == '-' && path[1] ? "./" : "");
    for (; *path; path++) {
        write_text(file, *path == '\'' ? "'\\'" : "");
        write_letter(file, *path);
    }
    write_text(file, quoted ? "'" : "");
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
    write_path(page->file, scene->path);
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
    write_path(page->file, path);
    (void)fputs("</code>", page->file);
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

static void write_marker(const struct page *page, const struct entry *entry, int storey) {
    const struct map *map = &page->map;
    fh_vec3 at = map_locate(map, entry->position);
    float radius = fmaxf((float)map->width, (float)map->height) / MARKERS_ACROSS;
    /* One on an edge is a little under its floor. */
    at.y += page->check->surveyor.character->def.settings.mover.radius;
    if (!is_on_storey(page, at, storey)) {
        return;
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
    if (map->storey_count > 1) {
        (void)fprintf(page->file, "<h2>Storey %d, %s %.1f m</h2>\n", storey + 1, storey ? "from" : "below",
                      base + map->cuts[storey ? storey - 1 : 0]);
    }
    (void)fprintf(page->file,
                  "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Map\"><image width=\"%d\" height=\"%d\" "
                  "href=\"data:image/png;base64,",
                  map->width, map->height, map->width, map->height);
    unsigned char *image = map_draw(map, storey);
    bool done = image && stbi_write_png_to_func(write_base64, page->file, map->width, map->height, 4, image, 0);
    free(image);
    (void)fputs("\"/>\n", page->file);
    struct entry entry;
    for (size_t i = check->findings.count + check->goals.count; i-- > 0;) {
        if (entry_at(check, i, &entry)) {
            (void)fprintf(page->file, "<a href=\"#entry-%s\"><title>", entry.label);
            write_text(page->file, entry.text);
            (void)fputs("</title>", page->file);
            write_route(page, entry.proof, storey);
            write_marker(page, &entry, storey);
            (void)fputs("</a>\n", page->file);
        }
    }
    write_marker(page, &(struct entry){.label = "S", .style = "start", .position = map->origin}, storey);
    (void)fputs("</svg>\n", page->file);
    return done;
}

static bool write_list(const struct page *page) {
    const struct check *check = page->check;
    bool done = true;
    const char *heading = NULL;
    struct entry entry;
    for (size_t i = 0; done && i < check->findings.count + check->goals.count; i++) {
        const char *part = i < check->fault_count ? "Findings" : i < check->findings.count ? "Intended" : "Goals";
        if (!entry_at(check, i, &entry)) {
            continue;
        }
        if (!heading || strcmp(part, heading) != 0) {
            (void)fprintf(page->file, "<h2>%s</h2>\n", part);
        }
        heading = part;
        (void)fprintf(page->file,
                      "<div class=\"item\" id=\"entry-%s\"><span class=\"tag %s\">%s</span> <b>%s %.1f %.1f %.1f</b>: ",
                      entry.label, entry.style, entry.label,
                      i < check->findings.count ? finding_kind_name(check->findings.items[i].kind) : "goal",
                      entry.position.x, entry.position.y, entry.position.z);
        write_text(page->file, entry.text);
        if (entry.proof->name[0]) {
            (void)fprintf(page->file, " (%.0f s to replay)", ceil(entry.proof->duration));
            done = write_command(page, entry.proof);
        }
        (void)fputs("</div>\n", page->file);
    }
    return done;
}

static void write_top(const struct page *page) {
    const struct check *check = page->check;
    FILE *file = page->file;
    (void)fputs(HEAD, file);
    for (int i = 0; i < 2; i++) {
        (void)fputs(i ? "<h1>Check of " : "<title>Check of ", file);
        write_text(file, path_last_part(check->simulation->scene->path));
        (void)fputs(i ? "</h1>\n" : "</title>\n", file);
    }
    (void)fprintf(file, "<p><b>%zu finding%s.</b> %" PRIu32 " places and %" PRIu32 " links. The map is %.0f by %.0f m.",
                  check->fault_count, check->fault_count == 1 ? "" : "s", check->info.place_count,
                  check->info.link_count, (float)page->map.width * page->map.pixel,
                  (float)page->map.height * page->map.pixel);
    if (check_shortfall(check)) {
        (void)fprintf(file, " <b>Unfinished:</b> %s.", check_shortfall(check));
    }
    (void)fputs("</p>\n<p><span class=\"tag start\">S</span> start", file);
    for (int paint = PAINT_NEVER_REACHED; paint < PAINT_COUNT; paint++) {
        if (paint != PAINT_UNSETTLED || check_shortfall(check)) {
            (void)fprintf(file, " <span class=\"key\" style=\"background:#%06" PRIx32 "\"></span>%s", MAP_COLORS[paint],
                          PAINT_NAMES[paint]);
        }
    }
    (void)fputs("</p>\n", file);
}

bool check_write_page(const struct check *check, const char *folder, FILE *file, struct report *report) {
    struct page page = {.check = check, .folder = folder, .file = file};
    bool done = map_create(&page.map, check);
    write_top(&page);
    (void)fputs("<div class=\"list\">\n", file);
    done = done && write_list(&page);
    (void)fputs("</div>\n<div class=\"maps\">\n", file);
    for (int storey = 0; done && storey < page.map.storey_count; storey++) {
        done = write_storey(&page, storey);
    }
    (void)fputs("</div>\n</html>\n", file);
    map_free(&page.map);
    return done || FAIL_MEMORY(report, whole_file(folder));
}
