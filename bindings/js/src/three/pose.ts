import { type Object3D, Quaternion, Vector3 } from "three";
import type { Quat, Vec3 } from "../generated/types.js";

const parentTurn = new Quaternion();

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

  /** Gives an object this pose in the world, whatever its parent's is. */
  place(object: Object3D): void {
    object.position.copy(this.position);
    object.quaternion.copy(this.rotation);
    if (object.parent !== null) {
      object.quaternion.premultiply(object.parent.getWorldQuaternion(parentTurn).invert());
      object.parent.worldToLocal(object.position);
    }
  }
}
