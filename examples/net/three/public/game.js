// What the server and the page share: the level and its lift.
import { World, platformPose } from "foothold";

export const TICK_RATE = 60;

export class Game {
  world = new World();
  /** Once a second each end notes its world's hash, so that you can see that they agree. */
  #note = null;

  constructor(bytes) {
    this.level = this.world.loadLevel(bytes);
    const lift = this.level.find("lift");
    const home = { position: { ...lift.state.position } };
    const motion = { home, travel: [0, 3.9, 0], travelTime: 2.5, pause: 1.5 };
    /** For both `NetServer` and `NetClient`. */
    this.options = {
      level: this.level.name,
      beforeStep: (tick) => {
        const { position, rotation } = platformPose(motion, tick / TICK_RATE);
        lift.move(position, rotation);
        if (tick % TICK_RATE === 0) this.#note = { tick, hash: this.world.hash() };
      },
    };
  }

  /** Prints the noted hash, if its tick is no longer a prediction. */
  report(confirmedTick, players, desyncs) {
    if (this.#note === null || this.#note.tick > confirmedTick) return;
    const hash = this.#note.hash.toString(16).padStart(16, "0");
    console.log(`tick ${this.#note.tick}: hash ${hash}, ${players} players, ${desyncs} desyncs`);
    this.#note = null;
  }
}
