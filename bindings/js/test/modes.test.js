import assert from "node:assert/strict";
import { test } from "node:test";
import { DT, addBox, near, refuses, run, stage } from "./stage.js";

/** Thrusts while its button is down and it has fuel. The first axis is the throttle. */
class Jetpack {
  key = 5;
  stateLength = 2;
  speed = 3;

  begins(step) {
    return step.input.buttons === 1 && step.state[0] > 0;
  }

  move(step, motion) {
    step.state[0] -= step.dt;
    step.state[1] = step.settings.walk.speed;
    motion.kind = "free";
    motion.velocity = [0, this.speed * step.input.axes[0], 0];
    motion.animation = "custom7";
  }
}

test("a mode moves each character by its own state, and rolls back", () => {
  const { world, hero } = stage({ settings: { walk: { speed: 7 } } });
  const grounded = world.createCharacter({ position: [5, 0, 0] });
  world.addMode(new Jetpack());
  hero.setModeState(5, [1, 0]);
  world.setInputs([hero, grounded], { buttons: new Uint8Array([1, 1]), axes: new Float32Array(8).fill(0.5) });
  run(world, 0.5);
  near(hero.state.position.y, 0.75, 0.01);
  assert.deepEqual([hero.state.locomotion, hero.state.mode, hero.state.animation], ["custom", 5, "custom7"]);
  near(hero.getModeState(5), [0.5, 7]);
  assert.ok(grounded.state.onGround);

  const snapshot = world.save();
  run(world, 2);
  const hash = world.hash();
  assert.ok(hero.state.onGround && hero.state.mode === 0);
  world.restore(snapshot);
  run(world, 2);
  assert.equal(world.hash(), hash);
  refuses(() => world.addMode(new Jetpack()), "duplicateKey", /key/);
  refuses(() => hero.getModeState(6), "notFound", /6/);
  refuses(() => hero.setModeState(5, [1]), "invalid", /2 numbers/);
});

test("a mode can ask about what blocks its character, and leaves it a velocity", () => {
  const { world, hero } = stage();
  addBox(world, [1, 1, 0], [0.1, 2, 9], { mask: 2 });
  const wall = addBox(world, [2.5, 1, 0], [1, 2, 9]);
  let kept;
  const seen = [];
  world.addMode({
    key: 1,
    begins: (step) => (kept = step).input.sprint,
    move(step) {
      const ray = { origin: [0, 1, 0], path: [9, 0, 0] };
      seen.push(step.character === hero, step.world.castRay(ray, step.filter).collider === wall);
      seen.push(step.findWall([1, 0, 0], 3).collider === wall, step.mover.tryMove({ displacement: [9, 0, 0] }).hitWall);
    },
    ends(step, parting) {
      parting.velocity.y = 9;
      return true;
    },
  });
  hero.setInput({ sprint: true });
  world.step(DT);
  assert.deepEqual(seen, [true, true, true, true]);
  hero.setInput({});
  world.step(DT);
  near(hero.state.velocity.y, 9, 0.5);
  for (const late of [() => kept.input, () => kept.findWall([1, 0, 0], 1), () => world.castRay({}, kept.filter)]) {
    refuses(late, "invalid", /holds only until/);
  }
});

test("a faulty mode throws from the step, and the world goes on", () => {
  const { world, hero } = stage();
  let fault;
  world.addMode({ key: 1, begins: () => true, move: (step, motion) => fault?.(motion) });
  fault = () => hero.dispose();
  refuses(() => world.step(DT), "invalid", /not change it/);
  fault = (motion) => (motion.speed = 1);
  refuses(() => world.step(DT), "invalid", /Motion has no "speed"/);
  fault = (motion) => (motion.velocity = [1, 0, 0]);
  world.step(DT);
  fault = (motion) => (motion.offset = Object.freeze({ x: 1, y: 0, z: 0 }));
  run(world, 3 * DT);
  near(hero.state.position.x, 3, 0.1);
});

test("a motion that is not finite is dropped", () => {
  const { world, hero } = stage();
  world.addMode({ key: 1, begins: () => true, move: (step, motion) => (motion.velocity.x = NaN) });
  world.step(DT);
  assert.ok(hero.happened("modeFailed") && hero.state.onGround);
});

test("parkour is a setting", () => {
  const { world, hero } = stage({ settings: { parkour: { mantleHeight: 1.5 } } });
  addBox(world, [11, 1.75, 0], [20, 3.5, 9]);
  const seen = new Set();
  hero.setInput({ move: [1, 0, 0], jump: true });
  run(world, 2.5, () => seen.add(hero.state.locomotion));
  assert.ok(seen.has("mantling"));
  near(hero.state.position.y, 3.5, 0.02);
});

test("a character can be attached, stopped and given its jumps back", () => {
  const { world, hero } = stage({ position: [0, 90, 0], settings: { jump: { airJumps: 1 } } });
  const ship = addBox(world, [0, 90, 0], [4, 4, 4], { trigger: true });
  hero.attach(ship);
  hero.setInput({ jump: true });
  ship.move([0.5, 90, 0]);
  world.step(DT);
  assert.deepEqual([hero.state.attachedTo === ship, hero.state.airJumpsLeft], [true, 0]);
  near(hero.state.position.x, 0.5);
  hero.detach();
  hero.refillAirJumps();
  hero.setCarriedVelocity([0, 0, 2]);
  assert.deepEqual([hero.state.attachedTo, hero.state.airJumpsLeft, hero.state.carriedVelocity.z], [null, 1, 2]);
  hero.stop();
  near(hero.state.velocity, [0, 0, 0]);
});
