// Plays the two network examples. Nothing here waits for a set time, so a slow machine only makes it take longer.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import console from "node:console";
import { EventEmitter, once } from "node:events";
import process from "node:process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { launch } from "../../bindings/js/test/installed/browser.js";

const LEVEL = "examples/net/yard.fhl";
const AGREEMENTS = 4;
const timeout = 600_000; // ms

/** Gathers the lines in which the three ends of a game give their hashes. */
class Referee extends EventEmitter {
  #ticks = new Map();

  hear(line) {
    const [, tick, hash, players, desyncs] = line.match(/^tick (\d+): hash (\w+), (\d+) players, (\d+) desyncs/) ?? [];
    if (desyncs > 0) this.emit("error", new Error(line));
    if (players !== "2") return;
    const hashes = [...(this.#ticks.get(tick) ?? []), hash];
    this.#ticks.set(tick, hashes);
    // A client notes a hash before it counts its players, so in the second that one joins they may differ.
    if (hashes.length === 3 && new Set(hashes).size === 1) this.emit("agreed", tick, hash);
  }

  async awaitOneHash(afterEach = () => {}) {
    const hashes = new Set();
    for (let i = 0; i < AGREEMENTS; i++) {
      const [tick, hash] = await once(this, "agreed");
      hashes.add(hash);
      console.log(`all three ends have ${hash} at tick ${tick}`);
      await afterEach(i);
    }
    assert.equal(hashes.size, AGREEMENTS);
  }
}

function start(t, referee, program, ...rest) {
  const child = spawn(program, rest, {
    env: { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_RENDER_DRIVER: "software" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const fail = (status) => referee.emit("error", new Error(`${program} ended with ${status}`));
  child.on("exit", fail);
  t.after(() => child.off("exit", fail).kill("SIGKILL"));
  return createInterface({ input: child.stdout }).on("line", (line) => referee.hear(line));
}

test("the C server, a bot and a window end with one hash over ENet", { timeout }, async (t) => {
  const referee = new Referee();
  const folder = process.env.FOOTHOLD_ENET;
  const [greeting] = await once(start(t, referee, `${folder}/enet_server`, LEVEL, "--port", "0"), "line");
  const [port] = greeting.match(/\d+$/);
  start(t, referee, `${folder}/enet_client`, LEVEL, "--port", port, "--bot");
  start(t, referee, `${folder}/enet_client`, LEVEL, "--port", port);
  await referee.awaitOneHash();
});

test("the Node server and two pages end with one hash over WebSockets", { timeout }, async (t) => {
  const referee = new Referee();
  const [greeting] = await once(start(t, referee, "node", "examples/net/three/server.js", "--port", "0"), "line");
  const [address] = greeting.match(/http:\S+/);
  const browser = await launch();
  t.after(() => browser.close());
  const pages = [];
  for (let i = 0; i < 2; i++) {
    const page = await browser.newPage({ viewport: { width: 200, height: 150 } });
    page.on("console", (message) => referee.hear(message.text()));
    page.on("pageerror", (error) => referee.emit("error", error));
    await page.goto(address, { timeout });
    pages.push(page);
  }
  // They start side by side, walk into each other, and jump.
  await referee.awaitOneHash(async (round) => {
    if (round === 0) await Promise.all([pages[0].keyboard.down("d"), pages[1].keyboard.down("a")]);
    if (round === 1) await Promise.all(pages.map((page) => page.keyboard.down("Space")));
  });
  for (const page of pages) assert.match(await page.textContent("#status", { timeout }), /Round trip \d+ ms|Joining/);
});
