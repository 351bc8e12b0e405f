/* compare_models ORIGINAL EXPORT TOLERANCE: whether an export has the original's triangles, at rest and in each clip.
 * Exporters reorder and merge vertices, so each corner and each centre of a triangle is matched with the nearest. */
#include "view/render/pose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POSES_IN_A_CLIP 5
#define FRAME_RATE 30.0F /* Hz. Poses are taken at frames, where an exporter that resamples has its keys. */

struct point {
    fh_vec3 at;
    bool needed; /* Not so in a sliver, which an exporter may drop. */
};

struct cloud {
    LIST(struct point) points; /* In order of x. */
};

static void stop(const char *cause, const char *name) {
    (void)fprintf(stderr, "%s%s\n", cause, name);
    exit(EXIT_FAILURE);
}

static int compare_x(const void *first, const void *second) {
    float a = ((const struct point *)first)->at.x;
    float b = ((const struct point *)second)->at.x;
    return (a > b) - (a < b);
}

static struct cloud cloud_of(const struct model *model, int clip, float time, float tolerance) {
    struct pose pose;
    if (!pose_create(&pose, model)) {
        stop("out of memory", "");
    }
    float duration = clip == MODEL_NONE ? 0 : model->clips.items[clip].duration;
    pose_evaluate(&pose, model, &(struct clip_blend){{{clip, duration > 0 ? time / duration : 0, 1}}});
    struct cloud cloud = {0};
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct model_mesh *mesh = &model->meshes.items[part->mesh];
        for (size_t first = 0; first < mesh->indices.count; first += 3) {
            fh_vec3 at[4] = {{0, 0, 0}};
            for (size_t j = 0; j < 3; j++) {
                at[j] = pose_position(&pose, model, part, mesh->indices.items[first + j]);
                at[3] = vector_along(at[3], at[j], 1.0F / 3);
            }
            bool needed = true;
            for (size_t j = 0; j < 3; j++) {
                needed = needed && vector_length(vector_along(at[j], at[(j + 1) % 3], -1)) > 2 * tolerance;
            }
            for (size_t j = 0; j < COUNT_OF(at); j++) {
                if (!LIST_PUSH(cloud.points, (struct point){at[j], needed})) {
                    stop("out of memory", "");
                }
            }
        }
    }
    pose_destroy(&pose);
    if (!cloud.points.items) {
        stop("there are no triangles", "");
    }
    qsort(cloud.points.items, cloud.points.count, sizeof *cloud.points.items, compare_x);
    return cloud;
}

/* The farthest that a point of one cloud is from the other. */
static float farthest(const struct cloud *from, const struct cloud *to) {
    float worst = 0;
    size_t start = 0;
    for (size_t i = 0; i < from->points.count; i++) {
        fh_vec3 at = from->points.items[i].at;
        while (start < to->points.count && to->points.items[start].at.x < at.x) {
            start++;
        }
        float nearest = from->points.items[i].needed ? INFINITY : 0;
        for (size_t j = start; j < to->points.count && nearest > worst && to->points.items[j].at.x - at.x < nearest;
             j++) {
            nearest = fminf(nearest, vector_length(vector_along(to->points.items[j].at, at, -1)));
        }
        for (size_t j = start; j > 0 && nearest > worst && at.x - to->points.items[j - 1].at.x < nearest; j--) {
            nearest = fminf(nearest, vector_length(vector_along(to->points.items[j - 1].at, at, -1)));
        }
        worst = fmaxf(worst, nearest);
    }
    return worst;
}

static float distance(struct model *const models[2], const int clips[2], float time, float tolerance) {
    struct cloud a = cloud_of(models[0], clips[0], time, tolerance);
    struct cloud b = cloud_of(models[1], clips[1], time, tolerance);
    float worst = fmaxf(farthest(&a, &b), farthest(&b, &a));
    free(a.points.items);
    free(b.points.items);
    return worst;
}

/* Blender puts the armature's name before a clip's, or after it. */
static int find_clip(const struct model *model, const char *name) {
    for (size_t i = 0; i < model->clips.count; i++) {
        const char *own = model->clips.items[i].name;
        own = strrchr(own, '|') ? strrchr(own, '|') + 1 : own;
        if (strcspn(own, "_") == strlen(name) && strncmp(own, name, strlen(name)) == 0) {
            return (int)i;
        }
    }
    stop("the export lacks the clip ", name);
    return MODEL_NONE;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        stop("Usage: compare_models ORIGINAL EXPORT TOLERANCE", "");
    }
    struct report report = {0};
    struct model *const models[] = {model_load(argv[1], MODEL_LOOKS, &report),
                                    model_load(argv[2], MODEL_LOOKS, &report)};
    if (!models[0] || !models[1]) {
        stop(report.error, "");
    }
    float tolerance = strtof(argv[3], NULL);
    float at_rest = distance(models, (int[]){MODEL_NONE, MODEL_NONE}, 0, tolerance);
    float posed = 0;
    for (size_t i = 0; i < models[0]->clips.count; i++) {
        const struct model_clip *clip = &models[0]->clips.items[i];
        const int clips[] = {(int)i, find_clip(models[1], clip->name)};
        for (int pose = 0; pose < POSES_IN_A_CLIP; pose++) {
            float time = floorf(clip->duration * FRAME_RATE * (float)pose / POSES_IN_A_CLIP) / FRAME_RATE;
            posed = fmaxf(posed, distance(models, clips, time, tolerance));
        }
    }
    printf("%.6f m at rest, %.6f m in %zu clips\n", at_rest, posed, models[0]->clips.count);
    model_destroy(models[0]);
    model_destroy(models[1]);
    return at_rest <= tolerance && posed <= tolerance ? EXIT_SUCCESS : EXIT_FAILURE;
}
