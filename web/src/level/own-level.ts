/** A level from a file of the visitor's. */
import { addColliders } from "foothold/three";
import { Box3, LoadingManager, type Object3D, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { causeOf } from "../page/dom";
import { GRIDDED, disposeMeshes, makeMatte, meshesOf } from "../view/materials";
import { type Level, Stage } from "./level";
import { findStart } from "./start";

const FALL_DEPTH = 20; // m under the level, at which the player goes back to the start
const draco = new DRACOLoader();

async function readGlb(file: File): Promise<Object3D> {
  if ((await file.slice(0, 4).text()) !== "glTF") throw new Error("it is not a GLB file inside.");
  // A file may name any address for a texture, and none is fetched.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
    makeMatte(scene);
    return scene;
  } catch (error) {
    throw new Error(`it is damaged, or needs another file or an extension (${causeOf(error)}).`, { cause: error });
  }
}

async function readObj(file: File): Promise<Object3D> {
  const model = new OBJLoader().parse(await file.text());
  for (const mesh of meshesOf(model)) Object.assign(mesh, { material: GRIDDED, castShadow: true, receiveShadow: true });
  return model;
}

export async function readOwnLevel(file: File): Promise<Level> {
  if (!/\.(glb|obj)$/i.test(file.name)) throw new Error("a level must be a .glb or .obj file.");
  const model = await (/\.glb$/i.test(file.name) ? readGlb(file) : readObj(file));
  if (!meshesOf(model).some((mesh) => mesh.geometry.attributes.position?.count >= 3))
    throw new Error("it has no triangles.");
  const bounds = new Box3().setFromObject(model);
  if (!Number.isFinite(bounds.min.distanceTo(bounds.max)))
    throw new Error("a face has a corner that is missing, or is not a number.");
  return {
    name: file.name,
    build(world, tuning) {
      const stage = new Stage();
      addColliders(world, model, { fixed: true });
      stage.start = findStart(world, bounds, Number(tuning["mover.radius"]), Number(tuning["mover.height"]));
      const inward = bounds.getCenter(new Vector3()).sub(stage.start);
      stage.yaw = Math.atan2(inward.x, inward.z);
      stage.killHeight = bounds.min.y - FALL_DEPTH;
      stage.object.add(model);
      return stage;
    },
    dispose: () => disposeMeshes(model),
  };
}
