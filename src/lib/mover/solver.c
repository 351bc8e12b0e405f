/* Takes a mover into a solver's frame, and back out. */
#include "mover/solver.h"

/* Contacts with one source whose normals agree this well are one contact. */
#define SAME_CONTACT_COSINE 0.999F

void fh_solver_begin(solver *s, const fh_world *world, uint32_t index, scratch *memory) {
    const mover_data *mover = mover_at(world, index);
    s->world = world;
    s->mover = mover;
    s->index = index;
    s->memory = memory;
    s->frame.origin = mover->position;
    s->frame.turned = mover->turned_frame;
    if (mover->turned_frame) {
        s->frame.from_world = mover->from_world;
    }
    s->radius = mover->settings.radius;
    s->axis = mover->height - 2 * s->radius;
    s->skin = s->radius * SKIN_PER_RADIUS;
    s->touch = s->radius * TOUCH_PER_RADIUS;
    s->walkable = mover->walkable;
    s->step_height = mover->settings.step_height;
    s->snap_distance = mover->settings.snap_distance;
    s->velocity = vec_zero();
    s->guards_ledges = false;
    s->drops_through = false;
    s->has_slick = false;
    s->has_one_way = false;
    s->ignored_count = 0;
    s->crusher_count = 0;
    s->fence_count = 0;
    s->traveller = NULL;
    s->stood_on = NULL;
    s->blocked = false;
    s->obstacle_count = 0;
    s->contacts.count = 0;
    fh_solver_choose(s, ALL_COLLIDERS, 0);
}

void fh_solver_choose(solver *s, collider_choice choice, uint32_t chosen) {
    s->choice = choice;
    s->chosen = chosen;
    s->one_way_from = vec_zero();
    s->feet = (region){.margin = -1};
    s->looked_from = vec_zero();
    s->looked_reach = -1;
    s->looked_far = -1;
}

void fh_note_contact(solver *s, const plane *touched) {
    for (uint32_t i = 0; i < s->contacts.count; i++) {
        const plane *known = &s->contacts.planes[i];
        if (known->source == touched->source && vec_dot(known->normal, touched->normal) > SAME_CONTACT_COSINE) {
            return;
        }
    }
    if (s->contacts.count < FH_MAX_CONTACTS) {
        s->contacts.planes[s->contacts.count++] = *touched;
    }
}

static fh_contact contact_of(const solver *s, const plane *p) {
    fh_contact contact = {.point = frame_place(&s->frame, p->point), .normal = out_of_frame(&s->frame, p->normal)};
    contact.kind = is_floor(s, p)                   ? FH_CONTACT_FLOOR
                   : p->normal.y < CEILING_NORMAL_Y ? FH_CONTACT_CEILING
                                                    : FH_CONTACT_WALL;
    fh_vec3 relative = out_of_frame(&s->frame, s->velocity);
    if (is_mover(p)) {
        contact.mover = mover_id_at(s->world, p->source & ~SOURCE_MOVER);
    } else {
        const collider_data *collider = collider_at(s->world, p->source);
        contact.collider = collider_id_at(s->world, p->source);
        contact.triangle = p->triangle;
        contact.material = collider_material(collider, p->triangle);
        relative = collider->moved ? vec_sub(relative, collider_velocity(s->world, collider, contact.point)) : relative;
    }
    contact.closing_speed = max_float(-vec_dot(relative, contact.normal), 0);
    return contact;
}

static double within_world(double coordinate) {
    return min_double(max_double(coordinate, -FH_MAX_COORDINATE), FH_MAX_COORDINATE);
}

void fh_solver_finish(const solver *s, fh_vec3 at, uint32_t kept, mover_data *mover) {
    fh_pos end = frame_place(&s->frame, at);
    mover->position = (fh_pos){within_world(end.x), within_world(end.y), within_world(end.z)};
    for (uint32_t i = 0; i < s->contacts.count && kept < FH_MAX_CONTACTS; i++) {
        mover->contacts[kept++] = contact_of(s, &s->contacts.planes[i]);
    }
    mover->contact_count = kept;
}

footing fh_footing_load(const solver *s) {
    footing ground = s->mover->ground;
    if (s->frame.turned) {
        ground.normal = into_frame(&s->frame, ground.normal);
        ground.face = into_frame(&s->frame, ground.face);
        ground.point = into_frame(&s->frame, ground.point);
        ground.base = into_frame(&s->frame, ground.base);
    }
    return ground;
}

void fh_footing_store(const solver *s, fh_vec3 at, const footing *ground, mover_data *mover) {
    if (ground->kind == FOOTING_NONE) {
        mover->ground = no_footing();
        mover->ground_generation = 0;
        return;
    }
    const frame *f = &s->frame;
    mover->ground = (footing){ground->kind,
                              ground->collider,
                              ground->triangle,
                              out_of_frame(f, ground->normal),
                              out_of_frame(f, ground->face),
                              out_of_frame(f, vec_sub(ground->point, at)),
                              out_of_frame(f, vec_sub(ground->base, at))};
    mover->ground_generation = space_of(s->world)->collider_slots.slots[ground->collider].generation;
    const collider_data *collider = collider_at(s->world, ground->collider);
    mover->carried_velocity = conveyor_velocity(collider, mover->ground.face);
    if (collider->moved) {
        fh_pos center = frame_place(f, vec_add(at, vec_up(s->radius)));
        mover->carried_velocity = vec_add(mover->carried_velocity, collider_velocity(s->world, collider, center));
    }
}
