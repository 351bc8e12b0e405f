/** `KinematicCharacterController`, with its steps and its snap to the ground. The world itself is never stepped in a tick. */
import * as Rapier from "@dimforge/rapier3d-compat";
import * as rules from "./contender.js";

await Rapier.init();
const GAP = 0.01; // m
const NARROWEST_TREAD = 0.1; // m

export const rapier: rules.Contender = ({ vertices, indices, spawns }) => {
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  world.createCollider(Rapier.ColliderDesc.trimesh(vertices, indices));
  world.step();

  // As they come after that step, the broad phase never holds them, and they pass through each other at no cost.
  const capsule = Rapier.ColliderDesc.capsule(rules.HEIGHT / 2 - rules.RADIUS, rules.RADIUS);
  const walkers = Array.from({ length: spawns.length / 3 }, (_, i) => {
    const center = { x: spawns[3 * i], y: spawns[3 * i + 1] + rules.HEIGHT / 2, z: spawns[3 * i + 2] };
    const collider = world.createCollider(capsule.setTranslation(center.x, center.y, center.z));
    return { collider, center, rise: 0, standing: false };
  });
  const controller = world.createCharacterController(GAP);
  controller.setMaxSlopeClimbAngle(rules.MAX_SLOPE);
  controller.setMinSlopeSlideAngle(rules.MAX_SLOPE);
  controller.enableAutostep(rules.STEP_HEIGHT, NARROWEST_TREAD, false);
  controller.enableSnapToGround(rules.SNAP_DISTANCE);
  const wanted = { x: 0, y: 0, z: 0 };

  return {
    tick({ move, jump }, positions) {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        if (walker.standing && walker.rise <= 0) walker.rise = jump[i] * rules.JUMP_SPEED;
        walker.rise -= rules.GRAVITY * rules.DT;
        wanted.x = move[3 * i] * rules.SPEED * rules.DT;
        wanted.y = walker.rise * rules.DT;
        wanted.z = move[3 * i + 2] * rules.SPEED * rules.DT;
        controller.computeColliderMovement(walker.collider, wanted);
        const moved = controller.computedMovement();
        walker.standing = controller.computedGrounded();
        positions[3 * i] = walker.center.x += moved.x;
        positions[3 * i + 1] = (walker.center.y += moved.y) - rules.HEIGHT / 2;
        positions[3 * i + 2] = walker.center.z += moved.z;
        walker.collider.setTranslation(walker.center);
      }
    },
    dispose: () => world.free(),
  };
};
