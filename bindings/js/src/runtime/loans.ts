/** Blocks of the module's memory, of any size, that last for one call. */
import type { Address } from "../generated/exports.js";
import { wrong } from "./check.js";
import { allocate, bytes, copyIn, memory } from "./memory.js";
import { c } from "./module.js";
import { encoder } from "./host.js";

export const POINTER_SIZE = 4;

export class Loans {
  readonly blocks: Address[] = [];

  zeros(size: number): Address {
    const at = this.#keep(allocate(size));
    bytes().fill(0, at, at + size);
    return at;
  }

  copy(array: ArrayBufferView): Address {
    return this.#keep(copyIn(array));
  }

  text(text: string, label: string): Address {
    if (typeof text !== "string" || text.includes("\0")) throw wrong(label, "a string with no NUL in it", text);
    return this.copy(encoder.encode(`${text}\0`));
  }

  /** Copies the text in, and writes its address at `pointer`. */
  point(pointer: Address, text: string, label: string): void {
    const at = this.text(text, label);
    memory().setUint32(pointer, at, true);
  }

  #keep(block: Address): Address {
    this.blocks.push(block);
    return block;
  }
}

export function withLoans<T>(work: (loans: Loans) => T): T {
  const loans = new Loans();
  try {
    return work(loans);
  } finally {
    for (const block of loans.blocks) c.free(block);
  }
}
