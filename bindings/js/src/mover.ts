import type { Collider } from "./collider.js";
import type { FieldValue } from "./field-info.js";
import { getField, setField } from "./fields.js";
import * as codecs from "./generated/codecs.js";
import type { Mismatch, Move, MoveResult, MoverSettings, MoverState, Pos } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Options, Vec3Like } from "./options.js";
import { real } from "./runtime/check.js";
import type { Character } from "./runtime/classes.js";
import { put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { ID_SIZE } from "./runtime/ids.js";
import { Latest } from "./runtime/latest.js";
import { checkCall, found } from "./runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "./runtime/lists.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { type Save, putSnapshot, restorePartial, saveInto, saveNew } from "./runtime/snapshots.js";
import { pos, vec3 } from "./runtime/vectors.js";

declare module "./runtime/classes.js" {
  interface Classes {
    mover: typeof Mover.prototype;
  }
}

const ONLY_WORKER = 0;

/** A capsule that takes a displacement and gives a position, its ground and its contacts. */
export class Mover extends Handle {
  readonly kind = "mover";
  readonly #state = new Latest(codecs.moverState);
  readonly #result = new Latest(codecs.moveResult);
  readonly #save: Save = (at, capacity, size) => c.fh_mover_save(this.link.toRead(), this.id(), at, capacity, size);
  #triggers: (Collider | null)[] = [];

  /** Always the same object, brought up to date each time that you read this property. Copy what you want to keep. */
  get state(): Readonly<MoverState> {
    return this.#state.of(this, c.fh_mover_get_state);
  }

  /** Of the last move. It is used again, as `state` is. */
  get result(): Readonly<MoveResult> {
    return this.#result.of(this, c.fh_mover_get_result);
  }

  /** The triggers that it is in, in order of key. The list is used again. */
  get triggers(): readonly Collider[] {
    const { link } = this;
    const count = frame.take(4);
    do {
      const list = listAddress(link.collider);
      checkCall(
        c.fh_mover_get_triggers(link.toRead(), this.id(), list, listCapacity(link.collider), count),
        "triggers",
      );
    } while (grewList(link.collider, count));
    this.#triggers = readList(link.collider, count, this.#triggers, link);
    return this.#triggers as Collider[];
  }

  /** The character that is built on it, if there is one. */
  get character(): Character | null {
    const id = frame.take(ID_SIZE);
    const has = found(c.fh_mover_get_character(this.link.toRead(), this.id(), id), "character");
    return has ? this.link.character.read(id) : null;
  }

  /** Any number of times after `world.beginTick`. It gives `result`. */
  move(move: Options<Move>): Readonly<MoveResult> {
    const at = put(codecs.move, move, this.link);
    this.link.check(c.fh_mover_move(this.link.toChange(), this.id(), at, 0));
    return this.result;
  }

  /** What a move would give, without making it. */
  tryMove(move: Options<Move>, out: MoveResult = codecs.moveResult.make()): MoveResult {
    const at = put(codecs.move, move, this.link);
    const result = frame.take(codecs.moveResult.size);
    checkCall(c.fh_mover_try_move(this.link.toRead(), this.id(), at, ONLY_WORKER, result), "tryMove");
    return codecs.moveResult.read(result, out, this.link);
  }

  /** From now on the collider, which may be a trigger, carries and turns it in the air too. Walls still block it. */
  attach(collider: Collider): void {
    this.change(c.fh_mover_attach, this.link.collider.put(collider, "collider"));
  }

  /** In the air it keeps the velocity that it was carried at. */
  detach(): void {
    this.change(c.fh_mover_detach);
  }

  /** Sets what carries it through the air until it lands. Call it after a teleport, which clears that. */
  setCarriedVelocity(velocity: Vec3Like): void {
    this.change(c.fh_mover_set_carried_velocity, vec3.put(velocity, "velocity"));
  }

  /** Puts the feet there, with no regard for what lies between. */
  teleport(position: Vec3Like): void {
    this.change(c.fh_mover_teleport, pos.put(position, "position"));
  }

  /** Cheap enough for every step. On a sharp turn the capsule curls into a ball, and grows again as room allows. */
  setUp(up: Vec3Like): void {
    this.change(c.fh_mover_set_up, vec3.put(up, "up"));
  }

  getSettings(out?: MoverSettings): MoverSettings {
    return this.fetch(c.fh_mover_get_settings, codecs.moverSettings, out);
  }

  /** What is left out stays as it is. */
  setSettings(changes: Options<MoverSettings>): void {
    this.amend(c.fh_mover_get_settings, c.fh_mover_set_settings, codecs.moverSettings, changes);
  }

  /** One setting, by any name that `fields.mover` has for it. */
  getField(name: string): FieldValue {
    return getField(this, c.fh_mover_get_field, "mover", name);
  }

  setField(name: string, value: FieldValue): void {
    setField(this, c.fh_mover_set_field, "mover", name, value);
  }

  /** Whether nothing would block its capsule, as tall as it is now, with its feet there. */
  fits(position: Vec3Like): boolean {
    const place = pos.put(position, "position");
    const fits = frame.take(1);
    checkCall(c.fh_mover_fits(this.link.toRead(), this.id(), place, fits), "fits");
    return memory().getUint8(fits) !== 0;
  }

  /** The nearest place for its feet at which it fits. */
  findRoom(position: Vec3Like, maxDistance: number, out?: Pos): Pos | null {
    const place = pos.put(position, "position");
    const feet = frame.take(pos.size);
    const code = c.fh_mover_find_room(this.link.toRead(), this.id(), place, real(maxDistance, "maxDistance"), feet);
    return found(code, "findRoom") ? pos.read(feet, out ?? pos.make()) : null;
  }

  /** With its character, if it has one. */
  save(): Uint8Array {
    return saveNew(this.#save);
  }

  /** Gives the number of bytes that it wrote. */
  saveInto(buffer: Uint8Array): number {
    return saveInto(this.#save, buffer);
  }

  restore(snapshot: Uint8Array, size: number = snapshot?.length): void {
    const at = putSnapshot(snapshot, size);
    this.link.check(c.fh_mover_restore(this.link.toChange(), this.id(), at, size));
  }

  /** Restores all that still applies, and lists the rest. */
  restorePartial(snapshot: Uint8Array, size: number = snapshot?.length): Mismatch[] {
    const { link } = this;
    return restorePartial(link, snapshot, size, (...rest) =>
      c.fh_mover_restore_partial(link.toChange(), this.id(), ...rest),
    );
  }

  /** Disposes of its character too. */
  dispose(): void {
    if (this.disposed) return;
    const { character } = this;
    this.change(c.fh_mover_destroy);
    character?.end();
    this.end();
  }
}
