const MESSAGE_TIME = 4000; // ms
const ERROR_TIME = 12000;
let timer = 0;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function say(text: string, kind: "note" | "error" = "note"): void {
  const message = Object.assign(byId("message"), { textContent: text, hidden: false });
  message.classList.toggle("error", kind === "error");
  clearTimeout(timer);
  timer = setTimeout(() => (message.hidden = true), kind === "error" ? ERROR_TIME : MESSAGE_TIME);
}

/** For what the page cannot go on from. */
export function showFailure(text: string): void {
  byId("loading").hidden = false;
  byId("progress").hidden = true;
  Object.assign(byId("failure"), { textContent: text, hidden: false });
}
