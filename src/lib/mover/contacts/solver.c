/* Takes a mover into a solver's frame, and back out. */
#include "mover/contacts/contacts.h"

/* Contacts with one source whose normals agree this well are one contact. */
#define SAME_CONTACT_COSINE 0.999F
/* A step right at the limit is climbed, whichever way its height was rounded. */
#define STEP_SLACK_PER_TOUCH 0.5F

void fh_solver_begin(solver *s, const fh_world *world, uint32_t index, const mover_data *mover, scratch *memory) {
    s->world = world;
    s->mover = mover;
    s->index = index;
    s->memory = memory;
    s->cache = mover == mover_at(world, index) ? &space_of(world)->caches[index] : memory ? memory->cache : NULL;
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
    s->snap_distance = mover->settings.snap_distance;
    s->step_limit =
        max_float(mover->settings.step_height, LEAST_STEP_SKINS * s->skin) + s->touch * STEP_SLACK_PER_TOUCH;
    s->velocity = vec_zero();
    s->filter.choice = ALL_COLLIDERS;
    s->filter.skips_passive = false;
    s->filter.skips_one_way = false;
    s->filter.ignored_count = 0;
    s->one_way_from = vec_zero();
    s->feet = (region){.margin = -1};
    s->farthest = 0;
    s->has_slick = false;
    s->has_one_way = false;
    s->has_pad = false;
    s->found_from = vec_zero();
    s->crusher_count = 0;
    s->fence_count = 0;
    forget_batch(s);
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

/* As in fh_report_contact. */
static bool is_chief_wall(const solver *s, const attempt *a, const plane *touched) {
    fh_contact contact = contact_of(s, touched);
    bool is_chief = true;
    for (uint32_t i = 0; is_chief && i < a->contact_count; i++) {
        fh_contact known = contact_of(s, &a->contacts[i]);
        is_chief = outranks_as_wall(&contact, &known);
    }
    return is_chief;
}

void fh_note_contact(const solver *s, attempt *a, const plane *touched) {
    a->touched = true;
    a->met_floor = a->met_floor || is_floor(s, touched);
    for (uint32_t i = 0; i < a->contact_count; i++) {
        const plane *known = &a->contacts[i];
        if (known->source == touched->source && vec_dot(known->normal, touched->normal) > SAME_CONTACT_COSINE) {
            return;
        }
    }
    if (a->contact_count < FH_MAX_CONTACTS) {
        a->contacts[a->contact_count++] = *touched;
    } else if (is_chief_wall(s, a, touched)) {
        a->contacts[FH_MAX_CONTACTS - 1] = *touched;
    }
}

void fh_solver_finish(const solver *s, const attempt *path, uint32_t kept, mover_data *mover) {
    mover->position = within_world(frame_place(&s->frame, vec_unpacked(path->at)));
    mover->contact_count = kept;
    for (uint32_t i = 0; i < path->contact_count; i++) {
        fh_contact contact = contact_of(s, &path->contacts[i]);
        fh_report_contact(mover, &mover->contact_count, &contact);
    }
}

/* Another mover's own move is not known, so it draws back as fast as it was followed. */
static float receding_speed(const solver *s, const attempt *path, const plane *p, float dt) {
    if (is_mover(p)) {
        return -vec_dot(path->at, p->normal) / dt;
    }
    fh_vec3 velocity = collider_velocity(s->world, collider_at(s->world, p->source), frame_place(&s->frame, p->point));
    return -vec_dot(into_frame(&s->frame, vec_sub(velocity, s->mover->carried_velocity)), p->normal);
}

void fh_list_blockers(solver *s, const attempt *path, float dt, move_exchange *with) {
    fh_find_planes(s, path->at, 0);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p)) {
            with->blockers[with->blocker_count++] =
                (blocker){out_of_frame(&s->frame, p->normal), max_float(receding_speed(s, path, p, dt), 0),
                          is_floor(s, p), is_mover(p)};
        }
    }
}

void fh_footing_store(const solver *s, const attempt *path, const footing *ground, mover_data *mover) {
    fh_vec3 at = vec_unpacked(path->at);
    bool on_mover = ground->kind != FOOTING_NONE && ground->kind != FOOTING_WEDGE && (ground->source & SOURCE_MOVER);
    uint32_t mount = ground->source & ~SOURCE_MOVER;
    bool keeps_seat =
        on_mover && is_riding_mover(s->world, mover) && mover->ground_mover.index == mount && mover->has_seat;
    leave_ground(mover);
    if (ground->kind == FOOTING_NONE) {
        return;
    }
    const frame *f = &s->frame;
    mover->ground = (footing){ground->kind,
                              0,
                              ground->triangle,
                              out_of_frame(f, ground->normal),
                              out_of_frame(f, ground->face),
                              out_of_frame(f, vec_sub(vec_unpacked(ground->point), at)),
                              out_of_frame(f, vec_sub(vec_unpacked(ground->base), at))};
    if (ground->kind == FOOTING_WEDGE) {
        return;
    }
    if (on_mover) {
        mover->ground_mover = mover_id_at(s->world, mount);
        mover->seat = keeps_seat ? mover->seat : capsule_top(capsule_at(s->world, mount));
        mover->has_seat = true;
        return;
    }
    mover->ground_id = collider_id_at(s->world, ground->source);
    const collider_data *collider = collider_at(s->world, ground->source);
    mover->carried_velocity = conveyor_velocity(collider, mover->ground.face);
    if (collider->moved) {
        fh_pos center = frame_place(f, vec_add(at, vec_up(s->radius)));
        mover->carried_velocity = vec_add(mover->carried_velocity, collider_velocity(s->world, collider, center));
    }
}
