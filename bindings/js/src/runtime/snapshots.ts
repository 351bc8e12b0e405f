/** Carries a snapshot's bytes out of the module and into it. */
import { FootholdError } from "../error.js";
import { mismatch } from "../generated/codecs.js";
import { enums } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import type { Mismatch } from "../generated/types.js";
import { wrong } from "./check.js";
import { frame } from "./frame.js";
import { type Link, checkCall } from "./link.js";
import { allocate, bytes, memory } from "./memory.js";
import { c } from "./module.js";

/** `save` is one of the library's functions for saving, with what it saves already bound. */
export type Save = (bytes: Address, capacity: number, size: Address) => number;

/** Not by `instanceof`, since a file's bytes may come from another realm, as they do under Jest. */
function requireBytes(value: Uint8Array): void {
  if (value?.[Symbol.toStringTag] !== "Uint8Array") throw wrong("a snapshot", "a Uint8Array", value);
}

function saveToBulk(save: Save): number {
  const size = frame.take(4);
  let code = save(frame.bulk(0), frame.bulkSize, size);
  if (code === enums.result.capacity) code = save(frame.bulk(memory().getUint32(size, true)), frame.bulkSize, size);
  checkCall(code, "save");
  return memory().getUint32(size, true);
}

export function saveNew(save: Save): Uint8Array {
  const size = saveToBulk(save);
  return bytes().slice(frame.bulk(0), frame.bulk(0) + size);
}

export function saveInto(save: Save, buffer: Uint8Array): number {
  requireBytes(buffer);
  const size = saveToBulk(save);
  if (size > buffer.length) {
    throw new FootholdError("capacity", `the snapshot takes ${size} bytes, and the buffer has ${buffer.length}`);
  }
  // A subarray to copy from would be garbage.
  const start = frame.bulk(0);
  const source = bytes();
  for (let i = 0; i < size; i++) buffer[i] = source[start + i];
  return size;
}

export function putSnapshot(snapshot: Uint8Array, size: number): Address {
  requireBytes(snapshot);
  if (size >>> 0 !== size || size > snapshot.length) throw wrong("size", `from 0 to ${snapshot.length}`, size);
  const at = frame.bulk(snapshot.length);
  bytes().set(snapshot, at);
  return at;
}

/** A restore cannot be asked twice, so there is room at once for every mismatch that there could be. */
export function restorePartial(
  link: Link,
  snapshot: Uint8Array,
  size: number,
  restore: (bytes: Address, size: number, mismatches: Address, capacity: number, count: Address) => number,
): Mismatch[] {
  const at = putSnapshot(snapshot, size);
  // Each names something that the world has, or something that takes a byte or more of the snapshot.
  const capacity = size + link.collider.slotCount + link.mover.slotCount;
  const count = frame.take(4);
  const list = allocate(capacity * mismatch.size);
  try {
    link.check(restore(at, size, list, capacity, count));
    const length = Math.min(capacity, memory().getUint32(count, true));
    return Array.from({ length }, (_, i) => mismatch.read(list + i * mismatch.size, mismatch.make(), link));
  } finally {
    c.free(list);
  }
}
