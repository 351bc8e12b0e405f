import * as codecs from "../generated/codecs.js";
import { MAX_PACKET_SIZE, MAX_RELEVANT } from "../generated/constants.js";
import type { Address } from "../generated/exports.js";
import { offsets } from "../generated/layouts.js";
import type * as types from "../generated/types.js";
import type { Key, Options, Vec3Like } from "../options.js";
import { type QueryFilter, putFilter } from "../runtime/callbacks.js";
import * as check from "../runtime/check.js";
import type { Character, World } from "../runtime/classes.js";
import { fresh, put } from "../runtime/codec.js";
import { frame } from "../runtime/frame.js";
import { checkCall, found } from "../runtime/link.js";
import { bytes, memory } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { vec3 } from "../runtime/vectors.js";
import { type Bytes, type EndOptions, NetEnd, putBytes } from "./end.js";

export type NetServerOptions = Options<Omit<types.ServerDef, "level">> & EndOptions;

export interface Packet {
  connection: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A player as of the last step. */
export interface NetPlayer extends Omit<types.PlayerState, "data" | "dataSize"> {
  /** Your own bytes, as the client sent them with this input: check them. */
  data: Uint8Array;
}

const numberOf = (connection: number): number => check.word(connection, "connection");

/** Owns a world, and keeps its clients in step with it. A `connection` is any whole number that you give to one. */
export class NetServer extends NetEnd {
  /** Build the level and add your modes first: clients are compared with the world as it is now. */
  constructor(world: World, { level, beforeStep, ...rest }: NetServerOptions = {}) {
    const def = put(codecs.serverDef, rest);
    super(world, { level, beforeStep }, def, offsets.serverDef, c.fh_server_create, c.fh_server_destroy);
  }

  get state(): types.ServerState {
    return fresh(codecs.serverState, (at) => checkCall(c.fh_server_get_state(this.toRead(), at), "state"));
  }

  /** Takes a packet. A bad one is no error: it is counted and dropped. */
  receive(connection: number, packet: Bytes): void {
    this.link.check(c.fh_server_receive(this.toChange(), numberOf(connection), ...putBytes(packet, "a packet")));
  }

  /** Call it in place of `world.step`, `tickRate` times a second. */
  step(): void {
    this.run(c.fh_server_step);
  }

  /** The packets to send now. */
  *packets(): Generator<Packet, void> {
    for (;;) {
      const [connection, size, at] = [frame.take(4), frame.take(4), frame.take(MAX_PACKET_SIZE)];
      if (!found(c.fh_server_next_packet(this.toRead(), connection, at, MAX_PACKET_SIZE, size), "packets")) return;
      const end = at + memory().getUint32(size, true);
      yield { connection: memory().getUint32(connection, true), bytes: bytes().slice(at, end) };
    }
  }

  /** Who has joined or left since the last call. */
  *events(): Generator<types.ServerEvent, void> {
    for (;;) {
      const at = frame.take(codecs.serverEvent.size);
      if (!found(c.fh_server_next_event(this.toRead(), at), "events")) return;
      yield codecs.serverEvent.read(at, codecs.serverEvent.make(), this.link);
    }
  }

  /** Call it when a connection closes. Gives whether it had a player. */
  disconnect(connection: number): boolean {
    return found(c.fh_server_disconnect(this.toChange(), numberOf(connection)), "disconnect");
  }

  /** Gives the player a character to steer, or none. Gives false if the player has left. */
  setCharacter(connection: number, character: Character | null): boolean {
    const id = this.link.character.put(character, "character");
    return found(c.fh_server_set_character(this.toChange(), numberOf(connection), id), "setCharacter");
  }

  /**
   * From now on the client is told only of its own character and of the characters and movers with these keys. With
   * null, `viewDistance` decides again. Gives false if the player has left.
   */
  setRelevant(connection: number, keys: readonly Key[] | null): boolean {
    const count = keys === null ? 0 : check.length(keys, MAX_RELEVANT, "keys");
    const at = keys === null ? 0 : frame.take(8 * count);
    keys?.forEach((key, i) => memory().setBigUint64(at + 8 * i, check.key(key, "a key"), true));
    return found(c.fh_server_set_relevant(this.toChange(), numberOf(connection), at, count), "setRelevant");
  }

  /** Null for a connection that has no player. */
  player(connection: number): NetPlayer | null {
    const at = frame.take(codecs.playerState.size);
    if (!found(c.fh_server_get_player(this.toRead(), numberOf(connection), at), "player")) return null;
    const { data, dataSize, ...rest } = codecs.playerState.read(at, codecs.playerState.make(), this.link);
    return { ...rest, data: Uint8Array.from(data.slice(0, dataSize)) };
  }

  /** Casts at the world as the player saw it when it made the input of the last step, through its own character. */
  castRay(connection: number, ray: Options<types.Ray>, filter?: QueryFilter): types.Hit | null {
    const at = put(codecs.ray, ray);
    return this.#cast(filter, (seen, hit) => c.fh_server_cast_ray(this.toRead(), numberOf(connection), at, seen, hit));
  }

  castSphere(
    connection: number,
    sphere: Options<types.Sphere>,
    path: Vec3Like,
    filter?: QueryFilter,
  ): types.Hit | null {
    return this.#sweep(c.fh_server_cast_sphere, connection, put(codecs.sphere, sphere), path, filter);
  }

  castCapsule(
    connection: number,
    capsule: Options<types.Capsule>,
    path: Vec3Like,
    filter?: QueryFilter,
  ): types.Hit | null {
    return this.#sweep(c.fh_server_cast_capsule, connection, put(codecs.capsule, capsule), path, filter);
  }

  #sweep(
    call: typeof c.fh_server_cast_sphere,
    connection: number,
    body: Address,
    path: Vec3Like,
    filter?: QueryFilter,
  ): types.Hit | null {
    const along = vec3.put(path, "path");
    return this.#cast(filter, (seen, hit) => call(this.toRead(), numberOf(connection), body, along, seen, hit));
  }

  #cast(filter: QueryFilter | undefined, call: (filter: Address, hit: Address) => number): types.Hit | null {
    const hit = frame.take(codecs.hit.size);
    return found(call(putFilter(this.link, filter), hit), "cast")
      ? codecs.hit.read(hit, codecs.hit.make(), this.link)
      : null;
  }
}
