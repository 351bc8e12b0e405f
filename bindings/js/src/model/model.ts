import type { AnimationClip, Object3D } from "three";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";

export interface ModelOptions {
  /** Gives the bytes of a file that a .gltf names, such as its .bin. Nothing else is ever fetched. */
  readFile?: (path: string) => Promise<Uint8Array | ArrayBuffer>;
  /** Needed only for a file that Draco has compressed. It works only in a browser. */
  dracoLoader?: DRACOLoader;
}

export interface Model {
  scene: Object3D;
  animations: AnimationClip[];
  /** What was left out, such as a texture that cannot be read. */
  warnings: string[];
  /** For glTF. `addLevel` takes the names of nodes and meshes from it. */
  parser?: GLTFParser;
}

/** A copy that has no other bytes round it, and is of this realm, as three.js's loaders need. */
export function ownBuffer(bytes: Uint8Array | ArrayBuffer): ArrayBuffer {
  return new Uint8Array(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes)).buffer;
}
