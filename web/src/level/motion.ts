import { type Pose, blank, platformPeriod, platformPose } from "foothold";
import type { Object3D } from "three";
import type { Section } from "./scene-file";

export interface Motion {
  /** Seconds. Zero if it does not repeat. */
  period: number;
  delay: number;
  /** Each call fills the same object. */
  poseAt(seconds: number): Pose;
}

/** How an object moves from where it is now, as its `velocity`, `travel` and `spin` say. Null if it is still. */
export function motionOf(section: Section, object: Object3D): Motion | null {
  const [velocity, travel, spin] = ["velocity", "travel", "spin"].map((key) => section.vector(key));
  if (velocity.length() + travel.length() + spin.length() === 0) return null;
  const motion = {
    home: { position: object.position.clone(), rotation: object.quaternion.clone() },
    velocity,
    travel,
    spin: spin.multiplyScalar(Math.PI / 180),
    travelTime: section.number("travel_time", 1),
    pause: section.number("pause"),
    delay: section.number("delay"),
  };
  const pose = blank.pose();
  return {
    period: platformPeriod(motion),
    delay: motion.delay,
    poseAt: (seconds) => platformPose(motion, seconds, pose),
  };
}

/** What moves an object on by a tick. */
export function animation(motion: Motion, object: Object3D): (dt: number) => void {
  let seconds = 0;
  return (dt) => {
    const { position, rotation } = motion.poseAt((seconds += dt));
    object.position.copy(position);
    object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  };
}
