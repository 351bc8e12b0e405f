import type { FieldInfo, Unit } from "foothold";
import { append } from "../page/dom";
import { inWords, unitScale } from "./settings";

// The library's own limits are far too wide to slide over. The box beside a slider takes any value.
const SLIDER_ENDS: Partial<Record<Unit, number>> = {
  metres: 3,
  seconds: 1,
  metresPerSecond: 20,
  metresPerSecondSquared: 100,
  radiansPerSecond: 10 * Math.PI,
};
const PLAIN_SLIDER_END = 4;
const LONG_SLIDER = 7.5; // times as far, for a field whose default is past the usual end

/** Adds a field's controls, and gives the function that shows a value in them. */
export function addFieldRow(
  parent: HTMLElement,
  field: FieldInfo,
  change: (value: number | boolean) => void,
): (value: number | boolean) => void {
  const row = append(parent, "div", { className: "field", title: field.doc });
  const name = inWords(field.path.split(".")[1]);
  append(row, "label", { textContent: name, htmlFor: field.path });
  if (field.type === "bool") {
    const box = append(row, "input", { type: "checkbox", id: field.path, onchange: () => change(box.checked) });
    return (value) => (box.checked = value === true);
  }
  const scale = unitScale(field);
  const usualEnd = SLIDER_ENDS[field.unit] ?? PLAIN_SLIDER_END;
  const end = Math.min(field.highest, Number(field.default) > usualEnd ? LONG_SLIDER * usualEnd : usualEnd);
  const [min, max] = [Math.max(field.lowest, 0), end].map((limit) => String(limit * scale));
  const step = field.type === "float" ? "any" : "1";
  const slider = append(row, "input", { type: "range", min, max, step, ariaLabel: `${name} slider` });
  const box = append(row, "input", { type: "number", id: field.path, step });
  append(row, "small", { textContent: field.symbol.replace("rad", "°") });
  slider.oninput = () =>
    change(Math.min(Math.max(Number(slider.valueAsNumber.toPrecision(3)) / scale, field.lowest), field.highest));
  box.onchange = () => change(box.valueAsNumber / scale);
  box.onkeyup = ({ key }) => void (key === "Enter" && box.blur());
  return (value) => (slider.value = box.value = String(Number((Number(value) * scale).toPrecision(5))));
}
