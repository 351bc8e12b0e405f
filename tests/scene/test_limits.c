/* One past each limit is refused by name. */
#include "io/limits.h"
#include "model/gltf_fixture.h"
#include "scene/input.h"
#include "sim/simulation.h"

#include <unistd.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 0 1\n"

/* Writes `count` rows after the head. Each is `before`, its number if `after` is not null, and `after`. */
static FILE *write_rows(const char *path, const char *head, unsigned count, const char *before, const char *after) {
    FILE *file = create_file(path);
    (void)fputs(head, file);
    for (unsigned i = 0; i < count; i++) {
        (void)fputs(before, file);
        if (after) {
            (void)fprintf(file, "%u%s", i, after);
        }
    }
    return file;
}

static void finish(FILE *file, const char *tail) { assert_true(fputs(tail, file) >= 0 && fclose(file) == 0); }

static void a_file_that_is_too_large_is_not_read(void **state) {
    (void)state;
    write_text("scene.ini", "");
    write_text("level.glb", "");
    assert_true(truncate("scene.ini", LIMIT_SCENE_BYTES + 1) == 0 && truncate("level.glb", LIMIT_FILE_BYTES + 1) == 0);
    expect_scene_refused("scene.ini", "scene.ini: the file is over the limit of 64 MiB");
    expect_scene_refused("level.glb", "level.glb: the file is over the limit of 512 MiB");
}

static void names_objects_and_colliders(void **state) {
    (void)state;
    finish(write_rows("scene.ini", "[object ", LIMIT_NAME_BYTES + 1, "a", NULL), "]\n");
    expect_scene_refused("scene.ini", "scene.ini:1: the name is over the limit of 255 bytes");
    finish(write_rows("scene.ini", "", LIMIT_OBJECTS + 1, "[object ", "]\n"), "");
    expect_scene_refused("scene.ini", "scene.ini:200001: the scene is over the limit of 200000 objects");
    finish(write_rows("many.obj", CORNERS, 1000, "o a\nf 1 2 3\n", NULL), "");
    finish(write_rows("scene.ini", "[character a]\n", LIMIT_COLLIDERS / 1000 + 1, "[object ",
                      "]\nmodel = many.obj\nshape = box\n"),
           "");
    assert_null(simulation_create(expect_scene_file("scene.ini", MODEL_GEOMETRY), 1, &test_report));
    expect_contains(test_report.error, "the scene is over the limit of 200000 colliders");
}

static void characters(void **state) {
    (void)state;
    finish(write_rows("spawns.txt", "", LIMIT_CHARACTERS, "0 0 ", "\n"), "");
    assert_int_equal(expect_scene("[character a]\nspawns = spawns.txt\n")->spawns.count, LIMIT_CHARACTERS);
    write_text("scene.ini", "[character a]\nspawns = spawns.txt\n[character b]\n");
    expect_scene_refused("scene.ini", "scene.ini:3: the scene is over the limit of 100000 characters");
}

static void input_rows(void **state) {
    (void)state;
    finish(write_rows("input.csv", "time,jump\n", LIMIT_INPUT_ROWS + 1, "0,0\n", NULL), "");
    struct input_script script;
    assert_false(input_script_load(&script, "input.csv", expect_scene("[character a]\n"), &test_report));
    expect_contains(test_report.error, "the file is over the limit of 5000000 rows");
}

static void corners_and_triangles(void **state) {
    (void)state;
    finish(write_rows("level.obj", CORNERS "f", LIMIT_FACE_CORNERS + 1, " 1", NULL), "\n");
    expect_model_refused("level.obj", "level.obj:4: the face is over the limit of 10000 corners");
    finish(write_rows("level.obj", CORNERS "v 1 0 1\n", LIMIT_TRIANGLES / 2 + 1, "f 1 2 4 3\n", NULL), "");
    expect_model_refused("level.obj", "level.obj:2500005: the model is over the limit of 5000000 triangles");
    write_json(
        "level.gltf",
        "{'asset':{'version':'2.0'},'accessors':[{'count':15000003,'type':'VEC3','componentType':5126}]," PLAIN_MESH
        "}");
    expect_model_refused("level.gltf", "its 5000001 triangles are over the limit of 5000000");
}

static void node_depth(void **state) {
    (void)state;
    FILE *file = write_rows("level.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}", LIMIT_NODE_DEPTH,
                            ",{\"children\":[", "]}");
    finish(file, "]}");
    expect_model_refused("level.gltf", "over the limit of 512 nodes deep");
}

/* Each joint moves a triangle of its own. */
static void write_rig(unsigned joint_count) {
    FILE *file = create_file("rig.bin");
    for (unsigned i = 0; i < 3 * joint_count; i++) {
        const struct {
            float position[3], weights[4];
            uint16_t joints[4];
        } vertex = {{(float)i, (float)(i % 2), 0}, {1}, {(uint16_t)(i / 3)}};
        (void)fwrite(&vertex, sizeof vertex, 1, file);
    }
    long size = ftell(file);
    finish(file, "");
    file = write_rows("rig.txt", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[", joint_count, "", ",");
    (void)fprintf(file, "%u]}],'nodes':[", joint_count);
    for (unsigned i = 0; i < joint_count; i++) {
        (void)fputs("{},", file);
    }
    (void)fputs("{'mesh':0,'skin':0}],'skins':[{'joints':[0", file);
    for (unsigned i = 1; i < joint_count; i++) {
        (void)fprintf(file, ",%u", i);
    }
    (void)fprintf(file,
                  "]}],'buffers':[{'uri':'rig.bin','byteLength':%ld}],'bufferViews':[{'buffer':0,'byteLength':%ld,'"
                  "byteStride':36}],"
                  "'accessors':[{'bufferView':0,'count':%u,'type':'VEC3','componentType':5126},"
                  "{'bufferView':0,'byteOffset':12,'count':%u,'type':'VEC4','componentType':5126},"
                  "{'bufferView':0,'byteOffset':28,'count':%u,'type':'VEC4','componentType':5123}],",
                  size, size, 3 * joint_count, 3 * joint_count, 3 * joint_count);
    finish(file, "'meshes':[{'name':'body','primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}]}");
    write_json("rig.gltf", read_text("rig.txt"));
}

static void joints(void **state) {
    (void)state;
    write_rig(LIMIT_JOINTS);
    assert_int_equal(expect_model("rig.gltf", MODEL_LOOKS)->meshes.items->joints.count, LIMIT_JOINTS);
    write_rig(LIMIT_JOINTS + 1);
    expect_model_refused("rig.gltf", "\"body\" is over the limit of 256 joints");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_that_is_too_large_is_not_read),
        SCRATCH_TEST(names_objects_and_colliders),
        SCRATCH_TEST(characters),
        SCRATCH_TEST(input_rows),
        SCRATCH_TEST(corners_and_triangles),
        SCRATCH_TEST(node_depth),
        SCRATCH_TEST(joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
