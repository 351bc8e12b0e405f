import { Color, DoubleSide, Mesh, MeshLambertMaterial, MeshStandardMaterial, type Object3D } from "three";

// Surfaces are drawn a little deeper than they are, or they would hide the lines of their own colliders.
const SURFACE = { side: DoubleSide, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

export const WATER = new MeshLambertMaterial({ color: new Color(0.03, 0.36, 0.55), transparent: true, opacity: 0.55 });

/** For a level with no colours: green floors and tan walls, in a chequer of metres. */
export const GRIDDED = new MeshLambertMaterial({ ...SURFACE, flatShading: true });
GRIDDED.onBeforeCompile = (shader) => {
  shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
    "#include <begin_vertex>",
    "$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;",
  );
  shader.fragmentShader = `varying vec3 place;\n${shader.fragmentShader}`.replace(
    "#include <color_fragment>",
    `vec3 across = abs(normalize(cross(dFdx(place), dFdy(place))));
    vec2 cell = floor(across.y > 0.64 ? place.xz : across.x > 1.01 * across.z ? place.zy : place.xy);
    diffuseColor.rgb = across.y > 0.64 ? vec3(0.34, 0.52, 0.27) : vec3(0.68, 0.55, 0.42);
    diffuseColor.rgb *= 0.88 + 0.12 * mod(cell.x + cell.y, 2.0);`,
  );
};

export function meshesOf(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((child) => child instanceof Mesh && meshes.push(child as Mesh));
  return meshes;
}

/** Lights a glTF model as the native window does. Metal would be black, with nothing to reflect. */
export function makeMatte(model: Object3D): void {
  for (const mesh of meshesOf(model)) {
    mesh.castShadow = mesh.receiveShadow = true;
    // A skinned mesh's bounds are those of one pose.
    mesh.frustumCulled = !("isSkinnedMesh" in mesh);
    if (!(mesh.material instanceof MeshStandardMaterial)) continue;
    const { color, map, vertexColors, flatShading, transparent, opacity, alphaTest } = mesh.material;
    mesh.material = new MeshLambertMaterial({
      color,
      map,
      vertexColors,
      flatShading,
      transparent,
      opacity,
      alphaTest,
      ...SURFACE,
    });
  }
}

export function disposeMeshes(model: Object3D): void {
  for (const { geometry, material } of meshesOf(model)) {
    geometry.dispose();
    if (material instanceof MeshLambertMaterial && material !== GRIDDED && material !== WATER) {
      material.map?.dispose();
      material.dispose();
    }
  }
}
