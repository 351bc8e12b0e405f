/** Reads model files into three.js objects, in Node as in a browser, by the rules of the native loader. */
import { FootholdError } from "../error.js";
import * as check from "../runtime/check.js";
import { readFbx } from "./fbx.js";
import { readGltf } from "./gltf.js";
import { type Model, type ModelOptions, ownBuffer } from "./model.js";
import { readObj } from "./obj.js";

export type { Model, ModelOptions };

type Reader = (buffer: ArrayBuffer, options: ModelOptions) => Model | Promise<Model>;

const READERS = new Map<string, Reader>(Object.entries({ glb: readGltf, gltf: readGltf, obj: readObj, fbx: readFbx }));
const OTHER_FORMATS = new Map(
  Object.entries({ dae: "Collada", blend: "Blender's own format", ply: "PLY", stl: "STL", usd: "USD", usdz: "USDZ" }),
);

/**
 * Reads a glTF, GLB, OBJ or FBX file.
 * @param name The file's name, whose ending says its format. An error begins with it.
 */
export async function readModel(
  bytes: Uint8Array | ArrayBuffer,
  name: string,
  options: ModelOptions = {},
): Promise<Model> {
  check.object(bytes, "bytes");
  if (typeof name !== "string") throw check.wrong("name", "the file's name", name);
  check.only(options, "ModelOptions", ["readFile", "dracoLoader"]);
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  try {
    const read = READERS.get(ending);
    if (read !== undefined) return await read(ownBuffer(bytes), options);
    const format = OTHER_FORMATS.get(ending) ?? "this format";
    throw new Error(`foothold does not read ${format}; export the model as glTF, GLB, OBJ or FBX`);
  } catch (error) {
    throw new FootholdError("invalid", `${name}: ${(error as Error).message}`);
  }
}
