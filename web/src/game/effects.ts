import type { Character } from "foothold";
import type { Part } from "foothold/three";
import { Vector3 } from "three";
import type { Stage } from "../level/level";
import type { Tuning } from "../tuning/settings";

const foot = new Vector3();
const impulse = new Vector3();

/** What a stage does to the player: its planets, volumes, bumpers and props. */
export class Effects implements Part {
  readonly #up = new Vector3(0, 1, 0);
  #pulled = false;

  constructor(
    readonly stage: Stage,
    readonly hero: Character,
    public tuning: Tuning,
  ) {}

  beforeTick(): void {
    const { hero, stage } = this;
    // A capsule turns about the middle of its foot, so no turn takes that point back across the planet's reach.
    foot.copy(hero.state.position).addScaledVector(this.#up, Number(this.tuning["mover.radius"]));
    const planet = stage.planets.find(({ center, reach }) => foot.distanceTo(center) <= reach);
    if (planet) hero.setUp(this.#up.subVectors(foot, planet.center).normalize());
    else if (this.#pulled) hero.setUp(this.#up.set(0, 1, 0));
    // The kill height is measured along up, so it would cut through a planet.
    if (this.#pulled !== (planet !== undefined)) hero.setField("respawn.enabled", planet === undefined);
    this.#pulled = planet !== undefined;

    for (const [volume, path] of stage.zones) {
      const on = this.tuning[path] === true || hero.mover.triggers.includes(volume);
      if (hero.getField(path) !== on) hero.setField(path, on);
    }
  }

  afterTick(dt: number): void {
    const { contacts, contactCount } = this.hero.events;
    impulse.set(0, 0, 0);
    for (let i = 0; i < contactCount; i++) {
      const { kind, collider, normal } = contacts[i];
      if (kind !== "wall" || collider === null) continue;
      this.stage.props.get(collider)?.push(contacts[i], dt);
      const knockback = this.stage.knockbacks.get(collider);
      if (knockback) impulse.copy(normal).multiplyScalar(knockback);
    }
    if (impulse.lengthSq() > 0) this.hero.addImpulse(impulse);
  }
}
