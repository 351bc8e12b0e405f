/** Finds the triangles that a mesh draws, and where it draws them. */
import {
  type BatchedMesh,
  type InstancedBufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from "three";
import { FootholdError } from "../error.js";
import { isPlacedByShader } from "./solid-meshes.js";

/** A part of a geometry, in indices, or in vertices if it has none. */
interface Range {
  start: number;
  count: number;
}

/** A mesh, or one instance of it. */
export interface Piece {
  mesh: Mesh;
  instance: number | null;
  ranges: Range[];
}

export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
}

const instanceMatrix = new Matrix4();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/** As in three.js's renderer, groups count only under an array of materials, and each is cut to the draw range. */
function drawnRanges({ geometry, material }: Mesh): Range[] {
  const { drawRange } = geometry;
  const corners = geometry.index?.count ?? geometry.getAttribute("position").count;
  const groups = Array.isArray(material)
    ? geometry.groups.filter(({ materialIndex = 0 }) => material[materialIndex])
    : [drawRange];
  return groups.flatMap((group) => {
    const start = Math.max(group.start, drawRange.start, 0);
    const count = Math.min(group.start + group.count, drawRange.start + drawRange.count, corners) - start;
    return count >= 3 ? { start, count } : [];
  });
}

function batchedPieces(mesh: BatchedMesh): Piece[] {
  const pieces: Piece[] = [];
  for (let instance = 0; instance < mesh.maxInstanceCount && pieces.length < mesh.instanceCount; instance++) {
    try {
      const { start, count } = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance));
      pieces.push({ mesh, instance, ranges: [{ start, count }] });
    } catch {
      // Throwing is the only way in which three.js tells that an instance was deleted.
    }
  }
  return pieces.filter(({ ranges }) => ranges[0].count >= 3);
}

/** As of the mesh's `matrixWorld`. */
export function worldMatrix({ mesh, instance }: Piece, out: Matrix4): Matrix4 {
  out.copy(mesh.matrixWorld);
  if (instance === null) return out;
  (mesh as InstancedMesh).getMatrixAt(instance, instanceMatrix);
  return out.multiply(instanceMatrix);
}

/** Instances are commonly hidden by a scale of zero. */
function hasArea(piece: Piece): boolean {
  const transform = worldMatrix(piece, new Matrix4());
  return axes.filter((axis, i) => axis.setFromMatrixColumn(transform, i).lengthSq() !== 0).length >= 2;
}

export function piecesOf(mesh: Mesh): Piece[] {
  if (!mesh.geometry.hasAttribute("position")) return [];
  if ("isBatchedMesh" in mesh) return batchedPieces(mesh as BatchedMesh).filter(hasArea);
  const ranges = drawnRanges(mesh);
  if (ranges.length === 0) return [];
  if ("isInstancedMesh" in mesh) {
    return Array.from({ length: mesh.count }, (_, instance) => ({ mesh, instance, ranges })).filter(hasArea);
  }
  if ((mesh.geometry as InstancedBufferGeometry).instanceCount === 0) return [];
  if (isPlacedByShader(mesh)) {
    throw new Error(
      "only its shader knows where its InstancedBufferGeometry is drawn. " +
        "Leave it out with `filter`, or make it an InstancedMesh",
    );
  }
  return [{ mesh, instance: null, ranges }].filter(hasArea);
}

/** The same for pieces that have the same triangles. */
export function identity({ mesh, ranges }: Piece): string {
  const posed = (mesh as SkinnedMesh).isSkinnedMesh || mesh.morphTargetInfluences !== undefined;
  return `${posed ? mesh.uuid : mesh.geometry.uuid} ${JSON.stringify(ranges)}`;
}

/** Only the vertices that are used, since a hull would take in the others too. */
export function readTriangles({ mesh, ranges }: Piece, bake: Matrix4 | null): Triangles {
  const places = new Map<number, number>();
  const vertices: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  const vertexCount = mesh.geometry.getAttribute("position").count;
  for (const { start, count } of ranges) {
    for (let i = start; i < start + count - (count % 3); i++) {
      const vertex = mesh.geometry.index?.getX(i) ?? i;
      if (!(vertex < vertexCount)) throw new RangeError(`index ${i} is ${vertex}, of ${vertexCount} vertices`);
      if (!places.has(vertex)) {
        places.set(vertex, places.size);
        mesh.getVertexPosition(vertex, point);
        if (bake !== null) point.applyMatrix4(bake);
        vertices.push(point.x, point.y, point.z);
      }
      indices.push(places.get(vertex)!);
    }
  }
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}

/** Names the mesh in whatever `work` throws. */
export function about<T>({ name }: { name: string }, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = error instanceof FootholdError ? error.code : "invalid";
    throw new FootholdError(code, `the mesh "${name}": ${(error as Error).message}`);
  }
}
