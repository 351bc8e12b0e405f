import { Clock } from "../clock.js";
import type { Clock as ClockFields } from "../generated/types.js";
import type { Options } from "../options.js";
import type { World } from "../world.js";

/** Anything that a `GameLoop` runs. Parts are called in the order that they were added. */
export interface Part {
  /** Set inputs and move colliders here. `ticksLeft` counts this tick and those after it in the same frame. */
  beforeTick?(dt: number, ticksLeft: number): void;
  /** Read states and events here. */
  afterTick?(dt: number): void;
  /** Once a frame: show things `blend` of the way from the tick before last to the last one. */
  draw?(blend: number, frameTime: number): void;
}

/** Steps a world at a fixed rate, whatever the rate of frames. */
export class GameLoop {
  readonly clock: Clock;
  /** It is replaced, never changed, so a part may add or remove parts. */
  #parts: readonly Part[] = [];
  #lastTime = NaN;

  constructor(
    readonly world: World,
    clock: Options<ClockFields> = {},
  ) {
    this.clock = new Clock(clock);
  }

  add(...parts: Part[]): this {
    this.#parts = [...new Set([...this.#parts, ...parts])];
    return this;
  }

  remove(...parts: Part[]): this {
    this.#parts = this.#parts.filter((part) => !parts.includes(part));
    return this;
  }

  /** Takes the milliseconds that `setAnimationLoop` and `requestAnimationFrame` give. */
  frame(time: number): void {
    const elapsed = time > this.#lastTime ? (time - this.#lastTime) / 1000 : 0;
    this.#lastTime = time;
    this.advance(elapsed);
  }

  /** Runs the ticks that a frame of this many seconds makes due, then draws. */
  advance(frameTime: number): void {
    for (let left = this.clock.advance(frameTime); left > 0; left--) this.#tick(left);
    const { blend, maxFrameTime } = this.clock;
    const parts = this.#parts;
    for (let i = 0; i < parts.length; i++) parts[i].draw?.(blend, Math.min(frameTime, maxFrameTime));
  }

  /** Runs one tick, even in a pause. */
  tick(): void {
    this.#tick(1);
  }

  #tick(ticksLeft: number): void {
    const dt = this.clock.tickTime;
    let parts = this.#parts;
    for (let i = 0; i < parts.length; i++) parts[i].beforeTick?.(dt, ticksLeft);
    this.world.step(dt);
    parts = this.#parts;
    for (let i = 0; i < parts.length; i++) parts[i].afterTick?.(dt);
  }
}
