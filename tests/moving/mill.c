#include "mill.h"

#define FEATURE_DICE 100

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93ULL;
    return bits ^ bits >> 32;
}

double dice(const mill *m, int what, int who, int when) {
    uint64_t bits = mix(mix(mix(mix(m->seed + 1) + (uint64_t)what) + (uint64_t)who) + (uint64_t)when);
    return (double)(bits >> 11) / (double)(1ULL << 53);
}

bool has_feature(const mill *m, feature which) { return dice(m, FEATURE_DICE, (int)which, 0) < 0.55; }

/* The `draw`th number of the newest body. */
static double between(const mill *m, int draw, double low, double high) {
    return low + (high - low) * dice(m, 0, m->body_count, draw);
}

static body *add_body(mill *m, fh_pos least, fh_pos most, double lowest, double highest) {
    body *b = &m->bodies[m->body_count++];
    *b =
        (body){.form = (body_form)between(m, 0, 0, 3),
               .size = {between(m, 1, least.x, most.x), between(m, 2, least.y, most.y), between(m, 3, least.z, most.z)},
               .position = {between(m, 4, 1 - ROOM, ROOM - 1), between(m, 5, lowest, highest),
                            between(m, 6, 1 - ROOM, ROOM - 1)},
               .axis = {0, 1, 0},
               .angle = between(m, 7, 0, 1) < 0.5 ? 0 : between(m, 8, 0, 2 * FH_PI),
               .settings = fh_default_collider_def().settings};
    if (has_feature(m, CHURNS) && m->body_count > 1 && between(m, 9, 0, 1) < 0.3) {
        b->churn_ticks = (int)between(m, 10, 5, 150);
    }
    return b;
}

static void plan_still_bodies(mill *m) {
    body *room = add_body(m, (fh_pos){2 * ROOM, ROOF, 2 * ROOM}, (fh_pos){2 * ROOM, ROOF, 2 * ROOM}, 0, 0);
    room->form = FORM_MESH;
    room->position = (fh_pos){0, ROOF / 2, 0};
    room->angle = 0;
    for (int i = 0; i < 4; i++) {
        add_body(m, (fh_pos){0.5, 0.3, 0.5}, (fh_pos){3, 5, 3}, 0, 0.5);
    }
    for (int i = 0; i < 3; i++) {
        add_body(m, (fh_pos){2, 0.1, 2}, (fh_pos){4, 0.4, 4}, 1.2, 3)->settings.surface.one_way = i == 0;
    }
    add_body(m, (fh_pos){2, 0.2, 4}, (fh_pos){3, 0.3, 6}, 0.3, 1)->axis = (fh_vec3){1, 0, 0};
    add_body(m, (fh_pos){1, 0.2, 3}, (fh_pos){2, 0.4, 5}, 0, 0)->settings.surface.conveyor.z = 3;
    for (int i = 0; i < 2; i++) {
        fh_pos size = i ? (fh_pos){1.5, 4, 0.6} : (fh_pos){5, 4, 5};
        body *b = add_body(m, size, size, 1, 1);
        b->form = FORM_BOX;
        b->settings.trigger = true;
        b->settings.volume = i ? FH_VOLUME_LADDER : FH_VOLUME_WATER;
    }
}

static void plan_machines(mill *m) {
    for (int i = 0; i < 2; i++) {
        body *lift = add_body(m, (fh_pos){2, 0.2, 2}, (fh_pos){4, 1, 4}, 1, 3.5);
        lift->travel.y = lift->position.y + between(m, 11, -0.3, 0.5);
        lift->period = between(m, 12, 2, 12);

        body *slider = add_body(m, (fh_pos){1, 0.2, 1}, (fh_pos){4, i ? 3 : 0.4, 4}, 0, i ? 1 : 0.1);
        slider->travel = (fh_pos){between(m, 11, -6, 6), 0, between(m, 12, -6, 6)};
        slider->period = between(m, 13, 3, 15);
        slider->settings.passive = i && has_feature(m, HAS_PASSIVES);

        body *door = add_body(m, (fh_pos){1, 2.4, 0.05}, (fh_pos){3, 2.4, 0.3}, 1.2, 1.2);
        door->center.x = door->size.x / 2;
        door->swing = between(m, 11, 0.7, 1.6);
        door->period = between(m, 12, 1, 5);
    }
    body *fan = add_body(m, (fh_pos){3, 0.3, 0.1}, (fh_pos){6, 2, 0.5}, 0.3, 2);
    fan->axis = between(m, 11, 0, 1) < 0.7 ? fan->axis : (fh_vec3){0, 0, 1};
    fan->spin = between(m, 12, -8, 8);
    fan->period = 1;

    body *tilter = add_body(m, (fh_pos){3, 0.2, 3}, (fh_pos){6, 0.5, 6}, 0, 1.5);
    tilter->axis = (fh_vec3){1, 0, (float)between(m, 11, -1, 1)};
    tilter->angle = 0;
    tilter->swing = between(m, 12, 0.1, 1.1);
    tilter->period = between(m, 13, 2, 10);
}

void plan_mill(mill *m, uint64_t seed) {
    const float rates[] = {60, 30, 120};
    *m = (mill){.seed = seed, .dt = 1 / rates[seed % COUNT_OF(rates)]};
    plan_still_bodies(m);
    plan_machines(m);
}

bool is_present(const body *b, int tick) { return !b->churn_ticks || tick / b->churn_ticks % 2 == 0; }

static double sway(const mill *m, const body *b, int tick) {
    return b->period > 0 ? fh_sin(2 * FH_PI * tick * (double)m->dt / b->period) : 0;
}

fh_pos position_at(const mill *m, const body *b, int tick) { return plus(b->position, b->travel, sway(m, b, tick)); }

fh_quat rotation_at(const mill *m, const body *b, int tick) {
    return fh_quat_from_axis_angle(b->axis, b->angle + b->spin * tick * (double)m->dt + b->swing * sway(m, b, tick));
}

fh_pos voyage(const mill *m, int tick) {
    double time = has_feature(m, SAILS) ? tick * (double)m->dt : 0;
    return (fh_pos){2 * time, 0, -0.5 * time};
}

static fh_shape_id make_shape(fh_world *world, const body *b) {
    static const uint32_t faces[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    fh_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        fh_pos side = {i & 1 ? b->size.x : -b->size.x, i & 2 ? b->size.y : -b->size.y, i & 4 ? b->size.z : -b->size.z};
        fh_pos corner = plus(b->center, side, 0.5);
        corners[i] = (fh_vec3){(float)corner.x, (float)corner.y, (float)corner.z};
    }
    fh_box_def box = {{(float)b->center.x, 0, 0}, {(float)b->size.x, (float)b->size.y, (float)b->size.z}};
    fh_mesh_def mesh = {corners, 8, sizeof(fh_vec3), faces, COUNT_OF(faces), FH_INDEX_UINT32, NULL};
    fh_shape_id shape;
    assert_ok(b->form == FORM_BOX    ? fh_shape_create_box(world, &box, &shape)
              : b->form == FORM_HULL ? fh_shape_create_hull(world, &(fh_hull_def){corners, 8, sizeof(fh_vec3)}, &shape)
                                     : fh_shape_create_mesh(world, &mesh, &shape));
    return shape;
}

static void sync_body(game *g, int index, int tick) {
    const body *b = &g->mill->bodies[index];
    fh_collider_id id;
    bool exists = fh_collider_find(g->world, (uint64_t)index, &id) == FH_OK;
    if (exists && !is_present(b, tick)) {
        assert_ok(fh_collider_destroy(g->world, id));
    } else if (!exists && is_present(b, tick)) {
        fh_collider_def def = {.shape = g->shapes[index],
                               .position = plus(position_at(g->mill, b, tick), voyage(g->mill, tick), 1),
                               .rotation = rotation_at(g->mill, b, tick),
                               .key = (uint64_t)index,
                               .settings = b->settings};
        assert_ok(fh_collider_create(g->world, &def, NULL));
    }
}

void sync_bodies(game *g, int tick) {
    for (int i = 0; i < g->mill->body_count; i++) {
        sync_body(g, i, tick);
    }
}

void build_game(game *g, const mill *m, bool backward) {
    g->mill = m;
    assert_ok(fh_world_create(NULL, &g->world));
    add_own_mode(g->world);
    for (int i = 0; i < m->body_count; i++) {
        int index = backward ? m->body_count - 1 - i : i;
        g->shapes[index] = make_shape(g->world, &m->bodies[index]);
        sync_body(g, index, 0);
    }
    for (int i = 0; i < WALKERS; i++) {
        int who = backward ? WALKERS - 1 - i : i;
        fh_character_def def = walker_def(m, who);
        assert_ok(fh_character_create(g->world, &def, &g->walkers[who]));
    }
    assert_ok(fh_world_settle(g->world));
}

void play_tick(game *g, int tick) {
    const mill *m = g->mill;
    sync_bodies(g, tick - 1);
    for (int i = 0; i < m->body_count; i++) {
        const body *b = &m->bodies[i];
        fh_collider_id id;
        if ((b->period > 0 || has_feature(m, SAILS)) && fh_collider_find(g->world, (uint64_t)i, &id) == FH_OK) {
            assert_ok(fh_collider_move(g->world, id, plus(position_at(m, b, tick), voyage(m, tick), 1),
                                       rotation_at(m, b, tick)));
        }
    }
    for (int who = 0; who < WALKERS; who++) {
        give_orders(g, who, tick);
    }
    assert_ok(fh_world_step(g->world, m->dt));
}
