// Plays scenes of a character among Bullet's bodies, prints what it measures, and fails if a figure is wrong.
#include "../figures.h"
#include "coupling.h"

#include <algorithm>
#include <cmath>
#include <exception>

namespace {

constexpr double AT_REST = 0.01; // m, or m/s
constexpr double GAP = 0.02;     // m. What the two libraries' margins may leave between things that touch.

// The worst that happened to the hero.
struct ordeal {
    int crushed_ticks = 0;
    int air_ticks = 0;
    double top_speed = 0;
};

std::unique_ptr<game> create_yard(fh_pos feet) {
    auto g = create_game(feet);
    add_box(*g, {0, -1, 0}, {60, 2, 60}, 0);
    return g;
}

ordeal play(game &g, float seconds, float move_x = 0, bool jump = false, bool crouch = false) {
    fh_character_input input = fh_default_character_input();
    input.move.x = move_x;
    input.jump = jump;
    input.crouch = crouch;
    ordeal seen;
    for (long tick = 0; tick < std::lround(seconds / TICK); tick++) {
        step_game(g, input);
        fh_character_state state = hero_state(g);
        fh_vec3 v = state.world_velocity;
        seen.crushed_ticks += state.crushed;
        seen.air_ticks += !state.on_ground;
        seen.top_speed = std::max<double>(seen.top_speed, btVector3(v.x, v.y, v.z).length());
    }
    return seen;
}

// Of its +X end above the level.
double tilt(const btRigidBody &rigid) {
    return fh_degrees(std::asin(rigid.getWorldTransform().getBasis().getColumn(0).y()));
}

// How far a crate goes in three seconds of walking into it.
double pushed_distance(float mass) {
    auto g = create_yard({0, 0, 0});
    btRigidBody &crate = add_box(*g, {1, 0.5F, 0}, {1, 1, 1}, mass);
    play(*g, 3); // It falls asleep.
    play(*g, 3, 1);
    return crate.getCenterOfMassPosition().x() - 1;
}

int push_crates() {
    int wrong = expect("A 20 kg crate, pushed for 3 s, goes", pushed_distance(20), "m", 8, 11.3);
    wrong += expect("A 60 kg crate goes", pushed_distance(60), "m", 5, 9);
    wrong += expect("A 200 kg crate goes", pushed_distance(200), "m", -AT_REST, AT_REST);

    auto g = create_yard({0, 0, 0});
    btRigidBody &crate = add_box(*g, {1, 0.5F, 0}, {1, 1, 1}, 20);
    add_box(*g, {4.5F, 2, 0}, {1, 4, 20}, 0);
    play(*g, 4, 1);
    return wrong + expect("A crate that is pushed against a wall sinks in by",
                          crate.getCenterOfMassPosition().x() - 3.5, "m", -GAP, GAP);
}

int stand_on_crates() {
    auto g = create_yard({0, 0, 0});
    btRigidBody &crate = add_box(*g, {2, 0.5F, 0}, {1, 1, 1}, 20);
    play(*g, 0.5F, 1, true);
    play(*g, 1);
    ordeal standing = play(*g, 3);
    int wrong = expect("After a jump onto a 1 m crate, it stands at", hero_state(*g).position.y, "m", 1 - GAP, 1 + GAP);
    wrong += expect("  and shakes at", standing.top_speed, "m/s", 0, AT_REST);
    wrong += expect("  and in a crouch at", play(*g, 1, 0, false, true).top_speed, "m/s", 0, AT_REST);

    double before = hero_state(*g).position.x - crate.getCenterOfMassPosition().x();
    double start = hero_state(*g).position.x;
    for (int tick = 0; tick < 120; tick++) {
        crate.setLinearVelocity({1, crate.getLinearVelocity().y(), 0});
        play(*g, TICK);
    }
    double end = hero_state(*g).position.x;
    wrong += expect("  The crate is dragged, and carries it", end - start, "m", 1, 2);
    wrong += expect("  while it slips by", end - crate.getCenterOfMassPosition().x() - before, "m", -GAP, GAP);

    g = create_yard({0.1, 1, 0});
    add_box(*g, {0, 0.25F, 0}, {0.5F, 0.5F, 0.5F}, 1);
    play(*g, 4);
    return wrong + expect("On a 1 kg box of 0.5 m, it stands at", hero_state(*g).position.y, "m", 0.5 - GAP, 0.5 + GAP);
}

// A plank of 6 m on a hinge 0.7 m up. An end meets the floor at 12.5 degrees.
int ride_the_see_saw() {
    auto g = create_yard({0, 0.76, 0});
    btRigidBody &plank = add_box(*g, {0, 0.7F, 0}, {6, 0.1F, 1.5F}, 40);
    add_hinge(*g, plank, {0, 0, 1});
    play(*g, 3);
    int wrong = expect("With the hero over its hinge, a see-saw tilts", tilt(plank), "degrees", -0.5, 0.5);
    ordeal out = play(*g, 1, 0.5F);
    ordeal right = play(*g, 2);
    wrong += expect("  with the hero to the right", tilt(plank), "degrees", -13, -12);
    ordeal back = play(*g, 2.2F, -0.5F);
    ordeal left = play(*g, 2);
    wrong += expect("  and to the left", tilt(plank), "degrees", 12, 13);
    int air_ticks = out.air_ticks + right.air_ticks + back.air_ticks + left.air_ticks;
    return wrong + expect("  The hero is off the plank for", air_ticks, "ticks", 0, 0);
}

int carry_a_crate() {
    auto g = create_yard({0, 0, 0});
    btRigidBody &crate = add_box(*g, {0.05F, 3.5F, 0}, {1, 1, 1}, 20);
    ordeal seen = play(*g, 4);
    int wrong = expect("A crate dropped on a head at 1.8 m rests at", crate.getCenterOfMassPosition().y() - 0.5, "m",
                       1.8 - GAP, 1.8 + GAP);
    wrong += expect("  at a speed of", crate.getLinearVelocity().length(), "m/s", 0, AT_REST);
    wrong += expect("  The hero is crushed for", seen.crushed_ticks, "ticks", 0, 0);
    fh_pos feet = hero_state(*g).position;
    wrong += expect("  is moved by", std::hypot(feet.x, feet.y, feet.z), "m", 0, GAP);
    play(*g, 2, 1);
    return wrong + expect("  and in 2 s walks away by", hero_state(*g).position.x, "m", 6.2, 7.1);
}

// How far the hero is moved by a box that hits its chest at 8 m/s.
double shoved_distance(float mass) {
    auto g = create_yard({0, 0, 0});
    add_box(*g, {-1.5F, 1.2F, 0}, {0.6F, 0.6F, 0.6F}, mass).setLinearVelocity({8, 0, 0});
    play(*g, 3);
    return hero_state(*g).position.x;
}

int take_hits() {
    int wrong = expect("A 2 kg box at 8 m/s moves the hero by", shoved_distance(2), "m", 0, 0.1);
    return wrong + expect("A 200 kg box moves it by", shoved_distance(200), "m", 1, 5);
}

} // namespace

int main() {
    try {
        int wrong = 0;
        for (auto scene : {push_crates, stand_on_crates, ride_the_see_saw, carry_a_crate, take_hits}) {
            wrong += scene();
        }
        printf("%d figures are wrong\n", wrong);
        return wrong == 0 ? 0 : 1;
    } catch (const std::exception &error) {
        (void)fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
