#include "sim/floors.h"

#include "model/matrix.h"
#include "model/vectors.h"
#include "sim/shapes.h"

#include <stdlib.h>

#define BOX_CORNERS 8

static fh_pos widen(fh_vec3 v) { return (fh_pos){v.x, v.y, v.z}; }

struct placement placement_of_rotation(fh_quat rotation) {
    return (struct placement){.axes = {widen(fh_quat_rotate(rotation, (fh_vec3){1, 0, 0})),
                                       widen(fh_quat_rotate(rotation, (fh_vec3){0, 1, 0})),
                                       widen(fh_quat_rotate(rotation, (fh_vec3){0, 0, 1}))}};
}

fh_pos placement_apply(const struct placement *placement, fh_pos point) {
    const fh_pos *axes = placement->axes;
    return (fh_pos){placement->origin.x + axes[0].x * point.x + axes[1].x * point.y + axes[2].x * point.z,
                    placement->origin.y + axes[0].y * point.x + axes[1].y * point.y + axes[2].y * point.z,
                    placement->origin.z + axes[0].z * point.x + axes[1].z * point.y + axes[2].z * point.z};
}

bool floors_include(const struct scene_object *object) {
    const fh_surface *surface = &object->settings.surface;
    return !scene_object_moves(object) && !object->pushable && object->settings.enabled && !object->settings.trigger &&
           surface->standable && vector_length(surface->launch) == 0 && vector_length(surface->conveyor) == 0;
}

/* One collider, as the floors see it. */
struct piece {
    const struct floors *floors;
    fh_shape_id shape;
    fh_shape_info info;
    const struct model *mesh;   /* Its model if it is a mesh: only that knows which of its nodes are mirrored. */
    struct shape_recipe recipe; /* Which of that model's parts are in it. */
    struct placement pose;
    fh_vec3 scale;
};

/* False for a collider that is left out. */
static bool find_piece(const struct floors *floors, size_t index, struct piece *piece) {
    const struct simulation *simulation = floors->simulation;
    const struct simulation_collider *collider = &simulation->colliders.items[index];
    const struct scene_object *object = &simulation->scene->objects.items[collider->object];
    *piece = (struct piece){.floors = floors, .shape = collider->shape, .scale = object_collider_scale(object)};
    piece->pose = placement_of_rotation(object_pose_at(object, 0).rotation);
    piece->pose.origin = object->position;
    if (!floors_include(object) || fh_shape_get_info(simulation->world, collider->shape, &piece->info) != FH_OK) {
        return false;
    }
    if (piece->info.kind == FH_SHAPE_MESH && object->collider != MODEL_NONE) {
        piece->recipe = shapes_recipe(simulation->scene, object);
        piece->mesh = piece->recipe.model;
    }
    return true;
}

static fh_pos place(const struct piece *piece, fh_vec3 point) {
    fh_pos scaled = {(double)point.x * piece->scale.x, (double)point.y * piece->scale.y,
                     (double)point.z * piece->scale.z};
    return placement_apply(&piece->floors->from_world, placement_apply(&piece->pose, scaled));
}

struct floors floors_of(const struct simulation *simulation, fh_quat frame) {
    struct floors floors = {.simulation = simulation, .from_world = placement_of_rotation(fh_quat_inverse(frame))};
    bool first = true;
    for (size_t i = 0; i < simulation->colliders.count; i++) {
        struct piece piece;
        if (!find_piece(&floors, i, &piece)) {
            continue;
        }
        bool whole = piece.mesh && !piece.recipe.by_names;
        fh_vec3 ends[] = {whole ? piece.mesh->lower : piece.info.lower, whole ? piece.mesh->upper : piece.info.upper};
        for (unsigned corner = 0; corner < BOX_CORNERS; corner++, first = false) {
            fh_pos at = place(&piece, (fh_vec3){ends[corner & 1U].x, ends[corner >> 1U & 1U].y, ends[corner >> 2U].z});
            fh_pos lower = first ? at : floors.lower;
            fh_pos upper = first ? at : floors.upper;
            floors.lower = (fh_pos){fmin(lower.x, at.x), fmin(lower.y, at.y), fmin(lower.z, at.z)};
            floors.upper = (fh_pos){fmax(upper.x, at.x), fmax(upper.y, at.y), fmax(upper.z, at.z)};
        }
    }
    return floors;
}

static void visit_model(const struct piece *piece, double winding, floor_visitor *visit, void *context) {
    const struct model *model = piece->mesh;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct model_mesh *mesh = &model->meshes.items[part->mesh];
        if (shape_recipe_for(&piece->recipe, part) != MODEL_COLLIDES_AS_MESH) {
            continue;
        }
        bool mirrored = matrix_determinant(&model->nodes.items[part->node].rest) < 0;
        for (size_t first = 0; first < mesh->indices.count; first += 3) {
            fh_pos corners[3];
            for (size_t corner = 0; corner < 3; corner++) {
                corners[corner] = place(piece, model_rest_position(model, part, mesh->indices.items[first + corner]));
            }
            visit(corners, mirrored ? -winding : winding, context);
        }
    }
}

static bool visit_shape(const struct piece *piece, double winding, floor_visitor *visit, void *context) {
    uint32_t count = piece->info.triangle_count;
    fh_triangle *triangles = calloc((size_t)count + 1, sizeof *triangles);
    bool copied =
        triangles && fh_shape_get_triangles(piece->floors->simulation->world, piece->shape, triangles, count) == FH_OK;
    for (uint32_t i = 0; copied && i < count; i++) {
        const fh_vec3 *own = triangles[i].corners;
        visit((fh_pos[]){place(piece, own[0]), place(piece, own[1]), place(piece, own[2])}, winding, context);
    }
    free(triangles);
    return copied;
}

bool floors_visit(const struct floors *floors, floor_visitor *visit, void *context) {
    for (size_t i = 0; i < floors->simulation->colliders.count; i++) {
        struct piece piece;
        if (!find_piece(floors, i, &piece)) {
            continue;
        }
        double winding = copysign(1, (double)piece.scale.x * piece.scale.y * piece.scale.z);
        if (piece.mesh) {
            visit_model(&piece, winding, visit, context);
        } else if (!visit_shape(&piece, winding, visit, context)) {
            return false;
        }
    }
    return true;
}
