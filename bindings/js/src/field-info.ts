import type { FieldType, Unit } from "./generated/types.js";

/** A choice is its name, and a vector is an array. */
export type FieldValue = number | boolean | string | readonly number[];

export interface FieldInfo {
  /** Its place in the settings, such as "walk.responseTime". */
  path: string;
  /** The same as C spells it, such as "walk.response_time". */
  name: string;
  /** Empty if scene files have none for it. They give angles in degrees. */
  sceneKey: string;
  type: FieldType;
  /** Of values: 1, or 3 for a vector, or the length of an array. */
  count: number;
  /** Empty unless it is an enum. */
  choices: readonly string[];
  unit: Unit;
  /** Such as "m/s". */
  symbol: string;
  /** For each value. Fields may limit each other too, as a radius does a height. */
  lowest: number;
  highest: number;
  default: FieldValue;
  doc: string;
}
