/** Races random walkers. They turn every 0.2 to 2 s, idle a sixth of the time, and jump at a fifth of turns. */
import { init } from "foothold";
import { MathUtils } from "three";
import type { Contender, Level } from "./contender.js";
import { foothold } from "./foothold.js";
import { jolt } from "./jolt.js";
import { makeLevels } from "./levels.js";
import { rapier } from "./rapier.js";

const WALKERS = 100;
const TICKS = 180;
const FEWEST_ROUNDS = 2;
const SHORTEST_RACE = 1.5e6; // microseconds
const SHORTEST_LEG = 12; // ticks
const LONGEST_LEG = 120;

interface Heat {
  /** Of CPU time, for each walker's step, with passing its orders in and its position out. */
  microseconds: number;
  /** Walked by all, to show that the contenders did the same work. */
  metres: number;
}

function heat(contender: Contender, level: Level): Heat {
  const walkers = contender(level);
  const orders = { move: new Float32Array(3 * WALKERS), jump: new Uint8Array(WALKERS) };
  const [positions, before] = [level.spawns.slice(), level.spawns.slice()];
  const turnAt = new Uint32Array(WALKERS);
  const chance = MathUtils.seededRandom;
  let [spent, metres] = [0, 0];
  chance(3);
  for (let tick = 0; tick < TICKS; tick++) {
    orders.jump.fill(0);
    for (let i = 0; i < WALKERS; i++) {
      if (tick < turnAt[i]) continue;
      const [heading, pace] = [2 * Math.PI * chance(), chance() > 1 / 6 ? 1 : 0];
      orders.move.set([pace * Math.cos(heading), 0, pace * Math.sin(heading)], 3 * i);
      orders.jump[i] = chance() < 0.2 ? 1 : 0;
      turnAt[i] = tick + MathUtils.lerp(SHORTEST_LEG, LONGEST_LEG, chance());
    }
    const start = process.cpuUsage();
    walkers.tick(orders, positions);
    const { user, system } = process.cpuUsage(start);
    spent += user + system;
    for (let i = 0; i < positions.length; i += 3) {
      metres += Math.hypot(positions[i] - before[i], positions[i + 2] - before[i + 2]);
    }
    before.set(positions);
  }
  walkers.dispose();
  return { microseconds: spent / TICKS / WALKERS, metres };
}

/** The least of the rounds leaves out the engine's compiling, and most of the noise of other programs. */
function best(contender: Contender, level: Level): Heat {
  const rounds: Heat[] = [];
  for (let spent = 0; rounds.length < FEWEST_ROUNDS || spent < SHORTEST_RACE;) {
    const round = heat(contender, level);
    rounds.push(round);
    spent += round.microseconds * TICKS * WALKERS;
  }
  return rounds.sort((a, b) => a.microseconds - b.microseconds)[0];
}

await init();
console.log("| Level | Foothold | Jolt | Rapier | Times as fast as the faster | Metres walked by each |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const level of makeLevels(WALKERS)) {
  const heats = [foothold, jolt, rapier].map((contender) => best(contender, level));
  const times = heats.map(({ microseconds }) => microseconds);
  const lead = Math.min(...times.slice(1)) / times[0];
  const walked = heats.map(({ metres }) => metres.toFixed(0)).join(", ");
  console.log(`| ${[level.name, ...times.map((time) => time.toFixed(2)), lead.toFixed(1), walked].join(" | ")} |`);
}
