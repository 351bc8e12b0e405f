import { Character } from "../character.js";
import type { Collider } from "../collider.js";
import * as codecs from "../generated/codecs.js";
import { MAX_PACKET_SIZE, enums } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type * as types from "../generated/types.js";
import { Mover } from "../mover.js";
import type { Options } from "../options.js";
import { real } from "../runtime/check.js";
import type { World } from "../runtime/classes.js";
import { put } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { ID_SIZE } from "../runtime/ids.js";
import { checkCall, found } from "../runtime/link.js";
import { grewList, listAddress, listCapacity, readList } from "../runtime/lists.js";
import { bytes, memory, readText } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { type Bytes, type EndOptions, NetEnd, putBytes } from "./end.js";

export type NetClientOptions = Options<Omit<types.ClientDef, "level">> & EndOptions;

/** Predicts a server's world. It creates and disposes of the characters itself, with the server's keys. */
export class NetClient extends NetEnd {
  readonly #state = codecs.clientState.make();
  #poses: types.DrawnPose[] = [];
  /** The objects that stand for what the library has created. */
  readonly #adopted = new Map<Mover, Character | null>();

  /** The world has the server's level and modes. */
  constructor(world: World, { level, beforeStep, ...rest }: NetClientOptions = {}) {
    const def = put(codecs.clientDef, rest);
    super(world, { level, beforeStep }, def, offsets.clientDef, c.fh_client_create, c.fh_client_destroy);
    this.link.mover.adopt = this.link.character.adopt = (id) => this.#adopt(id);
  }

  /** Always the same object, brought up to date each time that you read this property. */
  get state(): Readonly<types.ClientState> {
    const at = frame.take(codecs.clientState.size);
    checkCall(c.fh_client_get_state(this.toRead(), at), "state");
    return codecs.clientState.read(at, this.#state, this.link);
  }

  /** Why the server refused it, as a sentence. Otherwise null. */
  get refusal(): string | null {
    return readText(c.fh_client_refusal(this.toRead())) || null;
  }

  /** The last time that its hash differed from the server's. Otherwise null. */
  get desync(): types.Desync | null {
    const at = frame.take(codecs.desync.size);
    if (!found(c.fh_client_get_desync(this.toRead(), at), "desync")) return null;
    return codecs.desync.read(at, codecs.desync.make(), this.link);
  }

  /** Takes a packet. A bad one is no error: it is counted and dropped. */
  receive(packet: Bytes): void {
    this.link.check(c.fh_client_receive(this.toChange(), ...putBytes(packet, "a packet")));
  }

  /** Call it once in each frame, with the real seconds since the last. Gives how many times to call `step` now. */
  advance(frameTime: number): number {
    const ticks = frame.take(4);
    try {
      this.run((client) => c.fh_client_advance(client, real(frameTime, "frameTime"), ticks));
      return memory().getUint32(ticks, true);
    } finally {
      this.#endDeparted();
    }
  }

  /** Predicts one tick. `data` is up to MAX_INPUT_DATA bytes of your own, which reach the server with this input. */
  step(input: Options<types.CharacterInput>, data?: Bytes): void {
    const at = put(codecs.characterInput, input, this.link);
    const [own, size] = data === undefined ? [0, 0] : putBytes(data, "data");
    this.run((client) => c.fh_client_step(client, at, own, size));
  }

  /** The packets to send now. */
  *packets(): Generator<Uint8Array<ArrayBuffer>, void> {
    for (;;) {
      const [size, at] = [frame.take(4), frame.take(MAX_PACKET_SIZE)];
      if (!found(c.fh_client_next_packet(this.toRead(), at, MAX_PACKET_SIZE, size), "packets")) return;
      yield bytes().slice(at, at + memory().getUint32(size, true));
    }
  }

  /** What has happened in the picture since the last call. Each event is given once, however often it is replayed. */
  *events(): Generator<types.ClientEvent, void> {
    for (;;) {
      const at = frame.take(codecs.clientEvent.size);
      if (!found(c.fh_client_next_event(this.toRead(), at), "events")) return;
      yield codecs.clientEvent.read(at, codecs.clientEvent.make(), this.link);
    }
  }

  /**
   * Who has entered or left a trigger in the picture since the last call. Each event is given once. If a predicted one
   * turns out not to have happened, the opposite one follows.
   */
  *triggerEvents(): Generator<types.TriggerEvent, void> {
    for (;;) {
      const at = frame.take(codecs.triggerEvent.size);
      if (!found(c.fh_client_next_trigger_event(this.toRead(), at), "triggerEvents")) return;
      yield codecs.triggerEvent.read(at, codecs.triggerEvent.make(), this.link);
    }
  }

  /** How to draw each character and mover that the server has sent. The list and its objects are used again. */
  get poses(): readonly Readonly<types.DrawnPose>[] {
    const reader = codecs.drawnPose;
    const count = frame.take(4);
    do {
      checkCall(c.fh_client_get_poses(this.toRead(), listAddress(reader), listCapacity(reader), count), "poses");
    } while (grewList(reader, count));
    return (this.#poses = readList(reader, count, this.#poses, this.link));
  }

  /** Null for a character that the server did not send. */
  poseOf(character: Character, out: types.DrawnPose = codecs.drawnPose.make()): types.DrawnPose | null {
    const at = frame.take(codecs.drawnPose.size);
    const code = c.fh_client_get_pose(this.toRead(), this.link.character.put(character, "character"), at);
    return found(code, "poseOf") ? codecs.drawnPose.read(at, out, this.link) : null;
  }

  /** Where to draw a collider, so that those who stand on it are drawn on it. */
  colliderPose(collider: Collider, out: types.Pose = codecs.pose.make()): types.Pose {
    const at = frame.take(codecs.pose.size);
    const id = this.link.collider.put(collider, "collider");
    checkCall(c.fh_client_get_collider_pose(this.toRead(), id, at), "colliderPose");
    return codecs.pose.read(at, out, this.link);
  }

  /** Disposes of the characters that the server sent, too. */
  override dispose(): void {
    if (this.disposed) return;
    super.dispose();
    this.#endDeparted();
  }

  #askCharacter(id: Address): number {
    return c.fh_mover_get_character(this.link.toRead(), id, frame.take(ID_SIZE));
  }

  /** A mode may meet a character before `advance` has returned, so each gets its object when it is first named. */
  #adopt(id: Address): void {
    const { link } = this;
    const code = this.#askCharacter(id);
    if (code === enums.result.notFound) this.#adopted.set(link.mover.add(new Mover(link, id)), null);
    if (code !== enums.result.ok) return;
    const character = link.character.add(new Character(link, id));
    this.#adopted.set(character.mover, character);
  }

  #endDeparted(): void {
    for (const [mover, character] of this.#adopted) {
      if (!mover.disposed && this.#askCharacter(mover.id()) !== enums.result.staleId) continue;
      mover.end();
      character?.end();
      this.#adopted.delete(mover);
    }
  }
}
