import { FootholdError } from "./error.js";
import * as codecs from "./generated/codecs.js";
import type { Address } from "./generated/exports.js";
import { offsets } from "./generated/layouts.js";
import type { BoxDef, HeightFieldDef, ShapeInfo } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Options } from "./options.js";
import * as check from "./runtime/check.js";
import { put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { ID_SIZE } from "./runtime/ids.js";
import { type Link, checkCall } from "./runtime/link.js";
import { allocate, bytes, copyIn, memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";

declare module "./runtime/classes.js" {
  interface Classes {
    shape: typeof Shape.prototype;
  }
}

/** The data is copied. Winding does not matter, and degenerate triangles do no harm. */
export interface MeshOptions {
  /** x, y and z of each. */
  vertices: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices in a row are a triangle. */
  indices?: ArrayLike<number> | undefined;
  /** One id of your own for each triangle, up to 65535. */
  materials?: ArrayLike<number> | undefined;
}

export interface HullOptions {
  /** x, y and z of each. Any cloud that does not lie on one line. */
  points: ArrayLike<number>;
}

/** The sample in column x of row z lies at (x * spacingX, height, z * spacingZ). */
export interface HeightFieldOptions extends Options<HeightFieldDef> {
  /** Row after row. */
  heights: ArrayLike<number>;
  columns: number;
  rows: number;
  /** For each cell, not zero if it is missing. */
  holes?: ArrayLike<number> | undefined;
  /** For each cell. */
  materials?: ArrayLike<number> | undefined;
}

/** Geometry that any number of colliders can place. */
export class Shape extends Handle {
  readonly kind = "shape";

  getInfo(): ShapeInfo {
    return this.fetch(c.fh_shape_get_info, codecs.shapeInfo);
  }

  /** Nine numbers for each, in the order that contacts number them. */
  getTriangles(): Float32Array {
    const count = this.getInfo().triangleCount;
    const at = allocate(count * codecs.triangle.size);
    try {
      checkCall(c.fh_shape_get_triangles(this.link.toRead(), this.id(), at, count), "getTriangles");
      return new Float32Array(bytes().slice(at, at + count * codecs.triangle.size).buffer);
    } finally {
      c.free(at);
    }
  }

  /** Colliders that use it keep its geometry until the last of them is disposed. */
  dispose(): void {
    if (this.disposed) return;
    this.change(c.fh_shape_destroy);
    this.end();
  }
}

type Packed = Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** A whole number that does not fit is refused, since a typed array would wrap it round. */
function pack<T extends Packed>(Type: new (length: number) => T, values: ArrayLike<number>, label: string): T {
  if (values instanceof Type) return values;
  if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && "length" in values)) {
    throw check.wrong(label, "an array of numbers", values);
  }
  const packed = new Type(values.length);
  const whole = !(packed instanceof Float32Array);
  for (let i = 0; i < packed.length; i++) {
    const value: unknown = values[i];
    if (typeof value === "number") packed[i] = value;
    if (whole ? packed[i] !== value : typeof value !== "number") {
      const wanted = whole ? `a whole number from 0 to ${256 ** packed.BYTES_PER_ELEMENT - 1}` : "a number";
      throw check.wrong(`${label}[${i}]`, wanted, value);
    }
  }
  return packed;
}

function packIfGiven(
  Type: new (length: number) => Packed,
  values: ArrayLike<number> | undefined,
  label: string,
): Packed | undefined {
  return values === undefined ? undefined : pack(Type, values, label);
}

function requireLength(array: Packed | undefined, length: number, label: string, each: string): void {
  if (array !== undefined && array.length !== length) {
    throw new FootholdError("invalid", `${label} has ${array.length} numbers, and needs ${length}: ${each}`);
  }
}

function countTriples(array: Packed, label: string): number {
  if (array.length % 3 !== 0) {
    throw new FootholdError("invalid", `${label} has ${array.length} numbers, which is no multiple of 3`);
  }
  return array.length / 3;
}

/** `arrays` are copied in for the call, and their addresses go in `def` at their offsets. */
function create(link: Link, call: typeof c.fh_shape_create_box, def: Address, arrays: [number, Packed?][]): Shape {
  const copies: Address[] = [];
  try {
    for (const [offset, array] of arrays) {
      const copy = array === undefined ? 0 : copyIn(array);
      copies.push(copy);
      memory().setUint32(def + offset, copy, true);
    }
    const id = frame.take(ID_SIZE);
    link.check(call(link.toChange(), def, id));
    return link.shape.add(new Shape(link, id));
  } finally {
    copies.forEach((copy) => c.free(copy));
  }
}

/** @internal */
export function createMesh(link: Link, options: MeshOptions): Shape {
  check.only(options, "MeshOptions", ["vertices", "indices", "materials"]);
  const vertices = pack(Float32Array, options.vertices, "vertices");
  const indices = packIfGiven(Uint32Array, options.indices, "indices");
  const materials = packIfGiven(Uint16Array, options.materials, "materials");
  const vertexCount = countTriples(vertices, "vertices");
  requireLength(materials, Math.floor((indices?.length ?? vertexCount) / 3), "materials", "one for each triangle");
  const def = put(codecs.meshDef, { vertexCount, indexCount: indices?.length });
  return create(link, c.fh_shape_create_mesh, def, [
    [offsets.meshDef.vertices, vertices],
    [offsets.meshDef.indices, indices],
    [offsets.meshDef.materials, materials],
  ]);
}

/** @internal */
export function createHull(link: Link, options: HullOptions): Shape {
  check.only(options, "HullOptions", ["points"]);
  const points = pack(Float32Array, options.points, "points");
  const def = put(codecs.hullDef, { pointCount: countTriples(points, "points") });
  return create(link, c.fh_shape_create_hull, def, [[offsets.hullDef.points, points]]);
}

/** @internal */
export function createBox(link: Link, options: Options<BoxDef>): Shape {
  return create(link, c.fh_shape_create_box, put(codecs.boxDef, options), []);
}

/** @internal */
export function createHeightField(link: Link, options: HeightFieldOptions): Shape {
  const def = put(codecs.heightFieldDef, options);
  // The lengths are checked against what the library will read.
  const { columns, rows } = codecs.heightFieldDef.read(def, codecs.heightFieldDef.make(), link);
  const heights = pack(Float32Array, options.heights, "heights");
  const holes = packIfGiven(Uint8Array, options.holes, "holes");
  const materials = packIfGiven(Uint16Array, options.materials, "materials");
  requireLength(heights, columns * rows, "heights", "columns times rows");
  requireLength(holes, (columns - 1) * (rows - 1), "holes", "one for each cell");
  requireLength(materials, (columns - 1) * (rows - 1), "materials", "one for each cell");
  return create(link, c.fh_shape_create_height_field, def, [
    [offsets.heightFieldDef.heights, heights],
    [offsets.heightFieldDef.holes, holes],
    [offsets.heightFieldDef.materials, materials],
  ]);
}
