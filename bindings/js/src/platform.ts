/** The motion of a lift, a ferry or a turntable as a function of time. It gives the same bits on every system. */
import * as codecs from "./generated/codecs.js";
import type { PlatformMotion, Pose } from "./generated/types.js";
import type { Options } from "./options.js";
import { real } from "./runtime/check.js";
import { noIds, put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { checkCall } from "./runtime/link.js";
import { c } from "./runtime/module.js";

/** Where a platform is at a time. Give the time at which the next tick ends, and pass the pose to `collider.move`. */
export function platformPose(motion: Options<PlatformMotion>, seconds: number, out: Pose = codecs.pose.make()): Pose {
  const at = put(codecs.platformMotion, motion);
  const pose = frame.take(codecs.pose.size);
  checkCall(c.fh_platform_pose(at, real(seconds, "seconds"), pose), "platformPose");
  return codecs.pose.read(pose, out, noIds);
}

/** The seconds that one round takes, once the delay is over. Zero if the platform is still or has a velocity. */
export function platformPeriod(motion: Options<PlatformMotion>): number {
  return c.fh_platform_period(put(codecs.platformMotion, motion));
}
