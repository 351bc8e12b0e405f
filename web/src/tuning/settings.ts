import { type FieldInfo, type FieldValue, fields } from "foothold";

/** A value for each of `TUNABLE`, by its path and in the library's units. */
export type Tuning = Readonly<Record<string, number | boolean>>;

const SET_BY_THE_GAME = /^(animation\.|respawn\.|mover\.puppet$)/;

export const TUNABLE = fields.character.filter(
  (field) =>
    field.count === 1 && field.choices.length === 0 && field.unit !== "bits" && !SET_BY_THE_GAME.test(field.path),
);

export const DEFAULT_TUNING = Object.fromEntries(TUNABLE.map((field) => [field.path, field.default])) as Tuning;

/** People and scene files give angles in degrees. */
export function unitScale({ unit }: FieldInfo): number {
  return unit.startsWith("radians") ? 180 / Math.PI : 1;
}

/** Drops the digits that a float does not hold. */
export function tidy(value: number): number {
  return Number(value.toPrecision(6));
}

export function differences(one: Tuning, other: Tuning): FieldInfo[] {
  return TUNABLE.filter(({ path }) => tidy(Number(one[path])) !== tidy(Number(other[path])));
}

/** From `{ "walk.speed": 4 }` to `{ walk: { speed: 4 } }`. */
export function nest(values: Readonly<Record<string, FieldValue>>): object {
  const nested: Record<string, unknown> = {};
  for (const [path, value] of Object.entries(values)) {
    const [group, name] = path.split(".");
    nested[group] = name === undefined ? value : { ...(nested[group] as object | undefined), [name]: value };
  }
  return nested;
}

/** From "wallRun" to "Wall run". */
export function inWords(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function nameOf({ path }: FieldInfo): string {
  return inWords(path.split(".")[1]);
}

export function symbolOf({ symbol }: FieldInfo): string {
  return symbol.replace("rad", "°").replace("^2", "²");
}
