import { Group, Loader, LoadingManager, Texture } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { decoder, encoder } from "../runtime/host.js";
import { type Model, ownBuffer } from "./model.js";

const METRES_A_UNIT = 0.01; // when the file's UnitScaleFactor is 1
const BINARY_MARK = "Kaydara FBX Binary";

class NoTextures extends Loader<Texture> {
  override load(): Texture {
    return new Texture();
  }
}

/** FBXLoader reads a text file's structure from its tabs, and not from its braces. */
function indented(buffer: ArrayBuffer): ArrayBuffer {
  if (decoder.decode(buffer.slice(0, BINARY_MARK.length)) === BINARY_MARK) return buffer;
  const apart: Record<string, string> = { "{": "{\n", "}": "\n}\n" };
  const text = decoder.decode(buffer).replace(/"[^"\n]*"|;.*|[{}]/g, (piece) => apart[piece] ?? piece);
  let depth = 0;
  const lines = text.split(/\s*\n\s*/).map((line) => {
    if (line === "}") depth = Math.max(depth - 1, 0);
    // Any other line is a comment, or carries on an array.
    if (!/^(\w+:|}$)/.test(line)) return line;
    return "\t".repeat(line.endsWith("{") ? depth++ : depth) + line;
  });
  return ownBuffer(encoder.encode(lines.join("\n")));
}

export function readFbx(buffer: ArrayBuffer): Model {
  const manager = new LoadingManager().addHandler(/./, new NoTextures());
  // FBXLoader asks the window for its size at each camera. Parsing is synchronous, so nothing else sees the stand-in.
  const lacksWindow = !("window" in globalThis);
  if (lacksWindow) Reflect.set(globalThis, "window", { innerWidth: 1, innerHeight: 1, URL });
  try {
    const file = new FBXLoader(manager).parse(indented(buffer), "");
    const scene = new Group().add(file);
    scene.scale.setScalar(METRES_A_UNIT * Number(file.userData.unitScaleFactor ?? 1));
    const warnings = new Set<string>();
    file.traverse((object) => {
      for (const material of [Reflect.get(object, "material") as object | undefined].flat()) {
        for (const [slot, value] of Object.entries(material ?? {})) {
          if (!(value instanceof Texture)) continue;
          Reflect.set(material!, slot, null);
          warnings.add("The textures of an FBX file are not read, so plain colours stand in.");
        }
      }
    });
    return { scene: new Group().add(scene), animations: file.animations, warnings: [...warnings] };
  } catch (error) {
    throw new Error(`it is damaged, or is no FBX of 2011 or later (${(error as Error).message})`, { cause: error });
  } finally {
    if (lacksWindow) Reflect.deleteProperty(globalThis, "window");
  }
}
