import { type Character, QueryKindFlags, type Route, RouteFollower, Survey, type World } from "foothold";
import type { Part } from "foothold/three";
import { Vector3 } from "three";
import type { CompanionPlan, Stage } from "../level/level";
import { nest } from "../tuning/settings";

const LEAST_WORK = 6; // ms of each frame that go to the survey...
const WORK_SHARE = 0.3; // ...or this share of a slow frame
const CHASE_TICKS = 12; // between two looks at where the player is
const LOOK_AHEAD = 1.2; // m, for ground to walk on
const GROUND = { kinds: QueryKindFlags.colliders };
const DOWN = new Vector3(0, -1.5, 0); // From a metre above the feet.
const [move, origin] = [new Vector3(), new Vector3()];

/** Follows the player: straight, while it surveys the stage between frames, and from then on by a route. */
export class Companion implements Part {
  readonly character: Character;
  readonly #survey: Survey;
  readonly #follower = new RouteFollower();
  #route: Route | null = null;
  #tick = 0;

  constructor(
    world: World,
    stage: Stage,
    readonly plan: CompanionPlan,
    readonly hero: Character,
    dt: number,
  ) {
    const settings = nest({ ...plan.tuning, "respawn.killHeight": stage.killHeight });
    this.character = world.createCharacter({ position: plan.start, yaw: plan.yaw, settings });
    const machines = stage.machines.filter(({ motion }) => motion.period > 0);
    this.#survey = new Survey(world, {
      settings,
      dt,
      spacing: plan.spacing,
      starts: [plan.start],
      platforms: machines.flatMap(({ colliders, motion: { period, delay } }, body) =>
        colliders.map((collider) => ({ collider, body, period, delay })),
      ),
      pose: (body, tick) => machines[body].motion.poseAt(tick * dt),
    });
  }

  get ready(): boolean {
    return this.#route !== null;
  }

  beforeTick(): void {
    const tick = this.#tick++;
    if (this.#route === null) return this.#walkStraight();
    if (tick % CHASE_TICKS === 0) this.#route.setGoal(this.hero.state.position, this.plan.distance, tick);
    this.character.setInput(this.#route.steer(this.character, this.#follower, tick).input);
  }

  draw(_blend: number, frameTime: number): void {
    const end = performance.now() + Math.max(LEAST_WORK, WORK_SHARE * frameTime * 1000);
    while (this.#route === null && performance.now() < end) {
      if (this.#survey.advance().status !== "running") this.#route = this.#survey.createRoute();
    }
  }

  dispose(): void {
    this.#survey.dispose();
  }

  #walkStraight(): void {
    const { position } = this.character.state;
    const isFar = move.subVectors(this.hero.state.position, position).setY(0).length() > this.plan.distance;
    origin.copy(position).addScaledVector(move.normalize(), LOOK_AHEAD).y += 1;
    if (!isFar || this.character.world.castRay({ origin, path: DOWN }, GROUND) === null) move.set(0, 0, 0);
    this.character.setInput({ move });
  }
}
