/** A tuning as text to paste: the fields that differ from the library's defaults. */
import type { FieldInfo } from "foothold";
import { DEFAULT_TUNING, type Tuning, differences, nest, tidy, unitScale } from "./settings";

type Change = [field: FieldInfo, value: number | boolean];

/** The shortest number that gives the same float. */
function shortest(value: number): number {
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value)) digits++;
  return Number(value.toPrecision(digits));
}

function literal([{ type }, value]: Change, floatSuffix: string): string {
  if (type !== "float") return String(value);
  return `${value}${/[.e]/.test(String(value)) ? "" : ".0"}${floatSuffix}`;
}

const WRITERS: Record<string, (changes: Change[]) => string[]> = {
  C: (changes) => [
    "fh_character_def def = fh_default_character_def();",
    ...changes.map((change) => `def.settings.${change[0].name} = ${literal(change, "F")};`),
  ],
  TypeScript: (changes) => {
    const settings = nest(Object.fromEntries(changes.map(([{ path }, value]) => [path, value])));
    return [`const hero = world.createCharacter(${JSON.stringify({ settings }, null, 2).replaceAll('"', "")});`];
  },
  "C#": (changes) => [
    "var def = CharacterDef.Default;",
    ...changes.map(
      (change) =>
        `def.Settings.${change[0].path.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())} = ${literal(change, "f")};`,
    ),
  ],
  "Scene keys": (changes) => {
    // In a scene, a missing air_response_time follows response_time.
    const given = new Set(changes.map(([{ sceneKey }]) => sceneKey));
    const air =
      given.has("response_time") && !given.has("air_response_time")
        ? [`air_response_time = ${tidy(Number(DEFAULT_TUNING["air.responseTime"]))}`]
        : [];
    const inScene = ([field, value]: Change): string =>
      `${field.sceneKey} = ${typeof value === "number" ? tidy(value * unitScale(field)) : value}`;
    return ["; Put these under the heading of a character.", ...changes.map(inScene), ...air];
  },
};

export const FORMATS = Object.keys(WRITERS);

export function write(format: string, tuning: Tuning): string {
  const changes = differences(tuning, DEFAULT_TUNING).map((field): Change => {
    const value = tuning[field.path];
    return [field, typeof value === "number" ? shortest(value) : value];
  });
  return `${WRITERS[format](changes).join("\n")}\n`;
}
