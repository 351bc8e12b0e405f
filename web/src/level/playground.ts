/** Builds the objects of assets/playground.ini. */
import { type Collider, type World, math } from "foothold";
import { type BodyOptions, Driver, addColliders } from "foothold/three";
import { BoxGeometry, Group, Mesh, type Object3D } from "three";
import { Prop } from "../game/prop";
import { DEFAULT_TUNING, type Tuning, nest } from "../tuning/settings";
import { WATER, meshesOf } from "../view/materials";
import type { Assets } from "./assets";
import { type CompanionPlan, type Level, Stage } from "./level";
import { animation, motionOf } from "./motion";
import type { Section } from "./scene-file";

const UNIT_CUBE = new BoxGeometry();
const ZONE_SETTINGS: Record<string, string> = { ledge_guard: "walk.ledgeGuard", flat_footed: "mover.flatFooted" };

function modelOf(assets: Assets, path: string | undefined): Object3D {
  return path === undefined ? new Mesh(UNIT_CUBE) : assets.models.get(path)!.clone();
}

function place(section: Section, assets: Assets): Group {
  const root = new Group();
  const { x, y, z } = section.vector("rotation").multiplyScalar(Math.PI / 180);
  root.position.copy(section.vector("position"));
  root.rotation.set(x, y, z, "ZYX");
  root.scale.copy(section.vector("scale", 1));
  const volume = section.text("volume");
  if (volume === "water") root.add(new Mesh(UNIT_CUBE, WATER));
  else if (volume === undefined) root.add(modelOf(assets, section.text("model")));
  for (const mesh of meshesOf(root)) mesh.castShadow &&= section.flag("casts_shadow", true);
  return root;
}

function settingsOf(section: Section): NonNullable<BodyOptions["settings"]> {
  const settings = section.settings("collider");
  delete settings.scale;
  if ("volume" in settings) settings.trigger = true;
  if (String(settings.volume) in ZONE_SETTINGS) delete settings.volume;
  return nest(settings);
}

function addHeightField(world: World, section: Section, root: Group, text: string): Collider {
  const rows = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const samples = rows.flat();
  const columns = rows[0].length;
  const isHole = (row: number, column: number): boolean =>
    [rows[row], rows[row + 1]].some((line) => line[column] === "x" || line[column + 1] === "x");
  const shape = world.createHeightField({
    heights: samples.map((sample) => (sample === "x" ? 0 : Number(sample))),
    holes: rows.slice(1).flatMap((line, row) => line.slice(1).map((_, column) => Number(isHole(row, column)))),
    columns,
    rows: rows.length,
  });
  const settings = { ...settingsOf(section), scale: section.vector("collider_scale", 1).multiply(root.scale) };
  return world.createCollider({ shape, position: root.position, rotation: root.quaternion, settings, fixed: true });
}

function addSolid(world: World, stage: Stage, section: Section, root: Group, assets: Assets): Collider[] {
  const path = section.text("collider") ?? section.text("model");
  const solid = modelOf(assets, path);
  solid.visible = false;
  solid.scale.multiply(section.vector("collider_scale", 1));
  root.add(solid);
  const meshes = new Set(meshesOf(solid));
  const motion = motionOf(section, root);
  const pushable = section.flag("pushable");
  const body = addColliders(world, root, {
    shape: (section.text("shape") ?? (path ? "mesh" : "box")) as BodyOptions["shape"],
    settings: settingsOf(section),
    fixed: motion === null && !pushable,
    filter: (mesh) => meshes.has(mesh),
  });
  if (motion) {
    stage.machines.push({ colliders: body.colliders, motion });
    stage.parts.push(new Driver(body, animation(motion, root)));
  }
  if (pushable) {
    const prop = new Prop(body.colliders[0], root, stage.killHeight);
    stage.props.set(body.colliders[0], prop);
    stage.parts.push(new Driver(body, (dt) => prop.move(dt)));
  }
  return body.colliders;
}

function addObject(world: World, stage: Stage, section: Section, assets: Assets): void {
  const root = place(section, assets);
  stage.object.add(root);
  const reach = section.number("gravity_radius");
  if (reach > 0) stage.planets.push({ center: root.position, reach });
  if (section.text("shape") === "none") return;
  const heights = assets.texts.get(section.text("heights") ?? "");
  const colliders = heights
    ? [addHeightField(world, section, root, heights)]
    : addSolid(world, stage, section, root, assets);
  const zone = ZONE_SETTINGS[section.text("volume") ?? ""];
  for (const collider of colliders) {
    if (zone) stage.zones.set(collider, zone);
    if (section.number("knockback") > 0) stage.knockbacks.set(collider, section.number("knockback"));
  }
}

function tuningOf(character: Section): Tuning {
  const given = Object.entries(character.settings("character")).filter(([path]) => path in DEFAULT_TUNING);
  const tuning = { ...DEFAULT_TUNING, ...(Object.fromEntries(given) as Tuning) };
  const height = character.number("jump_height");
  if (height === 0) return tuning;
  const arc = math.jumpArc(
    height,
    character.number("jump_apex_time", Math.sqrt((2 * height) / Number(tuning["air.gravity"]))),
  );
  return { ...tuning, "jump.speed": arc.speed, "air.gravity": arc.gravity };
}

function companionOf(section: Section): CompanionPlan {
  return {
    start: section.vector("position"),
    yaw: math.radians(section.number("yaw")),
    tuning: { ...tuningOf(section), "respawn.enabled": true },
    distance: section.number("goal_distance"),
    spacing: section.number("goal_spacing"),
  };
}

export function playground(assets: Assets): Level & { tuning: Tuning } {
  const { scene } = assets;
  const [player, companion] = scene.all("character");
  return {
    name: "Playground",
    tuning: tuningOf(player),
    build(world) {
      const stage = new Stage();
      stage.start = player.vector("position");
      stage.yaw = math.radians(player.number("yaw"));
      stage.killHeight = scene.first("world").number("kill_height", -20);
      stage.companion = companionOf(companion);
      for (const section of scene.all("object")) addObject(world, stage, section, assets);
      return stage;
    },
  };
}
