/** Recovers a file's nodes from the objects that a loader made of them. */
import type { Mesh, Object3D } from "three";
import type { ModelNode } from "../names.js";
import { isSurface, traverseSurfaces } from "./solid-meshes.js";

/** What `readModel` or a `GLTFLoader` gives. */
export interface LoadedModel {
  scene: Object3D;
  parser?: { json: unknown; associations: { get(object: Object3D): { nodes?: number } | undefined } } | undefined;
}

export interface FileNode extends ModelNode {
  /** GLTFLoader makes one for each of a node's materials. */
  meshes: Mesh[];
}

interface Document {
  nodes: { name?: string; mesh?: number }[];
  meshes: { name?: string }[];
}

/** Loaders take the dots out of a name and make it unique, and keep the file's spelling in `userData`. */
function spelling({ name, userData }: Object3D): string {
  return [userData.originalName, userData.name].find((kept): kept is string => typeof kept === "string") ?? name;
}

/** The native loader numbers a glTF file's nodes breadth first, and keys follow that order. */
function breadthFirst(nodes: FileNode[]): FileNode[] {
  const depths: number[] = [];
  for (const { parent } of nodes) depths.push(parent === undefined ? 0 : depths[parent] + 1);
  const order = [...nodes.keys()].sort((one, other) => depths[one] - depths[other]);
  const places = new Map<number | undefined, number>(order.map((node, place) => [node, place]));
  return order.map((node) => ({ ...nodes[node], parent: places.get(nodes[node].parent) }));
}

/** Parents come first. */
export function nodesOf({ scene, parser }: LoadedModel): FileNode[] {
  const json = parser?.json as Document;
  const nodes: FileNode[] = [];
  const owners = new Map<Object3D | null, { index: number; takesParts: boolean }>();
  traverseSurfaces(scene, (object) => {
    const above = owners.get(object.parent);
    const inFile = parser?.associations.get(object)?.nodes;
    if (inFile !== undefined) {
      const { name = "", mesh } = json.nodes[inFile];
      const meshName = mesh === undefined ? undefined : (json.meshes[mesh].name ?? "");
      owners.set(object, { index: nodes.length, takesParts: mesh !== undefined });
      nodes.push({ name, meshName, parent: above?.index, meshes: [] });
    } else if (above?.takesParts) {
      owners.set(object, above);
    } else {
      // A glTF scene's name is no node's.
      const name = object === scene && parser ? "" : spelling(object);
      const meshName = isSurface(object) ? object.geometry.name : undefined;
      owners.set(object, { index: nodes.length, takesParts: false });
      nodes.push({ name, meshName, parent: above?.index, meshes: [] });
    }
    if (isSurface(object)) nodes[owners.get(object)!.index].meshes.push(object);
  });
  return parser ? breadthFirst(nodes) : nodes;
}
