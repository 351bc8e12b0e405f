import * as codecs from "./generated/codecs.js";
import type { Address } from "./generated/exports.js";
import type * as types from "./generated/types.js";
import type { Options, Vec3Like } from "./options.js";
import { real } from "./runtime/check.js";
import { noIds, put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { checkCall } from "./runtime/link.js";
import { c } from "./runtime/module.js";
import { pos, vec3 } from "./runtime/vectors.js";
import type { World } from "./world.js";

const Fields = Object as unknown as new () => types.Camera;

/** Follows a character or looks through its eyes. It is plain data: change any field at any time. */
export class Camera extends Fields {
  /** For first person, pass `defaults.firstPersonCamera()`. */
  constructor(options: Options<types.Camera> = {}) {
    super();
    Object.assign(this, codecs.camera.make());
    this.#take(put(codecs.camera, options));
  }

  /** Adds to the angles. A positive yaw turns left, and a positive pitch looks up. */
  turn(yaw: number, pitch: number): void {
    const at = put(codecs.camera, this);
    checkCall(c.fh_camera_turn(at, real(yaw, "yaw"), real(pitch, "pitch")), "Camera.turn");
    this.#take(at);
  }

  /** Sets `view`, for a frame of `dt` seconds. With no world, nothing is in the way. */
  update(world: World | null, feet: Vec3Like, dt: number): types.CameraView {
    const at = put(codecs.camera, this);
    const place = pos.put(feet, "feet");
    checkCall(c.fh_camera_update(at, world?.link.toRead() ?? 0, place, real(dt, "dt")), "Camera.update");
    this.#take(at);
    return this.view;
  }

  #take(at: Address): void {
    codecs.camera.read(at, this, noIds);
  }
}

/** The `move` for a character's input, from any camera's forward: level, and no longer than 1. */
export function relativeMove(
  forward: Vec3Like,
  up: Vec3Like,
  stick: Options<types.Stick>,
  out = vec3.make(),
): types.Vec3 {
  const move = frame.take(vec3.size);
  c.fh_camera_relative_move(move, vec3.put(forward, "forward"), vec3.put(up, "up"), put(codecs.stick, stick));
  return vec3.read(move, out);
}

/** Zero within `deadZone` of the centre, and from there rising evenly to a length of 1. */
export function applyDeadZone(stick: Options<types.Stick>, deadZone: number, out = codecs.stick.make()): types.Stick {
  const tilt = frame.take(codecs.stick.size);
  c.fh_stick_apply_dead_zone(tilt, put(codecs.stick, stick), real(deadZone, "deadZone"));
  return codecs.stick.read(tilt, out, noIds);
}
