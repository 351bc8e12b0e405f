// The replay of tests/bindings/replay.c. It runs in Node, in a worker and in a page.
import { World, init, math } from "foothold";

const TICKS = 1200;
const HALFWAY = 600;
const TICKS_A_TURN = 40;
const WALKERS = 12;
const SAMPLES = 17;
const LIFT_KEY = 4;

function build(world) {
  const heights = Array.from({ length: SAMPLES * SAMPLES }, (_, i) => ((i * 7) % 5) / 16);
  const ground = world.createHeightField({ heights, columns: SAMPLES, rows: SAMPLES });
  const ramp = world.createMesh({ vertices: [0, 0, 0, 3, 0, 0, 3, 1.5, 4, 0, 1.5, 4], indices: [0, 1, 2, 0, 2, 3] });
  const rock = world.createHull({ points: [-1, 0, -1, 1, 0, -1, 0, 0, 1.5, 0, 2, 0] });
  world.createCollider({ key: 1, shape: ground, position: [-8, 0, -8] });
  world.createCollider({ key: 2, shape: ramp, position: [-6, 0, 2] });
  world.createCollider({ key: 3, shape: rock, position: [3, 0, 3], settings: { scale: [1.5, 1, -1] } });
  world.createCollider({ key: LIFT_KEY, shape: world.createBox({ size: [4, 0.5, 3] }) });
  const pool = world.createBox({ size: [8, 3, 3] });
  world.createCollider({ key: 5, shape: pool, position: [0, 1, -6], settings: { trigger: true, volume: "water" } });

  return Array.from({ length: WALKERS }, (_, i) =>
    world.createCharacter({
      key: 100 + i,
      position: [i - 5.5, 1, -1],
      settings: { walk: { speed: 3 + i / 4 }, jump: { airJumps: i % 2 }, respawn: { killHeight: -4 } },
    }),
  );
}

function play(world, walkers, tick) {
  const time = tick / 60;
  world.findCollider(LIFT_KEY).move([0, 0.5 - 0.5 * math.cos(time), 0], math.quatFromEuler(0, time / 2, 0));
  walkers.forEach((walker, i) => {
    const dice = Math.imul(Math.floor(tick / TICKS_A_TURN) * WALKERS + i + 1, 2654435761);
    const heading = (dice >>> 24) / 40;
    walker.setInput({
      move: [math.sin(heading), 0, math.cos(heading)],
      jump: (dice >>> 8) % 3 === 0,
      crouch: (dice >>> 12) % 7 === 0,
      sprint: (dice >>> 16) % 4 === 0,
    });
  });
  world.step(1 / 60);
}

/** Plays it all, or from a snapshot that was taken halfway. */
export async function replay(snapshot) {
  await init();
  const world = new World();
  const walkers = build(world);
  if (snapshot) {
    world.restore(snapshot);
  } else {
    for (let tick = 0; tick < HALFWAY; tick++) play(world, walkers, tick);
    snapshot = world.save();
  }
  for (let tick = HALFWAY; tick < TICKS; tick++) play(world, walkers, tick);
  const hash = world.hash().toString(16).padStart(16, "0");
  world.dispose();
  return { hash, snapshot };
}

/** The hash after a walk from a baked level's start. */
export async function walkLevel(bytes) {
  await init();
  const world = new World();
  world.loadLevel(bytes);
  const { position, yaw } = world.findStart();
  const hero = world.createCharacter({ key: 1, position, yaw });
  for (let tick = 0; tick < 600; tick++) {
    hero.setInput({ move: [math.sin(tick / 40), 0, math.cos(tick / 40)], jump: tick % 50 === 0 });
    world.step(1 / 60);
  }
  return world.hash().toString(16).padStart(16, "0");
}
