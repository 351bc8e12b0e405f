/** Colliders from the meshes of an `Object3D`. */
import { Box3, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import type { Collider } from "../collider.js";
import type { ColliderSettings } from "../generated/types.js";
import type { Key, Options } from "../options.js";
import * as check from "../runtime/check.js";
import type { Shape } from "../shape.js";
import type { World } from "../world.js";
import { type Piece, type Triangles, about, identity, piecesOf, readTriangles, worldMatrix } from "./pieces.js";
import { Pose } from "./pose.js";
import { isSurface, traverseSurfaces } from "./solid-meshes.js";

export interface BodyOptions {
  /** What each mesh becomes: "mesh", its triangles; "hull", the convex solid round it; or "box", its own bounds. */
  shape?: "mesh" | "hull" | "box";
  /** For all its colliders. The scale comes from the object. */
  settings?: Options<Omit<ColliderSettings, "scale">>;
  /** The first collider's key. The others count up from it, in the order of `traverse`. */
  key?: Key;
  /** false. A promise that it is scenery: it cannot move or change, and costs snapshots and the hash nothing. */
  fixed?: boolean;
  /** Which meshes collide. Without it all do, even invisible ones. Lines, sprites and helpers never do. */
  filter?: (mesh: Mesh) => boolean;
}

// The cosine between two axes of a matrix, above which it is sheared. Floats in a file leave some 1e-7.
const SHEAR_TOLERANCE = 1e-5;

const matrix = new Matrix4();
const scale = new Vector3();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/** Whether a rotation and a scale can say what the matrix does. A flattened one has an axis of no length. */
function isSquare(transform: Matrix4): boolean {
  axes.forEach((axis, i) => axis.setFromMatrixColumn(transform, i));
  return axes.every((axis, i) => {
    const next = axes[(i + 1) % 3];
    return Math.abs(axis.dot(next)) < SHEAR_TOLERANCE * axis.length() * next.length();
  });
}

function createShape(world: World, kind: BodyOptions["shape"], { vertices, indices }: Triangles): Shape {
  if (kind === "hull") return world.createHull({ points: vertices });
  if (kind !== "box") return world.createMesh({ vertices, indices });
  const bounds = new Box3().setFromArray(vertices);
  return world.createBox({ center: bounds.getCenter(new Vector3()), size: bounds.getSize(new Vector3()) });
}

/** The colliders of one object: one for each mesh or instance, with its mesh as `userData`. */
export class Body {
  readonly colliders: Collider[] = [];
  readonly #pieces: Piece[] = [];
  /** For each piece, what undoes the shear that its shape has baked in, or null. */
  readonly #unbakes: (Matrix4 | null)[] = [];
  readonly #shapes = new Map<string, Shape>();

  /** @internal */
  constructor(
    world: World,
    readonly object: Object3D,
    options: BodyOptions,
  ) {
    object.updateWorldMatrix(true, false);
    object.updateMatrixWorld(true);
    try {
      traverseSurfaces(object, (mesh) => {
        if (!isSurface(mesh) || (options.filter && !options.filter(mesh))) return;
        about(mesh, () => piecesOf(mesh).forEach((piece) => this.#add(world, piece, options)));
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** @internal Where the object now has one of its colliders, as of its `matrixWorld`. */
  poseOf(index: number, out: Pose): Pose {
    const unbake = this.#unbakes[index];
    worldMatrix(this.#pieces[index], matrix);
    if (unbake !== null) matrix.multiply(unbake);
    if (matrix.determinant() !== 0) matrix.decompose(out.position, out.rotation, scale);
    else out.set(out.position.setFromMatrixPosition(matrix), this.colliders[index].state.rotation);
    return out;
  }

  dispose(): void {
    for (const collider of this.colliders) collider.dispose();
    for (const shape of this.#shapes.values()) shape.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #add(world: World, piece: Piece, options: BodyOptions): void {
    const pose = new Pose();
    const bake = isSquare(worldMatrix(piece, matrix)) ? null : matrix.clone().setPosition(0, 0, 0);
    if (bake === null) {
      matrix.decompose(pose.position, pose.rotation, scale);
    } else {
      pose.position.setFromMatrixPosition(matrix);
      scale.setScalar(1);
    }
    const name = `${identity(piece)} ${bake?.elements.join() ?? ""}`;
    const shape = this.#shapes.get(name) ?? createShape(world, options.shape, readTriangles(piece, bake));
    this.#shapes.set(name, shape);
    const key = options.key === undefined ? undefined : check.key(options.key, "key") + BigInt(this.colliders.length);
    const settings = { ...options.settings, scale };
    const collider = world.createCollider({ shape, key, ...pose, settings, fixed: options.fixed });
    collider.userData = piece.mesh;
    this.colliders.push(collider);
    this.#pieces.push(piece);
    this.#unbakes.push(bake === null || bake.determinant() === 0 ? null : bake.invert());
  }
}

/** @internal */
export function checkBodyOptions(options: BodyOptions, label: string, ...more: string[]): void {
  check.only(options, label, ["shape", "settings", "key", "fixed", "filter", ...more]);
  if (![undefined, "mesh", "hull", "box"].includes(options.shape)) {
    throw check.wrong(`${label}.shape`, '"mesh", "hull" or "box"', options.shape);
  }
}

/** Makes an object solid where it now stands. If one of its meshes is refused, nothing is added. */
export function addColliders(world: World, object: Object3D, options: BodyOptions = {}): Body {
  checkBodyOptions(options, "BodyOptions");
  return new Body(world, object, options);
}
