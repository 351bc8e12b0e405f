/** Which of the extensions that a glTF file requires stop it from being a level: only those that may change its geometry. */

/** GLTFLoader reads these. */
export const READ = [
  "KHR_draco_mesh_compression",
  "KHR_mesh_quantization",
  "EXT_meshopt_compression",
  "KHR_meshopt_compression",
  "EXT_mesh_gpu_instancing",
];

/** An extension of any vendor with one of these in its name is about looks, sound or labels. */
const HARMLESS =
  /_(material|texture|light|technique|shader|blend|outline|lod|splatting|audio|animation|metadata|features|xmp|packing|selectability|hoverability|interactivity|(edge|node)_visibility)/;
const GEOMETRY = ["buffers", "bufferViews", "accessors", "meshes", "nodes", "skins"];

function isUsedWithin(value: unknown, name: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { extensions } = value as { extensions?: Record<string, unknown> };
  return extensions?.[name] !== undefined || Object.values(value).some((part) => isUsedWithin(part, name));
}

/** One that is used nowhere changes the meaning of what is already there, as quantization does. */
export function stopsLevel(json: object, name: string): boolean {
  if (READ.includes(name) || HARMLESS.test(name)) return false;
  return !isUsedWithin(json, name) || GEOMETRY.some((list) => isUsedWithin(Reflect.get(json, list), name));
}
