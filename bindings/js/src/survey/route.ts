import type { Character } from "../character.js";
import { FootholdError } from "../error.js";
import * as codecs from "../generated/codecs.js";
import { enums } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type { PathCorner, RoutePath, RouteRules, Steering, Vec3 } from "../generated/types.js";
import type { Options, Vec3Like } from "../options.js";
import * as check from "../runtime/check.js";
import type { Classes } from "../runtime/classes.js";
import { fresh, noIds, put } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { checkCall, found } from "../runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "../runtime/lists.js";
import { bytes, memory, readText } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { pos } from "../runtime/vectors.js";

/** How far one character has got along a route. */
export class RouteFollower {
  /** To roll back, keep a copy of these along with a snapshot. */
  readonly bytes = new Uint8Array(codecs.follower.size);
  /** As of the last `route.steer`. */
  readonly steering: Steering = codecs.steering.make();
}

/** A path with its corners, both ends included. */
export interface FoundPath extends Omit<RoutePath, "cornerCount"> {
  corners: PathCorner[];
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

/** A goal, with rules for the way there. Below, `tick` ticks have gone by on the platforms' clock. */
export class Route {
  readonly survey: Classes["survey"];
  #address: Address;

  /** @internal */
  constructor(survey: Classes["survey"]) {
    const at = frame.take(4);
    checkCall(c.fh_route_create(survey.toUse(), at), "createRoute");
    this.survey = survey;
    this.#address = memory().getUint32(at, true);
    survey.owned.routes.add(this.#address);
  }

  get disposed(): boolean {
    return this.#address === 0 || this.survey.disposed;
  }

  getRules(): RouteRules {
    return fresh(codecs.routeRules, (at) => checkCall(c.fh_route_get_rules(this.#toUse(), at), "getRules"));
  }

  /** Changes the rules that are given, and keeps the rest. */
  setRules(rules: Options<RouteRules>): void {
    check.object(rules, "rules");
    checkCall(
      c.fh_route_set_rules(this.#toUse(), put(codecs.routeRules, { ...this.getRules(), ...rules })),
      "setRules",
    );
  }

  /** A metre of floor that has this material then counts as `cost` metres, from 1 to 1000. */
  setMaterialCost(material: number, cost: number): void {
    const code = c.fh_route_set_material_cost(
      this.#toUse(),
      check.short(material, "material"),
      check.real(cost, "cost"),
    );
    checkCall(code, "setMaterialCost");
  }

  /** Null if there is no way. This and the next three keep to the route's rules, and ignore its goal. */
  findPath(from: Vec3Like, to: Vec3Like, tick = 0): FoundPath | null {
    const [start, end] = [pos.put(from, "from"), pos.put(to, "to")];
    const [route, world, now] = [this.#toUse(), this.survey.world.link.toRead(), bigTick(tick)];
    const reader = codecs.pathCorner;
    const path = frame.take(codecs.routePath.size);
    const count = path + offsets.routePath.cornerCount;
    do {
      const code = c.fh_route_find_path(route, world, now, start, end, listAddress(reader), listCapacity(reader), path);
      if (!found(code, "findPath")) return null;
    } while (grewList(reader, count));
    const { length, duration } = codecs.routePath.read(path, codecs.routePath.make(), noIds);
    return { length, duration, corners: readList(reader, count, [], noIds) };
  }

  /** Of all that can be reached from `from`, the point nearest to `point`. Null if `from` is not on the map. */
  findNearest(from: Vec3Like, point: Vec3Like, tick = 0): Vec3 | null {
    const [start, wanted, at] = [pos.put(from, "from"), pos.put(point, "point"), frame.take(pos.size)];
    const code = c.fh_route_find_nearest(
      this.#toUse(),
      this.survey.world.link.toRead(),
      bigTick(tick),
      start,
      wanted,
      at,
    );
    return found(code, "findNearest") ? pos.read(at, pos.make()) : null;
  }

  /** A point that can be reached from `from`, within `radius` of it. The same seed gives the same point. */
  findRandom(from: Vec3Like, radius: number, seed: number | bigint, tick = 0): Vec3 | null {
    const [start, at] = [pos.put(from, "from"), frame.take(pos.size)];
    const [reach, key] = [check.real(radius, "radius"), check.key(seed, "seed")];
    const code = c.fh_route_find_random(
      this.#toUse(),
      this.survey.world.link.toRead(),
      bigTick(tick),
      start,
      reach,
      key,
      at,
    );
    return found(code, "findRandom") ? pos.read(at, pos.make()) : null;
  }

  /** Whether a straight walk keeps to open floor. */
  isWalkClear(from: Vec3Like, to: Vec3Like): boolean {
    const clear = frame.take(4);
    checkCall(c.fh_route_is_walk_clear(this.#toUse(), pos.put(from, "from"), pos.put(to, "to"), clear), "isWalkClear");
    return memory().getUint8(clear) !== 0;
  }

  /**
   * Followers stop within `distance` of the goal. It is cheap, so call it on every tick to chase. Gives false, and keeps
   * the last goal, if the survey has reached no floor there or a jump below.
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
    const code = c.fh_route_steer(this.#toUse(), link.toRead(), bigTick(tick), id, progress, steering);
    if (code === enums.result.invalid) throw this.#misfit(id);
    checkCall(code, "steer");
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

  #misfit(character: Address): FootholdError {
    const settings = frame.take(codecs.characterSettings.size);
    c.fh_character_get_settings(this.survey.world.link.toRead(), character, settings);
    const name = readText(c.fh_route_find_misfit(this.#toUse(), settings));
    return new FootholdError("invalid", `steer: the survey was made for a character with another ${name}`);
  }

  #toUse(): Address {
    if (this.disposed) throw new FootholdError("staleId", "the route has been disposed");
    this.survey.toUse();
    return this.#address;
  }
}
