import { type AnimationClip, MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { Character } from "../character.js";
import { blank } from "../generated/codecs.js";
import { EventFlags } from "../generated/constants.js";
import type { DrawnPose } from "../generated/types.js";
import { only } from "../runtime/check.js";
import { Animator } from "./animator.js";
import type { ClipNames } from "./clips.js";
import type { Part } from "./loop.js";
import { Pose } from "./pose.js";

export interface AvatarOptions {
  /** The clip for a state, where its name would not be found. */
  clips?: ClipNames;
  /** true. Sets the character's `animation` times to the clips' lengths. They are no part of its hash. */
  adoptClipTimes?: boolean;
}

const STEP_FADE_TIME = 0.06; // s for the model to make up 63% of a step
const RESIZE_TIME = 0.05; // s, likewise for a change of height
const FASTEST_SWING = 9; // radians a second, of its up
const TELEPORT_DISTANCE = 0.5; // m of a tick's motion that its velocity does not account for

class Figure extends Pose {
  height = 0;
  stepOffset = 0;
}

const shown = new Pose();
const upright = new Quaternion();
const vector = new Vector3();
const otherVector = new Vector3();
const moverSettings = blank.moverSettings();

/** Draws a character with a model that faces +Z and has its feet at its origin: between ticks, and smoothly up stairs. */
export class Avatar implements Part {
  /** Null for a model with no clips. */
  readonly animator: Animator | null;
  /** These three are as of the last frame. */
  readonly feet = new Vector3();
  readonly up = new Vector3(0, 1, 0);
  height = 0;
  /** Counts the times that it has jumped to a new place, so that a camera can too. */
  cuts = 0;
  readonly #before = new Figure();
  readonly #after = new Figure();

  constructor(
    readonly character: Character,
    readonly object: Object3D,
    clips: readonly AnimationClip[] = [],
    options: AvatarOptions = {},
  ) {
    only(options, "AvatarOptions", ["clips", "adoptClipTimes"]);
    this.animator = clips.length > 0 ? new Animator(character, object, clips, options.clips) : null;
    if (this.animator && (options.adoptClipTimes ?? true)) character.setSettings({ animation: this.animator.times });
    this.cut();
    this.draw(1, 0);
  }

  /** Shows it where the character is now, with no sweep. A respawn or a long teleport does this by itself. */
  cut(): void {
    const { position, rotation, height } = this.character.state;
    for (const figure of [this.#before, this.#after]) {
      figure.set(position, rotation).height = height;
      figure.stepOffset = 0;
    }
    this.cuts++;
  }

  afterTick(dt: number): void {
    const { state, events } = this.character;
    const before = this.#before;
    const after = this.#after;
    this.animator?.afterTick(dt);
    const expected = vector.copy(state.worldVelocity).multiplyScalar(dt).add(after.position);
    if (events.flags & EventFlags.respawned || expected.distanceTo(state.position) > TELEPORT_DISTANCE) {
      this.cut();
      return;
    }
    before.copy(after).height = after.height;
    before.stepOffset = after.stepOffset;

    after.position.copy(state.position);
    upright.set(state.rotation.x, state.rotation.y, state.rotation.z, state.rotation.w);
    const wantedUp = vector.set(0, 1, 0).applyQuaternion(upright);
    const swing = wantedUp.angleTo(otherVector.set(0, 1, 0).applyQuaternion(after.rotation));
    if (swing <= FASTEST_SWING * dt) after.rotation.copy(upright);
    else after.rotation.slerp(upright, (FASTEST_SWING * dt) / swing);

    after.height = MathUtils.lerp(state.height, after.height, Math.exp(-dt / RESIZE_TIME));
    if (events.steppedHeight !== 0) {
      const { stepHeight } = this.character.mover.getSettings(moverSettings);
      after.stepOffset = MathUtils.clamp(after.stepOffset - events.steppedHeight, -stepHeight, stepHeight);
    }
    after.stepOffset *= Math.exp(-dt / STEP_FADE_TIME);
  }

  /** For a character of a `NetClient`: call it once a frame with one of `client.poses`, in place of a `GameLoop`. */
  drawPose(pose: Readonly<DrawnPose>, frameTime: number): void {
    const after = this.#after;
    after.set(pose.position, pose.rotation);
    after.height = MathUtils.lerp(pose.height, after.height, pose.snapped ? 0 : Math.exp(-frameTime / RESIZE_TIME));
    after.stepOffset = pose.stepOffset;
    if (pose.snapped) this.cuts++;
    this.animator?.play(pose, frameTime);
    this.draw(1, frameTime);
  }

  draw(blend: number, frameTime: number): void {
    shown.blend(this.#before, this.#after, blend);
    this.feet.copy(shown.position);
    this.up.set(0, 1, 0).applyQuaternion(shown.rotation);
    this.height = MathUtils.lerp(this.#before.height, this.#after.height, blend);
    shown.position.addScaledVector(this.up, MathUtils.lerp(this.#before.stepOffset, this.#after.stepOffset, blend));
    shown.place(this.object);
    this.animator?.draw(blend, frameTime);
  }
}
