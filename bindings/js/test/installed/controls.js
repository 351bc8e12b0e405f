// A game with no renderer, which a test steps by hand.
import { World, init } from "foothold";
import { Controls, GameLoop, Player } from "foothold/three";
import { PerspectiveCamera } from "three";

document.body.innerHTML = '<div style="position: fixed; inset: 0"></div><input style="position: fixed; top: 0">';
await init();
const world = new World();
world.createCollider({ shape: world.createBox({ size: [99, 1, 99] }), position: [0, -0.5, 0] });
const hero = world.createCharacter({ settings: { jump: { airJumps: 1 } } });
const controls = new Controls(document.querySelector("div"), { buttons: { dash: { keys: ["KeyE"], label: "<b>" } } });
const player = new Player(hero, controls, new PerspectiveCamera());
const loop = new GameLoop(world).add(player);

globalThis.game = {
  controls,
  /** The last tick's input, and how often it jumped and dashed. */
  run(ticks) {
    const counts = { jumps: 0, dashes: 0 };
    for (let i = 0; i < ticks; i++) {
      loop.tick();
      counts.jumps += hero.happened("jumped");
      counts.dashes += controls.pressed.dash;
    }
    const { x, z } = player.input.move;
    return { move: [x, z].map((part) => Math.round(part * 100) / 100 + 0), crouch: player.input.crouch, ...counts };
  },
};
