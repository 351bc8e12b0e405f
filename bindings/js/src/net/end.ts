/** What a server and a client share: a place in a world's life, `beforeStep`, and bytes in and out. */
import { FootholdError } from "../error.js";
import { MAX_PACKET_SIZE } from "../generated/constants.js";
import type { Address, Callbacks } from "../generated/exports.js";
import * as check from "../runtime/check.js";
import type { World } from "../runtime/classes.js";
import { enterCallback, frame, leaveCallback } from "../runtime/frame.js";
import type { Link } from "../runtime/link.js";
import { bytes, copyIn, memory } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { encoder } from "../runtime/host.js";

/** A packet as transports give it. */
export type Bytes = ArrayBufferView | ArrayBuffer;

export interface EndOptions {
  /** The level's name. A client with another name or other colliders than the server's is refused. */
  level?: string | undefined;
  /**
   * Runs before each step, on the server and on each client, where it runs again for each tick that is replayed. Move
   * your lifts here, and clients predict them exactly. What it does must depend only on `tick` and the world. It must
   * not create or dispose of anything.
   */
  beforeStep?: ((tick: number) => void) | undefined;
}

/** Where a definition has the two options. */
interface Places {
  level: number;
  beforeStep: number;
}

let stepping: NetEnd | null = null;

/** @internal */
export const netCallbacks: Partial<Callbacks> = {
  fh_tick_fn: (_world, tick) => stepping?.runBeforeStep(tick),
};

/** @internal */
export function viewOf(given: Bytes, label: string): Uint8Array {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  if (given?.[Symbol.toStringTag] === "ArrayBuffer") return new Uint8Array(given);
  throw check.wrong(label, "a Uint8Array or an ArrayBuffer", given);
}

/** @internal A packet that is too long is dropped whatever it holds, so the rest of it is not copied. */
export function putBytes(given: Bytes, label: string): [at: Address, size: number] {
  const view = viewOf(given, label).subarray(0, MAX_PACKET_SIZE + 1);
  const at = frame.take(view.length);
  bytes().set(view, at);
  return [at, view.length];
}

export abstract class NetEnd {
  /** @internal */
  readonly link: Link;
  readonly #beforeStep: EndOptions["beforeStep"];
  readonly #destroy: (address: Address) => void;
  #address: Address;
  #busy = false;

  /** @internal */
  constructor(
    readonly world: World,
    { level = "", beforeStep }: EndOptions,
    def: Address,
    places: Places,
    create: (world: Address, def: Address, made: Address) => number,
    destroy: (address: Address) => void,
  ) {
    if (typeof level !== "string" || level.includes("\0")) throw check.wrong("level", "a name", level);
    if (beforeStep !== undefined) {
      check.callable(beforeStep, "beforeStep");
      memory().setUint32(def + places.beforeStep, c.pointer_to_fh_tick_fn(), true);
    }
    this.link = world.link;
    this.#beforeStep = beforeStep;
    this.#destroy = destroy;
    const made = frame.take(4);
    const name = copyIn(encoder.encode(`${level}\0`));
    try {
      memory().setUint32(def + places.level, name, true);
      this.link.check(create(this.link.toChange(), def, made));
    } finally {
      c.free(name);
    }
    this.#address = memory().getUint32(made, true);
    this.link.dependents.add(this);
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Frees it. Disposing of its world does too, and the garbage collector does not. A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    this.#destroy(this.toChange());
    this.#address = 0;
    this.link.dependents.delete(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Unlike other callbacks, it may change the world. */
  runBeforeStep(tick: number): void {
    const caller = frame;
    if (caller.failure !== null) return;
    this.link.toChange();
    enterCallback();
    try {
      this.#beforeStep?.(tick);
    } catch (error) {
      caller.failure = { error };
    } finally {
      leaveCallback();
      this.link.toChange();
    }
  }

  /** @internal */
  toRead(): Address {
    if (this.disposed) throw new FootholdError("staleId", "the server or client has been disposed");
    if (this.#busy) throw new FootholdError("invalid", "a server or client cannot be used from within its own step");
    return this.#address;
  }

  /** @internal */
  toChange(): Address {
    const address = this.toRead();
    this.link.toChange();
    return address;
  }

  /** @internal For the calls that step the world. */
  run(call: (address: Address) => number): void {
    const address = this.toChange();
    const outer = stepping;
    [stepping, this.#busy] = [this, true];
    let code: number;
    try {
      code = call(address);
    } finally {
      [stepping, this.#busy] = [outer, false];
    }
    this.link.check(code);
  }
}
