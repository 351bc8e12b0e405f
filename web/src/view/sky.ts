/** The native window's sky, from its own shaders. */
import {
  BufferGeometry,
  DataTexture,
  Float32BufferAttribute,
  GLSL3,
  LinearFilter,
  MathUtils,
  Mesh,
  type PerspectiveCamera,
  RawShaderMaterial,
  RedFormat,
  RepeatWrapping,
  Vector3,
} from "three";
import common from "../../../src/tool/view/render/shaders/common.glsl?raw";
import fragment from "../../../src/tool/view/render/shaders/sky.frag?raw";
import vertex from "../../../src/tool/view/render/shaders/sky.vert?raw";

const CLOUD_PIXELS = 256;
const CLOUD_OCTAVES = [4, 8, 16, 32, 64]; // cells across the texture
const DRIFT_PERIOD = 600; // s for the clouds to move by one tile
const PREAMBLE = common.replace(/^#version.*/, "precision highp float;");

/** Gradient noise that tiles. The noise in three.js repeats only every 256 cells. */
function tilingNoise(cells: number): (x: number, y: number) => number {
  const angles = Array.from({ length: cells * cells }, (_, i) => 2 * Math.PI * MathUtils.seededRandom(i + 997 * cells));
  const [across, down] = [angles.map(Math.cos), angles.map(Math.sin)];
  return (x, y) => {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const slope = (column: number, row: number): number => {
      const corner = (row % cells) * cells + (column % cells);
      return across[corner] * (x - column) + down[corner] * (y - row);
    };
    const along = (row: number): number =>
      MathUtils.lerp(slope(left, row), slope(left + 1, row), MathUtils.smootherstep(x, left, left + 1));
    return MathUtils.lerp(along(top), along(top + 1), MathUtils.smootherstep(y, top, top + 1));
  };
}

function createClouds(): DataTexture {
  const density = new Float32Array(CLOUD_PIXELS ** 2).fill(0.5);
  for (const cells of CLOUD_OCTAVES) {
    const [noise, scale] = [tilingNoise(cells), cells / CLOUD_PIXELS];
    for (let i = 0; i < density.length; i++) {
      density[i] +=
        (0.55 * CLOUD_OCTAVES[0] * noise((i % CLOUD_PIXELS) * scale, Math.floor(i / CLOUD_PIXELS) * scale)) / cells;
    }
  }
  const pixels = Uint8Array.from(density, (value) => 255 * MathUtils.clamp(value, 0, 1));
  const texture = new DataTexture(pixels, CLOUD_PIXELS, CLOUD_PIXELS, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export class Sky {
  readonly mesh: Mesh;
  readonly #uniforms = {
    forward: { value: new Vector3() },
    right: { value: new Vector3() },
    up: { value: new Vector3() },
    drift: { value: 0 },
  };

  constructor(towardSun: Vector3) {
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: PREAMBLE + vertex,
      fragmentShader: PREAMBLE + fragment,
      uniforms: { ...this.#uniforms, sun_direction: { value: towardSun }, clouds: { value: createClouds() } },
      depthWrite: false,
    });
    this.mesh = new Mesh(new BufferGeometry().setAttribute("position", new Float32BufferAttribute(9, 3)), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
  }

  update({ quaternion, fov, aspect, view }: PerspectiveCamera, seconds: number): void {
    const { forward, right, up, drift } = this.#uniforms;
    const halfHeight = Math.tan(MathUtils.degToRad(fov / 2));
    forward.value.set(0, 0, -1).applyQuaternion(quaternion);
    right.value.set(halfHeight * aspect, 0, 0).applyQuaternion(quaternion);
    up.value.set(0, halfHeight, 0).applyQuaternion(quaternion);
    if (view?.enabled) {
      forward.value.addScaledVector(right.value, (2 * view.offsetX) / view.width);
      forward.value.addScaledVector(up.value, (-2 * view.offsetY) / view.height);
    }
    drift.value = (seconds / DRIFT_PERIOD) % 1;
  }
}
