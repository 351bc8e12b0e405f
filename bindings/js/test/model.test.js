import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World } from "foothold";
import { readModel } from "foothold/model";
import { addLevel, hasColliderNames } from "foothold/three";
import * as THREE from "three";
import { FILES, landings, rounded, worldOf } from "./landings.js";
import { refuses } from "./stage.js";

const ROW = [0, 4, 8, 12].map((x) => [x, 0]);
const SQUARE = "v -1 2 -1\nv -1 2 1\nv 1 2 1\nv 1 2 -1\nf 1 2 3 4\n";
const text = (content) => Buffer.from(content);
const documentOf = (name) => JSON.parse(readFileSync(new URL(name, FILES), "utf8"));
const changed = (name, changes) => text(JSON.stringify({ ...documentOf(name), ...changes }));
const heightsOf = async (name, bytes, spots = ROW, options) =>
  rounded(landings((await worldOf(name, options, bytes)).world, spots));

for (const [name, heights] of Object.entries({
  "meshopt_khr.glb": [0, 1, 2],
  "node_visibility.gltf": [0, 1, 2],
  "image_based_light.gltf": [0, 1],
  "trailing_nul.obj": [0, 1],
  "loose_edge.obj": [0, 1],
  "godot_noimp_children.gltf": [0, 0, 0, 1],
  "godot_navmesh.gltf": [0, 0],
  "godot_occonly.gltf": [0, 0, 2],
  "godot_rigid.gltf": [0, 1, 0],
  "godot_mesh_name.gltf": [0, 0.5, 1, 0],
  "godot_dollar.gltf": [0, 1, 2, 0],
})) {
  test(`in ${name} a character lands at ${heights.join(", ")}`, async () => {
    const options = { colliderNames: name.startsWith("godot_") };
    assert.deepEqual(await heightsOf(name, undefined, ROW.slice(0, heights.length), options), heights);
  });
}

test("a concave face keeps its gap", async () => {
  const spots = [[-4, 3], [4, 3], [0, -4], [0, 0], [1, 3]]; // prettier-ignore
  assert.deepEqual(await heightsOf("concave_floor.obj", undefined, spots), [0, 0, 0, null, null]);
});

test("an OBJ is read as people save it", async () => {
  for (const bytes of [
    text(`\ufeff${SQUARE.replaceAll("\n", "\r\n")}\x1a`),
    text(SQUARE.replaceAll("\n", "\r").replaceAll(" ", "\t")),
    text(SQUARE.replace("1 2 3 4", "-4/1/1 -3//1 \\\n -2/1 -1 # the floor")),
    Buffer.from(`\ufeff${SQUARE}`, "utf16le"),
    Buffer.from(`o B\xfchne\n${SQUARE}`, "latin1"),
  ]) {
    assert.deepEqual(await heightsOf("FLOOR.OBJ", bytes, [[0.5, -0.5]]), [2]);
  }
});

test("a file that cannot be read is refused by its name and its cause", async () => {
  const glb = readFileSync(new URL("ramps_meshopt.glb", FILES));
  for (const [name, bytes, message] of [
    ["a.obj", text(SQUARE.replace("3 4", "3 5")), /^a.obj: line 5: there is no vertex 5; the lines above give 4/],
    ["a.obj", text("v 0,5 0 0"), /line 1: a vertex must be three numbers, not "0,5 0 0"; write 0.5 for 0,5/],
    ["a.obj", text("v1 2 3"), /line 1: "v1" is not a statement/],
    ["a.glb", text("hello"), /^a.glb: it is not glTF or GLB inside/],
    ["a.glb", glb.subarray(0, 300), /it is cut short after 300 bytes/],
    ["a.gltf", text("{ oops"), /it is damaged \(.*JSON/],
    ["a.gltf", changed("uv_float.gltf", { extensionsRequired: ["ACME_warp"] }), /needs the extension ACME_warp/],
    ["a.gltf", changed("uv_float.gltf", { extensionsUsed: ["KHR_draco_mesh_compression"] }), /Draco.*foothold bake/],
    ["a.fbx", text("hello"), /it is damaged, or is no FBX/],
    ["a.dae", text(""), /does not read Collada; export the model as glTF/],
  ]) {
    await assert.rejects(readModel(bytes, name), { name: "FootholdError", message });
  }
});

test("a glTF file may have its buffer beside it, no scene or two, and an extension for looks", async () => {
  const name = "godot_mesh_name.gltf";
  const { buffers, scenes } = documentOf(name);
  const looks = { extensionsRequired: ["ACME_fog"], extensions: { ACME_fog: {} } };
  for (const changes of [{ scenes: undefined, scene: undefined }, { scenes: [...scenes, ...scenes] }, looks]) {
    assert.deepEqual(await heightsOf(name, changed(name, changes), ROW, { colliderNames: true }), [0, 0.5, 1, 0]);
  }
  const apart = changed(name, { buffers: [{ ...buffers[0], uri: "my%20level.bin" }] });
  await assert.rejects(readModel(apart, name), /it needs the file my%20level.bin: pass `readFile`/);
  const beside = { "my level.bin": Buffer.from(buffers[0].uri.split(",")[1], "base64") };
  const world = new World();
  addLevel(world, await readModel(apart, name, { readFile: async (path) => beside[path] }), { colliderNames: true });
  assert.deepEqual(rounded(landings(world, ROW)), [0, 0.5, 1, 0]);
});

test("names act on a scene that was built by hand, and hide only the mesh that they are on", () => {
  const box = (name, x) => Object.assign(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2)), { name }).translateX(x);
  const [floor, fence, rock, bush] = [
    box("Floor-col", 0),
    box("Fence-colonly", 4),
    box("Rock-convcol", 4),
    box("Bush", 12),
  ];
  const scene = new THREE.Group().add(floor, fence.add(rock), bush).translateY(1);
  assert.deepEqual([hasColliderNames(scene), hasColliderNames(bush)], [true, false]);
  const world = new World();
  const level = addLevel(world, scene, { colliderNames: true, key: 5 });
  assert.deepEqual(rounded(landings(world, ROW)), [2, 2, 2, null]);
  assert.deepEqual([level.colliders.length, level.find("Rock-convcol").state.key], [2, 6n]);
  const isDrawn = (mesh) => mesh.visible && mesh.layers.isEnabled(0);
  assert.deepEqual([floor, fence, rock, bush].map(isDrawn), [true, false, true, true]);
  assert.ok(fence.visible);

  level.dispose();
  world.createCollider({ shape: world.createBox(), position: [0, -50, 0], key: 6 });
  refuses(() => addLevel(world, scene, { colliderNames: true, key: 5 }), "duplicateKey", /has this key/);
  assert.equal(world.findCollider(5), null);
  refuses(() => addLevel(world, new THREE.Group()), "invalid", /no triangles/);
});

test("a node that the file hides is not drawn", async () => {
  const { model } = await worldOf("node_visibility.gltf");
  assert.equal(model.scene.getObjectsByProperty("visible", false).length, 1);
});
