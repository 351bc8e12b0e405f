/** Turns the library's ids into the objects that stand for them, and back. */
import { FootholdError } from "../error.js";
import type { Address } from "../generated/exports.js";
import { wrong } from "./check.js";
import type { Character, Collider, Mover, Shape, Thing } from "./classes.js";
import { frame } from "./frame.js";
import { memory } from "./memory.js";

export const ID_SIZE = 8;

export class Registry<T extends Thing> {
  readonly size = ID_SIZE;
  /** A disposed object stays until its slot is used again, since an event may still name it. */
  readonly #slots: (T | undefined)[] = [];

  /** Set where the library creates objects by itself. It is told of an id that has no object, and may add one. */
  adopt: ((id: Address) => void) | null = null;

  constructor(readonly kind: string) {}

  add(handle: T): T {
    return (this.#slots[handle.index] = handle);
  }

  living(): T[] {
    return this.#slots.filter((handle): handle is T => handle?.disposed === false);
  }

  get slotCount(): number {
    return this.#slots.length;
  }

  make(): T | null {
    return null;
  }

  read(at: Address): T | null {
    const handle = this.#lookUp(at);
    if (handle !== null || this.adopt === null || memory().getInt32(at + 4, true) === 0) return handle;
    this.adopt(at);
    return this.#lookUp(at);
  }

  #lookUp(at: Address): T | null {
    const view = memory();
    const handle = this.#slots[view.getInt32(at, true)];
    return handle?.generation === view.getInt32(at + 4, true) ? handle : null;
  }

  write(at: Address, handle: T | null, label: string): Address {
    if (handle !== null) {
      if (handle?.disposed) throw new FootholdError("staleId", `${label} has been disposed`);
      if (handle === undefined || this.#slots[handle.index] !== handle) {
        throw wrong(label, `a ${this.kind} of this world`, handle);
      }
    }
    const view = memory();
    view.setInt32(at, handle?.index ?? 0, true);
    view.setInt32(at + 4, handle?.generation ?? 0, true);
    return at;
  }

  put(handle: T | null, label: string): Address {
    return this.write(frame.take(ID_SIZE), handle, label);
  }
}

export class Ids {
  readonly shape = new Registry<Shape>("shape");
  readonly collider = new Registry<Collider>("collider");
  readonly mover = new Registry<Mover>("mover");
  readonly character = new Registry<Character>("character");
}
