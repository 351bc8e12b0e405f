/** Scratch memory for the arguments and results of calls. A callback may make calls too, so it gets a frame of its own. */
import type { Address } from "../generated/exports.js";
import { allocate } from "./memory.js";
import { c } from "./module.js";

// Bytes. No call needs a tenth of it, so what a call has taken stays whole even if a getter makes other calls.
const RING_SIZE = 32768;
const ALIGNMENT = 8;

class Frame {
  /** What a callback threw, which waits here until the library has returned. */
  failure: { error: unknown } | null = null;
  /** The link of the world that its call is changing, whose modes may be called. */
  changing: object | null = null;
  /** Likewise, the functions of the survey that it is using. */
  rules: object | null = null;
  inner: Frame | null = null;
  bulkSize = 0;
  #bulk: Address = 0;
  #ring: Address = 0;
  #used = 0;

  constructor(readonly outer: Frame | null) {}

  take(size: number): Address {
    this.#ring ||= allocate(RING_SIZE);
    const start = this.#used + size > RING_SIZE ? 0 : this.#used;
    this.#used = (start + size + ALIGNMENT - 1) & -ALIGNMENT;
    return this.#ring + start;
  }

  /** The one block of any size. Growing it loses what it held. */
  bulk(size: number): Address {
    if (size > this.bulkSize || this.#bulk === 0) {
      const larger = allocate(size);
      c.free(this.#bulk);
      this.#bulk = larger;
      this.bulkSize = size;
    }
    return this.#bulk;
  }
}

export let frame = new Frame(null);

export function enterCallback(): void {
  frame = frame.inner ??= new Frame(frame);
}

export function leaveCallback(): void {
  frame = frame.outer ?? frame;
}

export function rethrowFromCallback(): void {
  const failure = frame.failure;
  if (failure !== null) {
    frame.failure = null;
    throw failure.error;
  }
}
