/** Settings by name. */
import { FootholdError } from "./error.js";
import type { FieldInfo, FieldValue } from "./field-info.js";
import type { Address } from "./generated/exports.js";
import { fields } from "./generated/fields.js";
import type { FieldGroup } from "./generated/types.js";
import type { Handle } from "./handle.js";
import * as check from "./runtime/check.js";
import { frame } from "./runtime/frame.js";
import { checkCall } from "./runtime/link.js";
import { bytes, memory } from "./runtime/memory.js";
import { encoder } from "./runtime/host.js";

type Call = (world: Address, id: Address, name: Address, values: Address, count: number) => number;

const VALUE_SIZE = 8;

/** By its path, its name in C or its scene key. */
export function findField(group: FieldGroup, name: string): FieldInfo | null {
  const named = fields[group].find((field) => field.path === name || field.name === name);
  return named ?? fields[group].find((field) => field.sceneKey === name && name !== "") ?? null;
}

function requireField(group: FieldGroup, name: string): FieldInfo {
  const field = findField(group, name);
  if (field === null) throw new FootholdError("notFound", `a ${group} has no setting "${name}"`);
  return field;
}

function putName({ name }: FieldInfo): Address {
  const text = encoder.encode(`${name}\0`);
  const at = frame.take(text.length);
  bytes().set(text, at);
  return at;
}

function toNumber({ path, type, choices }: FieldInfo, value: unknown): number {
  if (choices.length === 0) return type === "bool" ? check.flag(value, path) : check.real(value, path);
  if (!choices.includes(value as string)) throw check.wrong(path, `one of "${choices.join('", "')}"`, value);
  return choices.indexOf(value as string);
}

/** @internal */
export function getField(handle: Handle, call: Call, group: FieldGroup, name: string): FieldValue {
  const field = requireField(group, name);
  const at = frame.take(field.count * VALUE_SIZE);
  checkCall(call(handle.link.toRead(), handle.id(), putName(field), at, field.count), name);
  const values = Array.from({ length: field.count }, (_, i) => memory().getFloat64(at + i * VALUE_SIZE, true));
  if (field.count > 1) return values;
  return field.type === "bool" ? values[0] !== 0 : (field.choices[values[0]] ?? values[0]);
}

/** @internal */
export function setField(handle: Handle, call: Call, group: FieldGroup, name: string, value: FieldValue): void {
  const field = requireField(group, name);
  const values: unknown = field.count > 1 ? value : [value];
  if (!Array.isArray(values) || values.length !== field.count) {
    throw check.wrong(field.path, `an array of ${field.count}`, value);
  }
  const at = frame.take(field.count * VALUE_SIZE);
  for (let i = 0; i < field.count; i++) memory().setFloat64(at + i * VALUE_SIZE, toNumber(field, values[i]), true);
  handle.link.check(call(handle.link.toChange(), handle.id(), putName(field), at, field.count));
}
