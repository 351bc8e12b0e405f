// The playground's attractions, played tick by tick in Node with nothing drawn.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init } from "foothold";
import { Box3, PerspectiveCamera, Scene, Vector3 } from "three";
import { createServer } from "vite";

const vite = await createServer({
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
  ssr: { external: ["foothold"] },
});
const { loadAssets } = await vite.ssrLoadModule("/src/level/assets.ts");
const { playground } = await vite.ssrLoadModule("/src/level/playground.ts");
const { Game } = await vite.ssrLoadModule("/src/game/game.ts");
await vite.close();

const fetchBlob = fetch;
globalThis.fetch = async (url) =>
  url.startsWith("blob:") ? fetchBlob(url) : new Response(readFileSync(url.replace("/@fs", "")));
globalThis.self = globalThis;
globalThis.createImageBitmap = async () => ({});
await init();
const assets = await loadAssets(() => {});
const level = playground(assets);

/** The camera looks along -Z. */
function begin(from, { right = 0, forward = 0, pressed = {} } = {}) {
  const controls = {
    stick: { right, forward },
    held: {},
    pressed,
    read() {},
    takeLook: () => ({ yaw: 0, pitch: 0, zoom: 1 }),
  };
  const game = new Game(
    level,
    level.tuning,
    assets.mascot,
    { camera: new PerspectiveCamera(), scene: new Scene() },
    controls,
  );
  game.hero.teleport(from);
  return game;
}

/** The player's state after each tick. */
function walk(from, seconds, keys) {
  const game = begin(from, keys);
  const states = Array.from({ length: 60 * seconds }, () => {
    game.loop.tick();
    const { position, locomotion, onGround } = game.hero.state;
    return { ...position, locomotion, onGround };
  });
  game.dispose();
  return states;
}

function near(value, wanted, tolerance = 0.1) {
  assert.ok(Math.abs(value - wanted) < tolerance, `${value} is not near ${wanted}`);
}

test("the lift carries the player to the top of the tower", () => near(walk([0.3, 2.6, -8.3], 3).at(-1).y, 7));

test("the turntable carries the player half way round", () => near(walk([9, 0.5, 4], 4.5).at(-1).x, 6));

test("the launch pad throws the player to the planet, which holds it", () => {
  const { x, y, z, onGround } = walk([13.2, 0.6, 15.2], 4).at(-1);
  assert.ok(onGround && Math.hypot(x - 14.6, y - 12.5, z - 16.4) < 4);
});

test("the crate gives way to a push", () => {
  const { y, z } = walk([10.2, 0.1, 16.3], 1.5, { forward: 1 }).at(-1);
  assert.ok(z < 15 && y < 0.5, `${y} ${z}`);
});

test("the ladder leads into the pool", () => {
  const ways = walk([15, 0.1, 9], 4, { forward: 1 }).map((state) => state.locomotion);
  assert.ok(ways.includes("climbing") && ways.includes("swimming"));
});

test("the teal pier guards its edge, and the plain one does not", () => {
  near(walk([6, 1.1, 22.5], 2, { forward: -1 }).at(-1).y, 1, 0.3);
  assert.ok(walk([3.6, 1.1, 22.5], 1, { forward: -1 }).at(-1).y < 0.5);
});

test("the dune is solid but for its hole", () => {
  near(walk([12.6, 2, 18.45], 1).at(-1).y, 0.72);
  assert.ok(walk([12.6, 2, 20.2], 1).at(-1).y < 0.3);
});

test("the bumper knocks the player back", () => {
  const center = new Box3().setFromObject(assets.models.get("playground/bumper_collider.obj")).getCenter(new Vector3());
  const states = walk([center.x, 0.1, center.z + 1.5], 0.5, { forward: 1 });
  assert.ok(states.some((state, i) => i > 0 && state.z - states[i - 1].z > 0.1));
});

test("a fall out of the level ends at the start", () => near(walk([60, 0, 0], 3).at(-1).z, 12.4));

test("a dash covers 3.5 m", () => near(walk([0, 0, 12.4], 0.25, { pressed: { dash: true } }).at(-1).z, 8.9));

test("the companion finds its way up the tower to the player", () => {
  const game = begin([-3, 7.1, -9]);
  while (!game.companion.ready) game.loop.advance(0);
  for (let tick = 0; tick < 60 * 40; tick++) game.loop.tick();
  const { position } = game.companion.character.state;
  near(position.y, 7);
  assert.ok(new Vector3().subVectors(position, game.hero.state.position).length() < 2.6);
  game.dispose();
});
