/** Many characters' inputs and states as typed arrays, one for each field. The arrays are the user's own. */
import type { Character } from "./character.js";
import { FootholdError } from "./error.js";
import * as codecs from "./generated/codecs.js";
import type { Address } from "./generated/exports.js";
import { columns } from "./generated/layouts.js";
import * as check from "./runtime/check.js";
import { type Codec, takeDefault } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { ID_SIZE } from "./runtime/ids.js";
import { type Link, checkCall } from "./runtime/link.js";
import { bytes, memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";

/** Each character's part follows the last one's: 3 numbers for a vector, 4 for a rotation or `axes`, and 1 for all else. */
export type Column = Float32Array | Float64Array | Uint8Array | Uint16Array | Int32Array | Uint32Array;
type Columns<Fields> = { readonly [Field in keyof Fields]?: Column };
export type InputColumns = Columns<typeof columns.characterInput>;
export type StateColumns = Columns<typeof columns.characterState>;
export type EventColumns = Columns<typeof columns.characterEvents>;

interface Field {
  at: number;
  type: string;
  width: number;
}
type Fields = Record<string, Field>;
type Given = Record<string, Column | undefined>;

function checkColumns(given: Given, fields: Fields, count: number): void {
  check.object(given, "columns");
  for (const name in given) {
    const column = given[name];
    if (!Object.hasOwn(fields, name)) throw check.unknown(name, "a crowd", Object.keys(fields));
    if (!ArrayBuffer.isView(column)) throw check.wrong(name, "a typed array", column);
    const needed = count * fields[name].width;
    if (!(column.length >= needed)) {
      throw new FootholdError(
        "invalid",
        `${name} has ${column.length} numbers, and ${count} characters need ${needed}`,
      );
    }
  }
}

/** Found here, a bad number stops the call before any input is set. */
function requireFinite(column: Column, name: string, length: number): void {
  for (let i = 0; i < length; i++) {
    if (!Number.isFinite(column[i])) throw check.wrong(`${name}[${i}]`, "finite", column[i]);
  }
}

function scatter(column: Column, { at, type, width }: Field, rows: Address, size: number, count: number): void {
  const view = memory();
  for (let row = 0, i = 0; row < count; row++) {
    const start = rows + row * size + at;
    for (let part = 0; part < width; part++, i++) {
      if (type === "Float32") view.setFloat32(start + 4 * part, column[i], true);
      else if (type === "Float64") view.setFloat64(start + 8 * part, column[i], true);
      else if (type === "Bool") view.setUint8(start, column[i] === 0 ? 0 : 1);
      else if (type === "Uint8") view.setUint8(start, column[i]);
      else if (type === "Uint16") view.setUint16(start, column[i], true);
      else view.setInt32(start, column[i], true);
    }
  }
}

function gather(column: Column, { at, type, width }: Field, rows: Address, size: number, count: number): void {
  const view = memory();
  for (let row = 0, i = 0; row < count; row++) {
    const start = rows + row * size + at;
    for (let part = 0; part < width; part++, i++) {
      if (type === "Float32") column[i] = view.getFloat32(start + 4 * part, true);
      else if (type === "Float64") column[i] = view.getFloat64(start + 8 * part, true);
      else if (type === "Bool" || type === "Uint8") column[i] = view.getUint8(start);
      else if (type === "Uint16") column[i] = view.getUint16(start, true);
      else column[i] = view.getUint32(start, true);
    }
  }
}

/** Puts their ids in the bulk block, with room after them for a struct of `size` each. */
function putIds(link: Link, characters: readonly Character[], size: number): Address {
  check.length(characters, Infinity, "characters");
  const ids = frame.bulk(characters.length * (ID_SIZE + size));
  for (let i = 0; i < characters.length; i++)
    link.character.write(ids + i * ID_SIZE, characters[i], "a crowd's member");
  return ids;
}

/** @internal */
export function setInputs(link: Link, characters: readonly Character[], inputs: Given): void {
  const { size } = codecs.characterInput;
  const fields: Fields = columns.characterInput;
  const world = link.toChange();
  const ids = putIds(link, characters, size);
  const count = characters.length;
  const rows = ids + count * ID_SIZE;
  checkColumns(inputs, fields, count);
  for (const name in inputs) requireFinite(inputs[name]!, name, count * fields[name].width);
  const standard = takeDefault(codecs.characterInput);
  if (count > 0) bytes().copyWithin(rows, standard, standard + size);
  for (let done = 1; done < count; done *= 2) {
    bytes().copyWithin(rows + done * size, rows, rows + Math.min(done, count - done) * size);
  }
  for (const name in inputs) scatter(inputs[name]!, fields[name], rows, size, count);
  for (let i = 0; i < count; i++) link.check(c.fh_character_set_input(world, ids + i * ID_SIZE, rows + i * size));
}

function getColumns<T>(
  link: Link,
  characters: readonly Character[],
  call: typeof c.fh_character_get_state,
  { size }: Codec<T>,
  fields: Fields,
  out: Given,
): void {
  const world = link.toRead();
  const ids = putIds(link, characters, size);
  const count = characters.length;
  const rows = ids + count * ID_SIZE;
  checkColumns(out, fields, count);
  for (let i = 0; i < count; i++) checkCall(call(world, ids + i * ID_SIZE, rows + i * size), "a crowd's member");
  for (const name in out) gather(out[name]!, fields[name], rows, size, count);
}

/** @internal */
export function getStates(link: Link, characters: readonly Character[], out: Given): void {
  getColumns(link, characters, c.fh_character_get_state, codecs.characterState, columns.characterState, out);
}

/** @internal */
export function getEvents(link: Link, characters: readonly Character[], out: Given): void {
  getColumns(link, characters, c.fh_character_get_events, codecs.characterEvents, columns.characterEvents, out);
}
