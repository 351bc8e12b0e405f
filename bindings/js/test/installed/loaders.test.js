// The native loader and this package, on the same files. scripts/check-js builds the tool and runs this.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { World } from "foothold";
import { Box3, Vector3 } from "three";
import { FILES, landings, worldOf } from "../landings.js";

const GRID = 12; // drops a side
const TOLERANCE = 0.002; // m
const UNREAD = {
  "square.dae": /Collada/,
  "square.ply": /PLY/,
  "square.stl": /STL/,
  "square.usdz": /USDZ/,
  "header_only.blend": /Blender/,
};
const WAYS = [
  { shape: "mesh", colliderNames: false },
  { shape: "mesh", colliderNames: true },
  { shape: "hull", colliderNames: false },
  { shape: "box", colliderNames: true },
];

const folder = mkdtempSync(join(tmpdir(), "foothold-"));
after(() => rmSync(folder, { recursive: true }));

function bake(name, { shape, colliderNames }) {
  const [scene, out] = [join(folder, "scene.ini"), join(folder, "level.fhl")];
  const model = fileURLToPath(new URL(name, FILES));
  writeFileSync(
    scene,
    `[object level]\nmodel = ${model}\nshape = ${shape}\ncollider_names = ${colliderNames}\n[character hero]\n`,
  );
  const { status, stderr } = spawnSync(process.env.FOOTHOLD_TOOL, ["bake", scene, "--out", out], { encoding: "utf8" });
  return status === 0 ? { bytes: readFileSync(out) } : { refusal: stderr };
}

/** Assimp and three.js list the objects of an FBX file in different orders. */
function inOrder(name, { colliders }) {
  return name.endsWith(".fbx") ? colliders.toSorted((one, other) => one.name.localeCompare(other.name)) : colliders;
}

function boundsOf(collider) {
  return new Box3().setFromArray(collider.shape.getTriangles()).translate(collider.state.position);
}

/** A grid over the whole level, which misses round numbers, and the middle of each collider. */
function spotsOver(boxes) {
  const { min, max } = boxes.reduce((all, box) => all.union(box), new Box3());
  const along = (axis, step) => min[axis] + ((max[axis] - min[axis]) * (step + 0.37)) / GRID;
  const grid = Array.from({ length: GRID * GRID }, (_, i) => [along("x", i % GRID), along("z", Math.floor(i / GRID))]);
  return {
    spots: [...grid, ...boxes.map((box) => box.getCenter(new Vector3())).map(({ x, z }) => [x, z])],
    from: max.y + 1,
  };
}

for (const name of readdirSync(FILES).filter((name) => !(name in UNREAD))) {
  test(`${name} gives the same colliders and landings as it does natively`, async (t) => {
    for (const way of WAYS) {
      const { bytes, refusal } = bake(name, way);
      if (name === "meshopt_khr.glb" && refusal?.includes("meshoptimizer")) return t.skip(refusal.trim());
      assert.equal(refusal, undefined);
      const native = new World();
      const theirs = inOrder(name, native.loadLevel(bytes));
      const { world, level } = await worldOf(name, way);
      const mine = inOrder(name, level);
      const describe = (collider) => [collider.name.replace(/^level\/?/, ""), collider.shape.getInfo().kind];
      assert.deepEqual(mine.map(describe), theirs.map(describe), JSON.stringify(way));
      theirs.map(boundsOf).forEach(({ min, max }, i) => {
        const ours = boundsOf(mine[i]);
        assert.ok(
          ours.min.distanceTo(min) + ours.max.distanceTo(max) < TOLERANCE,
          JSON.stringify([way, ours, min, max]),
        );
      });
      const { spots, from } = spotsOver(theirs.map(boundsOf));
      const [got, wanted] = [world, native].map((each) => landings(each, spots, from));
      spots.forEach((spot, i) => {
        const same = got[i] === wanted[i] || Math.abs((got[i] ?? NaN) - (wanted[i] ?? NaN)) < TOLERANCE;
        assert.ok(same, `${JSON.stringify(way)} at ${spot}: ${got[i]}, and natively ${wanted[i]}`);
      });
      world.dispose();
      native.dispose();
    }
  });
}

for (const [name, format] of Object.entries(UNREAD)) {
  test(`both refuse ${name} by its format`, async () => {
    assert.match(bake(name, WAYS[0]).refusal, format);
    await assert.rejects(worldOf(name), format);
  });
}
