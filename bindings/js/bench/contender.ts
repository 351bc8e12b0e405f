/** What each controller is given: one level, one capsule, and one way of walking. */
export const DT = 1 / 60;
export const SPEED = 4; // m/s
export const JUMP_SPEED = 9; // m/s
export const GRAVITY = 28.8; // m/s^2
export const RADIUS = 0.3;
export const HEIGHT = 1.8;
export const MAX_SLOPE = (50 * Math.PI) / 180;
export const STEP_HEIGHT = 0.35;
export const SNAP_DISTANCE = 0.4;

export interface Level {
  name: string;
  vertices: Float32Array;
  indices: Uint32Array;
  /** x, y and z of each walker's feet. */
  spawns: Float64Array;
}

export interface Orders {
  /** x, y and z for each walker, of length 1 or 0. */
  move: Float32Array;
  jump: Uint8Array;
}

export interface Walkers {
  /** Takes the orders, steps everyone, and writes where their feet are. */
  tick(orders: Orders, positions: Float64Array): void;
  dispose(): void;
}

export type Contender = (level: Level) => Walkers;
