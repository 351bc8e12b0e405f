import * as codecs from "./generated/codecs.js";
import type * as types from "./generated/types.js";
import type { Options } from "./options.js";
import { real } from "./runtime/check.js";
import { noIds, put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { checkCall } from "./runtime/link.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";

const Fields = Object as unknown as new () => types.Clock;

/** Turns frames of any length into ticks of one length. It is plain data: change any field between frames. */
export class Clock extends Fields {
  constructor(options: Options<types.Clock> = {}) {
    super();
    codecs.clock.read(put(codecs.clock, options), this, noIds);
  }

  /** The `dt` to step with. */
  get tickTime(): number {
    return c.fh_clock_tick_time(put(codecs.clock, this));
  }

  /** Draw each thing this share of the way from its state before the last step to its state after. */
  get blend(): number {
    return c.fh_clock_blend(put(codecs.clock, this));
  }

  /** Adds a frame of this many seconds, and gives the number of ticks that are now due. */
  advance(frameTime: number): number {
    const at = put(codecs.clock, this);
    const ticks = frame.take(4);
    checkCall(c.fh_clock_advance(at, real(frameTime, "frameTime"), ticks), "Clock.advance");
    codecs.clock.read(at, this, noIds);
    return memory().getUint32(ticks, true);
  }
}
