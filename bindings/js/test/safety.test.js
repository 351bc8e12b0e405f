import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { World } from "foothold";
import { c } from "../dist/runtime/module.js";
import { DT, addBox, near, refuses, run, stage } from "./stage.js";

test("a refusal has the library's message, and changes nothing", () => {
  const { world, hero } = stage();
  const hash = world.hash();
  refuses(() => hero.setSettings({ walk: { speed: 9 }, mover: { radius: -1 } }), "invalid", /radius/);
  refuses(() => hero.teleport([NaN, 0, 0]), "invalid", /position/);
  refuses(() => world.step(5), "invalid", /dt/);
  refuses(() => world.createCharacter({ key: 7 }), "duplicateKey", /another mover has this key/);
  refuses(() => world.createMesh({ vertices: [0, 0, 0], indices: [0, 0, 9] }), "invalid", /ind/);
  refuses(() => world.castRay({ path: [Infinity, 0, 0] }), "invalid", /castRay/);
  refuses(() => new World({ simd: "neon" }), "invalid", /World/);
  assert.equal(world.hash(), hash);
});

test("a value of the wrong type or name is refused by name", () => {
  const { world, hero, floor } = stage();
  const cases = [
    [() => hero.setSettings({ walk: { sped: 1 } }), /CharacterSettings.walk has no "sped". It has: speed,/],
    [() => hero.setSettings({ walk: { speed: "5" } }), /speed must be a number, not "5"/],
    [() => hero.setSettings({ walk: 5 }), /walk must be an object/],
    [() => hero.setSettings({ jump: { airJumps: 1.5 } }), /airJumps must be a whole number/],
    [() => hero.setInput({ jump: 1 }), /jump must be true or false/],
    [() => hero.setInput({ move: { x: 1, z: 0 } }), /move must be { x, y, z }/],
    [() => hero.setInput(), /CharacterInput must be an object/],
    [() => hero.teleport([1, 2]), /position must be/],
    [() => hero.happened("jump"), /one of "jumped"/],
    [() => floor.move([0, 0, 0], { x: 0, y: 0, z: 0 }), /rotation must be/],
    [() => floor.setSettings({ volume: "lava" }), /volume must be one of "plain"/],
    [() => floor.setSettings({ surface: { material: 70000 } }), /material/],
    [() => world.step(), /dt must be a number/],
    [() => world.createCharacter({ key: -1 }), /key/],
    [() => world.createCharacter({ key: 2 ** 60 }), /bigint/],
    [() => world.createCollider({ shape: floor }), /must be a shape of this world/],
    [() => world.createCollider({ shape: new World().createBox() }), /must be a shape of this world/],
    [() => world.createMesh({ vertices: [0, 0] }), /no multiple of 3/],
    [() => world.createMesh({ vertices: [0, 0, 0], indices: [0, -1, 0] }), /indices\[1\]/],
    [() => world.createMesh({ vertices: new Float32Array(18), materials: [1] }), /materials has 1 numbers/],
    [() => world.createHull({ points: "abc" }), /points must be an array/],
    [() => world.createHeightField({ heights: [0, 0, 0, 0], columns: 900, rows: 900 }), /heights has 4 numbers/],
    [() => world.createHeightField({ heights: [0, 0, 0, 0], columns: 2, rows: 2, holes: [] }), /holes has 0/],
    [() => world.restore("bytes"), /Uint8Array/],
  ];
  for (const [call, message] of cases) refuses(call, "invalid", message);
});

function usesOf(thing) {
  const names = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(thing)));
  return names
    .filter(([name]) => !["constructor", "dispose", "disposed"].includes(name))
    .map(([name, { get }]) => (get ? () => thing[name] : () => thing[name]([0, 0, 0], 1)));
}

test("every use of a disposed object throws, even when another has its slot", () => {
  for (const wholeWorld of [false, true]) {
    const { world, hero, floor } = stage();
    const things = [hero, hero.mover, floor, floor.state.shape];
    assert.ok(hero.state.onGround && hero.mover.state.onGround);
    for (const thing of wholeWorld ? [world] : [hero.mover, floor, floor.state.shape]) thing.dispose();
    const next = wholeWorld ? stage().world : world;
    addBox(next, [9, 9, 9], [1, 1, 1]);
    next.createCharacter();
    const hash = next.hash();
    for (const thing of things) {
      assert.ok(thing.disposed);
      for (const use of usesOf(thing)) assert.throws(use, { name: "FootholdError" });
      thing[Symbol.dispose]();
    }
    refuses(() => hero.state, "staleId", /has been disposed/);
    refuses(() => hero.teleport([1, 1, 1]), "staleId", /has been disposed/);
    if (wholeWorld) refuses(() => world.step(DT), "staleId", /the world has been disposed/);
    assert.equal(next.hash(), hash);
  }
});

test("what a user holds outlives the growth of memory", () => {
  const { world, hero, floor } = stage({ position: [3, 0, 0] });
  const position = new Float64Array(3);
  world.getStates([hero], { position });
  const held = [position, world.save(), floor.state.shape.getTriangles()];
  const copies = structuredClone(held);
  const before = c.memory.buffer.byteLength;
  world.createHeightField({ heights: new Float32Array(2000 * 2000), columns: 2000, rows: 2000 });
  assert.ok(c.memory.buffer.byteLength > before);
  assert.deepEqual(held, copies);
  run(world, 0.1);
  near(hero.state.position, [3, 0, 0], 0.01);
});

test("worlds and refused calls leak no memory", () => {
  const vertices = Float32Array.from({ length: 9 * 2000 }, (_, i) => Math.sin(i));
  const round = () => {
    const { world } = stage();
    world.createMesh({ vertices }).getTriangles();
    assert.throws(() => world.createMesh({ vertices, indices: [0, 1, 1e6] }));
    world.dispose();
  };
  round();
  const before = c.memory.buffer.byteLength;
  for (let i = 0; i < before / vertices.byteLength + 10; i++) round();
  assert.equal(c.memory.buffer.byteLength, before);
});

test("it says so if it is not loaded, and loads from bytes after a failure", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { World, init } from "foothold";
    try { new World(); } catch (error) { console.log(error.message); }
    await init(new Uint8Array(8)).catch((error) => console.log(error.name));
    await init(readFileSync(new URL(import.meta.resolve("foothold/foothold.wasm"))));
    console.log(new World().disposed);`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  assert.match(stdout, /await init\(\).*\nCompileError\nfalse\n$/);
});
