/** Which of a model's clips plays in each animation state. */
import type { AnimationClip } from "three";
import { FootholdError } from "../error.js";
import { enums } from "../generated/constants.js";
import type { Animation } from "../generated/types.js";
import { only } from "../runtime/check.js";

export type ClipNames = Partial<Record<Animation, string>>;
export type ChosenClips = Partial<Record<Animation, AnimationClip>>;

const BUILT_IN = (Object.keys(enums.animation) as Animation[]).filter((animation) => animation !== "auto");

/** What a clip's name may have in it, best first, and the earlier state that stands in if none has. */
const ROLES: Partial<Record<Animation, { words: string[]; standIn: Animation }>> = {
  idle: { words: ["idle", "stand", "rest", "breath"], standIn: "idle" },
  run: { words: ["run", "jog", "walk", "sprint"], standIn: "idle" },
  jump: { words: ["jumpstart", "jumpup", "jump", "leap"], standIn: "idle" },
  fall: { words: ["fall", "jumpidle", "jumploop", "inair"], standIn: "jump" },
  crouch: { words: ["crouchidle", "crouchingidle", "crouch", "duck"], standIn: "idle" },
  sneak: { words: ["sneak", "crouchwalk", "crouchedwalk", "crawl"], standIn: "run" },
  climb: { words: ["climbladder", "ladder", "climbup", "climb"], standIn: "run" },
  swim: { words: ["swim", "tread", "paddle", "float"], standIn: "run" },
  fly: { words: ["fly", "flight", "glide", "hover"], standIn: "fall" },
  mantle: { words: ["mantle", "ledgeclimb", "pullup", "vault"], standIn: "climb" },
  hang: { words: ["hangidle", "hangingidle", "ledgegrab", "hang"], standIn: "fall" },
  shimmy: { words: ["shimmy", "hangmove", "ledgemove", "traverse"], standIn: "hang" },
  wallJump: { words: ["walljump", "wallkick", "wallleap", "wallbounce"], standIn: "jump" },
  wallSlide: { words: ["wallslide", "wallsliding", "wallcling", "wallgrab"], standIn: "fall" },
  wallRun: { words: ["wallrun", "wallride", "wallwalk", "wallsprint"], standIn: "run" },
  slide: { words: ["groundslide", "runningslide", "slide", "sliding"], standIn: "crouch" },
};

/** Exporters put the armature first, as in "Armature|Run". */
function ownName(clip: AnimationClip): string {
  return clip.name.slice(clip.name.lastIndexOf("|") + 1);
}

/** Whether a word of the name begins with these letters. Case and what stands between words do not matter. */
function hasWord(name: string, word: string): boolean {
  const words = name.match(/[A-Z]+[a-z]*|[a-z]+/g) ?? [];
  return words.some((_, first) => words.slice(first).join("").toLowerCase().startsWith(word));
}

/** "WallRun" is no run, and "WallSlide" no slide. */
function fits(clip: AnimationClip, word: string): boolean {
  return hasWord(ownName(clip), word) && (word.startsWith("wall") || !hasWord(ownName(clip), `wall${word}`));
}

/** Of the names with the best word, the shortest is the plainest: "Idle" before "2H_Melee_Idle". */
function findByWords(clips: readonly AnimationClip[], words: string[]): AnimationClip | undefined {
  const plainestFirst = [...clips].sort((a, b) => ownName(a).length - ownName(b).length);
  return words.flatMap((word) => plainestFirst.filter((clip) => fits(clip, word)))[0];
}

function findByName(clips: readonly AnimationClip[], name: string): AnimationClip {
  const found = clips.find((clip) => clip.name === name || ownName(clip) === name);
  if (found !== undefined) return found;
  throw new FootholdError("notFound", `there is no clip "${name}" among: ${clips.map(ownName).join(", ")}`);
}

export function chooseClips(clips: readonly AnimationClip[], names: ClipNames = {}): ChosenClips {
  const custom = Object.keys(names).filter((name) => /^custom\d+$/.test(name)) as Animation[];
  only(names, "clips", [...BUILT_IN, ...custom]);
  const chosen: ChosenClips = {};
  for (const animation of [...BUILT_IN, ...custom]) {
    const { words, standIn } = ROLES[animation] ?? { words: [animation.toLowerCase()], standIn: "idle" };
    const name = names[animation];
    const clip = name === undefined ? (findByWords(clips, words) ?? chosen[standIn]) : findByName(clips, name);
    if (clip !== undefined) chosen[animation] = clip;
  }
  return chosen;
}
