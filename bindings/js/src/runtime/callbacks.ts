/** The functions that a user gives to a query. */
import * as codecs from "../generated/codecs.js";
import type { Address, Callbacks } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type { DebugDraw, DebugItem, Filter } from "../generated/types.js";
import type { Options } from "../options.js";
import { callable } from "./check.js";
import type { Collider, Mover } from "./classes.js";
import { put } from "./codec.js";
import { frame } from "./frame.js";
import { guarded } from "./guard.js";
import type { Link } from "./link.js";
import { memory } from "./memory.js";
import { c } from "./module.js";

export interface QueryFilter extends Options<Filter> {
  /** Asked about what passes the rest, perhaps more than once. It may read the world, but not change it. */
  accept?: ((thing: Collider | Mover) => boolean) | undefined;
}

export interface DrawOptions extends Options<DebugDraw> {
  /** The item is used again for the next call. It may read the world, but not change it. */
  draw: (item: Readonly<DebugItem>) => void;
}

/** The functions of the query that a frame is making. */
interface Query {
  link: Link;
  accept?: QueryFilter["accept"];
  draw?: DrawOptions["draw"];
  item: DebugItem;
}

const queries = new WeakMap<object, Query>();

function queryOf(link: Link): Query {
  let query = queries.get(frame);
  if (query === undefined) queries.set(frame, (query = { link, item: codecs.debugItem.make() }));
  query.link = link;
  return query;
}

/** Filters that the library has made, and how to find each in its memory. */
export const libraryFilters = new WeakMap<QueryFilter, (link: Link) => Address>();

/** What to give the library, for it to ask `accept` during the next call. */
export function pointerToAccept(link: Link, accept: QueryFilter["accept"]): Address {
  queryOf(link).accept = accept;
  return c.pointer_to_fh_filter_fn();
}

export function putFilter(link: Link, filter: QueryFilter | undefined): Address {
  if (filter === undefined) return 0;
  const find = libraryFilters.get(filter);
  if (find !== undefined) return find(link);
  const at = put(codecs.filter, filter, link);
  if (filter.accept !== undefined) {
    callable(filter.accept, "Filter.accept");
    memory().setUint32(at + offsets.filter.accept, pointerToAccept(link, filter.accept), true);
  }
  return at;
}

export function putDraw(link: Link, options: DrawOptions): Address {
  const at = put(codecs.debugDraw, options);
  callable(options.draw, "DebugDraw.draw");
  queryOf(link).draw = options.draw;
  memory().setUint32(at + offsets.debugDraw.draw, c.pointer_to_fh_debug_fn(), true);
  return at;
}

function accept({ link, accept }: Query, collider: Address, mover: Address): number {
  const thing = link.collider.read(collider) ?? link.mover.read(mover);
  return thing !== null && accept?.(thing) ? 1 : 0;
}

function draw({ link, draw, item }: Query, at: Address): number {
  draw?.(codecs.debugItem.read(at, item, link));
  return 0;
}

export const queryCallbacks: Partial<Callbacks> = {
  fh_filter_fn: (collider, mover) => guarded(accept, queries.get(frame)!, collider, mover),
  fh_debug_fn: (item) => void guarded(draw, queries.get(frame)!, item, 0),
};
