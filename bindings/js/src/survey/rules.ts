/** What a survey is given: its definition, and the game's own functions. */
import { Character } from "../character.js";
import type { Collider } from "../collider.js";
import * as codecs from "../generated/codecs.js";
import type { Address, Callbacks } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type * as types from "../generated/types.js";
import type { Options, QuatLike, Vec3Like } from "../options.js";
import * as check from "../runtime/check.js";
import { put } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { guarded } from "../runtime/guard.js";
import type { Link } from "../runtime/link.js";
import { allocate, bytes, memory } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { pos, quat } from "../runtime/vectors.js";
import { World } from "../world.js";

type Counts = "startCount" | "goalCount" | "platformCount" | "workerCount";

export interface SurveyOptions extends Options<Omit<types.SurveyDef, Counts>> {
  /** At least one. */
  starts: readonly Vec3Like[];
  /** Points to try hard to reach. */
  goals?: readonly Vec3Like[];
  /** The colliders whose motion repeats. All others are taken to stay as they are now. */
  platforms?: readonly Options<types.SurveyPlatform>[];
  /** Where a platform's `body` is after `tick` ticks. It must give the same answer each time. */
  pose?: (body: number, tick: number) => { position: Vec3Like; rotation?: QuatLike };
  /**
   * Stands in for `world.step`, for a game with rules of its own. `world` is the survey's copy, and holds only until
   * this returns. Its colliders have the keys of yours, and `character` is alone in it.
   */
  step?: (world: World, character: Character, tick: number, dt: number) => void;
}

const ORIGIN = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];

/** @internal */
export class Rules {
  readonly #options: SurveyOptions;
  readonly #colliders: [bigint, Collider][];
  /** By address. */
  readonly #copies = new Map<Address, World>();
  /** Of the call in hand. */
  body = 0;
  tick = 0;
  dt = 0;

  constructor(
    readonly link: Link,
    options: SurveyOptions,
  ) {
    check.object(options, "SurveyOptions");
    this.#options = { ...options };
    this.#colliders = options.step ? link.collider.living().map((collider) => [collider.state.key, collider]) : [];
  }

  /** The definition's lists last for the call of `use`. */
  withDefinition(use: (def: Address) => void): void {
    const { starts, goals = [], platforms = [], pose, step } = this.#options;
    const [startCount, goalCount, platformCount] = Object.entries({ starts, goals, platforms }).map(([name, list]) =>
      check.length(list, Infinity, name),
    );
    const fields = { ...this.#options, startCount, goalCount, platformCount, workerCount: 1 };
    const platformsOffset = (startCount + goalCount) * pos.size;
    const size = platformsOffset + platformCount * codecs.surveyPlatform.size;
    const lists = allocate(size);
    try {
      bytes().fill(0, lists, lists + size);
      [...starts, ...goals].forEach((point, i) => pos.write(lists + i * pos.size, point, "a start or a goal"));
      platforms.forEach((platform, i) => {
        const at = lists + platformsOffset + i * codecs.surveyPlatform.size;
        codecs.surveyPlatform.write(at, platform, `platforms[${i}]`, this.link);
      });
      const def = put(codecs.surveyDef, fields, this.link);
      const point = (offset: number, address: Address): void => memory().setUint32(def + offset, address, true);
      point(offsets.surveyDef.starts, lists);
      point(offsets.surveyDef.goals, lists + startCount * pos.size);
      point(offsets.surveyDef.platforms, lists + platformsOffset);
      if (pose !== undefined) {
        check.callable(pose, "pose");
        point(offsets.surveyDef.pose, c.pointer_to_fh_survey_pose_fn());
      }
      if (step !== undefined) {
        check.callable(step, "step");
        point(offsets.surveyDef.step, c.pointer_to_fh_survey_step_fn());
      }
      frame.rules = this;
      use(def);
    } finally {
      c.free(lists);
    }
  }

  pose(position: Address, rotation: Address): number {
    const pose = this.#options.pose!(this.body, this.tick);
    check.object(pose, "what `pose` gives");
    pos.write(position, pose.position, "position");
    quat.write(rotation, pose.rotation ?? UNTURNED, "rotation");
    return 0;
  }

  step(address: Address, id: Address): number {
    const world = this.#copies.get(address) ?? World.borrow(address, this.#colliders);
    const { link } = world;
    this.#copies.set(address, world);
    link.address = address;
    try {
      // The survey has changed its copy since the last call.
      link.toChange();
      const character = link.character.read(id) ?? link.character.add(new Character(link, id));
      this.#options.step!(world, character, this.tick, this.dt);
    } finally {
      link.address = 0;
    }
    return 0;
  }
}

const pose = (rules: Rules, position: Address, rotation: Address): number => rules.pose(position, rotation);
const step = (rules: Rules, world: Address, character: Address): number => rules.step(world, character);

/** @internal */
export const surveyCallbacks: Partial<Callbacks> = {
  fh_survey_pose_fn(body, tick, position, rotation) {
    const rules = frame.rules as Rules;
    rules.body = body >>> 0;
    rules.tick = Number(tick);
    // These stand if the user's function throws.
    pos.write(position, ORIGIN, "position");
    quat.write(rotation, UNTURNED, "rotation");
    guarded(pose, rules, position, rotation);
  },
  fh_survey_step_fn(world, character, tick, dt) {
    const rules = frame.rules as Rules;
    rules.tick = Number(tick);
    rules.dt = dt;
    guarded(step, rules, world, character);
  },
};
