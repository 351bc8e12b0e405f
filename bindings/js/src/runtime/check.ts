/** Checks that a value is of the type that C expects. The library checks its range. */
import { FootholdError } from "../error.js";

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

export function wrong(label: string, wanted: string, value: unknown): FootholdError {
  return new FootholdError("invalid", `${label} must be ${wanted}, not ${show(value)}`);
}

export function unknown(key: string, label: string, known: readonly string[]): FootholdError {
  return new FootholdError("invalid", `${label} has no "${key}". It has: ${known.join(", ")}`);
}

export function real(value: unknown, label: string): number {
  if (typeof value !== "number") throw wrong(label, "a number", value);
  return value;
}

export function flag(value: unknown, label: string): number {
  if (typeof value !== "boolean") throw wrong(label, "true or false", value);
  return value ? 1 : 0;
}

export function byte(value: unknown, label: string): number {
  if (typeof value !== "number" || (value & 0xff) !== value) throw wrong(label, "a whole number up to 255", value);
  return value;
}

export function short(value: unknown, label: string): number {
  if (typeof value !== "number" || (value & 0xffff) !== value) throw wrong(label, "a whole number up to 65535", value);
  return value;
}

/** It may be negative, as the masks that JavaScript's bit operators give are. */
export function word(value: unknown, label: string): number {
  if (typeof value !== "number" || ((value | 0) !== value && value >>> 0 !== value)) {
    throw wrong(label, "a whole number of 32 bits", value);
  }
  return value | 0;
}

export function key(value: unknown, label: string): bigint {
  const exact = Number.isSafeInteger(value) || (typeof value === "string" && /^\d{1,20}$/.test(value));
  const whole = exact ? BigInt(value as number | string) : value;
  if (typeof whole !== "bigint" || BigInt.asUintN(64, whole) !== whole) {
    throw wrong(label, "a whole number from 0 up to 2^64, as a bigint if it passes 2^53", value);
  }
  return whole;
}

export function object(value: unknown, label: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong(label, "an object", value);
}

export function length(value: unknown, most: number, label: string): number {
  if (!Array.isArray(value) || value.length > most) throw wrong(label, `an array of up to ${most}`, value);
  return value.length;
}

export function callable(value: unknown, label: string): void {
  if (typeof value !== "function") throw wrong(label, "a function", value);
}

export function only(options: object, label: string, known: readonly string[]): void {
  object(options, label);
  for (const key in options) if (!known.includes(key)) throw unknown(key, label, known);
}
