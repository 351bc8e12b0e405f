#include "model/model.h"

#include "io/limits.h"
#include "io/path.h"
#include "model/builder.h"
#include "model/formats.h"
#include "model/matrix.h"

#include <stdlib.h>
#include <string.h>

#define GLB_LEAST_SIZE 20 /* bytes: its head, and that of one chunk */

bool is_glb(const void *bytes, size_t size) {
    return size >= GLB_LEAST_SIZE && memcmp(bytes, "glTF", strlen("glTF")) == 0;
}

static bool read_bytes(struct builder *builder, const void *bytes, size_t size) {
    if (path_has_extension(builder->path, ".fbx") && !is_glb(bytes, size)) {
#ifdef FOOTHOLD_WITH_FBX
        return fbx_read(builder, bytes, size);
#else
        return FAIL_FILE(builder, "this build reads no FBX; export it as glTF, or build with Assimp installed");
#endif
    }
#ifdef FOOTHOLD_WITH_GLTF
    return gltf_read(builder, bytes, size);
#else
    return FAIL_FILE(builder, "this build reads no glTF; export it as OBJ, or build with -DFOOTHOLD_WITH_GLTF=ON");
#endif
}

static bool read_file(struct builder *builder) {
    if (!format_check_model(builder->path, builder->report)) {
        return false;
    }
    struct text text;
    bool done = path_has_extension(builder->path, ".obj")
                    ? text_read(&text, builder->path, LIMIT_FILE_BYTES, builder->report) && obj_read(builder, &text)
                    : file_read(&text, builder->path, LIMIT_FILE_BYTES, builder->report) &&
                          check_not_lfs_pointer(&text, builder->report) && read_bytes(builder, text.data, text.size);
    free(text.data);
    return done;
}

struct model *model_load(const char *path, enum model_detail detail, struct report *report) {
    struct builder builder;
    return builder_begin(&builder, path, detail, report) ? builder_end(&builder, read_file(&builder)) : NULL;
}

struct model *model_load_glb(const char *name, const void *bytes, size_t size, enum model_detail detail,
                             struct report *report) {
    struct builder builder;
    return builder_begin(&builder, name, detail, report) ? builder_end(&builder, read_bytes(&builder, bytes, size))
                                                         : NULL;
}

void model_destroy(struct model *model) {
    if (!model) {
        return;
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        free(model->nodes.items[i].name);
    }
    for (size_t i = 0; i < model->meshes.count; i++) {
        struct model_mesh *mesh = &model->meshes.items[i];
        free(mesh->positions.items);
        free(mesh->looks.items);
        free(mesh->indices.items);
        free(mesh->joints.items);
        free(mesh->name);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        free(model->materials.items[i].name);
    }
    for (size_t i = 0; i < model->textures.count; i++) {
        free(model->textures.items[i].name);
        free(model->textures.items[i].pixels);
    }
    for (size_t i = 0; i < model->clips.count; i++) {
        struct model_clip *clip = &model->clips.items[i];
        for (size_t channel = 0; channel < clip->channels.count; channel++) {
            free(clip->channels.items[channel].keys.items);
        }
        free(clip->channels.items);
        free(clip->name);
    }
    free(model->nodes.items);
    free(model->parts.items);
    free(model->meshes.items);
    free(model->materials.items);
    free(model->textures.items);
    free(model->clips.items);
    strings_free(&model->files);
    free(model);
}

fh_vec3 model_rest_position(const struct model *model, const struct model_part *part, size_t vertex) {
    const struct model_mesh *mesh = &model->meshes.items[part->mesh];
    fh_vec3 position = mesh->positions.items[vertex];
    if (mesh->joints.count == 0) {
        return matrix_apply(&model->nodes.items[part->node].rest, position);
    }
    const struct model_look *look = &mesh->looks.items[vertex];
    fh_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < MODEL_INFLUENCES; i++) {
        const struct model_joint *joint = &mesh->joints.items[look->joints[i]];
        fh_vec3 at = matrix_apply(&model->nodes.items[joint->node].rest, matrix_apply(&joint->inverse_bind, position));
        float weight = look->weights[i];
        sum = (fh_vec3){sum.x + weight * at.x, sum.y + weight * at.y, sum.z + weight * at.z};
    }
    return sum;
}
