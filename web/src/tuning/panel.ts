import { append, byId, causeOf, say } from "../page/dom";
import { addFieldRow } from "./field-row";
import { FORMATS, write } from "./formats";
import { TUNABLE, type Tuning, differences, inWords } from "./settings";

const STORAGE_KEY = "foothold.tuning";
const OPEN_GROUPS = ["walk", "jump"];

/** Only what differs from the first preset is kept, so that other fields follow later releases. */
function store(tuning: Tuning, base: Tuning): void {
  const changes = Object.fromEntries(differences(tuning, base).map(({ path }) => [path, tuning[path]]));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(changes));
  } catch {
    say("This browser's storage is off or full, so a reload will lose the settings.");
  }
}

function stored(base: Tuning): Tuning {
  const changes = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") as Tuning;
  return Object.fromEntries(TUNABLE.map(({ path }) => [path, changes[path] ?? base[path]]));
}

async function copy(format: string, code: HTMLTextAreaElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.value);
    say(`Copied as ${format}.`);
  } catch {
    code.select();
    say("The browser would not copy it. It is selected, for you to copy.");
  }
}

/** `apply` throws to refuse a tuning. */
export function createPanel(presets: Record<string, Tuning>, apply: (tuning: Tuning) => void): void {
  const base = Object.values(presets)[0];
  const code = byId<HTMLTextAreaElement>("code");
  const refreshers: (() => void)[] = [];
  const refresh = (): void => refreshers.forEach((refresher) => refresher());
  let tuning = base;
  let format = FORMATS[0];

  function change(next: Tuning): void {
    try {
      apply(next);
      store((tuning = next), base);
    } catch (error) {
      say(`Not changed: ${causeOf(error)}`, "error");
    }
    refresh();
  }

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
      const show = addFieldRow(section, field, (value) => change({ ...tuning, [field.path]: value }));
      refreshers.push(() => show(tuning[field.path]));
    }
  }
  const [toggle, panel] = [byId("tune"), byId("panel")];
  toggle.onclick = () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = String(!panel.hidden);
  };

  try {
    const kept = stored(base);
    apply(kept);
    tuning = kept;
  } catch {
    say("No earlier settings could be read, so these are the playground's.");
  }
  refresh();
}
