/** Reads the project's own scene file, which the tool has checked. docs/formats.md has its keys. */
import { type FieldInfo, type FieldValue, findField } from "foothold";
import { parse } from "ini";
import { Vector3 } from "three";
import { unitScale } from "../tuning/settings";

export class Section {
  constructor(readonly keys: Record<string, string | boolean> = {}) {}

  text(key: string): string | undefined {
    return this.keys[key]?.toString();
  }

  flag(key: string, usual = false): boolean {
    return key in this.keys ? /^(true|yes|on|1)$/i.test(String(this.keys[key])) : usual;
  }

  number(key: string, usual = 0): number {
    return Number(this.keys[key] ?? usual);
  }

  /** One number stands for all three. */
  vector(key: string, usual = 0): Vector3 {
    const [x, y = x, z = x] = String(this.keys[key] ?? usual)
      .split(/[\s,]+/)
      .map(Number);
    return new Vector3(x, y, z);
  }

  /** Those of its keys that are in the library's field table, by their paths and in the library's units. */
  settings(group: "character" | "collider"): Record<string, FieldValue> {
    const known = Object.keys(this.keys).flatMap((key) => findField(group, key) ?? []);
    return Object.fromEntries(known.map((field) => [field.path, this.#value(field)]));
  }

  #value(field: FieldInfo): FieldValue {
    const key = field.sceneKey;
    if (field.choices.length > 0) return String(this.keys[key]);
    if (field.count > 1) return this.vector(key).toArray();
    return field.type === "bool" ? this.flag(key) : this.number(key) / unitScale(field);
  }
}

export class SceneFile {
  readonly #sections: [string, Section["keys"]][];

  constructor(text: string) {
    this.#sections = Object.entries<Section["keys"]>(parse(text));
  }

  all(kind: string): Section[] {
    return this.#sections.filter(([heading]) => heading.split(" ")[0] === kind).map(([, keys]) => new Section(keys));
  }

  first(kind: string): Section {
    return this.all(kind)[0] ?? new Section();
  }
}
