/** `Math.sin` and its kin differ from engine to engine. Pose platforms with these, and a replay has the same bits. */
import * as codecs from "./generated/codecs.js";
import type { JumpArc, Pos, Quat, Vec3 } from "./generated/types.js";
import type { QuatLike, Vec3Like } from "./options.js";
import { fresh } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { c } from "./runtime/module.js";
import { pos, quat, vec3 } from "./runtime/vectors.js";

export const sin = (angle: number): number => c.fh_sin(angle);
export const cos = (angle: number): number => c.fh_cos(angle);
export const atan2 = (y: number, x: number): number => c.fh_atan2(y, x);
export const exp = (x: number): number => c.fh_exp(x);
export const radians = (degrees: number): number => c.fh_radians(degrees);
export const degrees = (radians: number): number => c.fh_degrees(radians);

export function quatIdentity(out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_identity(at);
  return quat.read(at, out);
}

/** Anticlockwise when the axis points at the viewer. The axis may have any length. */
export function quatFromAxisAngle(axis: Vec3Like, angle: number, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_from_axis_angle(at, vec3.put(axis, "axis"), angle);
  return quat.read(at, out);
}

/** Turns about the world's X axis, then its Y, then its Z. */
export function quatFromEuler(x: number, y: number, z: number, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_from_euler(at, x, y, z);
  return quat.read(at, out);
}

/** The shortest turn that takes one direction to another. */
export function quatBetween(from: Vec3Like, to: Vec3Like, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_between(at, vec3.put(from, "from"), vec3.put(to, "to"));
  return quat.read(at, out);
}

/** Turns by `first`, then by `second`. */
export function quatMultiply(second: QuatLike, first: QuatLike, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_multiply(at, quat.put(second, "second"), quat.put(first, "first"));
  return quat.read(at, out);
}

export function quatInverse(rotation: QuatLike, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_inverse(at, quat.put(rotation, "rotation"));
  return quat.read(at, out);
}

/** The short way round: `from` at 0, `to` at 1. */
export function quatBlend(from: QuatLike, to: QuatLike, share: number, out = quat.make()): Quat {
  const at = frame.take(quat.size);
  c.fh_quat_blend(at, quat.put(from, "from"), quat.put(to, "to"), share);
  return quat.read(at, out);
}

export function quatRotate(rotation: QuatLike, vector: Vec3Like, out = vec3.make()): Vec3 {
  const at = frame.take(vec3.size);
  c.fh_quat_rotate(at, quat.put(rotation, "rotation"), vec3.put(vector, "vector"));
  return vec3.read(at, out);
}

/** `from` at 0, `to` at 1. */
export function posBlend(from: Vec3Like, to: Vec3Like, share: number, out = pos.make()): Pos {
  const at = frame.take(pos.size);
  c.fh_pos_blend(at, pos.put(from, "from"), pos.put(to, "to"), share);
  return pos.read(at, out);
}

/** The `jump.speed` and `air.gravity` that reach `height` after `timeToApex` seconds. Zeros unless both are positive. */
export function jumpArc(height: number, timeToApex: number): JumpArc {
  return fresh(codecs.jumpArc, (at) => c.fh_jump_arc_for(at, height, timeToApex));
}
