#include "helpers/floors.h"

#include "core/memory.h"
#include "world/collider.h"

#define BOX_CORNER_COUNT 8U

bool fh_is_floor(const fh_world *world, const fh_start_def *def, uint32_t index) {
    const collider_data *collider = collider_at(world, index);
    const fh_collider_settings *settings = &collider->settings;
    return settings->enabled && !settings->trigger && !collider->moved && !collider->has_target &&
           settings->surface.standable && vec_is_zero(settings->surface.launch) &&
           vec_is_zero(settings->surface.conveyor) &&
           layers_meet(settings->layers, settings->mask, def->settings.layers, def->settings.mask) &&
           (!def->accept || def->accept(collider_id_at(world, index), (fh_mover_id){0, 0}, def->context));
}

static fh_pos place_in_frame(const level_floors *floors, const collider_data *collider, fh_vec3 point) {
    fh_pos turned = rotation_apply(&collider->rotation, pos_mul(pos_of(point), pos_of(collider->settings.scale)));
    return rotation_undo(&floors->frame, pos_add(collider->now.position, turned));
}

static void grow_box(level_floors *floors, const collider_data *collider) {
    const fh_vec3 ends[] = {collider->shape->tree.lower, collider->shape->tree.upper};
    for (uint32_t corner = 0; corner < BOX_CORNER_COUNT; corner++) {
        fh_pos at =
            place_in_frame(floors, collider, vec(ends[corner & 1U].x, ends[corner >> 1 & 1U].y, ends[corner >> 2].z));
        bounds point = {at, at};
        floors->box = floors->count == 0 && corner == 0 ? point : bounds_join(&floors->box, &point);
    }
}

bool fh_floors_find(level_floors *floors, const fh_world *world, const fh_start_def *def, fh_quat to_up) {
    *floors = (level_floors){.world = world, .frame = fh_rotation_of(to_up), .colliders = fh_colliders_by_key(world)};
    if (!floors->colliders) {
        return false;
    }
    uint32_t most_triangles = 0;
    for (uint32_t i = 0; i < space_of(world)->collider_slots.live; i++) {
        uint32_t index = floors->colliders[i];
        if (fh_is_floor(world, def, index)) {
            const collider_data *collider = collider_at(world, index);
            uint32_t triangles = collider->shape->tree.triangle_count;
            most_triangles = triangles > most_triangles ? triangles : most_triangles;
            grow_box(floors, collider);
            floors->colliders[floors->count++] = index;
        }
    }
    floors->triangles = fh_allocate(allocator_of(world), most_triangles, sizeof(fh_triangle));
    return floors->triangles != NULL;
}

void fh_floors_release(level_floors *floors) {
    fh_release(allocator_of(floors->world), floors->colliders);
    fh_release(allocator_of(floors->world), floors->triangles);
}

void fh_floors_visit(const level_floors *floors, floor_visitor_fn visit, void *context) {
    for (uint32_t i = 0; i < floors->count; i++) {
        const collider_data *collider = collider_at(floors->world, floors->colliders[i]);
        fh_pos scale = pos_of(collider->settings.scale);
        double winding = scale.x * scale.y * scale.z < 0 ? -1 : 1;
        fh_shape_copy_triangles(collider->shape, floors->triangles);
        for (uint32_t triangle = 0; triangle < collider->shape->tree.triangle_count; triangle++) {
            fh_pos corners[3];
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = place_in_frame(floors, collider, floors->triangles[triangle].corners[corner]);
            }
            visit(corners, winding, context);
        }
    }
}
