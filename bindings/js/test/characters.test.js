import assert from "node:assert/strict";
import { test } from "node:test";
import { EventFlags, World, defaults, enums, fields, findField, math } from "foothold";
import { DT, GAP, addBox, near, refuses, run, stage } from "./stage.js";

test("a character walks at its speed until a wall stops it", () => {
  const { world, floor, hero } = stage({ settings: { walk: { speed: 5 } } });
  const wall = addBox(world, [10.5, 1, 0], [1, 2, 9]);
  hero.setInput({ move: [1, 0, 0] });
  run(world, 1.5);
  near(hero.state.velocity, [5, 0, 0], 0.01);
  assert.equal(hero.state.animation, "run");
  assert.equal(hero.state.ground.collider, floor);
  assert.equal(hero.state.key, 7n);
  run(world, 1);
  near(hero.state.position.x, 10 - 0.3 - GAP, 0.005);
  const walls = hero.events.contacts.filter((contact) => contact.kind === "wall");
  assert.ok(walls.length === 1 && walls[0].collider === wall && walls[0].mover === null);
  assert.equal(hero.events.contacts.length, hero.events.contactCount);
});

test("a jump reaches the height of its arc, and has its events", () => {
  const { speed, gravity } = math.jumpArc(2, 0.4);
  const { world, hero } = stage({ settings: { jump: { speed }, air: { gravity } } });
  const seen = [];
  let top = 0;
  hero.setInput({ jump: true });
  run(world, 1.2, () => {
    top = Math.max(top, hero.state.position.y);
    seen.push(...Object.keys(EventFlags).filter((event) => hero.happened(event)));
  });
  near(top, 2, 0.1);
  assert.deepEqual(seen, ["jumped", "leftGround", "landed"]);
});

test("what options leave out is the default, and what a change leaves out stays", () => {
  const { hero, floor } = stage({ settings: { walk: { speed: 5, turnSpeed: undefined } } });
  hero.setSettings({ walk: { ledgeGuard: true }, mover: { mask: ~2 } });
  const expected = defaults.characterDef().settings;
  Object.assign(expected.walk, { speed: 5, ledgeGuard: true });
  expected.mover.mask = 0xfffffffd;
  assert.deepEqual(hero.getSettings(), expected);
  hero.setSettings(expected);
  hero.mover.setSettings({ stepHeight: 0.25 });
  assert.deepEqual(hero.mover.getSettings(), { ...expected.mover, stepHeight: 0.25 });
  floor.setSettings({ surface: { material: 9 } });
  assert.deepEqual(floor.getSettings().surface, { ...defaults.colliderDef().settings.surface, material: 9 });
});

test("a lift carries, and a teleport does not", () => {
  const { world, hero } = stage({ position: [0, 1, 0] });
  const lift = addBox(world, [0, 0.5, 0], [3, 1, 3]);
  run(world, 2, (tick) => lift.move({ x: tick / 60, y: 0.5 + tick / 120, z: 0 }));
  near(hero.state.position, [lift.state.position.x, lift.state.position.y + 0.5, 0], 0.01);
  const { x } = hero.state.position;
  lift.teleport([50, 0, 0], math.quatFromEuler(0, 1, 0));
  run(world, 1);
  near(lift.state.rotation.y, Math.sin(0.5));
  assert.ok(hero.state.onGround && hero.state.position.x < x + 1);
});

test("each command reaches the character", () => {
  const { world, hero } = stage({ settings: { respawn: { enabled: true } } });
  hero.teleport([1e6 + 0.125, 50, 0]);
  hero.setYaw(Math.PI / 2);
  hero.setVelocity([0, 0, 2]);
  hero.addImpulse([3, 0, 0]);
  hero.setRespawnPoint([4, 0, 4]);
  assert.equal(hero.state.position.x, 1e6 + 0.125);
  near(hero.state.facing, [1, 0, 0]);
  near(hero.state.velocity, [0, 0, 2]);
  near(hero.state.knockback, [3, 0, 0]);
  run(world, 4);
  near(hero.state.position, [4, 0, 4], 0.01);
  hero.setUp([0, -1, 0]);
  near(hero.getSettings().mover.up, [0, -1, 0]);
});

test("triggers report who enters and leaves, even after they are disposed", () => {
  const { world, hero } = stage();
  const gate = addBox(world, [2, 1, 0], [2, 2, 2], { trigger: true }, 2n ** 63n + 99n);
  const seen = [];
  const note = () => {
    for (const { kind, trigger, mover, triggerKey } of world.triggerEvents) {
      seen.push([kind, trigger === gate, mover.character === hero, triggerKey]);
    }
  };
  hero.setInput({ move: [1, 0, 0] });
  run(world, 0.6, note);
  assert.ok(hero.mover.triggers.length === 1 && hero.mover.triggers[0] === gate);
  gate.dispose();
  run(world, 0.1, note);
  assert.deepEqual(seen, [
    ["entered", true, true, 2n ** 63n + 99n],
    ["left", true, true, 2n ** 63n + 99n],
  ]);
  assert.equal(hero.mover.triggers.length, 0);
});

test("a bare mover climbs a step", () => {
  const { world } = stage();
  const step = addBox(world, [6, 0.1, 5], [10, 0.2, 4]);
  const mover = world.createMover({ position: [0, 0, 5], key: 3 });
  let climbed = 0;
  for (let tick = 0; tick < 60; tick++) {
    world.beginTick(DT);
    climbed += mover.move({ displacement: [0.05, 0, 0] }).steppedHeight;
  }
  near(climbed, 0.2, 0.02);
  assert.equal(mover.state.ground.collider, step);
  assert.ok(mover.character === null && world.findMover(3) === mover && world.findCharacter(3) === null);
  mover.teleport([0, 9, 0]);
  mover.setUp([1, 0, 0]);
  near(mover.result.state.position, [0, 9, 0]);
  near(mover.getSettings().up, [1, 0, 0]);
});

test("a rollback repeats, from each kind of snapshot", () => {
  const { world, hero } = stage();
  hero.setInput({ move: [1, 0, 1], jump: true });
  const advance = () => {
    for (let tick = 0; tick < 20; tick++) {
      world.beginTick(DT);
      hero.step(DT);
    }
    return JSON.stringify(hero.state.position);
  };
  const buffer = new Uint8Array(4096);
  for (const owner of [world, hero, hero.mover]) {
    const snapshot = owner.save();
    const size = owner.saveInto(buffer);
    assert.deepEqual(buffer.slice(0, size), snapshot);
    const [before, after] = [world.hash(), advance()];
    assert.notEqual(world.hash(), before);
    owner.restore(snapshot);
    assert.equal(advance(), after);
    owner.restore(buffer, size);
    assert.equal(advance(), after);
    refuses(() => owner.saveInto(new Uint8Array(3)), "capacity", new RegExp(`takes \\d+ bytes`));
    refuses(() => owner.restore(snapshot.subarray(1)), "badSnapshot", /./);
    refuses(() => owner.restore(snapshot, size + 1), "invalid", /size/);
  }
});

test("a crowd's arrays give the same bits as single calls", () => {
  const COUNT = 300;
  const [one, all] = [stage().world, stage().world];
  const [singles, crowd] = [one, all].map((world) =>
    Array.from({ length: COUNT }, (_, i) => world.createCharacter({ position: [i % 20, 0, 2 + Math.floor(i / 20)] })),
  );
  const move = Float32Array.from({ length: 3 * COUNT }, (_, i) => Math.sin(i));
  const jump = Uint8Array.from({ length: COUNT }, (_, i) => i % 3);
  singles.forEach((single, i) => single.setInput({ move: move.subarray(3 * i, 3 * i + 3), jump: jump[i] > 0 }));
  all.setInputs(crowd, { move, jump });
  const flags = new Uint32Array(COUNT);
  run(all, DT, () => all.getEvents(crowd, { flags }));
  run(one, DT, () => singles.forEach((single, i) => assert.equal(flags[i], single.events.flags)));
  run(one, 0.5);
  run(all, 0.5);
  assert.equal(all.hash(), one.hash());

  const out = {
    position: new Float64Array(3 * COUNT),
    rotation: new Float32Array(4 * COUNT),
    onGround: new Uint8Array(COUNT),
    animation: new Uint8Array(COUNT),
  };
  all.getStates(crowd, out);
  singles.forEach(({ state }, i) => {
    near(out.position.subarray(3 * i), Object.values(state.position), 0);
    near(out.rotation.subarray(4 * i), Object.values(state.rotation), 0);
    assert.deepEqual([out.onGround[i], out.animation[i]], [Number(state.onGround), enums.animation[state.animation]]);
  });
  refuses(() => all.getStates(crowd, { position: new Float64Array(COUNT) }), "invalid", /300 characters need 900/);
  refuses(() => all.setInputs(crowd, { moves: move }), "invalid", /no "moves"/);
  refuses(() => all.setInputs(singles, { move }), "invalid", /of this world/);

  const hash = all.hash();
  move.fill(0)[3 * COUNT - 1] = NaN;
  refuses(() => all.setInputs(crowd, { move }), "invalid", /move\[899\]/);
  assert.equal(all.hash(), hash);
});

test("the vector instructions give the same bits as plain code", () => {
  const hashes = ["best", "none"].map((simd) => {
    const world = new World({ simd });
    const heights = Array.from({ length: 400 }, (_, i) => math.sin(i * i) / 5);
    world.createCollider({ shape: world.createHeightField({ heights, columns: 20, rows: 20, spacingX: 0.5 }) });
    world.createCharacter({ position: [1, 1, 1] }).setInput({ move: [0.4, 0, 1] });
    run(world, 3);
    assert.notEqual(world.simd, "best");
    return world.hash();
  });
  assert.equal(hashes[0], hashes[1]);
});

test("every field has its default, and is the setting that its path names", () => {
  const { world, hero, floor } = stage();
  const owners = { character: hero, mover: world.createMover({ position: [9, 0, 9] }), collider: floor };
  for (const [group, owner] of Object.entries(owners)) {
    assert.ok(fields[group].length > 10);
    for (const field of fields[group]) {
      const setting = field.path.split(".").reduce((part, name) => part[name], owner.getSettings());
      assert.deepEqual(field.count > 1 ? Object.values(setting) : setting, field.default, field.path);
      assert.deepEqual(owner.getField(field.path), field.default, field.path);
      owner.setField(field.name, field.default);
    }
  }
  hero.setField("walk.responseTime", 0.5);
  hero.setField("walk.ledge_guard", true);
  hero.setField("air_jumps", 2);
  floor.setField("trigger", true);
  floor.setField("volume", "water");
  floor.setField("surface.conveyor", [1, 2, 3]);
  const { walk, jump } = hero.getSettings();
  assert.deepEqual([walk.responseTime, walk.ledgeGuard, jump.airJumps], [0.5, true, 2]);
  assert.deepEqual([floor.getSettings().volume, floor.getField("surface.conveyor")], ["water", [1, 2, 3]]);
  assert.equal(findField("character", "speed").symbol, "m/s");
  refuses(() => hero.setField("walk.speed", -1), "invalid", /speed/);
  refuses(() => hero.setField("walk.sped", 1), "notFound", /walk.sped/);
  refuses(() => floor.setField("scale", 1), "invalid", /an array of 3/);
});

test("a partial restore lists all that differs", () => {
  const { world, hero, floor } = stage();
  const shape = world.createBox();
  const add = (key) => world.createCollider({ shape, key, position: [50, 0, key] });
  const gone = Array.from({ length: 300 }, (_, i) => add(100 + i));
  const [whole, own] = [world.save(), hero.save()];
  gone.forEach((collider) => collider.dispose());
  add(5);
  hero.teleport([3, 3, 3]);
  refuses(() => world.restore(whole), "badSnapshot", /./);
  const mismatches = world.restorePartial(whole);
  assert.equal(mismatches.filter(({ kind }) => kind === "colliderMissing").length, 300);
  assert.deepEqual(
    mismatches.filter(({ kind }) => kind !== "colliderMissing"),
    [{ kind: "colliderExtra", key: 5n, moverKey: 0n }],
  );
  near(hero.state.position.x, 0);
  floor.dispose();
  for (const owner of [hero, hero.mover]) {
    assert.deepEqual(owner.restorePartial(own), [{ kind: "lostCollider", key: 1n, moverKey: 7n }]);
  }
  refuses(() => world.createCollider({ shape, fixed: true }).move([1, 1, 1]), "invalid", /fixed/);
});

test("a try changes nothing, and an attached mover is carried in the air", () => {
  const { world } = stage();
  const mover = world.createMover({ position: [0, 5, 5] });
  const airship = addBox(world, [0, 5, 5], [4, 4, 4], { trigger: true });
  world.beginTick(DT);
  const hash = world.hash();
  const tried = mover.tryMove({ displacement: [0, -9, 0] });
  assert.ok(tried.state.onGround && world.hash() === hash);
  mover.attach(airship);
  airship.move([0.5, 5, 5]);
  world.beginTick(DT);
  assert.equal(mover.state.attachedTo, airship);
  near(mover.state.position, [0.5, 5, 5]);
  mover.detach();
  mover.setCarriedVelocity([0, 0, 6]);
  world.beginTick(DT);
  near(mover.state.position, [0.5, 5, 5.1]);
});

test("a copy has the colliders, and outlives the first world", () => {
  const { world, floor } = stage();
  floor.userData = "floor";
  const copy = world.copyColliders();
  copy.createBox();
  world.dispose();
  const { collider } = copy.castRay({ origin: [0, 5, 0], path: [0, -9, 0] });
  assert.ok(collider === copy.findCollider(1) && collider.userData === "floor" && collider.state.shape === floor.shape);
});
