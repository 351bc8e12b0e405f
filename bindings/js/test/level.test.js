import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World, getLevelInfo, platformPeriod, platformPose } from "foothold";
import { DT, addBox, near, refuses, run, stage } from "./stage.js";

const quarry = readFileSync(new URL("../../../tests/data/level-1/quarry.fhl", import.meta.url));

test("a saved level has its keys, names, settings and hash, and its lift carries through a rollback", () => {
  const source = new World();
  addBox(source, [0, -0.5, 0], [20, 1, 20], { surface: { grip: 0.5 } }, 1);
  addBox(source, [3, 0.25, 0], [2, 0.5, 2], {}, 2).name = "Aufzug für 2";
  const bytes = source.saveLevel("Yard");
  assert.deepEqual(getLevelInfo(bytes), {
    id: source.levelId(),
    name: "Yard",
    version: 1,
    shapeCount: 2,
    colliderCount: 2,
  });

  const world = new World();
  const level = world.loadLevel(bytes.buffer);
  assert.deepEqual(
    [level.name, world.hash(), world.findCollider(1).getSettings().surface.grip],
    ["Yard", source.hash(), 0.5],
  );
  const lift = level.find("Aufzug für 2");
  const hero = world.createCharacter({ position: [3, 0.5, 0] });
  const motion = { home: { position: [3, 0.25, 0] }, travel: [0, 4, 0], travelTime: 2, pause: 1 };
  const ride = () => {
    for (let tick = 1; tick <= 60; tick++) {
      lift.move(platformPose(motion, tick * DT).position);
      world.step(DT);
    }
    return world.hash();
  };
  const snapshot = world.save();
  const hash = ride();
  near(hero.state.position.y, 2.5, 0.01);
  assert.equal(hero.state.ground.collider, lift);
  world.restore(snapshot);
  assert.deepEqual([ride(), world.levelId(), platformPeriod(motion)], [hash, source.levelId(), 6]);
  assert.equal(world.copyColliders().findCollider(2).name, lift.name);
});

test("the stored sample is saved again byte for byte, and can be placed twice and taken out", () => {
  const world = new World();
  const first = world.loadLevel(quarry);
  assert.deepEqual(Buffer.from(world.saveLevel(first.name)), quarry);
  const second = world.loadLevel(quarry, { position: [1000, 0, 0], keyOffset: 5000 });
  const [one, other] = [first, second].map((level) => level.colliders[0].state);
  assert.equal(other.key - one.key, 5000n);
  near(other.position.x - one.position.x, 1000);
  second.dispose();
  assert.equal(world.levelId(), getLevelInfo(quarry).id);
});

test("a bad level changes nothing", () => {
  const { world } = stage();
  const hash = world.hash();
  const damaged = quarry.map((byte, i) => (i === quarry.length >> 1 ? ~byte : byte));
  for (const bytes of [damaged, quarry.subarray(0, -1), new Uint8Array(0), world.save()]) {
    refuses(() => world.loadLevel(bytes), "badLevel", /level/);
  }
  refuses(() => world.loadLevel("quarry.fhl"), "invalid", /must be a Uint8Array or an ArrayBuffer/);
  refuses(() => getLevelInfo(world.save()), "badLevel", /no baked level/);
  assert.equal(world.hash(), hash);
});

test("a start faces along the longest way, on floor that is accepted", () => {
  const world = new World();
  const low = addBox(world, [0, -0.5, 0], [40, 1, 3]);
  addBox(world, [0, 2.5, 30], [4, 1, 4]);
  const { position, yaw, onFloor } = world.findStart();
  const hero = world.createCharacter({ position, yaw });
  hero.setInput({ move: hero.state.facing });
  run(world, 3);
  assert.deepEqual([onFloor, hero.state.ground.collider], [true, low]);
  near(world.findStart({ accept: (collider) => collider !== low }).position.y, 3, 0.05);
  assert.throws(() => world.findStart({ accept: () => assert.fail("mine") }), /mine/);
});
