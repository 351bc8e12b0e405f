/* Grip, conveyors, one-way and unstandable surfaces, materials and height fields. */
#include "stage.h"

static part *one_way(stage *s, part *p) {
    fh_surface surface = plain_surface();
    surface.one_way = true;
    return set_surface(s, p, surface);
}

static void coasts_ten_times_as_far_on_moving_ice(stage *s) {
    fh_surface ice = plain_surface();
    ice.grip = 0.1F;
    set_surface(s, add_floor(s), ice)->velocity.z = 1;
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    assert_ok(fh_character_set_velocity(s->world, w->id, vector_to_world(s, 3.756, 0, 0)));
    run(s, 6);
    assert_near(w->at.x, 4.71, 0.01);
    assert_near(w->at.z, 6, 0.005);
}

static void rides_a_conveyor_up_a_slope_and_keeps_its_speed_in_a_jump(stage *s) {
    fh_surface belt = plain_surface();
    belt.conveyor = (fh_vec3){2, (float)(2 * tan_degrees(20)), 0};
    set_surface(s, add_ramp(s, -5, 20, 20), belt);
    walker *w = add_walker(s, 0, 5 * tan_degrees(20), 0);
    run(s, 1);
    assert_stayed_down(w);
    assert_kept_speed(w, 2);
    assert_near(vector_from_world(s, w->state.ground.velocity).x, 2, 0.001);
    jump(s, w);
    run(s, 1);
    assert_near(w->at.x, 2 * s->time, 0.01);
}

static void is_held_by_a_wall_on_a_conveyor_and_can_walk_against_it(stage *s) {
    fh_surface belt = plain_surface();
    belt.conveyor.x = 3;
    set_surface(s, add_floor(s), belt);
    add_slab(s, 1, 2, 0, 3);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_rests(s, w);
    head(w, 180);
    run(s, 0.4);
    watch(w);
    run(s, 1);
    assert_kept_speed(w, PACE - 3);
}

static void passes_a_one_way_platform_from_below_and_the_side_and_drops_through(stage *s) {
    add_floor(s);
    one_way(s, add_slab(s, 1, 9, 1, 1.3));
    one_way(s, add_slab(s, 1, 9, 3.6, 4.2));
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1);
    assert_kept_speed(w, PACE);
    halt(w);
    for (int i = 0; i < 2; i++) {
        jump(s, w);
        run(s, 1);
        assert_stands_at(w, 1.3);
    }
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_CEILING), 0);
    assert_rests(s, w);
    w->input.drop_through = true;
    tick(s);
    w->input.drop_through = false;
    run(s, 0.6);
    assert_stands_at(w, 0);
    w->input.drop_through = true;
    assert_rests(s, w);
}

static void walks_one_way_ramps_and_stairs(stage *s) {
    add_floor(s);
    one_way(s, add_ramp(s, 1, 2, 30));
    for (int i = 0; i < 4; i++) {
        one_way(s, add_slab(s, 3 + i * 0.5, 3.5 + i * 0.5, 0, 2 * tan_degrees(30) - i * 0.25));
    }
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1);
    assert_stayed_down(w);
    assert_near(w->seen.upper.y, 2 * tan_degrees(30), 0.02);
}

static void is_lifted_by_a_one_way_platform_but_not_pressed(stage *s) {
    add_floor(s);
    part *lift = one_way(s, add_slab(s, -2, 2, 2.8, 3));
    lift->travel.y = -4;
    lift->travel_time = 1;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_at_most(record_span(w), SKIN);
    run(s, 1);
    assert_stands_at(w, 3);
    assert_stayed_down(w);
}

static void slides_off_and_cannot_climb_what_is_not_standable(stage *s) {
    add_floor(s);
    fh_surface slick = plain_surface();
    slick.standable = false;
    set_surface(s, add_ramp(s, 0, 9, 20), slick);
    walker *w = add_walker(s, 2, 1, 0);
    run(s, 0.4);
    jump(s, w);
    assert_int_equal(w->seen.ground_ticks + count_of_event(w, FH_EVENT_JUMPED), 0);
    run(s, 1.5);
    assert_stands_at(w, 0);
    head(w, 0);
    run(s, 0.5);
    assert_rests(s, w);
    assert_stands_at(w, 0);
}

static void reports_the_material_of_each_triangle(stage *s) {
    const fh_vec3 corners[] = {{-1, 0, -9}, {-1, 0, 9}, {1, 0, 0}, {1, 0, -9}, {1, 0, 9},
                               {9, 0, 0},   {4, 0, -9}, {4, 0, 9}, {4, 9, 0}};
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = corners;
    def.vertex_count = COUNT_OF(corners);
    def.materials = (const uint16_t[]){7, 65535, 9};
    fh_shape_id shape;
    assert_ok(fh_shape_create_mesh(s->world, &def, &shape));
    add_shape(s, shape);
    fh_surface wood = plain_surface();
    wood.material = 3;
    set_surface(s, add_slab(s, -3, -1, -1, 0), wood);
    walker *w = add_walker(s, -2, 0, 0);
    assert_int_equal(w->state.ground.material, 3);
    head(w, 0);
    run(s, 0.4);
    assert_int_equal(w->state.ground.material, 7);
    run(s, 1);
    assert_int_equal(w->state.ground.triangle, 1);
    assert_int_equal(w->state.ground.material, 65535);
    assert_int_equal(move_result(s, w).contacts[0].material, 9);
}

#define COLUMNS 120
#define ROWS 40

/* Rolling ground with a pit from x = 20 to 22. */
static fh_shape_id create_field(const stage *s) {
    static float heights[ROWS][COLUMNS];
    static uint8_t holes[ROWS - 1][COLUMNS - 1];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int x = i % COLUMNS;
        int z = i / COLUMNS;
        heights[z][x] = 0.4F * sinf((float)x * 0.3F) * cosf((float)z * 0.4F);
        holes[z % (ROWS - 1)][x % (COLUMNS - 1)] = x >= 80 && x < 88;
    }
    fh_height_field_def def = {heights[0], COLUMNS, ROWS, 0.25F, 0.5F, holes[0], NULL};
    fh_shape_id shape;
    assert_ok(fh_shape_create_height_field(s->world, &def, &shape));
    return shape;
}

static void walks_a_height_field_as_it_does_the_same_mesh_and_falls_in_a_hole(stage *s) {
    static fh_triangle triangles[2 * ROWS * COLUMNS];
    fh_shape_id shapes[2] = {create_field(s)};
    fh_shape_info info;
    assert_ok(fh_shape_get_info(s->world, shapes[0], &info));
    assert_at_most((double)info.bytes / (ROWS * COLUMNS), 4.2);
    assert_ok(fh_shape_get_triangles(s->world, shapes[0], triangles, COUNT_OF(triangles)));
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = triangles;
    mesh.vertex_count = 3 * info.triangle_count;
    assert_ok(fh_shape_create_mesh(s->world, &mesh, &shapes[1]));
    for (uint32_t i = 0; i < 2; i++) {
        const part *ground = add_shape(s, shapes[i]);
        fh_collider_settings settings = part_settings(s, ground);
        fh_character_settings own = plain_settings();
        settings.layers = own.mover.layers = own.mover.mask = 1U << i;
        set_part_settings(s, ground, settings);
        head(add_walker_with(s, 1, 1, 3, own), 20);
    }
    const walker *w = s->walkers;
    run(s, 0.4);
    while (w->state.on_ground) {
        /* In the mesh, what is left of the hole is points, which can be stood on. */
        assert_near(w[0].at.y, w[1].at.y, w->at.x < 19.5 ? 0.002 : 1);
        tick(s);
    }
    assert_between(w->at.x, 20, 20.7);
    halt(s->walkers);
    run(s, 0.6);
    assert_at_most(w->at.y, -3);
}

static void rays_hit_a_height_field_where_they_hit_its_triangles(stage *s) {
    const part *field = add_shape(s, create_field(s));
    for (int i = 0; i < 100; i++) {
        int x = i + 5;
        int z = i % 30 + 5;
        fh_ray ray = fh_default_ray();
        ray.origin = stage_to_world(s, (fh_pos){x * 0.25 + 0.001, 5, z * 0.5 + 0.001});
        ray.path = vector_to_world(s, 0, -10, 0);
        fh_hit hit;
        bool over_hole = x >= 80 && x < 88;
        assert_int_equal(fh_world_cast_ray(s->world, &ray, NULL, &hit), over_hole ? FH_ERROR_NOT_FOUND : FH_OK);
        if (!over_hole) {
            assert_int_equal(hit.collider.index, field->id.index);
            assert_int_equal(hit.triangle / 2, z * (COLUMNS - 1) + x);
            assert_near(stage_from_world(s, hit.point).y, 0.4 * sin(x * 0.3) * cos(z * 0.4), 0.002);
        }
    }
}

static void is_thrown_by_a_flush_pad_that_it_crosses_within_a_tick(stage *s) {
    add_slab(s, -9, 1.13, -1, 0);
    add_slab(s, 1.33, 90, -1, 0);
    fh_surface pad = plain_surface();
    pad.launch.y = 12;
    set_surface(s, add_slab(s, 1.13, 1.33, -1, 0), pad);
    fh_character_settings settings = plain_settings();
    settings.walk.speed = 40;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    run(s, 1);
    assert_int_equal(count_of_event(w, FH_EVENT_LAUNCHED), 1);
    assert_near(w->seen.upper.y, 2.5, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(coasts_ten_times_as_far_on_moving_ice),
        WALK(rides_a_conveyor_up_a_slope_and_keeps_its_speed_in_a_jump),
        WALK(is_held_by_a_wall_on_a_conveyor_and_can_walk_against_it),
        WALK(passes_a_one_way_platform_from_below_and_the_side_and_drops_through),
        WALK(walks_one_way_ramps_and_stairs),
        WALK(is_lifted_by_a_one_way_platform_but_not_pressed),
        WALK(slides_off_and_cannot_climb_what_is_not_standable),
        WALK(reports_the_material_of_each_triangle),
        WALK(walks_a_height_field_as_it_does_the_same_mesh_and_falls_in_a_hole),
        WALK(rays_hit_a_height_field_where_they_hit_its_triangles),
        WALK(is_thrown_by_a_flush_pad_that_it_crosses_within_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
