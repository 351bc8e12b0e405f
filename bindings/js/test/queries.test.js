import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Camera, Clock, QueryKindFlags, applyDeadZone, blank, defaults, math, relativeMove, version } from "foothold";
import { addBox, near, refuses, stage } from "./stage.js";

const DOWN = { origin: [5, 10, 5], path: [0, -20, 0] };

test("casts give the nearest thing, or null", () => {
  const { world, floor, hero } = stage();
  const hit = world.castRay(DOWN);
  assert.equal(hit.collider, floor);
  near(hit.point, [5, 0, 5]);
  assert.equal(world.castRay({ ...DOWN, path: [0, 1, 0] }), null);
  assert.equal(world.castRay({ ...DOWN, origin: [0, 10, 0] }).mover.character, hero);
  assert.equal(world.castRay({ ...DOWN, origin: [0, 10, 0] }, { ignoredMover: hero.mover }).collider, floor);
  assert.equal(world.castRay(DOWN, { kinds: QueryKindFlags.movers }), null);
  near(world.castSphere({ center: [5, 10, 5], radius: 1 }, [0, -20, 0]).distance, 9, 0.01);
  near(world.castCapsule({ feet: [5, 3, 5] }, [0, -20, 0]).distance, 3, 0.01);
  near(hit.distance, 10);
  const out = blank.hit();
  assert.equal(world.castRay(DOWN, undefined, out), out);
  const probe = world.probeGround({ box: { center: [5, 0.55, 5] }, pattern: "fiveRays" });
  assert.equal(probe.hits.length, 5);
  near(probe.mean.distance, 0.05);
});

test("lists are whole, however long", () => {
  const { world } = stage();
  const plates = Array.from({ length: 500 }, (_, i) => addBox(world, [5, 9 - i / 100, 5], [1, 0.002, 1]));
  const hits = world.castRayAll(DOWN);
  assert.equal(hits.length, 501);
  assert.ok(plates.every((plate, i) => hits[i].collider === plate));
  assert.equal(world.overlapBox({ center: [5, 7, 5], size: [3, 8, 3] }).length, 500);
  const again = world.castRayAll({ ...DOWN, origin: [9, 10, 9] }, undefined, hits);
  assert.ok(again.length === 1 && again[0] === hits[0]);
});

test("overlaps and room", () => {
  const { world, floor, hero } = stage();
  const [sunk] = world.overlapCapsule({ feet: [5, -0.2, 5] });
  assert.equal(sunk.collider, floor);
  near(sunk.translation, [0, 0.2, 0], 0.001);
  near(world.overlapHull({ shape: world.createBox(), position: [5, 0.25, 5] })[0].wayUp, 0.25, 0.001);
  assert.deepEqual([world.capsuleFits({ feet: [5, -0.2, 5] }), world.capsuleFits({ feet: [5, 1, 5] })], [false, true]);
  assert.deepEqual([hero.mover.fits([5, -0.2, 5]), hero.mover.fits([5, 1, 5])], [false, true]);
  near(world.findRoom({ feet: [5, -0.2, 5] }, 1), [5, 0, 5], 0.02);
  near(hero.mover.findRoom([5, -0.2, 5], 1), [5, 0, 5], 0.02);
  assert.equal(hero.mover.findRoom([5, -0.5, 5], 0.1), null);
});

test("a filter may ask the world, but not change it, and what it throws comes out", () => {
  const { world, floor, hero } = stage();
  const roof = addBox(world, [5, 4, 5], [2, 1, 2]);
  const accept = (thing) => {
    for (let i = 0; i < 1000; i++) world.castRayAll(DOWN, { accept: (other) => other === roof });
    return thing !== roof;
  };
  assert.equal(world.castRay(DOWN, { accept }).collider, floor);
  for (const change of [() => hero.teleport([1, 1, 1]), () => roof.dispose(), () => world.dispose()]) {
    refuses(() => world.castRay(DOWN, { accept: change }), "invalid", /may read the world, but not change it/);
  }
  const failing = {
    accept() {
      throw new RangeError("mine");
    },
  };
  for (let i = 0; i < 20000; i++) assert.throws(() => world.castRay(DOWN, failing), RangeError);
  assert.equal(world.castRay(DOWN).collider, roof);
  hero.teleport([1, 1, 1]);
});

test("drawing gives each triangle, and a shape gives its own back", () => {
  const { world, floor } = stage();
  let triangles = 0;
  world.draw({ draw: (item) => (triangles += item.collider === floor && item.points.length === 3) });
  assert.equal(triangles, 12);
  const vertices = new Float64Array([0, 0, 0, 1, 0, 0, 0, 0, 2]);
  const shape = world.createMesh({ vertices, indices: new Uint16Array([0, 1, 2]), materials: [44] });
  assert.deepEqual(shape.getTriangles(), new Float32Array(vertices));
  assert.equal(shape.getInfo().kind, "mesh");
  world.createCollider({ shape, position: [4.9, 1, 4.9] });
  assert.equal(world.castRay(DOWN).material, 44);
});

test("the camera keeps out of a wall", () => {
  const { world } = stage();
  const camera = new Camera({ pitch: 0, settings: { distance: 4 } });
  near(camera.update(null, [0, 0, 0], 0).position, [0, 1.45, -4]);
  addBox(world, [-2.5, 2, 0], [1, 4, 9]);
  camera.turn(Math.PI / 2, 0);
  near(camera.update(world, [0, 0, 0], 0.1).position.x, -1.8, 0.02);
  assert.equal(new Camera(defaults.firstPersonCamera()).settings.distance, 0);
  near(relativeMove(camera.view.forward, [0, 1, 0], { forward: 1 }), [1, 0, 0]);
  near(applyDeadZone({ right: 0.6 }, 0.2).right, 0.5);
});

test("the clock counts ticks", () => {
  const clock = new Clock({ tickRate: 100 });
  assert.equal(clock.advance(0.025), 2);
  near(clock.blend, 0.5);
  near(clock.tickTime, 0.01);
  clock.timeScale = 0;
  assert.equal(clock.advance(0.05), 0);
  refuses(() => clock.advance(NaN), "invalid", /Clock.advance/);
});

test("the maths agrees with the engine's", () => {
  for (const name of ["sin", "cos", "exp"]) near(math[name](0.7), Math[name](0.7), 1e-12);
  near(math.atan2(1, -2), Math.atan2(1, -2), 1e-12);
  near(math.degrees(math.radians(90) / 2), 45);
  const quarter = math.quatFromAxisAngle([0, 2, 0], Math.PI / 2);
  const tilt = math.quatBetween([1, 0, 0], [0, 1, 0]);
  near(math.quatRotate(math.quatMultiply(tilt, quarter), [0, 0, 1]), [0, 1, 0]);
  near(math.quatRotate(math.quatInverse(quarter), [1, 0, 0]), [0, 0, 1]);
  near(math.quatBlend(math.quatIdentity(), quarter, 0.5), Object.values(math.quatFromEuler(0, Math.PI / 4, 0)));
  near(math.posBlend([0, 0, 0], [4, 8, 0], 0.25), [1, 2, 0]);
});

test("the package has the library's version", () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).version);
});
