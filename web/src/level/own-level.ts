/** A level from files of the visitor's. */
import type { Collider, World } from "foothold";
import { readModel } from "foothold/model";
import { addLevel, hasColliderNames } from "foothold/three";
import { Box3, BufferAttribute, BufferGeometry, Group, Mesh, type Object3D } from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import type { Tuning } from "../tuning/settings";
import { GRIDDED, WATER, disposeMeshes, makeMatte, meshesOf } from "../view/materials";
import { type Level, Stage } from "./level";

export interface OwnLevel extends Level {
  hasColliderNames: boolean;
  warnings: string[];
}

const FALL_DEPTH = 20; // m under the level, at which the player goes back to the start
const LEVEL_FILE = /\.(glb|gltf|obj|fbx|fhl)$/i;
const dracoLoader = new DRACOLoader();

function stageOf(world: World, object: Object3D, tuning: Tuning): Stage {
  const settings = { radius: Number(tuning["mover.radius"]), height: Number(tuning["mover.height"]) };
  const { position, yaw, onFloor } = world.findStart({ settings });
  if (!onFloor) throw new Error("it has no floor with room to stand. Is it in metres, with +Y up?");
  const stage = new Stage();
  stage.start.copy(position);
  stage.yaw = yaw;
  stage.killHeight = new Box3().setFromObject(object).min.y - FALL_DEPTH;
  stage.object.add(object);
  return stage;
}

/** A baked level has no looks, so its colliders are drawn. Of its triggers, only water is. */
function drawColliders(colliders: readonly Collider[]): Mesh[] {
  const geometries = new Map<object, BufferGeometry>();
  return colliders.flatMap((collider) => {
    const { enabled, trigger, volume, scale } = collider.getSettings();
    if (!enabled || (trigger && volume !== "water")) return [];
    const { shape, state } = collider;
    if (!geometries.has(shape)) {
      geometries.set(
        shape,
        new BufferGeometry().setAttribute("position", new BufferAttribute(shape.getTriangles(), 3)),
      );
    }
    const mesh = new Mesh(geometries.get(shape), trigger ? WATER : GRIDDED);
    if (trigger) mesh.geometry.computeVertexNormals();
    mesh.position.copy(state.position);
    mesh.quaternion.set(state.rotation.x, state.rotation.y, state.rotation.z, state.rotation.w);
    mesh.scale.copy(scale);
    mesh.castShadow = mesh.receiveShadow = !trigger;
    return mesh;
  });
}

function bakedLevel(name: string, bytes: ArrayBuffer): OwnLevel {
  const object = new Group();
  return {
    name,
    hasColliderNames: false,
    warnings: [],
    build(world, tuning) {
      const { colliders } = world.loadLevel(bytes);
      if (object.children.length === 0) for (const mesh of drawColliders(colliders)) object.add(mesh);
      return stageOf(world, object, tuning);
    },
    dispose: () => disposeMeshes(object),
  };
}

/** A model often comes with other files, such as its materials. */
export function mainFile(files: File[]): File {
  return files.find(({ name }) => LEVEL_FILE.test(name)) ?? files[0];
}

export async function readOwnLevel(files: File[], colliderNames: boolean): Promise<OwnLevel> {
  const file = mainFile(files);
  const bytes = await file.arrayBuffer();
  if (/\.fhl$/i.test(file.name)) return bakedLevel(file.name, bytes);
  const readFile = (path: string): Promise<ArrayBuffer> =>
    files.find(({ name }) => name === path.split("/").at(-1))?.arrayBuffer() ??
    Promise.reject(new Error("pick or drop both files together"));
  const model = await readModel(bytes, file.name, { dracoLoader, readFile });
  if (/\.obj$/i.test(file.name)) for (const mesh of meshesOf(model.scene)) mesh.material = GRIDDED;
  makeMatte(model.scene);
  return {
    name: file.name,
    hasColliderNames: hasColliderNames(model),
    warnings: model.warnings,
    build(world, tuning) {
      addLevel(world, model, { fixed: true, colliderNames });
      return stageOf(world, model.scene, tuning);
    },
    dispose: () => disposeMeshes(model.scene),
  };
}
