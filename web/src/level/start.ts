import type { Hit, World } from "foothold";
import { type Box3, Vector3 } from "three";

const GRID = 41; // rays a side
const FLOOR_COSINE = 0.75;
const LOW_WEIGHT = 0.6; // These count against a spot, as its share of the way to the level's rim does.
const COVER_WEIGHT = 0.3;
const CRAMPED_WEIGHT = 0.4;
const ELBOW_ROOM = 1.5; // m

/** Where feet fit on a floor that a ray has hit, or null. */
export function footing(world: World, hit: Hit | null, radius: number, height: number): Vector3 | null {
  if (hit === null || hit.normal.y < FLOOR_COSINE) return null;
  const feet = new Vector3(hit.point.x, hit.point.y + radius / 2, hit.point.z);
  return world.capsuleFits({ feet, radius, height }) ? feet : null;
}

/** A floor with room to stand. Low, central and open ones are favoured. */
export function findStart(world: World, bounds: Box3, radius: number, height: number): Vector3 {
  const size = bounds.getSize(new Vector3());
  let best: Vector3 | null = null;
  let leastCost = Infinity;
  // The second pass is for a level that is inside out.
  for (const skipBackFaces of [true, false]) {
    for (let i = 0; i < GRID * GRID; i++) {
      const [u, v] = [((i % GRID) + 0.5) / GRID, (Math.floor(i / GRID) + 0.5) / GRID];
      const origin = [bounds.min.x + u * size.x, bounds.max.y + 1, bounds.min.z + v * size.z];
      for (const [order, hit] of world.castRayAll({ origin, path: [0, -size.y - 2, 0], skipBackFaces }).entries()) {
        const upward = (hit.point.y - bounds.min.y) / (size.y + height);
        let cost = Math.hypot(u - 0.5, v - 0.5) + LOW_WEIGHT * upward + (order > 0 ? COVER_WEIGHT : 0);
        const feet = cost < leastCost ? footing(world, hit, radius, height) : null;
        if (feet === null) continue;
        if (footing(world, hit, ELBOW_ROOM, 2 * ELBOW_ROOM) === null) cost += CRAMPED_WEIGHT;
        if (cost < leastCost) [best, leastCost] = [feet, cost];
      }
    }
    if (best !== null) return best;
  }
  throw new Error("it has no floor with room to stand. Is it in metres, with +Y up?");
}
