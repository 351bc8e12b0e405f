/** Foothold for three.js. */
export { Animator } from "./animator.js";
export { Avatar, type AvatarOptions } from "./avatar.js";
export { type Body, type BodyOptions, addColliders } from "./body.js";
export { type ChosenClips, type ClipNames, chooseClips } from "./clips.js";
export { BUTTONS, type Button } from "./buttons.js";
export { Controls, type ControlsOptions, type Look } from "./controls.js";
export { Driver, Follower } from "./coupling.js";
export { DebugLines } from "./debug-lines.js";
export { FollowCamera } from "./follow-camera.js";
export { type LevelOptions, addLevel, hasColliderNames } from "./level.js";
export type { LoadedModel } from "./model-nodes.js";
export { GameLoop, type Part } from "./loop.js";
export { Player } from "./player.js";
