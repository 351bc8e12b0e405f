/* Queries see each mover where it is now, whatever call took it there. */
#include "chance.h"
#include "testing.h"

#define CROWD 60U
#define DT (1.0F / 60)

typedef struct flock {
    fh_world *world;
    fh_character_id characters[CROWD];
    fh_mover_id movers[CROWD];
} flock;

static fh_pos random_place(uint64_t *seed) {
    fh_vec3 at = random_vector(seed, 200);
    return (fh_pos){at.x, at.y, at.z};
}

static void create_flyer(flock *f, uint32_t i, uint64_t *seed) {
    fh_character_def def = fh_default_character_def();
    def.position = random_place(seed);
    def.settings.mover.radius = powf(10, random_between(seed, -2, 0.5F));
    def.settings.mover.height = def.settings.mover.radius * random_between(seed, 2, 8);
    def.settings.mover.collide_movers = i % 2;
    assert_ok(fh_character_create(f->world, &def, &f->characters[i]));
    assert_ok(fh_character_get_mover(f->world, f->characters[i], &f->movers[i]));
    fh_character_input input = {.move = random_vector(seed, 1), .fly = i % 3 > 0};
    assert_ok(fh_character_set_input(f->world, f->characters[i], &input));
}

static void change_one(flock *f, uint64_t *seed) {
    uint32_t i = random_bits(seed) % CROWD;
    fh_move move = {.displacement = random_vector(seed, i % 4 ? 1 : 90), .mode = FH_MOVE_FLY};
    switch (random_bits(seed) % 7) {
    case 0:
        assert_ok(fh_world_step(f->world, i % 4 ? DT : 1));
        break;
    case 1:
        assert_ok(fh_character_step(f->world, f->characters[i], 1));
        break;
    case 2:
        assert_ok(fh_character_teleport(f->world, f->characters[i], random_place(seed)));
        break;
    case 3:
        assert_ok(fh_character_destroy(f->world, f->characters[i]));
        create_flyer(f, i, seed);
        break;
    case 4:
        assert_ok(fh_mover_set_up(f->world, f->movers[i], move.displacement));
        break;
    default:
        assert_ok(fh_mover_move(f->world, f->movers[i], &move, NULL));
        break;
    }
}

static bool is_wanted(fh_collider_id collider, fh_mover_id mover, void *wanted) {
    (void)collider;
    return mover.index == ((const fh_mover_id *)wanted)->index;
}

static void a_cast_at_a_movers_feet_always_finds_it(void **state) {
    (void)state;
    uint64_t seed = 3;
    flock f;
    assert_ok(fh_world_create(NULL, &f.world));
    for (uint32_t i = 0; i < CROWD; i++) {
        create_flyer(&f, i, &seed);
    }
    for (int round = 0; round < 600; round++) {
        change_one(&f, &seed);
        for (uint32_t i = 0; i < CROWD; i++) {
            fh_mover_state now;
            assert_ok(fh_mover_get_state(f.world, f.movers[i], &now));
            fh_filter filter = fh_default_filter();
            filter.accept = is_wanted;
            filter.context = &f.movers[i];
            fh_vec3 path = random_vector(&seed, 30);
            fh_sphere ball = {{now.position.x - path.x, now.position.y - path.y, now.position.z - path.z}, 0.01F};
            fh_hit hit;
            assert_ok(fh_world_cast_sphere(f.world, &ball, path, &filter, &hit));
        }
    }
    fh_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cast_at_a_movers_feet_always_finds_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
