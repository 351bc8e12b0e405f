import { append, byId, say } from "../page/dom";
import { addFieldRow } from "./field-row";
import { FORMATS, write } from "./formats";
import { TUNABLE, type Tuning, differences, inWords } from "./settings";
import { onStoredElsewhere, store, stored } from "./storage";

const OPEN_GROUPS = ["walk", "jump"];

async function copy(format: string, code: HTMLTextAreaElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.value);
    say(`Copied as ${format}.`);
  } catch {
    code.select();
    say("The browser would not copy it. It is selected, for you to copy.");
  }
}

export function createPanel(presets: Record<string, Tuning>, apply: (tuning: Tuning) => void): void {
  const base = Object.values(presets)[0];
  const code = byId<HTMLTextAreaElement>("code");
  const refreshers: (() => void)[] = [];
  const refresh = (): void => refreshers.forEach((refresher) => refresher());
  let tuning = base;
  let format = FORMATS[0];
  let isStoring = true;

  function adopt(next: Tuning): void {
    apply(next);
    tuning = next;
    refresh();
  }

  /** Another tab may have stored other fields since this one last heard. */
  function change(changes: Tuning): void {
    adopt({ ...((isStoring && stored(base)) || tuning), ...changes });
    const wasStoring = isStoring;
    isStoring = store(tuning, base);
    if (wasStoring && !isStoring) say("This browser's storage is off or full, so a reload will lose the settings.");
  }

  const tuner = {
    get tuning() {
      return tuning;
    },
    change,
  };

  for (const [name, preset] of Object.entries(presets)) {
    const button = append(byId("presets"), "button", {
      className: "chip",
      textContent: name,
      onclick: () => change(preset),
    });
    refreshers.push(() => (button.ariaPressed = String(differences(tuning, preset).length === 0)));
  }
  for (const name of FORMATS) {
    append(byId("formats"), "button", { className: "chip", textContent: name }).onclick = () => {
      format = name;
      code.hidden = false;
      refresh();
      void copy(name, code);
    };
  }
  refreshers.push(() => (code.value = write(format, tuning)));
  for (const group of new Set([...OPEN_GROUPS, ...TUNABLE.map(({ path }) => path.split(".")[0])])) {
    const section = append(byId("fields"), "details", { open: OPEN_GROUPS.includes(group) });
    append(section, "summary", { textContent: inWords(group) });
    for (const field of TUNABLE.filter(({ path }) => path.startsWith(`${group}.`))) {
      refreshers.push(addFieldRow(section, field, tuner));
    }
  }
  const [toggle, panel] = [byId("tune"), byId("panel")];
  toggle.onclick = () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = String(!panel.hidden);
  };

  onStoredElsewhere(() => adopt(stored(base) ?? tuning));
  adopt(stored(base) ?? base);
}
