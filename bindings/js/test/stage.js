import assert from "node:assert/strict";
import { World, init } from "foothold";

await init();

export const DT = 1 / 60;
/** The gap that a default capsule keeps. */
export const GAP = 0.3 / 48;

export function addBox(world, position, size, settings, key) {
  return world.createCollider({ shape: world.createBox({ size }), position, settings, key });
}

/** A floor whose top is at zero, and a character at the origin. */
export function stage(options) {
  const world = new World();
  const floor = addBox(world, [0, -0.5, 0], [200, 1, 200], {}, 1);
  const hero = world.createCharacter({ key: 7, ...options });
  world.settle();
  return { world, floor, hero };
}

export function run(world, seconds, eachTick) {
  for (let tick = 0; tick < Math.round(seconds / DT); tick++) {
    world.step(DT);
    eachTick?.(tick);
  }
}

export function near(actual, expected, tolerance = 1e-4) {
  if (Array.isArray(expected)) expected.forEach((part, i) => near(actual["xyzw"[i]] ?? actual[i], part, tolerance));
  else assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function refuses(call, code, message) {
  assert.throws(call, { name: "FootholdError", code, message });
}
