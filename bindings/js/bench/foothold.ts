import { World } from "foothold";
import * as rules from "./contender.js";

export const foothold: rules.Contender = ({ vertices, indices, spawns }) => {
  const world = new World();
  world.createCollider({ shape: world.createMesh({ vertices, indices }), fixed: true });
  const settings = {
    mover: {
      radius: rules.RADIUS,
      height: rules.HEIGHT,
      maxSlope: rules.MAX_SLOPE,
      stepHeight: rules.STEP_HEIGHT,
      snapDistance: rules.SNAP_DISTANCE,
      collideMovers: false,
    },
    walk: { speed: rules.SPEED, responseTime: 0, slopeDrag: 0 },
    air: { gravity: rules.GRAVITY, responseTime: 0 },
    jump: { speed: rules.JUMP_SPEED, coyoteTime: 0, bufferTime: 0 },
  };
  const crowd = Array.from({ length: spawns.length / 3 }, (_, i) =>
    world.createCharacter({ position: spawns.subarray(3 * i, 3 * i + 3), settings }),
  );
  return {
    tick(orders, position) {
      world.setInputs(crowd, orders);
      world.step(rules.DT);
      world.getStates(crowd, { position });
    },
    dispose: () => world.dispose(),
  };
};
