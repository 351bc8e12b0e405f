#include "coupling.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace {

constexpr float FRICTION = 0.7F; // Bullet multiplies those of the two bodies.
// A body bears at most this many times its own mass. Bullet's solver lets a much greater load squeeze it out.
constexpr float MOST_LOAD_PER_MASS = 4;
constexpr float KNEE_HEIGHT = 0.35F; // m
constexpr float LEAST_SHOVE = 1e-3F; // m/s

void check(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        throw std::runtime_error(std::string(fh_result_name(result)) + ": " + fh_world_error(world));
    }
}

btVector3 to_bullet(fh_vec3 v) { return {v.x, v.y, v.z}; }
btVector3 to_bullet(fh_pos p) { return {btScalar(p.x), btScalar(p.y), btScalar(p.z)}; }
fh_vec3 to_vec3(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
fh_pos to_pos(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
fh_quat to_quat(const btQuaternion &q) { return {q.x(), q.y(), q.z(), q.w()}; }

body make_body(std::unique_ptr<btCollisionShape> shape, const btVector3 &center, float mass) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape.get());
    shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin(center);
    info.m_friction = FRICTION;
    return {std::move(shape), std::make_unique<btRigidBody>(info), {}};
}

// Null for scenery, and for an id of zeros.
btRigidBody *dynamic_body(const game &g, fh_collider_id collider) {
    fh_collider_settings settings;
    bool found = fh_collider_get_settings(g.world.get(), collider, &settings) == FH_OK;
    return found ? static_cast<btRigidBody *>(settings.user_data) : nullptr;
}

// ---- What the character does to the bodies ----

void bear_weight(const game &g, const fh_character_state &state, const fh_character_events &events) {
    btRigidBody *ground = dynamic_body(g, state.ground.collider);
    if (!ground) {
        return;
    }
    btVector3 point = to_bullet(state.ground.point);
    btVector3 arm = point - ground->getCenterOfMassPosition();
    float load = std::min(HERO_MASS, MOST_LOAD_PER_MASS * ground->getMass());
    ground->activate(); // A sleeping body does not move.
    // Not applyForce: Bullet's friction overlooks the torque of a force, and the crate would skate across the floor.
    ground->applyImpulse(g.physics.getGravity() * load * TICK, arm);
    if (events.flags & FH_EVENT_LANDED) {
        btVector3 down(0, -1, 0);
        float shared_mass = 1 / (1 / HERO_MASS + ground->computeImpulseDenominator(point, down));
        ground->applyImpulse(down * shared_mass * events.impact_speed, arm);
    }
}

void push(const game &g, const fh_contact &contact) {
    btRigidBody *rigid = dynamic_body(g, contact.collider);
    if (!rigid || contact.kind == FH_CONTACT_FLOOR || contact.closing_speed <= 0) {
        return;
    }
    btVector3 direction = -to_bullet(contact.normal);
    btVector3 point = to_bullet(contact.point);
    if (contact.kind == FH_CONTACT_WALL) {
        point.setY(rigid->getCenterOfMassPosition().y()); // Any higher, and a crate topples rather than slides.
    }
    float to_match_speed = contact.closing_speed / rigid->computeImpulseDenominator(point, direction);
    rigid->activate();
    rigid->applyImpulse(direction * std::min(to_match_speed, PUSH_FORCE * TICK),
                        point - rigid->getCenterOfMassPosition());
}

// ---- What the bodies do to the character ----

// It reaches from the knees to the crown, so it never touches the ground. Its top is flat, so things can rest there.
void add_proxy(game &g, const fh_mover_settings &mover) {
    btVector3 half(mover.radius, 0.5F, mover.radius); // 1 m tall, until it is scaled.
    g.proxy = make_body(std::make_unique<btCylinderShape>(half), {0, 0, 0}, HERO_MASS);
    g.proxy.rigid->setAngularFactor(0);
    g.proxy.rigid->setLinearFactor({1, 0, 1}); // No load presses it down.
    g.proxy.rigid->setActivationState(DISABLE_DEACTIVATION);
    g.physics.addRigidBody(g.proxy.rigid.get(), btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::DefaultFilter);
}

// Returns the velocity that it is given. That leaves out the walk, which `push` has already accounted for.
btVector3 place_proxy(const game &g, const fh_character_state &state) {
    g.proxy.shape->setLocalScaling({1, state.height - KNEE_HEIGHT, 1});
    btVector3 center = to_bullet(state.position) + btVector3(0, (KNEE_HEIGHT + state.height) / 2, 0);
    btVector3 velocity = to_bullet(state.ground.velocity) + to_bullet(state.knockback);
    velocity.setY(state.world_velocity.y);
    g.proxy.rigid->setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), center));
    g.proxy.rigid->setLinearVelocity(velocity);
    return velocity;
}

void step_physics(game &g, const fh_character_state &state) {
    btVector3 before = place_proxy(g, state);
    g.physics.stepSimulation(TICK, 0);
    btVector3 shove = g.proxy.rigid->getLinearVelocity() - before;
    if (shove.length() > LEAST_SHOVE) {
        check(fh_character_add_impulse(g.world.get(), g.hero, to_vec3(shove)), g.world.get());
    }
}

void move_colliders(const game &g) {
    for (const body &b : g.bodies) {
        if (!b.rigid->isStaticObject() && b.rigid->isActive()) {
            fh_pos position = to_pos(b.rigid->getCenterOfMassPosition());
            fh_quat rotation = to_quat(b.rigid->getOrientation());
            check(fh_collider_move(g.world.get(), b.collider, position, rotation), g.world.get());
        }
    }
}

} // namespace

std::unique_ptr<game> create_game(fh_pos feet) {
    auto g = std::make_unique<game>();
    fh_world *world = nullptr;
    check(fh_world_create(nullptr, &world), nullptr);
    g->world.reset(world);
    g->physics.setGravity({0, -9.81F, 0});
    fh_character_def def = fh_default_character_def();
    def.position = feet;
    check(fh_character_create(world, &def, &g->hero), world);
    add_proxy(*g, def.settings.mover);
    return g;
}

btRigidBody &add_box(game &g, const btVector3 &center, const btVector3 &size, float mass) {
    body b = make_body(std::make_unique<btBoxShape>(size / 2), center, mass);
    fh_box_def box = fh_default_box_def();
    box.size = to_vec3(size);
    fh_collider_def def = fh_default_collider_def();
    def.position = to_pos(center);
    def.fixed = mass == 0;
    def.settings.passive = mass > 0;
    def.settings.user_data = mass > 0 ? b.rigid.get() : nullptr;
    check(fh_shape_create_box(g.world.get(), &box, &def.shape), g.world.get());
    check(fh_collider_create(g.world.get(), &def, &b.collider), g.world.get());
    g.physics.addRigidBody(b.rigid.get());
    g.bodies.push_back(std::move(b));
    return *g.bodies.back().rigid;
}

void add_hinge(game &g, btRigidBody &rigid, const btVector3 &axis) {
    g.joints.push_back(std::make_unique<btHingeConstraint>(rigid, btVector3(0, 0, 0), axis));
    g.physics.addConstraint(g.joints.back().get());
}

fh_character_state hero_state(const game &g) {
    fh_character_state state;
    check(fh_character_get_state(g.world.get(), g.hero, &state), g.world.get());
    return state;
}

void step_game(game &g, const fh_character_input &input) {
    fh_world *world = g.world.get();
    fh_character_state state = hero_state(g);
    fh_character_events events;
    check(fh_character_get_events(world, g.hero, &events), world);
    bear_weight(g, state, events);
    for (uint32_t i = 0; i < events.contact_count; i++) {
        push(g, events.contacts[i]);
    }
    step_physics(g, state);
    move_colliders(g);
    check(fh_character_set_input(world, g.hero, &input), world);
    check(fh_world_step(world, TICK), world);
}
