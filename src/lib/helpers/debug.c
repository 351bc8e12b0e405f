/* Debug geometry. It lives in this layer because it shows the movers' contacts. */
#include "foothold/debug.h"

#include "foothold/mover.h"
#include "world/query/arguments.h"
#include "world/query/search.h"

#define LINES_PER_QUARTER 4
/* From any place in the world to the far end of any shape. */
#define WHOLE_WORLD_REACH (4 * FH_MAX_COORDINATE)

typedef struct debug_pen {
    const fh_debug_draw *draw;
    fh_debug_item item;
} debug_pen;

fh_debug_draw fh_default_debug_draw(void) { return (fh_debug_draw){.reach = WHOLE_WORLD_REACH}; }

static void pen_line(debug_pen *pen, fh_pos from, fh_pos to) {
    pen->item.point_count = 2;
    pen->item.points[0] = from;
    pen->item.points[1] = to;
    pen->item.points[2] = to;
    pen->draw->draw(&pen->item, pen->draw->context);
}

/* A quarter of a circle, from one radius to another. */
static void pen_arc(debug_pen *pen, fh_pos center, fh_pos first, fh_pos second) {
    fh_pos from = pos_add(center, first);
    for (int i = 1; i <= LINES_PER_QUARTER; i++) {
        double angle = FH_PI / 2 * i / LINES_PER_QUARTER;
        fh_pos to = pos_along(pos_along(center, first, fh_cos(angle)), second, fh_sin(angle));
        pen_line(pen, from, to);
        from = to;
    }
}

static void pen_capsule(debug_pen *pen, fh_pos feet, const capsule_data *capsule) {
    convex shape = convex_upright(feet, capsule->up, capsule->radius, capsule->height);
    line_axes axes = fh_line_axes(pos_unit(pos_of(capsule->up)));
    fh_pos spoke = pos_scale(axes.across, shape.radius);
    for (int quarter = 0; quarter < 4; quarter++) {
        fh_pos next = pos_cross(axes.direction, spoke);
        for (int end = 0; end < 2; end++) {
            pen_arc(pen, shape.corners[end], spoke, next);
            pen_arc(pen, shape.corners[end], spoke, pos_scale(axes.direction, end ? shape.radius : -shape.radius));
        }
        pen_line(pen, pos_add(shape.corners[0], spoke), pos_add(shape.corners[1], spoke));
        spoke = next;
    }
}

static void pen_mover(debug_pen *pen, const fh_world *world, fh_mover_id mover) {
    fh_move_result last;
    if (fh_mover_get_result(world, mover, &last) != FH_OK) {
        return;
    }
    capsule_data capsule = capsule_now(world, mover.index);
    pen->item.kind = FH_DEBUG_MOVER;
    pen_capsule(pen, capsule.feet, &capsule);
    pen->item.kind = FH_DEBUG_CONTACT;
    for (uint32_t i = 0; i < last.contact_count; i++) {
        const fh_contact *contact = &last.contacts[i];
        pen_line(pen, contact->point, pos_offset(contact->point, vec_scale(contact->normal, capsule.radius)));
    }
    pen->item.kind = FH_DEBUG_GROUND;
    if (last.state.on_ground) {
        const fh_ground *ground = &last.state.ground;
        pen_line(pen, ground->point, pos_offset(ground->point, vec_scale(ground->normal, 2 * capsule.radius)));
    }
}

static void pen_triangle(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    (void)target;
    debug_pen *pen = search->context;
    pen->item.triangle = triangle;
    pen->item.normal = vec_of(fh_triangle_normal(piece->corners));
    for (int i = 0; i < 3; i++) {
        fh_pos corner = pos_add(search->origin, piece->corners[i]);
        if (pen->draw->wireframe) {
            pen_line(pen, corner, pos_add(search->origin, piece->corners[(i + 1) % 3]));
        } else {
            pen->item.points[i] = corner;
        }
    }
    if (!pen->draw->wireframe) {
        pen->item.point_count = 3;
        pen->draw->draw(&pen->item, pen->draw->context);
    }
}

static void pen_target(query_search *search, query_target target) {
    debug_pen *pen = search->context;
    const fh_world *world = search->world;
    pen->item = (fh_debug_item){.collider = target_collider(world, target), .mover = target_mover(world, target)};
    if (target.is_mover) {
        pen_mover(pen, world, pen->item.mover);
    } else {
        pen->item.kind = collider_at(world, target.index)->settings.trigger ? FH_DEBUG_TRIGGER : FH_DEBUG_COLLIDER;
        fh_search_pieces(search, target, pen_triangle);
    }
}

fh_result fh_world_draw(const fh_world *world, const fh_debug_draw *draw, const fh_filter *filter) {
    if (!world || !draw || !draw->draw) {
        return FH_ERROR_NULL;
    }
    if (!good_place(draw->center) || !(draw->reach >= 0)) {
        return FH_ERROR_INVALID;
    }
    debug_pen pen = {.draw = draw};
    query_search search = search_begin(world, filter, draw->center, &pen);
    search.filter.kinds |= filter ? 0U : FH_QUERY_TRIGGERS;
    search.path.half = pos_all(min_double(draw->reach, WHOLE_WORLD_REACH));
    fh_search_targets(&search, pen_target);
    return FH_OK;
}
