/* Collision exceptions. The library has none, so for the length of a move the other bodies are switched off. */
#include "world/space.h"

void exceptions_shelve(space *s, const exceptions *list) { table_remove(&s->excepting, (uintptr_t)list); }

void exceptions_clear(space *s, exceptions *list) {
    exceptions_shelve(s, list);
    release(list->items);
    *list = (exceptions){0};
}

void exceptions_read(space *s, exceptions *list, gd_object *body, uint64_t rid) {
    /* Godot keeps the exceptions of bodies that were freed, and logs an error for each when it lists them. */
    for (uint32_t i = 0; i < list->count; i++) {
        if (!engine.object_of(list->items[i].id)) {
            gd_PhysicsServer3D_body_remove_collision_exception(rid, list->items[i].rid);
        }
    }
    /* Those that were freed before they were seen here cannot be removed, and would be logged in every tick. */
    bool mutes = list->has_unknown && gd_Engine_is_printing_error_messages();
    if (mutes) {
        gd_Engine_set_print_error_messages(false);
    }
    gd_array bodies = gd_PhysicsBody3D_get_collision_exceptions(body);
    if (mutes) {
        gd_Engine_set_print_error_messages(true);
    }
    int64_t count = gd_Array_size(&bodies);
    if (count == 0) {
        if (list->items) {
            exceptions_clear(s, list);
        }
    } else {
        *list = (exceptions){reallocate(list->items, (size_t)count * sizeof *list->items), 0, false, rid};
        table_set(&s->excepting, (uintptr_t)list, list);
    }
    for (int64_t i = 0; i < count; i++) {
        gd_object *other = NULL;
        variant_read(engine.array_item(&bodies, i), TYPE(OBJECT), &other);
        if (other) {
            list->items[list->count++] = (struct exception){gd_CollisionObject3D_get_rid(other), engine.id_of(other)};
        }
        list->has_unknown = list->has_unknown || !other;
    }
    engine_release(TYPE(ARRAY), &bodies);
}

static void hide(space *s, const occupant *from, uint64_t rid, bool hidden) {
    solid *body = table_find(&s->solids, rid);
    if (body) {
        body->excepted = true;
        solid_restyle(s, body, hidden);
    }
    occupant *other = table_find(&s->occupants, rid);
    fh_mover_settings settings;
    if (other && other != from && fh_mover_get_settings(s->world, other->mover, &settings) == FH_OK) {
        occupant_layers(s, other, &settings);
        settings.mask &= hidden ? ~(1U << from->filter) : FH_ALL_LAYERS;
        fh_mover_set_settings(s->world, other->mover, &settings);
    }
}

void exceptions_hide(space *s, const occupant *o, bool hidden) {
    FOR_EACH(const exceptions, list, &s->excepting) {
        uint64_t holder = list->holder;
        for (uint32_t i = 0; i < list->count; i++) {
            if (holder == o->rid || list->items[i].rid == o->rid) {
                hide(s, o, holder == o->rid ? list->items[i].rid : holder, hidden);
            }
        }
    }
}
