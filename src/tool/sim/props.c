#include "sim/props.h"

#include "model/vectors.h"
#include "sim/simulation.h"

#include <stdlib.h>

#define PUSH_TIME 0.2F     /* s in which a prop takes up 63% of the speed that it is pushed at */
#define FRICTION_TIME 0.2F /* s in which it loses 63% of its speed on a surface of grip 1 */
#define REST_SPEED 0.01F   /* m/s. Anything slower is rounding, and must not shake whoever stands on it. */
#define LONGEST_MOVE 0.4F  /* In a step, as a share of its thickness: past half it could come out on the far side. */
#define THINNEST 0.02F     /* m, for that purpose */
#define FLOOR_COSINE 0.8F  /* It rests on what is flatter than this. */
#define MOST_PUSH_OUTS 4   /* in a step */
#define MOST_OVERLAPS 8

bool props_add(struct simulation *simulation, const struct scene_object *object, const fh_collider_def *def,
               fh_collider_id collider) {
    fh_shape_info shape = {0};
    fh_shape_get_info(simulation->world, def->shape, &shape);
    fh_vec3 size = vector_along(shape.upper, shape.lower, -1);
    fh_vec3 scale = def->settings.scale;
    float thickness = fminf(fabsf(size.x * scale.x), fminf(fabsf(size.y * scale.y), fabsf(size.z * scale.z)));
    struct prop prop = {.object = object,
                        .collider = collider,
                        .body = {def->shape, def->position, def->rotation, scale},
                        .last_position = def->position,
                        .thickness = fmaxf(thickness, THINNEST)};
    return LIST_PUSH(simulation->props, prop);
}

static int compare_objects(const void *object, const void *prop) {
    const void *other = ((const struct prop *)prop)->object;
    return (object > other) - (object < other);
}

struct prop *props_find(const struct simulation *simulation, const struct scene_object *object) {
    return object->pushable && simulation->props.count > 0
               ? bsearch(object, simulation->props.items, simulation->props.count, sizeof(struct prop), compare_objects)
               : NULL;
}

static bool is_another(fh_collider_id collider, fh_mover_id mover, void *prop) {
    (void)mover;
    return collider.index != ((const struct prop *)prop)->collider.index;
}

/* False if it overlaps nothing. */
static bool find_deepest(const fh_world *world, struct prop *prop, fh_vec3 up, fh_overlap *deepest) {
    fh_filter filter = fh_default_filter();
    filter.kinds = FH_QUERY_COLLIDERS;
    filter.accept = is_another;
    filter.context = prop;
    fh_overlap overlaps[MOST_OVERLAPS];
    uint32_t count = 0;
    fh_world_overlap_hull(world, &prop->body, up, &filter, overlaps, MOST_OVERLAPS, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || overlaps[i].depth > deepest->depth) {
            *deepest = overlaps[i];
        }
    }
    return count > 0;
}

/* Gives the grip of what it rests on, or 0. */
static float push_out(const fh_world *world, struct prop *prop, fh_vec3 up) {
    float grip = 0;
    fh_overlap overlap = {0};
    for (int i = 0; i < MOST_PUSH_OUTS && find_deepest(world, prop, up, &overlap); i++) {
        fh_vec3 out = vector_unit(overlap.translation);
        float distance = overlap.depth;
        float rise = vector_dot(out, up);
        if (rise > FLOOR_COSINE) {
            /* Straight up, or it would creep down every slope. */
            out = up;
            distance /= rise;
            fh_collider_settings floor = {0};
            fh_collider_get_settings(world, overlap.collider, &floor);
            grip = floor.surface.grip;
        }
        prop->body.position = moved_along(prop->body.position, out, distance);
        prop->velocity = vector_along(prop->velocity, out, -fminf(vector_dot(prop->velocity, out), 0));
    }
    return grip;
}

/* A scene has no gravity of its own, so props take the first character's. */
static const fh_character_settings *scene_physics(const struct simulation *simulation) {
    return &simulation->scene->characters.items[0].def.settings;
}

static fh_result move_prop(const struct simulation *simulation, struct prop *prop) {
    const fh_character_settings *physics = scene_physics(simulation);
    fh_vec3 up = vector_unit(physics->mover.up);
    fh_hull *body = &prop->body;
    float dt = simulation->dt;
    prop->last_position = body->position;
    prop->velocity = vector_along(prop->velocity, up, -physics->air.gravity * dt);
    float top_speed = fminf(LONGEST_MOVE * prop->thickness / dt, FH_MAX_SPEED);
    if (vector_length(prop->velocity) > top_speed) {
        prop->velocity = vector_scale(vector_unit(prop->velocity), top_speed);
    }
    body->position = moved_along(body->position, prop->velocity, dt);
    float grip = push_out(simulation->world, prop, up);
    prop->velocity = vector_scale(prop->velocity, (float)fh_exp(-dt * grip / FRICTION_TIME));
    if (vector_length(vector_between(prop->last_position, body->position)) < REST_SPEED * dt) {
        body->position = prop->last_position;
    }
    if (body->position.x * up.x + body->position.y * up.y + body->position.z * up.z < physics->respawn.kill_height) {
        body->position = prop->last_position = prop->object->position;
        prop->velocity = (fh_vec3){0, 0, 0};
        return fh_collider_teleport(simulation->world, prop->collider, body->position, body->rotation);
    }
    return fh_collider_move(simulation->world, prop->collider, body->position, body->rotation);
}

fh_result props_move(struct simulation *simulation) {
    fh_result result = FH_OK;
    for (size_t i = 0; result == FH_OK && i < simulation->props.count; i++) {
        result = move_prop(simulation, &simulation->props.items[i]);
    }
    return result;
}

static void push(const struct simulation *simulation, struct prop *prop, const fh_contact *contact) {
    fh_vec3 toward_pusher = vector_across(contact->normal, vector_unit(scene_physics(simulation)->mover.up));
    float share = 1 - (float)fh_exp(-simulation->dt / PUSH_TIME);
    prop->velocity = vector_along(prop->velocity, toward_pusher, -share * fmaxf(contact->closing_speed, 0));
}

fh_result props_answer(const struct simulation *simulation, fh_character_id character) {
    fh_character_events events = {0};
    fh_result result = fh_character_get_events(simulation->world, character, &events);
    bool knocked = false;
    for (uint32_t i = 0; i < events.contact_count; i++) {
        const fh_contact *contact = &events.contacts[i];
        const struct scene_object *object = simulation_object_of(simulation, contact->collider);
        if (!object || contact->kind != FH_CONTACT_WALL) {
            continue;
        }
        struct prop *prop = props_find(simulation, object);
        if (prop) {
            push(simulation, prop, contact);
        }
        /* Two faces that are met at once are one blow. */
        if (object->knockback > 0 && !knocked) {
            knocked = true;
            result = fh_character_add_impulse(simulation->world, character,
                                              vector_scale(contact->normal, object->knockback));
        }
    }
    return result;
}

fh_result props_answer_contacts(struct simulation *simulation) {
    fh_result result = FH_OK;
    for (size_t i = 0; result == FH_OK && i < simulation->scene->spawns.count; i++) {
        result = props_answer(simulation, simulation->characters[i]);
    }
    return result;
}
