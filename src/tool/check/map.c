#include "check/map.h"

#include "model/vectors.h"
#include "scene/parse.h"

#include <math.h>
#include <stdlib.h>

#define MOST_PIXELS 700.0F     /* a side */
#define PIXELS_IN_SPACING 6.0F /* at the most */
#define SURROUND 40.0F         /* spacings of level that are shown round what was reached */
#define BORDER 3.0F            /* spacings */
#define CUT_STEPS 512          /* heights that are tried as the end of a storey */
/* A storey is added if it uncovers this share of the floors, and this many square spacings. */
#define LEAST_HIDDEN_SHARE 0.03
#define LEAST_HIDDEN_AREA 16.0
#define SAME_FLOOR 0.1F   /* radii, by which two faces of one floor may differ in height */
#define NEEDLE_WIDTH 0.1F /* radii, of what feels for room over a face */
#define OPEN_EDGE_WIDTH 2 /* pixels */
#define EDGE_SHADE 0.55F
#define LOWEST_SHADE 0.78F

const uint32_t MAP_COLORS[PAINT_COUNT] = {[PAINT_NEVER_REACHED] = 0xC9C9CE,
                                          [PAINT_UNSETTLED] = 0xC7B5E3,
                                          [PAINT_REACHABLE] = 0x8CCFC4,
                                          [PAINT_ONLY_FALLS] = 0xF5C65D,
                                          [PAINT_TRAP] = 0xF09A8A};

const enum map_paint MAP_PAINTS[FH_PLACE_UNSETTLED + 1] = {[FH_PLACE_RETURNS] = PAINT_REACHABLE,
                                                           [FH_PLACE_FALLS] = PAINT_ONLY_FALLS,
                                                           [FH_PLACE_TRAPPED] = PAINT_TRAP,
                                                           [FH_PLACE_UNSETTLED] = PAINT_UNSETTLED};

static const fh_mover_settings *body_of(const struct map *map) {
    return &map->check->surveyor.character->def.settings.mover;
}

static fh_vec3 upright(const struct map *map, fh_pos point) {
    return fh_quat_rotate(map->upright, vector_between(map->origin, point));
}

fh_vec3 map_locate(const struct map *map, fh_pos point) {
    fh_vec3 at = upright(map, point);
    return (fh_vec3){(at.x - map->corner.x) / map->pixel, at.y, (at.z - map->corner.z) / map->pixel};
}

static fh_pos floor_in_world(const struct map *map, const struct map_floor *floor) {
    uint32_t row = floor->pixel / (uint32_t)map->width;
    fh_vec3 at = {map->corner.x + ((float)(floor->pixel % (uint32_t)map->width) + 0.5F) * map->pixel, floor->height,
                  map->corner.z + ((float)row + 0.5F) * map->pixel};
    return moved_along(map->origin, fh_quat_rotate(fh_quat_inverse(map->upright), at), 1);
}

struct extent {
    const struct map *map;
    fh_vec3 lower, upper;
};

static void extend(struct extent *extent, fh_pos point) {
    fh_vec3 at = upright(extent->map, point);
    extent->lower = (fh_vec3){fminf(extent->lower.x, at.x), 0, fminf(extent->lower.z, at.z)};
    extent->upper = (fh_vec3){fmaxf(extent->upper.x, at.x), 0, fmaxf(extent->upper.z, at.z)};
}

static void extend_by_triangle(const fh_world_triangle *item, void *extent) {
    for (int i = 0; i < 3; i++) {
        extend(extent, item->corners[i]);
    }
}

static fh_filter level_filter(const struct map *map) {
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_COLLIDERS;
    filter.mask = body_of(map)->mask;
    return filter;
}

static void visit_triangles(const struct map *map, fh_world_triangle_fn visit, void *context) {
    fh_filter filter = level_filter(map);
    fh_world_visit_triangles(map->check->simulation->world, (fh_pos){-INFINITY, -INFINITY, -INFINITY},
                             (fh_pos){INFINITY, INFINITY, INFINITY}, &filter, visit, context);
}

/* What was reached, and all of the check's box if it has one. */
static struct extent widest_extent(const struct map *map, struct extent reached, struct extent level) {
    const struct surveyor *surveyor = &map->check->surveyor;
    const struct scene_check *given = &surveyor->simulation->scene->check;
    bool has_box = scene_gives(&given->section, "lower");
    fh_pos ends[] = {has_box ? given->lower : surveyor->lower, has_box ? given->upper : surveyor->upper};
    for (unsigned i = 0; i < 8; i++) {
        extend(&reached, (fh_pos){ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z});
    }
    return has_box || surveyor->bounded ? reached : level;
}

static void choose_frame(struct map *map, bool whole) {
    const struct check *check = map->check;
    struct extent reached = {.map = map};
    fh_place place;
    for (uint32_t i = 0; fh_survey_get_place(check->surveyor.survey, i, &place) == FH_OK; i++) {
        extend(&reached, place.position);
    }
    for (size_t i = 0; i < check->findings.count; i++) {
        extend(&reached, check->findings.items[i].position);
    }
    struct extent level = reached;
    visit_triangles(map, extend_by_triangle, &level);
    reached = whole ? widest_extent(map, reached, level) : reached;
    float surround = whole ? 0 : SURROUND * check->info.spacing;
    float border = BORDER * check->info.spacing;
    map->corner.x = fmaxf(level.lower.x, reached.lower.x - surround) - border;
    map->corner.z = fmaxf(level.lower.z, reached.lower.z - surround) - border;
    float width = fminf(level.upper.x, reached.upper.x + surround) + border - map->corner.x;
    float height = fminf(level.upper.z, reached.upper.z + surround) + border - map->corner.z;
    map->pixel = fmaxf(fmaxf(width, height) / MOST_PIXELS, check->info.spacing / PIXELS_IN_SPACING);
    map->width = (int)ceilf(width / map->pixel);
    map->height = (int)ceilf(height / map->pixel);
}

static int pixel_within(float at, int count) { return (int)fminf(fmaxf(at, 0), (float)count - 1); }

static float side_of(fh_vec3 from, fh_vec3 to, float x, float z) {
    return (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x);
}

/* A face that is wound downward counts only where somebody stands on it, since most are the undersides of things. */
static void add_floors(const fh_world_triangle *item, void *context) {
    struct map *map = context;
    float lean = fh_quat_rotate(map->upright, item->normal).y;
    fh_vec3 a = map_locate(map, item->corners[0]);
    fh_vec3 b = map_locate(map, item->corners[1]);
    fh_vec3 c = map_locate(map, item->corners[2]);
    float area = side_of(a, b, c.x, c.z);
    if (fabsf(lean) < cosf(body_of(map)->max_slope) || area == 0) {
        return;
    }
    int last_x = pixel_within(fmaxf(a.x, fmaxf(b.x, c.x)), map->width);
    int last_z = pixel_within(fmaxf(a.z, fmaxf(b.z, c.z)), map->height);
    for (int z = pixel_within(fminf(a.z, fminf(b.z, c.z)), map->height); z <= last_z; z++) {
        for (int x = pixel_within(fminf(a.x, fminf(b.x, c.x)), map->width); x <= last_x; x++) {
            float of_a = side_of(b, c, (float)x + 0.5F, (float)z + 0.5F) / area;
            float of_b = side_of(c, a, (float)x + 0.5F, (float)z + 0.5F) / area;
            float of_c = side_of(a, b, (float)x + 0.5F, (float)z + 0.5F) / area;
            struct map_floor floor = {(uint32_t)(z * map->width + x), of_a * a.y + of_b * b.y + of_c * c.y, INFINITY,
                                      FH_SURVEY_NONE, lean > 0 ? PAINT_NEVER_REACHED : PAINT_NOTHING};
            if (of_a >= 0 && of_b >= 0 && of_c >= 0 && !LIST_PUSH(map->floors, floor)) {
                map->out_of_memory = true;
                return;
            }
        }
    }
}

static int compare_floors(const void *first, const void *second) {
    const struct map_floor *a = first;
    const struct map_floor *b = second;
    return a->pixel != b->pixel ? (a->pixel > b->pixel) - (a->pixel < b->pixel)
                                : (a->height > b->height) - (a->height < b->height);
}

static void index_floors(struct map *map) {
    if (map->floors.count > 1) {
        qsort(map->floors.items, map->floors.count, sizeof(struct map_floor), compare_floors);
    }
    size_t next = 0;
    for (size_t pixel = 0; pixel <= (size_t)map->width * (size_t)map->height; pixel++) {
        while (next < map->floors.count && map->floors.items[next].pixel < pixel) {
            next++;
        }
        map->first_floor[pixel] = next;
    }
}

/* Each floor near the place becomes its own, unless another is nearer. */
static void claim_floors(struct map *map, uint32_t index, const fh_place *place) {
    float spacing = map->check->info.spacing;
    fh_vec3 at = map_locate(map, place->position);
    float reach = fmaxf(spacing / map->pixel, 1);
    for (int z = pixel_within(at.z - reach, map->height); z <= pixel_within(at.z + reach, map->height); z++) {
        for (int x = pixel_within(at.x - reach, map->width); x <= pixel_within(at.x + reach, map->width); x++) {
            float distance = hypotf((float)x + 0.5F - at.x, (float)z + 0.5F - at.z) * map->pixel;
            float rise = place->swimming ? 3 * spacing : body_of(map)->step_height + distance;
            const size_t *range = &map->first_floor[z * map->width + x];
            /* Not the underside of the slab that it stands on. */
            for (size_t i = range[0]; i < range[1] && !place->swimming; i++) {
                rise = fminf(rise, fabsf(map->floors.items[i].height - at.y) + SAME_FLOOR * body_of(map)->radius);
            }
            for (struct map_floor *floor = map->floors.items + range[0]; floor < map->floors.items + range[1];
                 floor++) {
                float height = fabsf(floor->height - at.y);
                if (distance <= reach * map->pixel && height <= rise && hypotf(distance, height) < floor->distance) {
                    floor->distance = hypotf(distance, height);
                    floor->place = index;
                }
            }
        }
    }
}

static bool is_clear(const struct map *map, fh_pos from, fh_vec3 path) {
    fh_filter filter = level_filter(map);
    fh_ray ray = {.origin = from, .path = path};
    fh_hit hit;
    return fh_world_cast_ray(map->check->simulation->world, &ray, &filter, &hit) != FH_OK;
}

/* At the height of a step. A ray passes out of a solid that it starts in, so `from` must be in the open. */
static bool is_clear_at_knee(const struct map *map, fh_pos from, fh_pos to) {
    const fh_mover_settings *body = body_of(map);
    return is_clear(map, moved_along(from, vector_unit(body->up), fmaxf(body->step_height, body->radius)),
                    vector_between(from, to));
}

/* Whether a face is covered, as by a wall that stands on it. */
static bool is_buried(const struct map *map, fh_pos at) {
    float radius = body_of(map)->radius;
    fh_vec3 up = vector_unit(body_of(map)->up);
    fh_capsule needle = {moved_along(at, up, SAME_FLOOR * radius), up, NEEDLE_WIDTH * radius / 2, 2 * radius};
    fh_filter filter = level_filter(map);
    bool fits = true;
    fh_world_capsule_fits(map->check->simulation->world, &needle, &filter, &fits);
    return !fits;
}

static void paint_floor(const struct map *map, struct map_floor *floor) {
    fh_pos at = floor_in_world(map, floor);
    fh_place place;
    if (fh_survey_get_place(map->check->surveyor.survey, floor->place, &place) == FH_OK &&
        is_clear_at_knee(map, place.position, at)) {
        floor->paint = MAP_PAINTS[place.kind];
    } else if (floor->paint != PAINT_NOTHING && is_buried(map, at)) {
        floor->paint = PAINT_NOTHING;
    }
}

/* Counts for each height the pairs of floors, one over the other and in one storey, that a cut there would part. */
static void count_hidden(const struct map *map, float lowest, float step, double hidden[CUT_STEPS + 1]) {
    const struct map_floor *below = NULL;
    for (size_t i = 0; i < map->floors.count; i++) {
        const struct map_floor *floor = &map->floors.items[i];
        if (floor->paint == PAINT_NOTHING) {
            continue;
        }
        if (below && below->pixel == floor->pixel && floor->height - below->height > body_of(map)->height / 2 &&
            (floor->paint != PAINT_NEVER_REACHED || below->paint != PAINT_NEVER_REACHED) &&
            map_storey_at(map, below->height) == map_storey_at(map, floor->height)) {
            hidden[(int)((below->height - lowest) / step) + 1]++;
            hidden[(int)((floor->height - lowest) / step)]--;
        }
        below = floor;
    }
    for (int i = 1; i <= CUT_STEPS; i++) {
        hidden[i] += hidden[i - 1];
    }
}

/* Cuts where that uncovers the most, for as long as it uncovers much. */
static void choose_storeys(struct map *map) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    double painted = 0;
    for (size_t i = 0; i < map->floors.count; i++) {
        lowest = fminf(lowest, map->floors.items[i].height);
        highest = fmaxf(highest, map->floors.items[i].height);
        painted += map->floors.items[i].paint > PAINT_NEVER_REACHED;
    }
    float step = (highest - lowest) / (CUT_STEPS - 1);
    double spacing = map->check->info.spacing / map->pixel;
    while (map->storey_count < MAP_MOST_STOREYS && step > 0) {
        double hidden[CUT_STEPS + 1] = {0};
        count_hidden(map, lowest, step, hidden);
        int best = 0;
        for (int i = 0; i < CUT_STEPS; i++) {
            best = hidden[i] >= hidden[best] ? i : best;
        }
        if (hidden[best] < fmax(LEAST_HIDDEN_SHARE * painted, LEAST_HIDDEN_AREA * spacing * spacing)) {
            break;
        }
        float cut = lowest + ((float)best + 0.5F) * step;
        int at = map->storey_count++;
        for (; at > 0 && map->cuts[at - 1] > cut; at--) {
            map->cuts[at] = map->cuts[at - 1];
        }
        map->cuts[at] = cut;
    }
}

int map_storey_at(const struct map *map, float height) {
    int storey = 0;
    while (storey + 1 < map->storey_count && height >= map->cuts[storey]) {
        storey++;
    }
    return storey;
}

bool map_create(struct map *map, const struct check *check, bool whole) {
    *map = (struct map){.check = check, .cuts = {INFINITY}, .storey_count = 1};
    map->upright = fh_quat_between(body_of(map)->up, (fh_vec3){0, 1, 0});
    fh_place place = {0};
    fh_survey_get_place(check->surveyor.survey, 0, &place);
    map->origin = place.position;
    choose_frame(map, whole);
    visit_triangles(map, add_floors, map);
    map->first_floor = calloc((size_t)map->width * (size_t)map->height + 1, sizeof *map->first_floor);
    if (!map->first_floor || map->out_of_memory) {
        return false;
    }
    index_floors(map);
    for (uint32_t i = 0; map->floors.count > 0 && fh_survey_get_place(check->surveyor.survey, i, &place) == FH_OK;
         i++) {
        claim_floors(map, i, &place);
    }
    for (size_t i = 0; i < map->floors.count; i++) {
        paint_floor(map, &map->floors.items[i]);
    }
    choose_storeys(map);
    return true;
}

void map_measure(const struct map *map, double *reached, double *all) {
    *reached = *all = 0;
    const struct map_floor *below = NULL;
    for (size_t i = 0; i < map->floors.count; i++) {
        const struct map_floor *floor = &map->floors.items[i];
        bool is_twin = below && below->pixel == floor->pixel && floor->height - below->height < body_of(map)->radius;
        if (floor->paint != PAINT_NOTHING && !is_twin) {
            *all += (double)map->pixel * map->pixel;
            *reached += floor->paint == PAINT_NEVER_REACHED ? 0 : (double)map->pixel * map->pixel;
            below = floor;
        }
    }
}

/* A roof covers walls and solid rock too, so it is the top floor anywhere in the box round what was reached, if that is
 * over the head of the character at its start. */
double map_measure_roof(const struct map *map) {
    struct extent reached = {.map = map};
    fh_place place;
    for (uint32_t i = 0; fh_survey_get_place(map->check->surveyor.survey, i, &place) == FH_OK; i++) {
        extend(&reached, place.position);
    }
    double area = 0;
    for (size_t i = 0; i < map->floors.count; i++) {
        const struct map_floor *floor = &map->floors.items[i];
        fh_vec3 at = upright(map, floor_in_world(map, floor));
        bool is_top = i + 1 == map->first_floor[floor->pixel + 1];
        if (is_top && floor->paint == PAINT_NEVER_REACHED && at.y > body_of(map)->height && at.x >= reached.lower.x &&
            at.x <= reached.upper.x && at.z >= reached.lower.z && at.z <= reached.upper.z) {
            area += (double)map->pixel * map->pixel;
        }
    }
    return area;
}

void map_free(struct map *map) {
    free(map->floors.items);
    free(map->first_floor);
}

static const struct map_floor *shown_floor(const struct map *map, size_t pixel, int storey) {
    const struct map_floor *shown = NULL;
    for (size_t i = map->first_floor[pixel]; i < map->first_floor[pixel + 1]; i++) {
        const struct map_floor *floor = &map->floors.items[i];
        if (floor->paint >= (shown ? shown->paint : PAINT_NEVER_REACHED) &&
            map_storey_at(map, floor->height) == storey) {
            shown = floor;
        }
    }
    return shown;
}

static bool is_by_a_fall(const struct map *map, fh_pos at) {
    double reach = map->check->info.spacing;
    for (size_t i = 0; i < map->check->findings.count; i++) {
        const struct finding *fall = &map->check->findings.items[i];
        if (fall->kind == FINDING_FALL && at.x >= fall->lower.x - reach && at.x <= fall->upper.x + reach &&
            at.y >= fall->lower.y - reach && at.y <= fall->upper.y + reach && at.z >= fall->lower.z - reach &&
            at.z <= fall->upper.z + reach) {
            return true;
        }
    }
    return false;
}

/* Whether a step from a floor toward one of the pixels near it is unhindered, and leads over nothing. */
static bool is_open_edge(const struct map *map, const struct map_floor *floor) {
    static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const fh_mover_settings *body = body_of(map);
    fh_pos at = floor_in_world(map, floor);
    for (int i = 0; i < 4 && floor->paint > PAINT_NEVER_REACHED; i++) {
        int x = pixel_within((float)((int)floor->pixel % map->width + OPEN_EDGE_WIDTH * STEPS[i][0]), map->width);
        int row = (int)floor->pixel / map->width;
        int z = pixel_within((float)(row + OPEN_EDGE_WIDTH * STEPS[i][1]), map->height);
        const size_t *range = &map->first_floor[z * map->width + x];
        if (range[0] < range[1] && map->floors.items[range[0]].height <= floor->height + body->height) {
            continue;
        }
        fh_vec3 out =
            fh_quat_rotate(fh_quat_inverse(map->upright), (fh_vec3){(float)STEPS[i][0], 0, (float)STEPS[i][1]});
        fh_vec3 up = vector_unit(body->up);
        float length = OPEN_EDGE_WIDTH * map->pixel + body->radius;
        fh_pos knee = moved_along(at, up, body->step_height);
        if (is_by_a_fall(map, at) && is_clear(map, knee, vector_scale(out, length)) &&
            is_clear(map, moved_along(knee, out, length), vector_scale(up, -FH_MAX_HEIGHT))) {
            return true;
        }
    }
    return false;
}

/* Whether a drop or a wall parts a floor from the one that is shown beside it, which may be null. */
static bool is_parted(const struct map *map, const struct map_floor *floor, const struct map_floor *other) {
    float step = body_of(map)->step_height + map->pixel;
    return !other || floor->height - other->height > step ||
           (floor->paint != PAINT_NEVER_REACHED && other->height - floor->height <= step &&
            !is_clear_at_knee(map, floor_in_world(map, floor), floor_in_world(map, other)));
}

unsigned char *map_draw(const struct map *map, int storey) {
    size_t width = (size_t)map->width;
    size_t count = width * (size_t)map->height;
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t pixel = 0; pixel < count; pixel++) {
        const struct map_floor *floor = shown_floor(map, pixel, storey);
        if (floor && floor->paint != PAINT_NEVER_REACHED) {
            lowest = fminf(lowest, floor->height);
            highest = fmaxf(highest, floor->height);
        }
    }
    unsigned char *image = calloc(count + 1, 4);
    for (size_t pixel = width; image && pixel + width < count; pixel++) {
        const struct map_floor *floor = shown_floor(map, pixel, storey);
        if (!floor) {
            continue;
        }
        /* Higher floors are lighter, and each wall and drop has a dark line along it. */
        float shade =
            1 - (1 - LOWEST_SHADE) * (highest - floor->height) / fmaxf(highest - lowest, 2 * body_of(map)->height);
        shade = floor->paint == PAINT_NEVER_REACHED ? 1 : shade;
        const size_t beside[] = {pixel - 1, pixel + 1, pixel - width, pixel + width};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            shade = is_parted(map, floor, shown_floor(map, beside[i], storey)) ? EDGE_SHADE : shade;
        }
        bool is_open = is_open_edge(map, floor);
        uint32_t color = is_open ? MAP_OPEN_EDGE_COLOR : MAP_COLORS[floor->paint];
        shade = is_open ? 1 : shade;
        for (size_t channel = 0; channel < 3; channel++) {
            image[4 * pixel + channel] = (unsigned char)(shade * (float)(color >> (16 - 8 * channel) & 0xFF));
        }
        image[4 * pixel + 3] = 0xFF;
    }
    return image;
}
