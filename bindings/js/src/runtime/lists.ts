/** Takes a list of unknown length from the library: ask, and ask again with more room while it comes back full. */
import type { Address } from "../generated/exports.js";
import { type Reader, resize } from "./codec.js";
import { frame } from "./frame.js";
import type { Ids } from "./ids.js";
import { memory } from "./memory.js";

const FIRST_CAPACITY = 16;

export function listCapacity<T>(reader: Reader<T>): number {
  return Math.max(FIRST_CAPACITY, Math.floor(frame.bulkSize / reader.size));
}

export function listAddress<T>(reader: Reader<T>): Address {
  return frame.bulk(listCapacity(reader) * reader.size);
}

export function grewList<T>(reader: Reader<T>, count: Address): boolean {
  const full = memory().getUint32(count, true) >= listCapacity(reader);
  if (full) frame.bulk(2 * frame.bulkSize);
  return full;
}

export function readList<T>(reader: Reader<T>, count: Address, out: T[], ids: Ids): T[] {
  const at = listAddress(reader);
  const list = resize(out, memory().getUint32(count, true), reader);
  for (let i = 0; i < list.length; i++) list[i] = reader.read(at + i * reader.size, list[i], ids);
  return list;
}
