/* Fails each of the tool's own allocations in turn. The linker sends them here; a sanitizer finds the leaks. */
#include "model/gltf_fixture.h"
#include "sim/simulation.h"

#include <errno.h>

static long allocations_left = -1; /* The one that takes this past zero fails. */

static bool fails(void) {
    errno = allocations_left == 0 ? ENOMEM : errno;
    return allocations_left-- == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
#define WRAP(type, name, parameters, arguments)                                                                        \
    type __real_##name parameters;                                                                                     \
    type __wrap_##name parameters;                                                                                     \
    type __wrap_##name parameters { return fails() ? NULL : __real_##name arguments; }

WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *memory, size_t size), (memory, size))
WRAP(char *, strdup, (const char *text), (text))
/* NOLINTEND(bugprone-reserved-identifier) */

static bool load_and_record(const char *path) {
    struct scene *scene = scene_load(path, MODEL_LOOKS, &test_report);
    struct simulation *simulation = scene ? simulation_create(scene, 1, &test_report) : NULL;
    struct input_script script = {0};
    struct input_recorder recorder = {0};
    bool done = simulation && input_script_load(&script, "input.csv", scene, &test_report) &&
                input_recorder_open(&recorder, "record.csv", scene, &test_report) &&
                simulation_replay(simulation, &script, &recorder, &test_report);
    input_recorder_abandon(&recorder);
    input_script_free(&script);
    simulation_destroy(simulation);
    scene_destroy(scene);
    return done;
}

static void expect_each_failure_reported(const char *path) {
    size_t files = count_files();
    long refusals = 0;
    for (long allowed = 0;; allowed++) {
        test_report.error[0] = '\0';
        allocations_left = allowed;
        bool done = load_and_record(path);
        bool none_failed = allocations_left >= 0;
        allocations_left = -1;
        assert_int_equal(count_files(), files);
        if (none_failed) {
            assert_true(done && refusals > 0);
            return;
        }
        /* Without memory for a texture or a material, a model goes on without it. */
        if (!done) {
            expect_contains(test_report.error, "memory");
            refusals++;
        }
    }
}

static void running_out_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    write_text(
        "level.obj",
        "mtllib level.mtl\nv 0 0 0\nv 2 0 1\nv 4 0 0\nv 2 0 4\nvt 0 0\nvn 0 1 0\ng a\nusemtl a\nf 1/1/1 2 3 4\n");
    write_text("level.mtl", "newmtl a\nmap_Kd a.ppm\n");
    write_text("a.ppm", "P6 1 1 255\nabc");
    write_gltf("hero.gltf",
               PLAIN_MESH "," ONE_NODE ",'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}],"
                          "'samplers':[{'input':" TIMES ",'output':" CURVE ",'interpolation':'CUBICSPLINE'}]}]");
    write_text("spawns.txt", "0 0 0\n1 0 0\n");
    write_utf16("input.csv", "time,jump\n1,1\n0,1\n", false);
    write_text("scene.ini", "[object a]\nmodel = level.obj\nshape = hull\nspin = 0 1 0\n[object b]\n"
                            "[character bot]\nspawns = spawns.txt\nmodel = hero.gltf\nclip_run = 0\n");
    expect_each_failure_reported("scene.ini");
    expect_each_failure_reported("level.obj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(running_out_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
