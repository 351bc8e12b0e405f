/** JSON has no bigint, and its numbers would round a large key, so keys are written as strings of digits. */
function toJSON(this: object): object {
  const spell = (value: unknown): unknown =>
    typeof value === "bigint" ? String(value) : Array.isArray(value) ? value.map(spell) : value;
  return Object.fromEntries(Object.entries(this).map(([name, value]) => [name, spell(value)]));
}

/** Lets `JSON.stringify` take an object that has bigints. It stays plain data to all else. */
export function withJson<T extends object>(value: T): T {
  return Object.defineProperty(value, "toJSON", { value: toJSON });
}
