/** The kinds of ground that the C benchmark has. Faces are anticlockwise from outside, since Jolt's have one side. */
import { World } from "foothold";
import { BoxGeometry, type BufferGeometry, MathUtils, PlaneGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Level } from "./contender.js";

const WALL_HEIGHT = 12;
const SPAWN_GAP = 0.1; // m above the ground

function field(cells: number, cellSize: number, hills: number, noise: number): BufferGeometry[] {
  const width = cells * cellSize;
  const ground = new PlaneGeometry(width, width, cells, cells).rotateX(-Math.PI / 2);
  const points = ground.getAttribute("position");
  for (let i = 0; i < points.count; i++) {
    const hill = hills * Math.sin(points.getX(i) * 0.35) * Math.cos(points.getZ(i) * 0.27);
    points.setY(i, hill + noise * MathUtils.seededRandom());
  }
  const wall = (side: number): BufferGeometry =>
    new PlaneGeometry(width, 2 * WALL_HEIGHT).translate(0, 0, 0.1 - width / 2).rotateY((side * Math.PI) / 2);
  return [ground, ...[0, 1, 2, 3].map(wall)];
}

function courtyard(): BufferGeometry[] {
  const parts = field(20, 3, 0, 0);
  for (let i = 0; i < 36; i++) {
    const row = Math.floor(i / 6);
    const [x, z] = [(i % 6) * 10 - 25, row * 10 - 26];
    for (let stair = 0; stair < 8 && i % 2 === row % 2; stair++) {
      parts.push(new BoxGeometry(6 - 0.6 * stair, 0.18, 4).translate(x, 0.18 * (stair + 0.5), z));
    }
    parts.push(new BoxGeometry(1 + (i % 4), 4, 1).translate(x, 2, z + 4.5));
  }
  return parts;
}

function finish(name: string, parts: BufferGeometry[], walkers: number): Level {
  const geometry = mergeGeometries(parts);
  const vertices = new Float32Array(geometry.getAttribute("position").array);
  const indices = new Uint32Array(geometry.index!.array);
  const world = new World();
  const shape = world.createMesh({ vertices, indices });
  world.createCollider({ shape });
  const reach = shape.getInfo().upper.x - 1;
  const spawns = Array.from({ length: walkers }, () => {
    const [x, z] = [0, 0].map(() => reach * (2 * MathUtils.seededRandom() - 1));
    const { distance } = world.castCapsule({ feet: [x, WALL_HEIGHT, z] }, [0, -2 * WALL_HEIGHT, 0])!;
    return [x, WALL_HEIGHT - distance + SPAWN_GAP, z];
  });
  world.dispose();
  return { name, vertices, indices, spawns: new Float64Array(spawns.flat()) };
}

export function makeLevels(walkers: number): Level[] {
  MathUtils.seededRandom(1);
  return [
    finish("Hills", field(80, 1, 1, 0), walkers),
    finish("Courtyard", courtyard(), walkers),
    finish("Cobbles", field(160, 0.1, 0, 0.06), walkers),
  ];
}
