import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Float32BufferAttribute,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const COATS = [0x2fb5b0, 0xf06a5a, 0xf5bd45, 0xf3ead6, 0xf0a3b4, 0x6f8fe0].map((hex) => new Color(hex));
const MATERIAL = new MeshLambertMaterial({ vertexColors: true });
const matrix = new Matrix4();

function shaded(geometry: BufferGeometry, shade: number): BufferGeometry {
  const shades = new Float32Array(3 * geometry.attributes.position.count).fill(shade);
  return geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

/** Draws a crowd in one call, as capsules with visors. */
export class Walkers {
  readonly mesh: InstancedMesh;

  constructor(count: number, radius: number, height: number) {
    const body = new CapsuleGeometry(radius, height - 2 * radius, 3, 8).translate(0, height / 2, 0);
    const visor = new BoxGeometry(1.1 * radius, 0.4 * radius, radius).translate(0, height - 1.1 * radius, radius / 2);
    this.mesh = new InstancedMesh(mergeGeometries([shaded(body, 1), shaded(visor, 0.05)]), MATERIAL, count);
    Object.assign(this.mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
    for (let i = 0; i < count; i++) this.mesh.setColorAt(i, COATS[i % COATS.length]);
  }

  place(before: Float32Array, after: Float32Array, blend: number, yaws: Float32Array): void {
    const at = (index: number): number => MathUtils.lerp(before[index], after[index], blend);
    for (let i = 0; i < this.mesh.count; i++) {
      this.mesh.setMatrixAt(i, matrix.makeRotationY(yaws[i]).setPosition(at(3 * i), at(3 * i + 1), at(3 * i + 2)));
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  remove(): void {
    this.mesh.removeFromParent().geometry.dispose();
    this.mesh.dispose();
  }
}
