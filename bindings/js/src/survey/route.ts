import type { Character } from "../character.js";
import { FootholdError } from "../error.js";
import * as codecs from "../generated/codecs.js";
import type { Address } from "../generated/exports.js";
import type { Steering } from "../generated/types.js";
import type { Vec3Like } from "../options.js";
import * as check from "../runtime/check.js";
import { noIds } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { checkCall, found } from "../runtime/link.js";
import { bytes, memory } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { pos } from "../runtime/vectors.js";
import type { Survey } from "./survey.js";

/** How far one character has got along a route. */
export class RouteFollower {
  /** To roll back, keep a copy of these along with a snapshot. */
  readonly bytes = new Uint8Array(codecs.follower.size);
  /** As of the last `route.steer`. */
  readonly steering: Steering = codecs.steering.make();
}

let lastTick = 0;
let lastBigTick = 0n;

/** Each bigint is an allocation, so a crowd shares one for each tick. */
function bigTick(tick: number): bigint {
  if (tick !== lastTick) {
    lastBigTick = check.key(tick, "tick");
    lastTick = tick;
  }
  return lastBigTick;
}

/** The way to one goal from every place of a survey. Below, `tick` ticks have gone by on the platforms' clock. */
export class Route {
  readonly survey: Survey;
  #address: Address;

  /** @internal */
  constructor(survey: Survey) {
    const at = frame.take(4);
    checkCall(c.fh_route_create(survey.toUse(), at), "createRoute");
    this.survey = survey;
    this.#address = memory().getUint32(at, true);
    survey.owned.routes.add(this.#address);
  }

  get disposed(): boolean {
    return this.#address === 0 || this.survey.disposed;
  }

  /**
   * Followers stop within `distance` of the goal. It searches only if the goal has come to another place, so call it on
   * every tick to chase. Gives false, and keeps the last goal, if no place is there or a jump below.
   */
  setGoal(goal: Vec3Like, distance: number, tick = 0): boolean {
    const point = pos.put(goal, "goal");
    const world = this.survey.world.link.toRead();
    const code = c.fh_route_set_goal(this.#toUse(), world, bigTick(tick), point, check.real(distance, "distance"));
    return found(code, "setGoal");
  }

  /** Leads to a finding or a goal of the survey. */
  setProof(proof: number): void {
    checkCall(c.fh_route_set_proof(this.#toUse(), check.word(proof, "proof")), "setProof");
  }

  /** Call it once before each tick, and give the character the `input`. It gives `follower.steering`. */
  steer(character: Character, follower: RouteFollower, tick = 0): Steering {
    if (!(follower instanceof RouteFollower)) throw check.wrong("follower", "a RouteFollower", follower);
    const { link } = this.survey.world;
    const id = link.character.put(character, "character");
    const progress = frame.take(codecs.follower.size);
    const steering = frame.take(codecs.steering.size);
    const own = follower.bytes;
    bytes().set(own, progress);
    checkCall(c.fh_route_steer(this.#toUse(), link.toRead(), bigTick(tick), id, progress, steering), "steer");
    for (let i = 0, heap = bytes(); i < own.length; i++) own[i] = heap[progress + i];
    return codecs.steering.read(steering, follower.steering, noIds);
  }

  /** The index of the link to take from a place, for drawing the way. Null at the goal, or if there is no way. */
  getNextLink(place: number): number | null {
    const link = frame.take(4);
    const code = c.fh_route_get_next_link(this.#toUse(), check.word(place, "place"), link);
    return found(code, "getNextLink") ? memory().getUint32(link, true) : null;
  }

  dispose(): void {
    if (this.disposed) return;
    c.fh_route_destroy(this.#toUse());
    this.survey.owned.routes.delete(this.#address);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #toUse(): Address {
    if (this.disposed) throw new FootholdError("staleId", "the route has been disposed");
    this.survey.toUse();
    return this.#address;
  }
}
