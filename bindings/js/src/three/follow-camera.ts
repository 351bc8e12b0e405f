import { MathUtils, Matrix4, type Object3D, Vector3 } from "three";
import { Camera } from "../camera.js";
import { blank } from "../generated/codecs.js";
import type { Camera as CameraFields } from "../generated/types.js";
import type { Options } from "../options.js";
import type { Avatar } from "./avatar.js";
import type { Controls } from "./controls.js";
import type { Part } from "./loop.js";
import { Pose } from "./pose.js";

const NEAREST_ZOOM = 1; // m
const FURTHEST_ZOOM = 40; // m

const pose = new Pose();
const basis = new Matrix4();
const [right, up, back] = [new Vector3(), new Vector3(), new Vector3()];
const moverSettings = blank.moverSettings();

/** Keeps a three.js camera behind an avatar and out of the walls. Add it to the loop after the avatar. */
export class FollowCamera implements Part {
  /** Its settings, heading and pitch, which you may change. Its `up` is kept to the avatar's. */
  readonly rig: Camera;
  /** m. With the camera nearer than this, the avatar is hidden. At 0, its `visible` is left alone. */
  hideWithin = 0.6;
  #cuts = 0;

  /** For first person, pass `defaults.firstPersonCamera()` as the options. */
  constructor(
    readonly camera: Object3D,
    public avatar: Avatar,
    public controls: Controls | null = null,
    options: Options<CameraFields> = {},
  ) {
    this.rig = new Camera({ heading: avatar.character.state.facing, ...options });
    this.draw(1, 0);
  }

  draw(_blend: number, frameTime: number): void {
    const { rig, avatar } = this;
    const { settings } = rig;
    settings.up.x = avatar.up.x;
    settings.up.y = avatar.up.y;
    settings.up.z = avatar.up.z;
    if (this.controls !== null) {
      const { yaw, pitch, zoom } = this.controls.takeLook(frameTime);
      rig.turn(yaw, pitch);
      if (zoom !== 1 && settings.distance > 0) {
        settings.distance = MathUtils.clamp(settings.distance * zoom, NEAREST_ZOOM, FURTHEST_ZOOM);
      }
    }
    rig.following &&= this.#cuts === avatar.cuts;
    this.#cuts = avatar.cuts;

    // The pivot sinks with a crouch, or it would be in the ceiling of a crawl space.
    const standing = settings.height;
    settings.height *= Math.min(1, avatar.height / avatar.character.mover.getSettings(moverSettings).height);
    try {
      rig.update(avatar.character.world, avatar.feet, frameTime);
    } finally {
      settings.height = standing;
    }

    const { view } = rig;
    pose.position.copy(view.position);
    basis.makeBasis(right.copy(view.right), up.copy(view.up), back.copy(view.forward).negate());
    pose.rotation.setFromRotationMatrix(basis);
    pose.place(this.camera);
    if (this.hideWithin > 0) avatar.object.visible = view.distance >= this.hideWithin;
  }
}
