import type { Part } from "foothold/three";

const TICKS_A_MEAN = 30; // Browsers round their clocks, so one step cannot be timed alone.

/** Times `world.step`. Add `stop` as the loop's first part and `start` as its last. */
export class StepTimer {
  /** In milliseconds. */
  mean: number | null = null;
  #began = 0;
  #total = 0;
  #ticks = 0;
  readonly start: Part = { beforeTick: () => void (this.#began = performance.now()) };
  readonly stop: Part = {
    afterTick: () => {
      this.#total += performance.now() - this.#began;
      if (++this.#ticks === TICKS_A_MEAN) this.reset(this.#total / this.#ticks);
    },
  };

  reset(mean: number | null = null): void {
    this.mean = mean;
    this.#total = this.#ticks = 0;
  }
}
