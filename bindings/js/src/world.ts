import { Character } from "./character.js";
import { Collider } from "./collider.js";
import { type EventColumns, type InputColumns, type StateColumns, getEvents, getStates, setInputs } from "./crowd.js";
import { FootholdError } from "./error.js";
import * as codecs from "./generated/codecs.js";
import { LAYOUT_VERSION } from "./generated/constants.js";
import type { Address } from "./generated/exports.js";
import { STRUCT_BYTES } from "./generated/layouts.js";
import type * as types from "./generated/types.js";
import { type Level, type LevelBytes, type StartOptions, findStart, loadLevel, saveLevel } from "./level.js";
import { type Mode, addMode } from "./mode.js";
import { Mover } from "./mover.js";
import type { Key, Options } from "./options.js";
import { Queries } from "./queries.js";
import * as check from "./runtime/check.js";
import type { Thing } from "./runtime/classes.js";
import { put } from "./runtime/codec.js";
import { frame } from "./runtime/frame.js";
import { ID_SIZE, type Registry } from "./runtime/ids.js";
import { Link, checkCall, found } from "./runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "./runtime/lists.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";
import { type Save, putSnapshot, restorePartial, saveInto, saveNew } from "./runtime/snapshots.js";
import * as shapes from "./shape.js";

declare module "./runtime/classes.js" {
  interface Classes {
    world: typeof World.prototype;
  }
}

export type WorldOptions = Options<Pick<types.WorldDef, "simd">>;
export type ColliderOptions = Options<types.ColliderDef> & { shape: shapes.Shape };

const forgotten = new FinalizationRegistry((address: Address) => c.fh_world_destroy(address));

function createWorld(options: WorldOptions): Address {
  const at = frame.take(4);
  checkCall(c.fh_world_create_checked(put(codecs.worldDef, options), LAYOUT_VERSION, STRUCT_BYTES, at), "new World");
  return memory().getUint32(at, true);
}

/** Shapes, the colliders that place them, and the characters that walk on those. */
export class World extends Queries {
  /** @internal */
  readonly link: Link;
  readonly #save: Save = (at, capacity, size) => c.fh_world_save(this.link.toRead(), at, capacity, size);
  #triggerEvents: types.TriggerEvent[] = [];
  #borrowed = false;

  constructor(options?: WorldOptions);
  /** @internal Takes over a world that the library made. */
  constructor(options: WorldOptions, address: Address);
  constructor(options: WorldOptions = {}, address: Address = createWorld(options)) {
    super();
    this.link = new Link(this, address);
    forgotten.register(this, this.link.address, this);
  }

  /** @internal A copy that the library owns. */
  static borrow(address: Address, originals: [bigint, Collider][]): World {
    const world = new World({}, address);
    forgotten.unregister(world);
    world.#borrowed = true;
    world.#adopt(originals);
    return world;
  }

  get disposed(): boolean {
    return this.link.address === 0;
  }

  /** The instruction set in use. All give the same bits. */
  get simd(): types.Simd {
    return codecs.simd.nameOf(c.fh_world_simd(this.link.toRead()));
  }

  /** Two-sided triangles, with no inside. */
  createMesh(options: shapes.MeshOptions): shapes.Shape {
    return shapes.createMesh(this.link, options);
  }

  /** The convex solid round some points. */
  createHull(options: shapes.HullOptions): shapes.Shape {
    return shapes.createHull(this.link, options);
  }

  createBox(options: Options<types.BoxDef> = {}): shapes.Shape {
    return shapes.createBox(this.link, options);
  }

  createHeightField(options: shapes.HeightFieldOptions): shapes.Shape {
    return shapes.createHeightField(this.link, options);
  }

  createCollider(options: ColliderOptions): Collider {
    const id = this.#create(c.fh_collider_create, put(codecs.colliderDef, options, this.link));
    return this.link.collider.add(new Collider(this.link, id, options.shape));
  }

  createCharacter(options: Options<types.CharacterDef> = {}): Character {
    const id = this.#create(c.fh_character_create, put(codecs.characterDef, options, this.link));
    return this.link.character.add(new Character(this.link, id));
  }

  /** A bare capsule, for movement of your own. */
  createMover(options: Options<types.MoverDef> = {}): Mover {
    const id = this.#create(c.fh_mover_create, put(codecs.moverDef, options, this.link));
    return this.link.mover.add(new Mover(this.link, id));
  }

  /** Adds the colliders of a baked level. A `placement` moves them and offsets their keys, for a world of several. */
  loadLevel(bytes: LevelBytes, placement?: Options<types.LevelPlacement>): Level {
    return loadLevel(this.link, bytes, placement);
  }

  /** Bakes every collider as it is now, with its shape, key, name and settings. Any platform can load the bytes. */
  saveLevel(name = ""): Uint8Array {
    return saveLevel(this.link, name);
  }

  /** The same for worlds that have the same level, however each was built. Play does not change it. */
  levelId(): bigint {
    return BigInt.asUintN(64, c.fh_level_id(this.link.toRead()));
  }

  /** Open floor for a character to start on, and a yaw that faces the longest way. */
  findStart(options: StartOptions = {}): types.Start {
    return findStart(this.link, options);
  }

  /** A new world with this one's colliders as they are now, under the same keys, and no movers. They share shapes. */
  copyColliders(): World {
    const at = frame.take(4);
    this.link.check(c.fh_world_copy_colliders(this.link.toChange(), at));
    const copy = new World({}, memory().getUint32(at, true));
    copy.#adopt(this.link.collider.living().map((collider) => [collider.state.key, collider]));
    return copy;
  }

  /** Offers a way of moving of your own to every character, for as long as the world lasts. */
  addMode(mode: Mode): void {
    addMode(this.link, mode);
  }

  findCollider(key: Key): Collider | null {
    return this.#find(c.fh_collider_find, this.link.collider, key);
  }

  findCharacter(key: Key): Character | null {
    return this.#find(c.fh_character_find, this.link.character, key);
  }

  findMover(key: Key): Mover | null {
    return this.#find(c.fh_mover_find, this.link.mover, key);
  }

  /** Begins a tick of `dt` seconds, then steps every character. */
  step(dt: number): void {
    this.link.check(c.fh_world_step(this.link.toChange(), check.real(dt, "dt")));
  }

  /** Takes each collider to where it was sent, carrying and pushing the movers. Then move or step each one yourself. */
  beginTick(dt: number): void {
    this.link.check(c.fh_world_begin_tick(this.link.toChange(), check.real(dt, "dt")));
  }

  /** Frees each new or teleported mover from what it overlaps now, rather than at the next tick. */
  settle(): void {
    this.link.check(c.fh_world_settle(this.link.toChange()));
  }

  /** Who has entered or left a trigger since this tick began. The list and its objects are used again. */
  get triggerEvents(): readonly Readonly<types.TriggerEvent>[] {
    const reader = codecs.triggerEvent;
    const count = frame.take(4);
    do {
      const code = c.fh_world_get_trigger_events(this.link.toRead(), listAddress(reader), listCapacity(reader), count);
      checkCall(code, "triggerEvents");
    } while (grewList(reader, count));
    return (this.#triggerEvents = readList(reader, count, this.#triggerEvents, this.link));
  }

  /** Sets a crowd's inputs from typed arrays, such as `{ move, jump }`. What is left out is zero or false. */
  setInputs(characters: readonly Character[], inputs: InputColumns): void {
    setInputs(this.link, characters, inputs);
  }

  /** Copies a crowd's states into typed arrays, such as `{ position, yaw }`. */
  getStates(characters: readonly Character[], out: StateColumns): void {
    getStates(this.link, characters, out);
  }

  /** Copies a crowd's events into typed arrays, such as `{ flags }`. */
  getEvents(characters: readonly Character[], out: EventColumns): void {
    getEvents(this.link, characters, out);
  }

  /** Of all that changes. Worlds with the same keys and history have the same hash, in any language. */
  hash(): bigint {
    return BigInt.asUintN(64, c.fh_world_hash(this.link.toRead()));
  }

  /** All that changes in it, as bytes that any platform can restore. */
  save(): Uint8Array {
    return saveNew(this.#save);
  }

  /** Gives the number of bytes that it wrote. */
  saveInto(buffer: Uint8Array): number {
    return saveInto(this.#save, buffer);
  }

  /** It creates and disposes of nothing, so this world needs the snapshot's colliders and movers, by key. */
  restore(snapshot: Uint8Array, size: number = snapshot?.length): void {
    const at = putSnapshot(snapshot, size);
    this.link.check(c.fh_world_restore(this.link.toChange(), at, size));
  }

  /** For a world that streams: restores all that still applies, and lists the rest. */
  restorePartial(snapshot: Uint8Array, size: number = snapshot?.length): types.Mismatch[] {
    const { link } = this;
    return restorePartial(link, snapshot, size, (...rest) => c.fh_world_restore_partial(link.toChange(), ...rest));
  }

  /** Frees it and all that is in it. A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    if (this.#borrowed) throw new FootholdError("invalid", "this world is its survey's");
    for (const dependent of this.link.dependents) dependent.dispose();
    c.fh_world_destroy(this.link.toChange());
    this.link.address = 0;
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Gives the library's copies of these colliders objects of their own. */
  #adopt(originals: [bigint, Collider][]): void {
    for (const [key, { shape, name, userData }] of originals) {
      const id = frame.take(ID_SIZE);
      checkCall(c.fh_collider_find(this.link.toRead(), key, id), "a copied collider");
      Object.assign(this.link.collider.add(new Collider(this.link, id, shape)), { name, userData });
    }
  }

  #create(call: typeof c.fh_mover_create, def: Address): Address {
    const id = frame.take(ID_SIZE);
    this.link.check(call(this.link.toChange(), def, id));
    return id;
  }

  #find<T extends Thing>(call: typeof c.fh_mover_find, registry: Registry<T>, key: Key): T | null {
    const id = frame.take(ID_SIZE);
    return found(call(this.link.toRead(), check.key(key, "key"), id), "find") ? registry.read(id) : null;
  }
}
