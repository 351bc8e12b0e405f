/** Which of a model's clips plays in each animation state. */
import type { AnimationClip } from "three";
import { FootholdError } from "../error.js";
import { enums } from "../generated/constants.js";
import type { Animation } from "../generated/types.js";
import { findClip, matchClips } from "../names.js";
import { only } from "../runtime/check.js";

export type ClipNames = Partial<Record<Animation, string>>;
export type ChosenClips = Partial<Record<Animation, AnimationClip>>;

export function chooseClips(clips: readonly AnimationClip[], names: ClipNames = {}): ChosenClips {
  const builtIn = Object.keys(enums.animation).filter((animation) => animation !== "auto");
  only(names, "clips", [...builtIn, ...Object.keys(names).filter((name) => /^custom\d+$/.test(name))]);
  const all = clips.map((clip) => clip.name);
  const indexOf = (name: string): number => {
    const index = findClip(all, name);
    if (index === null) throw new FootholdError("notFound", `there is no clip "${name}" among: ${all.join(", ")}`);
    return index;
  };
  const given = Object.entries(names).flatMap(([state, name]) =>
    name === undefined ? [] : [[state, indexOf(name)] as const],
  );
  const matched = Object.entries(matchClips(all, Object.fromEntries(given)));
  return Object.fromEntries(matched.map(([state, index]) => [state, clips[index!]]));
}
