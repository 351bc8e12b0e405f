import type { Address } from "../generated/exports.js";
import type { Handle } from "../handle.js";
import type { Codec } from "./codec.js";

/** One object that is filled in again when it is asked for after a change to the world. */
export class Latest<T> {
  #value: T | undefined = undefined;
  #revision = -1;

  constructor(readonly codec: Codec<T>) {}

  of(handle: Handle, call: (world: Address, id: Address, value: Address) => number): T {
    const { revision, callbacks } = handle.link;
    if (this.#value === undefined || this.#revision !== revision || handle.disposed) {
      this.#value = handle.fetch(call, this.codec, this.#value);
      // During a callback, a change may be only half made.
      this.#revision = callbacks > 0 ? -1 : revision;
    }
    return this.#value;
  }
}
