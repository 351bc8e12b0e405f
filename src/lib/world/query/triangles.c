#include "world/query/triangles.h"

#include "core/sorted.h"

typedef struct pending_child {
    uint32_t child;
    double enters;
} pending_child;

static double visit_leaf_triangles(const mesh_bvh *tree, uint32_t child, swept_box path, shape_triangle_fn visit,
                                   void *context) {
    const bvh_leaf *leaf = &tree->leaves[leaf_index(child)];
    for (uint32_t lane = 0; lane < leaf_count(child) && path.length >= 0; lane++) {
        fh_triangle triangle = leaf_triangle(leaf, lane);
        const fh_vec3 *c = triangle.corners;
        bounds box = {pos_of(vec_min(vec_min(c[0], c[1]), c[2])), pos_of(vec_max(vec_max(c[0], c[1]), c[2]))};
        double enters = 0;
        if (swept_box_meets(&path, &box, &enters)) {
            path.length = visit(context, &triangle, leaf->triangles[lane]);
        }
    }
    return path.length;
}

static bool is_entered_later(const void *first, const void *second, const void *context) {
    (void)context;
    return ((const pending_child *)first)->enters > ((const pending_child *)second)->enters;
}

/* Stacks the children that the path meets, with the nearest on top. Returns the new depth. */
static uint32_t stack_children(const bvh_node *node, const swept_box *path, pending_child *stack, uint32_t depth) {
    uint32_t count = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        bounds box = {pos_of(vec(node->lower[0][lane], node->lower[1][lane], node->lower[2][lane])),
                      pos_of(vec(node->upper[0][lane], node->upper[1][lane], node->upper[2][lane]))};
        double enters = 0;
        if (box.lower.x <= box.upper.x && swept_box_meets(path, &box, &enters)) {
            pending_child child = {node->children[lane], enters};
            count = sorted_insert(stack + depth, count, BVH_WIDTH, &child, sizeof child, is_entered_later, NULL);
        }
    }
    return depth + count;
}

/* The cells from (x0, z0) up to, but not including, (x1, z1). */
typedef struct field_patch {
    uint32_t x0, z0, x1, z1;
} field_patch;

/* Halves the field again and again, and takes the half that the path comes from first. */
static void visit_field_triangles(const shape_data *shape, swept_box path, shape_triangle_fn visit, void *context) {
    const height_field *field = &shape->field;
    field_patch stack[2 * 32 + 1];
    stack[0] = (field_patch){0, 0, field->columns - 1, field->rows - 1};
    for (uint32_t depth = 1; depth > 0 && path.length >= 0;) {
        field_patch patch = stack[--depth];
        bounds box = {
            pos_of(vec((float)patch.x0 * field->spacing_x, shape->tree.lower.y, (float)patch.z0 * field->spacing_z)),
            pos_of(vec((float)patch.x1 * field->spacing_x, shape->tree.upper.y, (float)patch.z1 * field->spacing_z))};
        double enters = 0;
        if (!swept_box_meets(&path, &box, &enters)) {
            continue;
        }
        bool along_x = patch.x1 - patch.x0 > patch.z1 - patch.z0;
        if (along_x || patch.z1 - patch.z0 > 1) {
            field_patch halves[2] = {patch, patch};
            *(along_x ? &halves[0].x1 : &halves[0].z1) =
                along_x ? (patch.x0 + patch.x1) / 2 : (patch.z0 + patch.z1) / 2;
            *(along_x ? &halves[1].x0 : &halves[1].z0) = along_x ? halves[0].x1 : halves[0].z1;
            bool forward = (along_x ? path.direction.x : path.direction.z) >= 0;
            stack[depth++] = halves[forward];
            stack[depth++] = halves[!forward];
            continue;
        }
        uint32_t cell = field_cell(field, patch.x0, patch.z0);
        for (uint32_t half = 0; half < 2 && !is_hole(field, cell) && path.length >= 0; half++) {
            fh_triangle triangle = field_triangle(field, patch.x0, patch.z0, half);
            path.length = visit(context, &triangle, 2 * cell + half);
        }
    }
}

void fh_shape_visit_triangles(const shape_data *shape, swept_box path, shape_triangle_fn visit, void *context) {
    if (shape->field.heights) {
        visit_field_triangles(shape, path, visit, context);
        return;
    }
    const mesh_bvh *tree = &shape->tree;
    pending_child stack[BVH_STACK_SIZE];
    stack[0] = (pending_child){0, 0};
    for (uint32_t depth = 1; depth > 0;) {
        pending_child next = stack[--depth];
        if (next.enters > path.length) {
            continue;
        }
        if (next.child & BVH_LEAF_BIT) {
            path.length = visit_leaf_triangles(tree, next.child, path, visit, context);
        } else {
            depth = stack_children(&tree->nodes[next.child], &path, stack, depth);
        }
    }
}
