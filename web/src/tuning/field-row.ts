import type { FieldInfo, Unit } from "foothold";
import { MathUtils } from "three";
import { append, causeOf } from "../page/dom";
import { explain } from "./explanations";
import { objection, parseNumber, rangeIn, rangeOf } from "./limits";
import { type Tuning, nameOf, symbolOf, tidy, unitScale } from "./settings";

// The library's own limits are far too wide to slide over. The box beside a slider takes larger values.
const SLIDER_ENDS: Partial<Record<Unit, number>> = {
  metres: 3,
  seconds: 1,
  metresPerSecond: 20,
  metresPerSecondSquared: 100,
  radiansPerSecond: 10 * Math.PI,
};
const PLAIN_SLIDER_END = 4;
const LONG_SLIDER = 7.5; // times as far, for a field whose default is past the usual end

export interface Tuner {
  readonly tuning: Tuning;
  change(changes: Tuning): void;
}

function sliderEnds(field: FieldInfo): { min: string; max: string } {
  const [lowest, highest] = rangeOf(field);
  const usual = SLIDER_ENDS[field.unit] ?? PLAIN_SLIDER_END;
  const end = tidy((Number(field.default) > usual ? LONG_SLIDER * usual : usual) * unitScale(field));
  return { min: String(Math.max(lowest, 0)), max: String(Math.min(highest, end)) };
}

/** A letter or a space is no part of a number, so it ends the edit and goes to the game. */
function passOnGameKeys(box: HTMLInputElement, event: KeyboardEvent): void {
  if (event.key === "Enter") box.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[\p{L} ]$/u.test(event.key)) return;
  event.preventDefault();
  box.blur();
  document.body.dispatchEvent(new KeyboardEvent(event.type, event));
}

/** Adds a field's controls, and gives the function that brings them up to date. */
export function addFieldRow(parent: HTMLElement, field: FieldInfo, tuner: Tuner): () => void {
  const { path } = field;
  const row = append(parent, "div", { className: "field", title: explain(field) });
  append(row, "label", { textContent: nameOf(field), htmlFor: path });
  if (field.type === "bool") {
    const box = append(row, "input", { type: "checkbox", id: path });
    box.onchange = () => tuner.change({ [path]: box.checked });
    return () => (box.checked = tuner.tuning[path] === true);
  }
  const step = field.type === "float" ? "any" : "1";
  const slider = append(row, "input", {
    type: "range",
    ...sliderEnds(field),
    step,
    ariaLabel: `${nameOf(field)} slider`,
  });
  // A box of the type "number" drops a decimal comma, and takes the letter E.
  const box = append(row, "input", { type: "text", id: path, inputMode: "decimal", autocomplete: "off" });
  append(row, "small", { textContent: symbolOf(field) });
  const refusal = append(row, "p", { className: "refusal", role: "alert", hidden: true });
  const set = (value: number): void => tuner.change({ [path]: value / unitScale(field) });
  const show = (): void => {
    slider.value = box.value = String(tidy(Number(tuner.tuning[path]) * unitScale(field)));
    refusal.hidden = true;
  };

  slider.oninput = () =>
    set(MathUtils.clamp(Number(slider.valueAsNumber.toPrecision(3)), ...rangeIn(tuner.tuning, field)));
  box.onchange = () => {
    try {
      const value = parseNumber(field, box.value);
      const cause = objection(tuner.tuning, field, value);
      if (cause !== null) throw new Error(cause);
      set(value);
    } catch (error) {
      show();
      Object.assign(refusal, { textContent: causeOf(error), hidden: false }).scrollIntoView({ block: "nearest" });
    }
  };
  box.onkeydown = (event) => passOnGameKeys(box, event);
  return show;
}
