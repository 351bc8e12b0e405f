/** GLTFLoader, made to work without a browser, and to let nothing that bears only on looks stop a level. */
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { decoder } from "../runtime/host.js";
import { READ, stopsLevel } from "./extensions.js";
import { type Model, type ModelOptions, ownBuffer } from "./model.js";

/** The parts of the file's JSON that are read or changed here. */
interface Document {
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: { children?: number[]; extensions?: { KHR_node_visibility?: { visible?: boolean } } }[];
  buffers: { uri?: string; byteLength: number }[];
  images?: { uri?: string; mimeType?: string }[];
  textures?: { source?: number; extensions?: Record<string, { source?: number } | undefined> }[];
}

/** A cause that needs no more said about it. */
class Refusal extends Error {}

const DRACO = "KHR_draco_mesh_compression";
const GLB_LENGTH_AT = 8; // bytes
const GLB_HEADER_SIZE = 12;

function checkContainer(buffer: ArrayBuffer): void {
  const start = decoder.decode(buffer.slice(0, 256));
  if (!start.startsWith("glTF")) {
    if (!/^\s*(\{|$)/.test(start) || start === "") throw new Refusal("it is not glTF or GLB inside");
  } else if (
    buffer.byteLength < GLB_HEADER_SIZE ||
    new DataView(buffer).getUint32(GLB_LENGTH_AT, true) > buffer.byteLength
  ) {
    throw new Refusal(`it is cut short after ${buffer.byteLength} bytes`);
  }
}

function checkExtensions(json: Document, options: ModelOptions): void {
  const required = json.extensionsRequired ?? [];
  const unknown = required.find((name) => stopsLevel(json, name));
  if (unknown) throw new Refusal(`it needs the extension ${unknown}, which foothold cannot read; export it without`);
  if (json.extensionsUsed?.includes(DRACO) && options.dracoLoader === undefined) {
    throw new Refusal("it is compressed with Draco: pass `dracoLoader` in a browser, or use `foothold bake` on it");
  }
  json.extensionsRequired = required.filter((name) => READ.includes(name));
}

/** With two scenes, GLTFLoader forgets which node each object came from. With none, the native loader takes every node. */
function keepOneScene(json: Document): void {
  const nodes = json.nodes ?? [];
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  json.scenes = [json.scenes?.[json.scene ?? 0] ?? { nodes: [...nodes.keys()].filter((node) => !children.has(node)) }];
  json.scene = 0;
}

/** Leaves each texture with one image that a browser can decode from the file itself, or with none. */
function chooseImages({ textures = [], images = [] }: Document, warnings: Set<string>): void {
  const canDecode = "createImageBitmap" in globalThis;
  const isReadable = (source = -1): boolean =>
    source in images &&
    /^(data:)?image\/(png|jpeg|webp|avif)|^data:application/.test(images[source].uri ?? images[source].mimeType ?? "");
  for (const texture of textures) {
    const sources = [texture.source, ...Object.values(texture.extensions ?? {}).map((other) => other?.source)];
    texture.source = canDecode ? sources.find((source) => isReadable(source)) : undefined;
    delete texture.extensions;
    if (canDecode && texture.source === undefined) {
      warnings.add("Plain colours stand in for textures that are in KTX2 or in other files.");
    }
  }
}

async function readBuffer(uri: string, { readFile }: ModelOptions): Promise<ArrayBuffer> {
  if (uri.startsWith("data:")) {
    return Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (letter) => letter.charCodeAt(0)).buffer;
  }
  if (readFile === undefined) throw new Refusal(`it needs the file ${uri}: pass \`readFile\`, or export it as GLB`);
  try {
    return ownBuffer(await readFile(decodeURIComponent(uri)));
  } catch (error) {
    throw new Refusal(`it needs the file ${uri} (${(error as Error).message})`);
  }
}

function prepare(parser: GLTFParser, options: ModelOptions, warnings: Set<string>): GLTFLoaderPlugin {
  const json = parser.json as Document;
  checkExtensions(json, options);
  keepOneScene(json);
  chooseImages(json, warnings);
  // The loader's own way fetches whatever address the file names, and needs a browser even for a data URI.
  const loadBinaryChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const { uri } = json.buffers[index];
    if (uri === undefined && index > 0) throw new Error(`buffer ${index} has no data`);
    return uri === undefined ? loadBinaryChunk(index) : readBuffer(uri, options);
  };
  return {
    name: "foothold",
    // To the loader, a promise of null is a texture that failed, and null itself is "ask the next plugin".
    loadTexture: (index) => (json.textures?.[index]?.source === undefined ? Promise.resolve(null as never) : null),
  };
}

export async function readGltf(buffer: ArrayBuffer, options: ModelOptions): Promise<Model> {
  checkContainer(buffer);
  const warnings = new Set<string>();
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => prepare(parser, options, warnings));
  if (options.dracoLoader) loader.setDRACOLoader(options.dracoLoader);
  try {
    const { scene, animations, parser } = await loader.parseAsync(buffer, "");
    const { nodes = [] } = parser.json as Document;
    scene.traverse((object) => {
      const node = nodes[parser.associations.get(object)?.nodes ?? -1];
      if (node?.extensions?.KHR_node_visibility?.visible === false) object.visible = false;
    });
    return { scene, animations, parser, warnings: [...warnings] };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Draco's worker reports with a plain object.
    const cause = (error as Error).message ?? (error as { error?: string }).error;
    throw new Error(`it is damaged (${cause})`, { cause: error });
  }
}
