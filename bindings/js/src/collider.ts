import type { FieldValue } from "./field-info.js";
import { getField, setField } from "./fields.js";
import * as codecs from "./generated/codecs.js";
import type { Address } from "./generated/exports.js";
import type { ColliderSettings, ColliderState } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Options, QuatLike, Vec3Like } from "./options.js";
import { Latest } from "./runtime/latest.js";
import type { Link } from "./runtime/link.js";
import { c } from "./runtime/module.js";
import { pos, quat } from "./runtime/vectors.js";
import type { Shape } from "./shape.js";

declare module "./runtime/classes.js" {
  interface Classes {
    collider: typeof Collider.prototype;
  }
}

/** A shape, placed in the world. */
export class Collider extends Handle {
  readonly kind = "collider";
  /** A level gives it one, and `world.saveLevel` stores it. It need not be unique. */
  name = "";
  /** It may have been disposed since. A copied collider has that of the first world. */
  readonly shape: Shape;
  readonly #state = new Latest(codecs.colliderState);

  /** @internal */
  constructor(link: Link, id: Address, shape: Shape) {
    super(link, id);
    this.shape = shape;
  }

  /** Always the same object, brought up to date each time that you read this property. Copy what you want to keep. */
  get state(): Readonly<ColliderState> {
    const state = this.#state.of(this, c.fh_collider_get_state);
    state.shape = this.shape;
    return state;
  }

  /** Sets where the next tick takes it. On its way there it carries and pushes. */
  move(position: Vec3Like, rotation: QuatLike = this.state.rotation): void {
    this.#place(c.fh_collider_move, position, rotation);
  }

  /** Puts it there now, and cancels a move. It neither carries nor pushes. */
  teleport(position: Vec3Like, rotation: QuatLike = this.state.rotation): void {
    this.#place(c.fh_collider_teleport, position, rotation);
  }

  getSettings(out?: ColliderSettings): ColliderSettings {
    return this.fetch(c.fh_collider_get_settings, codecs.colliderSettings, out);
  }

  /** What is left out stays as it is. */
  setSettings(changes: Options<ColliderSettings>): void {
    this.amend(c.fh_collider_get_settings, c.fh_collider_set_settings, codecs.colliderSettings, changes);
  }

  /** One setting, by any name that `fields.collider` has for it. */
  getField(name: string): FieldValue {
    return getField(this, c.fh_collider_get_field, "collider", name);
  }

  setField(name: string, value: FieldValue): void {
    setField(this, c.fh_collider_set_field, "collider", name, value);
  }

  dispose(): void {
    if (this.disposed) return;
    this.change(c.fh_collider_destroy);
    this.end();
  }

  #place(call: typeof c.fh_collider_move, position: Vec3Like, rotation: QuatLike): void {
    const place = pos.put(position, "position");
    const turn = quat.put(rotation, "rotation");
    this.link.check(call(this.link.toChange(), this.id(), place, turn));
  }
}
