import { type Character, type Route, RouteFollower, Survey, type World } from "foothold";
import type { Part } from "foothold/three";
import type { CompanionPlan, Stage } from "../level/level";
import { nest } from "../tuning/settings";

const LEAST_WORK = 6; // ms of each frame that go to the survey...
const WORK_SHARE = 0.3; // ...or this share of a slow frame
const CHASE_TICKS = 12; // between two looks at where the player is

/** Surveys the stage between frames, and from then on follows the player. */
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
    if (this.#route === null) return;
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
}
