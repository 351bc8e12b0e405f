import * as codecs from "./generated/codecs.js";
import type { Address } from "./generated/exports.js";
import type * as types from "./generated/types.js";
import type { Options, Vec3Like } from "./options.js";
import { type DrawOptions, type QueryFilter, putDraw, putFilter } from "./runtime/callbacks.js";
import { real } from "./runtime/check.js";
import { type Reader, put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { type Link, checkCall, found } from "./runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "./runtime/lists.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { pos, vec3 } from "./runtime/vectors.js";

const UP = [0, 1, 0];

/**
 * The questions that a world answers. Each gives new objects, unless you pass an earlier answer as `out`: then it fills
 * that in, and makes no garbage.
 */
export abstract class Queries {
  /** @internal */
  abstract readonly link: Link;

  /** The nearest hit. A ray does not hit a solid or a mover that it starts inside. */
  castRay(ray: Options<types.Ray>, filter?: QueryFilter, out?: types.Hit): types.Hit | null {
    const at = put(codecs.ray, ray);
    const seen = putFilter(this.link, filter);
    const hit = frame.take(codecs.hit.size);
    return this.#answer(c.fh_world_cast_ray(this.link.toRead(), at, seen, hit), "castRay", codecs.hit, hit, out);
  }

  /** Each place where the ray crosses a mesh or enters a solid or a mover, nearest first. */
  castRayAll(ray: Options<types.Ray>, filter?: QueryFilter, out: types.Hit[] = []): types.Hit[] {
    const { link } = this;
    const at = put(codecs.ray, ray);
    const seen = putFilter(link, filter);
    const count = frame.take(4);
    do {
      const hits = listAddress(codecs.hit);
      checkCall(c.fh_world_cast_ray_all(link.toRead(), at, seen, hits, listCapacity(codecs.hit), count), "castRayAll");
    } while (grewList(codecs.hit, count));
    return readList(codecs.hit, count, out, link);
  }

  castSphere(sphere: Options<types.Sphere>, path: Vec3Like, filter?: QueryFilter, out?: types.Hit): types.Hit | null {
    return this.#sweep(c.fh_world_cast_sphere, "castSphere", put(codecs.sphere, sphere), path, filter, out);
  }

  castCapsule(
    capsule: Options<types.Capsule>,
    path: Vec3Like,
    filter?: QueryFilter,
    out?: types.Hit,
  ): types.Hit | null {
    return this.#sweep(c.fh_world_cast_capsule, "castCapsule", put(codecs.capsule, capsule), path, filter, out);
  }

  /** Casts a pattern of rays down from a box. Null if all miss. */
  probeGround(probe: Options<types.Probe>, filter?: QueryFilter, out?: types.ProbeResult): types.ProbeResult | null {
    const at = put(codecs.probe, probe);
    const seen = putFilter(this.link, filter);
    const result = frame.take(codecs.probeResult.size);
    const code = c.fh_world_probe_ground(this.link.toRead(), at, seen, result);
    return this.#answer(code, "probeGround", codecs.probeResult, result, out);
  }

  /** One overlap for each collider or mover. `up` is the vertical for `wayUp`. */
  overlapBox(box: Options<types.Box>, up: Vec3Like = UP, filter?: QueryFilter, out?: types.Overlap[]): types.Overlap[] {
    return this.#overlap(c.fh_world_overlap_box, "overlapBox", put(codecs.box, box), up, filter, out);
  }

  overlapHull(
    hull: Options<types.Hull>,
    up: Vec3Like = UP,
    filter?: QueryFilter,
    out?: types.Overlap[],
  ): types.Overlap[] {
    return this.#overlap(c.fh_world_overlap_hull, "overlapHull", put(codecs.hull, hull, this.link), up, filter, out);
  }

  overlapCapsule(capsule: Options<types.Capsule>, filter?: QueryFilter, out?: types.Overlap[]): types.Overlap[] {
    return this.#overlap(overlapCapsule, "overlapCapsule", put(codecs.capsule, capsule), UP, filter, out);
  }

  /** Whether the capsule overlaps nothing. */
  capsuleFits(capsule: Options<types.Capsule>, filter?: QueryFilter): boolean {
    const at = put(codecs.capsule, capsule);
    const seen = putFilter(this.link, filter);
    const fits = frame.take(1);
    checkCall(c.fh_world_capsule_fits(this.link.toRead(), at, seen, fits), "capsuleFits");
    return memory().getUint8(fits) !== 0;
  }

  /** The nearest place for its feet at which it fits. That may be in the air, or beyond a thin wall. */
  findRoom(
    capsule: Options<types.Capsule>,
    maxDistance: number,
    filter?: QueryFilter,
    out?: types.Pos,
  ): types.Pos | null {
    const at = put(codecs.capsule, capsule);
    const seen = putFilter(this.link, filter);
    const feet = frame.take(pos.size);
    const code = c.fh_world_find_room(this.link.toRead(), at, real(maxDistance, "maxDistance"), seen, feet);
    return this.#answer(code, "findRoom", pos, feet, out);
  }

  /** The world as lines and triangles, for your own renderer. Without a filter it draws triggers too. */
  draw(options: DrawOptions, filter?: QueryFilter): void {
    const at = putDraw(this.link, options);
    const seen = putFilter(this.link, filter);
    checkCall(c.fh_world_draw(this.link.toRead(), at, seen), "draw");
  }

  #answer<T>(code: number, call: string, reader: Reader<T>, at: Address, out?: T): T | null {
    return found(code, call) ? reader.read(at, out ?? reader.make(), this.link) : null;
  }

  #sweep(
    call: typeof c.fh_world_cast_sphere,
    name: string,
    body: Address,
    path: Vec3Like,
    filter?: QueryFilter,
    out?: types.Hit,
  ): types.Hit | null {
    const along = vec3.put(path, "path");
    const seen = putFilter(this.link, filter);
    const hit = frame.take(codecs.hit.size);
    return this.#answer(call(this.link.toRead(), body, along, seen, hit), name, codecs.hit, hit, out);
  }

  #overlap(
    call: typeof c.fh_world_overlap_box,
    name: string,
    body: Address,
    up: Vec3Like,
    filter?: QueryFilter,
    out: types.Overlap[] = [],
  ): types.Overlap[] {
    const seen = putFilter(this.link, filter);
    const count = frame.take(4);
    do {
      const vertical = vec3.put(up, "up");
      const list = listAddress(codecs.overlap);
      checkCall(call(this.link.toRead(), body, vertical, seen, list, listCapacity(codecs.overlap), count), name);
    } while (grewList(codecs.overlap, count));
    return readList(codecs.overlap, count, out, this.link);
  }
}

/** A capsule's vertical is its own. */
const overlapCapsule: typeof c.fh_world_overlap_box = (world, capsule, _up, filter, list, capacity, count) =>
  c.fh_world_overlap_capsule(world, capsule, filter, list, capacity, count);
