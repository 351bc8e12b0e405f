import type { Collider, World } from "foothold";
import type { Part } from "foothold/three";
import { Group, Vector3 } from "three";
import type { Prop } from "../game/prop";
import type { Tuning } from "../tuning/settings";
import type { Motion } from "./motion";

export interface CompanionPlan {
  start: Vector3;
  yaw: number;
  tuning: Tuning;
  /** Metres that it keeps from the player. */
  distance: number;
  /** Metres between the places of its survey. */
  spacing: number;
}

/** A level as it stands in one world. */
export class Stage {
  readonly object = new Group();
  readonly parts: Part[] = [];
  start = new Vector3();
  yaw = 0;
  killHeight = 0;
  companion: CompanionPlan | null = null;
  readonly machines: { colliders: Collider[]; motion: Motion }[] = [];
  readonly planets: { center: Vector3; reach: number }[] = [];
  /** The setting that each volume turns on. */
  readonly zones = new Map<Collider, string>();
  readonly knockbacks = new Map<Collider, number>();
  readonly props = new Map<Collider, Prop>();
}

export interface Level {
  name: string;
  build(world: World, tuning: Tuning): Stage;
  dispose?(): void;
}
