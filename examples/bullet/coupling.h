// One character among Bullet's rigid bodies. Bullet moves the bodies, foothold moves the character, and each is told
// what the other did. docs/physics.md explains it.
#ifndef EXAMPLE_BULLET_COUPLING_H
#define EXAMPLE_BULLET_COUPLING_H

#include <btBulletDynamicsCommon.h>
#include <foothold/foothold.h>

#include <memory>
#include <vector>

constexpr float TICK = 1.0F / 60; // s
constexpr float HERO_MASS = 80;   // kg
constexpr float PUSH_FORCE = 400; // N

// A box that both libraries know. Its collider's user_data points at its rigid body.
struct body {
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> rigid;
    fh_collider_id collider;
};

// Bullet's world comes last, because it must be destroyed before what is in it.
struct game {
    std::unique_ptr<fh_world, void (*)(fh_world *)> world{nullptr, fh_world_destroy};
    fh_character_id hero{};
    body proxy{}; // The hero, as Bullet sees it.
    std::vector<body> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broad_phase, &solver, &configuration};
};

// These throw std::runtime_error if foothold refuses a call.
std::unique_ptr<game> create_game(fh_pos feet);
// A mass of zero makes scenery.
btRigidBody &add_box(game &g, const btVector3 &center, const btVector3 &size, float mass);
void add_hinge(game &g, btRigidBody &rigid, const btVector3 &axis);
void step_game(game &g, const fh_character_input &input);
fh_character_state hero_state(const game &g);

#endif
