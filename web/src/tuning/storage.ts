/** The browser's copy of the tuning, which all of its tabs share. */
import { objection } from "./limits";
import { TUNABLE, type Tuning, differences, tidy, unitScale } from "./settings";

const KEY = "foothold.tuning";

/** Only what differs from `base` is kept, so that other fields follow later releases. Gives false if it cannot. */
export function store(tuning: Tuning, base: Tuning): boolean {
  const changes = Object.fromEntries(differences(tuning, base).map(({ path }) => [path, tuning[path]]));
  try {
    localStorage.setItem(KEY, JSON.stringify(changes));
    return true;
  } catch {
    return false;
  }
}

/** A value that the panel would refuse gives way to that of `base`, and the rest are kept. */
function mend(tuning: Tuning, base: Tuning): Tuning {
  const valid = TUNABLE.filter((field) => {
    const value = tuning[field.path];
    if (typeof value !== typeof base[field.path]) return false;
    return typeof value === "boolean" || objection(tuning, field, tidy(value * unitScale(field))) === null;
  });
  return { ...base, ...Object.fromEntries(valid.map(({ path }) => [path, tuning[path]])) };
}

/** Null if none can be read. */
export function stored(base: Tuning): Tuning | null {
  try {
    // Twice, since a height that has given way may be too low for the radius.
    return mend(mend({ ...base, ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Tuning) }, base), base);
  } catch {
    return null;
  }
}

export function onStoredElsewhere(listener: () => void): void {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && listener());
}
