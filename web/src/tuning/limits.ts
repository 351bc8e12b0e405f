/** What the panel takes for each field, in the units that it shows, and how it says no. */
import type { FieldInfo } from "foothold";
import { type Tuning, nameOf, symbolOf, tidy, unitScale } from "./settings";

// A scene file takes less than the library does, and every copy of a tuning must be accepted where it is pasted.
const MOST_IN_A_SCENE: Record<string, number> = { max_slope: 89, turn_speed: 1e5, gravity: 1e4, air_jumps: 1e6 };
const MOST_SECONDS_IN_A_SCENE = 1000;
// One fewer than are shown and copied, so that half a height and twice a radius are exact.
const TYPED_DIGITS = 5;

export function rangeOf(field: FieldInfo): [lowest: number, highest: number] {
  const cap = MOST_IN_A_SCENE[field.sceneKey] ?? (field.unit === "seconds" ? MOST_SECONDS_IN_A_SCENE : Infinity);
  return [tidy(field.lowest * unitScale(field)), Math.min(tidy(field.highest * unitScale(field)), cap)];
}

/** The same, but narrowed by the other fields: a capsule is at least twice as high as its radius. */
export function rangeIn(tuning: Tuning, field: FieldInfo): [lowest: number, highest: number] {
  const [lowest, highest] = rangeOf(field);
  if (field.path === "mover.radius") return [lowest, tidy(Number(tuning["mover.height"])) / 2];
  if (field.path === "mover.height") return [2 * tidy(Number(tuning["mover.radius"])), highest];
  return [lowest, highest];
}

function amount(field: FieldInfo, value: number): string {
  const symbol = symbolOf(field);
  return `${value}${/^(°|$)/.test(symbol) ? "" : " "}${symbol}`;
}

/** Why the field cannot have this value, or null if it can. */
export function objection(tuning: Tuning, field: FieldInfo, value: number): string | null {
  const name = nameOf(field);
  const [lowest, highest] = rangeOf(field);
  const whole = field.type !== "float";
  if (!(value >= lowest && value <= highest) || (whole && !Number.isInteger(value))) {
    return `${name} must be ${whole ? "a whole number " : ""}from ${lowest} to ${amount(field, highest)}.`;
  }
  const [least, most] = rangeIn(tuning, field);
  if (value > most) return `${name} can be at most ${amount(field, most)}, which is half the height.`;
  if (value < least) return `${name} must be at least ${amount(field, least)}, which is twice the radius.`;
  return null;
}

/** Takes a decimal point or a decimal comma. Throws if the text is no number, or could be either of two. */
export function parseNumber(field: FieldInfo, typed: string): number {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Error(`"${text}" could be ${text.replace(",", ".")} or ${text.replace(",", "")}. Type one of those.`);
  }
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)$/.test(text)) throw new Error(`${nameOf(field)} must be a number.`);
  const value = Number(text.replace(",", "."));
  return field.type === "float" ? Number(value.toPrecision(TYPED_DIGITS)) : value;
}
