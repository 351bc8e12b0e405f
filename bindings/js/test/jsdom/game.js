import { World, init } from "foothold";
import { Controls } from "foothold/three";

/** `throughFile` gives bytes back as Node's `readFile` would. */
export async function play(throughFile) {
  await init();
  const world = new World();
  world.createCollider({ shape: world.createBox() });
  const hero = world.createCharacter();
  hero.setField("walk.speed", 2);
  const [hash, snapshot] = [world.hash(), throughFile(world.save())];
  world.step(1 / 60);
  world.restore(snapshot);
  const controls = new Controls(document.querySelector("canvas"));
  window.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW" }));
  controls.read();
  return {
    speed: hero.getSettings().walk.speed,
    stick: controls.stick.forward,
    colliders: new World().loadLevel(throughFile(world.saveLevel())).colliders.length,
    restored: world.hash() === hash,
  };
}
