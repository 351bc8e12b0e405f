/** Baked levels, and the search for a start in any level. */
import { Collider } from "./collider.js";
import * as codecs from "./generated/codecs.js";
import { offsets } from "./generated/layouts.js";
import type { LevelInfo, LevelPlacement, Start, StartDef } from "./generated/types.js";
import type { Options } from "./options.js";
import { pointerToAccept } from "./runtime/callbacks.js";
import * as check from "./runtime/check.js";
import { noIds, put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { type Link, checkCall } from "./runtime/link.js";
import { withLoans } from "./runtime/loans.js";
import { bytes, memory, readText } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { Shape } from "./shape.js";

/** A file's bytes, as `readFile` or `response.arrayBuffer()` gives them. */
export type LevelBytes = Uint8Array | ArrayBuffer;

export interface StartOptions extends Options<StartDef> {
  /** Asked whether a collider may be the floor. Refuse those that are going to move. */
  accept?: ((collider: Collider) => boolean) | undefined;
}

/** The colliders that one file has added to a world. */
export class Level {
  /** @internal */
  constructor(
    readonly name: string,
    readonly colliders: readonly Collider[],
  ) {}

  /** The first collider with this name. */
  find(name: string): Collider | null {
    return this.colliders.find((collider) => collider.name === name) ?? null;
  }

  /** Takes its colliders and their shapes out of the world. */
  dispose(): void {
    for (const collider of this.colliders) {
      collider.dispose();
      collider.shape.dispose();
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function viewOf(level: LevelBytes): Uint8Array {
  const kind = level?.[Symbol.toStringTag];
  if (kind === "ArrayBuffer") return new Uint8Array(level);
  if (kind !== "Uint8Array") throw check.wrong("a baked level", "a Uint8Array or an ArrayBuffer", level);
  return level as Uint8Array;
}

/** A baked level's name, id and counts. It checks only the start of the bytes. */
export function getLevelInfo(level: LevelBytes): LevelInfo {
  const given = viewOf(level);
  return withLoans((loans) => {
    const info = frame.take(codecs.levelInfo.size);
    checkCall(c.fh_level_get_info(loans.copy(given), given.length, info), "getLevelInfo");
    return codecs.levelInfo.read(info, codecs.levelInfo.make(), noIds);
  });
}

/** @internal */
export function loadLevel(link: Link, level: LevelBytes, placement?: Options<LevelPlacement>): Level {
  const given = viewOf(level);
  return withLoans((loans) => {
    const source = loans.copy(given);
    // If this fails, the info stays empty, and the load says why.
    const infoAt = loans.zeros(codecs.levelInfo.size);
    c.fh_level_get_info(source, given.length, infoAt);
    const { name, colliderCount } = codecs.levelInfo.read(infoAt, codecs.levelInfo.make(), link);
    const { size } = codecs.levelCollider;
    const list = loans.zeros(colliderCount * size);
    const place = placement === undefined ? 0 : put(codecs.levelPlacement, placement);
    link.check(c.fh_level_load(link.toChange(), source, given.length, place, list, colliderCount));

    const colliders = Array.from({ length: colliderCount }, (_, i) => {
      const id = list + i * size + offsets.levelCollider.collider;
      const state = frame.take(codecs.colliderState.size);
      checkCall(c.fh_collider_get_state(link.toRead(), id, state), "loadLevel");
      const shapeId = state + offsets.colliderState.shape;
      const shape = link.shape.read(shapeId) ?? link.shape.add(new Shape(link, shapeId));
      const collider = link.collider.add(new Collider(link, id, shape));
      collider.name = readText(memory().getUint32(list + i * size + offsets.levelCollider.name, true));
      return collider;
    });
    return new Level(name, colliders);
  });
}

/** @internal */
export function saveLevel(link: Link, name: string): Uint8Array {
  return withLoans((loans) => {
    const named = link.collider.living().filter((collider) => collider.name !== "");
    const { size } = codecs.levelCollider;
    const list = loans.zeros(named.length * size);
    named.forEach((collider, i) => {
      link.collider.write(list + i * size + offsets.levelCollider.collider, collider, "collider");
      loans.point(list + i * size + offsets.levelCollider.name, collider.name, "a collider's name");
    });
    const title = loans.text(name, "name");
    const sizeAt = frame.take(4);
    link.check(c.fh_level_save(link.toChange(), title, list, named.length, 0, 0, sizeAt));
    const length = memory().getUint32(sizeAt, true);
    const at = loans.zeros(length);
    link.check(c.fh_level_save(link.toChange(), title, list, named.length, at, length, sizeAt));
    return bytes().slice(at, at + length);
  });
}

/** @internal */
export function findStart(link: Link, options: StartOptions): Start {
  const def = put(codecs.startDef, options);
  const { accept } = options;
  if (accept !== undefined) {
    check.callable(accept, "StartOptions.accept");
    const pointer = pointerToAccept(link, (thing) => thing.kind === "collider" && accept(thing));
    memory().setUint32(def + offsets.startDef.accept, pointer, true);
  }
  const start = frame.take(codecs.start.size);
  link.check(c.fh_world_find_start(link.toChange(), def, start));
  return codecs.start.read(start, codecs.start.make(), link);
}
