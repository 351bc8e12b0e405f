#include "view/render/pose.h"

#include "model/matrix.h"

#include <stdlib.h>
#include <string.h>

bool pose_create(struct pose *pose, const struct model *model) {
    pose->matrices = calloc(model->nodes.count, sizeof *pose->matrices);
    pose->blended = calloc(model->nodes.count, sizeof *pose->blended);
    pose->sampled = calloc(model->nodes.count, sizeof *pose->sampled);
    return pose->matrices != NULL && pose->blended != NULL && pose->sampled != NULL;
}

void pose_destroy(struct pose *pose) {
    free(pose->matrices);
    free(pose->blended);
    free(pose->sampled);
}

mat4s from_model_matrix(const struct model_matrix *matrix) {
    mat4s aligned;
    memcpy(aligned.raw, matrix->columns, sizeof aligned.raw);
    return aligned;
}

static fh_vec3 blend_vectors(fh_vec3 from, fh_vec3 to, float share) {
    return from_vec3s(glms_vec3_lerp(to_vec3s(from), to_vec3s(to), share));
}

/* At an even speed, and the short way round. fh_quat_blend hurries through the middle of a wide turn. */
static fh_quat slerp(fh_quat from, fh_quat to, float share) {
    float angle = acosf(fminf(fabsf(from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w), 1));
    float taken = sinf(share * angle);
    return fh_quat_blend(from, to, angle > 0 ? taken / (taken + sinf((1 - share) * angle)) : share);
}

/* The last key that is not after the time, or else the first. */
static size_t key_before(const struct model_channel *channel, float time) {
    size_t low = 0;
    size_t high = channel->keys.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (channel->keys.items[middle].time <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static void sample_channel(const struct model_channel *channel, float time, struct node_pose *node) {
    size_t index = key_before(channel, time);
    const struct model_key *before = &channel->keys.items[index];
    const struct model_key *after = index + 1 < channel->keys.count ? before + 1 : before;
    float span = after->time - before->time;
    float share = span > 0 ? glm_clamp_zo((time - before->time) / span) : 0;
    const float *a = before->value;
    const float *b = after->value;
    if (channel->property == MODEL_ROTATION) {
        node->rotation = slerp((fh_quat){a[0], a[1], a[2], a[3]}, (fh_quat){b[0], b[1], b[2], b[3]}, share);
        return;
    }
    fh_vec3 *vector = channel->property == MODEL_SCALE ? &node->scale : &node->translation;
    *vector = blend_vectors((fh_vec3){a[0], a[1], a[2]}, (fh_vec3){b[0], b[1], b[2]}, share);
}

static void sample_layer(const struct model *model, const struct clip_layer *layer, struct node_pose *nodes) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        const struct model_node *node = &model->nodes.items[i];
        nodes[i] = (struct node_pose){node->translation, node->rotation, node->scale};
    }
    if (layer->clip == MODEL_NONE) {
        return;
    }
    const struct model_clip *clip = &model->clips.items[layer->clip];
    for (size_t i = 0; i < clip->channels.count; i++) {
        const struct model_channel *channel = &clip->channels.items[i];
        sample_channel(channel, layer->phase * clip->duration, &nodes[channel->node]);
    }
}

/* False if no layer has any weight. */
static bool blend_layers(struct pose *pose, const struct model *model, const struct clip_blend *blend) {
    float total = 0;
    for (size_t i = 0; i < COUNT_OF(blend->layers); i++) {
        const struct clip_layer *layer = &blend->layers[i];
        if (layer->weight <= 0) {
            continue;
        }
        bool first = total == 0;
        total += layer->weight;
        sample_layer(model, layer, first ? pose->blended : pose->sampled);
        float share = layer->weight / total;
        for (size_t n = 0; !first && n < model->nodes.count; n++) {
            struct node_pose *node = &pose->blended[n];
            node->translation = blend_vectors(node->translation, pose->sampled[n].translation, share);
            node->rotation = fh_quat_blend(node->rotation, pose->sampled[n].rotation, share);
            node->scale = blend_vectors(node->scale, pose->sampled[n].scale, share);
        }
    }
    return total > 0;
}

void pose_evaluate(struct pose *pose, const struct model *model, const struct clip_blend *blend) {
    bool animated = blend_layers(pose, model, blend);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const struct model_node *node = &model->nodes.items[i];
        if (!animated) {
            pose->matrices[i] = from_model_matrix(&node->rest);
            continue;
        }
        const struct node_pose *local = &pose->blended[i];
        mat4s matrix = compose_matrix(to_vec3s(local->translation), local->rotation, local->scale);
        pose->matrices[i] = node->parent == MODEL_NONE ? matrix : glms_mat4_mul(pose->matrices[node->parent], matrix);
    }
}

fh_vec3 pose_position(const struct pose *pose, const struct model *model, const struct model_part *part,
                      size_t vertex) {
    const struct model_mesh *mesh = &model->meshes.items[part->mesh];
    fh_vec3 position = mesh->positions.items[vertex];
    if (mesh->joints.count == 0) {
        return from_vec3s(glms_mat4_mulv3(pose->matrices[part->node], to_vec3s(position), 1));
    }
    const struct model_look *look = &mesh->looks.items[vertex];
    fh_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < MODEL_INFLUENCES; i++) {
        const struct model_joint *joint = &mesh->joints.items[look->joints[i]];
        vec3s bound = to_vec3s(matrix_apply(&joint->inverse_bind, position));
        sum = vector_along(sum, from_vec3s(glms_mat4_mulv3(pose->matrices[joint->node], bound, 1)), look->weights[i]);
    }
    return sum;
}
