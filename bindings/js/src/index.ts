/** Foothold, a 3D character controller. Units are metres, seconds and radians, and +Y is up unless you say otherwise. */
import { modeCallbacks } from "./mode.js";
import { netCallbacks } from "./net/end.js";
import { queryCallbacks } from "./runtime/callbacks.js";
import { readText } from "./runtime/memory.js";
import { c, load } from "./runtime/module.js";
import { surveyCallbacks } from "./survey/rules.js";

export { Camera, applyDeadZone, relativeMove } from "./camera.js";
export { Character, type EventName } from "./character.js";
export { Clock } from "./clock.js";
export { Collider } from "./collider.js";
export type { Column, EventColumns, InputColumns, StateColumns } from "./crowd.js";
export { FootholdError } from "./error.js";
export type { FieldInfo, FieldValue } from "./field-info.js";
export { findField } from "./fields.js";
export { blank, defaults } from "./generated/codecs.js";
export * from "./generated/constants.js";
export { fields } from "./generated/fields.js";
export type * from "./generated/types.js";
export { type Level, type LevelBytes, type StartOptions, getLevelInfo } from "./level.js";
export * as math from "./math.js";
export type { Mode, ModeStep } from "./mode.js";
export { Mover } from "./mover.js";
export { NetClient, type NetClientOptions } from "./net/client.js";
export { type NetPlayer, NetServer, type NetServerOptions, type Packet } from "./net/server.js";
export { type ClipIndices, type ModelNode, findClip, matchClips, readColliderNames } from "./names.js";
export { platformPeriod, platformPose } from "./platform.js";
export type { Key, Options, QuatLike, Vec3Like } from "./options.js";
export type { DrawOptions, QueryFilter } from "./runtime/callbacks.js";
export { type HeightFieldOptions, type HullOptions, type MeshOptions, Shape } from "./shape.js";
export { type FoundPath, type Route, RouteFollower } from "./survey/route.js";
export type { SurveyOptions } from "./survey/rules.js";
export { type Proof, Survey } from "./survey/survey.js";
export { type ColliderOptions, World, type WorldOptions } from "./world.js";

/**
 * Loads the library. Await it before all else, in each thread. Later calls do nothing more.
 * @param wasm The bytes of `foothold/foothold.wasm`, or a `WebAssembly.Module` of them, in place of the built-in copy.
 */
export function init(wasm?: object): Promise<void> {
  return load({ ...queryCallbacks, ...modeCallbacks, ...netCallbacks, ...surveyCallbacks }, wasm);
}

/** Such as "0.1.0". */
export function version(): string {
  return readText(c.fh_version());
}
