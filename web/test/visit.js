// The built page on a server, and a browser, for the tests of one file.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { preview } from "vite";
import { launch, withPage } from "../../bindings/js/test/installed/browser.js";
import { FLOOR, drop, until, untilText } from "./page.js";

const server = await preview({ base: "/any/path/", preview: { host: "127.0.0.1", port: 0 } });
export const browser = await launch();
export const folder = mkdtempSync(join(tmpdir(), "foothold-web-"));
export const url = `${server.resolvedUrls.local[0]}?draft`;
after(async () => {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
});

export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** three.js tells of a broken shader only on the console. */
export function play(options, use) {
  return withPage(browser, "about:blank", options, async (page) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    await until(page, (player) => player.animation === "idle");
    await use(page, errors);
    assert.deepEqual(errors, []);
  });
}

/** Drops a level on the page, and waits until the player stands in it. */
export async function enter(page, name, content, ...others) {
  await drop(page, file(name, content), ...others);
  await page.waitForFunction(
    (name) => document.getElementById("readout").textContent.startsWith(`${name} · Idle`),
    name,
  );
}

/** A bare floor is quick to draw. */
export function playOnFloor(options, use) {
  return play(options, async (page) => {
    await enter(page, "floor.obj", FLOOR);
    await use(page);
  });
}

export async function refused(page, name, content, cause) {
  await drop(page, file(name, content));
  await untilText(page, "message", cause);
}
