import { type Character, type Hit, QueryKindFlags, type World } from "foothold";
import type { Part } from "foothold/three";
import { MathUtils, Vector3 } from "three";
import { Walkers } from "../view/walkers";

const WALKERS = 1000;
const RADIUS = 0.2; // m
const HEIGHT = 0.75;
const SPREAD = 0.55; // m. The nth spot that is tried is this times √n from the centre.
const MOST_TRIES = 8000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const RAY_REACH = 6; // m above and below the centre
const TURNS_A_SECOND = 0.5;
const JUMPS_A_SECOND = 0.08;
const FLOOR_COSINE = 0.75;

/** Where a walker's feet fit on a floor that a ray has hit, or null. */
function footing(world: World, hit: Hit | null): Vector3 | null {
  if (hit === null || hit.normal.y < FLOOR_COSINE) return null;
  const feet = new Vector3(hit.point.x, hit.point.y + RADIUS / 2, hit.point.z);
  return world.capsuleFits({ feet, radius: RADIUS, height: HEIGHT }) ? feet : null;
}

/** A thousand characters that wander round a spot, or as many as its floors hold. */
export class Crowd implements Part {
  readonly walkers: Walkers;
  readonly #characters: Character[] = [];
  readonly #inputs = { move: new Float32Array(3 * WALKERS), jump: new Uint8Array(WALKERS) };
  readonly #states = { position: new Float32Array(3 * WALKERS), yaw: new Float32Array(WALKERS) };
  readonly #before = new Float32Array(3 * WALKERS);

  constructor(
    readonly world: World,
    center: Vector3,
    killHeight: number,
  ) {
    const settings = {
      mover: { radius: RADIUS, height: HEIGHT, softContact: true, weight: 0.2 },
      walk: { speed: 1.6, turnSpeed: 8, ledgeGuard: true },
      jump: { speed: 7 },
      respawn: { enabled: true, killHeight },
    };
    for (let i = 0; i < MOST_TRIES && this.size < WALKERS; i++) {
      const origin = new Vector3()
        .setFromCylindricalCoords(SPREAD * Math.sqrt(i), i * GOLDEN_ANGLE, RAY_REACH)
        .add(center);
      const hit = world.castRay({ origin, path: [0, -2 * RAY_REACH, 0] }, { kinds: QueryKindFlags.colliders });
      const position = footing(world, hit);
      if (position === null) continue;
      this.#turn(this.size);
      this.#characters.push(world.createCharacter({ position, settings }));
    }
    this.walkers = new Walkers(this.size, RADIUS, HEIGHT);
    this.afterTick();
    this.afterTick();
  }

  get size(): number {
    return this.#characters.length;
  }

  beforeTick(dt: number): void {
    for (let i = 0; i < this.size; i++) {
      if (Math.random() < TURNS_A_SECOND * dt) this.#turn(i);
      this.#inputs.jump[i] = Number(Math.random() < JUMPS_A_SECOND * dt);
    }
    this.world.setInputs(this.#characters, this.#inputs);
  }

  afterTick(): void {
    this.#before.set(this.#states.position);
    this.world.getStates(this.#characters, this.#states);
  }

  draw(blend: number): void {
    this.walkers.place(this.#before, this.#states.position, blend, this.#states.yaw);
  }

  dispose(): void {
    for (const character of this.#characters) character.dispose();
    this.walkers.remove();
  }

  #turn(walker: number): void {
    const heading = MathUtils.randFloat(0, 2 * Math.PI);
    this.#inputs.move.set([Math.sin(heading), 0, Math.cos(heading)], 3 * walker);
  }
}
