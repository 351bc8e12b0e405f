/** Keeps an object and its colliders together, whichever of them leads. */
import { Matrix4, type Object3D } from "three";
import type { Collider } from "../collider.js";
import type { Body } from "./body.js";
import type { Part } from "./loop.js";
import { Pose, frameOf, setFrame } from "./pose.js";

const pose = new Pose();
const target = new Pose();
const frame = new Matrix4();

/** The object leads: its colliders go where it has gone, and carry and push on the way. Changes of scale are not followed. */
export class Driver implements Part {
  readonly #before = new Pose();
  readonly #after = new Pose();

  /**
   * @param animate Moves the object on by one tick, as in `(dt) => mixer.update(dt)`. With it, the motion is the same at
   * any rate of frames, and the object is drawn between ticks, in step with its riders. Without it, move the object
   * yourself before each frame.
   */
  constructor(
    readonly body: Body,
    readonly animate?: (dt: number) => void,
  ) {
    this.#before.copy(this.#after.set(body.object.position, body.object.quaternion));
  }

  beforeTick(dt: number, ticksLeft: number): void {
    const { object, colliders } = this.body;
    if (this.animate !== undefined) {
      this.#show(this.#before.copy(this.#after));
      this.animate(dt);
      this.#after.set(object.position, object.quaternion);
    }
    object.updateWorldMatrix(true, true);
    for (let i = 0; i < colliders.length; i++) {
      if (colliders[i].disposed) continue;
      this.body.poseOf(i, target);
      if (this.animate === undefined && ticksLeft > 1) {
        // A frame's motion is shared among its ticks, or riders would get it all in the first.
        const { position, rotation } = colliders[i].state;
        target.copy(pose.blend(pose.set(position, rotation), target, 1 / ticksLeft));
      }
      colliders[i].move(target.position, target.rotation);
    }
  }

  draw(blend: number): void {
    if (this.animate !== undefined) this.#show(pose.blend(this.#before, this.#after, blend));
  }

  #show({ position, rotation }: Pose): void {
    this.body.object.position.copy(position);
    this.body.object.quaternion.copy(rotation);
  }
}

/** The collider leads: the object is drawn where it is, between ticks, and keeps the offset that it has now. */
export class Follower implements Part {
  readonly #before = new Pose();
  readonly #after = new Pose();
  readonly #offset = new Matrix4();

  constructor(
    readonly object: Object3D,
    readonly collider: Collider,
  ) {
    this.cut();
    frameOf(object, this.#offset).premultiply(this.#after.toMatrix(frame).invert());
  }

  /** Call it after a teleport, so that the object does not sweep across. */
  cut(): void {
    const { position, rotation } = this.collider.state;
    this.#before.copy(this.#after.set(position, rotation));
  }

  afterTick(): void {
    this.#before.copy(this.#after);
    if (this.collider.disposed) return;
    const { position, rotation } = this.collider.state;
    this.#after.set(position, rotation);
  }

  draw(blend: number): void {
    setFrame(this.object, pose.blend(this.#before, this.#after, blend).toMatrix(frame).multiply(this.#offset));
  }
}
