/** The library's calls to the user's functions. An exception must not unwind the library, so it is thrown afterwards. */
import * as codecs from "../generated/codecs.js";
import type { Address, Callbacks } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type { DebugItem } from "../generated/types.js";
import type { DrawOptions, QueryFilter } from "../queries.js";
import { callable } from "./check.js";
import { put } from "./codec.js";
import { enterCallback, frame, leaveCallback } from "./frame.js";
import type { Link } from "./link.js";
import { memory } from "./memory.js";
import { c } from "./module.js";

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

export function putFilter(link: Link, filter: QueryFilter | undefined): Address {
  if (filter === undefined) return 0;
  const at = put(codecs.filter, filter, link);
  if (filter.accept !== undefined) {
    callable(filter.accept, "Filter.accept");
    queryOf(link).accept = filter.accept;
    memory().setUint32(at + offsets.filter.accept, c.pointer_to_fh_filter_fn(), true);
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

/** Gives 0 if it throws, or if another has. */
function guarded<T extends { link: Link }>(
  call: (context: T, first: Address, second: Address) => number,
  context: T,
  first: Address,
  second: Address,
): number {
  const caller = frame;
  if (caller.failure !== null) return 0;
  context.link.callbacks++;
  enterCallback();
  try {
    return call(context, first, second);
  } catch (error) {
    caller.failure = { error };
    return 0;
  } finally {
    leaveCallback();
    context.link.callbacks--;
  }
}

function accept({ link, accept }: Query, collider: Address, mover: Address): number {
  const thing = link.collider.read(collider) ?? link.mover.read(mover);
  return thing !== null && accept?.(thing) ? 1 : 0;
}

function draw({ link, draw, item }: Query, at: Address): number {
  draw?.(codecs.debugItem.read(at, item, link));
  return 0;
}

export const callbacks: Partial<Callbacks> = {
  fh_filter_fn: (collider, mover) => guarded(accept, queries.get(frame)!, collider, mover),
  fh_debug_fn: (item) => void guarded(draw, queries.get(frame)!, item, 0),
};
