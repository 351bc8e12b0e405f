import type { Collider } from "./collider.js";
import type { FieldValue } from "./field-info.js";
import { getField, setField } from "./fields.js";
import * as codecs from "./generated/codecs.js";
import { EventFlags } from "./generated/constants.js";
import type { Address } from "./generated/exports.js";
import { offsets } from "./generated/layouts.js";
import type {
  CharacterEvents,
  CharacterInput,
  CharacterSettings,
  CharacterState,
  Mismatch,
} from "./generated/types.js";
import { Handle } from "./handle.js";
import { getModeState, setModeState } from "./mode.js";
import { Mover } from "./mover.js";
import type { Options, Vec3Like } from "./options.js";
import { real } from "./runtime/check.js";
import { Names, put } from "./runtime/codec.js";
import { ID_SIZE } from "./runtime/ids.js";
import { Latest } from "./runtime/latest.js";
import type { Link } from "./runtime/link.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { type Save, putSnapshot, restorePartial, saveInto, saveNew } from "./runtime/snapshots.js";
import { pos, vec3 } from "./runtime/vectors.js";

declare module "./runtime/classes.js" {
  interface Classes {
    character: typeof Character.prototype;
  }
}

export type EventName = keyof typeof EventFlags;

const eventNames = new Names(EventFlags);

/** Intent in; velocity, jumps, facing, an animation state and events out. */
export class Character extends Handle {
  readonly kind = "character";
  /** Its capsule, which is what contacts, hits and trigger events name. */
  readonly mover: Mover;
  readonly #state = new Latest(codecs.characterState);
  readonly #events = new Latest(codecs.characterEvents);
  readonly #save: Save = (at, capacity, size) => c.fh_character_save(this.link.toRead(), this.id(), at, capacity, size);

  /** @internal */
  constructor(link: Link, id: Address) {
    super(link, id);
    this.mover = link.mover.add(new Mover(link, this.ask(c.fh_character_get_mover, ID_SIZE)));
  }

  /** Always the same object, brought up to date each time that you read this property. Copy what you want to keep. */
  get state(): Readonly<CharacterState> {
    return this.#state.of(this, c.fh_character_get_state);
  }

  /** What happened in the last step. It is used again, as `state` is. */
  get events(): Readonly<CharacterEvents> {
    return this.#events.of(this, c.fh_character_get_events);
  }

  /** Whether this began in the last step. */
  happened(event: EventName): boolean {
    const at = this.ask(c.fh_character_get_events, codecs.characterEvents.size);
    return (memory().getInt32(at + offsets.characterEvents.flags, true) & eventNames.numberOf(event, "event")) !== 0;
  }

  /** Holds until it is set again. What is left out is zero or false. */
  setInput(input: Options<CharacterInput>): void {
    this.change(c.fh_character_set_input, put(codecs.characterInput, input, this.link));
  }

  /** Steps it alone, any number of times after `world.beginTick`. */
  step(dt: number): void {
    this.link.check(c.fh_character_step(this.link.toChange(), this.id(), real(dt, "dt")));
  }

  getSettings(out?: CharacterSettings): CharacterSettings {
    return this.fetch(c.fh_character_get_settings, codecs.characterSettings, out);
  }

  /** What is left out stays as it is. */
  setSettings(changes: Options<CharacterSettings>): void {
    this.amend(c.fh_character_get_settings, c.fh_character_set_settings, codecs.characterSettings, changes);
  }

  /** One setting, by any name that `fields.character` has for it. */
  getField(name: string): FieldValue {
    return getField(this, c.fh_character_get_field, "character", name);
  }

  setField(name: string, value: FieldValue): void {
    setField(this, c.fh_character_set_field, "character", name, value);
  }

  /** It keeps its own velocity. This is how a puppet is placed. */
  teleport(position: Vec3Like): void {
    this.change(c.fh_character_teleport, pos.put(position, "position"));
  }

  /** An upward part takes it off the ground. */
  setVelocity(velocity: Vec3Like): void {
    this.change(c.fh_character_set_velocity, vec3.put(velocity, "velocity"));
  }

  /** A change of velocity that neither the response time, the speed cap nor the ground swallows. */
  addImpulse(impulse: Vec3Like): void {
    this.change(c.fh_character_add_impulse, vec3.put(impulse, "impulse"));
  }

  /** Ends its velocity, its knock-back, and the velocity that it keeps from a platform that it has left. */
  stop(): void {
    this.change(c.fh_character_stop);
  }

  /** Gives back all of its air jumps, as a landing does. */
  refillAirJumps(): void {
    this.change(c.fh_character_refill_air_jumps);
  }

  /** From now on the collider carries and turns it in the air too: a seat, or a ship. Walls still block it. */
  attach(collider: Collider): void {
    this.change(c.fh_character_attach, this.link.collider.put(collider, "collider"));
  }

  /** In the air it keeps the velocity that it was carried at. */
  detach(): void {
    this.change(c.fh_character_detach);
  }

  /** Sets what carries it through the air until it lands. Call it after a teleport, which clears that. */
  setCarriedVelocity(velocity: Vec3Like): void {
    this.change(c.fh_character_set_carried_velocity, vec3.put(velocity, "velocity"));
  }

  /** A copy of what the mode with this key remembers about it. */
  getModeState(key: number, out?: Float32Array): Float32Array {
    return getModeState(this, key, out);
  }

  setModeState(key: number, state: ArrayLike<number>): void {
    setModeState(this, key, state);
  }

  /** Cheap enough for every step, as on a planet. */
  setUp(up: Vec3Like): void {
    this.change(c.fh_character_set_up, vec3.put(up, "up"));
  }

  setYaw(yaw: number): void {
    this.link.check(c.fh_character_set_yaw(this.link.toChange(), this.id(), real(yaw, "yaw")));
  }

  setRespawnPoint(point: Vec3Like): void {
    this.change(c.fh_character_set_respawn_point, pos.put(point, "point"));
  }

  save(): Uint8Array {
    return saveNew(this.#save);
  }

  /** Gives the number of bytes that it wrote. */
  saveInto(buffer: Uint8Array): number {
    return saveInto(this.#save, buffer);
  }

  /** The snapshot's key must be its own, and the colliders that it names must exist. */
  restore(snapshot: Uint8Array, size: number = snapshot?.length): void {
    const at = putSnapshot(snapshot, size);
    this.link.check(c.fh_character_restore(this.link.toChange(), this.id(), at, size));
  }

  /** Restores all that still applies, and lists the rest. */
  restorePartial(snapshot: Uint8Array, size: number = snapshot?.length): Mismatch[] {
    const { link } = this;
    return restorePartial(link, snapshot, size, (...rest) =>
      c.fh_character_restore_partial(link.toChange(), this.id(), ...rest),
    );
  }

  /** Disposes of its mover too. */
  dispose(): void {
    if (this.disposed) return;
    this.change(c.fh_character_destroy);
    this.mover.end();
    this.end();
  }
}
