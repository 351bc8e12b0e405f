import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { Section } from "./scene-file";

export interface Motion {
  /** Seconds. Zero if it does not repeat. */
  period: number;
  delay: number;
  /** Each call fills the same object. */
  poseAt(seconds: number): { position: Vector3; rotation: Quaternion };
}

/** How an object moves from where it is now, as its `velocity`, `travel` and `spin` say. Null if it is still. */
export function motionOf(section: Section, object: Object3D): Motion | null {
  const [velocity, travel, spin] = ["velocity", "travel", "spin"].map((key) => section.vector(key));
  if (velocity.length() + travel.length() + spin.length() === 0) return null;
  const [home, homeRotation] = [object.position.clone(), object.quaternion.clone()];
  const [travelTime, delay] = [section.number("travel_time", 1), section.number("delay")];
  const leg = travelTime + section.number("pause");
  const [rate, axis] = [MathUtils.degToRad(spin.length()), spin.normalize()];
  const pose = { position: new Vector3(), rotation: new Quaternion() };
  const repeats = velocity.length() === 0 && (rate === 0 || travel.length() === 0);
  return {
    period: !repeats ? 0 : rate > 0 ? (2 * Math.PI) / rate : 2 * leg,
    delay,
    poseAt(seconds) {
      const phase = Math.max(seconds - delay, 0) % (2 * leg);
      const share = MathUtils.clamp(phase < leg ? phase / travelTime : 1 - (phase - leg) / travelTime, 0, 1);
      pose.position.copy(home).addScaledVector(velocity, seconds).addScaledVector(travel, share);
      pose.rotation.setFromAxisAngle(axis, rate * seconds).multiply(homeRotation);
      return pose;
    },
  };
}

/** What moves an object on by a tick. */
export function animation(motion: Motion, object: Object3D): (dt: number) => void {
  let seconds = 0;
  return (dt) => {
    const { position, rotation } = motion.poseAt((seconds += dt));
    object.position.copy(position);
    object.quaternion.copy(rotation);
  };
}
