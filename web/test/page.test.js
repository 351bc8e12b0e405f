import assert from "node:assert/strict";
import { test } from "node:test";
import { withPage } from "../../bindings/js/test/installed/browser.js";
import { click, until, untilText } from "./page.js";
import { browser, play, url } from "./visit.js";

test("a visitor with a keyboard", (t) =>
  play({ viewport: { width: 400, height: 400 } }, async (page) => {
    const { keyboard } = page;

    await t.test("jumps, climbs the stairs and restarts", async () => {
      await keyboard.down("Space");
      await until(page, (player) => player.y > 1);
      await keyboard.up("Space");
      await keyboard.down("KeyW");
      await until(page, (player) => player.z < -1 && player.y > 2);
      await keyboard.up("KeyW");
      await keyboard.press("KeyR");
      await until(page, (player) => player.z > 12);
    });

    await t.test("adds a thousand walkers, and sees the cost of a step", async () => {
      await click(page, "#crowd");
      await untilText(page, "cost", /^1,000 walkers · \d+\.\d\d ms a step/);
      await click(page, "#crowd");
      await page.waitForSelector("#cost", { state: "hidden" });
    });
  }));

test("a browser with no WebGL2 is told so", () =>
  withPage(browser, "about:blank", {}, async (page) => {
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(url);
    assert.match(await page.locator("#failure:visible").innerText(), /needs WebGL2/);
  }));

test("a model that does not arrive is named", () =>
  withPage(browser, "about:blank", {}, async (page) => {
    await page.route("**/mascot*.glb", (route) => route.fulfill({ status: 404 }));
    await page.goto(url);
    assert.match(await page.locator("#failure:visible").innerText(), /mascot.glb: the server answered 404/);
  }));
