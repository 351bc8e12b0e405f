import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from "three";
import type { DebugItem, DebugKind } from "../generated/types.js";
import type { QueryFilter } from "../runtime/callbacks.js";
import type { World } from "../world.js";
import type { Part } from "./loop.js";

const FIRST_CAPACITY = 4096; // points
const OTHER_COLOR = new Color(0xffffff);

/** The colliders, triggers, capsules and contacts as lines. Add it to the scene and to the loop. Hidden, it costs nothing. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> implements Part {
  /** Only what is within `reach` metres of `center` is sure to be drawn. Pass an avatar's `feet` to keep it near. */
  center: Vector3;
  reach = 15;
  filter: QueryFilter | undefined = undefined;
  readonly colors: Partial<Record<DebugKind, Color>> = {
    collider: new Color(0x33ff88),
    trigger: new Color(0x33bbff),
    mover: new Color(0xffdd33),
    contact: new Color(0xff3344),
    ground: new Color(0xff66ff),
  };
  #points = new BufferAttribute(new Float32Array(0), 3);
  #tints = new BufferAttribute(new Float32Array(0), 3);
  #count = 0;
  readonly #request = { draw: (item: DebugItem) => this.#add(item), center: new Vector3(), reach: 0, wireframe: true };

  /** Without a `center`, it draws the whole world. */
  constructor(
    public world: World,
    center?: Vector3,
  ) {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, toneMapped: false }));
    this.center = center ?? new Vector3();
    if (center === undefined) this.reach = Number.MAX_VALUE;
    this.frustumCulled = false;
    this.#grow(FIRST_CAPACITY);
  }

  draw(): void {
    if (!this.visible) return;
    this.#count = 0;
    // The points are floats, so they are kept relative to the centre.
    this.position.copy(this.center);
    this.#request.center = this.center;
    this.#request.reach = this.reach;
    this.world.draw(this.#request, this.filter);
    this.geometry.setDrawRange(0, this.#count);
    this.#points.needsUpdate = this.#tints.needsUpdate = true;
  }

  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  #add({ kind, points }: DebugItem): void {
    if (this.#count + points.length > this.#points.count) this.#grow(2 * this.#points.count);
    const { r, g, b } = this.colors[kind] ?? OTHER_COLOR;
    const { center } = this;
    for (let i = 0; i < points.length; i++, this.#count++) {
      this.#points.setXYZ(this.#count, points[i].x - center.x, points[i].y - center.y, points[i].z - center.z);
      this.#tints.setXYZ(this.#count, r, g, b);
    }
  }

  #grow(capacity: number): void {
    const larger = (old: BufferAttribute): BufferAttribute =>
      new BufferAttribute(new Float32Array(3 * capacity), 3).set(old.array).setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry.setAttribute("position", (this.#points = larger(this.#points)));
    this.geometry.setAttribute("color", (this.#tints = larger(this.#tints)));
  }
}
