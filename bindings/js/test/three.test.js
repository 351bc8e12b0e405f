import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World } from "foothold";
import {
  Avatar,
  DebugLines,
  Driver,
  FollowCamera,
  Follower,
  GameLoop,
  addColliders,
  chooseClips,
} from "foothold/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { RectAreaLightHelper } from "three/addons/helpers/RectAreaLightHelper.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { Wireframe } from "three/addons/lines/Wireframe.js";
import { Lensflare } from "three/addons/objects/Lensflare.js";
import { Sky } from "three/addons/objects/Sky.js";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { DT, addBox, near, refuses, stage } from "./stage.js";

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const knot = () => new THREE.TorusKnotGeometry(0.5, 0.2, 24, 6);
const posed = (object, x) => {
  object.position.set(x, 0.3, -0.2);
  object.rotation.set(0.4, 0.9, -0.3);
  return object;
};

function interleaved() {
  const geometry = knot();
  const { array } = geometry.getAttribute("position");
  const mixed = Float32Array.from(
    { length: (array.length / 3) * 5 },
    (_, i) => array[Math.floor(i / 5) * 3 + (i % 5) - 2],
  );
  const positions = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(mixed, 5), 3, 2);
  return new THREE.Mesh(geometry.setAttribute("position", positions), material);
}

function quantised() {
  const geometry = knot();
  const shorts = Int16Array.from(geometry.getAttribute("position").array, (part) => part * 32767);
  return new THREE.Mesh(geometry.setAttribute("position", new THREE.BufferAttribute(shorts, 3, true)), material);
}

function scaled(x, y, z, object = new THREE.Mesh(knot(), material)) {
  object.scale.set(x, y, z);
  return object;
}

function instanced() {
  const mesh = new THREE.InstancedMesh(knot(), material, 3);
  mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(1, 0, 0));
  mesh.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
  mesh.setMatrixAt(2, new THREE.Matrix4().makeScale(1, -1.5, 1).setPosition(-1, 0, 0));
  return mesh;
}

function batched() {
  const mesh = new THREE.BatchedMesh(4, 2000, 4000, material);
  const shapes = [mesh.addGeometry(new THREE.BoxGeometry()), mesh.addGeometry(knot())];
  [0, 0, 1].forEach((shape, i) =>
    mesh.setMatrixAt(mesh.addInstance(shapes[shape]), new THREE.Matrix4().setPosition(i - 1, 0, 0)),
  );
  return mesh.deleteInstance(1);
}

function halfDrawn() {
  const geometry = knot();
  geometry.setDrawRange(90, 450);
  return new THREE.Mesh(geometry, material);
}

function grouped() {
  const geometry = knot();
  for (const start of [0, 330, 660]) geometry.addGroup(start, 180, 0);
  geometry.setDrawRange(60, 720);
  return new THREE.Mesh(geometry, [material]);
}

function morphed() {
  const geometry = knot();
  geometry.morphAttributes.position = [knot().scale(2, 1, 1).getAttribute("position")];
  const mesh = new THREE.Mesh(geometry, material);
  mesh.morphTargetInfluences[0] = 0.5;
  return mesh;
}

const MESHES = {
  plain: () => new THREE.Mesh(knot().toNonIndexed(), material),
  interleaved,
  quantised,
  mirrored: () => scaled(1, 2, -1),
  sheared: () => scaled(2, 1, 0.7, new THREE.Group().add(posed(new THREE.Mesh(knot(), material), 0))),
  instanced,
  batched,
  halfDrawn,
  grouped,
  morphed,
};

for (const [kind, make] of Object.entries(MESHES)) {
  test(`a mesh that is ${kind} is solid where three.js finds it, and again when it has moved`, () => {
    const world = new World();
    const object = posed(make(), 0.1);
    new THREE.Group().add(object).rotateY(0.5);
    const loop = new GameLoop(world).add(new Driver(addColliders(world, object)));
    for (let round = 0; round < 2; round++) {
      let hits = 0;
      for (let i = 0; i < 900; i++) {
        const origin = new THREE.Vector3(2 * Math.sin(i * 1.7), 5, 1.5 * Math.cos(i * 2.3));
        const [theirs] = new THREE.Raycaster(origin, new THREE.Vector3(0, -1, 0)).intersectObject(object);
        near(world.castRay({ origin, path: [0, -10, 0] })?.distance ?? -1, theirs?.distance ?? -1, 0.001);
        hits += theirs !== undefined;
      }
      assert.ok(hits >= 8, `${hits} hits`);
      object.rotateX(0.7).translateZ(0.2);
      loop.tick();
    }
  });
}

test("lines, sprites, helpers and an LOD's coarser levels are not solid", () => {
  const [fine, coarse, sign] = [1, 2, 3].map(() => new THREE.Mesh(knot()));
  const scene = new THREE.Group().add(
    new Line2(),
    new Wireframe(),
    new THREE.Sprite(),
    new THREE.Mesh(knot(), new THREE.SpriteMaterial()),
    new Lensflare(),
    new Sky(),
    new THREE.ArrowHelper(),
    new THREE.PlaneHelper(new THREE.Plane()),
    new THREE.PointLightHelper(new THREE.PointLight()),
    new THREE.HemisphereLightHelper(new THREE.HemisphereLight(), 1),
    new RectAreaLightHelper(new THREE.RectAreaLight()),
    new TransformControls(new THREE.PerspectiveCamera()).getHelper(),
    new THREE.LOD().addLevel(coarse, 50).addLevel(fine, 0).add(sign),
  );
  const solid = addColliders(new World(), scene).colliders.map((collider) => collider.userData.id);
  assert.deepEqual(solid, [fine.id, sign.id]);
});

test("instances that only a shader places are refused, and never guessed at", () => {
  const geometry = Object.assign(new THREE.InstancedBufferGeometry().copy(knot()), { instanceCount: 2 });
  geometry.setAttribute("offset", new THREE.InstancedBufferAttribute(new Float32Array([9, 0, 0, -9, 0, 0]), 3));
  const count = (look) =>
    addColliders(new World(), Object.assign(new THREE.Mesh(geometry, look), { name: "Grass" })).colliders.length;
  for (const look of [new THREE.ShaderMaterial(), Object.assign(material.clone(), { onBeforeCompile() {} })]) {
    refuses(() => count(look), "invalid", /"Grass": only its shader knows .* `filter`/);
  }
  assert.equal(count(material), 1);
  geometry.instanceCount = 0;
  assert.equal(count(material), 0);
});

test("a body has its options, and a bad mesh adds nothing", () => {
  const world = new World();
  const level = new THREE.Group().add(new THREE.Mesh(knot()), instanced(), new THREE.Mesh());
  const body = addColliders(world, level, { shape: "hull", key: 10, settings: { layers: 4 } });
  assert.equal(world.findCollider(12).userData, level.children[1]);
  assert.equal(body.colliders[1].state.shape, body.colliders[2].state.shape);
  assert.deepEqual([body.colliders[0].getSettings().layers, body.colliders[0].state.shape.getInfo().kind], [4, "hull"]);
  body.dispose();
  assert.equal(world.findCollider(10), null);

  const bad = new THREE.Mesh(knot());
  bad.name = "Rock";
  bad.geometry.getAttribute("position").setX(5, NaN);
  refuses(() => addColliders(world, level.add(bad), { key: 10 }), "invalid", /the mesh "Rock"/);
  assert.equal(world.findCollider(10), null);
  assert.equal(addColliders(world, level, { shape: "box", filter: (mesh) => mesh !== bad }).colliders.length, 3);
});

for (const rate of [24, 60, 144]) {
  test(`a rider is drawn still on its platform at ${rate} frames a second`, () => {
    const { world, hero } = stage({ position: [0, 0.5, 0] });
    const platform = new THREE.Mesh(new THREE.BoxGeometry(3, 1, 3));
    const body = addColliders(world, platform, { shape: "box" });
    hero.teleport([0, 0.5, 0]);
    world.settle();
    const flag = new THREE.Object3D();
    posed(new THREE.Group(), 4).attach(flag.translateY(2));
    const avatar = new Avatar(hero, new THREE.Object3D());
    const driver = new Driver(body, (dt) => (platform.position.x += 3 * dt));
    const loop = new GameLoop(world).add(driver, avatar, new Follower(flag, body.colliders[0]));
    for (let frame = 0; frame <= 2 * rate; frame++) {
      loop.frame(5000 + (1000 * frame) / rate);
      near(avatar.object.position.x, platform.position.x, 0.001);
      near(flag.getWorldPosition(new THREE.Vector3()), [platform.position.x, 2, 0], 0.001);
    }
    near(platform.position.x, 6 - 3 * DT, 0.01);
  });
}

test("an object that moves once a frame carries at an even speed", () => {
  const { world, hero } = stage({ position: [0, 0.5, 0] });
  const platform = new THREE.Mesh(new THREE.BoxGeometry(3, 1, 3));
  const speeds = [];
  const loop = new GameLoop(world).add(new Driver(addColliders(world, platform)));
  loop.tick();
  loop.add({ afterTick: () => speeds.push(hero.state.worldVelocity.x) });
  loop.clock.remainder = 0.5;
  for (let frame = 0; frame < 10; frame++) {
    platform.position.x += 0.1;
    loop.advance(3 * DT);
  }
  assert.equal(speeds.length, 30);
  for (const speed of speeds) near(speed, 2, 0.01);
});

test("the mascot runs, and the camera follows it and cuts with it", async () => {
  const file = readFileSync(new URL("../../../assets/mascot.glb", import.meta.url));
  const model = await new GLTFLoader().parseAsync(new Uint8Array(file).buffer, "");
  const { world, hero } = stage();
  const avatar = new Avatar(hero, model.scene, model.animations);
  const camera = new THREE.PerspectiveCamera();
  const loop = new GameLoop(world).add(avatar, new FollowCamera(camera, avatar));
  const { clips } = avatar.animator;
  near(hero.getSettings().animation.runTime, clips.run.duration);

  const bones = ({ scene } = model) =>
    scene.getObjectsByProperty("isBone", true).flatMap((bone) => bone.quaternion.toArray());
  hero.setInput({ move: [1, 0, 0] });
  for (let frame = 0; frame < 60; frame++) loop.advance(DT);
  const plain = await new GLTFLoader().parseAsync(new Uint8Array(file).buffer, "");
  const mixer = new THREE.AnimationMixer(plain.scene);
  mixer.clipAction(clips.run).play();
  mixer.update(hero.state.animationPhase * clips.run.duration);
  avatar.draw(1, 0);
  bones(plain).forEach((part, i) => near(bones()[i], part));
  const before = bones();
  loop.advance(5 * DT);
  assert.notDeepEqual(bones(), before);
  near(model.scene.getWorldDirection(new THREE.Vector3()), [1, 0, 0], 0.01);
  camera.updateMatrixWorld();
  near(avatar.feet.clone().setY(1.45).project(camera), [0, 0], 0.01);

  hero.teleport([40, 30, 0]);
  loop.advance(DT);
  near(avatar.feet, [40, 30, 0], 0.1);
  near(camera.position.distanceTo(avatar.feet.clone().setY(31.45)), 6, 0.1);
});

test("clips are found by their names' words", () => {
  const names = ["2H_Melee_Idle", "Rig|Idle", "Running_A", "Overrun", "Jump_Start", "Jump_Idle", "CrouchWalk"];
  const clips = names.map((name) => new THREE.AnimationClip(name, 1, []));
  const { idle, run, jump, fall, sneak, swim } = chooseClips(clips, { run: "Overrun" });
  assert.deepEqual(
    [idle, run, jump, fall, sneak, swim].map((clip) => clip.name),
    ["Rig|Idle", "Overrun", "Jump_Start", "Jump_Idle", "CrouchWalk", "Overrun"],
  );
  assert.equal(chooseClips(clips).run.name, "Running_A");
  refuses(() => chooseClips(clips, { run: "Trot" }), "notFound", /no clip "Trot" among: 2H_Melee_Idle, Rig\|Idle/);
});

test("the debug lines hold every edge", () => {
  const world = new World();
  for (let i = 0; i < 100; i++) addBox(world, [1e6, 0, i / 10], [2, 2, 2]);
  const lines = new DebugLines(world, new THREE.Vector3(1e6, 0, 0));
  lines.draw();
  const { count } = lines.geometry.drawRange;
  assert.equal(count, 100 * 12 * 6);
  const bounds = new THREE.Box3().setFromArray(lines.geometry.getAttribute("position").array.subarray(0, 3 * count));
  near(bounds.max.add(lines.position), [1e6 + 1, 1, 10.9]);
  lines.dispose();
});
