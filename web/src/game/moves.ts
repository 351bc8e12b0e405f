import type { Character, CharacterInput } from "foothold";
import type { Button, Controls } from "foothold/three";

const DASH_TIME = 0.25; // s
const DASH_SPEED = 14; // m/s
const DASH_INTERVAL = 0.6; // s from one dash to the next

export const EXTRA_BUTTONS: Record<string, Button> = {
  dash: { keys: ["KeyE"], gamepad: 5, label: "Dash" },
  toggleFlight: { keys: ["KeyF"], gamepad: 14 },
  restart: { keys: ["KeyR"] },
};

/** Answers the extra buttons. */
export class Moves {
  #sinceDash = Infinity;
  #restart = false;

  constructor(
    readonly hero: Character,
    readonly controls: Controls,
  ) {}

  amend(input: CharacterInput, dt: number): void {
    const { pressed } = this.controls;
    this.#restart ||= pressed.restart;
    if (pressed.toggleFlight) input.fly = !input.fly;
    this.#sinceDash = pressed.dash && this.#sinceDash > DASH_INTERVAL ? 0 : this.#sinceDash + dt;
    const dashing = this.#sinceDash < DASH_TIME;
    const { facing } = this.hero.state;
    const distance = dashing ? DASH_SPEED * dt : 0;
    input.rootMotion = dashing ? "level" : "off";
    input.rootDisplacement.x = facing.x * distance;
    input.rootDisplacement.y = facing.y * distance;
    input.rootDisplacement.z = facing.z * distance;
  }

  takeRestart(): boolean {
    const wanted = this.#restart;
    this.#restart = false;
    return wanted;
  }
}
