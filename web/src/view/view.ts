import {
  Color,
  CustomToneMapping,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Scene,
  ShaderChunk,
  Vector3,
  WebGLRenderer,
} from "three";
import type { SceneFile } from "../level/scene-file";
import { Sky } from "./sky";

const HORIZON = new Color(0.74, 0.83, 0.9);
const HAZE_DENSITY = 0.0075; // for each metre
const SHADOW_REACH = 30; // m from the player
const SUN_DISTANCE = 80; // m
const MOST_PIXELS = 4e6;
const PLAYER_ROOM = 50; // px
const UPRIGHT_WIDENING = 1.3; // of the field of view, on a screen that is taller than it is wide

// Light above a knee is eased toward white, as in the sky's shader.
ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(
  "vec3 CustomToneMapping( vec3 color ) { return color; }",
  `vec3 CustomToneMapping(vec3 color) {
    vec3 excess = max(color - 0.75, 0.0);
    return min(color, 0.75) + excess / (1.0 + 4.0 * excess);
  }`,
);

/** The renderer, with the scene file's light and the sky. A draft has half the pixels a side, and coarse shadows. */
export class View {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.1, 500);
  readonly #sun: DirectionalLight;
  readonly #towardSun: Vector3;
  readonly #toSunFrame: Quaternion;
  readonly #fromSunFrame: Quaternion;
  readonly #sky: Sky;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, file: SceneFile, draft: boolean) {
    const renderer = (this.renderer = new WebGLRenderer({ canvas, context }));
    renderer.toneMapping = CustomToneMapping;
    renderer.shadowMap.enabled = true;

    const light = file.first("sun");
    this.#towardSun = light.vector("position", 1).sub(light.vector("target")).normalize();
    this.#fromSunFrame = new Quaternion().setFromRotationMatrix(
      new Matrix4().lookAt(this.#towardSun, new Vector3(), this.camera.up),
    );
    this.#toSunFrame = this.#fromSunFrame.clone().invert();
    const sun = (this.#sun = new DirectionalLight(
      new Color().setFromVector3(light.vector("color", 1)),
      light.number("intensity", 2.5),
    ));
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(draft ? 512 : 3072);
    sun.shadow.normalBias = 3 * this.#texel();
    sun.shadow.radius = 1.5;
    Object.assign(sun.shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      top: SHADOW_REACH,
      far: 2 * SUN_DISTANCE,
    });

    const ambient = new Color().setFromVector3(file.first("world").vector("ambient", 0.5));
    const [above, below] = [new Color(0.98, 1.04, 1.16), new Color(0.8, 0.72, 0.6)].map((tint) =>
      tint.multiply(ambient),
    );
    this.#sky = new Sky(this.#towardSun);
    this.scene.add(sun, sun.target, new HemisphereLight(above, below, 1.12 * Math.PI), this.#sky.mesh);
    this.scene.fog = new FogExp2(HORIZON, HAZE_DENSITY);

    const fov = file.first("camera").number("fov", 58);
    const fit = (): void => {
      const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
      renderer.setDrawingBufferSize(
        width,
        height,
        draft ? 0.5 : Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height))),
      );
      this.camera.aspect = width / height;
      this.camera.fov = height > width ? fov * UPRIGHT_WIDENING : fov;
      this.camera.updateProjectionMatrix();
    };
    addEventListener("resize", fit);
    fit();
  }

  /** Slides the picture, so that the player in its middle shows beside or under a panel that covers the middle. */
  keepClearOf({ left, right, top, bottom }: DOMRect): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const [x, y] = [width / 2, height / 2];
    const covers = left < x + PLAYER_ROOM && right > x && top < y && bottom > y - PLAYER_ROOM;
    if (!covers) this.camera.clearViewOffset();
    else if (height > width) this.camera.setViewOffset(width, height, 0, y - bottom - PLAYER_ROOM, width, height);
    else this.camera.setViewOffset(width, height, x - left + PLAYER_ROOM, 0, width, height);
  }

  render(focus: Vector3, seconds: number): void {
    // The shadows' volume moves by whole texels, or their edges would crawl.
    const center = this.#sun.target.position.copy(focus).applyQuaternion(this.#toSunFrame);
    center.divideScalar(this.#texel()).round().multiplyScalar(this.#texel()).applyQuaternion(this.#fromSunFrame);
    this.#sun.position.copy(center).addScaledVector(this.#towardSun, SUN_DISTANCE);
    this.#sky.update(this.camera, seconds);
    this.renderer.render(this.scene, this.camera);
  }

  #texel(): number {
    return (2 * SHADOW_REACH) / this.#sun.shadow.mapSize.x;
  }
}
