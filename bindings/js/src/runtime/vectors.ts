/** Vectors come in as arrays or as any object with their parts, such as those of three.js. */
import type { Address } from "../generated/exports.js";
import type { Quat, Vec3 } from "../generated/types.js";
import type { QuatLike, Vec3Like } from "../options.js";
import { wrong } from "./check.js";
import { frame } from "./frame.js";
import { memory } from "./memory.js";

// A number that is passed to a function gets boxed, so the parts pass through here.
const parts = new Float64Array(4);

function takeParts(value: Vec3Like | QuatLike, count: 3 | 4, label: string): void {
  if (typeof value === "object" && value !== null) {
    if ("x" in value) {
      const { x, y, z } = value;
      if (typeof x === "number" && typeof y === "number" && typeof z === "number") {
        parts[0] = x;
        parts[1] = y;
        parts[2] = z;
        if (count === 3) return;
        const { w } = value as Quat;
        parts[3] = w;
        if (typeof w === "number") return;
      }
    } else if (value.length === count) {
      let taken = 0;
      for (; taken < count && typeof value[taken] === "number"; taken++) parts[taken] = value[taken];
      if (taken === count) return;
    }
  }
  throw wrong(label, count === 3 ? "{ x, y, z } or three numbers" : "{ x, y, z, w } or four numbers", value);
}

export const vec3 = {
  size: 12,
  make: (): Vec3 => ({ x: 0, y: 0, z: 0 }),
  read<T extends Vec3>(at: Address, out: T): T {
    const view = memory();
    out.x = view.getFloat32(at, true);
    out.y = view.getFloat32(at + 4, true);
    out.z = view.getFloat32(at + 8, true);
    return out;
  },
  write(at: Address, value: Vec3Like, label: string): Address {
    takeParts(value, 3, label);
    const view = memory();
    for (let i = 0; i < 3; i++) view.setFloat32(at + 4 * i, parts[i], true);
    return at;
  },
  put: (value: Vec3Like, label: string): Address => vec3.write(frame.take(vec3.size), value, label),
};

export const pos = {
  size: 24,
  make: vec3.make,
  read<T extends Vec3>(at: Address, out: T): T {
    const view = memory();
    out.x = view.getFloat64(at, true);
    out.y = view.getFloat64(at + 8, true);
    out.z = view.getFloat64(at + 16, true);
    return out;
  },
  write(at: Address, value: Vec3Like, label: string): Address {
    takeParts(value, 3, label);
    const view = memory();
    for (let i = 0; i < 3; i++) view.setFloat64(at + 8 * i, parts[i], true);
    return at;
  },
  put: (value: Vec3Like, label: string): Address => pos.write(frame.take(pos.size), value, label),
};

export const quat = {
  size: 16,
  make: (): Quat => ({ x: 0, y: 0, z: 0, w: 1 }),
  read<T extends Quat>(at: Address, out: T): T {
    const view = memory();
    out.x = view.getFloat32(at, true);
    out.y = view.getFloat32(at + 4, true);
    out.z = view.getFloat32(at + 8, true);
    out.w = view.getFloat32(at + 12, true);
    return out;
  },
  write(at: Address, value: QuatLike, label: string): Address {
    takeParts(value, 4, label);
    const view = memory();
    for (let i = 0; i < 4; i++) view.setFloat32(at + 4 * i, parts[i], true);
    return at;
  },
  put: (value: QuatLike, label: string): Address => quat.write(frame.take(quat.size), value, label),
};
