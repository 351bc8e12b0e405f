/** Ways of moving that the user writes. */
import { FootholdError } from "./error.js";
import * as codecs from "./generated/codecs.js";
import type { Address, Callbacks } from "./generated/exports.js";
import { offsets } from "./generated/layouts.js";
import type * as types from "./generated/types.js";
import type { Mover } from "./mover.js";
import type { Vec3Like } from "./options.js";
import { type QueryFilter, libraryFilters } from "./runtime/callbacks.js";
import * as check from "./runtime/check.js";
import type { Character, World } from "./runtime/classes.js";
import { put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { guarded } from "./runtime/guard.js";
import { type Link, checkCall, found } from "./runtime/link.js";
import { bytes, memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { vec3 } from "./runtime/vectors.js";

/** What a mode is told about one step of one character. It holds until the function returns, and is then used again. */
export interface ModeStep extends Readonly<Omit<types.ModeStep, "worker" | "filter">> {
  readonly world: World;
  readonly character: Character;
  readonly mover: Mover;
  readonly settings: Readonly<types.CharacterSettings>;
  readonly input: Readonly<types.CharacterInput>;
  /** For queries: it sees just what blocks this character from the side. Pass this very object, not a copy. */
  readonly filter: QueryFilter;
  /** This character's numbers for this mode, which start as zeros. All that a mode remembers must be here. */
  readonly state: Float32Array;
  /** The nearest upright face within `reach` of the capsule, toward `direction`, or all round if that is zero. */
  findWall(direction: Vec3Like, reach: number, out?: types.Hit): types.Hit | null;
}

/**
 * In each step the modes are asked in order of key: the active one whether it ends, and each other whether it begins.
 * The first that begins or goes on moves the character. They may ask the world, but not change it. If one throws, the
 * step is finished without modes, and then throws the same.
 */
export interface Mode {
  /** Not zero. It names the mode in snapshots. */
  key: number;
  /** 0. How many numbers `step.state` has. All of a world's modes share MAX_MODE_STATE bytes, at 4 a number. */
  stateLength?: number;
  /** false. It comes after the built-in modes, so that ladders and water interrupt it. */
  yields?: boolean;
  /** First, in every step, active or not: for timers. */
  update?(step: ModeStep): void;
  begins?(step: ModeStep): boolean;
  /** `motion` comes filled in with what the character would do on foot, so change only what differs. */
  move?(step: ModeStep, motion: types.Motion): void;
  /** Without it, the mode ends when `begins` says no. If it ends, the step goes on with the velocity of `parting`. */
  ends?(step: ModeStep, parting: types.Motion): boolean;
}

const STAGES = ["update", "begins", "move", "ends"] as const;
type Stage = (typeof STAGES)[number];

const Fields = Object as unknown as new () => Omit<ModeStep, keyof Extras>;
type Extras = Pick<ModeStep, "world" | "settings" | "input" | "state" | "findWall">;

/** @internal One mode of one world. It is also the step that the mode is shown. */
export class ModeCall extends Fields implements ModeStep {
  readonly state: Float32Array;
  readonly #stateBytes: Uint8Array;
  #motion = codecs.motion.make();
  readonly #vectors = Object.entries(codecs.motion.make()).filter(([, part]) => part instanceof Object);
  readonly #settings = codecs.characterSettings.make();
  readonly #input = codecs.characterInput.make();
  #address: Address = 0;

  constructor(
    readonly link: Link,
    readonly mode: Mode,
  ) {
    super();
    Object.assign(this, codecs.modeStep.make());
    this.state = new Float32Array(check.byte(mode.stateLength ?? 0, "Mode.stateLength"));
    this.#stateBytes = new Uint8Array(this.state.buffer);
    libraryFilters.set(this.filter, (asker) => {
      if (asker !== link) throw new FootholdError("invalid", "a step's filter is for its own world");
      return this.#current() + offsets.modeStep.filter;
    });
  }

  get world(): World {
    return this.link.world;
  }

  get settings(): types.CharacterSettings {
    return codecs.characterSettings.read(this.#pointer(offsets.modeStep.settings), this.#settings, this.link);
  }

  get input(): types.CharacterInput {
    return codecs.characterInput.read(this.#pointer(offsets.modeStep.input), this.#input, this.link);
  }

  findWall(direction: Vec3Like, reach: number, out?: types.Hit): types.Hit | null {
    const toward = vec3.put(direction, "direction");
    const hit = frame.take(codecs.hit.size);
    const code = c.fh_mode_find_wall(this.#current(), toward, check.real(reach, "reach"), hit);
    return found(code, "findWall") ? codecs.hit.read(hit, out ?? codecs.hit.make(), this.link) : null;
  }

  run(stage: Stage, step: Address, motion: Address): number {
    const own = this.#stateBytes;
    this.#address = step;
    try {
      codecs.modeStep.read(step, this as unknown as types.ModeStep, this.link);
      const state = this.#pointer(offsets.modeStep.state);
      for (let i = 0, heap = bytes(); i < own.length; i++) own[i] = heap[state + i];
      if (motion !== 0) this.#readMotion(motion);
      const answer = this.mode[stage]?.(this, this.#motion);
      if (motion !== 0) codecs.motion.write(motion, this.#motion, "Motion", this.link);
      bytes().set(own, state);
      return answer ? 1 : 0;
    } catch (error) {
      this.#motion = codecs.motion.make();
      throw error;
    } finally {
      this.#address = 0;
    }
  }

  /** A mode may have put a vector of its own in the motion, which must not be written over. */
  #readMotion(at: Address): void {
    const motion = this.#motion as unknown as Record<string, unknown>;
    for (let i = 0; i < this.#vectors.length; i++) motion[this.#vectors[i][0]] = this.#vectors[i][1];
    codecs.motion.read(at, this.#motion, this.link);
  }

  #current(): Address {
    if (this.#address === 0) throw new FootholdError("invalid", "a mode's step holds only until its function returns");
    return this.#address;
  }

  #pointer(offset: number): Address {
    return memory().getInt32(this.#current() + offset, true);
  }
}

/** Each world's modes, by its link and then by key. */
const modesOf = new WeakMap<object, Map<number, ModeCall>>();

function callbackFor(stage: Stage): (step: Address, motion?: Address) => number {
  const run = (call: ModeCall, step: Address, motion: Address): number => call.run(stage, step, motion);
  return (step, motion = 0) => {
    const key = memory().getInt32(step + offsets.modeStep.context, true);
    return guarded(run, modesOf.get(frame.changing!)!.get(key)!, step, motion);
  };
}

/** @internal */
export const modeCallbacks: Partial<Callbacks> = {
  fh_mode_update_fn: callbackFor("update"),
  fh_mode_begins_fn: callbackFor("begins"),
  fh_mode_move_fn: callbackFor("move"),
  fh_mode_ends_fn: callbackFor("ends"),
};

/** @internal */
export function addMode(link: Link, mode: Mode): void {
  check.object(mode, "Mode");
  const key = check.word(mode.key, "Mode.key");
  const call = new ModeCall(link, mode);
  const def = put(codecs.modeDef, { key, stateSize: call.state.byteLength, yields: mode.yields });
  memory().setInt32(def + offsets.modeDef.context, key, true);
  for (const stage of STAGES) {
    if (!(stage in mode)) continue;
    check.callable(Reflect.get(mode, stage), `Mode.${stage}`);
    memory().setUint32(def + offsets.modeDef[stage], c[`pointer_to_fh_mode_${stage}_fn`](), true);
  }
  link.check(c.fh_world_add_mode(link.toChange(), def));
  modesOf.set(link, new Map(modesOf.get(link)).set(key, call));
}

function stateSize({ link }: Character, key: number): number {
  const call = modesOf.get(link)?.get(check.word(key, "key"));
  if (call === undefined) throw new FootholdError("notFound", `the world has no mode with the key ${key}`);
  return call.state.byteLength;
}

/** @internal */
export function getModeState(character: Character, key: number, out?: Float32Array): Float32Array {
  const size = stateSize(character, key);
  const at = frame.take(size);
  checkCall(c.fh_character_get_mode_state(character.link.toRead(), character.id(), key, at, size), "getModeState");
  out ??= new Float32Array(size / 4);
  for (let i = 0; i < size / 4; i++) out[i] = memory().getFloat32(at + 4 * i, true);
  return out;
}

/** @internal */
export function setModeState(character: Character, key: number, state: ArrayLike<number>): void {
  const size = stateSize(character, key);
  if (state?.length !== size / 4) throw check.wrong("state", `${size / 4} numbers`, state);
  const at = frame.take(size);
  for (let i = 0; i < size / 4; i++) memory().setFloat32(at + 4 * i, check.real(state[i], "state"), true);
  const { link } = character;
  link.check(c.fh_character_set_mode_state(link.toChange(), character.id(), key, at, size));
}
