/* The survey, drawn over the level in the real window. */
#include "rig.h"

#define MOST_FRAMES 100000

static const char ISLAND[] = "[object floor]\nposition = 0 -0.5 0\nscale = 5 1 5\ncolor = 0.2 0.2 0.2\n"
                             "[character player]\n[check]\njump = no\n";

static void it_is_drawn_and_takes_the_player_to_a_finding(void **state) {
    (void)state;
    static struct picture plain;
    static struct picture surveyed;
    struct play *play = rig_open(ISLAND, (struct session){0});
    rig_send("key p");
    rig_frames(2);
    rig_take_picture(&plain);
    rig_send("key F5");
    for (int i = 0; i < MOST_FRAMES && tour_result(&play->tour, &play->game) == NULL; i++) {
        rig_frames(1);
    }
    expect_contains(play->tour.status, "1 to mend");
    play->tour.status[0] = '\0';
    rig_take_picture(&surveyed);
    assert_true(count_changed(&plain, &surveyed) > 100);

    rig_send("key F6");
    rig_frames(1);
    expect_contains(play->tour.status, "1 of 1, fall");
    fh_pos at = rig_player().position;
    fh_pos fall = play->game.check->findings.items[0].position;
    expect_near(hypot(at.x - fall.x, at.z - fall.z), 1.1, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {RIG_TEST(it_is_drawn_and_takes_the_player_to_a_finding)};
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
