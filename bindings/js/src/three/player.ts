import { type Object3D, Vector3 } from "three";
import { relativeMove } from "../camera.js";
import type { Character } from "../character.js";
import { defaults } from "../generated/codecs.js";
import type { CharacterInput } from "../generated/types.js";
import { quatRotate } from "../math.js";
import type { Controls } from "./controls.js";
import type { Part } from "./loop.js";

const Y_AXIS = new Vector3(0, 1, 0);
const STEEP_SINE = 0.95; // of the pitch from which a camera counts as looking straight down or up
const forward = new Vector3();
const up = new Vector3();
const move = new Vector3();

/** Sets `forward` to the way that is "up the screen" along the ground. `view` is a camera, or has one inside it. */
function findForward(view: Object3D): void {
  const camera = view.getObjectByProperty("isCamera", true) ?? view;
  camera.updateWorldMatrix(true, false);
  forward.setFromMatrixColumn(camera.matrixWorld, 2).normalize().negate();
  if (Math.abs(forward.dot(up)) > STEEP_SINE) forward.setFromMatrixColumn(camera.matrixWorld, 0).cross(up).negate();
}

/** Turns the controls into a character's input, relative to a camera. A button sets the input of the same name. */
export class Player implements Part {
  /** What it sends each tick. Fields that the controls do not set, such as `fly` and `facing`, are yours. */
  readonly input: CharacterInput = defaults.characterInput();
  /** Called each tick, when the controls have been read and before `input` is sent. */
  onInput: ((input: CharacterInput, dt: number) => void) | null = null;

  constructor(
    public character: Character,
    readonly controls: Controls,
    /** A camera, or a group that holds one. */
    public camera: Object3D,
  ) {}

  beforeTick(dt: number): void {
    this.character.setInput(this.read(dt));
  }

  /** Brings `input` up to date for one tick, and gives it. A `NetClient` takes this in place of a `GameLoop`. */
  read(dt: number): CharacterInput {
    const { input, controls } = this;
    const { rotation, locomotion } = this.character.state;
    controls.read();
    const flags = input as unknown as Record<string, unknown>;
    for (const name in controls.held) if (typeof flags[name] === "boolean") flags[name] = controls.held[name];

    quatRotate(rotation, Y_AXIS, up);
    findForward(this.camera);
    relativeMove(forward, up, controls.stick, move);
    if (locomotion === "flying" || locomotion === "swimming") {
      move.addScaledVector(up, Number(input.jump) - Number(input.crouch));
    }
    input.move.x = move.x;
    input.move.y = move.y;
    input.move.z = move.z;
    this.onInput?.(input, dt);
    return input;
  }
}
