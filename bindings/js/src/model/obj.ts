/** Reads the faces of an OBJ file. three.js's OBJLoader fills in concave ones, and loses all those beside a line. */
import { BufferGeometry, DoubleSide, Float32BufferAttribute, Group, Mesh, MeshStandardMaterial, Vector3 } from "three";
import { MAX_EXTENT } from "../generated/constants.js";
import { TextDecoder } from "../runtime/host.js";
import type { Model } from "./model.js";
import { triangulate } from "./polygon.js";

const MOST_CORNERS = 10000; // of one face
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const CORNER = /^[-+]?\d+(\/[-+]?\d*){0,2}$/;
const ENCODINGS: Record<number, string> = { 0xff: "utf-16le", 0xfe: "utf-16be" }; // by a file's first byte

/** Each `o` is an object. In a file that has none, each `g` is. */
class Reader {
  readonly positions: number[] = [];
  /** Each has three vertices' numbers for each triangle. */
  readonly objects: { name: string; corners: number[] }[] = [];
  readonly #groups = new Map<string, number[]>();
  #hasObjects = false;
  #name = "";
  #corners: number[] | undefined;

  read(line: string): void {
    const [word, ...values] = line.split("#")[0].trim().split(/\s+/);
    const statement = word.toLowerCase();
    if (statement === "v") this.#readVertex(values);
    else if (statement === "f") this.#readFace(values);
    else if (statement === "o" || (statement === "g" && !this.#hasObjects)) {
      this.#hasObjects = statement === "o";
      this.#name = line.trim().slice(1).trim();
      this.#corners = this.#hasObjects ? undefined : this.#groups.get(this.#name);
    } else if (word !== "" && !/^[a-z](?!\d)[^-+.,;/]*$/.test(statement)) {
      // Leaving out a vertex would give every later one the wrong number.
      throw new Error(`"${word.slice(0, 60)}" is not a statement of OBJ`);
    }
  }

  #readVertex(values: string[]): void {
    if (values.length < 3 || values.length === 5 || !values.every((value) => NUMBER.test(value))) {
      const given = values.join(" ").slice(0, 60);
      throw new Error(
        `a vertex must be three numbers, not "${given}"${/\d,\d/.test(given) ? "; write 0.5 for 0,5" : ""}`,
      );
    }
    for (const value of values.slice(0, 3).map(Number)) {
      if (Math.abs(value) > MAX_EXTENT) throw new Error(`${value} is over the limit of ${MAX_EXTENT} m`);
      this.positions.push(value);
    }
  }

  #readCorner(value: string): number {
    if (!CORNER.test(value)) throw new Error(`a corner must be v, v/vt, v//vn or v/vt/vn, not "${value.slice(0, 60)}"`);
    const [number, count] = [parseInt(value), this.positions.length / 3];
    const vertex = number < 0 ? number + count : number - 1;
    if (vertex >= 0 && vertex < count) return vertex;
    throw new Error(`there is no vertex ${number}; the lines above give ${count}, numbered from 1`);
  }

  #readFace(values: string[]): void {
    if (values.length > MOST_CORNERS) throw new Error(`the face has over ${MOST_CORNERS} corners; triangulate it`);
    const face = values.map((value) => this.#readCorner(value));
    if (face.length < 3) return;
    if (this.#corners === undefined) {
      this.#groups.set(this.#name, (this.#corners = []));
      this.objects.push({ name: this.#name, corners: this.#corners });
    }
    const at = (vertex: number): Vector3 => new Vector3().fromArray(this.positions, 3 * vertex);
    this.#corners.push(...(face.length === 3 ? face : triangulate(face.map(at)).map((corner) => face[corner])));
  }
}

function geometryOf(corners: number[], positions: number[]): BufferGeometry {
  const places = new Map<number, number>();
  for (const vertex of corners) if (!places.has(vertex)) places.set(vertex, places.size);
  const used = [...places.keys()].flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3));
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(used, 3))
    .setIndex(corners.map((vertex) => places.get(vertex)!));
}

export function readObj(buffer: ArrayBuffer): Model {
  const bytes = new Uint8Array(buffer);
  const lines = new TextDecoder(ENCODINGS[bytes[0]]).decode(bytes).split(/\r\n?|\n/);
  // Some exporters end a file with NUL bytes, and DOS ended one with Ctrl-Z.
  // eslint-disable-next-line no-control-regex
  lines.push(lines.pop()!.replace(/[\0\x1a]/g, ""));
  const reader = new Reader();
  for (let i = 0; i < lines.length; i++) {
    let line = lines[i];
    while (lines[i]?.endsWith("\\") && !lines[i].includes("#")) line = `${line.slice(0, -1)} ${lines[++i] ?? ""}`;
    try {
      reader.read(line);
    } catch (error) {
      throw new Error(`line ${i + 1}: ${(error as Error).message}`, { cause: error });
    }
  }
  const material = new MeshStandardMaterial({ flatShading: true, side: DoubleSide });
  const scene = new Group();
  for (const { name, corners } of reader.objects) {
    scene.add(Object.assign(new Mesh(geometryOf(corners, reader.positions), material), { name }));
  }
  return { scene, animations: [], warnings: [] };
}
