/* Asks the library what the model's names say of its colliders. */
#include "model/builder.h"

#include <stdlib.h>

const char *model_object_name(const struct model *model, int node) {
    while (!*model->nodes.items[node].name && model->nodes.items[node].parent != MODEL_NONE) {
        node = model->nodes.items[node].parent;
    }
    return model->nodes.items[node].name;
}

static void list_nodes(const struct model *model, fh_named_node *nodes) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        const struct model_node *node = &model->nodes.items[i];
        nodes[i] = (fh_named_node){node->name, NULL, node->parent == MODEL_NONE ? FH_NO_INDEX : (uint32_t)node->parent};
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const char *name = model->meshes.items[model->parts.items[i].mesh].name;
        nodes[model->parts.items[i].node].mesh_name = name ? name : "";
    }
}

bool collider_names_read(const struct builder *builder) {
    struct model *model = builder->model;
    fh_named_node *nodes = calloc(model->nodes.count, sizeof *nodes);
    fh_node_role *roles = calloc(model->nodes.count, sizeof *roles);
    bool done = nodes && roles;
    if (done) {
        list_nodes(model, nodes);
        done = fh_collider_names_read(nodes, (uint32_t)model->nodes.count, NULL, roles) == FH_OK;
    }
    for (size_t i = 0; done && i < model->parts.count; i++) {
        struct model_part *part = &model->parts.items[i];
        part->collision = roles[part->node].collision;
        part->hidden = roles[part->node].hidden;
    }
    for (size_t i = 0; done && !model->collider_name && i < model->nodes.count; i++) {
        const char *name = roles[i].marked ? model_object_name(model, (int)i) : NULL;
        model->collider_name = name && !*name ? nodes[i].mesh_name : name;
    }
    free(nodes);
    free(roles);
    return done || FAIL_FILE(builder, "out of memory");
}
