#include "masonry.h"

#include "chance.h"

#define WALL_BACK_X 6

uint64_t seed_of(const stage *s, int round) { return (uint64_t)s->variant.yaw_degrees * 1000 + (uint64_t)round + 1; }

double draw(uint64_t *seed, double low, double high) { return (double)random_between(seed, (float)low, (float)high); }

void begin_again(stage *s) {
    fh_world_destroy(s->world);
    *s = (stage){.variant = s->variant, .rotation = s->rotation};
    assert_ok(fh_world_create(NULL, &s->world));
    add_floor(s);
}

void add_masonry(stage *s, masonry wall, uint64_t *seed) {
    for (int course = 0; course < wall.courses; course++) {
        double bottom = wall.height * course / wall.courses;
        double top = wall.height * (course + 1) / wall.courses;
        for (double z = wall.from_z; z < wall.to_z;) {
            double end = z + draw(seed, 0.7, 2);
            double face = WALL_X + draw(seed, 0, UNEVENNESS);
            double extra = course + 1 == wall.courses ? draw(seed, 0, UNEVENNESS) : 0;
            add_box(s, face, WALL_BACK_X, bottom, top + extra, z, end);
            z = end + fmax(draw(seed, -UNEVENNESS, UNEVENNESS), 0);
        }
    }
}

void set_wall_moving(stage *s, fh_pos velocity) {
    s->tick = 0;
    s->time = 0;
    for (int i = 1; i < s->part_count; i++) {
        s->parts[i].velocity = velocity;
    }
}

void run_until(stage *s, const walker *w, fh_animation animation) {
    for (double start = s->time; w->state.animation != animation; tick(s)) {
        assert_at_most(s->time - start, 3);
    }
}

double run_in(stage *s, const walker *w, fh_animation animation, double seconds) {
    long ticks = lround(seconds * s->variant.rate);
    for (long i = 0; i < ticks; i++) {
        tick(s);
        assert_int_equal(w->state.animation, animation);
    }
    return (double)ticks / s->variant.rate;
}
