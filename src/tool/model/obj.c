/* Reads OBJ files. Each `o` is an object; in a file that has none, each `g` is. */
#include "model/builder.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "io/path.h"
#include "io/values.h"
#include "model/polygon.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_INDEX UINT32_MAX
#define MOST_NUMBERS 8 /* x y z, a weight, and a colour with alpha */
#define BYTE_COLOR 255.0
#define MESH_KEY_SIZE 32

struct reference {
    uint32_t position, uv, normal;
};

/* A `v` line, and the vertex that it last became. Faces that follow each other mostly want the same one. */
struct source {
    fh_vec3 position;
    int mesh;
    uint32_t vertex;
};

struct source_look {
    fh_vec3 color;
    uint32_t uv, normal;
};

struct reader {
    struct builder *builder;
    struct report *report;
    struct lines lines;
    bool with_looks;
    LIST(struct source) sources;
    LIST(struct source_look) source_looks; /* This list and the next two are kept only with looks. */
    LIST(fh_vec3) uvs, normals;
    size_t uv_count, normal_count, triangle_count;
    struct name_table groups, meshes, materials, libraries;
    bool has_objects, lacks_library, warned_of_unknown;
    const char *object_name;
    int node, material, mesh; /* That faces go to. A node or mesh is made when its first face comes. */
    struct face {
        struct reference references[LIMIT_FACE_CORNERS];
        fh_vec3 corners[LIMIT_FACE_CORNERS];
        uint32_t vertices[LIMIT_FACE_CORNERS];
        uint32_t triangles[LIMIT_FACE_CORNERS][3];
    } * face;
};

#define FAIL_LINE(reader, ...) FAIL((reader)->report, (reader)->lines.place, __VA_ARGS__)

static bool out_of_memory(const struct reader *reader) { return FAIL_MEMORY(reader->report, reader->lines.place); }

static fh_vec3 vertex_color(const double numbers[MOST_NUMBERS], size_t count) {
    if (count < 6) {
        return (fh_vec3){1, 1, 1};
    }
    const double *rgb = numbers + (count == MOST_NUMBERS ? 4 : 3);
    double full = fmax(rgb[0], fmax(rgb[1], rgb[2])) >= 2 ? BYTE_COLOR : 1;
    return (fh_vec3){linear_from_srgb(rgb[0] / full), linear_from_srgb(rgb[1] / full), linear_from_srgb(rgb[2] / full)};
}

static bool read_position(struct reader *reader, char *rest) {
    double numbers[MOST_NUMBERS];
    size_t count = parse_numbers(rest, numbers, MOST_NUMBERS);
    if (count < 3 || count == 5) {
        return FAIL_LINE(reader, "a vertex must be three numbers, with a colour or without, not \"%.60s\"%s", rest,
                         decimal_comma_hint(rest));
    }
    for (size_t i = 0; i < 3; i++) {
        if (fabs(numbers[i]) > FH_MAX_EXTENT) {
            return FAIL_LINE(reader, "%g is over the limit of %g m from the model's origin", numbers[i], FH_MAX_EXTENT);
        }
    }
    if (reader->sources.count >= LIMIT_VERTICES) {
        return FAIL_LINE(reader, "the model is over the limit of %u vertices", LIMIT_VERTICES);
    }
    struct source source = {{(float)numbers[0], (float)numbers[1], (float)numbers[2]}, MODEL_NONE, 0};
    return (LIST_PUSH(reader->sources, source) &&
            (!reader->with_looks ||
             LIST_PUSH(reader->source_looks, (struct source_look){.color = vertex_color(numbers, count)}))) ||
           out_of_memory(reader);
}

/* Exporters write "nan" for the normal of a face that has no area. That is zero here, and costs only shading. */
static fh_vec3 read_attribute(const char *rest) {
    double numbers[3] = {0, 0, 0};
    if (parse_numbers(rest, numbers, 3) == 0 ||
        fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) > FH_MAX_EXTENT) {
        return (fh_vec3){0, 0, 0};
    }
    return (fh_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

static bool read_uv(struct reader *reader, char *rest) {
    reader->uv_count++;
    return !reader->with_looks || LIST_PUSH(reader->uvs, read_attribute(rest)) || out_of_memory(reader);
}

static bool read_normal(struct reader *reader, char *rest) {
    reader->normal_count++;
    return !reader->with_looks || LIST_PUSH(reader->normals, builder_unit_normal(read_attribute(rest))) ||
           out_of_memory(reader);
}

static bool read_reference(const struct reader *reader, const char *word, struct reference *reference) {
    static const char *const KINDS[] = {"vertex", "texture coordinate", "normal"};
    const size_t counts[] = {reader->sources.count, reader->uv_count, reader->normal_count};
    uint32_t indices[] = {NO_INDEX, NO_INDEX, NO_INDEX};
    const char *at = word;
    for (size_t i = 0; i < 3 && *at; i++) {
        char *end = NULL;
        long long number = strtoll(at, &end, 10);
        if ((*end && *end != '/') || (i == 0 && end == at)) {
            break;
        }
        long long index = number < 0 ? number + (long long)counts[i] : number - 1;
        if (index >= 0 && (size_t)index < counts[i]) {
            indices[i] = (uint32_t)index;
        } else if (i == 0 || (number != 0 && counts[i] > 0)) {
            return FAIL_LINE(reader, "there is no %s %lld; the lines above give %zu, numbered from 1", KINDS[i], number,
                             counts[i]);
        }
        at = end + (*end == '/');
    }
    *reference = (struct reference){indices[0], indices[1], indices[2]};
    return (!*at && indices[0] != NO_INDEX) ||
           FAIL_LINE(reader, "a corner must be v, v/vt, v//vn or v/vt/vn in whole numbers, not \"%.60s\"", word);
}

static bool open_node(struct reader *reader) {
    struct model *model = reader->builder->model;
    size_t node = model->nodes.count;
    if (reader->has_objects || !name_table_find(&reader->groups, reader->object_name, &node)) {
        if (node >= LIMIT_COLLIDERS) {
            return FAIL_LINE(reader, "the model is over the limit of %u objects", LIMIT_COLLIDERS);
        }
        if (!builder_add_node(reader->builder, reader->object_name, MODEL_NONE) ||
            (!reader->has_objects && !name_table_add(&reader->groups, reader->object_name, node))) {
            return out_of_memory(reader);
        }
    }
    reader->node = (int)node;
    return true;
}

static bool open_mesh(struct reader *reader) {
    struct model *model = reader->builder->model;
    if (reader->node == MODEL_NONE && !open_node(reader)) {
        return false;
    }
    char key[MESH_KEY_SIZE];
    (void)snprintf(key, sizeof key, "%d %d", reader->node, reader->material);
    size_t mesh = model->meshes.count;
    bool done = name_table_find(&reader->meshes, key, &mesh) ||
                (name_table_add(&reader->meshes, key, mesh) &&
                 LIST_PUSH(model->meshes, (struct model_mesh){.material = reader->material}) &&
                 LIST_PUSH(model->parts, (struct model_part){.node = reader->node, .mesh = (int)mesh}));
    reader->mesh = (int)mesh;
    return done || out_of_memory(reader);
}

static struct model_look look_of(const struct reader *reader, struct reference reference) {
    fh_vec3 color = reader->source_looks.items[reference.position].color;
    struct model_look look = {.color = {color.x, color.y, color.z, 1}};
    if (reference.uv != NO_INDEX) {
        look.uv[0] = reader->uvs.items[reference.uv].x;
        look.uv[1] = 1 - reader->uvs.items[reference.uv].y;
    }
    if (reference.normal != NO_INDEX) {
        look.normal = reader->normals.items[reference.normal];
    }
    return look;
}

static bool make_vertex(struct reader *reader, struct reference reference, uint32_t *vertex) {
    struct model_mesh *mesh = &reader->builder->model->meshes.items[reader->mesh];
    struct source *source = &reader->sources.items[reference.position];
    struct source_look *look = reader->with_looks ? &reader->source_looks.items[reference.position] : NULL;
    if (source->mesh != reader->mesh || (look && (look->uv != reference.uv || look->normal != reference.normal))) {
        source->mesh = reader->mesh;
        source->vertex = (uint32_t)mesh->positions.count;
        if (look) {
            look->uv = reference.uv;
            look->normal = reference.normal;
        }
        if (!LIST_PUSH(mesh->positions, source->position) ||
            (look && !LIST_PUSH(mesh->looks, look_of(reader, reference)))) {
            return false;
        }
    }
    *vertex = source->vertex;
    return true;
}

static bool add_face(struct reader *reader, uint32_t count) {
    struct face *face = reader->face;
    bool done = polygon_triangulate(face->corners, count, face->triangles);
    for (uint32_t i = 0; done && i < count; i++) {
        done = make_vertex(reader, face->references[i], &face->vertices[i]);
    }
    struct model_mesh *mesh = &reader->builder->model->meshes.items[reader->mesh];
    for (uint32_t i = 0; done && i < 3 * (count - 2); i++) {
        done = LIST_PUSH(mesh->indices, face->vertices[face->triangles[i / 3][i % 3]]);
    }
    return done || out_of_memory(reader);
}

static bool read_face(struct reader *reader, char *rest) {
    struct face *face = reader->face;
    uint32_t count = 0;
    for (const char *word = text_next_word(&rest); *word; word = text_next_word(&rest), count++) {
        if (count == LIMIT_FACE_CORNERS) {
            return FAIL_LINE(reader, "the face is over the limit of %u corners; triangulate it", LIMIT_FACE_CORNERS);
        }
        if (!read_reference(reader, word, &face->references[count])) {
            return false;
        }
        face->corners[count] = reader->sources.items[face->references[count].position].position;
    }
    if (count < 3) {
        report_warning(reader->report, reader->lines.place, "a face of %u corners is left out", count);
        return true;
    }
    reader->triangle_count += count - 2;
    if (reader->triangle_count > LIMIT_TRIANGLES) {
        return FAIL_LINE(reader, "the model is over the limit of %u triangles", LIMIT_TRIANGLES);
    }
    return (reader->mesh != MODEL_NONE || open_mesh(reader)) && add_face(reader, count);
}

static bool read_group(struct reader *reader, char *rest) {
    if (!reader->has_objects) {
        reader->object_name = text_trim(rest);
        reader->node = reader->mesh = MODEL_NONE;
    }
    return true;
}

static bool read_object(struct reader *reader, char *rest) {
    reader->has_objects = true;
    reader->object_name = text_trim(rest);
    reader->node = reader->mesh = MODEL_NONE;
    return true;
}

static bool use_material(struct reader *reader, char *rest) {
    const char *name = text_trim(rest);
    size_t material = reader->builder->model->materials.count;
    if (!reader->with_looks) {
        return true;
    }
    if (!name_table_find(&reader->materials, name, &material)) {
        if (reader->libraries.count > 0 && !reader->lacks_library) {
            report_warning(reader->report, reader->lines.place, "there is no material \"%.60s\"; white stands in",
                           name);
        }
        if (!builder_add_material(reader->builder, name) || !name_table_add(&reader->materials, name, material)) {
            return out_of_memory(reader);
        }
    }
    reader->material = (int)material;
    reader->mesh = MODEL_NONE;
    return true;
}

static bool load_library(struct reader *reader, const char *path) {
    size_t unused = 0;
    if (name_table_find(&reader->libraries, path, &unused)) {
        return true;
    }
    if (!name_table_add(&reader->libraries, path, 0) || !strings_add(&reader->builder->model->files, path)) {
        return out_of_memory(reader);
    }
    struct text text;
    struct report attempt = {0};
    bool done = true;
    if (file_read_regular(&text, path, LIMIT_SCENE_BYTES, &attempt) && text_decode(&text, &attempt)) {
        done = mtl_read(reader->builder, &text, &reader->materials);
    } else {
        reader->lacks_library = true;
        report_warning(reader->report, reader->lines.place, "%s; white stands in for its materials", attempt.error);
    }
    free(text.data);
    return done;
}

/* The line may list several files, and a name may have spaces in it, so a name runs to the next ".mtl". */
static bool read_libraries(struct reader *reader, char *rest) {
    static const char ENDING[] = ".mtl ";
    bool done = true;
    for (char *name = text_trim(rest); reader->with_looks && done && *name; name = text_trim(rest)) {
        for (rest = name; *rest && strncasecmp(rest, ENDING, strlen(ENDING)) != 0;) {
            rest++;
        }
        if (*rest) {
            rest += strlen(ENDING);
            rest[-1] = '\0';
        }
        char *path = path_beside(reader->builder->path, text_drop_quotes(name));
        done = path ? load_library(reader, path) : out_of_memory(reader);
        free(path);
    }
    return done;
}

static const struct statement {
    const char *word;
    bool (*read)(struct reader *reader, char *rest); /* Null for one that has nothing to draw or collide with. */
    bool numeric;                                    /* In the others, a # may be part of a name. */
} STATEMENTS[] = {
    {"v", read_position, true},
    {"f", read_face, true},
    {"vt", read_uv, true},
    {"vn", read_normal, true},
    {"o", read_object, false},
    {"g", read_group, false},
    {"usemtl", use_material, false},
    {"mtllib", read_libraries, false},
    {"s", NULL, false},
    {"l", NULL, false},
    {"p", NULL, false},
    {"vp", NULL, false},
};

static bool read_line(struct reader *reader, char *rest) {
    const char *word = text_next_word(&rest);
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        const struct statement *statement = &STATEMENTS[i];
        if (strcasecmp(word, statement->word) == 0) {
            if (statement->numeric) {
                rest[strcspn(rest, "#")] = '\0';
            }
            return !statement->read || statement->read(reader, rest);
        }
    }
    /* Leaving out a vertex would give every later one the wrong number. */
    if (!isalpha((unsigned char)word[0]) || isdigit((unsigned char)word[1]) || word[strcspn(word, "+-.,;/")]) {
        return FAIL_LINE(reader, "\"%.60s\" is not a statement of OBJ", word);
    }
    if (!reader->warned_of_unknown) {
        reader->warned_of_unknown = true;
        report_warning(reader->report, reader->lines.place, "\"%.60s\" is left out: only faces are read", word);
    }
    return true;
}

/* Joins the lines that end in a backslash, in place. One that ends a comment joins nothing. */
static char *join_continued(struct reader *reader, char *line) {
    char *piece = line;
    for (char *end = line + strlen(line); end > line && end[-1] == '\\' && !strchr(piece, '#');) {
        piece = end;
        end[-1] = ' ';
        const char *next = lines_next(&reader->lines);
        if (next) {
            size_t length = strlen(next);
            memmove(end, next, length + 1);
            end += length;
        }
    }
    return line;
}

bool obj_read(struct builder *builder, struct text *text) {
    struct reader reader = {
        .builder = builder,
        .report = builder->report,
        .lines = lines_of(text),
        .with_looks = builder->detail == MODEL_LOOKS,
        .groups.exact_case = true,
        .materials.exact_case = true,
        .libraries.exact_case = true,
        .object_name = "",
        .node = MODEL_NONE,
        .material = MODEL_NONE,
        .mesh = MODEL_NONE,
        .face = malloc(sizeof *reader.face),
    };
    bool done = reader.face || out_of_memory(&reader);
    for (char *line = lines_next(&reader.lines); done && line; line = lines_next(&reader.lines)) {
        done = !*line || *line == '#' || read_line(&reader, join_continued(&reader, line));
    }
    free(reader.face);
    free(reader.sources.items);
    free(reader.source_looks.items);
    free(reader.uvs.items);
    free(reader.normals.items);
    name_table_free(&reader.groups);
    name_table_free(&reader.meshes);
    name_table_free(&reader.materials);
    name_table_free(&reader.libraries);
    return done;
}
