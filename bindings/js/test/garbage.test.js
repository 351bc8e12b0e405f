import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { blank } from "foothold";
import { DT, addBox, stage } from "./stage.js";

// Until a function is optimised, the engine boxes each number that it handles. This makes that moment repeatable.
setFlagsFromString("--no-concurrent-recompilation");
const WARM_UP_TICKS = 20000;
const TICKS = 4000;
const ROUNDS = 9;

function youngBytes() {
  return getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
}

/** The median, since a collection or a compilation can spoil a round. The cost of asking is taken off. */
function bytesPerTick(tick) {
  for (let i = 0; i < WARM_UP_TICKS; i++) tick(i);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const [first, before] = [youngBytes(), youngBytes()];
    for (let i = 0; i < TICKS; i++) tick(i);
    return Math.abs(youngBytes() - before - (before - first)) / TICKS;
  });
  return rounds.sort((a, b) => a - b)[ROUNDS >> 1];
}

test("the measure sees one small object a tick", () => {
  const kept = [null];
  assert.ok(bytesPerTick((i) => (kept[0] = { i })) > 8);
});

test("a tick makes no garbage", () => {
  const { world, hero } = stage();
  const lift = addBox(world, [0, 0, 3], [2, 0.5, 2]);
  addBox(world, [2, 1, 0], [1, 2, 9]);
  addBox(world, [0, 1, 0], [9, 2, 9], { trigger: true });
  const crowd = [1, 2, 3].map((i) => world.createCharacter({ position: [-9 * i, 0, 0] }));
  const mover = world.createMover({ position: [0, 0, -20] });
  const inputs = { move: new Float32Array(9), jump: new Uint8Array(3) };
  const states = { position: new Float64Array(9), yaw: new Float32Array(3) };
  const input = { move: { x: 0.5, y: 0, z: 0 }, jump: false };
  const move = { displacement: { x: 0.001, y: 0, z: 0 } };
  const place = { x: 0.5, y: 0.5, z: 3 };
  const ray = { origin: place, path: { x: 0, y: -9, z: 0 } };
  const filter = { accept: (thing) => thing !== lift };
  const hit = blank.hit();
  const snapshot = new Uint8Array(4096);
  const sums = new Float64Array(1);
  let hits = [];
  world.addMode({
    key: 1,
    stateLength: 1,
    begins: (step) => (step.state[0] += step.dt) % 2 < 1 && !step.input.jump,
    move: (step, motion) => void (motion.velocity.x = step.settings.walk.speed / 7),
  });

  const bytes = bytesPerTick((tick) => {
    place.y = 1 + Math.sin(tick / 50);
    lift.move(place);
    input.move.x = Math.sin(tick / 30);
    input.jump = tick % 90 === 0;
    hero.setInput(input);
    inputs.move.fill(tick % 100 < 50 ? 1 : -1);
    world.setInputs(crowd, inputs);
    world.step(DT);
    world.getStates(crowd, states);
    sums[0] += hero.state.position.x + hero.events.contacts.length + mover.move(move).displacement.x;
    sums[0] += world.triggerEvents.length + hero.mover.triggers.length + (hero.happened("landed") ? 1 : 0);
    sums[0] += world.castRay(ray, filter, hit).distance;
    hits = world.castRayAll(ray, undefined, hits);
    hero.restore(snapshot, hero.saveInto(snapshot));
  });
  assert.ok(bytes < 1, `${bytes} bytes a tick`);
  assert.ok(sums[0] > 0);
});
