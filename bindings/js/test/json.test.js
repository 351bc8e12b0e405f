import assert from "node:assert/strict";
import { test } from "node:test";
import { blank, defaults } from "foothold";
import { addBox, run, stage } from "./stage.js";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

test("a state is written as JSON, with each key as digits that find it again", () => {
  const { world, floor, hero } = stage({ key: 2n ** 63n - 1n });
  addBox(world, [0, 1, 0], [4, 2, 4], { trigger: true }, 2);
  floor.userData = floor;
  run(world, 1 / 60);
  const { key, ground, position } = throughJson(hero.state);
  assert.deepEqual(
    [key, ground.collider, position],
    ["9223372036854775807", { kind: "collider", key: "1" }, hero.state.position],
  );
  assert.equal(world.findCharacter(key), hero);
  assert.equal(throughJson(world.triggerEvents)[0].triggerKey, "2");
  assert.equal(throughJson(floor.state).key, "1");
  assert.equal(throughJson(hero.mover.state).key, key);
});

test("so is every other struct", () => {
  for (const [name, make] of [...Object.entries(blank), ...Object.entries(defaults)]) {
    assert.deepEqual(Object.keys(throughJson(make())), Object.keys(make()), name);
  }
});
