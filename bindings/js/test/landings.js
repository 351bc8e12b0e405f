import { readFileSync } from "node:fs";
import { World } from "foothold";
import { readModel } from "foothold/model";
import { addLevel } from "foothold/three";
import "./stage.js";

export const FILES = new URL("files/", import.meta.url);

export async function worldOf(name, options, bytes = readFileSync(new URL(name, FILES))) {
  const world = new World();
  const model = await readModel(bytes, name);
  return { world, model, level: addLevel(world, model, options) };
}

/** The height at which a character that is dropped at each [x, z] ends on the ground, or null if it falls. */
export function landings(world, spots, from = 6) {
  const settings = { mover: { collideMovers: false } };
  const dropped = spots.map(([x, z]) => world.createCharacter({ position: [x, from, z], settings }));
  for (let tick = 0; tick < 90; tick++) world.step(1 / 60);
  const heights = dropped.map(({ state }) => (state.onGround ? state.position.y : null));
  for (const character of dropped) character.dispose();
  return heights;
}

export function rounded(heights) {
  return heights.map((height) => (height === null ? null : Math.round(height * 10) / 10 + 0));
}
