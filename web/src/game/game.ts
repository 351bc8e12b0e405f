import { type Character, QueryKindFlags, World } from "foothold";
import { Avatar, type Controls, DebugLines, FollowCamera, GameLoop, Player } from "foothold/three";
import { Color, SkinnedMesh } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Level, Stage } from "../level/level";
import { type Tuning, nest } from "../tuning/settings";
import { LandingSpot } from "../view/landing-spot";
import { meshesOf } from "../view/materials";
import type { View } from "../view/view";
import { Companion } from "./companion";
import { Crowd } from "./crowd";
import { Effects } from "./effects";
import { Moves } from "./moves";
import { StepTimer } from "./step-timer";

const MASCOT_HEIGHT = 1.8; // m
const PIVOT_SHARE = 0.85; // of the player's height, for the point that the camera orbits
const COLLIDER_COLOR = new Color(0xff00cc); // The usual green is lost on grass.
const CAMERA = { pitch: -0.14, settings: { distance: 6.5 } };

/** One level, played in a world of its own. */
export class Game {
  readonly world = new World();
  readonly loop = new GameLoop(this.world);
  readonly stepTimer = new StepTimer();
  readonly hero: Character;
  readonly avatar: Avatar;
  readonly moves: Moves;
  readonly lines: DebugLines;
  readonly companion: Companion | null = null;
  crowd: Crowd | null = null;
  readonly #stage: Stage;
  readonly #effects: Effects;
  readonly #camera: FollowCamera;

  constructor(
    readonly level: Level,
    tuning: Tuning,
    mascot: GLTF,
    view: View,
    controls: Controls,
  ) {
    const { world } = this;
    try {
      this.#stage = level.build(world, tuning);
    } catch (error) {
      world.dispose();
      throw error;
    }
    const { start: position, yaw, killHeight, object, parts, companion } = this.#stage;
    const settings = nest({
      ...tuning,
      "respawn.enabled": true,
      "respawn.killHeight": killHeight,
      "animation.runFollowsSpeed": true,
    });
    const hero = (this.hero = world.createCharacter({ position, yaw, settings }));
    this.avatar = new Avatar(hero, clone(mascot.scene), mascot.animations);
    this.moves = new Moves(hero, controls);
    this.#effects = new Effects(this.#stage, hero, tuning);
    this.#camera = new FollowCamera(view.camera, this.avatar, controls, CAMERA);
    this.lines = new DebugLines(world, this.avatar.feet);
    this.lines.colors.collider = COLLIDER_COLOR;
    const player = new Player(hero, controls, view.camera);
    player.onInput = (input, dt) => this.moves.amend(input, dt);
    const spot = new LandingSpot(this.avatar);
    this.loop.add(this.stepTimer.stop);
    if (companion) {
      this.companion = new Companion(world, this.#stage, companion, hero, this.loop.clock.tickTime);
      const avatar = new Avatar(this.companion.character, clone(mascot.scene), mascot.animations);
      avatar.object.scale.setScalar(Number(companion.tuning["mover.height"]) / MASCOT_HEIGHT);
      object.add(avatar.object);
      this.loop.add(this.companion, avatar);
    }
    this.loop.add(...parts, this.#effects, player, this.avatar, this.#camera, spot, this.lines, this.stepTimer.start);
    view.scene.add(object.add(this.avatar.object, spot.mesh, this.lines));
    this.tune(tuning);
  }

  get tuning(): Tuning {
    return this.#effects.tuning;
  }

  /** Throws, and changes nothing, if the library refuses the values. */
  tune(tuning: Tuning): void {
    this.hero.setSettings(nest(tuning));
    this.#effects.tuning = tuning;
    const height = Number(tuning["mover.height"]);
    this.avatar.object.scale.setScalar(height / MASCOT_HEIGHT);
    this.#camera.rig.settings.height = height * PIVOT_SHARE;
  }

  setCrowd(on: boolean): void {
    const { loop, stepTimer } = this;
    if (on === (this.crowd !== null)) return;
    if (this.crowd === null) {
      this.crowd = new Crowd(this.world, this.#stage.start, this.#stage.killHeight);
      this.#stage.object.add(this.crowd.walkers.mesh);
      loop.remove(stepTimer.start).add(this.crowd, stepTimer.start);
    } else {
      loop.remove(this.crowd);
      this.crowd.dispose();
      this.crowd = null;
    }
    // Lines for a thousand capsules would take longer than the step.
    this.lines.filter = on ? { kinds: QueryKindFlags.colliders | QueryKindFlags.triggers } : undefined;
    stepTimer.reset();
  }

  dispose(): void {
    this.setCrowd(false);
    this.lines.dispose();
    this.companion?.dispose();
    for (const mesh of meshesOf(this.#stage.object)) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
    this.#stage.object.removeFromParent();
    this.world.dispose();
  }
}
