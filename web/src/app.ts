/** Joins the page to the game. */
import { init } from "foothold";
import { Controls } from "foothold/three";
import { Game } from "./game/game";
import { EXTRA_BUTTONS } from "./game/moves";
import { loadAssets } from "./level/assets";
import type { Level } from "./level/level";
import { readOwnLevel } from "./level/own-level";
import { playground } from "./level/playground";
import { byId, causeOf, say } from "./page/dom";
import { listenForFiles } from "./page/files";
import { showFigures } from "./page/readout";
import { createPanel } from "./tuning/panel";
import { presets } from "./tuning/presets";
import { View } from "./view/view";

export async function start(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, draft: boolean): Promise<void> {
  const progress = byId<HTMLProgressElement>("progress");
  const [assets] = await Promise.all([loadAssets((share) => (progress.value = share)), init()]);
  const home = playground(assets);
  const view = new View(canvas, context, assets.scene, draft);
  const controls = new Controls(canvas, { buttons: EXTRA_BUTTONS });
  const colliders = byId<HTMLInputElement>("colliders");
  const crowd = byId<HTMLInputElement>("crowd");
  let game = new Game(home, home.tuning, assets.mascot, view, controls);

  function applySwitches(): void {
    game.lines.visible = colliders.checked;
    game.setCrowd(crowd.checked);
  }

  /** If the level is refused, this throws and the old one plays on. */
  function play(level: Level): void {
    const next = new Game(level, game.tuning, assets.mascot, view, controls);
    game.dispose();
    if (game.level !== level) game.level.dispose?.();
    game = next;
    byId("home").hidden = level === home;
    applySwitches();
  }

  function restart(): void {
    try {
      play(game.level);
    } catch (error) {
      say(`Cannot restart: ${causeOf(error)}`, "error");
    }
  }

  async function open(file: File): Promise<void> {
    say(`Reading ${file.name}…`);
    try {
      play(await readOwnLevel(file));
      say(`You are in ${file.name}. It stays on your device.`);
    } catch (error) {
      say(`Cannot walk ${file.name}: ${causeOf(error)}`, "error");
    }
  }

  createPanel(presets(home.tuning), (tuning) => game.tune(tuning));
  listenForFiles((file) => void open(file));
  colliders.onchange = crowd.onchange = applySwitches;
  byId("home").onclick = () => play(home);
  byId("restart").onclick = restart;
  // A control that kept the focus after a click would take the keys from the game.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLElement && !target.matches("textarea, [type=number]")) target.blur();
  });
  applySwitches();

  view.renderer.setAnimationLoop((time) => {
    game.loop.frame(time);
    view.render(game.avatar.feet, time / 1000);
    showFigures(game);
    if (game.moves.takeRestart()) restart();
  });
  byId("loading").hidden = true;
}
