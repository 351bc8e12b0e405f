/** Colliders from a whole model, named and grouped as the native loader does it. */
import { Box3, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import type { Collider } from "../collider.js";
import { FootholdError } from "../error.js";
import { MAX_EXTENT } from "../generated/constants.js";
import { Level } from "../level.js";
import { readColliderNames } from "../names.js";
import * as check from "../runtime/check.js";
import type { Shape } from "../shape.js";
import type { World } from "../world.js";
import { type BodyOptions, checkBodyOptions } from "./body.js";
import { type FileNode, type LoadedModel, nodesOf } from "./model-nodes.js";
import { type Piece, type Triangles, about, piecesOf, readTriangles, worldMatrix } from "./pieces.js";

export interface LevelOptions extends BodyOptions {
  /** "mesh" makes one collider of all the triangles. "hull" and "box" make one for each object in the file. */
  shape?: "mesh" | "hull" | "box";
  /** The first collider's key. The others count up from it: the mesh comes first, and then each hull or box. */
  key?: BodyOptions["key"];
  /** false. Names such as Floor-col and UCX_Rock say what collides, and as what. What they hide is not drawn. */
  colliderNames?: boolean;
}

/** A node with a mesh, or one instance of it. */
interface FileObject {
  name: string;
  kind: string;
  pieces: Piece[];
}

const OFF_DIAGONAL = [1, 2, 4, 6, 8, 9]; // of a matrix's elements

function loaded(model: Object3D | LoadedModel): LoadedModel {
  check.object(model, "model");
  return "isObject3D" in model ? { scene: model } : model;
}

function objectsOf(node: FileNode, kind: string, { filter }: LevelOptions): FileObject[] {
  const byInstance = new Map<number | null, Piece[]>();
  for (const mesh of node.meshes.filter((each) => filter?.(each) ?? true)) {
    for (const piece of about(node, () => piecesOf(mesh))) {
      byInstance.set(piece.instance, [...(byInstance.get(piece.instance) ?? []), piece]);
    }
  }
  return [...byInstance.values()].map((pieces) => ({ name: node.name, kind, pieces }));
}

/** The piece's matrix, for a collider that is at `origin` and is not turned. */
function placing(piece: Piece, origin: Vector3): Matrix4 {
  const matrix = worldMatrix(piece, new Matrix4());
  return matrix.setPosition(new Vector3().setFromMatrixPosition(matrix).sub(origin));
}

function gather(objects: FileObject[], origin: Vector3 | null): Triangles {
  const parts = objects.flatMap((object) =>
    about(object, () =>
      object.pieces.map((piece) => {
        const part = readTriangles(piece, origin && placing(piece, origin));
        if (!part.vertices.every(Number.isFinite)) throw new Error("a vertex is NaN or infinite");
        return part;
      }),
    ),
  );
  const vertices = new Float32Array(parts.reduce((sum, part) => sum + part.vertices.length, 0));
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [numbers, corners] = [0, 0];
  for (const part of parts) {
    vertices.set(part.vertices, numbers);
    for (const index of part.indices) indices[corners++] = numbers / 3 + index;
    numbers += part.vertices.length;
  }
  return { vertices, indices };
}

/** The box is taken in the node's own frame, so that it turns with a crate that the file has turned. */
function createBox(world: World, own: Triangles, frame: Matrix4): Shape {
  const bounds = new Box3().setFromArray(own.vertices);
  if (OFF_DIAGONAL.every((i) => frame.elements[i] === 0)) {
    bounds.applyMatrix4(frame);
    return world.createBox({ center: bounds.getCenter(new Vector3()), size: bounds.getSize(new Vector3()) });
  }
  const ends = [bounds.min, bounds.max];
  const corner = (i: number): Vector3 => new Vector3(ends[i & 1].x, ends[(i >> 1) & 1].y, ends[i >> 2].z);
  return world.createHull({ points: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => corner(i).applyMatrix4(frame).toArray()) });
}

/** Null for an object that lies on a line. */
function createSolid(world: World, object: FileObject, origin: Vector3): Shape | null {
  const hasFrame = object.kind === "box" && !object.pieces.some(({ mesh }) => "isSkinnedMesh" in mesh);
  const triangles = gather([object], hasFrame ? null : origin);
  try {
    if (object.kind === "hull") return world.createHull({ points: triangles.vertices });
    return createBox(world, triangles, hasFrame ? placing(object.pieces[0], origin) : new Matrix4());
  } catch (error) {
    const inRange = triangles.vertices.every((part) => Math.abs(part) <= MAX_EXTENT);
    if (inRange && error instanceof FootholdError && error.code === "invalid") return null;
    throw error;
  }
}

/** `visible` would hide the mesh's children too, which may be nodes of their own. */
function hide(mesh: Mesh): void {
  if (mesh.children.length === 0) mesh.visible = false;
  else mesh.layers.disableAll();
}

/** Whether the model has names that `colliderNames` would act on. */
export function hasColliderNames(model: Object3D | LoadedModel): boolean {
  return readColliderNames(nodesOf(loaded(model))).some((role) => role.marked);
}

/**
 * Makes a model solid where it now stands. If a part of it is refused, nothing is added.
 * @param model Pass all that the loader gave, and not only its `scene`, since that lacks the names of glTF's meshes.
 */
export function addLevel(world: World, model: Object3D | LoadedModel, options: LevelOptions = {}): Level {
  checkBodyOptions(options, "LevelOptions", "colliderNames");
  const { scene } = loaded(model);
  scene.updateWorldMatrix(true, false);
  scene.updateMatrixWorld(true);
  const origin = new Vector3().setFromMatrixPosition(scene.matrixWorld);
  const nodes = nodesOf(loaded(model));
  const roles = check.flag(options.colliderNames ?? false, "colliderNames") ? readColliderNames(nodes) : [];
  const objects = nodes.flatMap((node, i) => {
    const named = roles[i]?.collision ?? "usual";
    return named === "none" ? [] : objectsOf(node, named === "usual" ? (options.shape ?? "mesh") : named, options);
  });

  const colliders: Collider[] = [];
  const level = new Level(scene.name, colliders);
  let shape: Shape | null = null;
  const place = (shape: Shape, name: string): void => {
    const key = options.key === undefined ? undefined : check.key(options.key, "key") + BigInt(colliders.length);
    const { settings, fixed } = options;
    colliders.push(Object.assign(world.createCollider({ shape, key, position: origin, settings, fixed }), { name }));
  };
  try {
    const merged = objects.filter(({ kind }) => kind === "mesh");
    if (merged.length > 0) place((shape = world.createMesh(gather(merged, origin))), "");
    for (const object of objects.filter(({ kind }) => kind !== "mesh")) {
      if ((shape = createSolid(world, object, origin)) !== null) place(shape, object.name);
    }
  } catch (error) {
    shape?.dispose();
    level.dispose();
    throw error;
  }
  if (colliders.length === 0) throw new FootholdError("invalid", "the model has no triangles to collide with");
  nodes.forEach((node, i) => roles[i]?.hidden && node.meshes.forEach(hide));
  return level;
}
