/** Finds the triangles that an `Object3D` draws, and where it draws them. */
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from "three";

/** A mesh, or one instance of it. */
export interface Piece {
  mesh: Mesh;
  instance: number | null;
  /** The part of the geometry that is drawn, in indices, or in vertices if it has none. */
  start: number;
  count: number;
}

export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
}

const instanceMatrix = new Matrix4();

function cornerCount(geometry: BufferGeometry): number {
  return geometry.index?.count ?? geometry.getAttribute("position").count;
}

function batchedPieces(mesh: BatchedMesh): Piece[] {
  const pieces: Piece[] = [];
  for (let instance = 0; instance < mesh.maxInstanceCount && pieces.length < mesh.instanceCount; instance++) {
    try {
      const { start, count } = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance));
      pieces.push({ mesh, instance, start, count });
    } catch {
      // Throwing is the only way in which three.js tells that an instance was deleted.
    }
  }
  return pieces;
}

function piecesOfMesh(mesh: Mesh): Piece[] {
  if (!mesh.geometry.hasAttribute("position")) return [];
  if ("isBatchedMesh" in mesh) return batchedPieces(mesh as BatchedMesh);
  const { start, count: most } = mesh.geometry.drawRange;
  const count = Math.min(most, cornerCount(mesh.geometry) - start);
  if (!("isInstancedMesh" in mesh)) return [{ mesh, instance: null, start, count }];
  return Array.from({ length: (mesh as InstancedMesh).count }, (_, instance) => ({ mesh, instance, start, count }));
}

export function findPieces(object: Object3D, wanted: (mesh: Mesh) => boolean): Piece[] {
  const meshes: Mesh[] = [];
  object.traverse((child) => {
    if ("isMesh" in child && wanted(child as Mesh)) meshes.push(child as Mesh);
  });
  return meshes.flatMap(piecesOfMesh).filter((piece) => piece.count >= 3);
}

/** As of the mesh's `matrixWorld`. */
export function worldMatrix({ mesh, instance }: Piece, out: Matrix4): Matrix4 {
  out.copy(mesh.matrixWorld);
  if (instance === null) return out;
  (mesh as InstancedMesh).getMatrixAt(instance, instanceMatrix);
  return out.multiply(instanceMatrix);
}

/** The same for pieces that have the same triangles. */
export function identity({ mesh, start, count }: Piece): string {
  const posed = (mesh as SkinnedMesh).isSkinnedMesh || mesh.morphTargetInfluences !== undefined;
  return `${posed ? mesh.uuid : mesh.geometry.uuid} ${start} ${count}`;
}

/** Only the vertices that are used, since a hull would take in the others too. */
export function readTriangles({ mesh, start, count }: Piece, bake: Matrix4 | null): Triangles {
  const indices = new Uint32Array(count - (count % 3));
  const places = new Map<number, number>();
  const vertices: number[] = [];
  const point = new Vector3();
  const vertexCount = mesh.geometry.getAttribute("position").count;
  for (let i = 0; i < indices.length; i++) {
    const vertex = mesh.geometry.index?.getX(start + i) ?? start + i;
    if (!(vertex < vertexCount)) throw new RangeError(`index ${start + i} is ${vertex}, of ${vertexCount} vertices`);
    if (!places.has(vertex)) {
      places.set(vertex, places.size);
      mesh.getVertexPosition(vertex, point);
      if (bake !== null) point.applyMatrix4(bake);
      vertices.push(point.x, point.y, point.z);
    }
    indices[i] = places.get(vertex)!;
  }
  return { vertices: new Float32Array(vertices), indices };
}
