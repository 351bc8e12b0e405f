import type { Game } from "../game/game";
import { inWords } from "../tuning/settings";
import { byId } from "./dom";

const readout = byId("readout");
const cost = byId("cost");

export function showFigures({ level, hero, crowd, stepTimer }: Game): void {
  const { position, velocity, animation } = hero.state;
  const speed = Math.hypot(velocity.x, velocity.z).toFixed(1);
  readout.textContent = `${level.name} · ${inWords(animation)} · ${speed} m/s`;
  Object.assign(readout.dataset, position, { animation, speed });
  cost.hidden = crowd === null;
  if (crowd === null) return;
  const time = stepTimer.mean === null ? "timing a step…" : `${stepTimer.mean.toFixed(2)} ms a step`;
  cost.textContent = `${crowd.size.toLocaleString("en")} walkers · ${time}`;
}
