/* Lag compensation. The first player shoots straight down at what it draws, and sends the spot with its input. */
#include "playing.h"

#define ABOVE 5.0 /* m */

typedef struct score {
    uint32_t shots, hits, plain_hits;
    double furthest_off;
} score;

static void aim(match *m, fh_pos spot) {
    memcpy(m->seats[0].data, &spot, sizeof spot);
    m->seats[0].data_size = sizeof spot;
}

static bool take_shot(const match *m, fh_pos *spot, fh_ray *ray) {
    fh_player_state p = player_of(m, 0);
    memcpy(spot, p.data, sizeof *spot);
    *ray = (fh_ray){.origin = {spot->x, spot->y + ABOVE, spot->z}, .path = {0, -2 * (float)ABOVE, 0}};
    return p.data_size > 0;
}

/* A ray that is off the top of the head by a small distance meets a normal that leans by that over the radius. */
static void judge_headshot(const match *m, score *s) {
    fh_pos spot;
    fh_ray ray;
    if (!take_shot(m, &spot, &ray)) {
        return;
    }
    uint64_t hash = fh_world_hash(m->world);
    fh_hit hit;
    s->shots++;
    s->plain_hits += fh_world_cast_ray(m->world, &ray, NULL, &hit) == FH_OK && hit.mover.generation;
    if (fh_server_cast_ray(m->server, 0, &ray, NULL, &hit) == FH_OK && hit.mover.generation) {
        s->hits++;
        s->furthest_off = fmax(s->furthest_off, 0.3 * hypot((double)hit.normal.x, (double)hit.normal.z));
        s->furthest_off = fmax(s->furthest_off, fabs(hit.point.y - spot.y - 1.8));
        fh_hit other;
        assert_ok(fh_server_cast_sphere(m->server, 0, &(fh_sphere){ray.origin, 0.1F}, ray.path, NULL, &other));
        assert_near((double)other.distance, (double)hit.distance - 0.1, 0.05);
        assert_ok(fh_server_cast_capsule(m->server, 0, &(fh_capsule){ray.origin, {0, 1, 0}, 0.1F, 1}, ray.path, NULL,
                                         &other));
        assert_near((double)other.distance, (double)hit.distance, 0.05);
        fh_filter filter = fh_default_filter();
        filter.ignored_mover = hit.mover;
        assert_true(fh_server_cast_ray(m->server, 0, &ray, &filter, &other) != FH_OK || !other.mover.generation);
    }
    assert_true(hash == fh_world_hash(m->world));
}

static score shoot_at_runner(const match_def *def, fh_pos shooter, fh_pos runner) {
    match *m = begin_with(def);
    put(m, 1, shooter);
    put(m, 2, runner);
    match_play(m, SECOND);
    score s = {0};
    for (uint32_t tick = 0; tick < 6 * SECOND; tick++) {
        m->seats[1].input = (fh_character_input){.move.x = tick / 50 % 2 ? -1 : 1, .jump = tick % 100 == 20};
        aim(m, pose_in(m, 0, 2).position);
        match_play(m, 1);
        judge_headshot(m, &s);
    }
    match_destroy(m);
    assert_at_least(s.shots, 5 * SECOND);
    return s;
}

static void a_shot_meets_a_distant_runner_where_it_was_drawn(void **state) {
    (void)state;
    match_def def = match_default_def(2, (link_def){.round_trip = 0.15, .jitter = 0.02}, 1);
    const fh_pos runners[] = {{-2, 0, -5.5}, {0, 20.1, 100}};
    for (uint32_t i = 0; i < COUNT_OF(runners); i++) {
        score s = shoot_at_runner(&def, (fh_pos){0, 0, 5.5}, runners[i]);
        assert_int_equal(s.hits, s.shots);
        assert_at_most(s.furthest_off, 0.01);
        assert_at_most(s.plain_hits, 0.5 * s.shots);
    }
}

static void with_no_near_distance_a_near_runner_is_met_as_exactly(void **state) {
    (void)state;
    match_def def = match_default_def(2, CLEAN_LINK, 1);
    def.server.near_distance = 0;
    score s = shoot_at_runner(&def, (fh_pos){0, 0, 1}, (fh_pos){-1.5, 0, 0});
    assert_int_equal(s.hits, s.shots);
    assert_at_most(s.furthest_off, 0.01);
}

static void a_shot_meets_a_lift_where_it_was_drawn_and_nothing_that_its_client_lacks(void **state) {
    (void)state;
    match *m = begin(2, LOSSY_LINK);
    assert_ok(fh_server_set_relevant(m->server, 0, (uint64_t[]){1}, 1));
    put(m, 1, (fh_pos){3, 2.2, 3});
    put(m, 2, (fh_pos){3, 2.2, 3.7});
    match_play(m, SECOND);
    uint32_t shots = 0;
    for (uint32_t tick = 0; tick < 4 * SECOND; tick++) {
        fh_pos spot = collider_pose_in(m, 0, ARENA_LIFT).position;
        spot.z += tick % 2 ? 0.7 : 0;
        aim(m, spot);
        match_play(m, 1);
        fh_ray ray;
        fh_hit hit;
        if (take_shot(m, &spot, &ray)) {
            assert_ok(fh_server_cast_ray(m->server, 0, &ray, NULL, &hit));
            assert_near(hit.point.y, spot.y + 1.5, 0.001);
            shots++;
        }
    }
    assert_at_least(shots, 3 * SECOND);
    fh_hit hit;
    assert_int_equal(fh_server_cast_ray(m->server, 9, &(fh_ray){.path.y = -1}, NULL, &hit), FH_ERROR_NOT_FOUND);
    assert_int_equal(fh_server_cast_ray(m->server, 0, &(fh_ray){.path.y = NAN}, NULL, &hit), FH_ERROR_INVALID);
    match_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_meets_a_distant_runner_where_it_was_drawn),
        cmocka_unit_test(with_no_near_distance_a_near_runner_is_met_as_exactly),
        cmocka_unit_test(a_shot_meets_a_lift_where_it_was_drawn_and_nothing_that_its_client_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
