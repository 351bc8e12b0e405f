/** Joins the page to the game. */
import { init } from "foothold";
import { Controls } from "foothold/three";
import { Game } from "./game/game";
import { EXTRA_BUTTONS } from "./game/moves";
import { loadAssets } from "./level/assets";
import type { Level } from "./level/level";
import { mainFile, readOwnLevel } from "./level/own-level";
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
  const names = byId<HTMLInputElement>("names");
  let own = { files: [] as File[], colliderNames: names.checked };
  let turns = 0;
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

  /** Of files that are opened in turn, the last one is played, whichever is read first. */
  async function open(files: File[]): Promise<void> {
    const turn = ++turns;
    const { name } = mainFile(files);
    say(`Reading ${name}…`);
    try {
      const level = await readOwnLevel(files, names.checked);
      if (turn !== turns) return;
      play(level);
      own = { files, colliderNames: names.checked };
      names.parentElement!.hidden = !level.hasColliderNames;
      const hint = level.hasColliderNames && !names.checked ? "Turn on Names to use its collider names." : "";
      say([`You are in ${name}. It stays on your device.`, ...level.warnings, hint].join(" "));
    } catch (error) {
      if (turn !== turns) return;
      names.checked = own.colliderNames;
      say(`Cannot walk ${name}: ${causeOf(error).replace(`${name}: `, () => "")}`, "error");
    }
  }

  function goHome(): void {
    turns++;
    names.parentElement!.hidden = true;
    play(home);
  }

  createPanel(presets(home.tuning), (tuning) => game.tune(tuning));
  listenForFiles((files) => void open(files));
  names.onchange = () => void open(own.files);
  const observer = new ResizeObserver(() => view.keepClearOf(byId("panel").getBoundingClientRect()));
  for (const element of [canvas, byId("panel"), byId("message")]) observer.observe(element);
  colliders.onchange = crowd.onchange = applySwitches;
  byId("home").onclick = goHome;
  byId("restart").onclick = restart;
  // A control that kept the focus after a click would take the keys from the game.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLElement && !target.matches("textarea, [type=text]")) target.blur();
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
