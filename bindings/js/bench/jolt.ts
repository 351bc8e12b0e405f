/** `CharacterVirtual` with `ExtendedUpdate`, so that it too climbs stairs and holds to the ground. */
import loadJolt from "jolt-physics";
import * as rules from "./contender.js";

const Jolt = await loadJolt();
const LAYER = 0;
const RESTING_RISE = 0.1; // m/s

function createInterface(): InstanceType<typeof Jolt.JoltInterface> {
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(LAYER, LAYER);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(LAYER, new Jolt.BroadPhaseLayer(0));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

function createGround({ vertices, indices }: rules.Level): InstanceType<typeof Jolt.BodyCreationSettings> {
  const triangles = new Jolt.TriangleList();
  triangles.resize(indices.length / 3);
  indices.forEach((vertex, i) => {
    const corner = triangles.at(Math.floor(i / 3)).get_mV(i % 3);
    [corner.x, corner.y, corner.z] = vertices.subarray(3 * vertex, 3 * vertex + 3);
  });
  const shape = new Jolt.MeshShapeSettings(triangles).Create().Get();
  Jolt.destroy(triangles);
  const [origin, upright] = [new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1)];
  return new Jolt.BodyCreationSettings(shape, origin, upright, Jolt.EMotionType_Static, LAYER);
}

export const jolt: rules.Contender = (level) => {
  const engine = createInterface();
  const system = engine.GetPhysicsSystem();
  system.GetBodyInterface().CreateAndAddBody(createGround(level), Jolt.EActivation_DontActivate);
  system.OptimizeBroadPhase();

  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(rules.HEIGHT / 2 - rules.RADIUS, rules.RADIUS);
  settings.mShapeOffset = new Jolt.Vec3(0, rules.HEIGHT / 2, 0);
  settings.mMaxSlopeAngle = rules.MAX_SLOPE;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -rules.RADIUS);
  const walkers = Array.from({ length: level.spawns.length / 3 }, (_, i) => {
    const [x, y, z] = level.spawns.subarray(3 * i);
    return new Jolt.CharacterVirtual(settings, new Jolt.RVec3(x, y, z), new Jolt.Quat(0, 0, 0, 1), system);
  });
  const extras = new Jolt.ExtendedUpdateSettings();
  extras.mStickToFloorStepDown = new Jolt.Vec3(0, -rules.SNAP_DISTANCE, 0);
  extras.mWalkStairsStepUp = new Jolt.Vec3(0, rules.STEP_HEIGHT, 0);
  const trees = new Jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), LAYER);
  const layers = new Jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), LAYER);
  const [bodies, shapes, scratch] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), engine.GetTempAllocator()];
  const [gravity, velocity] = [new Jolt.Vec3(0, -rules.GRAVITY, 0), new Jolt.Vec3(0, 0, 0)];
  const rises = new Float64Array(walkers.length);

  return {
    tick({ move, jump }, positions) {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        if (walker.GetGroundState() === Jolt.EGroundState_OnGround && rises[i] < RESTING_RISE) {
          rises[i] = jump[i] * rules.JUMP_SPEED;
        }
        rises[i] -= rules.GRAVITY * rules.DT;
        velocity.Set(move[3 * i] * rules.SPEED, rises[i], move[3 * i + 2] * rules.SPEED);
        walker.SetLinearVelocity(velocity);
        walker.ExtendedUpdate(rules.DT, gravity, extras, trees, layers, bodies, shapes, scratch);
        const feet = walker.GetPosition();
        positions[3 * i] = feet.GetX();
        positions[3 * i + 1] = feet.GetY();
        positions[3 * i + 2] = feet.GetZ();
      }
    },
    dispose() {
      for (const owned of [...walkers, engine]) Jolt.destroy(owned);
    },
  };
};
