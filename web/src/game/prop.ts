import { type Collider, type Contact, type Overlap, QueryKindFlags, type QueryFilter } from "foothold";
import { type Object3D, Vector3 } from "three";

const GRAVITY = 28.8; // m/s²
const PUSH_TIME = 0.2; // s in which it takes up 63% of the speed that it is pushed at
const FRICTION_TIME = 0.2; // s in which it loses 63% of its speed on a surface of grip 1
const REST_SPEED = 0.01; // m/s. Anything slower is rounding, and must not shake whoever stands on it.
const TOP_SPEED = 20; // m/s. Much faster, and a crate could come out on the far side of a floor.
const FLOOR_COSINE = 0.8;
const MOST_PUSH_OUTS = 4; // in a tick
const UP = new Vector3(0, 1, 0);

const way = new Vector3();
const before = new Vector3();

/** A box that characters push. It falls and slides, and never turns. */
export class Prop {
  readonly #velocity = new Vector3();
  readonly #home: Vector3;
  readonly #others: QueryFilter;

  constructor(
    readonly collider: Collider,
    readonly object: Object3D,
    readonly killHeight: number,
  ) {
    this.#home = object.position.clone();
    this.#others = { kinds: QueryKindFlags.colliders, accept: (thing) => thing !== collider };
  }

  push({ normal, closingSpeed }: Contact, dt: number): void {
    this.#velocity.addScaledVector(way.copy(normal).setY(0), Math.expm1(-dt / PUSH_TIME) * Math.max(closingSpeed, 0));
  }

  move(dt: number): void {
    const { position, quaternion } = this.object;
    before.copy(position);
    position.addScaledVector(this.#velocity.addScaledVector(UP, -GRAVITY * dt).clampLength(0, TOP_SPEED), dt);
    const grip = this.#pushOut();
    this.#velocity.multiplyScalar(Math.exp((-dt * grip) / FRICTION_TIME));
    if (position.distanceTo(before) < REST_SPEED * dt) position.copy(before);
    if (position.y < this.killHeight) {
      this.collider.teleport(position.copy(this.#home), quaternion);
      this.#velocity.set(0, 0, 0);
    }
  }

  /** Gives the grip of what it rests on, or 0. */
  #pushOut(): number {
    const { position, quaternion: rotation, scale } = this.object;
    const { world, shape } = this.collider;
    let grip = 0;
    for (let i = 0; i < MOST_PUSH_OUTS; i++) {
      const overlaps = world.overlapHull({ shape, position, rotation, scale }, UP, this.#others);
      if (overlaps.length === 0) break;
      const deepest = overlaps.reduce((one: Overlap, other) => (other.depth > one.depth ? other : one));
      let distance = deepest.depth;
      if (way.copy(deepest.translation).normalize().y > FLOOR_COSINE) {
        // Straight up, or it would creep down every slope.
        distance /= way.y;
        way.copy(UP);
        grip = deepest.collider?.getSettings().surface.grip ?? 1;
      }
      position.addScaledVector(way, distance);
      this.#velocity.addScaledVector(way, -Math.min(this.#velocity.dot(way), 0));
    }
    return grip;
  }
}
