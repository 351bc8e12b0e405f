import { FootholdError } from "../error.js";
import * as codecs from "../generated/codecs.js";
import { enums } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import type * as types from "../generated/types.js";
import type { Vec3Like } from "../options.js";
import * as check from "../runtime/check.js";
import { type Reader, noIds } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { checkCall, found } from "../runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "../runtime/lists.js";
import { memory } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { putSnapshot, saveNew } from "../runtime/snapshots.js";
import { pos } from "../runtime/vectors.js";
import type { World } from "../world.js";
import { Route } from "./route.js";
import { Rules, type SurveyOptions } from "./rules.js";

declare module "../runtime/classes.js" {
  interface Classes {
    survey: typeof Survey.prototype;
  }
}

/** The input for each tick, from tick 0, that takes a new character from one of the starts to a finding or a goal. */
export interface Proof {
  start: number;
  inputs: types.CharacterInput[];
}

interface Owned {
  survey: Address;
  routes: Set<Address>;
}

function release({ survey, routes }: Owned): void {
  for (const route of routes) c.fh_route_destroy(route);
  c.fh_survey_destroy(survey);
}

const forgotten = new FinalizationRegistry(release);

/**
 * The places where a character can stand, and the links between them, each of which the real controller has made.
 * Call `run`, or `advance` until it has ended, then read it or make routes. It may outlive its world, but routes may not.
 */
export class Survey {
  /** @internal */
  readonly owned: Owned = { survey: 0, routes: new Set() };
  readonly #rules: Rules;

  /** Takes the colliders as they are now. With `saved`, from `save`, the work is already done, unless that is stale. */
  constructor(
    readonly world: World,
    options: SurveyOptions,
    saved?: Uint8Array,
  ) {
    const { link } = world;
    this.#rules = new Rules(link, options);
    this.#rules.withDefinition((def) => {
      const at = frame.take(4);
      const code =
        saved === undefined
          ? c.fh_survey_create(link.toChange(), def, at)
          : c.fh_survey_load(link.toChange(), def, putSnapshot(saved, saved?.length), saved.length, at);
      if (code === enums.result.ok) this.owned.survey = memory().getUint32(at, true);
      if (frame.failure !== null) release(this.owned);
      link.check(code);
    });
    forgotten.register(this, this.owned, this);
  }

  get disposed(): boolean {
    return this.owned.survey === 0;
  }

  getInfo(): types.SurveyInfo {
    const at = frame.take(codecs.surveyInfo.size);
    checkCall(c.fh_survey_get_info(this.toUse(), at), "getInfo");
    return codecs.surveyInfo.read(at, codecs.surveyInfo.make(), noIds);
  }

  /** Does a short stretch of the work. If a function of yours throws, the survey is disposed, since it may be wrong. */
  advance(): types.SurveyInfo {
    const code = c.fh_survey_advance(this.toUse(), 0);
    if (frame.failure !== null) this.dispose();
    checkCall(code, "advance");
    return this.getInfo();
  }

  /** Does all of it. */
  run(): types.SurveyInfo {
    let info = this.getInfo();
    while (info.status === "running") info = this.advance();
    return info;
  }

  /** Ends the work, and keeps what has been found. */
  stop(): void {
    checkCall(c.fh_survey_stop(this.toUse()), "stop");
  }

  /**
   * Brings the map that routes use up to date with the colliders, for `budget` steps' worth of work. Gives true once
   * nothing is left to do.
   */
  update(budget = 1000): boolean {
    const settled = frame.take(4);
    const { link } = this.world;
    link.check(c.fh_survey_update(this.toUse(), link.toChange(), check.word(budget, "budget"), settled));
    return memory().getUint8(settled) !== 0;
  }

  getPlaces(): types.Place[] {
    return this.#all(c.fh_survey_get_place, codecs.place, this.#ended().placeCount);
  }

  getLinks(): types.Link[] {
    return this.#all(c.fh_survey_get_link, codecs.link, this.#ended().linkCount);
  }

  /** Falls come first, the smallest of them first. */
  getFindings(): types.Finding[] {
    return this.#all(c.fh_survey_get_finding, codecs.finding, this.#ended().findingCount);
  }

  /** In the order that they were given. */
  getGoals(): types.Goal[] {
    return this.#all(c.fh_survey_get_goal, codecs.goal, this.#ended().goalCount);
  }

  /** The jumps, drops, ladders, mantles and pads, for a navigation mesh. Of those within `separation`, one is kept. */
  getOffMeshLinks(separation: number): types.OffMeshLink[] {
    this.#ended();
    check.real(separation, "separation");
    const reader = codecs.offMeshLink;
    const count = frame.take(4);
    do {
      const list = listAddress(reader);
      const code = c.fh_survey_get_off_mesh_links(this.toUse(), separation, list, listCapacity(reader), count);
      checkCall(code, "getOffMeshLinks");
    } while (grewList(reader, count));
    return readList(reader, count, [], noIds);
  }

  /** Takes the `proof` of a finding or a goal. The way is exact but halting: `route.setProof` gives a smooth one. */
  getProof(proof: number): Proof {
    this.#ended();
    check.word(proof, "proof");
    const reader = codecs.characterInput;
    const [count, start] = [frame.take(4), frame.take(4)];
    checkCall(c.fh_survey_get_proof(this.toUse(), proof, 0, 0, count, start), "getProof");
    frame.bulk(memory().getUint32(count, true) * reader.size);
    const list = listAddress(reader);
    checkCall(c.fh_survey_get_proof(this.toUse(), proof, list, listCapacity(reader), count, start), "getProof");
    return { start: memory().getUint32(start, true), inputs: readList(reader, count, [], noIds) };
  }

  /** The index of the nearest place that a character there could walk to. `tick` is that of the platforms' clock. */
  findPlace(position: Vec3Like, tick = 0): number | null {
    const feet = pos.put(position, "position");
    const place = frame.take(4);
    const code = c.fh_survey_find_place(this.toUse(), this.world.link.toRead(), check.key(tick, "tick"), feet, place);
    return found(code, "findPlace") ? memory().getUint32(place, true) : null;
  }

  createRoute(): Route {
    this.#ended();
    return new Route(this);
  }

  /** The bytes are the same on every platform. */
  save(): Uint8Array {
    this.#ended();
    return saveNew((at, capacity, size) => c.fh_survey_save(this.toUse(), at, capacity, size));
  }

  /** Frees it and its routes. A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    this.toUse();
    release(this.owned);
    this.owned.survey = 0;
    this.owned.routes.clear();
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  toUse(): Address {
    if (this.disposed) throw new FootholdError("staleId", "the survey has been disposed");
    if (this.world.link.callbacks > 0) throw new FootholdError("invalid", "a callback may not use a survey");
    frame.rules = this.#rules;
    return this.owned.survey;
  }

  #ended(): types.SurveyInfo {
    const info = this.getInfo();
    if (info.status === "running") throw new FootholdError("invalid", "the survey is still running");
    return info;
  }

  #all<T>(call: typeof c.fh_survey_get_place, reader: Reader<T>, length: number): T[] {
    const at = frame.take(reader.size);
    return Array.from({ length }, (_, index) => {
      checkCall(call(this.toUse(), index, at), "the survey");
      return reader.read(at, reader.make(), noIds);
    });
  }
}
