#include "gltf_fixture.h"

#include "io/path.h"

#include <string.h>

#define JSON_SIZE 8192

static const struct data {
    float positions[3][3], uvs[3][2], colors[3][3];
    uint16_t joints[3][4];
    float weights[3][4], inverse_binds[3][16], times[2], moves[2][3], curve[6][3];
    uint32_t bad_indices[6];
} DATA = {
    {{0, 0, 0}, {2, 0, 0}, {0, 0, 3}},
    {{0.25F, 0.125F}, {1, 0}, {0, 1}},
    {{0.5F, 0.25F, 1}, {0.5F, 0.25F, 1}, {0.5F, 0.25F, 1}},
    {{0, 2}, {0, 2}, {0, 2}},
    {{1, 0}, {0, 1}, {0.25F, 0.25F}},
    {{1, [5] = 1, [10] = 1, [15] = 1},
     {1, [5] = 1, [10] = 1, [13] = -1, [15] = 1},
     {1, [5] = 1, [10] = 1, [13] = -2, [15] = 1}},
    {0, 2},
    {{0, 0, 0}, {8, 0, 0}},
    {{9, 9, 9}, {0, 0, 0}, {0, 4, 0}, {0, 0, 0}, {8, 0, 0}, {9, 9, 9}},
    {0, 1, 2, 0, 1, 7},
};

enum {
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126
};

#define ACCESSOR(field, type, component) offsetof(struct data, field), COUNT_OF(DATA.field), type, component

static const struct accessor {
    size_t offset, count;
    const char *type;
    int component;
} ACCESSORS[] = {
    {ACCESSOR(positions, "VEC3", GLTF_FLOAT)}, {ACCESSOR(uvs, "VEC2", GLTF_FLOAT)},
    {ACCESSOR(colors, "VEC3", GLTF_FLOAT)},    {ACCESSOR(joints, "VEC4", GLTF_UINT16)},
    {ACCESSOR(weights, "VEC4", GLTF_FLOAT)},   {ACCESSOR(inverse_binds, "MAT4", GLTF_FLOAT)},
    {ACCESSOR(times, "SCALAR", GLTF_FLOAT)},   {ACCESSOR(moves, "VEC3", GLTF_FLOAT)},
    {ACCESSOR(curve, "VEC3", GLTF_FLOAT)},     {ACCESSOR(bad_indices, "SCALAR", GLTF_UINT32)},
};

static void put_json(FILE *file, const char *json) {
    for (; *json; json++) {
        (void)fputc(*json == '\'' ? '"' : *json, file);
    }
}

void write_json(const char *path, const char *json) {
    FILE *file = create_file(path);
    put_json(file, json);
    assert_int_equal(fclose(file), 0);
}

static void write_glb(const char *path, const char *json) {
    uint32_t padding = (uint32_t)(-strlen(json) % 4);
    uint32_t json_size = (uint32_t)strlen(json) + padding;
    uint32_t data_size = sizeof DATA;
    const uint32_t head[] = {2, 28 + json_size + data_size, json_size};
    FILE *file = create_file(path);
    (void)fputs("glTF", file);
    (void)fwrite(head, sizeof head, 1, file);
    (void)fputs("JSON", file);
    put_json(file, json);
    (void)fprintf(file, "%*s", (int)padding, "");
    (void)fwrite(&data_size, sizeof data_size, 1, file);
    (void)fwrite("BIN", 4, 1, file);
    (void)fwrite(&DATA, sizeof DATA, 1, file);
    assert_int_equal(fclose(file), 0);
}

void write_gltf(const char *path, const char *members) {
    bool binary = path_has_extension(path, ".glb");
    char json[JSON_SIZE];
    int used = snprintf(json, sizeof json,
                        "{'asset':{'version':'2.0'},%s,'buffers':[{%s'byteLength':%zu}],"
                        "'bufferViews':[{'buffer':0,'byteLength':%zu}],'accessors':[",
                        members, binary ? "" : "'uri':'the%20data.bin',", sizeof DATA, sizeof DATA);
    for (size_t i = 0; i < COUNT_OF(ACCESSORS); i++) {
        const struct accessor *accessor = &ACCESSORS[i];
        used +=
            snprintf(json + used, sizeof json - (size_t)used,
                     "{'bufferView':0,'byteOffset':%zu,'count':%zu,'type':'%s','componentType':%d}%s", accessor->offset,
                     accessor->count, accessor->type, accessor->component, i + 1 < COUNT_OF(ACCESSORS) ? "," : "]}");
    }
    if (binary) {
        write_glb(path, json);
    } else {
        write_json(path, json);
        write_bytes("the data.bin", &DATA, sizeof DATA);
    }
}
