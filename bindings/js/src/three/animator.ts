import { type AnimationAction, AnimationClip, type AnimationMixer, type KeyframeTrack, type Object3D } from "three";
import type { Character } from "../character.js";
import { defaults } from "../generated/codecs.js";
import type { Animation, AnimationSettings, CharacterState } from "../generated/types.js";
import { type ChosenClips, type ClipNames, chooseClips } from "./clips.js";
import type { Part } from "./loop.js";
import { SharedMixer } from "./shared-mixer.js";

const CROSS_FADE_TIME = 0.14; // s
const MID_AIR_PHASE = 0.45;
const SHORTEST_CLIP = 0.001; // s. Anything shorter is a pose, and has no time of its own.

type Playing = Pick<CharacterState, "animation" | "animationPhase">;

/** One clip's part in the pose, at the last two ticks. */
class Layer {
  phaseBefore = 0;
  phase = 0;
  weightBefore = 0;
  weight = 0;

  readonly action: AnimationAction;
  /** One for each track. They play in place of `action` while an action of the user's has some of the tracks. */
  #singles: AnimationAction[] = [];

  constructor(
    readonly mixer: SharedMixer,
    readonly clip: AnimationClip,
  ) {
    this.action = this.#hold(clip.tracks);
  }

  /** Leaves the user's actions their share of each track. */
  giveWay(taken: ReadonlyMap<string, number>): void {
    const { action, clip } = this;
    if (action.weight === 0) return;
    if (this.#singles.length === 0) this.#singles = clip.tracks.map((track) => this.#hold([track]));
    this.#singles.forEach((single, i) => {
      single.time = action.time;
      single.weight = action.weight * Math.max(0, 1 - (taken.get(clip.tracks[i].name) ?? 0));
    });
    action.weight = 0;
  }

  show(blend: number): void {
    const { action, phaseBefore, phase, weightBefore, weight } = this;
    // The short way round, since a clip loops, and a climb runs it backward too.
    const between = phaseBefore + (phase - phaseBefore - Math.round(phase - phaseBefore)) * blend;
    action.time = (between < 0 ? between + 1 : between > 1 ? between - 1 : between) * this.clip.duration;
    action.weight = weightBefore + (weight - weightBefore) * blend;
    // `mixer.stopAllAction()` is meant for the user's actions.
    action.play().paused = true;
    for (let i = 0; i < this.#singles.length; i++) {
      this.#singles[i].play().paused = true;
      this.#singles[i].weight = 0;
    }
  }

  /** It plays a copy of the clip, so that the user can play the clip too. */
  #hold(tracks: KeyframeTrack[]): AnimationAction {
    const { name, duration, blendMode } = this.clip;
    return this.mixer.heldAction(new AnimationClip(name, duration, tracks, blendMode));
  }
}

/** Plays a character's animation state on an `AnimationMixer`. The character sets each clip's time, so it rolls back. */
export class Animator implements Part {
  /** An action of your own on it takes over the bones that it moves, as far as its weight says. */
  readonly mixer: AnimationMixer;
  readonly clips: Readonly<ChosenClips>;
  /** Seconds. */
  crossFadeTime = CROSS_FADE_TIME;
  readonly #mixer: SharedMixer;
  readonly #layers: Layer[] = [];
  readonly #layerOf = new Map<Animation, Layer>();
  #shown: Animation | null = null;

  /** Clips are matched to states by their names. `names` overrules that, as in `{ run: "Trot", custom0: "Dash" }`. */
  constructor(
    readonly character: Character,
    model: Object3D,
    clips: readonly AnimationClip[],
    names?: ClipNames,
  ) {
    this.mixer = this.#mixer = new SharedMixer(model);
    this.clips = chooseClips(clips, names);
    for (const [animation, clip] of Object.entries(this.clips) as [Animation, AnimationClip][]) {
      const layer = this.#layers.find((other) => other.clip === clip) ?? new Layer(this.#mixer, clip);
      if (!this.#layers.includes(layer)) this.#layers.push(layer);
      this.#layerOf.set(animation, layer);
    }
    this.afterTick(Infinity);
    for (const layer of this.#layers) layer.weightBefore = layer.weight;
  }

  /** The settings at which the clips play at their own speed. */
  get times(): Partial<AnimationSettings> {
    const known = defaults.characterDef().settings.animation;
    const times = Object.entries(this.clips).map(
      ([animation, clip]) => [`${animation}Time`, clip?.duration ?? 0] as const,
    );
    return Object.fromEntries(times.filter(([name, time]) => name in known && time >= SHORTEST_CLIP));
  }

  afterTick(dt: number): void {
    this.play(this.character.state, dt);
  }

  /** Goes on by `dt` seconds, to a clip and a phase that need not be the character's own. */
  play(state: Playing, dt: number): void {
    const playing = this.#layerOf.get(state.animation) ?? this.#layerOf.get("idle");
    let others = 0;
    for (let i = 0; i < this.#layers.length; i++) {
      const layer = this.#layers[i];
      layer.phaseBefore = layer.phase;
      layer.weightBefore = layer.weight;
      // A clip that is fading out holds the pose that it had reached.
      if (layer !== playing) others += layer.weight = Math.max(0, layer.weight - dt / this.crossFadeTime);
    }
    if (playing !== undefined) {
      playing.phase = this.#phaseToShow(state);
      playing.weight = 1 - others;
      if (state.animation !== this.#shown) playing.phaseBefore = playing.phase;
    }
    this.#shown = state.animation;
  }

  draw(blend: number, frameTime: number): void {
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].show(blend);
    this.#mixer.update(frameTime);
    // The weights of the user's actions are known only once the mixer has run their fades.
    const taken = this.#mixer.taken();
    if (taken.size === 0) return;
    for (const layer of this.#layers) layer.giveWay(taken);
    this.#mixer.update(0);
  }

  /** A jump clip that stands in for the fall most likely has a landing too, so it is held in mid-air. */
  #phaseToShow({ animation, animationPhase }: Playing): number {
    const { idle, jump, fall } = this.clips;
    if (fall !== jump || jump === idle || this.clips[animation] !== jump) return animationPhase;
    return animation === "jump" || animation === "wallJump" ? Math.min(animationPhase, MID_AIR_PHASE) : MID_AIR_PHASE;
  }
}
