import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Quat, Vec3 } from "../generated/types.js";

/** Older releases of three.js have no pivot. */
interface Pivoted {
  pivot?: Vector3 | null;
}

const ORIGIN = new Vector3();
const UNIT_SCALE = new Vector3(1, 1, 1);
const scratch = new Vector3();
const wanted = new Matrix4();
const undoParent = new Matrix4();

export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();

  set(position: Readonly<Vec3>, rotation: Readonly<Quat>): this {
    this.position.copy(position);
    this.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    return this;
  }

  copy(other: Pose): this {
    this.position.copy(other.position);
    this.rotation.copy(other.rotation);
    return this;
  }

  blend(from: Pose, to: Pose, share: number): this {
    this.position.lerpVectors(from.position, to.position, share);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, share);
    return this;
  }

  toMatrix(out: Matrix4): Matrix4 {
    return out.compose(this.position, this.rotation, UNIT_SCALE);
  }

  /** Gives an object's origin this pose in the world, whatever its parent's is. */
  place(object: Object3D): void {
    placeFrame(object, this.toMatrix(wanted));
    const { pivot } = object as Pivoted;
    if (pivot) object.position.add(scratch.copy(pivot).multiply(object.scale).applyQuaternion(object.quaternion));
  }
}

/** An object's frame is its `matrixWorld` without its own scale, and with the origin at its pivot. */
export function frameOf(object: Object3D, out: Matrix4): Matrix4 {
  object.updateWorldMatrix(true, false);
  const { pivot } = object as Pivoted;
  if (object.matrixAutoUpdate) {
    out.compose(scratch.copy(object.position).add(pivot ?? ORIGIN), object.quaternion, UNIT_SCALE);
  } else {
    out.copy(object.matrix);
  }
  return object.parent === null ? out : out.premultiply(object.parent.matrixWorld);
}

/** The reverse of `frameOf`. It changes `frame`. */
function placeFrame(object: Object3D, frame: Matrix4): void {
  if (object.parent !== null) {
    object.parent.updateWorldMatrix(true, false);
    frame.premultiply(undoParent.copy(object.parent.matrixWorld).invert());
  }
  frame.decompose(object.position, object.quaternion, scratch);
  object.quaternion.normalize();
  object.position.sub((object as Pivoted).pivot ?? ORIGIN);
}

/** Gives an object a frame in the world, which may be mirrored. It changes `frame`. */
export function setFrame(object: Object3D, frame: Matrix4): void {
  placeFrame(object, frame);
  if (object.matrixAutoUpdate) return;
  object.matrix.copy(frame);
  object.matrixWorldNeedsUpdate = true;
}
