// Small levels for the page to open.
import { readFileSync } from "node:fs";

export function testFile(name) {
  return readFileSync(new URL(`../../bindings/js/test/files/${name}`, import.meta.url));
}

/** A GLB of a document whose one buffer is `data`. */
export function glb(document, data) {
  const chunk = (type, bytes, filler) => {
    const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
    return [Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(type), padded];
  };
  const json = JSON.stringify({ asset: { version: "2.0" }, ...document, buffers: [{ byteLength: data.length }] });
  const body = Buffer.concat([...chunk("JSON", Buffer.from(json), " "), ...chunk("BIN\0", data, 0)]);
  return Buffer.concat([Buffer.from("glTF"), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer), body]);
}

/** A floor at a height of 3, of one colour, with a texture that only KTX2 holds. */
export function ktx2Floor(baseColorFactor) {
  const corners = Float32Array.of(-90, 3, -90, 0, 3, 90, 90, 3, -90);
  const extension = ["KHR_texture_basisu"];
  const document = {
    extensionsUsed: extension,
    extensionsRequired: extension,
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor, baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ bufferView: 1, mimeType: "image/ktx2" }],
    accessors: [{ bufferView: 0, count: 3, type: "VEC3", componentType: 5126, min: [-90, 3, -90], max: [90, 3, 90] }],
    bufferViews: [
      { buffer: 0, byteLength: 36 },
      { buffer: 0, byteOffset: 36, byteLength: 12 },
    ],
  };
  return glb(document, Buffer.concat([Buffer.from(corners.buffer), Buffer.from("«KTX 20»\r\n\x1a\n", "latin1")]));
}

/** A floor at a height of 5, whose Draco data may be cut to `length` bytes. */
export function dracoFloor(length) {
  const seed = JSON.parse(readFileSync(new URL("../../tests/fuzz/seeds/gltf/draco-sparse.gltf", import.meta.url)));
  const data = Buffer.from(seed.buffers[0].uri.split(",")[1], "base64").subarray(0, length);
  const { attributes, extensions } = seed.meshes[0].primitives[1];
  const document = {
    extensionsUsed: Object.keys(extensions),
    nodes: [{ mesh: 0, translation: [0, 5, 0] }],
    meshes: [{ primitives: [{ attributes, extensions }] }],
    accessors: [{ ...seed.accessors[0], min: [0, 0, -2], max: [4, 0, 0] }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
  };
  return glb(document, data);
}
