// Jolt's CharacterVirtual, with ExtendedUpdate for stairs and for holding to the floor.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "contender.h"

#include <algorithm>
#include <vector>

namespace {

using JPH::CharacterVirtual, JPH::Vec3;

const fh_character_settings kUsual = fh_default_character_def().settings;

struct OneLayer : JPH::BroadPhaseLayerInterface {
    unsigned GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override { return JPH::BroadPhaseLayer(0); }
};

// Without this, an idle character slides down every slope.
struct HoldStill : JPH::CharacterContactListener {
    bool idle = false;
    void OnContactSolve(const CharacterVirtual *character, const JPH::BodyID &, const JPH::SubShapeID &, JPH::RVec3Arg,
                        JPH::Vec3Arg normal, JPH::Vec3Arg, const JPH::PhysicsMaterial *, JPH::Vec3Arg,
                        Vec3 &velocity) override {
        if (idle && !character->IsSlopeTooSteep(normal)) {
            velocity = Vec3::sZero();
        }
    }
};

struct Walker {
    JPH::Ref<CharacterVirtual> body;
    Vec3 start, wish = Vec3::sZero();
    bool jump = false, jump_was_held = false;
};

struct Entrant {
    OneLayer layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    JPH::ObjectLayerPairFilter any_pair;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImpl scratch{16 << 20};
    JPH::CharacterVsCharacterCollisionSimple crowd;
    HoldStill listener;
    std::vector<Walker> walkers;
    std::vector<JPH::BodyID> platforms;
    const platform_pose *poses = nullptr;
    double kill_height = 0;
};

Vec3 vec(fh_vec3 v) { return Vec3(v.x, v.y, v.z); }
Vec3 vec(fh_pos p) { return Vec3(float(p.x), float(p.y), float(p.z)); }
JPH::Quat quat(fh_quat q) { return JPH::Quat(q.x, q.y, q.z, q.w); }

void add_platforms(Entrant &self, const contest &rules) {
    JPH::Ref<JPH::Shape> box = new JPH::BoxShape(vec(fh_vec3 BENCH_PLATFORM_SIZE) / 2);
    self.poses = rules.platforms;
    for (uint32_t i = 0; self.poses && i < rules.walker_count; i++) {
        JPH::BodyCreationSettings body(box, vec(self.poses[i].position), quat(self.poses[i].rotation),
                                       JPH::EMotionType::Kinematic, 0);
        self.platforms.push_back(self.system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate));
    }
}

// The platforms are put in place with their velocities, so that Jolt is spared a whole update of its physics.
void begin_tick(void *context) {
    Entrant &self = *static_cast<Entrant *>(context);
    self.poses += self.platforms.size();
    for (size_t i = 0; i < self.platforms.size(); i++) {
        const platform_pose &next = self.poses[i];
        self.system.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
            self.platforms[i], vec(next.position), quat(next.rotation), vec(next.velocity), Vec3(0, next.spin, 0));
    }
}

void *create(const contest *rules) {
    auto *self = new Entrant;
    self->system.Init(rules->walker_count + 1, 0, 16, 16, self->layers, self->any_tree, self->any_pair);
    self->kill_height = rules->ground->lowest - BENCH_KILL_DEPTH;
    JPH::TriangleList triangles;
    for (uint32_t i = 0; i < rules->ground->triangle_count; i++) {
        const fh_vec3 *c = rules->ground->triangles[i].corners;
        triangles.emplace_back(vec(c[0]), vec(c[1]), vec(c[2]));
    }
    JPH::BodyCreationSettings ground(JPH::MeshShapeSettings(triangles).Create().Get(), JPH::RVec3::sZero(),
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    self->system.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
    add_platforms(*self, *rules);
    self->system.OptimizeBroadPhase();

    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(kUsual.mover.height / 2 - kUsual.mover.radius, kUsual.mover.radius);
    settings.mShapeOffset = Vec3(0, kUsual.mover.height / 2, 0);
    settings.mMaxSlopeAngle = kUsual.mover.max_slope;
    settings.mSupportingVolume = JPH::Plane(Vec3::sAxisY(), -kUsual.mover.radius);
    for (uint32_t i = 0; i < rules->walker_count; i++) {
        Vec3 start = vec(rules->spawns[i]);
        auto *body = new CharacterVirtual(&settings, start, JPH::Quat::sIdentity(), &self->system);
        body->SetListener(&self->listener);
        if (rules->crowd) {
            self->crowd.Add(body);
            body->SetCharacterVsCharacterCollision(&self->crowd);
        }
        self->walkers.push_back({body, start});
    }
    return self;
}

void steer(void *context, uint32_t index, float x, float z, bool jump) {
    Walker &walker = static_cast<Entrant *>(context)->walkers[index];
    walker.wish = Vec3(x, 0, z) * BENCH_SPEED;
    walker.jump = jump;
}

void step(void *context, uint32_t index) {
    Entrant &self = *static_cast<Entrant *>(context);
    Walker &walker = self.walkers[index];
    CharacterVirtual &body = *walker.body;
    float gravity = kUsual.air.gravity;
    float rise = body.GetLinearVelocity().GetY();
    bool standing = body.GetGroundState() == CharacterVirtual::EGroundState::OnGround && rise < 0.1F;
    bool jumps = standing && walker.jump && !walker.jump_was_held;
    walker.jump_was_held = walker.jump;
    rise = jumps ? BENCH_JUMP_SPEED + gravity * BENCH_DT / 2 : standing ? 0 : rise;
    rise = std::max(rise - gravity * BENCH_DT, -kUsual.air.max_fall_speed);
    Vec3 carried = Vec3::sZero();
    if (standing && !self.platforms.empty()) {
        // A rising platform lifts its rider by its contact, and the stick to the floor follows a sinking one.
        body.UpdateGroundVelocity();
        carried = body.GetGroundVelocity() * Vec3(1, 0, 1);
    }
    self.listener.idle = standing && !jumps && walker.wish.IsNearZero() && self.platforms.empty();
    body.SetLinearVelocity(walker.wish + carried + Vec3(0, rise, 0));
    CharacterVirtual::ExtendedUpdateSettings extras;
    extras.mStickToFloorStepDown = Vec3(0, -kUsual.mover.snap_distance, 0);
    extras.mWalkStairsStepUp = Vec3(0, kUsual.mover.step_height, 0);
    float before = body.GetPosition().GetY();
    body.ExtendedUpdate(BENCH_DT, Vec3(0, -gravity, 0), extras, {}, {}, {}, {}, self.scratch);
    float after = body.GetPosition().GetY();
    bool met_ceiling = !standing && rise > 0 && after - before < 0.25F * rise * BENCH_DT;
    if (met_ceiling || after < self.kill_height) {
        body.SetLinearVelocity(Vec3::sZero());
    }
    if (after < self.kill_height) {
        body.SetPosition(walker.start);
    }
}

void tick(void *context) {
    begin_tick(context);
    for (uint32_t i = 0; i < static_cast<Entrant *>(context)->walkers.size(); i++) {
        step(context, i);
    }
}

fh_pos position(void *context, uint32_t index) {
    Vec3 at = static_cast<Entrant *>(context)->walkers[index].body->GetPosition();
    return {at.GetX(), at.GetY(), at.GetZ()};
}

} // namespace

const contender *jolt_contender(void) {
    static const contender functions = {
        create, steer, tick, begin_tick, step, position, [](void *self) { delete static_cast<Entrant *>(self); }};
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return &functions;
}
