/** What the generated codecs share, and the ways to use one. */
import type { Address } from "../generated/exports.js";
import type { Options } from "../options.js";
import { wrong } from "./check.js";
import { frame } from "./frame.js";
import { Ids } from "./ids.js";
import { bytes, memory } from "./memory.js";

export interface Reader<T> {
  size: number;
  make: () => T;
  read: (at: Address, out: T, ids: Ids) => T;
}

export interface Codec<T> extends Reader<T> {
  name: string;
  /** Writes the defaults. Null if they are zeros. */
  reset: ((at: Address) => void) | null;
  /** Writes only the fields that `value` has. */
  write: (at: Address, value: Options<T>, label: string, ids: Ids) => void;
}

/** For structs that belong to no world. */
export const noIds = new Ids();

export function takeDefault<T>(codec: Codec<T>): Address {
  const at = frame.take(codec.size);
  if (codec.reset === null) bytes().fill(0, at, at + codec.size);
  else codec.reset(at);
  return at;
}

/** Puts the defaults in scratch memory, with `value` over them. */
export function put<T>(codec: Codec<T>, value: NoInfer<Options<T>>, ids: Ids = noIds): Address {
  const at = takeDefault(codec);
  codec.write(at, value, codec.name, ids);
  return at;
}

export function fresh<T>(reader: Reader<T>, fill: (at: Address) => void): T {
  const at = frame.take(reader.size);
  fill(at);
  return reader.read(at, reader.make(), noIds);
}

/** An enum's values as names. */
export class Names<Name extends string> {
  readonly first: Name;
  readonly #names: Name[] = [];
  readonly #numbers: Map<unknown, number>;

  constructor(numbers: Record<Name, number>) {
    const entries = Object.entries(numbers) as [Name, number][];
    this.first = entries[0][0];
    this.#numbers = new Map(entries);
    for (const [name, number] of entries) this.#names[number] = name;
  }

  nameOf(number: number): Name {
    return this.#names[number];
  }

  numberOf(name: Name, label: string): number {
    const number = this.#numbers.get(name);
    if (number !== undefined) return number;
    // Of a numbered run, the first is enough.
    const known = this.#names.filter((each) => !/^custom[1-9]/.test(each));
    throw wrong(label, `one of "${known.join('", "')}"`, name);
  }
}

export function numbered<Stem extends string>(
  stem: Stem,
  first: number,
  last: number,
): Record<`${Stem}${number}`, number> {
  const entries = Array.from({ length: last - first + 1 }, (_, i) => [`${stem}${i}`, first + i]);
  return Object.fromEntries(entries) as Record<`${Stem}${number}`, number>;
}

const lastKey = new BigUint64Array(1);
const lastKeyHalves = new Int32Array(lastKey.buffer);

/** Each bigint is an allocation, so a key that has not changed is kept. */
export function readKey(at: Address, last: bigint): bigint {
  const view = memory();
  lastKey[0] = last;
  const same = view.getInt32(at, true) === lastKeyHalves[0] && view.getInt32(at + 4, true) === lastKeyHalves[1];
  return same ? last : view.getBigUint64(at, true);
}

const LONGEST_KEPT_LIST = 64;
const families = new WeakMap<unknown[], { items: unknown[]; lists: unknown[][] }>();

/**
 * A list of another length that holds the same objects. Changing an array's length makes garbage, so there is one array
 * for each length.
 */
export function resize<T>(list: T[], length: number, maker: { make: () => T }): T[] {
  if (list.length === length) return list;
  let family = families.get(list);
  if (family === undefined) families.set(list, (family = { items: list.slice(), lists: [] }));
  let sized = family.lists[length];
  if (sized?.length !== length) {
    while (family.items.length < length) family.items.push(maker.make());
    sized = family.items.slice(0, length);
    families.set(sized, family);
    if (length <= LONGEST_KEPT_LIST) family.lists[length] = sized;
  }
  return sized as T[];
}
