import { ShapeUtils, Vector2, Vector3 } from "three";

/** Drops the axis that the face is most nearly square to. */
function flatten(corners: Vector3[]): Vector2[] {
  const offsets = corners.map((corner) => corner.clone().sub(corners[0]));
  const normal = new Vector3();
  for (let i = 2; i < offsets.length; i++) normal.add(offsets[i - 1].clone().cross(offsets[i]));
  const sizes = normal.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const side = Math.sign(normal.getComponent(axis));
  return offsets.map((at) => new Vector2(at.getComponent((axis + 1) % 3), side * at.getComponent((axis + 2) % 3)));
}

function isConvex(ring: Vector2[]): boolean {
  const edges = ring.map((corner, i) => ring[(i + 1) % ring.length].clone().sub(corner));
  return edges.every((edge, i) => edge.lengthSq() > 0 && edge.cross(edges[(i + 1) % edges.length]) >= 0);
}

/** Gives three corners' numbers for each triangle. A convex face is a fan, so a bent one folds as it does natively. */
export function triangulate(corners: Vector3[]): number[] {
  const ring = flatten(corners);
  if (isConvex(ring)) return ring.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  return ShapeUtils.triangulateShape(ring, []).flat();
}
