/** A stick for the left thumb, and buttons and a drag to look for the right. A page can style them by their classes. */
import type { Stick } from "../generated/types.js";
import type { Button } from "./buttons.js";

interface Sink {
  drag: { x: number; y: number };
  press: (name: string) => void;
}

const REACH = 48; // px from the stick's centre to its full tilt
const DRAG_GAIN = 2; // A thumb has less room than a mouse.

// :where has no specificity, so any rule of the page's wins.
const STYLE = `
:where(.foothold-touch) { inset: 0; pointer-events: none; -webkit-user-select: none; user-select: none; }
:where(.foothold-stick, .foothold-knob, .foothold-button) {
  box-sizing: border-box; border: 2px solid #fffc; border-radius: 50%; background: #000a;
}
:where(.foothold-stick) {
  position: absolute; left: 88px; top: calc(100% - 96px); width: 112px; height: 112px; margin: -56px;
  background: #0006;
}
:where(.foothold-knob) { position: absolute; inset: 28px; background: #fff7; }
:where(.foothold-buttons) {
  position: absolute; right: max(16px, env(safe-area-inset-right)); bottom: max(28px, env(safe-area-inset-bottom));
  display: flex; flex-flow: row-reverse wrap-reverse; align-items: flex-start; gap: 10px; width: 160px;
  pointer-events: auto; touch-action: none;
}
:where(.foothold-button) {
  display: grid; place-items: center; width: 62px; height: 62px; color: #fff; font: 600 13px system-ui, sans-serif;
}
:where(.foothold-button:first-child) { width: 84px; height: 84px; font-size: 16px; }
:where(.foothold-button.held) { background: #fffd; color: #000; }
:where(.foothold-hint) {
  position: absolute; right: 0; bottom: calc(100% + 12px); padding: 6px 12px; border-radius: 16px;
  background: #000a; color: #fff; font: 600 13px system-ui, sans-serif; white-space: nowrap; pointer-events: none;
}`;

function addPart(parent: HTMLElement, name: string): HTMLElement {
  const part = parent.appendChild(parent.ownerDocument.createElement("div"));
  part.className = `foothold-${name}`;
  return part;
}

export class TouchPad {
  readonly stick: Stick = { right: 0, forward: 0 };
  readonly held = new Set<string>();
  readonly #overlay: HTMLElement;
  readonly #base: HTMLElement;
  readonly #knob: HTMLElement;
  /** It is shown until a finger has looked round. */
  readonly #hint: HTMLElement;
  /** The stick's centre, or where a looking finger last was. */
  readonly #fingers = new Map<number, { steers: boolean; x: number; y: number }>();

  constructor(
    surface: HTMLElement,
    parent: HTMLElement | undefined,
    buttons: [string, Button][],
    readonly sink: Sink,
    readonly signal: AbortSignal,
  ) {
    const page = surface.ownerDocument;
    const overlay = (this.#overlay = addPart(parent ?? page.body, "touch"));
    overlay.style.position = parent ? "absolute" : "fixed";
    overlay.hidden = !page.defaultView!.matchMedia?.("(pointer: coarse)").matches;
    overlay.appendChild(page.createElement("style")).textContent = STYLE;
    this.#base = addPart(overlay, "stick");
    this.#knob = addPart(this.#base, "knob");
    const row = addPart(overlay, "buttons");
    for (const [name, { label }] of buttons) if (label !== undefined) this.#addButton(row, name, label);
    this.#hint = addPart(row, "hint");
    this.#hint.textContent = "Drag here to look";

    const { touchAction } = surface.style;
    surface.style.touchAction = "none";
    surface.addEventListener("pointerdown", (event) => this.#begin(event, surface), { signal });
    surface.addEventListener("pointermove", (event) => this.#move(event), { signal });
    this.#onLift(surface, (event) => this.#end(event));
    signal.addEventListener("abort", () => {
      overlay.remove();
      surface.style.touchAction = touchAction;
    });
  }

  #onLift(element: HTMLElement, listener: (event: PointerEvent) => void): void {
    element.addEventListener("pointerup", listener, { signal: this.signal });
    element.addEventListener("pointercancel", listener, { signal: this.signal });
  }

  #addButton(row: HTMLElement, name: string, label: string): void {
    const button = addPart(row, "button");
    button.textContent = label;
    button.dataset.button = name;
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      button.classList.add("held");
      this.held.add(name);
      this.sink.press(name);
    });
    this.#onLift(button, () => {
      button.classList.remove("held");
      this.held.delete(name);
    });
  }

  #begin({ pointerType, pointerId, clientX: x, clientY: y }: PointerEvent, surface: HTMLElement): void {
    if (pointerType === "mouse") return;
    this.#overlay.hidden = false;
    const { left, width } = surface.getBoundingClientRect();
    const steers = x < left + width / 2 && ![...this.#fingers.values()].some((finger) => finger.steers);
    this.#fingers.set(pointerId, { steers, x, y });
    if (steers) {
      const corner = this.#overlay.getBoundingClientRect();
      this.#base.style.left = `${x - corner.left}px`;
      this.#base.style.top = `${y - corner.top}px`;
    }
  }

  #move({ pointerId, clientX, clientY }: PointerEvent): void {
    const finger = this.#fingers.get(pointerId);
    if (finger === undefined) return;
    const [across, down] = [clientX - finger.x, clientY - finger.y];
    if (finger.steers) {
      const reach = Math.max(REACH, Math.hypot(across, down));
      this.#tilt(across / reach, -down / reach);
    } else {
      this.#hint.hidden = true;
      this.sink.drag.x += across * DRAG_GAIN;
      this.sink.drag.y += down * DRAG_GAIN;
      [finger.x, finger.y] = [clientX, clientY];
    }
  }

  #end({ pointerId }: PointerEvent): void {
    if (this.#fingers.get(pointerId)?.steers) {
      this.#tilt(0, 0);
      this.#base.style.left = this.#base.style.top = "";
    }
    this.#fingers.delete(pointerId);
  }

  #tilt(right: number, forward: number): void {
    this.stick.right = right;
    this.stick.forward = forward;
    this.#knob.style.translate = `${right * REACH}px ${-forward * REACH}px`;
  }
}
