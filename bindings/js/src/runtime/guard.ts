/** The library's calls to the user's functions. An exception must not unwind the library, so it is thrown afterwards. */
import type { Address } from "../generated/exports.js";
import { enterCallback, frame, leaveCallback } from "./frame.js";
import type { Link } from "./link.js";

/** Gives 0 if it throws, or if another has. */
export function guarded<T extends { link: Link }>(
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
