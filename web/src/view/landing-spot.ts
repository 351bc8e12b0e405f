import { QueryKindFlags, blank } from "foothold";
import type { Avatar, Part } from "foothold/three";
import { CircleGeometry, Float32BufferAttribute, Mesh, MeshBasicMaterial, Vector3 } from "three";

const DEEPEST = 30; // m
const LIFT = 0.03; // m off the ground
const SIDES = 20;
const DISC = new CircleGeometry(0.55, SIDES);
// Dark at the centre, and clear at the rim.
DISC.setAttribute("color", new Float32BufferAttribute(4 * (SIDES + 2), 4).setW(0, 0.5));
const SHADE = new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
const SOLIDS = { kinds: QueryKindFlags.colliders };
const FRONT = new Vector3(0, 0, 1);
const [origin, path, normal] = [new Vector3(), new Vector3(), new Vector3()];

/** A shade straight under the player, by which to aim a jump. */
export class LandingSpot implements Part {
  readonly mesh = new Mesh(DISC, SHADE);
  readonly #hit = blank.hit();

  constructor(readonly avatar: Avatar) {}

  draw(): void {
    const { feet, up, character } = this.avatar;
    origin.copy(feet).addScaledVector(up, LIFT);
    const hit = character.world.castRay({ origin, path: path.copy(up).multiplyScalar(-DEEPEST) }, SOLIDS, this.#hit);
    this.mesh.visible = hit !== null;
    if (hit === null) return;
    this.mesh.position.copy(hit.point).addScaledVector(normal.copy(hit.normal), LIFT);
    this.mesh.quaternion.setFromUnitVectors(FRONT, normal);
  }
}
