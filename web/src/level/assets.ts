/** Fetches the playground's files, which the build copies from assets/ as they are. */
import type { Object3D } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import sceneText from "../../../assets/playground.ini?raw";
import { makeMatte } from "../view/materials";
import { SceneFile } from "./scene-file";

const URLS = import.meta.glob<string>(["../../../assets/*.glb", "../../../assets/playground/*"], {
  query: "?url",
  import: "default",
  eager: true,
});
const MASCOT = "mascot.glb";

export interface Assets {
  scene: SceneFile;
  mascot: GLTF;
  /** These two are by the paths that the scene gives. */
  models: Map<string, Object3D>;
  texts: Map<string, string>;
}

async function fetchAsset(path: string): Promise<Response> {
  const response = await fetch(URLS[`../../../assets/${path}`]);
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  return response;
}

async function loadGlb(path: string): Promise<GLTF> {
  const gltf = await new GLTFLoader().parseAsync(await (await fetchAsset(path)).arrayBuffer(), "");
  makeMatte(gltf.scene);
  return gltf;
}

export async function loadAssets(onProgress: (share: number) => void): Promise<Assets> {
  const scene = new SceneFile(sceneText);
  const paths = new Set(
    scene.all("object").flatMap((object) => ["model", "collider", "heights"].flatMap((key) => object.text(key) ?? [])),
  );
  const models = new Map<string, Object3D>();
  const texts = new Map<string, string>();
  async function load(path: string): Promise<void> {
    if (path.endsWith(".glb")) models.set(path, (await loadGlb(path)).scene);
    else if (path.endsWith(".obj")) models.set(path, new OBJLoader().parse(await (await fetchAsset(path)).text()));
    else texts.set(path, await (await fetchAsset(path)).text());
    onProgress((models.size + texts.size) / paths.size);
  }
  const [mascot] = await Promise.all([loadGlb(MASCOT), ...[...paths].map(load)]);
  return { scene, mascot, models, texts };
}
