/** A world's side of every call: its address, its ids, and the guards that keep a call safe. */
import { FootholdError } from "../error.js";
import { result } from "../generated/codecs.js";
import { enums } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import type { World } from "./classes.js";
import { frame, rethrowFromCallback } from "./frame.js";
import { Ids } from "./ids.js";
import { readText } from "./memory.js";
import { c } from "./module.js";

const REASONS: Record<number, string> = {
  [enums.result.invalid]: "a value is NaN, infinite or out of its range",
  [enums.result.staleId]: "it names nothing, or something that was disposed",
  [enums.result.notFound]: "nothing matches",
  [enums.result.capacity]: "the buffer is too small",
  [enums.result.outOfMemory]: "out of memory",
  [enums.result.badLevel]: "the bytes are no baked level, are cut short, or are of a later version",
  [enums.result.layout]: "the WebAssembly module is of another version than the package",
};
const SMALL_INTEGERS = 2 ** 30;

/** For calls that leave no message in a world. */
export function checkCall(code: number, call: string): void {
  rethrowFromCallback();
  if (code !== enums.result.ok) {
    throw new FootholdError(result.nameOf(code), `${call}: ${REASONS[code] ?? readText(c.fh_result_name(code))}`);
  }
}

/** The same, where finding nothing is an answer. */
export function found(code: number, call: string): boolean {
  checkCall(code === enums.result.notFound ? enums.result.ok : code, call);
  return code === enums.result.ok;
}

export class Link extends Ids {
  /** Differs after any change to the world. */
  revision = 0;
  /** How many callbacks the library is waiting on. */
  callbacks = 0;
  /** What must be disposed of before the world is. */
  readonly dependents = new Set<{ dispose(): void }>();

  constructor(
    readonly world: World,
    public address: Address,
  ) {
    super();
  }

  toRead(): Address {
    if (this.address === 0) throw new FootholdError("staleId", "the world has been disposed");
    return this.address;
  }

  toChange(): Address {
    if (this.callbacks > 0) throw new FootholdError("invalid", "a callback may read the world, but not change it");
    frame.changing = this;
    this.revision = (this.revision + 1) % SMALL_INTEGERS;
    return this.toRead();
  }

  /** For calls that change the world. */
  check(code: number): void {
    rethrowFromCallback();
    if (code !== enums.result.ok) {
      throw new FootholdError(result.nameOf(code), readText(c.fh_world_error(this.address)));
    }
  }
}
