import { applyDeadZone } from "../camera.js";
import type { Stick } from "../generated/types.js";
import { only } from "../runtime/check.js";
import { BUTTONS, type Button } from "./buttons.js";
import { TouchPad } from "./touch.js";

export interface ControlsOptions {
  /** Added to `BUTTONS`, or in place of those of the same name. Null takes one away. */
  buttons?: Record<string, Button | null>;
  /** true. A click captures the mouse. Either way, a drag turns the camera. */
  pointerLock?: boolean;
  /** Where the stick and buttons of a touch screen go: a positioned element, or false for none. The window, if left out. */
  touch?: HTMLElement | false;
}

/** In radians, and a factor for the camera's distance. */
export interface Look {
  yaw: number;
  pitch: number;
  zoom: number;
}

const DEAD_ZONE = 0.2;
const STICK_YAW_SPEED = 2.8; // radians a second
const STICK_PITCH_SPEED = 1.7;
const WHEEL_ZOOM = 1.0013; // for each pixel
const PIXELS_A_LINE = 33;
const STEERING_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const TYPED_IN = "textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=button])";
const MOVED_BY_ARROWS = `${TYPED_IN}, input[type=range], input[type=radio]`;
const PRESSED_BY_SPACE = "input:not([type=range]), textarea, select, button, summary";
const NO_GAMEPADS: readonly (Gamepad | null)[] = [];

const lookStick: Stick = { right: 0, forward: 0 };

/** Keys are the page's while they type or press something, and the browser's with these modifiers. */
function belongsToPage(event: KeyboardEvent): boolean {
  const target = event.target as Partial<HTMLElement> | null;
  if (event.ctrlKey || event.metaKey || event.altKey || target?.isContentEditable) return true;
  const taken = event.code === "Space" ? PRESSED_BY_SPACE : event.code.startsWith("Arrow") ? MOVED_BY_ARROWS : TYPED_IN;
  return target?.matches?.(taken) ?? false;
}

/** With any other mapping, an axis may be a trigger or a pedal that rests at one end, and a button may be anything. */
function standard(gamepad: Gamepad | null): Gamepad | undefined {
  return gamepad?.mapping === "standard" ? gamepad : undefined;
}

/** The keyboard, the mouse, gamepads and touch, as one. W A S D move, and the arrows look. No tap is too short for it. */
export class Controls {
  /** These three are as of the last `read`. */
  readonly stick: Stick = { right: 0, forward: 0 };
  readonly held: Record<string, boolean> = {};
  /** True only in the tick in which the button went down. */
  readonly pressed: Record<string, boolean> = {};
  /** Radians for each pixel of the mouse or a finger. */
  lookSpeed = 0.003;
  readonly #buttons: [string, Button][];
  readonly #down = new Set<string>();
  /** The keys that went down since the last tick. */
  readonly #tapped = new Set<string>();
  /** The buttons whose press has yet to be shown. */
  readonly #waiting = new Set<string>();
  readonly #touch: TouchPad | null;
  readonly #listening: AbortController;
  readonly #look: Look = { yaw: 0, pitch: 0, zoom: 1 };
  readonly #tilt: Stick = { right: 0, forward: 0 };
  readonly #pixels = { x: 0, y: 0, wheel: 0 };
  readonly #window: Window & typeof globalThis;
  #hasGamepad = false;

  constructor(
    readonly element: HTMLElement,
    options: ControlsOptions = {},
  ) {
    only(options, "ControlsOptions", ["buttons", "pointerLock", "touch"]);
    const buttons = Object.entries({ ...BUTTONS, ...options.buttons });
    this.#buttons = buttons.filter((entry): entry is [string, Button] => entry[1] !== null);
    for (const [name] of this.#buttons) this.held[name] = this.pressed[name] = false;
    this.#window = element.ownerDocument.defaultView!;
    this.#listening = new this.#window.AbortController();
    this.#listenToKeys();
    this.#listenToMouse(options.pointerLock ?? true);
    const { signal } = this.#listening;
    this.#hasGamepad = this.#window.navigator.getGamepads?.().some(Boolean) ?? false;
    this.#window.addEventListener("gamepadconnected", () => (this.#hasGamepad = true), { signal });
    const sink = { drag: this.#pixels, press: (name: string) => this.#waiting.add(name) };
    this.#touch = options.touch === false ? null : new TouchPad(element, options.touch, this.#buttons, sink, signal);
  }

  /** Once a tick, brings `stick`, `held` and `pressed` up to date. A `Player` does it for you. */
  read(): void {
    const gamepads = this.#gamepads();
    const { stick } = this;
    stick.right = this.#key("KeyD") - this.#key("KeyA") + (this.#touch?.stick.right ?? 0);
    stick.forward = this.#key("KeyW") - this.#key("KeyS") + (this.#touch?.stick.forward ?? 0);
    this.#addSticks(stick, gamepads, 0);
    if (this.#tapped.size > 0) this.#tapped.clear();

    for (let i = 0; i < this.#buttons.length; i++) {
      const name = this.#buttons[i][0];
      const was = this.held[name];
      // A press is seen only after a tick with the button up, so a quick second one waits for that.
      this.held[name] = this.#waiting.has(name) ? !was : this.#isDown(name, this.#buttons[i][1], gamepads);
      this.pressed[name] = this.held[name] && !was;
      if (this.pressed[name]) this.#waiting.delete(name);
    }
  }

  /** Once a frame, gives the turn and zoom since the last call. The object is used again. */
  takeLook(frameTime: number): Readonly<Look> {
    const look = this.#look;
    const pixels = this.#pixels;
    const arrows = lookStick;
    arrows.right = Number(this.#down.has("ArrowRight")) - Number(this.#down.has("ArrowLeft"));
    arrows.forward = Number(this.#down.has("ArrowUp")) - Number(this.#down.has("ArrowDown"));
    this.#addSticks(arrows, this.#gamepads(), 2);
    look.yaw = -arrows.right * STICK_YAW_SPEED * frameTime - pixels.x * this.lookSpeed;
    look.pitch = arrows.forward * STICK_PITCH_SPEED * frameTime - pixels.y * this.lookSpeed;
    look.zoom = WHEEL_ZOOM ** pixels.wheel;
    pixels.x = pixels.y = pixels.wheel = 0;
    return look;
  }

  /** Stops listening, and takes the touch controls off the page. */
  dispose(): void {
    this.#listening.abort();
    this.#down.clear();
    if (this.element.ownerDocument.pointerLockElement === this.element) this.element.ownerDocument.exitPointerLock();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** The browser makes a new list for each call, so it is asked only once a gamepad has shown itself. */
  #gamepads(): readonly (Gamepad | null)[] {
    return this.#hasGamepad ? this.#window.navigator.getGamepads() : NO_GAMEPADS;
  }

  #key(code: string): number {
    return this.#down.has(code) || this.#tapped.has(code) ? 1 : 0;
  }

  #isDown(name: string, { keys, gamepad }: Button, gamepads: readonly (Gamepad | null)[]): boolean {
    let down = this.#touch?.held.has(name) ?? false;
    for (let i = 0; keys !== undefined && i < keys.length; i++) down ||= this.#down.has(keys[i]);
    for (let i = 0; gamepad !== undefined && i < gamepads.length; i++) {
      down ||= standard(gamepads[i])?.buttons[gamepad]?.pressed ?? false;
    }
    return down;
  }

  #addSticks(sum: Stick, gamepads: readonly (Gamepad | null)[], firstAxis: number): void {
    const tilt = this.#tilt;
    for (let i = 0; i < gamepads.length; i++) {
      tilt.right = standard(gamepads[i])?.axes[firstAxis] ?? 0;
      tilt.forward = -(standard(gamepads[i])?.axes[firstAxis + 1] ?? 0);
      applyDeadZone(tilt, DEAD_ZONE, tilt);
      sum.right += tilt.right;
      sum.forward += tilt.forward;
    }
  }

  #listenToKeys(): void {
    const { signal } = this.#listening;
    const press = (event: KeyboardEvent): void => {
      const buttons = this.#buttons.filter(([, button]) => button.keys?.includes(event.code));
      if (belongsToPage(event) || (buttons.length === 0 && !STEERING_KEYS.includes(event.code))) return;
      event.preventDefault();
      this.#down.add(event.code);
      if (event.repeat) return;
      this.#tapped.add(event.code);
      for (const [name] of buttons) this.#waiting.add(name);
    };
    this.#window.addEventListener("keydown", press, { signal });
    this.#window.addEventListener("keyup", (event) => this.#down.delete(event.code), { signal });
    // A key that is let go in another window is never heard of again.
    this.#window.addEventListener("blur", () => this.#down.clear(), { signal });
  }

  #listenToMouse(pointerLock: boolean): void {
    const { element } = this;
    const { signal } = this.#listening;
    const capture = (event: PointerEvent): void => {
      if (!pointerLock || event.pointerType !== "mouse" || event.button !== 0) return;
      // It is refused for a moment after Escape, and in some frames. A drag still turns the camera.
      Promise.resolve(element.requestPointerLock()).catch(() => undefined);
    };
    const turn = (event: PointerEvent): void => {
      const captured = element.ownerDocument.pointerLockElement === element;
      if (event.pointerType !== "mouse" || (!captured && event.buttons === 0)) return;
      this.#pixels.x += event.movementX;
      this.#pixels.y += event.movementY;
    };
    const zoom = (event: WheelEvent): void => {
      if (event.ctrlKey) return;
      event.preventDefault();
      this.#pixels.wheel += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    };
    element.addEventListener("pointerdown", capture, { signal });
    element.addEventListener("pointermove", turn, { signal });
    element.addEventListener("wheel", zoom, { signal, passive: false });
  }
}
