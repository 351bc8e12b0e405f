/* A character pushes a crate. Foothold says where and how fast it pressed, and your physics moves the crate. */
#include <foothold/foothold.h>
#include <stdio.h>

#define TICK (1.0F / 60) /* s */
#define PUSH_TIME 0.2F   /* s, as the next is. The two set how heavy the crate feels. */
#define FRICTION_TIME 0.2F

/* Stands in for a rigid body of your physics engine. */
typedef struct crate {
    fh_collider_id collider;
    fh_pos position;
    fh_vec3 velocity;
} crate;

/* The normal points at the character, so the push goes against it. An engine would apply it at contact->point. */
static void push(crate *body, const fh_contact *contact) {
    float gain = contact->closing_speed * TICK / PUSH_TIME;
    body->velocity.x -= contact->normal.x * gain;
    body->velocity.z -= contact->normal.z * gain;
}

static void slide(fh_world *world, crate *body) {
    body->velocity.x *= 1 - TICK / FRICTION_TIME;
    body->velocity.z *= 1 - TICK / FRICTION_TIME;
    body->position.x += body->velocity.x * TICK;
    body->position.z += body->velocity.z * TICK;
    fh_collider_move(world, body->collider, body->position, fh_quat_identity());
}

static void answer_contacts(const fh_world *world, fh_character_id hero) {
    fh_character_events events;
    fh_character_get_events(world, hero, &events);
    for (uint32_t i = 0; i < events.contact_count; i++) {
        fh_collider_settings met;
        if (events.contacts[i].kind == FH_CONTACT_WALL &&
            fh_collider_get_settings(world, events.contacts[i].collider, &met) == FH_OK && met.user_data) {
            push(met.user_data, &events.contacts[i]);
        }
    }
}

int main(void) {
    crate body = {.position = {2, 0.5, 0}};
    fh_box_def cube = fh_default_box_def();
    fh_collider_def floor = fh_default_collider_def();
    fh_collider_def box = fh_default_collider_def();
    fh_character_def def = fh_default_character_def();
    floor.position.y = -0.5;
    floor.settings.scale = (fh_vec3){40, 1, 40};
    box.position = body.position;
    box.settings.user_data = &body;

    fh_world *world = NULL;
    fh_character_id hero;
    if (fh_world_create(NULL, &world) != FH_OK || fh_shape_create_box(world, &cube, &floor.shape) != FH_OK ||
        fh_shape_create_box(world, &cube, &box.shape) != FH_OK || fh_collider_create(world, &floor, NULL) != FH_OK ||
        fh_collider_create(world, &box, &body.collider) != FH_OK || fh_character_create(world, &def, &hero) != FH_OK) {
        printf("%s\n", fh_world_error(world));
        return 1;
    }
    for (int tick = 1; tick <= 240; tick++) {
        fh_character_set_input(world, hero, &(fh_character_input){.move = {tick <= 120 ? 1.0F : 0.0F, 0, 0}});
        slide(world, &body);
        fh_world_step(world, TICK);
        answer_contacts(world, hero);
        if (tick % 60 == 0) {
            printf("crate at %.1f m, %.1f m/s\n", body.position.x, body.velocity.x);
        }
    }
    fh_world_destroy(world);
    return 0;
}
