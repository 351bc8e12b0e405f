import { MathUtils, type Object3D, Quaternion } from "three";
import type { Section } from "./scene-file";

/** What moves an object on by a tick, as its `velocity`, `travel` and `spin` say. Null if it is still. */
export function motionOf(section: Section, object: Object3D): ((dt: number) => void) | null {
  const [velocity, travel, spin] = ["velocity", "travel", "spin"].map((key) => section.vector(key));
  if (velocity.length() + travel.length() + spin.length() === 0) return null;
  const [home, homeRotation] = [object.position.clone(), object.quaternion.clone()];
  const [travelTime, delay] = [section.number("travel_time", 1), section.number("delay")];
  const leg = travelTime + section.number("pause");
  const [rate, axis] = [MathUtils.degToRad(spin.length()), spin.normalize()];
  const turn = new Quaternion();
  let seconds = 0;
  return (dt) => {
    seconds += dt;
    const phase = Math.max(seconds - delay, 0) % (2 * leg);
    const share = MathUtils.clamp(phase < leg ? phase / travelTime : 1 - (phase - leg) / travelTime, 0, 1);
    object.position.copy(home).addScaledVector(velocity, seconds).addScaledVector(travel, share);
    object.quaternion.multiplyQuaternions(turn.setFromAxisAngle(axis, rate * seconds), homeRotation);
  };
}
