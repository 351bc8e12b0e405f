import {
  type AnimationAction,
  type AnimationBlendMode,
  type AnimationClip,
  AnimationMixer,
  type AnimationObjectGroup,
  NormalAnimationBlendMode,
  type Object3D,
} from "three";

/** A mixer that knows how much of each track the user's own actions have taken. three.js has no list of actions. */
export class SharedMixer extends AnimationMixer {
  readonly #theirs: AnimationAction[] = [];
  readonly #taken = new Map<string, number>();

  override clipAction(
    clip: AnimationClip,
    root?: Object3D | AnimationObjectGroup,
    blendMode?: AnimationBlendMode,
  ): AnimationAction {
    const action = super.clipAction(clip, root, blendMode);
    if (action !== null && !this.#theirs.includes(action)) this.#theirs.push(action);
    return action;
  }

  /** An action that does not count as the user's. Its time is set by hand. */
  heldAction(clip: AnimationClip): AnimationAction {
    const action = super.clipAction(clip).play();
    action.paused = true;
    return action;
  }

  /** The sum of the weights of the user's actions on each track, as of the last `update`. The map is used again. */
  taken(): ReadonlyMap<string, number> {
    const taken = this.#taken;
    if (taken.size > 0) taken.clear();
    for (let i = 0; i < this.#theirs.length; i++) {
      const action = this.#theirs[i];
      const weight = action.enabled && action.isScheduled() ? action.getEffectiveWeight() : 0;
      if (weight === 0 || action.blendMode !== NormalAnimationBlendMode) continue;
      for (const { name } of action.getClip().tracks) taken.set(name, (taken.get(name) ?? 0) + weight);
    }
    return taken;
  }
}
