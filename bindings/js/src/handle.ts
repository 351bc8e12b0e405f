/// <reference lib="esnext.disposable" preserve="true" />
import { FootholdError } from "./error.js";
import type { Address } from "./generated/exports.js";
import type { Options } from "./options.js";
import type { World } from "./runtime/classes.js";
import type { Codec } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { ID_SIZE } from "./runtime/ids.js";
import { type Link, checkCall } from "./runtime/link.js";
import { memory } from "./runtime/memory.js";

type Call = (world: Address, id: Address, value: Address) => number;

/** Something in a world. Once it or its world is disposed, every use of it throws. */
export abstract class Handle {
  /** Yours. It is in no snapshot. */
  userData: unknown = undefined;
  abstract readonly kind: string;
  /** @internal */
  readonly index: number;
  /** @internal */
  readonly generation: number;
  readonly #link: Link;
  #ended = false;

  /** @internal */
  constructor(link: Link, id: Address) {
    this.#link = link;
    this.index = memory().getInt32(id, true);
    this.generation = memory().getInt32(id + 4, true);
  }

  get world(): World {
    return this.#link.world;
  }

  get disposed(): boolean {
    return this.#ended || this.#link.address === 0;
  }

  /** Takes it out of the world. A second call does nothing. */
  abstract dispose(): void;

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** In JSON it is its kind and, if it has one, its key. */
  toJSON(): { kind: string; key?: string } {
    const { state } = this.disposed ? {} : (this as { state?: { key: bigint } });
    return { kind: this.kind, key: state?.key.toString() };
  }

  /** @internal */
  get link(): Link {
    return this.#link;
  }

  /** @internal */
  end(): void {
    this.#ended = true;
  }

  /** @internal */
  id(): Address {
    if (this.#ended) throw new FootholdError("staleId", `the ${this.kind} has been disposed`);
    const at = frame.take(ID_SIZE);
    const view = memory();
    view.setInt32(at, this.index, true);
    view.setInt32(at + 4, this.generation, true);
    return at;
  }

  /** @internal */
  change(call: Call, value: Address = 0): void {
    this.#link.check(call(this.#link.toChange(), this.id(), value));
  }

  /** @internal */
  ask(call: Call, size: number): Address {
    const at = frame.take(size);
    checkCall(call(this.#link.toRead(), this.id(), at), this.kind);
    return at;
  }

  /** @internal */
  fetch<T>(call: Call, codec: Codec<T>, out: T = codec.make()): T {
    return codec.read(this.ask(call, codec.size), out, this.#link);
  }

  /** @internal */
  amend<T>(get: Call, set: Call, codec: Codec<T>, changes: Options<T>): void {
    const at = this.ask(get, codec.size);
    codec.write(at, changes, codec.name, this.#link);
    this.change(set, at);
  }
}
