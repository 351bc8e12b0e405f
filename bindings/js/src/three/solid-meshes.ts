/** Tells which objects of a scene are surfaces. three.js also builds its lines, billboards and helpers from meshes. */
import { type InstancedBufferGeometry, type LOD, Material, type Mesh, type Object3D } from "three";

/** The flags of three.js's classes that show something other than a surface. */
const NO_SURFACE = [
  "isLineSegments2",
  "isWireframe",
  "isSprite",
  "isImpostor",
  "isLensflare",
  "isLensflareMesh",
  "isGaussianSplat",
  "isShadowMesh",
  "isSky",
  "isSkyMesh",
  "isViewHelper",
  "isTransformControlsRoot",
];
/** These stretch a mesh into a line or a dot, or turn it to the camera. */
const NO_SURFACE_MATERIAL = ["isLineMaterial", "isLine2NodeMaterial", "isSpriteMaterial", "isSpriteNodeMaterial"];
/** These helpers have no `type` of their own. */
const UNTYPED_HELPERS = ["CSMHelper", "CCDIKHelper"];

function hasFlag(thing: object, flags: string[]): boolean {
  return flags.some((flag) => Reflect.get(thing, flag) === true);
}

function isHelper(object: Object3D): boolean {
  return object.type.includes("Helper") || UNTYPED_HELPERS.includes(object.constructor.name);
}

function materialsOf(mesh: Mesh): Material[] {
  return [mesh.material].flat().filter(Boolean);
}

/** Calls `visit` in the order of `traverse`. It leaves out helpers and their like, and an LOD's coarser levels. */
export function traverseSurfaces(object: Object3D, visit: (object: Object3D) => void): void {
  if (isHelper(object) || hasFlag(object, NO_SURFACE)) return;
  visit(object);
  const coarser = "isLOD" in object ? (object as LOD).levels.slice(1) : [];
  for (const child of object.children) {
    if (!coarser.some((level) => level.object === child)) traverseSurfaces(child, visit);
  }
}

export function isSurface(object: Object3D): object is Mesh {
  return (
    hasFlag(object, ["isMesh"]) &&
    !materialsOf(object as Mesh).some((material) => hasFlag(material, NO_SURFACE_MATERIAL))
  );
}

function hasOwnShader(material: Material): boolean {
  return (
    hasFlag(material, ["isShaderMaterial"]) ||
    material.onBeforeCompile !== Material.prototype.onBeforeCompile ||
    ["positionNode", "vertexNode"].some((node) => Reflect.get(material, node))
  );
}

/** three.js's own materials draw every instance of such a geometry at the mesh. Any other may draw them anywhere. */
export function isPlacedByShader(mesh: Mesh): boolean {
  return (
    (mesh.geometry as InstancedBufferGeometry).isInstancedBufferGeometry === true &&
    !("isInstancedMesh" in mesh) &&
    materialsOf(mesh).some(hasOwnShader)
  );
}
